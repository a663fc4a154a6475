"""A player's name, as a speech engine can say it."""

import re
import unicodedata
from collections.abc import Iterator

from engine.phrases import Phrase, _

_LONGEST = 24
_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
#: What espeak-ng, and so Piper, reads as "Roman two". It takes one letter for an initial, as in Malcolm X.
_NUMERALS = {
    numeral: 10 * tens + units
    for tens, start in enumerate(("", "X", "XX", "XXX", "XL"))
    for units, end in enumerate(_UNITS)
    if len(numeral := start + end) > 1
}


def sayable(name: str, seat: int, language: str) -> str:
    """Only letters and figures, since a speech engine takes brackets and the like as commands."""
    if isinstance(name, Phrase):
        return name
    kept = "".join(c if c.isalnum() or c == "'" else " " for c in unicodedata.normalize("NFKC", name))
    kept = " ".join(kept.split())[:_LONGEST].strip("' ")
    scripts = ("LATIN", "CJK") if language == "zh" else ("LATIN",)
    if not (kept and all(c.isascii() or unicodedata.name(c, "").startswith(scripts) for c in kept)):
        return _("Seat {seat}", seat=seat)
    said = " ".join("".join(_without_a_numeral(word, at) for at, word in _parts(kept)).split())
    return said.title() if kept.isupper() and len(kept) > 2 else said  # or it would be spelt out


def _parts(name: str) -> Iterator[tuple[int, str]]:
    """Its words and what is between them. espeak-ng also begins one where the case changes, as in OttoII."""
    cases = "".join("A" if letter.isupper() else "a" if letter.islower() else " " for letter in name)
    for part in re.finditer(r"A+(?!a)|A?a+| +", cases):
        yield part.start(), name[part.start() : part.end()]


def _without_a_numeral(word: str, at: int) -> str:
    if (number := _NUMERALS.get(word.upper())) is None:
        return word
    if word.lower() in ("vi", "xi") and not (word.isupper() and at):
        return word.title()  # these two are names as well
    return " X L " if word.upper() == "XL" else f" {number} "
