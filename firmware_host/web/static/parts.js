// What the pages draw. All that comes from the table goes in as text, never as markup.
import { _, language, ngettext, pgettext } from "./words.js";

const sheets = new Map(); // each game's pictures
let game = null;

// Cards are drawn with the art of the game that was last named here.
export async function useArtOf(name) {
  if (!sheets.has(name)) {
    const svg = await (await fetch(`/games/${name}/art.svg`, { signal: AbortSignal.timeout(5000) })).text();
    sheets.set(name, new DOMParser().parseFromString(svg, "image/svg+xml"));
  }
  game = name;
}

export const $ = (id) => document.getElementById(id);

export function el(tag, attributes = {}, ...children) {
  const isArt = ["svg", "use", "path", "text"].includes(tag);
  const node = isArt ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== false) node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

const drawnFrom = new WeakMap();

// Redraws only on a change, so that focus and a screen reader's place are kept.
export function fill(node, facts, draw) {
  const key = JSON.stringify([game, language(), facts]);
  if (drawnFrom.get(node) === key) return;
  drawnFrom.set(node, key);
  node.replaceChildren(...[draw(facts)].flat(Infinity).filter(Boolean));
}

export const say = (node, words) => fill(node, words, () => words);

const art = (name) => el("use", { href: `/static/art.svg#${name}`, class: name });
const symbol = (name) => sheets.get(game).getElementById(name);

export const hasArt = (name) => name === "back" || Boolean(game && symbol(name));

export const shape = (name) => (name === "back" ? name : (symbol(name)?.dataset.shape ?? ""));

export function cardName(name) {
  const [, pips] = name.match(/^die-(\d)$/) ?? [];
  if (pips) return _("a die showing {pips}", { pips });
  return name === "back" ? _("a card, face down") : pgettext(game, name);
}

// A copy, since Chromium can leave a <use> blank for good if another is removed while their file is loading.
function picture(name) {
  const { attributes, children } = symbol(name).cloneNode(true);
  return el("svg", { "aria-hidden": true, viewBox: attributes.viewBox.value, "data-art": `${game} ${name}` }, [...children]);
}

export function face(name) {
  if (name === "back") return el("svg", { "aria-hidden": true }, art(name));
  const caption = el("span", {}, cardName(name));
  caption.style.setProperty("--letters", caption.textContent.length);
  return [symbol(name) ? picture(name) : el("span", {}, "?"), caption];
}

export function cards(names) {
  const card = (name) => el("div", { class: `card ${shape(name)}`, role: "img", "aria-label": cardName(name) }, face(name));
  return names.length > 0 && el("div", { class: "cards" }, names.map(card));
}

const COUNTED = {
  cards: (n) => ngettext("{n} card", "{n} cards", n),
  // Translators: of the trigger.
  pulls: (n) => ngettext("{n} pull", "{n} pulls", n),
  points: (n) => ngettext("{n} point", "{n} points", n),
  drinks: (n) => ngettext("{n} drink", "{n} drinks", n),
};

export function gauges(all) {
  const gauge = ({ label, count, of }) =>
    el(
      "span",
      { class: `gauge ${label === "cards" ? "cards-left" : ""}` },
      Array.from({ length: of }, (_, at) => el("i", { class: at < count && "full" })),
      ` ${COUNTED[label]?.(count) ?? `${count} ${label}`}`,
    );
  return el("p", { class: "gauges" }, all.map(gauge));
}

export function middle({ headline, cards: shown, details, sums }) {
  const sum = ({ found, bid, holds }) =>
    el("li", { class: !holds && "short" }, holds ? `${found} ≥ ${bid} ✓` : `${found} < ${bid} ✗`);
  return [
    cards(shown),
    el("p", { class: "headline" }, headline),
    sums.length > 0 && el("ul", { class: "sums" }, sums.map(sum)),
    ...details.map((line) => el("p", {}, line)),
  ];
}

export const lines = (all) => all.map((line) => el("li", {}, line));

export const what = ({ title, variant, round }) => [title, variant, round && _("Round {number}", { number: round })].filter(Boolean).join(" · ");

export function revolver() {
  const parts = ["flag", "hammer", "revolver"].map((name) => art(name));
  parts[2].removeAttribute("class");
  const flag = el("text", { class: "flag", x: 278, y: 95 });
  const node = el("svg", { class: "revolver", viewBox: "0 0 320 170", role: "img" }, parts, flag);
  // `cocked` goes from 0 at rest to 1, and below 0 as the hammer falls.
  node.show = (cocked, bang) => {
    parts[1].style.rotate = `${-42 * cocked}deg`;
    node.classList.toggle("bang", bang);
    say(flag, _("BANG!"));
    node.setAttribute("aria-label", bang ? _("The revolver: bang") : cocked > 0.5 ? _("The revolver: cocked") : _("The revolver: at rest"));
  };
  return node;
}

/** Whether another device could open an invitation's address. */
export const isForOthers = ({ address }) => new URL(address).hostname !== "127.0.0.1";

export function code({ address, rows }) {
  const dark = rows.flatMap((row, y) => [...row].map((module, x) => (module === "#" ? `M${x} ${y}h1v1h-1z` : "")));
  const box = `-3 -3 ${rows.length + 6} ${rows.length + 6}`;
  return [el("svg", { class: "code", viewBox: box, role: "img", "aria-label": _("The code to scan") }, el("path", { d: dark.join("") })), el("p", { class: "address" }, address)];
}

const LONGEST_NAME = 14;

// A long name loses its middle, since names that begin alike tend to end differently.
export function shortened(name) {
  const letters = [...name];
  return letters.length > LONGEST_NAME ? `${letters.slice(0, 7).join("").trim()}…${letters.slice(-6).join("").trim()}` : name;
}

export function withShortNames(facts, seats) {
  const long = seats.map(({ name }) => name).sort((one, other) => other.length - one.length);
  const cut = (words) => long.reduce((so_far, name) => so_far.replaceAll(name, () => shortened(name)), words);
  return { ...facts, headline: cut(facts.headline), details: facts.details.map(cut) };
}

export async function showRules() {
  $("rules").showModal();
  const games = await (await fetch(`/api/rules?language=${language()}`)).json();
  fill($("rules-of-the-games"), games, () => games.flatMap(({ title, rules }) => [el("h2", {}, title), el("p", {}, rules)]));
}
