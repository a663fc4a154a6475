// The seats that the table's page holds. It shows the controls of one at a time, and turns to whoever is asked.
import { ask } from "./client.js";
import { followSeats, hasNoSeat, HeldSeat } from "./held_seat.js";
import { askForSeat, isOpen, seatButtons } from "./join.js";
import { $, el, fill, say, shortened } from "./parts.js";
import { forgetOldPicks } from "./picking.js";
import { alertOf, callsLiar, drawLiar, isInUse, showSeat } from "./seat.js";
import { _ } from "./words.js";

/** @typedef {import("./held_seat.js").SeatView} SeatView */

const TO_NOTICE = 700; // milliseconds, that the page has turned to another seat. A double click takes less

/** @type {Map<number, HeldSeat>} */
const held = new Map(Object.entries(JSON.parse(localStorage.getItem("tokens")) ?? {}).map(([number, token]) => [Number(number), new HeldSeat(token)]));
/** @type {WeakMap<HeldSeat, HTMLElement>} */
const tabs = new WeakMap();
/** @type {HeldSeat | undefined} */
let onShow;
let askedBefore = "";
let following = new AbortController();
let key = "";

/** The tokens of the seats that this page holds, by seat. */
export const tokens = () => Object.fromEntries([...held].map(([number, { token }]) => [number, token]));
const inOrder = () => [...held.values()].filter(({ view }) => view).sort((one, other) => one.view.seat - other.view.seat);

// A player who was picked by name stays on show until the table asks somebody anew.
function turnToWhoeverIsAsked({ seats: places }) {
  const seats = inOrder();
  const questioned = seats.filter(({ view }) => view.menu || view.notice);
  // The seats' views come one by one, and the latest knows whom the table awaits.
  const asked = questioned.length ? questioned : seats.filter(({ view }) => places.some(({ seat, awaited }) => seat === view.seat && awaited));
  const askedNow = String([questioned.length, ...asked.map(({ view }) => view.seat)]);
  const isHeld = seats.includes(onShow);
  if (isHeld && (askedNow === askedBefore || isInUse())) return;
  askedBefore = askedNow;
  if (isHeld && (!asked.length || asked.includes(onShow))) return;
  const last = onShow;
  onShow = asked[0] ?? seats[0];
  if (last) onShow?.takeNoTouchFor(TO_NOTICE);
}

/** A player's name, which turns the page to them, and their own LIAR. @param {HeldSeat} seat */
function tabOf(seat) {
  if (!tabs.has(seat)) {
    const turnTo = () => {
      onShow = seat;
      seat.takeNoTouchFor(0);
      draw();
    };
    const liar = el("button", { class: "liar" });
    callsLiar(liar, () => seat);
    tabs.set(seat, el("li", { "data-holder": seat.view.seat }, el("button", { class: "plain name", click: turnTo }), liar));
  }
  const { view } = seat;
  const [name, liar] = tabs.get(seat).children;
  say(name, shortened(view.name));
  name.ariaPressed = String(seat === onShow);
  name.classList.toggle("awaited", view.awaited);
  drawLiar(liar, view);
  liar.ariaLabel = _("{name}: {words}", { name: view.name, words: _("LIAR") });
  return tabs.get(seat);
}

function draw() {
  const seats = inOrder();
  const all = seats.map(tabOf);
  $("here").hidden = !onShow;
  document.body.classList.toggle("with-seats", Boolean(onShow));
  if (!onShow) return;
  fill($("holders"), seats.map(({ token }) => token), () => all);
  $("holders").hidden = seats.length < 2;
  showSeat(onShow, { shared: true });
}

/** @param {SeatView} view */
function show(view) {
  const seat = held.get(view.seat);
  const before = seat.view;
  seat.take(view);
  forgetOldPicks(view);
  if (seat === onShow) draw(); // so that the controls know whether its player has finished
  if (before) alertOf(before, view, seat === inOrder()[0]);
  turnToWhoeverIsAsked(view.table);
  draw();
}

// Begins anew whenever the page gains or loses a seat.
async function followTheSeats() {
  following.abort();
  const { signal } = (following = new AbortController());
  localStorage.setItem("tokens", JSON.stringify(tokens()));
  if (!inOrder().includes(onShow)) turnToWhoeverIsAsked({ seats: [] });
  draw();
  if (!held.size) return;
  await followSeats(Object.values(tokens()), show, signal);
  if (signal.aborted) return;
  for (const [number, seat] of [...held]) {
    if (hasNoSeat(await ask("/api/seat", { credential: seat.token, method: "HEAD" })) && held.get(number) === seat) held.delete(number);
  }
  await followTheSeats();
}

/** @returns {Promise<boolean>} whether the seat was given */
async function take(number, name) {
  const token = await askForSeat(number, name, key, (news) => say($("join-news"), news));
  if (!token) return false;
  held.set(number, new HeldSeat(token));
  followTheSeats();
  return true;
}

/** The seats, as the table lists them for a page that has the key. */
async function listTheSeats() {
  const { ok, said } = await ask("/api/seats", { credential: key });
  if (ok) fill($("seats"), [said, tokens()], () => seatButtons(said, add, [...held.keys()]));
  $("in-play").hidden = !said.in_play;
  return said.seats ?? [];
}

let isAdding = false;

async function add(number) {
  if (isAdding || !$("name").reportValidity()) return;
  isAdding = true;
  const name = $("name").value;
  $("name").value = "";
  $("name").focus();
  number ??= (await listTheSeats()).find(isOpen)?.seat;
  if (!number) say($("join-news"), _("No seat is free. Pick one to ask for it."));
  if (!(number && (await take(number, name)))) $("name").value ||= name;
  isAdding = false;
  listTheSeats();
}

/**
 * Offers seats on this screen, once the page has the key for joining.
 * @param {string} given
 * @param {boolean} atOnce whether to take the first seat unasked, as `play` does
 */
export async function offerSeats(given, atOnce) {
  const isFirst = !key;
  key = given;
  for (const button of document.querySelectorAll(".play-here")) button.hidden = false;
  if (!isFirst || !atOnce) return;
  const [first, ...others] = await listTheSeats();
  const isHeld = ({ seat, phone }) => phone && held.has(seat);
  if (first && isOpen(first) && ![first, ...others].some(isHeld)) take(first.seat, first.named ? first.name : _("Guest"));
}

export function resumeTheSeats() {
  for (const button of document.querySelectorAll(".play-here")) {
    button.onclick = () => {
      say($("join-news"), "");
      $("adding").showModal();
      listTheSeats();
    };
  }
  $("join").onsubmit = (event) => {
    event.preventDefault();
    add();
  };
  $("added").onclick = () => $("adding").close();
  setInterval(() => $("adding").open && listTheSeats(), 1000);
  followTheSeats();
}
