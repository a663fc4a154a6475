"""The two speech engines. Each turns a line into a sound, and takes its time."""

import os
import re
import socket
import subprocess
import sys
from collections.abc import Callable, Mapping
from pathlib import Path

from firmware_host import Fault, service
from firmware_host.config import ESPEAK, PIPER
from firmware_host.outputs.voice.sounds import RATE

Speech = Callable[[str], bytes]

#: Anybody may use these, and all that they were trained from. No Chinese one is known to be like that.
PIPERS_VOICES: Mapping[str, str] = {
    "en": "en_US-ljspeech-medium",
    "es": "es_ES-carlfm-x_low",
    "de": "de_DE-thorsten-medium",
}
# The plain Mandarin voice reads its own pinyin as English.
_ESPEAKS_VOICES = {"en": "en-us", "zh": "cmn-latn-pinyin"}
_GET_ESPEAK = {
    "darwin": "Run: brew install espeak-ng",
    "win32": "Get it from github.com/espeak-ng/espeak-ng/releases, and open a new terminal",
}.get(sys.platform, "Run: sudo apt install espeak-ng")
_WORDS_A_MINUTE = 155
# Piper hurries over a colon, and runs a name into the number that follows. But after a pause it loses the
# first sound of "three".
_PAUSE = re.compile(r"(?<=:) (?!3\b)")
_WAV_HEADER = 44
_PATIENCE = 30  # seconds


def voice_for(voice: str, language: str) -> str:
    """A voice of another language gives way to one of the table's."""
    if voice == ESPEAK or (voice != PIPER and voice.startswith(f"{language}_")):
        return voice
    return PIPERS_VOICES.get(language, ESPEAK)


def must_be_fetched(voice: str, state: Path) -> bool:
    return voice != ESPEAK and not (state / "voices" / f"{voice}.onnx").exists()


def load(voice: str, language: str, state: Path) -> Speech:
    """Fetches a Piper voice that is missing. Raises Fault, as does what it returns."""
    return _espeak(language) if voice == ESPEAK else _piper(voice, state / "voices")


def _espeak(language: str) -> Speech:
    voice = _ESPEAKS_VOICES.get(language, language)
    command = [ESPEAK, "-v", voice, "-s", str(_WORDS_A_MINUTE), "-b", "1", "-z", "--stdin", "--stdout"]

    def speak(words: str) -> bytes:
        try:
            done = subprocess.run(
                command, input=f"{words}\n".encode(), capture_output=True, timeout=_PATIENCE, check=True
            )
        except FileNotFoundError:
            raise Fault(f"espeak-ng is not installed. {_GET_ESPEAK}") from None
        except (OSError, subprocess.SubprocessError):
            raise Fault(f"espeak-ng has failed. To see why, run: espeak-ng -v {voice} 1") from None
        return done.stdout[_WAV_HEADER:]

    return speak


def _piper(name: str, folder: Path) -> Speech:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # or onnxruntime reports to its maker as it loads
    try:
        import numpy
        import onnxruntime  # type: ignore[import-untyped]
        from piper import PiperConfig, PiperVoice, SynthesisConfig
    except ImportError:
        raise Fault(f"Piper is not installed. {service.how_to_install('voice', 'piper-tts')}") from None
    import json

    if not (model := folder / f"{name}.onnx").exists():
        _fetch(name, folder)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = max(1, min(4, (os.cpu_count() or 1) - 1))  # a core is left for the table
    options.enable_cpu_mem_arena = False  # or it keeps all that its longest line needed
    try:
        config = PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
        voice = PiperVoice(onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"]), config)
        voice.phonemize("1")
    except Exception:  # onnxruntime's errors have no other base
        raise Fault(f"Piper cannot load {model}. Delete that file, and it is fetched again") from None

    # Slower and steadier than a voice's own way, which swallows numbers.
    clearly = SynthesisConfig(length_scale=1.15, noise_scale=0.4, noise_w_scale=0.4)

    def speak(words: str) -> bytes:
        pause = numpy.zeros(config.sample_rate // 5)
        spoken = (each for clause in _PAUSE.split(words) for each in voice.synthesize(clause, clearly))
        sentences = [part for each in spoken for part in (pause, each.audio_float_array)]
        samples = numpy.concatenate(sentences[1:] or [pause])
        times = numpy.arange(0, len(samples), config.sample_rate / RATE)
        # Quieter than the bang.
        return bytes((numpy.interp(times, numpy.arange(len(samples)), samples) * 24_000).astype("<i2"))

    return speak


def _fetch(name: str, folder: Path) -> None:
    from http.client import HTTPException
    from urllib.error import HTTPError

    from piper.download_voices import download_voice

    socket.setdefaulttimeout(_PATIENCE)  # Piper sets none
    try:
        (unfinished := folder / ".unfinished").mkdir(parents=True, exist_ok=True)
        download_voice(name, unfinished, force_redownload=True)
        # The model comes last, so that half a download is never taken for a voice.
        for file in (f"{name}.onnx.json", f"{name}.onnx"):
            (unfinished / file).replace(folder / file)
    except HTTPError as error:
        raise Fault(
            f"The voice {name} cannot be fetched (HTTP {error.code}). "
            "Check its name at huggingface.co/rhasspy/piper-voices"
        ) from None
    except (OSError, HTTPException):
        cure = f"Check the network, and that {folder} has room"
        if "NOTIFY_SOCKET" in os.environ:
            cure = "The service may not use the internet, so stop it and run: sudo liars-table doctor voice"
        raise Fault(f"The voice {name} cannot be fetched. {cure}") from None
