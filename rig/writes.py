"""The writes that reached a card, in order, from QEMU's log. A power cut leaves only the first so many."""

import struct
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from rig.card import ROOT, SECTOR, Card

_DISCARD = 4


class Write(NamedTuple):
    at: int
    data: bytes


def logged(log: Path) -> Iterator[Write]:
    """After a first sector of its own, the log has a sector for each request, followed by its data."""
    with log.open("rb") as file:
        file.seek(SECTOR)
        while entry := file.read(SECTOR):
            start, sectors, flags = struct.unpack_from("<3Q", entry)
            if sectors and not flags & _DISCARD:
                yield Write(start * SECTOR, file.read(sectors * SECTOR))


def replay(writes: Iterable[Write], card: Card) -> None:
    with card.file.open("r+b") as file:
        for write in writes:
            file.seek(write.at)
            file.write(write.data)


def versions(log: Path, card: Card) -> dict[str, list[bytes]]:
    """What each file of the boot partition holds as the writes reach `card`, before any fsck.

    The Pi's firmware would read them so. It fails if a file comes, goes or cannot be read.
    """
    found = {name: [content] for name, content in card.files().items()}
    for write in logged(log):
        if write.at < card.extent(ROOT)[0]:
            replay([write], card)
            files = card.files()
            assert files.keys() == found.keys()
            for name, content in files.items():
                found[name] += [content] if content != found[name][-1] else []
    return found
