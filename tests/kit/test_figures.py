"""What the simulations' verdict rests on. They themselves need ngspice, and .ci/kit runs them."""

import numpy as np
import pytest

from kit.boards.netlist import Footprint
from kit.boards.spice import report
from kit.boards.spice.deck import Wave
from kit.boards.spice.figures import Figure, Limit, worst
from kit.boards.spice.studies import Study

RISE, RAIL = Limit("Rise", "at most", 300, "ns"), Limit("Rail", "at least", 4.75, "V")


@pytest.mark.parametrize(("value", "amount"), [("1", 1), ("0R01", 0.01), ("4x4k7", 4700), ("22u", 22e-6)])
def test_a_value_is_read_as_it_is_printed(value, amount):
    assert Footprint("R1", value, {}).amount == pytest.approx(amount)


def test_an_edge_is_timed_between_its_two_levels():
    times = np.linspace(0, 10, 1000)
    assert Wave(times, 1 - np.exp(-times)).rise_times(0.3, 0.7) == pytest.approx([np.log(7 / 3)], rel=1e-3)
    assert Wave(times, np.exp(-times)).fall_times(0.3, 0.7) == pytest.approx([np.log(7 / 3)], rel=1e-3)


def test_the_worst_run_decides_and_a_control_must_miss():
    rise, rail = figures = worst([(RISE, 200e-9), (RAIL, 4.9), (RISE, 301e-9), (RAIL, 4.76)])
    assert (rise.value, rail.value) == pytest.approx((301, 4.76))
    assert [Study("", figures, must).wrong for must in ("meet", "miss", None)] == [[rise], [rail], []]


@pytest.mark.parametrize(
    ("rise", "rail", "stale"), [(297, 4.81, 0), (280, 4.8, 1), (295, 4.83, 1), (301, 4.8, 1)]
)
def test_the_report_is_stale_when_a_figure_or_its_verdict_has_moved(rise, rail, stale):
    old, new = (
        report.text([Study("", [Figure(RISE, ns), Figure(RAIL, volts)])])
        for ns, volts in ((298, 4.8), (rise, rail))
    )
    assert len(report.differences(old, new)) == stale
