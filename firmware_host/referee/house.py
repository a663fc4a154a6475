"""What the table remembers of its people: who sits where, the regulars, and how they like to play."""

from msgspec.structs import replace

from firmware_host.referee.entries import Habits
from firmware_host.referee.game import Names
from firmware_host.referee.setup import Setup

MOST_REGULARS = 24


class House:
    def __init__(self, setup: Setup, habits: Habits) -> None:
        self._setup, self.habits = setup, habits

    @property
    def names(self) -> Names:
        return {seat: self.habits.names.get(seat, own) for seat, own in self._setup.names.items()}

    def with_habits(self, habits: Habits) -> "House":
        return House(self._setup, habits)

    def seating(self, seat: int, name: str | None) -> Habits:
        """A player who changes seats takes their name along. With None, the seat has its own again."""
        names = {other: theirs for other, theirs in self.habits.names.items() if other != seat}
        if name is None:
            return replace(self.habits, names=names)
        names = {other: theirs for other, theirs in names.items() if theirs != name} | {seat: name}
        regulars = tuple(dict.fromkeys((name, *self.habits.regulars)))[:MOST_REGULARS]
        return replace(self.habits, names=names, regulars=regulars)

    def forgetting(self, seat: int) -> Habits:
        regulars = tuple(name for name in self.habits.regulars if name != self.habits.names.get(seat))
        return replace(self.seating(seat, None), regulars=regulars)

    def closing_the_night(self) -> Habits:
        return replace(self.habits, night=None)
