"""Cards as a person taps them to enrol or check a deck."""

from itertools import groupby


def in_piles(tags):
    return [list(pile) for _, pile in groupby(tags, lambda tag: tag.card)]


def present_piles(table, seat, tags):
    """With OK between one kind of card and the next."""
    for number, pile in enumerate(in_piles(tags)):
        if number:
            table.ok(seat)
        table.present(seat, *pile)
