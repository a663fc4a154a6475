"""Goes back to a backup. Few starts do, so it is loaded only then."""

from contextlib import ExitStack, closing
from pathlib import Path
from typing import BinaryIO, NamedTuple

from firmware_host import Fault
from firmware_host.config.portable import PortableConfig
from firmware_host.storage import FILES, Unavailable, backups
from firmware_host.storage.carry_over import carry_over
from firmware_host.storage.copy import Head
from firmware_host.storage.database import Database
from firmware_host.storage.disk import locked
from firmware_host.storage.folder import open_state
from firmware_host.storage.identity import Outlook, Whose
from firmware_host.storage.repair import replace, unused_name
from firmware_host.storage.restored_config import RestoredConfig


class Restored(NamedTuple):
    aside: Path | None  # where the data that it replaced is kept, if there was any
    outlook: Outlook  # as it was before


def look_ahead(state: Path, backup: BinaryIO, name: str, config: PortableConfig | None) -> Outlook:
    """It checks all of the backup, and changes nothing. A table may be running."""
    with (
        backups.open_sent_backup(backup, name, state) as sent,
        closing(backups.open_with_unsaved(state, {})) as present,
    ):
        return Outlook.of(present, sent, config)


def restore(
    folder: Path, backup: BinaryIO, name: str, whose: Whose = None, config: PortableConfig | None = None
) -> Restored:
    """`config` is the table's own, if it was written by hand."""
    with open_state(folder, as_daemon=True) as database, locked(folder := database.folder):
        kept, had_data = unused_name(folder, "replaced"), next(database.scan(), None) is not None
        try:
            with backups.open_sent_backup(backup, name, folder) as sent, ExitStack() as on_failure:
                identity, is_installed = (outlook := Outlook.of(database, sent, config)).after(whose), False
                # Older rows no longer count, so a copy that is not yet replaced adds nothing.
                head = Head(version := database.head.version + 1, restored=version)
                # First, since after a power cut the table would no longer be new, and would not take it.
                if identity.config and identity.config != config:
                    on_failure.callback((restored := RestoredConfig(folder)).settle)
                    restored.keep(identity.config, is_installed := restored.can_replace(config), version)
                carry_over(database, new := Database([sent], unsaved={}), identity, is_installed)
                rows = (row._replace(version=version) for row in new.everything()[0])
                replace(database, rows, head, {name: kept / name for name in FILES[::-1]})
                on_failure.pop_all()
        except OSError as error:
            raise Unavailable.because(error) from None
        except Fault as error:
            raise Fault(f"{error} Nothing was changed.") from None
    # Or the loss of both copies would lead back to a time before this.
    backups.back_up_if_possible(folder, "restored")
    return Restored(kept if had_data else None, outlook)
