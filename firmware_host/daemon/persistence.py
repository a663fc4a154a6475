"""Between the referee and the database: what the table remembers, and storing before anything shows."""

import logging
import sqlite3
import time
from collections.abc import Callable

from msgspec.structs import replace

from engine.game import IllegalMove
from engine.shapes import Malformed
from firmware_host.history.archive import Archive
from firmware_host.model.cues import Reaction
from firmware_host.model.decks import Decks
from firmware_host.model.entries import Began, CardChange, Ended, Preferences, SeatsFound
from firmware_host.model.game_night import NIGHTS_APART, GameNight
from firmware_host.model.inputs import CardsChanged, NotStored
from firmware_host.model.match import Match
from firmware_host.model.setup import Setup
from firmware_host.storage.damage import is_damage
from firmware_host.storage.journal import Journal
from firmware_host.storage.register import Register
from firmware_host.storage.schema import transaction
from firmware_host.storage.settings import Settings

log = logging.getLogger(__name__)

_CAUSES = {
    "SQLITE_FULL": "the SD card is full",
    "SQLITE_READONLY": "the SD card is read-only",
    "SQLITE_BUSY": "another program has the data",
}
_USUAL_CAUSE = "the SD card is full or read-only"


class Persistence:
    """Only damage raises. Any other failure of the database is a refusal."""

    def __init__(self, database: sqlite3.Connection, back_up: Callable[[str], None]) -> None:
        self.journal, self.register, self.settings = Journal(database), Register(database), Settings(database)
        self._database, self._back_up = database, back_up
        self._failing = False

    def news(self) -> CardsChanged | None:
        try:
            return CardsChanged(self.register.tags()) if self.register.may_have_changed() else None
        except sqlite3.Error as error:
            self._complain(error)
            return None

    def store(self, reaction: Reaction) -> NotStored | None:
        """All or none, and on the disk when this returns."""
        if not reaction.to_store:
            return None
        try:
            self._write(reaction)
        except sqlite3.Error as error:
            return NotStored(self._complain(error))
        if self._failing:
            log.info("The state folder can be written again.")
        self._failing = False
        if reaction.shut_down or any(isinstance(each, CardChange | SeatsFound) for each in reaction.to_store):
            self._back_up("shut-down" if reaction.shut_down else "enrolment")
        return None

    def recall(self, setup: Setup) -> GameNight:
        preferences, news = self.settings.preferences(), self.settings.news()
        if news:
            self.settings.save_news("")
        number = self.journal.games_begun()
        night = GameNight(setup, Decks(setup.games, self.register.tags()), preferences, number, news=news)
        if not number:
            return night
        try:
            stored = self.journal.game(number)
            last = Match.fold(setup.games, stored.header, stored.entries, preferences.family)
            if last.sight.winner != stored.winner:
                raise IllegalMove("it comes to another end")
        except (Malformed, IllegalMove) as error:
            if self.journal.in_play():
                log.warning("Game %d no longer replays, so it is closed with no winner: %s", number, error)
                self.journal.append([Ended()])
                news = "The game in play could not be resumed, so it is closed, with no winner."
            return replace(night, news=news)
        if not set(last.sight.seats) <= setup.names.keys():
            if not stored.finished:
                log.warning(
                    "Game %d has a seat that the config no longer has, so the table opens in the lobby. "
                    "To resume it, put the seat back before another game is started.",
                    number,
                )
            return replace(night, held=not stored.finished)
        if (idle_for := max(0, time.time() - stored.times[-1])) >= NIGHTS_APART:
            preferences = replace(preferences, night=None if stored.finished else {})
        return replace(night, match=last, preferences=preferences, idle_for=idle_for)

    def _write(self, reaction: Reaction) -> None:
        with transaction(self._database):
            self.journal.append(reaction.entries)
            for change in reaction.to_store:
                if isinstance(change, CardChange):
                    self.register.change(change)
                elif isinstance(change, SeatsFound):
                    self.settings.save_readers(change.readers)
                elif isinstance(change, Preferences):
                    self.settings.save_preferences(change)
            if any(isinstance(entry, Began) for entry in reaction.entries):
                Archive(self._database).file_away()

    def _complain(self, error: sqlite3.Error) -> str:
        if is_damage(error):
            raise error
        if not self._failing:
            log.warning(
                "Cannot store (%s). Moves are refused until the disk has room and is writable.", error
            )
        self._failing = True
        return _CAUSES.get(getattr(error, "sqlite_errorname", ""), _USUAL_CAUSE)
