"""liars-table host and address"""

import json
import os
import sys
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

import click

from firmware_host import Fault
from firmware_host.cli.terminal import (
    Stop,
    fast_option,
    folder_option,
    hosts_state,
    json_option,
    log_to_standard_error,
    optional_config_option,
    say,
    say_code,
    state_option,
)

if TYPE_CHECKING:
    from firmware_host.config import Config
    from firmware_host.storage.settings import Keys

_MQTT = "LIARS_TABLE_MQTT"


@click.command()
@folder_option(
    "--state",
    default=hosts_state,
    help="Where the table stores everything.  [default: liars-table in your data folder]",
)
@click.option(
    "--web",
    type=click.IntRange(0, 65535),
    default=8080,
    show_default=True,
    metavar="PORT",
    help="The pages' port.",
)
@click.option("--port", "ports", multiple=True, metavar="PORT", help="Look for the reader only on this port.")
@click.option("--no-browser", is_flag=True, help="Do not open the page for onlookers.")
@click.option("--language", default="en", metavar="CODE", help="The table's language: en, es, de or zh.")
@click.option("--voice", metavar="VOICE", help="Let the barkeeper speak: espeak-ng, piper, or a Piper voice.")
@click.option("--no-speaker", is_flag=True, help="Play the voice only on the page for onlookers.")
@click.option("--mqtt", envvar=_MQTT, show_envvar=True, metavar="URL", help="Publish events to a broker.")
@fast_option
def host(
    state: Path,
    web: int,
    ports: tuple[str, ...],
    no_browser: bool,
    language: str,
    voice: str | None,
    no_speaker: bool,
    mqtt: str | None,
    fast: bool,
) -> None:
    """Host a game with real cards: phones are the seats, and one USB reader is the pad."""
    if mqtt and "@" in mqtt:
        _take_off_the_command_line(mqtt)
    stop = Stop()
    log_to_standard_error()

    from msgspec.structs import replace

    from engine.shapes import Malformed
    from firmware_host.broker import broker_at
    from firmware_host.cli.pages import Plan
    from firmware_host.cli.serve import Server, open_in_a_browser, table_of_phones
    from firmware_host.config import voice_called

    def invite(keys: "Keys") -> None:
        _show(keys)
        say(f"The cards and the games are kept in {state}. Ctrl-C closes the table.")
        if not no_browser:
            open_in_a_browser(keys)

    config = replace(table_of_phones(language), mqtt=mqtt)
    try:
        if mqtt is not None:
            broker_at(mqtt)
        if voice is not None:
            config = replace(
                config, voice=voice_called(voice), speaker=None if no_speaker else config.speaker
            )
    except Malformed as error:
        raise click.UsageError(str(error)) from None
    Server(config, state, Plan(web, lan=True, phones=True), stop, fast, ports=ports, invite=invite).run()


def _take_off_the_command_line(broker: str) -> None:
    """Every user can read a program's arguments, so it starts again with the password in its environment."""
    words = pairwise(("", *sys.orig_argv))
    kept = [word for before, word in words if "--mqtt" not in (before, word.partition("=")[0])]
    if kept != sys.orig_argv:
        os.execve(sys.executable, kept, {**os.environ, _MQTT: broker})


@click.command()
@optional_config_option(help="The table's table.toml, unless it is `host`'s.")
@state_option
@json_option
@click.option("--new-owner-key", is_flag=True, help="For one that has leaked. The table must be stopped.")
def address(config: str | None, state: Path, as_json: bool, new_owner_key: bool) -> None:
    """Show the code that lets a phone take a seat, and the address of the owner's page."""
    from msgspec.structs import replace

    from firmware_host.config import load_config
    from firmware_host.storage.folder import open_state
    from firmware_host.storage.settings import Settings
    from firmware_host.web.keys import address_with, keys_of, new_key, pages_at

    table = load_config(config) if config else None
    require_phones(table, config)
    with open_state(state, as_daemon=new_owner_key) as database:
        keys = keys_of(settings := Settings(database))
        if new_owner_key or keys != settings.keys():  # a key that cannot be saved is of no use
            settings.save_keys(keys := replace(keys, owner=new_key("owner")))
        is_off = table and table.phones == "menu" and not settings.preferences().phones
    keys = as_served(keys, table)
    if as_json:
        addresses = {"address": address_with(keys, "join"), "owner_address": address_with(keys, "owner")}
        say(json.dumps({"key": keys.join, "owner_key": keys.owner, **addresses, "pages": pages_at(keys)}))
        return
    _show(keys)
    if is_off:
        say('Phones are off. To switch them on, pick "Phones" in the lobby\'s menu.')


def require_phones(table: "Config | None", config: str | None) -> None:
    if table and not table.phones:
        raise Fault(f"{config} does not let phones in. Put phones = true at its top, and restart the table.")


def as_served(keys: "Keys", table: "Config | None") -> "Keys":
    """If the pages have never been served, the config says where they will be."""
    from msgspec.structs import replace

    if keys.port is not None:
        return keys
    lan = table is None or table.lan or table.phones == "menu"
    return replace(keys, port=table.web if table else None, lan=lan)


def _show(keys: "Keys") -> None:
    from firmware_host.web.keys import address_with, pages_at

    say_code(address_with(keys, "join"))
    say(f"Players scan that code, or open: {address_with(keys, 'join')}")
    say(f"For a TV: {pages_at(keys)}")
    say(f"For you alone, the owner's page: {address_with(keys, 'owner')}")
    if not keys.lan:
        say("Only this machine can open these. To let phones in, put lan = true in the config.")
