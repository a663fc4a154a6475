"""What each seat is shown, and what the console is told."""
