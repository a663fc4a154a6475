"""One copy of the data: an SQLite table of rows, each with a checksum. Damage is noted here, never raised."""

import sqlite3
import zlib
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from firmware_host.storage import BUSY, FORMAT, Unavailable

FIRST, END = "a", "~"  # every key lies between these
DAMAGE_NOTE = "-damaged"  # a file beside a copy, left by whoever meets damage and may not repair it
TABLE = "data"

_HEAD = "!head"
_BATCH = 100  # rows
_SELECT = "SELECT key, version, value, checksum FROM {} WHERE key >= ? AND key < ? AND version >= ?"
_DAMAGE = tuple(
    f"SQLITE_{name}"  # a plain ERROR is a table or a column that is not there
    for name in ("CORRUPT", "NOTADB", "CONSTRAINT", "TOOBIG", "ERROR", "IOERR_READ", "IOERR_CORRUPTFS")
)


class StoredRow(NamedTuple):
    key: str
    version: int  # of the transaction that wrote it
    value: bytes


class Head(NamedTuple):
    version: int = 0  # of the last transaction
    restored: int = 0  # the version of the last restore. Older rows no longer count


class Copy:
    def __init__(self, path: Path | None = None, damage: str | None = None) -> None:
        self.connection: sqlite3.Connection | None = None
        self.path, self.format, self.table, self.head = path, FORMAT, TABLE, Head()
        self.damage = damage  # with any, it is still read for its sound rows, and is no longer written
        self.unwritable: Unavailable | None = None
        self.hidden_keys: Container[str] = ()  # the keys of rows that are read as if they were not there

    @classmethod
    def blank(cls, connection: sqlite3.Connection) -> "Copy":
        connection.text_factory = bytes
        connection.execute("PRAGMA page_size = 1024")  # a long row leaves half a page empty
        connection.execute(f"PRAGMA user_version = {FORMAT}")
        connection.execute(
            f"""CREATE TABLE {TABLE} (
                key TEXT PRIMARY KEY, version INTEGER NOT NULL, value BLOB NOT NULL, checksum INTEGER NOT NULL
            ) WITHOUT ROWID"""
        )
        (copy := cls()).connection = connection
        copy.write((), Head())
        return copy

    def read(
        self, start: str, stop: str, since: int, last_only: bool = False
    ) -> tuple[dict[str, StoredRow], bool]:
        """One batch of the sound rows of that version or later, and whether more may follow before `stop`."""
        rows, count, has_more = {}, 0, True
        order = "DESC LIMIT 1" if last_only else f"LIMIT {_BATCH}"
        query = f"{_SELECT.format(self.table)} ORDER BY key {order}"
        with self.noting_damage():
            for key, version, value, checksum in self.execute(query, start, stop, since):
                count += 1
                if checksum != _checksum(key, version, value) or not start <= (name := key.decode()) < stop:
                    self.note_damage("a row fails its checksum")
                elif name not in self.hidden_keys:
                    rows[name] = StoredRow(name, version, value)
            has_more = count == _BATCH
        return rows, has_more

    def read_head(self) -> None:
        if row := self.read(_HEAD, FIRST, 0)[0].get(_HEAD):
            self.head = Head(row.version, int(row.value))
        elif self.connection:
            self.note_damage("it has lost its first row")

    def write(self, rows: Iterable[StoredRow], head: Head) -> None:
        """Commits the open transaction, with these rows."""
        assert self.connection
        if head.restored > self.head.restored:
            self.execute(f"DELETE FROM {TABLE} WHERE version < ?", head.restored)
        for batch in (rows, [StoredRow(_HEAD, head.version, b"%d" % head.restored)]):
            checked = ((*row, _checksum(row.key.encode(), row.version, row.value)) for row in batch)
            self.connection.executemany(f"INSERT OR REPLACE INTO {TABLE} VALUES (?, ?, ?, ?)", checked)
        self.connection.commit()
        self.head = head

    def execute(self, sql: str, *values: object) -> Iterable[Any]:
        if self.connection is None and not self.damage:
            raise Unavailable(BUSY, "it could not be opened again")
        return self.connection.execute(sql, values) if self.connection else ()

    @contextmanager
    def noting_damage(self) -> Iterator[None]:
        """Damage ends the block quietly. Any other failure raises Unavailable."""
        try:
            yield
        except (UnicodeError, MemoryError, TypeError) as error:  # a flipped bit in a name, a length or a type
            self.note_damage(f"it holds nonsense: {type(error).__name__}")
        except sqlite3.Error as error:
            if not getattr(error, "sqlite_errorname", "").startswith(_DAMAGE):
                raise Unavailable.because(error) from error
            self.note_damage(str(error))

    def note_damage(self, damage: str) -> None:
        if self.path and not self.damage:
            with suppress(OSError):
                Path(f"{self.path}{DAMAGE_NOTE}").touch()
        self.damage = self.damage or damage

    def close(self) -> None:
        if self.connection:
            self.connection.close()
        self.connection = None


def _checksum(key: bytes, version: int, value: bytes) -> int:
    return zlib.crc32(b"%s %d %s" % (key, version, value))
