"""The ways in which keyboard readers type a number, and in which people type. On virtual time."""

import pytest

from hardware.emulated.keyboard import EmulatedKeyboardReader, named_keys
from hardware.readers.key_events import EVENT
from hardware.readers.keystrokes import Keystrokes

LOOK = 0.4  # seconds for which the driver waits for a key
NUMBERS = ["0007312945", "0007318802", "0012762840"]


class Keyboard:
    """`read` has all the numbers so far."""

    def __init__(self):
        self.strokes, self.read, self.found = Keystrokes(), [], False
        self._now, self._reader = 1000.0, EmulatedKeyboardReader()
        self._reader.clock = lambda: self._now

    def events(self, names, apart=0.016, held=0.008):
        strokes = named_keys(names)
        events = self._reader.press(strokes, apart, held)
        self._now += apart * sum(len(stroke.keys) for stroke in strokes)
        return events

    def type(self, names, **pace):
        self._note(self.strokes.feed(self.events(names, **pace)))

    def wait(self, seconds, held_up=False):
        self._now += seconds
        for _ in range(0 if held_up else int(seconds / LOOK + 0.01)):
            self._note(self.strokes.pause(LOOK))

    def _note(self, numbers):
        self.read += [number.digits for number in numbers]
        self.found |= any(number.by_machine for number in numbers)


@pytest.fixture
def keyboard():
    return Keyboard()


def spelt(text):
    return " ".join("SPACE" if letter == " " else letter for letter in text)


def in_alt_codes(width):
    return lambda text: " ".join(f"ALT+{ord(letter):0{width}}" for letter in text)


def on_the_keypad(text):
    return " ".join(f"KP{digit}" for digit in text)


FORMS = [
    *((form, spelt) for form in ("{} ENTER", "{}", "ENTER {}", "ENTER {} ENTER", "ENTER ENTER {}", "TAB {}")),
    *((f"{{}} {end}", spelt) for end in ("TAB", "KPENTER", "ENTER ENTER", "CTRL+m CTRL+j", "SPACE", "DOWN")),
    *((f"{{}} ENTER {key}", spelt) for key in ("DOWN", "DOWN ENTER", "ESC", "F1", "CTRL+j", "z", "a", "0")),
    *((f"{before} {{}} ENTER", spelt) for before in ("0 x", "0 X", "#", "=", "R", "I D", "F1", "DOWN")),
    *((form, spelt) for form in ("; {} ?", "% {} ? ENTER", "{} # ENTER", "{} h ENTER", "CTRL+b {} CTRL+c")),
    *((f"{spelt(label)} {{}} ENTER", spelt) for label in ("UID: ", "Card ID=0x", "Card ")),
    *(("{} ENTER", in_alt_codes(width)) for width in (2, 3, 4)),
    ("{} ALT+013 ALT+010", in_alt_codes(3)),
    ("NUMLOCK {} NUMLOCK", in_alt_codes(4)),
    ("NUMLOCK {} KPENTER NUMLOCK", on_the_keypad),
    ("{} ENTER", lambda text: " ".join(f"NUMLOCK KP{digit} NUMLOCK" for digit in text)),
    ("{} ENTER", lambda text: " ".join(f"SHIFT+{digit}" for digit in text)),  # set for French keyboards
]


@pytest.mark.parametrize(("form", "spell"), FORMS)
def test_each_tap_gives_its_own_number_within_one_look(keyboard, form, spell):
    for taps, number in enumerate(NUMBERS, 1):
        keyboard.type(form.format(spell(number)))
        keyboard.wait(LOOK)
        assert keyboard.read == NUMBERS[:taps]
    assert (keyboard.found, keyboard.strokes.is_a_persons) == (True, False)


@pytest.mark.parametrize(("form", "spell"), FORMS)
def test_and_so_it_does_if_the_table_was_too_busy_to_notice_the_pauses(keyboard, form, spell):
    for number in NUMBERS:
        keyboard.type(form.format(spell(number)))
        keyboard.wait(1, held_up=True)
    keyboard.wait(LOOK)
    assert keyboard.read == NUMBERS


@pytest.mark.parametrize("form", ["ENTER {}", "{} ENTER DOWN", "{} ENTER ENTER", "0 x {} TAB"])
def test_taps_with_no_pause_between_them_are_told_apart(keyboard, form):
    for number in NUMBERS:
        keyboard.type(form.format(spelt(number)))
    keyboard.wait(LOOK)
    assert keyboard.read == NUMBERS


@pytest.mark.parametrize(
    "text", ["7A31C05E", "7a31c05e", ";7A 31 C0 5E", "7A:31:C0:5E", "0x7A31C05E", "0x7A 0x31 0xC0 0x5E"]
)
def test_keys_give_their_digits_however_the_events_are_split(keyboard, text):
    events = keyboard.events(f"{spelt(text)} ENTER")
    for split in range(0, len(events), 7):
        strokes = Keystrokes()
        assert strokes.feed(events[:split]) + strokes.feed(events[split:]) == [("7A31C05E", True)]


@pytest.mark.parametrize(
    "numbers",
    [("12762840", "12762841"), ("6762840", "12762840", "762840"), ("04A1B2C3D4E501", "04A1B2C3D4E502")],
)
@pytest.mark.parametrize("apart", [0.5, 0.8])
def test_with_no_enter_numbers_of_other_lengths_end_too(keyboard, numbers, apart):
    for taps, number in enumerate(numbers, 1):
        keyboard.type(spelt(number))
        keyboard.wait(apart)
        assert apart < 0.8 or keyboard.read == [*numbers[:taps]]
    keyboard.wait(3)
    assert keyboard.read == [*numbers]


@pytest.mark.parametrize("apart", [0.12, 0.5, 1.3])
@pytest.mark.parametrize("number", [NUMBERS[0], "04A1B2C3D4E501"])
@pytest.mark.parametrize("form", ["{} ENTER", "0 x {} ENTER DOWN", "ENTER {}"])
def test_a_slow_number_is_read_whole_but_finds_no_reader(keyboard, form, number, apart):
    for _ in range(2):
        for key in form.format(spelt(number)).split():
            keyboard.type(key)
            keyboard.wait(apart)
        keyboard.wait(3)
    assert (keyboard.read, keyboard.found, keyboard.strokes.is_a_persons) == ([number] * 2, False, False)


@pytest.mark.parametrize("stall_after", range(1, 10))
@pytest.mark.parametrize("end", ["ENTER", ""])
def test_a_stall_does_not_cut_a_number_in_two(keyboard, stall_after, end):
    for number, stall in zip(NUMBERS, (0.6, 0.6, 10 if end else 0.6), strict=True):
        keyboard.type(spelt(number[:stall_after]))
        keyboard.wait(stall)
        keyboard.type(f"{spelt(number[stall_after:])} {end}")
        keyboard.wait(3)
    assert keyboard.read == NUMBERS


def test_half_a_number_is_no_part_of_the_next(keyboard):
    for keys in (f"{spelt(NUMBERS[0])} ENTER", "0 0 0 7 3 1 8", f"{spelt(NUMBERS[2])} ENTER"):
        keyboard.type(keys)
        keyboard.wait(5)
    assert keyboard.read == [NUMBERS[0], NUMBERS[2]]


@pytest.mark.parametrize("end", ["ENTER", ""])
def test_a_number_of_which_the_kernel_dropped_keys_is_not_read(keyboard, end):
    keyboard.type(f"{spelt(NUMBERS[0])} {end}")
    keyboard.wait(1)
    keyboard.strokes.feed(EVENT.pack(1001, 160_000, 0, 3, 0))  # SYN_DROPPED
    for keys in ("3 1 8 8 0 2", spelt(NUMBERS[2])):
        keyboard.type(f"{keys} {end}")
        keyboard.wait(1)
    assert (keyboard.read, keyboard.strokes.is_a_persons) == ([NUMBERS[0], NUMBERS[2]], False)


@pytest.mark.parametrize(
    ("keys", "pace"),
    [
        ("l s ENTER", {"apart": 0.15}),
        ("y", {}),
        ("DOWN DOWN DOWN", {"apart": 0.2}),
        (f"{spelt('pin 12345678')} ENTER", {"apart": 0.15}),
        (f"{spelt('pin 12345678')} ENTER", {"apart": 0.03, "held": 0.06}),
        (f"{spelt('ccccccjlkgbhcbdefede')} ENTER", {}),  # a security key
        (f"{spelt('hunter2x12345678')} ENTER", {}),  # and a password that one types
    ],
)
def test_a_persons_keys_give_no_number(keyboard, keys, pace):
    keyboard.type(keys, **pace)
    keyboard.wait(LOOK)
    assert (keyboard.read, keyboard.strokes.is_a_persons) == ([], True)


def test_a_person_who_types_on_is_known_before_any_pause(keyboard):
    keyboard.type(spelt("sudo reboot"), apart=0.15)
    assert keyboard.strokes.is_a_persons
