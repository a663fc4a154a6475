"""Turns taps, presses and passing time into moves. It does no I/O: time and chance are handed to it."""
