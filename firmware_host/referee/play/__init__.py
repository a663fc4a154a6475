"""A game in play: its phases, each seat's answer, and the remedies for mishaps."""
