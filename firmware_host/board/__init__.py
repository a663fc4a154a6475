"""The drivers of a table's parts, on whichever wires they are given."""
