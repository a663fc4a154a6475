"""Five cards on one PN532, listed by `liars-table read` and by libnfc, and timed at the emulator."""

import os
import subprocess
import time
from collections.abc import Sequence
from contextlib import closing
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from benchmarks.figures import COMMAND, Figure
from firmware_host.games.box import tagged
from hardware.emulated.pn532 import EmulatedPN532
from hardware.emulated.serial_line import SerialLine
from hardware.emulated.uart import BITS_TO_A_BYTE

_ROUNDS, _NFC_LISTS_A_ROUND = 8, 5
_A_BYTE, _POWER_UP = BITS_TO_A_BYTE / EmulatedPN532.baud, 0.005
_POLL, _NO_CARD = bytes.fromhex("D4 4A"), bytes.fromhex("D5 4B 00")
_FIELD_ON, _FIELD_OFF = bytes.fromhex("D4 32 01 01"), bytes.fromhex("D4 32 01 00")


class _Exchange(NamedTuple):
    command: bytes
    reply: bytes
    heard_at: float

    @property
    def began(self) -> float:
        return self.heard_at - len(self.command) * _A_BYTE

    @property
    def ended(self) -> float:
        return self.heard_at + len(self.reply) * _A_BYTE


class _Timed(EmulatedPN532):
    def __init__(self) -> None:
        super().__init__()
        self.exchanges: list[_Exchange] = []
        for tag in tagged("five", ["queen"] * 5):
            self.place(tag.uid)

    def exchange(self, received: bytes) -> bytes:
        heard_at, reply = time.monotonic(), super().exchange(received)
        self.exchanges.append(_Exchange(received, reply, heard_at))
        return reply


def _heard_from(*command: str) -> list[_Exchange]:
    with closing(SerialLine(chip := _Timed(), paced=True)) as line:
        libnfc = {"LIBNFC_DEVICE": f"pn532_uart:{line.path}", "LIBNFC_AUTO_SCAN": "false"}
        words = [word.format(port=line.path) for word in command]
        subprocess.run(words, env={**os.environ, **libnfc}, capture_output=True, check=True)
    return chip.exchanges


def _listing(exchanges: Sequence[_Exchange]) -> float:
    polls = [each for each in exchanges if _POLL in each.command]
    assert [_NO_CARD in poll.reply for poll in polls[:6]] == [False] * 5 + [True], "five cards are listed"
    return polls[5].ended - polls[0].began


def _looks(exchanges: list[_Exchange]) -> list[list[_Exchange]]:
    starts = [number for number, each in enumerate(exchanges) if _FIELD_ON in each.command]
    looks = [exchanges[start:end] for start, end in pairwise(starts)]
    return [look for look in looks if _FIELD_OFF in look[-1].command]


def measure() -> tuple[list[Figure], float]:
    """With the seconds of nfc-list's listing."""
    looks, theirs = [], []
    for _ in range(_ROUNDS):
        looks += _looks(
            _heard_from(COMMAND, "read", "--reader", "pn532", "--port", "{port}", "--seconds", "1")
        )
        theirs += [_listing(_heard_from("nfc-list", "-t", "1")) for _ in range(_NFC_LISTS_A_ROUND)]
    whole = median(look[-1].ended - look[0].began for look in looks)
    least = (
        median(sum(len(each.command + each.reply) for each in look) for look in looks) * _A_BYTE + _POWER_UP
    )
    return [
        Figure(
            "listing five cards", median(map(_listing, looks)), "ms", 1.05, ("`nfc-list`", median(theirs))
        ),
        Figure("a whole look at five", whole, "ms", 1.1, ("its bytes and 5 ms", least)),
    ], median(theirs)
