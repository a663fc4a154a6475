"""The enrolled cards, as the command line lists and changes them."""
