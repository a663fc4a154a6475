// On the owner's page: the doctor's checks. The table has the check, so a reload or a second page joins it.
/** @import { CheckupView, OwnersView, Question } from "./sent.d.ts" */
import { stayAwake } from "./awake.js";
import { pause } from "./client.js";
import { $, el, fill, say } from "./dom.js";
import { finding, isTrouble, tally } from "./owner_findings.js";
import { quietly, request } from "./owner_line.js";

const BETWEEN_LOOKS = 200; // milliseconds, as are the rest
const A_DOUBLE_PRESS = 400;
const TO_LEND_THE_PARTS = 20000;
const ENDINGS = {
  running: "",
  stopping: "Stopping…",
  done: "The check is over.",
  stopped: "The check was stopped.",
  unanswered: "Nobody answered, so the check was stopped.",
};

/** @type {CheckupView | null} */
let checkup = null; // the one on show
let isFollowing = false;
let changes = 0; // a look that was asked for before the last of them may be out of date
let pressedAt = -Infinity;
let redraw = () => {};

const isUnderWay = (one = checkup) => one?.state === "running" || one?.state === "stopping";

/**
 * Says whether a check is on show.
 * @param {OwnersView} view
 * @param {() => void} showAgain
 */
export function showChecks(view, showAgain) {
  redraw = showAgain;
  fill(
    $("checks"),
    view.checks,
    (all) =>
      Object.entries(all).map(([part, title]) =>
        el("button", { class: "plain", "data-check": part, click: () => begin($("checks"), { parts: [part] }) }, title)
      ),
  );
  $("setting-the-revolver").hidden = !view.checks.revolver;
  $("last-check").hidden = !view.has_been_checked;
  if (view.is_being_checked || isUnderWay()) follow();
  return checkup !== null;
}

/**
 * @param {HTMLElement} control
 * @param {{ parts?: string[], questions?: boolean }} body
 */
async function begin(control, body) {
  if (isADoublePress()) return;
  /** @type {CheckupView | null} */
  const begun = await request(control, "/checks", { body, patience: TO_LEND_THE_PARTS });
  if (!begun) return;
  show(begun);
  follow();
}

/** One that is over comes on show only if it is asked for, since the view that told of it may be old. */
async function follow(evenIfOver = false) {
  if (isFollowing) return;
  isFollowing = true;
  do {
    const changesBefore = changes;
    const answer = await quietly("/checks");
    if (answer.status === 404) show(null); // the table has started again
    else if (answer.status === 403) break;
    else if (answer.ok && changes === changesBefore && (checkup || evenIfOver || isUnderWay(answer.said))) {
      show(answer.said);
    }
    await pause(BETWEEN_LOOKS);
  } while (isUnderWay());
  isFollowing = false;
}

/** @param {CheckupView | null} next */
function show(next) {
  const comesOrGoes = !checkup !== !next;
  changes++;
  checkup = next;
  stayAwake(isUnderWay());
  if (next) draw(next);
  if (comesOrGoes) redraw();
}

/** @param {CheckupView} now */
function draw({ title, state, findings, requests, question }) {
  say($("checkup-title"), `${isUnderWay() ? "Checking" : "Checked"}: ${title}`);
  $("stop-check").hidden = !isUnderWay();
  $("check-done").hidden = isUnderWay();
  // The newest comes first while it runs, and what is wrong comes first at the end.
  const inOrder = isUnderWay()
    ? [...findings].reverse()
    : [...findings.filter(isTrouble), ...findings.filter((each) => !isTrouble(each))];
  fill($("found"), inOrder, (all) => all.map(finding));
  const lines = [...requests, question?.words ?? "", ENDINGS[state], isUnderWay() ? "" : `${tally(findings)}.`];
  fill($("asked"), lines.filter(Boolean), (all) => (all.length ? all : ["Checking…"]).map((line) => el("p", {}, line)));
  fill($("answers"), question, (asked) => asked && buttonsFor(asked));
}

/** @param {string} key */
const isANudge = (key) => /^[+-]+$/.test(key);

/**
 * Those that nudge the servo come last, in pairs, so that they stay under the thumb.
 * @param {Question} question
 */
function buttonsFor({ number, answers }) {
  /** @param {[string, string]} answer */
  const button = ([key, words]) =>
    el(
      "button",
      { class: "plain", "data-answer": key, click: () => give(number, key) },
      words[0].toUpperCase(),
      words.slice(1),
    );
  const nudges = answers.filter(([key]) => isANudge(key));
  const others = answers.filter(([key]) => !isANudge(key));
  const areShort = others.length > 3 && others.every(([, words]) => words.length < 26);
  return [
    el("div", { class: areShort && "pairs" }, others.map(button)),
    el("div", { class: "pairs" }, nudges.map(button)),
  ];
}

/** The second half of one would answer a question that nobody has read. */
function isADoublePress() {
  const before = pressedAt;
  pressedAt = performance.now();
  return pressedAt - before < A_DOUBLE_PRESS;
}

/**
 * @param {number} question
 * @param {string} key
 */
async function give(question, key) {
  if (isANudge(key) || !isADoublePress()) await send("/checks/answer", { question, answer: key });
}

/**
 * A refusal needs no words: the next look shows what is asked now.
 * @param {string} path
 * @param {object} body
 */
async function send(path, body) {
  const answer = await quietly(path, body);
  if (answer.ok && isUnderWay()) show(answer.said);
}

$("check-all").onclick = () => begin($("check-all"), {});
$("check-quickly").onclick = () => begin($("check-quickly"), { questions: false });
$("set-revolver").onclick = () => begin($("set-revolver"), { parts: ["revolver"] });
$("last-check").onclick = () => follow(true);
$("stop-check").onclick = () => send("/checks/stop", {});
$("check-done").onclick = () => isADoublePress() || show(null);
