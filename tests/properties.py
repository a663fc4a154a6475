"""How many cases a property is tried on."""

from hypothesis import settings


def slow_cases(count, **more):
    """For a property whose cases take long. `make quick` tries only two of them."""
    return settings(max_examples=2 if settings.get_current_profile_name() == "quick" else count, **more)
