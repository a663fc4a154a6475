// One seat, on a phone. It draws the seat's view, and sends each touch with what was on show for it.
import { whileHeld } from "./holding.js";
import { takeASeat } from "./join.js";
import { ask, follow, keyFor } from "./client.js";
import { $, cardName, cards, code, el, face, fill, gauges, middle, say, shape, shortened, showRules, useArtOf, what, withShortNames } from "./parts.js";
import { buttons, menu, screen, settings } from "./screen.js";
import * as sound from "./sound.js";
import { showForm } from "./whole_form.js";
import { _, offerLanguages, withCommas } from "./words.js";

// All in milliseconds.
const TO_TAKE_IN = 350; // a touch that begins sooner after a change was meant for what was there before
const TO_CALL = 500; // as long as phone.css takes to fill the button
const SILENCE = 5000;
const TO_REPORT = 3000; // well within the 15 s after which the table takes a phone to be away

let token = null;
let view = null;
let shownAt = 0;
let touched = null; // what was on show when the finger went down
let sent = Promise.resolve();
let complaintEnds = 0;
let reportedAt = 0;

function complain(words) {
  say($("complaint"), words);
  clearTimeout(complaintEnds);
  complaintEnds = setTimeout(() => say($("complaint"), ""), 4000);
}

// One after another, and never twice: after a lost answer the player looks, and decides.
function send(path, body, method) {
  const asked = Date.now();
  return (sent = sent.then(async () => {
    const stale = Date.now() - asked > SILENCE;
    const { ok, said } = stale ? { said: { reason: _("That was not sent. Try again") } } : await ask(path, { credential: token, body, method });
    complain(ok ? "" : said.reason);
    return ok;
  }));
}

// A stream stays open long after a phone has died, so the page answers it. A timer would be slowed in a hidden tab.
function report() {
  if (Date.now() - reportedAt < TO_REPORT) return;
  reportedAt = Date.now();
  ask("/api/seat", { credential: token, method: "HEAD" });
}

const noteTheTouch = () => (touched = performance.now() - shownAt >= TO_TAKE_IN ? view?.seen : null);
for (const down of ["pointerdown", "keydown"]) addEventListener(down, noteTheTouch, true);
addEventListener("click", ({ detail }) => detail === 0 && noteTheTouch(), true);

function move(path, body) {
  if (touched === view.seen && $("offline").hidden) send(path, { ...body, seen: touched });
}

const press = (command) => move("/api/seat", { command });
const pick = (option) => move("/api/seat/pick", { option });

function lobby({ joined, games, settings: options, shortage, has_a_reader }, table) {
  const offer = (game, chosen) => send("/api/seat/offer", { game, settings: chosen });
  const game = ({ name, title }) => el("button", { class: "plain", "aria-pressed": String(name === table.game), click: () => offer(name, {}) }, title);
  const enrol = el("button", { class: "go", click: () => pick("enrol") }, _("Enrol cards"));
  const lacking = has_a_reader ? [el("span", {}, shortage), enrol] : _("This game needs a card reader. Plug one into the table, and touch a card to it.");
  const [names, away] = [false, true].map((is) => table.seats.filter((each) => each.away === is).map(({ name }) => shortened(name)));
  const ready = joined && names.length > 1 && !shortage;
  fill($("games"), [games, table.game], () => games.map(game));
  fill($("settings"), [table.game, options], () => settings(options, (name, value) => offer(table.game, { [name]: value })));
  fill($("shortage"), [shortage, has_a_reader], () => shortage && lacking);
  const alone = names.length === 1 && _("Playing: {name}. Waiting for another player…", { name: names[0] });
  say($("company"), names.length ? alone || _("Playing: {names}", { names: withCommas(names) }) : _("Nobody is in yet."));
  say($("away"), away.length > 0 && _("Away: {names}", { names: withCommas(away) }));
  return [
    ready && el("button", { class: "go", id: "start", click: () => press("hold ok") }, _("Start {game}", { game: table.title })),
    joined && el("button", { class: names.length > 1 ? "plain" : "go", id: "house", click: () => pick("house") }, _("House players")),
    el("button", { class: joined ? "plain" : "go", id: joined ? "sit-out" : "count-me-in", click: () => press("press ok") }, joined ? _("Sit this one out") : _("Count me in")),
  ];
}

function places({ seats, winner }) {
  const place = ({ seat, name, awaited, out, away, gauges: counts, cards: shown }) =>
    el("li", { class: [awaited && "awaited", out && "out", seat === winner && "winner"].filter(Boolean).join(" ") }, el("b", {}, seat === view.seat ? _("You") : shortened(name)), away && el("em", {}, _("Away")), cards(shown), gauges(counts));
  return seats.map(place);
}

function draw() {
  const { table, form, secret } = view;
  document.body.dataset.page = view.menu ? "menu" : view.lobby ? "lobby" : "game";
  Object.assign(document.body.dataset, { step: view.step, seen: view.seen, awaited: view.awaited, lost: view.lost, phase: table.phase });
  say($("me"), view.name);
  say($("what"), view.lobby ? _("Seat {seat}", { seat: view.seat }) : what({ ...table, variant: "" }));
  say($("lobby-notice"), view.screen.notice);
  fill($("menu"), view.menu, (page) => page && menu(page, press, pick));
  // A verdict's sums and a standing bid have more room in the onlookers' words than in the panel's.
  const whole = (form || table.middle.sums.length > 0) && table.phase !== "over" && !view.notice;
  const shown = whole ? { ...view.screen, picture: null, headline: [], details: [], prompt: form ? "" : view.screen.prompt } : view.screen;
  fill($("now"), [whole && table.middle, shown], () => [whole && middle(withShortNames(table.middle, table.seats)), screen(shown)]);
  const fact = view.lost && view.awaited ? table.middle.headline : view.screen.fact;
  say($("fact"), whole || fact === view.screen.headline[0]?.words ? "" : fact);
  $("now").classList.toggle("brief", Boolean(form?.tabs.length));
  fill($("places"), [table.seats, table.winner, view.seat], () => places(table));
  showForm(form, view.seen, (values, made) => move("/api/seat/form", { values, made }));
  const inLobby = view.lobby && lobby(view.lobby, table);
  fill($("actions"), [view.buttons, view.lobby, table.title, view.lobby && table.seats], () => inLobby || buttons(view.buttons, press));
  $("liar").hidden = !view.may_call;
  say($("a-call-means"), view.a_call_means && `${view.a_call_means} ·`);
  $("peek").hidden = !secret || table.seats.some(({ seat, cards: shown }) => seat === view.seat && shown.length > 0);
  say($("peek"), secret?.hint);
  fill($("secret"), $("peek").classList.contains("down") && secret?.art, (art) => art && cards(art));
}

function alertOf(before) {
  const revolver = view.table.revolver !== before.table.revolver && view.table.revolver;
  const enrolled = view.menu?.progress?.[0] > before.menu?.progress?.[0];
  const called = view.awaited && !before.awaited && !view.menu;
  if (navigator.userActivation?.hasBeenActive && (called || revolver === "bang")) navigator.vibrate?.(called ? 60 : 300);
  if (view.mute) return;
  if (view.counted > before.counted || enrolled) sound.beep(2093, 0.05);
  else if (called) sound.beep(880, 0.08);
  if (view.lost || before.lost) {
    if (revolver === "bang") sound.strike(0.9, 0.8);
    else if (revolver === "click" || revolver === "out") sound.strike(0.04, 0.4);
  }
}

let calling = 0;
const stopCalling = whileHeld(
  $("liar"),
  () => {
    noteTheTouch();
    calling = setTimeout(() => {
      calling = 0;
      press("press liar");
      stopCalling();
    }, TO_CALL);
  },
  () => {
    if (calling) complain(_("To call LIAR, keep your finger on the button."));
    clearTimeout(calling);
    calling = 0;
  },
);
const stopPeeking = whileHeld($("peek"), draw, draw);

$("open-menu").onclick = () => press("menu");
$("help").onclick = showRules;
$("invite").onclick = async () => {
  const { ok, said } = await ask("/api/invitation", { credential: token });
  if (!ok || !said) return complain(_("The table did not give its code. Try again"));
  fill($("code"), said, code);
  $("invitation").showModal();
};
$("rename").onclick = () => {
  $("new-name").value = view.name;
  $("naming").showModal();
};
$("naming").onclose = () => $("naming").returnValue === "save" && send("/api/seat/name", { name: $("new-name").value });
$("leave").onclick = () => send("/api/seat", undefined, "DELETE");
for (const touch of ["pointerup", "keydown"]) addEventListener(touch, sound.wake);
addEventListener("hashchange", () => keyFor("key"));

async function show(next) {
  await useArtOf(next.table.game);
  const before = view;
  if (next.seen !== before?.seen) shownAt = performance.now();
  view = next;
  if (before?.secret && (!view.secret || view.menu)) stopPeeking();
  draw();
  if (before) alertOf(before);
}

keyFor("key");
await offerLanguages();
for (let why = ""; ; why = _("This phone has no seat now.")) {
  [token, view] = [localStorage.getItem("token") ?? (await takeASeat(why)), null];
  const refused = ({ status, headers }) => status === 401 && !headers.has("retry-after");
  await follow("/api/seat/stream", show, { credential: token, silence: SILENCE, refused, onHeard: report });
  stopPeeking();
  if (localStorage.getItem("token") === token) localStorage.removeItem("token");
}
