"""The readers on their threads, over emulated lines."""

import queue
import time
from contextlib import closing

import pytest

from hardware.emulated.arduino import EmulatedArduino
from hardware.emulated.em4100 import EmulatedID12, EmulatedRDM6300
from hardware.emulated.pn532 import EmulatedPN532
from hardware.emulated.readers import EMULATORS
from hardware.emulated.serial_line import SerialLine
from hardware.emulated.uart import overheard
from hardware.readers import pads, talker
from hardware.readers.kinds import KINDS, Plug
from hardware.readers.pads import PadThreads
from hardware.readers.poll_order import PollOrder
from tests.command import EVERY_KIND, PATIENCE, Socket

NFC, EM4100 = ["04A1B2C3D4E501", "04A1B2C3D4E502", "9EB36E66"], ["0A0012D687", "0A0012D688"]


class News(queue.SimpleQueue):
    def __init__(self):
        self.glimpses = []

    def glimpsed(self, pad, uid, began):
        self.glimpses.append(uid)

    def looked(self, pad, uids, began):
        self.put((pad, uids))

    def unheard(self, pad):
        self.put((pad, "unheard"))

    def health(self, pad, trouble):
        self.put((pad, trouble or "working"))

    def next(self):
        return self.get(timeout=PATIENCE)


@pytest.fixture
def table(stack, tmp_path, com_ports, monkeypatch):
    monkeypatch.setattr(pads, "HEALTH_INTERVAL", 0.02)

    def wire(*readers):
        """Each is a kind and its emulator. Returns once all are working."""
        sockets = [stack.enter_context(closing(Socket(tmp_path / str(id(r)), r))) for _, r in readers]
        plugs = {pad: Plug(readers[pad - 1][0], str(socket.path)) for pad, socket in enumerate(sockets, 1)}
        news = News()
        wired = PadThreads(plugs, news, time.monotonic)
        stack.callback(wired.close, 5)
        assert sorted(news.next() for _ in plugs) == [(pad, "working") for pad in plugs]
        return wired, news, sockets

    return wire


def test_pn532s_are_looked_at_in_turn_and_one_at_a_time(table):
    chips = [EmulatedPN532() for _ in NFC]
    for chip, uid in zip(chips, NFC, strict=True):
        chip.place(uid)
    wired, news, _ = table(*(("pn532", chip) for chip in chips))
    wired.listen_to({1, 3})
    for pad in (1, 3, 1):
        wired.look()
        wired.look()
        assert news.next() == (pad, (NFC[pad - 1],))
        assert not any(chip.field_is_on for chip in chips)
        wired.look_taken_in(pad)
    assert chips[1].polls == 0


def test_a_new_card_is_told_of_before_the_look_ends_and_one_that_stays_is_not(table):
    chip = EmulatedPN532()
    wired, news, _ = table(("pn532", chip))
    wired.listen_to({1})
    for count, uid in enumerate(NFC, 1):
        chip.place(uid)
        wired.look()
        assert news.next() == (1, tuple(NFC[:count]))
        wired.look_taken_in(1)
    assert news.glimpses == NFC


@pytest.mark.parametrize(
    ("expected", "order"), [({3}, "3132343132"), ({2, 4}, "2412432412"), (set(), "1234123412")]
)
def test_a_pad_where_a_card_is_expected_is_looked_at_most_and_none_is_left_out(expected, order):
    rota = PollOrder()
    assert "".join(str(rota.next({1, 2, 3, 4}, expected)) for _ in order) == order


def test_cards_read_before_a_reader_dies_are_reported_before_its_death(table):
    class DiesAfterOneCard(EmulatedPN532):
        def exchange(self, received):
            self.silent = bool(self.ever_listed)
            return super().exchange(received)

    chip = DiesAfterOneCard()
    chip.place(NFC[0])
    wired, news, _ = table(("pn532", chip))
    wired.listen_to({1})
    wired.look()
    assert news.next() == (1, (NFC[0],))
    assert "no PN532 answers" in news.next()[1]


@pytest.mark.parametrize("kind", EVERY_KIND)
def test_an_unplugged_reader_is_reported_once_and_reads_again_when_it_is_back(table, kind):
    reader, uid = EMULATORS[kind](), (EM4100 if 5 in KINDS[kind].uid_bytes else NFC)[0]
    wired, news, (socket,) = table((kind, reader))
    socket.close()
    assert "stopped working" in news.next()[1]
    socket.plug_in()
    assert news.next() == (1, "working")
    wired.listen_to({1})
    reader.place(uid)
    wired.look()
    assert set(news.next()[1]) == {uid}


def test_what_a_pad_says_while_nobody_listens_is_thrown_away(table):
    reader = EmulatedID12()
    wired, news, _ = table(("id12", reader))
    reader.place(EM4100[0])
    assert news.next() == (1, "unheard")
    wired.listen_to({1})
    reader.lift()
    reader.place(EM4100[1])
    assert news.next() == (1, (EM4100[1],))


def test_half_a_frame_that_came_before_anybody_listened_is_thrown_away(table):
    reader = EmulatedID12()
    wired, news, _ = table(("id12", reader))
    early, late = (reader.report(bytes.fromhex(uid)) for uid in EM4100)
    reader.send(late + early[:6])
    assert news.next() == (1, "unheard")
    wired.listen_to({1})
    reader.send(early[6:] + late)
    assert news.next() == (1, (EM4100[1],))


def test_a_phone_on_an_arduino_is_no_news(table):
    reader = EmulatedArduino()
    wired, news, _ = table(("lines", reader))
    wired.listen_to({1})
    for uid in ("08A1B2C3", NFC[0]):
        reader.place(uid)
    assert news.next() == (1, (NFC[0],))


def test_junk_that_is_followed_by_a_pause_does_not_spoil_a_bare_id(stack, monkeypatch):
    monkeypatch.setattr(talker, "_NO_FRAME_PAUSES_THIS_LONG", 0)
    arduino = EmulatedArduino("bare")
    driver = stack.enter_context(
        closing(Plug("lines", stack.enter_context(closing(SerialLine(arduino))).path).driver())
    )
    driver.check()
    arduino.send(b"\xf0x")
    assert [uid for _ in range(3) for uid in driver.look()] == []
    arduino.place(NFC[0])
    assert [uid for _ in range(3) for uid in driver.look()] == NFC[:1]


def test_an_rdm6300_repeats_one_card_and_two_drown_each_other_out():
    reader = EmulatedRDM6300()
    reader.place(EM4100[0])
    assert (len(reader.exchange(b"")), 0 <= reader.speaks_in <= 0.05) == (14, True)
    reader.place(EM4100[1])
    assert (reader.exchange(b""), reader.speaks_in) == (b"", None)


@pytest.mark.posix
def test_another_projects_driver_reads_the_emulated_rdm6300(stack):
    rdm6300 = pytest.importorskip("rdm6300", reason="needs the extra `clients`")
    reader = EmulatedRDM6300()
    client = stack.enter_context(
        closing(rdm6300.Reader(stack.enter_context(closing(SerialLine(reader))).path))
    )
    reader.place(EM4100[0])
    card = client.read(PATIENCE)
    assert (card.type, card.value, card.is_valid) == (0x0A, 1234567, True)


def test_bytes_at_another_speed_are_garbled_as_a_uart_garbles_them():
    # At twice the speed, 0x55's start bit and each of its bits are heard twice.
    assert overheard(b"\x55", 9600, 19200) == b"\x66\xe6"
    assert overheard(b"\x55", 9600, 9700) == b"\x55"
    assert overheard(b"\xff" * 3, 115200, 2400) == b""


def test_a_bug_in_a_driver_takes_its_reader_down_for_a_moment_and_no_more(table, monkeypatch):
    reader = EmulatedID12()
    wired, news, _ = table(("id12", reader))
    wired.listen_to({1})
    with monkeypatch.context() as bug:
        bug.setattr(type(KINDS["id12"].parser()), "feed", lambda *_: [][0])
        reader.place(EM4100[0])
        assert "This is a bug: IndexError" in news.next()[1]
    assert news.next() == (1, "working")
    reader.lift()
    reader.place(EM4100[1])
    assert news.next() == (1, (EM4100[1],))
