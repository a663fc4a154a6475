"""The enrolled cards, as decks: what each should hold, and what it lacks."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from msgspec.structs import replace

from firmware_host.referee.entries import CardChange, Tag
from firmware_host.referee.game import AnyTableGame, Pile


@dataclass(frozen=True)
class Deck:
    title: str  # of its game
    folded: str  # a name is typed by people, so "Red" and "red" are one deck
    name: str = field(compare=False)
    piles: Mapping[str, Pile] = field(compare=False)

    @classmethod
    def of(cls, game: AnyTableGame, name: str) -> "Deck":
        piles, folded = game.piles, name.casefold()
        if folded in piles and not piles[folded].count:
            piles = {card: replace(pile, count=int(card == folded)) for card, pile in piles.items()}
        return cls(game.title, folded, name, piles)

    @property
    def size(self) -> int:
        return sum(pile.count for pile in self.piles.values())

    def holds(self, tag: Tag) -> bool:
        return tag.card in self.piles and tag.deck.casefold() == self.folded

    def lacks(self, tags: Iterable[Tag]) -> Counter[str]:
        """What these cards leave to make the deck whole, in the order of its piles."""
        whole = Counter({card: pile.count for card, pile in self.piles.items()})
        return whole - Counter(tag.card for tag in tags)


class Box:
    def __init__(self, games: Iterable[AnyTableGame], enrolled: Mapping[str, Tag]) -> None:
        self._games = list(games)
        self.enrolled = enrolled  # by id, in the order of their enrolment
        self.held = False  # by an unfinished game that this table cannot resume

    def apply(self, change: CardChange) -> None:
        gone = {tag.uid for tag in change.forget}
        kept = {uid: tag for uid, tag in self.enrolled.items() if uid not in gone}
        self.enrolled = kept | {tag.uid: tag for tag in change.enrol}

    def cards(self, deck: Deck) -> list[Tag]:
        return [tag for tag in self.enrolled.values() if deck.holds(tag)]

    def deck_of(self, tag: Tag) -> Deck:
        return Deck.of(next(game for game in self._games if tag.card in game.piles), tag.deck)

    def decks(self, with_empty: bool = False) -> list[Deck]:
        """Those with a card enrolled, and `with_empty` the rest of what the games' boxes hold."""
        return list(dict.fromkeys(deck for game in self._games for deck in self._decks(game, with_empty)))

    def _decks(self, game: AnyTableGame, with_empty: bool) -> Iterator[Deck]:
        names = dict.fromkeys(tag.deck for tag in self.enrolled.values() if tag.card in game.piles)
        return (Deck.of(game, name) for name in (*names, *(game.decks if with_empty else ())))
