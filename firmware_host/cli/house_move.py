"""liars-table house-move"""

import io
import json
import random
import sys
from typing import Any

import click
import msgspec

from engine import record
from engine.game import Event, IllegalMove, Move, plain, require
from engine.shapes import Malformed, read_as
from firmware_host import Fault
from firmware_host.games import GAMES
from firmware_host.model.entries import Strength

_LONGEST_LINE = 1 << 20
_ENGINES = {name: game.engine for name, game in GAMES.items()}


class _Question(msgspec.Struct, forbid_unknown_fields=True):
    record: tuple[Any, ...]
    seat: int
    strength: Strength
    hand: tuple[str, ...] | None = None


@click.command("house-move")
@click.option("--seed", type=int, metavar="N", help="The same seed and input give the same moves.")
def house_move(seed: int | None) -> None:
    """Answer each line of standard input with a house player's move.

    A line is a JSON object with a "record" (a list of its lines so far), the "seat" on turn, its "hand" and
    a "strength": tipsy, regular or shark. The move is printed as a line of a record.
    """
    rng, lines = random.Random(seed), io.TextIOWrapper(sys.stdin.buffer, "utf-8-sig", errors="replace")
    for number, line in enumerate(iter(lambda: lines.readline(_LONGEST_LINE + 1), ""), 1):
        try:
            if len(line) > _LONGEST_LINE:
                raise Malformed(
                    f"the line is longer than {_LONGEST_LINE:,} characters. Send one game to a line."
                )
            if line.strip():
                click.echo(json.dumps(plain(_answer(read_as(_Question, _parsed(line)), rng))))
        except (Malformed, IllegalMove) as error:
            # To go on would leave the other program waiting for this answer.
            raise Fault(f"-:{number}: {error}") from None


def _parsed(line: object) -> dict[str, Any]:
    try:
        parsed = json.loads(line) if isinstance(line, str) else line
    except (ValueError, RecursionError):
        parsed = None
    if not isinstance(parsed, dict):
        raise Malformed("the line is not a JSON object. Each must be one whole {...}, in UTF-8.")
    return parsed


def _answer(asked: _Question, rng: random.Random) -> Move:
    require(
        asked.record, "the record is empty. It must begin with a header that names the game and its seats."
    )
    told: list[Event] = []
    for number, line in enumerate(asked.record, 1):
        try:
            if number == 1:
                header = record.read_header(_parsed(line), _ENGINES)
                game = _ENGINES[header.game]
                state = game.begin(header.seats, record.read_rules(game, header.rules))
            else:
                state, events = game.apply(state, record.read_move(game, _parsed(line)))
                told += events
        except (Malformed, IllegalMove) as error:
            raise Malformed(f"line {number} of the record: {error}") from None
    sight, hand, bots = game.sight(state, asked.seat), asked.hand or (), GAMES[game.name].bots()
    require(not sight.winner, "the game is over. Send a record that stops before the move that you want.")
    require(asked.seat in sight.living, f"seat {asked.seat} is not in the game. Name the seat on turn.")
    return bots.vet(sight, asked.seat, hand) or bots.by_strength[asked.strength](sight, hand, told, rng)
