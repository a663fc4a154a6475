// The list of past games, and the stats as bar charts.
import { el } from "./parts.js";

const CHARTS = [
  ["Wins", "of the games played", "wins", "games"],
  ["Bluffs", "of their plays and bids", "bluffs", "claims"],
  ["Caught", "of their bluffs", "caught", "bluffs"],
  ["Good calls", "of their calls of LIAR", "right", "challenges"],
];

export const dated = (began) => new Date(began).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

const noneYet = () => el("p", { class: "panel" }, "No game has been finished yet.");

export function games({ games: all }) {
  const row = ({ number, title, winner, players, began, seconds, rounds }) =>
    el(
      "a",
      { href: `#games/${number}` },
      el("b", {}, number),
      el("span", {}, `${title} · ${winner ? `${winner.name} won` : "ended with no winner"}`),
      el("span", {}, `${Math.max(1, Math.round(seconds / 60))} min`),
      el("small", {}, `${dated(began)} · ${players.map(({ name }) => name).join(", ")} · ${rounds} ${rounds === 1 ? "round" : "rounds"}`),
    );
  const list = el("ol", {}, all.map((game) => el("li", {}, row(game))));
  return all.length ? el("section", { class: "panel games" }, el("h2", {}, "Pick a game to step through"), list) : noneYet();
}

export function stats({ players }) {
  const regulars = [...players].sort((one, other) => other.games - one.games);
  const chart = ([title, note, part, whole]) => {
    const share = (player) => player[part] / player[whole] || 0;
    const bar = (player) => {
      const length = el("span");
      length.style.width = `${100 * share(player)}%`;
      const figure = player[whole] ? `${Math.round(100 * share(player))}% · ${player[part]} of ${player[whole]}` : "none";
      return el("li", {}, el("span", {}, player.name), el("span", { class: "track" }, length), el("span", {}, figure));
    };
    const bars = [...regulars].sort((one, other) => share(other) - share(one)).map(bar);
    return el("section", { class: "panel chart" }, el("h2", {}, title), el("p", {}, note), el("ol", {}, bars));
  };
  return players.length ? el("div", { class: "charts" }, CHARTS.map(chart)) : noneYet();
}
