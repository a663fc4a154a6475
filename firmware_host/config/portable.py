"""A config that was written by hand, with its broker's certificate, on its way to another folder or card."""

import re
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from engine.shapes import Malformed
from firmware_host import Fault
from firmware_host.config.reading import config_text, parse
from firmware_host.text import read_text

CA_FILE = "mqtt-ca.pem"  # beside the config

_CA_LINE = re.compile(r"""^[ \t]*["']?mqtt_ca["']?[ \t]*=.*""", re.MULTILINE)
_CERTIFICATE = re.compile(r"-----BEGIN CERTIFICATE-----[\s\w+/=]+-----END CERTIFICATE-----", re.ASCII)


class PortableConfig(Struct, frozen=True, forbid_unknown_fields=True):
    text: str
    ca: str = ""  # if there is one, the text names CA_FILE for it

    @classmethod
    def of(cls, file: Path, text: str | None = None) -> "PortableConfig":
        """Raises Fault. Only certificates are taken from mqtt_ca's file, which may hold a private key too."""
        text = config_text(str(file)) if text is None else text
        with suppress(Fault, ValueError):
            if isinstance(named := _keys(text).get("mqtt_ca"), str) and (file.parent / named).is_file():
                found = _CERTIFICATE.findall(read_text(str(file.parent / named), "certificate", most_mib=1))
                if found:
                    return cls(_CA_LINE.sub(f'mqtt_ca = "{CA_FILE}"', text, 1), "\n".join([*found, ""]))
        return cls(text)

    @property
    def is_the_images(self) -> bool:
        """It says nothing but board = "auto"."""
        return _keys(self.text) == {"board": "auto"}

    def __repr__(self) -> str:
        return "PortableConfig(...)"  # it may hold a password


def written_by_hand(file: str | None) -> PortableConfig | None:
    """None if there is no config, or only the image's. Raises Fault."""
    return config if file and not (config := PortableConfig.of(Path(file))).is_the_images else None


def _keys(text: str) -> dict[str, object]:
    try:
        return parse(text)
    except Malformed:
        return {}
