"""One finished game in figures. Summaries are stored: to count them differently, give them new keys."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated

from msgspec import Meta, Struct

from engine.game import Left, Misdealt, Round
from firmware_host.model.entries import HouseSits, Strength
from firmware_host.model.game import AnyTableGame
from firmware_host.model.match import names_in
from firmware_host.model.moves import Made, as_made, events_of
from firmware_host.storage.journal import StoredGame

_LONGEST_THOUGHT = 600.0  # seconds. A longer gap is a break, a power cut, or the clock being set
_LATEST = 1e11  # a date can be written up to here


class SeatFigures(Struct, frozen=True, gc=False, omit_defaults=True):
    seat: int
    name: str
    claims: int
    bluffs: int
    caught: int
    challenges: int
    right: int  # of the challenges
    house: Strength | None = None
    taken_over: bool = False  # the name is that of the person who began the game there


class Summary(Struct, frozen=True, gc=False):
    number: int
    game: str
    began: Annotated[float, Meta(ge=0, lt=_LATEST)]  # by the table's clock
    seconds: int
    rounds: int  # in which something was played
    winner: int | None  # a seat, or None if the game was given up
    players: tuple[SeatFigures, ...]

    @property
    def seats(self) -> list[int]:
        return [player.seat for player in self.players]


def summarise(number: int, game: AnyTableGame, stored: StoredGame, moves: Sequence[Made] = ()) -> Summary:
    """`moves` are the stored ones, if the caller has read them already. Raises Malformed."""
    moves = moves or as_made(game.engine, stored.moved)
    claims = game.story.claims(moves, stored.header.rules)
    house = {each.seat: each.player.strength for each in stored.entries if isinstance(each, HouseSits)}

    def player(seat: int, name: str) -> SeatFigures:
        made = [claim for claim in claims if claim.seat == seat and not claim.needed_a_call]
        bluffs = [claim for claim in made if claim.bluff]
        called = [claim for claim in claims if claim.challenger == seat]
        caught = sum(claim.challenger is not None for claim in bluffs)
        figures = len(made), len(bluffs), caught, len(called), sum(claim.bluff for claim in called)
        taken_over = seat in house and str(seat) not in stored.header.meta.get("house", ())
        return SeatFigures(seat, name, *figures, house.get(seat), taken_over)

    after_a_deal = [event for before, event in pairwise(events_of(moves)) if isinstance(before, Round)]
    gaps = (later - earlier for earlier, later in pairwise(stored.times))
    return Summary(
        number,
        stored.header.game,
        stored.times[0] if 0 <= stored.times[0] < _LATEST else 0,
        round(sum(gap for gap in gaps if 0 < gap <= _LONGEST_THOUGHT)),
        sum(not isinstance(event, (Round, Left, Misdealt)) for event in after_a_deal),
        stored.winner,
        tuple(player(seat, name) for seat, name in names_in(stored.header).items()),
    )
