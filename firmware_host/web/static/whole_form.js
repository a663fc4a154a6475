// A form, one tab at a time. The table keeps what has been chosen, so a reload or the seat's panel has it too.
import { $, el, face, fill, hasArt, shape } from "./parts.js";

let at = 0;
let about = null;

// It opens on its first tab whenever `seen` changes.
export function showForm(form, seen, send) {
  if (about !== seen) [about, at] = [seen, 0];
  $("form").hidden = !form;
  const turnTo = (tab) => {
    at = Math.min(tab, form.tabs.length - 1);
    showForm(form, seen, send);
  };
  const choice = ({ words, values, chosen = false, art }) => {
    const click = () => send(values, false) && turnTo(at + 1);
    const drawn = hasArt(art) ? { class: `card ${shape(art)}`, "aria-label": words } : { class: "plain" };
    return el("button", { ...drawn, "aria-pressed": String(chosen), click }, hasArt(art) ? face(art) : words);
  };
  const tab = ({ words }, number) => el("button", { class: "plain", role: "tab", "aria-selected": String(number === at), click: () => turnTo(number) }, words);
  const row = ({ label, choices }) => el("div", { class: "row" }, el("p", {}, label), el("div", { class: "choices" }, choices.map(choice)));
  const make = ({ words, values }, number) => el("button", { class: number ? "plain" : "go", click: () => send(values, true) }, words);
  fill($("tabs"), [form?.tabs.map(({ words }) => words), at, seen], () => form?.tabs.length > 1 && form.tabs.map(tab));
  fill($("rows"), [form?.tabs[at], at, seen], () => form?.tabs[at]?.rows.map(row));
  fill($("makes"), form?.makes, () => form && [form.makes.label && el("p", {}, form.makes.label), form.makes.choices.map(make)]);
  $("makes").classList.toggle("several", form?.makes.choices.length > 2);
}
