"""Which pad is looked at next."""

from collections.abc import Set


class PollOrder:
    """Each round has every pad where a card is expected, and one of the rest, in case of a stray card."""

    def __init__(self) -> None:
        self._last_expected = self._last_other = 0

    def next(self, wanted: Set[int], expected: Set[int]) -> int:
        expected, others = wanted & expected, wanted - expected
        if others and not any(pad > self._last_expected for pad in expected):
            self._last_expected, self._last_other = 0, _after(self._last_other, others)
            return self._last_other
        self._last_expected = _after(self._last_expected, expected)
        return self._last_expected


def _after(last: int, pads: Set[int]) -> int:
    return min(pads, key=lambda pad: (pad <= last, pad))
