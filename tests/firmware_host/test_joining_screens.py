"""The screens that bring a phone to the table."""

import pytest

from firmware_host.languages import LANGUAGES, language
from firmware_host.model.inputs import Connection, Reachable
from firmware_host.model.wifi import Network
from firmware_host.outputs.oled import draw
from firmware_host.outputs.words import in_language, in_words
from rig.glass import scanned
from tests import gallery
from tests.legibility import left_out_of, missing_from, words_missing_from
from tests.phone_table import PhoneTable
from tests.table import Table

OWN = Connection("own wifi")
LONGEST = {
    "wifi": Network("Liars Table 8888", "w" * 12).code,
    "join": f"http://192.168.100.100:8080/join#{'w' * 10}",
    "owner": f"http://192.168.100.100:8080/owner#{'w' * 16}",
}


def new_table(**how):
    table = Table(2, phones=True, **{"enrolled": [], **how})
    table.handle(Reachable(OWN, awaits_its_owner=True))
    return table


@pytest.mark.usefixtures("a_pis_fonts")
@pytest.mark.parametrize("code", LANGUAGES)
def test_every_code_scans_and_every_word_is_whole(code):
    views = {name: in_language(view, language(code)) for name, view in gallery.joining()}
    for name, view in views.items():
        contents = LONGEST[view.code] if view.code and not view.in_words else gallery.contents_of(view)
        assert (name, missing_from(view, contents)) == (name, [])
        if view.code and not view.in_words:
            assert scanned(draw(view, contents).image) == contents
        else:
            assert (name, "fact" in left_out_of(view, contents)) == (name, False)


def test_an_address_in_words_loses_no_letter():
    view, key = dict(gallery.joining())["join-owner-in-words"], "w" * 16
    assert missing_from(view, f"192.168.100.100:8080\n/owner#\n{key}") == []
    too_wide = f"the-table-in-the-back-room.lan:8080\n/#key={key[:10]}"
    assert words_missing_from(draw(view, too_wide).image, "the-table", ":8080", f"/#key={key[:10]}") == []


def test_a_network_of_the_longest_name_is_told_whole():
    table = new_table()
    table.handle(Reachable(Connection("wifi", name := "W" * 32)))
    table.ask_for(1, "Join by phone")
    assert "".join(line for (line,) in table.views[1].details) == name
    assert missing_from(table.views[1]) == []


def test_liar_goes_back_a_page_at_a_time():
    table = new_table().ask_for(1, "Join by phone")
    pages = []
    for button in ("ok", "next", "liar", "liar", "next", "liar", "liar"):
        table.wait(1)
        table.press(1, button)
        pages.append(table.referee.seat(1).page.id)
    assert pages == ["code-join", "words-join", "code-join", "code-wifi", "words-wifi", "code-wifi", "menu"]


def test_a_phone_cannot_turn_its_panel_to_the_owners_code():
    table = PhoneTable(2, panels=(1,)).sit_down(1)
    table.handle(Reachable(OWN))
    table.ask_for(1, "Owner's page")
    assert (table.touch(1, "ok"), table.views[1].code) == (
        "From a phone, that needs the owner's page",
        "wifi",
    )


def test_only_a_table_that_has_never_been_used_asks_to_be_set_up():
    def asks(table):
        return "set up" in in_words(table.views[1])

    table = new_table()
    table.ok(1)
    assert (asks(table), asks(new_table(enrolled=None))) == (True, False)
    table.console("start liars-dice", "end")
    assert (table.step(1), asks(table)) == ("lobby", False)


def test_whoever_plays_alone_at_a_new_table_is_still_led_to_the_house():
    table = new_table(cards="plain")
    table.hold_ok(1)
    table.menu(1)
    assert "[House players]" in in_words(table.views[1])


def test_after_a_move_players_take_their_seats_back_from_a_page_that_has_no_token():
    table = PhoneTable(3).sit_down(1, 2, 3)
    table.lose(1, 2, 3)
    table.wait(16)
    phones = {seat: table.ask_for_seat(seat, name) for seat, name in ((1, "Ann"), (2, "Bob"), (3, "Cleo"))}
    assert (table.phones, table.away, table.referee.night.names[2]) == (phones, [], "Bob")
