// Taking a seat.
import { ask, inTouch, pause } from "./client.js";
import { $, el, fill, say, shortened } from "./parts.js";
import { _, pgettext, speak } from "./words.js";

/** Whether a seat of the table's list would be given at once, and put nobody out. */
export const isOpen = ({ free, house }) => free && !house;

/**
 * @param {{seats: object[], in_play: boolean}} listed as /api/seats gives them
 * @param {(seat: number) => void} take
 * @param {number[]} [own] the seats that this page holds already
 */
export function seatButtons({ seats, in_play }, take, own = []) {
  return seats.map(({ seat, name, named, phone, house, in_touch, panel, free }) => {
    const away = phone && !in_touch && !panel;
    const taken = own.includes(seat) ? pgettext("a seat is", "on this screen") : away ? pgettext("a seat is", "taken, but away") : !free && pgettext("a seat is", "taken");
    const how = house ? _("house player") : taken || (panel ? _("has a panel") : pgettext("a seat is", "free"));
    const note = named ? _("{name}: {words}", { name: shortened(name), words: how }) : how;
    const disabled = ((house && in_play) || own.includes(seat)) && "";
    return el("button", { type: "button", class: house || taken ? "plain" : "go", "data-seat": seat, disabled, click: () => take(seat) }, el("b", {}, _("Seat {seat}", { seat })), el("small", {}, note));
  });
}

/**
 * @param {number} seat
 * @param {string} name
 * @param {string} key
 * @param {(news: string) => void} tell
 * @param {(token: string) => void} [keep] gets the token at once, though the seat may yet be refused
 * @returns {Promise<string | null>} a token that works
 */
export async function askForSeat(seat, name, key, tell, keep = () => {}) {
  // With any earlier token, the table knows that this is the same device.
  const { status, said } = await ask(`/api/seats/${seat}`, { credential: localStorage.getItem("device"), body: { key, name } });
  tell(said.reason ?? "");
  if (!said.token) return null;
  localStorage.setItem("device", said.token);
  keep(said.token);
  const isGiven = status === 200 || (await isAgreed(said.token, tell));
  tell(isGiven ? "" : _("The seat was not given. Ask its player, or pick a free one."));
  return isGiven ? said.token : null;
}

// The phone's page for joining. Gives a token that works.
export async function takeASeat(why) {
  let token = null;
  let asking = false;
  const key = () => localStorage.getItem("key") ?? "";

  async function take(seat) {
    if (asking || !$("name").reportValidity()) return;
    asking = true;
    localStorage.setItem("name", $("name").value.trim());
    // Kept at once, so that a reload does not lose a seat that is about to be given.
    token = await askForSeat(seat, $("name").value, key(), (news) => say($("join-news"), news), (given) => localStorage.setItem("token", given));
    asking = false;
    wake();
  }

  let wake = () => {};
  $("name").value ||= localStorage.getItem("name") ?? "";
  $("join").onsubmit = (event) => {
    event.preventDefault();
    $("name").blur();
  };
  $("key-form").onsubmit = (event) => {
    event.preventDefault();
    localStorage.setItem("key", $("key").value.trim());
    wake();
  };
  const askAgain = () => wake();
  addEventListener("languagechosen", askAgain);
  say($("join-news"), why);
  while (!token) {
    const { status, said, headers } = key() ? await ask("/api/seats", { credential: key() }) : { status: 403, said: {} };
    await speak(headers?.get("content-language")).catch(() => {});
    inTouch(status !== 0);
    if (status === 403) localStorage.removeItem("key");
    if (status === 403 && said.reason) say($("key-news"), said.reason);
    if (status === 404) say($("join-news"), _("The table is not taking phones now."));
    if (status) document.body.dataset.page = status === 403 ? "key" : "join";
    if (said.seats) fill($("seats"), said, () => seatButtons(said, take));
    $("in-play").hidden = !said.in_play;
    if (!token) await Promise.race([pause(1000), new Promise((resolve) => (wake = resolve))]);
  }
  removeEventListener("languagechosen", askAgain);
  return token;
}

async function isAgreed(token, tell) {
  for (;;) {
    const { status, headers } = await ask("/api/seat", { credential: token });
    if (status && !headers.has("retry-after")) return status === 200;
    tell(_("That seat is being asked. If it does not answer in 15 seconds, another player can agree…"));
    await pause(500);
  }
}
