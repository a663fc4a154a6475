"""Where nobody handles real cards, a game's dealer deals, plays for the house, and coaches a newcomer."""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar
from zlib import crc32

from msgspec import Struct

from engine.game import Challenge, Move, plain
from engine.phrases import _
from firmware_host.model.asks import Collect, Confirm, Refusal, Reply
from firmware_host.model.entries import Strength, Tag
from firmware_host.model.form import Values
from firmware_host.model.game import Told
from firmware_host.model.snapshot import SeatInGame

#: A house player. It is handed its seat's sight, its own hand and the events so far, and nothing else.
Bot = Callable[[Any, Sequence[Any], Told, random.Random], Move]

#: The cards in a new order, which is the same whenever the same deal is named.
Shuffle = Callable[[Sequence[Tag], str], list[Tag]]


def shuffler(luck: object) -> Shuffle:
    return lambda cards, deal: random.Random(f"{luck} {deal}").sample(cards, len(cards))


def tagged(deck: str, cards: Iterable[str], game: str = "") -> list[Tag]:
    """The cards, with ids such as NTAG stickers have."""
    maker = crc32((game + deck).encode())
    return [Tag(f"04{maker:08X}{number:04X}", deck, card, game) for number, card in enumerate(cards)]


def tags_for(faces: Iterable[str], hand: Sequence[Tag]) -> tuple[Tag, ...]:
    left = list(hand)
    return tuple(left.pop([tag.card for tag in left].index(face)) for face in faces)


class Field(Struct, frozen=True, omit_defaults=True):
    """The page draws a list if there are options, a tick box for true or false, and otherwise a number."""

    name: str
    value: str | int | bool
    options: Sequence[str | int] = ()
    label: str = ""
    step: int = 1
    words: Sequence[str] = ()  # for each option, unless they are numbers


class BidForm(Struct, frozen=True):
    """Lets a person at the virtual table make a bid in one go, which is then keyed in for them."""

    button: str
    fields: Sequence[Field] = ()
    note: str = ""


class Dealer:
    """One is made for each game played. A hand follows from the game so far, so a take-back restores it."""

    minds: ClassVar[Mapping[Strength, Bot]]
    rules: ClassVar[str]  # in a paragraph, for the pages
    extras: ClassVar[tuple[Tag, ...]] = ()  # cards that only a variant uses

    def __init__(self, shuffle: Shuffle, rng: random.Random) -> None:
        self._shuffle, self._rng = shuffle, rng
        self.decisions = 0  # of the house: its plays, bids and calls on its turn
        self._decided: tuple[object, Move] | None = None

    @staticmethod
    def box(players: int) -> list[Tag]:
        return []

    @classmethod
    def box_under(cls, rules: Any, players: int) -> list[Tag]:
        """With the extras. A game whose rules say what the box holds has its own."""
        return [*cls.box(players), *cls.extras]

    def hand(self, seat: int, me: SeatInGame) -> list[Tag]:
        return []

    def reply(self, seat: int, me: SeatInGame, strength: Strength) -> Reply | None:
        """A house player's answer to what it is asked. None needs nothing done at the table."""
        if isinstance(me.progress.ask, Confirm):
            return Reply()
        move = self._decide(strength, me.position.sight, hand := self.hand(seat, me), me.told)
        if isinstance(move, Challenge):
            return Reply(liar=True)
        if isinstance(me.progress.ask, Collect):
            return Reply(tags_for(plain(move)["cards"], hand))
        return Reply(values=plain(move))

    def step(self, seat: int, me: SeatInGame) -> str:
        """It differs from the table's where the players take turns that the table does not hear of."""
        return me.progress.ask.step

    def awaits(self, seat: int, me: SeatInGame) -> bool:
        return me.progress.awaited or self.step(seat, me) != me.progress.ask.step

    def pick(self, seat: int, me: SeatInGame, tag: Tag) -> bool:
        """A person picks a card for a play that goes on no pad, or puts it back. Says whether they may."""
        return False

    def is_down(self, me: SeatInGame, tag: Tag) -> bool:
        return tag.uid in me.counted

    def calls_out_of_turn(self, seat: int, me: SeatInGame) -> bool:
        return False

    def advice(self, seat: int, me: SeatInGame) -> str:
        return ""

    def said(self, seat: int, me: SeatInGame) -> str:
        return ""

    def may_unsay(self, seat: int, me: SeatInGame, people: Sequence[int]) -> bool:
        """Whether a person can take back what they said, which the table has not heard."""
        return False

    def unsay(self, seat: int, me: SeatInGame) -> None:
        raise NotImplementedError

    def bid_form(self, seat: int, me: SeatInGame) -> BidForm | None:
        return None

    def bid(self, seat: int, me: SeatInGame, values: Values) -> Reply | None:
        """From the bid form. Raises Refusal."""
        raise Refusal(_("{game} has no bids", game=me.game.title))

    def _decide(self, strength: Strength, sight: object, hand: Sequence[Tag], told: Told) -> Move:
        """Once for each position, however often the player is interrupted."""
        cards = [tag.card for tag in hand]
        if self._decided is None or self._decided[0] != (sight, cards):
            self.decisions += 1
            self._decided = (sight, cards), self.minds[strength](sight, cards, told, self._rng)
        return self._decided[1]
