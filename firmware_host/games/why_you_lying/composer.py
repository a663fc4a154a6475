"""The bid composer. It opens on the smallest legal raise, and offers legal values only."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from engine.seats import counter_clockwise_after, without
from engine.why_you_lying.bids import Bid
from engine.why_you_lying.game import State
from firmware_host.model.form import Form, Values

T = TypeVar("T")

#: In place of a bidder, with spoken bidding: LIAR was pressed by mistake.
NOBODY = 0


def composer(state: State, caller: int | None = None) -> Form:
    """With spoken bidding, `caller` keys in the bid that they challenge, and first whose it was."""
    bidding = state.bidding
    standing, counts = bidding.to_beat, bidding.counts()

    # With a higher count any animal will do, but "one more of the same" is the usual raise. So a field
    # starts from the standing bid's value, unless the fields before it still show the smallest raise.
    def animals(values: Values) -> Sequence[str]:
        options = bidding.animals(values["count"])
        return (
            _starting_at(standing.animal, options) if standing and values["count"] != counts[0] else options
        )

    def totals(values: Values) -> Sequence[int]:
        if "kind" not in values:
            return ()
        options = bidding.totals(values["count"], values["animal"], values["kind"])
        smallest = (values["count"], values["animal"]) == (counts[0], bidding.animals(counts[0])[0])
        return _starting_at(standing.total or 0, options) if standing and not smallest else options

    fields: dict[str, Callable[[Values], Sequence[Any]]] = {
        "count": lambda values: counts,
        "animal": animals,
        "kind": lambda values: bidding.kinds(),
        "tens": lambda values: tuple(dict.fromkeys(total // 10 for total in totals(values))),
        "units": lambda values: [total % 10 for total in totals(values) if total // 10 == values["tens"]],
        "why": lambda values: (False, True) if state.wild else (False,),
    }
    if caller is None:
        return fields
    # Most challenges are of the player just before.
    bidders = (*without(caller, counter_clockwise_after(caller, state.living)), NOBODY)
    return {"bidder": lambda values: bidders, **fields}


def composed(seat: int, values: Values) -> Bid:
    total = 10 * values["tens"] + values["units"] if "kind" in values else None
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
        "tens": tens,
        "units": units,
        "why": bid.why_you_lying,
    }


def _starting_at(first: T, options: Sequence[T]) -> Sequence[T]:
    index = options.index(first) if first in options else 0
    return (*options[index:], *options[:index])
