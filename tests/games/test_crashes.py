"""The power is cut before and after every store, and before every cue, of a whole game."""

import random
import time
from collections import Counter
from contextlib import suppress
from itertools import count

import pytest

from benchmarks.box import box_of
from firmware_host.games import GAMES
from firmware_host.model.cues import Strike, Tell
from firmware_host.model.inputs import StartGame
from tests.command import Running, json_lines, liars_table, make_table
from tests.decay import lines_of
from tests.properties import cases
from tests.table import Table

SAID_AGAIN = ("ready", "round", "prompt", "recap", "refused", "menu")


class PowerCut(BaseException):
    pass


class Fate(random.Random):
    """A draw depends only on what is stored, so one that is made again comes out the same."""

    def choice(self, options):
        return options[self.stored() % len(options)]

    def randint(self, *_):
        return 2


class FailingTable(Table):
    def __init__(self, cut_at=None):
        self.points, self.cut_at, self.steps = 0, None, {}
        super().__init__(2, rng=Fate(), fast=True)
        self.rng.stored = self.stored
        self.points, self.cut_at = 0, cut_at
        store = self.persistence.store

        def failing_store(reaction):
            if reaction.entries:
                self._point()
                store(reaction)
                self._point()

        self.persistence.store = failing_store

    def stored(self, words=""):
        return sum(words.encode() in line for line in lines_of(self.database))

    def _play(self, cue):
        self._point()
        super()._play(cue)

    def _point(self):
        self.points += 1
        if self.points == self.cut_at:
            raise PowerCut

    def play_on(self, game):
        """Each choice follows from what is stored, so that it is the same after a cut."""
        if not self.stored():
            self.handle(StartGame(game, {"easy": True} if game == "why-you-lying" else {}))
        while True:
            self.watch()
            self.steps.setdefault(self.stored(), [self.step(1), self.step(2)])
            if self.asked_to("over"):
                return self
            self._make_a_move()

    def _make_a_move(self):
        seat = next(seat for seat in (1, 2) if self.step(seat) != "wait")
        step, sight = self.step(seat), self.sight(None)
        doubted = sight.claim if step == "play" else sight.bid if step == "bid" else None
        if (doubted or step == "pay") and not self.stored("taken-back"):
            self.console("undo")
        elif doubted:
            self.console(f"press {seat} liar" if self.stored("misdeal") else "misdeal")
        elif step == "play":
            self.console(f"unreadable {seat}", f"press {seat} ok")
        elif step == "show":
            self.play(seat, "ace")
        elif step == "draw":
            self.tap(seat, ("spider", "fish")[seat - 1])
        elif step == "bid":
            self.bid(seat, "9 fish" if hasattr(sight, "scores") else "9 6")
        elif step == "reveal":
            self.reveal({1: ["rabbit"] * 5, 2: ["rabbit"] * 5})
        else:
            self.console(f"press {seat} ok")

    @property
    def announced(self):
        return [event for event in self.events() if event["event"] not in SAID_AGAIN]


@pytest.mark.parametrize("share", range(4))
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.campaign(sample=lambda game, share: share == 0)
def test_cut_at_any_point_the_game_is_the_same(game, share):
    whole = FailingTable().play_on(game)
    assert {"undone", "misdealt", "won"} <= {event["event"] for event in whole.announced}
    for point in range(1 + share, whole.points + 1, cases(4, sample=19)):
        table = FailingTable(cut_at=point)
        with pytest.raises(PowerCut):
            table.play_on(game)
        before, stored, played = table.announced, table.stored(), len(table.played)
        table.lying = {1: [], 2: []}
        table.power_cut()
        assert (table.announced, table.stored()) == (before, stored)
        assert not any(isinstance(cue, Strike) for _, cue in table.played[played:])
        assert [table.step(1), table.step(2)] == whole.steps.get(stored, ["lobby", "lobby"])
        after = table.play_on(game).announced[len(before) :]
        assert table.record == whole.record
        # Only what the last store held can go untold.
        assert [*before, *after] == whole.announced[: len(before)] + whole.announced[::-1][: len(after)][::-1]
        assert 0 <= len(whole.announced) - len(before) - len(after) <= 5
        falls = [hammer for hammer in table.hammers if hammer != "cock"]
        assert not Counter(falls) - Counter(whole.hammers)


def test_a_pull_that_was_cut_short_is_told_in_the_recap():
    whole = FailingTable().play_on("liars-deck")
    for point in count(1):
        table = FailingTable(cut_at=point)
        with suppress(PowerCut):
            table.play_on("liars-deck")
        if table.hammers:
            break
    table.power_cut(play_on=False)
    first_shot = next(
        cue for _, cue in whole.played if isinstance(cue, Tell) and "trigger" in (cue.words or "")
    )
    assert (table.events("shot"), table.last("recap")["text"]) == ([], first_shot.words)


def _next_commands(table, game, box):
    seat, (step, _) = next((s, prompt) for s, prompt in sorted(table.prompts.items()) if prompt[0] != "wait")
    match step:
        case "lobby":
            return [f"start {game}" + " easy=true" * (game == "why-you-lying")]
        case "play":  # the call is refused where there is nothing to call, and otherwise the rest is
            return [f"press {seat} liar", f"unreadable {seat}", f"press {seat} ok"]
        case "bid":
            return [f"press {seat} liar", f"bid {seat} 9 {'fish' if box else 6}"]
        case "show":
            return [f"press {seat} next", f"tap {seat} {box[len(table.events) % 18].uid}", f"press {seat} ok"]
        case "draw":
            return [f"tap {seat} {box[31 * seat - 31].uid}"]
        case "reveal":
            return [f"tap {1 + at // 30} {tag.uid}" for at, tag in enumerate(box) if tag.card == "rabbit"]
    return [f"press {seat} ok"]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.campaign(sample=1)
def test_the_real_daemon_is_killed_again_and_again(tmp_path, game):
    box, rng, told = box_of(game, 2), random.Random(game), []
    arguments = make_table(tmp_path, box)
    lives = cases(12, sample=4)
    for life in range(lives + 1):
        with Running(arguments) as table:
            for _ in range(rng.randint(0, 2) if life < lives else 1000):
                if not table.asked_to("over"):
                    table.send(*_next_commands(table, game, box))
            if not (over := table.asked_to("over")):
                for command in _next_commands(table, game, box):
                    table.write(command)
                time.sleep(rng.choice((0.001, 0.003, 0.02, 0.2)))
        told += (event for event in table.all_printed() if event["event"] not in SAID_AGAIN)
        if over:
            break
    record = liars_table("export", 1, "--state", tmp_path / "state").stdout
    replayed = json_lines(liars_table("replay", "--json", "-", stdin=record).stdout)
    remaining = iter(replayed)
    assert all(event in remaining for event in told), "something was told twice, or told and lost"
    assert (replayed[-1]["event"], len(told) > 2, life > 0) == ("won", True, True)
