"""Reads table.toml, however it was typed and saved."""

import os
import tomllib
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from engine.phrases import listed
from engine.shapes import TOO_MANY_DIGITS, Malformed, quoted, read_as
from firmware_host import Fault
from firmware_host.config.address import address_called
from firmware_host.config.checks import check_config
from firmware_host.config.owners_extras import A_PIPER_VOICE, A_SPEAKER, ANY_SPEAKER, ESPEAK, PIPER
from firmware_host.config.shape import Config, Seat
from firmware_host.languages import LANGUAGES
from firmware_host.text import read_text

_MOST_LINES_OR_DOTS = 1000
_MQTT_KEYS = ("mqtt", "mqtt_user", "mqtt_password", "mqtt_ca")
# The keys whose values may be in capitals, as they are printed on a part.
_KEYWORDS = ("board", "layout", "backend", "servo_pwm", "phones", "cards", "reader", "controller")
_WITH_AUTO = {"layout": "kit", "phones": True, "web": 8080, "lan": True}
# What word processors and web pages slip into text, unseen.
_PASTED = {
    "\u201c\u201d\u2018\u2019": 'Use straight quotes ("), not curly ones',
    "\u00a0\u202f\u200b": "It has a no-break or invisible space: type that line again",
}


class BadConfig(Fault):
    """Starting again will not help."""


def load_config(name: str) -> Config:
    return read_config(config_text(name), name)


def config_text(name: str) -> str:
    if os.path.isfile(name) and not os.access(name, os.R_OK):  # noqa: PTH113, which never raises
        raise BadConfig(
            f"this user may not read {name}, which may hold a password. Run the command with sudo."
        )
    try:
        return read_text(name, "config", most_mib=1)
    except Fault as error:
        raise BadConfig(str(error)) from None


def read_config(text: str, name: str) -> Config:
    """`name` is its file's."""
    try:
        config = read_as(Config, _lower_keywords(_voice_and_mqtt_as_text(parse(text))), noun="key")
        check_config(config)
        address = None if config.address is None else address_called(config.address)
    except Malformed as error:
        raise BadConfig(f"{name}: {error}") from None
    # The service does not run in the config's folder.
    ca = config.mqtt_ca and str(Path(name).absolute().parent / config.mqtt_ca)
    return replace(config, mqtt_ca=ca, address=address)


def parse(text: str) -> dict[str, Any]:
    # tomllib needs memory by the square of a key's parts, and a kilobyte for each table.
    settings = [line for line in map(str.strip, text.split("\n")) if line and not line.startswith("#")]
    if max(len(settings), sum(line.count(".") for line in settings)) > _MOST_LINES_OR_DOTS:
        raise Malformed(
            f"a config has at most {_MOST_LINES_OR_DOTS:,} lines of settings, and as many dots in them. "
            "This has more. Is it the right file?"
        )
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        pasted = (advice for marks, advice in _PASTED.items() if any(mark in text for mark in marks))
        advice = next(pasted, "Each line is a [heading] or key = value, with text in quotes and no key twice")
        # TOML names no line for a mistake in the last.
        where = str(error).replace(
            "at end of document", f"at its end, line {len(text.rstrip().splitlines())}"
        )
        raise Malformed(f"this is not TOML: {where}. {advice}.") from None
    except ValueError:
        raise Malformed(TOO_MANY_DIGITS) from None


def _voice_and_mqtt_as_text(config: dict[str, Any]) -> dict[str, Any]:
    for key in _MQTT_KEYS:
        if not isinstance(config.get(key, ""), str):  # the usual complaint would quote a password
            example = ', as in mqtt = "mqtt://HOST:PORT"' * (key == "mqtt")
            raise Malformed(f"{key} must be text in quotes{example}.")
    for key, if_true in (("voice", ESPEAK), ("speaker", ANY_SPEAKER)):
        if isinstance(config.get(key), bool):
            config[key] = if_true if config[key] else None
    if isinstance(config.get("voice"), str):
        config["voice"] = voice_called(config["voice"])
    if isinstance(speaker := config.get("speaker"), str) and not A_SPEAKER.fullmatch(speaker):
        raise Malformed(f"the speaker {quoted(speaker)} is no sound device. `aplay -L` lists them.")
    return config


def _lower_keywords(config: dict[str, Any]) -> dict[str, Any]:
    config.pop("controls", None)  # installed configs have this key, which no longer sets anything
    seats = config.get("seat", [])
    if isinstance(seats, dict):
        raise Malformed("[seat] needs two pairs of brackets. Begin each seat with [[seat]].")
    if str(config.get("phones", False)).strip().lower() not in ("true", "false", "menu"):
        raise Malformed('phones must be true or false, without quotes, or "menu".')
    if str(config.get("board")).strip().lower() == "auto":
        config = _WITH_AUTO | config
    for table in (config, *(seats if isinstance(seats, list) else ())):
        for key in _KEYWORDS:
            if isinstance(table, dict) and isinstance(table.get(key), str):
                table[key] = table[key].strip().lower()
        if isinstance(table, dict) and isinstance(table.get("language"), str):
            table["language"] = language_called(table["language"])
        if table is not config and isinstance(table, dict):
            if config.get("layout") == "kit" and table.get("panel") is not False and "port" not in table:
                table.setdefault("reader", "pn532")
            if table.get("reader") == "none":
                del table["reader"]
            if type(table.get("port")) is int:  # an I2C address, say. The check of the ports has the advice
                table["port"] = str(table["port"])
            for key in table.keys() & set(Config.__struct_fields__) - set(Seat.__struct_fields__):
                raise Malformed(f'"{key}" is a key of the whole table. Move it above the first [[seat]].')
    return config


def language_called(name: str) -> str:
    """By its code, with or without a region as in de_AT, or by its own name. Raises Malformed."""
    typed = name.strip().lower().replace("_", "-")
    for code, own_name in LANGUAGES.items():
        if code == typed.split("-")[0] or typed == own_name.lower():
            return code
    known = listed([f'"{code}" ({own_name})' for code, own_name in LANGUAGES.items()])
    raise Malformed(f"the table does not speak the language {quoted(name)}. It has {known}.")


def voice_called(name: str) -> str:
    """Raises Malformed."""
    if A_PIPER_VOICE.fullmatch(name := name.strip()):
        return name
    if known := {"espeak": ESPEAK, ESPEAK: ESPEAK, PIPER: PIPER}.get(name.lower()):
        return known
    raise Malformed(
        f'there is no voice {quoted(name)}. Use "{ESPEAK}", "{PIPER}", '
        'or the name of a Piper voice such as "en_GB-cori-high".'
    )
