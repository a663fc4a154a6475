"""What the console's lines mean."""

import re
import tomllib
from typing import Any, cast

from msgspec import Struct

from engine.shapes import Malformed, quoted, unknown
from firmware_host.cards.written_ids import read_uid
from firmware_host.model.entries import STRENGTHS, Strength
from firmware_host.model.inputs import (
    Button,
    CallMisdeal,
    EndGame,
    Gesture,
    HouseTakesOver,
    Input,
    Lay,
    Leaves,
    Nonsense,
    PlayUnsaved,
    SeatTheHouse,
    StartGame,
    TakeBack,
    TypedBid,
    Unreadable,
)
from hardware.layout import BUTTONS

LONGEST_LINE = 4096

_USAGE = {
    "start": "start GAME [SETTING=VALUE ...]",
    "press": "press SEAT next|ok|liar",
    "hold": "hold SEAT next|ok|liar",
    "menu": "menu SEAT",
    "tap": "tap SEAT UID",
    "bid": "bid SEAT, and then the bid as its game writes it",
    "show": "show SEAT CARD...",
    "play": "play SEAT CARD...",
    "undo": "undo",
    "misdeal": "misdeal",
    "leave": "leave SEAT [tipsy|regular|shark]",
    "house": "house SEAT tipsy|regular|shark|off",
    "unreadable": "unreadable SEAT",
    "end": "end",
    "unsaved": "unsaved",
    "quit": "quit",
}


class Tap(Struct, frozen=True):
    seat: int
    uid: str


class Quit:
    pass


Typed = Input | Tap | Quit

_ONE_WORD: dict[str, Typed] = {
    "undo": TakeBack(),
    "misdeal": CallMisdeal(),
    "end": EndGame(),
    "unsaved": PlayUnsaved(),
    "quit": Quit(),
}


def read_command(line: bytes, seats: int) -> Typed | None:
    """None for an empty line."""
    if len(line) > LONGEST_LINE:
        return Nonsense(f"the line is longer than {LONGEST_LINE} bytes.")
    try:
        words = line.decode("utf-8-sig").split()
        return _command(words[0].lower(), words[1:], seats) if words else None
    except UnicodeDecodeError:
        return Nonsense("the line is not UTF-8 text.")
    except Malformed as error:
        return Nonsense(str(error))


def _command(verb: str, words: list[str], seats: int) -> Typed:
    match verb, words:
        case "start", [game, *settings]:
            return StartGame(game.lower(), read_settings(" ".join(settings)))
        case (("press" | "hold"), [seat, button]) if button.lower() in BUTTONS:
            return Gesture(_seat(seat, seats), cast(Button, button.lower()), held=verb == "hold")
        case "tap", [seat, first, *rest]:
            return Tap(_seat(seat, seats), read_uid(" ".join((first, *rest))))
        case "menu", [seat]:
            return Gesture(_seat(seat, seats), "menu")
        case "leave", [seat]:
            return Leaves(_seat(seat, seats))
        case "leave", [seat, strength] if strength.lower() in STRENGTHS:
            return HouseTakesOver(_seat(seat, seats), cast(Strength, strength.lower()))
        case "house", [seat, strength] if (word := strength.lower()) in (*STRENGTHS, "off"):
            return SeatTheHouse(_seat(seat, seats), None if word == "off" else cast(Strength, word))
        case "unreadable", [seat]:
            return Unreadable(_seat(seat, seats))
        case "bid", [seat, *bid]:
            return TypedBid(_seat(seat, seats), tuple(word.lower() for word in bid))
        case (("show" | "play"), [seat, *cards]) if cards:
            return Lay(_seat(seat, seats), tuple(card.lower() for card in cards), face_up=verb == "show")
        case _, [] if verb in _ONE_WORD:
            return _ONE_WORD[verb]
    raise Malformed(f"write it as: {_USAGE[verb]}" if verb in _USAGE else unknown("command", verb, _USAGE))


def _seat(word: str, seats: int) -> int:
    if word not in map(str, range(1, seats + 1)):
        raise Malformed(f"there is no seat {quoted(word)}. The seats are 1 to {seats}.")
    return int(word)


def read_settings(text: str) -> dict[str, Any]:
    """As in the config, but a plain word needs no quotes, and spaces part the settings."""
    settings = re.findall(r"(?:\{.*\}|\S)+", text)
    lines = (re.sub(r"=(?!(true|false)$)([A-Za-z][\w-]*)$", r'="\2"', setting) for setting in settings)
    try:
        return tomllib.loads("\n".join(lines))
    except (ValueError, RecursionError):
        raise Malformed(
            f"cannot read the settings {quoted(text)}. Give each once, as SETTING=VALUE."
        ) from None
