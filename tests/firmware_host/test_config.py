import json
import re

import pytest

from firmware_host import Fault
from firmware_host.config import load_config
from tests.command import complaint, liars_table

GOOD = """board = "simulated"

[[seat]]
name = "Zoë"
reader = "pn532"
port = "/dev/ttyUSB0"

[[seat]]
screen = false
"""


def loaded(tmp_path, saved):
    (tmp_path / "table.toml").write_bytes(saved if isinstance(saved, bytes) else saved.encode())
    return load_config(str(tmp_path / "table.toml"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_notepad_with_capitals_is_the_same_config(tmp_path, encoding):
    saved = GOOD.replace("pn532", "PN532").replace("\n", "\r\n").encode(encoding)
    assert loaded(tmp_path, saved) == loaded(tmp_path, GOOD)
    assert loaded(tmp_path, saved).setup().names == {1: "Zoë", 2: "Seat 2"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (GOOD.replace("reader", "raeder"), 'unknown key "raeder" in seat #1. Did you mean "reader"?'),
        (GOOD.replace("pn532", "pn523"), 'Did you mean "pn532"?'),
        (GOOD.replace("[[seat]]", "[[seats]]"), 'Did you mean "seat"?'),
        (GOOD.replace("false", '"no"'), "true or false"),
        (GOOD.replace('"Zoë"', "Zoe"), "line 4"),
        (GOOD.replace('"Zoë"', "“Zoë”"), "straight quotes"),
        (GOOD.replace("Zoë", "\\u001b[2J"), "one line"),
        (GOOD.replace('board = "simulated"', ""), '"board" is missing'),
        (GOOD.replace('reader = "pn532"', ""), "a port but no reader"),
        (GOOD.replace("name = ", "name =\u00a0"), "no-break"),
        (GOOD.replace("port =", "baud = 9600\nport ="), "speed is fixed"),
        (GOOD + 'reader = "lines"\nbaud = 96', "from 300 to"),
        (GOOD + "pins = { ok = 17 }", "GPIO 17 (pin 11) is given to both OK of seat 1 and OK of seat 2"),
        (GOOD + "pins.red = 3", "I2C and the red LED of seat 2"),
        (GOOD + "pins.lair = 26", 'Did you mean "liar"?'),
        (GOOD.replace("ttyUSB0", "serial0") + "pins.red = 15", "the reader of seat 1 and"),
        ('layout = "expander"\n' + GOOD + "pins.red = 0", "GPA0 of the MCP23017 is given to both"),
        ('layout = "expander"\n' + GOOD + "pins.red = 21", "has no pin 21"),
        ("buzzer_pin = 12\n" + GOOD, "the buzzer and the servo"),
        ("servo_pin = 26\n" + GOOD, 'servo_pwm = "software"'),
        ('backend = "rpigpio"\n' + GOOD, 'Did you mean "rpi.gpio"?'),
        (GOOD + 'name = "Bob', "line 10"),
        pytest.param(
            GOOD.replace("pn532", "RC522").replace("simulated", "pi"),
            'reader = "lines"',
            marks=pytest.mark.linux,
        ),
        (GOOD + "servo = false", "Move it above"),
        pytest.param(
            GOOD + 'reader = "pn532"\nport = "/dev/../dev/ttyUSB0"', "same port", marks=pytest.mark.posix
        ),
        (GOOD.replace("simulated", "pi") + 'reader = "pn532"', "seat 2 has no port"),
        (GOOD + "[[seat]]\n" * 3, 'layout = "expander"'),
        (GOOD + "[[seat]]\n" * 5, "2 to 6 seats"),
        ('board = "pi"\n[seat]', "two pairs of brackets"),
        ('cards = "plane"\n' + GOOD, 'Did you mean "plain"?'),
        ('cards = "dealt"\n' + GOOD, "phones are off. Add phones = true"),
        (GOOD + 'cards = "plain"', "Move it above"),
        ("challenge_wait = nan\n" + GOOD, "from 0 to 10"),
        (GOOD + "[revolver]\nbang = 9000", "from 500 to 2500"),
        (GOOD + "[rules.liar-deck]", 'Did you mean "liars-deck"?'),
        (GOOD + "[rules.liars-deck]\nafter_survival = 'playon'", 'Did you mean "play-on"?'),
        (GOOD + "[rules.why-you-lying.animals]\nfsh = {legs = 2}", 'Did you mean "fish"?'),
        (GOOD + "[rules.why-you-lying.animals]\nfish = {legs = -2}", "from 0 to 100"),
        pytest.param("#" * 2**21, "1 MiB at most", id="huge"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, cause):
    with pytest.raises(Fault, match=re.escape(cause)):
        loaded(tmp_path, text)


def test_pins_that_no_part_uses_are_free(tmp_path):
    wiring = loaded(tmp_path, "servo = false\n" + GOOD + "pins = { next = 12, green = 26 }").wiring
    assert (wiring.buttons[2], wiring.leds[2]) == ((12, 24, 25), (26, 10))


def test_check_opens_no_port_and_a_bad_config_stops_run_with_the_same_message(tmp_path):
    file = tmp_path / "table.toml"
    file.write_text(GOOD, "utf-8")
    assert "seat 1, Zoë: pn532 on /dev/ttyUSB0" in liars_table("check", "--config", file).stdout
    file.write_text(GOOD + "colour = 1", "utf-8")
    ran = liars_table("run", "--config", file, "--state", tmp_path / "state")
    assert complaint(ran) == complaint(liars_table("check", "--config", file))


@pytest.mark.parametrize(
    ("keys", "cards"),
    [
        ("", None),
        ('cards = "Tagged"', "tagged"),
        ('cards = "PLAIN"', "plain"),
        ('cards = "dealt"\nphones = true', "dealt"),
        ('cards = "dealt"\nphones = "menu"', "dealt"),
    ],
)
def test_the_config_may_say_which_cards_the_lobby_offers_first(tmp_path, keys, cards):
    assert loaded(tmp_path, f"{keys}\n{GOOD}").cards == cards


@pytest.mark.parametrize("controls", ["quick", "classic"])
def test_a_config_with_the_key_controls_still_starts_its_table(tmp_path, controls):
    file = tmp_path / "table.toml"
    file.write_text(f'controls = "{controls}"\nboard = "simulated"\n[[seat]]\n[[seat]]')
    ran = liars_table(
        "run", "--config", file, "--state", tmp_path / "state", "--console", stdin="start liars-dice\n"
    )
    events = [json.loads(line)["event"] for line in ran.stdout.splitlines()]
    assert (ran.returncode, events[0], "round" in events) == (0, "ready", True)


def with_an_rc522(port, seats, more=""):
    return (
        f'board = "pi"\n[[seat]]\nreader = "rc522"\nport = "/dev/spidev{port}"\n'
        + "[[seat]]\n" * (seats - 1)
        + more
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            with_an_rc522("0.0", 2),
            "GPIO 9 (pin 21) is given to both the RC522's MISO and the green LED of seat 2",
        ),
        (with_an_rc522("1.0", 4), "the RC522's SDA and NEXT of seat 4. The RC522 needs GPIO 18 to 21"),
        (with_an_rc522("1.0", 2, 'reader = "rc522"\nport = "/dev/spidev0.0"'), "a table takes one"),
        ('board = "pi"\n[[seat]]\nreader = "rc522"\n[[seat]]', 'Give it port = "/dev/spidev0.0"'),
    ],
)
@pytest.mark.linux
def test_an_rc522_is_refused_where_its_pins_are_taken(tmp_path, text, cause):
    with pytest.raises(Fault, match=re.escape(cause)):
        loaded(tmp_path, text)


@pytest.mark.linux
def test_an_rc522_fits_where_its_pins_are_free(tmp_path):
    assert loaded(tmp_path, with_an_rc522("1.0", 3)).spi.overlay == "spi1-1cs"
    assert (
        loaded(tmp_path, with_an_rc522("0.0", 2, "pins = { green = 20, red = 21 }")).spi.overlay == "spi0-1cs"
    )
