"""The pages. They are served from a thread of their own, which is handed finished views and no game."""
