"""How long a whole daemon takes over plain and dealt cards, from a phone's route and from the console."""

import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

_ROUNDS = 30
_HAND = "fish rabbit spider chicken cricket"


def _commands(table: Any, phones: dict[int, Any]) -> Iterator[tuple[str, int, str]]:
    """Each with what it is and its seat. Commands that are not timed go straight to the console."""
    daemon = table.daemon
    for _ in range(_ROUNDS):
        daemon.send("start liars-deck cards=dealt")
        (seat,) = daemon.asked_to("play")
        yield "a dealt card is played", seat, f"play {phones[seat].view['hand'][0]}"
        daemon.send("end", "start why-you-lying cards=plain easy=true")
        daemon.send(*(f"show {seat} {'cricket' if seat == 1 else 'fish'}" for seat in phones))
        daemon.send("bid 1 9 fish", "press 2 liar")
        for seat in phones:
            what = "the last hand is named, until its verdict" if seat == len(phones) else "a hand is named"
            yield what, seat, f"show {_HAND}"
        daemon.send("end")


def _times(seats: int, by_phone: bool) -> dict[str, list[float]]:
    found = defaultdict[str, list[float]](list)
    hosted = import_module("tests.web.hosting").Hosted
    with TemporaryDirectory() as folder, closing(hosted(Path(folder), seats, [], plugged_in=False)) as table:
        phones = {seat: table.join(seat) for seat in range(1, seats + 1)}
        for what, seat, command in _commands(table, phones):
            began = time.perf_counter()
            if by_phone:
                assert table.ask("/api/seat", phones[seat].token, {"command": command})[0] == 200
            else:
                table.daemon.send(command.replace(" ", f" {seat} ", 1))
            found[what].append(time.perf_counter() - began)
        assert (len(table.daemon.told("verdict")), table.daemon.told("refused")) == (_ROUNDS, [])
    return found


if __name__ == "__main__":
    runs = [_times(seats, by_phone) for by_phone in (True, False) for seats in (2, 6)]
    print("| | a phone, 2 seats | 6 seats | the console, 2 seats | 6 seats |\n|---|---|---|---|---|")
    for what in runs[0]:
        print(f"| {what} |", *(f"{1000 * statistics.median(run[what]):.0f} ms |" for run in runs))
