"""Opening a copy's file, whatever state it is in, and writing a new one."""

import os
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

from firmware_host import Fault
from firmware_host.platforms import this_system
from firmware_host.storage import BUSY, FILES, FORMAT, READ_ONLY, Unavailable
from firmware_host.storage.copy import DAMAGE_NOTE, TABLE, Copy, Head, StoredRow
from firmware_host.storage.old_formats import FIRST_WITH_CHECKSUMS, convert, format_with

LOCK_WAIT = 5.0  # seconds to wait for another program's lock
ABSENT = "it is missing or empty"
_UNLOCKED = f"mode=ro&vfs={this_system.UNLOCKED_VFS}"


def open_copies(folder: Path, lock_wait: float = LOCK_WAIT) -> list[Copy]:
    """An older format is converted in memory, and a newer one is refused."""
    main, mirror = copies = [_open_file(folder / name, lock_wait) for name in FILES]
    for copy, other in (copies, copies[::-1]):
        # One flipped bit is no new format.
        if (copy.format ^ FORMAT).bit_count() > 1 or other.format != FORMAT or other.damage:
            refuse_if_newer(copy, "the state folder")
        if copy.format > FORMAT:
            copy.format, copy.damage = FORMAT, "its format's number has changed"
    convert(copies)
    # A release that knew of no mirror may have used the main file since the mirror was made.
    if main.format < FIRST_WITH_CHECKSUMS and not main.damage:
        mirror.close()
        return [main, Copy(damage=ABSENT)]
    return copies


def open_copy(path: Path, is_a_backup: bool = False) -> Copy:
    """Nothing is written to a backup or beside it, and all its pages are checked."""
    convert([copy := _open_file(path, LOCK_WAIT, is_a_backup)])
    return copy


def _open_file(path: Path, lock_wait: float, is_a_backup: bool = False) -> Copy:
    if not (path.is_file() and path.stat().st_size):
        return Copy(damage=ABSENT)
    try:
        copy = _open(path, "immutable=1" if is_a_backup else "mode=rw", lock_wait, is_a_backup)
    except Unavailable as trouble:
        if trouble.cause == BUSY or is_a_backup:
            raise
        # SQLite makes files beside a database in order to read it, which a full or read-only card forbids.
        log = Path(f"{path}-wal")
        has_a_log = log.exists() and log.stat().st_size
        copy = _open(path, _UNLOCKED if has_a_log else "immutable=1", lock_wait)
        copy.unwritable = trouble
        may_write = os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)
        if trouble.cause == READ_ONLY and copy.format == FORMAT and may_write:
            copy.damage, copy.unwritable = "its header forbids writing", None
    if Path(f"{path}{DAMAGE_NOTE}").exists():
        copy.damage = copy.damage or "a command met damage in it"
    return copy


def refuse_if_newer(copy: Copy, what: str) -> None:
    if copy.format > FORMAT:
        raise Fault(
            f"{what} has format {copy.format}, and this release reads up to {FORMAT}. "
            "A newer Liar's Table wrote it: upgrade to open it. If none did, it is damaged: "
            "move it aside, and restore a backup."
        )


def write_copy(path: Path, rows: Iterable[StoredRow], head: Head) -> None:
    """To an empty or missing file, which is of no use until this returns."""
    try:
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            connection.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
            copy = Copy.blank(connection)
            copy.execute("BEGIN")
            copy.write(rows, head)
    except sqlite3.Error as error:
        raise Unavailable.because(error) from error
    this_system.sync(path)


def _open(path: Path, how: str, lock_wait: float, is_a_backup: bool = False) -> Copy:
    copy = Copy(path=path if how == "mode=rw" else None)
    try:
        with copy.noting_damage():
            name = quote(os.fsencode(path), safe="")  # SQLite refuses the usual URI of a file on a share
            copy.connection = sqlite3.connect(f"file:{name}?{how}", lock_wait, isolation_level=None, uri=True)
            copy.connection.text_factory = bytes
            if how == _UNLOCKED:
                copy.execute("PRAGMA locking_mode = EXCLUSIVE")  # keeps the log's index in memory
            ((number,),) = copy.execute("PRAGMA user_version")
            copy.format = max(number, FORMAT)
            if is_a_backup:
                _check_the_pages(copy, path.stat().st_size)
            found = format_with({name for (name,) in copy.execute("SELECT name FROM sqlite_master")})
            if number > FORMAT and (not found or (number ^ found).bit_count() > 1):
                return copy
            if not found:
                copy.note_damage("it is no table's data")
            elif found < FORMAT:
                copy.format = found
            else:
                if number < FORMAT:
                    copy.note_damage("its format's number has changed")
                if number == FORMAT and how == "mode=rw":
                    _prepare_for_writing(copy, lock_wait)
                copy.read_head()
    except Unavailable:
        copy.close()
        raise
    return copy


def _prepare_for_writing(copy: Copy, lock_wait: float) -> None:
    """It tries a write that changes nothing, since only then does SQLite say that a file is read-only."""
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "wal_autocheckpoint = 256"):
        copy.execute(f"PRAGMA {pragma}")
    copy.execute("PRAGMA busy_timeout = 0")
    try:
        copy.execute(f"DELETE FROM {TABLE} WHERE 0")
    except sqlite3.OperationalError as error:
        if Unavailable.because(error).cause != BUSY:
            raise
    copy.execute(f"PRAGMA busy_timeout = {lock_wait * 1000:.0f}")


def _check_the_pages(copy: Copy, size: int) -> None:
    # SQLite reads the missing end of a last page as zeros, and says nothing.
    ((whole,),) = copy.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
    ((verdict,),) = copy.execute("PRAGMA integrity_check(1)")
    if size < whole or verdict != b"ok":
        copy.note_damage("its end is missing" if size < whole else verdict.decode().splitlines()[-1])
