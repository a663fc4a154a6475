"""The Pi's 5 V: now, since it started, and while the servo moves."""

import time
from contextlib import suppress

from firmware_host.doctor import kit_parts
from firmware_host.doctor.checking import Subject, TableUnderTest
from firmware_host.model.finding import Finding
from hardware import pi

#: Seconds until the kernel has heard of a dip. It asks the firmware every two.
KERNEL_POLL = 2.5

_PART = Subject("power", "the Pi's 5 V")
_WEAK = "The supply is too weak or its lead too thin, or too much draws on it"
_CURE = "Use the Pi's own supply, a separate one for the servo, and a powered hub for the readers"


class Supply:
    """Notes how the supply is now, so that a later dip can be told from earlier ones."""

    def __init__(self, table: TableUnderTest) -> None:
        self._part = table.part(_PART, kit_parts.POWER)
        self._log = table.open_kernel_log()
        self._dips, self._low = self._log.dips(), _is_low()

    def since_boot(self) -> Finding:
        if self._low:
            return self._part.fail("under-voltage", "the voltage is too low", _WEAK, _CURE)
        if self._dips:
            times = "once" if self._dips == 1 else f"{self._dips} times"
            fact = f"the voltage has been too low {times} since the Pi started"
            return self._part.warning("under-voltage", fact, _WEAK, _CURE)
        return self._none_seen("no under-voltage")

    def after_the_servo_moved(self) -> Finding:
        time.sleep(KERNEL_POLL)
        low = _is_low()
        if self._log.dips() > self._dips or (low and not self._low):
            return self._part.fail(
                "under-voltage",
                "the voltage fell too low while the servo was driven",
                "The servo draws on the Pi's 5 V",
                "Give the servo a 5 V supply of its own, and join its ground to the Pi's",
            )
        if low:
            return self._part.fail("under-voltage", "the voltage was too low to begin with", _WEAK, _CURE)
        return self._none_seen("no under-voltage while the servo was driven")

    def _none_seen(self, fact: str) -> Finding:
        if self._low is None:
            return self._part.untested("this kernel does not report it")
        if gap := self._log.gap:
            return self._part.untested(f"not too low now, but past dips are in the kernel's log, {gap}")
        return self._part.ok(fact)


def _is_low() -> bool | None:
    """Not from get_throttled in sysfs, since reading that makes the kernel log a backtrace."""
    for name in pi.ROOT.glob("sys/class/hwmon/*/name"):
        with suppress(OSError):
            if name.read_text().strip() == "rpi_volt":
                return name.with_name("in0_lcrit_alarm").read_text().strip() == "1"
    return None
