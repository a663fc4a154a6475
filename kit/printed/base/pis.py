"""The three Pis, and what plugs into them. Nobody has measured them.

The Zero and the Pi 4 follow nophead/NopSCADlib's vitamins/pcbs.scad. The Pi 5 and the ports' shells follow
owebeeone/anchorscad's models. The Active Cooler's outline is Raspberry Pi's, and its height an estimate. Its
place, the LEDs, the small sockets and the plugs are from memory, and the plugs are taken large.

The origin is at the front left corner, on the top face, with the header at the back and the card on the left.
"""

from dataclasses import dataclass
from functools import cache

from build123d import Align, Circle, Compound, Location, Pos, RectangleRounded, Rot, Shape

from kit.printed.circuit_boards import PIN_HEIGHT, PIN_PLASTIC, PITCH
from kit.printed.shapes import block, rod, slab
from kit.printed.things import BLACK, GOLD, STEEL, Thing

Size = tuple[float, float, float]  # along the way in, across it, and up

THICKNESS = 1.5
CARD, POWER = "microSD card", "power plug"
FRONT, RIGHT, LEFT = Rot(Z=-90), Rot(Z=0), Rot(Z=180)
_INSET, _HOLES_APART, _HOLE, _SOLDER = 3.5, 58.0, 2.7, 1.8
_GREEN, _WHITE = "#63b34f", "#f4f4f0"


@dataclass(frozen=True, eq=False)
class Port:
    name: str  # of what goes into it
    mouth: Location  # its middle, with x pointing out
    shell: Size
    body: Size | None = None  # what stays outside of its plug. The case keeps a port without one shut

    def faces(self, side: Location) -> bool:
        return bool(self.mouth.orientation == side.orientation)

    @property
    def nose(self) -> Shape:
        """What goes inside."""
        return _behind((min(self.shell[0] - 1, 11), self.shell[1] - 1, self.shell[2] - 0.6))


@dataclass(frozen=True, eq=False)
class Pi:
    name: str
    length: float
    depth: float
    ports: tuple[Port, ...]
    chips: tuple[tuple[float, float, float, float, float], ...]  # x and y of the middle, then the size
    leds: tuple[tuple[float, float], ...]
    button: Port | None = None
    cooler: bool = False

    def __getitem__(self, name: str) -> Port:
        return {port.name: port for port in self.ports}[name]

    @property
    def holes(self) -> list[tuple[float, float]]:
        """The front ones first, each row from the left."""
        return [(x, y) for y in (_INSET, self.depth - _INSET) for x in (_INSET, _INSET + _HOLES_APART)]

    @property
    def pins(self) -> list[tuple[float, float]]:
        x, y = _INSET + _HOLES_APART / 2, self.depth - _INSET
        return [(x + (along - 9.5) * PITCH, y + row * PITCH) for along in range(20) for row in (-0.5, 0.5)]


def _usb(number: int, y: float) -> list[Port]:
    return [
        Port(f"USB plug {number + up}", Pos(88, y, 4.1 + 8.2 * up) * RIGHT, (17.5, 14.5, 8.2), (30, 16, 8))
        for up in (0, 1)
    ]


def _ethernet(y: float) -> Port:
    return Port("Ethernet plug", Pos(88, y, 6.85) * RIGHT, (21.3, 16.2, 13.7), (30, 14, 13))


def _micro_hdmi(x: float) -> Port:
    return Port("HDMI", Pos(x, -1.5, 1.75) * FRONT, (8, 7.2, 3.5))


_USB_C = Port(POWER, Pos(11.2, -1.5, 1.65) * FRONT, (7.5, 9, 3.3), (25, 13, 7.5))
_CARD_UNDERNEATH = Port(CARD, Pos(1.5, 28, -THICKNESS - 0.7) * LEFT, (12, 12, 1.4), (4, 11, 1))

ZERO = Pi(
    "Zero 2 W",
    65,
    30,
    (
        Port(POWER, Pos(54, -1, 1.5) * FRONT, (5.6, 8, 3), (25, 11.5, 7.5)),
        Port("USB plug", Pos(41.4, -1, 1.5) * FRONT, (5.6, 8, 3), (25, 11.5, 7.5)),
        Port("HDMI", Pos(12.4, -0.5, 1.75) * FRONT, (8, 11.2, 3.5)),
        Port(CARD, Pos(1.5, 16.9, 0.7) * LEFT, (12, 12, 1.4), (4, 11, 1)),
    ),
    chips=((27, 14, 15, 15, 1.2), (44, 14, 12, 12, 1.6), (63.7, 15, 4, 17, 1.2)),
    leds=((59.9, 7.1),),
)
PI_4 = Pi(
    "Pi 4",
    85,
    56,
    (
        *(_USB_C, _CARD_UNDERNEATH, _micro_hdmi(26), _micro_hdmi(39.5)),
        Port("jack", Pos(54, -2.5, 3) * FRONT, (15, 7, 6)),
        *(*_usb(1, 9), *_usb(3, 27), _ethernet(45.75)),
    ),
    # The processor, the display's and the camera's sockets, and the pins for power over Ethernet.
    chips=(
        (29.25, 32.5, 15, 15, 2.4),
        (4, 28, 3, 22, 5.5),
        (46.5, 11.5, 3, 22, 5.5),
        (61.5, 46.4, 5, 5, 8.5),
    ),
    leds=((1.1, 8), (1.1, 11.5)),
)
PI_5 = Pi(
    "Pi 5",
    85,
    56,
    (
        *(_USB_C, _CARD_UNDERNEATH, _micro_hdmi(25.8), _micro_hdmi(39.2)),
        *(_ethernet(10.2), *_usb(1, 29.1), *_usb(3, 47)),
    ),
    # The processor, the PCIe socket, and the fan's socket with its plug.
    chips=((32.5, 23.5, 17, 17, 2.4), (2, 30, 3, 13, 4), (66.7, 52, 3, 6, 7)),
    leds=((1.1, 13.3),),
    button=Port("power button", Pos(-0.45, 18.4, 1.9) * LEFT, (3, 4, 3)),
    cooler=True,
)
MODELS = {pi.name: pi for pi in (ZERO, PI_4, PI_5)}


@cache
def computer(pi: Pi) -> Thing:
    """Without `header`, since the model of the base board's socket has no holes for those pins."""
    outline = RectangleRounded(pi.length, pi.depth, 3, align=Align.MIN)
    bare = slab(outline - [Pos(*hole) * Circle(_HOLE / 2) for hole in pi.holes], (-THICKNESS, 0))
    (left, front), (right, back) = min(pi.pins), max(pi.pins)
    plastic = block((left - 1.27, right + 1.27), (front - 1.27, back + 1.27), (0, PIN_PLASTIC))
    solder = block((left - 0.8, right + 0.8), (front - 0.8, back + 0.8), (-THICKNESS - _SOLDER, -THICKNESS))
    chips = [block((x - a / 2, x + a / 2), (y - b / 2, y + b / 2), (0, up)) for x, y, a, b, up in pi.chips]
    shells = [port.mouth * (_behind(port.shell) - port.nose) for port in pi.ports]
    lights = [block((x - 0.5, x + 0.5), (y - 0.8, y + 0.8), (0, 0.6)) for x, y in pi.leds]
    buttons = [pi.button.mouth * _behind(pi.button.shell)] if pi.button else []
    trim = {BLACK: [plastic, *chips], STEEL: [solder, *shells], _WHITE: [*lights, *buttons]}
    return Thing("Pi", bare, _GREEN, trim={colour: Compound(shapes) for colour, shapes in trim.items()})


@cache
def header(pi: Pi) -> Thing:
    """The pins that go into the base board's socket."""
    pins = [block((x - 0.32, x + 0.32), (y - 0.32, y + 0.32), (PIN_PLASTIC, PIN_HEIGHT)) for x, y in pi.pins]
    return Thing("Pi's header", Compound(pins), GOLD)


@cache
def cooler() -> Thing:
    """The Pi 5's Active Cooler. It is 13.7 high from the tips of its two pins, which go through the Pi."""
    top, hub, pins = 9.8, (43, 34), ((3.5, 9.5), (61.5, 46.5))
    plate = block((7, 58), (16, 49.25), (2.4, 4)) + block((3.5, 30), (7, 16), (3.5, 4.5))
    fins = [block((x, x + 1.5), (7, 49.25), (4, top)) for x in range(8, 28, 3)]
    fan = block((28, 58), (19.25, 49.25), (4, top)) - rod(hub, 21, (5, top)) + rod(hub, 12, (4, top))
    heads = [rod(pin, 5.5, (2.4, top)) for pin in pins]
    tips = [rod(pin, 4, (top - 13.7, -THICKNESS)) for pin in pins]
    return Thing("Active Cooler", plate + fins, STEEL, trim={_WHITE: Compound([*heads, *tips]), BLACK: fan})


@cache
def plug(port: Port) -> Thing:
    """Pushed home."""
    assert port.body
    shape = port.nose + Pos(X=port.body[0]) * _behind(port.body)
    return Thing(port.name, shape, "#c0392b" if port.name == CARD else BLACK, place=port.mouth)


def _behind(size: Size) -> Shape:
    return block((-size[0], 0), (-size[1] / 2, size[1] / 2), (-size[2] / 2, size[2] / 2))
