"""Game records: JSON Lines, a header and then the moves. Chance is a move, so a record replays exactly."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct

from engine.game import AnyGame, Event, IllegalMove, Move, Rules, plain
from engine.seats import FEWEST_SEATS, MOST_SEATS
from engine.shapes import TOO_MANY_DIGITS, Malformed, quoted, read_as, unknown

FORMAT = 1
LONGEST_LINE, MOST_LINES = 65_536, 2_000_000


class Header(Struct, frozen=True, forbid_unknown_fields=True):
    format: int
    game: str
    seats: tuple[Annotated[int, Meta(ge=1, le=MOST_SEATS)], ...]
    rules: dict[str, Any] = {}
    meta: dict[str, Any] = {}


class BadLine(Exception):
    def __init__(self, number: int, reason: str) -> None:
        super().__init__(reason)
        self.number = number


def new_header(game: AnyGame, seats: Iterable[int], rules: Rules, meta: dict[str, Any]) -> Header:
    return Header(FORMAT, game.name, tuple(seats), plain(rules), meta)


def read_rules(game: AnyGame, settings: object, within: str = "rules") -> Rules:
    rules: Rules = read_as(game.rules, settings, noun="setting", within=within)
    return rules


def read_move(game: AnyGame, line: Mapping[str, Any]) -> Move:
    kinds = {str(kind.__struct_config__.tag): kind for kind in game.moves}
    if "do" not in line:
        raise Malformed('the field "do" is missing. Every line after the header says what was done.')
    if not isinstance(line["do"], str) or line["do"] not in kinds:
        raise Malformed(unknown("input", line["do"], kinds, game.name))
    return read_as(kinds[line["do"]], {key: value for key, value in line.items() if key != "meta"})


def write(header: Header, moves: Iterable[Mapping[str, Any]]) -> str:
    import json  # a table that starts does not wait for it

    return "".join(json.dumps(line) + "\n" for line in (plain(header), *moves))


def replay(lines: Iterable[str], games: Mapping[str, AnyGame]) -> Iterator[Header | Event]:
    """Yields the header, then each event. Raises BadLine at the first illegal or malformed line."""
    game = state = None
    for number, text in enumerate(lines, 1):
        if number > MOST_LINES:
            raise BadLine(number, f"a record has {MOST_LINES:,} lines at most. Is this file a record?")
        if not text.strip():
            continue
        try:
            line = _parse(text)
            if game is None:
                header = read_header(line, games)
                game = games[header.game]
                state = game.begin(header.seats, read_rules(game, header.rules))
                yield header
            else:
                state, events = game.apply(state, read_move(game, line))
                yield from events
        except (Malformed, IllegalMove) as error:
            raise BadLine(number, str(error)) from None
    if game is None:
        raise BadLine(
            1, "the record is empty. It must begin with a header that names the game and its seats."
        )


def _parse(text: str) -> dict[str, Any]:
    import json

    if len(text) > LONGEST_LINE:
        raise Malformed(f"the line is longer than {LONGEST_LINE:,} characters. Is this file a record?")
    try:
        line = json.loads(text, object_pairs_hook=_without_repeats)
    except (json.JSONDecodeError, RecursionError) as error:
        where = f" at column {error.colno}" if isinstance(error, json.JSONDecodeError) else ""
        raise Malformed(f"the line is not JSON{where}. Each line must be one whole {{...}} object.") from None
    except ValueError:
        raise Malformed(TOO_MANY_DIGITS) from None
    if not isinstance(line, dict):
        raise Malformed(f"the line holds {quoted(line)}. Each line must be one whole {{...}} object.")
    if not isinstance(line.get("meta", {}), dict):
        raise Malformed(f"meta must be an object, not {quoted(line['meta'])}.")
    return line


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for key, times in Counter(key for key, _ in pairs).most_common(1):
        if times > 1:
            raise Malformed(f"the field {quoted(key)} is given twice. Remove one.")
    return dict(pairs)


def read_header(line: dict[str, Any], games: Mapping[str, AnyGame]) -> Header:
    if "do" in line:
        raise Malformed("the header is missing. The first line must give the format, the game and its seats.")
    # Looked at first, since a newer format may have fields that would be refused as unknown.
    version = line.get("format")
    if type(version) is int and version != FORMAT:
        advice = "Upgrade Liar's Table to replay it." if version > FORMAT else "No release wrote that format."
        raise Malformed(
            f"the record's format is {quoted(version)}, and this release reads format {FORMAT}. {advice}"
        )
    header = read_as(Header, line)
    if header.game not in games:
        raise Malformed(unknown("game", header.game, games))
    if len(set(header.seats)) != len(header.seats) or len(header.seats) < FEWEST_SEATS:
        raise Malformed(f"seats must list {FEWEST_SEATS} to {MOST_SEATS} different seats.")
    return header
