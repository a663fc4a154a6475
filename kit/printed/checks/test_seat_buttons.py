"""Does each cap click its switch, wherever it is pressed, and does the seat bear a slap?"""

from dataclasses import replace
from itertools import product
from math import cos, radians, sin, tan
from typing import NamedTuple

import numpy as np
import pytest
from build123d import Axis, Location, Pos, Rot
from shapely import MultiPoint, Point

from kit.printed.checks.seat_faults import box
from kit.printed.circuit_boards import SWITCH_HEIGHT, SWITCH_STEM, SWITCH_TRAVEL
from kit.printed.fit import clashes, gap
from kit.printed.seat.assembly import assembly, on_the_board
from kit.printed.seat.caps import COLLAR_END
from kit.printed.seat.layout import FACE, SEAM
from kit.printed.seat.steps import CAP_NAMES
from kit.printed.shapes import rod
from kit.printed.things import Thing, named, one

OFF = 0.3  # how far a switch or a print may be from its height
CLICK = 2.55 + 0.69  # N, for the stiffest switch, by Omron's sheet of the B3FS-4
SOFT, STIFF = 2500, 3500  # PLA's modulus, in N/mm2
FRICTION = 0.4  # of PLA on PLA
LIAR = "seat-cap-liar"


@pytest.fixture(scope="module")
def seat():
    return on_the_board()


def furthest(fits, most):
    """By halving."""
    least = 0.0
    for _ in range(9):
        middle = (least + most) / 2
        least, most = (middle, most) if fits(middle) else (least, middle)
    return least


def touches(cap, solid):
    return (cap.solid ^ solid).volume() > 0.002


class Press(NamedTuple):
    depth: float  # of the cap's middle, when something other than its switch's stem stops it
    tilt: float  # in degrees


def press(seat, name, towards=None):
    """A finger that is off the middle, `towards` some angle, tilts the cap as far as its collar allows."""
    cap, top = one(seat, name), one(seat, "seat-top").solid
    board = one(seat, "seat board").solid.trim_by_plane((0, 0, -1), -(SWITCH_HEIGHT - 3))
    stops = top + one(seat, "seat-spacer").solid + board
    pivot = Pos(*box(cap.solid).mean(axis=0)[:2], (COLLAR_END + FACE) / 2)
    axis = (-sin(radians(towards or 0)), cos(radians(towards or 0)), 0)

    def at(depth, tilt):
        return cap.moved(pivot * Location((0, 0, 0), axis, tilt) * pivot.inverse() * Pos(Z=-depth))

    tilt = 0 if towards is None else furthest(lambda tilt: not touches(at(1, tilt), top), 8)
    return Press(furthest(lambda depth: depth < 1 or not touches(at(depth, tilt), stops), 4), tilt)


def spring(cap):
    """By beam theory, on slices: its give for each N, and its greatest strain for each mm. E is 1."""
    (left, front, low), (right, back, _) = box(cap.solid)
    middle, step, give, stress = (left + right) / 2, 0.25, 0.0, 0.0
    across = cap.solid.rotate((0, -90, 0))  # a slice's x is now -z
    for x in np.arange(left + 0.1, right, step):
        strips = [np.reshape(each.bounds(), (2, 2)) for each in across.slice(x).decompose()]
        free = [(b - a, (a + b)[1] / 2 - (front + back) / 2) for a, b in strips if -a[0] < low + 3]
        arms = [size for size, y in free if abs(y) > 1]
        tongue = [size for size, y in free if abs(y) <= 1 and x > middle]
        for beam in filter(None, (arms, tongue)):
            second_moment = sum(wide * thick**3 / 12 for thick, wide in beam)
            give += (x - middle) ** 2 / second_moment * step
            stress = max(stress, abs(x - middle) * beam[0][0] / 2 / second_moment)
    return give, stress / give


@pytest.mark.parametrize("name", CAP_NAMES)
def test_a_cap_rests_on_its_stem_at_any_height_and_cannot_come_out_or_turn(seat, name):
    cap, case = one(seat, name), named(seat, "seat-top", "seat-spacer")
    assert gap(cap, one(seat, "seat board")) < 0.01
    for z in (-OFF - SWITCH_TRAVEL, OFF + 0.2):
        assert not [*clashes([cap.moved(Pos(Z=z))], case)]
    assert any(clashes([cap.moved(Pos(Z=1))], case))
    assert any(clashes([replace(cap, place=cap.place * Rot(Z=8))], case))


@pytest.mark.parametrize(("name", "hole", "turn"), [*product(CAP_NAMES, CAP_NAMES, (0, 90, 180, 270))])
def test_a_cap_fits_only_its_own_collar_the_right_way_round(seat, name, hole, turn):
    tried = replace(one(seat, name), place=one(seat, hole).place * Rot(Z=turn))
    top = named(seat, "seat-top")
    goes_in, stays_in = not any(clashes([tried], top)), any(clashes([tried.moved(Pos(Z=2))], top))
    assert (goes_in and stays_in) == (name == hole and turn == 0)


@pytest.mark.parametrize("name", CAP_NAMES)
@pytest.mark.parametrize("towards", range(0, 360, 45))
def test_a_cap_clicks_its_switch_wherever_the_finger_lands(seat, name, towards):
    cap, (depth, tilt) = one(seat, name), press(seat, name, towards)
    bend = CLICK * spring(cap)[0] / SOFT if name == LIAR else 0
    assert depth > OFF + SWITCH_TRAVEL + bend
    # Like a drawer, it would jam if its collar were short beside the finger's distance from its middle.
    (left, front, _), (right, back, _) = box(cap.solid)
    guided = 2 * gap(cap, one(seat, "seat-top")) / tan(radians(tilt))
    assert 2 * FRICTION * max(right - left, back - front) / 2 < guided


def test_a_slap_on_liar_goes_to_the_spacer_and_not_to_the_switch(seat):
    give, strain = spring(one(seat, LIAR))
    bend = press(seat, LIAR).depth + OFF - SWITCH_TRAVEL
    assert bend * STIFF / give < 20  # N, which is a firm finger's press
    assert bend * strain < 0.018  # at which PolyTerra, a weak matte PLA, gives way
    assert press(seat, "seat-cap-ok").depth > bend + 1  # which has no stop


def test_liars_stem_touches_only_the_spring(seat):
    cap = one(seat, LIAR)
    x, y, _ = box(cap.solid).mean(axis=0)
    for corner in product((-SWITCH_STEM / 2 - OFF, SWITCH_STEM / 2 + OFF), repeat=2):
        hits = cap.solid.ray_cast(*((x + corner[0], y + corner[1], z) for z in (0, 50)))
        under, over, ceiling = (hit.position[2] for hit in hits[:3])
        assert under == pytest.approx(SWITCH_HEIGHT)
        assert ceiling - over > press(seat, LIAR).depth + OFF


@pytest.mark.parametrize(("y", "borne"), [(0, True), (20, False)])
def test_the_bottom_bears_the_board_under_each_switch(seat, y, borne):
    probe = Thing("probe", rod((0, y), 3, (SEAM - 0.1, SEAM)), "")
    for cap in named(seat, *CAP_NAMES):
        assert any(clashes([probe.moved(cap.place)], named(seat, "seat-bottom"))) == borne


@pytest.mark.parametrize(("lean", "stands"), [(0, True), (12, True), (45, True), (-30, False)])
def test_a_slap_on_liar_does_not_tip_the_seat(lean, stands):
    """It comes straight down, or leans away from the player. The seat's own weight is not counted on."""
    feet = MultiPoint([box(foot.solid).mean(axis=0)[:2] for foot in named(assembly(), "rubber foot")])
    cap = one(assembly(), LIAR)
    face = cap.place * cap.shape.faces().group_by(Axis.Z)[-1].sort_by(lambda each: each.area)[-1]
    lands = [Point(at.X, at.Y + at.Z * tan(radians(lean))) for at in face.vertices()]
    assert all(feet.convex_hull.contains(at) for at in lands) == stands
