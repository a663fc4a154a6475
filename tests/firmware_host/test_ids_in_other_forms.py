"""Card lists whose ids are decimal, cut short or reversed: the warnings, and putting the deck right."""

import random
from contextlib import closing
from functools import reduce
from operator import xor
from pathlib import Path

import pytest
from msgspec.structs import replace

from firmware_host import Fault
from firmware_host.cards.card_list import read_card_list, write_card_list
from firmware_host.model.entries import Tag
from hardware.emulated.keyboard import EmulatedKeyboardReader, in_decimal
from tests.command import Command, Running, Socket, complaint, json_lines, liars_table, make_table, tap_until
from tests.table import Table, liars_deck

INPUTS = Path(__file__).parent.parent / "inputs"
FACES = ["queen"] * 6 + ["king"] * 6 + ["ace"] * 6 + ["joker"] * 2


def deck(first="04", size=7, seed=0):
    rng = random.Random(seed)
    return [Tag(first + rng.randbytes(size - len(first) // 2).hex().upper(), "bar", face) for face in FACES]


def listed(tags, form):
    return [replace(tag, uid=form(bytes.fromhex(tag.uid)).upper()) for tag in tags]


def backwards(uid):
    return uid[::-1].hex()


def printed(uid):
    return f"{int.from_bytes(uid[-4:]):010}"


def first_part(uid):
    return "88" + uid[:3].hex()


def summed(uid):
    return uid.hex() + f"{reduce(xor, uid):02x}"


def warnings(text, **options):
    return read_card_list("list", text, {}, **options).warnings


@pytest.mark.parametrize(
    ("file", "words"),
    [
        ("decimal-ids.csv", "decimal number"),
        ("cut-short-id.csv", "first part of a longer id"),
        ("reversed-ids.csv", "reversed"),
    ],
)
def test_lists_that_people_have_posted_get_one_warning(file, words):
    [warning] = warnings((INPUTS / file).read_text())
    assert (warning.startswith("list:2: "), words in warning) == (True, True)


@pytest.mark.parametrize("enrolled", [[], deck()])
def test_twelve_digits_are_not_blamed_on_leading_zeros(enrolled):
    with pytest.raises(Fault, match="checksum, in which case the id is 0700673158; or a decimal") as refusal:
        read_card_list(
            "list", (INPUTS / "twelve-digit-ids.csv").read_text(), {tag.uid: tag for tag in enrolled}
        )
    assert "zeros" not in str(refusal.value)


@pytest.mark.parametrize(
    ("tags", "form", "words"),
    [
        (deck(), backwards, "reversed"),
        (deck("0A00", 5), backwards, "reversed"),
        (deck("0A00", 5), printed, "decimal"),
        (deck(), first_part, "cut short"),
        (deck(), lambda uid: summed(bytes.fromhex(first_part(uid))), "cut short"),
        (deck(), lambda uid: uid[:4].hex(), "cut short"),
        (deck("9E", 4), summed, "checksum"),
    ],
)
def test_each_form_is_warned_of(tags, form, words):
    assert [words in warning for warning in warnings(write_card_list(listed(tags, form)))] == [True]


@pytest.mark.parametrize(("first", "size"), [("04", 7), ("1D", 7), ("0A00", 5), ("9E", 4), ("04", 10)])
def test_true_ids_are_not(first, size):
    assert [each for seed in range(50) for each in warnings(write_card_list(deck(first, size, seed)))] == []


def test_a_keyboard_readers_numbers_are_imported_even_without_their_zeros():
    text = "uid,deck,card\n6762840,bar,queen\n11982773,bar,king\n0009334109,bar,ace"
    found = read_card_list("list", text, {}, typed=True)
    assert (list(found.new), found.warnings) == (["0006762840", "0011982773", "0009334109"], [])


def test_a_reversed_deck_is_named_in_a_game_and_put_right_at_once_in_the_lobby():
    tags = deck()
    table = liars_deck(2, enrolled=[*listed(tags[:-1], backwards), tags[-1]])
    table.tap(1, tags[0])
    assert "Tag enrolled reversed" in table.screen(1)
    assert table.events("notice") == [
        {"event": "notice", "text": "Tag enrolled reversed. Fix it in the lobby"}
    ]
    table.console("end")
    table.wait(5)
    assert "Some ids are wrong" in table.screen(2)
    table.menu(2)
    table.ok(2)
    table.ok(2)
    assert "19 of 20" in table.screen(2)
    table.present(2, tags[-1])
    assert ("All done!" in table.screen(2), set(table.register.tags().values())) == (True, set(tags))
    assert "Some ids are wrong" not in table.screen(1)


@pytest.mark.parametrize(("tags", "form"), [(deck(), first_part), (deck("0A00", 5), printed)])
def test_ids_that_have_lost_bytes_are_put_right_by_a_tap_each(tags, form):
    table = Table(enrolled=(wrong := listed(tags, form))).ask_for(1, "What is")
    table.present(1, tags[3])
    assert ("Put it right?" in table.screen(1), list(table.register.tags().values())) == (True, wrong)
    table.ok(1)
    table.present(1, deck(seed=1)[0])
    assert "Not a card of this deck" in table.screen(1)
    table.present(1, *tags)
    assert ("All done!" in table.screen(1), set(table.register.tags().values())) == (True, set(tags))


def test_a_deck_of_true_ids_is_put_right_for_a_reader_that_types_decimal():
    tags = deck("0A00", 5)
    table = Table(enrolled=tags).ask_for(1, "Check", "Bar")
    table.present(1, listed(tags, printed)[0])
    table.ok(1)
    assert set(table.register.tags().values()) == set(listed(tags, printed))


@pytest.mark.linux
def test_a_keyboard_reader_is_found_by_setup_and_plays_with_a_list_of_its_numbers(stack, tmp_path):
    reader, tags = EmulatedKeyboardReader(in_decimal), deck("0A00", 5)
    socket = stack.enter_context(closing(Socket(tmp_path / "usb-0:1-event-kbd", reader)))
    run = make_table(tmp_path, readers=[None, None])
    with closing(Command("setup", *run[1:5], "--port", socket.path, terminal=True)) as setup:
        setup.expect("Find seat 1")
        tap_until(reader, lambda: setup.has_said("Find seat 2"))
        setup.type("0006762840\n")  # as it does too, while it is not grabbed
        assert not setup.has_said("Saved", patience=1)
        setup.type("\n")
        setup.expect("keyboard on")
    done = liars_table(
        "cards", "import", "--typed", "-", *run[3:5], stdin=write_card_list(listed(tags, printed))
    )
    assert (done.stdout, done.stderr) == ("Enrolled 20 cards.\n", "")
    with Running(run) as table:
        table.send("start liars-deck", "press 1 ok")
        [seat] = table.asked_to("play")
        reader.place(tags[0].uid)
        table.until(lambda: table.prompts[seat] == ("play", 1))


@pytest.mark.parametrize("kind", ["pn532", "rdm6300"])
def test_a_laptop_with_no_reader_is_given_sample_cards(tmp_path, kind):
    run = make_table(tmp_path, readers=[kind] * 2)
    assert "liars-table cards sample" in complaint(liars_table("cards", "enrol", "red", *run[1:5]))
    rows = liars_table("cards", "sample", *run[1:5]).stdout
    assert liars_table("cards", "sample", *run[1:5]).stdout == rows
    assert "lacks" not in liars_table("cards", "list", *run[3:5]).stdout
    uid = rows.splitlines()[1].split(",")[0]
    events = json_lines(
        liars_table(*run, stdin=f"start liars-deck\npress 1 ok\ntap 1 {uid}\ntap 2 {uid}\nend").stdout
    )
    assert any(event.get("cards") == 1 for event in events)
    liars_table("cards", "import", "-", *run[3:5], stdin=write_card_list(deck()))
    assert "has other cards" in complaint(liars_table("cards", "sample", *run[1:5]))
