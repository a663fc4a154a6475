// On the owner's page: how a request went, shown under the row of controls that made it.
import { $, el } from "./dom.js";

export const TO_READ = 6000; // milliseconds
const TITLES = { done: "Done", warning: "Note", failed: "Not done", working: "Wait" };

/** @type {HTMLElement | null} */
let shown = null;
let isNew = false;

/**
 * A bare success goes by itself. Anything else stays until it is closed, or until the next outcome.
 * @param {HTMLElement} control
 * @param {keyof typeof TITLES} kind
 * @param {string} words
 * @param {HTMLElement[]} [more]
 */
export function tell(control, kind, words, more = []) {
  clear();
  const sentence = /[.?…]”?$/.test(words.trim()) ? words.trim() : `${words.trim()}.`;
  const stays = kind !== "done" || more.length > 0;
  const close = () => {
    clear();
    control.focus();
  };
  const outcome = el("div", { id: "outcome" }, el("p", { class: kind }, sentence), more);
  if (stays && kind !== "working") {
    outcome.append(el("button", { type: "button", class: "plain", click: close }, "Close"));
  }
  (control.closest(".row") ?? control).after(shown = outcome);
  outcome.scrollIntoView({ block: "nearest" });
  isNew = true;
  readOut([`${TITLES[kind]}:`, sentence, ...more.map((each) => each.textContent)].join(" "));
  if (!stays) setTimeout(() => shown === outcome && clear(), TO_READ);
}

// What a request changed is drawn after its outcome, and can push that off the screen.
export function keepANewOutcomeInSight() {
  if (isNew) shown?.scrollIntoView({ block: "nearest" });
  isNew = false;
}

/** @param {Element} [within] */
export function clear(within = document.body) {
  if (!within.contains(shown)) return;
  shown?.remove();
  shown = null;
  readOut("");
}

/**
 * A screen reader announces a change only in a region that was there before it.
 * @param {string} words
 */
export function readOut(words) {
  $("read-out").textContent = words;
}
