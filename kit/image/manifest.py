"""The file that tells Raspberry Pi Imager 2 of the image. Without it, Imager offers none of its settings."""

import datetime
import hashlib
import json
import tomllib
from pathlib import Path

from kit.image import CLONE

SUFFIX = ".rpi-imager-manifest"

_ICONS = "https://downloads.raspberrypi.com/imager/icons"
# Imager first asks for a model, and then shows the images that have one of its tags.
_MODELS = (
    ("Raspberry Pi 5", "pi5-64bit", "RPi_5.png"),
    ("Raspberry Pi 4", "pi4-64bit", "RPi_4.png"),
    ("Raspberry Pi 3", "pi3-64bit", "RPi_3.png"),
    ("Raspberry Pi Zero 2 W", "pi3-64bit", "RPi_Zero_2_W.png"),
)


def init_format(boot: Path) -> str:
    """The release's name does not tell: the first Trixie had no cloud-init."""
    return "cloudinit-rpi" if (boot / "user-data").is_file() else "systemd"


def measured(file: Path) -> tuple[int, str]:
    with file.open("rb") as opened:
        return file.stat().st_size, hashlib.file_digest(opened, "sha256").hexdigest()


def manifest(url: str, image: tuple[int, str], download: tuple[int, str], settings_by: str) -> str:
    project = tomllib.loads((CLONE / "pyproject.toml").read_text())["project"]
    devices = [
        {
            "name": name,
            "description": "",
            "icon": f"{_ICONS}/{icon}",
            "tags": [tag],
            "matching_type": "exclusive",
        }
        for name, tag, icon in _MODELS
    ]
    entry = {
        "name": f"Liar's Table {project['version']}",
        "description": project["description"],
        "icon": "",
        "url": url,
        "release_date": datetime.date.today().isoformat(),
        "extract_size": image[0],
        "extract_sha256": image[1],
        "image_download_size": download[0],
        "image_download_sha256": download[1],
        "devices": sorted({tag for _, tag, _ in _MODELS}),
        "init_format": settings_by,
    }
    return json.dumps({"imager": {"devices": devices}, "os_list": [entry]}, indent=2) + "\n"
