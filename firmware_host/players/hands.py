"""What a player can do and see at a table, in the player's own verbs."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any
from zlib import crc32

from msgspec import Struct

from firmware_host.referee.asks import Choose
from firmware_host.referee.entries import CardChange, Tag
from firmware_host.referee.form import Draft, Values
from firmware_host.referee.gestures import HOLD
from firmware_host.referee.inputs import Button
from firmware_host.referee.table import Referee
from firmware_host.referee.teller import REACTION_TIME

_A_PRESS = 0.08
_MOST_PRESSES = 200
_A_GLANCE = REACTION_TIME + 0.05


class Hands(ABC):
    """A table is reached through its wires, or straight through its referee: the verbs are the same."""

    referee: Referee

    @abstractmethod
    def push(self, seat: int, button: Button, down: bool) -> None: ...

    @abstractmethod
    def tap(self, seat: int, *tags: Tag) -> None:
        """Fans the cards on the seat's pad, and lifts them when the pad has been looked at."""

    @abstractmethod
    def wait(self, seconds: float) -> None: ...

    def step(self, seat: int) -> str:
        return self.referee.step(seat)

    def asked_to(self, step: str) -> list[int]:
        return [seat for seat in self.referee.setup.names if self.step(seat) == step]

    def sight(self, seat: int | None) -> Any:
        assert self.referee.play
        return self.referee.play.match.seen_by(seat) if seat else self.referee.play.match.sight

    def press(self, seat: int, button: Button, seconds: float = _A_PRESS) -> None:
        self.push(seat, button, down=True)
        self.wait(seconds)
        self.push(seat, button, down=False)
        self.wait(_A_PRESS)

    def hold_ok(self, seat: int) -> None:
        self.press(seat, "ok", HOLD["ok"] + _A_PRESS)

    def menu(self, seat: int) -> None:
        for down in (True, False):
            self.push(seat, "next", down)
            self.push(seat, "ok", down)
            self.wait(_A_PRESS)
        self.watch()

    def pick(self, seat: int, option: str) -> None:
        """Steps through the list on the seat's screen to the first line that begins so, and presses OK."""
        page = self.referee.menus.page(seat)
        assert page
        wanted = next(number for number, line in enumerate(page.options) if line.startswith(option))
        for _ in range((wanted - page.chosen) % len(page.options)):
            self.press(seat, "next")
        self.press(seat, "ok")
        self.watch()

    def watch(self, seconds: float = 0) -> None:
        """Lets the table finish what it is doing, and takes in what it then shows."""
        while not self.referee.takes(None):
            self.wait(0.05)
        self.wait(max(seconds, _A_GLANCE))

    def start(self, game: str, seats: Sequence[int]) -> None:
        """From the lobby."""
        self.watch()
        for seat in self.referee.evening.lobby.joined.symmetric_difference(seats):
            self.press(seat, "ok")
        while self.referee.evening.lobby.offer.game.engine.name != game:
            self.press(seats[0], "next")
        self.hold_ok(seats[0])
        self.watch()

    def key_in(self, seat: int, wanted: Values) -> None:
        """Works the form on the seat's screen until it shows these values, and commits it."""
        for button, held in keying_in(self.referee, seat, wanted):
            self.hold_ok(seat) if held else self.press(seat, button)
            self.wait(0.1)


def keying_in(referee: Referee, seat: int, wanted: Values) -> Iterator[tuple[Button, bool]]:
    """The next press, and whether it is held, from wherever the form then stands until it is committed."""
    for _ in range(_MOST_PRESSES):
        answer = referee.play.answers.get(seat) if referee.play and seat not in referee.menus else None
        if not (answer and isinstance(ask := answer.ask, Choose) and (draft := answer.draft)):
            return
        if (button := press_towards(draft, wanted)) or not ask.on_show(draft):
            yield button or "ok", False
            continue
        yield "ok", ask.hold_to_commit
        if ask.hold_to_commit or draft.at_end:
            return


def press_towards(draft: Draft, wanted: Values) -> Button | None:
    """None once it shows these values."""
    wrong = next((field for field, value in draft.values.items() if wanted[field] != value), None)
    return None if wrong is None else "next" if draft.focus == wrong else "ok"


def tagged(deck: str, cards: Iterable[str]) -> list[Tag]:
    """The cards, with ids such as NTAG stickers have."""
    return [Tag(f"04{crc32(deck.encode()):08X}{number:04X}", deck, card) for number, card in enumerate(cards)]


class Party(Struct, frozen=True):
    #: The tagged cards for so many players.
    box: Callable[[int], list[Tag]]
    #: Plays a game that has been started, with the cards of that box, to its end.
    play_out: Callable[[Hands, random.Random], None]
    extras: tuple[Tag, ...] = ()  # for its variants

    def to_enrol(self, players: int) -> CardChange:
        return CardChange(enrol=(*self.box(players), *self.extras))
