"""Whole evenings on virtual time, with faults, from a seed. `docs/evenings.md` has the method."""
