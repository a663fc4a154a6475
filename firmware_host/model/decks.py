"""The enrolled cards, as decks: what each should hold, and what it lacks."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from engine.phrases import _, capitalised
from firmware_host.model.entries import CardChange, Tag
from firmware_host.model.game import AnyTableGame, Pile, TableRules
from firmware_host.model.id_forms import IdFormat, as_enrolled, as_hex, in_other_formats
from firmware_host.model.inputs import Glimpse, Input, Look
from firmware_host.model.view import Picture
from firmware_host.model.words import clipped, folded


class Deck:
    def __init__(self, game: AnyTableGame, name: str, piles: Mapping[str, Pile] | None = None) -> None:
        """`piles` are the game's, if the house rules have changed them."""
        self.game, self.name = game, name
        self.folded = folded(name)  # a name is typed by people, so "Red" and "red" are one deck
        self.piles = piles or game.cards.piles
        if self.folded in self.piles and not self.piles[self.folded].count:
            self.piles = {card: replace(p, count=int(card == self.folded)) for card, p in self.piles.items()}
        self.size = sum(pile.count for pile in self.piles.values())

    @property
    def label(self) -> str:
        ours = (words for name, words in self.game.cards.deck_words.items() if folded(name) == self.folded)
        return capitalised(next(ours, clipped(self.name)))

    def holds(self, tag: Tag) -> bool:
        return self.game.owns(tag) and folded(tag.deck) == self.folded

    def lacks(self, tags: Iterable[Tag]) -> Counter[str]:
        """What these cards leave to make the deck whole, in the order of its piles."""
        whole = Counter({card: pile.count for card, pile in self.piles.items()})
        return whole - Counter(tag.card for tag in tags)

    def piles_after(self, card: str | None) -> list[str]:
        """All of them, for None."""
        cards = list(self.piles)
        return cards[cards.index(card) + 1 :] if card else cards

    def pile_name(self, card: str) -> str:
        """In the plural, unless a whole deck has none of it."""
        return self.piles[card].plural if self.game.cards.piles[card].count else self.piles[card].name

    def counted(self, cards: Mapping[str, int]) -> list[str]:
        return [self.piles[card].counted(count) for card, count in cards.items()]


class NearMatch(Struct, frozen=True):
    """An id that a reader gave, and the enrolled card whose id is the same but for its format."""

    uid: str
    tag: Tag
    format: IdFormat
    readers_fault: bool  # the enrolled id is the true one, and the reader gives it in another format

    @property
    def words(self) -> str:
        if self.readers_fault:
            return _("This reader gives ids {form}", form=self.format.words)
        return _("Tag enrolled {form}", form=self.format.words)

    def as_read(self, tag: Tag) -> str | None:
        """What that reader would give for another card of the list, if it can be known without a tap."""
        if len(tag.uid) != len(self.tag.uid):
            return None
        if self.readers_fault:
            return self.format.write(bytes.fromhex(tag.uid))
        size = len(self.uid) // 2
        knowable = self.format.read(self.tag.uid, size) == bytes.fromhex(self.uid)
        uid = as_hex(self.format.read(tag.uid, size))
        # A 7-byte id begins with its maker. One that would not is right as it is.
        return uid if uid and knowable and (size != 7 or uid[:2] == self.uid[:2]) else None


class Decks(Struct, frozen=True, dict=True):
    games: Mapping[str, AnyTableGame]
    enrolled: Mapping[str, Tag]  # by id, in the order of their enrolment
    table_rules: TableRules = {}

    def after(self, change: CardChange) -> "Decks":
        gone = {tag.uid for tag in (*change.forget, *change.enrol)}
        kept = {uid: tag for uid, tag in self.enrolled.items() if uid not in gone}
        return replace(self, enrolled=kept | {tag.uid: tag for tag in change.enrol})

    def deck(self, game: AnyTableGame, name: str) -> Deck:
        return Deck(game, name, self._piles[game.name])

    @cached_property
    def _piles(self) -> dict[str, Mapping[str, Pile]]:
        return {name: g.cards.piles_under(g.rules_of(self.table_rules)) for name, g in self.games.items()}

    def cards(self, deck: Deck) -> list[Tag]:
        return [tag for tag in self._by_deck.get(deck.folded, ()) if deck.holds(tag)]

    @cached_property
    def _by_deck(self) -> dict[str, list[Tag]]:
        """Indexed, since a list with its columns mixed up has as many decks as cards."""
        found: dict[str, list[Tag]] = {}
        for tag in self.enrolled.values():
            found.setdefault(folded(tag.deck), []).append(tag)
        return found

    def cards_for(self, game: AnyTableGame) -> list[Tag]:
        return self._by_game[game.name]

    @cached_property
    def _by_game(self) -> dict[str, list[Tag]]:
        return {name: list(filter(game.owns, self.enrolled.values())) for name, game in self.games.items()}

    def with_enrolled_ids(self, happening: Input) -> Input:
        """What a pad saw, with each id spelt as it was enrolled."""
        if not isinstance(happening, Look | Glimpse):
            return happening
        return replace(happening, uids=tuple(as_enrolled(uid, self.enrolled) for uid in happening.uids))

    def near_match(self, uid: str) -> NearMatch | None:
        if uid in self.enrolled:
            return None
        for text, format in in_other_formats(uid):
            if text in self.enrolled:
                return NearMatch(uid, self.enrolled[text], format, readers_fault=False)
        found = self._by_other_format.get(uid)
        return NearMatch(uid, *found, readers_fault=True) if found else None

    @cached_property
    def _by_other_format(self) -> dict[str, tuple[Tag, IdFormat] | None]:
        """None where several cards are alike in that format, as the first bytes of one batch are."""
        found: dict[str, tuple[Tag, IdFormat] | None] = {}
        for tag in self.enrolled.values():
            for text, format in in_other_formats(tag.uid):
                first = found.setdefault(text, (tag, format))
                found[text] = first if first and first[0] == tag else None
        return found

    def deck_of(self, tag: Tag) -> Deck | None:
        return next((deck for deck in self.listed() if deck.holds(tag)), None)

    def picture(self, tag: Tag) -> Picture | None:
        return next((g.cards.piles[tag.card].picture for g in self.games.values() if g.owns(tag)), None)

    def listed(self, with_empty: bool = False) -> list[Deck]:
        """Those with a card enrolled, and `with_empty` the rest of what the games' boxes hold."""
        decks: dict[tuple[str, str], Deck] = {}
        for game in self.games.values():
            enrolled = dict.fromkeys(tag.deck for tag in self.cards_for(game))
            for name in (*enrolled, *(game.cards.decks if with_empty else ())):
                decks.setdefault((game.name, folded(name)), self.deck(game, name))
        return list(decks.values())
