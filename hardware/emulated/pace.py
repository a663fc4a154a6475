"""Makes an emulated wire take the time that a real one does."""

import time

_OVERSLEEP = 0.00015  # seconds. A byte takes less than that


def wait_until(moment: float) -> None:
    if (seconds := moment - time.perf_counter() - _OVERSLEEP) > 0:
        time.sleep(seconds)
    while time.perf_counter() < moment:
        pass
