"""Drops a press that was meant for what the seat's screen showed before."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Set

from firmware_host.model.inputs import REACTION_TIME, Gesture, Shown

# Both in seconds.
BACKING_OUT = 2.0  # for which LIAR still means "back", once a menu has gone
_LONGEST_DRAWING = 1.0  # a screen that takes longer is dead, and its player goes on without it

ASLEEP = "asleep"  # the question of a screen that is blank


class PressGuard:
    def __init__(self) -> None:
        self._questions: dict[int, tuple[Hashable, float]] = {}
        self._live: set[int] = set()  # the seats whose screens say when a picture has arrived
        self._on_the_glass: dict[int, float] = {}  # when the question was, if it has a picture of its own
        self._awaited: set[int] = set()  # those for which that is still to come
        self._with_a_page: Set[int] = frozenset()
        self._page_went_at: dict[int, float] = defaultdict(lambda: -math.inf)
        self._last_press: tuple[int, float] | None = None  # of NEXT or OK

    def ask(self, seat: int, question: Hashable, now: float) -> bool:
        """`question` is whatever a press would answer. Says whether it has changed."""
        changed = seat not in self._questions or question != self._questions[seat][0]
        if changed:
            self._questions[seat] = question, now
        return changed

    def drawing(self, seats: Iterable[int], now: float) -> None:
        """These seats' screens are being sent new pictures."""
        for seat in self._live.intersection(seats):
            if self._questions[seat][1] == now:
                self._awaited.add(seat)
                self._on_the_glass[seat] = now + _LONGEST_DRAWING

    def shown(self, news: Shown) -> None:
        self._live.add(news.seat)
        if news.seat in self._awaited and news.asked_at >= self._questions[news.seat][1]:
            self._awaited.remove(news.seat)
            self._on_the_glass[news.seat] = min(news.at, self._on_the_glass[news.seat])

    def pages_are_open(self, seats: Set[int], now: float) -> None:
        """Whoever closed a page with NEXT or OK knows that it has gone."""
        for seat in self._with_a_page - seats:
            if self._last_press != (seat, now):
                self._page_went_at[seat] = now
        self._with_a_page = seats

    def lets_through(self, gesture: Gesture, question: Hashable, now: float) -> bool:
        seat = gesture.seat
        asked, since = self._questions[seat]
        if seat in self._awaited and now >= self._on_the_glass[seat]:
            self._awaited.remove(seat)
            self._live.discard(seat)
        self._last_press = None if gesture.button == "liar" else (seat, now)
        seen_at = max(since, self._on_the_glass.get(seat, since))
        return not gesture.began_before(seen_at + REACTION_TIME if asked == question else math.inf)

    def is_too_soon(self, seat: int, question: Hashable, now: float) -> bool:
        """For a phone, which has no need to wait for the seat's OLED or to wake it."""
        asked, since = self._questions[seat]
        self._last_press = seat, now
        return asked != ASLEEP and (asked != question or now < since + REACTION_TIME)

    def means_back(self, gesture: Gesture) -> bool:
        """A second LIAR, or a late one, was meant for a page that has gone."""
        seat = gesture.seat
        recent = gesture.began_before(self._page_went_at[seat] + BACKING_OUT)
        return gesture.button == "liar" and seat not in self._with_a_page and recent
