"""A table with nobody at it: the emulated board, and players who tap and press."""
