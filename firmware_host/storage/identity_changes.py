"""What a restore changes of a table's identity, in words. They may hold a password: never log them."""

from collections.abc import Iterator
from pathlib import Path

from engine.phrases import listed
from firmware_host import service
from firmware_host.config import BadConfig, read_config
from firmware_host.config.portable import PortableConfig
from firmware_host.storage.identity import Identity
from firmware_host.storage.restored_config import RestoredConfig


def changes(now: Identity, after: Identity, state: Path) -> Iterator[str]:
    yield from wifi_changes(now, after)
    if after.players_key != now.players_key:
        yield "The players' key becomes the backup's, so the code that was printed for that table works here."
    parts = {
        "the revolver's positions": (after.servo, after.plywood) != (now.servo, now.plywood),
        "the seats' readers": after.readers != now.readers,
        "the voice": after.voice != now.voice,
        "the broker": after.broker != now.broker,
    }
    if taken := [part for part, differs in parts.items() if differs]:
        yield f"It takes {listed(taken)} from the backup."
    if after.config and after.config != now.config:
        yield _of_the_config(after.config, now.config, RestoredConfig(state))


def wifi_changes(now: Identity, after: Identity) -> Iterator[str]:
    """A computer whose Wi-Fi is not the table's only keeps them for the next backup."""
    old, new = now.wifi, after.wifi
    if not (new and (old or service.OWN_WIFI.exists())):
        return
    if not old or new.own != old.own:
        yield (
            f"The table's own Wi-Fi becomes “{new.own.name}”, with the password “{new.own.password}”. "
            "Write them down: a phone that is on it must join again."
        )
    if learnt := [f"“{each.name}”" for each in new.known if not old or each not in old.known]:
        moves = "" if new.stays_on_own else ", and moves there once no phone is using the table's Wi-Fi"
        yield f"It learns the Wi-Fi {listed(learnt)}{moves}."


def _of_the_config(new: PortableConfig, present: PortableConfig | None, restored: RestoredConfig) -> str:
    if not restored.can_replace(present):
        return f"The table keeps its config. The backup's goes to {restored.file}, for you to copy."
    try:
        config = read_config(new.text, "The backup's config")
    except BadConfig as error:
        return f"{error} So the table keeps its own."
    words = "The backup's config is installed, and the table starts again, which can take two minutes."
    if config.phones != "menu" and not (config.phones and config.lan):
        return (
            f"{words} That config has no owner's page. To get it back, save a table.toml "
            'that says board = "auto" on the card\'s boot partition.'
        )
    return (
        f"{words} That config has the pages on port {config.web}."
        if config.web not in (None, 8080)
        else words
    )
