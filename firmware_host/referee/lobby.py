"""The lobby: who plays, and what."""

import math
from collections.abc import Callable

from msgspec.structs import replace

from engine.phrases import _, ngettext, pgettext
from engine.seats import FEWEST_SEATS
from firmware_host.model.asks import Refusal
from firmware_host.model.decks import NearMatch
from firmware_host.model.game_night import GameNight
from firmware_host.model.inputs import Gesture, Offered
from firmware_host.model.setup import Offer
from firmware_host.model.view import Standing, View
from firmware_host.referee.input.card_tracker import CardTracker


class Lobby:
    def __init__(self, night: Callable[[], GameNight], cards: CardTracker) -> None:
        """It opens on the last game and its players."""
        self._night, self._cards, self._pads = night, cards, cards.pads
        self._setup, last = night().setup, night().match
        self.joined = frozenset(last.sight.seats) - last.left - night().empty_seats if last else frozenset()
        self._of_game = {name: self._setup.offer(game) for name, game in self._setup.games.items()}
        self.offer = next(iter(self._of_game.values()))
        if last:
            # Settings that the lobby does not offer follow the house rules. If those are new, all do.
            kept = last.game.settings if night().games_begun > self._setup.rules_set_after else ()
            chosen = {name: getattr(last.rules, name) for name in kept}
            self.offer = self._setup.offer(last.game).having(**chosen)
        self._chosen_at = -math.inf

    def choose(self, offer: Offer, now: float) -> None:
        """A game keeps its options while another is on offer."""
        self._of_game = {**self._of_game, self.offer.game.name: self.offer}
        self.offer, self._chosen_at = offer, now

    def asked_for(self, wanted: Offered) -> Offer:
        """Raises Refusal."""
        offer = self.offer if wanted.game == self.offer.game.name else self._of_game.get(wanted.game)
        for name, value in wanted.settings.items():
            setting = offer.game.settings.get(name) if offer else None
            known = [each for each in setting.values if each == value] if setting else []
            offer = offer.having(**{name: known[0]}) if offer and known else None
        if offer is None:
            raise Refusal(_("The lobby offers no such game"))
        return offer

    def press(self, gesture: Gesture, now: float) -> bool:
        """Says whether the game on offer is to start. Raises Refusal."""
        if gesture.button == "next" and not self._night().quick:
            self.choose(self._next_variant(), now)
        elif gesture.button != "ok":
            if not gesture.repeat:
                self.choose(self._next_game(), now)
        elif not gesture.held:
            self.joined ^= {gesture.seat}
        elif not gesture.began_before(self._chosen_at):
            night = self._night()  # phones may have been switched off since they joined
            players = self.joined - (frozenset() if night.takes_phones else night.empty_seats) | {
                gesture.seat
            }
            if len(players) < FEWEST_SEATS:
                raise Refusal(_("Another player must join first, with OK"))
            if shortage := self._shortage(len(players)):
                raise Refusal(_("Cannot start. {why}", why=shortage))
            self.joined = players
            return True
        return False

    def view(self, seat: int) -> View:
        game, joined, shortage = self.offer.game, seat in self.joined, self.shortage
        down = _("Your reader is down") if self._pads.is_down(seat) else ""
        screen = View(
            me=Standing(seat, self._night().names[seat]),
            fact=ngettext("{n} joined", "{n} joined", len(self.joined))
            if self.joined
            else _("nobody joined"),
            headline=(game.title,),
            green="on" if joined else "off",
        )
        games, quick = pgettext("button", "game"), self._night().quick
        on_next = games if quick else pgettext("button", "other")
        on_liar = pgettext("button", "options") if quick else games
        if shortage:
            cure = (
                pgettext("button", "enrol cards") if self._pads.working else pgettext("button", "find seats")
            )
            return replace(screen, prompt=shortage, buttons=(("NEXT+OK", cure), ("NEXT", on_next)))
        can_start = joined and len(self.joined) >= FEWEST_SEATS
        first = (
            ("hold OK", pgettext("button", "start"))
            if can_start
            else ("OK", pgettext("button", "leave") if joined else pgettext("button", "join"))
        )
        buttons = (first, ("LIAR", on_liar), ("NEXT", on_next), ("NEXT+OK", pgettext("button", "menu")))
        if self.near_match and not down:
            return replace(
                screen,
                prompt=_("Some ids are wrong"),
                buttons=(("NEXT+OK", pgettext("button", "put right")), *buttons[:3]),
            )
        about = down or (game.in_short or game.describe)(self.offer.rules)
        return replace(screen, details=((about,),), buttons=buttons)

    @property
    def near_match(self) -> NearMatch | None:
        """One that was tapped in a game, and has not been put right since."""
        uid = self._cards.nearly_known
        return self._night().decks.near_match(uid) if uid else None

    @property
    def shortage(self) -> str | None:
        return self._shortage(max(len(self.joined), FEWEST_SEATS))

    def _next_game(self) -> Offer:
        names = list(self._of_game)
        return self._of_game[names[(names.index(self.offer.game.name) + 1) % len(names)]]

    def _next_variant(self) -> Offer:
        """After a mix that is not among them, the first of the next game."""
        variants = self._setup.variants
        alike = [at for at, each in enumerate(variants) if each.game is self.offer.game]
        at = variants.index(self.offer) if self.offer in variants else alike[-1]
        return variants[(at + 1) % len(variants)]

    def _shortage(self, players: int) -> str | None:
        game = self.offer.game
        if game.cards.piles and not self._pads.working:
            return _("No reader is working")
        return game.cards.shortage(players, self._night().decks.cards_for(game), self.offer.rules)
