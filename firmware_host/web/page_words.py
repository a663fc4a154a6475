"""Finds the messages in the pages' HTML and scripts, for Babel and for the server that translates them."""

import json
import re
from collections.abc import Iterator
from html.parser import HTMLParser
from pathlib import Path
from typing import IO, Any, NamedTuple

from engine.phrases import Catalogue

_TEXT = r'"(?:[^"\\]|\\.)*"'
_CALL = re.compile(rf"\b(?:_\(({_TEXT})|([pn]gettext)\(({_TEXT}), ({_TEXT}))")
_NOTE = "Translators:"
_READ_OUT = ("aria-label", "title", "placeholder")  # as in words.js
_COUNTS = 200  # from 100 on, every language's plurals repeat with each hundred


class Message(NamedTuple):
    """As Babel takes it."""

    line: int
    function: str
    arguments: tuple[str, ...]
    notes: list[str]


def extract(file: IO[bytes], *_: object, **__: object) -> Iterator[Message]:
    """Babel's extraction method, for both kinds of file."""
    source = file.read().decode()
    return _in_html(source) if source.startswith("<") else _in_script(source)


def translations(folder: Path, catalogue: Catalogue) -> dict[str, Any]:
    """What words.js looks up. A plural is its forms, and which of them each count takes."""
    found: dict[str, Any] = {}
    for path in (*folder.glob("*.html"), *folder.glob("*.js")):
        with path.open("rb") as file:
            for _, function, (first, *rest), _ in () if path.stem == "owner" else extract(file):
                if function == "ngettext":
                    said = [catalogue.ngettext(first, rest[0], count) for count in range(_COUNTS)]
                    forms = list(dict.fromkeys(said))
                    found[f"{first}|{rest[0]}"] = forms, "".join(str(forms.index(each)) for each in said)
                elif function == "pgettext":
                    found[f"{first}|{rest[0]}"] = catalogue.pgettext(first, rest[0])
                else:
                    found[first] = catalogue.gettext(first)
    return found


def _in_script(source: str) -> Iterator[Message]:
    """A call begins with its messages, in double quotes and on one line. A note is on the line above."""
    above = ""
    for number, line in enumerate(source.splitlines(), 1):
        notes = [above[above.index(_NOTE) :]] if _NOTE in above else []
        for alone, function, *pair in _CALL.findall(line):
            yield Message(
                number, function or "_", tuple(map(json.loads, pair if function else [alone])), notes
            )
        above = line


def _in_html(source: str) -> Iterator[Message]:
    """All text is a message, unless its own element has translate="no". A note is on the line above."""
    parser = _Texts()
    parser.feed(source)
    return iter(parser.found)


class _Texts(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.found: list[Message] = []
        self._notes: dict[int, list[str]] = {}
        self._is_kept = False

    def handle_comment(self, data: str) -> None:
        if _NOTE in data:
            self._notes[self.getpos()[0] + 1] = [data.strip()]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._is_kept = ("translate", "no") in attrs
        for name, value in attrs:
            if name in _READ_OUT and value:
                self._add(value)

    def handle_endtag(self, tag: str) -> None:
        self._is_kept = False

    def handle_data(self, data: str) -> None:
        if re.search("[A-Za-z]", data) and not self._is_kept:
            self._add(data)

    def _add(self, text: str) -> None:
        line = self.getpos()[0]
        self.found.append(Message(line, "_", (" ".join(text.split()),), self._notes.get(line, [])))
