// The page's own words, in the player's language. page_words.py finds the messages, here and in the HTML.
const root = document.documentElement;
const NAMES = JSON.parse(root.dataset.languages ?? "{}"); // the owner's page has none
const known = (code) => (Object.hasOwn(NAMES, code) ? code : null);

let chosen = known(new URLSearchParams(location.search).get("language")?.toLowerCase().split(/[-_]/)[0]) ?? known(localStorage.getItem("language"));
let words = {};
let wanted = root.lang;

const filled = (message, values) => message.replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);

export const _ = (message, values = {}) => filled(words[message] ?? message, values);
export const pgettext = (context, message, values = {}) => filled(words[`${context}|${message}`] ?? message, values);

export function ngettext(one, many, n, values = {}) {
  const [forms, byCount] = words[`${one}|${many}`] ?? [];
  return filled(forms ? forms[byCount[n < 100 ? n : 100 + (n % 100)]] : n === 1 ? one : many, { n, ...values });
}

export const withCommas = (things) => things.reduce((first, second) => _("{first}, {second}", { first, second }));

export const language = () => root.lang;

// For dates and figures: the page's language, as it is written where this browser is.
export const locale = () => navigator.languages.find((each) => each.split("-")[0] === root.lang) ?? root.lang;

export const inTheChosenLanguage = (path) => (chosen ? `${path}${path.includes("?") ? "&" : "?"}language=${chosen}` : path);

// Each text of the HTML, with its English. They are gathered before any script has drawn a name.
const texts = [...document.querySelectorAll('*:not([translate="no"])')]
  .flatMap((node) => [...node.childNodes, ...["aria-label", "title", "placeholder"].map((name) => node.getAttributeNode(name))])
  .filter((node) => (node instanceof Text || node instanceof Attr) && /[a-z]/i.test(node.nodeValue))
  .map((node) => [node, node.nodeValue]);

// With no code, the language is the chosen one or the table's. It throws if the table does not answer.
export async function speak(code) {
  wanted = code ??= chosen ?? root.dataset.tables;
  if (code === root.lang) return;
  const next = code === "en" ? {} : await (await fetch(`/api/words?language=${code}`, { signal: AbortSignal.timeout(5000) })).json();
  if (wanted !== code || root.lang === code) return;
  [words, root.lang] = [next, code];
  for (const [node, english] of texts) node.nodeValue = english.replace(/\S(.*\S)?/s, (text) => _(text.replace(/\s+/g, " ")));
  showTheChoice();
  dispatchEvent(new Event("reworded"));
}

function showTheChoice() {
  for (const picker of document.querySelectorAll(".language")) {
    picker.querySelector("span").textContent = NAMES[root.lang];
    picker.querySelector("select").value = chosen ?? "";
  }
}

async function choose({ target }) {
  chosen = known(target.value);
  if (chosen) localStorage.setItem("language", chosen);
  else localStorage.removeItem("language");
  const address = new URL(location);
  address.searchParams.delete("language");
  history.replaceState(null, "", address);
  if (chosen) await speak().catch(() => {});
  showTheChoice();
  dispatchEvent(new Event("languagechosen"));
}

// The page is hidden until this is done, so that it never shows in English first.
export async function offerLanguages() {
  for (const list of document.querySelectorAll(".language select")) {
    list.append(...Object.entries(NAMES).map(([code, name]) => Object.assign(new Option(name, code), { lang: code })));
    list.onchange = choose;
  }
  await speak().catch(() => {});
  showTheChoice();
  root.classList.remove("unworded");
}
