"""Whole games through `run --console`, with each kind of reader on a pty that the test can unplug."""

import random
from collections import Counter
from contextlib import closing

import pytest

from benchmarks.box import box_of
from firmware_host.model.entries import Tag
from hardware.emulated.readers import EMULATORS
from hardware.readers.kinds import KINDS
from tests.command import Running, Socket, json_lines, liars_table, make_table

TABLES = [
    *([kind, kind] for kind in KINDS),
    ["rdm6300", None, None],
    [None, "pn532", None],
    ["pn532", "id12", "lines", "parallax"],
]


def on_125_khz(tag):
    return Tag(tag.uid[-10:], tag.deck, tag.card)


class Evening(Running):
    """Every card has a tag of each band."""

    def __init__(self, folder, stack, game, readers):
        self.seats, self.box = range(1, len(readers) + 1), box_of(game, len(readers))
        self.sockets = {
            seat: stack.enter_context(closing(Socket(folder / f"port{seat}", EMULATORS[kind]())))
            for seat, kind in enumerate(readers, 1)
            if kind
        }
        self.plugged_in = set(self.sockets)
        ports = [self.sockets[seat].path if seat in self.sockets else None for seat in self.seats]
        super().__init__(make_table(folder, [*self.box, *map(on_125_khz, self.box)], ports, readers=readers))

    def tap(self, seat, tag):
        size = len(self.seats)
        nearest = min(
            self.plugged_in, key=lambda p: (min((p - seat) % size, (seat - p) % size), (p - seat) % size)
        )
        reader, before, told = self.sockets[nearest].reader, self.prompts[seat], len(self.events)
        reader.place((tag if 7 in reader.uid_bytes else on_125_khz(tag)).uid)
        self.until(
            lambda: (
                self.prompts[seat] != before
                or {"event": "drew", "seat": seat, "card": tag.card} in self.events[told:]
            )
        )
        reader.lift()

    def tap_through_a_pulled_plug(self, seat, first, second, third):
        self.tap(seat, first)
        pad = seat if seat in self.sockets else min(self.sockets)
        self.sockets[pad].close()
        self.plugged_in.remove(pad)
        self.until(lambda: self.told("reader"))
        can_borrow = bool(self.plugged_in)
        if can_borrow:
            self.tap(seat, second)
        self.sockets[pad].plug_in()
        self.plugged_in.add(pad)
        self.until(lambda: len(self.told("reader")) == 2)
        for tag in (third,) if can_borrow else (second, third):
            self.tap(seat, tag)
        assert self.prompts[seat][1] == 3
        assert self.told("reader") == [{"event": "reader", "seat": pad, "ok": ok} for ok in (False, True)]

    def assert_all_went_well(self, state):
        assert (len(self.told("won")), len(self.told("reader")), self.told("refused")) == (1, 2, [])
        assert [sum(words in line for line in self.log) for words in ("is down", "is back")] == [1, 1]
        record = liars_table("export", 1, "--state", state).stdout
        replayed = json_lines(liars_table("replay", "--json", "-", stdin=record).stdout)
        assert [event for event in replayed if event["event"] == "verdict"] == self.told("verdict")


@pytest.mark.parametrize("readers", TABLES, ids=str)
@pytest.mark.campaign(sample=lambda readers: readers == TABLES[-1])
def test_liars_deck(tmp_path, stack, readers):
    table, rng = stack.enter_context(Evening(tmp_path, stack, "liars-deck", readers)), random.Random(0)
    table.send("start liars-deck after_survival=redeal-loser-opens")
    while not table.asked_to("over"):
        table.send(f"press {table.asked_to('deal')[0]} ok")
        (seat,) = table.asked_to("play")
        if table.told("reader"):
            cards = rng.sample(table.box, 1)
            table.tap(seat, *cards)
        else:
            cards = rng.sample(table.box, 3)
            table.tap_through_a_pulled_plug(seat, *cards)
        table.send(f"press {seat} ok")
        table.send(f"press {table.asked_to('play')[0]} liar")
        assert table.told("verdict")[-1]["cards"] == [tag.card for tag in cards]
        table.send(f"press {table.asked_to('pull')[0]} ok")
    table.assert_all_went_well(tmp_path / "state")


@pytest.mark.parametrize("readers", TABLES[:-1], ids=str)
@pytest.mark.campaign(sample=3)
def test_spoken_plays_with_a_false_card_resting_on_the_pad(tmp_path, stack, readers):
    table = stack.enter_context(Evening(tmp_path, stack, "liars-deck", readers))
    table.send("start liars-deck plays=spoken")
    true = table.told("round")[0]["table_card"]
    first, second = [tag for tag in table.box if tag.card == true][:2]
    false = next(tag for tag in table.box if tag.card not in (true, "joker"))
    reader = table.sockets.get(2, table.sockets[min(table.sockets)]).reader
    if not {"id12", "7941e", "keyboard"} & set(
        readers
    ):  # it tells of a card once, as it comes, and this one would come with the call
        reader.place((false if 7 in reader.uid_bytes else on_125_khz(false)).uid)
    table.send("press 1 liar")
    assert (table.asked_to("show"), table.prompts[2][1]) == ([2], 0)
    reader.lift()
    for tag in (first, second):
        table.tap(2, tag)
    table.send("press 1 ok")
    assert [(told["lie"], told["cards"]) for told in table.told("verdict")] == [(False, [true, true])]


@pytest.mark.parametrize("readers", TABLES, ids=str)
@pytest.mark.campaign(sample=lambda readers: readers == [None, "pn532", None])
def test_why_you_lying(tmp_path, stack, readers):
    table, rng = stack.enter_context(Evening(tmp_path, stack, "why-you-lying", readers)), random.Random(0)
    decks = {seat: table.box[30 * seat - 30 : 30 * seat] for seat in table.seats}
    table.send("start why-you-lying easy=true")
    while drawing := table.asked_to("draw"):
        table.tap(drawing[0], decks[drawing[0]][drawing[0]])
        table.send()
    while not table.asked_to("over"):
        (bidder,) = table.asked_to("bid")
        table.send(f"bid {bidder} {5 * len(decks)} fish", f"press {bidder % len(decks) + 1} liar")
        hands = {
            seat: rng.sample([tag for tag in deck if tag.card != "fish"], 5) for seat, deck in decks.items()
        }
        for seat, hand in hands.items():
            pulled = 0 if table.told("reader") else 3
            if pulled:
                table.tap_through_a_pulled_plug(seat, *hand[:pulled])
            for tag in hand[pulled:]:
                table.tap(seat, tag)
        table.send()
        assert (
            table.told("verdict")[-1]["count"] == Counter(t.card for h in hands.values() for t in h)["mascot"]
        )
        table.send(*(f"press {seat} ok" for seat in table.asked_to("pay")[:1]))
    table.assert_all_went_well(tmp_path / "state")


@pytest.mark.parametrize("kind", ["rdm6300", "id12", "parallax", "7941e", "lines", "keyboard"])
@pytest.mark.campaign(sample=lambda kind: kind in ("7941e", "keyboard"))
def test_a_piped_script_on_emulated_readers_with_a_sixth_card_and_an_early_one(tmp_path, kind):
    box = [on_125_khz(tag) for tag in box_of("why-you-lying", 2)]
    red, blue = box[:30], box[30:]
    script = [
        *("start why-you-lying easy=true", f"tap 1 {red[5].uid}", f"tap 2 {blue[0].uid}", "bid 1 3 fish"),
        *(f"tap 2 {blue[9].uid}", "press 2 liar", *(f"tap 2 {tag.uid}" for tag in blue[:5])),
        *(
            *(f"tap 1 {tag.uid}" for tag in red[:6]),
            "press 1 next",
            *(f"tap 1 {tag.uid}" for tag in red[1:6]),
        ),
    ]
    done = liars_table(*make_table(tmp_path, box, readers=[kind] * 2), stdin="\n".join(script))
    events = json_lines(done.stdout)
    assert {"event": "prompt", "seat": 1, "step": "reveal", "cards": 6} in events
    assert [event["count"] for event in events if event["event"] == "verdict"] == [3]
