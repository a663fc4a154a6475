"""The tables in docs/kit.md. Each stands between two comments, the first of which names it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby
from math import ceil
from os.path import relpath
from pathlib import Path

from firmware_host.games import GAMES
from kit.costs import needs
from kit.costs.boards import estimate, parts_on
from kit.costs.prices import PRICES
from kit.printed import paths
from kit.printed.figures import Figures, committed
from kit.printed.sizes import FILAMENTS

PAGE = paths.CHECKOUT / "docs/kit.md"
_TABLE = re.compile(r"(<!-- python -m kit.costs: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)

#: The ways to order, by the boards that come assembled.
_WAYS = {"assembled": ("base", "seat"), "base assembled": ("base",), "bare": ()}
_DASH = "\N{EN DASH}"

Row = Sequence[object]


def page() -> str:
    figures = {name: committed(name) for name in paths.ASSEMBLIES}
    tables = {name: partial(_parts, each) for name, each in figures.items()}
    tables |= {"cost": partial(_cost, figures), "totals": partial(_totals, figures)}
    text = PAGE.read_text(encoding="utf-8")
    return _TABLE.sub(lambda found: f"{found[1]}\n{_markdown(tables[found[2]]())}\n{found[3]}", text)


def _markdown(rows: Iterable[Row]) -> str:
    """A column of figures is set to the right."""
    head, *body = ([*map(str, row)] for row in rows)
    columns = zip(*body, strict=True)
    rule = ["---" if any(re.search("[a-z]", cell) for cell in column) else "--:" for column in columns]
    return "".join(f"| {' | '.join(row)} |\n" for row in (head, rule, *body))


def _cost(figures: Mapping[str, Figures]) -> Iterator[Row]:
    fitted = {board: parts_on(board) for board in PRICES.boards.assembled}
    ways = [estimate(fitted, assembled) for assembled in _WAYS.values()]
    table = needs.for_a_table(figures, PRICES.seats)
    costs = {name: [cost] * len(ways) for name, cost in _bought(table)}
    costs |= {name: [way.ordered[name] for way in ways] for name in ways[0].ordered}
    costs["solder, and flux and braid where needed"] = [way.solder for way in ways]
    # Rounded first, so that the page adds up.
    rows = {name: [round(cost, 2) for cost in row] for name, row in costs.items()}

    yield "", *_WAYS
    yield from ((name, *(f"{cost:.2f}" for cost in row)) for name, row in rows.items())
    yield "**total**", *(f"**{sum(column):.2f}**" for column in zip(*rows.values(), strict=True))
    unused = sum(ceil(grams / 1000) - grams / 1000 for grams in table.grams.values())
    yield "not counted: the rest of the spools", *[f"{unused * PRICES.printing.spool:.0f}"] * len(ways)
    yield "not counted: postage of two parcels", *[f"{2 * PRICES.delivery.postage:.0f}"] * len(ways)
    duties = (PRICES.delivery.duty * sum(way.ordered.values()) for way in ways)
    yield "not counted: US duty on them", *(f"{duty:.0f}" for duty in duties)
    yield "joints that you solder", *(way.joints for way in ways)


def _bought(table: needs.Needs) -> Iterator[tuple[str, float]]:
    for name, thing in PRICES.bought.items():
        count = PRICES.seats if thing.for_each_seat else 1
        yield name if count == 1 else f"{name}: {count} at {thing.each:.2f}", count * thing.each
    grams = round(sum(table.grams.values()))
    yield f"filament: {grams} g at {PRICES.printing.spool:.2f} a kg", grams * PRICES.printing.spool / 1000
    cards = needs.cards(GAMES[PRICES.game], PRICES.seats)
    counted = (PRICES.screws, table.screws), (PRICES.feet, table.feet)
    for packed, needed in (*counted, (PRICES.tags, cards), (PRICES.sleeves, cards)):
        yield f"{packed.name}: {needed} used, of {packed.to_buy(needed)}", packed.cost(needed)


def _parts(figures: Figures) -> Iterator[Row]:
    yield "file", "how many", "colour"
    for name, part in figures.parts.items():
        file = f"!{_link('', paths.small_picture(name))} {_link(name, paths.to_print(name))}"
        yield file, figures.how_many(name), part.colour


def _totals(figures: Mapping[str, Figures]) -> Iterator[Row]:
    rows = {}
    for name, each in figures.items():
        by_pi = {pi: needs.to_print((each, variant, 1)) for pi, variant in each.variants.items()}
        for its, alike in groupby(by_pi, by_pi.__getitem__):
            pis = " or ".join(alike)
            rows[f"one {name}, for a {pis}" if pis else f"one {name}"] = its
    rows |= {f"**a table of {seats} seats**": needs.for_a_table(figures, seats) for seats in (2, 4, 6)}

    colours = FILAMENTS.values()
    yield "", *(f"{colour}, g" for colour in colours), "hours", "screws", "feet", "at a service, $"
    for name, its in rows.items():
        grams = [round(its.grams.get(colour, 0)) for colour in colours]
        service = _DASH.join(str(5 * ceil(sum(grams) * rate / 5)) for rate in PRICES.printing.service)
        yield name, *grams, f"{its.minutes / 60:.1f}", its.screws, its.feet, service


def _link(words: str, file: Path) -> str:
    return f"[{words}]({Path(relpath(file, 'docs')).as_posix()})"
