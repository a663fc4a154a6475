"""The figures as text, and the committed copy of them."""

import re
from collections.abc import Iterable
from itertools import zip_longest
from pathlib import Path

from kit.boards.spice.studies import Study

FILE = Path(__file__).with_name("figures.txt")
_ROW = re.compile(r"(  .+: )(-?\d+\.?(\d*))(.*)")


def text(studies: Iterable[Study]) -> str:
    lines = []
    for study in studies:
        lines.append(study.title)
        for figure in study.figures:
            limit = figure.limit
            value, bound = f"{figure.value:.{figure.digits}f} {limit.unit}", f"{limit.bound:g} {limit.unit}"
            met = "met" if figure.met else "MISSED"
            lines.append(f"  {limit.name}: {value.strip()} ({limit.side} {bound.strip()}, {met})")
        lines.append("")
    return "\n".join(lines)


def differences(old: str, new: str) -> list[tuple[str, str]]:
    return [
        lines for lines in zip_longest(old.splitlines(), new.splitlines(), fillvalue="") if not _agree(*lines)
    ]


def _agree(old: str, new: str) -> bool:
    """Versions of ngspice take different steps, so a figure may be off by 10 ns or by its last digit."""
    was, now = _ROW.fullmatch(old), _ROW.fullmatch(new)
    if not (was and now and was.group(1, 4) == now.group(1, 4)):
        return old == new
    digit = 10.0 ** -len(now[3])
    return abs(float(was[2]) - float(now[2])) < digit * (10.5 if now[4].startswith(" ns") else 1.5)
