"""The code and the addresses, as `host`, `play`, `address` and `print` show them."""

from typing import TYPE_CHECKING

import click

from firmware_host.cli.terminal import say, say_code

if TYPE_CHECKING:
    from firmware_host.storage.settings import Keys
    from firmware_host.web.reach import Reach


def _understood(_: click.Context, __: click.Parameter, typed: str | None) -> str | None:
    if typed is None:
        return None
    from engine.shapes import Malformed
    from firmware_host.config import address_called

    try:
        return address_called(typed)
    except Malformed as error:
        raise click.BadParameter(str(error)) from None


address_option = click.option(
    "--address",
    callback=_understood,
    metavar="HOST",
    help="Where phones reach this computer, for the QR code.  [default: the table finds it]",
)


def say_the_code(keys: "Keys", reach: "Reach") -> None:
    from firmware_host.web.keys import address_with

    say_code(address := address_with(keys, "join", reach.host))
    say(f"Players scan that code, or open: {address}")
    for way in reach.others:
        say(f"Or, on the network of {way.interface}: {address_with(keys, 'join', way.host)}")


def doubts_about(keys: "Keys", reach: "Reach") -> list[str]:
    """Why the code may not work."""
    from firmware_host.web.advice import TROUBLES
    from firmware_host.web.keys import port_of

    if reach.trouble:
        return [TROUBLES[reach.trouble]]
    host, _, port = reach.host.partition(":")
    if keys.lan and (host == "localhost" or (host.startswith("127.") and host[-1].isdigit())):
        return [f"To a phone, {host} is the phone itself. Leave the address out, or give this computer's."]
    if port and int(port) != port_of(keys):
        return [
            f"The code has port {port}, so that must be forwarded to the table's, which is {port_of(keys)}."
        ]
    return []
