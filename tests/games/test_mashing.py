"""Buttons, taps and time at random, on two tables that differ only in their secrets."""

import random

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from engine.liars_dice import FACES
from engine.record import replay
from firmware_host.games import GAMES
from firmware_host.history.archive import Archive
from firmware_host.history.steps import steps
from firmware_host.history.story import story
from firmware_host.model.cues import Display
from firmware_host.model.entries import Tag
from firmware_host.model.inputs import STUCK_AFTER
from firmware_host.outputs.oled import draw
from tests.properties import slow_cases
from tests.table import Table

SEATS, BUTTONS = st.integers(1, 3), st.sampled_from(["next", "ok", "liar"])
SWAPPED = {"queen": "king", "king": "ace", "ace": "queen"}
DRAWN = {}


class Bullets(random.Random):
    def randint(self, *_):
        return self.chamber

    def choice(self, options):
        at = super().choice(range(len(options)))
        return options[(at + self.chamber) % 6 if options == FACES else at]


class Mashing(RuleBasedStateMachine):
    @initialize(
        game=st.sampled_from([*GAMES, *GAMES, None]), spoken=st.booleans(), pads=st.sampled_from([None, [2]])
    )
    def sit_down(self, game, spoken, pads):
        box = Table(3).box
        other_faces = [Tag(tag.uid, tag.deck, SWAPPED.get(tag.card, tag.card)) for tag in box]
        self.tables = [Table(3, pads=pads, enrolled=cards, rng=Bullets(0)) for cards in (box, other_faces)]
        self.checked, self.secret = 0, True
        for table, chamber in zip(self.tables, (1, 2), strict=True):
            table.rng.chamber = chamber
            if game:
                table.start_by_console(game, **{"bidding": "spoken"} if spoken and "why" in game else {})

    def everywhere(self, verb, *arguments):
        for table in self.tables:
            getattr(table, verb)(*arguments)

    @rule(seat=SEATS, button=BUTTONS, seconds=st.sampled_from([0.01, 0.08, 0.08, 0.8, 2]))
    def press(self, seat, button, seconds):
        self.everywhere("press", seat, button, seconds)

    @rule(seat=SEATS, button=BUTTONS, down=st.booleans())
    def lean(self, seat, button, down):
        self.everywhere("push", seat, button, down)

    @rule(seat=SEATS, nexts=st.lists(st.integers(0, 8), min_size=1, max_size=2), second=SEATS)
    def use_the_menu(self, seat, nexts, second):
        self.everywhere("menu", seat)
        for times in nexts:
            for _ in range(times):
                self.everywhere("press", seat, "next")
            self.everywhere("ok", seat)
        self.everywhere("ok", second)

    @rule(seat=SEATS, cards=st.lists(st.integers(0, 109), min_size=1, max_size=6), lift=st.booleans())
    def tap(self, seat, cards, lift):
        self.everywhere("tap" if lift else "place", seat, *(self.tables[0].box[card] for card in cards))

    @precondition(lambda self: self.tables[0].referee.table().in_play)
    @rule(times=st.integers(1, 8), seed=st.integers(0, 99))
    def do_as_asked(self, times, seed):
        """Chance alone would hardly get through a round."""
        table, rng = self.tables[0], random.Random(seed)
        for _ in range(times):
            self.everywhere("watch")
            seat = rng.choice([seat for seat in (1, 2, 3) if table.step(seat) != "wait"] or [1])
            step, own = table.step(seat), table.box[30 * seat - 10 : 30 * seat + 20]
            if step in ("play", "bid") and rng.random() < 0.35:
                self.everywhere("liar", seat)
            elif step == "reveal":
                self.everywhere(
                    "reveal", {s: rng.sample(table.box[30 * s - 10 :][:30], 5) for s in (1, 2, 3)}
                )
            elif step == "draw":
                self.everywhere("tap", seat, rng.choice(own))
            elif step in ("play", "show"):
                self.everywhere("play", seat, rng.choice(table.box[:20]))
            else:
                self.everywhere("hold_ok" if step == "bid" and "why" in table.record[:40] else "ok", seat)

    @rule(seconds=st.sampled_from([0.1, 0.4, 3, 11, 31]))
    def wait(self, seconds):
        self.everywhere("wait", seconds)

    @rule(seconds=st.sampled_from([0, 700, 4000]), cut=st.booleans())
    def go_away(self, seconds, cut):
        for table in self.tables:
            table.lying = {pad: [] for pad in table.lying}
            table.wait(seconds)
            if cut:
                table.power_cut(play_on=False)

    @rule(full=st.sampled_from([True, False, False]), seat=SEATS, button=BUTTONS)
    def press_with_the_card_full(self, full, seat, button):
        for table in self.tables:
            table.make_the_card_read_only(full)
            table.press(seat, button)
            table.make_the_card_read_only(False)

    @invariant()
    def every_screen_draws_and_shows_no_secret(self):
        one, other = (table.played[self.checked :] for table in self.tables)
        self.checked += len(one)
        for (_, cue), (_, twin) in zip(one, other + [(0, None)] * len(one), strict=False):
            if isinstance(cue, Display) and cue.view not in DRAWN:
                DRAWN[cue.view] = draw(cue.view).image.size
            if self.secret and cue != twin and not is_a_peek(cue):
                # Only a challenge turns a card over, until the game is done.
                assert self.tables[0].events("challenged") or not self.tables[0].referee.table().in_play
                self.secret = False

    @invariant()
    def onlookers_are_shown_no_secret(self):
        one, other = (table.referee.onlookers() for table in self.tables)
        assert one == other or self.tables[0].events("challenged") or one.phase != "playing"

    def teardown(self):
        for table in getattr(self, "tables", ())[:1]:
            to_the_lobby(table)
            assert table.asked_to("lobby") == [1, 2, 3]
            for number in range(1, table.journal.games_begun() + 1):
                record = table.journal.game(number).as_record().splitlines()
                assert list(replay(record, {name: game.engine for name, game in GAMES.items()}))
                told = story(Archive(table.database), number, family=False)["events"]
                assert bool(steps(table.journal.game(number), family=False)) == bool(told)


def is_a_peek(cue):
    return isinstance(cue, Display) and cue.view.prompt == "Let go to hide them"


def to_the_lobby(table):
    """With buttons alone. Seat 3's stay as they were left, stuck or not."""
    table.lying = {pad: [] for pad in table.lying}
    for seat in (1, 2):
        for button in ("next", "ok", "liar"):
            table.push(seat, button, down=False)
    table.wait(STUCK_AFTER + 301)
    for _ in range(2):
        table.liar(1)
    if table.referee.table().in_play:
        table.ask_for(1, "End the game", second=2)
    elif table.asked_to("over"):
        table.ok(1)


TestMashing = Mashing.TestCase
TestMashing.settings = slow_cases(50, sample=6, stateful_step_count=30)
