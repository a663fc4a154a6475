"""An SD card as one file with Raspberry Pi OS's two partitions, and what a card reader shows of it."""

import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from rig.build.cache import run

CARD = "card.img"
BOOT, ROOT = 1, 2
SECTOR = 512

_DISK_ID, _TABLE, _ENTRY = 440, 446, 16  # bytes, in the master boot record


class Card:
    def __init__(self, file: Path) -> None:
        self.file = file

    @classmethod
    def written(cls, image: Path, folder: Path) -> Self:
        run("cp", "--sparse=always", image, folder / CARD)
        return cls(folder / CARD)

    @property
    def boot_partition(self) -> str:
        """As mtools names it."""
        return f"{self.file}@@{self.extent(BOOT)[0]}"

    def extent(self, partition: int) -> tuple[int, int]:
        """Where it starts and how long it is, in bytes."""
        start, length = struct.unpack_from("<8xII", self._record(), _TABLE + _ENTRY * (partition - 1))
        return start * SECTOR, length * SECTOR

    def partuuid(self, partition: int) -> str:
        return f"{struct.unpack_from('<I', self._record(), _DISK_ID)[0]:08x}-{partition:02}"

    def read(self, name: str) -> bytes:
        """A file of the boot partition."""
        with TemporaryDirectory() as desk:
            run("mcopy", "-i", self.boot_partition, f"::{name}", desk)
            return Path(desk, name).read_bytes()

    def files(self) -> dict[str, bytes]:
        """Those at the top of the boot partition."""
        with TemporaryDirectory() as desk:
            run("mcopy", "-s", "-i", self.boot_partition, "::", desk)
            return {file.name: file.read_bytes() for file in Path(desk).iterdir() if file.is_file()}

    def write(self, name: str, content: bytes) -> None:
        with TemporaryDirectory() as desk:
            Path(desk, name).write_bytes(content)
            run("mcopy", "-o", "-i", self.boot_partition, Path(desk, name), "::")

    @contextmanager
    def partition(self, number: int) -> Iterator[str]:
        """As a device of the host."""
        start, length = self.extent(number)
        device = run("losetup", "--find", "--show", f"--offset={start}", f"--sizelimit={length}", self.file)
        try:
            yield device.strip()
        finally:
            run("losetup", "--detach", device.strip())

    @contextmanager
    def root(self) -> Iterator[Path]:
        with self.partition(ROOT) as device, TemporaryDirectory() as folder:
            run("mount", device, folder)
            try:
                yield Path(folder)
            finally:
                run("umount", "--recursive", folder)

    def _record(self) -> bytes:
        with self.file.open("rb") as card:
            return card.read(SECTOR)
