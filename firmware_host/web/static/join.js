// Taking a seat.
import { ask, inTouch } from "./client.js";
import { $, el, fill, say, shortened } from "./parts.js";
import { _, pgettext, speak } from "./words.js";

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

// Gives a token that works.
export async function takeASeat(why) {
  let token = null;
  let asking = false;
  const key = () => localStorage.getItem("key") ?? "";

  async function take(seat) {
    if (asking || !$("name").reportValidity()) return;
    asking = true;
    localStorage.setItem("name", $("name").value.trim());
    // With any earlier token, the table knows that this is the same device.
    const { status, said } = await ask(`/api/seats/${seat}`, { credential: localStorage.getItem("device"), body: { key: key(), name: $("name").value } });
    // Kept at once, so that a reload does not lose a seat that is about to be given.
    if (said.token) for (const use of ["token", "device"]) localStorage.setItem(use, said.token);
    say($("join-news"), said.reason ?? "");
    if (status === 200 || (status === 202 && (await isAgreed(said.token)))) token = said.token;
    else if (status === 202) say($("join-news"), _("The seat was not given. Ask its player, or pick a free one."));
    asking = false;
    wake();
  }

  const seatButton = (inPlay) => ({ seat, name, named, phone, house, in_touch, panel, free: isFree }) => {
    const away = phone && !in_touch && !panel;
    const how = house ? _("house player") : away ? pgettext("a seat is", "taken, but away") : !isFree ? pgettext("a seat is", "taken") : panel ? _("has a panel") : pgettext("a seat is", "free");
    const free = isFree && !house && !away;
    const note = named ? _("{name}: {words}", { name: shortened(name), words: how }) : how;
    return el("button", { type: "button", class: free ? "go" : "plain", "data-seat": seat, disabled: house && inPlay && "", click: () => take(seat) }, el("b", {}, _("Seat {seat}", { seat })), el("small", {}, note));
  };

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
    if (said.seats) fill($("seats"), said, () => said.seats.map(seatButton(said.in_play)));
    $("in-play").hidden = !said.in_play;
    if (!token) await Promise.race([pause(1000), new Promise((resolve) => (wake = resolve))]);
  }
  removeEventListener("languagechosen", askAgain);
  return token;
}

async function isAgreed(token) {
  for (;;) {
    const { status, headers } = await ask("/api/seat", { credential: token });
    if (status && !headers.has("retry-after")) return status === 200;
    say($("join-news"), _("That seat is being asked. If it does not answer in 15 seconds, another player can agree…"));
    await pause(500);
  }
}
