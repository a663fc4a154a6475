"""A seat's answer in the making: the cards counted for it, or what it has keyed in. None of it is stored."""

import math
from collections.abc import Mapping, Sequence

from msgspec import Struct, field

from engine.game import IllegalMove, Move
from engine.phrases import _, reason
from firmware_host.model.asks import Actions, Ask, Choose, Collect, Refusal, Witness
from firmware_host.model.entries import HouseDealt, Tag
from firmware_host.model.form import Draft, Values
from firmware_host.model.game import Progress
from firmware_host.model.inputs import Filled, Gesture, Glimpse, Look
from firmware_host.model.match import Match
from firmware_host.referee.input.resting_cards import RestingCards
from firmware_host.referee.play.doubt import Doubt

UNSEEN = Tag("", "", "unknown")  # a face-down card that the table cannot read
_BACK_AGAIN_AFTER = 0.5  # seconds, so that it is easy to let go of NEXT after one step


class Answer(Struct):
    seat: int
    ask: Ask
    since: float  # a look that began earlier is not for this answer
    tags: dict[str, Tag] = field(default_factory=dict)
    counted_at: float = -math.inf
    trouble: str | None = None
    keyed: Draft | None = None
    glimpsed: bool = False  # it has gained a card from a look that has yet to end
    read_on: int | None = None  # the pad that a drum roll must watch for it, until OK vouches for its cards
    pad_lost: bool = False
    stepped_back_at: float = -math.inf
    witnessed: "Answer | None" = None
    resting: RestingCards | None = None  # on its pad, where one stray card would make a move
    doubt: Doubt = field(default_factory=Doubt)  # of cards that are witnessed
    next_pad: RestingCards | None = None  # the next seat's, while this one has cards counted and owes an OK

    @property
    def collect(self) -> Collect:
        assert isinstance(self.ask, Collect)
        return self.ask

    @property
    def complete(self) -> bool:
        settled = isinstance(self.ask, Collect) and self.ask.settles(self._cards)
        return (self.is_full or settled) and not self.trouble

    @property
    def is_ready(self) -> bool:
        """The seat is not asked for cards until the table knows which lay on its pad already."""
        return self.resting is None or self.resting.are_known

    @property
    def is_witnessed(self) -> bool:
        return isinstance(self.ask, Collect) and self.ask.ends == "witnessed"

    @property
    def has_shown_a_card(self) -> bool:
        return self.counted_at > -math.inf

    @property
    def loser(self) -> int | None:
        """If the cards that it shows are all there are."""
        loser = self.collect.loser
        return loser(self._cards) if loser and self.tags and not self.trouble else None

    @property
    def may_vouch(self) -> bool:
        shown = self._shown
        return bool(shown and (shown.doubt.is_overdue or shown.awaited_seat == self.seat))

    @property
    def awaited_seat(self) -> int | None:
        """Whose OK the cards that it shows are waiting for."""
        return self.loser if self.doubt.stands or not self.complete else None

    @property
    def owes_an_ok(self) -> bool:
        return isinstance(self.ask, Collect) and bool(self.ask.next_seat and self.tags and not self.trouble)

    @property
    def needs_ok(self) -> bool:
        """No look can find a card too many on a pad that is lost, so the player must check."""
        return self.pad_lost and self.complete

    @property
    def is_full(self) -> bool:
        return isinstance(self.ask, Collect) and len(self.tags) >= self.ask.most

    @property
    def is_awaited(self) -> bool:
        if isinstance(self.ask, Witness):
            return bool(self.witnessed and self.witnessed.awaited_seat == self.seat)
        if self.is_witnessed and self.awaited_seat == self.seat:
            return True
        handed_in = isinstance(self.ask, Collect) and self.ask.ends != "on-ok" and self.complete
        return self.ask.step != "wait" and self.is_ready and (self.needs_ok or not handed_in)

    @property
    def draft(self) -> Draft | None:
        if isinstance(self.ask, Choose):
            return self.keyed or Draft(self.ask.form, {}, self.ask.starts_at)
        return Draft({"accused": self._may_accuse}, {}) if self.instead else None

    def _may_accuse(self, values: Values) -> Sequence[int]:
        """A new lambda would make each draft differ from the last, and every look redraw the screens."""
        return tuple(self.instead)

    @property
    def instead(self) -> Mapping[int, Actions]:
        """A caller may change its mind alone only while that can gain it nothing."""
        is_free = self.witnessed and not self.witnessed.has_shown_a_card
        return self.ask.instead if isinstance(self.ask, Witness) and is_free else {}

    @property
    def move(self) -> Move | HouseDealt:
        return self.collect.move(self._cards)

    @property
    def faces(self) -> tuple[str, ...]:
        return self._cards if isinstance(self.ask, Collect) and self.ask.face_up else ()

    @property
    def progress(self) -> Progress:
        return Progress(
            self.ask,
            len(self.tags),
            self.faces,
            self.trouble,
            self.draft,
            self.is_awaited,
            self.needs_ok,
            self.complete,
            self.doubt.stands,
            self.may_vouch,
        )

    @property
    def _shown(self) -> "Answer | None":
        return self if self.is_witnessed else self.witnessed

    @property
    def _cards(self) -> tuple[str, ...]:
        return tuple(tag.card for tag in self.tags.values())

    def hears(self, look: Look | Glimpse, pad: int | None) -> bool:
        """A card that would make a move by itself waits for the whole look, which may find another."""
        in_time = look.pad == pad and look.began >= self.since
        return in_time and (isinstance(look, Look) or self.collect.ends != "at-once")

    def objection(self, tag: Tag | None, match: Match) -> str | None:
        """Why this card does not count for this seat, if it does not."""
        if tag is None:
            return _("Tag not enrolled")
        if not match.game.owns(tag):
            return _("Another game's card")
        owner = match.position.owner_of(tag.deck)
        if owner != (self.seat if self.seat in match.decks else None):
            return _("That is {name}'s card", name=match.names[owner]) if owner else _("Not your colour")
        if seat := match.house_cards.get(tag.uid):
            return _("That is {name}'s card", name=match.names[seat])
        return self.collect.used_hint if tag.uid and tag.uid in match.used else None

    def count(self, tags: Sequence[Tag], match: Match, now: float) -> bool:
        """Counts those that are new, and says whether any were."""
        before = len(self.tags)
        self.tags.update((tag.uid or f"named {before}", tag) for tag in tags)
        if len(self.tags) == before:
            return False
        self.counted_at = now
        if len(self.tags) > self.collect.most:
            self.trouble = _("Too many cards")
        elif self.is_full and (flaw := self.collect.flaw(self._cards)):
            self.trouble = flaw
        elif self.collect.face_up and self.complete and isinstance(move := self.move, Move):
            # Only for cards that are face up: face-down ones must all look alike until OK.
            try:
                match.after(move)
            except IllegalMove as error:
                self.trouble = reason(error)
        return True

    def clear(self, now: float) -> None:
        self.tags, self.trouble, self.since, self.read_on = {}, None, now, None
        self.doubt.forget()

    def fill(self, filled: Filled) -> Actions:
        """Raises Refusal."""
        if not self.draft:
            raise Refusal(_("Nothing is asked of you now"))
        draft = self.draft.filled(filled.values)
        if any(filled.values.get(name, value) != value for name, value in draft.values.items()):
            raise Refusal(_("That is not allowed now"))
        if not isinstance(self.ask, Choose):
            return self.instead[draft.values["accused"]] if filled.made else ()
        self.keyed = draft
        return self.ask.then(draft.values) if filled.made else ()

    def key_in(self, gesture: Gesture, now: float) -> Actions:
        """Works the form, and returns what committing it does, if this gesture did."""
        draft = self.draft
        assert draft
        assert isinstance(self.ask, Choose)
        if gesture.button == "liar":
            self.keyed = draft.advanced(-1)
        elif gesture.button == "next" and gesture.held:
            if not gesture.repeat or now >= self.stepped_back_at + _BACK_AGAIN_AFTER:
                self.keyed, self.stepped_back_at = draft.stepped(-1), now
        elif gesture.button == "next":
            self.keyed = draft.stepped()
        elif self.ask.on_show(draft) and (gesture.held or (draft.at_end and not self.ask.hold_to_commit)):
            return self.ask.then(draft.values)
        else:
            self.keyed = draft.advanced()
        return ()
