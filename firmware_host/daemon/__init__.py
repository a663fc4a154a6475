"""The main loop, storing before showing, and what the running table says to programs."""
