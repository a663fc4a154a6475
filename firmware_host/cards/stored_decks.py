"""The enrolled cards of a state folder, as the command line finds and changes them."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from engine.shapes import quoted, unknown
from firmware_host import Fault
from firmware_host.cards.card_list import read_deck_name
from firmware_host.config import Config
from firmware_host.games import GAMES
from firmware_host.model.cues import Reaction
from firmware_host.model.decks import Deck, Decks
from firmware_host.model.entries import CardChange
from firmware_host.model.game import TableRules
from firmware_host.model.inputs import CardsChanged
from firmware_host.model.words import folded, so_many
from firmware_host.storage.database import Database
from firmware_host.storage.journal import Journal
from firmware_host.storage.register import Register
from firmware_host.storage.settings import Settings


def table_rules(database: Database, table: Config | None) -> TableRules:
    """As the table plays by them. With no config, as under `host`, there are only the owner's."""
    owners = Settings(database).owners_choices()
    if table is None:
        return owners.rules
    return (table.with_the(owners) if table.phones else table).rules


class StoredDecks:
    """With `news` and `store`, it stands in for Persistence when a command runs the table's menu."""

    def __init__(self, database: Database, table: Config | None = None) -> None:
        self.database, self._register = database, Register(database)
        self.decks = Decks(GAMES, self._register.tags(), table_rules(database, table))
        self.changed = False

    def refuse_during_a_game(self) -> None:
        if number := Journal(self.database).in_play():
            raise Fault(
                f"game {number} is in play, and its cards can be neither changed nor looked at. "
                "Finish it, or end it from a seat's menu (NEXT and OK together)."
            )

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Within the block the cards are as they are stored, and nobody can change them or start a game."""
        with self.database.transaction():
            self.decks = replace(self.decks, enrolled=self._register.tags())
            yield

    def change(self, change: CardChange) -> None:
        """Within `locked`."""
        if change != CardChange():
            self.refuse_during_a_game()
            self._register.change(change)
            self.decks = self.decks.after(change)
            self.changed = True

    def news(self) -> CardsChanged | None:
        if not self._register.may_have_changed():
            return None
        self.refuse_during_a_game()
        return CardsChanged(self._register.tags())

    def store(self, reaction: Reaction) -> None:
        for change in (each for each in reaction.to_store if isinstance(each, CardChange)):
            with self.locked():
                self.change(change)

    def named(self, name: str, game: str | None = None, with_empty: bool = False) -> list[Deck]:
        """One deck, unless two games use the name. With a game, `with_empty` allows a new name."""
        decks = [deck for deck in self.decks.listed(with_empty) if game in (None, deck.game.name)]
        found = [deck for deck in decks if deck.folded == folded(name)]
        found = found or [deck for deck in decks if _slug(deck.name) == _slug(name) != ""][:1]
        if found or (game and with_empty):
            return found or [self.decks.deck(GAMES[str(game)], read_deck_name(name))]
        if not decks:
            raise Fault(f"there is no deck {quoted(name)}: no such card is enrolled. Check --state.")
        advice = " For a deck of another name, add --game." if with_empty else ""
        raise Fault(unknown("deck", name, [deck.name for deck in decks]) + advice)

    def only(self, name: str, game: str | None, with_empty: bool = False) -> Deck:
        deck, *others = self.named(name, game, with_empty)
        if others:
            raise Fault(f"both games have a deck {quoted(name)}. Say which with --game.")
        return deck


def summary(decks: Decks, deck: Deck) -> str:
    cards = decks.cards(deck)
    held = Counter(tag.card for tag in cards)
    facts = [so_many(len(cards), "card"), _counted("lacks", deck, deck.lacks(cards)) or "whole"]
    facts.append(_counted("beyond one deck it has", deck, held - deck.lacks(())))
    game = "" if deck.name.startswith(deck.game.title) else f" ({deck.game.title})"
    return f"{deck.name}{game}: {'; '.join(filter(None, facts))}"


def _counted(words: str, deck: Deck, cards: Counter[str]) -> str:
    return f"{words} {', '.join(deck.counted(cards))}" if cards else ""


def _slug(name: str) -> str:
    """So that Liar's Deck 2 can be typed as liars-deck-2."""
    return re.sub(r"[\W_]", "", folded(name))
