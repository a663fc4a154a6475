"""What the table has to say as it starts. It stays on each screen until that seat has seen it."""

from msgspec import Struct, field

from firmware_host.model.cues import Notice, Recap, Tell
from firmware_host.model.match import Match
from firmware_host.model.view import Standing, View
from firmware_host.referee.state import State


class StartupNotice(Struct):
    title: str = ""
    words: str = ""
    about: Match | None = None  # the game that was resumed
    seats: set[int] = field(default_factory=set)

    @classmethod
    def at_the_start(cls, state: State) -> "StartupNotice":
        if news := state.night.news:
            return cls("Please note", news, None, set(state.night.names))
        if state.in_play is None:
            return cls()
        match = state.in_play.match
        last = match.latest or match.round
        words = (match.tell(last) if last else None) or "The game had just begun."
        return cls("After a break", words, match, set(match.sight.seats))

    @property
    def told(self) -> list[Tell]:
        if self.about:
            return [Tell(Recap(self.words), f"The game is resumed. Last: {self.words}")]
        return [Tell(Notice(self.words))] if self.words else []

    def follow(self, state: State) -> None:
        """It gives way to a game that moves on, and to a card."""
        play = state.in_play
        if (play.match if play else None) is not self.about:
            self.seats.clear()
        elif play:
            self.seats -= {seat for seat, answer in play.answers.items() if answer.tags}

    def view(self, me: Standing) -> View:
        return View(
            me,
            fact=self.title,
            headline=("Game resumed",) if self.about else (),
            paragraph=f"Last: {self.words}" if self.about else self.words,
            buttons=(("OK", "play on"), ("NEXT", "end game")) if self.about else (("OK", "go on"),),
            green="on",
        )
