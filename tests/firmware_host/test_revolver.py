"""The revolver in a game, with a servo that takes its time, and its positions through an upgrade."""

import random
import sqlite3
from contextlib import closing
from itertools import groupby
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from firmware_host.config import Config, Seat
from firmware_host.config.pulses import PULSES
from firmware_host.config.shape import HammerPulses
from firmware_host.model.cues import Display, Sound
from firmware_host.outputs.terminal import hammer_at
from firmware_host.simulation.board import SimulatedBoard, table_for
from firmware_host.storage.folder import open_state
from firmware_host.storage.news import STARTED_EMPTY
from firmware_host.storage.restoring import restore
from firmware_host.storage.settings import Settings
from tests.decay import lay_out
from tests.stand_ins.mg90s import Mg90s
from tests.table import Cues, WiredTable

PLYWOOD = {"rest": 1500, "cock": 1100, "click": 1600, "bang": 2000}
MIRRORED = {position: 2 * PULSES["rest"] - pulse for position, pulse in PULSES.items()}
BY_HAND, KIT = Config("pi", (Seat(),) * 2), Config("pi", layout="kit")


class TableWithAServo(WiredTable):
    def wait(self, seconds):
        """In steps that are shorter than the servo's period."""
        end = self.now + seconds
        while self.now < end:
            pulse = self.board.pwm.pulse_us
            super().wait(min(0.01, end - self.now))
            self.servo.follow(pulse, self.now)
            self.film.append((self.servo.position, self.board.pwm.pulse_us))

    def lose_a_round(self):
        self.watch()
        [opener] = self.asked_to("bid")
        self.key_in(opener, {"call": "raise", "count": 10, "face": 2})
        self.watch()
        self.press(*self.asked_to("bid"), "liar")
        self.watch()
        self.press(*self.asked_to("drink"), "ok")

    def until_the_flag_is_out(self):
        self.start("liars-dice", [1, 2, 3])
        while self.board.pwm.pulse_us != self.daemon.board.pulses["bang"]:
            if self.asked_to("bid"):
                self.lose_a_round()
            self.wait(0.1)
        self.wait(0.4)


@pytest.fixture
def switch_on(stack, tmp_path):
    def switch_on(pulses=PULSES, servo_at=None, fast=False):
        config = replace(table_for(3), revolver=HammerPulses(**pulses))
        board = stack.enter_context(closing(SimulatedBoard(config)))
        table = TableWithAServo(
            config, board, stack.enter_context(open_state(tmp_path)), random.Random(1), fast
        )
        table.servo, table.film = Mg90s(servo_at or pulses["rest"]), []
        stack.callback(table.daemon.close)
        table.daemon.open()
        return table

    return switch_on


@pytest.mark.parametrize("pulses", [PULSES, MIRRORED, PLYWOOD], ids=["printed", "mirrored", "plywood"])
def test_the_hammer_lands_before_the_outcome_is_told_and_the_flag_stays_with_the_screen(switch_on, pulses):
    table, when_told, headlines = switch_on(pulses), {}, []

    def hear(cue):
        if isinstance(cue, Sound) and cue.tune in ("click", "bang"):
            when_told[cue.tune] = table.servo.position
        elif isinstance(cue, Display) and cue.view.me.seat == 1:
            headlines.append(cue.view.headline)

    table.loop.outputs.append(Cues(hear))
    table.until_the_flag_is_out()
    forward = pulses["bang"] - pulses["cock"]
    # The hammer is down by the time that the servo has come back to rest.
    assert {tune: (at - pulses["rest"]) * forward >= 0 for tune, at in when_told.items()} == {
        "click": True,
        "bang": True,
    }
    assert headlines[-1] == ("BANG!",)
    while headlines[-1] == ("BANG!",):
        assert table.servo.position == pulses["bang"]
        table.wait(0.01)
    table.wait(0.5)
    assert table.film[-1] == (pulses["rest"], None)

    shown = ["rest"]
    for _, pulse in table.film:
        shown.append(hammer_at(pulse, pulses, before=shown[-1]))
    assert [position for position, _ in groupby(shown)][-7:] == [
        *("rest", "cock", "click"),
        *("rest", "cock", "bang", "rest"),
    ]


@pytest.mark.parametrize(("rest", "left_at"), [(PULSES["rest"], PULSES["bang"]), (500, 2500), (2500, 500)])
def test_after_a_power_cut_the_servo_reaches_rest_before_its_pulses_stop(switch_on, rest, left_at):
    table = switch_on({**PULSES, "rest": rest}, servo_at=left_at)
    table.wait(1)
    assert table.film[-1] == (rest, None)


def test_a_table_that_is_stopped_takes_its_flag_in(switch_on, monkeypatch):
    table = switch_on(fast=True)
    table.until_the_flag_is_out()

    def sleep(seconds):
        table.now += seconds
        table.servo.follow(table.board.pwm.pulse_us, table.now)

    monkeypatch.setattr("firmware_host.board.board.time", SimpleNamespace(sleep=sleep))
    table.daemon.close()
    assert (table.servo.position, table.board.pwm.pulse_us) == (PULSES["rest"], None)


def test_a_pull_that_comes_while_the_flag_is_out_takes_it_in(switch_on):
    table = switch_on(fast=True)
    table.until_the_flag_is_out()
    table.lose_a_round()
    table.wait(5)
    sent = [pulse for pulse, _ in groupby(pulse for _, pulse in table.film)]
    assert (sent[sent.index(PULSES["bang"]) + 1], table.film[-1]) == (PULSES["cock"], (PULSES["rest"], None))


def positions(folder, config):
    with open_state(folder) as database:
        return Settings(database).pulses(config)


def restore_from(file, folder):
    with file.open("rb") as backup:
        restore(folder, backup, file.name)


@pytest.mark.parametrize(
    ("version", "calibrated"),
    [(1, {}), (2, {"cock": 1025, "bang": 2050}), (3, {}), (4, {"cock": 1025}), ("4-long", {})],
)
def test_a_plywood_revolver_keeps_its_positions_and_a_kit_never_gets_them(tmp_path, version, calibrated):
    lay_out(upgraded := tmp_path / "upgraded", version)
    restore_from(lay_out(tmp_path / "backup", version), new_card := tmp_path / "new card")
    for folder in (upgraded, new_card):
        assert positions(folder, BY_HAND) == PLYWOOD | calibrated
        for keys in ({"bang": 1900}, MIRRORED):
            config = replace(BY_HAND, revolver=HammerPulses(**keys))
            assert positions(folder, config) == PLYWOOD | calibrated | keys
        assert positions(folder, KIT) == PULSES


def test_an_old_table_that_has_lost_all_its_data_says_so_and_keeps_its_revolver(tmp_path):
    with closing(sqlite3.connect(lay_out(state := tmp_path / "state", 4))) as old, old:
        old.execute("UPDATE rows SET checksum = 0")
    with open_state(state) as database:
        assert (Settings(database).news(), Settings(database).pulses(BY_HAND)) == (STARTED_EMPTY, PLYWOOD)


def test_a_new_table_has_the_printed_revolver_and_a_restore_leaves_what_the_doctor_saved(tmp_path):
    state = tmp_path / "state"
    assert positions(state, BY_HAND) == PULSES
    with open_state(state) as database:
        Settings(database).save_pulses(MIRRORED)
    restore_from(lay_out(tmp_path / "backup", 2), state)
    assert positions(state, BY_HAND) == positions(state, KIT) == MIRRORED
