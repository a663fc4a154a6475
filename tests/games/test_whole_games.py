"""Simulated players, straight on the referee."""

import random

import pytest

from engine import record
from engine.game import Event, plain
from firmware_host.model.cues import Show
from firmware_host.outputs import lettering, oled
from tests.every_game import EVERY_GAME
from tests.table import Table

VARIANTS = [(name, variant) for name, game in EVERY_GAME.items() for variant in game.variants or [{}]]
# Every other variant, each game's last, and the Devil.
_SAMPLED = [*VARIANTS[::2], *dict(VARIANTS).items(), ("liars-deck", {"devil": True})]
A_SAMPLE = [each for each in VARIANTS if each in _SAMPLED]
TABLES_OWN = ("ready", "prompt", "round")


def played_out(game, variant, seats, kind=Table):
    table = kind(seats, seed=seats, games=EVERY_GAME).start_by_console(game, **variant)
    table.play_out(random.Random(seats))
    return table


@pytest.mark.parametrize("seats", [2, 3, 6])
@pytest.mark.parametrize(("game", "variant"), VARIANTS, ids=str)
@pytest.mark.slow
def test_a_game_ends_and_its_record_replays_as_it_was_told(game, variant, seats):
    table = played_out(game, variant, seats)
    replayed = record.replay(table.record.splitlines(), {game: EVERY_GAME[game].engine})
    events = [plain(event) for event in replayed if isinstance(event, Event)]
    assert events[-1]["event"] == "won"
    assert [e for e in table.events() if e["event"] not in TABLES_OWN] == [
        e for e in events if e["event"] != "round"
    ]
    assert table.events("round") == [event for event in events if event["event"] == "round"]


@pytest.mark.parametrize("game", EVERY_GAME)
@pytest.mark.slow
def test_a_power_cut_after_every_move_changes_nothing(game):
    class Unlucky(Table):
        cutting = False

        def watch(self, seconds=0):
            super().watch(seconds)
            if not self.cutting:
                steps, self.cutting = dict(self.prompts), True
                self.power_cut()
                self.cutting = False
                assert self.prompts == steps

    assert played_out(game, {}, 3, Unlucky).record == played_out(game, {}, 3).record


@pytest.mark.parametrize("seats", [2, 6])
@pytest.mark.parametrize(("game", "variant"), A_SAMPLE, ids=str)
@pytest.mark.slow
def test_no_sentence_is_cut_short_on_any_screen(game, variant, seats, monkeypatch):
    table = played_out(game, variant, seats)

    def whole(words, *room, **style):
        fitted = lettering.cut(words, *room, **style)
        assert fitted == words or words in table.setup.names.values()
        return fitted

    def within_the_glass(view, height, body=oled._body):
        image, _ = frame = body(view, height)
        assert (image.width <= oled.WIDTH, image.height <= height) == (True, True), view
        return frame

    monkeypatch.setattr(oled, "cut", whole)
    monkeypatch.setattr(oled, "_body", within_the_glass)
    for view in {cue.view for _, cue in table.played if isinstance(cue, Show)}:
        oled.draw(view)
