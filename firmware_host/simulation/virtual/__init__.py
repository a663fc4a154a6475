"""The virtual table: the simulated board, with cards dealt to people in a browser and to house players."""
