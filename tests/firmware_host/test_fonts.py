"""A computer that has few fonts, or none, or broken ones."""

import shutil
import subprocess
import sys
from pathlib import Path

import pypdfium2
import pytest
import reportlab

from firmware_host.outputs import system_fonts
from tests.command import ROOT, liars_table

pytestmark = pytest.mark.linux  # only its font folders can be moved

VERA = Path(reportlab.__file__).parent / "fonts/Vera.ttf"  # it has Ł, and no other script


@pytest.fixture(autouse=True)
def fonts(tmp_path, monkeypatch):
    """The computer's only folder of fonts."""
    for name in ("HOME", "XDG_DATA_HOME", "XDG_DATA_DIRS"):
        monkeypatch.setenv(name, str(tmp_path))
    (tmp_path / "fonts").mkdir()
    return tmp_path / "fonts"


@pytest.fixture
def table(tmp_path):
    def do(*command, names=("Zoë", "Bob"), language="en"):
        seats = "".join(f'[[seat]]\nname = "{name}"\n' for name in names)
        config = tmp_path / "table.toml"
        config.write_text(f'board = "simulated"\nlanguage = "{language}"\n{seats}', "utf-8")
        done = liars_table(*command, "--config", config, afresh=True)
        assert done.returncode == 0, done.stderr
        return done.stdout + done.stderr

    return do


def test_check_names_what_will_not_draw_and_the_package_that_has_it(table):
    said = table("check", names=("Zoë", "张伟张", "Ωมሰ", "Ann🦄"), language="zh")
    chinese, second, third, fourth = (line for line in said.splitlines() if line.startswith("Warning"))
    assert "will be in English" in chinese
    assert "cannot draw 张 (U+5F20), 伟 (U+4F1F) in the name of seat 2" in second
    assert all("(sudo apt install fonts-wqy-zenhei)" in line for line in (chinese, second))
    assert "install fonts-dejavu-core fonts-noto-core fonts-noto-ui-core)" in third
    assert fourth.endswith("Spell the name another way.")


def test_the_doctor_says_so_too(table):
    assert "fonts-wqy-zenhei" in table("doctor", "screens", "--json", language="zh")


def test_screens_that_cannot_be_in_chinese_are_in_english_and_the_log_says_so_once():
    code = """
from firmware_host.outputs.parts import _draw
from tests.table import liars_deck
view = liars_deck(2, names=("Ann", "\\u03a9")).views[1]
assert _draw(view, "", "zh").image == _draw(view, "", "zh").image == _draw(view, "", "en").image
assert _draw(view, "", "de").image != _draw(view, "", "en").image"""
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, check=True)
    name, chinese = done.stderr.splitlines()
    assert ("fonts-dejavu-core" in name, "fonts-wqy-zenhei" in chinese) == (True, True)


def test_with_no_font_western_names_print_and_others_get_a_line(table, tmp_path):
    said = table("print", "labels", "--to", tmp_path, names=("Zoë", "Дмитрий"))
    assert "seat 2 has a line to write the name on. Install a font that has them (sudo apt install f" in said
    (pdf,) = tmp_path.glob("*.pdf")
    assert "Zoë" in pypdfium2.PdfDocument(pdf)[0].get_textpage().get_text_range()


def test_any_font_will_do_wherever_it_lies_and_broken_ones_are_passed_over(table, fonts, tmp_path):
    (fonts / "DejaVuSans.ttf").write_bytes(b"not a font")
    (fonts / "arial.ttf").touch()
    (fonts / "segoeui.ttf").symlink_to("nowhere")
    shutil.copy(VERA, fonts / "LastResort.otf")
    assert "U+0141" in table("check", names=("Łukasz", "Bob"))
    (fonts / "my 字体").mkdir()
    shutil.copy(VERA, fonts / "my 字体/WQY-ZENHEI.TTC")  # which lacks the face that is preferred
    assert "Warning" not in table("check", names=("Łukasz", "Bob"))
    assert "a line to write" not in table("print", "labels", "--to", tmp_path, names=("Łukasz", "Bob"))


@pytest.mark.parametrize("system", ["win32", "darwin"])
def test_only_linux_is_told_of_apt(monkeypatch, system):
    monkeypatch.setattr(sys, "platform", system)
    assert system_fonts.how_to_get("张") == "Install a font that has them, such as one of Google's Noto fonts"
