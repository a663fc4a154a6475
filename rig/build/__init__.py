"""Builds the guest and its tools, in stages that are kept in the cache."""
