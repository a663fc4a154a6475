// The controls of one seat, in seat.html. A phone has them for its own seat, and a shared screen for one seat at a time.
import { ask } from "./client.js";
import { complain } from "./held_seat.js";
import { whileHeld } from "./holding.js";
import { showLobby } from "./lobby.js";
import { $, cards, code, el, fill, gauges, isForOthers, lines, middle, say, shortened, showRules, what, withShortNames } from "./parts.js";
import { showCards } from "./picking.js";
import { buttons, menu, screen } from "./screen.js";
import * as sound from "./sound.js";
import { showForm } from "./whole_form.js";
import { _ } from "./words.js";

/** @typedef {import("./held_seat.js").HeldSeat} HeldSeat */
/** @typedef {import("./held_seat.js").SeatView} SeatView */

const TO_CALL = 500; // milliseconds, as long as seat.css takes to fill the button

/** @type {HeldSeat | null} */
let seat = null;
/** @type {SeatView | null} */
let view = null;
let isShared = false; // others can see this screen
let isUncovered = false; // its player has asked to see the hand
let isPeeking = false;

const press = (command) => seat.command(command);
const pick = (option) => seat.move("/api/seat/pick", { option });

/**
 * @param {HeldSeat} held
 * @param {{shared?: boolean}} [where]
 */
export function showSeat(held, { shared = false } = {}) {
  const [before, next] = [held === seat ? view : null, held.view];
  [seat, view, isShared] = [held, next, shared];
  // The player asked to see one hand, and looks away once their move is made.
  const isTheSameHand = before && before.table.round === next.table.round && String(before.hand) === String(next.hand);
  const goesOn = isTheSameHand && !next.menu && (next.awaited || !before.awaited);
  isUncovered &&= Boolean(goesOn);
  if (!before) stopCalling();
  if (!before || next.menu || String(before.secret?.art) !== String(next.secret?.art)) stopPeeking();
  draw();
}

/** Whether its player is in the middle of something, so that a shared screen must stay with them. */
export const isInUse = () => Boolean(view && (view.menu || (view.awaited && (isUncovered || isPeeking))));

function players({ seats, winner }) {
  const place = ({ seat: number, name, awaited, out, away, gauges: counts, cards: shown }) =>
    el("li", { class: [awaited && "awaited", out && "out", number === winner && "winner"].filter(Boolean).join(" ") }, el("b", {}, number === view.seat ? _("You") : shortened(name)), away && el("em", {}, _("Away")), cards(shown), gauges(counts));
  return seats.map(place);
}

function drawTheStep() {
  const { table, form, lay } = view;
  // A verdict's sums and a standing bid have more room in the onlookers' words than in the panel's.
  const whole = (form || lay || table.middle.sums.length > 0) && table.phase !== "over" && !view.notice;
  const shown = whole ? { ...view.screen, picture: null, headline: [], details: [], prompt: lay?.words ?? (form ? "" : view.screen.prompt) } : view.screen;
  fill($("now"), [whole && table.middle, shown], () => [whole && middle(withShortNames(table.middle, table.seats)), screen(shown)]);
  const fact = view.lost && view.awaited ? table.middle.headline : view.screen.fact;
  say($("fact"), whole || fact === view.screen.headline[0]?.words ? "" : fact);
  $("now").classList.toggle("brief", Boolean(form?.tabs.length || (lay && !view.hand)));
  showForm(form, `${view.seat} ${view.seen}`, (values, made) => seat.move("/api/seat/form", { values, made }));
}

function drawTheSecrets() {
  const { table, secret } = view;
  const isOnTheTable = table.seats.some(({ seat: number, cards: shown }) => number === view.seat && shown.length > 0);
  const dice = secret && !isOnTheTable ? secret.art : [];
  const hasNoRivalHere = isShared && view.alone;
  const hand = view.hand ?? (hasNoRivalHere ? dice : []);
  const mayCover = isShared && !view.alone && hand.length > 0;
  showCards(seat, mayCover && !isUncovered ? hand.map(() => "back") : hand);
  $("holding").hidden = !hand.length;
  $("holding").classList.toggle("small", Boolean(view.form));
  $("uncover").hidden = !mayCover || isUncovered;
  $("cover").hidden = !mayCover || !isUncovered;
  say($("uncover").firstChild, _("I am {name}: show my cards", { name: shortened(view.name) }));
  $("peek").hidden = !dice.length || hasNoRivalHere;
  say($("peek"), secret && (isShared ? _("{name}: {words}", { name: shortened(view.name), words: secret.hint }) : secret.hint));
  fill($("secret"), isPeeking && dice, (art) => art && cards(art));
}

function draw() {
  const { table } = view;
  document.body.dataset.page = view.menu ? "menu" : view.lobby ? "lobby" : "game";
  Object.assign(document.body.dataset, { holder: view.seat, step: view.step, seen: view.seen, awaited: view.awaited, lost: view.lost, phase: table.phase });
  say($("me"), view.name);
  say($("seat-what"), view.lobby ? _("Seat {seat}", { seat: view.seat }) : what({ ...table, variant: "" }));
  say($("lobby-notice"), view.screen.notice);
  fill($("menu"), view.menu, (page) => page && menu(page, press, pick));
  drawTheStep();
  fill($("players"), [table.seats, table.winner, view.seat], () => players(table));
  fill($("last-moves"), isShared ? table.moves.slice(0, 3) : [], lines);
  const inLobby = view.lobby && showLobby(seat);
  fill($("actions"), [seat.token, view.buttons, view.lobby, table.title, view.lobby && table.seats], () => inLobby || buttons(view.buttons, press));
  drawTheSecrets();
  drawLiar($("liar"), view);
}

/**
 * Makes it a button that calls LIAR when it has been held. Gives a way to let go of it.
 * @param {HTMLButtonElement} button
 * @param {() => HeldSeat} whose
 */
export function callsLiar(button, whose) {
  let calling = 0;
  const begin = () => {
    calling = setTimeout(() => {
      calling = 0;
      whose().command("press liar");
      letGo();
    }, TO_CALL);
  };
  const end = () => {
    if (calling) complain(_("To call LIAR, keep your finger on the button."));
    clearTimeout(calling);
    calling = 0;
  };
  const letGo = whileHeld(button, begin, end);
  return letGo;
}

/**
 * @param {HTMLButtonElement} button
 * @param {SeatView} of
 */
export function drawLiar(button, { may_call, a_call_means }) {
  button.hidden = !may_call;
  // Translators: LIAR is the button's name, as the screens' hints give it. "hold" says to keep a finger on it.
  fill(button, a_call_means, () => [_("LIAR"), el("small", {}, _("hold"), a_call_means && ` · ${a_call_means}`)]);
}

/**
 * The beeps and the revolver, for a change in the seat's view.
 * @param {SeatView} before
 * @param {SeatView} now
 * @param {boolean} hearsEveryPull
 */
export function alertOf(before, now, hearsEveryPull = false) {
  const revolver = now.table.revolver !== before.table.revolver && now.table.revolver;
  const enrolled = now.menu?.progress?.[0] > before.menu?.progress?.[0];
  const called = now.awaited && !before.awaited && !now.menu;
  if (navigator.userActivation?.hasBeenActive && (called || revolver === "bang")) navigator.vibrate?.(called ? 60 : 300);
  if (now.mute) return;
  if (now.counted > before.counted || enrolled) sound.beep(2093, 0.05);
  else if (called) sound.beep(880, 0.08);
  if (hearsEveryPull || now.lost || before.lost) {
    if (revolver === "bang") sound.strike(0.9, 0.8);
    else if (revolver === "click" || revolver === "out") sound.strike(0.04, 0.4);
  }
}

function peek(is) {
  isPeeking = is;
  drawTheSecrets();
}

function uncover(is) {
  isUncovered = is;
  drawTheSecrets();
}

const stopCalling = callsLiar($("liar"), () => seat);
const stopPeeking = whileHeld($("peek"), () => peek(seat.isMeant()), () => peek(false));
$("uncover").onclick = () => uncover(seat.isMeant());
$("cover").onclick = () => uncover(false);
$("open-menu").onclick = () => press("menu");
$("help").onclick = showRules;
$("invite").onclick = async () => {
  const { ok, said } = await ask("/api/invitation", { credential: seat.token });
  if (!ok || !said) return complain(_("The table did not give its code. Try again"));
  if (!isForOthers(said)) return complain(_("Only this computer can reach the table. To let phones in, start it with --lan."));
  fill($("seats-code"), said, code);
  $("inviting").showModal();
};
$("rename").onclick = () => {
  const named = seat;
  $("new-name").value = view.name;
  $("naming").returnValue = "";
  $("naming").onclose = () => $("naming").returnValue === "save" && named.send("/api/seat/name", { name: $("new-name").value });
  $("naming").showModal();
};
$("leave").onclick = () => seat.isMeant() && seat.send("/api/seat", undefined, "DELETE");
for (const touch of ["pointerup", "keydown"]) addEventListener(touch, sound.wake);
