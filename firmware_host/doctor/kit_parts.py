"""The kit's parts, as its silkscreen names them, and what to do about each fault. It has no wires to move."""

from firmware_host.doctor.checking import Subject
from firmware_host.service import NAME
from hardware.layout import EXPANDER_ADDRESS, MULTIPLEXER_ADDRESS, Sockets

_SEAT_IT = "Switch off, and press the base board onto all 40 pins of the Pi"
_SWAP_IT = "Try another cable, then another socket: the fault follows the part that has it"
_FOLLOW_THE_CABLE = "Follow its cable to the base board. The sockets are numbered, and the seats go clockwise"
_SUPPLY = "Use the Pi's official supply, with no extension of its lead"


def _joints_of(*chips: str) -> str:
    return f"Check the solder joints of {' and '.join(chips)}, and that pin 1 is at its mark"


BASE_BOARD = Subject(
    "base board",
    "J1, on the Pi's header",
    {
        "missing": (
            "It is not on the header, it is one pin or one row off, or SDA or SCL of U3 and U4 is shorted",
            f"{_SEAT_IT}. Then look for a bridge of solder at legs 12 and 13 of both",
        )
    },
)
NO_BASE_BOARD = BASE_BOARD.warning(
    "not-found",
    "none was found at the start, so this is a table of phones",
    "This Pi has no kit, which is fine; or the kit's base board is loose, or one pin or one row off",
    f"{_SEAT_IT}, if you have the kit. The table looks again at each start",
)
SCREENS_BUS = Subject(
    "screens' bus",
    "U1, the buffer",
    {"held-low": ("SDA or SCL is shorted on the base board, where no cable reaches", _joints_of("U1", "U2"))},
)
MULTIPLEXER = Subject(
    "screens' multiplexer",
    f"U2, at {MULTIPLEXER_ADDRESS:#x}",
    {
        "missing": (
            "The buffer U1 passes nothing on, or U2 has no power or is held in reset",
            f"{_joints_of('U1', 'U2')}. If the base board failed too, begin there",
        ),
        "address": ("One of its three address legs is not on ground", _joints_of("U2")),
        "bypassed": ("One of its channels is bridged to the bus", _joints_of("U2")),
    },
)
RESET = Subject(
    "RESET of the multiplexer",
    "from U4 to U2",
    {"dead": ("That line is open, so one shorted screen would freeze the others", _joints_of("U2", "U4"))},
)
UART_SWITCHES = Subject(
    "readers' switches",
    "U5 and U6",
    {
        "silent": (
            "Every PN532 is set to I2C or SPI, the UART is not set up, or U5 or U6 does not pass it on",
            f"Set the PN532s to HSU, and run `{NAME} doctor system`. {_joints_of('U5', 'U6')}",
        )
    },
)
BUZZER = Subject(
    "buzzer", "BZ1", {"silent": ("It is not soldered, or is not a plain piezo", "Check both its joints")}
)
SERVO = Subject(
    "servo",
    "J2",
    {
        "still": (
            "Its plug is out, reversed or one pin off, or its limiter, U7, gives it no power",
            "Switch off, and plug it onto J2 with orange and brown as the board marks them. "
            f"If it still does not move, try another servo. {_joints_of('U7')}",
        )
    },
)
POWER = Subject(
    "power",
    "the Pi's 5 V",
    {"under-voltage": ("One supply feeds everything, and it is too weak or its lead too thin", _SUPPLY)},
)


def expanders(sockets: Sockets) -> dict[int, Subject]:
    return {
        address: Subject(
            f"{whose} expander",
            f"{chip}, an MCP23017 at {address:#x}",
            {"missing": ("It has no power, or an address leg or its RESET is loose", _joints_of(chip))},
        )
        for address, whose, chip in ((EXPANDER_ADDRESS, "lights'", "U3"), (sockets.address, "sockets'", "U4"))
    }


def socket(number: int) -> Subject:
    return Subject(
        f"socket {number}",
        f"J1{number}",
        {
            "overloaded": (
                f"Its cable or its seat shorts the 5 V, so the limiter U1{number} holds it back",
                "Unplug it. Look for a crushed cable, a spilt drink, and a module or JP1 the wrong way round",
            ),
            "unnoticed": ("The line from its pin 16 to U4 is open", _joints_of("U4")),
        },
    )


def _in_socket(number: int, name: str, advice: dict[str, tuple[str, str]]) -> Subject:
    return Subject(name, f"socket {number} (J1{number})", advice)


def screen(number: int, name: str) -> Subject:
    jumpers = "its seat board's two power jumpers, JP1, do not match the order of its GND and VCC"
    return _in_socket(
        number,
        name,
        {
            "missing": (
                f"It is not pushed home, or {jumpers}",
                f"Unplug the seat, and set JP1 as the screen's pins are labelled. {_SWAP_IT}. "
                "If no seat board finds this screen, it may answer too weakly: see Limits in docs/kit.md",
            ),
            "held-low": (
                f"Its SDA or SCL is shorted, or it has no power because {jumpers}",
                f"Unplug the seat, and check JP1. {_SWAP_IT}",
            ),
            "swapped": ("That seat is in another socket", _FOLLOW_THE_CABLE),
            "too-fast": ("It is longer than 1.5 m, or a plug is badly pressed on", _SWAP_IT),
            "spare-screen": ("The config says that this seat has none", "Take that line out of the config"),
        },
    )


def reader(number: int, name: str) -> Subject:
    return _in_socket(
        number,
        name,
        {
            "silent": (
                "Its two switches are not set to HSU, or it is not pushed home on the seat board",
                f"Unplug the seat, set both switches to off (0), and plug it in again. {_SWAP_IT}",
            ),
            "swapped": (
                "That seat is in another socket, or a select line of U5 and U6 is stuck",
                _FOLLOW_THE_CABLE,
            ),
            "slow": ("Its line is noisy, or the Pi is busy", _SWAP_IT),
            "weak": ("The card was lifted, or metal or another pad is near", "Move the seat, and try again"),
        },
    )


def button(number: int, name: str) -> Subject:
    return _in_socket(
        number,
        name,
        {
            "stuck": (
                "Its cap is jammed, or its wire touches another in a plug",
                f"Free the cap. {_SWAP_IT}",
            ),
            "dead": ("It is not soldered, or a plug is badly pressed on", f"Check its joints. {_SWAP_IT}"),
            "swapped": (
                "That seat is in another socket, or two wires touch in a plug",
                f"{_FOLLOW_THE_CABLE}. {_SWAP_IT}",
            ),
        },
    )


def light(number: int, name: str) -> Subject:
    return _in_socket(
        number,
        name,
        {
            "dark": (
                "It is in backwards, or a plug is badly pressed on",
                f"Its short leg goes in the square pad. {_SWAP_IT}",
            ),
            "bridged": ("Their wires touch in a plug, or their legs of U3 are bridged", _SWAP_IT),
            "swapped": (
                "That seat is in another socket, or its two LEDs are in each other's places",
                f"Compare the LEDs with the seat board's labels. {_FOLLOW_THE_CABLE}",
            ),
        },
    )
