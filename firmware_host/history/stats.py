"""Each player's figures, over many games."""

from collections.abc import Iterable

from msgspec import Struct

from firmware_host.history.summary import Summary
from firmware_host.model.entries import Strength
from firmware_host.model.game_night import Players


class Stats(Struct):
    name: str
    games: int = 0  # that had a winner
    wins: int = 0
    claims: int = 0
    bluffs: int = 0
    caught: int = 0
    challenges: int = 0
    right: int = 0
    # Shares from 0 to 1, or None where there is nothing to go by.
    win_rate: float | None = None
    bluff_rate: float | None = None
    caught_rate: float | None = None
    right_rate: float | None = None
    house: Strength | None = None


def by_player(summaries: Iterable[Summary]) -> list[Stats]:
    """Most wins first. A player is a name, in whichever seat. A seat that changed hands counts for nobody."""
    known, players = Players(), dict[tuple[str, Strength | None], Stats]()
    for summary in summaries:
        names = known.of({player.seat: player.name for player in summary.players if not player.house})
        for player in (player for player in summary.players if not player.taken_over):
            who = name, house = names.get(player.seat, player.name), player.house
            stats = players.get(who) or players.setdefault(who, Stats(name, house=house))
            stats.games += summary.winner is not None
            stats.wins += summary.winner == player.seat
            stats.claims += player.claims
            stats.bluffs += player.bluffs
            stats.caught += player.caught
            stats.challenges += player.challenges
            stats.right += player.right
    for stats in players.values():
        stats.win_rate, stats.bluff_rate = _share(stats.wins, stats.games), _share(stats.bluffs, stats.claims)
        stats.caught_rate = _share(stats.caught, stats.bluffs)
        stats.right_rate = _share(stats.right, stats.challenges)
    return sorted(players.values(), key=lambda stats: (-stats.wins, stats.games, stats.name))


def _share(part: int, whole: int) -> float | None:
    return round(part / whole, 4) if whole else None
