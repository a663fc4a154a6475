"""The table's text files on the card's boot partition, which any computer can open."""

import re
from pathlib import Path

from firmware_host.service import CONFIG, NAME

SETTINGS, ADDRESS = f"{NAME}.txt", f"{NAME}-address.txt"
FOLDERS = (Path("/boot/firmware"), Path("/boot"))


def folder() -> Path:
    return next((each for each in FOLDERS if (each / "config.txt").exists()), FOLDERS[0])


def settings_files(place: Path) -> list[Path]:
    return _saved_as(place, Path(SETTINGS))


def config_files(place: Path) -> list[Path]:
    return _saved_as(place, CONFIG)


def _saved_as(place: Path, wanted: Path) -> list[Path]:
    """Notepad may add .txt to the name, and TextEdit .rtf."""
    name = re.compile(rf"{wanted.stem}(\{wanted.suffix}|\.txt|\.rtf){{1,2}}", re.IGNORECASE)
    return sorted(file for file in place.glob("*") if name.fullmatch(file.name) and file.is_file())
