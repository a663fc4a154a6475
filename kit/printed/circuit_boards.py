"""The two circuit boards, read from KiCad's files.

The origin is at the board's front left corner, on its top face. x is to the right and y away from you, as in
its picture, order/top.png.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from math import dist
from typing import Self

from build123d import Circle, Compound, Edge, Face, Location, Pos, Rot, Shape, Sphere, Vector, Wire

from kit.boards.kicad.nodes import Node, child, children
from kit.boards.netlist import board_file
from kit.printed.shapes import Span, block, rod, slab
from kit.printed.things import BLACK, GOLD, STEEL, Thing

PITCH = 2.54  # of every header's pins
# KiCad's files have no heights. The switch's are from Omron's sheets of its B3F family.
# The pins' and the stem's are from memory.
SOCKET_HEIGHT, PIN_PLASTIC, PIN_HEIGHT = 8.5, 2.5, 8.5
SWITCH_HEIGHT, SWITCH_BODY, SWITCH_STEM, SWITCH_TRAVEL = 7.3, 3.5, 3.8, 0.3
LED_HEIGHT, LED_RIM = 8.7, 5.8
CABLE_SOCKET_HEIGHT, CABLE_SOCKET_DEPTH = 8.9, 8.9
LEGS = 3.0  # how far they may stick out underneath, with their solder
_CANS = {"470u": (12.5, "#2d62c9"), "piezo": (6.5, BLACK)}
_LEDS = {"green": "#35c948", "red": "#e5322b"}
_CHIP, _SOLDER_MASK = 2.7, "#37875a"


@dataclass(frozen=True)
class Footprint:
    reference: str
    value: str
    place: Location  # of pad 1, or of a hole
    x: Span  # its body, before it is placed
    y: Span
    legs: tuple[tuple[float, float], ...]
    underneath: bool

    @property
    def middle(self) -> Location:
        """Of its body, on the board's top face."""
        return self.place * Pos(sum(self.x) / 2, sum(self.y) / 2)

    @property
    def mouth(self) -> Location:
        """The middle of a cable socket's opening, with x pointing out."""
        return self.place * Pos(self.x[1], sum(self.y) / 2, CABLE_SOCKET_HEIGHT / 2)


@dataclass(frozen=True)
class Board:
    name: str
    outline: Face
    thickness: float
    holes: tuple[Vector, ...]  # the front ones first, each row from the left
    hole: float  # their diameter
    footprints: tuple[Footprint, ...]

    def __getitem__(self, reference: str) -> Footprint:
        return {each.reference: each for each in self.footprints}[reference]

    def all(self, value: str) -> list[Footprint]:
        return [each for each in self.footprints if each.value == value]

    def with_moved(self, reference: str, x: float, y: float) -> Self:
        shifted = replace(self[reference], place=Pos(x, y) * self[reference].place)
        return replace(
            self, footprints=tuple(shifted if f is self[reference] else f for f in self.footprints)
        )

    def thing(self) -> Thing:
        """With all that is soldered to it."""
        pieces = defaultdict(list)
        for footprint in self.footprints:
            for colour, piece in _pieces(footprint, self.thickness):
                pieces[colour].append(footprint.place * piece)
        bare = self.outline - [Pos(hole) * Circle(self.hole / 2) for hole in self.holes]
        trim = {colour: Compound(shapes) for colour, shapes in pieces.items()}
        return Thing(f"{self.name} board", slab(bare, (-self.thickness, 0)), _SOLDER_MASK, trim=trim)


@cache
def read(name: str) -> Board:
    """The board `base` or `seat`."""
    file = board_file(name)
    lines = [each for each in children(file, "gr_line") if child(each, "layer")[1] == "Edge.Cuts"]
    edges = [Edge.make_line(_point(line, "start"), _point(line, "end")) for line in lines]
    outline = Face(Wire.combine(edges)[0])
    outline = outline if outline.normal_at().Z > 0 else -outline
    corner = Pos(-outline.bounding_box().min)
    holes = [each for each in children(file, "footprint") if each[1].startswith("MountingHole")]
    parts = (_footprint(each, corner) for each in children(file, "footprint") if each not in holes)
    return Board(
        name,
        corner * outline,
        child(child(file, "general"), "thickness")[1],
        tuple(sorted((corner.position + _point(each, "at") for each in holes), key=lambda at: (at.Y, at.X))),
        child(child(holes[0], "pad"), "drill")[1],
        tuple(sorted(parts, key=lambda each: each.reference)),
    )


def _point(node: Node, keyword: str) -> Vector:
    x, y = child(node, keyword)[1:3]
    return Vector(x, -y)  # KiCad's y points down


def _footprint(node: Node, corner: Location) -> Footprint:
    fields = {each[1]: each[2] for each in children(node, "property")}
    points = []
    for kind in ("fp_line", "fp_rect", "fp_circle"):
        for line in (each for each in children(node, kind) if child(each, "layer")[1].endswith(".Fab")):
            if kind == "fp_circle":
                radius = dist(centre := _point(line, "center"), _point(line, "end"))
                points += [centre + Vector(radius, radius), centre - Vector(radius, radius)]
            else:
                points += [_point(line, "start"), _point(line, "end")]
    xs, ys = [each.X for each in points], [each.Y for each in points]
    return Footprint(
        fields["Reference"],
        fields["Value"],
        corner * Pos(_point(node, "at")) * Rot(Z=[*child(node, "at"), 0][3]),
        (min(xs), max(xs)),
        (min(ys), max(ys)),
        tuple((_point(p, "at").X, _point(p, "at").Y) for p in children(node, "pad") if children(p, "drill")),
        child(node, "layer")[1] == "B.Cu",
    )


def _pieces(part: Footprint, thickness: float) -> Iterator[tuple[str, Shape]]:
    x, y, middle = part.x, part.y, (sum(part.x) / 2, sum(part.y) / 2)

    def legs(z: Span) -> Iterator[Shape]:
        return (block((a - 0.32, a + 0.32), (b - 0.32, b + 0.32), z) for a, b in part.legs)

    yield from (
        (STEEL, leg) for leg in legs((0, LEGS) if part.underneath else (-thickness - LEGS, -thickness))
    )
    if part.underneath:
        yield BLACK, block(x, y, (-thickness - SOCKET_HEIGHT, -thickness))
    elif part.value == "seat-socket":
        body = block((x[1] - CABLE_SOCKET_DEPTH, x[1]), y, (0, CABLE_SOCKET_HEIGHT))
        body -= block((x[1] - 6.6, x[1]), (y[0] + 1.1, y[1] - 1.1), (1.15, CABLE_SOCKET_HEIGHT - 1.15))
        key = block((x[1] - 6.6, x[1]), (middle[1] - 2.1, middle[1] + 2.1), (2, CABLE_SOCKET_HEIGHT))
        yield BLACK, body - key
        yield from ((GOLD, leg) for leg in legs((0, 6)))
    elif part.value == "module-socket":
        yield BLACK, block(x, y, (0, SOCKET_HEIGHT)) - [*legs((1.5, SOCKET_HEIGHT))]
    elif part.value.endswith("-pins"):
        yield BLACK, block(x, y, (0, PIN_PLASTIC))
        yield from ((GOLD, leg) for leg in legs((PIN_PLASTIC, PIN_HEIGHT)))
    elif part.value == "button":
        yield STEEL, block(x, y, (0, SWITCH_BODY))
        stem = [(each - SWITCH_STEM / 2, each + SWITCH_STEM / 2) for each in middle]
        yield GOLD, block(stem[0], stem[1], (SWITCH_BODY, SWITCH_HEIGHT))
    elif part.value in _LEDS:
        dome = Pos(*middle, LED_HEIGHT - 2.5) * Sphere(2.5)
        yield _LEDS[part.value], rod(middle, LED_RIM, (0, 1)) + rod(middle, 5, (1, LED_HEIGHT - 2.5)) + dome
    elif part.value in _CANS:
        height, colour = _CANS[part.value]
        yield colour, rod(middle, x[1] - x[0], (0, height))
    else:
        yield BLACK, block(x, y, (0, min(_CHIP, 0.5 * (x[1] - x[0]))))
