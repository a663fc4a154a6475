// The list of past games, a game's costliest moves, and the stats as bar charts.
import { $, el, patch } from "./dom.js";
import { shortening } from "./names.js";
import { _, locale, ngettext, withCommas } from "./words.js";

/** @import { AllStats, CostliestMove, GameList, ListedGame, OnlookerView, Stats } from "./sent.d.ts" */
/** @typedef {"wins" | "games" | "bluffs" | "claims" | "caught" | "right" | "challenges"} Figure */
/** @typedef {[title: string, note: string, part: Figure, whole: Figure]} Chart */

/** @type {() => Chart[]} */
const charts = () => [
  // Translators: each chart has a title, and then says what its bars are a share of.
  [_("Wins"), _("of the games played"), "wins", "games"],
  [_("Bluffs"), _("of their tapped plays and keyed bids"), "bluffs", "claims"],
  [_("Caught"), _("of their tapped and keyed bluffs"), "caught", "bluffs"],
  [_("Good calls"), _("of their calls of LIAR"), "right", "challenges"],
];

/** @param {string} began */
export const dated = (began) => new Date(began).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" });

/** @param {{name: string, house?: string | null}} player */
const marked = ({ name, house }) => (house ? `${name} (${_("house player")})` : name);

const noneYet = () => el("p", { class: "panel" }, _("No game has been finished yet."));

/** @param {GameList} list */
export function games({ games: all }) {
  /** @param {ListedGame} game */
  const row = ({ number, title, winner, players, began, seconds, rounds }) =>
    el(
      "a",
      { href: `#games/${number}` },
      el("b", {}, number),
      el("span", {}, `${title} · ${winner ? _("{name} won", { name: marked(winner) }) : _("ended with no winner")}`),
      el("span", {}, _("{minutes} min", { minutes: Math.max(1, Math.round(seconds / 60)) })),
      el(
        "small",
        {},
        `${dated(began)} · ${withCommas(players.map(marked))} · ${ngettext("{n} round", "{n} rounds", rounds)}`,
      ),
    );
  const list = el("ol", {}, all.map((game) => el("li", {}, row(game))));
  return all.length
    ? el("section", { class: "panel games" }, el("h2", {}, _("Pick a game to step through")), list)
    : noneYet();
}

/** @param {AllStats} all */
export function stats({ players }) {
  const regulars = [...players].sort((one, other) => other.games - one.games);
  /** @param {Chart} chart */
  const chart = ([title, note, part, whole]) => {
    /** @param {Stats} player */
    const share = (player) => player[part] / player[whole] || 0;
    /** @param {Stats} player */
    const bar = (player) => {
      const length = el("span", { style: { width: `${100 * share(player)}%` } });
      const percent = share(player).toLocaleString(locale(), { style: "percent" });
      const figure = player[whole]
        ? _("{percent} · {part} of {whole}", { percent, part: player[part], whole: player[whole] })
        : "–";
      return el(
        "li",
        {},
        el("span", {}, marked(player)),
        el("span", { class: "track" }, length),
        el("span", {}, figure),
      );
    };
    const bars = [...regulars].sort((one, other) => share(other) - share(one)).map(bar);
    return el("section", { class: "panel chart" }, el("h2", {}, title), el("p", {}, note), el("ol", {}, bars));
  };
  return players.length ? el("div", { class: "charts" }, charts().map(chart)) : noneYet();
}

/**
 * Lists the costliest moves under the stepper, and ticks them on its slider.
 * @param {CostliestMove[] | undefined} marked until the table has found them
 * @param {OnlookerView} view the step that is on show
 * @param {number} now its number
 * @param {(step: number) => void} go
 * @returns the view, with any advice on its move
 */
export function markCostliest(marked, view, now, go) {
  const [shorten, here] = [shortening(view.seats), marked?.find(({ step }) => step === now)];
  const buttons = (marked ?? []).map(({ whose, advice, step }) =>
    el(
      "button",
      { class: "plain", title: advice, "aria-current": step === now && "step", click: () => go(step) },
      shorten(whose),
    )
  );
  const about = marked?.length === 0
    ? _("The table saw no clear mistake, or too few of the cards.")
    : _("Each move is judged by what its player knew.");
  patch($("costliest"), [el("h2", {}, _("Costliest moves")), el("div", {}, buttons), el("p", {}, about)]);
  $("costliest").setAttribute("aria-busy", `${!marked}`);
  patch($("marks"), (marked ?? []).map(({ step }) => el("option", { value: step })));
  $("stage").classList.toggle("advised", Boolean(here));
  const details = here ? [...view.middle.details, here.whose, here.advice] : view.middle.details;
  return { ...view, middle: { ...view.middle, details } };
}
