// The virtual table. It draws what the emulated parts hold, and sends what the fingers do.
import { showBid, showSetup } from "./forms.js";
import { follow } from "./client.js";
import { $, cardName, cards, el, face, fill, lines, middle, revolver, say, shape, showRules, useArtOf, what } from "./parts.js";
import { seatPanel } from "./seat.js";
import * as sound from "./sound.js";
import { _, offerLanguages, withCommas } from "./words.js";

const BUTTONS = { n: "next", o: "ok", x: "liar" };
const SHORTCUTS = { h: "hold", m: "menu", a: "all" };
const noSeat = () => ({ step: "watch", hand: [], advice: _("Everybody here plays on a phone."), complaint: "" });
const KEY = `?${new URLSearchParams({ key: new URLSearchParams(location.search).get("key") ?? "" })}`;
const IDLE = ["wait", "watch"];
// All in milliseconds.
const A_HOLD = 700;
const TO_NOTICE = 1000; // that the page has changed seats
const TO_REACH = 3000; // for the key that hides a hand

const gun = revolver();
const mine = seatPanel("div");
const others = Array.from({ length: 5 }, () => seatPanel("li"));
$("gun").append(gun);
$("console").append(mine);
$("others").append(...others);

let frame = null;
let me = null;
let peeking = false;
let movedAt = -Infinity; // to another seat
let coveredAt = -Infinity; // a hand, by the page itself
let byButtons = false; // at this step, the little screen has been worked more lately than the form
let okDownAt = null; // while a press of OK may yet turn out to be for the form
let sent = Promise.resolve();
const held = new Map(); // each button that is down, with its seat

// One after another, or a button could come up before it went down.
function order(body) {
  const request = { method: "POST", body: JSON.stringify(body), keepalive: true };
  sent = sent.then(() => fetch(`/api/orders${KEY}`, request)).catch(() => {});
}

const atMySeat = (body) => me && order({ ...body, seat: me.seat });

const formOnShow = () => !byButtons && [$("setup"), $("bid")].find((form) => form.checkVisibility());

// Holding OK means what the player has been looking at.
function hold() {
  if (formOnShow()) formOnShow().requestSubmit();
  else atMySeat({ do: "press", buttons: ["ok"], held: true });
}

function press(button) {
  byButtons ||= button !== "liar";
  atMySeat({ do: "press", buttons: [button] });
}

function push(button, down) {
  if (me && button === "ok" && !held.size && (okDownAt !== null || (down && formOnShow()))) {
    if (!down) (performance.now() - okDownAt < A_HOLD ? press : hold)("ok");
    okDownAt = down ? performance.now() : null;
    return $(button).classList.toggle("down", down);
  }
  if (down && okDownAt !== null && button === "next") {
    okDownAt = null;
    $("ok").classList.remove("down");
    return $("menu").click();
  }
  if (!me || down === held.has(button)) return;
  byButtons ||= button === "next";
  order({ do: "push", seat: held.get(button) ?? me.seat, button, down });
  if (down) held.set(button, me.seat);
  else held.delete(button);
  $(button).classList.toggle("down", down);
}

function sitAt(seat) {
  const goesOn = seat.seat === me?.seat && seat.step === me.step;
  // Whenever the game moves on, others may be looking.
  if (peeking && !goesOn) coveredAt = performance.now();
  if (me && seat.seat !== me.seat) movedAt = performance.now();
  peeking &&= goesOn;
  byButtons &&= goesOn;
  me = seat;
}

// A click that comes just after the page has changed seats was meant for the last player's hand.
function peek(show) {
  peeking = show && performance.now() - movedAt > TO_NOTICE;
  coveredAt = -Infinity;
  draw();
}

// With several people at one screen, it goes to whoever is newly awaited.
function chooseSeat(people, before) {
  const current = people.find(({ seat }) => seat === me?.seat) ?? people[0] ?? { ...noSeat(), ...frame.seats[0] };
  const asked = people.filter((seat) => seat.awaited);
  const askedNow = asked.map(({ seat, step }) => `${seat} ${step}`).join();
  sitAt(askedNow !== before && asked.length && !asked.includes(current) ? asked[0] : current);
  return askedNow;
}

function showHand(people) {
  const covered = people.length > 1 && !peeking && !me.open_hand;
  const focused = [...$("hand").children].indexOf(document.activeElement);
  fill($("hand"), [me.hand, covered], () =>
    me.hand.map(({ card, down }, at) => {
      const shown = covered ? "back" : card;
      const which = { number: at + 1, card: cardName(shown) };
      const label = down ? _("Card {number}: {card}, on the pad", which) : _("Card {number}: {card}", which);
      const click = () => (covered ? peek(true) : atMySeat({ do: "put", cards: [at] }));
      return el("button", { class: `card ${shape(shown)}`, "aria-label": label, "aria-disabled": down, click }, face(shown), el("kbd", {}, at + 1));
    }),
  );
  $("hand").children[focused]?.focus();
  $("pad").hidden = !frame.uses_pads;
  fill($("on-pad"), placeOf(me)?.cards ?? [], cards);
  $("all").hidden = !me.whole_hand || me.hand.every(({ down }) => down);
  $("peek").hidden = $("hide").hidden = people.length < 2 || !me.hand.length || me.open_hand;
  say($("peek"), _("I am {name}: show my cards", { name: me.name }));
  $("unsay").hidden = !me.may_take_back;
  const switchTo = ({ seat, name }) => {
    const click = () => {
      sitAt(frame.seats[seat - 1]);
      movedAt = -Infinity;
      draw();
    };
    return el("button", { class: "plain", "aria-pressed": String(seat === me.seat), click }, name);
  };
  fill($("people"), [people.map(({ name }) => name), me.seat], () => (people.length > 1 ? people.map(switchTo) : []));
}

const placeOf = ({ seat }) => frame.table.seats.find((place) => place.seat === seat);

function advice(people) {
  if (frame.seating) return _("Taking your seats…");
  if (me.advice) return people.length > 1 ? _("{name}: {words}", { name: me.name, words: me.advice }) : me.advice;
  if (placeOf(me)?.out) return _("You are out. Watch the rest, or end the game from the menu.");
  const awaited = frame.table.seats.filter((place) => place.awaited).map(({ name }) => name);
  return awaited.length ? _("Waiting for {names}…", { names: withCommas(awaited) }) : (frame.table.moves[0] ?? "…");
}

const showTheSound = () => say($("sound"), sound.audible ? _("Sound: on") : _("Sound: off"));

function draw() {
  showTheSound();
  const { table, seats } = frame;
  const people = seats.filter(({ sitter }) => sitter === "person");
  // The next seat clockwise is on one's left.
  const round = [...seats.slice(me.seat), ...seats.slice(0, me.seat - 1)];
  others.forEach((panel, at) => {
    if (!round[at]) return panel.remove();
    if (!panel.isConnected) $("others").append(panel);
    panel.show(round[at], placeOf(round[at]), round[at].sitter);
  });
  mine.show(me, placeOf(me), people.length ? "you" : me.sitter);
  say($("what"), what(table));
  fill($("middle"), table.middle, middle);
  fill($("moves"), table.moves.slice(0, 3), lines);
  $("setup").hidden = table.phase !== "lobby" || frame.seating;
  $("centre").hidden = !$("setup").hidden;
  showSetup(frame, order);
  showBid(me.busy ? null : me.form, (bid) => atMySeat({ do: "bid", bid }));
  showHand(people);
  say($("advice"), advice(people));
  say($("complaint"), me.complaint);
  $("advice").classList.toggle("yours", !IDLE.includes(me.step));
  Object.assign(document.body.dataset, { step: frame.seating ? "watch" : me.step, busy: me.busy });
}

function followTheServo({ pulse, rest, cock, bang }, before) {
  gun.show(Math.max(-0.12, (rest - pulse) / (rest - cock)), pulse === bang);
  if (before && before.pulse !== pulse && pulse !== rest) sound.strike(...(pulse === bang ? [0.9, 0.8] : [0.04, 0.4]));
}

await offerLanguages();
showTheSound();
let asked = "";
follow(`/api/table${KEY}`, async (next) => {
  await useArtOf(next.table.game);
  followTheServo(next.servo, frame?.servo);
  if (frame) sound.notes(next.tones);
  frame = next;
  asked = chooseSeat(frame.seats.filter(({ sitter }) => sitter === "person"), asked);
  draw();
});

for (const button of Object.values(BUTTONS)) {
  $(button).onpointerdown = (event) => event.button === 0 && push(button, true);
  $(button).onpointerup = $(button).onpointerleave = $(button).onpointercancel = () => push(button, false);
  $(button).oncontextmenu = (event) => event.preventDefault();
  // A click with no pointer comes from Enter, Space or a screen reader.
  $(button).onclick = ({ detail }) => detail === 0 && press(button);
}
$("hold").onclick = hold;
$("unsay").onclick = () => atMySeat({ do: "unsay" });
for (const form of ["setup", "bid"]) $(form).addEventListener("input", () => (byButtons = false));
$("menu").onclick = () => atMySeat({ do: "press", buttons: ["next", "ok"] });
$("all").onclick = () => atMySeat({ do: "put", cards: [...me.hand.keys()] });
$("peek").onclick = () => peek(true);
$("hide").onclick = () => peek(false);
$("help").onclick = showRules;
$("sound").onclick = () => {
  sound.toggle();
  showTheSound();
};

addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || $("rules").open) return;
  if (event.target.matches("#setup select") || (event.target.matches("main select, input") && !"xph".includes(key))) return;
  const target = $(SHORTCUTS[key]) ?? $("hand").children[Number(key) - 1];
  if (BUTTONS[key]) push(BUTTONS[key], true);
  else if (key === "p" && !$("peek").hidden) peek(!peeking && performance.now() - coveredAt > TO_REACH);
  else if (target && !target.hidden) target.click();
});
addEventListener("keyup", ({ key }) => BUTTONS[key.toLowerCase()] && push(BUTTONS[key.toLowerCase()], false));
for (const leaving of ["blur", "pagehide"]) addEventListener(leaving, () => [...held.keys()].forEach((button) => push(button, false)));
for (const touch of ["pointerup", "keydown"]) addEventListener(touch, sound.wake);
