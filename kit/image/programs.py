"""The programs of this machine that do the work."""

import os
import shutil
import subprocess
from pathlib import Path

from kit.image import CannotMake

_PACKAGES = {
    "e2fsprogs": ("dumpe2fs", "e2fsck", "resize2fs", "tune2fs"),
    "mount": ("mount", "umount"),
    "mtools": ("mcopy", "mdel", "mmd", "mrd"),
    "util-linux": ("setpriv", "unshare"),
    "xz-utils": ("xz",),
}


def require_them() -> None:
    missing = [package for package, names in _PACKAGES.items() if not all(map(shutil.which, names))]
    if missing:
        raise CannotMake(
            f"some programs are missing. Install them with: sudo apt install {' '.join(missing)}"
        )


def run(*words: str | Path, good: tuple[int, ...] = (0,), cwd: Path | None = None) -> str:
    # The output is parsed, so it must be in English. mtools would refuse a partition that ends mid-track.
    environment = os.environ | {"LC_ALL": "C.UTF-8", "LANGUAGE": "", "MTOOLS_SKIP_CHECK": "1"}
    done = subprocess.run(
        words,
        cwd=cwd,
        env=environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode not in good:
        said = " ".join((done.stderr + done.stdout).split()).removesuffix(".")
        raise CannotMake(f"{words[0]} failed ({said[-400:]}).")
    return done.stdout
