"""On a phone, any bid takes five touches at most: count, animal, tens, units, and the bid itself."""

from collections.abc import Iterator

from engine.why_you_lying.animals import HAND, Kind
from engine.why_you_lying.bids import Bid
from engine.why_you_lying.game import State
from firmware_host.games.phone import Choice, OnAPhone, Row, Tab, WholeForm
from firmware_host.games.why_you_lying.composer import NOBODY, composed
from firmware_host.games.why_you_lying.steps import WHICH
from firmware_host.games.why_you_lying.story import bid_in_words, plural
from firmware_host.model.form import Draft, Values
from firmware_host.model.game import Position


def _bid(position: Position[State], seat: int, draft: Draft) -> WholeForm:
    state, bid = position.sight, composed(seat, draft.values)
    counts = [Choice(str(each), {"count": each}, each == bid.count) for each in state.bidding.counts()]
    what_for = (
        "Key in the bid that you call"
        if state.spoken
        else "Raise"
        if state.bid
        else f"Draw {HAND} cards, and open"
    )
    tabs = [
        Tab(str(bid.count), [Row(f"{what_for}. How many?", counts)]),
        _animals(state, bid),
        *_totals(state, bid),
    ]
    words = ("Why you lying? " if bid.why_you_lying else "") + bid_in_words(bid)
    if not state.spoken:
        return WholeForm(
            tabs, Row("", [Choice(words if bid.why_you_lying else f"Bid {words}", draft.values)])
        )
    bidders = [
        Choice(position.names.get(each, "Nobody: my mistake"), {**draft.values, "bidder": each})
        for each in draft.form["bidder"](draft.values)
    ]
    return WholeForm(tabs, Row(f"Who bid \u201c{words}\u201d?", bidders))


def _animals(state: State, bid: Bid) -> Tab:
    def row(label: str, why: bool) -> Row:
        now, animals = (bid.animal, bid.why_you_lying), state.bidding.animals(bid.count)
        return Row(label, [Choice(a, {"animal": a, "why": why}, (a, why) == now, art=a) for a in animals])

    rows = [row("Of which animal?", why=False)]
    rows += [row("Or with \u201cWhy you lying?\u201d, so that mascots are not wild", why=True)] * state.wild
    return Tab(plural(bid.animal), rows)


def _totals(state: State, bid: Bid) -> Iterator[Tab]:
    if bid.kind is None or bid.total is None:
        return
    chosen = bid.kind, bid.total // 10

    def tens(kind: Kind) -> Row:
        lowest = {total // 10: total for total in reversed(state.bidding.totals(bid.count, bid.animal, kind))}
        choices = [
            Choice(str(lowest[n]), _total(kind, lowest[n]), (kind, n) == chosen) for n in sorted(lowest)
        ]
        return Row(f"{kind.capitalize()}: about how many?", choices)

    totals = (t for t in state.bidding.totals(bid.count, bid.animal, bid.kind) if t // 10 == bid.total // 10)
    exactly = [Choice(str(total), _total(bid.kind, total), total == bid.total) for total in totals]
    yield Tab(bid.kind, list(map(tens, state.bidding.kinds())))
    yield Tab(str(bid.total), [Row(f"Exactly how many {bid.kind}?", exactly)])


def _total(kind: Kind, total: int) -> Values:
    return {"kind": kind, "total": total, "tens": total // 10, "units": total % 10}


def _which(position: Position[State], seat: int, draft: Draft) -> WholeForm:
    state, names = position.sight, position.names
    assert state.bid
    standing = Choice(f"{names[state.bid.seat]}'s: {bid_in_words(state.bid)}", {"bid": "standing"})
    just_said = Choice(f"{names[state.turn]}'s, just said", {"bid": "new"})
    return WholeForm([], Row("Which bid is a lie?", [standing, just_said]))


def _take(position: Position[State], seat: int, draft: Draft) -> WholeForm:
    card = draft.values["card"]
    cards = [Choice(each, {"card": each}, each == card, art=each) for each in draft.form["card"]({})]
    return WholeForm(
        [Tab(card, [Row("Pick your point", cards)])], Row("", [Choice(f"Take the {card}", draft.values)])
    )


def _bidder(seat: int, draft: Draft) -> int:
    """With spoken bidding, the caller types the bid of the player whom their form has."""
    bidder: int = draft.values.get("bidder", NOBODY)
    return bidder or seat


PHONE = OnAPhone({"bid": _bid, WHICH: _which, "take": _take}, bidder=_bidder)
