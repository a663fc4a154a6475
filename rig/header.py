"""The host's end of the 40-pin header, with the project's emulators on its wires.

A frame is a kind, a length and a body. Capitals come from the guest, and times are the guest's, in ns.

    G  time, pin, whether it is driven high     g  pin, whether a switch grounds it
    W  serial, address, bytes                   a  serial, errno, bytes: the answer to W or R
    R  serial, address, count                   v  the voltage dips
    P  time, channel, period, duty, enabled
    M  the PWM's driver has taken its pins
"""

import socket
import struct
import threading
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from hardware.emulated.i2c import EmulatedBus, EmulatedTCA9548A
from hardware.emulated.oled import EmulatedSSD1306
from hardware.emulated.pwm import PwmOutput
from rig.firmware import Settings

SEATS = (1, 2, 3, 4)
RESET_PIN = 15

_MULTIPLEXER, _SCREEN = 0x70, 0x3C
_CHANNELS = {12: 0, 13: 1, 18: 0, 19: 1}  # of the PWM, by pin


class Setting(NamedTuple):
    """What the hardware PWM puts on a pin from that time on. A duty of 0 is no pulses."""

    at: int
    period: int
    duty: int


class Header:
    def __init__(self) -> None:
        self.bus, self.multiplexer = EmulatedBus(), EmulatedTCA9548A()
        self.screens = {seat: EmulatedSSD1306() for seat in SEATS}
        self.bus.targets[_MULTIPLEXER] = self.multiplexer
        for seat in SEATS:
            self.plug_screen_in(seat)
        self.pwm = [PwmOutput(), PwmOutput()]
        self.settings: dict[int, list[Setting]] = defaultdict(list)  # by pin
        self.levels: dict[int, list[tuple[int, bool]]] = defaultdict(list)  # by pin, each with its time
        self.on_pwm: Callable[[int], None] = lambda pin: None
        self._sending = threading.Lock()

    def power_up(self, link: socket.socket, firmware: Settings) -> None:
        self._link, self._firmware, self._pwm_pins = link, firmware, set[int]()
        self.pwm, self.bus.khz = [PwmOutput(), PwmOutput()], firmware.i2c_hertz // 1000
        self.multiplexer.reset()
        for screen in self.screens.values():
            screen.power_cycle()
        self.forget()
        threading.Thread(target=self._serve, args=(link,), name="header", daemon=True).start()

    def pwm_driver_has_loaded(self) -> None:
        self._pwm_pins = set(self._firmware.pwm_pins)

    def forget(self) -> None:
        self.settings.clear()
        self.levels.clear()

    def plug_screen_in(self, seat: int) -> None:
        self.screens[seat].power_cycle()
        self.multiplexer.channels[seat - 1][_SCREEN] = self.screens[seat]

    def pull_screen_out(self, seat: int) -> None:
        self.multiplexer.channels[seat - 1].clear()

    def ground(self, pin: int, closed: bool) -> None:
        self._send(b"g", bytes([pin, closed]))

    def dip(self) -> None:
        self._send(b"v", b"")

    def is_high(self, pin: int) -> bool:
        return any(high for _, high in self.levels[pin][-1:])

    def _send(self, kind: bytes, body: bytes) -> None:
        with self._sending:
            self._link.sendall(struct.pack("<cH", kind, len(body)) + body)

    def _serve(self, link: socket.socket) -> None:
        with suppress(OSError, struct.error), link, link.makefile("rb") as frames:  # until the power goes
            while True:
                kind, length = struct.unpack("<cH", frames.read(3))
                if len(body := frames.read(length)) == length:
                    self._hear(kind, body)

    def _hear(self, kind: bytes, body: bytes) -> None:
        if kind == b"G":
            at, pin, high = struct.unpack("<QB?", body)
            self._pwm_pins.discard(pin)  # a pin that is claimed as GPIO is lost to the PWM until a reboot
            if pin == RESET_PIN and self.is_high(pin) and not high:
                self.multiplexer.reset()
            if high != self.is_high(pin):
                self.levels[pin].append((at, high))
        elif kind == b"M":
            self.pwm_driver_has_loaded()
        elif kind == b"P":
            at, channel, period, duty, enabled = struct.unpack("<5Q", body)
            self.pwm[channel].apply(at, period, duty, bool(enabled))
            for pin in (pin for pin in self._pwm_pins if _CHANNELS[pin] == channel):
                self.settings[pin].append(Setting(at, period, duty * enabled))
                self.on_pwm(pin)
        else:
            self._send(b"a", body[:1] + self._transfer(kind, body[1], body[2:]))

    def _transfer(self, kind: bytes, address: int, data: bytes) -> bytes:
        try:
            if kind == b"R":
                return b"\0" + self.bus.read(address, data[0])
            self.bus.write(address, data)
        except OSError as error:
            return bytes([error.errno or 0])
        return b"\0"
