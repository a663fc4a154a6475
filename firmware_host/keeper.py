"""Between the referee and the database: what the table remembers, and storing before anything shows."""

import logging
import random
import sqlite3
import time
from collections.abc import Callable

from msgspec.structs import replace

from engine.game import IllegalMove
from engine.shapes import Malformed
from firmware_host.history.archive import Archive
from firmware_host.referee.cues import Reaction
from firmware_host.referee.entries import Began, CardChange, Change, Ended, Habits, SeatsFound
from firmware_host.referee.evening import NIGHTS_APART, Memory
from firmware_host.referee.inputs import Input
from firmware_host.referee.match import Match
from firmware_host.referee.setup import Setup
from firmware_host.referee.table import Referee
from firmware_host.storage.damage import is_damage
from firmware_host.storage.fittings import Fittings
from firmware_host.storage.journal import Journal
from firmware_host.storage.register import Register
from firmware_host.storage.schema import transaction

log = logging.getLogger(__name__)

_CAUSES = {
    "SQLITE_FULL": "the SD card is full",
    "SQLITE_READONLY": "the SD card is read-only",
    "SQLITE_BUSY": "another program has the data",
}
_USUAL_CAUSE = "the SD card is full or read-only"


class Keeper:
    def __init__(
        self, database: sqlite3.Connection, setup: Setup, rng: random.Random, back_up: Callable[[str], None]
    ) -> None:
        self.journal, self.register, self.fittings = Journal(database), Register(database), Fittings(database)
        self._database, self._back_up = database, back_up
        self._failing = False
        self.referee = Referee(setup, self._recall(setup), rng)

    def handle(self, happening: Input, now: float) -> Reaction:
        """The referee's reaction, safely stored, or else its refusal. Only damage raises."""
        try:
            if self.register.may_have_changed():
                self.referee.box.enrolled = self.register.tags()
        except sqlite3.Error as error:
            self._complain(error)
        reaction = self.referee.handle(happening, now)
        try:
            return self.store(reaction)
        except sqlite3.Error as error:
            return self.referee.not_stored(reaction, self._complain(error), now)

    def store(self, reaction: Reaction) -> Reaction:
        """All or none, and on the disk when this returns."""
        if not (reaction.entries or reaction.changes):
            return reaction
        with transaction(self._database):
            self.journal.append(reaction.entries)
            for change in reaction.changes:
                self._change(change)
            if any(isinstance(entry, Began) for entry in reaction.entries):
                Archive(self._database).file_away()
        if self._failing:
            log.info("The state folder can be written again.")
        self._failing = False
        if reaction.shut_down or any(not isinstance(change, Habits) for change in reaction.changes):
            self._back_up("shut-down" if reaction.shut_down else "enrolment")
        return reaction

    def _change(self, change: Change) -> None:
        match change:
            case CardChange():
                self.register.change(change)
            case SeatsFound(readers):
                self.fittings.save_readers(readers)
            case Habits():
                self.fittings.save_habits(change)

    def _complain(self, error: sqlite3.Error) -> str:
        if is_damage(error):
            raise error
        if not self._failing:
            log.warning(
                "Cannot store (%s). Moves are refused until the disk has room and is writable.", error
            )
        self._failing = True
        return _CAUSES.get(getattr(error, "sqlite_errorname", ""), _USUAL_CAUSE)

    def _recall(self, setup: Setup) -> Memory:
        habits, news = self.fittings.habits(), self.fittings.news()
        if news:
            self.fittings.save_news("")
        enrolled, number = self.register.tags(), self.journal.games_begun()
        if not number:
            return Memory(enrolled, habits=habits, news=news)
        try:
            stored = self.journal.game(number)
            last = Match.fold(setup.games, stored.header, stored.entries, habits.family)
            if last.sight.winner != stored.winner:
                raise IllegalMove("it comes to another end")
        except (Malformed, IllegalMove) as error:
            if self.journal.in_play():
                log.warning("Game %d no longer replays, so it is closed with no winner: %s", number, error)
                self.journal.append([Ended()])
                news = "The game in play could not be resumed, so it is closed, with no winner."
            return Memory(enrolled, habits=habits, news=news)
        if not set(last.sight.seats) <= setup.names.keys():
            if not stored.finished:
                log.warning(
                    "Game %d has a seat that the config no longer has, so the table opens in the lobby. "
                    "To resume it, put the seat back before another game is started.",
                    number,
                )
            return Memory(enrolled, habits=habits, held=not stored.finished, news=news)
        if (idle_for := max(0, time.time() - stored.times[-1])) >= NIGHTS_APART:
            habits = replace(habits, night=None if stored.finished else {})
        return Memory(enrolled, last, habits, idle_for=idle_for, news=news)
