"""All that the table stores, as one value. Resuming and playing on change it in the same way."""

from collections import Counter
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from firmware_host.model.decks import Decks
from firmware_host.model.entries import Began, CardChange, Change, Entry, Preferences, SeatsFound
from firmware_host.model.game import Names
from firmware_host.model.match import Match
from firmware_host.model.setup import Setup

NIGHTS_APART = 6 * 3600.0  # seconds with no move


class GameNight(Struct, frozen=True, dict=True):
    setup: Setup
    decks: Decks
    preferences: Preferences
    games_begun: int = 0
    match: Match | None = None  # the last game, if this table can resume it
    held: bool = False  # if it cannot, and that game is unfinished, its cards must stay as they are
    # As the table started.
    idle_for: float = 0  # seconds since the last move, if the clock is to be believed
    news: str = ""  # what had to be done to the stored data

    @cached_property
    def names(self) -> Names:
        return {seat: self.preferences.names.get(seat, own) for seat, own in self.setup.names.items()}

    def standings(self, told: Match | None) -> Counter[str]:
        """The night's wins, given the last game as far as it has been told."""
        wins = Counter(self.preferences.night or {})
        if self.preferences.night is not None and told and told.over:
            wins.update({name: int(seat == told.sight.winner) for seat, name in told.names.items()})
        return wins

    def after(self, stored: Entry | Change) -> "GameNight":
        match stored:
            case CardChange():
                return replace(self, decks=self.decks.after(stored))
            case Preferences():
                return replace(self, preferences=stored)
            case SeatsFound():
                return self  # the readers are the board's to remember
            case Began(header):
                begun = Match.begin(self.setup.games[header.game], header, self.preferences.family)
                return replace(self, games_begun=self.games_begun + 1, match=begun, held=False)
        return replace(self, match=self.match and self.match.noting(stored), held=False)
