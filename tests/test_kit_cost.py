"""The kit's estimate follows its boards, its models and the games, and shares the hand-wired one's prices."""

import re
from collections import Counter

import pytest

from firmware_host.games import GAMES
from kit.boards.parts import PARTS
from kit.costs import boards, needs
from kit.costs.page import PAGE, page
from kit.costs.prices import PRICES
from kit.printed.figures import Figures, Part, Variant, committed
from tools.wiring import WIRING

FEES = PRICES.assembly
SMALL = {"base": Counter({"MCP23017": 2, "10k": 3, "pi-socket": 1}), "seat": Counter({"button": 3})}


def test_the_page_is_current():
    assert PAGE.read_text(encoding="utf-8") == page(), "run `python -m kit.costs`"


def test_what_both_estimates_buy_has_one_price():
    by_hand = (WIRING / "parts.md").read_text(encoding="utf-8")
    each = dict(re.findall(r"^\| (.+?) \| (\d+\.\d\d) \|", by_hand, re.MULTILINE))
    shared = each.keys() & PRICES.bought.keys()
    assert {"PN532 V3 board", "supply for the Pi"} < shared
    assert {name: PRICES.bought[name].each for name in shared} == {name: float(each[name]) for name in shared}
    for packed in (PRICES.screws, PRICES.tags):
        assert packed.price / packed.pack == float(each[packed.name])
    assert PRICES.sleeves.price == float(each[PRICES.sleeves.name])


def test_bare_boards_pay_for_whole_packs_and_no_assembly():
    bare = boards.estimate(SMALL, assembled=())
    bought = {"MCP23017": 2, "10k": 100, "pi-socket": 5, "button": 15}
    parts = sum(count * PARTS[name].price for name, count in bought.items())
    assert sum(bare.ordered.values()) == pytest.approx(2 * PRICES.boards.five + parts)
    assert bare.joints == 2 * 28 + 3 * 2 + 40 + 4 * (3 * 4 + 4)


def test_assembly_pays_for_the_spare_boards_and_leaves_the_underside_to_the_builder():
    assembled = boards.estimate(SMALL, assembled=("base", "seat"))
    joints = 2 * (2 * 28 + 3 * 2) * FEES.surface_joint + 5 * 3 * 4 * FEES.through_hole_joint
    assert assembled.ordered["assembly: joints"] == pytest.approx(joints)
    assert assembled.ordered["assembly: loading feeders"] == FEES.feeder
    assert assembled.ordered["assembly: fixed fees"] == 2 * sum(FEES.each_order.values())
    assert assembled.joints == 40 + 4 * 4


def test_every_listed_part_is_on_a_board():
    assert {part for board in PRICES.boards.assembled for part in boards.parts_on(board)} == set(PARTS)


def test_a_table_needs_each_seat_one_revolver_and_the_first_base():
    parts = {"case": Part("teal", 10, 60), "cap": Part("cream", 1, 5), "large": Part("teal", 500, 900)}
    base = Figures(parts, {"Zero": Variant({"case": 1}, 10, 6), "Pi 4": Variant({"large": 1}, 10, 6)})
    seat = Figures(parts, {"": Variant({"case": 1, "cap": 3}, 6, 5)})
    revolver = Figures(parts, {"": Variant({"cap": 2}, 19, 0)})
    table = needs.for_a_table({"seat": seat, "base": base, "revolver": revolver}, seats=4)
    assert table == needs.Needs({"teal": 50, "cream": 14}, minutes=370, screws=53, feet=26)
    assert (seat.how_many("cap"), base.how_many("large")) == ("3", "1 for a Pi 4")


@pytest.mark.parametrize(
    ("game", "players", "cards", "tags", "sleeves"),
    [
        ("liars-deck", 4, 21, 30, 100),
        ("liars-deck", 5, 41, 50, 100),
        ("why-you-lying", 6, 180, 200, 200),
        ("liars-dice", 6, 0, 0, 0),
    ],
)
def test_tags_and_sleeves_follow_the_game(game, players, cards, tags, sleeves):
    assert needs.cards(GAMES[game], players) == cards
    assert (PRICES.tags.to_buy(cards), PRICES.sleeves.to_buy(cards)) == (tags, sleeves)


def test_the_first_order_is_enough_for_the_base_and_a_seat():
    first = needs.to_print(*((each, each.usual, 1) for each in map(committed, ("base", "seat"))))
    words = f"{PRICES.screws.to_buy(first.screws)} screws, {PRICES.feet.to_buy(first.feet)} rubber feet"
    assert words in PAGE.read_text(encoding="utf-8")
