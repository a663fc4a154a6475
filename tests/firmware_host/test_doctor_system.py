"""`doctor system` on the files of a Pi."""

import shutil

import pytest

from tests.firmware_host.test_doctor import Bench
from tests.stand_ins.pi_files import write


def files(**texts):
    return lambda table: write(table.pi, texts)


FAULTS = {
    "I2C off": (
        (
            "system",
            {},
            lambda t: [
                (t.pi / "dev/i2c-1").unlink(),
                write(t.pi, {"boot/firmware/config.txt": "dtoverlay=pwm,pin=12"}),
            ],
        ),
        ("I2C", "i2c-off", "lacks dtparam=i2c_arm=on"),
    ),
    "no PWM overlay": (
        ("system", {}, lambda t: shutil.rmtree(t.board.pwm.path / "pwmchip2")),
        ("PWM", "no-pwm", "GPIO 12"),
    ),
    "PWM on GPIO 18": (
        ("system", {}, files(**{"boot/firmware/config.txt": "dtoverlay=pwm"})),
        ("PWM", "pwm-pin", "dtoverlay=pwm"),
    ),
    "SPI on": (
        ("system", {}, files(**{"dev/spidev0.0": ""})),
        ("SPI", "pins-taken", "GPIO 9"),
    ),
    "groups": (
        ("system", {}, files(**{"etc/group": "gpio:x:1:liars-table\ni2c:x:2:pi"})),
        ("groups", "groups", "-aG i2c,dialout liars-table"),
    ),
    "brltty": (
        ("system", {}, files(**{"proc/7/comm": "brltty\n"})),
        ("brltty", "brltty", "apt remove"),
    ),
    "ModemManager": (
        ("system", {}, files(**{"proc/7/comm": "ModemManager\n"})),
        ("ModemManager", "modemmanager", "udev"),
    ),
    "weak supply": (
        ("system", {}, files(**{"sys/class/hwmon/hwmon1/in0_lcrit_alarm": "1"})),
        ("power", "under-voltage", "is too low"),
    ),
    "a brown-out": (
        ("system", {}, files(**{"sys/devices/platform/soc/soc:firmware/get_throttled": "50000"})),
        ("power", "under-voltage", "has been"),
    ),
}


@pytest.mark.parametrize("name", FAULTS)
def test_the_doctor_names_the_fault(stack, a_pi, name):
    (check, _, damage), (part, fault, clue) = FAULTS[name]
    table = Bench(stack, a_pi)
    damage(table)
    first = next(finding for finding in table.findings(check) if finding.fault)
    assert (first.part, first.fault) == (part, fault)
    assert clue in " ".join((first.where, first.fact, first.cause, first.next_step))
