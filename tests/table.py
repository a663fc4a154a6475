"""A table with no wires: the real referee and journal, on virtual time, worked in the players' verbs."""

import random
import sqlite3

from engine.game import plain
from engine.record import new_header, read_move
from firmware_host.console import read_command
from firmware_host.games import GAMES
from firmware_host.keeper import Keeper
from firmware_host.players import PARTIES
from firmware_host.players.hands import Hands
from firmware_host.players.why_you_lying import COLOURS
from firmware_host.readers import pad_kind
from firmware_host.referee.cues import Show, Sound, Strike, Tell
from firmware_host.referee.entries import Began, CardChange, SeatsFound, Tag
from firmware_host.referee.inputs import Edge, Look, PadHealth, StartGame, Tick, TypedBid, Unheard
from firmware_host.referee.match import Match
from firmware_host.referee.setup import Setup
from firmware_host.show.words import in_words
from firmware_host.storage.journal import Journal
from firmware_host.storage.register import Register
from firmware_host.storage.schema import migrate
from hardware.readers.kinds import KINDS
from tests.every_game import EVERY_GAME

NAMES = ("Ann", "Bob", "Cleo", "Dev", "Eva", "Finn")
A_LOOK = 0.02


class Table(Hands):
    def __init__(
        self,
        seats=4,
        *,
        names=NAMES,
        pads=None,
        readers=(),
        seed=0,
        rng=None,
        enrolled=None,
        example=False,
        **setup,
    ):
        self.setup = Setup(
            names=dict(enumerate(names[:seats], 1)), games=EVERY_GAME if example else GAMES, **setup
        )
        self.box = [tag for party in PARTIES.values() for tag in party.box(seats)]
        self.box += (tag for party in PARTIES.values() for tag in party.extras)
        self.lying = {pad: [] for pad in (self.setup.names if pads is None else pads)}
        self.database = database = sqlite3.connect(":memory:", isolation_level=None)
        migrate(database)
        self.journal, self.register = Journal(database), Register(database)
        self.register.change(CardChange(enrol=tuple(self.box if enrolled is None else enrolled)))
        self.kinds = {pad: pad_kind(KINDS[dict(readers).get(pad, "pn532")]) for pad in self.lying}
        self.now, self.rng = 0.0, rng or random.Random(seed)
        self.played = []  # every cue, with its time
        self.views, self.prompts = {}, {}
        self._used, self._last_pad = set(), 0
        self.backups = []
        self.power_cut()

    def power_cut(self, play_on=True):
        """Starts again from the database alone."""
        self.keeper = Keeper(self.database, self.setup, self.rng, self.backups.append)
        self.referee = self.keeper.referee
        self._react(self.keeper.store(self.referee.open(self.kinds, set(self.lying), self.now)))
        self.watch()
        for seat in sorted(self.referee.display.bulletin.seats) if play_on else ():
            self.ok(seat)

    def rigged(self, game, *moves, **settings):
        """Opens on a game in which these moves, chance among them, have been made."""
        rules = self.setup.rules(EVERY_GAME[game], settings)
        meta = {"names": {str(seat): name for seat, name in self.setup.names.items()}}
        header = new_header(EVERY_GAME[game].engine, self.setup.names, rules, meta)
        match = Match.begin(EVERY_GAME[game], header)
        for move in moves:
            match, _ = match.after(read_move(EVERY_GAME[game].engine, move))
        self.journal.append([Began(header), *match.trail])
        self.power_cut()
        return self

    def handle(self, happening):
        self._react(self.keeper.handle(happening, self.now))

    def _react(self, reaction):
        for change in reaction.changes:
            if isinstance(change, SeatsFound):
                self.found = change.readers
        self.reaction = reaction
        for cue in reaction.cues:
            self._play(cue)

    def _play(self, cue):
        self.played.append((self.now, cue))
        if isinstance(cue, Show):
            self.views[cue.view.me.seat] = cue.view
        elif isinstance(cue, Tell) and (event := plain(cue.event))["event"] == "prompt":
            self.prompts[event["seat"]] = (event["step"], event["cards"])

    def push(self, seat, button, down):
        self.handle(Edge(seat, button, down, self.now))

    def wait(self, seconds):
        """Pads are looked at one after another, as the daemon does, when there is anything to find."""
        end = self.now + seconds
        while self.now < end:
            wanted = self.referee.pads.polled(self.reaction.listen_to)
            rolling = self.referee.play and self.referee.play.drum_roll
            if wanted and (rolling or any(self.lying[pad] for pad in wanted)):
                self._last_pad = min(wanted, key=lambda pad: (pad <= self._last_pad, pad))
                self.look(self._last_pad)
            else:
                self.now = max(self.now, min(end, self.reaction.wake_at or end))
                self.handle(Tick())

    def look(self, pad):
        began, self.now = self.now, self.now + A_LOOK
        self.handle(Look(pad, tuple(self.lying[pad]), began))

    def hear(self, pad, *uids):
        """A reader that only talks sends these ids, a twentieth of a second apart."""
        for uid in uids:
            self.handle(Look(pad, (uid,), self.now) if pad in self.reaction.listen_to else Unheard(pad))
            self.wait(0.05)

    def card(self, name, seat=None):
        """A card of that name that this test has not yet used: an animal of that seat's colour."""
        of_seat = [
            tag for tag in self.box if tag.card == name and (seat is None or tag.deck == COLOURS[seat - 1])
        ]
        tags = of_seat or [tag for tag in self.box if tag.card == name]
        if all(tag.uid in self._used for tag in tags):
            self._used -= {tag.uid for tag in tags}
        tag = next(tag for tag in tags if tag.uid not in self._used)
        self._used.add(tag.uid)
        return tag

    def place(self, seat, *cards):
        """Cards are tags, or names. They stay on the pad."""
        tags = [card if isinstance(card, Tag) else self.card(card, seat) for card in cards]
        pad = self.referee.pad_for(seat)
        self.lying[pad] += [tag.uid for tag in tags]
        if pad in self.reaction.listen_to:
            self.look(pad)
        return tags

    def lift(self, seat, *tags):
        pad = self.referee.pad_for(seat)
        self.lying[pad] = [uid for uid in self.lying[pad] if tags and uid not in {tag.uid for tag in tags}]

    def tap(self, seat, *cards):
        tags = self.place(seat, *cards)
        self.lift(seat, *tags)
        return tags

    def present(self, seat, *tags):
        """Holds each card on the pad for a moment, and takes a moment to pick up the next."""
        for tag in tags:
            self.place(seat, tag)
            self.wait(0.2)
            self.lift(seat, tag)
            self.wait(1.1)

    def unplug(self, pad):
        self.handle(PadHealth(pad, working=False))

    def plug_in(self, pad):
        self.handle(PadHealth(pad, working=True))

    def ok(self, seat):
        self.press(seat, "ok")
        self.watch()

    def liar(self, seat):
        self.press(seat, "liar")
        self.watch()

    def play(self, seat, *cards):
        tags = self.tap(seat, *cards)
        self.ok(seat)
        return tags

    def bid(self, seat, words):
        self.handle(TypedBid(seat, tuple(words.split())))
        self.watch()

    def start_by_console(self, game, **settings):
        self.handle(StartGame(game, settings))
        self.watch()
        return self

    def console(self, *lines):
        """Returns the events that they bring, but for prompts."""
        before = len(self.events())
        for line in lines:
            self.handle(read_command(line.encode(), len(self.setup.names)))
            self.watch()
        return [event for event in self.events()[before:] if event["event"] != "prompt"]

    def ask_for(self, seat, *entries, second=None):
        """Goes through the seat's menu, and has another seat agree."""
        self.menu(seat)
        for entry in entries:
            self.pick(seat, entry)
        if second:
            self.ok(second)
        return self

    def spell(self, seat, name):
        self.ask_for(seat, "Your name", "Spell")
        for letter in name:
            while self.referee.menus.page(seat).marked != letter:
                self.press(seat, "next")
            self.press(seat, "ok")
        self.ok(seat)

    def reveal(self, hands):
        for seat, cards in hands.items():
            self.tap(seat, *cards)
        self.watch()

    def events(self, kind=None):
        told = [plain(cue.event) for _, cue in self.played if isinstance(cue, Tell)]
        return [event for event in told if kind in (None, event["event"])]

    def last(self, kind):
        return self.events(kind)[-1]

    @property
    def tunes(self):
        return [cue.tune for _, cue in self.played if isinstance(cue, Sound)]

    @property
    def hammers(self):
        return [cue.hammer for _, cue in self.played if isinstance(cue, Strike)]

    @property
    def record(self):
        return self.journal.game(self.journal.games_begun()).as_record()

    def screen(self, seat):
        """Every word and picture on that seat's screen."""
        return in_words(self.views[seat])


def liars_deck(seats=4, *, opener=1, bullets=None, table_card="queen", dealt=True, rules=None, **table):
    start = {"do": "start", "opener": opener, "bullets": list(bullets or [6] * seats)}
    first_round = {"do": "table-card", "card": table_card}
    table = Table(seats, **table).rigged("liars-deck", start, first_round, **rules or {})
    if dealt:
        table.ok(1)
    return table


def why_you_lying(seats=4, *, opener=1, rules=None, **table):
    """After the draw. Seat 1 is red, and so on."""
    table = Table(seats, **table).start_by_console("why-you-lying", **rules or {})
    for seat in table.setup.names:
        table.tap(seat, "cricket" if seat == opener else "rabbit")
    table.watch()
    return table


def liars_dice(*cups, opener=1, rules=None, **table):
    """Each cup is five faces, as in "11345"."""
    roll = {"do": "roll", "dice": [list(map(int, cup)) for cup in cups]}
    return Table(len(cups), **table).rigged(
        "liars-dice", {"do": "start", "opener": opener}, roll, **rules or {}
    )
