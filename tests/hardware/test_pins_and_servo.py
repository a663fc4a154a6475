from contextlib import closing

import pytest

from hardware import PartError
from hardware.emulated.pins import EmulatedPins
from hardware.emulated.pwm import EmulatedPwm
from hardware.layout import BUZZER_PIN, LAYOUTS, SERVO_PIN
from hardware.panel import Buzzer, PushButton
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
    with closing(Buzzer(pins.factory, BUZZER_PIN)) as buzzer:
        for hertz in (440, 0) * 10:
            buzzer.tone(hertz)
    assert len(pins.factory.pin(BUZZER_PIN).states) == 1


def test_the_servo_finds_the_headers_pwm_and_not_the_fans():
    with closing(EmulatedPwm()) as pwm:
        servo = HardwareServo(pwm.path)
        assert pwm.pulse_us is None
        servo.move(1234)
        assert pwm.pulse_us == 1234
        HardwareServo(pwm.path).relax()  # the channel is still exported
        assert (pwm.pulse_us, pwm.last_pulse_us) == (None, 1234)
        assert [path.name for path in (pwm.path / "pwmchip0").iterdir()] == ["device"]


def test_without_the_overlay_the_builder_is_told_the_line(tmp_path):
    with pytest.raises(PartError, match="dtoverlay=pwm,pin=12,func=4"):
        HardwareServo(tmp_path)


def test_a_button_is_pulled_up_and_debounced():
    pins, edges = EmulatedPins(), []
    with closing(PushButton(pins.factory, 17, edges.append)):
        pins.ground(17, closed=True)
        pins.ground(17, closed=False)
        assert (edges, 0.01 <= pins.factory.pin(17).bounce <= 0.02) == ([True, False], True)


def test_a_silent_buzzer_runs_no_pwm():
    pins = EmulatedPins()
    with closing(Buzzer(pins.factory, 13)) as buzzer:
        assert pins.factory.pin(13).frequency is None
        buzzer.tone(440)
        assert pins.tone(13) == 440
        buzzer.tone(0)
        assert (pins.factory.pin(13).frequency, pins.drives_high(13)) == (None, False)
