"""The base's pictures in docs/kit.md. They show a Zero 2 W, and a Pi 5 where that is different."""

from collections.abc import Iterator
from dataclasses import replace

from build123d import Compound, Location, Pos, Rot, Vector

from kit.printed.base import layout, leads, pis
from kit.printed.base.assembly import PIS, Parts, case_of, header_of, parts, revolver_screws
from kit.printed.base.layout import JOINT, PI_TOP, RIM_TOP, TONGUE, TOP, UNDERSIDE
from kit.printed.cable import RED
from kit.printed.circuit_boards import PITCH, read
from kit.printed.pictures import Picture
from kit.printed.revolver.assembly import assembly as revolver
from kit.printed.shapes import block, rod
from kit.printed.things import BLACK, STEEL, Thing, moved, named

ZERO, PI_5 = PIS[0], PIS[-1]
_LOW = (960, 500)
_OVER = Rot(Y=180)  # upside down, with the front still in front


def steps() -> list[Picture]:
    zero, large = parts(ZERO, seats=(1,)), parts(PI_5, seats=(1,))
    return [
        _parts(zero),
        *_bare_board(zero),
        *_bottom(zero, large),
        *_plugs(zero, large),
        *_closing(zero),
    ]


def _parts(zero: Parts) -> Picture:
    lid = zero.lid[0].moved(Pos(140, 0, UNDERSIDE - JOINT))
    spacers = moved(zero.spacers, Pos(140, -65))
    places = {"front": (25, case_of(ZERO).front, -4), "rim": (-10, 90, RIM_TOP)}
    labels = {"bottom": (25, 70, UNDERSIDE + 2), "lid": lid, "2 spacers": spacers[1], **places}
    return Picture("base-parts", [*zero.bottom, lid, *spacers], labels=labels, eye=(0, 50), size=(960, 480))


def _bare_board(zero: Parts) -> Iterator[Picture]:
    board = read("base")
    without = replace(board, footprints=tuple(f for f in board.footprints if not f.underneath)).thing()
    alone = replace(board, footprints=(board["J1"],)).thing().trim
    socket = Thing("J1", alone[BLACK], BLACK, trim={STEEL: alone[STEEL]}, place=_OVER)
    underside = _at(_OVER, 70, 78, -board.thickness)
    legs = _at(_OVER * board["C8"].middle, 1.75, 0, -board.thickness - 2)
    labels = {"J1": socket, "underside of\nthe base board": underside, "tab": _at(_OVER, 80.5, 6.5, -1.6)}
    under = (-board.thickness - 0.1, -board.thickness)
    holes = Compound([board["J1"].place * rod(leg, 1.6, under) for leg in board["J1"].legs])
    there = moved([without, Thing("holes", holes, "#1b2326")], _OVER)
    yield Picture("base-socket", there, [([socket], (0, 0, 35))], labels, eye=(20, 35))
    both = [*zero.board, zero.board[0].moved(aside := Pos(X=215) * _OVER)]
    labels = {"C8": _at(board["C8"].middle, 0, 0, 12), "C20": _at(board["C20"].middle, 0, 2.6, 0)}
    labels["C8's legs,\nunderneath"] = legs + aside.position
    yield Picture("base-short", both, labels=labels, eye=(0, 65), size=(960, 420))


def _bottom(zero: Parts, large: Parts) -> Iterator[Picture]:
    feet = moved(zero.feet, _OVER)
    coming = [([foot], (0, 0, 25)) for foot in feet]
    yield Picture("base-feet", moved(zero.bottom, _OVER), coming, {"6 rubber feet": feet[0]}, eye=(15, 45))

    for name, pi, these in (("base-pi", ZERO, zero), ("base-pi-5", PI_5, large)):
        header, slot = header_of(pi), case_of(pi).pi_place * pis.MODELS[pi][pis.CARD].mouth
        labels = {"header, at\nthe back": header, "card's slot,\non the left": _at(slot, 0, 0, 60)}
        coming = [([*these.pi, header], (0, 0, 60))]
        yield Picture(name, these.before("pi"), coming, labels, eye=(-12, 38), size=_LOW)

    header, hole = header_of(ZERO), case_of(ZERO).pi_holes[2]
    there, coming = [*zero.before("pi_screws"), header], [(zero.pi_screws, (0, 0, 45))]
    labels = {"2 screws, in\nthe front holes": zero.pi_screws[1]}
    yield Picture("base-pi-screws", there, coming, labels, eye=(172, 58))

    labels = {"spacer": zero.spacers[1], "slot for\nits tail": Vector(hole.X, hole.Y + 6, PI_TOP)}
    coming = [([spacer], (0, 0, 50)) for spacer in zero.spacers]
    yield Picture("base-spacers", [*zero.before("spacers"), header], coming, labels, eye=(-8, 60))

    screws = moved(zero.spacer_screws, _OVER)
    there, labels = moved(zero.before("spacer_screws"), _OVER), {"2 screws": screws[0]}
    yield Picture("base-spacer-screws", there, [(screws, (0, 0, 35))], labels, eye=(15, 45), size=_LOW)

    labels = {"base board": zero.board[0], "header": header, "J1": Vector(68, 1.3, 54)}
    yield Picture("base-board", [*zero.before("board"), header], [(zero.board, (0, 0, 60))], labels, (12, 42))

    screws = [*zero.board_screws, *moved(large.board_screws, aside := Pos(X=140))]
    there = [*zero.before("board_screws"), *moved(large.before("board_screws"), aside)]
    labels = {"Zero 2 W": Vector(45, -12, PI_TOP), "Pi 5": Vector(218, -25, PI_TOP), "4 screws": screws[2]}
    yield Picture("base-board-screws", there, [(screws, (0, 0, 50))], labels, eye=(0, 65), size=_LOW)


def _plugs(zero: Parts, large: Parts) -> Iterator[Picture]:
    there, edge = zero.before("cable_plugs"), layout.edge(1)
    (plug,), (ribbon,) = zero.cable_plugs, zero.ribbons
    labels = {"plug": plug, "red wire": _at(edge, 20, 9.5, RIM_TOP - 3.5), "slack": _at(edge, 9, -3, -7)}
    labels["two tongues"] = _at(layout.edge(2), sum(TONGUE) / 2, 6, RIM_TOP)
    labels["seat 2's socket"] = _at(layout.edge(2), -3, -8, 9)
    yield Picture(
        "base-cable", [*there, plug, ribbon], labels=labels, eye=(-72, 35), close_up=[ribbon, *zero.board]
    )
    yield _cut_through_a_cable(zero)

    for name, these in (("base-power", zero), ("base-power-5", large)):
        (card,), (power, _, tie) = these.card, these.power
        labels = {"microSD card": card, "power plug": power, "cable tie": tie}
        there = [*these.before("cable_plugs"), *these.power]
        near = [these.pi[0], card, *these.power]
        yield Picture(name, there, [([card], (-28, 0, 0))], labels, (-35, 28), near, _LOW)


def _closing(zero: Parts) -> Iterator[Picture]:
    case, pins = case_of(ZERO), read("base")["J2"]
    toy = moved(revolver(), case.revolver)
    screws = moved(revolver_screws(ZERO), case.on_the_table.inverse())
    (stand,) = named(toy, "revolver-stand")
    lead = Thing(
        "lead", rod((0, 0), 3, (-30, 0)), "#b5542a", trim={BLACK: block((-4, 4), (-1.4, 1.4), (-44, -30))}
    )
    lead = lead.moved(case.revolver)
    labels = {"2 screws": screws[1], "servo's lead": lead, "arrow": _at(case.revolver, 20, 0, 0)}
    labels["muzzle"] = named(toy, "revolver-muzzle")[0]
    coming = [([lead, *toy], (0, 0, 110)), (screws, (0, 0, -85))]
    yield Picture("base-revolver", zero.lid, coming, labels, eye=(-50, 30), size=(960, 900))

    plug = zero.servo[0]
    wire, colours = block((-0.7, 0.7), (-0.7, 0.7), (0, 20)), {1: "#f59a23", 0: RED, -1: "#6b4226"}
    wires = [
        Thing("wire", wire, colour, place=plug.place * Pos(0, PITCH * side, 14) * Rot(X=-22 * side))
        for side, colour in colours.items()
    ]
    labels = {"orange wire": wires[0], "brown wire": wires[2], "J2": _at(pins.middle, 0, 0, 3)}
    coming = [([plug, *wires], (0, 0, 30))]
    yield Picture("base-servo", zero.before("cable_plugs"), coming, labels, (-25, 50), [*zero.board, *wires])

    there = [*zero.before("servo"), *zero.servo]
    coming = [
        ([*zero.lid, *toy], (0, 0, 45)),
        (zero.lid_screws[:2], (0, -35, 0)),
        (zero.lid_screws[2:], (0, 35, 0)),
    ]
    labels = {
        "servo's lead": zero.servo[1],
        "2 screws\nin front": zero.lid_screws[1],
        "2 screws\nat the back": zero.lid_screws[3],
    }
    yield Picture(
        "base-lid", there, coming, labels, (62, 22), [*zero.bottom, *zero.lid, *zero.lid_screws, stand]
    )
    yield Picture("base-done", [*zero.before(), *toy], eye=(-50, 20), size=(960, 800))


def _cut_through_a_cable(zero: Parts) -> Picture:
    """Twice: a plug's ribbon may leave it downwards or upwards."""
    edge = layout.edge(1)
    keep = edge * block((-14, 40), (-9, -6), (layout.TABLE, TOP))
    board = replace(read("base"), footprints=(read("base")["J11"],)).thing()
    things, second = [], Pos(X=50)
    for place, path in ((Location(), leads.DOWNWARDS), (second, leads.UPWARDS)):
        for thing in (*zero.bottom, board, *zero.cable_plugs, leads.ribbon(1, path)):
            for colour, shape in ((thing.colour, thing.shape), *thing.trim.items()):
                if piece := (thing.place * shape) & keep:
                    things.append(Thing(thing.name, piece, colour, place=place))
    labels = {"plug": _at(edge, 4, -6, 5), "tongue": _at(edge, 5, -9, UNDERSIDE + 1.5)}
    labels |= {"ribbon": _at(edge, 9, -9, -7), "socket": _at(second * edge, -8, -6, 5)}
    return Picture("base-ribbon", things, labels=labels, eye=(0, 4), size=(960, 380))


def _at(place: Location, x: float, y: float, z: float) -> Vector:
    return (place * Pos(x, y, z)).position
