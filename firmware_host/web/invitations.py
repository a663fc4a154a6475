"""What brings a phone to the table: the code of its own Wi-Fi, if it is on that, and the code of a page.

The Wi-Fi's password goes only where a key goes."""

from collections.abc import Sequence

from msgspec import Struct

from firmware_host.model.view import AnyCode, Code
from firmware_host.model.wifi import OWN_HOST, Network
from firmware_host.outputs.qr import qr_rows
from firmware_host.storage.settings import Keys
from firmware_host.web.advice import Advice
from firmware_host.web.keys import address_with, pages_at
from firmware_host.web.lookout import Lookout


class WifiCode(Struct, frozen=True):
    name: str
    password: str
    rows: Sequence[str]


class OtherCode(Struct, frozen=True):
    interface: str
    address: str
    rows: Sequence[str]


class Invitation(Struct, frozen=True):
    address: str
    rows: Sequence[str]  # of its QR code
    others: Sequence[OtherCode] = ()  # for this computer's other networks
    advice: Advice | None = None
    wifi: WifiCode | None = None  # the table's own, if the address is on that
    network: str = ""  # or else the name of the Wi-Fi that it is on, if that is known


def wifi_code(network: Network) -> WifiCode:
    return WifiCode(network.name, network.password, qr_rows(network.code))


def invitation(keys: Keys, code: Code, lookout: Lookout, host: str = "") -> Invitation:
    """At the table's best address, unless a host is given."""
    best, now = lookout.reach.host, lookout.connection
    host = host or best
    rows = qr_rows(address := address_with(keys, code, host))
    if lookout.wifi and now.by == "own wifi" and host == OWN_HOST:
        return Invitation(address, rows, wifi=wifi_code(lookout.wifi.choices.own))
    return Invitation(address, rows, network=now.name if host == best else "")


def for_a_screen(keys: Keys, lookout: Lookout, code: AnyCode, in_words: bool) -> str:
    """What the code holds. In words, the players' is that of the table's page, which a TV can show."""
    if code == "wifi":
        own = lookout.wifi.choices.own if lookout.wifi else None
        return "" if own is None else f"{own.name}\n{own.password}" if in_words else own.code
    if not in_words:
        return address_with(keys, code, lookout.reach.host)
    host = pages_at(keys, lookout.reach.host).split("/")[2]
    return f"{host}\n/#key={keys.join}" if code == "join" else f"{host}\n/owner#\n{keys.owner}"
