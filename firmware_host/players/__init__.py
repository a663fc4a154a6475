"""Simulated players. Each decides from its own hand and its seat's sight, and acts with taps and presses."""

from collections.abc import Mapping

from firmware_host.players import liars_deck, why_you_lying
from firmware_host.players.hands import Party

PARTIES: Mapping[str, Party] = {
    "liars-deck": Party(liars_deck.box, liars_deck.play_out),
    "why-you-lying": Party(why_you_lying.box, why_you_lying.play_out),
}
