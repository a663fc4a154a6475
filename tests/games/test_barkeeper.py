"""What the barkeeper says and plays, and when, on virtual time."""

import random
import re

import pytest

from evenings.evening import Evening
from firmware_host.daemon.extras import lines_of
from firmware_host.languages import language
from firmware_host.model.cues import Strike
from firmware_host.outputs.mqtt import messages
from firmware_host.outputs.output import Output
from firmware_host.outputs.voice import schedule, sounds
from firmware_host.outputs.voice.barkeeper import Barkeeper, Speaking
from firmware_host.outputs.voice.names import sayable
from firmware_host.outputs.voice.orders import Forget, Hush, PlayEffect, Speak
from tests.games.test_dealt_cards import deck
from tests.made_up_language import MADE_UP, left_in_english
from tests.table import NAMES, Table, liars_deck, liars_dice, why_you_lying

A_SECOND = 2 * sounds.RATE
EFFECTS = {name: name.encode().ljust(A_SECOND) for name in ("cylinder", "click", "bang", "drum-roll")}


class Room(Output):
    """Everything that is ordered, made, heard or published, with its time. A line lasts two seconds."""

    def __init__(self, table=None, lines=lines_of, spoken=None):
        self.orders, self.made, self.heard, self.published = [], [], [], []
        self.table, self.now = table, 0.0
        self.schedule = schedule.Schedule(
            EFFECTS, lambda sound: self.heard.append((self.now, sound.strip().decode()))
        )
        if table:
            self._barkeeper = Barkeeper(table.referee, Speaking(lines, spoken or language()), self.obey)
            table.loop.outputs.append(self)

    def play(self, cues):
        self.wait_until(self.table.now)
        self.published += [(self.now, message) for message in messages(cues)]
        self._barkeeper.play(cues)

    def obey(self, orders):
        for order in orders:
            self.orders.append((self.now, order))
            self.schedule.take(order, self.now)
        while line := self.schedule.to_make:
            self.made.append((self.now, line.words))
            line.sound = line.words.encode().ljust(2 * A_SECOND)
        self.schedule.advance(self.now)

    def wait_until(self, then):
        while (due := self.schedule.wake_at) is not None and due <= then:
            self.now = max(self.now, due)
            self.schedule.advance(self.now)
        self.now = then

    def since(self):
        """What has been heard since it was last asked, once the barkeeper has finished."""
        self.table.wait(12) if self.table else self.wait_until(self.now + 60)
        heard, self.heard = self.heard, []
        return [words for _, words in heard if words]

    def before(self, moment):
        logs = self.orders, self.made, self.heard, self.published
        return [[each for each in log if each[0] < moment] for log in logs]


def test_a_round_of_liars_deck():
    room = Room(table := liars_deck(2, bullets=(2, 6)))
    table.play(1, "ace", "queen", "ace")
    assert room.since() == ["Ann claims: 3 queens."]
    table.liar(2)
    assert room.since() == [
        "Bob calls Ann a liar!",
        "I see: 2 aces and 1 queen.",
        "Ann was lying!",
        "Your pull, Ann. The odds are one in 6.",
    ]
    table.ok(1)
    assert room.since() == ["cylinder", "click", "Empty. Ann stays in."]
    table.play(2, "joker")
    assert room.since() == ["Bob says: 1 queen."]
    table.liar(1)
    assert room.since()[1:] == [
        "Here they are: 1 joker.",
        "Bob was telling the truth!",
        "Ann must pull. One chance in 5.",
    ]
    table.ok(1)
    assert room.since() == ["cylinder", "bang", "Rest in peace, Ann.", "Bob wins the game!"]


def test_the_table_card_is_told_at_the_deal():
    room = Room(table := Table(2))
    table.start_by_console("liars-deck")
    told = table.last("round")
    assert room.since() == [f"This round it is {told['table_card']}s. {NAMES[told['opener'] - 1]} begins."]


def test_the_devil_and_spoken_plays():
    room = Room(table := liars_deck(3, rules={"devil": True, "plays": "spoken"}))
    table.liar(3)
    table.wait(1)
    table.show(1, "devil")
    table.watch()
    assert room.since()[:3] == [
        "Cleo calls Ann a liar!",
        "drum-roll",
        "It is the Devil! It counts as any card.",
    ]


def test_a_round_of_why_you_lying():
    room = Room(table := why_you_lying(2))
    table.bid(1, "3 spider 30 legs why")
    assert room.since() == ["Ann bids: 3 spiders and 30 legs.", "Why you lying? No more wild cards."]
    table.liar(2)
    assert room.since() == ["Bob calls Ann a liar!"]
    table.reveal({1: ["spider"] * 3 + ["fish"] * 2, 2: ["fish"] * 4 + ["mascot"]})
    assert room.since() == [
        "drum-roll",
        "The bid was 3 spiders and 30 legs. I count 3 spiders and 26 legs.",
        "Ann was lying!",
        "Ann pays a spider to Bob.",
    ]


def test_a_round_of_liars_dice_with_spot_on():
    room = Room(table := liars_dice("11345", "23366", rules={"spot_on": True, "wild_ones": True}))
    table.bid(1, "5 3")
    assert room.since() == ["Ann bids: 5 dice showing 3."]
    table.console("bid 2 spot-on")
    assert room.since() == [
        "Bob says that the bid is spot on!",
        "The bid was 5 dice showing 3. I count 5 dice showing 3.",
        "Exactly right! Everybody else drinks.",
        "Ann must drink the first bottle.",
    ]


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("liars-deck", {"devil": True}),
        ("liars-deck", {"plays": "spoken"}),
        ("why-you-lying", {"easy": True, "bidding": "spoken"}),
        ("liars-dice", {"spot_on": True}),
    ],
)
def test_a_whole_game_in_family_mode_is_translated_and_has_no_bang_and_no_death(game, rules):
    table = Table(3, fast=True).ask_for(1, "Family")
    assert table.referee.table().preferences.family
    english, foreign = Room(table), Room(table, spoken=MADE_UP)
    table.start_by_console(game, **rules).play_out(random.Random(1))
    assert not re.search("bang|dead|peace", str(english.orders))
    assert english.orders[-1][1].words.endswith("wins the game!")
    assert [words for _, words in foreign.made if left_in_english(words, *NAMES)] == []
    assert len(foreign.made) == len(english.made) > 10


def test_mute_stops_what_is_being_said_and_all_that_follows():
    room = Room(table := Table(2))
    table.ask_for(1, "Mute")
    table.start_by_console("liars-dice").play_out(random.Random(1))
    assert [order for _, order in room.orders] == [Hush()]


def test_a_game_with_no_lines_of_its_own_gets_the_shared_ones():
    room = Room(table := liars_dice("11345", "23366"), lines=lambda game: None)
    table.bid(1, "9 3")
    table.liar(2)
    assert room.since() == ["Bob calls Ann a liar!", "Ann was lying!"]


def test_a_bid_that_is_overtaken_or_taken_back_is_not_said():
    room = Room(table := liars_dice("11345", "23366"))
    table.console("bid 1 1 2", "bid 2 2 2", "bid 1 3 2")
    assert room.since() == ["Ann bids: 1 die showing 2.", "From Ann, 3 dice showing 2."]
    table.console("bid 2 4 2", "bid 1 5 2", "undo")
    assert room.since() == ["Bob bids: 4 dice showing 2.", "That is taken back."]


def test_a_sound_cuts_in_and_lines_wait_only_so_long():
    room = Room()
    room.obey([Speak("one"), Speak("two")])
    room.obey([PlayEffect("bang"), Speak("three")])
    room.wait_until(5)
    assert room.heard == [(0, "one"), (0, "bang"), (pytest.approx(1.15), "three")]
    room.since()
    room.obey([Speak(str(number)) for number in range(20)])
    assert room.since() == ["12", "13", "14", "15", "16", "17"]

    room.schedule.take(Speak("slow to make"), room.now)
    slow = room.schedule.to_make
    room.obey([Forget(), Speak("fresh")])
    slow.sound = b"late"
    assert room.since() == ["fresh"]


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("Zoë O'Hara", "Zoë O'Hara"),
        ("[[h@l'oU]]", "h l'oU"),
        ('<audio src="x"/>', "audio src x"),
        ("--stdout -w /x", "stdout w x"),
        ("\x01450S{name}", "450S name"),
        ("MAX", "Max"),
        ("ab " * 30, "ab ab ab ab ab ab ab ab"),
        ("🎲", "Seat 3"),
        ("小明", "Seat 3"),
    ],
)
def test_a_name_is_only_ever_words(name, said):
    assert (sayable(name, 3, "en"), sayable("小明", 3, "zh")) == (said, "小明")


def test_a_click_and_a_bang_order_make_sound_and_publish_the_same_until_the_hammer():
    rooms, hammers = [], set()
    for bullet in (1, 2):
        rooms.append(Room(table := liars_deck(2, bullets=(bullet, 6))))
        table.play(1, "ace")
        table.liar(2)
        table.ok(1)
        hammers.add([at for at, cue in table.played if isinstance(cue, Strike)][-1])
    (falls,) = hammers
    assert rooms[0].before(falls + 0.1) == rooms[1].before(falls + 0.1)
    assert rooms[0].before(falls)[0][-1][1] == PlayEffect("cylinder")
    (bang_at, bang), (click_at, click) = (room.heard[len(room.before(falls)[2])] for room in rooms)
    assert (bang, click, bang_at) == ("bang", "click", click_at)
    # The first thing that is made for either outcome is made as it sounds.
    assert {room.made[len(room.before(falls)[1])][0] for room in rooms} == {bang_at}


@pytest.mark.parametrize("game", ["cards", "dice"])
def test_a_lie_and_the_truth_order_make_sound_and_publish_the_same_until_the_verdict(game):
    rooms = []
    for cards, cups in ((("ace", "king"), ("11111", "22222")), (("queen", "joker"), ("66666", "66123"))):
        rooms.append(Room(table := liars_deck(2) if game == "cards" else liars_dice(*cups)))
        table.play(1, *cards) if game == "cards" else table.bid(1, "4 6")
        table.wait(3)
        table.liar(2)
    (verdict_at,) = {at for room in rooms for at, message in room.published if '"verdict"' in message}
    assert rooms[0].before(verdict_at) == rooms[1].before(verdict_at)
    assert all(rooms[0].before(verdict_at))
    assert rooms[0].before(verdict_at + 1) != rooms[1].before(verdict_at + 1)


def test_the_evenings_twins_catch_a_barkeeper_who_knows_the_bullets(monkeypatch):
    def gossip(barkeeper, cues):
        match = barkeeper._referee.night.match
        yield Speak(str(match and getattr(match.state, "bullets", "")))

    monkeypatch.setattr(Barkeeper, "_orders", gossip)
    assert "the barkeeper" in str(Evening(18).play().failure)


def test_where_the_table_deals_nobody_is_told_to_deal_or_to_draw():
    room = Room(table := deck())
    table.console("play 1 queen queen joker", "play 3 devil", "play 2 king king ace", "play 1 king ace")
    table.console("play 3 ace", "play 2 ace joker", "press 3 liar", "press 2 ok")
    assert "The cards have run out. I deal again." in [words for _, words in room.made]
    room = Room(table := Table(6, seed=0))
    table.start_by_console("why-you-lying", cards="dealt")
    assert (bool(table.events("tied")), [words for _, words in room.made if "Draw" in words]) == (True, [])
