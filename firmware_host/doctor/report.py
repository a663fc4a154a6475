"""A bug report: versions, settings, findings and logs, as text that may be posted in public."""

import platform
import sqlite3
import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from importlib import metadata

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from firmware_host import Fault, service
from firmware_host.config import Config, OwnersChoices
from firmware_host.daemon.daemon import Daemon
from firmware_host.daemon.notify import status
from firmware_host.daemon.recent_log import RECENT
from firmware_host.doctor.redaction import HIDDEN, without_secrets
from firmware_host.helper import client
from firmware_host.helper.requests import ReadTheLog
from firmware_host.model.finding import Finding
from firmware_host.text import printable
from hardware import pi

_ABOUT = """\
A bug report from Liar's Table

It has no key, password, network's name or card's id, and nothing of a game that onlookers did not see.
It does have the players' names, and addresses on your local network."""


class Facts(Struct, frozen=True):
    """What only the table's thread may gather."""

    doing: str
    settings: Mapping[str, Mapping[str, object]]  # by heading
    findings: Mapping[str, Sequence[Finding]]  # by heading
    secrets: Sequence[str]


def gather(daemon: Daemon, parts: Sequence[Finding]) -> Facts:
    table, config, owners = daemon.referee.table(), daemon.config, daemon.settings.owners_choices()
    chosen = table.preferences
    state = {
        "chosen on the owner's page": _what_is_chosen(owners),
        "mute": chosen.mute,
        "family": chosen.family,
        "turn_timer": chosen.turn_timer,
        "the servo's positions": daemon.board.pulses,
        "readers": {seat: f"{plug.reader} on {plug.port}" for seat, plug in daemon.readers.wired.items()},
        "seats with a phone": sorted(table.phones),
        "cards enrolled": len(table.decks.enrolled),
        "games begun": table.games_begun,
    }
    if daemon.wifi:
        state["Wi-Fi"] = daemon.wifi.status.state
    findings = {"The parts": parts}
    if last := daemon.checkup and daemon.checkup.view:
        findings[f"The last check ({last.title}; {last.state})"] = last.findings
    return Facts(
        status(table, daemon.board.troubles),
        {"The config in force": _without_the_login(config), "The table's own settings": state},
        findings,
        [*_secrets(daemon), *table.decks.enrolled],
    )


def write(facts: Facts, of_the_pi: Sequence[Finding]) -> str:
    """It waits for the root helper."""
    sections = {"The table now": facts.doing}
    for heading, values in facts.settings.items():
        lines = (f"{key} = {msgspec.json.encode(value).decode()}" for key, value in values.items())
        sections[heading] = "\n".join(lines)
    for heading, findings in {**facts.findings, "The Pi": of_the_pi}.items():
        sections[heading] = "\n".join(map(_in_a_line, findings))
    sections["The log"] = _log()
    texts = {heading: without_secrets(text, facts.secrets) for heading, text in sections.items() if text}
    headed = (f"== {heading} ==\n{text}" for heading, text in {"Versions": _versions(), **texts}.items())
    whole = "\n\n".join((_ABOUT, *headed))
    return "".join(f"{printable(line)}\n" for line in whole.splitlines())


def _what_is_chosen(owners: OwnersChoices) -> list[str]:
    """Their values are in the config in force."""
    usual = OwnersChoices()
    return [name for name in owners.__struct_fields__ if getattr(owners, name) != getattr(usual, name)]


def _without_the_login(config: Config) -> dict[str, object]:
    if broker := config.broker:
        user, password, ca = (each and HIDDEN for each in (broker.user, broker.password, broker.ca))
        config = replace(config, mqtt=str(broker), mqtt_user=user, mqtt_password=password, mqtt_ca=ca)
    return msgspec.structs.asdict(config)


def _secrets(daemon: Daemon) -> Iterable[str]:
    if keys := daemon.settings.keys():
        yield from (keys.join, keys.owner)
    for broker in filter(None, (daemon.config.broker, daemon.as_configured.broker)):
        yield broker.password or ""
    if wifi := daemon.settings.wifi():
        for network in (wifi.own, *wifi.known):
            yield from (network.name, network.password)
    if now := daemon.wifi and daemon.wifi.status:
        yield from (now.name, *now.known)


def _in_a_line(finding: Finding) -> str:
    line = f"{finding.status:9}{finding.part}, {finding.where}: {finding.fact}"
    return line + (f"\n{'':9}Likely cause: {finding.cause}" if finding.cause else "")


def _versions() -> str:
    found = {each.name.lower(): each.version for each in metadata.distributions() if each.name}
    system = platform.platform()
    with suppress(OSError):
        system = platform.freedesktop_os_release()["PRETTY_NAME"]
    return "\n".join(
        (
            f"Liar's Table: {found.pop(service.NAME, 'not installed')}"
            + ", on a card made from the image" * service.IMAGE.exists(),
            f"Python: {platform.python_version()}, with SQLite {sqlite3.sqlite_version}",
            f"System: {system}",
            f"Kernel: {platform.system()} {platform.release()}, on {platform.machine()}",
            f"Computer: {pi.model() or 'not a Raspberry Pi'}",
            f"Its clock: {time.strftime('%Y-%m-%d %H:%M:%S %z')}",
            "Libraries: " + ", ".join(f"{name} {version}" for name, version in sorted(found.items())),
        )
    )


def _log() -> str:
    trouble = ""
    if client.SOCKET.exists():
        try:
            return client.ask(ReadTheLog()).text
        except Fault as error:
            trouble = f"The system's log is missing: {error}\n"
    return f"{trouble}Since the table was started:\n{RECENT.text()}"
