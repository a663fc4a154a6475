"""The course of an evening: from the lobby to a game and back, and who has won what."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from msgspec import Struct, field
from msgspec.structs import replace

from engine.record import new_header
from engine.shapes import Malformed, unknown
from firmware_host.referee.asks import TOO_LATE, Refusal
from firmware_host.referee.box import Box
from firmware_host.referee.cues import GameEnded, Reaction, Sound, Tell, Undone
from firmware_host.referee.entries import Began, Ended, Habits, Tag
from firmware_host.referee.house import House
from firmware_host.referee.inputs import Mishap, StartGame, TakeBack
from firmware_host.referee.lobby import Lobby, Offer
from firmware_host.referee.match import Match
from firmware_host.referee.mishaps import Remedy, remedy
from firmware_host.referee.pads import Pads
from firmware_host.referee.play import Play
from firmware_host.referee.reading import Reading
from firmware_host.referee.setup import Setup

NIGHTS_APART = 6 * 3600.0  # seconds with no move


class Memory(Struct, frozen=True):
    """What the table knows as it starts."""

    enrolled: Mapping[str, Tag]
    last: Match | None = None
    habits: Habits = field(default_factory=Habits)
    held: bool = False  # an unfinished game cannot be resumed at this table
    idle_for: float = 0  # seconds since the last move, if the clock is to be believed
    news: str = ""  # what had to be done to the stored data


class Evening:
    def __init__(self, setup: Setup, memory: Memory, pads: Pads, rng: random.Random) -> None:
        self._setup, self.pads, self._rng = setup, pads, rng
        self.house = House(setup, memory.habits)
        self.box = Box(setup.games.values(), memory.enrolled)
        self.box.held = memory.held
        self.games_begun = 0
        self.moved_at = -memory.idle_for
        self._before = memory.last  # the game that the lobby follows
        self.lobby = Lobby(setup, memory.last, self.house, self.box, pads)
        self.play = self._playing(memory.last) if memory.last and not memory.last.ended else None

    @property
    def in_play(self) -> Play | None:
        return self.play if self.play and not self.play.match.over else None

    @property
    def last(self) -> Match | None:
        return self.play.match if self.play else self._before

    @property
    def standings(self) -> Counter[str]:
        """The night's wins, for everybody who has finished a game."""
        night, last = self.house.habits.night, self.play.told if self.play else self._before
        wins = Counter(night or {})
        if night is not None and last and last.over:
            wins.update({name: int(seat == last.sight.winner) for seat, name in last.names.items()})
        return wins

    def game(self) -> Play:
        if self.in_play is None:
            raise Refusal("No game is in play")
        return self.in_play

    def requested(self, request: StartGame) -> Offer:
        if self.in_play:
            raise Refusal("A game is in play. Finish it or end it first.")
        game = self._setup.games.get(request.game)
        if game is None:
            raise Refusal(unknown("game", request.game, self._setup.games))
        try:
            return Offer(game, self._setup.rules(game, request.settings))
        except Malformed as error:
            raise Refusal(str(error)) from None

    def start(self, offer: Offer, seats: Iterable[int], now: float, out: Reaction) -> None:
        night = dict(self.standings) if now - self.moved_at < NIGHTS_APART else {}
        self.remember(replace(self.house.habits, night=night), out)
        names = {str(seat): self.house.names[seat] for seat in sorted(seats)}
        header = new_header(offer.game.engine, map(int, names), offer.rules, {"names": names})
        out.entries.append(Began(header))
        self.box.held = False
        self.games_begun += 1
        self.play = self._playing(Match.begin(offer.game, header, self.house.habits.family))

    def remember(self, habits: Habits, out: Reaction) -> None:
        self.house.habits = habits
        out.changes.append(habits)

    def remedy_for(self, mishap: Mishap) -> Remedy:
        """Raises Refusal. A game's last reveal can be taken back until the next game begins."""
        if not isinstance(mishap, TakeBack):
            return remedy(self.game().match, mishap)
        if self.last is None or self.last.ended:
            raise Refusal("Nothing to take back")
        if self.play and self.play.awaiting_rivals:
            raise Refusal(TOO_LATE)
        return remedy(self.last, mishap)

    def mend(self, mishap: Mishap, out: Reaction) -> str:
        """Returns the news of it. Raises Refusal."""
        cure = self.remedy_for(mishap)
        assert self.last
        self.play = self.play or self._playing(self.last)
        self.play.mend(cure.actions, anew=cure.anew, out=out)
        if isinstance(mishap, TakeBack):
            out.cues += (Tell(Undone(), f"{cure.news}."), Sound("move"))
        return cure.news

    def end(self, out: Reaction) -> None:
        if not self.box.held:
            self._to_the_lobby(self.game().match.noting(Ended()))
        self.box.held = False
        out.entries.append(Ended())
        out.cues += (Tell(GameEnded(), "The game is ended, with no winner."), Sound("move"))

    def leave_the_result(self) -> None:
        self._to_the_lobby(self.last)

    def checkpoint(self) -> Callable[[float], None]:
        """Returns what goes back to this moment, for when what follows cannot be stored."""
        kept = self.play, self.lobby, self._before, self.games_begun
        stored = self.house.habits, self.box.enrolled, self.box.held
        restore_play = self.play.checkpoint() if self.play else None

        def restore(now: float) -> None:
            self.play, self.lobby, self._before, self.games_begun = kept
            self.house.habits, self.box.enrolled, self.box.held = stored
            if restore_play:
                restore_play(now)

        return restore

    def _playing(self, match: Match) -> Play:
        return Play(match, self._setup, Reading(self.house, self.box, self.pads), self._rng)

    def _to_the_lobby(self, last: Match | None) -> None:
        self._before, self.play = last, None
        self.lobby = Lobby(self._setup, last, self.house, self.box, self.pads)
