"""`doctor revolver`, with a builder who answers by what the revolver did."""

from contextlib import closing
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from firmware_host.config.pulses import PULSES
from firmware_host.config.shape import Config, HammerPulses, Seat
from firmware_host.doctor import revolver
from firmware_host.doctor.checking import TableUnderTest
from firmware_host.simulation.board import SimulatedBoard
from tests.firmware_host.test_revolver import MIRRORED, PLYWOOD
from tests.stand_ins.mg90s import Mg90s

TABLE = Config("simulated", (Seat(),) * 2)
TRIMMED = {position: pulse + 50 for position, pulse in PULSES.items()}


class Builder:
    """Their revolver works at the positions `right`. Until it does, they try `cures` in turn."""

    def __init__(self, board, right, cures="", keeps="y", has_built_it="y", trims=""):
        self.board, self.right, self.cures = board, right, list(cures)
        self.keeps, self.has_built_it, self.trims = keeps, has_built_it, list(trims)
        self.servo, self.now, self.seen, self.asked, self.saved = Mg90s(2500), 0, [], [], {}

    def check(self, pulses=PULSES, config=TABLE, can_save=True):
        save = self.saved.update if can_save else None
        (finding,) = revolver.check(TableUnderTest(config, self.board.wires, {}, self, pulses, save))
        assert self.board.pwm.pulse_us is None
        return finding

    def look(self, seconds):
        self.now += seconds
        self.servo.follow(self.board.pwm.pulse_us, self.now)
        self.seen.append(self.servo.position)

    def do(self, request):
        self.seen = []
        if "fit it now" in request:
            self.horn_fitted_at = self.servo.position, self.board.pwm.pulse_us

    def choose(self, question, answers):
        self.asked.append(question)
        self.look(1)
        answer = self._answer(question)
        assert answer in answers
        return answer

    def _answer(self, question):
        if "Keep them?" in question:
            return self.keeps
        if "put together" in question:
            return self.trims.pop(0) if self.trims else self.has_built_it
        if "twice" in question:
            wanted = ("rest", "cock", "click", "rest", "cock", "bang", "rest", "rest")
            return "y" if self.seen == [self.right[position] for position in wanted] else self.cures.pop(0)
        if aim := self.right.get(question.partition(",")[0]):
            forward = 1 if self.right["bang"] > self.right["cock"] else -1
            short = (aim - self.servo.position) * forward
            return ("+" if short > 0 else "-") * (1 + (abs(short) >= 100)) if short else "y"
        return "y" if len(set(self.seen)) > 1 else "n"


@pytest.fixture
def builder(stack, monkeypatch):
    def builder(right=PULSES, **habits):
        builder = Builder(stack.enter_context(closing(SimulatedBoard(TABLE))), right, **habits)
        monkeypatch.setattr(revolver, "time", SimpleNamespace(sleep=builder.look))
        return builder

    return builder


def shifted(pulses, **by):
    return {position: pulse + by.get(position, 0) for position, pulse in pulses.items()}


def test_a_bare_servo_is_held_at_rest_for_its_horn(builder):
    ann = builder(has_built_it="n")
    assert (ann.check().status, ann.horn_fitted_at, ann.saved) == ("ok", (PULSES["rest"],) * 2, {})


@pytest.mark.parametrize(
    ("before", "right", "cures", "questions"),
    [
        pytest.param(PULSES, PULSES, "", 3, id="right at once"),
        pytest.param(PULSES, MIRRORED, "r", 4, id="turns the other way"),
        pytest.param(PULSES, shifted(PULSES, rest=25, click=25, cock=-125), "s", 10, id="a little off"),
        pytest.param(PULSES, shifted(MIRRORED, bang=100), "rs", 9, id="both"),
        pytest.param(MIRRORED, PULSES, "ad", 6, id="back to the defaults"),
        pytest.param(shifted(TRIMMED, bang=-200), TRIMMED, "d", 5, id="the defaults keep the horn's trim"),
        pytest.param(PLYWOOD, PLYWOOD, "", 4, id="plywood"),
        pytest.param(PLYWOOD, shifted(PLYWOOD, click=-25), "s", 10, id="plywood, set again"),
    ],
)
def test_the_positions_that_look_right_are_saved(builder, before, right, cures, questions):
    ann = builder(right, cures=cures)
    assert (ann.check(before).status, ann.saved, len(ann.asked)) == ("ok", right, questions)
    assert ann.servo.position == right["rest"]


def test_a_printed_revolvers_horn_is_not_fitted_at_the_plywood_ones_rest(builder):
    ann = builder(keeps="d", has_built_it="n")
    ann.check(shifted(PLYWOOD, rest=-100))
    assert (ann.horn_fitted_at, ann.saved) == ((PULSES["rest"],) * 2, PULSES)


def test_a_builder_who_gives_up_is_told_of_the_horn_and_nothing_is_saved(builder):
    ann = builder(PLYWOOD, cures="rq")
    finding = ann.check()
    assert (finding.fault, "horn" in finding.cause, ann.saved) == ("misaligned", True, {})


def test_positions_that_the_table_will_not_use_are_given_as_the_configs_keys(builder):
    config = replace(TABLE, revolver=HammerPulses(cock=PULSES["cock"]))
    for where in ({"config": config}, {"can_save": False}):
        assert f"cock = {MIRRORED['cock']}" in builder(MIRRORED, cures="r").check(**where).next_step
    assert builder().check(can_save=False).status == "ok"


@pytest.mark.parametrize("during", ["the bang", "its setting"])
def test_ctrl_c_leaves_the_flag_in(builder, during):
    ann = builder(shifted(PULSES, bang=25), cures="s")

    def look(seconds):
        Builder.look(ann, seconds)
        if ann.servo.position == PULSES["bang"] and (during == "the bang" or not ann.cures):
            raise KeyboardInterrupt

    ann.look = revolver.time.sleep = look
    with pytest.raises(KeyboardInterrupt):
        ann.check()
    assert (ann.servo.position, ann.board.pwm.pulse_us, ann.saved) == (PULSES["rest"], None, {})


def test_a_horn_that_misses_the_mark_is_turned_to_it_and_every_position_follows(builder):
    trimmed = {position: pulse - 50 for position, pulse in PULSES.items()}
    fitting = builder(has_built_it="n", trims="+---")
    assert fitting.check().status == "ok"
    assert fitting.saved == trimmed
    assert fitting.servo.position == trimmed["rest"]

    finishing = builder(right=trimmed)
    assert finishing.check(trimmed).fact.startswith("clicks and bangs")
    assert not any("Keep them?" in question for question in finishing.asked)
