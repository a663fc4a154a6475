"""The cards that exist only in the table: everybody's with dealt cards, and else some house players'."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence

from engine.game import Misdeal
from engine.phrases import _, ngettext
from firmware_host.model.asks import DEAL, GO_ON, LIFT, Actions, Collect, Refusal
from firmware_host.model.entries import Dealt
from firmware_host.model.match import Match
from firmware_host.model.snapshot import ToLay

ON_YOUR_PHONE = _("Pick on your phone")
_NEEDS_NOBODY = (("dealt", DEAL), ("plain", LIFT))


def by_itself(match: Match, rng: random.Random) -> Actions:
    """What the table does next without asking anybody: a draw of chance, a deal, or turning its cards up."""
    if move := match.game.steps.chance(match.sight, rng):
        return (move,)
    if match.pause:
        return (GO_ON,) if (match.cards, match.pause.step) in _NEEDS_NOBODY else ()
    if match.is_void and not match.awaits_a_punishment:
        return (Misdeal(),)
    if not any(map(match.deals_to, match.sight.living)):
        return ()
    if seats := list(filter(match.deals_to, without_a_hand(match))):
        return (deal(match, seats, rng),)
    asked = _asked_to_show(match)
    if any(ask.ends == "together" for ask in asked.values()):
        # Beside real cards they wait for the drum roll, or the people would learn something early.
        return turned_up(match, rng) if all(map(match.deals_to, asked)) else ()
    return turned_up(match, rng)[:1]


def without_a_hand(match: Match) -> list[int]:
    """The seats that hold cards of which the table knows nothing."""
    living, held = () if match.pause else match.sight.living, match.game.cards.held
    return [seat for seat in living if seat not in match.hands and held(match.sight, seat)]


def deal(match: Match, seats: Iterable[int], rng: random.Random) -> Dealt:
    cards, hands = match.game.cards, dict[int, tuple[str, ...]]()
    for seat in seats:
        out = () if cards.own_decks else (*match.hands.values(), *hands.values())
        pack = cards.pack_of(match.sight, seat) - Counter(card for hand in out for card in hand)
        drawn = rng.sample(list(pack.elements()), cards.held(match.sight, seat))
        hands[seat] = tuple(sorted(drawn, key=list(cards.piles).index))
    return Dealt(hands)


def turned_up(match: Match, rng: random.Random) -> Actions:
    """A seat shows its hand or, if it has none, cards from the top of its pack."""

    def cards(seat: int, count: int) -> tuple[str, ...]:
        pack = list(match.game.cards.pack_of(match.sight, seat).elements())
        return match.hands.get(seat) or tuple(rng.sample(pack, count))

    asked = _asked_to_show(match).items()
    return tuple(ask.move(cards(seat, ask.most)) for seat, ask in asked if match.deals_to(seat))


def to_play(hand: Sequence[str], ask: Collect) -> ToLay:
    words = ngettext("Pick a card to play", "Pick 1 to {n} cards to play", ask.most)
    alone = [card for card in ask.alone if card in hand]
    return ToLay("play", words, Counter(hand), ask.fewest, ask.most, alone)


def played(cards: tuple[str, ...], hand: Sequence[str], ask: Collect) -> Actions:
    """Raises Refusal, in one wording for every cause, since a cause can give the hand away."""
    is_mixed = len(cards) > 1 and any(card in ask.alone for card in cards)
    if is_mixed or Counter(cards) - Counter(hand) or not ask.fewest <= len(cards) <= ask.most:
        raise Refusal(_("Those cards are not a possible play from your hand"))
    return (ask.move(cards),)


def _asked_to_show(match: Match) -> dict[int, Collect]:
    asks = ((seat, match.ask(seat)) for seat in (() if match.over else match.sight.living))
    return {seat: ask for seat, ask in asks if isinstance(ask, Collect) and ask.face_up}
