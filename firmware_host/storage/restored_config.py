"""The config from a backup. It waits in the state folder, since the service may not install it."""

from pathlib import Path

from firmware_host import service
from firmware_host.config.portable import CA_FILE, PortableConfig
from firmware_host.platforms import this_system


class RestoredConfig:
    def __init__(self, state: Path) -> None:
        self._state, self.file = state, state / "restored-config" / service.CONFIG.name
        self._is_due = self.file.with_name("to-install")

    def can_replace(self, present: PortableConfig | None) -> bool:
        """`present` is the table's config, if it was written by hand."""
        return present is None and service.IMAGE.exists() and self._state.resolve() == service.STATE

    def keep(self, config: PortableConfig, to_install: bool) -> None:
        self.file.parent.mkdir(mode=0o700, exist_ok=True)
        self.settle()
        for file, text in ((self.file, config.text), (self.file.with_name(CA_FILE), config.ca)):
            file.unlink(missing_ok=True)
            if text:
                file.write_text(text, "utf-8")
                this_system.sync(file)
        if to_install:
            self._is_due.touch()
        for folder in (self.file.parent, self._state):
            this_system.sync(folder)

    def to_install(self) -> PortableConfig | None:
        """Raises Fault."""
        return PortableConfig.of(self.file) if self._is_due.exists() else None

    def settle(self) -> None:
        self._is_due.unlink(missing_ok=True)
