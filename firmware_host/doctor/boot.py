"""What config.txt asks of the Pi, and what the Pi booted with, against what the table needs."""

from pathlib import Path

from firmware_host import service
from firmware_host.doctor.exam import Exam, Finding, Findings, Part
from firmware_host.service.boot_config import USUAL_I2C_KHZ
from firmware_host.service.boot_settings import BootSettings, number
from firmware_host.service.install import BOOT_CONFIGS, read_boot_settings
from firmware_host.service.overlays import ONE_WIRE_PIN, SPI_PINS, pins_of, pwm_overlay
from firmware_host.service.pin_clashes import Clash, claims, clashes, jobs_by_pin
from hardware import pi
from hardware.layout import header_pin
from hardware.pwm import header_chip

INSTALL = f"Run `sudo {service.NAME} install`, and reboot"

_BUS = Part("I2C", "/dev/i2c-1")
_NOT_RESTARTED = "The Pi has not restarted since config.txt was changed"

# What else takes header pins when it is switched on: how it shows, its pins, and its line.
_RIVALS = {
    "SPI": ("dev/spidev0.*", SPI_PINS, "dtparam=spi=on"),
    "1-Wire": ("sys/bus/w1/devices/w1_bus_master*", (ONE_WIRE_PIN,), "dtoverlay=w1-gpio"),
}


def check(exam: Exam, model: str) -> Findings:
    boot = next(
        (path for path in BOOT_CONFIGS if (pi.ROOT / path.relative_to("/")).exists()), BOOT_CONFIGS[0]
    )
    settings = read_boot_settings(pi.ROOT, boot, model)
    found = clashes(exam.config, [settings])
    yield _i2c(exam, boot, settings)
    yield _core_clock(boot, settings)
    if not any(clash.by == "PWM" for clash in found):
        yield from _pwm(exam, boot, settings)
    yield from (_clash(exam, clash) for clash in found)
    yield from _rivals(exam, boot, settings)


def _i2c(exam: Exam, boot: Path, settings: BootSettings) -> Finding:
    if not (pi.ROOT / "dev/i2c-1").exists():
        cause = (
            "The Pi has not restarted since it was switched on, or the module i2c-dev is not loaded"
            if settings.switched_on("i2c_arm")
            else f"{boot} lacks dtparam=i2c_arm=on"
        )
        return _BUS.fail("i2c-off", "is off", cause, INSTALL)
    wanted, booted = exam.config.i2c_khz, pi.i2c_khz()
    if booted in (None, wanted):
        return _BUS.ok(f"is on, at {booted} kHz" if booted else "is on")
    fact, speed = (
        f"runs at {booted} kHz, and the config says {wanted}",
        settings.dtparams.get("i2c_arm_baudrate"),
    )
    if (number(speed.value) if speed else USUAL_I2C_KHZ * 1000) == wanted * 1000:
        return _BUS.warning("i2c-speed", fact, _NOT_RESTARTED, INSTALL)
    if speed and not speed.line.ours:
        cure = f"Take the speed out of that line, since i2c_khz in the config sets it. {INSTALL}"
        return _BUS.warning("i2c-speed", fact, f"It is set by {speed.line}", cure)
    return _BUS.warning("i2c-speed", fact, f"{boot} was written for another config", INSTALL)


def _core_clock(boot: Path, settings: BootSettings) -> Finding:
    """enable_uart=1 is not counted: it fixes the clock only with some firmware and Bluetooth settings."""
    part = Part("core clock", str(boot))
    if "pi5" in settings.sections:
        return part.ok("does not drive I2C on a Pi 5")
    usual_busy, usual_idle = (500, 200) if "pi4" in settings.sections else (400, 250)
    busy = settings.option("core_freq") or settings.option("gpu_freq") or usual_busy
    idle = settings.option("core_freq_min") or usual_idle
    if settings.option("core_freq_fixed") or settings.option("force_turbo") or idle >= busy:
        return part.ok("is fixed, so I2C keeps its speed")
    fact = f"drops from {busy} to {idle} MHz when the Pi is idle, and the screens slow down with it"
    if (fixed := settings.options.get("core_freq_fixed")) and not fixed.line.ours:
        return part.warning(
            "core-clock", fact, f"It is left free by {fixed.line}", f"Delete that line. {INSTALL}"
        )
    return part.warning("core-clock", fact, f"{boot} lacks core_freq_fixed=1", INSTALL)


def _pwm(exam: Exam, boot: Path, settings: BootSettings) -> Findings:
    config, jobs = exam.config, jobs_by_pin(exam.config)
    wanted = set(config.pwm_pins)
    last = pwm_overlay(settings)
    asked = pins_of(last, settings.sections) if last else set()
    booted = (pi.pwm_pins() or asked or wanted) if header_chip(exam.wires.pwm_class) else set()
    cause, cure = f"{boot} was written for another config or release", INSTALL
    if asked == wanted:
        cause = _NOT_RESTARTED
    elif last is None:
        cause = f"{boot} lacks its overlay"
    elif not last.lines[0].ours:
        cause, cure = f"It is set by {last.lines[0]}", f"Delete that line. {INSTALL}"

    if _servo_needs_pwm(exam) and config.servo_pin not in booted:
        part = Part("PWM", header_pin(config.servo_pin))
        if booted:
            yield part.fail("pwm-pin", "comes out on another pin", cause, cure)
        else:
            yield part.fail("no-pwm", "is off, so the servo cannot move", cause, cure)
    elif taken := sorted((booted - wanted) & jobs.keys()):
        yield Part("PWM", header_pin(taken[0])).fail(
            "pwm-pin", f"has the pin of {jobs[taken[0]]}", cause, cure
        )
    elif config.buzzer_pin in wanted - booted:
        fact = "is off, so the buzzer needs software PWM, which is late and keeps the Pi busy"
        yield Part("PWM", header_pin(config.buzzer_pin)).warning("buzzer-pwm", fact, cause, cure)
    elif used := sorted(wanted):
        part, audio = Part("PWM", ", ".join(map(header_pin, used))), settings.switched_on("audio")
        if audio and "pi5" not in settings.sections:
            yield part.warning("audio-on", "is shared with the audio jack", f"It is on by {audio}", INSTALL)
        else:
            yield part.ok("is on")


def _servo_needs_pwm(exam: Exam) -> bool:
    return exam.config.servo and exam.config.servo_pwm == "hardware"


def _clash(exam: Exam, clash: Clash) -> Finding:
    part = Part(clash.by, clash.where)
    if clash.by != "PWM":
        return part.fail("pins-taken", clash.fact, "A pin can have only one job", clash.next_step)
    # The buzzer can do without the hardware PWM.
    report = part.fail if clash.jobs or _servo_needs_pwm(exam) else part.warning
    cause = "The Pi has one PWM for the header, and the last overlay decides its pins"
    return report("pwm-pin", clash.fact, cause, f"Delete that line. {INSTALL}")


def _rivals(exam: Exam, boot: Path, settings: BootSettings) -> Findings:
    """Those that are on although no line of config.txt accounts for it."""
    jobs, accounted_for = jobs_by_pin(exam.config), {claim.by for claim in claims(exam.config, settings)}
    accounted_for |= {"SPI"} if exam.config.spi else set()
    for name, (sign, pins, line) in _RIVALS.items():
        taken = [pin for pin in pins if pin in jobs]
        if taken and name not in accounted_for and any(pi.ROOT.glob(sign)):
            yield Part(name, ", ".join(map(header_pin, taken))).fail(
                "pins-taken",
                f"has the pin of {jobs[taken[0]]}",
                f"{name} is on",
                f"See that {boot} has no {line} and that no HAT needs it, and reboot",
            )
