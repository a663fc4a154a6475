"""liars-table host and address"""

import json
import os
import sys
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

import click

from firmware_host import Fault, service
from firmware_host.cli.invitation import address_option, doubts_about, say_the_code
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
    warn,
)
from firmware_host.platforms import this_system

if TYPE_CHECKING:
    from firmware_host.config import Config
    from firmware_host.model.wifi import Network
    from firmware_host.storage.settings import Keys, Settings
    from firmware_host.web.reach import Reach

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
    metavar="PORT",
    help="The pages' port.  [default: 8080, or another if that is in use]",
)
@address_option
@click.option("--port", "ports", multiple=True, metavar="PORT", help="Look for the reader only on this port.")
@click.option("--no-browser", is_flag=True, help="Do not open the page for onlookers.")
@click.option("--language", default="en", metavar="CODE", help="The table's language: en, es, de or zh.")
@click.option("--voice", metavar="VOICE", help="Let the barkeeper speak: espeak-ng, piper, or a Piper voice.")
@click.option("--no-speaker", is_flag=True, help="Play the voice only on the page for onlookers.")
@click.option("--mqtt", envvar=_MQTT, show_envvar=True, metavar="URL", help="Publish events to a broker.")
@fast_option
def host(
    state: Path,
    web: int | None,
    address: str | None,
    ports: tuple[str, ...],
    no_browser: bool,
    language: str,
    voice: str | None,
    no_speaker: bool,
    mqtt: str | None,
    fast: bool,
) -> None:
    """Host a game night, with phones as the seats. The cards may be plain, dealt or tagged."""
    if mqtt and "@" in mqtt and this_system.ARGUMENTS_ARE_PUBLIC:
        _take_off_the_command_line(mqtt)
    stop = Stop()
    log_to_standard_error()

    from msgspec.structs import replace

    from engine.shapes import Malformed
    from firmware_host.broker import broker_at
    from firmware_host.cli.pages import for_phones
    from firmware_host.cli.serve import Server, open_in_a_browser, table_of_phones
    from firmware_host.config import voice_called

    def show(keys: "Keys", reach: "Reach") -> None:
        _show(keys, reach)
        for doubt in doubts_about(keys, reach):
            say(doubt)

    def invite(keys: "Keys", reach: "Reach") -> None:
        show(keys, reach)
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
    Server(
        config, state, for_phones(web, address), stop, fast, ports=ports, invite=invite, on_move=show
    ).run()


def _take_off_the_command_line(broker: str) -> None:
    """Every user can read a program's arguments, so it starts again with the password in its environment."""
    words = pairwise(("", *sys.orig_argv))
    kept = [word for before, word in words if "--mqtt" not in (before, word.partition("=")[0])]
    if kept != sys.orig_argv:
        os.execve(sys.executable, kept, {**os.environ, _MQTT: broker})


@click.command()
@optional_config_option(help="The table's table.toml, unless it is `host`'s.")
@state_option
@address_option
@json_option
@click.option("--new-owner-key", is_flag=True, help="For one that has leaked. The table must be stopped.")
def address(config: str | None, state: Path, address: str | None, as_json: bool, new_owner_key: bool) -> None:
    """Show the code that lets a phone take a seat, and the address of the owner's page."""
    from msgspec.structs import replace

    from firmware_host.config import load_config
    from firmware_host.model.wifi import OWN_HOST
    from firmware_host.storage.folder import open_state
    from firmware_host.storage.new_key import new_key
    from firmware_host.storage.settings import Settings
    from firmware_host.web.keys import address_with, keys_of, pages_at

    table = load_config(config) if config else None
    require_phones(table, config)
    with open_state(state, as_daemon=new_owner_key) as database:
        keys = keys_of(settings := Settings(database))
        if new_owner_key or keys != settings.keys():  # a key that cannot be saved is of no use
            settings.save_keys(keys := replace(keys, owner=new_key("owner")))
        is_off = table and table.phones == "menu" and not settings.preferences().phones
        own = own_wifi(settings, state)
    keys, reach, doubts = as_served(keys, table, address, bool(own))
    if as_json:
        found = {
            "key": keys.join,
            "owner_key": keys.owner,
            "address": address_with(keys, "join", reach.host),
            "owner_address": address_with(keys, "owner", reach.host),
            "pages": pages_at(keys, reach.host),
            "other_addresses": [address_with(keys, "join", way.host) for way in reach.others],
            "own_wifi": own
            and {
                "name": own.name,
                "password": own.password,
                "code": own.code,
                "in_use": reach.host == OWN_HOST,
                "address": address_with(keys, "join", OWN_HOST),
                "owner_address": address_with(keys, "owner", OWN_HOST),
            },
        }
        say(json.dumps(found))
    elif own and reach.host == OWN_HOST:
        say_code(own.code)
        say(f'Players first scan that code, or join the Wi-Fi "{own.name}" with the password {own.password}')
        say("It has no internet. A phone that asks whether to stay connected must stay.\n")
        _show(keys, reach)
    else:
        _show(keys, reach)
        if own:
            say(f'Away from home it makes the Wi-Fi "{own.name}" with the password {own.password}')
            say(f"Players there open: {address_with(keys, 'join', OWN_HOST)}")
    for doubt in doubts:
        warn(doubt)
    if is_off and not as_json:
        say('Phones are off. To switch them on, pick "Phones" in the lobby\'s menu.')


def require_phones(table: "Config | None", config: str | None) -> None:
    if table and not table.phones:
        raise Fault(f"{config} does not let phones in. Put phones = true at its top, and restart the table.")


def own_wifi(settings: "Settings", state: Path) -> "Network | None":
    """A backup from such a table brings its choices to a laptop too, where they mean nothing."""
    choices = settings.wifi() if service.has_its_own_wifi(state) else None
    return choices.own if choices else None


def as_served(
    keys: "Keys", table: "Config | None", address: str | None, has_its_own_wifi: bool
) -> "tuple[Keys, Reach, list[str]]":
    """Where the pages are, and why the code may not work. If they have never been served, the config says."""
    from msgspec.structs import replace

    from firmware_host.model.wifi import OWN_HOST
    from firmware_host.web.lookout import reach_of

    was_served = keys.port is not None
    if not was_served:
        lan = table is None or table.lan or table.phones == "menu"
        keys = replace(keys, port=table.web if table else None, lan=lan)
    reach = reach_of(keys.lan, address or keys.address or (table.address if table else None))
    if has_its_own_wifi and not address and (found := reach_of(keys.lan, None)).host == OWN_HOST:
        reach = found  # the config's address is for another network
    doubts = doubts_about(keys, reach)
    if was_served and address and address != keys.address:
        own = reach_of(keys.lan, None)
        if address.partition(":")[0] not in (own.host, *(way.host for way in own.others + own.vpns)):
            doubts.append(f"The table answers at {address} only if it is started with that address too.")
    return keys, reach, doubts


def _show(keys: "Keys", reach: "Reach") -> None:
    from firmware_host.web.keys import address_with, pages_at

    say_the_code(keys, reach)
    say(f"For a TV: {pages_at(keys, reach.host)}")
    say(f"For you alone, the owner's page: {address_with(keys, 'owner', reach.host)}")
    if not keys.lan:
        say("Only this machine can open these. To let phones in, put lan = true in the config.")
