"""Simulated players. Each decides from its own hand and its seat's sight, and acts with taps and presses."""

from collections.abc import Mapping

from firmware_host.games import GAMES
from firmware_host.players import liars_deck, no_cards, why_you_lying
from firmware_host.players.hands import Party

PARTIES: Mapping[str, Party] = {
    **{name: Party(lambda players: [], no_cards.play_out) for name in GAMES},
    "liars-deck": Party(liars_deck.box, liars_deck.play_out, extras=(liars_deck.DEVIL,)),
    "why-you-lying": Party(why_you_lying.box, why_you_lying.play_out),
}
