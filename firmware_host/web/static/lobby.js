// A seat's lobby: the game, its options, who plays, and the start.
import { $, el, fill, say, shortened } from "./parts.js";
import { settings } from "./screen.js";
import { _, withCommas } from "./words.js";

/**
 * Draws it, and gives the buttons that go beneath it.
 * @param {import("./held_seat.js").HeldSeat} seat
 */
export function showLobby(seat) {
  const { table, lobby } = seat.view;
  const { joined, games, shortage, cards, has_a_reader } = lobby;
  const offer = (game, chosen) => seat.send("/api/seat/offer", { game, settings: chosen });
  const choose = (name, value) => offer(table.game, { [name]: value });
  const pick = (option) => seat.move("/api/seat/pick", { option });

  const game = ({ name, title }) => el("button", { class: "plain", "aria-pressed": String(name === table.game), click: () => offer(name, {}) }, title);
  fill($("games"), [seat.token, games, table.game], () => games.map(game));

  const open = !cards && lobby.settings.find(({ name }) => name === "cards");
  const answer = ({ value, words, meaning }) => el("button", { class: "plain", "data-cards": value, click: () => choose("cards", value) }, el("b", {}, words), el("small", {}, meaning));
  fill($("question"), [seat.token, table.game, open], () => open && [el("h2", {}, _("Do you have the cards?")), open.values.map(answer)]);
  fill($("settings"), [seat.token, table.game, lobby.settings], () => !open && settings(lobby.settings, choose));

  const enrol = el("button", { class: "go", click: () => pick("enrol") }, _("Enrol cards"));
  const cure = cards === "tagged" && (has_a_reader ? enrol : el("p", {}, _("Plug a reader into the table and touch a card to it, or choose other cards below.")));
  fill($("shortage"), [seat.token, cards, shortage, has_a_reader], () => !open && shortage && [el("p", {}, shortage), cure]);

  const [names, away] = [false, true].map((is) => table.seats.filter((each) => each.away === is).map(({ name }) => shortened(name)));
  const alone = names.length === 1 && _("Playing: {name}. Waiting for another player…", { name: names[0] });
  say($("company"), names.length ? alone || _("Playing: {names}", { names: withCommas(names) }) : _("Nobody is in yet."));
  say($("away"), away.length > 0 && _("Away: {names}", { names: withCommas(away) }));
  const ready = joined && names.length > 1 && !shortage && !open;
  return [
    ready && el("button", { class: "go", id: "start", click: () => seat.command("hold ok") }, _("Start {game}", { game: table.title })),
    joined && el("button", { class: names.length > 1 || open ? "plain" : "go", id: "house", click: () => pick("house") }, _("House players")),
    el("button", { class: joined ? "plain" : "go", id: joined ? "sit-out" : "count-me-in", click: () => seat.command("press ok") }, joined ? _("Sit this one out") : _("Count me in")),
  ];
}
