"""The keys of a config, and what follows from them."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict, force_setattr, replace

from engine.game import plain
from engine.seats import MOST_SEATS
from firmware_host.broker import Broker, broker_at
from firmware_host.config.owners_extras import ANY_SPEAKER, BrokerChoice, VoiceChoice
from firmware_host.config.pulses import PULSES
from firmware_host.games import GAMES
from firmware_host.languages import ENGLISH, LANGUAGES
from firmware_host.model.setup import Setup
from hardware.layout import (
    BUTTONS,
    BUZZER_PIN,
    COLOURS,
    LAYOUTS,
    PWM_CHANNELS,
    SERVO_PIN,
    SPI_DEVICES,
    UART_PINS,
    Layout,
    Sockets,
    SpiDevice,
)
from hardware.oled import Controller
from hardware.readers import FASTEST_BAUD, SLOWEST_BAUD, KindName
from hardware.readers.kinds import Plug, seat_on
from hardware.servo import LONGEST_PULSE, SHORTEST_PULSE

LONGEST_NAME = 64

HEADER_PORTS = ("serial0", "ttyS0", "ttyAMA0")
_KHZ_BY_HAND, _KHZ_OF_THE_KIT = 100, 400

Pulse = Annotated[int, Meta(ge=SHORTEST_PULSE, le=LONGEST_PULSE)]
TurnTimer = Annotated[int, Meta(ge=0, le=600)]
ChallengeWait = Annotated[float, Meta(ge=0, le=10)]
Pin = Annotated[int, Meta(ge=0, le=27)]


class SeatPins(Struct, frozen=True, forbid_unknown_fields=True):
    next: Pin | None = None
    ok: Pin | None = None
    liar: Pin | None = None
    green: Pin | None = None
    red: Pin | None = None


class Seat(Struct, frozen=True, forbid_unknown_fields=True):
    name: str = ""
    language: str | None = None
    reader: KindName | None = None  # on the kit, a PN532 with no port is the one in its socket
    port: str | None = None
    baud: Annotated[int, Meta(ge=SLOWEST_BAUD, le=FASTEST_BAUD)] | None = None
    panel: bool = True
    screen: bool = True
    controller: Controller | None = None  # the driver finds it out
    pins: SeatPins = SeatPins()


class HammerPulses(Struct, frozen=True, forbid_unknown_fields=True):
    rest: Pulse | None = None
    cock: Pulse | None = None
    click: Pulse | None = None
    bang: Pulse | None = None


class OwnersChoices(Struct, frozen=True):
    """Made on the owner's page and kept with the state, since the service may not write its config."""

    seats: int = 0  # if more than the config has
    challenge_wait: ChallengeWait | None = None
    rules: dict[str, dict[str, Any]] = {}
    rules_set_after: int = 0  # the number of the last game before they were saved
    language: str | None = None
    voice: VoiceChoice | None = None
    broker: BrokerChoice | None = None


class Config(Struct, frozen=True, forbid_unknown_fields=True):
    board: Literal["simulated", "pi", "none", "auto"]  # board/auto.py settles the last
    seat: tuple[Seat, ...] = ()
    language: str = ENGLISH
    layout: Literal["direct", "expander", "kit"] = "direct"
    backend: Literal["gpiod", "lgpio", "rpi.gpio"] = "gpiod"
    servo: bool = True
    servo_pwm: Literal["hardware", "software"] = "hardware"
    servo_pin: Pin = SERVO_PIN
    buzzer_pin: Pin = BUZZER_PIN
    reset_pin: Pin | None = None
    i2c_khz: Annotated[int, Meta(ge=10, le=400)] = 0  # the layout's own
    revolver: HammerPulses = HammerPulses()
    challenge_wait: ChallengeWait = 1.0
    turn_timer: TurnTimer = 0
    web: Annotated[int, Meta(ge=1, le=65535)] | None = None
    lan: bool = False
    address: str | None = None  # where phones reach the pages, if the table is not to find that itself
    phones: bool | Literal["menu"] = False
    cards: Literal["tagged", "plain", "dealt"] | None = None  # the lobby's first offer
    voice: str | None = None
    speaker: str | None = ANY_SPEAKER
    mqtt: str | None = None
    mqtt_user: str | None = None
    mqtt_password: str | None = None
    mqtt_ca: str | None = None
    rules: dict[str, dict[str, Any]] = {}

    def __post_init__(self) -> None:
        if not self.i2c_khz:
            force_setattr(self, "i2c_khz", _KHZ_OF_THE_KIT if self.sockets else _KHZ_BY_HAND)

    @property
    def sockets(self) -> Sockets | None:
        """Only the kit has them."""
        return LAYOUTS[self.layout].sockets

    @property
    def is_for_a_pi(self) -> bool:
        return self.board in ("pi", "auto")

    @property
    def broker(self) -> Broker | None:
        if self.mqtt is None:
            return None
        return broker_at(self.mqtt, self.mqtt_user, self.mqtt_password, self.mqtt_ca)

    @property
    def seats(self) -> dict[int, Seat]:
        """On the kit every socket is a seat, named or not, and plugged in or not."""
        sockets = self.sockets.plugged if self.sockets else ()
        return dict.fromkeys(sockets, Seat(reader="pn532")) | dict(enumerate(self.seat, 1))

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
    def readers_in_sockets(self) -> list[int]:
        """The seats whose reader is on the kit's shared UART."""
        seats = self.seats.items() if self.sockets else ()
        return [number for number, seat in seats if seat.reader == "pn532" and seat.port is None]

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
        return Layout(buttons, leds, on_expander, self.buzzer_pin, servo, self.reset_pin, self.sockets)

    @property
    def servo_on_hardware_pwm(self) -> bool:
        return self.servo and self.servo_pwm == "hardware"

    @property
    def pwm_pins(self) -> tuple[int, ...]:
        """The pins that the hardware PWM should have."""
        servo = self.servo_pin if self.servo_on_hardware_pwm else None
        return tuple(pin for pin in PWM_CHANNELS if pin in (servo, self.buzzer_pin))

    @property
    def spi(self) -> SpiDevice | None:
        """Where the RC522 is, if one is on the header."""
        ports = (plug.port for plug in self.plugs.values() if plug.kind.bus == "spi")
        return next(filter(None, map(SPI_DEVICES.get, ports)), None)

    @property
    def readers_pins(self) -> dict[int, str]:
        """The header's pins that readers take, each with what for."""
        on_the_uart = (seat for seat, plug in self.plugs.items() if Path(plug.port).name in HEADER_PORTS)
        jobs = {pin: f"the reader of seat {seat}" for seat in on_the_uart for pin in UART_PINS}
        if self.sockets:
            jobs = dict.fromkeys(UART_PINS, "the readers' UART")
        rc522 = self.spi.pins if self.spi else {}
        return jobs | {pin: f"the RC522's {name}" for name, pin in rc522.items()}

    def pulses(self, saved: Mapping[str, int]) -> dict[str, int]:
        """The config's, then those that the doctor saved, then the defaults."""
        return {**PULSES, **saved, **plain(self.revolver)}

    def with_found(self, fixed: Mapping[int, Plug], found: Mapping[int, Plug]) -> dict[int, Plug]:
        """A reader that was found is dropped if the config has one for its seat, or on its port."""
        found = {} if self.sockets else found
        usable = {
            seat: plug for seat, plug in found.items() if seat in self.seats and not seat_on(plug.port, fixed)
        }
        return dict(sorted({**usable, **fixed}.items()))

    def with_the(self, owners: OwnersChoices) -> "Config":
        """The owner's choices win. The seats that they add are for phones."""
        more = (Seat(panel=False),) * (owners.seats - len(self.seats))
        rules = self.rules | {game: self.rules.get(game, {}) | each for game, each in owners.rules.items()}
        wait = self.challenge_wait if owners.challenge_wait is None else owners.challenge_wait
        spoken = owners.language if owners.language in LANGUAGES else self.language
        config = replace(self, seat=(*self.seat, *more), rules=rules, challenge_wait=wait, language=spoken)
        if voice := owners.voice:
            config = replace(config, voice=voice.voice, speaker=voice.speaker)
        if own := owners.broker:  # whole, so that the config's password never goes to another broker
            login = {"mqtt_user": own.user, "mqtt_password": own.password}
            config = replace(config, mqtt=own.address, mqtt_ca=own.ca, **login)
        return config

    def as_the_kit(self) -> "Config":
        return replace(self, board="pi")

    def without_a_base_board(self) -> "WithoutABaseBoard":
        """The seats keep their names, and any reader that has a port of its own."""
        named = (seat if seat.port else replace(seat, reader=None) for seat in self.seat)
        seats = (*named, *[Seat()] * (MOST_SEATS - len(self.seat)))
        return WithoutABaseBoard(**asdict(replace(self, board="none", layout="direct", seat=seats)))

    def setup(self, fast: bool = False) -> Setup:
        return Setup(
            names=self.names,
            games=GAMES,
            table_rules=self.rules,
            challenge_wait=self.challenge_wait,
            seats_to_find=tuple(n for n, seat in self.seats.items() if not (seat.reader or self.sockets)),
            has_sockets=self.sockets is not None,
            servo=self.has_a_servo,
            fast=fast,
            cards=self.cards,
            turn_timer=self.turn_timer,
            phones=self.phones,
            without_a_panel=frozenset(self.seats.keys() - self.panels.keys()),
        )


class WithoutABaseBoard(Config, frozen=True):
    """What board = "auto" comes to if none answers. It may be a kit with a fault, so the owner is told."""
