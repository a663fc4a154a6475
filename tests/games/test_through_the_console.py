"""Whole games through `run --console`, with PN532s on ptys that the test owns."""

import random
from collections import Counter
from contextlib import ExitStack, closing

import pytest

from benchmarks.box import box_of
from hardware.emulated.pn532 import EmulatedPN532
from hardware.emulated.serial_line import SerialLine
from tests.command import Running, json_lines, liars_table, make_table
from tests.table import DEVIL

LEGS = {"mascot": 2, "rabbit": 4, "chicken": 2, "fish": 0, "spider": 8, "cricket": 6}


class Deaf(EmulatedPN532):
    """Its misses are of the worse kind: the whole poll comes back empty."""

    rng = random.Random(0)

    def exchange(self, received):
        self.miss_rate = self.rng.random() < 0.3
        return super().exchange(received)


@pytest.fixture
def wired(tmp_path):
    with ExitStack() as stack:

        def start(seats, tags, reader=EmulatedPN532):
            pads = {seat: reader(seed=seat) for seat in range(1, seats + 1)}
            ports = [stack.enter_context(closing(SerialLine(pad))).path for pad in pads.values()]
            return stack.enter_context(Running(make_table(tmp_path, tags, ports))), pads

        yield start


def lay(pad, tags):
    for tag in tags:
        pad.place(tag.uid)


def assert_its_record_replays(table, state):
    kinds = ("verdict", "spot-on", "shot", "poisoned", "paid", "won")
    replayed = liars_table("replay", "--json", "-", stdin=liars_table("export", 1, "--state", state).stdout)
    assert [event for event in json_lines(replayed.stdout) if event["event"] in kinds] == table.told(*kinds)
    assert len(table.told("won")) == 1


def test_liars_deck_among_a_phone_a_played_card_and_a_resting_one(wired, tmp_path):
    deck, rng = box_of("liars-deck", 4), random.Random(1)
    table, pads = wired(4, deck)
    table.send("start liars-deck")
    while not table.asked_to("over"):
        if living := table.asked_to("deal"):
            rng.shuffle(deck)
            hands, played, last = {seat: deck[5 * seat - 5 : 5 * seat] for seat in living}, [], None
            table.send(f"press {living[0]} ok")
        (seat,) = table.asked_to("play")
        others = [other for other in hands if other != seat and hands[other]]
        if last and (not others or rng.random() < 0.4):
            table.send(f"press {seat} liar")
            lie = any(tag.card not in (table.told("round")[-1]["table_card"], "joker") for tag in last[1])
            verdict = table.told("verdict")[-1]
            assert (verdict["accused"], verdict["challenger"], verdict["lie"]) == (last[0], seat, lie)
            table.send(f"press {last[0] if lie else seat} ok")
            last = None
            continue
        cards = [hands[seat].pop() for _ in range(rng.randint(1, min(3, len(hands[seat]))))]
        pads[seat].place_phone(halts=rng.random() < 0.5)
        lay(pads[others[0]], hands[others[0]][:1])
        lay(pads[seat], played[-1:] + cards)
        table.until(lambda seat=seat, cards=cards: table.prompts[seat] == ("play", len(cards)))
        pads[others[0]].lift()
        table.send(f"press {seat} ok")
        pads[seat].lift()
        assert table.told("played")[-1] == {"event": "played", "seat": seat, "count": len(cards)}
        played, last = played + cards, (seat, cards)
    assert not table.told("refused", "reader")
    assert_its_record_replays(table, tmp_path / "state")


@pytest.mark.parametrize(
    ("seats", "miss_rate", "reader"),
    [(4, 0, EmulatedPN532), (6, 0, EmulatedPN532), (3, 0.3, EmulatedPN532), (3, 0.3, Deaf)],
)
@pytest.mark.campaign(sample=lambda reader, **_: reader is Deaf)
def test_why_you_lying_among_a_phone_a_neighbours_card_and_a_sixth(wired, tmp_path, seats, miss_rate, reader):
    box, rng = box_of("why-you-lying", seats), random.Random(seats)
    table, pads = wired(seats, box, reader)
    decks = {seat: box[30 * seat - 30 : 30 * seat] for seat in pads}
    table.send("start why-you-lying")
    for seat, pad in pads.items():
        pad.miss_rate = miss_rate
        lay(pad, [decks[seat][seat - 1]])
    table.until(lambda: table.asked_to("bid"))

    while not table.asked_to("over"):
        (bidder,) = table.asked_to("bid")
        count, animal, total = (
            seats + rng.randint(1, 3),
            rng.choice(list(LEGS)),
            2 * rng.randint(7, 10) * seats,
        )
        hands = {seat: rng.sample(deck, 6) for seat, deck in decks.items()}
        careless = rng.choice(list(pads))
        for seat, pad in pads.items():
            pad.lift()
            pad.place_phone()
            lying = [*hands[seat][: 6 if seat == careless else 5], decks[seat % seats + 1][0]]
            lay(pad, rng.sample(lying, len(lying)))
        table.send(f"bid {bidder} {count} {animal} {total} legs")
        verdicts = len(table.told("verdict"))
        table.write(f"press {bidder % seats + 1} liar")
        table.until(lambda seat=careless: table.prompts[seat] == ("reveal", 6) or table.asked_to("pay"))
        assert len(table.told("verdict")) == verdicts
        pads[careless].lift(hands[careless][5].uid)
        table.write(f"press {careless} next")
        table.until(lambda verdicts=verdicts: len(table.told("verdict")) > verdicts)
        table.send()

        shown = Counter(tag.card for hand in hands.values() for tag in hand[:5])
        found = (
            sum(shown[card] for card in {animal, "mascot"}),
            sum(LEGS[card] * n for card, n in shown.items()),
        )
        verdict = table.told("verdict")[-1]
        assert (verdict["count"], verdict["total"], verdict["lie"]) == (
            *found,
            found[0] < count or found[1] < total,
        )
        for winner in table.asked_to("take"):
            table.send(f"press {winner} ok")
        paid = table.told("paid")[-1]
        decks[paid["loser"]].remove(next(tag for tag in decks[paid["loser"]] if tag.card == paid["card"]))
        for seat in table.asked_to("pay")[:1]:
            table.send(f"press {seat} ok")
    assert not table.told("refused", "reader")
    assert_its_record_replays(table, tmp_path / "state")


@pytest.mark.parametrize(
    "variant",
    [
        "liars-deck devil=true",
        *(f"liars-dice {w} {s}" for w in ("", "wild_ones=true") for s in ("", "spot_on=true")),
    ],
)
@pytest.mark.campaign(sample=2)
def test_a_variant_through_a_take_back_a_misdeal_a_leaver_and_a_power_cut(tmp_path, variant):
    arguments, dice = make_table(tmp_path, [DEVIL], [None] * 4), "dice" in variant

    def claim():
        table.send(*(f"press {seat} ok" for seat in table.asked_to("deal")[:1]))
        (seat,) = table.asked_to("bid" if dice else "play")
        card = f"tap {seat} {DEVIL.uid}" if not table.told("verdict") else f"unreadable {seat}"
        table.send(*([f"bid {seat} 3 4"] if dice else [card, f"press {seat} ok"]))

    with Running(arguments) as table:
        table.send(f"start {variant}")
        for mishap in ("undo", "misdeal", "leave 2"):
            claim()
            table.send(mishap)
        claim()
        assert not table.told("refused")
    with Running(arguments) as table:
        while not table.asked_to("over"):
            seat = table.asked_to("bid" if dice else "play")[0]
            table.send(f"bid {seat} spot-on" if "spot" in variant else f"press {seat} liar")
            for seat in table.asked_to("show"):
                table.send(f"unreadable {seat}", *[f"press {seat} next"] * (len(table.told("verdict")) % 3))
                table.send(f"press {seat} ok", f"press {seat} ok")
            while losers := table.asked_to("drink" if dice else "pull"):
                table.send(f"press {losers[0]} ok")
            if not table.asked_to("over"):
                claim()
    assert not table.told("refused")
    assert_its_record_replays(table, tmp_path / "state")


def test_liars_deck_against_the_house(tmp_path):
    deck = box_of("liars-deck", 2)
    with Running(make_table(tmp_path, deck, [None, None])) as table:
        table.send("house 2 shark", "start liars-deck")
        while not table.asked_to("over"):
            if table.asked_to("deal"):
                theirs, mine = deck[::4], deck[1::4]
                table.send("press 1 ok")
                assert table.asked_to("hand") == [2]
                table.send(*(f"tap 2 {tag.uid}" for tag in theirs))
            elif table.asked_to("pull"):
                table.send("press 1 ok")
            elif table.told("played", "shot", "round")[-1]["event"] == "played":
                table.send("press 1 liar")
                assert not Counter(table.told("verdict")[-1]["cards"]) - Counter(tag.card for tag in theirs)
            else:
                table.send(f"tap 1 {mine.pop().uid}", "press 1 ok")
        assert_its_record_replays(table, tmp_path / "state")
