"""The lines that the table needs in a Pi's config.txt. Adding them and taking them out are exact inverses."""

import re
from collections.abc import Sequence

USUAL_I2C_KHZ = 100

_BEGIN, _END, _OFF = "# liars-table: begin", "# liars-table: end", "#liars-table: "

_ALWAYS = (
    "[all]",
    "dtoverlay=",  # or the dtparams would go to the overlay above, which may have one called audio
    "dtparam=i2c_arm=on",
    "dtparam=audio=off",  # the jack uses the same PWM
)
# A block begins with a note of its settings. From it we know our own lines from any that were typed in.
_WRITTEN_FOR = re.compile(
    r"# liars-table: for I2C at (\d{1,3}) kHz(?: and PWM on GPIO (1[23](?: 13)?))?(?: and (spi[01]-1cs))?"
)
_WITHOUT_THAT_NOTE = (*_ALWAYS, "dtoverlay=pwm,pin=12,func=4")  # as the first release wrote it

_CONTRARY = re.compile(r"^(?=[ \t]*dtparam=(audio=on|i2c_arm=off)[ \t]*\r?$)", re.MULTILINE)
_BLOCK = re.compile(
    rf"(?P<begin>(?P<newline>\r?\n){_BEGIN}\r?\n)(?P<lines>.*?)(?P<end>{_END}(\r?\n)?|\Z)", re.DOTALL
)


def with_our_lines(text: str, pwm_pins: Sequence[int], i2c_khz: int, spi: str | None = None) -> str:
    """`spi` is the overlay for an RC522."""
    wanted = _our_lines(pwm_pins, i2c_khz, spi)

    def rewritten(block: re.Match[str]) -> str:
        if set(wanted) <= set(_lines_of(block)):
            return block[0]
        return block["begin"] + block["newline"].join((*wanted, *_their_lines(block))) + block["end"]

    text = _CONTRARY.sub(_OFF, text)
    if _BLOCK.search(text):
        # It stays where it is, since the lines below it rely on its [all].
        return _BLOCK.sub(rewritten, text)
    return text + ("\r\n" if "\r\n" in text else "\n").join(("", _BEGIN, *wanted, _END, ""))


def without_our_lines(text: str) -> str:
    return re.sub(f"^{_OFF}", "", _BLOCK.sub(_what_is_not_ours, text), flags=re.MULTILINE)


def our_line_numbers(text: str) -> set[int]:
    return {
        text.count("\n", 0, block.start("lines")) + 1 + place
        for block in _BLOCK.finditer(text)
        for place in _our_places(_lines_of(block))
    }


def _our_lines(pwm_pins: Sequence[int], i2c_khz: int, spi: str | None) -> list[str]:
    pwm = f" and PWM on GPIO {' '.join(map(str, pwm_pins))}" if pwm_pins else ""
    lines = [f"# liars-table: for I2C at {i2c_khz} kHz{pwm}" + (f" and {spi}" if spi else ""), *_ALWAYS]
    lines.append("core_freq_fixed=1")  # the I2C clock is a fraction of it, and would slow on an idle Pi
    if i2c_khz != USUAL_I2C_KHZ:
        lines.append(f"dtparam=i2c_arm_baudrate={i2c_khz * 1000}")
    match pwm_pins:
        case [pin]:
            lines.append(f"dtoverlay=pwm,pin={pin},func=4")
        case [pin, second]:
            lines.append(f"dtoverlay=pwm-2chan,pin={pin},func=4,pin2={second},func2=4")
    return [*lines, f"dtoverlay={spi}"] if spi else lines


def _lines_of(block: re.Match[str]) -> list[str]:
    return re.split(r"\r?\n", block["lines"])


def _our_places(lines: list[str]) -> set[int]:
    note = next(filter(None, map(_WRITTEN_FOR.fullmatch, lines)), None)
    ours = (
        _our_lines([*map(int, (note[2] or "").split())], int(note[1]), note[3])
        if note
        else _WITHOUT_THAT_NOTE
    )
    return {lines.index(line) for line in ours if line in lines}


def _their_lines(block: re.Match[str]) -> list[str]:
    ours = _our_places(lines := _lines_of(block))
    return [line for place, line in enumerate(lines) if place not in ours]


def _what_is_not_ours(block: re.Match[str]) -> str:
    theirs, newline = _their_lines(block), block["newline"]
    if any(theirs):
        return newline.join(("", "[all]", *theirs))
    # A line that was added below must not run into one above that had no end.
    above, below = block.string[: block.start()], block.string[block.end() :]
    return newline if below and above[-1:] not in ("", "\n") else ""
