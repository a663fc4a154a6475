"""The fonts that the computer has: which of them has a letter, and what to install if none does."""

import os
import sys
import unicodedata
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

#: Files that are tried before all others, with the face to take from a collection. Alphabets come before
#: Chinese, whose fonts have ill-spaced Greek and Cyrillic.
_PREFERRED = {
    # What install.sh installs. Noto's UI cuts are for low rows, and Zen Hei Sharp has dots drawn by hand.
    "notosans*ui-regular.ttf": 0,
    "dejavusans.ttf": 0,
    "notosans-regular.ttf": 0,
    "wqy-zenhei.ttc": 2,
    "notosanscjk-regular.ttc": 2,  # with the forms of China
    # Windows
    "segoeui.ttf": 0,
    "leelawui.ttf": 0,
    "nirmala.tt[cf]": 0,
    "msyh.ttc": 0,
    "malgun.ttf": 0,
    # macOS
    "arial.ttf": 0,
    "thonburi.ttc": 0,
    "kohinoor.ttc": 0,
    "hiragino sans gb.ttc": 0,
    "applesdgothicneo.ttc": 0,
    "arial unicode.ttf": 0,
}
_SUFFIXES = (".ttf", ".ttc", ".otf", ".otc")
#: They claim every character, and draw a placeholder for it.
_PLACEHOLDERS = ("lastresort", "adobeblank", "unifont_sample")
_FANCY = ("bold", "italic", "oblique", "black", "light", "thin", "serif", "mono")
_OUTLINES, _COLOURS = {"glyf", "CFF ", "CFF2"}, {"COLR", "CBDT", "sbix", "SVG "}

#: Debian's, with the first words of the Unicode names of their letters.
PACKAGES = {
    "fonts-dejavu-core": "LATIN GREEK CYRILLIC ARMENIAN GEORGIAN HEBREW",
    "fonts-noto-ui-core": "ARABIC BENGALI DEVANAGARI GUJARATI GURMUKHI KANNADA KHMER LAO MALAYALAM MYANMAR "
    "ORIYA SINHALA TAMIL TELUGU THAI",
    "fonts-wqy-zenhei": "CJK IDEOGRAPHIC HIRAGANA KATAKANA KATAKANA-HIRAGANA HANGUL BOPOMOFO FULLWIDTH",
}
_FOR_OTHER_SCRIPTS = "fonts-noto-core"


class Font(NamedTuple):
    file: Path
    face: int
    shaper: Any  # HarfBuzz's


def fonts_with(letter: str) -> Iterator[Font]:
    """The best first. A file is opened only when those before it have been passed over."""
    for file, face in _installed():
        if (font := _opened(file, face)) and font.shaper.get_nominal_glyph(ord(letter)):
            yield font


def how_to_get(letters: str) -> str:
    """The next step for letters that no font has, or nothing if they are of no script, as an emoji is."""
    scripts = {unicodedata.name(letter, "?").split()[0] for letter in letters if letter.isalpha()}
    if not scripts:
        return ""
    if sys.platform in ("win32", "darwin"):
        return "Install a font that has them, such as one of Google's Noto fonts"
    packages = {
        next((name for name, has in PACKAGES.items() if script in has.split()), _FOR_OTHER_SCRIPTS)
        for script in scripts
    }
    return f"Install a font that has them (sudo apt install {' '.join(sorted(packages))})"


def _folders() -> list[str]:
    """Those that are missing or closed to us have no fonts."""
    if sys.platform == "win32":
        return [r"%SystemRoot%\Fonts", r"%LocalAppData%\Microsoft\Windows\Fonts"]
    if sys.platform == "darwin":
        return ["/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts"]
    shared = os.environ.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share"
    own = os.environ.get("XDG_DATA_HOME") or "~/.local/share"
    return [*(f"{folder}/fonts" for folder in (*shared.split(":"), own)), "~/.fonts"]


@cache
def _installed() -> list[tuple[Path, int]]:
    found = [
        (_rank(name.lower()), Path(inside, name))
        for folder in _folders()
        for inside, _, names in os.walk(os.path.expanduser(os.path.expandvars(folder)))  # noqa: PTH111
        for name in names
        if name.lower().endswith(_SUFFIXES) and not name.lower().startswith(_PLACEHOLDERS)
    ]
    faces = dict(enumerate(_PREFERRED.values()))
    return [(file, faces.get(rank, 0)) for rank, file in sorted(found)]


def _rank(name: str) -> int:
    places = (place for place, pattern in enumerate(_PREFERRED) if fnmatchcase(name, pattern))
    return next(places, len(_PREFERRED) + ("sans" not in name) + sum(word in name for word in _FANCY))


@cache
def _opened(file: Path, face: int) -> Font | None:
    """None if it is unreadable, or has no plain outlines. It is mapped, so only what is used takes memory."""
    import uharfbuzz

    try:
        blob = uharfbuzz.Blob.from_file_path(str(file))
    except uharfbuzz.HarfBuzzError:
        return None
    face = face if face < uharfbuzz.Face(blob).count else 0
    tables = set((opened := uharfbuzz.Face(blob, face)).table_tags)
    return Font(file, face, uharfbuzz.Font(opened)) if tables & _OUTLINES and not tables & _COLOURS else None
