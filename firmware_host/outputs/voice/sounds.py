"""The revolver and the drum, made from noise and ringing tones. A sound is 16-bit mono samples at `RATE`."""

import io
import math
import random
import wave
from array import array
from collections.abc import Iterable, Iterator

from firmware_host.model.cues import DRUM_ROLL
from firmware_host.outputs.voice.orders import SoundEffect

RATE = 22_050  # hertz, as espeak-ng and most of Piper's voices speak
_FADED = 6  # time constants, after which a part is too quiet to matter

_Samples = Iterable[float]


def seconds(sound: bytes) -> float:
    return len(sound) / 2 / RATE


def as_wav(sound: bytes) -> bytes:
    with wave.open(file := io.BytesIO(), "wb") as wav:
        wav.setparams((1, 2, RATE, 0, "NONE", ""))
        wav.writeframes(sound)
    return file.getvalue()


def effects() -> dict[SoundEffect, bytes]:
    """All are made together, so that neither outcome of a pull is ready before the other."""
    rng = random.Random(0)
    return {
        "cylinder": _mixed(_cylinder(rng), peak=0.55),
        "click": _mixed(_steel(rng, 0, 1, 1.0, ring=0.018), peak=0.8),
        "bang": _mixed(_bang(rng), peak=1.0, overdrive=3.5),
        "drum-roll": _mixed(_drum_roll(rng), peak=0.6),
    }


def _noise(rng: random.Random, loudness: float, decay: float, below: float) -> _Samples:
    """A burst that dies away, without the frequencies far above `below` hertz."""
    share, level = 1 - math.exp(-2 * math.pi * below / RATE), 0.0
    for at in range(int(_FADED * decay * RATE)):
        level += share * (rng.uniform(-1, 1) - level)
        yield loudness * level / math.sqrt(share) * math.exp(-at / RATE / decay)


def _ring(hertz: float, loudness: float, decay: float) -> _Samples:
    for at in range(int(_FADED * decay * RATE)):
        yield loudness * math.sin(2 * math.pi * hertz * at / RATE) * math.exp(-at / RATE / decay)


def _steel(
    rng: random.Random, at: float, loudness: float, pitch: float, ring: float = 0.006
) -> Iterator[tuple[float, _Samples]]:
    """One part strikes another. A lump of metal rings at frequencies that are no harmonics."""
    yield at, _noise(rng, loudness, 0.002, below=9000)
    for hertz, share in ((430, 0.3), (1870, 0.45), (3140, 0.4), (4730, 0.25), (6890, 0.15)):
        yield at, _ring(hertz * pitch, loudness * share, ring)


def _cylinder(rng: random.Random) -> Iterator[tuple[float, _Samples]]:
    """The ratchet slows down, and then the hammer is cocked."""
    at = 0.0
    for tooth in range(14):
        yield from _steel(rng, at, rng.uniform(0.35, 0.5), rng.uniform(1.2, 1.3), ring=0.003)
        at += 0.028 * 1.13**tooth
    yield from _steel(rng, at + 0.15, 0.7, 0.9)
    yield from _steel(rng, at + 0.27, 1.0, 0.7, ring=0.012)


def _bang(rng: random.Random) -> Iterator[tuple[float, _Samples]]:
    """The crack, the blast, and the room's echoes."""
    yield 0, _noise(rng, 1.0, 0.02, below=7000)
    yield 0, _noise(rng, 0.8, 0.08, below=700)
    yield 0, _ring(75, 0.6, 0.07)
    yield 0.03, _noise(rng, 0.14, 0.2, below=450)
    for at, loudness in ((0.07, 0.2), (0.13, 0.1), (0.21, 0.05)):
        yield at, _noise(rng, loudness, 0.03, below=2000)


def _drum_roll(rng: random.Random) -> Iterator[tuple[float, _Samples]]:
    """A snare drum, growing louder. One hand is a little weaker than the other."""
    strokes = round(DRUM_ROLL * 22)
    for stroke in range(strokes - 3):
        at = stroke * DRUM_ROLL / strokes + rng.uniform(0, 0.004)
        loudness = (0.3 + 0.7 * stroke / strokes) * (0.8 if stroke % 2 else 1)
        yield at, _noise(rng, loudness, 0.028, below=5000)
        yield at, _ring(190, 0.5 * loudness, 0.02)


def _mixed(parts: Iterable[tuple[float, _Samples]], peak: float, overdrive: float = 1.0) -> bytes:
    mix: list[float] = []
    for at, part in parts:
        start, samples = int(at * RATE), list(part)
        mix += [0.0] * (start + len(samples) - len(mix))
        for place, sample in enumerate(samples, start):
            mix[place] += sample
    gain, top = overdrive / max(map(abs, mix)), 32_767 * peak / math.tanh(overdrive)
    return array("h", (int(top * math.tanh(gain * sample)) for sample in mix)).tobytes()
