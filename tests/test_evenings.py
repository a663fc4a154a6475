"""A quick fixed set of the evenings with faults, and the proof that their checker can fail."""

import os
import subprocess
import sys

import pytest

from evenings import bugs
from evenings.checker.verdicts import PUT_RIGHT, SWAPPED
from evenings.evening import Evening
from tests.command import ROOT

SHORT = 18
SOON_CAUGHT = (
    "a neighbour's colour counts",
    "the screens show the dead as still in the game",
    "the buzzer clicks for a fatal pull",
)
KEPT = tuple(bug.seed for bug in bugs.FOUND)


@pytest.mark.parametrize("seed", sorted({*range(40), *KEPT}))
@pytest.mark.campaign(sample=lambda seed: seed < 2)
def test_an_evening_with_faults_breaks_no_promise(seed):
    outcome = Evening(seed).play()
    assert (outcome.failure, bool(outcome.verdicts)) == (None, True), f"python -m evenings {seed} --trace"


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.campaign(sample=lambda seed: seed == 1)
def test_nor_does_one_with_phones(seed):
    outcome = Evening(seed, phones=True).play()
    assert (outcome.failure, bool(outcome.verdicts)) == (None, True), (
        f"python -m evenings {seed} --trace --phones"
    )


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.campaign(sample=lambda seed: seed == 1)
def test_nor_does_one_with_house_players(seed):
    outcome = Evening(seed, house=True).play()
    assert (outcome.failure, bool(outcome.verdicts)) == (None, True), (
        f"python -m evenings {seed} --trace --house"
    )


@pytest.mark.parametrize("bug", [*bugs.FOUND, *bugs.PLANTED], ids=lambda bug: bug.what)
@pytest.mark.campaign(sample=lambda bug: bug.what in SOON_CAUGHT)
def test_a_planted_bug_is_caught(bug):
    _, broken = bugs.hunt(bug)
    assert broken == bug.breaks


def test_a_bug_is_gone_once_it_has_been_hunted():
    seed, _ = bugs.hunt(bug := bugs.PLANTED[0])
    assert Evening(seed, twins=False, game=bug.game).play().failure is None


@pytest.mark.parametrize("where", ["engine.gone:GAME.apply", "engine.liars_deck:GAME.gone"])
def test_a_bug_whose_place_has_gone_says_so(where):
    with pytest.raises(LookupError, match=f"{where} has gone"):
        bugs.hunt(bugs.PLANTED[0]._replace(where=where))


@pytest.mark.parametrize(("game", "first"), [("liars-deck", 45), ("why-you-lying", 45)])
def test_a_verdict_that_a_stray_card_made_wrong_is_counted_apart_and_put_right(game, first):
    """The first seed shows it. If a change makes this slow, move `first` on to the seed that now does."""
    assert any(
        Evening(seed, twins=False).play().wrong[game, SWAPPED, PUT_RIGHT]
        for seed in range(first, first + 200)
    )


def test_twins_change_nothing_in_an_evening():
    assert Evening(SHORT, twins=True).play() == Evening(SHORT, twins=False).play()


def test_a_seed_replays_exactly():
    def trace(hashes):
        command = [sys.executable, "-m", "evenings", str(SHORT), "--trace"]
        environment = {**os.environ, "PYTHONHASHSEED": hashes}
        return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, check=True).stdout

    assert b"Verdict" in (first := trace("1"))
    assert first == trace("2")
