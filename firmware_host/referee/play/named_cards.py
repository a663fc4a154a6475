"""Plain cards, which the table learns of when their holder names them."""

from collections import Counter
from typing import Literal

from msgspec import field

from engine.game import IllegalMove, Move
from engine.phrases import _, ngettext, reason
from engine.shapes import unknown
from firmware_host.model.asks import Refusal
from firmware_host.model.inputs import REACTION_TIME, Gesture
from firmware_host.model.match import Match
from firmware_host.model.onlooker_view import FACE_DOWN
from firmware_host.model.snapshot import ToLay
from firmware_host.referee.play.answers import UNSEEN, Answer


class NamedCards(Answer):
    """A phone names them all at once, and a panel one by one. They count once all are named."""

    pack: Counter[str] = field(default_factory=Counter)
    picked: tuple[str, ...] = ()
    marked: str | None = None  # on the panel

    @property
    def complete(self) -> bool:
        return bool(self.tags)

    @property
    def loser(self) -> None:
        """Nobody has to vouch that those were all."""

    @property
    def faces(self) -> tuple[str, ...]:
        return self.picked if self.collect.face_up else ()

    @property
    def choices(self) -> list[str | None]:
        """What NEXT steps through. None says that those are all."""
        more = self._nameable - Counter(self.picked) if len(self.picked) < self.collect.most else ()
        return [*([None] if len(self.picked) >= self.collect.fewest else []), *more]

    @property
    def choice(self) -> str | None:
        return self.marked if self.marked in self.choices else self.choices[0]

    @property
    def to_lay(self) -> ToLay:
        ask = self.collect
        if not ask.face_up:
            words = _("Lay your cards face down. How many are they?")
        elif ask.fewest < ask.most:
            words = _("Turn over the cards that you played, and name each")
        elif ask.step == "draw":
            words = _("Draw a card, and name it")
        else:
            words = ngettext(
                "Turn over a card, and name it", "Turn over your {n} cards, and name each", ask.most
            )
        command: Literal["show", "play"] = "show" if ask.face_up else "play"
        return ToLay(command, words, self._nameable, ask.fewest, ask.most, ask.alone, self.picked)

    @property
    def _nameable(self) -> Counter[str]:
        return self.pack if self.collect.face_up else Counter({FACE_DOWN: self.collect.most})

    def press(self, gesture: Gesture, now: float) -> bool:
        """Says whether all the cards are now picked."""
        choice, choices = self.choice, self.choices
        if gesture.button == "liar":
            self.picked, self.marked = self.picked[:-1], self.picked[-1]
        elif gesture.button == "next":
            self.marked = choices[(choices.index(choice) + (-1 if gesture.held else 1)) % len(choices)]
        elif choice is None:
            return not gesture.began_before(self.counted_at + REACTION_TIME)  # or it was a double press
        else:
            self.picked, self.counted_at = (*self.picked, choice), now
            self.marked = None if len(self.picked) >= self.collect.fewest else choice
            return self.collect.most == 1
        return False

    def take(self, cards: tuple[str, ...], match: Match, now: float) -> None:
        """Raises Refusal."""
        ask, names = self.collect, match.game.cards.other_names
        cards = tuple(names.get(card, card) for card in cards)
        for card in cards if ask.face_up else ():
            if card not in match.game.cards.piles:
                raise Refusal(unknown("card", card, match.game.cards.piles))
        if ask.fewest == ask.most != len(cards):
            raise Refusal(ngettext("Name one card", "Name all {n} cards", ask.most))
        if not ask.fewest <= len(cards) <= ask.most:
            raise Refusal(_("Name 1 to {most} cards", most=ask.most))
        tags = [match.game.tag("", "", card) if ask.face_up else UNSEEN for card in cards]
        try:
            move = ask.move(tuple(tag.card for tag in tags))
            assert isinstance(move, Move)
            match.after(move)
        except IllegalMove as error:
            raise Refusal(reason(error)) from None
        self.picked, self.counted_at = cards, now
        self.tags = {f"named {at}": tag for at, tag in enumerate(tags)}
