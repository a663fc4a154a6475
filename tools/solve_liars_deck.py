"""Solves Liar's Deck for two with OpenSpiel, and writes the shark's table. docs/shark.md has the method.

An exchange runs from a deal, or from a pull that the round goes on after, to the next call.
"""

import json
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

import pyspiel  # type: ignore[import-not-found]

from benchmarks.house_players import play
from engine.liars_deck import DECK, HAND, Play, is_true
from firmware_host.games.liars_deck.casual_player import CALL, CALLS, MoveKind, casual_plays, possible_plays

TABLE = Path(__file__).parent.parent / "firmware_host/games/liars_deck/solved.json"
TRUE, CARDS = sum(n for card, n in DECK.items() if is_true(card, "queen")), sum(DECK.values())

Pair = tuple[int, int]  # the opener's, and the other's
Exchange = tuple[Pair, str]  # the cards held, and what came before
Case = tuple[Pair, int | None]  # the true cards held, and which player is the sparring partner
Cases = dict[Case, float]
Spot = tuple[str, int, int]  # the sizes of the plays so far, and the true cards held at the start and now
Strategy = dict[Spot, dict[MoveKind, float]]


class Method(NamedTuple):
    sparring: float  # how often each player is replaced by the sparring partner
    ahead: float  # what the deal's next exchange counts for between experts, where this one counts 1
    ahead_in_sparring: float
    iterations: int


ONE_CALL: Exchange = ((HAND, HAND), "deal")
FIRST_OF_A_GAME: Exchange = ((HAND, HAND), "first deal to play on")
PLAYING_ON: Exchange = ((HAND, HAND), "deal to play on")
SURVIVED = 0.75  # of pulls, roughly
LOOKING_AHEAD = Method(0.35, SURVIVED, SURVIVED, 60)
METHODS = {
    # Against experts these two do not look ahead, so that their one call is safe on its own.
    ONE_CALL: Method(0.006, 0, 0, 300),
    FIRST_OF_A_GAME: Method(0.008, 0, SURVIVED, 200),
    PLAYING_ON: Method(0.45, SURVIVED, SURVIVED, 60),
}
PASSES = 2


class End(NamedTuple):
    worth: float  # to the opener
    then: tuple[Exchange, Case] | None  # if the round goes on


class Turn(NamedTuple):
    player: int
    spot: Spot
    after: Mapping[MoveKind, "Turn | End"]
    habit: Mapping[MoveKind, float] | None  # the sparring partner's


Deals = list[tuple[float, Turn | End]]
Worths = dict[tuple[Exchange, Case], float]  # to the opener


@cache
def watched() -> Mapping[tuple[Pair, int, int], Counter[MoveKind]]:
    """The sparring partner's moves: by its true and false cards, the other's cards, and the play to call."""
    seen = defaultdict[tuple[Pair, int, int], Counter[MoveKind]](Counter)
    for seed in range(6000):
        for state, hands, _, move, seat in play(
            "liars-deck", {1: "regular", 2: ("regular", "tipsy")[seed % 2]}, seed
        ):
            if seat == 1:
                true = [card for card in hands[1] if is_true(card, state.table_card)]
                kind = (len(move.cards), move.cards[0] not in true) if isinstance(move, Play) else CALL
                claimed = state.claim.count if state.claim else 0
                seen[(len(true), len(hands[1]) - len(true)), state.hands[2], claimed][kind] += 1
    return seen


@cache
def habit(mine: Pair, theirs: int, claimed: int) -> dict[MoveKind, float]:
    """It is the regular, but some of its moves are a casual player's, so that any move may come."""
    calls, seen = CALLS if claimed else 0, watched()[mine, theirs, claimed]
    casual = {kind: (1 - calls) * p for kind, p in casual_plays(*mine).items()} | (
        {CALL: calls} if calls else {}
    )
    extra = 1 + seen.total() / 8
    return {kind: (seen[kind] + extra * p) / (seen.total() + extra) for kind, p in casual.items()}


def tree(exchange: Exchange, case: Case, worths: Worths) -> Turn | End:
    (dealt, partner), method = case, METHODS.get(exchange, LOOKING_AHEAD)
    ahead = method.ahead if partner is None else method.ahead_in_sparring

    def turn(sizes: str, held: list[Pair], lie: bool) -> Turn | End:
        me = len(sizes) % 2
        mine, theirs = held[me], held[1 - me]
        # The caller opens the next exchange.
        next_exchange = (sum(mine), sum(theirs)), "lie" if lie else "truth"
        then = next_exchange, ((mine[0], theirs[0]), None if partner is None else partner ^ me)
        worth = (1 if lie else -1) + ahead * worths.get(then, 0)
        called = End(-worth if me else worth, then if sum(theirs) else None)
        if not sum(theirs):
            return called
        after: dict[MoveKind, Turn | End] = {CALL: called} if sizes else {}
        for count, false in possible_plays(*mine):
            left = (mine[0] - count * (not false), mine[1] - count * false)
            after[count, false] = turn(f"{sizes}{count}", [theirs, left] if me else [left, theirs], false)
        fixed = habit(mine, sum(theirs), int(sizes[-1:] or 0)) if me == partner else None
        return Turn(me, (sizes, dealt[me], mine[0]), after, fixed)

    return turn("", [(true, held - true) for true, held in zip(dealt, exchange[0], strict=True)], False)


def shuffled(cards: Pair) -> Cases:
    """Two hands from a full deck."""

    def chance(true: int, held: int, true_left: int, left: int) -> float:
        return math.comb(true_left, true) * math.comb(left - true_left, held - true) / math.comb(left, held)

    return {
        ((one, other), who): chance(one, cards[0], TRUE, CARDS)
        * chance(other, cards[1], TRUE - one, CARDS - cards[0])
        for one, other, who in product(range(cards[0] + 1), range(cards[1] + 1), (None, 0, 1))
        if one + other <= TRUE
    }


def shared_out(cases: Cases, sparring: float) -> Cases:
    shares = {None: 1 - 2 * sparring, 0: sparring, 1: sparring}
    sums = {who: sum(p for case, p in cases.items() if case[1] == who) or 1 for who in shares}
    return {(pair, who): p / sums[who] * shares[who] for (pair, who), p in cases.items()}


def as_efg(deals: Deals, spots: dict[str, Turn]) -> str:
    """In Gambit's format. It fills in `spots`, by the names that it gives them."""
    numbers: tuple[dict[Spot, int], ...] = ({}, {})  # each player's count from 1

    def chance(branches: Deals) -> Iterator[str]:
        yield 'c "" 1 "" { ' + " ".join(f'"{n}" {p:.15f}' for n, (p, _) in enumerate(branches)) + " } 0"
        for _, node in branches:
            yield from lines(node)

    def lines(node: Turn | End) -> Iterator[str]:
        if isinstance(node, End):
            yield f't "" 1 "" {{ {node.worth:.4f} {-node.worth:.4f} }}'
        elif node.habit:
            yield from chance([(node.habit[kind], after) for kind, after in node.after.items()])
        else:
            spots[name := "_".join(map(str, node.spot))] = node
            number = numbers[node.player].setdefault(node.spot, len(numbers[node.player]) + 1)
            moves = " ".join(f'"{n}"' for n in range(len(node.after)))
            yield f'p "" {node.player + 1} {number} "{name}" {{ {moves} }} 0'
            for after in node.after.values():
                yield from lines(after)

    return "\n".join(['EFG 2 R "exchange" { "opener" "other" } ""', *chance(deals), ""])


def solve(deals: Deals, iterations: int) -> Strategy:
    spots: dict[str, Turn] = {}
    game = pyspiel.load_efg_game(as_efg(deals, spots))
    solver = pyspiel.CFRPlusSolver(game)
    for _ in range(iterations):
        solver.evaluate_and_update_policy()
    strategy = {}
    for name, chances in solver.tabular_average_policy().policy_table().items():
        turn = spots[name.rpartition("-")[2]]
        strategy[turn.spot] = {
            kind: round(p, 2) for kind, (_, p) in zip(turn.after, sorted(chances), strict=True)
        }
    return strategy


class Playout:
    """Every way that an exchange can go, weighed."""

    def __init__(self, deals: Deals, strategy: Strategy) -> None:
        self._strategy = strategy
        self.reached: dict[Spot, float] = defaultdict(float)  # by the player's own choices
        self.follows: dict[tuple[Exchange, Case], float] = defaultdict(float)
        self._met: dict[Spot, float] = defaultdict(float)
        self._gains: dict[tuple[Spot, MoveKind], float] = defaultdict(float)
        self.of_each_deal = [self._to_the_opener(node, chance, (1, 1)) for chance, node in deals]

    def worth(self, spot: Spot, kind: MoveKind) -> float:
        return self._gains[spot, kind] / self._met[spot]

    def _to_the_opener(self, node: Turn | End, chance: float, own: tuple[float, float]) -> float:
        if isinstance(node, End):
            if node.then:
                self.follows[node.then] += chance * own[0] * own[1]
            return node.worth
        mix, me = node.habit or self._strategy[node.spot], node.player
        weight, value = 0 if node.habit else chance * own[1 - me], 0.0
        self._met[node.spot] += weight
        if not node.habit:
            self.reached[node.spot] = max(self.reached[node.spot], own[me])
        for kind, after in node.after.items():
            p = mix[kind] / sum(mix.values())
            worth = self._to_the_opener(after, chance, (own[0], own[1] * p) if me else (own[0] * p, own[1]))
            self._gains[node.spot, kind] += weight * (-worth if me else worth)
            value += p * worth
        return value


def settle(exchange: Exchange, cases: Cases, worths: Worths) -> tuple[dict[str, str], Playout]:
    """Solves it, adds its worths to those of the smaller exchanges, and gives its rows of the table."""
    method = METHODS.get(exchange, LOOKING_AHEAD)
    deals = [(p, tree(exchange, case, worths)) for case, p in shared_out(cases, method.sparring).items()]
    strategy = solve(deals, method.iterations)
    # The solver has no opinion on a spot that its own moves never lead to. A person's moves may.
    for _ in range(HAND):
        playout = Playout(deals, strategy)
        for spot in (spot for spot in strategy if not playout.reached[spot]):
            best = max((playout.worth(spot, kind), kind) for kind in strategy[spot])[1]
            strategy[spot] = {kind: float(kind == best) for kind in strategy[spot]}
    worths |= {(exchange, case): worth for case, worth in zip(cases, playout.of_each_deal, strict=True)}
    rows = {
        f"{spot[0] or 0} {spot[1]} {spot[2]}": " ".join(
            f"{round(p * 100)}/{round(playout.worth(spot, kind) * 100)}" for kind, p in mix.items()
        )
        for spot, mix in sorted(strategy.items())
    }
    return rows, playout


def write(table: Mapping[Exchange, Mapping[str, str]], file: Path) -> None:
    """In the form that firmware_host/games/liars_deck/exchanges.py reads, with a row to a line."""
    exchanges = {f"{opener} {other} {before}": rows for ((opener, other), before), rows in table.items()}
    file.write_text(json.dumps(exchanges, indent=0) + "\n")


def main() -> None:
    """An exchange's worth depends on later ones, and its hands on earlier ones, so it goes to and fro."""
    sizes = sorted(product(range(1, HAND + 1), range(1, HAND)), key=sum)
    exchanges: list[Exchange] = [*product(sizes, ("lie", "truth")), PLAYING_ON, FIRST_OF_A_GAME]
    # A little of a plain shuffle keeps every hand possible.
    met = {exchange: {case: p / 10 for case, p in shuffled(exchange[0]).items()} for exchange in exchanges}
    for number in range(1, PASSES + 1):
        worths: Worths = {}
        solved = {exchange: settle(exchange, met[exchange], worths) for exchange in exchanges}
        arrivals = {exchange: shuffled(exchange[0]) for exchange in (PLAYING_ON, FIRST_OF_A_GAME)}
        for exchange in (exchange for exchange in reversed(exchanges) if exchange in arrivals):
            for case, p in shared_out(arrivals[exchange], 1 / 3).items():
                met[exchange][case] += 3 * p
            for (later, case), p in solved[exchange][1].follows.items():
                arrivals.setdefault(later, defaultdict(float))[case] += p * sum(arrivals[exchange].values())
        print(f"Pass {number} of {PASSES} is done.", flush=True)
    solved[ONE_CALL] = settle(ONE_CALL, shuffled((HAND, HAND)), {})
    kept = [ONE_CALL, *(exchange for exchange in reversed(exchanges) if exchange in arrivals)]
    write({exchange: solved[exchange][0] for exchange in kept}, TABLE)


if __name__ == "__main__":
    main()
