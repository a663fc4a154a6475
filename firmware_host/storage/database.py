"""The stored data: values by key, written to two copies and read from both.

A read takes the newest sound row that either copy has. So damage to one copy changes no answer.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from itertools import chain
from pathlib import Path

from firmware_host.storage import FAILING, Unavailable
from firmware_host.storage.copy import END, FIRST, Copy, Head, StoredRow


class Database:
    def __init__(
        self,
        copies: Sequence[Copy],
        folder: Path = Path(),
        reopen: Callable[[], Sequence[Copy]] | None = None,
        unsaved: Mapping[str, bytes] | None = None,
    ) -> None:
        """`reopen` repairs what it can before the next write. With `unsaved`, it begins by not saving."""
        self.copies, self.folder, self._reopen = copies, folder, reopen
        self.saving = unsaved is None  # if not, what is put stays in memory until `try_saving` succeeds
        self._unsaved = dict(unsaved or {})
        self._afterwards: list[Callable[[], None]] = []
        self._in_a_transaction = self._has_failed = False
        self._openings = 0

    @property
    def head(self) -> Head:
        return max(copy.head for copy in self.copies)

    @property
    def is_all_damaged(self) -> bool:
        return all(copy.damage for copy in self.copies)

    def unsaved(self) -> dict[str, bytes]:
        """From any thread."""
        return dict(self._unsaved)

    def get(self, key: str) -> bytes | None:
        return self.under(key, stop=f"{key} ").get(key)

    def under(self, prefix: str, stop: str = "") -> dict[str, bytes]:
        """In the order of their keys."""
        stop = stop or prefix + END
        found = {row.key: row.value for row in self.scan(prefix, stop)}
        unsaved = {key: value for key, value in self._unsaved.items() if prefix <= key < stop}
        return dict(sorted((found | unsaved).items())) if unsaved else found

    def last(self, prefix: str) -> tuple[str, bytes] | None:
        """The greatest key that begins so, and its value."""
        since = self.head.restored
        batches = (copy.read(prefix, prefix + END, since, last_only=True) for copy in self.copies)
        stored = {row.key: row.value for row in sorted(row for rows, _ in batches for row in rows.values())}
        unsaved = {key: value for key, value in self._unsaved.items() if key.startswith(prefix)}
        return max((stored | unsaved).items(), default=None)

    def put(self, key: str, value: bytes) -> None:
        with self.transaction():
            self._unsaved[key] = value

    def scan(self, start: str = FIRST, stop: str = END, since: int = 0) -> Iterator[StoredRow]:
        """The stored rows. It notes a copy that lacks one which it should have."""
        while start < stop:
            batches = [copy.read(start, stop, max(since, self.head.restored)) for copy in self.copies]
            # Up to here, every copy has given all that it can.
            end = min((max(rows) for rows, has_more in batches if rows and has_more), default=stop)
            newest, *_ = found = [rows for rows, _ in batches]
            if any(rows != newest for rows in found):
                by_age = sorted(chain(*(rows.values() for rows in found[::-1])), key=lambda row: row.version)
                newest = {row.key: row for row in by_age if row.key <= end}
                for copy, rows in zip(self.copies, found, strict=True):
                    due = (row for row in newest.values() if row.version <= copy.head.version)
                    if copy.connection and any(rows.get(row.key) != row for row in due):
                        copy.note_damage("it lacks rows")
            yield from sorted(newest.values())
            start = f"{end} "

    def freeze(self) -> None:
        """From now on, reads see the data of this moment, whatever another program writes."""
        for copy in self.copies:
            with copy.noting_damage():
                copy.execute("SAVEPOINT frozen")  # unlike BEGIN, it works where copies share a connection
            copy.read_head()

    def everything(self) -> tuple[Iterator[StoredRow], Head]:
        """What a new copy must hold, with all that is unsaved."""
        head = Head(self.head.version + bool(self._unsaved), self.head.restored)
        unsaved = (StoredRow(key, head.version, value) for key, value in self._unsaved.items())
        return chain(self.scan(), unsaved), head

    def write_counts(self) -> object:
        """They change when another program writes."""
        counts: list[object] = [self._openings]
        for copy in self.copies:
            with copy.noting_damage():
                counts += copy.execute("PRAGMA data_version")
        return counts

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or none, and on the disk when the outermost one ends. Raises Unavailable."""
        if self._in_a_transaction:
            yield
            return
        before = dict(self._unsaved)
        try:
            with ExitStack() as locks:
                if self.saving:
                    self._lock(locks)
                self._in_a_transaction = True
                yield
                if self.saving and self._unsaved:
                    self._commit()
        except BaseException as error:
            self._unsaved, self._has_failed = before, isinstance(error, Unavailable)
            raise
        finally:
            self._in_a_transaction, actions, self._afterwards = False, self._afterwards, []
        for action in actions:
            action()

    def afterwards(self, action: Callable[[], None]) -> None:
        """It is done if the transaction that is open succeeds."""
        self._afterwards.append(action)

    def try_saving(self) -> Unavailable | None:
        """Writes even if nothing is unsaved, since only a write shows that the disk will take one."""
        was_saving, self.saving = self.saving, True
        try:
            self.put("tried", b"")
        except Unavailable as trouble:
            self.saving = was_saving
            return trouble
        return None

    def close(self) -> None:
        for copy in self.copies:
            copy.close()

    def _lock(self, locks: ExitStack) -> None:
        if self._reopen and (self._has_failed or any(copy.damage or copy.unwritable for copy in self.copies)):
            self.close()
            self.copies, self._has_failed, self._openings = self._reopen(), False, self._openings + 1
        for copy in self.copies:
            if copy.unwritable:
                raise copy.unwritable
            if copy.connection and not copy.damage:
                locks.callback(copy.connection.rollback)
                with copy.noting_damage():
                    copy.execute("BEGIN IMMEDIATE")
                copy.read_head()

    def _commit(self) -> None:
        """A copy that is behind goes first and must succeed, so none falls behind by two transactions."""
        last, stored = self.head, False
        head = Head(last.version + 1, last.restored)
        rows = [StoredRow(key, head.version, value) for key, value in self._unsaved.items()]
        for copy in sorted((copy for copy in self.copies if not copy.damage), key=lambda copy: copy.head):
            missed = self.scan(since=copy.head.version + 1) if copy.head < last else ()
            try:
                with copy.noting_damage():
                    copy.write(chain(missed, rows), head)
                    stored = True
            except Unavailable:
                if not stored:
                    raise
        if not stored:
            raise Unavailable(FAILING, "both copies are damaged")
        self._unsaved = {}
