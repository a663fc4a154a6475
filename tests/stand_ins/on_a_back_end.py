"""A program: the real daemon on the Pi board, through a real back end. It prints what the pins did."""

import json
import random
import sys
import time
from contextlib import closing
from pathlib import Path

from gpiozero.pins import local

from firmware_host.cli.open_wires import open_wires
from firmware_host.config import load_config
from firmware_host.daemon.daemon import Daemon
from firmware_host.model.inputs import StartGame
from firmware_host.storage.folder import open_state
from hardware import pi

pi.ROOT, config = Path(sys.argv[1]), load_config(sys.argv[2])
local.get_pi_revision = lambda: 0xC03114
if config.backend == "rpi.gpio":
    from tests.stand_ins import rpi_gpio as stand_in
else:
    from tests.stand_ins import gpiod, lgpio

    sys.modules["lgpio"], gpiod.gpiod.Chip = lgpio, gpiod.Chip
    stand_in = lgpio if config.backend == "lgpio" else gpiod

header, seen, now = stand_in.Header(), {}, time.monotonic()


def press(pin):
    global now
    now += 1
    daemon.loop.turn(0)
    now += 0.1
    daemon.loop.turn(0)
    for closed in (True, False):
        header.switch(pin, closed)
        daemon.loop.turn(60)
        now += 0.08
    daemon.loop.turn(0)


with open_wires(config) as (wires, _), open_state(pi.ROOT / "state") as database:
    daemon = Daemon(config, wires, database, rng=random.Random(), clock=lambda: now, fast=True)
    with closing(daemon):
        daemon.open()
        while not daemon.board.bus.wait_until_current(0) or not daemon.loop.inbox.empty():
            daemon.loop.turn(0)
        seen["servo going to rest"] = header.pwm(12)
        press(24)
        seen["green after OK at seat 2"] = [header.is_high(pin) for pin in (22, 9)]
        seen["servo at rest"] = header.pwm(12)
        daemon.loop.handle(StartGame("liars-dice", {}))  # so that LIAR is refused, with a buzz
        press(26)
        seen["buzzer after LIAR on a moved pin"] = header.pwm(13)
    seen["after closing"] = [header.is_high(9), header.pwm(12), header.pwm(13)]
print(json.dumps(seen))
