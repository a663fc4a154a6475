"""Dice as pips, and the poison."""

from collections.abc import Sequence
from functools import cache

from engine.phrases import pgettext
from firmware_host.model.view import Picture, picture

# Places on a grid of three by three, in reading order.
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}

BOTTLE = picture(
    pgettext("picture", "poison"),
    """
    .....#######.....
    .....#######.....
    ......#...#......
    ......#...#......
    ......#...#......
    .....#.....#.....
    ...##.......##...
    ..#...........#..
    .#.............#.
    #.##...###...##.#
    #.#############.#
    #.#############.#
    #.####.....####.#
    #.###.......###.#
    #.###.##.##.###.#
    #.###.##.##.###.#
    #.###.......###.#
    #.####.#.#.####.#
    #.####.....####.#
    #.#############.#
    #.#############.#
    .#.............#.
    ..#############..
    """,
)
_FULL = (".###.", "..#..", ".###.", "#####", "#####", "#####", "#####")
_EMPTY = (".###.", "..#..", ".#.#.", "#...#", "#...#", "#...#", "#####")


@cache
def bottles(full: int, of: int) -> Picture:
    """Those that a player has yet to drink are full."""
    row = [_FULL] * full + [_EMPTY] * (of - full)
    name = pgettext("picture", "{n} of {of} bottles full", n=full, of=of)
    return Picture(name, tuple(".".join(line) for line in zip(*row, strict=True)))


@cache
def die(face: int, pip: int = 3, lit: bool = True) -> Picture:
    """`pip` is a pip's width. A die that is not lit is an outline."""
    size, pitch = (9, 2) if pip == 1 else (3 * pip + 2 * (pip - 1) + 4, 2 * pip - 1)
    corners = [(2 + int(place) % 3 * pitch, 2 + int(place) // 3 * pitch) for place in _PIPS[face]]
    pips = {(x + dx, y + dy) for x, y in corners for dx in range(pip) for dy in range(pip)}

    def dot(x: int, y: int) -> str:
        edges = (x in (0, size - 1)) + (y in (0, size - 1))
        return "#" if edges == 1 or (not edges and ((x, y) in pips) != lit) else "."

    rows = tuple("".join(dot(x, y) for x in range(size)) for y in range(size))
    return Picture(f"die {face}", rows, art=f"die-{face}")


def small_dice(dice: Sequence[tuple[int, bool]]) -> Picture:
    """Each with whether it counts."""
    rows = zip(*(die(face, pip=1, lit=counts).rows for face, counts in dice), strict=True)
    name = pgettext("picture", "dice {faces}", faces=" ".join(str(face) for face, counts in dice))
    return Picture(name, tuple(map(".".join, rows)))
