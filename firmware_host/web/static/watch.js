// The table's page: the table now, a past game move by move, and the stats. At /watch it holds no seats.
import { stayAwake } from "./awake.js";
import { ask, follow } from "./client.js";
import { $, el, fill, input, patch, say } from "./dom.js";
import { afterLayout, dropWhatOverflows, fit } from "./fit.js";
import { showTheCode } from "./joining.js";
import { shortening } from "./names.js";
import { offerPanels } from "./panels.js";
import { dated, games, markCostliest, stats } from "./past.js";
import { crib, showRules } from "./rules.js";
import { offerSeats, resumeTheSeats, tokens } from "./shared_screen.js";
import { TableTop, what } from "./table_top.js";
import { offerSound } from "./voice.js";
import { _, offerLanguages } from "./words.js";

/** @import { Answer } from "./client.js" */
/** @import { CostliestMove, Invitation, LiveView, OnlookerView, PastGame } from "./sent.d.ts" */

const MOST_STANDINGS = 6;
const SIZES = [1.5, 1.4, 1.3, 1.2, 1.1, 1, 0.9, 0.8, 0.7]; // of the table's type, to that of the page

const table = new TableTop($("stage"));
const mayHoldSeats = location.pathname === "/";
const given = new URLSearchParams(location.hash.slice(1));
/** @type {LiveView | undefined} */
let live;
/** @type {OnlookerView[] | undefined} */
let steps;
/** @type {CostliestMove[] | undefined} */
let costliest;
let failed = false; // to get the page that is asked for
let hasAskedForTheCode = false;
let hasLostTheCode = false; // since no answer came, as while the table's network changes

const makeRoom = afterLayout($("table"), () => {
  const usual = parseFloat(getComputedStyle(document.body).fontSize);
  fit($("stage"), SIZES.map((size) => [size * usual, ""]));
  dropWhatOverflows($("moves"));
});

/** @param {OnlookerView} view */
function show(view) {
  const [shorten, standings] = [shortening(view.seats), view.standings.slice(0, MOST_STANDINGS)];
  const moves = view.moves.length ? view.moves.map(shorten) : [_("None yet.")];
  $("table").dataset.phase = view.phase;
  say($("what"), [what(view), view.variant].filter(Boolean).join(" · "));
  say($("announcement"), view.announcement);
  table.show(view, { isAtOnce: Boolean(steps) });
  fill($("tables-crib"), { game: view.game, crib: view.crib }, crib);
  patch($("moves"), moves.map((move) => el("li", {}, move)));
  patch(
    $("standings"),
    standings.map(({ name, wins }) => el("li", {}, shortening(standings)(name), el("b", {}, wins))),
  );
  $("night").hidden = !standings.length;
  $("open-rules").onclick = () => showRules(view.game);
  makeRoom();
}

/** @param {number} to */
function step(to) {
  if (!steps) return;
  input("step").value = `${to}`;
  const now = input("step").valueAsNumber;
  show(markCostliest(costliest, steps[now], now, step));
}

/**
 * They take the table longer than the steps do, so they come once those are on show.
 * @param {PastGame} game
 */
async function findTheCostliest(game) {
  /** @type {Answer<CostliestMove[]>} */
  const { ok, said } = await ask(`/api/games/${game.number}/costliest`, { patience: 120000 });
  if (steps !== game.steps) return;
  $("costliest").hidden = !ok;
  costliest = ok ? said : undefined;
  step(input("step").valueAsNumber);
}

/** @type {<T>(path: string) => Promise<T>} */
async function fromTheHistory(path) {
  /** @type {Answer<any>} */
  const { ok, status, said } = await ask(path, { patience: 30000 });
  failed = !ok && status !== 404;
  if (ok) return said;
  if (status === 404) throw new Error(_("That game cannot be shown. Pick one from the list."));
  if (status) throw new Error(_("The history cannot be read. “liars-table history” says why."));
  throw new Error(_("The table is not answering. This page keeps trying."));
}

// The table gives its code only to its own computer, and to a page that has the key or a seat.
async function invite() {
  const isWanted = live?.phase === "lobby" || (live && mayHoldSeats && !hasAskedForTheCode);
  /** @type {Answer<Invitation | null> | undefined} */
  const answer = isWanted
    ? await ask("/api/invitation", { credential: given.get("key") ?? Object.values(tokens)[0] })
    : undefined;
  const invitation = answer?.ok && answer.said;
  hasLostTheCode = answer?.status === 0;
  hasAskedForTheCode ||= Boolean(answer?.status);
  $("invitation").hidden = !(invitation && live?.phase === "lobby" && !steps);
  if (isWanted && !invitation) $("table").classList.remove("with-wifi");
  if (!invitation) return;
  showTheCode(invitation, makeRoom);
  if (mayHoldSeats) offerSeats(new URL(invitation.address).hash.slice(1), Boolean(live?.panels));
  if (mayHoldSeats && live?.panels) offerPanels(localStorage.getItem("owner-key") ?? "");
}

async function route(move = 0) {
  const hash = location.hash;
  const [, name = "live", number] = hash.match(/^#(games|stats)(?:\/(\d+))?$/) ?? [];
  /** @type {HTMLElement | undefined} */
  let page;
  /** @type {PastGame | undefined} */
  let game;
  failed = false;
  try {
    if (number) game = await fromTheHistory(`/api/games/${number}`);
    else if (name === "games") page = games(await fromTheHistory("/api/games"));
    else if (name === "stats") page = stats(await fromTheHistory("/api/stats"));
  } catch (error) {
    page = el("p", { class: "panel" }, /** @type {Error} */ (error).message);
  }
  if (hash !== location.hash) return;
  if (game && !game.steps.length) {
    const told = [_("This game has no moves to step through."), ...game.events.map(({ words }) => `${words}`)];
    page = el("ol", { class: "panel moves" }, told.map((line) => el("li", {}, line)));
  }
  [steps, costliest] = [page ? undefined : game?.steps, undefined];
  for (const link of document.querySelectorAll("nav a")) {
    link.setAttribute("aria-current", link.getAttribute("href") === `#${name}` ? "page" : "false");
  }
  patch($("past"), page);
  $("past").hidden = !page;
  $("table").hidden = Boolean(page);
  $("stepper").hidden = $("costliest").hidden = !steps;
  document.body.classList.toggle("in-the-past", Boolean(steps || page));
  if (game && steps) {
    say($("which"), _("Game {number}, cards open", { number }));
    say($("when"), dated(game.began));
    $("invitation").hidden = true;
    input("step").max = `${steps.length - 1}`;
    step(move);
    findTheCostliest(game);
  } else if (page) say($("what"), "");
  else if (live) {
    show(live);
    invite();
  }
}

/** @param {LiveView} view */
function hear(view) {
  const anotherIsOver = live && live.games_over !== view.games_over;
  live = view;
  offerSound(view.sound);
  stayAwake(view.phase === "playing");
  invite();
  if ($("past").hidden && !steps) show(view);
  else if (anotherIsOver && !steps) route();
}

async function main() {
  const owner = given.get("owner");
  if (owner) {
    // Out of the address bar, where others could read it.
    localStorage.setItem("owner-key", owner);
    history.replaceState(null, "", `#key=${given.get("key")}`);
  }
  /** @param {number} by */
  const stepBy = (by) => step(input("step").valueAsNumber + by);
  $("backward").onclick = () => stepBy(-1);
  $("forward").onclick = () => stepBy(1);
  $("step").oninput = () => stepBy(0);
  addEventListener("keydown", ({ key, target }) => {
    if (target !== $("step") && ["ArrowLeft", "ArrowRight"].includes(key)) stepBy(key === "ArrowLeft" ? -1 : 1);
  });
  await offerLanguages();
  addEventListener("hashchange", () => route());
  addEventListener("reworded", () => route(input("step").valueAsNumber));
  new ResizeObserver(() => requestAnimationFrame(makeRoom)).observe($("stage"));
  route();
  if (mayHoldSeats) resumeTheSeats();
  setInterval(() => (failed ? route() : (hasLostTheCode || !$("invitation").hidden) && invite()), 3000);
  follow("/api/stream", hear);
}

main();
