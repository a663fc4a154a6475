"""Each player's figures, over many games."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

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


class AllStats(Struct, frozen=True):
    games: int
    players: Sequence[Stats]  # most wins first


class Totals(Struct):
    """A player is a name, in whichever seat. A seat that changed hands counts for nobody."""

    games: int = 0
    players: list[Stats] = []  # as they first played, which tells namesakes apart

    def add(self, summaries: Iterable[Summary]) -> None:
        players = {(stats.name, stats.house): stats for stats in self.players}
        known = Players(name for name, house in players if not house)
        for summary in summaries:
            self.games += 1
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
        self.players = list(players.values())

    def ranked(self) -> AllStats:
        in_order = sorted(self.players, key=lambda stats: (-stats.wins, stats.games, stats.name))
        return AllStats(self.games, list(map(_with_rates, in_order)))


def _with_rates(stats: Stats) -> Stats:
    return replace(
        stats,
        win_rate=_share(stats.wins, stats.games),
        bluff_rate=_share(stats.bluffs, stats.claims),
        caught_rate=_share(stats.caught, stats.bluffs),
        right_rate=_share(stats.right, stats.challenges),
    )


def _share(part: int, whole: int) -> float | None:
    return round(part / whole, 4) if whole else None
