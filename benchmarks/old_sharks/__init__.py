"""The sharks of the first release, whose constants were set by trial. They are the opponents to beat."""

from collections.abc import Mapping

from benchmarks.old_sharks import liars_deck, liars_dice, why_you_lying
from firmware_host.games.dealer import Bot

OLD_SHARKS: Mapping[str, Bot] = {
    "liars-deck": liars_deck.shark,
    "why-you-lying": why_you_lying.shark,
    "liars-dice": liars_dice.shark,
}
