from contextlib import closing

import pytest

from hardware import NotYet
from hardware.buzzer import HardwareBuzzer, SoftwareBuzzer
from hardware.emulated.pins import EmulatedPins
from hardware.emulated.pwm import EmulatedPwm
from hardware.gpiozero_pins import GpiozeroPins
from hardware.layout import BUZZER_PIN, LAYOUTS, SERVO_PIN
from hardware.pwm import open_channel, stop_what_was_left_running
from hardware.servo import HardwareServo


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_no_pin_has_two_jobs(layout):
    leds = [pin for pins in layout.leds.values() for pin in pins]
    header = [pin for pins in layout.buttons.values() for pin in pins] + (
        [] if layout.leds_on_expander else leds
    )
    header += [2, 3, 14, 15, SERVO_PIN, BUZZER_PIN]
    assert (len(set(header)), len(set(leds))) == (len(header), 2 * len(layout.buttons))


def test_an_emulated_pin_keeps_no_history():
    pins = EmulatedPins()
    with closing(SoftwareBuzzer(GpiozeroPins(pins.factory), BUZZER_PIN)) as buzzer:
        for hertz in (440, 0) * 10:
            buzzer.tone(hertz)
    assert len(pins.factory.pin(BUZZER_PIN).states) == 1


def test_the_servo_finds_the_headers_pwm_and_not_the_fans():
    with closing(EmulatedPwm()) as pwm:
        servo = HardwareServo(open_channel(pwm.path, 12))
        assert pwm.pulse_us is None
        servo.move(1234)
        assert pwm.pulse_us == 1234
        HardwareServo(open_channel(pwm.path, 12)).close()  # the channel is still exported
        assert (pwm.pulse_us, pwm.last_pulse_us) == (None, 1234)
        assert not list((pwm.path / "pwmchip0").iterdir())


def test_without_the_overlay_the_builder_is_told_how_to_add_it(tmp_path):
    with pytest.raises(NotYet, match="sudo liars-table install"):
        open_channel(tmp_path, 12)


def test_the_emulator_notices_a_pulse_that_may_be_cut_short_and_the_servo_risks_none():
    with closing(EmulatedPwm()) as pwm:
        servo = HardwareServo(open_channel(pwm.path, 12))
        servo.move(1600)
        servo.close()
        assert (pwm.outputs[12].cuts_risked, pwm.outputs[12].enabled) == (0, False)
        servo.move(1600)
        servo.switch_off()
        assert pwm.outputs[12].cuts_risked == 1


def test_the_buzzer_goes_from_any_note_to_any_other_on_a_kernel_that_checks_each_write():
    with closing(EmulatedPwm()) as pwm, closing(HardwareBuzzer(open_channel(pwm.path, 13))) as buzzer:
        for hertz in (70, 3000, 0, 147, 148, 0, 0, 3136):
            buzzer.tone(hertz)
            assert pwm.outputs[13].hertz == hertz


@pytest.mark.parametrize(("duty", "left_at"), [(500_000, 0), (300_000, 1000)], ids=["a note", "a fan"])
def test_only_our_own_waves_are_stopped_after_a_crash(duty, left_at):
    with closing(EmulatedPwm()) as pwm:
        open_channel(pwm.path, 12).pulse(20_000_000, 1_100_000)
        open_channel(pwm.path, 13).pulse(1_000_000, duty)
        stop_what_was_left_running(pwm.path)
        assert (pwm.pulse_us, pwm.outputs[12].cuts_risked, pwm.outputs[13].hertz) == (None, 0, left_at)


def test_a_button_is_pulled_up_and_debounced():
    pins, edges = EmulatedPins(), []
    with closing(GpiozeroPins(pins.factory).button(17, edges.append)):
        pins.ground(17, closed=True)
        pins.ground(17, closed=False)
        assert (edges, 0.01 <= pins.factory.pin(17).bounce <= 0.02) == ([True, False], True)


def test_a_silent_buzzer_runs_no_pwm():
    pins = EmulatedPins()
    with closing(SoftwareBuzzer(GpiozeroPins(pins.factory), 13)) as buzzer:
        assert pins.factory.pin(13).frequency is None
        buzzer.tone(440)
        assert pins.tone(13) == 440
        buzzer.tone(0)
        assert (pins.tone(13), bool(pins.factory.pin(13).frequency)) == (0, True)  # a rest, within a tune
        buzzer.stop()
        assert (pins.factory.pin(13).frequency, pins.drives_high(13)) == (None, False)
