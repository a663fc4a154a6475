// Picking cards, from a dealt hand or by their pictures. The table hears of them only once they are confirmed.
import { complain } from "./held_seat.js";
import { $, cardName, el, face, fill, say, shape } from "./parts.js";
import { _, ngettext } from "./words.js";

/** @typedef {import("./held_seat.js").HeldSeat} HeldSeat */
/** @typedef {import("./held_seat.js").SeatView} SeatView */

/** @param {SeatView} view */
const isFromTheHand = ({ lay, hand }) => lay?.command === "play" && Boolean(hand);
/** What may be picked: the places of a hand, or each kind of card. @param {SeatView} view */
const choicesOf = (view) => (isFromTheHand(view) ? view.hand : Object.keys(view.lay.cards));
const shelfOf = ({ seat }) => `picks of seat ${seat}`;
const askingOf = ({ lay, hand, step, table }) => JSON.stringify([table.game, table.round, step, hand, lay.picked]);

/**
 * Places among the choices. They are kept in the tab, so that they outlive a menu and a reload.
 * @param {SeatView} view
 * @returns {number[]}
 */
function picksOf(view) {
  if (!view.lay) return [];
  const kept = JSON.parse(sessionStorage.getItem(shelfOf(view)));
  return kept?.asking === askingOf(view) ? kept.picks : view.lay.picked.map((card) => choicesOf(view).indexOf(card)).filter((at) => at >= 0);
}

/** Once the table has stopped asking. A menu or a notice only covers the question. @param {SeatView} view */
export function forgetOldPicks(view) {
  if (!(view.lay || view.menu || view.notice)) sessionStorage.removeItem(shelfOf(view));
}

/**
 * Why these cards cannot go together, if they cannot.
 * @param {string[]} names
 * @param {import("./held_seat.js").Lay} lay
 */
function objection(names, { most, cards, alone }) {
  const lone = names.length > 1 && names.find((name) => alone.includes(name));
  const surplus = names.find((name) => names.filter((each) => each === name).length > cards[name]);
  if (names.length > most) return ngettext("{n} card at most. Touch one to take it back", "{n} cards at most. Touch one to take it back", most);
  if (lone) return _("{card}: this card goes alone", { card: cardName(lone) });
  return surplus && _("{card}: there are no more of those", { card: cardName(surplus) });
}

function confirmation({ command, fewest, most }, count) {
  if (count < fewest) return fewest === most && most > 1 ? _("{count} of {most} cards", { count, most }) : _("Pick a card");
  return command === "play" ? ngettext("Play {n} card", "Play {n} cards", count) : ngettext("Show {n} card", "Show {n} cards", count);
}

/**
 * Draws the hand, or the pictures with the cards named so far, and the button that confirms.
 * A card's button stays the same element from touch to touch, or a quick second touch would be lost.
 * @param {HeldSeat} seat
 * @param {string[]} hand as it is to be drawn, which may be by its backs
 */
export function showCards(seat, hand) {
  const { view } = seat;
  const { lay } = view;
  const isCovered = hand.includes("back");
  const picks = isCovered ? [] : picksOf(view);
  const names = picks.map((at) => choicesOf(view)[at]);

  const keep = (wanted) => {
    const why = objection(wanted.map((at) => choicesOf(view)[at]), lay);
    complain(why || "");
    if (!why) sessionStorage.setItem(shelfOf(view), JSON.stringify({ asking: askingOf(view), picks: wanted }));
    showCards(seat, hand);
  };
  const card = (name) => el("button", { class: `card ${shape(name)}`, "aria-label": cardName(name) }, face(name));
  const onTouch = (row, touch) => [...row.children].forEach((button, at) => (button.onclick = () => seat.isMeant() && touch(at)));

  fill($("hand"), [view.seat, hand], () => hand.map(card));
  $("hand").inert = isCovered;
  [...$("hand").children].forEach((button, at) => (button.ariaPressed = String(isFromTheHand(view) && picks.includes(at))));
  onTouch($("hand"), (at) => {
    if (!isFromTheHand(view)) complain(_("The table is not asking for your cards now."));
    else keep(picks.includes(at) ? picks.filter((each) => each !== at) : [...picks, at]);
  });

  const byPicture = Boolean(lay) && !isFromTheHand(view);
  $("naming-cards").hidden = !byPicture;
  fill($("pictures"), [view.seat, byPicture && choicesOf(view)], () => byPicture && choicesOf(view).map(card));
  onTouch($("pictures"), (at) => keep(lay.most === 1 ? [at] : [...picks, at]));
  const places = byPicture ? Array.from({ length: lay.most }, (_place, at) => names[at]) : [];
  fill($("named"), [view.seat, places], () => places.map((name) => (name ? card(name) : el("span", { class: "card empty" }))));
  onTouch($("named"), (place) => keep(picks.filter((_pick, at) => at !== place)));

  $("lay").hidden = !lay;
  if (!lay) return;
  const isEnough = picks.length >= lay.fewest;
  say($("lay"), confirmation(lay, picks.length));
  $("lay").classList.toggle("unready", !isEnough);
  $("lay").onclick = () => (isEnough ? seat.command([lay.command, ...names].join(" ")) : complain(isCovered ? _("Look at your cards first") : lay.words));
}
