"""What the referee makes of each habit of reader."""

from firmware_host.model.entries import Tag
from firmware_host.model.inputs import PadsWired
from tests.table import Table, liars_deck, why_you_lying

GHOST, STRANGER = "B59A99E5A9", "0A0012D687"


def test_a_ghost_is_ignored_where_a_strange_tag_gets_a_hint():
    table = liars_deck(readers={1: "rdm6300"})
    table.hear(1, GHOST, table.card("ace").uid, GHOST)
    assert (table.views[1].notice, table.prompts[1]) == ("", ("play", 1))
    table.hear(1, *[STRANGER] * 3)
    assert table.views[1].notice == "Tag not enrolled"


def test_a_card_that_came_too_early_to_a_reader_that_tells_once_is_asked_for_again():
    table = liars_deck(readers={1: "id12"}, dealt=False)
    ace = table.card("ace")
    table.hear(1, ace.uid)
    table.ok(1)
    assert (table.views[1].notice, table.prompts[1]) == ("Lift it, tap again", ("play", 0))
    table.hear(1, ace.uid)
    assert (table.views[1].notice, table.prompts[1]) == ("", ("play", 1))


def test_a_seat_is_told_that_its_reader_is_down_even_off_turn():
    table = liars_deck()
    table.unplug(3)
    assert "Your reader is down" in table.screen(3)
    table.plug_in(3)
    assert "Your reader is back" in table.screen(3)


def test_a_seat_borrows_a_pad_that_can_read_its_cards():
    table = liars_deck(readers={2: "rdm6300", 4: "id12"})
    table.unplug(1)
    table.wait(3)
    assert table.views[1].notice == "Use Cleo's pad"
    table.unplug(3)
    assert table.views[1].notice == "Use Bob's pad"


def test_with_a_tag_of_each_band_the_nearest_pad_will_do():
    table = liars_deck(readers={2: "rdm6300"}, enrolled=[*Table().box, Tag(STRANGER, "bar", "ace")])
    table.unplug(1)
    assert table.referee.table().pad_for[1] == 2


def test_a_sixth_card_on_a_reader_that_talks_stops_even_a_fast_drum_roll():
    table = why_you_lying(2, readers={1: "id12", 2: "id12"}, fast=True)
    table.bid(1, "3 fish 0 legs")
    table.liar(2)
    for seat in (2, 1):
        table.hear(seat, *(table.card("fish", seat).uid for _ in range(5)))
    table.wait(0.3)
    table.hear(1, table.card("spider", 1).uid)
    table.wait(5)
    assert (table.events("verdict"), table.prompts[1]) == ([], ("reveal", 6))


def test_125_khz_cards_are_not_sent_to_an_arduino():
    table = liars_deck(
        3, readers={1: "rdm6300", 2: "lines", 3: "id12"}, enrolled=[Tag(STRANGER, "bar", "ace")]
    )
    table.unplug(1)
    assert table.referee.table().pad_for[1] == 3


def test_a_reader_that_came_back_while_the_seats_were_found_is_reported():
    table = Table()
    table.unplug(1)
    for kinds in ({}, table.kinds):
        table.handle(PadsWired(kinds))
    for pad in (1, 2):
        table.plug_in(pad)
    assert [(event["seat"], event["ok"]) for event in table.events("reader")] == [(1, False), (1, True)]
