"""NetworkManager's files for the table's networks. A name or a password goes in no command."""

import uuid
from collections.abc import Iterable
from pathlib import Path

from firmware_host.model.wifi import OWN_HOST, Network
from firmware_host.service import NAME, own_wifi
from firmware_host.service.writing import replace_if_changed

KNOWN = own_wifi.NETWORKS
#: In memory, so that a Pi whose table does not start joins its networks as any other does.
OWN = Path(f"/run/NetworkManager/system-connections/{NAME}-own.nmconnection")

_OURS = uuid.UUID("6b1d3f0e-52c7-4a8e-9d41-7c0a5e2b9f63")
OWN_UUID = str(_OURS)
_WORLDWIDE_CHANNELS = (1, 6, 11)


def uuid_of(name: str) -> str:
    return str(uuid.uuid5(_OURS, name))


def write_known(networks: Iterable[Network]) -> bool:
    """Says whether anything has changed."""
    wanted = {KNOWN / f"{NAME}-{uuid_of(each.name)}.nmconnection": _to_join(each) for each in networks}
    stale = set(KNOWN.glob(f"{NAME}-*.nmconnection")) - wanted.keys()
    for file in stale:
        file.unlink()
    return any([_write(file, text) for file, text in wanted.items()]) or bool(stale)  # noqa: C419, for them all


def write_own(network: Network, radio: str) -> bool:
    """`radio` is the interface. Its rule keeps the guests off any network that the Pi has a cable to."""
    channel = _WORLDWIDE_CHANNELS[sum(network.name.encode()) % len(_WORLDWIDE_CHANNELS)]
    # WPA2 alone. The older Pis' radios make no network with protected management frames (pmf=1 is off).
    return _write(
        OWN,
        f"[connection]\nid={NAME}-own\nuuid={OWN_UUID}\ntype=wifi\nautoconnect=false\n"
        f"[wifi]\nssid={_name(network)}\nmode=ap\nband=bg\nchannel={channel}\n"
        f"{_security(network)}proto=rsn;\npairwise=ccmp;\ngroup=ccmp;\npmf=1\n"
        f"[ipv4]\nmethod=shared\naddress1={OWN_HOST}/24\n"
        f"routing-rule1=priority 100 from 0.0.0.0/0 iif {radio} type prohibit\n[ipv6]\nmethod=disabled\n",
    )


def _to_join(network: Network) -> str:
    """The pages are served on IPv4, so a network that gives no such address has failed."""
    ours = uuid_of(network.name)
    return (
        f"[connection]\nid={NAME}-{ours[:8]}\nuuid={ours}\ntype=wifi\nautoconnect-priority=1\n"
        f"[wifi]\nssid={_name(network)}\nmode=infrastructure\nhidden={str(network.hidden).lower()}\n"
        f"{_security(network) if network.password else ''}"
        "[ipv4]\nmethod=auto\nmay-fail=false\n[ipv6]\nmethod=auto\n"
    )


def _name(network: Network) -> str:
    """As a list of bytes, in which nothing needs escaping."""
    return "".join(f"{byte};" for byte in network.name.encode())


def _security(network: Network) -> str:
    password = network.password.replace("\\", "\\\\").replace(" ", "\\s")
    return f"[wifi-security]\nkey-mgmt=wpa-psk\npsk={password}\n"


def _write(file: Path, text: str) -> bool:
    file.parent.mkdir(exist_ok=True)
    return replace_if_changed(file, text.encode(), mode=0o600)
