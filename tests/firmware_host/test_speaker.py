"""Which speaker plays, with stand-ins for the programs that only a Pi or a Mac has."""

import socket
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from firmware_host.outputs.voice import sounds
from firmware_host.outputs.voice.laptop import LaptopSpeaker
from firmware_host.outputs.voice.speaker import open_speaker
from tests.command import liars_table, make_table
from tests.web.hosting import eventually

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the stand-ins are for Linux")

HDMI = "card 0: vc4hdmi [vc4-hdmi], device 0: MAI PCM i2s-hifi-0 [MAI PCM i2s-hifi-0]\n  Subdevices: 1/1\n"
USB = "card {}: UACDemoV10 [UACDemoV1.0], device 0: USB Audio [USB Audio]\n  Subdevices: 1/1\n"
ON_USB = "plughw:CARD=UACDemoV10,DEV=0"
CLICK, BANG = b"click!" * 9, b"bang" * 9


@pytest.fixture
def install(processes, tmp_path, monkeypatch):
    def write(program, script):
        (tmp_path / program).write_text(f"#!/bin/sh\ncd {tmp_path}\n{script}\n")
        (tmp_path / program).chmod(0o755)

    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    return write


@pytest.fixture
def cards(install, tmp_path, monkeypatch):
    """What `aplay -l` lists. Each device is a file, by its name."""
    install("aplay", 'test "$1" = -l && exec cat cards\nexec cat >> "${2#--device=}"')
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    (tmp_path / "cards").write_text(HDMI)
    return tmp_path / "cards"


def has_played(file, sound):
    return file.exists() and sound in file.read_bytes()


def test_a_usb_speaker_is_taken_up_when_it_comes_and_left_when_it_goes(cards, tmp_path, monkeypatch):
    monkeypatch.setattr("firmware_host.outputs.voice.alsa._LOOKS_EVERY", 0.05)
    speaker = open_speaker("auto", lambda trouble: None)
    speaker.begin(CLICK)
    eventually(lambda: has_played(tmp_path / "default", CLICK))
    cards.write_text(HDMI + USB.format(2))
    eventually((tmp_path / ON_USB).exists)
    speaker.begin(BANG)
    eventually(lambda: has_played(tmp_path / ON_USB, BANG))
    assert not has_played(tmp_path / ON_USB, CLICK)
    cards.write_text(HDMI)
    eventually(lambda: speaker.device == "default")
    speaker._sound = b"", -1e9  # long idle, so it lets go


@pytest.mark.parametrize(
    ("key", "has_a_desktop", "device"),
    [("", False, ON_USB), ('speaker = "default"', False, "default"), ("", True, "default")],
)
def test_the_doctor_names_the_usb_speaker_unless_the_config_or_a_desktop_has_chosen(
    cards, install, tmp_path, stack, key, has_a_desktop, device
):
    install("espeak-ng", "head -c 44144 /dev/zero")
    cards.write_text(USB.format(0) + HDMI.replace("card 0", "card 1"))
    if has_a_desktop:
        stack.enter_context(socket.socket(socket.AF_UNIX)).bind(str(tmp_path / "pipewire-0"))
    done = liars_table("doctor", "voice", *make_table(tmp_path, top=f"voice = true\n{key}")[1:5], "--json")
    assert (f'"{device}"' in done.stdout, (tmp_path / device).exists()) == (True, True)


def test_a_mac_plays_through_afplay_and_a_bang_cuts_a_line_short(install, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    install("afplay", 'cp "$1" played\nif grep -q click "$1"; then exec sleep 99; fi')
    speaker = LaptopSpeaker((health := []).append)
    speaker.begin(line := CLICK * 99_999)
    eventually(lambda: has_played(tmp_path / "played", sounds.as_wav(line)))
    speaker.begin(BANG)
    eventually(lambda: health == ["", ""])
    assert (has_played(tmp_path / "played", BANG), list(tmp_path.glob("*.wav"))) == (True, [])
    install("afplay", "exit 1")
    speaker.begin(BANG)
    assert "sound settings" in eventually(lambda: health[2:])[0]


def test_windows_plays_a_file_without_waiting_and_tells_of_a_missing_output(tmp_path, monkeypatch):
    def play(file, flags):
        if played:
            raise RuntimeError("Failed to play sound")
        played.append((Path(file).read_bytes(), flags))

    winsound = SimpleNamespace(PlaySound=play, SND_ASYNC=1, SND_NODEFAULT=2, SND_FILENAME=0x20000)
    monkeypatch.setitem(sys.modules, "winsound", winsound)
    monkeypatch.setattr("firmware_host.outputs.voice.laptop.sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    played, speaker = [], LaptopSpeaker((health := []).append)
    speaker.begin(CLICK)
    speaker.begin(BANG)
    assert (played, "sound settings" in health[0]) == ([(sounds.as_wav(CLICK), 0x20003)], True)
