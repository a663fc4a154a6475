"""The slips that would cost somebody a pull."""

import pytest

from firmware_host.history.archive import Archive
from firmware_host.model.cues import Display, Sound
from firmware_host.model.inputs import Shown
from tests.gallery import HANDS
from tests.table import liars_deck, liars_dice, why_you_lying


def seat_4_on_turn():
    table = liars_deck()
    table.play(1, "ace", "queen", "joker")
    return table


def test_the_called_cards_are_turned_one_by_one_and_the_false_one_last():
    table = seat_4_on_turn()
    del table.played[:]
    table.press(4, "liar")
    seen = []
    while not table.events("verdict"):
        seen.append((table.screen(2).split(" | ")[0], table.referee.onlookers().middle.cards))
        assert (table.views[1].red, table.referee.onlookers().moves[0]) == ("off", "Ann plays 3 cards.")
        table.wait(0.9)
    assert seen == [
        ("<face down> <face down> <face down>", ("back", "back", "back")),
        ("<queen> <face down> <face down>", ("queen", "back", "back")),
        ("<queen> <joker> <face down>", ("queen", "joker", "back")),
        ("<queen> <joker> <ace>", ("queen", "joker", "ace")),
    ]
    assert table.tunes == ["liar", "card", "card", "card", "lie"]


@pytest.mark.parametrize("act", [lambda t: t.tap(4, "king"), lambda t: t.press(4, "liar")])
def test_a_player_who_forgets_ok_is_told_as_the_next_one_acts(act):
    table = liars_deck()
    table.place(4, "joker")
    table.tap(1, "ace")
    table.wait(2)
    assert "Press OK" not in table.screen(1)
    act(table)
    assert ("Press OK to finish" in table.screen(1), table.prompts[4]) == (True, ("wait", 0))


@pytest.mark.parametrize("closed_by", [lambda t: t.press(4, "liar"), lambda t: t.wait(20)])
def test_liar_that_was_meant_for_a_menu_calls_nobody(closed_by):
    table = seat_4_on_turn().ask_for(4)
    closed_by(table)
    table.wait(0.6)
    table.press(4, "liar")
    assert (table.events("challenged"), "The menu is closed" in table.screen(4)) == ([], True)
    table.wait(1.5)
    table.press(4, "liar")
    assert table.events("challenged")


def test_nor_does_a_no_that_comes_after_another_seats():
    table = seat_4_on_turn().ask_for(1, "Misdeal")
    table.liar(2)
    table.liar(4)
    assert table.events("challenged") == []


def test_whoever_leaves_a_menu_with_ok_may_call_at_once():
    table = seat_4_on_turn().ask_for(4, "Back to")
    table.liar(4)
    assert table.events("challenged")


@pytest.mark.parametrize(
    ("arrives", "pressed", "counts"),
    [(0.4, 0.35, False), (0.4, 0.65, False), (0.4, 0.75, True), (9, 0.9, False), (9, 1.35, True)],
)
def test_the_guard_runs_from_when_the_picture_is_on_the_glass_unless_the_screen_is_dead(
    arrives, pressed, counts
):
    table = liars_deck()
    table.handle(Shown(4, table.now, table.now))
    table.tap(1, "ace")
    table.press(1, "ok")
    changed = max(at for at, cue in table.played if isinstance(cue, Display))
    if arrives < pressed:
        table.wait(changed + arrives - table.now)
        table.handle(Shown(4, changed, table.now))
    table.wait(changed + pressed - table.now)
    table.press(4, "liar")
    assert bool(table.events("challenged")) == counts


@pytest.mark.parametrize("game", ["deck", "dice"])
def test_a_seconded_misdeal_voids_a_verdict_and_the_history_forgets_it(game):
    table = seat_4_on_turn() if game == "deck" else liars_dice(*["12345"] * 4)
    table.console("bid 1 9 6" if game == "dice" else "press 2 next", "press 4 liar")
    table.ask_for(1, "Misdeal", second=2).console("leave 2", "leave 3", "leave 4")
    (summary,) = Archive(table.database).summaries()
    assert (len(table.events("verdict")), table.hammers) == (1, [])
    assert [(each.claims, each.challenges) for each in summary.players] == [(0, 0)] * 4


def keyed_wrongly():
    table = why_you_lying(rules={"bidding": "spoken"})
    table.liar(2)
    table.bid(1, "9 chicken 14 wings")
    return table


def test_a_spoken_bid_is_on_its_bidders_screen_as_it_is_keyed_in_and_afterwards():
    table = why_you_lying(rules={"bidding": "spoken"})
    table.liar(2)
    for button in ("ok", "next"):
        table.press(2, button)
    assert table.screen(1).startswith("8 <fish> 60 legs")
    assert "9 chickens, 14 wings" in keyed_wrongly().screen(1)


@pytest.mark.parametrize("by_menu", [True, False])
def test_it_can_be_keyed_again_until_the_verdict(by_menu):
    table = keyed_wrongly()
    table.tap(1, *HANDS[1])
    if by_menu:
        assert table.ask_for(1, "Take back", second=2).asked_to("bid") == [2]
    table.bid(1, "5 chicken 6 wings")
    table.reveal({seat: hand for seat, hand in HANDS.items() if by_menu or seat != 1})
    verdict = table.last("verdict")
    assert (verdict["lie"], verdict["challenger"], len(table.events("undone"))) == (False, 2, 1)
    assert table.record.count('"do": "bid"') == 1


def test_the_turn_timer_hurries_the_seat_on_turn_and_never_moves_for_it():
    table = liars_deck(turn_timer=15)
    table.tap(1, "ace")
    table.wait(5)
    assert ("10 seconds left" in table.screen(1), table.events("time-up")) == (True, [])
    table.wait(100)
    assert (table.events("time-up"), table.views[1].green) == ([{"event": "time-up", "seat": 1}], "blinking")
    assert (table.events("played"), table.prompts[1], table.tunes.count("tick")) == ([], ("play", 1), 4)
    table.ok(1)
    table.wait(15)
    assert table.last("time-up")["seat"] == 4


def test_it_is_off_unless_somebody_sets_it():
    table = liars_deck()
    table.wait(600)
    assert (table.events("time-up"), Sound("tick") in [cue for _, cue in table.played]) == ([], False)
