// The table's page: the table now, a past game move by move, and the stats. At /watch it holds no seats.
import { ask as request, follow } from "./client.js";
import { offerPanels } from "./panels.js";
import { $, cards, code, el, fill, gauges, isForOthers, lines, middle, revolver, say, shortened, useArtOf, what, withShortNames } from "./parts.js";
import { dated, games, markCostliest, stats } from "./past.js";
import { offerSeats, resumeTheSeats, tokens } from "./shared_screen.js";
import { offerSound } from "./voice.js";
import { _, offerLanguages } from "./words.js";

const gun = revolver();
$("centre").append(gun);
let live = null;
let steps = null;
let failed = false; // to get the page that is asked for
const mayHoldSeats = location.pathname === "/";
const given = new URLSearchParams(location.hash.slice(1));
if (given.has("owner")) {
  // Out of the address bar, where others could read it.
  localStorage.setItem("owner-key", given.get("owner"));
  history.replaceState(null, "", `#key=${given.get("key")}`);
}

// Clockwise from the bottom, as seen from above. The ring is squared off, which leaves the middle free.
function position(at, seats) {
  const angle = 2 * Math.PI * ((at + (seats === 2 ? 0.5 : 0)) / seats);
  const outward = (share) => Math.sign(share) * Math.abs(share) ** 0.4 * (Math.abs(share) > 0.01);
  const y = Math.cos(angle);
  return { x: outward(-Math.sin(angle)), y: Math.abs(y) > 0.9 ? y : y * 0.9 };
}

function shortName({ seat, name }, seats) {
  const isAlike = seats.some((other) => other.seat !== seat && shortened(other.name) === shortened(name));
  return isAlike ? `${seat}: ${shortened(name)}` : shortened(name);
}

function place(seat, at, view) {
  const won = seat.seat === view.winner;
  const awaited = seat.awaited && view.seats.some((other) => !other.awaited && !other.out);
  // Translators: on a player's place at the table. "To act" marks whom the table is waiting for.
  const badge = won ? _("Winner") : seat.out ? _("Out") : seat.away ? _("Away") : awaited && `▶ ${_("To act")}`;
  const node = el(
    "li",
    { class: ["place panel", awaited && "awaited", seat.out && "out", seat.away && "away", won && "winner"].filter(Boolean).join(" ") },
    badge && el("span", { class: "badge" }, badge),
    el("h3", { title: seat.name }, shortName(seat, view.seats)),
    gauges(seat.gauges),
    cards(seat.cards),
  );
  for (const [axis, share] of Object.entries(position(at, view.seats.length))) node.style.setProperty(`--${axis}`, share);
  return node;
}

async function show(view) {
  await useArtOf(view.game);
  say($("what"), what(view));
  say($("announcement"), view.announcement);
  fill($("middle"), withShortNames(view.middle, view.seats), middle);
  fill($("places"), [view.seats, view.winner], () => view.seats.map((seat, at) => place(seat, at, view)));
  fill($("moves"), view.moves, (moves) => lines(moves.length ? moves : [_("None yet.")]));
  fill($("standings"), view.standings, (all) => all.map(({ name, wins }) => el("li", {}, name, el("b", {}, wins))));
  $("night").hidden = !view.standings.length;
  gun.toggleAttribute("hidden", !view.revolver);
  gun.show(Number(view.revolver === "cocked"), view.revolver === "bang");
  $("centre").classList.toggle("dramatic", Boolean(view.revolver) && view.revolver !== "rest");
}

function step(by) {
  if (!steps) return;
  $("step").value = $("step").valueAsNumber + by;
  show(steps[$("step").valueAsNumber]);
  markCostliest(steps, $("step").valueAsNumber, (at) => step(at - $("step").valueAsNumber));
}

async function ask(path) {
  const { ok, status, said } = await request(path, { patience: 30000 });
  failed = !ok && status !== 404;
  if (ok) return said;
  if (status === 404) throw new Error(_("That game cannot be shown. Pick one from the list."));
  throw new Error(status ? _("The history cannot be read. “liars-table history” says why.") : _("The table is not answering. This page keeps trying."));
}

let hasAskedForTheCode = false;

// The table gives its code only to its own computer, and to a page that has the key or a seat.
async function invite() {
  const isWanted = live?.phase === "lobby" || (live && mayHoldSeats && !hasAskedForTheCode);
  const { ok, status, said } = isWanted ? await request("/api/invitation", { credential: given.get("key") ?? Object.values(tokens())[0] }) : {};
  hasAskedForTheCode ||= Boolean(status);
  $("invitation").hidden = !(ok && said && live.phase === "lobby" && !steps);
  if (!ok || !said) return;
  fill($("code"), said, code);
  fill($("code-on-the-felt"), said, () => isForOthers(said) && code(said));
  if (mayHoldSeats) offerSeats(new URL(said.address).hash.slice(1), Boolean(live.panels));
  if (mayHoldSeats && live.panels) offerPanels(localStorage.getItem("owner-key") ?? "");
}

async function route(move = 0) {
  const hash = location.hash;
  const [, name = "live", number] = hash.match(/^#(games|stats)(?:\/(\d+))?$/) ?? [];
  let page = null;
  failed = false;
  let game = null;
  try {
    if (number) game = await ask(`/api/games/${number}`);
    else if (name !== "live") page = { games, stats }[name](await ask(`/api/${name}`));
  } catch (error) {
    page = el("p", { class: "panel" }, error.message);
  }
  if (hash !== location.hash) return;
  if (game && !game.steps.length) page = el("ol", { class: "panel moves" }, lines([_("This game has no moves to step through."), ...game.events.map(({ words }) => words)]));
  steps = page ? null : game?.steps;
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  $("past").replaceChildren(page ?? "");
  $("past").hidden = !page;
  $("table").hidden = Boolean(page);
  $("stepper").hidden = !steps;
  $("table").classList.toggle("past", Boolean(steps));
  if (steps) {
    say($("which"), _("Game {number}, cards open", { number }));
    say($("when"), dated(game.began));
    $("invitation").hidden = true;
    Object.assign($("step"), { max: steps.length - 1, value: move });
    step(0);
  } else if (page) say($("what"), "");
  else if (live) show(live).then(invite);
}

$("back").onclick = () => step(-1);
$("forward").onclick = () => step(1);
$("step").oninput = () => step(0);
addEventListener("keydown", ({ key, target }) => {
  if (target !== $("step")) step({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0);
});
await offerLanguages();
addEventListener("hashchange", () => route());
addEventListener("reworded", () => route($("step").value));
route();
if (mayHoldSeats) resumeTheSeats();
setInterval(() => (failed ? route() : !$("invitation").hidden && invite()), 3000);
follow("/api/stream", (view) => {
  const anotherIsOver = live && live.games_over !== view.games_over;
  live = view;
  offerSound(Boolean(view.sound));
  invite();
  if ($("past").hidden && !steps) return show(view);
  if (anotherIsOver && !steps) route();
});
