// A seat's screen, its buttons and its menu, drawn for a phone.
import { cardName, el, face, hasArt, shape } from "./parts.js";
import { _ } from "./words.js";

export const sentence = (words) => words[0].toUpperCase() + words.slice(1);

function icon({ words, rows }) {
  const lit = rows.flatMap((row, y) => [...row].map((pixel, x) => (pixel === "#" ? `M${x} ${y}h1v1h-1z` : "")));
  return el("svg", { class: "icon", viewBox: `0 0 ${rows[0].length} ${rows.length}`, role: "img", "aria-label": words }, el("path", { d: lit.join("") }));
}

function piece(each) {
  if (hasArt(each.art)) return el("span", { class: `card ${shape(each.art)}`, role: "img", "aria-label": cardName(each.art) }, face(each.art));
  if (each.rows) return icon(each);
  return el(each.small ? "small" : each.marked ? "mark" : "span", {}, each.words);
}

export function screen({ picture, headline, details, tally, notice, prompt }) {
  return [
    picture && el("div", { class: "picture" }, piece(picture)),
    headline.length > 0 && el("p", { class: "headline" }, headline.map(piece)),
    details.map((line) => el("p", { class: "detail" }, line.map(piece))),
    tally.length > 0 && el("ol", { class: "tally" }, tally.map(([name, figure]) => el("li", {}, name, el("b", {}, figure)))),
    prompt && el("p", { class: "prompt" }, prompt),
    notice && el("p", { class: "notice", role: "alert" }, notice),
  ];
}

// Each keeps the name of the panel's button, which the table's hints use.
export function buttons(all, press) {
  const button = ({ key, words, command }) => {
    const cap = { "NEXT+OK": _("Menu"), NEXT: _("NEXT"), OK: _("OK") }[key];
    const click = () => press(command);
    return el("button", { class: key === "OK" ? "go" : "plain", "data-command": command, click }, cap && el("kbd", {}, cap), cap ? words : sentence(words));
  };
  return all.map(button);
}

export function menu({ title, screen: shown, options, buttons: keys, progress }, press, pick) {
  const option = ({ id, words }) => el("li", {}, el("button", { class: "plain", "data-option": id, click: () => pick(id) }, words));
  return [
    el("h2", {}, title),
    el("div", { class: "screen" }, screen(shown)),
    progress && el("progress", { value: progress[0], max: progress[1], "aria-label": _("So far") }),
    options.length > 0 && el("ul", { class: "options" }, options.map(option)),
    el("div", { class: "actions" }, buttons(keys, press)),
  ];
}

export function settings(all, choose) {
  const value = (name) => (each) =>
    el("button", { type: "button", class: "plain", "aria-pressed": String(each.chosen), click: () => choose(name, each.value) }, each.words);
  const setting = ({ name, title, values }) =>
    el("fieldset", { "data-setting": name }, el("legend", {}, title), el("div", { class: "segments" }, values.map(value(name))), el("small", {}, values.find((each) => each.chosen)?.meaning));
  return all.map(setting);
}
