"""Opening a copy's file, whatever state it is in, and writing a new one."""

import os
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path

from firmware_host import Fault
from firmware_host.storage import BUSY, FILES, FORMAT, READ_ONLY, Unavailable
from firmware_host.storage.copy import MARK, Copy, Head, Row

PATIENCE = 5.0  # seconds to wait for another program's lock
ABSENT = "it is missing or empty"


def open_copies(folder: Path, patience: float = PATIENCE) -> list[Copy]:
    """A newer format is refused."""
    copies = [open_copy(folder / name, patience) for name in FILES]
    main, mirror = copies
    for copy, other in (copies, copies[::-1]):
        # One flipped bit is no new format.
        if (copy.format ^ FORMAT).bit_count() > 1 or other.format != FORMAT or other.damage:
            refuse_if_newer(copy, "the state folder")
        if copy.format > FORMAT:
            copy.format, copy.damage = FORMAT, "its format's number has changed"
    if (
        main.format < FORMAT and not main.damage
    ):  # an older release may have used it since the mirror was made
        mirror.close()
        mirror.damage, mirror.head = ABSENT, Head()
    return copies


def open_copy(path: Path, patience: float = PATIENCE, untouched: bool = False) -> Copy:
    """One of an older format is converted in memory. `untouched` is for a backup, and checks all of it."""
    if not (path.is_file() and path.stat().st_size):
        (copy := Copy(None, path)).damage = ABSENT
        return copy
    try:
        copy = _open(path, "immutable=1" if untouched else "mode=rw", patience, untouched)
    except Unavailable as trouble:
        if trouble.cause == BUSY or untouched:
            raise
        # SQLite makes files beside a database in order to read it, which a full or read-only card forbids.
        log = Path(f"{path}-wal")
        has_a_log = log.exists() and log.stat().st_size
        copy = _open(path, "mode=ro&vfs=unix-none" if has_a_log else "immutable=1", patience)
        copy.unwritable = trouble
        if (
            trouble.cause == READ_ONLY
            and copy.format == FORMAT
            and all(os.access(p, os.W_OK) for p in (path, path.parent))
        ):
            copy.damage, copy.unwritable = "its header forbids writing", None
    if Path(f"{path}{MARK}").exists():
        copy.damage = copy.damage or "a command met damage in it"
    return copy


def refuse_if_newer(copy: Copy, what: str) -> None:
    if copy.format > FORMAT:
        raise Fault(
            f"{what} has format {copy.format}, and this release reads up to {FORMAT}. "
            "A newer Liar's Table wrote it: upgrade to open it. If none did, it is damaged: "
            "move it aside, and restore a backup."
        )


def write_copy(
    path: Path, rows: Iterable[Row], head: Head, opened: Callable[[], None] = lambda: None
) -> None:
    """To an empty or missing file, which is of no use until this returns. `opened` may take its name away."""
    try:
        with closing(sqlite3.connect(path, isolation_level=None)) as connection, path.open("rb") as file:
            opened()
            connection.execute("PRAGMA journal_mode = OFF")
            connection.execute("PRAGMA synchronous = OFF")
            copy = Copy.blank(connection)
            copy.ask("BEGIN")
            copy.write(rows, head)
            os.fsync(file.fileno())
    except sqlite3.Error as error:
        raise Unavailable.because(error) from error


def _open(path: Path, how: str, patience: float, thoroughly: bool = False) -> Copy:
    copy = Copy(None, path if how == "mode=rw" else None)
    try:
        with copy.noting_damage():
            copy.connection = sqlite3.connect(
                f"{path.absolute().as_uri()}?{how}", patience, isolation_level=None, uri=True
            )
            copy.connection.text_factory = bytes
            if "unix-none" in how:
                copy.ask("PRAGMA locking_mode = EXCLUSIVE")  # keeps the log's index in memory
            ((number,),) = copy.ask("PRAGMA user_version")
            copy.format = max(number, FORMAT)
            if thoroughly:
                _check_the_pages(copy, path.stat().st_size)
            tables = {name for (name,) in copy.ask("SELECT name FROM sqlite_master")}
            if b"rows" not in tables:
                return _old(copy, number, tables)
            if number < FORMAT:
                copy.spoil("its format's number has changed")
            if number == FORMAT and how == "mode=rw":
                _prepare_for_writing(copy, patience)
            if (number ^ FORMAT).bit_count() <= 1:
                copy.read_head()
    except Unavailable:
        copy.close()
        raise
    return copy


def _prepare_for_writing(copy: Copy, patience: float) -> None:
    """It tries a write that changes nothing, since only then does SQLite say that a file is read-only."""
    for pragma in (
        "journal_mode = WAL",
        "synchronous = FULL",
        "wal_autocheckpoint = 128",
        "busy_timeout = 0",
    ):
        copy.ask(f"PRAGMA {pragma}")
    try:
        copy.ask("DELETE FROM rows WHERE 0")
    except sqlite3.OperationalError as error:
        if Unavailable.because(error).cause != BUSY:
            raise
    copy.ask(f"PRAGMA busy_timeout = {patience * 1000:.0f}")


def _check_the_pages(copy: Copy, size: int) -> None:
    # SQLite reads the missing end of a last page as zeros, and says nothing.
    ((whole,),) = copy.ask("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
    ((verdict,),) = copy.ask("PRAGMA integrity_check(1)")
    if size < whole or verdict != b"ok":
        copy.spoil("its end is missing" if size < whole else verdict.decode().splitlines()[-1])


def _old(copy: Copy, number: int, tables: set[bytes]) -> Copy:
    from firmware_host.storage.old_formats import converted, old_format

    found = old_format(tables)
    if number > FORMAT and (not found or (number ^ found).bit_count() > 1):
        return copy
    if not found:
        copy.spoil("it is no table's data")
        return copy
    copy.format = found
    copy = converted(copy)
    copy.unwritable = Unavailable(BUSY, f"it has format {found}, and cannot be upgraded now")
    return copy
