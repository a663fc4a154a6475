"""Runs the system's programs: by fixed words, and never through a shell."""

import os
import subprocess

from firmware_host import Fault


def attempt(*words: str, timeout: float | None = None) -> subprocess.CompletedProcess[str]:
    in_english = {**os.environ, "LC_ALL": "C.UTF-8"}
    try:
        return subprocess.run(
            words,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            env=in_english,
            check=False,
            timeout=timeout,
        )
    except FileNotFoundError:
        raise Fault(f"{words[0]} is not installed. In the clone, run `sudo ./install.sh wifi`.") from None


def run(*words: str) -> str:
    if (done := attempt(*words)).returncode:
        said = done.stderr.strip().partition("\n")[0]
        raise Fault(f"{words[0]} failed ({said}). Switch the table off and on.")
    return done.stdout
