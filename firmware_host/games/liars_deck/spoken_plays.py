"""The turns and the hands, as players who play aloud keep them in their heads. The table hears of neither."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from engine.game import plain
from engine.liars_deck import HAND, DealtAgain, Played, Sight
from engine.seats import counter_clockwise_after, counter_clockwise_from
from firmware_host.model.entries import Tag
from firmware_host.model.game import Told


class Laid(NamedTuple):
    seat: int
    tags: tuple[Tag, ...]


class SpokenPlays:
    def __init__(self) -> None:
        self.laid: list[Laid] = []  # since the deal
        self.picked: list[Tag] = []  # by a person on turn
        self.deals = self.turn = 0
        self._open_to_a_call = False
        self._rounds = self._shots = 0
        self._said: list[tuple[int, dict[str, Any]]] = []  # each with how many events were told before it

    @property
    def claim(self) -> Laid | None:
        return self.laid[-1] if self._open_to_a_call else None

    def follow(self, sight: Sight, told: Told) -> None:
        rounds, shots = (sum(event["event"] == kind for event in told) for kind in ("round", "shot"))
        if rounds != self._rounds:
            self._deal(next(event["opener"] for event in reversed(told) if event["event"] == "round"))
        elif shots != self._shots:
            self._open_to_a_call, self.picked, holders = False, [], self._holders(sight)
            if sight.phase == "play" and len(holders) > 1:
                self.turn = counter_clockwise_from(sight.turn, holders)
            elif sight.phase == "play":
                self._deal(sight.turn)
                self._said.append((len(told), plain(DealtAgain(sight.turn))))
        self._rounds, self._shots = rounds, shots

    def play(self, tags: Sequence[Tag], sight: Sight, told: Told) -> None:
        self.laid.append(Laid(self.turn, tuple(tags)))
        self._said.append((len(told), plain(Played(self.turn, len(tags)))))
        self._open_to_a_call, self.picked = True, []
        self.turn = counter_clockwise_after(self.turn, self._holders(sight))[0]

    def sight(self, sight: Sight, seat: int) -> Sight:
        """As it would be if the plays had been tapped."""
        claims = tuple(Played(each.seat, len(each.tags)) for each in self.laid)
        own = (tag.card for each in self.laid if each.seat == seat for tag in each.tags)
        return replace(
            sight,
            hands={each: self._held_by(each) for each in sight.seats},
            turn=self.turn,
            claims=claims,
            claim=claims[-1] if self.claim else None,
            must_challenge=self._holders(sight) == [self.turn],
            own_plays=tuple(own),
        )

    def told(self, told: Told) -> Told:
        every = [*self._said, *enumerate(told)]
        return [event for _, event in sorted(every, key=lambda each: each[0])]

    def _deal(self, opener: int) -> None:
        self.laid, self.picked, self._open_to_a_call = [], [], False
        self.deals, self.turn = self.deals + 1, opener

    def _held_by(self, seat: int) -> int:
        return HAND - sum(len(each.tags) for each in self.laid if each.seat == seat)

    def _holders(self, sight: Sight) -> list[int]:
        return [seat for seat in sight.living if self._held_by(seat)]
