"""What plugs into the seat board. Each is drawn about the middle of its socket, on the board's top face.

Nobody has measured them. The screen follows mattwach/battery_drainer's oled.scad, with its glass from memory
of sellers' drawings. The reader follows Yoursel71/ESP32S3_Carrier, and second-hand figures from Elechouse's
model of the V4, which has the same shape.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from build123d import Circle, Compound, Pos, Rectangle, RectangleRounded, Rot, Shape
from PIL import Image

from kit.printed.circuit_boards import PIN_HEIGHT, PIN_PLASTIC, PITCH, SOCKET_HEIGHT, Footprint
from kit.printed.shapes import Span, block, slab
from kit.printed.things import BLACK, GOLD, Thing, moved

VARIES = 1.0  # from seller to seller, in a module's width, depth and height above the board
GLASS, LIT = "#14171c", "#dff3ff"
READER_SWITCHES = (2.5, -12.0)
_PINS = [(number - 1.5) * PITCH for number in range(4)]
_PIN, _LENGTH, _TAILS = 0.64, 6.0, 3.0  # a pin's width, and its length below its plastic and above it


@dataclass(frozen=True)
class Screen:
    """The 1.3" OLED."""

    width: float = 35.4
    depth: float = 33.5
    underside: float = SOCKET_HEIGHT + PIN_PLASTIC
    thickness: float = 1.2
    pins_from_edge: float = 1.7
    glass: tuple[float, float, float] = (34.5, 23.0, 1.6)
    lit: tuple[float, float] = (29.4, 14.7)
    lit_from_glass_edge: float = 2.1
    shows: Path | None = None  # one of the pictures in docs/screens

    @property
    def x(self) -> Span:
        return -self.width / 2, self.width / 2

    @property
    def y(self) -> Span:
        return self.pins_from_edge - self.depth, self.pins_from_edge

    @property
    def face(self) -> float:
        return self.underside + self.thickness

    @property
    def lit_area(self) -> tuple[Span, Span, float]:
        back = (sum(self.y) + self.glass[1]) / 2 - self.lit_from_glass_edge
        return (-self.lit[0] / 2, self.lit[0] / 2), (back - self.lit[1], back), self.face + self.glass[2]

    def thing(self, socket: Footprint) -> Thing:
        return _screen(self).moved(Pos(socket.middle.position))


@dataclass(frozen=True)
class Reader:
    """The PN532. Its antenna runs round its edge, in a band that has no parts."""

    width: float = 42.7
    depth: float = 40.4
    underside: float = SOCKET_HEIGHT + PIN_PLASTIC
    thickness: float = 1.6
    pins_from_edge: float = 6.4
    band: float = 4.0
    parts: float = 2.5
    parts_up: bool = True
    crowded: bool = False  # with all the room filled that any seller's parts may take

    @property
    def x(self) -> Span:
        return -self.pins_from_edge, self.width - self.pins_from_edge

    @property
    def y(self) -> Span:
        return -self.depth / 2, self.depth / 2

    @property
    def face(self) -> float:
        return self.underside + self.thickness

    def things(self, socket: Footprint) -> list[Thing]:
        """It and its pins, which come loose."""
        return moved([_reader(self), _readers_pins(self.underside)], Pos(socket.middle.position))


def jumpers(pins: Footprint, upright: bool = False) -> list[Thing]:
    middle = Pos(pins.middle.position) * Rot(Z=90 * upright)
    colours = {-1: "#2d62c9", 1: "#f2c230"}  # to tell them apart in a picture
    return [Thing("jumper", _jumper(), colours[n], place=middle * Pos(Y=n * PITCH / 2)) for n in colours]


@cache
def _jumper() -> Shape:
    z = (PIN_PLASTIC, PIN_HEIGHT)
    holes = [block((x - 0.4, x + 0.4), (-0.4, 0.4), z) for x in (-PITCH / 2, PITCH / 2)]
    return block((-2.5, 2.5), (-1.2, 1.2), z) - holes


def _header(underside: float) -> tuple[Shape, Shape]:
    """Its plastic and its pins, in a row along x."""
    plastic = block((-2 * PITCH, 2 * PITCH), (-PITCH / 2, PITCH / 2), (SOCKET_HEIGHT, underside))
    pin = slab(Rectangle(_PIN, _PIN), (SOCKET_HEIGHT - _LENGTH, underside + _TAILS))
    return plastic, Compound([Pos(at) * pin for at in _PINS])


@cache
def _screen(it: Screen) -> Thing:
    middle, (wide, deep, thick) = Pos(Y=sum(it.y) / 2), it.glass
    holes = [Pos(x, y) * Circle(1.5) for x in (-15.2, 15.2) for y in (-14.25, 14.25)]
    board = slab(middle * (Rectangle(it.width, it.depth) - holes), (it.underside, it.face))
    plastic, pins = _header(it.underside)
    parts = middle * block((-12, 12), (-11, 11), (it.underside - 1.2, it.underside))
    flex = block((-6, 6), (it.y[0], sum(it.y) / 2 - deep / 2), (it.face, it.face + 0.8))
    trim = {
        GLASS: slab(middle * Rectangle(wide, deep), (it.face, it.face + thick)),
        BLACK: Compound([plastic, parts, flex]),
        GOLD: pins,
    }
    return Thing("screen", board, "#2456a8", trim=trim | ({LIT: _pixels(it, it.shows)} if it.shows else {}))


def _pixels(it: Screen, picture: Path) -> Shape:
    """A sliver on the glass for each run of lit pixels. The picture has a border, and is twice the size."""
    lit = np.array(Image.open(picture).convert("1"))[6:-6:2, 6:-6:2]
    (left, right), (_, back), z = it.lit_area
    size, runs = (right - left) / lit.shape[1], []
    for row, line in enumerate(lit):
        ends = left + size * np.flatnonzero(np.diff(line, prepend=False, append=False))
        y = (back - row * size, back - (row + 1.05) * size)
        runs += [block((start, end), y, (z, z + 0.02)) for start, end in ends.reshape(-1, 2)]
    return Compound(runs)


@cache
def _reader(it: Reader) -> Thing:
    middle, high = Pos(sum(it.x) / 2), (it.thickness, it.thickness + it.parts)
    holes = [Pos(-13.9, 12.6) * Circle(1.5), Pos(13.9, -12.6) * Circle(1.5)]
    holes += [Pos(-6.2 + number * PITCH, 13.7) * Circle(0.5) for number in range(8)]
    board = middle * (RectangleRounded(it.width, it.depth, 3.4) - holes)
    board -= [Pos(Y=at) * Rectangle(_PIN, _PIN) for at in _PINS]
    if it.crowded:
        inside = middle * Rectangle(it.width - 2 * it.band, it.depth - 2 * it.band)
        parts = {BLACK: slab(inside - Rectangle(6, 4 * PITCH + 2), high)}
    else:
        chip = middle * block((-3, 3), (-3, 3), (it.thickness, it.thickness + 1))
        parts = {BLACK: chip, "#eeeeee": Pos(READER_SWITCHES) * block((-2.7, 2.7), (-2, 2), high)}
    thing = Thing("reader", slab(board, (0, it.thickness)), "#c92f2f", trim=parts)
    return thing.moved(Pos(Z=it.underside) if it.parts_up else Pos(Z=it.face) * Rot(X=180))


@cache
def _readers_pins(underside: float) -> Thing:
    plastic, pins = _header(underside)
    return Thing("reader's pins", plastic, BLACK, trim={GOLD: pins}, place=Rot(Z=90))
