"""Lists of the numbers that a keyboard reader types, and lists that are still spreadsheets."""

import zipfile
from contextlib import closing

import pytest

from firmware_host import Fault
from firmware_host.cards.card_list import read_card_list
from firmware_host.model.entries import Tag
from firmware_host.model.id_forms import as_enrolled
from hardware.emulated.keyboard import EmulatedKeyboardReader
from tests.command import ROOT, Command, Running, Socket, complaint, liars_table, make_table

INPUTS = ROOT / "tests/inputs"


def typed(*cells, enrolled=()):
    text = "uid,deck,card\n" + "".join(f'"{cell}",bar,queen\n' for cell in cells)
    return read_card_list("list", text, {uid: Tag(uid, "bar", "queen") for uid in enrolled}, typed=True)


@pytest.fixture
def socket(stack, tmp_path):
    return stack.enter_context(closing(Socket(tmp_path / "usb-0:1-event-kbd", EmulatedKeyboardReader())))


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("typed-eight-digits.csv", ("0012762840", "12762841")),
        ("typed-facility-comma.csv", ("103,12632", "103, 12649")),
    ],
)
def test_the_cards_of_a_list_count_when_the_reader_types_them(socket, tmp_path, name, keys):
    run = make_table(tmp_path, ports=(socket.path, None), readers=["keyboard", None])
    assert liars_table("cards", "import", "--typed", INPUTS / name, *run[3:5]).returncode == 0
    with closing(Command("cards", "identify", *run[1:5])) as identify:
        identify.expect("Tap a card")
        socket.reader.send(socket.reader.keys(f"{keys[1]}\n"))
        identify.expect("King")
    with Running(run) as table:
        table.send("start liars-deck", "press 1 ok")
        [seat] = table.asked_to("play")
        for count, number in enumerate(keys, 1):
            socket.reader.send(socket.reader.keys(f"{number}\n"))
            table.until(lambda count=count: table.prompts[seat] == ("play", count))
        assert table.told("notice", "refused") == []


@pytest.mark.parametrize(
    ("cell", "uid"),
    [
        ("12762840", "0012762840"),
        ("840", "0000000840"),
        ("112762840", "0112762840"),
        ("4123456789012", "04123456789012"),
        ("00762840", "00762840"),
        ("12762840.0", "0012762840"),
        ("12762840,00", "0012762840"),
        ("12,762,840", "0012762840"),
        ("12.762.840,00", "0012762840"),
        ("12\u00a0762\u00a0840", "0012762840"),
        ("1.2762840E+07", "0012762840"),
        ("\uff18\uff14\uff10", "0000000840"),
        (";0012762840?", "0012762840"),
        ("0x7a31c05e", "7A31C05E"),
        ("103,12632", "10312632"),
        ("003, 00632", "00300632"),
        ("103 12632", "10312632"),
        ("00103.12632", "0010312632"),
        ("94,12632", "0009412632"),
    ],
)
def test_a_number_is_taken_in_any_form_that_keeps_its_digits(cell, uid):
    assert list(typed(cell).new) == [uid]


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("1.2E+07", "digits may be lost"),
        ("1,27628E+07", "digits may be lost"),
        ("12762840.5", "digits may be lost"),
        ("36130000000000000.0", "digits may be lost"),
        ("103,632", "facility code and number .* 0006750840"),
        ("0006762840 103,12632", "facility code and number .* 0006762840"),
    ],
)
def test_and_is_refused_if_it_may_have_lost_some(cell, cause):
    with pytest.raises(Fault, match=f"list:2: .*{cause}"):
        typed(cell)


def test_the_printed_form_is_named_wherever_it_appears():
    [warning] = typed("103,12632", "103,12649").warnings
    assert ("facility code" in warning, "0006762840" in warning) == (True, True)
    for row in ('"103,12632",bar,queen', "103,12632,bar,queen"):
        with pytest.raises(Fault, match="facility code and number"):
            read_card_list("list", f"uid,deck,card\n{row}", {})


@pytest.mark.parametrize(
    ("stored", "read"),
    [
        ("12762840", "0012762840"),
        ("0004123456", "04123456"),
        ("1234567890", "00001234567890"),
        ("00050007312945", "0007312945"),  # from a reader that types % first
    ],
)
def test_a_stored_id_matches_its_number_and_is_not_enrolled_again(stored, read):
    found = typed(read, enrolled=[stored])
    assert (as_enrolled(read, {stored}), found.new, found.known) == (stored, {}, 1)


def test_other_ids_are_not_taken_for_it():
    enrolled = {"12762840", "0012762840", "007A31C05E", "0127628410"}
    for uid in ("12762840", "0012762840", "7A31C05E", "0012762841"):
        assert as_enrolled(uid, enrolled) == uid


def zipped(file, member, size=100):
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(member, b"uid,deck,card\n" + bytes(size))


@pytest.mark.parametrize(
    ("name", "save"),
    [
        ("cards.xlsx", lambda file: zipped(file, "[Content_Types].xml")),
        ("renamed.csv", lambda file: zipped(file, "mimetype")),
        ("large.numbers", lambda file: zipped(file, "Index/Document.iwa", 3 << 20)),
        ("package.numbers", lambda file: file.mkdir()),
        ("cards.xls", lambda file: file.write_bytes(bytes.fromhex("D0CF11E0A1B11AE1") + bytes(504))),
        ("web.xls", lambda file: file.write_text("<html><table><tr><td>uid</td></tr></table></html>")),
    ],
)
def test_a_spreadsheet_is_told_to_be_saved_as_csv(tmp_path, name, save):
    save(tmp_path / name)
    assert "as CSV" in complaint(liars_table("cards", "import", tmp_path / name, "--state", tmp_path / "s"))
