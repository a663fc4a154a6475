"""What the host is told when phones cannot join, in the terminal and on the table's page."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from engine.phrases import _
from firmware_host.web.reach import Trouble

#: Why a phone that did reach the table was sent away.
Refusal = Literal["old key", "other network", "other name"]

NOBODY = _("No phone has reached the table yet.")

TROUBLES: dict[Trouble, str] = {
    "no network": _(
        "No phone can reach the table: this computer is on no IPv4 network. "
        "Join the players' Wi-Fi, or a phone's hotspot."
    ),
    "no router": _(
        "Phones probably cannot reach the table: no router has given this computer an address. "
        "Join the players' Wi-Fi again."
    ),
    "only a vpn": _(
        "Phones probably cannot reach the table: this computer is only on a VPN or a mobile network. "
        "Join the players' Wi-Fi."
    ),
    "wsl": _(
        "No phone can reach the table inside WSL. Run it on Windows itself, "
        "or forward its port and give Windows' address with --address."
    ),
    "container": _(
        "No phone can reach the table inside a container. Run it outside, "
        "or publish its port and give the computer's address with --address."
    ),
}

REFUSALS: dict[Refusal, str] = {
    "old key": _("A phone came with an old or wrong key. It must scan the code again."),
    "other network": _(
        "A device was refused, since it is not on this computer's network. Both must be on the same Wi-Fi."
    ),
    "other name": _(
        "A device was refused, since it used an address that the table does not know as its own. "
        "It must scan the code, or the table needs that address as --address."
    ),
}


class Advice(Struct, frozen=True):
    warning: str  # what has gone wrong, if anything has
    causes: Sequence[str]  # why a phone would not reach the table
    nobody_came: bool  # so the causes are shown unasked


def causes_with_its_own_radio(is_on_its_own_wifi: bool) -> list[str]:
    """Where the Wi-Fi is the table's to set. They are logged too, so they name no network."""
    if is_on_its_own_wifi:
        return [
            _("Phones must be on the table's own Wi-Fi."),
            _("If a phone has left it for having no internet, join it again and choose to stay."),
            _("Switch off the phone's mobile data, and any VPN."),
        ]
    return [
        _("Phones must be on the same network as the table."),
        _("Guest and hotel Wi-Fi keeps devices apart. The owner's page can switch to the table's own Wi-Fi."),
    ]


def likely_causes(system: str, port: int, has_a_vpn: bool) -> list[str]:
    firewalls = {
        "win32": _("Windows Firewall must allow Python, on public networks too."),
        "darwin": _("The Mac's firewall must allow Python: see Network in System Settings."),
        "wsl": _("Windows' Hyper-V firewall must let port {port} in to WSL.", port=port),
    }
    return [
        _("Phones must be on the same Wi-Fi as this computer."),
        firewalls.get(system, _("A firewall, such as ufw or firewalld, must let port {port} in.", port=port)),
        _("Guest and hotel Wi-Fi keeps devices apart. Use a phone's hotspot instead."),
        *([_("The VPN may block the local network. Switch it off.")] if has_a_vpn else []),
    ]
