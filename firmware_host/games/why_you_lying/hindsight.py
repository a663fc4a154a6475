"""The bids as they turned out to be. A bluff is a bid that the revealed hands did not bear out."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from engine.game import Round
from engine.phrases import _
from engine.why_you_lying.animals import Animal, how_many, rank
from engine.why_you_lying.game import BidMade, Reveal, Revealed, State, Verdict, still_wild
from firmware_host.games.why_you_lying.words import counted
from firmware_host.model.game import Claim
from firmware_host.model.moves import Made, events_of

_LIMBS_TO_A_CARD = 4  # about, to weigh a total that is short against a count that is


def open_cards(moves: Sequence[Made], step: int, state: State) -> Mapping[int, Sequence[str]]:
    """During the bids, the hands that this round goes on to reveal."""

    def ends_a_round(at: int) -> bool:
        return any(isinstance(event, Round) for event in moves[at].events)

    first = next((at + 1 for at in reversed(range(step)) if ends_a_round(at)), 0)
    last = next(filter(ends_a_round, range(step, len(moves))), len(moves))
    reveals = (made.move for made in moves[first : last + 1] if isinstance(made.move, Reveal))
    return {reveal.seat: sorted(reveal.cards, key=rank) for reveal in reveals}


def claims(moves: Sequence[Made], rules: Mapping[str, Any]) -> list[Claim]:
    spoken = rules.get("bidding") == "spoken"
    found, bids, cards = list[Claim](), list[BidMade](), list[Animal]()
    for event in events_of(moves):
        if isinstance(event, BidMade):
            bids.append(event)
        elif isinstance(event, Revealed):
            cards += event.cards
        elif isinstance(event, Round):
            bids, cards = [], []
        elif isinstance(event, Verdict):
            found += _passed(bids[:-1], cards, event.total or 0)
            found.append(Claim(event.accused, event.lie, challenger=event.challenger, needed_a_call=spoken))
    return found


def _passed(bids: Sequence[BidMade], cards: Sequence[Animal], total: int) -> Iterator[Claim]:
    """Each is judged as it would have been if it had been called."""
    for made, bid in enumerate(bids, 1):
        count = how_many(bid.animal, cards, still_wild(bids[:made]))
        few, short = bid.count - count, ((bid.total or 0) - total) / _LIMBS_TO_A_CARD
        words = partial(_in_words, bid.count, bid.animal, count)
        if bid.kind and short > few:
            words = partial(_in_words, bid.total, bid.kind, total)
        yield Claim(bid.seat, few > 0 or short > 0, max(few, 0) + max(short, 0), words)


def _in_words(said: int | None, of: str, held: int) -> str:
    # Translators: It follows a player's name: "Ann bid 6 spiders when the hands held 2".
    return _("bid {bid} when the hands held {n}", bid=counted(said, of), n=held)
