"""The project's own files: today's, with uncommitted changes, and those of earlier commits."""

from pathlib import Path

from rig import CHECKOUT
from rig.build.cache import run

PACKAGES = ("engine", "firmware_host", "hardware")
PROGRAM = ("install.sh", "pyproject.toml", "setup.py", "constraints.txt", "systemd", *PACKAGES)


def files(*paths: str) -> list[str]:
    listed = run("git", "-C", CHECKOUT, "ls-files", "--cached", "--others", "--exclude-standard", *paths)
    return sorted(file for file in listed.splitlines() if (CHECKOUT / file).is_file())


def inputs(*paths: str) -> list[str | Path]:
    """For a stage that depends on those files' names and contents."""
    return [piece for file in files(*paths) for piece in (file, CHECKOUT / file)]


def check_out(commit: str, folder: Path) -> None:
    run("sh", "-c", 'git -C "$0" archive "$1" | tar -xC "$2"', CHECKOUT, commit, folder)
