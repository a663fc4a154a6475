"""The players' languages. Each but English is a gettext catalogue in this folder."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import msgspec

from engine.phrases import Catalogue, translated

ENGLISH = "en"
#: Each with its name for itself.
LANGUAGES: Mapping[str, str] = {ENGLISH: "English", "es": "Español", "de": "Deutsch", "zh": "简体中文"}


class Language:
    def __init__(self, code: str, catalogue: Catalogue | None) -> None:
        self.code, self.catalogue = code, catalogue

    def say(self, words: str) -> str:
        """Always a plain str."""
        return translated(words, self.catalogue) if self.catalogue else str(words)

    def json(self, thing: object) -> bytes:
        """With every phrase in it translated."""
        return msgspec.json.encode(thing, enc_hook=self.say)


@cache
def language(code: str = ENGLISH) -> Language:
    if code == ENGLISH:
        return Language(code, None)
    import gettext

    return Language(code, gettext.translation("messages", Path(__file__).parent, [code], fallback=True))
