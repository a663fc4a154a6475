"""Changes to a system's files, noted in a manifest so that they can be undone."""

import hashlib
import os
import stat
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path

import msgspec
from msgspec import Struct

from firmware_host import Fault
from firmware_host.service import CONFIG, boot_partition
from firmware_host.service.writing import overwrite, replace_whole

MANIFEST = CONFIG.with_name("installed.json")
FORMAT = 1
_PRIVATE = 0o640


class Manifest(Struct):
    format: int = FORMAT
    files: dict[str, str] = {}  # each that we wrote, and its fingerprint
    copies: dict[str, str] = {}  # each that was there before, and where it is kept
    folders: list[str] = []  # that we made


class Change(Struct, frozen=True):
    words: str
    make: Callable[[], object]


class Tree:
    """A system's files under `root`. A method returns changes, and does not make them."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.manifest = self._read_manifest()

    def at(self, path: Path | str) -> Path:
        here = self.root / Path(path).relative_to("/")
        if not here.parent.resolve().is_relative_to(self.root.resolve()):
            raise Fault(f"{here.parent} is a link that leads out of {self.root}. Make it a relative link.")
        return here

    def put(self, path: Path, content: bytes | Path, why: str) -> list[Change]:
        """A file, or a link to a path. Whatever we did not put there ourselves is kept beside it."""
        found = self._fingerprint(path)
        wanted, noted = _fingerprint_of(content), self.manifest.files.get(str(path))
        if found == wanted == noted:
            return []
        strange = found not in (None, wanted, noted)
        copy = self._name_for_a_copy(path) if strange else None

        def make() -> None:
            if copy:
                self._write(copy, self._content(path))
                if str(path) not in self.manifest.files:
                    self.manifest.copies[str(path)] = str(copy)
            self.manifest.files[str(path)] = wanted
            self._write(path, content)

        verb = f"link {path} to {content}" if isinstance(content, Path) else f"write {path}"
        return [Change(f"{verb}: {why}" + (f" (the old one is kept as {copy.name})" if copy else ""), make)]

    def put_if_missing(self, path: Path, content: bytes, why: str, private: bool = True) -> list[Change]:
        """A file that the builder edits, so it is never overwritten, and is not in the manifest."""

        def make() -> None:
            self._write(path, content)
            if private:
                self.at(path).chmod(_PRIVATE)

        return [] if os.path.lexists(self.at(path)) else [Change(f"write {path}: {why}", make)]

    def make_private(self, path: Path, why: str) -> list[Change]:
        """With the copies that an editor has left beside it."""
        return [
            Change(f"make {path.with_name(file.name)} private: {why}", partial(file.chmod, _PRIVATE))
            for file in sorted(self.at(path).parent.glob(f"{path.name}*"))
            if stat.S_ISREG(mode := file.lstat().st_mode) and mode & stat.S_IRWXO
        ]

    def edit(self, path: Path, edit: Callable[[str], str], why: str) -> list[Change]:
        old = self.at(path).read_bytes()
        if (new := _edited(old, edit)) == old:
            return []
        copy = Path(self.manifest.copies.get(str(path)) or self._name_for_a_copy(path))

        def make() -> None:
            if not self.at(copy).exists():
                self._write(copy, old)
            self.manifest.copies[str(path)] = str(copy)
            self._write(path, new)

        return [Change(f"edit {path}: {why} (the old one is kept as {copy.name})", make)]

    def undo_edit(self, path: Path, undo: Callable[[str], str]) -> list[Change]:
        old, copy = self.at(path).read_bytes(), self.manifest.copies.get(str(path))
        new = _edited(old, undo)
        changes = [Change(f"undo our edit of {path}", lambda: self._write(path, new))] if new != old else []
        return changes + ([self.removal(copy)] if copy and self.at(copy).exists() else [])

    def undo_put(self, path: Path) -> list[Change]:
        """For a file that an earlier config needed."""

        def make(undoing: Change) -> None:
            undoing.make()
            del self.manifest.files[str(path)]
            self.manifest.copies.pop(str(path), None)
            self._save_manifest()

        ours = str(path) in self.manifest.files
        return [Change(each.words, partial(make, each)) for each in self._undoing(str(path)) if ours]

    def undo_the_rest(self) -> list[Change]:
        changes = [change for path in reversed(self.manifest.files) for change in self._undoing(path)]
        if self.at(MANIFEST).exists():
            changes.append(Change(f"remove {MANIFEST}, and the empty folders that it lists", self._tidy))
        return changes

    def _undoing(self, path: str) -> list[Change]:
        copy = self.manifest.copies.get(path)
        if copy and self._fingerprint(Path(copy)):
            move = partial(self.at(copy).replace, self.at(path))
            return [Change(f"put back the {path} that was there before", move)]
        return [self.removal(path)] if not copy and self._fingerprint(Path(path)) else []

    def removal(self, path: Path | str) -> Change:
        return Change(f"remove {path}", self.at(path).unlink)

    def _tidy(self) -> None:
        self.at(MANIFEST).unlink()
        for folder in reversed(self.manifest.folders):
            with suppress(OSError):
                self.at(folder).rmdir()

    def _write(self, path: Path, content: bytes | Path) -> None:
        """The manifest goes first, so that an install that is cut short can still be undone."""
        for folder in (*reversed(MANIFEST.parents[:-1]), *reversed(path.parents[:-1])):
            if not self.at(folder).is_dir():
                self.at(folder).mkdir()
                self.at(folder).chmod(0o755)
                self.manifest.folders.append(str(folder))
        self._save_manifest()
        file = self.at(path)
        if path.parent in boot_partition.FOLDERS and isinstance(content, bytes) and not file.is_symlink():
            overwrite(file, content)
        else:
            replace_whole(file, content)

    def _save_manifest(self) -> None:
        replace_whole(self.at(MANIFEST), msgspec.json.format(msgspec.json.encode(self.manifest)) + b"\n")

    def _content(self, path: Path) -> bytes | Path:
        return self.at(path).readlink() if self.at(path).is_symlink() else self.at(path).read_bytes()

    def _fingerprint(self, path: Path) -> str | None:
        return _fingerprint_of(self._content(path)) if os.path.lexists(self.at(path)) else None

    def _name_for_a_copy(self, path: Path) -> Path:
        names = (
            path.with_name(f"{path.name}.before-liars-table{f'-{n}' if n > 1 else ''}") for n in count(1)
        )
        return next(name for name in names if self._fingerprint(name) is None)

    def _read_manifest(self) -> Manifest:
        file = self.at(MANIFEST)
        try:
            manifest = msgspec.json.decode(file.read_bytes(), type=Manifest) if file.exists() else Manifest()
        except msgspec.DecodeError as error:
            raise Fault(f"{file} is damaged ({error}). Move it aside, and install again.") from None
        if manifest.format > FORMAT:
            raise Fault(f"a newer Liar's Table wrote {file}. Use that release to install or uninstall.")
        return manifest


def _edited(content: bytes, edit: Callable[[str], str]) -> bytes:
    return edit(content.decode("latin-1")).encode("latin-1")  # which keeps every byte


def _fingerprint_of(content: bytes | Path) -> str:
    return f"-> {content}" if isinstance(content, Path) else hashlib.sha256(content).hexdigest()
