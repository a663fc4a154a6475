"""A quick fixed set of the evenings with faults, and the proof that their checker can fail."""

import os
import subprocess
import sys

import pytest

from evenings import bugs
from evenings.checker.verdicts import MISNAMED, PUT_RIGHT, SWAPPED
from evenings.evening import Evening
from firmware_host.model.entries import CARD_KINDS
from tests.command import ROOT

SHORT = 18
SOON_CAUGHT = (
    "a neighbour's colour counts",
    "the screens show the dead as still in the game",
    "the buzzer clicks for a fatal pull",
    "a phone is sent a neighbour's hand",
    "the third card that is named is dropped",
)
KEPT = tuple(bug.seed for bug in bugs.FOUND)


def assert_sound(seed, *flags, cards):
    outcome = Evening(seed, cards=cards, **dict.fromkeys(flags, True)).play()
    replay = " --".join([f"python -m evenings {seed}", "trace", f"cards {cards}", *flags])
    assert (outcome.failure, bool(outcome.verdicts)) == (None, True), replay


@pytest.mark.parametrize("seed", sorted({*range(40), *KEPT}))
@pytest.mark.campaign(sample=lambda seed: seed < 2)
def test_an_evening_with_faults_breaks_no_promise(seed):
    assert_sound(seed, cards="tagged")


@pytest.mark.parametrize("seed", range(16))
@pytest.mark.parametrize("cards", ["plain", "dealt"])
@pytest.mark.campaign(sample=lambda seed, **_: seed == 1)
def test_nor_does_one_with_cards_that_have_no_tags(cards, seed):
    assert_sound(seed, cards=cards)


def test_the_checker_follows_a_named_card_whose_move_could_not_be_saved():
    assert_sound(878, cards="plain")


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.campaign(sample=lambda seed: seed == 1)
def test_nor_does_one_with_phones(seed):
    assert_sound(seed, "phones", cards="tagged")


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("cards", CARD_KINDS)
@pytest.mark.campaign(sample=lambda seed, **_: seed == 1)
def test_nor_does_one_with_house_players(cards, seed):
    assert_sound(seed, "house", cards=cards)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("company", [(), ("phones",), ("house",)], ids="".join)
@pytest.mark.campaign(sample=lambda seed, company: seed == 1 and not company)
def test_nor_does_one_on_the_kit(company, seed):
    assert_sound(seed, "kit", *company, cards="tagged")


@pytest.mark.parametrize("bug", [*bugs.FOUND, *bugs.PLANTED], ids=lambda bug: bug.what)
@pytest.mark.campaign(sample=lambda bug: bug.what in SOON_CAUGHT)
def test_a_planted_bug_is_caught(bug):
    _, broken = bugs.hunt(bug)
    assert broken == bug.breaks


def test_a_bug_is_gone_once_it_has_been_hunted():
    seed, _ = bugs.hunt(bug := bugs.PLANTED[0])
    assert Evening(seed, twins=False, game=bug.game, cards=bug.cards).play().failure is None


@pytest.mark.parametrize("where", ["engine.gone:GAME.apply", "engine.liars_deck:GAME.gone"])
def test_a_bug_whose_place_has_gone_says_so(where):
    with pytest.raises(LookupError, match=f"{where} has gone"):
        bugs.hunt(bugs.PLANTED[0]._replace(where=where))


@pytest.mark.parametrize(("game", "first"), [("liars-deck", 69), ("why-you-lying", 107)])
def test_a_verdict_that_a_stray_card_made_wrong_is_counted_apart_and_put_right(game, first):
    """The first seed shows it. If a change makes this slow, move `first` on to the seed that now does."""
    assert any(
        Evening(seed, twins=False, cards="tagged").play().wrong[game, SWAPPED, PUT_RIGHT]
        for seed in range(first, first + 200)
    )


def test_so_is_one_on_a_card_that_was_named_wrongly():
    assert any(
        Evening(seed, twins=False, cards="plain").play().wrong["liars-deck", MISNAMED, PUT_RIGHT]
        for seed in range(108, 300)
    )


@pytest.mark.parametrize("cards", ["tagged", "dealt"])
def test_twins_change_nothing_in_an_evening(cards):
    assert Evening(SHORT, twins=True, cards=cards).play() == Evening(SHORT, twins=False, cards=cards).play()


def test_the_seed_picks_the_cards_and_naming_them_gives_the_same_evening():
    picked = Evening(SHORT, twins=False).play()
    assert picked == Evening(SHORT, twins=False, cards=picked.cards).play()


@pytest.mark.parametrize("cards", CARD_KINDS)
@pytest.mark.campaign(sample=lambda cards: cards == "tagged")
def test_a_seed_replays_exactly(cards):
    def trace(hashes):
        command = [sys.executable, "-m", "evenings", str(SHORT), "--trace", "--cards", cards]
        environment = {**os.environ, "PYTHONHASHSEED": hashes}
        return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, check=True).stdout

    assert b"Verdict" in (first := trace("1"))
    assert first == trace("2")
