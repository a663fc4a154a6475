"""Writes a system's files so that the plug may be pulled at any moment."""

import os
from pathlib import Path

from firmware_host.platforms import this_system


def replace_whole(file: Path, content: bytes | Path, mode: int = 0o644) -> None:
    """With a file, or with a link to a path. It is not for the boot partition."""
    new = file.with_name(f".{file.name}.new")
    new.unlink(missing_ok=True)
    if isinstance(content, Path):
        new.symlink_to(content)
    else:
        new.write_bytes(content)
        this_system.sync(new)
        new.chmod(file.stat().st_mode if file.exists() and not file.is_symlink() else mode)
    new.replace(file)


def replace_if_changed(file: Path, content: bytes, mode: int = 0o640) -> bool:
    if file.exists() and file.read_bytes() == content:
        return False
    replace_whole(file, content, mode)
    this_system.sync(file.parent)
    return True


def overwrite(file: Path, content: bytes) -> None:
    """For a text on the boot partition. Each step leaves the old or the new, perhaps with empty lines after.

    FAT has no journal. A renamed file can lose its text, and half an entry in a folder makes Linux mount
    the partition read-only for good. Syncing a folder writes its entries, and the list of clusters in use.
    """
    if not file.exists():
        file.touch()
        this_system.sync(file.parent)
    if (old := file.read_bytes()) == content:
        return
    with file.open("ab") as end:
        end.write(b"\n" * (len(content) - len(old)))
    this_system.sync(file.parent)
    this_system.sync(file)
    with file.open("r+b") as start:
        start.write(content.ljust(len(old), b"\n"))
    this_system.sync(file)
    os.truncate(file, len(content))
    this_system.sync(file)
