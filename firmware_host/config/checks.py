"""The mistakes in a config that no single key shows. Each check raises Malformed."""

from pathlib import Path

from engine.seats import FEWEST_SEATS, MOST_SEATS
from engine.shapes import Malformed, quoted, unknown
from firmware_host.config.shape import HEADER_PORTS, LONGEST_NAME, Config, SeatPins
from firmware_host.games import GAMES
from firmware_host.text import printable
from hardware.layout import BUZZER_PIN, EXPANDER_PINS, LAYOUTS, SERVO_PIN, SpiDevice, header_pin
from hardware.readers import device_of, which_port
from hardware.readers.fitting import why_unfit
from hardware.readers.kinds import KINDS

_LONGEST_PATH = 4096


def check_config(config: Config) -> None:
    if config.board == "auto" and not config.sockets:
        raise Malformed(
            f'board = "auto" looks only for the kit, and the layout {config.layout} is wired by hand. '
            'Say board = "pi", or leave layout out.'
        )
    if config.sockets:
        _check_the_kit(config)
    for check in (_check_seats, _check_ports, _check_the_rc522, _check_pins, _check_pages, _check_rules):
        check(config)
    if not config.broker and (config.mqtt_user or config.mqtt_password or config.mqtt_ca):
        raise Malformed('mqtt_user, mqtt_password and mqtt_ca need a broker. Add mqtt = "mqtt://HOST:PORT".')


def _check_the_kit(config: Config) -> None:
    if config.board == "none":
        raise Malformed(
            'the kit is a board, and this has board = "none". Say board = "pi", or leave layout out.'
        )
    moved = {
        "reset_pin": config.reset_pin is not None,
        "servo_pin": config.servo_pin != SERVO_PIN,
        "buzzer_pin": config.buzzer_pin != BUZZER_PIN,
        **{f"the pins of seat {number}": seat.pins != SeatPins() for number, seat in config.seats.items()},
    }
    for key in (key for key, is_moved in moved.items() if is_moved):
        raise Malformed(f"on the kit, the base board settles every pin. Leave {key} out.")
    for number, seat in config.seats.items():
        if seat.port and Path(seat.port).name in HEADER_PORTS:
            raise Malformed(
                f"the port of seat {number} is the header's UART, which all the kit's sockets share. "
                "Leave the port out, and the seat has the PN532 in its socket."
            )
        if config.is_for_a_pi and seat.reader and KINDS[seat.reader].bus == "spi":
            raise Malformed(
                f"seat {number} has an RC522, and the kit's buttons take the pins of SPI. "
                "Leave its reader and port out, and it has the PN532 in its socket."
            )
        if config.is_for_a_pi and seat.reader not in (None, "pn532") and seat.port is None:
            raise Malformed(
                f'seat {number} has reader = "{seat.reader}" and no port, and a socket takes only a PN532. '
                "Give it the port of that reader, or leave the reader out."
            )


def _check_seats(config: Config) -> None:
    # Real sockets are seats whether or not they are named. Emulated ones have only the named seats in them.
    count = len(config.seats if config.is_for_a_pi else config.seat)
    if not FEWEST_SEATS <= count <= MOST_SEATS:
        raise Malformed(
            f"a table has {FEWEST_SEATS} to {MOST_SEATS} seats, and this has {count}. "
            "Give each seat one [[seat]]."
        )
    if max(config.panels, default=0) > (most := len(LAYOUTS[config.layout].buttons)):
        raise Malformed(
            f"the layout {config.layout} has pins for {most} seats, and there are {count}. "
            'Wire the LEDs to an MCP23017, and put layout = "expander" at the top; '
            "or give the last seats panel = false, and play there by phone."
        )
    for number, seat in config.seats.items():
        if len(seat.name) > LONGEST_NAME or printable(seat.name) != seat.name:
            raise Malformed(f"the name of seat {number} must be one line of up to {LONGEST_NAME} characters.")


def _check_ports(config: Config) -> None:
    users: dict[str, int] = {}
    for number, seat in config.seats.items():
        if seat.baud and (not seat.reader or KINDS[seat.reader].speed_is_fixed):
            has = f"a {KINDS[seat.reader].title}, whose speed is fixed" if seat.reader else "no reader"
            raise Malformed(f"seat {number} has a baud and {has}. Leave the baud out.")
        if seat.port is not None and not _is_a_name(seat.port):
            raise Malformed(
                f"the port of seat {number}, {quoted(seat.port)}, is no path. "
                f"Give it {which_port(KINDS[seat.reader].bus if seat.reader else 'serial')}."
            )
        if seat.reader and (why := why_unfit(seat.reader, seat.port, f" of seat {number}")):
            raise Malformed(why)
        if seat.port is None:
            if seat.reader and config.board != "simulated" and not config.sockets:
                board = "a Pi" if config.is_for_a_pi else 'board = "none"'
                bus = KINDS[seat.reader].bus
                or_else = "" if bus == "spi" else ", or leave the reader out and run `liars-table setup`"
                raise Malformed(
                    f"the reader of seat {number} has no port, and {board} emulates nothing. "
                    f"Give it {which_port(bus)}{or_else}."
                )
        elif seat.reader is None:
            raise Malformed(
                f'seat {number} has a port but no reader. Add reader = "pn532", or leave the port out.'
            )
        elif (first := users.setdefault(device_of(seat.port), number)) != number:
            raise Malformed(
                f"seats {first} and {number} have the same port, {seat.port}. Each reader needs its own; "
                "to share a pad, leave the reader out of one seat."
            )


def _is_a_name(port: str) -> bool:
    return 0 < len(port.strip()) <= _LONGEST_PATH and printable(port) == port


def _check_the_rc522(config: Config) -> None:
    on_spi = [(seat, plug) for seat, plug in config.plugs.items() if plug.kind.bus == "spi"]
    if config.is_for_a_pi and on_spi and not config.spi:
        seat, plug = on_spi[0]
        raise Malformed(
            f"the RC522 of seat {seat} is on {plug.port}, which is not one of the table's SPI devices. "
            f"Give it {which_port('spi')}."
        )
    if config.is_for_a_pi and len(on_spi) > 1:
        raise Malformed(
            f"seats {on_spi[0][0]} and {on_spi[1][0]} each have an RC522, and a table takes one. "
            "Leave the reader out of the other seats, and they share it."
        )


def _check_pins(config: Config) -> None:
    if config.board == "none":
        return
    if config.servo_on_hardware_pwm and config.servo_pin != SERVO_PIN:
        raise Malformed(
            f'the hardware PWM is on GPIO {SERVO_PIN}. For another servo_pin, add servo_pwm = "software".'
        )
    wiring = config.wiring
    for seat, pins in wiring.leds.items():
        if wiring.leds_on_expander and max(pins) >= EXPANDER_PINS:
            raise Malformed(
                f"the LEDs of seat {seat} are on the MCP23017, which has no pin {max(pins)}. "
                "Use 0 to 7 for GPA0 to GPA7, and 8 to 15 for GPB0 to GPB7."
            )
    users = {header_pin(pin): job for pin, job in config.readers_pins.items()}
    for wire, job in wiring.jobs():
        if users.setdefault(wire, job) != job:
            cure = (
                _room_for(config.spi) if config.spi and "RC522" in users[wire] else "Move one to a free pin"
            )
            raise Malformed(f"{wire} is given to both {users[wire]} and {job}. {cure}.")


def _room_for(spi: SpiDevice) -> str:
    return (
        f"The RC522 needs GPIO {min(spi.pins.values())} to {max(spi.pins.values())}: move what is there with "
        'the seat\'s `pins`. With up to three panels, port = "/dev/spidev1.0" needs nothing moved'
    )


def _check_pages(config: Config) -> None:
    if config.lan and config.web is None:
        raise Malformed("lan opens the pages, and none are served. Add web = 8080, or leave lan out.")
    if config.cards == "dealt" and not config.phones:
        raise Malformed(
            'cards = "dealt" shows each hand on a phone, and phones are off. '
            'Add phones = true, or use cards = "plain".'
        )


def _check_rules(config: Config) -> None:
    for name in config.rules:
        if name not in GAMES:
            raise Malformed(unknown("game", name, GAMES, "rules"))
        config.setup().rules(GAMES[name], {})
