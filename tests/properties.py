"""How many cases a long test is tried on."""

from hypothesis import settings


def is_a_campaign():
    return settings.get_current_profile_name() == "campaigns"


def cases(campaign, *, sample, quick=None):
    """The count for `make campaigns`, for `make test`, or for `make quick`, whichever is running."""
    counts = {"campaigns": campaign, "test": sample, "quick": quick or sample}
    return counts[settings.get_current_profile_name()]


def slow_cases(count, sample=None, **more):
    """For a property whose cases take long."""
    return settings(max_examples=cases(count, sample=sample or count, quick=2), **more)
