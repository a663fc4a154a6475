"""Counts in words. A speech engine reads a figure as if no noun followed it: "eins Spinne", "uno pollo"."""

import re
from functools import cache
from typing import TYPE_CHECKING

from engine.phrases import Catalogue
from firmware_host.languages import Language

if TYPE_CHECKING:
    from unicode_rbnf import RbnfEngine

#: As in {n:feminine}. The form is the end of the name of one of Unicode's rule sets, spellout-cardinal-FORM.
_COUNT = re.compile(r"\{n:([\w-]+)\}")


def with_counts_in_words(language: Language) -> Language:
    return Language(language.code, language.catalogue and _Inflecting(language.catalogue, language.code))


class _Inflecting:
    def __init__(self, catalogue: Catalogue, code: str) -> None:
        self._catalogue, self._code = catalogue, code

    def gettext(self, message: str, /) -> str:
        return self._catalogue.gettext(message)

    def pgettext(self, context: str, message: str, /) -> str:
        return self._catalogue.pgettext(context, message)

    def ngettext(self, one: str, many: str, count: int, /) -> str:
        return self._catalogue.ngettext(one, many, count)

    def npgettext(self, context: str, one: str, many: str, count: int, /) -> str:
        def in_words(form: re.Match[str]) -> str:
            rules = [f"spellout-cardinal-{form[1]}"]
            return _rules_of(self._code).format_number(count, ruleset_names=rules).text

        return _COUNT.sub(in_words, self._catalogue.npgettext(context, one, many, count))


@cache
def _rules_of(code: str) -> "RbnfEngine":
    from unicode_rbnf import RbnfEngine

    return RbnfEngine.for_language(code)
