import os
import queue
import random
import re
import subprocess
import time
from contextlib import ExitStack, closing

import pytest

from hardware import PartError
from hardware.emulated.pn532 import EmulatedPN532
from hardware.emulated.pty import Line
from hardware.readers import is_phone, pads, pn532
from hardware.readers.pads import Pads
from hardware.readers.pn532 import PN532
from hardware.readers.pn532_frames import Replies, command_frame, listed_uids

CARDS = ["04A1B2C3D4E501", "04A1B2C3D4E502", "0400FF00FF0003", "9EB36E66", "0102030405060708090A"]
EMPTY_POLL = bytes.fromhex("00 00 FF 03 FD D5 4B 00 E0 00")


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


def connect(stack, device):
    line = stack.enter_context(closing(Line(device)))
    return stack.enter_context(closing(PN532(line.path)))


def with_cards(cards=CARDS, **options):
    chip = EmulatedPN532(**options)
    for uid in cards:
        chip.place(uid)
    return chip


def uids_in(chunks):
    replies = Replies()
    listings = [reply[1:] for chunk in chunks for reply in replies.feed(chunk) if reply[:1] == b"\x4b"]
    return [uid for listing in listings for uid in listed_uids(listing)]


@pytest.mark.parametrize("cards", [[], CARDS[:1], CARDS], ids=len)
def test_libnfc_lists_the_emulators_cards(nfc_list, cards):
    with closing(Line(with_cards(cards), baud=115_200)) as line:
        environment = {**os.environ, "LIBNFC_DEVICE": f"pn532_uart:{line.path}", "LIBNFC_AUTO_SCAN": "false"}
        done = subprocess.run(
            [nfc_list, "-v", "-t", "1"], env=environment, capture_output=True, text=True, check=True
        )
    assert f"{len(cards)} ISO14443A passive target(s) found" in done.stdout
    assert [uid.replace(" ", "").upper() for uid in re.findall(r"UID \(NFCID1\):(.*)", done.stdout)] == cards
    assert not done.stderr


def test_the_emulator_sleeps_until_woken_and_polls_for_ever_until_told_otherwise():
    chip, poll = EmulatedPN532(), command_frame(bytes.fromhex("4A 01 00"))
    assert chip.exchange(poll) == b""
    assert chip.exchange(b"\x55\x55" + bytes(14) + poll) == bytes.fromhex("00 00 FF 00 FF 00")
    chip.place(CARDS[0])
    assert uids_in([chip.exchange(b"")]) == CARDS[:1]


def test_emulated_cards_need_five_milliseconds_of_field():
    now = 0
    chip = with_cards(CARDS[:1], clock=lambda: now)
    set_up = b"".join(command_frame(bytes.fromhex(command)) for command in ("32 05 00 01 02", "32 01 01"))
    chip.exchange(b"\x55" + set_up)
    assert chip.exchange(command_frame(bytes.fromhex("4A 01 00"))).endswith(EMPTY_POLL)
    now = 0.005
    assert uids_in([chip.exchange(command_frame(bytes.fromhex("4A 01 00")))]) == CARDS[:1]


def test_real_readers_bytes_give_their_ids_however_they_are_split(outside_data):
    captures = [capture for capture in outside_data("reader-captures.json") if capture["reader"] == "pn532"]
    assert captures
    for capture in captures:
        data = bytes.fromhex(capture["hex"])
        for split in range(len(data)):
            assert uids_in([data[:split], data[split:]]) == capture["uids"], capture["what"]


def test_a_good_frame_is_found_after_any_junk():
    rng = random.Random(1)
    for _ in range(500):
        junk = bytes(
            rng.choices([0x00, 0xFF, 0x01, 0xF0, 0x10, 0xD5, rng.randrange(256)], k=rng.randrange(40))
        )
        assert Replies().feed(junk + EMPTY_POLL)[-1] == b"\x4b\x00"


@pytest.mark.parametrize("ats", ["05 78 80 70 02", "02 00", ""])
def test_a_second_target_is_found_with_or_without_the_ats_before_it(ats):
    listing = bytes.fromhex(f"02 01 0004 20 04 08010203 {ats} 02 0004 08 04 9EB36E66")
    assert listed_uids(listing) == ["08010203", "9EB36E66"]


def test_every_card_is_listed_at_every_look_and_the_field_is_left_off(stack):
    chip = with_cards()
    reader = connect(stack, chip)
    assert list(reader.look()) == list(reader.look()) == CARDS
    assert not chip.field_is_on


def test_a_phone_that_never_halts_hides_no_card(stack):
    chip = EmulatedPN532()
    chip.place_phone(halts=False)
    for uid in CARDS:
        chip.place(uid)
    phone, *cards = connect(stack, chip).look()
    assert (is_phone(phone), cards) == (True, CARDS)


def test_one_missed_poll_does_not_end_a_look(stack):
    class MissesEveryOtherPoll(EmulatedPN532):
        def exchange(self, received):
            self.miss_rate = self.polls % 2
            return super().exchange(received)

    chip = MissesEveryOtherPoll()
    for uid in CARDS:
        chip.place(uid)
    assert list(connect(stack, chip).look()) == CARDS


def test_a_garbled_reply_and_a_brown_out_cost_a_retry(stack, monkeypatch):
    monkeypatch.setattr(pn532, "_REPLY_WAIT", 0.1)

    class Noisy:
        chip, replies = with_cards(), 0

        def exchange(self, received):
            sent = self.chip.exchange(received)
            self.replies += bool(sent)
            return sent[:-3] + b"\xaa" if self.replies == 5 else sent

    noisy = Noisy()
    reader = connect(stack, noisy)
    assert list(reader.look()) == CARDS
    noisy.chip.power_cycle()
    assert list(reader.look()) == CARDS


def test_each_way_of_failing_names_its_cause(stack, tmp_path):
    chip = EmulatedPN532()
    line = stack.enter_context(closing(Line(chip)))
    first = stack.enter_context(closing(PN532(line.path)))
    first.check()
    (tmp_path / "file").touch()
    for path, cause in (
        (tmp_path / "gone", "does not exist"),
        (tmp_path / "file", "not a serial"),
        (line.path, "in use"),
    ):
        with pytest.raises(PartError, match=cause):
            PN532(str(path)).check()
    chip.silent = True
    with pytest.raises(PartError, match="no PN532 answers"):
        first.check()
    line.close()
    with pytest.raises(PartError, match="stopped working"):
        first.check()


def test_pads_are_looked_at_in_turn_and_one_at_a_time(stack):
    chips, news = {pad: with_cards(CARDS[pad : pad + 1]) for pad in (1, 2, 3)}, queue.SimpleQueue()
    readers = {pad: connect(stack, chip) for pad, chip in chips.items()}
    table = Pads(readers, lambda pad, uids, _: news.put((pad, uids)), lambda *_: None, time.monotonic)
    stack.callback(table.close, 5)
    looks = []
    for _ in range(3):
        table.look({1, 3})
        table.look({1, 3})
        looks.append(news.get(timeout=10))
        assert not any(chip.field_is_on for chip in chips.values())
        table.look_taken_in()
    assert looks == [(1, (CARDS[1],)), (3, (CARDS[3],)), (1, (CARDS[1],))]
    assert chips[2].polls == 0


def test_a_missing_reader_is_reported_once_and_found_when_it_comes(stack, tmp_path, monkeypatch):
    monkeypatch.setattr(pads, "HEALTH_INTERVAL", 0.01)
    news, port = queue.SimpleQueue(), tmp_path / "port"
    line = stack.enter_context(closing(Line(EmulatedPN532())))
    table = Pads({1: PN532(str(port))}, lambda *_: None, lambda _, trouble: news.put(trouble), time.monotonic)
    stack.callback(table.close, 5)
    assert "does not exist" in news.get(timeout=10)
    port.symlink_to(line.path)
    assert news.get(timeout=10) is None


def test_cards_read_before_a_reader_dies_are_reported_before_its_death(stack):
    class DiesAfterOneCard(EmulatedPN532):
        def exchange(self, received):
            self.silent = bool(self.ever_listed)
            return super().exchange(received)

    chip, news = DiesAfterOneCard(), queue.SimpleQueue()
    chip.place(CARDS[0])
    readers = {1: connect(stack, chip)}
    table = Pads(
        readers, lambda _, uids, __: news.put(uids), lambda _, trouble: news.put(not trouble), time.monotonic
    )
    stack.callback(table.close, 5)
    table.look({1})
    assert [news.get(timeout=10) for _ in range(3)] == [True, (CARDS[0],), False]
