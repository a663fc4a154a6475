"""The commands that use a reader, and those that list and forget cards."""

import re
import signal
import subprocess
from contextlib import closing

import pytest
from msgspec.structs import replace

from benchmarks.box import box_of
from firmware_host.cards.card_list import write_card_list
from firmware_host.games.box import tagged
from hardware.emulated.arduino import EmulatedArduino
from hardware.emulated.pn532 import EmulatedPN532
from hardware.emulated.readers import EMULATORS, wire_to
from hardware.emulated.serial_line import SerialLine
from tests.command import (
    COMMAND,
    EVERY_KIND,
    PATIENCE,
    ROOT,
    Command,
    Running,
    complaint,
    liars_table,
    make_table,
)

DECK = tagged("Liar's Deck", ["queen"] * 6 + ["king"] * 6 + ["ace"] * 6 + ["joker"] * 2)


def tap(command, reader, tag, expected):
    reader.place(tag.uid)
    command.expect(expected)
    reader.lift()


def exported(state):
    return liars_table("cards", "export", "--state", state).stdout


@pytest.mark.parametrize("kind", EVERY_KIND)
def test_read_prints_each_id_once_as_it_comes(stack, kind):
    reader = EMULATORS[kind]()
    port = stack.enter_context(closing(wire_to(reader))).path
    arguments = [*COMMAND, "read", "--reader", kind.upper(), "--port", port, "--seconds", str(PATIENCE)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    process = stack.enter_context(subprocess.Popen(arguments, cwd=ROOT, text=True, **pipes))
    assert "Tap a card" in process.stderr.readline()
    uids = ["0A0012D687", "0A0012D688"] if reader.uid_bytes == (5,) else ["9EB36E66", "08A1B2C3"]
    for uid in uids:
        for _ in range(2):
            reader.lift()
            reader.place(uid)
        assert process.stdout.readline() == f"{uid}\n"
    process.send_signal(signal.SIGINT)
    rest, remarks = process.communicate()
    assert (process.returncode, rest) == (0, "")
    assert ("0001234567" in remarks) == (reader.uid_bytes == (5,))


def test_read_ends_on_time_and_names_what_is_wrong(stack, tmp_path):
    port = stack.enter_context(closing(SerialLine(EmulatedArduino()))).path
    done = liars_table("read", "--reader", "lines", "--port", port, "--seconds", 0.1, "--baud", 115200)
    assert (done.returncode, done.stdout, "No card was read" in done.stderr) == (0, "", True)
    assert "no PN532 answers" in complaint(liars_table("read", "--reader", "pn532", "--port", port))
    assert "does not exist" in complaint(liars_table("read", "--reader", "id12", "--port", tmp_path / "no"))
    assert "no SPI device" in complaint(liars_table("read", "--reader", "rc522", "--port", port))
    assert liars_table("read", "--reader", "rc523", "--port", port).returncode == 2


@pytest.mark.posix
def test_enrol_in_a_terminal_shows_a_bar_undoes_and_goes_on_after_an_interruption(stack, tmp_path):
    reader = EmulatedPN532()
    reader.place_phone()
    pad = [
        "--state",
        tmp_path,
        "--reader",
        "pn532",
        "--port",
        stack.enter_context(closing(SerialLine(reader))).path,
    ]
    with closing(Command("cards", "enrol", *pad, terminal=True)) as first:
        first.expect("Liar's Deck: 0 of 20")
        first.type("\n\n")
        for number, tag in enumerate([*DECK[:3], DECK[19]], 1):
            tap(first, reader, tag, f"Queens: {number} of 6")
        first.type("u")
        first.expect("3/20")
        first.process.send_signal(signal.SIGINT)
        first.expect("Stopped at 3 of 20")
        assert (first.process.wait(), "━" in first.shown.decode(), b"\a" in first.shown) == (0, True, True)
    with closing(Command("cards", "enrol", "liars-deck", *pad)) as with_no_keyboard:
        tap(with_no_keyboard, reader, DECK[0], "Enrolled already")
        for number, tag in enumerate(DECK[3:6], 4):
            tap(with_no_keyboard, reader, tag, f"Queens: {number} of 6")
        with_no_keyboard.expect("Run this in a terminal")
    with closing(Command("cards", "enrol", "liars-deck", *pad, terminal=True)) as last:
        for number, tag in enumerate(DECK[6:], 7):
            tap(last, reader, tag, f"{number}/20")
            if number in (12, 18):
                last.type("\n")
                last.expect(": 0 of")
        last.type("\n")
        assert last.process.wait(PATIENCE) == 0
    assert exported(tmp_path) == write_card_list(DECK)


def test_identify_check_and_replace_use_a_pad_of_the_config(stack, tmp_path):
    reader = EmulatedPN532()
    pad = make_table(tmp_path, DECK[17:], [None, stack.enter_context(closing(SerialLine(reader))).path])[1:5]
    with closing(Command("cards", "identify", *pad)) as command:
        tap(command, reader, DECK[17], "Ace | Liar's Deck")
    with closing(Command("cards", "check", "liars-deck", *pad, terminal=True)) as command:
        command.expect("s: skip")
        command.type("sss")
        command.expect("Jokers: 0 of 2")
        tap(command, reader, DECK[18], "Jokers: 1 of 2")
        command.type("\n")
        command.expect("19 missing")
    with closing(Command("cards", "replace", "liar's deck", *pad, terminal=True)) as command:
        command.expect("Which card?")
        command.type(" \n")
        tap(command, reader, DECK[18], "tap the new one")
        tap(command, reader, DECK[0], "All done!")
    assert f"{DECK[0].uid},Liar's Deck,joker" in exported(tmp_path / "state")
    assert DECK[19].uid not in exported(tmp_path / "state")
    assert "no reader on a port" in complaint(liars_table("cards", "identify", *pad, "--seat", 1))
    assert 'Did you mean "purple"' in complaint(liars_table("cards", "enrol", "purpel", *pad))
    assert liars_table("cards", "enrol", *pad).returncode == 2


def test_check_puts_a_card_right_that_is_enrolled_as_another(stack, tmp_path):
    reader, wrong = EmulatedPN532(), replace(DECK[0], card="ace")
    pad = make_table(tmp_path, [wrong], [None, stack.enter_context(closing(SerialLine(reader))).path])[1:5]
    with closing(Command("cards", "check", "liars-deck", *pad, terminal=True)) as command:
        tap(command, reader, wrong, "Enrolled as: ace")
        command.type("y")
        command.expect("Queens: 1 of 6")
    assert exported(tmp_path / "state") == write_card_list(DECK[:1])


def test_list_and_forget(tmp_path):
    red = box_of("why-you-lying", 1)
    state = make_table(tmp_path, [*DECK[:-3], *red])[3:5]
    assert liars_table("cards", "list", *state).stdout.splitlines() == [
        "Liar's Deck: 17 cards; lacks 1 ace, 2 jokers",
        "red (Why You Lying!): 30 cards; whole",
    ]
    assert len(re.findall("[0-9A-F]{14}", liars_table("cards", "list", "RED", *state).stdout)) == 30
    assert "Nothing was forgotten" in complaint(
        liars_table("cards", "forget", DECK[0].uid, DECK[19].uid, *state)
    )
    assert liars_table("cards", "forget", *state).returncode == 2
    liars_table("cards", "forget", DECK[0].uid.lower(), *state)
    forgotten = liars_table("cards", "forget", "--deck", "Red", *state).stdout
    assert exported(state[1]) == write_card_list(DECK[1:-3])
    liars_table("cards", "import", "-", *state, stdin=forgotten)
    assert exported(state[1]) == write_card_list([*DECK[1:-3], *red])
    liars_table("cards", "import", "-", *state, stdin="uid,deck,card\n04A1B2C3,red,fish")
    assert "beyond one deck it has 1 fish" in liars_table("cards", "list", *state).stdout


def test_no_command_changes_or_looks_at_a_card_under_a_game_in_play(tmp_path):
    arguments = make_table(tmp_path, DECK[1:])
    state, pad = arguments[3:5], ["--reader", "pn532", "--port", tmp_path / "none"]
    with Running(arguments) as table:
        table.send("start liars-deck")
    for command in (["import", "-"], ["forget", DECK[1].uid], ["enrol", "red", *pad], ["identify", *pad]):
        assert "game 1 is in play" in complaint(
            liars_table("cards", *command, *state, stdin=write_card_list(DECK))
        )
    assert liars_table("cards", "import", "-", *state, stdin=write_card_list(DECK[1:])).returncode == 0
    with Running(arguments) as table:
        assert {"event": "ended"} in table.send("end")
        assert liars_table("cards", "import", "-", *state, stdin=write_card_list(DECK)).returncode == 0
    assert liars_table("export", 1, *state).returncode == 0


@pytest.mark.parametrize(("kind", "taps"), [("pn532", 1), ("rdm6300", 1), ("id12", 2)])
def test_the_console_works_the_menu(tmp_path, kind, taps):
    uid = DECK[0].uid if kind == "pn532" else "0A0012D687"
    tapped = [f"tap 2 {uid}"] * taps
    with Running(make_table(tmp_path, readers=[kind, None])) as table:
        table.send("menu 2", *["press 2 ok"] * 3, *tapped, "press 2 next", *tapped, "menu 2")
    assert "Queens: 1 of 6" in table.told("menu")[-2]["page"]
    assert table.told("menu")[-1] == {"event": "menu", "seat": 2}
    assert f"{uid},Liar's Deck,queen" in exported(tmp_path / "state")


def test_a_game_whose_seats_are_gone_holds_the_cards_until_the_lobby_ends_it(tmp_path):
    with Running(make_table(tmp_path, DECK, [None] * 4)) as table:
        table.send("start liars-deck")
    with Running(make_table(tmp_path)) as table:
        assert "unfinished game" in table.send("menu 1")[0]["page"]
        assert {"event": "ended"} in table.send("press 1 ok", "hold 1 ok")
        table.send("press 1 ok")  # the lobby offers that game's players again, and this one sits out
        assert "Enrol cards" in table.send("menu 1")[0]["page"]
    assert liars_table("cards", "forget", DECK[0].uid, "--state", tmp_path / "state").returncode == 0
