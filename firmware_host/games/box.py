"""Made-up tagged cards, for emulated readers."""

from collections import Counter
from collections.abc import Iterable
from typing import Any
from zlib import crc32

from firmware_host.model.entries import Tag
from firmware_host.model.game import AnyTableGame


def tagged(deck: str, cards: Iterable[str], game: str = "") -> list[Tag]:
    """The cards, with ids such as NTAG stickers have."""
    maker = crc32((game + deck).encode())
    return [Tag(f"04{maker:08X}{number:04X}", deck, card, game) for number, card in enumerate(cards)]


def box(game: AnyTableGame, rules: Any, players: int) -> list[Tag]:
    """All that so many players need, with the cards that only a variant uses."""
    if game.cards.box:
        return game.cards.box(rules, players)
    cards = Counter({card: pile.count for card, pile in game.cards.piles.items()})
    return [tag for deck in game.cards.decks[:1] for tag in tagged(deck, cards.elements(), game.name)]
