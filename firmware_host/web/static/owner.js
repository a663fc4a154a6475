// The owner's page: which part of it is on show, the table's parts and seats, its settings and its keys.
/** @import { Finding, ListedSeat, Outcome, OwnersView, PreferencesView, SettingView } from "./sent.d.ts" */
import { code } from "./code.js";
import { $, el, fill, input, say } from "./dom.js";
import { menu, settings } from "./menu.js";
import { showBroker } from "./owner_broker.js";
import { showChecks } from "./owner_checks.js";
import { showTheCodes } from "./owner_codes.js";
import { showContents } from "./owner_contents.js";
import { showFiles } from "./owner_files.js";
import { finding, isTrouble, tally } from "./owner_findings.js";
import { changeTheOwnersKey, checkTheSystem, expectSilence, order, useKey, watch } from "./owner_line.js";
import { clear, keepANewOutcomeInSight, readOut, tell, TO_READ } from "./owner_outcomes.js";
import { showRules } from "./owner_rules.js";
import { showVoice } from "./owner_voice.js";
import { showWifi } from "./owner_wifi.js";
import * as sound from "./sound.js";

const SHEETS = ["key-form", "off", "task", "checkup", "overview"];
const TIMERS = [0, 15, 30, 60]; // seconds

/** @type {OwnersView} */
let view;
/** @type {Finding[] | null} */
let system = null;
let isCheckingTheSystem = false;
let runThatShutDown = "";
/** @type {HTMLElement | null} */
let lastPressed = null; // in the overview, which comes back there

/** @param {string} sheet */
function turnTo(sheet) {
  if (!$(sheet).hidden) return;
  const isFirst = SHEETS.every((each) => $(each).hidden);
  for (const each of SHEETS) $(each).hidden = each !== sheet;
  clear();
  if (!isFirst) ((sheet === "overview" && lastPressed) || $(sheet)).focus();
}

/** @param {OwnersView} next */
function show(next) {
  if (next.run === runThatShutDown) return;
  const [counted = 0, before = Infinity] = [next, view].map((each) => each?.menu?.progress?.[0]);
  if (counted > before && !next.preferences.mute) sound.beep(2093, 0.05);
  view = next;
  const { menu: task, seen } = view;
  fill($("menu"), [task, seen], () =>
    task && menu(
      task,
      (command) => order($("menu"), { do: "press", command, seen }),
      (option) => order($("menu"), { do: "pick", option, seen }),
    ));
  $("unsaved").hidden = !view.unsaved;
  $("in-play").hidden = !view.in_play;
  $("between-games").toggleAttribute("disabled", view.in_play);
  showParts([...view.parts, ...(system ?? [])]);
  fill(
    $("decks"),
    view.decks,
    (all) => (all.length ? all : ["No card is enrolled yet."]).map((words) => el("li", {}, words)),
  );
  showSeats(view.seats);
  showRules(view);
  fill(
    $("preferences"),
    preferences(view.preferences),
    (all) => settings(all, (name, value) => order($("preferences"), { do: "prefer", [name]: value })),
  );
  showTheCodes(view);
  showVoice(view);
  showBroker(view);
  const isChecking = showChecks(view, () => show(view));
  turnTo(isChecking ? "checkup" : task ? "task" : "overview");
  showFiles(view);
  showWifi(view.wifi);
  showContents();
  keepANewOutcomeInSight();
  if (!system && !isCheckingTheSystem) addTheSystemsFindings();
}

/** @param {Finding[]} all */
function showParts(all) {
  const fine = all.filter((each) => !isTrouble(each));
  fill($("troubles"), all.filter(isTrouble), (some) => some.map(finding));
  fill($("fine"), fine, (some) => some.map(finding));
  say($("how-many-fine"), tally(fine));
}

async function addTheSystemsFindings() {
  isCheckingTheSystem = true;
  system = await checkTheSystem();
  isCheckingTheSystem = false;
}

// The rows stay as the table changes, so that a name that is being typed, and the focus, are kept.
/** @param {ListedSeat[]} seats */
function showSeats(seats) {
  fill($("owners-seats"), seats.map(({ seat }) => seat), (all) => all.map(rowFor));
  for (const { seat, name, phone, in_touch, panel, house } of seats) {
    const has = [
      house && "a house player",
      panel && "a panel",
      phone && (in_touch ? "a phone" : "a phone that is away"),
    ];
    $(`seat-has-${seat}`).textContent = has.some(Boolean) ? `Has ${has.filter(Boolean).join(" and ")}` : "Free";
    $(`free-${seat}`).hidden = !phone;
    if (!("edited" in nameOf(seat).dataset) && nameOf(seat).value !== name) nameOf(seat).value = name;
  }
}

/** @param {number} seat */
const nameOf = (seat) => input(`name-${seat}`);

/** @param {number} seat */
function rowFor(seat) {
  const edit = () => {
    nameOf(seat).dataset.edited = "";
    $(`renamed-${seat}`).hidden = true;
  };
  // It is saved as the finger goes elsewhere, so the word of it takes no room that would move the next control.
  const change = async () => {
    const isSaved = await order(nameOf(seat), { do: "name", seat, name: nameOf(seat).value });
    delete nameOf(seat).dataset.edited;
    if (!isSaved) return;
    $(`renamed-${seat}`).hidden = false;
    readOut(`The name of seat ${seat} is saved.`);
    setTimeout(() => $(`renamed-${seat}`)?.toggleAttribute("hidden", true), TO_READ);
  };
  const click = async () => {
    if (await order(nameOf(seat), { do: "free", seat }, `Seat ${seat} has no phone now`)) nameOf(seat).focus();
  };
  const row = el(
    "div",
    { class: "row" },
    el("b", { "aria-hidden": "true" }, String(seat)),
    el("input", {
      id: `name-${seat}`,
      maxlength: 24,
      "aria-label": `The name of seat ${seat}`,
      "aria-describedby": `seat-has-${seat}`,
      input: edit,
      change,
    }),
    el("button", { id: `free-${seat}`, class: "plain", "aria-label": `Free it: seat ${seat}`, click }, "Free it"),
    el("small", { id: `seat-has-${seat}` }),
    el("small", { id: `renamed-${seat}`, class: "done", hidden: "" }, "Saved"),
  );
  return el("li", {}, row);
}

/** @type {(chosen: PreferencesView) => SettingView[]} */
const preferences = (chosen) => {
  /** @type {(name: keyof PreferencesView, title: string, meaning: string, all: (boolean | number)[]) => SettingView} */
  const setting = (name, title, meaning, all) => ({
    name,
    title,
    values: all.map((value) => {
      const words = value === true ? "On" : value ? `${value} s` : "Off";
      return { value, words, meaning, chosen: value === chosen[name] };
    }),
  });
  const timers = [...new Set([...TIMERS, chosen.turn_timer])].sort((one, other) => one - other);
  return [
    setting("mute", "Mute", "When it is on, the table and the phones make no sound.", [false, true]),
    setting("family", "Family mode", "When it is on, there is no bang, and “out” stands for “dead”.", [false, true]),
    setting("turn_timer", "Turn timer", "It hurries a player, and never moves for them.", timers),
  ];
};

/**
 * @param {HTMLElement} control
 * @param {Outcome | null} outcome
 * @param {string} whose
 * @param {string} advice
 */
function showTheNewKey(control, outcome, whose, advice) {
  if (!outcome?.key || !outcome.invitation) return;
  const key = el("code", { id: "made-key" }, outcome.key);
  tell(control, "done", `The ${whose} new key is in use`, [
    key,
    el("p", {}, advice),
    el("div", {}, code(outcome.invitation)),
  ]);
}

/**
 * @param {string} id
 * @param {() => string} question
 * @param {(control: HTMLElement) => Promise<unknown>} act
 */
function askFirst(id, question, act) {
  $(id).onclick = () => confirm(question()) && act($(id));
}

askFirst("end", () => "End the game for everybody?", async (control) => {
  if (await order(control, { do: "stop", what: "game" })) $("overview").focus();
});
askFirst("new-key", () => "Every phone loses its seat, and must scan the new code. Go on?", async (control) => {
  const outcome = await order(control, { do: "new-key", code: "join" });
  showTheNewKey(control, outcome, "players'", "Every player scans this code. One that you printed no longer works.");
});
askFirst("new-owner-key", () => "The owner's address stops working everywhere else. Go on?", async (control) => {
  const advice = "This browser has it. For any other, write it down or scan this code. Keep it from the players.";
  showTheNewKey(control, await changeTheOwnersKey(control), "owner's", advice);
});
const whatIsLost = () => (view.unsaved ? " What is not saved will be lost, unless you download a backup first." : "");
askFirst("shut-down", () => `Shut the table down?${whatIsLost()}`, async (control) => {
  if (!(await order(control, { do: "stop", what: "table" }))) return;
  runThatShutDown = view.run;
  expectSilence(Infinity);
  turnTo("off");
});
for (const button of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-task]"))) {
  button.onclick = () => order(button, { do: "pick", option: button.dataset.task });
}
$("overview").onclick = ({ target }) => void (lastPressed = /** @type {HTMLElement} */ (target).closest("button"));
$("key-form").onsubmit = (event) => {
  event.preventDefault();
  useKey(input("key").value);
};
addEventListener("pointerup", sound.wake);
addEventListener("keydown", sound.wake);

watch(show, (why) => {
  turnTo("key-form");
  if (why) tell($("use-key"), "failed", why);
});
