"""Turns taps, presses and passing time into moves. It does no I/O: time and chance are handed to it.

These two classes are all that the rest of the program may import from here.
"""

from firmware_host.referee.menu.standalone import StandaloneMenu
from firmware_host.referee.referee import Referee

__all__ = ["Referee", "StandaloneMenu"]
