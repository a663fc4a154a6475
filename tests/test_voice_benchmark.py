"""The outside ear's score can fail, and a perfect transcript passes it."""

import pytest

from benchmarks.voice import facts_in, script


def test_every_line_has_the_facts_of_its_event_and_no_others():
    lines = script(12, seed=0)
    assert [facts_in(" ".join(words)) for words, _ in lines] == [facts for _, facts in lines]


@pytest.mark.parametrize(
    ("heard", "is_right"),
    [
        ("Eight spiders and a hundred... no", False),
        ("Eight spiders, one hundred and thirty-four legs. Ann was lying.", True),
        ("8 spiders and 134 legs, that was a lie", True),
        ("8 spiders and 134 legs, the truth", False),
        ("8 spiders and 34 legs, a lie", False),
        ("134 spiders and 8 legs, a lie", False),
        ("8 8 spiders and 134 legs, a lie", False),
    ],
)
def test_a_wrong_missing_or_extra_fact_is_a_miss(heard, is_right):
    assert (facts_in(heard) == [8, "spider", 134, "leg", "lie"]) == is_right
