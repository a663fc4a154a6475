import pytest

from tests.table import liars_deck, why_you_lying


def chatter(table, seat, button, down, up, times):
    for _ in range(times):
        table.push(seat, button, down=True)
        table.wait(down)
        table.push(seat, button, down=False)
        table.wait(up)


@pytest.mark.parametrize("button", ["next", "ok"])
def test_blips_are_no_presses(button):
    table = liars_deck()
    table.tap(1, "ace")
    chatter(table, 1, button, down=0.02, up=0.2, times=20)
    assert table.prompts[1] == ("play", 1)


@pytest.mark.parametrize(("down", "up"), [(0.02, 0.02), (0.05, 0.05), (0.06, 0.02)])
def test_a_chattering_liar_calls_nobody_until_it_has_calmed(down, up):
    table = liars_deck()
    chatter(table, 4, "liar", down, up, times=12)
    table.console("unreadable 1", "press 1 ok")
    chatter(table, 4, "liar", down, up, times=50)
    assert (table.events("challenged"), "LIAR is stuck" in table.screen(4)) == ([], True)
    table.wait(3)
    table.liar(4)
    assert ([told["ok"] for told in table.events("button")], len(table.events("challenged"))) == (
        [False, True],
        1,
    )


@pytest.mark.parametrize("a_second", [1, 3, 6])
def test_a_player_who_keeps_trying_a_button_that_chattered_gets_it_back(a_second):
    table = liars_deck()
    chatter(table, 1, "ok", 0.02, 0.02, times=12)
    table.tap(1, "ace")
    chatter(table, 1, "ok", down=0.1, up=1 / a_second - 0.1, times=5 * a_second)
    assert table.events("played")


def test_a_chattering_next_opens_no_menu_and_leaves_ok_working():
    table = liars_deck()
    chatter(table, 1, "next", 0.02, 0.02, times=12)
    table.tap(1, "ace")
    table.push(1, "ok", down=True)
    chatter(table, 1, "next", 0.02, 0.02, times=3)
    table.push(1, "ok", down=False)
    assert table.events("played")


def test_a_stuck_next_stops_turning_the_composer_and_lets_the_screens_rest():
    table = why_you_lying()
    table.push(1, "next", down=True)
    table.wait(11)
    screen = table.views[1].headline
    table.wait(1)
    assert table.views[1].headline == screen
    table.hold_ok(1)
    table.wait(3601)
    assert (len(table.events("bid")), table.views[1].brightness) == (1, "blank")


def test_a_stuck_ok_plays_nothing_and_a_neighbour_can_press_for_it():
    table = liars_deck()
    table.push(1, "ok", down=True)
    table.wait(11)
    table.tap(1, "ace")
    table.wait(2)
    assert table.events("played") == []
    table.ask_for(2, "Press OK for Ann")
    assert table.last("played")["seat"] == 1


def test_with_the_only_other_ok_stuck_no_second_seat_is_needed():
    table = liars_deck(2)
    table.push(2, "ok", down=True)
    table.wait(11)
    table.ask_for(1, "End the game").hold_ok(1)
    assert table.asked_to("lobby") == [1, 2]
