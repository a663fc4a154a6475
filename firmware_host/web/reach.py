"""Picks the address at which phones can reach this computer. It does no I/O.

The default route is a poor guide: a VPN takes it, and a hotspot has none."""

import math
import re
from enum import IntEnum
from ipaddress import IPv4Address, IPv4Network
from typing import Literal, NamedTuple

from firmware_host.web.network import Link, Network

THIS_MACHINE = "127.0.0.1"

#: Why phones probably cannot reach the best address that there is.
Trouble = Literal["no network", "no router", "only a vpn", "wsl", "container"]

# Interfaces, as Linux, macOS and Windows name them.
_WIFI = re.compile(r"wl|wi-?fi|wireless|u?ap\d", re.IGNORECASE)
_WIRED = re.compile(r"en|eth|usb|br\d|bond", re.IGNORECASE)
_VPN = re.compile(
    r"(u?tun|tap|wg|zt|ppp|ipsec|ham|gpd|cscotun|nebula|ww|rmnet)([\d_-]|$)|zt\w{8}$|ww[ap]"
    r"|.*(vpn|tailscale|wireguard|zerotier|nordlynx|mullvad|proton|warp|hamachi|cellular)",
    re.IGNORECASE,
)
_FOR_MACHINES = re.compile(
    r"docker|br-[0-9a-f]{12}|virbr|vmnet|vboxnet|vnic|veth(?!ernet)|lx[cd]br|incusbr|mpqemubr|podman|cni"
    r"|flannel|cali|cilium|kube|waydroid|.*(vmware|virtualbox|loopback)|vEthernet \((WSL|Default Switch|nat)",
    re.IGNORECASE,
)
_BRIDGE = re.compile(r"br|vEthernet", re.IGNORECASE)
# Windows calls these "Ethernet 2" and the like, so only their makers' MAC addresses tell.
_VPNS_MACS = ("00:ff:", "00:05:9a:3c:7a:", "02:50:41:00:00:", "00:09:0f:aa:", "00:09:0f:fe:")
_MACHINES_MACS = ("0a:00:27:", "00:50:56:c0:")
# What Windows' mobile hotspot and a Mac's Internet Sharing give themselves.
_HOTSPOTS = {"win32": "192.168.137.1", "darwin": "192.168.2.1"}

_CLASS_B = IPv4Network("172.16.0.0/12")
_DOCKERS_BRIDGE = IPv4Network("172.17.0.0/16")
# Podman's, a rootless container's, and Docker Desktop's.
_CONTAINERS = tuple(map(IPv4Network, ("10.88.0.0/15", "10.0.2.0/24", "192.168.65.0/24")))


class Kind(IntEnum):
    """The likeliest to have the phones on it is first."""

    HOTSPOT = 1  # this computer's own, which somebody has started for a reason
    WIFI = 2
    LOCAL = 3
    SELF_ASSIGNED = 4
    VPN = 5
    INTERNAL = 6  # loopback, or the network of this computer's containers and virtual machines


class Way(NamedTuple):
    host: str
    interface: str
    kind: Kind


class Reach(NamedTuple):
    host: str
    others: tuple[Way, ...] = ()  # on which the phones may be instead
    vpns: tuple[Way, ...] = ()
    trouble: Trouble | None = None


def choose(network: Network) -> Reach:
    def rank(link: Link) -> tuple[object, ...]:
        kind, metric = kind_of(link, network.system), math.inf if link.metric is None else link.metric
        # A VPN with a name of its own may have the best metric, but is not named like a socket.
        return kind, link.metric is None, not _WIRED.match(link.name), metric, _is_the_router(link)

    links = [link for link in sorted(network.links, key=rank) if rank(link)[0] != Kind.INTERNAL]
    if not links:
        return Reach(THIS_MACHINE, trouble="no network")
    ways: dict[str, Way] = {}
    for link in links:
        ways.setdefault(host := str(link.address.ip), Way(host, link.name, kind_of(link, network.system)))
    best, *rest = ways.values()
    others = tuple(way for way in rest if way.kind <= Kind.LOCAL)
    vpns = tuple(way for way in rest if way.kind == Kind.VPN)
    return Reach(best.host, others, vpns, _trouble(links[0], best.kind, network))


def kind_of(link: Link, system: str) -> Kind:
    address, is_an_uplink = link.address, link.metric is not None
    if address.is_loopback or address.ip.is_unspecified or re.fullmatch(r"lo\d*", link.name):
        return Kind.INTERNAL
    if _is_the_router(link) and (_WIFI.match(link.name) or str(address.ip) == _HOTSPOTS.get(system)):
        return Kind.HOTSPOT
    is_for_machines = _FOR_MACHINES.match(link.name) or link.mac.startswith(_MACHINES_MACS)
    # A bridge that has the default route, or an address from a router, is the real network.
    if (is_for_machines and not is_an_uplink) or (_BRIDGE.match(link.name) and _is_the_router(link)):
        return Kind.INTERNAL
    has_no_neighbours = link.point_to_point or not link.mac or address.network.prefixlen == 32
    if has_no_neighbours or _VPN.match(link.name) or link.mac.startswith(_VPNS_MACS):
        return Kind.VPN
    if address.ip.is_link_local:
        return Kind.SELF_ASSIGNED
    return Kind.WIFI if _WIFI.match(link.name) else Kind.LOCAL


def is_a_neighbour(client: IPv4Address, network: Network) -> bool:
    """Whether it is on one of this computer's own subnets, which on a campus may have public addresses."""
    local = (link for link in network.links if kind_of(link, network.system) <= Kind.LOCAL)
    return any(client in link.address.network for link in local)


def _is_the_router(link: Link) -> bool:
    return link.metric is None and link.address.ip == link.address.network.network_address + 1


def _trouble(best: Link, kind: Kind, network: Network) -> Trouble | None:
    subnet = best.address.network
    # Docker gives each network a /16 of 172.17 and up, and then a /20. WSL hides behind a /20 too.
    is_dockers = subnet.prefixlen == 16 and subnet.subnet_of(_CLASS_B) and subnet >= _DOCKERS_BRIDGE
    is_a_slice = subnet.prefixlen == 20 and (subnet.subnet_of(_CLASS_B) or str(subnet).startswith("192.168."))
    if best.name in ("eth0", "tap0"):
        is_a_containers = is_dockers or is_a_slice or any(map(subnet.subnet_of, _CONTAINERS))
        if network.system == "wsl" and is_a_slice and not network.is_mirrored:
            return "wsl"
        if subnet == _DOCKERS_BRIDGE or (network.in_a_container and is_a_containers):
            return "container"
    troubles: dict[Kind, Trouble] = {Kind.SELF_ASSIGNED: "no router", Kind.VPN: "only a vpn"}
    return troubles.get(kind)
