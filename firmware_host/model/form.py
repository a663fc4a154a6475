"""A form that is filled in with two buttons: NEXT steps a field, and OK moves to the next one."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar

from msgspec import Struct

T = TypeVar("T")
Values = Mapping[str, Any]

#: The fields in order. Each gives its options, the first being its default, from the values before it.
#: A field with no options is left out.
Form = Mapping[str, Callable[[Values], Sequence[Any]]]


class Draft(Struct, frozen=True, dict=True):
    form: Form
    chosen: Values
    cursor: str | None = None
    passed: frozenset[str] = frozenset()  # the fields that the cursor has been moved on from

    @cached_property
    def values(self) -> Values:
        """Always a whole set of legal values: a choice that an earlier field has ruled out gives way."""
        values: dict[str, Any] = {}
        for name, options_after in self.form.items():
            if options := options_after(values):
                chosen = self.chosen.get(name, options[0])
                # The option itself, since True from a phone would equal 1.
                values[name] = options[options.index(chosen) if chosen in options else 0]
        return values

    @cached_property
    def stops(self) -> tuple[str, ...]:
        """The fields that offer a choice. The cursor passes over the rest."""
        return tuple(name for name in self.values if len(self.form[name](self.values)) > 1)

    @property
    def focus(self) -> str:
        return self.cursor or (self.stops or tuple(self.values))[0]

    @property
    def following(self) -> str:
        return self._stop(1)

    @property
    def stops_to_go(self) -> int:
        return len(self.stops) - 1 - self.stops.index(self.focus) if self.stops else 0

    @property
    def at_end(self) -> bool:
        return not self.stops_to_go

    def stepped(self, by: int = 1) -> "Draft":
        options = self.form[self.focus](self.values)
        value = options[(options.index(self.values[self.focus]) + by) % len(options)]
        return Draft(self.form, {**self.chosen, self.focus: value}, self.focus, self.passed)

    def filled(self, values: Values) -> "Draft":
        """Several fields at once, as a phone does."""
        draft = Draft(self.form, {**self.chosen, **{n: values[n] for n in self.form if n in values}})
        cursor = next((name for name in draft.stops[::-1] if name in values), None)
        return Draft(self.form, draft.chosen, cursor, self.passed)

    def advanced(self, by: int = 1) -> "Draft":
        return Draft(self.form, self.chosen, self._stop(by), self.passed | {self.focus})

    def _stop(self, ahead: int) -> str:
        stops = self.stops or (self.focus,)
        return stops[(stops.index(self.focus) + ahead) % len(stops)]


def starting_near(likely: float, options: Sequence[int]) -> Sequence[int]:
    return starting_at(min(options, key=lambda option: abs(option - likely), default=0), options)


def starting_at(first: T, options: Sequence[T]) -> Sequence[T]:
    index = options.index(first) if first in options else 0
    return (*options[index:], *options[:index])
