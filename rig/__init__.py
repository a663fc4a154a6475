"""A Raspberry Pi under QEMU, with the project's emulators on its wires. It is not installed."""

import os
from pathlib import Path

CHECKOUT = Path(__file__).parents[1]
CACHE = Path(os.environ.get("LIARS_TABLE_RIG") or "/var/cache/liars-table-rig")
#: For a smoke run: today's source is copied over the last install, which saves running `install.sh` again.
IN_A_HURRY = "LIARS_TABLE_RIG_HURRY" in os.environ


class RigError(Exception):
    """The rig could not be built or run. The message gives the fact, the likely cause and the next step."""
