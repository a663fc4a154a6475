"""A language with none of the letters a to z, so that any which are left have bypassed the catalogue.

`python -m tests.made_up_language ARGUMENTS` is `liars-table`, with this for every language but English.
"""

import re
import string

from firmware_host.languages import Language

_LETTERS = "àƀçðéƒĝĥîĵķļɱñöþǫŕšţûṽŵẋýž" + "ÀƁÇÐÉƑĜĤÎĴĶĻṀÑÖÞǪŔŠŢÛṼŴẊÝŽ"
_ACCENTED = str.maketrans(string.ascii_letters, _LETTERS)


class MadeUp:
    """A catalogue that has every message. `longer` is the share by which each word grows."""

    def __init__(self, longer=0.0):
        self._longer = longer

    def gettext(self, message):
        return re.sub(r"\{[^{}]*\}|[A-Za-z]+", self._word, message)

    def pgettext(self, context, message):
        return self.gettext(message)

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)

    def npgettext(self, context, one, many, count):
        return self.ngettext(one, many, count)

    def _word(self, found):
        if (word := found[0]).startswith("{"):
            return word
        return (word + word[: round(self._longer * len(word))]).translate(_ACCENTED)


MADE_UP = Language("xx", MadeUp())


def left_in_english(text, *names):
    """The words of the text that no catalogue has touched, but for those names."""
    return [word for word in re.findall("[A-Za-z]+", text) if word not in names]


if __name__ == "__main__":
    import gettext

    from firmware_host.cli import main

    gettext.translation = lambda *_, **__: MadeUp(longer=0.4)
    main()
