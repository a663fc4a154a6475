"""Simulated players, straight on the referee."""

import random

import pytest

from engine import record
from engine.game import Event, plain
from firmware_host.model.cues import Display
from firmware_host.model.entries import CARD_KINDS
from tests.every_game import EVERY_GAME, variants_of
from tests.legibility import missing_from
from tests.table import Table

VARIANTS = [(name, variant) for name, game in EVERY_GAME.items() for variant in variants_of(game)]
VARIANTS += (
    (name, {**variant, "cards": cards})
    for name, variant in VARIANTS[:]
    for cards in ("plain", "dealt")
    if EVERY_GAME[name].cards.piles and EVERY_GAME[name].cards.needs.get(cards, {}).items() <= variant.items()
)
# Every third variant, and each game's last.
A_SAMPLE = [each for each in VARIANTS if each in (*VARIANTS[::3], *dict(VARIANTS).items())]
TABLES_OWN = ("ready", "prompt", "round")


def played_out(game, variant, seats, kind=Table):
    table = kind(seats, seed=seats, games=EVERY_GAME).start_by_console(game, **variant)
    table.play_out(random.Random(seats))
    return table


@pytest.mark.parametrize("seats", [2, 3, 6])
@pytest.mark.parametrize(("game", "variant"), VARIANTS, ids=str)
@pytest.mark.campaign(sample=12)
def test_a_game_ends_and_its_record_replays_as_it_was_told(game, variant, seats):
    table = played_out(game, variant, seats)
    replayed = record.replay(table.record.splitlines(), {game: EVERY_GAME[game].engine})
    events = [plain(event) for event in replayed if isinstance(event, Event)]
    assert events[-1]["event"] == "won"
    assert [e for e in table.events() if e["event"] not in TABLES_OWN] == [
        e for e in events if e["event"] != "round"
    ]
    assert table.events("round") == [event for event in events if event["event"] == "round"]


@pytest.mark.parametrize("cards", CARD_KINDS)
@pytest.mark.parametrize("game", EVERY_GAME)
@pytest.mark.campaign(sample=lambda game, cards: game == "liars-deck")
def test_a_power_cut_after_every_move_changes_nothing(game, cards):
    class Unlucky(Table):
        cutting = False

        def watch(self, seconds=0):
            super().watch(seconds)
            if not self.cutting:
                steps, self.cutting = dict(self.prompts), True
                self.power_cut()
                self.cutting = False
                assert self.prompts == steps

    assert (
        played_out(game, {"cards": cards}, 3, Unlucky).record == played_out(game, {"cards": cards}, 3).record
    )


@pytest.mark.parametrize("seats", [2, 6])
@pytest.mark.parametrize(("game", "variant"), A_SAMPLE, ids=str)
@pytest.mark.campaign(sample=4)
def test_no_word_is_cut_off_on_any_screen(game, variant, seats):
    shown = {cue.view for _, cue in played_out(game, variant, seats).played if isinstance(cue, Display)}
    assert [(view, words) for view in shown if (words := missing_from(view))] == []
