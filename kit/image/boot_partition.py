"""Carries the boot partition's files out and in with mtools, since a kernel may be unable to mount FAT."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kit.image import GET_A_BASE, CannotMake
from kit.image.disk import Disk
from kit.image.programs import run


@contextmanager
def carried_out(disk: Disk, folder: Path) -> Iterator[None]:
    """Only the files that have changed go back."""

    def mtool(name: str, *words: str | Path) -> None:
        # By the bare name, since it would take an @@ in a folder's name for the offset.
        run(name, "-i", f"{disk.head.name}@@{disk.boot_start}", *words, cwd=disk.head.parent)

    folder.mkdir()
    mtool("mcopy", "-s", "-m", "::", folder)
    if not (folder / "config.txt").is_file():
        raise CannotMake(f"the base has no config.txt: it is damaged, or not Raspberry Pi OS. {GET_A_BASE}")
    before = _fingerprints(folder)
    yield
    after = _fingerprints(folder)
    for name in sorted(before.keys() - after.keys(), reverse=True):
        mtool("mrd" if before[name] is None else "mdel", f"::{name}")
    for name, fingerprint in sorted(after.items() - before.items()):
        if fingerprint is None:
            mtool("mmd", f"::{name}")
        else:
            mtool("mcopy", "-o", "-m", folder / name, f"::{name}")


def _fingerprints(folder: Path) -> dict[Path, bytes | None]:
    """A folder has none."""
    return {
        path.relative_to(folder): None if path.is_dir() else hashlib.sha256(path.read_bytes()).digest()
        for path in folder.rglob("*")
    }
