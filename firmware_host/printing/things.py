"""All that can be printed without the table's keys, for the command and for the owner's page."""

from collections.abc import Callable
from functools import partial

from engine.seats import MOST_SEATS
from firmware_host.config import Config
from firmware_host.games import GAMES
from firmware_host.model.game import TableRules
from firmware_host.printing import deck, players, revolver, seats

DECKS = {name: partial(deck.deck, game) for name, game in GAMES.items() if game.cards.printed}


def names_at(table: Config | None) -> dict[int, str]:
    if table is None:
        return dict.fromkeys(range(1, MOST_SEATS + 1), "")
    return {number: seat.name.strip() for number, seat in table.seats.items()}


def makers(table: Config | None, house_rules: Callable[[], TableRules]) -> dict[str, Callable[[str], bytes]]:
    """By name. Each is given the paper, and returns a PDF."""
    names = names_at(table)
    one_reader = table is not None and table.board == "none" and not any(s.reader for s in table.seat)
    return {
        **DECKS,
        "mats": partial(seats.mats, {} if one_reader else names, one_reader or table is None),
        "labels": partial(seats.labels, names),
        "players": lambda paper: players.players_page(paper, house_rules()),
        "players-phones": lambda paper: players.players_page(paper, house_rules(), for_phones=True),
        "revolver": revolver.revolver,
    }
