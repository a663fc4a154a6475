"""Makes one line for the doctor, in a process of its own, since Piper would stay in a table's memory."""

import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from firmware_host import Fault
from firmware_host.outputs.voice import speech

_GLANCE = 0.1  # seconds


class Trial(Struct, frozen=True):
    sound: bytes = b""
    took: float = 0  # seconds
    trouble: str = ""


def try_a_line(voice: str, language: str, state: Path, words: str, meanwhile: Callable[[], None]) -> Trial:
    """`meanwhile` may raise, which ends the process."""
    command = [sys.executable, "-P", "-m", __name__, voice, language, str(state), words]
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as process:
        try:
            with suppress(OSError):  # if memory runs out, the kernel should kill this and not the table
                Path(f"/proc/{process.pid}/oom_score_adj").write_bytes(b"1000")
            while True:
                meanwhile()
                with suppress(subprocess.TimeoutExpired):
                    return msgspec.json.decode(process.communicate(timeout=_GLANCE)[0], type=Trial)
        except msgspec.DecodeError:
            return Trial(trouble='Its process has died, perhaps for lack of memory. Use voice = "espeak-ng"')
        finally:
            process.kill()


def _make(voice: str, language: str, state: str, words: str) -> Trial:
    try:
        speak = speech.load(voice, language, Path(state))
        began = time.monotonic()
        return Trial(speak(words), time.monotonic() - began)
    except Fault as error:
        return Trial(trouble=str(error))


if __name__ == "__main__":
    sys.stdout.buffer.write(msgspec.json.encode(_make(*sys.argv[1:])))
