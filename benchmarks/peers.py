"""The table beside its peers, in one run.

A look at a pad is timed at the emulator. Cards land at a random moment of a look, and a count is on the OLED
once the emulated controller has its pixels. LIAR is timed from the pin's change, after the debouncing. luma
sends blocks of 32 bytes, as it does on an open bus, and a whole frame whenever a screen changes. MPF runs on
its virtual platform, with as many switches, lights and servos. Both programs have their bytecode already.
"""

import shutil
from collections.abc import Iterator
from pathlib import Path

import click

from benchmarks import cards, listing, screens, start
from benchmarks.figures import HEADING, Figure
from firmware_host.games import GAMES


def _figures(mpf: Path) -> Iterator[Figure]:
    listings, nfc_list = listing.measure()
    yield from listings
    yield from cards.on_one_pad(nfc_list)
    yield from cards.on_six_pads()
    yield from screens.of_a_verdict()
    for game in GAMES:
        yield from screens.of_a_game(game)
    yield from start.beside_mpf(mpf)
    yield from map(start.idle, (4, 6))


@click.command()
@click.argument("mpf", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(mpf: Path) -> None:
    """MPF is the command `mpf`, in a venv of its own."""
    if not shutil.which("nfc-list"):
        raise click.ClickException("libnfc's nfc-list is missing. Install it: sudo apt install libnfc-bin")
    click.echo(HEADING)
    for figure in _figures(mpf.absolute()):
        click.echo(figure)


if __name__ == "__main__":
    main()
