"""A card's image in two files: `head` has the partition table and the boot partition, and `root` the rest."""

import lzma
import os
import re
import shutil
import struct
from dataclasses import dataclass
from io import BufferedIOBase
from pathlib import Path

from kit.image import GET_A_BASE, MIB, CannotMake
from kit.image.programs import run

_SECTOR = 512
_TABLE, _ENTRY = 446, struct.Struct("<4xB3xII")  # of the MBR: a partition's type, first sector and sectors
_FAT, _LINUX = (0x06, 0x0B, 0x0C, 0x0E), 0x83
_XZ, _ZIP = b"\xfd7zXZ\0", b"PK\3\4"
_ERASE_BLOCK = 4 * MIB
_PIECE = 64 * 1024


@dataclass(frozen=True)
class Partitions:
    """In bytes."""

    boot_start: int
    root_start: int
    root_size: int


@dataclass(frozen=True)
class Disk:
    head: Path
    root: Path
    boot_start: int


def partitions_of(base: Path) -> Partitions:
    with _opened(base) as file:
        first = _read(file, _SECTOR, base)
    if first.startswith(_ZIP):
        raise CannotMake(f"{base} is a zip file. Unzip it, and name the .img that is in it.")
    if first[510:] != b"\x55\xaa":
        raise CannotMake(f"{base} is not the image of a card: it has no partition table. {GET_A_BASE}")
    boot, root, *others = (
        (kind, start * _SECTOR, size * _SECTOR) for kind, start, size in _ENTRY.iter_unpack(first[_TABLE:510])
    )
    if boot[0] not in _FAT or root[0] != _LINUX or boot[1] + boot[2] > root[1] or any(map(any, others)):
        raise CannotMake(f"{base} does not have the two partitions of Raspberry Pi OS. {GET_A_BASE}")
    return Partitions(boot[1], root[1], root[2])


def unpack(base: Path, partitions: Partitions, folder: Path) -> Disk:
    disk = Disk(folder / "head.img", folder / "root.img", partitions.boot_start)
    with _opened(base) as source:
        for part, size in ((disk.head, partitions.root_start), (disk.root, partitions.root_size)):
            with part.open("wb") as target:
                _copy(source, target, size, base)
                target.truncate()
        while _read(source, MIB, base):  # xz's last checksum comes at the very end
            pass
    return disk


def make_room(disk: Disk, room: int) -> None:
    """Grows the root file system until that much of it is free."""
    try:
        _on(disk.root, "e2fsck", "-fp", good=(0, 1))
    except CannotMake as error:
        raise CannotMake(
            f"the base's second partition is damaged, or too new for this machine's e2fsprogs: {error}"
        ) from None
    block, free = _free_blocks(disk.root)
    if (lacking := room - block * sum(map(len, free))) > 0:
        lacking += lacking // 16  # for the file system's own tables
        os.truncate(disk.root, -(-(disk.root.stat().st_size + lacking) // _ERASE_BLOCK) * _ERASE_BLOCK)
        _on(disk.root, "resize2fs")


def join(disk: Disk, image: Path) -> None:
    """Free blocks are left out, since they hold what was deleted. The disk's id is not touched."""
    _on(disk.root, "e2fsck", "-fp", good=(0, 1))
    _on(disk.root, "tune2fs", "-M", "")  # it had noted where it was mounted
    block, free = _free_blocks(disk.root)
    start, size = disk.head.stat().st_size, disk.root.stat().st_size
    shutil.move(disk.head, image)
    with disk.root.open("rb") as source, image.open("r+b") as target:
        # The second partition's entry: its last sector in the old form, which says "too far", and its size.
        target.seek(_TABLE + _ENTRY.size + 5)
        target.write(b"\xfe\xff\xff" + struct.pack("<II", start // _SECTOR, size // _SECTOR))
        target.seek(start)
        for gap in (*free, range(size // block, size // block)):
            _copy(source, target, gap.start * block - source.tell(), disk.root)
            target.seek(start + source.seek(gap.stop * block))
        target.truncate(start + size)


def _free_blocks(root: Path) -> tuple[int, list[range]]:
    """The size of a block, and the runs of free ones."""
    listing = _on(root, "dumpe2fs")
    (block,) = re.findall(r"^Block size: +(\d+)", listing, re.MULTILINE)
    of_each_group = " ".join(re.findall(r"^ +Free blocks: (.*)", listing, re.MULTILINE))
    runs = re.findall(r"(\d+)(?:-(\d+))?", of_each_group)
    return int(block), [range(int(first), int(last or first) + 1) for first, last in runs]


def _on(root: Path, *words: str, good: tuple[int, ...] = (0,)) -> str:
    """By the bare name, since e2fsprogs would take a ? in a folder's name for the start of options."""
    return run(*words, root.name, good=good, cwd=root.parent)


def _opened(base: Path) -> BufferedIOBase:
    if not base.is_file():
        raise CannotMake(f"there is no file {base}. {GET_A_BASE}")
    with base.open("rb") as file:
        packed = file.read(len(_XZ)) == _XZ
    return lzma.open(base) if packed else base.open("rb")


def _read(source: BufferedIOBase, size: int, name: Path) -> bytes:
    try:
        return source.read(size)
    except (EOFError, lzma.LZMAError):
        raise _damaged(name) from None


def _copy(source: BufferedIOBase, target: BufferedIOBase, size: int, name: Path) -> None:
    """Zeros become holes, which take no room."""
    while size > 0:
        if not (piece := _read(source, min(size, _PIECE), name)):
            raise _damaged(name)
        if piece == bytes(len(piece)):
            target.seek(len(piece), os.SEEK_CUR)
        else:
            target.write(piece)
        size -= len(piece)


def _damaged(name: Path) -> CannotMake:
    return CannotMake(f"{name} is damaged or cut short. Download it again.")
