"""The rules. Pure: a state and a move give a new state and events. Internal to Liar's Table."""
