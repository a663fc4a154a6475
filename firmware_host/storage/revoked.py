"""The keys, tokens and passwords that have ended. They are noted outside the database, which may go back."""

import os
from collections.abc import Set
from contextlib import suppress
from pathlib import Path

from firmware_host.platforms import this_system

FOLDER = "revoked"


class Revoked:
    """Each is an empty file, which needs no room on a full disk and cannot be half written."""

    def __init__(self, state: Path) -> None:
        self._folder = state / FOLDER

    def __contains__(self, credential: str) -> bool:
        return os.path.exists(self._file(credential))  # noqa: PTH110, which never raises

    def follow(self, before: Set[str], after: Set[str]) -> None:
        """Each set is of those that work. The database has the change already, so this may fail."""
        with suppress(OSError):
            for credential in after - before:
                self._file(credential).unlink(missing_ok=True)
            for credential in before - after:
                self._file(credential).touch()
                this_system.sync(self._folder)

    def _file(self, credential: str) -> Path:
        from hashlib import sha256  # it loads OpenSSL, 4 MiB that a table with no phones does not need

        return self._folder / sha256(credential.encode()).hexdigest()[:32]
