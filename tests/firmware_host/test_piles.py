"""Enrolling and checking go pile by pile, so that a slip in one pile stays there."""

import random

import pytest
from msgspec.structs import replace

from benchmarks.box import box_of
from engine.why_you_lying.animals import rank
from firmware_host.model.inputs import OWNER, Gesture, Picked, Touch
from tests.piles import in_piles, present_piles
from tests.table import Table

RED = sorted(box_of("why-you-lying", 1), key=lambda tag: rank(tag.card))
LIARS_DECK = [replace(tag, deck="Liar's Deck") for tag in box_of("liars-deck", 4)]
MASCOTS, RABBITS, CHICKENS, *_ = in_piles(RED)
BOTH_DECKS = pytest.mark.parametrize("deck", [RED, LIARS_DECK], ids=["animals", "liars deck"])
ON_A_PAGE = pytest.mark.parametrize("who", [1, OWNER], ids=["a phone", "the owner's page"])


def enrolled(table):
    return set(table.register.tags().values())


def enrolling(deck):
    table = Table(2, enrolled=[]).ask_for(1, "Enrol cards", "Red" if deck is RED else "Liar's Deck:")
    table.ok(1)
    return table


def checking(tags):
    table = Table(2, enrolled=tags).ask_for(1, "Check a deck")
    table.ok(1)
    return table


def on_a_page(who, tags, *options):
    table = Table(2, phones=True, pads=[1], enrolled=tags)
    for option in options:
        table.handle(Touch(who, Picked(option)))
        table.watch()
    return table


def press(table, button):
    table.hold_ok(1) if button == "hold ok" else table.press(1, button)
    table.watch()


def shifted(deck, missed):
    """As it is enrolled if that card is tapped last, and the count alone ends each pile."""
    tapped = [*(tag for tag in deck if tag != missed), missed]
    return [replace(tag, card=place.card) for tag, place in zip(tapped, deck, strict=True)]


def test_a_rabbit_that_is_missed_is_asked_for_at_once_and_can_be_tapped_last():
    table = enrolling(RED)
    present_piles(table, 1, [*MASCOTS, *RABBITS[:4], CHICKENS[0]])
    table.wait(5)
    assert "1 missing | Look for: 1 rabbit" in table.screen(1)
    press(table, "hold ok")
    present_piles(table, 1, RED[10:])
    table.ok(1)
    assert "29 of 30" in table.screen(1)
    press(table, "next")
    table.present(1, RABBITS[4])
    assert ("All done!" in table.screen(1), enrolled(table)) == (True, set(RED))


@BOTH_DECKS
def test_whoever_misses_a_card_and_taps_on_without_looking_enrols_nothing_wrong(deck):
    first, second, third, *_ = in_piles(deck)
    table = enrolling(deck)
    present_piles(table, 1, [*first, second[0]])
    table.present(1, *second[2:], *third)
    table.ok(1)
    table.present(1, second[1])
    table.wait(5)
    assert ("One too many" in table.screen(1), enrolled(table)) == (True, set(first))
    press(table, "next")
    present_piles(table, 1, deck[len(first) :])
    assert enrolled(table) == set(deck)


@pytest.mark.parametrize("pile", [0, -1])
def test_a_card_from_another_pile_is_one_too_many_even_in_the_last(pile):
    table, piles = enrolling(RED), in_piles(RED)
    for earlier in piles[:pile]:
        table.present(1, *earlier)
        table.ok(1)
    table.present(1, LIARS_DECK[0], *piles[pile])
    table.power_cut()
    assert enrolled(table) == {tag for earlier in piles[:pile] for tag in earlier}


def test_one_too_many_leaves_the_cards_of_an_earlier_evening_alone():
    table = Table(2, enrolled=MASCOTS[:3]).ask_for(1, "Enrol cards", "Red")
    table.present(1, *MASCOTS[3:], RABBITS[0])
    assert enrolled(table) == set(MASCOTS[:3])


@pytest.mark.parametrize("begin", [enrolling, checking])
def test_a_double_press_passes_over_no_pile(begin):
    table = begin(RED)
    table.present(1, *MASCOTS)
    table.ok(1)
    table.ok(1)
    table.present(1, RABBITS[0])
    assert ("Rabbits: 1 of 5" in table.screen(1), enrolled(table) <= set(RED)) == (True, True)


def test_a_second_touch_that_lands_on_skip_only_asks():
    table = enrolling(RED)
    table.present(1, *MASCOTS)
    table.ok(1)
    press(table, "hold ok")  # on a page, it is where OK was
    table.present(1, *RABBITS)
    assert enrolled(table) == set(MASCOTS)


@BOTH_DECKS
@pytest.mark.parametrize("seed", range(6))
def test_no_one_slip_enrols_a_wrong_card_for_somebody_who_never_looks_up(deck, seed):
    """The slip is a tap or an OK that is left out, or made twice, or a card that lies in another pile."""
    rng, table = random.Random(seed), enrolling(deck)
    deeds = [action for pile in in_piles(deck) for action in (*pile, "ok")][:-1]
    at = rng.randrange(len(deeds))
    deeds[at : at + 1] = rng.choice([[], [deeds[at]] * 2, [deck[-1], deeds[at]]])
    for action in deeds:
        table.ok(1) if action == "ok" else table.present(1, action)
    assert enrolled(table) <= set(deck)


@BOTH_DECKS
def test_the_check_finds_each_card_of_a_shifted_deck_and_puts_it_right(deck):
    wrong, asked = shifted(deck, deck[7]), set()
    table = checking(wrong)
    for pile in in_piles(deck):
        assert "All here!" not in table.screen(1)
        for tag in pile:
            table.present(1, tag)
            if f"{tag.card.capitalize()}? | Enrolled as" in table.screen(1):
                asked.add(tag)
                press(table, "hold ok")
        findings = table.screen(1)
        table.ok(1)
    table.power_cut()
    assert ("All here!" in findings, asked, enrolled(table)) == (True, set(deck) - set(wrong), set(deck))


def test_the_check_does_not_pass_a_shifted_deck_that_is_tapped_in_the_same_wrong_order():
    table = checking(wrong := shifted(RED, RABBITS[4]))
    table.present(1, *wrong)
    assert ("All here!" in table.screen(1), enrolled(table)) == (False, set(wrong))


def test_a_card_that_only_lies_in_the_wrong_pile_is_left_as_it_is():
    table = checking(RED)
    table.present(1, RABBITS[0], MASCOTS[0])
    table.ok(1)
    press(table, "next")
    assert ("Mascots: 0 of 5" in table.screen(1), enrolled(table)) == (True, set(RED))


@ON_A_PAGE
def test_a_pile_that_is_short_says_so_on_a_page(who):
    table = on_a_page(who, MASCOTS[:4], "enrol", "red")
    table.handle(Touch(who, Gesture(who, "ok")))
    assert "Look for: 1 mascot" in table.referee.phone(who).page.words


@ON_A_PAGE
def test_a_card_of_the_wrong_colour_is_put_right_from_a_page(who):
    table = on_a_page(who, [replace(RED[0], deck="blue"), *RED[1:]], "check", "red")
    table.present(1, RED[0])
    assert "Mascot? | Enrolled as: mascot of Blue" in table.referee.phone(who).page.words
    table.handle(Touch(who, Gesture(who, "ok", held=True)))
    assert enrolled(table) == set(RED)
