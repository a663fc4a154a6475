"""A table whose card was written from the image. People learn its keys from its screens, or from its card."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from http.client import HTTPException
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from rig import RigError
from rig.pi import PiWithACard
from rig.radios import Network, Phone, Router
from rig.table import Table, until

SETTINGS_FILE, ADDRESS_FILE = "liars-table.txt", "liars-table-address.txt"

_A_MOVE = 600  # seconds. It takes several runs of the root helper, each of which starts Python


class Directions(NamedTuple):
    """What the address file says. The pages are those that it names first."""

    text: str
    own_wifi: Network
    owners_page: str
    join_page: str


class Appliance(Table):
    pi: PiWithACard

    def __init__(self, pi: PiWithACard) -> None:
        super().__init__(pi)
        self.phone, self.router = Phone(pi), Router(pi)
        self.keys: dict[str, str] = {}  # by page, of those that the phone has opened

    def switch_on(self, counting: bool = False) -> None:
        self.pi.power_on(counting=counting)
        self.wait_until_ready()

    def directions(self, saying: str = "it was on its own Wi-Fi") -> Directions:
        """It waits until a card that was pulled out now would have a file that says so."""

        def written() -> str | None:
            with suppress(RigError):
                text = self.pi.card.read(ADDRESS_FILE).decode("utf-8-sig")
                return text if saying in text and "/owner#" in text else None
            return None

        text = until(f'"{saying}" in {ADDRESS_FILE}', written, _A_MOVE)
        [name], [password] = (re.findall(rf"{label}: +(.*)\r\n", text) for label in ("Name", "Password"))
        owner, join = (re.findall(rf"http://[\d.:]+/{page}#\w+", text)[0] for page in ("owner", "join"))
        return Directions(text, Network(name, password), owner, join)

    def connect(self) -> Directions:
        """The owner reads the card's file, joins the table's own Wi-Fi, and opens the pages."""
        self.phone.join((directions := self.directions()).own_wifi)
        self.open(directions.join_page)
        self.open(directions.owners_page)
        return directions

    def follow_the_codes(self, seat: int, option: str, at_home: Network | None = None) -> Network:
        """From that entry of the menu to the page. Returns the Wi-Fi that the phone has joined."""
        self.mark(seat, option)
        self.press_until(seat, "ok", lambda: not self.shows(seat, "Menu"))
        if at_home:
            self.sees(seat, "Join this Wi-Fi")
        self.phone.join(network := at_home or Network.from_code(self.scan(seat, "WIFI:")))
        self.press_until(seat, "ok", lambda: self.code(seat))
        self.open(self.scan(seat))
        self.press(seat, "next", "ok")
        until("the menu to close", lambda: not self.code(seat))
        return network

    def open(self, address: str) -> None:
        """In the phone's browser."""
        url = urlsplit(address)
        self.phone.browse(str(url.hostname), url.port or 80)
        self.keys[url.path.strip("/")] = url.fragment
        until(f"{url.netloc}{url.path} to load", lambda: self._get(url.path))

    def as_owner(self, path: str = "", file: bytes = b"", **body: object) -> Any:
        return json.loads(self.download(path, file, **body))

    def download(self, path: str, file: bytes = b"", **body: object) -> bytes:
        """From the owner's page."""
        status, answer = self.ask(f"/api/owner{path}", self.keys["owner"], file, **body)
        assert status == 200, (status, answer)
        return answer

    def owner_sees(self, what: str, wanted: Callable[[Any], object]) -> Any:
        """The page keeps asking while the table is out of reach."""

        def view() -> Any:
            seen = json.loads(self._get("/api/owner", self.keys["owner"]) or "null")
            return seen if seen and wanted(seen) else None

        return until(f"the owner's page to show {what}", view)

    def sit_down(self, seat: int, name: str) -> str:
        """Returns the phone's token."""
        status, answer = self.ask(f"/api/seats/{seat}", key=self.keys["join"], name=name)
        assert status == 200, (status, answer)
        return str(json.loads(answer)["token"])

    def _get(self, path: str, credential: str = "") -> bytes:
        with suppress(OSError, HTTPException):
            status, answer = self.ask(path, credential)
            return answer if status == 200 else b""
        return b""
