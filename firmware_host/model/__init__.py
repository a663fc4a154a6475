"""The values that pass between the referee, the games, the storage and the outputs. No I/O."""
