"""The lobby: who plays, and what."""

import math
from collections.abc import Callable

from msgspec.structs import replace

from engine.phrases import _, either, ngettext, pgettext
from engine.seats import FEWEST_SEATS
from firmware_host.model.asks import Refusal
from firmware_host.model.decks import NearMatch
from firmware_host.model.game_night import GameNight
from firmware_host.model.inputs import Gesture, Offered
from firmware_host.model.setup import Offer
from firmware_host.model.view import Standing, View
from firmware_host.model.words import clipped
from firmware_host.referee.input.card_tracker import CardTracker

DO_YOU_HAVE_THE_CARDS = _("Do you have the cards?")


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
            kind = None if last.cards == "tagged" else last.cards  # tags are offered only while they work
            self._chosen = self._setup.offer(last.game).having(cards=kind, **chosen)
        self._chosen_at = -math.inf

    @property
    def offer(self) -> Offer:
        return self.as_it_must_be(self._chosen)

    @property
    def has_chosen_tags(self) -> bool:
        return (self._chosen.cards or self._setup.cards) == "tagged" and bool(self._chosen.game.cards.piles)

    @property
    def players(self) -> frozenset[int]:
        """Whoever is away stays joined, and is dealt in only once they are back."""
        return (self.joined - self._away()).union(self._night().house)

    def take_up_the_setup(self) -> None:
        """The game on offer stays, and every game has the house rules again."""
        self._setup = setup = self._night().setup
        self._of_game = {name: setup.offer(game) for name, game in setup.games.items()}
        self._chosen = self._of_game[self._chosen.game.name].having(cards=self._chosen.cards)
        self.joined &= frozenset(setup.names)

    def lacks_company(self, seat: int) -> bool:
        """Then the menu opens on the house players."""
        return self.players <= {seat} and (self.was_too_few or seat in self.joined)

    def choose(self, offer: Offer, now: float) -> None:
        """A game keeps its options while another is on offer. Raises Refusal."""
        is_an_option = (offer.game, offer.cards) == (self.offer.game, self.offer.cards)
        if is_an_option and self._night().house and offer != offer.for_the_house:
            raise Refusal(offer.against_the_house)
        self._of_game = {**self._of_game, self._chosen.game.name: self._chosen}
        self._chosen, self._chosen_at = offer, now

    def asked_for(self, wanted: Offered) -> Offer:
        """Raises Refusal."""
        offer = self.offer if wanted.game == self.offer.game.name else self._of_game.get(wanted.game)
        for name, value in wanted.settings.items():
            setting = offer.settings.get(name) if offer else None
            known = [each for each in setting.values if each == value] if setting else []
            offer = offer.having(**{name: known[0]}) if offer and known else None
        if offer is None:
            raise Refusal(_("The lobby offers no such game"))
        return offer

    def press(self, gesture: Gesture, now: float) -> bool:
        """Says whether it asks to start, with players enough. Raises Refusal."""
        if gesture.button == "next":
            if not gesture.repeat:
                self.choose(self._next_game(), now)
        elif not gesture.held:
            self.joined ^= {gesture.seat}
        elif not gesture.began_before(self._chosen_at):
            self._require_company(gesture.seat)
            return True
        return False

    def get_ready(self, starter: int) -> None:
        """Raises Refusal."""
        self._require_company(starter)
        self.joined = self.joined - self._night().empty_seats | {starter}

    def view(self, seat: int, is_new: bool) -> View:
        if player := self._night().house.get(seat):
            buttons: tuple[tuple[str, str], ...] = (("OK", pgettext("button", "sit here instead")),)
            return View(
                Standing(seat, player.name),
                headline=(_("The house"),),
                details=((_("A computer player"),),),
                buttons=buttons,
            )
        offer, joined, count = self.offer, seat in self.joined, len(self.players)
        screen = View(
            me=Standing(seat, self._night().names[seat]),
            fact=ngettext("{n} joined", "{n} joined", count) if count else _("nobody joined"),
            headline=(offer.game.title,),
            green="on" if joined else "off",
        )
        on_ok = ("OK", pgettext("button", "leave") if joined else pgettext("button", "join"))
        first = ("hold OK", pgettext("button", "start")) if joined and count >= FEWEST_SEATS else on_ok
        on_menu = pgettext("button", "bots") if self.lacks_company(seat) else pgettext("button", "menu")
        on_liar, on_next = ("LIAR", pgettext("button", "options")), ("NEXT", pgettext("button", "game"))
        if is_new:
            set_up = ("NEXT+OK", pgettext("button", "set up by phone"))
            return replace(screen, prompt=_("New table? Press both:"), buttons=(set_up, first, on_next))
        shortage = self.shortage_of(offer)
        if offer.cards is None or (offer.cards == "tagged" and shortage):
            no_pad = on_menu if self._setup.has_sockets else pgettext("button", "find seats")
            cure = pgettext("button", "enrol cards") if self._pads.working else no_pad
            has_some = offer.cards or self._night().decks.cards_for(offer.game)
            prompt = self.shortage_of(offer.having(cards="tagged")) if has_some else DO_YOU_HAVE_THE_CARDS
            return replace(screen, prompt=prompt or "", buttons=(first, on_next, ("NEXT+OK", cure)))
        if shortage:
            return replace(screen, prompt=shortage, buttons=(first, on_liar))
        down = _("Your reader is down") if offer.cards == "tagged" and self._pads.is_down(seat) else ""
        if self.near_match and not down:
            fix = ("NEXT+OK", pgettext("button", "put right"))
            return replace(screen, prompt=_("Some ids are wrong"), buttons=(fix, first, on_liar, on_next))
        about = down or offer.in_short
        return replace(screen, details=((about,),), buttons=(first, on_liar, on_next, ("NEXT+OK", on_menu)))

    @property
    def near_match(self) -> NearMatch | None:
        """One that was tapped in a game, and has not been put right since."""
        uid = self._cards.nearly_known
        return self._night().decks.near_match(uid) if uid else None

    @property
    def shortage(self) -> str | None:
        return self.shortage_of(self.offer)

    def shortage_of(self, offer: Offer, starter: int | None = None) -> str | None:
        """Why it cannot be played with its cards."""
        night, game, people = self._night(), offer.game, self._people_with(starter)
        if night.house and offer.against_the_house:
            return offer.against_the_house
        if offer.cards == "dealt":
            if not night.takes_phones:
                return _("Phones are off")
            lacking = sorted(people - night.phones.keys())
            return _("{name} needs a phone", name=clipped(night.names[lacking[0]])) if lacking else None
        if offer.cards != "tagged" or not game.cards.piles:
            return None
        if not self._pads.working:
            return _("No reader is working")
        # Where each seat has a deck, the house's exists only in the table.
        players = max(len(people) + len(night.house), FEWEST_SEATS) - len(night.house) * game.cards.own_decks
        return game.cards.shortage(players, night.decks.cards_for(game), offer.rules)

    def as_it_must_be(self, offer: Offer) -> Offer:
        """With the config's cards, or else with tagged ones if they work. The house must hear every move."""
        night = self._night()
        offer = offer.having(cards=(offer.cards or self._setup.cards) if offer.game.cards.piles else "tagged")
        offer = offer.for_the_house if night.house else offer
        tagged = offer.having(cards="tagged")
        return tagged if offer.cards is None and not self.shortage_of(tagged) else offer

    def _people_with(self, starter: int | None) -> frozenset[int]:
        """Phones may have been switched off since their players joined."""
        return (self.joined - self._night().empty_seats).union([starter] if starter else []) - self._away()

    def _require_company(self, starter: int) -> None:
        if len(self._people_with(starter)) + len(self._night().house) < FEWEST_SEATS:
            self.was_too_few = True
            raise Refusal(
                either(
                    _("Nobody else has joined. Add a bot: NEXT+OK"),
                    _("Nobody else has joined. Wait for somebody, or add a house player"),
                )
            )

    def _next_game(self) -> Offer:
        names = list(self._of_game)
        return self._of_game[names[(names.index(self.offer.game.name) + 1) % len(names)]]
