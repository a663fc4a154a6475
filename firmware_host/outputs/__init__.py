"""All that a cue can become: pixels, lights, sounds, motion and lines of text. Knows no game."""
