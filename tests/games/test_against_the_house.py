"""House players beside real cards."""

import json
import random
from itertools import pairwise

import pytest

from firmware_host.history.archive import Archive
from firmware_host.history.story import outline
from firmware_host.languages import language
from firmware_host.model.cues import Tell
from firmware_host.model.entries import Tag
from firmware_host.model.inputs import SeatWanted
from tests.house import HouseTable, house_at_liars_deck

GAMES = ("liars-deck", "why-you-lying", "liars-dice")
A_HAND = ("queen", "queen", "king", "ace", "joker")


def kinds(table, *wanted):
    return [event["event"] for event in table.events() if event["event"] in wanted]


def cups(*dice):
    return {"do": "roll", "dice": [list(map(int, cup)) for cup in dice]}


def at_dice(*dice, opener=1, house=None, **table):
    table = HouseTable(len(dice), **table).seat_the_house(house or {2: "shark"})
    return table.rigged("liars-dice", {"do": "start", "opener": opener}, cups(*dice))


def at_why_you_lying(seats, house, **table):
    table = HouseTable(seats, **table).seat_the_house(house)
    return table.rigged("why-you-lying", {"do": "start", "opener": 1})


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("house", [{2: "shark"}, {2: "tipsy", 3: "regular", 4: "shark"}], ids=len)
@pytest.mark.campaign(sample=lambda game, house: len(house) == 1)
def test_one_person_plays_to_the_end_with_one_panel_and_one_pad(game, house):
    table = HouseTable(len(house) + 1, pads=[1], without_a_panel=frozenset(house), seed=3)
    table.seat_the_house(house).start(game, [1])
    table.play_out(random.Random(1))
    assert (len(table.events("won")), table.events("refused"), table.events("misdealt")) == (1, [], [])
    assert json.loads(table.record.splitlines()[0])["meta"]["house"] == {str(s): x for s, x in house.items()}


def test_a_person_who_is_alone_is_led_to_the_house():
    table = HouseTable(2)
    table.hold_ok(1)
    assert "bots" in table.screen(1)
    table.menu(1)
    for _ in range(3):
        table.ok(1)
    table.hold_ok(1)
    assert (table.referee.table().position.names, table.step(1)) == ({1: "Ann", 2: "Barfly"}, "deal")


def test_the_house_keeps_its_seat_until_it_is_sent_away_or_a_person_sits_there():
    table = HouseTable(4)
    table.console("house 2 shark", "house 3 SHARK", "house 4 tipsy", "house 4 off")
    table.power_cut()
    assert list(table.referee.table().names.values()) == ["Ann", "Shark", "Shark 2", "Dev"]
    table.ok(2)
    assert (list(table.referee.table().house), table.referee.table().lobby.joined) == ([3], {2})


def test_a_seat_is_for_a_phone_or_for_the_house():
    table = HouseTable(4, phones=True)
    table.handle(SeatWanted(2, "a phone"))
    table.console("house 2 shark", "house 3 shark", "house 4 shark")
    table.handle(SeatWanted(3, "one that sits down instead"))
    table.console("start liars-dice")
    table.handle(SeatWanted(4, "one that is after its dice"))
    now = table.referee.table()
    assert (list(now.phones), list(now.house), len(table.events("refused"))) == ([2, 3], [4], 2)


def test_the_menu_gives_it_no_seat_of_a_person():
    table = HouseTable(2)
    table.ask_for(1, "House players", "Seat 2")
    table.ok(2)
    table.ok(1)
    table.menu(1)
    table.console("start liars-dice", "leave 1")
    table.ask_for(1, "House players", "Seat 2")
    assert ("Somebody sits there" in table.screen(1), table.referee.table().house) == (True, {})


def test_the_lobby_offers_only_what_the_house_can_hear():
    table = HouseTable(2, table_rules={"liars-deck": {"plays": "spoken"}})
    table.console("house 2 regular")
    table.liar(1)
    table.ok(1)
    assert table.referee.table().lobby.offer.rules.plays == "tapped"
    assert "must be told every play" in table.screen(1)
    assert table.console("start liars-deck plays=spoken")[0]["event"] == "refused"
    table.console("house 2 off")
    assert table.referee.table().lobby.offer.rules.plays == "spoken"


def test_the_house_needs_no_colour_of_its_own():
    red = [tag for tag in HouseTable(2).box if tag.deck == "red"]
    table = HouseTable(3, enrolled=red).seat_the_house({2: "shark", 3: "shark"})
    table.start("why-you-lying", [1])
    assert table.referee.table().in_play


def test_it_plays_the_cards_that_were_tapped_for_it_and_nobody_else_can():
    table = house_at_liars_deck(opener=2)
    assert (table.step(1), table.step(2), "Tap Shark's 5 cards" in table.screen(1)) == ("wait", "hand", True)
    hand = table.tap(2, *["king"] * 5)
    table.until("play", seat=1).tap(1, hand[0])
    assert (table.prompts[1], "That is Shark's card" in table.screen(1)) == (("play", 0), True)
    table.liar(1)
    assert set(table.last("verdict")["cards"]) == {"king"}


def test_a_hand_with_a_slip_in_it_is_cleared_from_any_seat():
    table = house_at_liars_deck(pads=[1])
    table.tap(2, *A_HAND, "ace")
    assert "Too many" in table.screen(1)
    table.press(1, "next")
    table.tap(2, "devil", *A_HAND[:4])
    assert "deal again" in table.screen(1)
    table.press(1, "next")
    table.tap(2, *A_HAND)
    assert table.step(1) == "play"


def test_a_persons_cards_that_lie_on_the_pad_are_not_taken_for_the_houses():
    table = HouseTable(2, pads=[1]).seat_the_house({2: "shark"}).start_by_console("liars-deck")
    table.place(1, *A_HAND)
    table.ok(1)
    table.wait(1)
    assert (table.prompts[2], "Lift your cards" in table.screen(1)) == (("hand", 0), True)


def test_when_the_people_are_out_the_table_can_deal_for_the_house():
    table = house_at_liars_deck(3, {2: "shark", 3: "tipsy"})
    table.console("leave 1")
    table.ok(1)
    table.hold_ok(1)
    table.wait(900)
    assert table.last("won")["seat"] in (2, 3)


def test_a_play_that_stray_cards_have_made_impossible_is_a_misdeal():
    strays = [Tag(f"04AABBCC{number:02}", "another deck", "queen") for number in range(6)]
    table = house_at_liars_deck(3, {3: "tipsy"}, opener=2, enrolled=[*HouseTable(3).box, *strays])
    table.tap(3, *["queen"] * 5)
    table.watch()
    table.play(2, *strays[:3])
    table.play(1, *strays[3:])
    table.wait(4)
    assert kinds(table, "played", "misdealt", "challenged") == ["played", "played", "misdealt"]


def test_with_no_reader_the_table_deals_for_it_and_only_until_one_is_back():
    table = house_at_liars_deck(pads=[1])
    table.unplug(1)
    table.hold_ok(1)
    assert table.step(1) == "play"
    table.plug_in(1)
    table.console("misdeal", "press 1 ok")
    table.wait(10)
    assert table.step(2) == "hand"


def test_nobody_can_look_at_its_dice_or_move_for_it():
    table = at_dice("11111", "23456", opener=2)
    before = table.views[2]
    table.console("hold 2 ok", "menu 2", "bid 2 1 1", "press 2 liar")
    assert (len(table.events("refused")), table.events("bid")) == (4, [])
    assert (table.views[2].headline, table.sight(2).own_dice) == (before.headline, table.sight(0).own_dice)


def test_its_own_panel_shows_its_move():
    table = at_dice("11111", "23456", opener=2)
    assert "Thinking" in table.screen(2)
    assert table.until("bid", seat=1).views[2].paragraph.startswith("Shark bids")


def all_that_went_out(table, until):
    cues = [(at, cue) for at, cue in table.played if at <= until]
    return language().json([(round(at, 6), cue) for at, cue in cues])


def when(table, kind):
    return next(
        at for at, cue in table.played if isinstance(cue, Tell) and cue.event.__struct_config__.tag == kind
    )


def test_its_cards_and_the_time_that_it_thinks_give_nothing_away():
    twins = [house_at_liars_deck(opener=2) for _ in range(2)]
    for table, hand in zip(twins, (["queen"] * 5, ["king"] * 3 + ["ace"] * 2), strict=True):
        table.tap(2, *hand)
        table.until("play", seat=1)
    one, other = (all_that_went_out(table, when(table, "played") - 1e-6) for table in twins)
    assert (one, when(twins[0], "played")) == (other, when(twins[1], "played"))


@pytest.mark.parametrize("strength", ["tipsy", "regular", "shark"])
def test_it_moves_the_same_whatever_the_others_hold(strength):
    def answer(table):
        table.wait(4)
        told = [(at, cue.event) for at, cue in table.played if isinstance(cue, Tell) and cue.words]
        return next((at, event) for at, event in told if getattr(event, "seat", 1) != 1)

    twins = [at_dice(own, "23456", house={2: strength}) for own in ("44444", "11235")]
    for table in twins:
        table.bid(1, "1 4")
    assert answer(twins[0]) == answer(twins[1])

    twins = [house_at_liars_deck(3, {3: strength}, bullets=[bullet] * 3) for bullet in (1, 6)]
    for table, card in zip(twins, ("queen", "king"), strict=True):
        table.tap(3, *A_HAND)
        table.watch()
        table.play(1, card)
    assert answer(twins[0]) == answer(twins[1])


def test_a_power_cut_gives_it_no_second_go():
    twins = [house_at_liars_deck(opener=2, seed=seed) for seed in (1, 2)]
    for table in twins:
        table.tap(2, *A_HAND)
    twins[1].power_cut()
    assert (
        twins[0].until("play", seat=1).referee.night.match.state
        == twins[1].until("play", seat=1).referee.night.match.state
    )


def test_after_a_power_cut_it_waits_for_a_person():
    table = at_dice("11111", "23456", opener=2)
    table.power_cut(play_on=False)
    table.wait(600)
    assert table.events("bid") == []
    table.ok(1)
    assert table.until("bid", seat=1).events("bid")


def test_a_phone_that_is_not_in_the_game_need_not_agree():
    table = at_dice("11111", "23456", "22222", phones=True)
    table.handle(SeatWanted(3, "a phone"))
    table.watch()
    table.ok(3)
    table.console("leave 3")
    table.ask_for(1, "End the game").hold_ok(1)
    assert table.events("ended")


@pytest.mark.parametrize(
    ("entries", "event"),
    [
        (["End the game"], "ended"),
        (["Misdeal"], "misdealt"),
        (["A player leaves", "Ann"], "left"),
        (["The house takes over", "Ann", "Tipsy"], "misdealt"),
    ],
)
def test_a_lone_player_is_asked_before_what_cannot_be_undone(entries, event):
    table = at_dice("11111", "23456").ask_for(1, *entries)
    assert table.views[1].fact == "Are you sure?"
    table.ok(1)  # the second half of a double press
    table.liar(1)
    assert (table.events(event), table.referee.seat(1).page) == ([], None)
    table.ask_for(1, *entries).hold_ok(1)
    assert len(table.events(event)) == 1


def test_a_resumed_game_is_not_ended_by_one_press():
    table = at_dice("11111", "23456")
    table.power_cut(play_on=False)
    table.press(1, "next")
    assert (table.views[1].fact, table.events("ended")) == ("Are you sure?", [])


def test_a_verdict_cannot_be_undone_by_taking_over():
    table = at_why_you_lying(3, {3: "shark"})
    table.bid(1, "14 spider 100 legs")
    table.until("reveal").reveal({1: ["fish"] * 5, 2: ["fish"] * 5})
    table.console("leave 2 shark")
    assert [event["event"] for event in table.console("undo")] == ["refused"]

    table = house_at_liars_deck(3, {3: "tipsy"}, opener=2)
    table.tap(3, *A_HAND)
    table.watch()
    table.play(2, "king")
    table.liar(1)
    table.console("unreadable 2", "leave 2 shark")
    assert (table.step(2), table.events("misdealt")) == ("show", [])


def test_taking_back_goes_past_its_answer_and_it_agrees_when_nobody_else_can():
    table = at_dice("11111", "23456")
    table.bid(1, "1 2")
    table.until("bid", seat=1).ask_for(1, "Take back")
    assert (len(table.events("bid")), table.sight(1).bid, table.step(1)) == (2, None, "bid")


def test_it_never_agrees_while_another_person_could():
    table = at_dice("11111", "23456", "22222").ask_for(1, "Misdeal")
    table.ok(2)
    table.wait(5)
    assert (table.events("misdealt"), table.referee.seat(2).page) == ([], None)
    table.ok(3)
    assert len(table.events("misdealt")) == 1


def test_it_waits_while_a_menu_is_open():
    table = at_dice("11111", "23456", opener=2)
    table.menu(1)
    table.wait(15)
    assert table.events("bid") == []
    assert table.until("bid", seat=1).events("bid")


def test_a_move_that_cannot_be_stored_is_made_later():
    table = at_dice("11111", "23456", opener=2)
    table.make_the_card_read_only()
    table.wait(20)
    assert (table.events("bid"), 1 <= len(table.events("refused")) <= 4) == ([], True)
    table.make_the_card_read_only(False)
    assert len(table.until("bid", seat=1).events("bid")) == 1


def test_it_calls_out_of_turn_and_shows_its_hand_only_with_the_verdict():
    table = at_why_you_lying(3, {3: "shark"})
    table.bid(1, "14 spider 100 legs")
    table.until("reveal")
    assert table.last("challenged") == {"event": "challenged", "seat": 3, "accused": 1}
    table.reveal({1: ["fish"] * 5})
    assert table.events("revealed") == []
    table.reveal({2: ["fish"] * 5})
    assert (len(table.events("revealed")), "card is set aside" in table.screen(2)) == (3, True)
    assert table.views[1].buttons == (("OK", "aside"), ("NEXT", "wrong card"))


def test_it_takes_over_from_the_next_round():
    table = at_dice("11111", "23456", "22222", house={3: "shark"})
    table.bid(1, "1 2")
    table.ask_for(2, "The house takes over", "Bob", "Shark", second=1)
    assert (kinds(table, "bid", "misdealt", "round")[-3:], table.views[2].me.name) == (
        ["bid", "misdealt", "round"],
        "Shark 2",
    )
    table.power_cut()
    table.play_out(random.Random(1))
    assert len(table.events("won")) == 1


def test_taking_over_dodges_no_pull_and_the_cards_that_are_left_are_tapped():
    table = house_at_liars_deck(3, {3: "tipsy"}, opener=2)
    table.tap(3, *A_HAND)
    table.watch()
    table.play(2, "king", "king")
    table.liar(1)
    table.console("leave 2 regular")
    table.until("hand")
    assert (table.last("shot")["seat"], "Tap Barfly's 3 cards" in table.screen(1)) == (2, True)


def test_with_no_pauses_each_of_its_moves_is_still_told_in_order():
    table = HouseTable(2, fast=True)
    table.console("house 1 regular", "house 2 regular", "start liars-dice")
    told = kinds(table, "round", "bid", "poisoned", "won")
    assert (told[:2], told[-1]) == (["round", "bid"], "won")
    assert all(after in ("round", "won") for each, after in pairwise(told) if each == "poisoned")


def test_history_and_stats_tell_it_from_a_person_of_the_same_name():
    table = HouseTable(3, names=("Ann", "Shark", "Cleo"))
    table.console("start liars-dice", "leave 1", "leave 3", "house 2 shark")
    table.console("start liars-dice", "leave 3 tipsy", "leave 1", "leave 3")
    summaries = Archive(table.database).summaries()
    assert outline(summaries[1])["players"][1:] == [
        {"seat": 2, "name": "Shark", "house": "shark"},
        {"seat": 3, "name": "Cleo", "house": "tipsy", "taken_over": True},
    ]
    rows = {
        (each.name, each.house): (each.games, each.wins) for each in Archive(table.database).stats().players
    }
    assert rows == {
        ("Shark", None): (1, 1),
        ("Shark", "shark"): (1, 1),
        ("Ann", None): (2, 0),
        ("Cleo", None): (1, 0),
    }
