"""The MG90S and its one-armed horn, in the layout's coordinates. Nobody has measured them.

The body follows kartchnb/openscad-servo-library's mg90s_clone.scad, the horn swindonmakers/Quadruloop's
servo_arm.scad, and the torque and speed the MG90S's data sheet. The pulses are an SG90's. Which way a longer
one turns it is from memory, so the doctor can mirror that.
"""

from functools import cache

from build123d import Box, Circle, Plane, Pos, Shape, Spline

from kit.printed.revolver.layout import INSIDE
from kit.printed.shapes import block, joined_circles, rod, slab, tube
from kit.printed.things import BLACK, GOLD, STEEL, Thing

STALL_TORQUE = 1.8 * 98.07  # N mm, at 4.8 V
SPEED = 600.0  # degrees a second, with no load
_MIDDLE, _PER_DEGREE, _STEP = 1500, 1000 / 90, 25  # microseconds

# Its tabs lie on the frame's floor, and its lead leaves at +x.
BODY_X, BODY_Y, TABS_X = (-16.7, 6.2), (-6.2, 6.2), (-21.5, 11.0)
BOTTOM, TABS_TOP, _BODY_TOP, _GEARS_TOP = (-INSIDE + each for each in (-18.3, 2.5, 6.0, 10.1))
LEAD_WIDTH, LEAD_Z = 4.0, BOTTOM + 4.5
_HORN_Z = (_GEARS_TOP + 4.4, _GEARS_TOP + 6.0)
PLUG = (2.8, 8.0, 14.0)
_BROWN = "#b5542a"
_HUB, _TIP, _ARM = 7.1, 4.0, 16.0


def pulse(turn: float) -> int:
    return _MIDDLE + _STEP * round(turn * _PER_DEGREE / _STEP)


def turn(pulse: int) -> float:
    return (pulse - _MIDDLE) / _PER_DEGREE


@cache
def servo() -> Thing:
    body = block(BODY_X, BODY_Y, (BOTTOM, _BODY_TOP)) + block(TABS_X, BODY_Y, (-INSIDE, TABS_TOP))
    body += slab(Circle(5.9) + Pos(-6.5, 0) * Circle(2.8), (_BODY_TOP, _GEARS_TOP))
    shaft = rod((0, 0), 4.7, (_GEARS_TOP, _GEARS_TOP + 4))
    lead = block((BODY_X[1], BODY_X[1] + 2), (-LEAD_WIDTH / 2, LEAD_WIDTH / 2), (LEAD_Z - 0.7, LEAD_Z + 0.7))
    return Thing("servo", body, BLACK, trim={GOLD: shaft, _BROWN: lead})


def lead(*through: tuple[float, float, float]) -> Thing:
    """For the pictures: from the servo, with its plug on the end."""
    path = Spline((BODY_X[1] + 2, 0, LEAD_Z), *through)
    end = Plane(path @ 1, z_dir=path % 1)
    return Thing("lead", tube(path, 2.2), _BROWN, trim={BLACK: end * Box(*PLUG)})


def horn_outline(play: float = 0) -> Shape:
    """At rest it points straight down."""
    return Circle(_HUB / 2 + play) + joined_circles(((0, 0), 3 + play), ((0, -_ARM), _TIP / 2 + play))


@cache
def horn() -> Thing:
    hub = rod((0, 0), _HUB, (_GEARS_TOP + 1.5, _HORN_Z[1])) - rod((0, 0), 4.8, (_GEARS_TOP, _GEARS_TOP + 4))
    holes = [rod((0, -each), 1.2, _HORN_Z) for each in (6, 8.5, 11, 13.5, _ARM)]
    head = rod((0, 0), 4.2, (_HORN_Z[1], _HORN_Z[1] + 0.8))
    return Thing("horn", hub + slab(horn_outline(), _HORN_Z) - holes, "#ffffff", trim={STEEL: head})
