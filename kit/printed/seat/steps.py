"""The seat's pictures in docs/kit.md."""

from collections.abc import Iterator
from dataclasses import replace

from build123d import Pos, Rot, Vector

from kit.printed.circuit_boards import CABLE_SOCKET_HEIGHT, PITCH, SOCKET_HEIGHT, SWITCH_HEIGHT
from kit.printed.paths import CHECKOUT
from kit.printed.pictures import Picture
from kit.printed.seat.assembly import STANDING, assembly, on_the_board
from kit.printed.seat.caps import CAPS
from kit.printed.seat.cards import mat
from kit.printed.seat.layout import (
    ANTENNA,
    BACK_OF_BOARD,
    BOARD,
    CABLE_SOCKET,
    CASE_X,
    CASE_Y,
    JUMPER_PINS,
    READER,
    READER_SOCKET,
    SCREEN,
    SCREEN_SOCKET,
    TRAY_FLOOR,
    TRAY_Y,
    about,
)
from kit.printed.seat.modules import READER_SWITCHES, jumpers
from kit.printed.seat.ribbon import ribbon
from kit.printed.shapes import block
from kit.printed.things import Thing, moved, named, one

CAP_NAMES = tuple(f"seat-cap-{each.word.lower()}" for each in CAPS)
ON_THE_BOARD = ("seat board", "jumper", "seat-spacer", "screen", "reader", "reader's pins")
_Labels = dict[str, Thing | Vector]
_A_TURN = CHECKOUT / "docs" / "screens" / "deck-turn.png"
_FACE_DOWN = Rot(Y=180)


def steps() -> list[Picture]:
    things = on_the_board()
    return [
        _finished(),
        _parts(things),
        *_on_the_board(things),
        *_into_the_top(moved(things, _FACE_DOWN)),
        *_on_the_table(moved(things, STANDING)),
    ]


def _at(reference: str, x: float = 0, y: float = 0, z: float = 0) -> Vector:
    return BOARD[reference].middle.position + Vector(x, y, z)


def _finished() -> Picture:
    things = assembly(screen=replace(SCREEN, shows=_A_TURN))
    return Picture("seat-finished", [thing for thing in things if thing.name != "card"], eye=(8, 50))


def _parts(things: list[Thing]) -> Picture:
    places = {
        "seat-top": (-82, 150),
        "seat-bottom": (82, 150),
        "seat board": (-106, 36),
        "seat-tray": (112, 36),
    }
    places |= {"screen": (-130, -44), "reader": (-126, -94), "seat-spacer": (-50, -66)}
    places |= {name: (70, -42 - 30 * row) for row, name in enumerate(CAP_NAMES)}
    shown = {}
    for name, (x, y) in places.items():
        left, front, low, right, back, _ = (thing := one(things, name)).solid.bounding_box()
        shown[name] = thing.moved(Pos(x - (left + right) / 2, y - (front + back) / 2, -low))
    return Picture("seat-parts", [*shown.values()], labels=shown, eye=(0, 58), size=(1100, 720))


def _on_the_board(things: list[Thing]) -> Iterator[Picture]:
    board, spacer, screen, reader, pins = (one(things, n) for n in ON_THE_BOARD if n != "jumper")
    pair, front = named(things, "jumper"), {"front edge": (BOARD.holes[0] + BOARD.holes[1]) / 2 - (0, 3.8)}
    # Hidden inside the board, this only frames the close-ups.
    frame = Thing("frame", block(*about(JUMPER_PINS, (-11, 15), (-8, 16)), (-1, -0.5)), board.colour)
    for way, upright in (("across", False), ("upright", True)):
        fitted = jumpers(BOARD[JUMPER_PINS], upright)
        labels: _Labels = {f"jumpers,\n{way}": fitted[0], "J2": _at(SCREEN_SOCKET, 4, -1.27, 1)}
        labels["GND"] = _at(SCREEN_SOCKET, (upright - 1.5) * PITCH, 0, SOCKET_HEIGHT)
        yield Picture(
            f"seat-jumpers-{way}", [board, frame, *fitted], (), labels, (0, 80), [frame], (460, 340)
        )
    labels = {"seat-spacer": spacer, "jumpers": pair[0], **front}
    labels["its tongue"] = _at(JUMPER_PINS, 0, 4.2, 1.2 + 62)
    yield Picture("seat-spacer", [board, *pair], [([spacer], (0, 0, 62))], labels, (12, 38))
    labels = {"screen": screen, "J2": _at(SCREEN_SOCKET, -4.6, 0, 5), **front}
    yield Picture("seat-screen", [board, *pair, spacer], [([screen], (0, 0, 38))], labels, (12, 30))
    names = ("GND", "VCC", "SDA", "SCL")
    labels = {n: _at(READER_SOCKET, -0.9, (1.5 - at) * PITCH, READER.face) for at, n in enumerate(names)}
    labels["two switches"] = _at(READER_SOCKET, *READER_SWITCHES, READER.face + READER.parts)
    labels["reader, with\nits parts up"] = _at(READER_SOCKET, 30, 0, READER.face)
    labels["four pins, with their\nlong ends down"] = pins
    yield Picture("seat-reader-pins", [reader], [([pins], (0, 0, -32))], labels, (-25, 38))
    there, labels = [board, *pair, spacer, screen], {"reader": reader, "J3": _at(READER_SOCKET, 1, -5, 4)}
    yield Picture("seat-reader", there, [([pins, reader], (0, 0, 34))], labels | front, (12, 32))


def _into_the_top(things: list[Thing]) -> Iterator[Picture]:
    top, tray, bottom = (one(things, f"seat-{name}") for name in ("top", "tray", "bottom"))
    caps, board = named(things, *CAP_NAMES), named(things, *ON_THE_BOARD)

    def turned(x: float, y: float, z: float) -> Vector:
        return (_FACE_DOWN * Pos(x, y, z)).position

    gap = {"gap for\nthe socket": turned(_at(CABLE_SOCKET).X - 8, BACK_OF_BOARD - 0.8, CABLE_SOCKET_HEIGHT)}
    labels = {"seat-tray,\nlegs up": tray, "seat-top,\nface down": top, **gap}
    labels["notch"] = turned(ANTENNA.X, CASE_Y[0], TRAY_FLOOR - 6)
    labels["hump"] = turned(ANTENNA.X, TRAY_Y[0] + 2, TRAY_FLOOR - 6.6 - 62)
    face, row = top.solid.bounding_box()[2], CAPS[0].place.position.Y
    books = [
        Thing("book", block((-CASE_X[1] - 12, 14), y, (face - 18, face)), "#c9b79c")
        for y in ((CASE_Y[0] - 25, row - 12.5), (row + 12.5, CASE_Y[1] + 12))
    ]
    labels["gap between\nthe books"] = Vector(14, row + 6, face - 18)
    yield Picture("seat-tray", [top, *books], [([tray], (0, 0, 62))], labels, (8, 40))
    labels = {each.word: cap for each, cap in zip(CAPS, caps, strict=True)}
    ear = CAPS[0].place * Pos(0, CAPS[0].depth / 2 + 1, SWITCH_HEIGHT - 42)
    labels["middle ear"] = turned(*ear.position)
    coming = [([cap], (0, 0, 42)) for cap in caps]
    yield Picture("seat-caps", [top, tray], coming, labels, (42, 50))
    labels = {"seat board,\nparts down": one(board, "seat board"), "reader": one(board, "reader"), **gap}
    board.sort(key=lambda thing: thing.name != "seat board")  # the arrow is the first one's
    yield Picture("seat-board", [top, tray, *caps], [(board, (0, 0, 85))], labels, (8, 36), size=(960, 760))
    screws, inside = named(things, "screw"), [top, tray, *caps, *board]
    labels = {"seat-bottom": bottom, "its thick end": turned(CASE_X[0], BACK_OF_BOARD - 8, -10 - 70)}
    yield Picture("seat-bottom", inside, [([bottom], (0, 0, 70))], labels, (25, 30), size=(960, 760))
    labels = {"six screws": screws[0]}
    yield Picture("seat-screws", [*inside, bottom], [(screws, (0, 0, 48))], labels, (12, 48))
    feet = named(things, "rubber foot")
    coming = [([foot], foot.place.z_axis.direction * -28) for foot in feet]
    yield Picture("seat-feet", [top, bottom, *screws], coming, {"five rubber feet": feet[0]}, (12, 42))


def _on_the_table(things: list[Thing]) -> Iterator[Picture]:
    seat = [thing for thing in things if thing.name not in ("card", "cable's plug")]
    cable = [one(things, "cable's plug"), ribbon(BOARD[CABLE_SOCKET]).moved(STANDING)]
    mouth = STANDING * BOARD[CABLE_SOCKET].mouth
    away = mouth.x_axis.direction * 34
    labels = {"key, on top": (mouth * Pos(-3, 0, 3.9)).position + away}
    labels["red wire"] = (mouth * Pos(7.5, 9.6, -16)).position + away
    yield Picture("seat-cable", seat, [(cable, away)], labels, (215, 28))
    paper = mat().moved(STANDING)
    coming = [([paper], STANDING.z_axis.direction * 50)]
    yield Picture("seat-mat", [*seat, *cable], coming, {"mat": paper}, (8, 42))
