"""Stands in for lgpio, from its manual: two chips, of which the second is the header's."""

SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128
RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3

_LABELS = {0: "gpio-brcmstb@107d508500", 4: "pinctrl-rp1"}
_OUTPUT, _ALERT = 2, 1024

_modes, _levels, _pwm, _callbacks, _debounce, _grounded = {}, {}, {}, [], {}, set()


class error(Exception):
    pass


class _Callback:
    def __init__(self, gpio, edge, func):
        self.gpio, self.edge, self.func = gpio, edge, func
        _callbacks.append(self)

    def cancel(self):
        _callbacks.remove(self)


def _claim(handle, gpio, mode):
    if _LABELS[handle] != "pinctrl-rp1":
        raise error("bad GPIO number")
    _modes[gpio] = mode


def gpiochip_open(gpiochip):
    return gpiochip


def gpiochip_close(handle):
    pass


def gpio_get_mode(handle, gpio):
    return _modes.get(gpio, 0)


def gpio_claim_input(handle, gpio, lFlags=0):
    _claim(handle, gpio, lFlags)


def gpio_claim_output(handle, gpio, level=0, lFlags=0):
    _claim(handle, gpio, _OUTPUT | lFlags)
    _levels[gpio] = level


def gpio_claim_alert(handle, gpio, eFlags, lFlags=0, notify_handle=None):
    _claim(handle, gpio, _ALERT | lFlags)


def gpio_free(handle, gpio):
    del _modes[gpio]


def gpio_read(handle, gpio):
    if _modes[gpio] & _OUTPUT:
        return _levels[gpio]
    return int(bool(_modes[gpio] & SET_PULL_UP) and gpio not in _grounded)


def gpio_write(handle, gpio, level):
    _levels[gpio] = int(level)


def gpio_set_debounce_micros(handle, gpio, debounce_micros):
    _debounce[gpio] = debounce_micros


def tx_pwm(handle, gpio, pwm_frequency, pwm_duty_cycle, pulse_offset=0, pulse_cycles=0):
    if not (0 <= pwm_frequency <= 10_000 and 0 <= pwm_duty_cycle <= 100) or not (
        pwm_frequency or gpio in _pwm
    ):
        raise error("bad PWM")
    _pwm[gpio] = (pwm_frequency, pwm_duty_cycle)
    if not pwm_frequency:
        del _pwm[gpio]


def callback(handle, gpio, edge=RISING_EDGE, func=None):
    return _Callback(gpio, edge, func)


class Header:
    """The test's side of the pins."""

    def switch(self, gpio, closed):
        """Each contact bounces. A debounced pin tells only of the level at which it settles."""
        for bounce, now_closed in enumerate((closed, not closed, closed)):
            (_grounded.add if now_closed else _grounded.discard)(gpio)
            if _modes[gpio] & _ALERT and (bounce == 2 or _debounce.get(gpio, 0) < 5000):
                level = gpio_read(4, gpio)
                for each in _callbacks:
                    if each.gpio == gpio and each.edge & (RISING_EDGE if level else FALLING_EDGE):
                        each.func(4, gpio, level, 0)

    def is_high(self, gpio):
        return bool(_modes[gpio] & _OUTPUT and _levels[gpio])

    def pwm(self, gpio):
        return _pwm.get(gpio)
