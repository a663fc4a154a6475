"""The pin tables, the harness, the header pictures and the code must describe the same table."""

import re
from collections import defaultdict
from decimal import Decimal
from functools import cache
from itertools import pairwise
from xml.etree import ElementTree

import pytest
import yaml
from gpiozero.pins.pi import PiBoardInfo

from hardware.layout import (
    BUTTONS,
    BUZZER_PIN,
    BY_HAND,
    COLOURS,
    EXPANDER_ADDRESS,
    LAYOUTS,
    MULTIPLEXER_ADDRESS,
    SCREEN_ADDRESS,
    SERVO_PIN,
    SPI_DEVICES,
)
from tools.header import header_pictures
from tools.wiring import WIRING, stamp

SVG = "{http://www.w3.org/2000/svg}"
SOURCES = sorted(path.stem for path in WIRING.glob("*.yml"))
COMMON = ("2-power", "3-multiplexer", "5-servo-buzzer")
GPIO_READERS = ("6-reader-gpio-pn532", "6-reader-gpio-5v")

HEADER = {number: pin.name for number, pin in PiBoardInfo.from_revision(0xC03114).headers["J8"].pins.items()}
PHYSICAL = {name: number for number, name in HEADER.items() if name.startswith("GPIO")}
MCP23017_LEGS = {
    **{f"GPB{bit}": 1 + bit for bit in range(8)},
    **{"VDD": 9, "VSS": 10, "SCL": 12, "SDA": 13, "A0": 15, "A1": 16, "A2": 17, "RESET": 18},
    **{f"GPA{bit}": 21 + bit for bit in range(8)},
}
SIGNALS = {
    "I²C SDA": "GPIO2",
    "I²C SCL": "GPIO3",
    "reader RXD": "GPIO14",
    "reader TXD": "GPIO15",
    "servo": f"GPIO{SERVO_PIN}",
    "buzzer": f"GPIO{BUZZER_PIN}",
}

each_layout = pytest.mark.parametrize("layout", BY_HAND)


def seat_pins(layout):
    """What the code drives, as {seat: {"NEXT": "GPIO4", ..., "green": "GPA0"}}."""
    wanted = LAYOUTS[layout]

    def led(pin):
        return f"GP{'AB'[pin // 8]}{pin % 8}" if wanted.leds_on_expander else f"GPIO{pin}"

    return {
        seat: {button.upper(): f"GPIO{pin}" for button, pin in zip(BUTTONS, buttons, strict=True)}
        | {colour: led(pin) for colour, pin in zip(COLOURS, wanted.leds[seat], strict=True)}
        for seat, buttons in wanted.buttons.items()
    }


@cache
def source(name):
    return yaml.safe_load((WIRING / f"{name}.yml").read_text("utf-8"))


def numbered(connector):
    """A connector's pins as {number: name}. A pin without a number stands for both."""
    labels = connector.get("pinlabels") or connector["pins"]
    return dict(zip(connector.get("pins") or range(1, len(labels) + 1), labels, strict=True))


def expand(entry):
    """One column of a WireViz connection set, as (designator, pin) for each wire."""
    if not isinstance(entry, dict):
        return [(each, None) for each in (entry if isinstance(entry, list) else [entry])]
    ((designator, pins),) = entry.items()
    spans = [re.fullmatch(r"(\d+)-(\d+)", str(pin)) for pin in pins]
    return [
        (designator, each)
        for pin, span in zip(pins, spans, strict=True)
        for each in (range(int(span[1]), int(span[2]) + 1) if span else [pin])
    ]


class Harness:
    """The copper of some diagrams. A terminal is (part, pin); a two-legged part has a left and a right."""

    def __init__(self, *names):
        self.types, self.labels, self._links = {}, {}, defaultdict(set)
        for name in names:
            self.add(name)

    def add(self, name, prefix=""):
        for columns in source(name)["connections"]:
            columns = [expand(entry) for entry in columns]
            wires = max(map(len, columns))
            for row in zip(*(each * wires if len(each) == 1 else each for each in columns), strict=True):
                stops = [self._sides(name, prefix, *stop) for stop in row if stop[0] != "--"]
                for (_, right), (left, _) in pairwise(stops):
                    self.join(right, left)

    def _sides(self, name, prefix, designator, pin):
        template, part = designator.partition(".")[0], prefix + designator.rpartition(".")[2]
        if template in source(name)["cables"]:
            return ((f"{name} {part}", pin),) * 2
        connector = source(name)["connectors"][template]
        self.types[part] = connector["type"]
        if connector.get("style") == "simple":
            return (part, "left"), (part, "left" if connector["type"] == "joint" else "right")
        pins = numbered(connector)
        (number,) = [number for number, label in pins.items() if pin in (number, label)]
        self.labels[part, number] = pins[number]
        return ((part, number),) * 2

    def join(self, one, other):
        self._links[one].add(other)
        self._links[other].add(one)

    def net(self, terminal):
        """Every terminal of a part that is joined to this one by wire alone, and itself."""
        found, edge = set(), {terminal}
        while edge:
            found |= edge
            edge = {other for each in edge for other in self._links[each]} - found
        return {each for each in found if each[0] in self.types}

    def pins(self, terminal):
        """The names of the pins of the Pi and its two chips that this terminal is joined to."""
        chips = ("Pi", "MCP23017", "TCA9548A")
        return {self.labels[each] for each in self.net(terminal) if each[0] in chips}

    def header(self, terminal):
        return {HEADER[pin] for part, pin in self.net(terminal) if part == "Pi"}

    def through(self, value, terminal):
        """The far leg of a resistor, which must be all that this terminal is joined to."""
        ((resistor, side),) = self.net(terminal) - {terminal}
        assert self.types[resistor] == value
        return resistor, "left" if side == "right" else "right"


@cache
def built(layout):
    """A whole table, with a panel plugged into every socket."""
    harness = Harness(*COMMON, *(name for name in SOURCES if name.startswith(f"4-{layout}")))
    for seat in LAYOUTS[layout].buttons:
        harness.add("1-seat-panel", prefix=f"{seat} ")
        for pin in range(1, 11):
            harness.join((f"{seat} Plug", pin), (f"Seat{seat}", pin))
            if ("EverySeat", pin) in harness.labels:
                harness.join(("EverySeat", pin), (f"Seat{seat}", pin))
    return harness


def table(page, heading):
    """The first table under a heading, as rows of cells, with its head."""
    section = (WIRING / page).read_text("utf-8").split(f"# {heading}\n")[1]
    head, _, *rows = re.search(r"(^\|.*\n)+", section, re.MULTILINE)[0].splitlines()
    return [[cell.strip(" `*") for cell in row.split("|")[1:-1]] for row in (head, *rows)]


def picture(layout):
    """The words that a header picture shows, as {physical pin: (name, use)}."""
    groups = ElementTree.parse(WIRING / f"header-{layout}.svg").iter(f"{SVG}g")
    texts = ([text.text for text in group.iter(f"{SVG}text")] for group in groups)
    return {int(number): (name, "".join(use)) for number, name, *use in texts}


@each_layout
def test_each_button_and_led_runs_from_its_pin_through_470_ohms_to_ground(layout):
    harness = built(layout)
    for seat, pins in seat_pins(layout).items():
        for name, pin in pins.items():
            part = f"{seat} {name}"
            assert harness.types[part] == f"{name} {'LED' if name in COLOURS else 'button'}"
            assert harness.pins(harness.through("470 Ω", (part, "left"))) == {pin}, part
            assert harness.header((part, "right")) == {"GND"}, part


@each_layout
def test_each_screen_has_power_and_its_own_channel(layout):
    harness = built(layout)
    for seat in LAYOUTS[layout].buttons:
        screen = f"{seat} Screen"
        assert harness.pins((screen, "SDA")) == {f"SD{seat - 1}"}
        assert harness.pins((screen, "SCL")) == {f"SC{seat - 1}"}
        assert harness.header((screen, "VCC")) == {"3V3"}
        assert harness.header((screen, "GND")) == {"GND"}
        assert f"0x{SCREEN_ADDRESS:X}" in harness.types[screen]


@pytest.mark.parametrize(
    ("chip", "high", "low", "lowest", "address"),
    [
        ("TCA9548A", ("VIN", "RST"), "GND", 0x70, MULTIPLEXER_ADDRESS),
        ("MCP23017", ("VDD", "RESET"), "VSS", 0x20, EXPANDER_ADDRESS),
    ],
)
def test_each_chip_is_on_the_bus_and_strapped_to_its_address(chip, high, low, lowest, address):
    harness = built("expander")
    reaches = {name: harness.header(pin) for pin, name in harness.labels.items() if pin[0] == chip}
    wanted = {"SDA": "GPIO2", "SCL": "GPIO3", low: "GND", **dict.fromkeys(high, "3V3")}
    wanted |= {f"A{bit}": "3V3" if (address - lowest) >> bit & 1 else "GND" for bit in range(3)}
    assert {name: pins for name, pins in reaches.items() if pins} == {n: {p} for n, p in wanted.items()}
    assert f"0x{address:X}" in harness.types[chip]


def test_the_servo_shares_only_its_ground_with_the_pi():
    harness = built("direct")
    assert harness.pins(harness.through("470 Ω", ("Servo", "signal"))) == {SIGNALS["servo"]}
    assert harness.net(("Servo", "5V")) == {("Servo", "5V"), ("Supply", "5V")}
    assert harness.header(("Servo", "GND")) == harness.header(("Supply", "GND")) == {"GND"}


def test_the_buzzer_is_on_its_pin():
    harness = built("direct")
    assert harness.pins(harness.through("470 Ω", ("Buzzer", "plus"))) == {SIGNALS["buzzer"]}
    assert harness.header(("Buzzer", "minus")) == {"GND"}


def test_a_pn532_on_the_header_runs_on_3v3_with_its_lines_crossed():
    harness = Harness("6-reader-gpio-pn532")
    reaches = [harness.header(("PN532", pin)) for pin in ("VCC", "GND", "TXD", "RXD")]
    assert reaches == [{"3V3"}, {"GND"}, {SIGNALS["reader TXD"]}, {SIGNALS["reader RXD"]}]


def test_a_5v_reader_reaches_the_header_only_through_a_divider():
    harness = Harness("6-reader-gpio-5v")
    tap = harness.through(harness.types["Upper"], ("Reader", "data"))
    assert harness.header(tap) == {SIGNALS["reader TXD"]}
    assert ("Lower", "right") in harness.net(tap)
    assert harness.header(("Lower", "left")) == harness.header(("Reader", "GND")) == {"GND"}
    assert harness.header(("Reader", "5V")) == {"5V"}
    upper, lower = (float(harness.types[part].removesuffix(" kΩ")) for part in ("Upper", "Lower"))
    assert 2.8 < 5.1 * lower / (upper + lower) <= 3.3


@pytest.mark.parametrize(
    ("reader", "wanted"),
    [
        ("PN532", {"GND": "GND", "VCC": "5V", "TXD": "RXD", "RXD": "TXD"}),
        ("RDM6300", {"GND": "GND", "5V": "5V", "TX": "RXD"}),
        ("ID12", {1: "GND", 7: "GND", 2: "5V", 11: "5V", 9: "RXD"}),
        ("Parallax", {"GND": "GND", "/ENABLE": "GND", "VCC": "5V", "SOUT": "RXD"}),
    ],
)
def test_each_reader_talks_to_its_adapter(reader, wanted):
    harness = Harness("6-readers-usb")
    for pin, far in wanted.items():
        assert [each for part, each in harness.net((reader, pin)) if part != reader] == [far]


def test_the_harness_gives_pins_their_true_names():
    truths = {
        "Pi": HEADER,
        "MCP23017": {leg: name for name, leg in MCP23017_LEGS.items()},
        **dict.fromkeys(("Socket", "EverySeat"), numbered(source("1-seat-panel")["connectors"]["Plug"])),
    }
    drawn = [(name, *each) for name in SOURCES for each in source(name)["connectors"].items()]
    assert truths.keys() <= {part for _, part, _ in drawn}
    for name, part, connector in drawn:
        if part in truths:
            assert numbered(connector).items() <= truths[part].items(), name


@each_layout
def test_the_pin_table_matches_the_code(layout):
    head, *rows = table("README.md", f"Layout `{layout}`")
    numbers = PHYSICAL | MCP23017_LEGS
    assert [dict(zip(head, row, strict=True)) for row in rows] == [
        {"seat": str(seat), "screen": f"channel {seat - 1}"}
        | {part: f"{pin} ({numbers[pin]})" for part, pin in pins.items()}
        for seat, pins in seat_pins(layout).items()
    ]


@each_layout
def test_the_table_of_shared_pins_matches_the_pictures(layout):
    listed = {part: pin for part, pin, _ in table("README.md", "Both layouts")[1:]}
    shown = {use: f"{name} ({number})" for number, (name, use) in picture(layout).items()}
    assert SIGNALS.keys() <= listed.keys()
    assert listed.items() <= shown.items()


def test_the_table_of_addresses_matches_the_code():
    listed = {part: int(address, 16) for part, address, _ in table("README.md", "I²C addresses")[1:]}
    assert listed == {
        "TCA9548A": MULTIPLEXER_ADDRESS,
        "MCP23017": EXPANDER_ADDRESS,
        "screens": SCREEN_ADDRESS,
    }


def test_the_table_of_the_seat_plug_matches_the_harness():
    (_, *numbers), (_, *names) = table("README.md", "The seat plug")
    plug = source("1-seat-panel")["connectors"]["Plug"]
    assert dict(zip(map(int, numbers), names, strict=True)) == numbered(plug)


@each_layout
def test_the_header_picture_matches_the_code_and_the_harness(layout):
    shown = picture(layout)
    assert {number: name for number, (name, _) in shown.items()} == HEADER

    seats = {
        f"seat {seat} {part}": pin for seat, pins in seat_pins(layout).items() for part, pin in pins.items()
    }
    wanted = {pin: use for use, pin in (SIGNALS | seats).items() if pin in PHYSICAL}
    assert {name: use for name, use in shown.values() if use and name in PHYSICAL} == wanted

    wired = {
        pin for each in (built(layout), Harness(*GPIO_READERS)) for part, pin in each.labels if part == "Pi"
    }
    assert {number for number, (_, use) in shown.items() if use} == wired


def test_no_two_parts_share_a_pin_in_the_code():
    for layout in BY_HAND:
        pins = [*SIGNALS.values(), *(pin for seat in seat_pins(layout).values() for pin in seat.values())]
        assert len(pins) == len(set(pins)), layout


@pytest.mark.parametrize("name", SOURCES)
def test_no_diagram_is_stale(name):
    first_line = (WIRING / f"{name}.svg").read_text("utf-8").partition("\n")[0]
    assert first_line == stamp(WIRING / f"{name}.yml"), "redraw it: python -m tools.wiring"


def test_no_header_picture_is_stale():
    stale = [name for name, svg in header_pictures().items() if (WIRING / name).read_text("utf-8") != svg]
    assert not stale, "redraw them: python -m tools.wiring"


def test_every_picture_has_a_background_for_dark_pages():
    for path in WIRING.glob("*.svg"):
        drawn = ElementTree.parse(path).findall("./*") + ElementTree.parse(path).findall(f"./{SVG}g/*")
        ground = next(each for each in drawn if each.tag in (f"{SVG}rect", f"{SVG}polygon"))
        assert ground.get("fill") in ("white", "#ffffff"), path.name


def test_the_folder_holds_just_the_sources_and_what_its_pages_link_to():
    pages = "".join(path.read_text("utf-8") for path in WIRING.glob("*.md"))
    linked = set(re.findall(r"\]\(([\w.-]+)\)", pages))
    assert {path.name for path in WIRING.iterdir()} == {"README.md", *linked, *(f"{n}.yml" for n in SOURCES)}


def test_the_parts_list_adds_up():
    _, *rows, total = table("parts.md", "Parts")
    for size in (2, 3, 4):
        assert sum(Decimal(row[1]) * int(row[size]) for row in rows) == Decimal(total[size])


def test_the_rc522s_pins_match_the_code():
    head, *rows = table("README.md", "The RC522")
    assert {row[0].strip("`"): dict(zip(head[1:5], row[1:5], strict=True)) for row in rows} == {
        port: {name: f"GPIO{pin} ({PHYSICAL[f'GPIO{pin}']})" for name, pin in device.pins.items()}
        for port, device in SPI_DEVICES.items()
    }
