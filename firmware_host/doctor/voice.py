"""Whether the barkeeper can speak, in good time, and is heard."""

import time
from collections.abc import Generator
from pathlib import Path
from queue import SimpleQueue

from engine.phrases import _
from firmware_host import Fault
from firmware_host.config import ESPEAK
from firmware_host.doctor.exam import Exam, Finding, Findings, Part
from firmware_host.languages import language
from firmware_host.outputs.voice import sounds, speech
from firmware_host.outputs.voice.speaker import Speaker


def check(exam: Exam) -> Findings:
    config = exam.config
    if not config.voice:
        return
    line = yield from _speak(exam, speech.voice_for(config.voice, config.language))
    if config.speaker:
        yield _listen(exam, config.speaker, sounds.effects()["cylinder"] + line)


def _speak(exam: Exam, voice: str) -> Generator[Finding, None, bytes]:
    part, spoken = Part("voice", voice), exam.config.language
    if not (exam.state or voice == ESPEAK):
        yield part.untested("its model is kept in the state folder, so name that with --state")
        return b""
    state = exam.state or Path()
    if exam.builder and speech.must_be_fetched(voice, state):
        exam.builder.do(f"Wait while the voice {voice} is fetched.")
    try:
        speak = speech.load(voice, spoken, state)
        began = time.monotonic()
        line = speak(language(spoken).say(_("Good evening. The table is ready.")))
    except Fault as error:
        yield part.unusable(error)
        return b""
    took, lasts = time.monotonic() - began, sounds.seconds(line)
    fact = f"makes {lasts:.1f} s of speech in {took:.1f} s"
    if took > lasts:
        cure = f'Lines will be late or dropped. Use voice = "{ESPEAK}"'
        yield part.warning("slow", fact, "This computer is too slow for it, or is busy", cure)
    else:
        yield part.ok(fact)
    return line


def _listen(exam: Exam, device: str, sound: bytes) -> Finding:
    part, health, heard = Part("speaker", device), SimpleQueue[str](), "a"
    speaker = Speaker(device, health.put)
    speaker.begin(b"")
    if trouble := health.get():
        return part.unusable(Fault(trouble))
    if not exam.builder:
        return part.untested("takes sound, and nobody was asked whether it is heard")
    while heard == "a":
        exam.builder.do("Listen to the speaker.")
        speaker.begin(sound)
        time.sleep(sounds.seconds(sound))
        heard = exam.builder.choose(
            "Did you hear the revolver's cylinder?", {"y": "yes", "n": "no", "a": "again"}
        )
    if heard == "y":
        return part.ok("is heard")
    cure = "Turn it up with `alsamixer`, or set speaker to another device that `aplay -L` lists"
    return part.fail("silent", "is not heard", "It is turned down, or the sound goes elsewhere", cure)
