"""Stands in for the kernel under the real gpiod package: two chips, of which the second is the header's.

The rig runs the same driver on a real kernel.
"""

import errno
import itertools
import os
import time
from types import SimpleNamespace

import gpiod
from gpiod.line import Bias, Direction, Edge, Value

from tests.stand_ins import lgpio

_LABELS = {"gpiochip0": "gpio-brcmstb@107d508500", "gpiochip4": "pinctrl-rp1"}

requests, _grounded, _nanoseconds = {}, set(), itertools.count()


class _Request:
    def __init__(self, offset, settings):
        if offset in requests:
            raise OSError(errno.EBUSY, os.strerror(errno.EBUSY))
        self.offset, self.settings, self.edges = offset, settings, []
        self.fd, requests[offset] = os.eventfd(0), self

    def reconfigure_lines(self, config):
        self.settings = config[self.offset]

    def get_value(self, offset):
        if self.settings.direction is Direction.OUTPUT:
            return self.settings.output_value
        return Value(self.settings.bias is Bias.PULL_UP and offset not in _grounded)

    def set_value(self, offset, value):
        self.settings.output_value = value

    def read_edge_events(self):
        return [self.edges.pop(0) for _ in range(os.eventfd_read(self.fd))]

    def release(self):
        os.close(requests.pop(self.offset).fd)


class Chip:
    def __init__(self, path):
        self._label = _LABELS[os.path.basename(path)]  # noqa: PTH119

    def __enter__(self):
        return self

    def __exit__(self, *_):
        pass

    def get_info(self):
        return SimpleNamespace(label=self._label)

    def request_lines(self, config, consumer):
        assert self._label == "pinctrl-rp1"
        return _Request(*next(iter(config.items())))


class Header(lgpio.Header):
    """The test's side of the pins. Software PWM is still lgpio's."""

    def switch(self, gpio, closed):
        """Each contact bounces. A debounced line tells only of the level at which it settles."""
        line = requests[gpio]
        for bounce, now_closed in enumerate((closed, not closed, closed)):
            (_grounded.add if now_closed else _grounded.discard)(gpio)
            debounced = line.settings.debounce_period.total_seconds() >= 0.005
            if line.settings.edge_detection is Edge.BOTH and (bounce == 2 or not debounced):
                kind = gpiod.EdgeEvent.Type.FALLING_EDGE if now_closed else gpiod.EdgeEvent.Type.RISING_EDGE
                line.edges.append(gpiod.EdgeEvent(kind.value, next(_nanoseconds), gpio, 0, 0))
                os.eventfd_write(line.fd, 1)
        while line.edges:
            time.sleep(0.001)

    def is_high(self, gpio):
        line = requests.get(gpio)
        return bool(line and line.settings.direction is Direction.OUTPUT and line.get_value(gpio).value)
