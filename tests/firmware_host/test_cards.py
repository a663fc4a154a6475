import pytest

from firmware_host import Fault
from firmware_host.cards.card_list import read_card_list, write_card_list
from firmware_host.model.entries import Tag
from tests.command import complaint, liars_table

CLEAN = "uid,deck,card\n04A1B2C3D4E501,bar,queen\n04A1B2C3D4E502,bar,joker\n9EB36E66,grün,mascot\n"


def imported(folder, saved):
    return liars_table("cards", "import", "-", "--state", folder, stdin=saved)


def exported(folder):
    return liars_table("cards", "export", "--state", folder).stdout


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        ("Our cards;;\n;;\n" + CLEAN.replace(",", ";").replace("\n", "\n\n")).encode("cp1252"),
        CLEAN.replace("\n9E", "\n,,\nThe 2nd box,,\nUID,Deck,Card\n# grün\n9E").encode(),
        'Card, Note, UID, Deck\nQ,"a, b",04:a1:b2:c3:d4:e5:01,bar\n'
        "Ghosts,,0x4 0xA1 0xB2 0xC3 0xD4 0xE5 0x2,bar\n"
        "Mascot Worker,,9e b3 6e 66 , grün",
    ],
    ids=["bom", "excel unicode text", "title and semicolons", "titles between", "typed by hand"],
)
def test_a_list_is_read_however_it_was_saved(tmp_path, saved):
    assert imported(tmp_path, saved).stdout == "Enrolled 3 cards.\n"
    assert exported(tmp_path) == CLEAN


def test_an_import_adds_all_of_its_rows_or_none(tmp_path):
    imported(tmp_path, CLEAN)
    more = "04A1B2C3D4E503,bar,ace\n"
    assert complaint(imported(tmp_path, f"uid,deck,card\n{more}9EB36E66,bar,king")).startswith("-:3: ")
    assert exported(tmp_path) == CLEAN
    assert imported(tmp_path, CLEAN + more).stdout == "Enrolled 1 card; 3 known already.\n"
    assert exported(tmp_path) == CLEAN + more


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("4.12E+13,bar,ace", "a spreadsheet"),
        ('"4,12E+13",bar,ace', "a spreadsheet"),
        ("04A1B2C3D4E501,bar,ace", "on line 2 as the queen"),
        ("04A1B2C3D4E5G1,bar,ace", "not hex"),
        ("04A1B2C3D4E5F,bar,ace", "13 digits"),
        ("04A1B2C3D4E509,bar,ace,of spades", "more cells than the header"),
        ("08A1B2C3,bar,ace", "a phone"),
        ("04A1B2C3D4E509,bar,quen", 'Did you mean "queen"'),
        ("04A1B2C3D4E509,bar,unknown", "unknown card"),
        ("04A1B2C3D4E509,,ace", "no deck"),
        ("04A1B2C3D4E509", "no deck"),
        ("O4A1B2C3D4E509,,", "no deck"),
        ("04 a1 b2 c3", "no deck"),
        ("04A1B2C3D4E509,\x1b[2J,ace", "one line"),
    ],
)
def test_a_bad_row_is_named_with_its_cause(row, cause):
    with pytest.raises(Fault, match=f"list:5: .*{cause}"):
        read_card_list("list", CLEAN + row, {})


@pytest.mark.parametrize("last", ["ok", 'ok"'])
def test_a_stray_quote_swallows_no_row_in_silence(last):
    with pytest.raises(Fault, match="list:2: a quote"):
        read_card_list("list", f'uid,deck,card,note\n04A1B2C3,bar,q,"bent\n04A1B2C4,bar,k,{last}\n', {})
    assert read_card_list("list", 'uid,deck,card,note\n04A1B2C3,bar,q,"bent,\ntorn, worn, old"\n', {}).new


def test_a_list_without_a_header_is_refused():
    with pytest.raises(Fault, match="uid,deck,card"):
        read_card_list("list", CLEAN.partition("\n")[2], {})


def test_lost_zeros_are_warned_of_though_most_ids_lost_them():
    found = read_card_list("list", "uid,deck,card\n00123456AB,a,ace\n12345679,a,ace\n12345680,A,ace", {})
    assert len(found.warnings) == 2


def test_lost_leading_zeros_are_restored_with_a_warning():
    found = read_card_list("list", CLEAN + "4123456789012,bar,ace", {})
    assert ("04123456789012" in found.new, "leading zeros" in found.warnings[0]) == (True, True)


@pytest.mark.parametrize(
    "deck", ["=1+1", "'=x", "-a", "@b", "+c", "'tis", 'say "hi", all', "x'); DROP TABLE cards;--"]
)
def test_a_decks_name_stays_text_and_survives_the_round_trip(deck):
    tag = Tag("04A1B2C3D4E501", deck, "ace")
    text = write_card_list([tag])
    assert text.splitlines()[1][15] not in "=+-@"
    assert list(read_card_list("list", text, {}).new.values()) == [tag]


@pytest.mark.parametrize(
    ("deck", "written"),
    [
        ("007", "'007"),
        ("3/4", "'3/4"),
        ("1e5", "'1e5"),
        ("'1-2", "''1-2"),
        ("12", "12"),
        ("2nd", "2nd"),
        ("Jan 5", "'Jan 5"),
        ("$5", "'$5"),
        ("May", "May"),
    ],
)
def test_a_name_that_a_spreadsheet_would_rewrite_is_kept_as_text(deck, written):
    text = write_card_list([Tag("04A1B2C3D4E501", deck, "ace")])
    assert text.splitlines()[1] == f"04A1B2C3D4E501,{written},ace"
    assert read_card_list("list", text, {}).new["04A1B2C3D4E501"].deck == deck
