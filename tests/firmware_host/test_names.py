"""When two names are one player, or one deck."""

import pytest

from firmware_host.cards.card_list import read_card_list
from firmware_host.games import GAMES
from firmware_host.history.archive import Archive
from firmware_host.model.decks import Decks
from firmware_host.model.game_night import Players
from tests.table import Table

ZOE, ZOE_IN_PARTS = "Zo\u00eb", "Zoe\u0308"


def figures(table):
    stats = Archive(table.database).stats().players
    standings = {place.name: place.wins for place in table.referee.onlookers().standings}
    assert standings == {player.name: player.wins for player in stats}
    return {player.name: (player.wins, player.games) for player in stats}


@pytest.mark.parametrize(
    ("names", "players"),
    [
        (("Ann", "ann"), ("Ann", "ann")),
        (("Ann", "Ann"), ("Ann", "Ann (2)")),
        ((ZOE_IN_PARTS, ZOE), (ZOE, f"{ZOE} (2)")),
    ],
)
def test_namesakes_at_one_table_keep_their_own_figures(names, players):
    table = Table(2, names=names)
    for leaver in (1, 2, 2):
        table.console("start liars-deck", f"leave {leaver}")
    assert figures(table) == {players[0]: (2, 3), players[1]: (1, 3)}


@pytest.mark.parametrize("respelt", [ZOE_IN_PARTS, ZOE.upper(), ZOE_IN_PARTS.lower()])
def test_a_name_that_is_spelt_another_way_is_the_same_player(respelt):
    table = Table(2, names=(ZOE, "Jo Ann"))
    table.console("start liars-deck", "leave 2", "start liars-deck", "end")
    table.setup.names.update({1: "Jo\u00a0Ann", 2: respelt})
    table.power_cut()
    table.console("start liars-deck", "leave 1")
    assert figures(table) == {ZOE: (2, 2), "Jo Ann": (0, 2)}


def test_namesakes_are_known_by_their_spelling_in_any_seat_and_are_never_merged():
    players = Players(["Ann", "ann"])
    assert players.of({1: "ann", 2: "Ann"}) == {1: "ann", 2: "Ann"}
    assert players.of({1: "ANN", 2: "Ann"}) == {1: "ann", 2: "Ann"}
    assert players.of({2: "ann", 3: "Bob"}) == {2: "ann", 3: "Bob"}
    assert len(set(players.of({1: "Bob", 2: "Bob", 3: "Bob (2)", 4: "Bob"}).values())) == 4


def test_a_name_cannot_be_spelt_at_one_seat_if_another_has_it_in_other_letters():
    table = Table(2, names=("Bob", "\uff21\uff4c"))
    table.spell(1, "Al")
    assert table.referee.table().names[1] == "Bob"


def test_a_deck_is_one_deck_however_its_name_is_encoded():
    enrolled = read_card_list(
        "list", f"uid,deck,card\n04A1B2C3,{ZOE},fish\n04A1B2C4,{ZOE_IN_PARTS},fish", {}
    ).new
    decks = Decks(GAMES, enrolled)
    assert [len(decks.cards(deck)) for deck in decks.listed()] == [2]
    assert read_card_list("list", f"uid,deck,card\n04A1B2C3,{ZOE_IN_PARTS},fish", enrolled).known == 1
