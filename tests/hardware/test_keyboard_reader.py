"""A reader that types. The rig has it on a real kernel, where it is grabbed."""

import queue
from contextlib import closing

import pytest

from hardware import PartError, pi
from hardware.emulated.keyboard import EmulatedKeyboardReader, in_decimal, named_keys
from hardware.readers import typed_uid
from hardware.readers.kinds import Plug
from hardware.readers.survey import Survey
from tests.command import PATIENCE, ROOT, Command, Socket

keys = EmulatedKeyboardReader().keys


def plug_in(stack, folder, name="usb-0:1", types=in_decimal):
    socket = stack.enter_context(closing(Socket(folder / f"{name}-event-kbd", EmulatedKeyboardReader(types))))
    return socket, Plug("keyboard", str(socket.path))


@pytest.mark.parametrize(
    ("typed", "uid"),
    [
        ("0006762840", "0006762840"),
        ("6762840", "0006762840"),
        ("7A31C05E", "7A31C05E"),
        ("12345678", "12345678"),
        ("08012345", "0008012345"),  # it is no phone
        ("1145426355578496", "00001145426355578496"),
    ],
)
def test_the_id_is_what_is_typed(typed, uid):
    assert typed_uid(typed) == uid


@pytest.mark.parametrize("name", ["keys-enter-first.txt", "keys-alt-codes.txt"])
@pytest.mark.linux
def test_read_prints_each_id_at_its_own_tap(stack, tmp_path, name):
    socket, plug = plug_in(stack, tmp_path)
    read = stack.enter_context(closing(Command("read", "--reader", "keyboard", "--port", plug.port)))
    read.expect("Tap a card.\n")
    taps = [line.split(": ") for line in (ROOT / "tests/inputs" / name).read_text().splitlines()[1:]]
    for uid, names in taps:
        socket.reader.send(socket.reader.press(named_keys(names)))
        read.expect(f"{uid}\n")
    assert read.shown.decode().splitlines()[1:] == ["0007312945", "0007318802"]


@pytest.mark.linux
def test_only_a_reader_is_found_and_no_keyboard_is_grabbed_meanwhile(stack, tmp_path, monkeypatch):
    (typist, _), (reader, plug) = (plug_in(stack, tmp_path, name) for name in ("usb-0:1", "usb-0:2"))
    grabs, taps = [], queue.SimpleQueue()
    monkeypatch.setattr("fcntl.ioctl", lambda _, request, on: grabs.append(request))
    survey = stack.enter_context(closing(Survey(lambda: [str(typist.path), plug.port], taps.put)))
    survey.wait_until_listening(PATIENCE)
    quick, rolled = keys("0006762840\n", apart=0.09), keys("1234567890\n", apart=0.03, held=0.06)
    typist.reader.send(quick + rolled + keys("123\n") + keys("ccccccjlkgbh\n") + keys("0006762840\n"))
    reader.reader.place("0A00673158")
    assert taps.get(timeout=PATIENCE) == plug
    survey.close(PATIENCE)
    assert (taps.empty(), grabs) == (True, [])
    with closing(plug.driver()) as driver:
        driver.check()
    assert grabs == [0x40044590]


@pytest.mark.linux
def test_a_persons_keyboard_in_the_readers_socket_is_let_go_until_it_is_unplugged(stack, tmp_path):
    socket, plug = plug_in(stack, tmp_path)
    with closing(plug.driver()) as driver:
        socket.reader.send(keys("pi\n"))
        for attempt in (lambda: [list(driver.look()) for _ in range(PATIENCE)], driver.check):
            with pytest.raises(PartError, match="left to its user"):
                attempt()
            driver.close()
        with closing(Socket(tmp_path / "new", socket.reader)) as new:
            socket.close()
            socket.path.symlink_to(new.path)
            socket.reader.place("0A00673158")
            assert next(uid for _ in range(PATIENCE) for uid in driver.look()) == "0006762840"


@pytest.mark.linux
def test_usb_keyboards_alone_are_tried_and_each_by_one_name(a_pi):
    (folder := a_pi / "dev/input/by-path").mkdir(parents=True)
    names = ["hcd-usb-0:1:1.0-event-kbd", "hcd-usb-0:2:1.0-event-kbd", "hcd-usbv2-0:1:1.0-event-kbd"]
    for name, event in zip(
        [*names, "i8042-serio-0-event-kbd", "hcd-usb-0:1:1.1-event-mouse"], "01023", strict=True
    ):
        (folder / name).symlink_to(f"../event{event}")
    assert pi.keyboards() == [str(folder / name) for name in names[:2]]
