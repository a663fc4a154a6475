"""Runs one simulated game, and shows it: the whole table on a terminal, and the story alone elsewhere."""

import random
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from firmware_host.cli.terminal import say
from firmware_host.config import Config
from firmware_host.games import GAMES
from firmware_host.games.words import listed
from firmware_host.players import PARTIES
from firmware_host.simulated_board import SimulatedBoard
from firmware_host.simulation import SimulatedTable, table_for
from firmware_host.storage.database import open_state
from firmware_host.storage.register import Register

_FRAME = 0.08


def simulate_game(game: str, settings: dict[str, Any], players: int, seed: int, fast: bool) -> str:
    """Returns the game's record."""
    config, party = replace(table_for(players), rules={game: settings}), PARTIES[game]
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="liars-table-"))
        database = stack.enter_context(open_state(Path(folder)))
        Register(database).change(party.to_enrol(players))
        board = stack.enter_context(closing(SimulatedBoard(config)))
        watched = sys.stdout.isatty()
        table = SimulatedTable(config, board, database, random.Random(f"table {seed}"), fast or not watched)
        stack.callback(table.daemon.close)
        tell = stack.enter_context(_live(table, config)) if watched else say
        tell(f"{GAMES[game].title}, played by {listed([seat.name for seat in config.seat])} (seed {seed}).")
        table.daemon.listeners.append(lambda told: tell(told.words) if told.words else None)
        table.daemon.open()
        table.start(game, list(config.seats))
        party.play_out(table, random.Random(f"players {seed}"))
        table.watch(2.5)
        return table.daemon.journal.game(1).as_record()


@contextmanager
def _live(table: SimulatedTable, config: Config) -> Iterator[Callable[[str], None]]:
    """Yields what to tell the story to."""
    from rich.live import Live

    from firmware_host.show.terminal import SeatOnShow, table_picture

    board, focus, drawn_at = table.board, 1, 0.0
    story: list[str] = []
    hammers = {pulse: position for position, pulse in config.pulses({}).items()}

    def draw() -> None:
        nonlocal focus, drawn_at
        if time.monotonic() - drawn_at < _FRAME:
            return
        table.daemon.board.bus.wait_until_current(_FRAME)
        seats = {
            number: SeatOnShow(
                seat.name, board.screen(number), board.is_lit(number, "green"), board.is_lit(number, "red")
            )
            for number, seat in config.seats.items()
        }
        awaited = [number for number, seat in seats.items() if seat.green]
        focus = focus if focus in awaited or not awaited else awaited[0]
        hammer = hammers.get(board.pwm.last_pulse_us or 0, "rest")
        live.update(table_picture(seats, focus, hammer, story, live.console.size), refresh=True)
        drawn_at = time.monotonic()

    try:
        with Live(auto_refresh=False, screen=True) as live:
            table.on_frame = draw
            yield story.append
    finally:
        # The table goes with its screen, and the story stays in the scrollback.
        for line in story:
            say(line)
