"""Asks the system what networks this computer is on. Nothing is sent to any of them."""

import logging
import os
import socket
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from ipaddress import IPv4Interface
from pathlib import Path
from typing import NamedTuple

log = logging.getLogger(__name__)

_CONTAINER_MARKS = ("/.dockerenv", "/run/.containerenv")
_WSLS_NAME_SERVER = "10.255.255.254"  # which it keeps on its loopback
_FAR_AWAY = ("203.0.113.1", 9)  # kept for documentation, so only a default route leads there


class Link(NamedTuple):
    """One IPv4 address of an interface that is up and has a carrier."""

    name: str
    address: IPv4Interface
    mac: str = ""  # in lower case with colons. A tunnel has none
    point_to_point: bool = False
    metric: int | None = None  # of its default route, if it has one. The least is used


class Network(NamedTuple):
    links: tuple[Link, ...]
    system: str = "linux"  # as sys.platform has it, or "wsl"
    in_a_container: bool = False
    is_mirrored: bool = False  # WSL shares Windows' own addresses


def look() -> Network:
    links = tuple(_links())
    if sys.platform == "linux":
        return Network(
            links,
            "wsl" if _is_wsl(links) else "linux",
            any(Path(mark).exists() for mark in _CONTAINER_MARKS),
            Path("/sys/class/net/loopback0").exists(),
        )
    return Network(links, sys.platform)


def _links() -> Iterator[Link]:
    import psutil  # slow to load, and many tables never need it

    try:
        addresses, states, metrics = psutil.net_if_addrs(), psutil.net_if_stats(), _default_routes()
    except OSError as error:
        _complain_once(error.strerror)
        return
    for label, entries in addresses.items():
        name = label if label in states else label.partition(":")[0]  # eth0:1 is an address of eth0
        if name not in states or not states[name].isup:
            continue
        macs = (each.address for each in addresses.get(name, ()) if each.family == psutil.AF_LINK)
        mac = next(macs, "").lower().replace("-", ":")
        for each in entries:
            if each.family == socket.AF_INET:
                yield Link(
                    name,
                    IPv4Interface(f"{each.address}/{each.netmask or 24}"),
                    mac if mac.strip("0:") else "",
                    "pointopoint" in states[name].flags,
                    metrics.get(name, metrics.get(each.address)),
                )


@cache
def _complain_once(cause: str) -> None:
    log.warning("The network cannot be listed (%s), perhaps because of a sandbox. Give --address.", cause)


if sys.platform == "linux":

    def _default_routes() -> dict[str, int]:
        """By interface. These are the main table's, which a VPN's rules and half routes leave alone."""
        routes = (line.split() for line in Path("/proc/net/route").read_text("utf-8", "replace").splitlines())
        defaults = [(int(route[6]), route[0]) for route in routes if route[1] == route[7] == "00000000"]
        return {name: metric for metric, name in sorted(defaults, reverse=True)}

    def _is_wsl(links: tuple[Link, ...]) -> bool:
        has_its_address = any(
            link.name == "lo" and str(link.address.ip) == _WSLS_NAME_SERVER for link in links
        )
        return has_its_address or "microsoft" in os.uname().release.lower()

else:

    def _default_routes() -> dict[str, int]:
        """By address. Connecting by UDP only picks a route."""
        with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as line:
            line.connect(_FAR_AWAY)
            return {line.getsockname()[0]: 0}
        return {}
