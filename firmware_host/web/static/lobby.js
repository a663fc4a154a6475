// A seat's lobby: the game, its options, who plays, and the start.
import { card } from "./cards.js";
import { ask } from "./client.js";
import { code, isForOthers, seatStep, wifiStep } from "./code.js";
import { closeCover, openCover } from "./cover.js";
import { $, el, input, patch, say } from "./dom.js";
import { complain } from "./held_seat.js";
import { settings } from "./menu.js";
import { shortening } from "./names.js";
import { _, withCommas } from "./words.js";

/** @import { HeldSeat } from "./held_seat.js" */
/** @import { GameOnOffer, Invitation, LobbyView, SettingValue } from "./sent.d.ts" */

/** Three of its cards. @param {string} game */
function fan(game) {
  const symbols = [...document.querySelectorAll(`symbol[id^="${game}-"]`)].slice(0, 3);
  return el(
    "span",
    { class: "cards", "aria-hidden": true },
    symbols.map(({ id }) => card(game, id.slice(game.length + 1))),
  );
}

/** @type {(seat: HeldSeat, lobby: LobbyView) => void} */
export function showLobby(seat, lobby) {
  const { table, notice } = seat.view;
  const { joined, games, shortage, cards, has_a_reader } = lobby;
  /** @type {(game: string, chosen: object) => unknown} */
  const offer = (game, chosen) => seat.send("/api/seat/offer", { game, settings: chosen });
  /** @type {(name: string, value: SettingValue["value"]) => unknown} */
  const choose = (name, value) => offer(table.game, { [name]: value });

  /** @param {GameOnOffer} game */
  const game = ({ name, title }) =>
    el(
      "button",
      {
        class: "plain",
        "data-game": name,
        "aria-pressed": `${name === table.game}`,
        click: () => offer(name, {}),
      },
      fan(name),
      title,
    );
  patch($("games"), games.map(game));

  const open = cards ? undefined : lobby.settings.find(({ name }) => name === "cards");
  /** @param {SettingValue} value */
  const answer = ({ value, words, meaning }) =>
    el(
      "button",
      { class: "plain", "data-cards": value, click: () => choose("cards", value) },
      el("b", {}, words),
      el("small", {}, meaning),
    );
  patch($("question"), open && [el("h2", {}, _("Do you have the cards?")), open.values.map(answer)]);
  patch($("settings"), !open && settings(lobby.settings, choose));

  const enrol = el("button", { class: "go", click: () => seat.pick("enrol") }, _("Enrol cards"));
  const plugIn = el("p", {}, _("Plug a reader into the table and touch a card to it, or choose other cards."));
  patch(
    $("shortage"),
    !open && shortage && [el("p", {}, shortage), cards === "tagged" && (has_a_reader ? enrol : plugIn)],
  );
  say($("lobby-notice"), notice);

  const shorten = shortening(table.seats);
  const [names, away] = [false, true].map((is) =>
    table.seats.filter((each) => each.away === is).map(({ name }) => shorten(name))
  );
  const alone = names.length === 1 && _("Playing: {name}. Waiting for another player…", { name: names[0] });
  say(
    $("company"),
    names.length ? alone || _("Playing: {names}", { names: withCommas(names) }) : _("Nobody is in yet."),
  );
  say($("away"), away.length > 0 && _("Away: {names}", { names: withCommas(away) }));

  const toggle = () => seat.command("press ok");
  const whyNot = open ? _("Do you have the cards?") : shortage || alone;
  const start = () => (whyNot ? complain(whyNot) : seat.command("hold ok"));
  patch($("starting"), [
    el("button", { class: "plain", id: "house", click: () => seat.pick("house") }, _("House players")),
    joined && el("button", { class: "plain", id: "sit-out", click: toggle }, _("Sit this one out")),
    joined
      ? el(
        "button",
        { class: "go", id: "start", "aria-disabled": `${Boolean(whyNot)}`, click: start },
        _("Start {game}", { game: table.title }),
      )
      : el("button", { class: "go", id: "count-me-in", click: toggle }, _("Count me in")),
  ]);

  $("invite").onclick = () => invite(seat);
  $("rename").onclick = () => rename(seat);
  $("leave").onclick = () => seat.isMeant() && seat.send("/api/seat", undefined, "DELETE");
}

/** @param {HeldSeat} seat */
async function invite(seat) {
  /** @type {import("./client.js").Answer<Invitation | null>} */
  const answer = await ask("/api/invitation", { credential: seat.token });
  if (!answer.ok || !answer.said) return complain(_("The table did not give its code. Try again"));
  if (!isForOthers(answer.said)) {
    const closed = _("Only this computer can reach the table. To let phones in, start it with --lan.");
    return complain(answer.said.advice?.warning || closed);
  }
  showAStep(answer.said, true);
  openCover($("inviting"));
}

/**
 * On a phone, a camera would take both codes at once.
 * @type {(invitation: Invitation, isFirst: boolean) => void}
 */
function showAStep(invitation, isFirst) {
  const wifi = isFirst && invitation.wifi;
  const turn = { id: "other-step", class: wifi ? "go" : "plain", click: () => showAStep(invitation, !isFirst) };
  patch($("seats-code"), [
    el("div", {}, wifi ? wifiStep(wifi) : [el("h2", {}, seatStep(invitation)), code(invitation)]),
    invitation.wifi && el("button", turn, wifi ? _("Next →") : _("← Back")),
  ]);
}

/** @param {HeldSeat} seat */
function rename(seat) {
  input("new-name").value = seat.view.name;
  $("naming").onsubmit = (event) => {
    event.preventDefault();
    seat.send("/api/seat/name", { name: input("new-name").value });
    closeCover();
  };
  openCover($("naming"));
}
