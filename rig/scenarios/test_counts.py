"""What the service costs, counted in instructions."""

import pytest

from rig import counts
from rig.header import SEATS


@pytest.mark.parametrize("kind", ["pn532", "rdm6300"])
def test_it_starts_and_idles_cheaply(switch_on, record_property, kind):
    readers = dict.fromkeys(SEATS, kind)
    table = switch_on(readers=readers, counting=True)
    table.configure("", readers)
    start, idle = counts.start(table), counts.idle(table)
    record_property(
        f"four {kind}s",
        f"{start.ready / 1e9:.3f} billion instructions to READY, {start.lit / 1e9:.3f} to lit screens; "
        f"idle, {idle.instructions / 1e6:.2f} million and {idle.wake_ups:.1f} wake-ups a second",
    )
    assert table.service("StatusText") == "In the lobby, with 80 cards enrolled"
    assert idle.instructions <= 2e6
    assert idle.wake_ups <= 20
    assert start.ready <= 0.6e9
