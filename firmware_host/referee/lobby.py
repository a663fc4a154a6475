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


def counted_in(night: GameNight) -> frozenset[int]:
    """The last game's people, and those who have come since."""
    last = night.match or night.set_aside
    stayed = set(last.sight.seats).difference(last.left, last.house) if last else ()
    open_seats = frozenset(night.names).difference(night.house, night.empty_seats)
    return open_seats & {*stayed, *night.preferences.plays_next}


class Lobby:
    def __init__(
        self, night: Callable[[], GameNight], cards: CardTracker, away: Callable[[], frozenset[int]]
    ) -> None:
        """It opens on the last game."""
        self._night, self._cards, self._pads, self._away = night, cards, cards.pads, away
        self._setup, last = night().setup, night().match or night().set_aside
        self.joined = counted_in(night())  # the people
        self.was_too_few = False  # for a start that was asked for
        self._of_game = {name: self._setup.offer(game) for name, game in self._setup.games.items()}
        self._chosen = next(iter(self._of_game.values()))
        if last:
            # Settings that the lobby does not offer follow the house rules. If those are new, all do.
            kept = last.game.settings if night().games_begun > self._setup.rules_set_after else ()
            chosen = {name: getattr(last.rules, name) for name in kept}
            self._chosen = self._setup.offer(last.game).having(**chosen)
        self._chosen_at = -math.inf

    @property
    def offer(self) -> Offer:
        return self._as_it_must_be(self._chosen)

    @property
    def players(self) -> frozenset[int]:
        """Whoever is away stays joined, and is dealt in only once they are back."""
        return (self.joined - self._away()).union(self._night().house)

    def take_up_the_setup(self) -> None:
        """The game on offer stays, and every game has the house rules again."""
        self._setup = setup = self._night().setup
        self._of_game = {name: setup.offer(game) for name, game in setup.games.items()}
        self._chosen = self._of_game[self._chosen.game.name]
        self.joined &= frozenset(setup.names)

    def lacks_company(self, seat: int) -> bool:
        """Then the menu opens on the house players."""
        return self._setup.real_cards and self.players <= {seat} and (self.was_too_few or seat in self.joined)

    def choose(self, offer: Offer, now: float) -> None:
        """A game keeps its options while another is on offer. Raises Refusal."""
        if offer.game is self._chosen.game and offer != self._as_it_must_be(offer):
            raise Refusal(offer.against_the_house)
        self._of_game = {**self._of_game, self._chosen.game.name: self._chosen}
        self._chosen, self._chosen_at = offer, now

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
        if gesture.button != "ok":
            if not gesture.repeat:
                self.choose(self._next_game(), now)
        elif not gesture.held:
            self.joined ^= {gesture.seat}
        elif not gesture.began_before(self._chosen_at):
            night = self._night()  # phones may have been switched off since they joined
            joined = self.joined - night.empty_seats | {gesture.seat}
            if (players := len(joined - self._away()) + len(night.house)) < FEWEST_SEATS:
                self.was_too_few = True
                raise Refusal(_("Another must join. Or seat the house: NEXT+OK"))
            if shortage := self._shortage(players):
                raise Refusal(_("Cannot start. {why}", why=shortage))
            self.joined = joined
            return True
        return False

    def view(self, seat: int) -> View:
        if player := self._night().house.get(seat):
            buttons: tuple[tuple[str, str], ...] = (("OK", pgettext("button", "sit here instead")),)
            return View(Standing(seat, player.name), headline=(_("The house"),), buttons=buttons)
        game, joined, shortage = self.offer.game, seat in self.joined, self.shortage
        down = _("Your reader is down") if self._pads.is_down(seat) else ""
        screen = View(
            me=Standing(seat, self._night().names[seat]),
            fact=ngettext("{n} joined", "{n} joined", len(self.players))
            if self.players
            else _("nobody joined"),
            headline=(game.title,),
            green="on" if joined else "off",
        )
        on_next, on_liar = pgettext("button", "game"), pgettext("button", "options")
        if shortage:
            cure = (
                pgettext("button", "enrol cards") if self._pads.working else pgettext("button", "find seats")
            )
            return replace(screen, prompt=shortage, buttons=(("NEXT+OK", cure), ("NEXT", on_next)))
        on_menu = pgettext("button", "house") if self.lacks_company(seat) else pgettext("button", "menu")
        can_start = joined and len(self.players) >= FEWEST_SEATS
        first = (
            ("hold OK", pgettext("button", "start"))
            if can_start
            else ("OK", pgettext("button", "leave") if joined else pgettext("button", "join"))
        )
        buttons = (first, ("LIAR", on_liar), ("NEXT", on_next), ("NEXT+OK", on_menu))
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
        return self._shortage(max(len(self.players), FEWEST_SEATS))

    def _as_it_must_be(self, offer: Offer) -> Offer:
        return offer.for_the_house if self._night().house else offer

    def _next_game(self) -> Offer:
        names = list(self._of_game)
        return self._of_game[names[(names.index(self.offer.game.name) + 1) % len(names)]]

    def _shortage(self, players: int) -> str | None:
        game, house = self.offer.game, self._night().house
        if house and game.house is None:
            return self.offer.against_the_house
        players -= len(house) * game.cards.own_decks  # its own deck exists only in the table
        if game.cards.piles and not self._pads.working:
            return _("No reader is working")
        return game.cards.shortage(players, self._night().decks.cards_for(game), self.offer.rules)
