"""On a phone, any bid takes five touches at most: count, animal, tens, units, and the bid itself."""

from collections.abc import Iterator

from engine.phrases import _
from engine.why_you_lying.animals import HAND, Kind
from engine.why_you_lying.bids import Bid
from engine.why_you_lying.game import State
from firmware_host.games.phone import Choice, OnAPhone, Row, Tab, WholeForm
from firmware_host.games.why_you_lying.composer import composed
from firmware_host.games.why_you_lying.steps import WHICH
from firmware_host.games.why_you_lying.words import KIND, NAME, PLURAL, bid_as_said, bid_in_words
from firmware_host.model.asks import NOBODY
from firmware_host.model.form import Draft, Values
from firmware_host.model.game import Position

_ABOUT = {"wings": _("Wings: about how many?"), "legs": _("Legs: about how many?")}
_EXACTLY = {"wings": _("Exactly how many wings?"), "legs": _("Exactly how many legs?")}
_TAKE = {
    "mascot": _("Take the mascot"),
    "rabbit": _("Take the rabbit"),
    "chicken": _("Take the chicken"),
    "fish": _("Take the fish"),
    "spider": _("Take the spider"),
    "cricket": _("Take the cricket"),
}


def _bid(position: Position[State], seat: int, draft: Draft) -> WholeForm:
    state, bid = position.sight, composed(seat, draft.values)
    counts = [Choice(str(each), {"count": each}, each == bid.count) for each in state.bidding.counts()]
    what_for = (
        _("Key in the bid that you call. How many?")
        if state.spoken
        else _("Raise. How many?")
        if state.bid
        else _("Open the bidding. How many?")
        if position.cards == "dealt"
        else _("Draw {n} cards, and open. How many?", n=HAND)
    )
    tabs = [
        Tab(str(bid.count), [Row(what_for, counts)]),
        _animals(state, bid),
        *_totals(state, bid),
    ]
    words = bid_as_said(bid)
    if not state.spoken:
        return WholeForm(
            tabs, Row("", [Choice(words if bid.why_you_lying else _("Bid {bid}", bid=words), draft.values)])
        )
    bidders = [
        Choice(position.names.get(each, _("Nobody: my mistake")), {**draft.values, "bidder": each})
        for each in draft.form["bidder"](draft.values)
    ]
    return WholeForm(tabs, Row(_("Who bid “{bid}”?", bid=words), bidders))


def _animals(state: State, bid: Bid) -> Tab:
    def row(label: str, why: bool) -> Row:
        now, animals = (bid.animal, bid.why_you_lying), state.bidding.animals(bid.count)
        return Row(
            label, [Choice(NAME[a], {"animal": a, "why": why}, (a, why) == now, art=a) for a in animals]
        )

    rows = [row(_("Of which animal?"), why=False)]
    rows += [row(_("Or with “Why you lying?”, so that mascots are not wild"), why=True)] * state.wild
    return Tab(PLURAL[bid.animal], rows)


def _totals(state: State, bid: Bid) -> Iterator[Tab]:
    if bid.kind is None or bid.total is None:
        return
    chosen = bid.kind, bid.total // 10

    def tens(kind: Kind) -> Row:
        lowest = {total // 10: total for total in reversed(state.bidding.totals(bid.count, bid.animal, kind))}
        choices = [
            Choice(str(lowest[n]), _total(kind, lowest[n]), (kind, n) == chosen) for n in sorted(lowest)
        ]
        return Row(_ABOUT[kind], choices)

    totals = (t for t in state.bidding.totals(bid.count, bid.animal, bid.kind) if t // 10 == bid.total // 10)
    exactly = [Choice(str(total), _total(bid.kind, total), total == bid.total) for total in totals]
    yield Tab(KIND[bid.kind], list(map(tens, state.bidding.kinds())))
    yield Tab(str(bid.total), [Row(_EXACTLY[bid.kind], exactly)])


def _total(kind: Kind, total: int) -> Values:
    return {"kind": kind, "total": total, "tens": total // 10, "units": total % 10}


def _which(position: Position[State], seat: int, draft: Draft) -> WholeForm:
    state, names = position.sight, position.names
    assert state.bid
    # Translators: This and "{name}'s, just said" are the answers to _("Which bid is a lie?").
    standing = Choice(
        _("{name}'s: {bid}", name=names[state.bid.seat], bid=bid_in_words(state.bid)), {"bid": "standing"}
    )
    just_said = Choice(_("{name}'s, just said", name=names[state.turn]), {"bid": "new"})
    return WholeForm([], Row(_("Which bid is a lie?"), [standing, just_said]))


def _take(position: Position[State], seat: int, draft: Draft) -> WholeForm:
    card = draft.values["card"]
    cards = [Choice(NAME[each], {"card": each}, each == card, art=each) for each in draft.form["card"]({})]
    return WholeForm(
        # Translators: A point is a card that the round's winner takes from the loser.
        [Tab(NAME[card], [Row(_("Pick your point"), cards)])],
        Row("", [Choice(_TAKE[card], draft.values)]),
    )


def _bidder(seat: int, draft: Draft) -> int:
    """With spoken bidding, the caller types the bid of the player whom their form has."""
    bidder: int = draft.values.get("bidder", NOBODY)
    return bidder or seat


PHONE = OnAPhone({"bid": _bid, WHICH: _which, "take": _take}, bidder=_bidder)
