"""Turns Raspberry Pi OS Lite into the table's image. It needs no venv."""

from pathlib import Path

NAME = "liars-table"  # of the image, its manifest and the Pi
CLONE = Path(__file__).resolve().parents[2]
MIB = 1 << 20

GET_A_BASE = "Download Raspberry Pi OS Lite (64-bit) from raspberrypi.com, and name its .img.xz."


class CannotMake(Exception):
    """Its message gives the fact and the next step."""
