"""The config from a backup. It waits in the state folder, since the service may not install it."""

from contextlib import closing
from pathlib import Path

from firmware_host import service
from firmware_host.config.portable import CA_FILE, PortableConfig
from firmware_host.platforms import this_system
from firmware_host.storage.database import Database
from firmware_host.storage.files import open_copies
from firmware_host.storage.folder import explaining


class RestoredConfig:
    def __init__(self, state: Path) -> None:
        self._state, self.file = state, state / "restored-config" / service.CONFIG.name
        self._is_due = self.file.with_name("to-install")

    def can_replace(self, present: PortableConfig | None) -> bool:
        """`present` is the table's config, if it was written by hand."""
        return present is None and service.IMAGE.exists() and self._state.resolve() == service.STATE

    def keep(self, config: PortableConfig, to_install: bool, version: int) -> None:
        """`version` is the one that the restore will give the database."""
        self.file.parent.mkdir(mode=0o700, exist_ok=True)
        self.settle()
        for file, text in ((self.file, config.text), (self.file.with_name(CA_FILE), config.ca)):
            file.unlink(missing_ok=True)
            if text:
                file.write_text(text, "utf-8")
                this_system.sync(file)
        if to_install:
            self._is_due.write_text(str(version))
            this_system.sync(self._is_due)
        for folder in (self.file.parent, self._state):
            this_system.sync(folder)

    def to_install(self) -> PortableConfig | None:
        """None too if a power cut ended the restore before the data was replaced. Raises Fault."""
        if not self._is_due.exists():
            return None
        with explaining(self._state), closing(Database(open_copies(self._state))) as database:
            is_restored = self._is_due.read_bytes() == b"%d" % database.head.restored
        return PortableConfig.of(self.file) if is_restored else None

    def settle(self) -> None:
        self._is_due.unlink(missing_ok=True)
