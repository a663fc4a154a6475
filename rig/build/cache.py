"""A stage is a folder of the cache, named for all that went into it. It is rebuilt only if that changes."""

import fcntl
import hashlib
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from rig import CACHE, IN_A_HURRY, RigError

_WHOLE = ".whole"


def stage(name: str, inputs: Iterable[str | Path], build: Callable[[Path], None]) -> Path:
    """A file among the inputs counts by its content. Older editions of the stage are deleted."""
    digest = hashlib.sha256()
    for piece in inputs:
        digest.update(piece.read_bytes() if isinstance(piece, Path) else piece.encode())
    folder = CACHE / f"{name}.{digest.hexdigest()[:12]}"
    CACHE.mkdir(parents=True, exist_ok=True)
    with (CACHE / f".{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / _WHOLE).exists():
            print(f"Building {folder} ...", file=sys.stderr, flush=True)
            began = time.monotonic()
            for old in CACHE.glob(f"{name}.*"):
                shutil.rmtree(old)
            folder.mkdir()
            build(folder)
            (folder / _WHOLE).touch()
            print(f"Built {name} in {time.monotonic() - began:.0f} s.", file=sys.stderr, flush=True)
    return folder


def in_a_hurry(name: str) -> Path | None:
    """The stage as it was last built, if the run is in a hurry."""
    return next((mark.parent for mark in CACHE.glob(f"{name}.*/{_WHOLE}") if IN_A_HURRY), None)


def run(*words: str | Path, **options: Any) -> str:
    done = subprocess.run(words, capture_output=True, text=True, errors="replace", check=False, **options)
    if done.returncode:
        said = (done.stdout + done.stderr)[-3000:]
        raise RigError(f"`{' '.join(map(str, words))}` failed. It ended with:\n{said}")
    return str(done.stdout)
