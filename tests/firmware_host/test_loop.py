import threading
from queue import SimpleQueue
from types import SimpleNamespace

import pytest

from firmware_host.daemon.loop import Loop
from firmware_host.outputs.output import Outputs
from tests.command import PATIENCE


@pytest.mark.posix  # Windows' shortest wait is 15 ms
def test_a_wait_that_is_over_as_soon_as_it_begins_does_not_last_for_ever():
    loop = Loop(None, None, SimpleNamespace(look=lambda last: None), Outputs([]), SimpleQueue(), lambda: 0)
    loop.handle = lambda happening: None

    def an_input_and_then_a_microsecond():
        for _ in range(30_000):
            loop.wake()
            loop.turn()
            loop.turn(1e-6)

    turning = threading.Thread(target=an_input_and_then_a_microsecond, daemon=True)
    turning.start()
    turning.join(PATIENCE)
    assert not turning.is_alive()
