"""How views and cues look and sound. Knows no game."""
