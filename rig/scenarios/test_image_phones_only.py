"""A card from the image in a Pi that has nothing on its header. These share one boot."""

import json

import pytest

from rig.build.old_backup import GAMES, old_backup
from rig.table import until
from rig.wiring import Bare


@pytest.fixture(scope="module")
def table(new_shared_table):
    table = new_shared_table(Bare, {1: "pn532"})
    table.switch_on()
    table.connect()
    return table


def test_it_is_a_table_of_six_phones_which_finds_the_reader_on_usb(table):
    assert [seat["panel"] for seat in table.as_owner()["seats"]] == [False] * 6
    token = table.sit_down(1, "Ann")

    def offer_tags():
        return table.ask("/api/seat/offer", token, game="liars-deck", settings={"cards": "tagged"})[0] == 200

    until("tagged cards to be chosen", offer_tags)
    until("the reader", lambda: json.loads(table.ask("/api/seat", token)[1])["lobby"]["has_a_reader"])
    [reader] = (part for part in table.as_owner()["parts"] if part["part"] == "reader")
    assert (reader["status"], "PN532" in reader["fact"]) == ("ok", True)


def test_an_earlier_releases_backup_brings_every_game_and_card(table):
    old, run = old_backup(), table.as_owner()["run"]
    assert json.loads(table.ask("/api/games")[1])["games"] == []
    table.as_owner("/restore", (old / "backup").read_bytes())
    assert table.owner_sees("that it has started again", lambda view: view["run"] != run)["restore"]["ok"]

    assert table.download("/cards").decode().splitlines() == (old / "cards.csv").read_text().splitlines()
    listed = json.loads(table.ask("/api/games")[1])["games"]
    assert [game["game"] for game in reversed(listed)] == list(GAMES)
    for number in range(1, len(GAMES) + 1):
        assert table.record(number) == list(
            map(json.loads, (old / f"{number}.jsonl").read_text().splitlines())
        )
