"""Every kind's parser, on real readers' bytes and on junk."""

import random
import tracemalloc
from functools import reduce
from operator import xor

import pytest

from hardware.emulated.arduino import EmulatedArduino
from hardware.emulated.readers import EMULATORS
from hardware.readers.em4100_frames import printed_number
from hardware.readers.kinds import KINDS
from hardware.readers.pn532_frames import Replies, listed_uids

GOOD = {
    "pn532": (bytes.fromhex("00 00 FF 0C F4 D5 4B 01 01 00 04 08 04 11 22 33 44 24 00"), "11223344"),
    "rdm6300": (b"\x020A0012D68749\x03", "0A0012D687"),
    "id12": (b"\x020A0012D68749\r\n\x03", "0A0012D687"),
    "parallax": (b"\n0A0012D687\r", "0A0012D687"),
    "7941e": (bytes.fromhex("02 0A 02 0A 00 12 D6 87 41 03"), "0A0012D687"),
    "lines": (b"Card UID: 04 A1 B2 C3 D4 E5 F6\r\n", "04A1B2C3D4E5F6"),
}


class PN532Listings(Replies):
    def feed(self, data):
        return [uid for reply in super().feed(data) if reply[:1] == b"\x4b" for uid in listed_uids(reply[1:])]


def parser(kind):
    return (KINDS[kind].parser or PN532Listings)()


def uids_in(kind, *chunks):
    fresh = parser(kind)
    return [uid for chunk in chunks for uid in fresh.feed(chunk)]


def assert_gives(kind, data, uids):
    for split in range(len(data)):
        assert uids_in(kind, data[:split], data[split:]) == uids, data
    assert uids_in(kind, *(bytes([byte]) for byte in data)) == uids, data


def junk(kind, rng, most):
    """Random bytes are too easy: most of this is torn from good frames."""
    frame, pieces = GOOD[kind][0], []
    for _ in range(rng.randrange(most)):
        start = rng.randrange(len(frame))
        pieces.append(rng.choice([frame[start : start + rng.randrange(len(frame))], rng.randbytes(3)]))
    return b"".join(pieces)


def test_real_readers_bytes_give_exactly_their_ids_however_they_are_split(outside_data):
    captures = outside_data("reader-captures.json")
    assert {capture["reader"] for capture in captures} == set(GOOD) - {"7941e"}
    for capture in captures:
        data = bytes.fromhex(capture["hex"]) if "hex" in capture else capture["text"].encode()
        assert_gives(capture["reader"], data, capture["uids"])


def test_the_125_khz_emulators_send_what_real_readers_sent(outside_data):
    captures = [c for c in outside_data("reader-captures.json") if KINDS[c["reader"]].uid_bytes == (5,)]
    assert len(captures) > 3
    for capture in captures:
        reader, data = EMULATORS[capture["reader"]](), bytes.fromhex(capture["hex"])
        reader.raw_sum = len(data) == 13
        assert b"".join(reader.report(bytes.fromhex(uid)) for uid in capture["uids"]) == data


@pytest.mark.parametrize("kind", GOOD)
def test_a_good_frame_is_read_after_any_junk(kind):
    rng, (frame, uid) = random.Random(kind), GOOD[kind]
    for _ in range(1500):
        fresh, stream = parser(kind), junk(kind, rng, 30)
        split = rng.randrange(len(stream) + 1)
        fresh.feed(stream[:split])
        fresh.feed(stream[split:])
        assert fresh.feed(frame)[-1:] == [uid], stream


@pytest.mark.parametrize("kind", GOOD)
def test_junk_without_end_takes_no_more_memory(kind):
    rng, fresh = random.Random(kind), parser(kind)
    unending = [junk(kind, rng, 200).replace(b"\r", b"").replace(b"\n", b"") for _ in range(30)]
    tracemalloc.start()
    for chunk in unending * 10:
        fresh.feed(chunk)
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 20_000 < sum(map(len, unending * 10)) / 2


@pytest.mark.parametrize("kind", ["pn532", "rdm6300", "id12", "7941e"])
def test_no_flipped_bit_makes_another_id_where_there_is_a_sum(kind):
    frame, uid = GOOD[kind]
    for bit in range(8 * len(frame)):
        flipped = (int.from_bytes(frame, "big") ^ 1 << bit).to_bytes(len(frame), "big")
        assert uids_in(kind, flipped) in ([], [uid])


@pytest.mark.parametrize("last", [0x02, 0x03, 0x0A, 0x0D, 0x41])
def test_a_raw_sum_may_look_like_any_other_byte(last):
    assert_gives("rdm6300", (b"\x0200000000%02X%c\x03" % (last, last)) * 2, [f"00000000{last:02X}"] * 2)


@pytest.mark.parametrize(
    ("text", "uids"),
    [
        ("Card UID: 04 A1 B2 C3", ["04A1B2C3"]),
        ("  UID Value:  0x4 0xA1 0x0 0xC3 0xD4 0xE5 0xF", ["04A100C3D4E50F"]),
        ("UID tag : 4 a1 b2 c3 ", ["04A1B2C3"]),
        ("UID 04:A1:B2:C3 (4 bytes)", ["04A1B2C3"]),
        ("DEC: 77705923 HEX: 04A1B2C3", ["04A1B2C3"]),
        ("In hex:  0C 22 38 4E\nIn dec:  12 34 56 78", ["0C22384E"]),
        (
            "01 02 03 04 05 06 07 08 09 0A\r0A0012D687\n04a1b2c3",
            ["0102030405060708090A", "0A0012D687", "04A1B2C3"],
        ),
        ("\xf0\x00\xfe04A1B2C3", ["04A1B2C3"]),
        ("UID: 0A0012D687\n0001234567", ["0A0012D687"]),
        ("UID: 0C 22 38 4E\n12 34 56 78", ["0C22384E"]),
        ("\x1b[0;36m[12:00:01][D][rc522:263]: Found new tag '74-10-37-94'\x1b[0m", ["74103794"]),
        ("[C][pn532:034]:   UID: 74-10-37-94\n[D][pn532:170]: Tag '74-10-37-94' removed", []),
        ('RSL: SENSOR = {"RC522":{"UID":"BA839D07","Data":"","Type":"MIFARE 1KB"}}', ["BA839D07"]),
        ('{"PN532":{"UID":"0411C25A2F6680", "DATA":"' + "x" * 300 + '"}}', ["0411C25A2F6680"]),
        ('MQT: tele/pad/SENSOR = {"Time":"2026-01-01T10:00:01","PN532":{"UID":"", "DATA":""}}', []),
        ("0001234567\n0001234567", ["0001234567"] * 2),
        ("UID (dec): 12 34 56 78\nDecimal UID: 1234567890\nCard UID: 4 161 178 195", []),
        ("Page  0  1  2  3\n 10   00 00 00 00\n  3   E1 10 12 00\nPAGE 04: 03 00 FE 00  ....", []),
        ("UID Length: 4 bytes\nCard UID: 04 A1 B2\nCard UID: 04 A1 B2 C3\xff D4 E5 F\xff", []),
        ("Using the following key: FF FF FF FF FF FF\n" + "00 " * 16, []),
    ],
)
def test_what_sketches_print(text, uids):
    assert_gives("lines", f"{text}\r\n".encode("latin-1"), uids)


@pytest.mark.parametrize("sketch", ["rc522 dump", "rc522 hex and decimal", "pn532", "bare"])
def test_each_emulated_sketch_gives_its_card_once_after_a_reset(sketch):
    arduino = EmulatedArduino(sketch)
    arduino.reset()
    arduino.place("0C22384E")
    assert_gives("lines", arduino.exchange(b""), ["0C22384E"])


def test_the_printed_number_is_the_last_four_bytes():
    assert printed_number("0A0012D687") == "0001234567"


def test_a_frame_that_has_lost_a_digit_is_not_taken_for_one_with_a_raw_sum():
    whole, short = b"\x020FAE086E8B4C\x03", b"\x020FAE086E84C\x03"
    assert uids_in("rdm6300", short) == ["0FAE086E84"]
    known = parser("rdm6300")
    assert (known.feed(whole), known.forget(), known.feed(short)) == (["0FAE086E8B"], None, [])


@pytest.mark.parametrize("uid", ["0203020303", "03030303", "04020A0203FF03"])
def test_a_7941e_id_may_hold_the_bytes_that_begin_and_end_a_frame(uid):
    card = bytes.fromhex(uid)
    body = bytes([len(card) + 5, 1]) + card
    assert_gives("7941e", (b"\x02" + body + bytes([reduce(xor, body), 3])) * 2, [uid] * 2)
