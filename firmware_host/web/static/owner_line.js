// On the owner's page: the key, the requests that need it, and the watch on how the table stands.
/** @import { Answer, Asking } from "./client.js" */
/** @import { Finding, Outcome, OwnersView } from "./sent.d.ts" */
import { ask, inTouch, keyFor, pause } from "./client.js";
import { el } from "./dom.js";
import { clear, tell } from "./owner_outcomes.js";

const BETWEEN_LOOKS = 1500; // milliseconds, as are the rest
const BETWEEN_LOOKS_IN_A_TASK = 200;
const TO_CHECK_THE_SYSTEM = 30000;

let key = keyFor("owner-key");
let answers = 0; // a view that was asked for before the last of them may be out of date
let isChangingTheKey = false;
let expectedBackAt = 0;
let lookNow = () => {};

/** @param {string} given a key, or an address that ends in one */
export function useKey(given) {
  // A header cannot carry every letter that can be typed.
  key = encodeURIComponent(given.slice(given.indexOf("#") + 1).trim());
  localStorage.setItem("owner-key", key);
  lookNow();
}

addEventListener("hashchange", () => useKey(keyFor("owner-key")));

/**
 * Gives null for a failure, once the owner has been told of it.
 * @template [T=Outcome]
 * @param {HTMLElement} control
 * @param {string} path
 * @param {Asking} options
 * @returns {Promise<T | null>}
 */
export async function request(control, path, options) {
  /** @type {Answer<T>} */
  const answer = await ask(`/api/owner${path}`, { credential: key, ...options });
  if (answer.ok) clear();
  else tell(control, "failed", answer.said.reason);
  answers++;
  lookNow();
  return answer.ok ? answer.said : null;
}

/**
 * @param {HTMLElement} control
 * @param {Outcome | null} outcome
 */
export function report(control, outcome) {
  const warnings = (outcome?.warnings ?? []).map((words) => el("p", { class: "warning" }, words));
  if (outcome?.news) tell(control, outcome.ok ? "done" : "failed", outcome.news, warnings);
}

/**
 * @param {HTMLElement} control
 * @param {{ do: string } & Record<string, unknown>} body
 * @param {string} [news] for a success of which the table says nothing
 * @returns {Promise<Outcome | null>}
 */
export async function order(control, body, news) {
  const outcome = await request(control, "/orders", { body });
  report(control, outcome && { news, ...outcome });
  return outcome;
}

/** @param {HTMLElement} control */
export async function changeTheOwnersKey(control) {
  isChangingTheKey = true;
  const outcome = await order(control, { do: "new-key", code: "owner" });
  if (outcome?.key) useKey(outcome.key);
  isChangingTheKey = false;
  return outcome;
}

/**
 * For so many milliseconds, a table that does not answer is doing as it was told.
 * @param {number} milliseconds
 */
export function expectSilence(milliseconds) {
  expectedBackAt = Date.now() + milliseconds;
}

/**
 * For what the page asks by itself, or tries again: the owner is told of no failure.
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<Answer<any>>}
 */
export function quietly(path, body) {
  return ask(`/api/owner${path}`, { credential: key, body });
}

/** The doctor's findings on a Pi itself, or null if they did not come. */
export async function checkTheSystem() {
  /** @type {Answer<Finding[]>} */
  const answer = await ask("/api/owner/system", { credential: key, patience: TO_CHECK_THE_SYSTEM });
  return answer.ok ? answer.said : null;
}

/**
 * Gives null for a failure, of which nobody is told.
 * @template T
 * @param {string} path
 * @returns {Promise<T | null>}
 */
export async function lookUp(path) {
  const answer = await quietly(path);
  return answer.ok ? answer.said : null;
}

/**
 * It never ends.
 * @param {(view: OwnersView) => void} show
 * @param {(why: string) => void} askForTheKey
 */
export async function watch(show, askForTheKey) {
  for (;;) {
    const [tried, answersBefore] = [key, answers];
    const woken = new Promise((resolve) => (lookNow = () => resolve(null)));
    /** @type {Answer<OwnersView> | null} */
    const answer = key ? await ask("/api/owner", { credential: key }) : null;
    if (tried !== key || answersBefore !== answers) continue;
    const isRefused = !isChangingTheKey && (answer?.status === 403 || answer?.status === 429);
    inTouch(!answer || (answer.status > 0 && answer.status < 500) || Date.now() < expectedBackAt);
    if (!answer) askForTheKey("");
    else if (answer.ok) show(answer.said);
    else if (isRefused) askForTheKey(answer.said.reason);
    if (isRefused && answer.status === 403) key = "";
    await Promise.race([woken, pause(answer?.ok && answer.said.menu ? BETWEEN_LOOKS_IN_A_TASK : BETWEEN_LOOKS)]);
  }
}
