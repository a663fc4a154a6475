"""The state folder: two copies of one database, and its backups."""

import errno

from engine.phrases import _

FORMAT = 5
FILES = ("table.sqlite3", "mirror.sqlite3")

FULL, READ_ONLY = _("the disk is full"), _("the disk is read-only")
BUSY, FAILING = _("another program has the data"), _("the disk is full or failing")
_CAUSES: dict[object, str] = {
    **dict.fromkeys(("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE", errno.ENOSPC, errno.EDQUOT), FULL),
    **dict.fromkeys(("SQLITE_READONLY", "SQLITE_CANTOPEN", errno.EROFS, errno.EACCES), READ_ONLY),
    **dict.fromkeys(("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_PROTOCOL"), BUSY),
}
_SHARING_VIOLATION = 32  # Windows moves no file that is open


class Unavailable(Exception):
    """The data cannot be used now, though it is not damaged."""

    def __init__(self, cause: str, detail: object) -> None:
        super().__init__(getattr(detail, "strerror", None) or detail)
        self.cause = cause  # in words for a screen

    @classmethod
    def because(cls, error: Exception) -> "Unavailable":
        if isinstance(error, Unavailable):
            return error
        name = getattr(error, "sqlite_errorname", "")
        if getattr(error, "winerror", None) == _SHARING_VIOLATION:
            return cls(BUSY, error)
        keys = (name, "_".join(name.split("_")[:2]), getattr(error, "errno", None))
        return cls(next((_CAUSES[key] for key in keys if key in _CAUSES), FAILING), error)
