"""What `read`, `setup` and `doctor` say of a reader that is nearly right."""

import subprocess
import threading
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from firmware_host.config import load_config
from firmware_host.doctor import checking, readers
from hardware.emulated.arduino import EmulatedArduino
from hardware.emulated.readers import EMULATORS
from hardware.emulated.serial_line import SerialLine
from hardware.readers.kinds import Plug
from hardware.readers.trial import Trial
from tests.command import COMMAND, PATIENCE, ROOT, Command, make_table

INPUTS = Path(__file__).parent.parent / "inputs"
GWIOT = bytes.fromhex((INPUTS / "gwiot-7941e.hex").read_text())


def tried(stack, kind, data, reader=None):
    """The ids and the remarks."""
    reader, ids, remarks = reader or EmulatedArduino(), [], []
    port = stack.enter_context(closing(SerialLine(reader))).path
    with closing(Trial(Plug(kind, port), ids.append, remarks.append)) as trial:
        trial.begin(0)
        reader.send(data)
        for _ in range(PATIENCE):
            trial.look()
            if ids or remarks:
                break
        trial.look()
    return ids, remarks


@pytest.fixture
def keep_sending(stack):
    def start(reader, data):
        def send():
            while not done.wait(0.6):
                reader.send(data)

        port, done = stack.enter_context(closing(SerialLine(reader))).path, threading.Event()
        (thread := threading.Thread(target=send)).start()
        stack.callback(thread.join)
        stack.callback(done.set)
        return port

    return start


@pytest.mark.parametrize(
    ("file", "ids", "quoted"),
    [
        ("esphome-log.txt", ["0411C25A2F6680"], None),
        ("tasmota-log.txt", ["7A31C05E"], None),
        ("unpadded-hex.txt", ["90D752C5"], '"1BEC7EC" is not read, since no id has 7 digits: the zeros'),
        (
            "decimal-bytes.txt",
            [],
            '"10 94 140 172" is not read, since its bytes look decimal (the id would be 0A5E8CAC',
        ),
    ],
)
def test_what_people_have_posted(stack, file, ids, quoted):
    read, remarks = tried(stack, "lines", (INPUTS / file).read_bytes())
    assert (read, [quoted in remark for remark in remarks]) == (ids, [True] * bool(quoted))


@pytest.mark.parametrize(
    ("line", "uid", "doubted"),
    [
        ("10 94 14 72", "10941472", True),
        ("Card UID: 0006762840", "0006762840", True),
        ("In hex: 10 94 14 72", "10941472", False),
        ("Card UID: 10 94 14 7A", "1094147A", False),
    ],
)
def test_digits_that_could_be_decimal_are_read_as_hex_with_a_word(stack, line, uid, doubted):
    ids, remarks = tried(stack, "lines", f"{line}\r\n".encode())
    assert (ids, ["decimal or hex" in remark for remark in remarks]) == ([uid], [True] * doubted)


def test_a_7941e_is_read_by_its_own_kind(stack):
    assert tried(stack, "7941e", GWIOT) == (["2E00B6D7B5"], [])
    assert EMULATORS["7941e"]().report(bytes.fromhex("2E00B6D7B5")) == GWIOT


@pytest.mark.parametrize("kind", ["rdm6300", "id12", "lines"])
def test_under_another_kind_its_bytes_are_shown_and_its_kind_is_named(stack, kind):
    ids, [remark] = tried(stack, kind, GWIOT)
    assert (ids, "hold no id: 02 0A 02 2E 00 B6 D7 B5 F2 03" in remark, "7941e" in remark) == ([], True, True)


@pytest.mark.parametrize(
    ("reader", "advice"),
    [
        (EmulatedArduino(baud=115_200), "115200 baud"),
        (EMULATORS["parallax"](), "2400 baud, with the kind parallax"),
    ],
)
@pytest.mark.posix  # a socket has no speed
def test_at_a_wrong_speed_the_right_one_is_named(stack, reader, advice):
    ids, remarks = tried(
        stack, "lines", reader.report(bytes.fromhex("04A1B2C3D4E5F6")[: reader.uid_bytes[-1]]), reader
    )
    assert (ids, advice in remarks[0]) == ([], True)


def test_read_names_the_kind_that_is_there_in_place_of_a_pn532(keep_sending):
    arguments = [
        "read",
        "--reader",
        "pn532",
        "--port",
        keep_sending(EMULATORS["7941e"](), GWIOT),
        "--seconds",
        "5",
    ]
    done = subprocess.run([*COMMAND, *arguments], cwd=ROOT, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout, "another kind of reader, 7941e" in done.stderr) == (1, "", True)


def test_setup_shows_a_sample(keep_sending, tmp_path):
    config = make_table(tmp_path, readers=[None, None])[1:5]
    port = keep_sending(EmulatedArduino(), b"Card number 6762840\r\n")
    with closing(Command("setup", *config, "--port", port)) as setup:
        setup.expect('hold no id: "Card number 6762840"')


def test_doctor_shows_a_sample_and_does_not_blame_the_wiring(keep_sending, tmp_path, monkeypatch):
    port = keep_sending(EmulatedArduino(), b"Card number 6762840\r\n")
    make_table(tmp_path, ports=[port, None], readers=["lines", None])
    config = load_config(str(tmp_path / "table.toml"))
    monkeypatch.setattr(checking, "PATIENCE", 3)
    builder = SimpleNamespace(do=lambda request: None)
    [finding] = readers.check(checking.TableUnderTest(config, None, config.plugs, builder))
    assert (finding.fault, finding.fact) == ("no-id", 'bytes came that hold no id: "Card number 6762840"')
