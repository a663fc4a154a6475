"""The speech process, with the real espeak-ng, Piper and aplay. ALSA makes a file the speaker."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from array import array
from contextlib import closing
from pathlib import Path

import pytest

from firmware_host import Fault
from firmware_host.config import ESPEAK, BadConfig, load_config
from firmware_host.languages import LANGUAGES
from firmware_host.outputs.voice import sounds, speech
from firmware_host.outputs.voice.orders import PlayEffect, Speak
from firmware_host.outputs.voice.process import SpeechProcess
from tests.browser import expect, opened
from tests.command import COMMAND, Running, complaint, liars_table, make_table
from tests.web.hosting import eventually

A_PULL = [
    "start liars-dice",
    *(each.format(seat) for each in ("bid {} 10 6", "press {} liar", "press {} ok") for seat in (1, 2)),
]


class UsbSpeaker:
    def __init__(self, folder):
        self._settings, self._file = folder / "asound.conf", folder / "played.raw"
        self.unplug()

    def plug_in(self):
        self._file.write_bytes(b"")
        self._settings.write_text(f'pcm.usb {{ type file; slave.pcm {{ type null }}; file "{self._file}" }}')

    def unplug(self):
        self._settings.write_text("")

    def has_played(self, sound):
        return sound in self._file.read_bytes()


@pytest.fixture
def usb(processes, tmp_path, monkeypatch):
    for program in (ESPEAK, "aplay"):
        shutil.which(program) or pytest.skip(f"needs {program}: apt install espeak-ng alsa-utils")
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(tmp_path / "asound.conf"))
    return UsbSpeaker(tmp_path)


@pytest.fixture(scope="module")
def effects():
    return sounds.effects()


def children(pid):
    return [
        int(each)
        for task in Path(f"/proc/{pid}/task").glob("*/children")
        for each in task.read_text().split()
    ]


def has_ended(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] == "Z"
    except OSError:
        return True


def findings(arguments):
    done = liars_table("doctor", "voice", *arguments[1:5], "--json")
    return [(each["status"], each.get("cause", "")) for each in json.loads(done.stdout)["findings"]]


def test_the_sounds_fit_their_moments(effects):
    lasts = {name: sounds.seconds(sound) for name, sound in effects.items()}
    assert lasts["click"] < 0.2 < 1 < lasts["bang"] < lasts["cylinder"] < lasts["drum-roll"] < 2.1
    energy = {name: sum(each**2 for each in array("h", sound)) for name, sound in effects.items()}
    assert energy["bang"] > 20 * energy["click"] > 0
    # Or it would end with a pop.
    assert all(abs(array("h", sound)[-1]) < 200 for sound in effects.values())


def test_a_speaker_that_is_missing_or_pulled_out_comes_back_and_so_does_the_process(
    usb, effects, tmp_path, stack
):
    process, clips = stack.enter_context(closing(SpeechProcess(ESPEAK, "en", tmp_path, "usb"))), []
    process.on_clip = clips.append
    process.open()
    assert "missing" in eventually(lambda: process.troubles.get("speaker"))
    process.obey([Speak("Good evening.")])
    line = speech.load(ESPEAK, "en", tmp_path)("Good evening.")
    assert (eventually(lambda: clips), sounds.seconds(line) > 0.5) == ([sounds.as_wav(line)], True)

    def plays(effect):
        usb.plug_in()
        eventually(lambda: process.obey([PlayEffect(effect)]) or not any(process.troubles.values()))
        process.obey([PlayEffect(effect), Speak("Good evening.")])
        eventually(lambda: usb.has_played(effects[effect]))

    plays("click")
    eventually(lambda: usb.has_played(line))
    usb.unplug()
    (aplay,) = children(pid := process._process.pid)
    os.kill(aplay, signal.SIGKILL)  # as it ends when its device goes
    eventually(lambda: process.troubles["speaker"])
    plays("bang")

    os.kill(pid, signal.SIGSTOP)
    for _ in range(5000):
        process.obey([Speak("Nobody is reading this.")])
    os.kill(pid, signal.SIGKILL)
    eventually(lambda: process.troubles.get("speech process"))
    plays("click")


def test_the_tv_asks_for_a_touch_and_then_plays_and_nothing_outlives_the_table(
    usb, effects, browser, tmp_path
):
    spy = """() => {
        const start = AudioBufferSourceNode.prototype.start;
        window.played = [];
        AudioBufferSourceNode.prototype.start = function () {
            played.push(this.buffer.duration);
            start.call(this);
        };
    }"""
    usb.plug_in()
    arguments = make_table(tmp_path, top='voice = true\nspeaker = "usb"\nchallenge_wait = 0')
    with Running([*arguments, "--web", "0"]) as table:
        with opened(browser, table.pages, "tv") as tv:
            tv.evaluate(spy)
            expect(tv.locator("#sound-why")).to_be_visible()
            with tv.expect_response("**/api/sound"):
                tv.keyboard.press("Enter")
            expect(tv.locator("#sound-off")).to_be_visible()
            table.send(*A_PULL)
            click = sounds.seconds(effects["click"])
            eventually(
                lambda: tv.evaluate(f"played.slice(0, -1).some((each) => Math.abs(each - {click}) < 0.001)")
            )
            tv.keyboard.press("Enter")
            expect(tv.locator("#sound-on")).to_be_visible()
        eventually(lambda: usb.has_played(effects["click"]))
        (speaking,) = children(table.process.pid)
        started = [speaking, *children(speaking)]
    eventually(lambda: all(map(has_ended, started)))
    assert not [line for line in table.log if "warning" in line]


def test_with_the_voice_and_mqtt_off_nothing_of_theirs_is_loaded_or_started(tmp_path, monkeypatch):
    spy = """import atexit, sys, threading
watched = ("subprocess.Popen", "socket.connect")
sys.addaudithook(lambda event, _: event in watched and print(event, file=sys.stderr))
start = threading.Thread.start
threading.Thread.start = lambda thread: print(thread.name, file=sys.stderr) or start(thread)
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
"""
    monkeypatch.setattr("tests.command.COMMAND", [*COMMAND[:2], spy + COMMAND[2]])
    theirs = r"subprocess\.Popen|socket\.connect|\b(voice|barkeeper|mqtt|paho|piper|numpy|web\.sound)\b"
    for top, found in (("", False), ("voice = true\nspeaker = false", True)):
        done = liars_table(*make_table(tmp_path, top=top), "--web", 0, stdin="\n".join(A_PULL))
        assert ('"poisoned"' in done.stdout, bool(re.search(theirs, done.stderr))) == (True, found)


def test_the_doctor_tries_the_voice_and_the_speaker(usb, tmp_path, monkeypatch):
    assert 'voice = "espeak-ng"' in complaint(liars_table("doctor", "voice", *make_table(tmp_path)[1:5]))
    arguments = make_table(tmp_path, top='voice = "espeak"\nspeaker = "usb"')
    assert findings(arguments)[1] == ("fail", 'The device "usb" is missing, busy or forbidden')
    usb.plug_in()
    assert [status for status, _ in findings(arguments)] in (["ok", "untested"], ["warning", "untested"])
    monkeypatch.setenv("PATH", str(tmp_path))
    assert findings(arguments) == [("fail", "espeak-ng is not installed"), ("fail", "aplay is not installed")]


@pytest.mark.parametrize("code", LANGUAGES)
def test_espeak_speaks_every_language_and_takes_no_option_from_a_line(usb, code, tmp_path, monkeypatch):
    monkeypatch.chdir(empty := Path(tmp_path, "empty").mkdir() or tmp_path / "empty")
    assert sounds.seconds(speech.load(ESPEAK, code, tmp_path)("-w file 12")) > 0.5
    assert list(empty.iterdir()) == []


def test_a_default_voice_is_one_that_anybody_may_use_and_another_must_be_named():
    assert {code: speech.voice_for("piper", code) for code in LANGUAGES} == {
        "en": "en_US-ljspeech-medium",
        "es": "es_ES-carlfm-x_low",
        "de": "de_DE-thorsten-medium",
        "zh": ESPEAK,
    }
    named = [speech.voice_for("zh_CN-huayan-medium", code) for code in ("zh", "en")]
    assert named == ["zh_CN-huayan-medium", "en_US-ljspeech-medium"]


def test_piper_fetches_its_voice_by_name_and_speaks_and_keeps_no_telemetry(request, tmp_path):
    if request.config.getoption("--quick"):
        pytest.skip("fetches 60 MB once")
    state, voice = request.config.cache.mkdir("piper"), speech.PIPERS_VOICES["en"]
    program = "import sys, pathlib; from firmware_host.outputs.voice import speech; "
    program += (
        f"sys.stdout.buffer.write(speech.load({voice!r}, 'en', pathlib.Path({str(state)!r}))('Ann wins.'))"
    )
    home = dict.fromkeys(("HOME", "XDG_CACHE_HOME"), str(tmp_path))
    line = subprocess.check_output([sys.executable, "-c", program], env=os.environ | home)
    assert list(tmp_path.iterdir()) == []
    assert (0.5 < sounds.seconds(line) < 3, max(array("h", line)) > 10_000) == (True, True)
    assert sorted(each.name for each in (state / "voices").glob(f"{voice}*")) == [
        f"{voice}.onnx",
        f"{voice}.onnx.json",
    ]


def test_when_piper_cannot_speak_the_log_says_why_and_espeak_does(usb, tmp_path, stack, monkeypatch):
    (tmp_path / "voices").mkdir()
    (tmp_path / "voices" / "en_US-torn-low.onnx").write_text("half")
    process, clips = stack.enter_context(closing(SpeechProcess("en_US-torn-low", "en", tmp_path, None))), []
    process.on_clip = clips.append
    process.open()
    assert "Delete that file" in eventually(lambda: process.troubles.get("voice"))
    process.obey([Speak("Good evening.")])
    eventually(lambda: clips)
    monkeypatch.setitem(sys.modules, "numpy", None)
    with pytest.raises(Fault, match="--with piper-tts"):
        speech.load("en_US-torn-low", "en", tmp_path)


@pytest.mark.parametrize(
    ("key", "words"),
    [('voice = "../../x"', "no voice"), ("voice = 3", "text in quotes"), ('speaker = "-D x"', "aplay -L")],
)
def test_a_bad_voice_or_speaker_is_refused(tmp_path, key, words):
    with pytest.raises(BadConfig, match=words):
        load_config(str(make_table(tmp_path, top=key)[2]))


@pytest.mark.parametrize(
    ("option", "words"), [("--language", "Deutsch"), ("--voice", "piper"), ("--mqtt", "HOST")]
)
def test_host_refuses_a_bad_option_and_gives_the_choices(tmp_path, option, words):
    done = liars_table("host", "--state", tmp_path, option, "klingon")
    assert (done.returncode, words in done.stderr) == (2, True)
