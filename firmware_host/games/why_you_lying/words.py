"""The animals, their limbs, the decks' colours and the bids, in each form that a sentence may need."""

from collections.abc import Callable, Mapping, Sequence

from engine.phrases import _, listed, ngettext, pgettext, with_commas
from engine.why_you_lying.bids import Bid
from engine.why_you_lying.game import BidMade

NAME = {
    # Translators: A card of Why You Lying!: a worker in a costume, who stands in for any animal.
    "mascot": _("mascot"),
    "rabbit": _("rabbit"),
    "chicken": _("chicken"),
    "fish": _("fish"),
    "spider": _("spider"),
    # Translators: The insect.
    "cricket": _("cricket"),
}
PLURAL = {
    "mascot": _("mascots"),
    "rabbit": _("rabbits"),
    "chicken": _("chickens"),
    "fish": pgettext("plural", "fish"),
    "spider": _("spiders"),
    "cricket": _("crickets"),
}
#: As the direct object of a verb.
ONE = {
    # Translators: The context "direct object" is as in "Ann draws a mascot" and "Ann pays Bo a mascot".
    "mascot": pgettext("direct object", "a mascot"),
    "rabbit": pgettext("direct object", "a rabbit"),
    "chicken": pgettext("direct object", "a chicken"),
    "fish": pgettext("direct object", "a fish"),
    "spider": pgettext("direct object", "a spider"),
    "cricket": pgettext("direct object", "a cricket"),
}
#: The animals, and the two kinds of limb.
COUNTED: Mapping[str, Callable[[int], str]] = {
    "mascot": lambda n: ngettext("{n} mascot", "{n} mascots", n),
    "rabbit": lambda n: ngettext("{n} rabbit", "{n} rabbits", n),
    "chicken": lambda n: ngettext("{n} chicken", "{n} chickens", n),
    "fish": lambda n: ngettext("{n} fish", "{n} fish", n),
    "spider": lambda n: ngettext("{n} spider", "{n} spiders", n),
    "cricket": lambda n: ngettext("{n} cricket", "{n} crickets", n),
    "wings": lambda n: ngettext("{n} wing", "{n} wings", n),
    "legs": lambda n: ngettext("{n} leg", "{n} legs", n),
}
# Translators: Also in small print on a seat's screen, where there is room for about 6 letters.
KIND = {"wings": _("wings"), "legs": _("legs")}
COLOUR = {
    # Translators: The six colours are the names of decks, and stand alone.
    "red": _("red"),
    "blue": _("blue"),
    "green": _("green"),
    "yellow": _("yellow"),
    "purple": _("purple"),
    "orange": _("orange"),
}


def counted(count: int | None, thing: str) -> str:
    return COUNTED[thing](count or 0)


def bid_in_words(bid: Bid | BidMade) -> str:
    animals = counted(bid.count, bid.animal)
    return with_commas([animals, counted(bid.total, bid.kind)]) if bid.kind else animals


def liar_says(names: Sequence[str]) -> str:
    # Translators: One name for the singular, and a list of names for the plural.
    return ngettext("LIAR! says {names}", "LIAR! says {names}", len(names), names=listed(names))
