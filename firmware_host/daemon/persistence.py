"""Between the referee and the database: what the table remembers, and storing before anything shows."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from engine.game import IllegalMove
from engine.shapes import Malformed
from firmware_host.history.archive import Archive
from firmware_host.model.cues import Reaction
from firmware_host.model.decks import Decks
from firmware_host.model.entries import Began, CardChange, Ended, NewsRead, Preferences, Seated, SeatsFound
from firmware_host.model.game_night import NIGHTS_APART, GameNight
from firmware_host.model.inputs import CardsChanged, NotStored, SavingAgain
from firmware_host.model.match import Match
from firmware_host.model.setup import Setup
from firmware_host.storage import BUSY, Unavailable
from firmware_host.storage.database import Database
from firmware_host.storage.journal import Journal
from firmware_host.storage.news import NOT_RESUMED
from firmware_host.storage.register import Register
from firmware_host.storage.settings import Settings

log = logging.getLogger(__name__)


class Persistence:
    """A failure of the database is a refusal, never an exception."""

    def __init__(self, database: Database, back_up: Callable[[], None]) -> None:
        self.journal, self.register, self.settings = Journal(database), Register(database), Settings(database)
        self._database, self._back_up = database, back_up
        self._failing = self._saving_again = False

    def news(self) -> CardsChanged | SavingAgain | None:
        if self._saving_again:
            self._saving_again = False
            return SavingAgain()
        try:
            return CardsChanged(self.register.tags()) if self.register.may_have_changed() else None
        except Unavailable as trouble:
            self._complain(trouble)
            return None

    def store(self, reaction: Reaction) -> NotStored | None:
        """All or none, and on the disk when this returns, unless the players have chosen to do without."""
        if reaction.unsaved and self._database.saving and not self._saving_again:
            log.warning("The table plays on without saving. It tries again whenever a game begins.")
            self._database.saving = False
        if not reaction.to_store:
            return None
        begins_a_game = any(isinstance(entry, Began) for entry in reaction.entries)
        try:
            with self._database.transaction():
                self._write(reaction)
                if begins_a_game:
                    Archive(self._database).store_summaries()
        except Unavailable as trouble:
            return None if reaction.to_store == [NewsRead()] else NotStored(self._complain(trouble))
        if begins_a_game:
            self.save_the_unsaved()
        if self._database.saving:
            if self._failing:
                log.info("The state folder can be written again.")
            self._failing = False
            if any(isinstance(each, CardChange | SeatsFound) for each in reaction.to_store):
                self._back_up()
        return None

    def save_the_unsaved(self) -> Unavailable | None:
        """Returns why the table still plays without saving, if it does."""
        if self._database.saving:
            return None
        self._saving_again = (trouble := self._database.try_saving()) is None
        return trouble

    def recall(self, setup: Setup) -> GameNight:
        trouble = self._database.try_saving()
        cannot_save = self._complain(trouble) if trouble and trouble.cause != BUSY else ""
        preferences, phones, news = self.settings.preferences(), self.settings.phones(), self.settings.news()
        # A restore by an earlier release may have given a phone's seat to the house too.
        house = {seat: player for seat, player in preferences.house.items() if seat not in phones}
        preferences = replace(preferences, house=house)
        number = self.journal.games_begun()
        decks = Decks(setup.games, self.register.tags(), setup.table_rules)
        night = GameNight(setup, decks, preferences, number, news=news, cannot_save=cannot_save)
        night = replace(night, phones={s: p for s, p in phones.items() if s in setup.names})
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
                news = NOT_RESUMED
                with suppress(Unavailable), self._database.transaction():
                    self.journal.append([Ended()])
                    self.settings.save_news(news)
            return replace(night, news=news)
        if (idle_for := max(0, time.time() - stored.times[-1])) >= NIGHTS_APART:
            preferences = replace(preferences, night=None if stored.finished else {})
        night = replace(night, preferences=preferences, idle_for=idle_for, match=last).with_setup(setup)
        if night.held:
            log.warning(
                "Game %d has a seat that the config no longer has, so the table opens in the lobby. "
                "To resume it, put the seat back before another game is started.",
                number,
            )
        return night

    def _write(self, reaction: Reaction) -> None:
        self.journal.append(reaction.entries)
        for change in reaction.to_store:
            if isinstance(change, CardChange):
                self.register.change(change)
            elif isinstance(change, SeatsFound):
                self.settings.save_readers(change.readers)
            elif isinstance(change, Preferences):
                self.settings.save_preferences(change)
            elif isinstance(change, Seated):
                self.settings.save_phone(change)
            elif isinstance(change, NewsRead):
                self.settings.save_news("")

    def _complain(self, trouble: Unavailable) -> str:
        if not self._failing:
            until = "it lets go" if trouble.cause == BUSY else "the disk has room and is writable"
            log.warning("Cannot store: %s (%s). Moves are refused until %s.", trouble.cause, trouble, until)
        self._failing = True
        return trouble.cause
