"""The enrolled cards, as decks: what each should hold, and what it lacks."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from firmware_host.model.entries import CardChange, Tag
from firmware_host.model.game import AnyTableGame
from firmware_host.model.view import Picture
from firmware_host.model.words import folded, so_many


class Deck:
    def __init__(self, game: AnyTableGame, name: str) -> None:
        self.game, self.name = game, name
        self.folded = folded(name)  # a name is typed by people, so "Red" and "red" are one deck
        self.piles = game.cards.piles
        if self.folded in self.piles and not self.piles[self.folded].count:
            self.piles = {card: replace(p, count=int(card == self.folded)) for card, p in self.piles.items()}
        self.size = sum(pile.count for pile in self.piles.values())

    def holds(self, tag: Tag) -> bool:
        return self.game.owns(tag) and folded(tag.deck) == self.folded

    def lacks(self, tags: Iterable[Tag]) -> Counter[str]:
        """What these cards leave to make the deck whole, in the order of its piles."""
        whole = Counter({card: pile.count for card, pile in self.piles.items()})
        return whole - Counter(tag.card for tag in tags)

    def pile_name(self, card: str) -> str:
        """In the plural, unless a whole deck has none of it."""
        return self.piles[card].plural if self.game.cards.piles[card].count else card

    def counted(self, cards: Mapping[str, int]) -> list[str]:
        return [so_many(count, card, self.piles[card].plural) for card, count in cards.items()]


class Decks(Struct, frozen=True, dict=True):
    games: Mapping[str, AnyTableGame]
    enrolled: Mapping[str, Tag]  # by id, in the order of their enrolment

    def after(self, change: CardChange) -> "Decks":
        gone = {tag.uid for tag in change.forget}
        kept = {uid: tag for uid, tag in self.enrolled.items() if uid not in gone}
        return Decks(self.games, kept | {tag.uid: tag for tag in change.enrol})

    def cards(self, deck: Deck) -> list[Tag]:
        return [tag for tag in self._by_deck.get(deck.folded, ()) if deck.holds(tag)]

    @cached_property
    def _by_deck(self) -> dict[str, list[Tag]]:
        """A list with its columns mixed up has as many decks as cards."""
        found: dict[str, list[Tag]] = {}
        for tag in self.enrolled.values():
            found.setdefault(folded(tag.deck), []).append(tag)
        return found

    def cards_for(self, game: AnyTableGame) -> list[Tag]:
        return self._by_game[game.name]

    @cached_property
    def _by_game(self) -> dict[str, list[Tag]]:
        return {name: list(filter(game.owns, self.enrolled.values())) for name, game in self.games.items()}

    def picture(self, tag: Tag) -> Picture | None:
        return next((g.cards.piles[tag.card].picture for g in self.games.values() if g.owns(tag)), None)

    def listed(self, with_empty: bool = False) -> list[Deck]:
        """Those with a card enrolled, and `with_empty` the rest of what the games' boxes hold."""
        decks: dict[tuple[str, str], Deck] = {}
        for game in self.games.values():
            enrolled = dict.fromkeys(tag.deck for tag in self.cards_for(game))
            for name in (*enrolled, *(game.cards.decks if with_empty else ())):
                decks.setdefault((game.name, folded(name)), Deck(game, name))
        return list(decks.values())
