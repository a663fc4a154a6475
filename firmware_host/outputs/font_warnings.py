"""What the screens cannot draw for want of a font, in the same words for `check`, `doctor` and the log."""

from collections.abc import Iterator
from typing import NamedTuple

from firmware_host.config import Config
from firmware_host.languages import LANGUAGES
from firmware_host.outputs.scripts import undrawable
from firmware_host.outputs.system_fonts import how_to_get


class FontWarning(NamedTuple):
    fact: str
    next_step: str
    cause: str = "No font on this computer has these characters"

    def __str__(self) -> str:
        return f"The screens {self.fact}. {self.cause}. {self.next_step}."


def about_the_name(name: str, seat: int) -> FontWarning | None:
    if not (missing := undrawable(name)):
        return None
    each = ", ".join(f"{letter} (U+{ord(letter):04X})" for letter in missing)
    fact = f"cannot draw {each} in the name of seat {seat}, and will show a box instead"
    return FontWarning(fact, _next_step(missing))


def about_the_language(code: str) -> FontWarning | None:
    """Its name for itself stands for its script."""
    if not (missing := undrawable(name := LANGUAGES.get(code, ""))):
        return None
    return FontWarning(f"cannot draw {name}, and will be in English", _next_step(missing))


def about_the_table(config: Config) -> Iterator[FontWarning]:
    if config.screens:
        codes = dict.fromkeys(config.languages[seat] for seat in config.screens)
        yield from filter(None, map(about_the_language, codes))
        yield from filter(None, (about_the_name(name, seat) for seat, name in config.names.items()))


def _next_step(missing: str) -> str:
    return f"{step}, and restart the table" if (step := how_to_get(missing)) else "Spell the name another way"
