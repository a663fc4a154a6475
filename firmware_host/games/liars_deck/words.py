"""The cards, in each form that a sentence may need."""

from collections.abc import Callable, Mapping

from engine.phrases import _, ngettext, pgettext

# Translators: The five kinds of card in Liar's Deck, as labels.
NAME = {"queen": _("queen"), "king": _("king"), "ace": _("ace"), "joker": _("joker"), "devil": _("devil")}
PLURAL = {
    "queen": _("queens"),
    "king": _("kings"),
    "ace": _("aces"),
    "joker": _("jokers"),
    "devil": _("devils"),
}
#: As the direct object of a verb.
ONE = {
    # Translators: The context "direct object" is as in "Ann played a queen".
    "queen": pgettext("direct object", "a queen"),
    "king": pgettext("direct object", "a king"),
    "ace": pgettext("direct object", "an ace"),
    "joker": pgettext("direct object", "a joker"),
    "devil": pgettext("direct object", "a devil"),
}
COUNTED: Mapping[str, Callable[[int], str]] = {
    "queen": lambda n: ngettext("{n} queen", "{n} queens", n),
    "king": lambda n: ngettext("{n} king", "{n} kings", n),
    "ace": lambda n: ngettext("{n} ace", "{n} aces", n),
    "joker": lambda n: ngettext("{n} joker", "{n} jokers", n),
    "devil": lambda n: ngettext("{n} devil", "{n} devils", n),
}


def claimed(count: int, table_card: str | None) -> str:
    assert table_card
    return COUNTED[table_card](count)


def says(name: str, count: int, table_card: str | None) -> str:
    # Translators: As in "Ann says 2 queens".
    return _("{name} says {claim}", name=name, claim=claimed(count, table_card))
