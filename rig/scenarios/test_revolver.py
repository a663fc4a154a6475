"""Many strikes, in games of Liar's Dice that the service's console plays."""

import json
import time
from itertools import pairwise

from rig import furniture
from rig.table import until

CLICK_US, CLICK_PERIOD_NS, CLICK_LASTS_NS = 1600, 333_333, 12_000_000

WITH_A_CONSOLE = """
[Service]
ExecStart=
ExecStart=/usr/bin/env liars-table run --service --console --fast
StandardInput=file:/dev/virtio-ports/console_port
StandardOutput=file:/dev/virtio-ports/console_port
StandardError=journal
"""


def drinks(table, top=""):
    """Yields whether each was fatal, once the table has been left alone for long enough to come to rest."""
    furniture.write(table.pi, "/run/systemd/system/liars-table.service.d/console.conf", WITH_A_CONSOLE)
    table.sh("systemctl daemon-reload")
    table.configure(top)
    port, bid = table.pi.console_port, False

    def send(command):
        port.write(command.encode() + b"\n")
        port.flush()

    for event in map(json.loads, port):
        match event:
            case {"event": "prompt", "seat": 1, "step": "lobby" | "over"}:
                send("start liars-dice")
            case {"event": "prompt", "seat": seat, "step": "bid"}:
                send(f"press {seat} liar" if bid else f"bid {seat} 1 2")
                bid = not bid
            case {"event": "prompt", "seat": seat, "step": "drink"}:
                table.header.forget()
                send(f"press {seat} ok")
            case {"event": "poisoned", "dead": dead}:
                yield dead


def at_rest(table):
    until("the servo to be let go", lambda: table.header.settings[12] and not table.header.pwm[0].enabled)


def test_every_click_sounds_and_no_pulse_is_cut_short(table, record_property):
    strikes = clicks = heard = 0
    for dead in drinks(table):
        at_rest(table)
        strikes, clicks = strikes + 1, clicks + (not dead)
        notes = pairwise(table.header.settings[13])
        heard += sum(
            note.period == CLICK_PERIOD_NS and note.duty > 0 and end.at - note.at >= CLICK_LASTS_NS
            for note, end in notes
        )
        if strikes >= 100 and clicks >= 60:
            break
    cuts = table.header.pwm[0].cuts_risked
    record_property(
        "hardware PWM", f"{heard} of {clicks} clicks sounded; {cuts} pulses cut in {strikes} strikes"
    )
    assert (heard, cuts, strikes >= 100) == (clicks, 0, True)


def test_every_click_sounds_on_a_pin_with_software_pwm(switch_on, record_property):
    table, cycles = switch_on(counting=True), []
    for dead in drinks(table, "buzzer_pin = 14"):
        at_rest(table)
        if not dead:
            struck = next(each.at for each in table.header.settings[12] if each.duty == CLICK_US * 1000)
            cycles.append(sum(high and at > struck for at, high in table.header.levels[14]))
        if len(cycles) == 20:
            break
    record_property(
        "software PWM", f"20 clicks had {min(cycles)} to {max(cycles)} cycles, of the 36 asked for"
    )
    assert min(cycles) >= 30


def test_the_software_servo_ends_on_a_whole_pulse(switch_on):
    table, last_pulses = switch_on(counting=True), []
    for _ in drinks(table, 'servo_pwm = "software"'):
        levels = table.header.levels[12]

        def stopped(levels=levels):
            before = len(levels)
            time.sleep(1)
            return len(levels) == before > 0

        until("the pulses to stop", stopped)
        (rose, _), (fell, still_high) = levels[-2:]
        last_pulses.append(fell - rose)
        assert not still_high
        if len(last_pulses) == 15:
            break
    assert min(last_pulses) > 1_300_000  # lgpio rounds the 1,500 µs of rest down to 1,400
