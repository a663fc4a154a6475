"""The header pins that an overlay takes. The facts are those of /boot/firmware/overlays/README."""

import re
from collections.abc import Iterable, Mapping

from msgspec import Struct

from firmware_host.service.boot_settings import BootSettings, Overlay, is_on, number

SPI_PINS = (7, 8, 9, 10, 11)
I2S_PINS = (18, 19, 20, 21)
ONE_WIRE_PIN = 4


class _Takes(Struct, frozen=True):
    always: Iterable[int] = ()  # unless an argument such as pins_4_5 picks others
    defaults: Mapping[str, int] = {}  # by the argument that moves the pin
    flow_control: Iterable[int] = ()  # a UART's, when it is asked for


def _spi(bus: str, data: Iterable[int], selects: Iterable[int]) -> dict[str, _Takes]:
    """The overlays of one bus, which differ in their number of chip selects."""
    pins = [(f"cs{index}_pin", pin) for index, pin in enumerate(selects)]
    return {bus.format(count): _Takes(data, dict(pins[:count])) for count in range(len(pins) + 1)}


def _uart(first: int) -> _Takes:
    return _Takes((first, first + 1), flow_control=(first + 2, first + 3))


_SOUND_CARDS = (
    "(adau|akkordion|allo-|audioinjector|audiosense|dacberry|dionaudio|ezsound|hifiberry|i-sabre).*"
    "|(interludeaudio|iqaudio|justboom|pifi-|pisound|respeaker|rpi-dac|wm8960).*"
    "|.*(-amp|-audio|-codec|-dac|soundcard|voicecard|wm5102)"
    "|draws|i2s-mmap|pibell|rpi-(codeczero|digiampplus|proto)|superaudioboard|udrc"
)

# The first pattern that matches the whole name counts.
_OVERLAYS: Mapping[str, _Takes] = {
    **_spi("spi0-{}cs(-inverted)?", (9, 10, 11), (8, 7)),
    **_spi("spi1-{}cs", (19, 20, 21), (18, 17, 16)),
    **_spi("spi2-{}cs-pi5", (1, 2, 3), (0, 24)),
    **_spi("spi3-{}cs", (1, 2, 3), (0, 24)),
    **_spi("spi3-{}cs-pi5", (5, 6, 7), (4, 25)),
    **_spi("spi4-{}cs", (5, 6, 7), (4, 25)),
    **_spi("spi5-{}cs(-pi5)?", (13, 14, 15), (12, 26)),
    **_spi("spi6-{}cs", (19, 20, 21), (18, 27)),
    "spi0-cs": _Takes((9, 10, 11), {"cs0_pin": 8, "cs1_pin": 7}),
    "uart0": _Takes(defaults={"txd0_pin": 14, "rxd0_pin": 15}),
    "uart1": _Takes(defaults={"txd1_pin": 14, "rxd1_pin": 15}),
    "uart0-pi5": _uart(14),
    "uart2|uart1-pi5": _uart(0),
    "uart3|uart2-pi5": _uart(4),
    "uart4|uart3-pi5": _uart(8),
    "uart5|uart4-pi5": _uart(12),
    "rpi-fw-uart": _Takes(defaults={"txd0_pin": 20, "rxd0_pin": 21}),
    "i2c3|i2c2-pi5": _Takes((4, 5)),
    "i2c3-pi5": _Takes((6, 7)),
    "i2c4": _Takes((8, 9)),
    "i2c5": _Takes((12, 13)),
    "i2c6": _Takes((22, 23)),
    "i2c-gpio|i2c-rtc-gpio": _Takes(defaults={"i2c_gpio_sda": 23, "i2c_gpio_scl": 24}),
    "w1-gpio(-pi5)?": _Takes(defaults={"gpiopin": ONE_WIRE_PIN}),
    "w1-gpio-pullup(-pi5)?": _Takes(defaults={"gpiopin": ONE_WIRE_PIN, "extpullup": 5}),
    "pwm": _Takes(defaults={"pin": 18}),
    "pwm-2chan": _Takes(defaults={"pin": 18, "pin2": 19}),
    "audremap(-pi5)?": _Takes((12, 13)),
    "gpio-charger|pwm-gpio|pwm-pio|ws2812-pio": _Takes(defaults={"gpio": 4}),
    "gpio-fan": _Takes(defaults={"gpiopin": 12}),
    "gpio-hog": _Takes(defaults={"gpio": 26}),
    "gpio-ir|gpio-ir-tx|pwm-ir-tx": _Takes(defaults={"gpio_pin": 18}),
    "gpio-key": _Takes(defaults={"gpio": 3}),
    "gpio-led": _Takes(defaults={"gpio": 19}),
    "gpio-poweroff": _Takes(defaults={"gpiopin": 26}),
    "gpio-shutdown": _Takes(defaults={"gpio_pin": 3}),
    "pps-gpio": _Takes(defaults={"gpiopin": 18}),
    "pwm-gpio-fan": _Takes(defaults={"fan_gpio": 18}),
    "rotary-encoder": _Takes(defaults={"pin_a": 4, "pin_b": 17}),
    "hdmi-backlight-hwhack-gpio": _Takes(defaults={"gpio_pin": 17}),
    "hd44780-lcd": _Takes(
        defaults={"pin_d4": 6, "pin_d5": 13, "pin_d6": 19, "pin_d7": 26, "pin_en": 21, "pin_rs": 20}
    ),
    "sunfounder-pipower3": _Takes(defaults={"poweroff_pin": 26}),
    "sunfounder-pironman5": _Takes(defaults={"ir_pins": 13}),
    "wittypi": _Takes(defaults={"led_gpio": 17}),
    "apds9960|dht11|mcp23017": _Takes(defaults={"gpiopin": 4}),
    "exc3000|ilitek251x|iqs550": _Takes(defaults={"interrupt": 4}),
    "goodix": _Takes(defaults={"interrupt": 4, "reset": 17}),
    "sc16is75[02]-i2c": _Takes(defaults={"int_pin": 24}),
    "sc16is75[02]-spi0": _Takes(SPI_PINS, {"int_pin": 24}),
    "sc16is752-spi1": _Takes((18, 19, 20, 21), {"int_pin": 24}),
    "enc28j60|w5500": _Takes(SPI_PINS, {"int_pin": 25}),
    "adafruit(18|-st7735r)": _Takes(SPI_PINS, {"dc_pin": 24, "reset_pin": 25, "led_pin": 18}),
    r"sainsmart18|(sh|ssd)\d+-spi": _Takes(SPI_PINS, {"dc_pin": 24, "reset_pin": 25}),
    "gc9a01": _Takes((*SPI_PINS, 18, 25, 27)),
    "(hy28|mcp2515-can|minipitft|mhs35|piscreen|pitft|seeed-can|tft35|waveshare(3|-can)).*"
    "|ads7846|at86rf233|media-center|qca7000|rpi-tv|spi-rtc|tinylcd35|tpm-slb9670"
    "|(rpi|watterott)-display": _Takes(SPI_PINS),
    "max98357a": _Takes(I2S_PINS, {"sdmode-pin": 4}),
    _SOUND_CARDS: _Takes(I2S_PINS),
    "sdio(-pi5)?": _Takes(range(22, 28)),
    "smi": _Takes(range(2, 26)),
    "dpi24": _Takes(range(28)),
    "dpi18.*|vc4-kms-dpi-.*|(vc4-kms-)?vga666": _Takes(range(2, 22)),
}

_ONLY_ON_A_PI_4 = re.compile(r"uart[2-5]|i2c[3-6]|spi[3-6]-\dcs")
_HAS_A_PI_5_VERSION = re.compile(r"uart[0-4]|i2c[0-3]|spi[235]-[12]cs")
_PIN_ARGUMENT = re.compile(
    r".*(gpio|pins?|irq|interrupt)\d?|pin_(?!func).*|.*_(sda|scl)|backlight|extpullup|reset|sleep|xceiver_enable"
)
_CHOICE_OF_PINS = re.compile(r"(pin|gpio)s_(\d\d?)_(\d\d?)")

# The interface that the overlay switches on, for those that people know by another name.
_INTERFACES = {"spi0-.*": "SPI", "w1-gpio.*": "1-Wire", "pwm(-2chan|-ir-tx)?": "PWM", _SOUND_CARDS: "I2S"}


def interface_of(overlay: Overlay) -> str:
    return next(
        (name for names, name in _INTERFACES.items() if re.fullmatch(names, overlay.name)), overlay.name
    )


def pins_of(overlay: Overlay, sections: set[str]) -> set[int]:
    """An overlay that is not listed here still takes the pins that its arguments name."""
    name, arguments = overlay.name, overlay.arguments
    if "pi5" in sections and _HAS_A_PI_5_VERSION.fullmatch(name):
        name += "-pi5"
    needs = "pi5" if name.endswith("-pi5") else "pi4" if _ONLY_ON_A_PI_4.fullmatch(name) else None
    if (needs and needs not in sections) or name == "hd44780-i2c-lcd":  # whose pins are its own expander's
        return set()
    takes = next((takes for names, takes in _OVERLAYS.items() if re.fullmatch(names, name)), _Takes())
    switches = [argument for argument, value in arguments.items() if is_on(value)]
    pins = set(takes.always)
    for choice in filter(None, map(_CHOICE_OF_PINS.fullmatch, switches)):
        first, last = int(choice[2]), int(choice[3])
        pins = {first, last} if choice[1] == "pin" else set(range(first, last + 1))
    if not {"noints", "no-sdmode"} & {*switches}:
        pins.update({**takes.defaults, **pins_named(arguments)}.values())
    if {"ctsrts", "rs485"} & {*switches}:
        pins.update(takes.flow_control)
    if any(re.search(r"spi0[-_]\d", switch) for switch in switches):
        pins.update(SPI_PINS)
    return pins - {9} if "no_miso" in switches else pins


def pins_named(arguments: Mapping[str, str]) -> dict[str, int]:
    numbers = {name: number(value) for name, value in arguments.items() if _PIN_ARGUMENT.fullmatch(name)}
    return {name: pin for name, pin in numbers.items() if pin is not None}


def pwm_overlay(settings: BootSettings) -> Overlay | None:
    """The Pi has one PWM for the header, and the last overlay decides its pins."""
    return next((each for each in reversed(settings.overlays) if interface_of(each) == "PWM"), None)


def pwm_pins_of(settings: BootSettings) -> set[int]:
    return pins_of(overlay, settings.sections) if (overlay := pwm_overlay(settings)) else set()
