"""What people do and see at the rig's table. The guest's speed varies, so they wait for things, not times."""

import json
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from itertools import groupby
from operator import ne
from typing import Any, TypeVar

from firmware_host.config.pulses import PULSES
from hardware.layout import Button, Colour
from rig import furniture, glass
from rig.pi import Pi

PATIENCE = 180.0  # seconds, for anything that should happen by itself
IN_THE_LOBBY = "In the lobby, with 80 cards enrolled"

_A_PRESS, _A_GLANCE = 0.12, 0.5  # a press that comes within 0.3 s of a change is dropped
_AN_ANSWER = 8.0

Found = TypeVar("Found")


def until(what: str, found: Callable[[], Found | None], patience: float = PATIENCE) -> Found:
    if result := within(patience, found):
        return result
    raise AssertionError(f"Waited in vain for {what}.")


def within(seconds: float, found: Callable[[], Found | None]) -> Found | None:
    deadline = time.monotonic() + seconds
    while not (result := found()) and time.monotonic() < deadline:
        time.sleep(0.25)
    return result


def pulses_for(falls: Sequence[str], positions: Mapping[str, int] = PULSES) -> list[int]:
    """As `Table.hammer` sees those clicks and bangs. A click may have the pulse of rest."""
    pulses = (positions[position] for fall in falls for position in ("cock", fall, "rest"))
    return [pulse for pulse, _ in groupby(pulses)]


class Table:
    def __init__(self, pi: Pi) -> None:
        self.pi, self.header, self.sh = pi, pi.header, pi.sh
        self.pads = {**pi.header.readers, **pi.readers}

    @property
    def _slowness(self) -> int:
        """A counting clock falls behind the host's whenever the guest has work."""
        return 3 if self.pi.counting else 1

    # The players

    def press(self, seat: int, *buttons: Button, held: Callable[[], object] | None = None) -> None:
        """With `held`, it stays down until that is true. The contacts bounce as they close and open."""
        time.sleep(_A_GLANCE)
        for closed in (True, False):
            for button in buttons:
                for level in (closed, not closed, closed):
                    self.header.ground(self.header.layout.button(seat, button), level)
            time.sleep(_A_PRESS * self._slowness)
            if closed and held:
                within(_AN_ANSWER, held)

    def press_until(self, seat: int, button: Button, done: Callable[[], object], hold: bool = False) -> None:
        """As a person would, again if nothing came of it."""
        for _ in range(8):
            self.press(seat, button, held=done if hold else None)
            if within(_AN_ANSWER * self._slowness, done):
                return
        raise AssertionError(f"Nothing came of {button.upper()} at seat {seat}.")

    def ok_to(self, seat: int, words: str) -> None:
        self.press_until(seat, "ok", lambda: self.shows(seat, words))

    def pick(self, seat: int, option: str, leads_to: str) -> None:
        self.mark(seat, option)
        self.ok_to(seat, leads_to)

    def mark(self, seat: int, option: str) -> None:
        """In the seat's menu, which is opened if it must be."""
        if not self.shows(seat, "Menu"):
            self.press(seat, "next", "ok")
            self.sees(seat, "Menu")
        self.step_to(seat, lambda: self.shows(seat, option, marked=True))

    def step_to(self, seat: int, there: Callable[[], bool]) -> None:
        pixels = self.header.screens[seat].memory
        for _ in range(30):
            before = b""
            while before != pixels:  # until the picture is whole
                before = bytes(pixels)
                time.sleep(_A_GLANCE)
            if there():
                return
            self.press_until(seat, "next", partial(ne, before, pixels))
        raise AssertionError(f"NEXT at seat {seat} does not lead there.")

    def tap(self, pad: int, uids: list[str], read: Callable[[], object]) -> None:
        for uid in uids:
            self.pads[pad].place(uid)
        until(f"the cards on pad {pad} to be read", read)
        self.pads[pad].lift()

    def shows(self, seat: int, words: str, marked: bool = False) -> bool:
        return glass.shows(self.header.screens[seat].picture(), words, marked)

    def sees(self, seat: int, words: str, marked: bool = False) -> None:
        until(f'"{words}" on the screen of seat {seat}', lambda: self.shows(seat, words, marked))

    def code(self, seat: int, beginning: str = "http") -> str:
        """The text of the QR code that the screen shows, if it begins so."""
        text = glass.scanned(self.header.screens[seat].picture())
        return text if text.startswith(beginning) else ""

    def scan(self, seat: int, beginning: str = "http") -> str:
        return until(f'a code with "{beginning}" at seat {seat}', lambda: self.code(seat, beginning))

    def is_lit(self, seat: int, colour: Colour) -> bool:
        return self.header.is_lit(seat, colour)

    def is_dark(self, seat: int) -> bool:
        return self.header.screens[seat].picture().getbbox() is None

    def hammer(self) -> list[int]:
        until("the servo to be let go", lambda: not self.header.pwm[0].enabled)
        pulses = (setting.duty // 1000 for setting in self.header.settings[12] if setting.duty)
        return [pulse for pulse, _ in groupby(pulses)]

    def page(self) -> dict[str, Any]:
        """What onlookers are shown."""
        return dict(json.loads(self.ask("/api/view")[1]))

    def ask(self, path: str, credential: str = "", file: bytes = b"", **body: object) -> tuple[int, bytes]:
        """As a phone does."""
        headers = {"Host": self.pi.pages_host, "Authorization": f"Bearer {credential}"}
        with closing(HTTPConnection("127.0.0.1", self.pi.pages_port, timeout=PATIENCE)) as connection:
            sent = json.dumps(body).encode() if body else file or None
            connection.request("POST" if sent else "GET", path, sent, headers)
            answer = connection.getresponse()
            return answer.status, answer.read()

    # The owner

    def service(self, name: str) -> str:
        return self.sh(f"systemctl show liars-table --value --property={name}")

    def log(self, boot: int = 0) -> str:
        return self.sh(f"journalctl --unit=liars-table --boot={boot} --output=cat")

    def record(self, game: int = 1) -> list[Any]:
        return [json.loads(line) for line in self.sh(f"liars-table export {game}").splitlines()]

    def faults(self, *parts: str) -> list[Any]:
        report = json.loads(self.sh(f"liars-table doctor --json {' '.join(parts)}", check=False))
        return [finding for finding in report["findings"] if "fault" in finding]

    def wait_until_ready(self) -> None:
        self.sh("""
            systemctl is-system-running --wait || { systemctl status --failed; false; }
            systemctl is-active liars-table
        """)

    def status_becomes(self, wanted: Callable[[str], bool]) -> str:
        def status() -> str | None:
            time.sleep(0.5)
            return text if wanted(text := self.service("StatusText")) else None

        return until("the service's status to change", status)

    def configure(self, top: str, readers: Mapping[int, str] = furniture.READERS) -> None:
        furniture.write(self.pi, "/etc/liars-table/table.toml", furniture.config(top, readers))
        self.sh("systemctl restart liars-table")

    def reboot(self) -> None:
        self.pi.shut_down()
        self.pi.power_on()
        self.wait_until_ready()
