// The virtual table's two forms. The table answers a form by pressing the emulated buttons, as a player would.
import { $, el, fill, say } from "./parts.js";
import { _ } from "./words.js";

// Translators: "House" is a computer player, and these are its strengths, the weakest first.
const sitters = () => ({ person: _("A person"), tipsy: _("House: tipsy"), regular: _("House: regular"), shark: _("House: shark") });

const option = (value, words, chosen) => el("option", { value, selected: value === chosen && "" }, words);

export function showSetup(frame, order) {
  const company = frame.seats.map(({ sitter }) => sitter);
  fill($("offer"), [frame.offers, frame.offer], () => {
    const options = frame.offers.map(({ title, variant }, at) => option(at, variant ? _("{game}: {variant}", { game: title, variant }).replace(/([!！])[:：]/, "$1") : title, frame.offer));
    const titles = new Set(frame.offers.map(({ title }) => title));
    return [...titles].flatMap((title) => options.filter((_, at) => frame.offers[at].title === title));
  });
  fill($("company"), [frame.names, company], () => {
    $("players").value = company.length;
    const choices = (at) => Object.entries(company[at] === "phone" ? { phone: _("A phone") } : sitters()).map(([value, words]) => option(value, words, company[at] ?? "regular"));
    return frame.names.map((name, at) => el("label", {}, name, el("select", {}, choices(at))));
  });
  say($("cannot"), frame.cannot_start);
  const seats = [...$("company").children];
  $("players").onchange = () => seats.forEach((seat, at) => (seat.hidden = at >= $("players").value));
  $("players").onchange();
  $("setup").onsubmit = (event) => {
    event.preventDefault();
    const chosen = seats.filter((seat) => !seat.hidden).map((seat) => seat.lastChild.value);
    if (chosen.includes("person") || chosen.includes("phone")) order({ do: "sit", company: chosen, offer: Number($("offer").value) });
    else say($("cannot"), _("One seat must be a person."));
  };
}

function field({ name, value, options, words, label, step }) {
  const named = { name, "aria-label": label ?? name };
  if (options) return el("select", named, options.map((each, at) => option(each, words?.[at] ?? String(each), value)));
  if (typeof value === "number") return el("input", { ...named, type: "number", min: 0, step: step ?? 1, value });
  return el("label", {}, el("input", { name, type: "checkbox", checked: value && "" }), ` ${label ?? name}`);
}

export function showBid(form, bid) {
  fill($("bid"), form, () => form && [...form.fields.map(field), el("button", { class: "go" }, form.button), form.note && el("small", {}, form.note)]);
  $("bid").onsubmit = (event) => {
    event.preventDefault();
    const typed = new FormData($("bid"));
    // Each value goes back as the type that it came in.
    bid(Object.fromEntries(form.fields.map(({ name, value }) => [name, value.constructor(typed.get(name))])));
  };
}
