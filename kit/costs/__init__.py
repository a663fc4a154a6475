"""What the kit costs. `python -m kit.costs` writes the tables in docs/kit.md."""
