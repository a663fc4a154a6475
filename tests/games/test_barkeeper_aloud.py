"""Counts and names, by the sounds that espeak-ng and Piper make of them."""
# ruff: noqa: RUF001 (phonetic letters)

import csv
import json
import re
import shutil
import subprocess

import pytest
from piper.phonemize_espeak import EspeakPhonemizer

from firmware_host.games.liars_deck.words import COUNTED as CARDS
from firmware_host.games.liars_dice.barkeeper import _dice
from firmware_host.games.why_you_lying.barkeeper import _COUNTED as ANIMALS
from firmware_host.languages import language
from firmware_host.model.entries import Tag
from firmware_host.outputs.voice.counts import with_counts_in_words
from firmware_host.outputs.voice.names import sayable
from tests.command import ROOT
from tests.games.test_barkeeper import Room
from tests.table import Table

THINGS = {**CARDS, **ANIMALS, "dice": lambda n: _dice(n, 3)}
#: The number one as it is said alone, or two in Chinese.
UNINFLECTED = {"de": "aɪns", "es": "uno", "zh": "^ər"}
ROMAN = "oʊmən|øːmɪʃ"


@pytest.fixture(scope="module")
def heard():
    """Each line's phonemes from espeak-ng, and then from the copy of it that Piper has."""
    shutil.which("espeak-ng") or pytest.skip("needs espeak-ng: apt install espeak-ng")
    piper = EspeakPhonemizer()

    def phonemes(code, *lines):
        voice = {"en": "en-us", "zh": "cmn-latn-pinyin"}.get(code, code)
        command = ["espeak-ng", "-q", "--ipa", "-b", "1", "-v", voice]
        found = subprocess.check_output(command, input="\n".join(lines) + "\n", encoding="utf-8").splitlines()
        found += ["".join(map("".join, piper.phonemize(voice, line))) for line in lines]
        return [re.sub("[ˈˌʲ]", "", each).strip() for each in found if each.strip()]

    return phonemes


def aloud(code, count, thing):
    return with_counts_in_words(language(code)).say(THINGS[thing](count))


def said_in(name):
    given = json.loads((ROOT / "tests/inputs" / name).read_text("utf-8"))
    cards = [Tag(**row) for row in csv.DictReader(given.get("cards", ()))]
    room = Room(table := Table(2, names=given["names"], enrolled=cards), spoken=language(given["language"]))
    for command in given["console"]:
        verb, seat, *uid = command.split()
        if verb == "tap":  # this table has no wires, so the card is laid on its pad
            for is_down in (True, False):
                table.lay(int(seat), *uid, is_down)
                table.wait(0.5)
        else:
            table.console(command)
    table.wait(12)
    return given["language"], [words for _, words in room.made]


@pytest.mark.parametrize(
    ("code", "count", "thing", "words"),
    [
        ("en", 1, "spider", "1 spider"),
        ("de", 1, "spider", "eine Spinne"),
        ("de", 1, "rabbit", "ein Hase"),
        ("de", 1, "devil", "ein Teufel"),
        ("de", 101, "legs", "einhundertein Beine"),
        ("es", 1, "chicken", "un pollo"),
        ("es", 1, "mascot", "una mascota"),
        ("es", 1, "wings", "un ala"),
        ("es", 21, "dice", "veintiún dados con un 3"),
        ("es", 21, "spider", "veintiuna arañas"),
        ("es", 31, "legs", "treinta y una patas"),
        ("es", 200, "legs", "doscientas patas"),
        ("zh", 2, "fish", "两条鱼"),
        ("zh", 2, "devil", "两张恶魔"),
        ("zh", 2, "dice", "两个3点"),
        ("zh", 22, "wings", "二十二只翅膀"),
        ("zh", 102, "legs", "一百零二条腿"),  # espeak-ng says the figure as 120
    ],
)
def test_a_count_takes_the_form_that_its_noun_needs(code, count, thing, words):
    assert aloud(code, count, thing) == words


@pytest.mark.parametrize("code", UNINFLECTED)
def test_no_count_of_anything_sounds_as_it_would_without_its_noun(heard, code):
    counts = (0, 1, 2) if code == "zh" else (0, 1, 2, 21, 31, 101)
    lines = [aloud(code, n, thing) for thing in THINGS for n in counts if n < 4 or thing not in CARDS]
    lines = [line for line in lines if not line.startswith("101 mal")]  # there are only 30 dice
    assert [each for each in heard(code, *lines) if re.search(UNINFLECTED[code], each)] == []
    assert all(re.search(UNINFLECTED[code], each) for each in heard(code, "2" if code == "zh" else "1"))


def test_one_spider_is_found_in_german(heard):
    code, lines = said_in("voice-one-before-noun.json")
    assert [line for line in lines if "eine Spinne und" in line]
    assert not re.search("aɪns", str(heard(code, *lines)))


def test_otto_the_second_is_no_roman(heard):
    code, lines = said_in("voice-roman-name.json")
    assert re.fullmatch(r"The dice are rolled\. Otto [23] begins\.", *lines)
    assert not re.search(ROMAN, str(heard(code, *lines)))


def test_a_numeral_in_a_name_is_said_as_its_number_and_a_name_that_looks_like_one_is_kept(heard):
    changed = {
        "Henry VIII": "Henry 8",
        "LOUIS XIV": "Louis 14",
        "otto iii": "otto 3",
        "Otto Ⅱ": "Otto 2",
        "OttoII": "Otto 2",
        "Pius XI": "Pius 11",
        "XI": "Xi",
        "Bob XL": "Bob X L",
        "MÁXI": "Máxi",
    }
    names = changed | {name: name for name in ("Malcolm X", "DJ", "Xi", "Vi", "Liv", "Mix", "McVie", "Łivi")}
    assert {name: sayable(name, 1, "en") for name in names} == names
    for code in ("en", "de"):
        assert not re.search(ROMAN, str(heard(code, *names.values())))
        assert all(re.search(ROMAN, each) for each in heard(code, "Henry VIII"))
