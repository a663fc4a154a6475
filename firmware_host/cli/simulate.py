"""liars-table simulate"""

import random
from pathlib import Path

import click

from engine.seats import FEWEST_SEATS, MOST_SEATS
from firmware_host.cli.terminal import (
    PATH,
    fast_option,
    interrupt_on_stop_signals,
    known_game,
    log_to_standard_error,
)


@click.command()
@click.argument("game", callback=known_game)
@click.argument("settings", metavar="[SETTING=VALUE]...", nargs=-1)
@click.option("--players", type=click.IntRange(FEWEST_SEATS, MOST_SEATS), default=4, show_default=True)
@click.option("--seed", type=int, help="The same seed gives the same game.  [default: a random one]")
@click.option("--record", type=PATH, metavar="FILE", help="Save the game's record.")
@fast_option
def simulate(
    game: str, settings: tuple[str, ...], players: int, seed: int | None, record: Path | None, fast: bool
) -> None:
    """Watch simulated players play GAME (liars-deck, why-you-lying or liars-dice) on emulated hardware."""
    from engine.record import read_rules
    from engine.shapes import Malformed
    from firmware_host.cli.spectator import simulate_game
    from firmware_host.daemon.console_lines import read_settings
    from firmware_host.games import GAMES

    try:
        read_rules(GAMES[game].engine, rules := read_settings(" ".join(settings)))
    except Malformed as error:
        raise click.UsageError(str(error)) from None
    interrupt_on_stop_signals()
    log_to_standard_error()
    if record:
        record.open("a").close()  # better to fail now than after the game
    written = simulate_game(game, rules, players, random.randrange(1_000_000) if seed is None else seed, fast)
    if record:
        record.write_bytes(written.encode())
