"""A stray card brings no verdict on a spoken play, and a wrong verdict is put right with one press."""

import pytest

from firmware_host.referee import Referee
from tests.games.test_spoken_plays import aloud, called, verdicts
from tests.table import liars_deck, why_you_lying


def the_pile_is_moved_off_and_put_back(table):
    (top,) = table.place(3, "ace")
    table.liar(2)
    table.lift(3)
    table.wait(1)
    table.place(3, top)


def the_card_under_the_top_one_starts_to_read(table):
    table.place(3, "queen")
    table.liar(2)
    table.lift(3)
    table.place(3, "ace")


def a_card_brushes_the_pad(table, seconds=0.08):
    table.liar(2)
    table.show(3, "ace", seconds=seconds)


def a_card_is_lifted_just_too_soon(table):
    a_card_brushes_the_pad(table, seconds=0.2)


def a_card_reads_on_and_off(table, seconds=0.04):
    table.liar(2)
    ace = table.card("ace")
    for _ in range(round(2 / seconds)):
        table.show(3, ace, seconds=seconds)
        table.wait(seconds)


def a_card_comes_and_goes(table):
    a_card_reads_on_and_off(table, seconds=0.4)


def the_reader_dies_in_the_drum_roll(table):
    table.liar(2)
    table.show(3, "ace")
    table.unplug(3)


@pytest.mark.parametrize(
    "stray",
    [
        the_pile_is_moved_off_and_put_back,
        the_card_under_the_top_one_starts_to_read,
        a_card_brushes_the_pad,
        a_card_is_lifted_just_too_soon,
        a_card_reads_on_and_off,
        a_card_comes_and_goes,
        the_reader_dies_in_the_drum_roll,
    ],
)
def test_the_table_shows_a_doubted_card_and_does_not_judge_on_it(stray):
    stray(table := aloud())
    table.wait(4)
    assert (verdicts(table), "Is this what was played?" in table.screen(3)) == ([], True)
    assert all("<ace>" in table.screen(seat) for seat in (1, 2, 3, 4))
    assert table.referee.onlookers().middle.details == ("Cleo, is this what was played?",)
    table.lift(3)
    table.press(3, "next")
    table.show(3, "joker")
    table.ok(2)
    assert verdicts(table) == [(3, False, ("joker",))]


@pytest.mark.parametrize(
    ("cards", "loser"),
    [(["ace"], 3), (["queen", "queen", "joker"], 2), (["devil"], 2), (["queen", "ace"], 3)],
)
def test_it_waits_for_the_ok_of_whoever_would_lose(cards, loser):
    table = called(rules={"devil": True})
    table.tap(3, cards[0])
    table.show(3, *cards[1:])
    table.wait(1)
    for seat in {1, 2, 3, 4} - {loser}:
        table.ok(seat)
    assert (verdicts(table), [seat for seat, view in table.views.items() if view.green != "off"]) == (
        [],
        [loser],
    )
    table.ok(loser)
    assert (len(verdicts(table)), table.asked_to("pull")) == (1, [loser])


@pytest.mark.parametrize("other", [1, 2])
def test_after_fifteen_seconds_any_other_seat_may_vouch_and_time_alone_judges_nothing(other):
    table = called()
    table.tap(3, "ace")
    table.wait(14)
    table.ok(other)
    table.wait(10)
    assert (verdicts(table), ("OK", "yes") in table.views[other].buttons) == ([], True)
    table.ok(other)
    assert verdicts(table) == [(3, True, ("ace",))]


def test_an_ok_out_of_habit_vouches_for_nothing():
    table = called()
    table.tap(3, "ace")
    table.ok(3)
    assert verdicts(table) == []


def test_a_card_that_is_put_back_and_left_there_needs_no_ok():
    table = called()
    (ace,) = table.tap(3, "ace")
    table.wait(3)
    table.show(3, ace, seconds=1.1)
    table.watch()
    assert verdicts(table) == [(3, True, ("ace",))]


def test_one_missed_read_raises_no_doubt():
    table = called()
    (ace,) = table.show(3, "ace", seconds=0.15)
    table.look_at(3)
    table.show(3, ace, seconds=0.15)
    table.watch()
    assert verdicts(table) == [(3, True, ("ace",))]


@pytest.mark.parametrize(
    ("reader", "frames", "apart", "judged"),
    [
        ("rdm6300", 2, 0.05, False),
        ("rdm6300", 8, 0.05, True),
        ("rdm6300", 8, 0.3, False),
        ("parallax", 1, 0.2, False),
        ("parallax", 3, 0.2, True),
        ("id12", 1, 0.05, True),
    ],
)
def test_a_reader_that_talks_is_doubted_only_for_what_it_can_tell(reader, frames, apart, judged):
    table = called(readers={3: reader})
    ace = table.card("ace")
    for _ in range(frames):
        table.hear(3, ace.uid)
        table.wait(apart - 0.05)
    table.wait(5)
    assert bool(verdicts(table)) == judged


def test_a_reader_that_tells_of_a_card_once_is_doubted_if_one_came_before_the_call():
    table = aloud(readers={3: "id12"})
    table.hear(3, (ace := table.card("ace")).uid)
    table.wait(20)
    table.liar(2)
    table.hear(3, ace.uid)
    table.wait(4)
    assert (verdicts(table), table.prompts[3]) == ([], ("show", 1))


@pytest.mark.parametrize("pads", [[3], [3, 4]])
def test_a_card_is_doubted_once_its_reader_is_lost_though_no_other_pad_says_a_word(pads):
    table = called(pads=pads, readers={3: "id12", 4: "id12"})
    table.hear(3, table.card("ace").uid)
    table.unplug(3)
    table.wait(5)
    assert (verdicts(table), table.views[3].prompt) == ([], "Is this what was played?")


def test_a_further_card_counts_and_starts_the_drum_roll_anew():
    table = called()
    table.show(3, "king")
    for card in ("queen", "ace"):
        table.wait(1.5)
        table.show(3, card)
    table.wait(1.7)
    assert (verdicts(table), table.tunes.count("drum-roll")) == ([], 3)
    table.watch()
    assert verdicts(table) == [(3, True, ("king", "queen", "ace"))]


@pytest.mark.parametrize("stop", [lambda t: t.press(3, "next"), lambda t: t.show(3, "king", "king", "king")])
def test_next_or_a_fourth_card_stops_it(stop):
    table = called()
    table.show(3, "ace")
    stop(table)
    table.wait(5)
    assert (verdicts(table), table.referee.table().is_settled) == ([], True)


def test_even_a_fast_table_waits_until_a_card_is_beyond_doubt_and_looks_six_times_more():
    table = called(fast=True)
    table.place(3, "ace")
    laid_at = table.now
    while not verdicts(table):
        table.look_at(3)
    assert table.now - laid_at == pytest.approx(0.26 + 6 * 0.02)


def test_a_verdict_that_could_not_be_stored_comes_once_it_can():
    table = called()
    table.make_the_card_read_only()
    table.show(3, "ace")
    table.wait(4)
    table.make_the_card_read_only(False)
    assert (verdicts(table), table.tunes.count("drum-roll")) == ([], 1)
    table.wait(6)
    assert verdicts(table) == [(3, True, ("ace",))]


def test_the_onlookers_page_opens_on_a_showing_before_the_table_does():
    table = called()
    resumed = Referee(table.persistence.recall(table.setup), table.rng)
    assert resumed.onlookers().middle.details == ("Cleo must show the cards",)


def judged_a_lie(table):
    table.show(3, "ace")
    table.watch()
    assert table.asked_to("pull") == [3]
    return table


def test_the_loser_says_wrong_card_with_one_press_and_a_second_time_needs_a_second_seat():
    table = judged_a_lie(called())
    assert [seat for seat, view in table.views.items() if ("NEXT", "wrong card") in view.buttons] == [3]
    table.press(2, "next")
    assert table.asked_to("show") == []
    table.press(3, "next")
    table.watch()
    table.show(3, "queen")
    table.ok(2)
    table.power_cut()
    table.press(2, "next")
    table.watch()
    assert (table.asked_to("show"), table.referee.seat(1).page.id) == ([], "agree")
    table.ok(1)
    assert table.asked_to("show") == [3]


def test_it_is_too_late_after_the_pull_and_free_again_at_the_next_call():
    table = judged_a_lie(called())
    table.press(3, "next")
    table.watch()
    judged_a_lie(table).ok(3)
    table.press(3, "next")
    table.watch()
    assert table.asked_to("show") == []
    table.liar(2)
    judged_a_lie(table).press(3, "next")
    table.watch()
    assert table.asked_to("show") == [3]


def test_a_caller_who_has_lost_on_tapped_plays_says_it_too():
    table = liars_deck()
    table.play(1, "queen")
    table.liar(4)
    table.press(4, "next")
    table.watch()
    table.play(1, "ace")
    assert (verdicts(table)[-1], table.asked_to("pull")) == ((1, True, ("ace",)), [1])


@pytest.mark.parametrize("rounds", [1, 5])
def test_so_does_the_loser_of_a_reveal_even_if_it_has_ended_the_game(rounds):
    table = why_you_lying(2)
    for number in range(rounds):
        table.ok(1) if number else None
        table.bid(1, "10 spider 80 legs")
        table.liar(2)
        table.reveal({1: ["fish"] * 5, 2: ["rabbit"] * 5})
    table.press(2, "next")
    assert table.events("undone") == []
    table.press(1, "next")
    table.watch()
    assert (table.asked_to("lift"), table.record.count('"reveal"')) == ([1, 2], 2 * (rounds - 1))
    table.ok(1)
    table.ok(2)
    table.reveal({1: ["fish"] * 5, 2: ["rabbit"] * 5})
    table.press(1, "next")
    assert (len(table.events("undone")), table.referee.seat(2).page.id) == (1, "agree")
