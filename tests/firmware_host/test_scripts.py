"""Names in other scripts than the table's own type."""
# ruff: noqa: RUF001

import subprocess
import sys

import pytest
from PIL import ImageChops

from firmware_host.model.view import Standing, View
from firmware_host.outputs.font import HEIGHT
from firmware_host.outputs.lettering import HEADLINES, cut, text, wrap
from firmware_host.outputs.scripts import runs, shaped, undrawable
from tests.legibility import missing_from
from tests.table import liars_deck

NAMES = (
    *("Nguyễn", "Łukasz", "Ζωή", "Андрей", "გიორგი", "张伟", "張麗華", "さくら", "김민준"),
    *("فاطمة", "پریسا", "יוסף", "น้ำผึ้ง", "लक्ष्मी", "Արամ", "முருகன்", "অর্জুন"),
)

pytestmark = pytest.mark.usefixtures("a_pis_fonts")


def glyphs(run):
    return [glyph.id for glyph in shaped(run)[1]]


@pytest.mark.parametrize("name", NAMES)
def test_a_name_draws_within_a_row_and_is_on_the_next_players_screen(name):
    assert undrawable(name) == ""
    assert text(name).height == HEIGHT
    assert len({text(letter).tobytes() for letter in name if letter.isalpha()}) > 1  # no row of boxes
    table = liars_deck(2, names=(name, "Bob"))
    assert name in table.screen(2)
    assert missing_from(table.views[2]) == []


def test_no_two_vietnamese_vowels_look_alike():
    vowels = "aàáảãạăằắẳẵặâầấẩẫậeèéẻẽẹêềếểễệiìíỉĩịoòóỏõọôồốổỗộơờớởỡợuùúủũụưừứửữựyỳýỷỹỵ"
    assert len({(text(each).size, text(each).tobytes()) for each in vowels}) == len(vowels)


def test_hebrew_runs_from_right_to_left_within_a_sentence():
    assert runs("a בן דוד?") == ["a", " ", "בן דוד", "?"]
    assert glyphs("בן דוד") == [glyphs(letter)[0] for letter in reversed("בן דוד")]


def test_arabic_letters_join():
    name = text("محمد")
    assert all(name.crop((x, 0, x + 1, name.height)).getbbox() for x in range(name.width))
    assert glyphs("محمد")[-1] != glyphs("م")[0]


def test_devanagari_puts_its_short_i_before_the_consonant():
    assert glyphs("कि")[1:] == glyphs("क")


def test_a_name_from_right_to_left_is_cut_at_its_left_end():
    short = cut("אברהם בן דוד הלוי", 40)
    assert runs(short) == [short]
    assert glyphs(short)[0] == shaped(short)[0].shaper.get_nominal_glyph(ord("."))


@pytest.mark.parametrize("width", range(36, 100, 7))
def test_chinese_wraps_anywhere_but_beside_its_punctuation(width):
    words = "轮到你了，请把牌放在读卡器上。（然后）按OK确认！"
    lines = wrap(words, width)
    assert "".join(lines) == words
    assert max(text(line).width for line in lines) <= width
    assert not any(line[0] in "，。）！K" or line[-1] == "（" for line in lines)


def test_a_larger_size_draws_chinese_larger_and_not_thicker():
    assert [text("赢", size).width for size in HEADLINES] == sorted(
        (text("赢", s).width for s in HEADLINES), reverse=True
    )
    assert not ImageChops.difference(*(text("赢", size) for size in HEADLINES[-2:])).getbbox()


def test_a_long_headline_and_a_long_hint_wrap():
    hint = "die letzte Ansage wieder zurücknehmen"
    view = View(Standing(1, "Ann"), headline=("Wer hat zuletzt etwas geboten?",), buttons=(("OK", hint),))
    assert missing_from(view) == []


@pytest.mark.parametrize(
    "name", ["\u0301", "\u200d", "a\u202eb", "😀\ufe0f", "\x00", "\u0e49" * 60, "\u3000"]
)
def test_odd_characters_break_no_screen(name):
    assert [text(name, size).height for size in HEADLINES] == [text("A", size).height for size in HEADLINES]


def test_western_names_load_no_font():
    code = """
import sys
from firmware_host.outputs.lettering import text
text("¿Zoë, François, Jürgen Groß, Iñigo?")
sys.exit("uharfbuzz" in sys.modules)"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
