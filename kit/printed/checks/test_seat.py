"""Does a seat go together, with any seller's modules? Buttons and cards have files of their own."""

import re
from dataclasses import replace
from itertools import product

import pytest
from build123d import Pos

from kit.printed.cable import OUTSIDE
from kit.printed.checks.seat_faults import box, faults, hidden, lit_points, printed
from kit.printed.fit import clashes, in_the_way, loose_screws, screwdriver
from kit.printed.paths import CHECKOUT
from kit.printed.seat.assembly import STANDING, assembly, on_the_board
from kit.printed.seat.layout import BOARD, CABLE_SOCKET, JUMPER_PINS, READER, SCREEN
from kit.printed.seat.modules import GLASS, jumpers
from kit.printed.seat.ribbon import FURTHEST, NEAREST, ribbon
from kit.printed.seat.steps import CAP_NAMES, ON_THE_BOARD, steps
from kit.printed.shapes import block
from kit.printed.things import Thing, moved, named, one

GUIDE = CHECKOUT / "docs" / "kit.md"
EXTREMES = [*product((-1, 1), (-1, 1))]  # larger and higher, by so many mm


@pytest.fixture(scope="module")
def seat():
    return on_the_board()


def varied(module, larger, higher, **more):
    sizes = {"width": module.width + larger, "depth": module.depth + larger}
    return replace(module, **sizes, underside=module.underside + higher, **more)


def test_it_stands_on_its_feet_and_nothing_intersects(seat):
    lowest = {thing.name: box(thing.solid)[0, 2] for thing in assembly()}
    assert lowest.pop("rubber foot") == pytest.approx(0, abs=0.01)
    assert min(lowest.values()) > 2
    assert not [*clashes(assembly()), *faults()]
    assert not [*clashes(jumpers(BOARD[JUMPER_PINS], upright=True), [t for t in seat if t.name != "jumper"])]


def test_every_screw_bites(seat):
    assert not [*loose_screws(seat)]
    assert len([*loose_screws([thing for thing in seat if thing.name != "seat-top"])]) == 6


@pytest.mark.parametrize(("shaft", "reaches"), [(5, True), (6.4, False)])
def test_a_screwdriver_reaches_every_screw(seat, shaft, reaches):
    for screw in named(seat, "screw"):
        assert any(clashes([screwdriver(screw, shaft)], seat)) != reaches


def test_each_thing_goes_in_as_the_guide_shows():
    pictures = steps()
    in_the_guide = re.findall(r"\(kit/(seat-.+?)\.webp\)", GUIDE.read_text("utf-8"))
    assert in_the_guide == [each.name for each in pictures]
    for picture in pictures:
        for coming, start in picture.coming:
            assert not [*in_the_way(coming, start, picture.things)], picture.name
    shown = {thing.name for each in pictures for coming, _ in each.coming for thing in coming}
    assert shown >= {thing.name for thing in assembly()} - {"seat-top", "card"}


def test_the_spacer_cannot_go_in_after_the_screen(seat):
    assert any(in_the_way(named(seat, "seat-spacer"), (0, 0, 30), named(seat, "screen")))


@pytest.mark.parametrize(("up", "out"), [*product((False, True), (NEAREST, FURTHEST))])
def test_the_ribbon_has_room_whichever_way_it_leaves_its_plug(seat, up, out):
    laid = ribbon(BOARD[CABLE_SOCKET], up, out)
    assert not [*clashes([laid], seat)]
    assert box(laid.moved(STANDING).solid)[0, 2] > 0
    assert any(clashes([laid.moved(Pos(Y=-out))], printed(seat)))


@pytest.mark.parametrize(("finger", "fits"), [(11, True), (14, False)])
def test_a_finger_fits_on_each_side_of_the_plug(seat, finger, fits):
    half = (box(one(seat, "cable's plug").solid)[1] - box(one(seat, "cable's plug").solid)[0])[0] / 2
    for side in (-1, 1):
        room = block((1.5, OUTSIDE + 30), (side * half, side * (half + finger)), (-9, 9))
        assert any(clashes([Thing("finger", room, "", place=BOARD[CABLE_SOCKET].mouth)], seat)) != fits


def test_somebody_across_the_table_cannot_see_all_that_the_player_sees(seat):
    assert len({each.split(" from")[0] for each in hidden(seat, lit_points(), [(0, 700, 350)])}) == 3


@pytest.mark.parametrize(("larger", "higher"), EXTREMES)
@pytest.mark.parametrize("parts_up", [True, False])
def test_modules_that_differ_by_a_millimetre_fit_and_are_held(larger, higher, parts_up):
    screen = varied(SCREEN, larger, higher)
    reader = varied(READER, larger, higher, parts_up=parts_up, crowded=True)
    assert not [*faults(screen=screen, reader=reader)]
    seat = on_the_board(screen=screen, reader=reader)
    assert not [*in_the_way(named(seat, *ON_THE_BOARD), (0, 0, -12), named(seat, "seat-top", "seat-tray"))]
    for module, way in product(named(seat, "screen", "reader"), (-1, 1)):
        bare = replace(module, trim={}).moved(Pos(Z=2.3 * way))  # its pins are 6 mm deep in their socket
        assert any(clashes([bare], printed(seat))), (module.name, way)


@pytest.mark.parametrize(("larger", "higher"), [(3, 0), (0, 1.5), (0, -1.5)])
def test_modules_that_differ_by_more_do_not(larger, higher):
    assert any(faults(screen=varied(SCREEN, larger, higher)))
    assert any(faults(reader=varied(READER, larger, higher)))


@pytest.mark.parametrize("larger", [-1, 1])
def test_a_screen_that_lifts_is_stopped_before_its_glass_touches(larger):
    seat = on_the_board(screen=varied(SCREEN, larger, 0))
    screen, top = one(seat, "screen"), named(seat, "seat-top")

    def lifts(shape):
        piece = replace(screen, shape=shape, trim={})
        return next(z / 10 for z in range(40) if any(clashes([piece.moved(Pos(Z=z / 10))], top)))

    assert lifts(screen.trim[GLASS]) >= lifts(screen.shape) + 0.3


@pytest.mark.parametrize("part", [part.reference for part in BOARD.footprints if part.legs])
def test_moving_a_connector_a_switch_or_an_led_by_3_mm_is_noticed(part):
    assert not [*faults()]
    for by in ((3, 0), (-3, 0), (0, 3), (0, -3)):
        assert any(faults(BOARD.with_moved(part, *by))), by


@pytest.mark.parametrize("by", [(0.8, 0), (-0.8, 0), (0, 0.8), (0, -0.8)])
def test_the_top_holds_the_board_and_the_tray_in_place_until_the_screws_are_in(seat, by):
    bare = [replace(one(seat, "seat board"), trim={}), one(seat, "seat-tray")]
    for thing in moved(bare, Pos(*by)):
        assert any(clashes([thing], named(seat, "seat-top", *CAP_NAMES))), thing.name
