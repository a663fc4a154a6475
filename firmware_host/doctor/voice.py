"""Whether the barkeeper can speak, in good time, and is heard."""

import sys
import time
from collections.abc import Generator
from contextlib import closing
from pathlib import Path
from queue import SimpleQueue

from engine.phrases import _
from firmware_host.config import ESPEAK
from firmware_host.doctor.checking import Findings, Subject, TableUnderTest, is_noticed
from firmware_host.languages import language
from firmware_host.model.finding import Finding
from firmware_host.outputs.voice import sounds, speech
from firmware_host.outputs.voice.speaker import Speaker, open_speaker
from firmware_host.outputs.voice.trial import try_a_line


def check(table: TableUnderTest) -> Findings:
    config = table.config
    if not config.voice:
        return
    line = yield from _speak(table, speech.voice_for(config.voice, config.language))
    if config.speaker:
        health = SimpleQueue[str]()
        with closing(open_speaker(config.speaker, health.put)) as speaker:
            speaker.begin(b"")
            yield _listen(table, speaker, health.get(), sounds.effects()["cylinder"] + line)


def _speak(table: TableUnderTest, voice: str) -> Generator[Finding, None, bytes]:
    part, spoken = Subject("voice", voice), table.config.language
    if not (table.state or voice == ESPEAK):
        yield part.untested("its model is kept in the state folder, so name that with --state")
        return b""
    state = table.state or Path()
    if table.builder and speech.must_be_fetched(voice, state):
        table.builder.do(f"Wait while the voice {voice} is fetched.")
    words = language(spoken).say(_("Good evening. The table is ready."))
    trial = try_a_line(voice, spoken, state, words, table.go_on)
    if trial.trouble:
        yield part.unusable(trial.trouble)
        return b""
    line, took, lasts = trial.sound, trial.took, sounds.seconds(trial.sound)
    fact = f"makes {lasts:.1f} s of speech in {took:.1f} s"
    if took > lasts:
        cure = f'Lines will be late or dropped. Use voice = "{ESPEAK}"'
        yield part.warning("slow", fact, "This computer is too slow for it, or is busy", cure)
    else:
        yield part.ok(fact)
    return line


def _listen(table: TableUnderTest, speaker: Speaker, trouble: str, sound: bytes) -> Finding:
    def play() -> None:
        speaker.begin(sound)
        time.sleep(sounds.seconds(sound))

    part = Subject("speaker", speaker.device)
    if trouble:
        return part.unusable(trouble)
    if not table.builder:
        return part.untested("takes sound, and nobody was asked whether it is heard")
    if is_noticed(table.builder, "Listen to the speaker.", play, "Did you hear the revolver's cylinder?"):
        return part.ok("is heard")
    cure = "Turn it up with `alsamixer`, or set speaker to another device that `aplay -L` lists"
    if sys.platform != "linux":
        cure = "Turn it up, or pick another output in the system's sound settings"
    return part.fail("silent", "is not heard", "It is turned down, or the sound goes elsewhere", cure)
