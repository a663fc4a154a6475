// The onlookers' page: the table now, a past game move by move, and the stats.
import { $, cards, el, fill, follow, gauges, lines, middle, revolver, say, useArtOf, what } from "./parts.js";
import { games, stats } from "./past.js";

const gun = revolver();
$("centre").append(gun);
let live = null;
let steps = null;

// Clockwise from the bottom, as seen from above. The ring is squared off, which leaves the middle free.
function position(at, seats) {
  const angle = 2 * Math.PI * ((at + (seats === 2 ? 0.5 : 0)) / seats);
  const outward = (share) => Math.sign(share) * Math.abs(share) ** 0.4 * (Math.abs(share) > 0.01);
  const y = Math.cos(angle);
  return { x: outward(-Math.sin(angle)), y: Math.abs(y) > 0.9 ? y : y * 0.9 };
}

function place(seat, at, view) {
  const won = seat.seat === view.winner;
  const awaited = seat.awaited && view.seats.some((other) => !other.awaited && !other.out);
  const badge = won ? "Winner" : seat.out ? "Out" : awaited && "▶ To act";
  const node = el(
    "li",
    { class: ["place panel", awaited && "awaited", seat.out && "out", won && "winner"].filter(Boolean).join(" ") },
    badge && el("span", { class: "badge" }, badge),
    el("h3", {}, seat.name),
    gauges(seat.gauges),
    cards(seat.cards),
  );
  for (const [axis, share] of Object.entries(position(at, view.seats.length))) node.style.setProperty(`--${axis}`, share);
  return node;
}

async function show(view) {
  await useArtOf(view.game);
  say($("what"), what(view));
  fill($("middle"), view.middle, middle);
  fill($("places"), [view.seats, view.winner], () => view.seats.map((seat, at) => place(seat, at, view)));
  fill($("moves"), view.moves, (moves) => lines(moves.length ? moves : ["None yet."]));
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
}

async function ask(path) {
  const answer = await (await fetch(path)).json();
  if (answer.error) throw new Error(answer.error);
  return answer;
}

async function route() {
  const hash = location.hash;
  const [, name = "live", number] = hash.match(/^#(games|stats)(?:\/(\d+))?$/) ?? [];
  let page = null;
  let game = null;
  try {
    if (number) game = await ask(`/api/games/${number}`);
    else if (name !== "live") page = { games, stats }[name](await ask(`/api/${name}`));
  } catch (error) {
    page = el("p", { class: "panel" }, `This cannot be shown: ${error.message}`);
  }
  if (hash !== location.hash) return;
  if (game && !game.steps.length) page = el("ol", { class: "panel moves" }, lines(["This game has no moves to step through.", ...game.events.map(({ words }) => words)]));
  steps = page ? null : game?.steps;
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  $("past").replaceChildren(page ?? "");
  $("past").hidden = !page;
  $("table").hidden = Boolean(page);
  $("stepper").hidden = !steps;
  if (steps) {
    say($("which"), `Game ${number}, cards open`);
    Object.assign($("step"), { max: steps.length - 1, value: 0 });
    step(0);
  } else if (page) say($("what"), "");
  else if (live) show(live);
}

$("back").onclick = () => step(-1);
$("forward").onclick = () => step(1);
$("step").oninput = () => step(0);
addEventListener("keydown", ({ key, target }) => {
  if (target !== $("step")) step({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0);
});
addEventListener("hashchange", route);
route();
follow("/api/stream", (view) => {
  const anotherIsOver = live && live.games_over !== view.games_over;
  live = view;
  if ($("past").hidden && !steps) return show(view);
  if (anotherIsOver && !steps) route();
});
