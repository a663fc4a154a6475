"""Reads liars-table.txt, however it was typed and saved. No message quotes it, since it holds a password."""

import re
from pathlib import Path
from typing import NamedTuple

from firmware_host import Fault
from firmware_host.model.wifi import Network
from firmware_host.service import boot_partition
from firmware_host.text import read_typed_text
from firmware_host.wifi.names import as_typed, country_called

_KEYS = {"country": "country", "wifi": "wifi", "password": "password", "ownwifi": "own"}
_KEYS |= {"ssid": "wifi", "psk": "password"}
_ANSWERS = {"": None, "yes": True, "no": False}
_LINE = re.compile(r"([\w -]+?)\s*[=:]\s*(.*)")


class Given(NamedTuple):
    country: str = ""
    network: Network | None = None
    own_wifi: bool | None = None  # whether to stay on it


def read_settings(place: Path) -> Given:
    """Raises Fault."""
    files = boot_partition.settings_files(place)
    filled = {file.name: values for file in files if (values := _values(file))}
    if len({tuple(sorted(values.items())) for values in filled.values()}) > 1:
        raise Fault(f"{' and '.join(filled)} give different settings. Delete one of them.")
    for name, values in filled.items():
        try:
            return _given(**values)
        except ValueError as error:
            raise Fault(f"{name}: {error}") from None
    return Given()


def _given(country: str = "", wifi: str = "", password: str = "", own: str = "") -> Given:
    if password and not wifi:
        raise ValueError("there is a password, but no Wi-Fi. Type the network's name after wifi =.")
    if own.lower() not in _ANSWERS:
        raise ValueError("own wifi takes only yes or no.")
    network = Network(wifi, as_typed(password)) if wifi else None
    return Given(country and country_called(country), network, _ANSWERS[own.lower()])


def _values(file: Path) -> dict[str, str]:
    text = read_typed_text(file, "settings file").replace("\u00a0", " ")
    values: dict[str, str] = {}
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not line or line.startswith("#"):
            continue
        found = _LINE.fullmatch(line)
        if not found or not (key := _KEYS.get(re.sub("[ -]", "", found[1].lower()))):
            raise Fault(
                f"{file.name}, line {number}: this is no setting. "
                "Begin it with country =, wifi = or password =, or with # for a note."
            )
        if (value := _unquoted(found[2])) and values.setdefault(key, value) != value:
            raise Fault(f"{file.name}, line {number}: this is a second {key}. The file takes only one.")
    return values


def _unquoted(value: str) -> str:
    return value[1:-1] if re.fullmatch(r"""(["']).*\1""", as_typed(value)) else value
