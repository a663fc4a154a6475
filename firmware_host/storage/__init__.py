"""The state folder: one SQLite database with the card register and the journal, and its backups."""
