"""A passive piezo: on the kernel's hardware PWM, or on any pin with software PWM."""

from hardware.pins import Pins
from hardware.pwm import Channel

_HERTZ_AT_A_REST = 2000  # software PWM takes a change when its cycle ends, so the cycle is short


class HardwareBuzzer:
    lead_in = 0.0

    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self.stop()

    def tone(self, hertz: int) -> None:
        """0 is a rest."""
        if hertz:
            period = 10**9 // hertz
            self._channel.pulse(period, period // 2)
        else:
            self.stop()

    def stop(self) -> None:
        self._channel.switch_off()

    def close(self) -> None:
        self.stop()
        self._channel.close()


class SoftwareBuzzer:
    #: Seconds of rest that a tune must begin with. lgpio's thread takes up to 20 ms to notice that it has
    #: work, and would sleep through a short note.
    lead_in = 0.025

    def __init__(self, pins: Pins, pin: int) -> None:
        self._output = pins.software_pwm(pin, _HERTZ_AT_A_REST)
        self.stop()

    def tone(self, hertz: int) -> None:
        """0 is a rest, through which the PWM keeps running."""
        if not hertz:
            self._output.value = 0
        self._output.frequency = hertz or _HERTZ_AT_A_REST
        self._output.value = 0.5 if hertz else 0

    def stop(self) -> None:
        """Software PWM costs processor time even at a rest."""
        self._output.frequency = None
        self._output.value = 0

    def close(self) -> None:
        self.stop()
        self._output.close()


Buzzer = HardwareBuzzer | SoftwareBuzzer
