"""Works the Wi-Fi through NetworkManager's nmcli, and through iw for what that cannot do."""

import re
import time
from contextlib import suppress
from subprocess import TimeoutExpired
from typing import NamedTuple

from msgspec.structs import replace

from firmware_host import Fault
from firmware_host.helper import profiles
from firmware_host.helper.programs import attempt, run
from firmware_host.helper.requests import (
    EndOwnWifi,
    Failure,
    JoinNetwork,
    KnowNetworks,
    LookAtTheWifi,
    MakeOwnWifi,
    Radio,
    WifiRequest,
)

_WAKES_WITHIN, _JOINS_WITHIN = 20, 100  # seconds
_SCANS_WITHIN = 20  # seconds. After 30, the kernel forgets what it has heard
_MOST_NEARBY = 30
# nmcli's words. A router that refuses a password makes it ask for another.
_FAILURES: dict[str, Failure] = {
    "Secrets were required": "password",
    "supplicant": "password",
    "could not be found": "not found",
    "IP configuration": "no address",
}


class _Device(NamedTuple):
    name: str
    kind: str
    state: str
    profile: str


def obey(request: WifiRequest) -> Radio:
    failure = None
    match request:
        case LookAtTheWifi(scan=True):
            nearby = _scan()  # first, since a phone may join in those seconds
            return replace(_look(), nearby=nearby)
        case KnowNetworks(country, networks):
            if country:
                attempt("iw", "reg", "set", country)  # which fails on a Pi that has no radio
            _nmcli("radio", "wifi", "on")  # Raspberry Pi OS has it off until a country is set
            if profiles.write_known(networks):
                _nmcli("connection", "reload")
        case JoinNetwork(name):
            failure = _join(name)
        case MakeOwnWifi(network):
            if not network.password:
                raise Fault("the table's own Wi-Fi needs a password.")
            if profiles.write_own(network, _awake_radio()) or _look().state != "own":
                _nmcli("connection", "load", str(profiles.OWN))
                run(*_to_bring_up(profiles.OWN_UUID))
        case EndOwnWifi():
            _nmcli("connection", "down", "uuid", profiles.OWN_UUID)
    return replace(_look(), failure=failure)


def _join(name: str) -> Failure | None:
    named = [uuid for uuid, ssid in _known().items() if ssid == name]
    if not named:
        raise Fault("the table does not know that Wi-Fi. Give its password.")
    done = attempt(*_to_bring_up(ours if (ours := profiles.uuid_of(name)) in named else named[0]))
    failures = (failure for words, failure in _FAILURES.items() if words in done.stderr)
    return next(failures, "other") if done.returncode else None


def _to_bring_up(uuid: str) -> tuple[str, ...]:
    return "nmcli", "--wait", str(_JOINS_WITHIN), "connection", "up", "uuid", uuid, "ifname", _awake_radio()


def _look() -> Radio:
    devices, known = _devices(), _known()
    cables = {device.state for device in devices if device.kind == "ethernet"}
    seen = Radio(
        cable="joined" if "connected" in cables else "joining" if "connecting" in cables else "none",
        known=tuple(dict.fromkeys(known.values())),
    )
    if not (radio := _radio_among(devices)):
        return seen
    if radio.state != "connected":
        return replace(seen, state="joining" if radio.state == "connecting" else "idle")
    if radio.profile != profiles.OWN_UUID:
        return replace(seen, state="joined", name=known.get(radio.profile, ""))
    stations = attempt("iw", "dev", radio.name, "station", "dump").stdout
    return replace(seen, state="own", guests=len(re.findall("^Station ", stations, re.MULTILINE)))


def _scan() -> tuple[str, ...]:
    """NetworkManager does not scan while it makes a network. If the radio is busy, its last list will do."""
    if not (radio := _radio_among(_devices())):
        return ()
    if radio.state == "unavailable":
        _awake_radio()
    # After its scan, iw 6.9 may spin for ever on a full netlink socket. The kernel has the list all the same.
    with suppress(TimeoutExpired):
        attempt("iw", "dev", radio.name, "scan", "ap-force", timeout=_SCANS_WITHIN)
    heard = []
    for each in re.split("^BSS ", attempt("iw", "dev", radio.name, "scan", "dump").stdout, flags=re.M):
        signal, ssid = re.search(r"^\tsignal: (-?\d+)", each, re.M), re.search("^\tSSID: (.+)", each, re.M)
        if signal and ssid:
            # iw writes a backslash, and each byte that is not plain ASCII, as \xNN.
            name = ssid[1].encode().decode("unicode_escape").encode("latin-1").decode(errors="replace")
            heard.append((-int(signal[1]), name))
    names = (name for _, name in sorted(heard) if "\0" not in name)  # as a hidden one has
    return tuple(dict.fromkeys(names))[:_MOST_NEARBY]


def _awake_radio() -> str:
    """One that has just been switched on takes a moment."""
    deadline = time.monotonic() + _WAKES_WITHIN
    while not (radio := _radio_among(_devices())) or radio.state == "unavailable":
        if time.monotonic() > deadline:
            raise Fault("the Wi-Fi's radio does not come on. Switch the table off and on.")
        time.sleep(0.5)
    return radio.name


def _radio_among(devices: list[_Device]) -> _Device | None:
    """nmcli lists one that is connected first."""
    return next((each for each in devices if each.kind == "wifi" and each.state != "unmanaged"), None)


def _devices() -> list[_Device]:
    rows = (line.rsplit(":", 3) for line in _nmcli("--fields", "DEVICE,TYPE,STATE,CON-UUID", "device"))
    return [_Device(name, kind, state.split()[0], profile) for name, kind, state, profile in rows]


def _known() -> dict[str, str]:
    """The names of the networks that can be joined, by their profiles."""
    rows = (line.split(":") for line in _nmcli("--fields", "UUID,TYPE", "connection"))
    uuids = [uuid for uuid, kind in rows if kind == "802-11-wireless" and uuid != profiles.OWN_UUID]
    if not uuids:
        return {}
    fields = "connection.uuid,802-11-wireless.ssid,802-11-wireless.mode"
    shown = "\n".join(_nmcli("--fields", fields, "connection", "show", *uuids))
    found = re.findall(r"^connection\.uuid:(.+)\n.+?\.ssid:(.*)\n.+?\.mode:(.*)", shown, re.MULTILINE)
    return {uuid: name for uuid, name, mode in found if mode != "ap"}


def _nmcli(*words: str) -> list[str]:
    return list(filter(None, run("nmcli", "--terse", "--escape", "no", *words).split("\n")))
