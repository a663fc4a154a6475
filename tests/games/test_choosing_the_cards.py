"""The lobby's option `cards`. No game is a dead end for want of a part."""

import pytest

from firmware_host.config import Config, Seat
from firmware_host.model.inputs import Offered, Touch
from tests.command import Running, json_lines, liars_table, make_table
from tests.house import HouseTable
from tests.phone_table import PhoneTable
from tests.table import Table


def offer(table):
    return table.referee.table().lobby.offer


def about_to_start(**parts):
    table = Table(3, **parts)
    table.ok(2)
    table.hold_ok(1)
    table.watch()
    return table


def test_tagged_cards_are_offered_where_a_reader_works_and_they_are_enrolled():
    table = about_to_start()
    assert table.referee.table().position.cards == "tagged"
    table.console("end")
    for pad in (1, 2, 3):
        table.unplug(pad)
    assert (offer(table).cards, "No reader is working" in table.screen(1)) == (None, True)


@pytest.mark.parametrize("parts", [{"pads": ()}, {"enrolled": []}], ids=str)
def test_otherwise_it_asks_and_the_answer_starts_the_game(parts):
    table = about_to_start(**parts)
    assert table.referee.seat(1).page.id == "which-cards"
    for answer in ("No, deal", "Yes, with tags"):
        table.pick(1, answer)
        assert not table.referee.table().in_play
    table.pick(1, "Yes, plain")
    position = table.referee.table().position
    assert (position.cards, position.sight.seats, position.sight.rules.plays) == ("plain", (1, 2), "spoken")
    table.console("end")
    table.power_cut()
    assert offer(table).cards == "plain"


def test_dealt_cards_need_a_phone_for_each_person_and_none_for_the_house():
    table = PhoneTable(3, panels=(1, 2, 3), pads=()).sit_down(1)
    table.console("house 3 shark")
    table.ok(2)
    table.handle(Touch(1, Offered("liars-deck", {"cards": "dealt"})))
    assert table.sees(1)["lobby"]["shortage"] == "Seat 2 needs a phone"
    table.ok(2)
    table.touch(1, "hold ok")
    assert len(table.sees(1)["hand"]) == 5


def test_the_cards_fix_how_liars_deck_is_played_and_that_option_goes():
    table = Table()
    for cards, plays in (("plain", "spoken"), ("dealt", "tapped")):
        table.handle(Touch(1, Offered("liars-deck", {"cards": cards})))
        assert (offer(table).rules.plays, "plays" in offer(table).settings) == (plays, False)


def test_a_panel_steps_through_the_kinds_on_one_page():
    table, seen = Table(), []
    table.liar(1)
    for _ in range(3):
        table.press(1, "next")
    for _ in range(3):
        table.ok(1)
        seen.append((table.referee.seat(1).page.about, offer(table).cards))
    assert seen == [("cards", "plain"), ("cards", "dealt"), ("cards", "tagged")]


def test_with_the_house_seated_plain_cards_say_why_they_will_not_do():
    table = HouseTable(2).seat_the_house({2: "shark"})
    table.handle(Touch(1, Offered("liars-deck", {"cards": "plain"})))
    assert table.referee.table().lobby.shortage == "The house cannot play with plain cards"
    table.handle(Touch(1, Offered("liars-deck", {"cards": "tagged"})))
    assert (offer(table).rules.plays, table.referee.table().lobby.shortage) == ("tapped", None)


def test_every_table_offers_the_same_first_unless_its_config_says_otherwise():
    def first(**config):
        setup = Config("none", (Seat(),) * 2, **config).setup()
        deck, animals, _ = (setup.offer(game).rules for game in setup.games.values())
        return deck.plays, animals.bidding

    assert first() == ("spoken", "spoken")
    assert first(rules={"liars-deck": {"plays": "tapped"}}) == ("tapped", "spoken")
    assert offer(Table(cards="plain")).cards == "plain"


@pytest.mark.parametrize(
    ("settings", "why"),
    [("cards=plain plays=tapped", "plays must be spoken"), ("cards=plane", '"plain"'), ("cards=3", '"3"')],
)
def test_a_start_that_contradicts_itself_is_refused(settings, why):
    (event,) = Table().console(f"start liars-deck {settings}")
    assert why in event["reason"]


def test_the_console_plays_both_kinds_at_a_daemon_with_nothing_enrolled(tmp_path):
    with Running(make_table(tmp_path, [])) as table:
        table.send("start liars-deck cards=plain")
        while not table.asked_to("over"):
            table.send("press 1 ok", "press 1 liar", "show 2 devil", "show 2 ace king", "press 2 ok")
        table.send("start liars-deck cards=dealt")
        while not table.asked_to("over"):
            (seat,) = table.asked_to("play")
            for card in ("queen", "king", "ace", "joker"):
                table.send(*[f"play {seat} {card}"] * (table.asked_to("play") == [seat]))
            table.send(f"press {3 - seat} liar")
            table.send(f"press {table.asked_to('pull')[0]} ok")
    records = [liars_table("export", number, "--state", tmp_path / "state").stdout for number in (1, 2)]
    replayed = [
        e for each in records for e in json_lines(liars_table("replay", "--json", "-", stdin=each).stdout)
    ]
    assert [event for event in replayed if event["event"] in ("verdict", "won")] == table.told(
        "verdict", "won"
    )
    assert not any(word in each for each in records for word in ("plain", "dealt"))


def test_with_plain_cards_and_no_reader_a_lone_players_menu_opens_on_the_house():
    table = Table(2, pads=(), enrolled=[], cards="plain")
    table.ok(1)
    table.menu(1)
    page = table.referee.seat(1).page
    assert page.options[page.chosen].id == "house"
