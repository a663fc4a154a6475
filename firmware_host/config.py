"""The table's config, table.toml."""

import os
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.game import plain
from engine.phrases import listed
from engine.seats import FEWEST_SEATS, MOST_SEATS
from engine.shapes import TOO_MANY_DIGITS, Malformed, quoted, read_as, unknown
from firmware_host import Fault
from firmware_host.games import GAMES
from firmware_host.languages import ENGLISH, LANGUAGES
from firmware_host.model.setup import Setup
from firmware_host.text import printable, read_text
from hardware.layout import (
    BUTTONS,
    BUZZER_PIN,
    COLOURS,
    EXPANDER_PINS,
    LAYOUTS,
    PWM_CHANNELS,
    SERVO_PIN,
    SPI_DEVICES,
    UART_PINS,
    Layout,
    SpiDevice,
    header_pin,
)
from hardware.oled import Controller
from hardware.readers import FASTEST_BAUD, SLOWEST_BAUD, KindName
from hardware.readers.kinds import KINDS, Plug, seat_on

if TYPE_CHECKING:
    from firmware_host.broker import Broker

LONGEST_NAME = 64
_MOST_LINES_OR_DOTS, _LONGEST_PATH = 1000, 4096
SHORTEST_PULSE, LONGEST_PULSE = 500, 2500

#: The servo's pulse for each position of the hammer, in microseconds.
PULSES: Mapping[str, int] = {"rest": 1500, "cock": 1100, "click": 1600, "bang": 2000}

# Their values may be in capitals, as on the part.
_KEYWORDS = ("board", "layout", "backend", "servo_pwm", "phones", "reader", "controller")
_HEADER_PORTS = ("serial0", "ttyS0", "ttyAMA0")
_WHICH_PORT = {
    "serial": "Give it a port from /dev/serial/by-path, or leave the reader out and run `liars-table setup`",
    "keyboard": "Give it a port from /dev/input/by-path, or leave the reader out and run `liars-table setup`",
    "spi": 'Give it port = "/dev/spidev0.0", which is on GPIO 8 to 11, or "/dev/spidev1.0", on GPIO 18 to 21',
}

_MQTT_KEYS = ("mqtt", "mqtt_user", "mqtt_password", "mqtt_ca")
ESPEAK, PIPER = "espeak-ng", "piper"

# What word processors and web pages slip into text, unseen.
_PASTED = {
    "\u201c\u201d\u2018\u2019": 'Use straight quotes ("), not curly ones',
    "\u00a0\u202f\u200b": "It has a no-break or invisible space: type that line again",
}

Pulse = Annotated[int, Meta(ge=SHORTEST_PULSE, le=LONGEST_PULSE)]
TurnTimer = Annotated[int, Meta(ge=0, le=600)]
ChallengeWait = Annotated[float, Meta(ge=0, le=10)]
Pin = Annotated[int, Meta(ge=0, le=27)]


class BadConfig(Fault):
    """Starting again will not help."""


class SeatPins(Struct, frozen=True, forbid_unknown_fields=True):
    next: Pin | None = None
    ok: Pin | None = None
    liar: Pin | None = None
    green: Pin | None = None
    red: Pin | None = None


class Seat(Struct, frozen=True, forbid_unknown_fields=True):
    name: str = ""
    language: str | None = None
    reader: KindName | None = None
    port: str | None = None
    baud: Annotated[int, Meta(ge=SLOWEST_BAUD, le=FASTEST_BAUD)] | None = None
    panel: bool = True
    screen: bool = True
    controller: Controller = "ssd1306"
    pins: SeatPins = SeatPins()


class Revolver(Struct, frozen=True, forbid_unknown_fields=True):
    rest: Pulse | None = None
    cock: Pulse | None = None
    click: Pulse | None = None
    bang: Pulse | None = None


class OwnersChoices(Struct, frozen=True):
    """Made on the owner's page and kept with the state, since the service may not write its config."""

    seats: int = 0  # if more than the config has
    challenge_wait: ChallengeWait | None = None
    rules: dict[str, dict[str, Any]] = {}
    rules_set_after: int = 0  # this game
    language: str | None = None


class Config(Struct, frozen=True, forbid_unknown_fields=True):
    board: Literal["simulated", "pi", "none"]
    seat: tuple[Seat, ...] = ()
    language: str = ENGLISH
    layout: Literal["direct", "expander"] = "direct"
    backend: Literal["gpiod", "lgpio", "rpi.gpio"] = "gpiod"
    servo: bool = True
    servo_pwm: Literal["hardware", "software"] = "hardware"
    servo_pin: Pin = SERVO_PIN
    buzzer_pin: Pin = BUZZER_PIN
    reset_pin: Pin | None = None
    i2c_khz: Annotated[int, Meta(ge=10, le=400)] = 100
    revolver: Revolver = Revolver()
    challenge_wait: ChallengeWait = 1.0
    turn_timer: TurnTimer = 0
    web: Annotated[int, Meta(ge=1, le=65535)] | None = None
    lan: bool = False
    phones: bool | Literal["menu"] = False
    voice: str | None = None
    speaker: str | None = "default"
    mqtt: str | None = None
    mqtt_user: str | None = None
    mqtt_password: str | None = None
    mqtt_ca: str | None = None
    rules: dict[str, dict[str, Any]] = {}

    @property
    def broker(self) -> "Broker | None":
        if self.mqtt is None:
            return None
        from firmware_host.broker import broker_at  # a table without one need not load urllib

        return broker_at(self.mqtt, self.mqtt_user, self.mqtt_password, self.mqtt_ca)

    @property
    def seats(self) -> dict[int, Seat]:
        return dict(enumerate(self.seat, 1))

    @property
    def panels(self) -> dict[int, Seat]:
        """The seats that have buttons and lights, and perhaps a screen."""
        return {number: seat for number, seat in self.seats.items() if seat.panel and self.board != "none"}

    @property
    def screens(self) -> dict[int, Seat]:
        return {number: seat for number, seat in self.panels.items() if seat.screen}

    @property
    def has_a_servo(self) -> bool:
        return self.servo and self.board != "none"

    @property
    def names(self) -> dict[int, str]:
        return {number: seat.name.strip() or f"Seat {number}" for number, seat in self.seats.items()}

    @property
    def languages(self) -> dict[int, str]:
        return {number: seat.language or self.language for number, seat in self.seats.items()}

    @property
    def plugs(self) -> dict[int, Plug]:
        """The readers that have a port."""
        return {
            number: Plug(seat.reader, seat.port, seat.baud)
            for number, seat in self.seats.items()
            if seat.reader and seat.port
        }

    @property
    def wiring(self) -> Layout:
        """The layout, for the seats that there are, with the pins that the config moves."""
        layout, buttons, leds = LAYOUTS[self.layout], {}, {}
        for number, seat in self.panels.items():
            moved = plain(seat.pins)
            buttons[number] = tuple(moved.get(button, layout.button(number, button)) for button in BUTTONS)
            leds[number] = tuple(moved.get(colour, layout.led(number, colour)) for colour in COLOURS)
        servo = self.servo_pin if self.servo else None
        on_expander = layout.leds_on_expander and bool(leds)
        return Layout(buttons, leds, on_expander, self.buzzer_pin, servo, self.reset_pin)

    @property
    def pwm_pins(self) -> tuple[int, ...]:
        """The pins that the hardware PWM should have."""
        servo = self.servo_pin if self.servo and self.servo_pwm == "hardware" else None
        return tuple(pin for pin in PWM_CHANNELS if pin in (servo, self.buzzer_pin))

    @property
    def seats_on_the_uart(self) -> list[int]:
        """Whose reader is on the header's own serial port."""
        return [seat for seat, plug in self.plugs.items() if Path(plug.port).name in _HEADER_PORTS]

    @property
    def spi(self) -> SpiDevice | None:
        """Where the RC522 is, if one is on the header."""
        ports = (plug.port for plug in self.plugs.values() if plug.kind.bus == "spi")
        return next(filter(None, map(SPI_DEVICES.get, ports)), None)

    @property
    def readers_pins(self) -> dict[int, str]:
        """The header's pins that readers take, each with what for."""
        jobs = {pin: f"the reader of seat {seat}" for seat in self.seats_on_the_uart for pin in UART_PINS}
        return jobs | {
            pin: f"the RC522's {name}" for name, pin in (self.spi.pins if self.spi else {}).items()
        }

    def pulses(self, saved: Mapping[str, int]) -> dict[str, int]:
        """The config's, then those that the doctor saved, then the defaults."""
        return {**PULSES, **saved, **plain(self.revolver)}

    def with_found(self, fixed: Mapping[int, Plug], found: Mapping[int, Plug]) -> dict[int, Plug]:
        """A reader in the config wins, both its seat and its port."""
        usable = {
            seat: plug for seat, plug in found.items() if seat in self.seats and not seat_on(plug.port, fixed)
        }
        return dict(sorted({**usable, **fixed}.items()))

    def with_the(self, owners: OwnersChoices) -> "Config":
        """The owner's choices win. The seats that they add are for phones."""
        more = (Seat(panel=False),) * (owners.seats - len(self.seat))
        rules = self.rules | {game: self.rules.get(game, {}) | each for game, each in owners.rules.items()}
        wait = self.challenge_wait if owners.challenge_wait is None else owners.challenge_wait
        spoken = owners.language if owners.language in LANGUAGES else self.language
        return replace(self, seat=(*self.seat, *more), rules=rules, challenge_wait=wait, language=spoken)

    def setup(self, fast: bool = False) -> Setup:
        return Setup(
            names=self.names,
            games=GAMES,
            table_rules=self.rules,
            challenge_wait=self.challenge_wait,
            seats_to_find=tuple(number for number, seat in self.seats.items() if not seat.reader),
            servo=self.has_a_servo,
            fast=fast,
            turn_timer=self.turn_timer,
            phones=self.phones,
            without_a_panel=frozenset(self.seats.keys() - self.panels.keys()),
        )


def load_config(name: str) -> Config:
    if os.path.isfile(name) and not os.access(name, os.R_OK):  # noqa: PTH113, which never raises
        raise BadConfig(
            f"this user may not read {name}, which may hold a password. Run the command with sudo."
        )
    try:
        text = read_text(name, "config", most_mib=1)
    except Fault as error:
        raise BadConfig(str(error)) from None
    try:
        config = read_as(Config, _lower_keywords(_voice_and_mqtt_as_text(_parse(text))), noun="key")
        for check in (_check_seats, _check_ports, _check_the_rc522, _check_pins, _check_pages, _check_rules):
            check(config)
        _check_the_broker(config)
    except Malformed as error:
        raise BadConfig(f"{name}: {error}") from None
    # The service does not run in the config's folder.
    ca = config.mqtt_ca and str(Path(name).absolute().parent / config.mqtt_ca)
    return replace(config, mqtt_ca=ca)


def _parse(text: str) -> dict[str, Any]:
    # tomllib needs memory by the square of a key's parts, and a kilobyte for each table.
    settings = [line for line in map(str.strip, text.split("\n")) if line and not line.startswith("#")]
    if max(len(settings), sum(line.count(".") for line in settings)) > _MOST_LINES_OR_DOTS:
        raise Malformed(
            f"a config has at most {_MOST_LINES_OR_DOTS:,} lines of settings, and as many dots in them. "
            "This has more. Is it the right file?"
        )
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        pasted = (advice for marks, advice in _PASTED.items() if any(mark in text for mark in marks))
        advice = next(pasted, "Each line is a [heading] or key = value, with text in quotes and no key twice")
        # TOML names no line for a mistake in the last.
        where = str(error).replace(
            "at end of document", f"at its end, line {len(text.rstrip().splitlines())}"
        )
        raise Malformed(f"this is not TOML: {where}. {advice}.") from None
    except ValueError:
        raise Malformed(TOO_MANY_DIGITS) from None


def _voice_and_mqtt_as_text(config: dict[str, Any]) -> dict[str, Any]:
    for key in _MQTT_KEYS:
        if not isinstance(config.get(key, ""), str):  # the usual complaint would quote a password
            example = ', as in mqtt = "mqtt://HOST:PORT"' * (key == "mqtt")
            raise Malformed(f"{key} must be text in quotes{example}.")
    for key, if_true in (("voice", ESPEAK), ("speaker", "default")):
        if isinstance(config.get(key), bool):
            config[key] = if_true if config[key] else None
    if isinstance(config.get("voice"), str):
        config["voice"] = voice_called(config["voice"])
    if isinstance(speaker := config.get("speaker"), str) and not re.fullmatch(r"\w[ -~]{0,199}", speaker):
        raise Malformed(f"the speaker {quoted(speaker)} is no sound device. `aplay -L` lists them.")
    return config


def _lower_keywords(config: dict[str, Any]) -> dict[str, Any]:
    config.pop("controls", None)  # installed configs have this key, which no longer sets anything
    seats = config.get("seat", [])
    if isinstance(seats, dict):
        raise Malformed("[seat] needs two pairs of brackets. Begin each seat with [[seat]].")
    if str(config.get("phones", False)).strip().lower() not in ("true", "false", "menu"):
        raise Malformed('phones must be true or false, without quotes, or "menu".')
    for table in (config, *(seats if isinstance(seats, list) else ())):
        for key in _KEYWORDS:
            if isinstance(table, dict) and isinstance(table.get(key), str):
                table[key] = table[key].strip().lower()
        if isinstance(table, dict) and isinstance(table.get("language"), str):
            table["language"] = language_called(table["language"])
        if table is not config and isinstance(table, dict):
            if table.get("reader") == "none":
                del table["reader"]
            for key in table.keys() & set(Config.__struct_fields__) - set(Seat.__struct_fields__):
                raise Malformed(f'"{key}" is a key of the whole table. Move it above the first [[seat]].')
    return config


def language_called(name: str) -> str:
    """By its code, with or without a region as in de_AT, or by its own name. Raises Malformed."""
    typed = name.strip().lower().replace("_", "-")
    for code, own_name in LANGUAGES.items():
        if code == typed.split("-")[0] or typed == own_name.lower():
            return code
    known = listed([f'"{code}" ({own_name})' for code, own_name in LANGUAGES.items()])
    raise Malformed(f"the table does not speak the language {quoted(name)}. It has {known}.")


def voice_called(name: str) -> str:
    """Raises Malformed."""
    if re.fullmatch(r"[a-z]{2,3}_[A-Z]{2}-\w{1,40}-(x_low|low|medium|high)", name := name.strip()):
        return name
    if known := {"espeak": ESPEAK, ESPEAK: ESPEAK, PIPER: PIPER}.get(name.lower()):
        return known
    raise Malformed(
        f'there is no voice {quoted(name)}. Use "{ESPEAK}", "{PIPER}", '
        'or the name of a Piper voice such as "en_US-lessac-medium".'
    )


def _check_the_broker(config: Config) -> None:
    if not config.broker and (config.mqtt_user or config.mqtt_password or config.mqtt_ca):
        raise Malformed('mqtt_user, mqtt_password and mqtt_ca need a broker. Add mqtt = "mqtt://HOST:PORT".')


def _check_seats(config: Config) -> None:
    count = len(config.seat)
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
        if seat.port is None:
            if seat.reader and config.board != "simulated":
                board = "a Pi" if config.board == "pi" else 'board = "none"'
                raise Malformed(
                    f"the reader of seat {number} has no port, and {board} emulates nothing. "
                    f"{_WHICH_PORT[KINDS[seat.reader].bus]}."
                )
        elif seat.reader is None:
            raise Malformed(
                f'seat {number} has a port but no reader. Add reader = "pn532", or leave the port out.'
            )
        elif not 0 < len(seat.port.strip()) <= _LONGEST_PATH or printable(seat.port) != seat.port:
            raise Malformed(
                f"the port of seat {number}, {quoted(seat.port)}, is no path. See /dev/serial/by-path."
            )
        elif (first := users.setdefault(os.path.realpath(seat.port), number)) != number:
            raise Malformed(
                f"seats {first} and {number} have the same port, {seat.port}. Each reader needs its own; "
                "to share a pad, leave the reader out of one seat."
            )


def _check_the_rc522(config: Config) -> None:
    on_spi = [(seat, plug) for seat, plug in config.plugs.items() if plug.kind.bus == "spi"]
    if config.board == "pi" and on_spi and not config.spi:
        seat, plug = on_spi[0]
        raise Malformed(
            f"the RC522 of seat {seat} is on {plug.port}, which is not one of the table's SPI devices. "
            f'{_WHICH_PORT["spi"]}. One that an Arduino runs is reader = "lines".'
        )
    if config.board == "pi" and len(on_spi) > 1:
        raise Malformed(
            f"seats {on_spi[0][0]} and {on_spi[1][0]} each have an RC522, and a table takes one. "
            "Leave the reader out of the other seats, and they share it."
        )


def _check_pins(config: Config) -> None:
    if config.board == "none":
        return
    if config.servo and config.servo_pwm == "hardware" and config.servo_pin != SERVO_PIN:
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


def _check_rules(config: Config) -> None:
    for name in config.rules:
        if name not in GAMES:
            raise Malformed(unknown("game", name, GAMES, "rules"))
        config.setup().rules(GAMES[name], {})
