"""One finished game in figures. Summaries are stored, so a change to them is a change of format."""

from itertools import pairwise

from msgspec import Struct

from firmware_host.referee.game import AnyTableGame
from firmware_host.referee.match import names_in
from firmware_host.storage.journal import StoredGame

_LONGEST_THOUGHT = 600.0  # seconds. A longer gap is a break, a power cut, or the clock being set


class Player(Struct, frozen=True, gc=False):
    seat: int
    name: str
    claims: int
    bluffs: int
    caught: int
    challenges: int
    right: int  # of the challenges


class Summary(Struct, frozen=True, gc=False):
    number: int
    game: str
    began: float  # by the table's clock
    seconds: int
    rounds: int
    winner: int | None  # a seat, or None if the game was given up
    players: tuple[Player, ...]


def summarise(number: int, game: AnyTableGame, stored: StoredGame) -> Summary:
    claims = game.claims(stored.moved)

    def player(seat: int, name: str) -> Player:
        made = [claim for claim in claims if claim.seat == seat]
        bluffs = [claim for claim in made if claim.bluff]
        called = [claim for claim in claims if claim.challenger == seat]
        caught = sum(claim.challenger is not None for claim in bluffs)
        return Player(seat, name, len(made), len(bluffs), caught, len(called), sum(c.bluff for c in called))

    gaps = (later - earlier for earlier, later in pairwise(stored.times))
    return Summary(
        number,
        stored.header.game,
        stored.times[0],
        round(sum(gap for gap in gaps if 0 < gap <= _LONGEST_THOUGHT)),
        sum(event["event"] == "round" for entry in stored.moved for event in entry.events),
        stored.winner,
        tuple(player(seat, name) for seat, name in names_in(stored.header).items()),
    )
