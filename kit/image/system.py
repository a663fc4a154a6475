"""The files of the image's system, while it is mounted."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from kit.image import GET_A_BASE, CannotMake


@dataclass(frozen=True)
class System:
    root: Path

    def at(self, name: str) -> Path:
        """From outside the chroot, a link in the image may lead to this machine's own files."""
        path = self.root / name.lstrip("/")
        self._require_inside(path.parent)
        return path

    def folder(self, name: str) -> Path:
        return self._require_inside(self.at(name))

    def glob(self, pattern: str) -> list[str]:
        return sorted(f"/{path.relative_to(self.root)}" for path in self.root.glob(pattern.lstrip("/")))

    def read(self, name: str) -> bytes:
        """Nothing, unless it is a plain file."""
        path = self.at(name)
        return path.read_bytes() if path.is_file() and not path.is_symlink() else b""

    def text(self, name: str) -> str:
        return self.read(name).decode(errors="replace")

    def write(self, name: str, text: str, mode: int = 0o644) -> None:
        path = self.at(name)
        path.unlink(missing_ok=True)
        path.write_text(text)
        path.chmod(mode)

    @contextmanager
    def lent(self, name: str, text: str, mode: int = 0o644) -> Iterator[None]:
        """Gives it a file for a while. What was there before comes back."""
        path = self.at(name)
        own = path.with_name(f".{path.name}.own")
        if had_one := path.is_symlink() or path.exists():
            path.rename(own)
        self.write(name, text, mode)
        yield
        path.unlink(missing_ok=True)
        if had_one:
            own.rename(path)

    def require_64_bits(self) -> None:
        header = self.read("/usr/bin/dpkg")[:5]
        if header == b"\x7fELF\1":
            raise CannotMake(f"the base is a 32-bit system, and the table needs a 64-bit one. {GET_A_BASE}")
        if header != b"\x7fELF\2" or not self.folder("/boot/firmware").is_dir():
            raise CannotMake(f"the base is not Raspberry Pi OS, or is older than Bookworm. {GET_A_BASE}")

    def _require_inside(self, path: Path) -> Path:
        if not path.resolve().is_relative_to(self.root.resolve()):
            raise CannotMake(f"the base's /{path.relative_to(self.root)} is a link out of it. {GET_A_BASE}")
        return path
