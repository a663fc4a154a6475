"""The enrolled cards of a state folder, as the command line finds and changes them."""

import re
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from engine.shapes import quoted, unknown
from firmware_host import Fault
from firmware_host.card_list import read_deck_name
from firmware_host.games import GAMES
from firmware_host.games.words import so_many
from firmware_host.referee.box import Box, Deck
from firmware_host.referee.entries import CardChange
from firmware_host.storage.journal import Journal
from firmware_host.storage.register import Register
from firmware_host.storage.schema import transaction


class StoredBox(Box):
    def __init__(self, database: sqlite3.Connection) -> None:
        self.database, self._register = database, Register(database)
        self.changed = False
        super().__init__(GAMES.values(), self._register.tags())

    def refuse_during_a_game(self) -> None:
        if number := Journal(self.database).in_play():
            raise Fault(
                f"game {number} is in play, and its cards can be neither changed nor looked at. "
                "Finish it, or end it from a seat's menu (NEXT and OK together)."
            )

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Within the block the cards are as they are stored, and nobody can change them or start a game."""
        with transaction(self.database):
            self.enrolled = self._register.tags()
            yield

    def store(self, change: CardChange) -> None:
        """Within `locked`."""
        if change != CardChange():
            self.refuse_during_a_game()
            self._register.change(change)
            self.apply(change)
            self.changed = True

    def named(self, name: str, game: str | None = None, with_empty: bool = False) -> list[Deck]:
        """One deck, unless two games use the name. With a game, `with_empty` allows a new name."""
        decks = [deck for deck in self.decks(with_empty) if game is None or deck.title == GAMES[game].title]
        found = [deck for deck in decks if deck.folded == name.casefold()]
        found = found or [deck for deck in decks if _slug(deck.name) == _slug(name) != ""][:1]
        if found or (game and with_empty):
            return found or [Deck.of(GAMES[str(game)], read_deck_name(name))]
        if not decks:
            raise Fault(f"there is no deck {quoted(name)}: no such card is enrolled. Check --state.")
        advice = " For a deck of another name, add --game." if with_empty else ""
        raise Fault(unknown("deck", name, [deck.name for deck in decks]) + advice)

    def only(self, name: str, game: str | None, with_empty: bool = False) -> Deck:
        deck, *others = self.named(name, game, with_empty)
        if others:
            raise Fault(f"both games have a deck {quoted(name)}. Say which with --game.")
        return deck

    def summary(self, deck: Deck) -> str:
        cards = self.cards(deck)
        held = Counter(tag.card for tag in cards)
        facts = [so_many(len(cards), "card"), _counted("lacks", deck.lacks(cards)) or "whole"]
        facts.append(_counted("beyond one deck it has", held - deck.lacks(())))
        game = "" if deck.name.startswith(deck.title) else f" ({deck.title})"
        return f"{deck.name}{game}: {'; '.join(filter(None, facts))}"


def _counted(words: str, cards: Counter[str]) -> str:
    return f"{words} {', '.join(so_many(count, card) for card, count in cards.items())}" if cards else ""


def _slug(name: str) -> str:
    """So that Liar's Deck 2 can be typed as liars-deck-2."""
    return re.sub(r"[\W_]", "", name.casefold())
