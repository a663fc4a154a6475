"""Finished games, read from their stored events, so that a corrected rule never rewrites an old game."""
