"""What one seat is shown, in no game's terms."""

from typing import Literal

from msgspec import Struct

Light = Literal["off", "on", "blinking"]
Brightness = Literal["full", "dim", "blank"]
#: Which address a QR code is to have. The output fills it in, so that no key passes through the referee.
Code = Literal["join", "owner"]
AnyCode = Code | Literal["wifi"]  # which joins the table's own


class Picture(Struct, frozen=True):
    name: str
    rows: tuple[str, ...]  # "#" is a lit pixel
    art: str = ""  # what the pages draw for it, if their art has another name


class SmallPrint(Struct, frozen=True):
    """One or two lines of small type, within a headline."""

    lines: tuple[str, ...]


class Marked(Struct, frozen=True):
    """The piece that NEXT will change, or that the eye should find first."""

    piece: str | Picture | SmallPrint


Piece = str | Picture | SmallPrint | Marked
Line = tuple[Piece, ...]


class Standing(Struct, frozen=True):
    """What stays on show about a player."""

    seat: int
    name: str
    marks: Line = ()


class Column(Struct, frozen=True):
    """A picture with a word or two on each line below it."""

    picture: Picture
    notes: tuple[str, ...] = ()


class View(Struct, frozen=True):
    me: Standing
    others: tuple[Standing, ...] = ()  # clockwise, which is left to right as this seat sees them
    fact: str = ""
    picture: Picture | None = None  # beside the headline and the details
    code: AnyCode | None = None  # in place of all but the fact and the buttons
    in_words: bool = False  # the code is spelt out, for somebody who must type it
    headline: Line = ()
    details: tuple[Line, ...] = ()
    columns: tuple[Column, ...] = ()  # after the details
    paragraph: str = ""  # after those, on as many lines as it needs
    tally: tuple[tuple[str, str], ...] = ()  # names, each with its figure
    notice: str = ""  # a refusal or a hint, in place of the details
    prompt: str = ""
    buttons: tuple[tuple[str, str], ...] = ()  # a button, and what it does
    green: Light = "off"
    red: Light = "off"
    brightness: Brightness = "full"


def picture(name: str, drawing: str, art: str = "") -> Picture:
    return Picture(name, tuple(drawing.split()), art)


def side_by_side(names: str, drawing: str) -> dict[str, Picture]:
    """Several pictures, drawn in columns."""
    titles, rows = names.split(), drawing.split()
    return {name: Picture(name, tuple(rows[at :: len(titles)])) for at, name in enumerate(titles)}
