"""A table whose card was written from the image. People learn its keys from its screens, or from its card."""

import json
import re
from contextlib import suppress
from http.client import HTTPException
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from rig import RigError
from rig.pi import PiWithACard
from rig.radios import Network, Phone, Router
from rig.table import Table, until

SETTINGS_FILE, ADDRESS_FILE = "liars-table.txt", "liars-table-address.txt"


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

        text = until(f'"{saying}" in {ADDRESS_FILE}', written, 300)
        [name], [password] = (re.findall(rf"{label}: +(.*)\r\n", text) for label in ("Name", "Password"))
        owner, join = (re.findall(rf"http://[\d.:]+/{page}#\w+", text)[0] for page in ("owner", "join"))
        return Directions(text, Network(name, password), owner, join)

    def connect(self) -> Directions:
        """The owner reads the card's file, joins the table's own Wi-Fi, and opens the pages."""
        self.phone.join((directions := self.directions()).own_wifi)
        self.open(directions.join_page)
        self.open(directions.owners_page)
        return directions

    def open(self, address: str) -> None:
        """In the phone's browser."""
        url = urlsplit(address)
        assert url.hostname and url.port, address
        self.phone.browse(url.hostname, url.port)
        self.keys[url.path.strip("/")] = url.fragment

        def loads() -> bool:
            with suppress(OSError, HTTPException):
                return self.ask(url.path)[0] == 200
            return False

        until(f"{url.netloc}{url.path} to load", loads)

    def as_owner(self, path: str = "", file: bytes = b"", **body: object) -> Any:
        status, answer = self.ask(f"/api/owner{path}", self.keys["owner"], file, **body)
        assert status == 200, (status, answer)
        return json.loads(answer)

    def sit_down(self, seat: int, name: str) -> str:
        """Returns the phone's token."""
        status, answer = self.ask(f"/api/seats/{seat}", key=self.keys["join"], name=name)
        assert status == 200, (status, answer)
        return str(json.loads(answer)["token"])
