"""The table as a systemd service: where it is installed, how, and what it tells systemd."""

import sys
from pathlib import Path

NAME = "liars-table"  # of the command, the unit and the user

CONFIG = Path("/etc/liars-table/table.toml")
STATE = Path("/var/lib/liars-table")
VENV = Path("/opt/liars-table")  # where install.sh puts the program

# Each says what it does by being there.
OWN_WIFI = CONFIG.with_name("own-wifi")  # the table may change this Pi's Wi-Fi
IMAGE = CONFIG.with_name("image")  # this card was written from our image

# How `run --service` exits. The unit acts on each.
BAD_CONFIG = 78
SHUT_DOWN = 79

STOP_IT = f"sudo systemctl stop {NAME}"
START_IT = f"sudo systemctl start {NAME}"


def data(folder: str) -> Path:
    """systemd/, wiring/ or docs/: inside the package when it is installed, and beside it in a clone."""
    package = Path(__file__).parents[1]
    return package / folder if (package / folder).is_dir() else package.parent / folder


def how_to_install(extra: str, package: str) -> str:
    if Path(sys.prefix) == VENV:
        where = "Clone the project on the Pi, and there" if IMAGE.exists() else "In the clone,"
        return f"{where} run: sudo ./install.sh {extra}"
    return f"Give uvx the option --with {package}, or run: {sys.executable} -m pip install {package}"


def has_its_own_wifi(state: Path) -> bool:
    """Another table on the same Pi leaves the Wi-Fi alone."""
    return state.resolve() == STATE and OWN_WIFI.exists()
