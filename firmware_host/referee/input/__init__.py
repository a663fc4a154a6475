"""Makes sense of what the buttons and the pads report."""
