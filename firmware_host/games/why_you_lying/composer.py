"""The bid composer. It offers legal values only, and a raise opens on the smallest that there is."""

from collections.abc import Callable, Sequence
from typing import Any

from engine.seats import FEWEST_SEATS, counter_clockwise_after, without
from engine.why_you_lying.animals import HAND, Animal, Kind, how_many
from engine.why_you_lying.bids import Bid
from engine.why_you_lying.game import State
from firmware_host.model.asks import NOBODY
from firmware_host.model.form import Draft, Form, Values, starting_at, starting_near

# Where the composer starts if no bid stands, as shares of what the hands hold on average.
_OPENING_COUNT, _OPENING_TOTAL = 0.85, 0.8
_CALLED_COUNT, _CALLED_TOTAL = 1.0, 0.9
_MIDDLE_ANIMAL: Animal = "fish"
_TENS_FROM = 35  # with a smaller average, a total is quicker as one field


def composer(state: State, caller: int | None = None) -> Form:
    """With spoken bidding, `caller` keys in the bid that they challenge, and first whose it was.

    `state` is an onlooker's, so where the composer starts tells nothing of anybody's hand.
    """
    bidding, cards, deck = state.bidding, HAND * len(state.living), state.rules.deck
    standing, counts, kinds = bidding.to_beat, bidding.counts(), bidding.kinds()
    guesses = standing is None
    count_share, total_share = (_CALLED_COUNT, _CALLED_TOTAL) if caller else (_OPENING_COUNT, _OPENING_TOTAL)
    if guesses:
        matching = how_many(_MIDDLE_ANIMAL, list(deck.elements()), wild=True) / deck.total()
        counts = tuple(starting_near(count_share * cards * matching, counts))
        kinds = tuple(starting_at((state.verdict and state.verdict.bid.kind) or "legs", kinds))

    def average(kind: Kind) -> float:
        return cards * state.rules.limbs(kind, deck.elements()) / deck.total()

    # With a higher count any animal will do, but "one more of the same" is the usual raise. So a field
    # starts from the standing bid's value, unless the fields before it still show the smallest raise.
    def animals(values: Values) -> Sequence[str]:
        options = bidding.animals(values["count"])
        if standing and values["count"] != counts[0]:
            return starting_at(standing.animal, options)
        return starting_at(_MIDDLE_ANIMAL, options) if guesses else options

    def totals(values: Values, in_one: bool) -> Sequence[int]:
        if "kind" not in values or in_one != (average(values["kind"]) < _TENS_FROM):
            return ()
        options = bidding.totals(values["count"], values["animal"], values["kind"])
        if guesses:
            likely = total_share * average(values["kind"])
            return starting_near(likely if in_one else likely // 10 * 10, options)
        smallest = (values["count"], values["animal"]) == (counts[0], bidding.animals(counts[0])[0])
        return starting_at(standing.total or 0, options) if standing and not smallest else options

    fields: dict[str, Callable[[Values], Sequence[Any]]] = {
        "count": lambda values: counts,
        "animal": animals,
        "kind": lambda values: kinds,
        "total": lambda values: totals(values, in_one=True),
        "tens": lambda values: tuple(dict.fromkeys(each // 10 for each in totals(values, in_one=False))),
        "units": lambda values: [
            each % 10 for each in totals(values, in_one=False) if each // 10 == values["tens"]
        ],
        "why": lambda values: (False, True) if state.wild else (False,),
    }
    if caller is None:
        return fields
    # Most challenges are of the player just before.
    bidders = (*without(caller, counter_clockwise_after(caller, state.living)), NOBODY)
    return {"bidder": lambda values: bidders, **fields}


def has_its_bidder(state: State, draft: Draft) -> bool:
    """With spoken bidding, the form only suggests one until the caller has picked, or has no choice."""
    return len(state.living) == FEWEST_SEATS or "bidder" in draft.passed or "bidder" in draft.chosen


def composed(seat: int, values: Values) -> Bid:
    total = 10 * values["tens"] + values["units"] if "tens" in values else values.get("total")
    return Bid(
        values.get("bidder", seat),
        values["count"],
        values["animal"],
        values.get("kind"),
        total,
        values["why"],
    )


def values_of(bid: Bid) -> Values:
    """What the composer's fields must show for this bid."""
    tens, units = divmod(bid.total or 0, 10)
    return {
        "bidder": bid.seat,
        "count": bid.count,
        "animal": bid.animal,
        "kind": bid.kind,
        "total": bid.total,
        "tens": tens,
        "units": units,
        "why": bid.why_you_lying,
    }
