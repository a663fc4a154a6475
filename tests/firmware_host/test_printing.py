"""The PDFs are made as a user makes them, turned into pictures by PDFium, and measured."""

import errno
import json
import os
import re
from collections import Counter
from itertools import groupby, pairwise
from pathlib import Path

import pypdfium2
import pytest
import zxingcpp
from click.testing import CliRunner
from PIL import Image, ImageChops

from firmware_host import Fault, service
from firmware_host.cli import liars_table
from firmware_host.config import OwnersChoices
from firmware_host.model.entries import Preferences
from firmware_host.model.wifi import Network, WifiChoices
from firmware_host.printing import sizes
from firmware_host.printing.fonts import is_western
from firmware_host.printing.revolver import FLAG
from firmware_host.printing.sheets import GREY, RED
from firmware_host.storage import FILES
from firmware_host.storage.folder import open_state
from firmware_host.storage.settings import Keys, Settings
from firmware_host.web import network
from tests import command
from tests.web.networks import HOME, on

KEYS = Keys("joinkey234", "theownerskey2345", 8080, lan=True)
ADDRESS = "http://192.168.1.23:8080/join#joinkey234"
OWN, ON_ITS_OWN = Network("Liars Table 4821", "k7mq2xhw9tfa"), on("wlan0 10.42.0.1/24")
AWAY = "http://10.42.0.1:8080/join#joinkey234"
PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}
SHEETS = {
    "liars-deck": 3,
    "mats": 2,
    "labels": 1,
    "players": 1,
    "players-phones": 1,
    "join": 1,
    "revolver": 1,
}
POINT = 25.4 / 72
FINE = 20  # pixels to a millimetre


@pytest.fixture(autouse=True, scope="module")
def on_a_home_network():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(network, "look", lambda: HOME)
        yield


def run(*arguments):
    words, defaults = list(map(str, arguments)), {"print": {"paper": "a4"}}  # whatever the region
    done = CliRunner().invoke(liars_table, words, catch_exceptions=False, default_map=defaults)
    assert done.exit_code == 0, done.output
    return done.output


def make_state(folder, stored=KEYS):
    with open_state(folder / "state") as database:
        if stored:
            Settings(database).save_keys(stored)
    return folder / "state"


def make_config(folder, top='board = "simulated"', names=("Ann", "Bob")):
    seats = "".join(f'[[seat]]\nname = "{name}"\n' for name in names)
    (folder / "table.toml").write_text(f"{top}\n{seats}", "utf-8")
    return folder / "table.toml"


@pytest.fixture(scope="module", params=PAPERS)
def paper(request):
    return request.param


@pytest.fixture(scope="module")
def printed(paper, tmp_path_factory, on_a_home_network):
    folder = tmp_path_factory.mktemp(paper)
    run("print", "--paper", paper, "--to", folder, "--state", make_state(folder))
    return {what: pypdfium2.PdfDocument(folder / f"{what}-{paper}.pdf") for what in SHEETS}


def picture(page, to_a_millimetre):
    return page.render(scale=to_a_millimetre * POINT).to_pil().convert("L")


def ink(page, to_a_millimetre=4):
    """Left, top, right and bottom, in millimetres."""
    return [at / to_a_millimetre for at in ImageChops.invert(picture(page, to_a_millimetre)).getbbox()]


def marks(image, box, darker_than=160):
    """Along a box that is one pixel thick: each dark stretch's start and end, in millimetres."""
    found, at = [], 0
    for dark, pixels in groupby(image.crop(box).tobytes(), lambda shade: shade < darker_than):
        start, at = at, at + len(list(pixels))
        if dark:
            found.append((start / FINE, at / FINE))
    return found


def middles(stretches):
    return [(start + end) / 2 for start, end in stretches]


def words(document):
    return " ".join(word for page in document for word in page.get_textpage().get_text_range().split())


def test_every_sheet_has_its_papers_size_and_keeps_off_the_margins(printed, paper):
    assert {what: len(document) for what, document in printed.items()} == SHEETS
    for what, document in printed.items():
        for page in document:
            width, height = (side * POINT for side in page.get_size())
            assert sorted((width, height)) == pytest.approx(PAPERS[paper], abs=0.05)
            left, top, right, bottom = ink(page)
            assert min(left, top, width - right, height - bottom) >= 7, what


@pytest.mark.parametrize("what", SHEETS)
@pytest.mark.campaign(sample=3)
def test_the_scale_bar_is_100_mm_and_4_inches(printed, what):
    for page in printed[what]:
        image, foot = picture(page, FINE), round(ink(page)[3] * FINE)
        rows = [marks(image, (0, y, image.width, y + 1)) for y in range(foot - 8 * FINE, foot)]
        bars = [end - start for row in rows for start, end in row if end - start > 50]
        assert (bars[0], bars[-1]) == pytest.approx((100, 101.6), abs=0.2)


def test_a_card_is_63_by_88_mm_with_a_25_mm_circle_in_its_middle(printed):
    page = printed["liars-deck"][0]
    image = picture(page, FINE)
    left, top = (round((at + 1) * FINE) for at in ink(page)[:2])
    across = middles(marks(image, (0, top, image.width, top + 1)))
    down = middles(marks(image, (left, 0, left + 1, image.height)))[:3]
    assert [b - a for a, b in pairwise(across)] == pytest.approx([63] * 4, abs=0.1)
    assert [b - a for a, b in pairwise(down)] == pytest.approx([88] * 2, abs=0.1)

    # The circle is the only white on the band across the card.
    x, y = (across[0] + 31.5) * FINE, (down[0] + 44) * FINE
    band = image.crop([round(at) for at in (x - 15 * FINE, y - 13 * FINE, x + 15 * FINE, y + 13 * FINE)])
    circle = [at / FINE for at in band.point(lambda shade: 255 * (shade == 255)).getbbox()]
    assert circle == pytest.approx([2.5, 0.5, 27.5, 25.5], abs=0.2)


def test_a_mat_cut_along_its_dashes_fits_the_kits_tray_with_its_circle_in_the_middle(printed):
    page = printed["mats"][0]
    right, top = page.get_width() * POINT / 2, ink(page)[1] + 2.8  # of the first mat
    whole = page.render(scale=FINE * POINT).to_pil()
    mat = whole.crop([round(at * FINE) for at in (right - 88, top + 12, right - 5, top + 108)])

    def box(colour):
        others = ImageChops.difference(mat, Image.new(mat.mode, mat.size, colour)).convert("L")
        return [at / FINE for at in others.point(lambda shade: 255 * (shade < 2)).getbbox()]

    dashes, circle = box(GREY), box(RED)
    for axis in (0, 1):
        cut = dashes[axis + 2] - dashes[axis]
        assert sizes.TRAY[axis] - 4 < cut < sizes.TRAY[axis] - 1
        assert circle[axis + 2] - circle[axis] == pytest.approx(sizes.TAG + 0.9, abs=0.2)  # with its line
        assert circle[axis] + circle[axis + 2] == pytest.approx(dashes[axis] + dashes[axis + 2], abs=0.2)


def test_the_deck_is_whole_and_says_that_ordinary_cards_will_do(printed):
    text = words(printed["liars-deck"])
    at_both_ends = Counter(re.findall("QUEEN|KING|ACE|JOKER|DEVIL", text))
    assert at_both_ends == {"QUEEN": 12, "KING": 12, "ACE": 12, "JOKER": 4, "DEVIL": 2}
    assert "Ordinary playing cards will do" in text


def tally(text):
    return Counter(re.findall("[A-Za-z]+", text))


def test_the_players_page_has_every_word_of_the_manuals(printed):
    written = re.sub("<!--.*-->", "", (command.ROOT / "docs/players.md").read_text("utf-8"))
    assert not tally(written) - tally(words(printed["players"]))


def test_the_page_for_phones_has_the_same_rules_and_no_word_of_a_panel(printed):
    _, rules, _ = re.split("<!--.*-->", (command.ROOT / "docs/players.md").read_text("utf-8"))
    own = re.sub(r"(?m)^\[.*", "", (command.ROOT / "docs/players-phones.md").read_text("utf-8"))
    on_paper = tally(words(printed["players-phones"]))
    assert not tally(own + rules) - on_paper
    assert not on_paper.keys() & {"NEXT", "OK", "pad"}


@pytest.mark.parametrize("page", ["players", "players-phones"])
def test_the_players_page_has_the_owners_animals(tmp_path, page):
    with open_state(tmp_path / "state") as database:
        rules = {"why-you-lying": {"animals": {"fish": {"legs": 12}}}}
        Settings(database).save_owners_choices(OwnersChoices(rules=rules))
    run("print", page, "--paper", "a4", "--to", tmp_path, "--state", tmp_path / "state")
    assert "legs 2 4 2 12 8 6" in " ".join(words(pypdfium2.PdfDocument(tmp_path / f"{page}-a4.pdf")).split())


@pytest.fixture
def with_its_own_wifi(tmp_path, monkeypatch):
    """The state folder of an installed table."""
    with open_state(state := make_state(tmp_path)) as database:
        Settings(database).save_wifi(WifiChoices(OWN))
    monkeypatch.setattr(service, "STATE", state.resolve())
    monkeypatch.setattr(service, "OWN_WIFI", state)
    return state


@pytest.mark.parametrize(
    ("now", "more_sheets"),
    [(HOME, [[ADDRESS] * 2]), (ON_ITS_OWN, []), (on(), [])],
    ids=["home", "own", "none"],
)
def test_a_table_with_its_own_wifi_always_has_a_card_for_that(
    with_its_own_wifi, monkeypatch, now, more_sheets
):
    monkeypatch.setattr(network, "look", lambda: now)
    run("print", "join", "--to", with_its_own_wifi.parent, "--state", with_its_own_wifi)
    document = pypdfium2.PdfDocument(with_its_own_wifi.parent / "join-a4.pdf")
    codes = [sorted(code.text for code in zxingcpp.read_barcodes(picture(page, 4))) for page in document]
    assert codes == [[OWN.code, OWN.code, AWAY, AWAY], *more_sheets]
    assert f"{OWN.name} Password: {OWN.password}" in words(document)


def test_address_tells_of_the_tables_own_wifi(with_its_own_wifi, monkeypatch):
    def told():
        return json.loads(run("address", "--state", with_its_own_wifi, "--json")), run(
            "address", "--state", with_its_own_wifi
        )

    found, said = told()
    assert (found["address"], found["own_wifi"]["address"], found["own_wifi"]["in_use"]) == (
        ADDRESS,
        AWAY,
        False,
    )
    assert said.index(ADDRESS) < said.index(OWN.password) < said.index(AWAY)
    monkeypatch.setattr(network, "look", lambda: ON_ITS_OWN)
    found, said = told()
    assert (found["address"], found["own_wifi"]["code"], found["own_wifi"]["in_use"]) == (
        AWAY,
        OWN.code,
        True,
    )
    assert said.index(OWN.password) < said.index(AWAY)
    monkeypatch.setattr(
        service, "OWN_WIFI", with_its_own_wifi / "not there"
    )  # as on a laptop, after a restore
    found, said = told()
    assert (found["own_wifi"], OWN.password in said) == (None, False)


def test_both_faces_of_the_join_card_scan_as_the_players_address(printed):
    codes = zxingcpp.read_barcodes(picture(printed["join"][0], 4))
    assert [code.text for code in codes] == [ADDRESS, ADDRESS]
    assert ADDRESS in words(printed["join"])


def test_the_owners_key_is_on_no_sheet(printed):
    assert not [what for what, document in printed.items() if KEYS.owner in words(document)]


@pytest.mark.parametrize(
    "stored", [KEYS, Keys(KEYS.join, KEYS.owner)], ids=["after it has served", "before it has"]
)
def test_the_card_has_what_the_command_address_shows(tmp_path, stored):
    config = make_config(tmp_path, 'board = "simulated"\nphones = true\nlan = true\nweb = 8123')
    table = "--config", config, "--state", make_state(tmp_path, stored)
    assert KEYS.owner not in run("print", "join", "--to", tmp_path, *table)
    (address,) = re.findall(r"or open: (\S+)", run("address", *table))
    assert address in words(pypdfium2.PdfDocument(tmp_path / "join-a4.pdf"))


def test_the_flags_faces_have_its_size_and_the_word_keeps_3_mm_from_their_ends(printed):
    width, height = FLAG
    red, green, _ = printed["revolver"][0].render(scale=FINE * POINT).to_pil().convert("RGB").split()
    left, top, right, bottom = ImageChops.subtract(red, green).point(lambda by: 255 * (by > 170)).getbbox()
    assert ((right - left) / FINE, (bottom - top) / FINE) == pytest.approx((2 * width, 4 * height), abs=0.2)
    face = red.crop((left, top, left + round(width * FINE), top + round(height * FINE)))
    begins, _, ends, _ = (at / FINE for at in face.point(lambda shade: 255 * (shade < 100)).getbbox())
    assert (begins, width - ends) == pytest.approx((4, 4), abs=1)
    assert "".join(words(printed["revolver"]).split()).count("BANG") >= 8


def test_names_are_printed_shortened_or_left_to_be_written(tmp_path):
    config = make_config(tmp_path, names=("Zoe\u0308 <b>&", "Šárka", "Ann\ue5ff\U0010fffc", "W" * 64))
    said = run("print", "mats", "labels", "--config", config, "--to", tmp_path)
    assert re.findall(r"so seat (\d) has a line", said) == ["3"]
    for what in ("mats", "labels"):
        document = pypdfium2.PdfDocument(tmp_path / f"{what}-a4.pdf")
        assert all(each in words(document) for each in ("Zoë <b>&", "Šárka", "Seat 3", "WWW…"))
        assert "Seat 5" not in words(document)
        assert ink(document[0])[2] < 203


@pytest.mark.parametrize("name", ["Łukasz", "Дмитрий", "小明", "عبد الله", "प्रिया", "さくら" * 21])
def test_a_name_in_another_script_is_printed_within_its_label(tmp_path, name, a_pis_fonts):
    def label(name):
        config = make_config(tmp_path, names=(name, "Bob"))
        assert "a line to write" not in run("print", "labels", "--config", config, "--to", tmp_path)
        return pypdfium2.PdfDocument(tmp_path / "labels-a4.pdf")[0].render(72 / 25.4).to_pil()

    left, top, right, bottom = ImageChops.difference(label(name), label(".")).getbbox()
    assert 40 < right - left < 62 * 8.1  # 8 pixels to the millimetre
    assert 12 < bottom - top < 9 * 8


def test_the_sheets_have_no_character_that_helvetica_lacks(printed):
    assert [what for what, document in printed.items() if not is_western(words(document))] == []


@pytest.mark.linux  # others keep their region elsewhere
@pytest.mark.parametrize(
    ("setting", "locale", "size"),
    [("LC_PAPER", "es_MX.UTF-8", "letter"), ("LC_PAPER", "en_GB.UTF-8", "a4"), ("LANG", "en_US.UTF-8", "a4")],
)
def test_the_paper_is_that_of_the_region(tmp_path, monkeypatch, setting, locale, size):
    monkeypatch.delenv("LC_PAPER", raising=False)
    monkeypatch.setenv(setting, locale)
    CliRunner().invoke(liars_table, ["print", "labels", "--to", str(tmp_path)])
    assert [file.name for file in tmp_path.glob("*.pdf")] == [f"labels-{size}.pdf"]


def test_a_pdf_that_is_open_on_windows_is_asked_to_be_closed(tmp_path, monkeypatch):
    def refuse(new, old):
        raise PermissionError(errno.EACCES, "Access is denied", str(new), None, str(old))

    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(Fault, match="Close any program that has it open"):
        run("print", "labels", "--to", tmp_path)


def test_a_table_with_one_shared_reader_gets_one_mat(tmp_path):
    config = make_config(tmp_path, 'board = "none"\nphones = true\nlan = true\nweb = 8080')
    run("print", "mats", "--config", config, "--to", tmp_path)
    text = words(pypdfium2.PdfDocument(tmp_path / "mats-a4.pdf"))
    assert (text.count("TAP"), text.count("Everybody's pad")) == (1, 1)


@pytest.mark.parametrize(
    ("phones", "stored", "why"),
    [
        ("phones = false", KEYS, "does not let phones in"),
        ('phones = "menu"', KEYS, "phones are off"),
        (None, None, "has no QR code yet"),
        (None, Keys("a", "b", 8080, lan=False), "no phone can reach"),
    ],
)
def test_a_join_card_that_would_not_work_is_refused(tmp_path, phones, stored, why):
    config = ("--config", make_config(tmp_path, f'board = "simulated"\n{phones}')) if phones else ()
    with pytest.raises(Fault, match=why):
        run("print", "labels", "join", "--to", tmp_path, "--state", make_state(tmp_path, stored), *config)
    assert not list(tmp_path.glob("*.pdf"))


def test_phones_that_the_menu_switched_on_get_their_card_while_the_table_runs(tmp_path):
    config = make_config(tmp_path, 'board = "simulated"\nphones = "menu"')
    with open_state(state := make_state(tmp_path), as_daemon=True) as database:
        Settings(database).save_preferences(Preferences(phones=True))
        run("print", "join", "--to", tmp_path, "--state", state, "--config", config)
    assert ADDRESS in words(pypdfium2.PdfDocument(tmp_path / "join-a4.pdf"))


def test_damaged_data_gives_an_error(tmp_path):
    for name in FILES:
        (tmp_path / name).write_bytes(b"not a database" * 500)
    with pytest.raises(Fault, match=re.escape(str(tmp_path))):
        run("print", "join", "--to", tmp_path, "--state", tmp_path)


def test_with_no_table_it_makes_the_rest_and_says_why(tmp_path):
    done = command.liars_table(
        "print", "--paper", "a4", "--to", tmp_path / "new/folder", "--state", tmp_path / "none"
    )
    files = {tmp_path / f"new/folder/{what}-a4.pdf" for what in SHEETS if what != "join"}
    assert done.returncode == 0
    assert set(map(Path, re.findall("Wrote (.*)", done.stdout))) == files
    assert {path for path in tmp_path.rglob("*") if path.is_file()} == files
    for news in ('Left out "join": there is no table', "Print at 100%", "ordinary playing cards will do"):
        assert news in done.stdout


def test_an_unknown_name_gets_the_nearest(tmp_path):
    done = CliRunner().invoke(liars_table, ["print", "mats", "lables", "--to", str(tmp_path)])
    assert done.exit_code == 2
    assert 'Did you mean "labels"?' in done.output
    assert not list(tmp_path.iterdir())


def test_the_help_names_all_that_can_be_printed():
    assert re.findall(r"^    ([a-z-]+)  ", run("print", "--help"), re.MULTILINE) == list(SHEETS)


def test_a_file_in_the_folders_place_gives_an_error(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(Fault, match=r"file is not a folder\)\. Give --to"):
        run("print", "labels", "--to", tmp_path / "file")


def test_a_full_disk_leaves_the_earlier_pdf_and_no_half_of_one(tmp_path, monkeypatch):
    def fill_up(path, data):
        path.write_text("half")
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    (tmp_path / "labels-a4.pdf").write_text("earlier")
    monkeypatch.setattr(Path, "write_bytes", fill_up)
    with pytest.raises(Fault, match="No space left"):
        run("print", "labels", "--to", tmp_path)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"labels-a4.pdf": "earlier"}
