"""What comes before a game: seating the house, and the start itself."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.phrases import _
from engine.record import new_header
from engine.seats import FEWEST_SEATS
from engine.shapes import Malformed, unknown
from firmware_host.model.asks import Refusal
from firmware_host.model.entries import CARD_KINDS, Began, CardsChosen, HouseSits
from firmware_host.model.game_night import NIGHTS_APART
from firmware_host.model.inputs import SeatTheHouse, StartGame
from firmware_host.model.setup import Offer
from firmware_host.referee.effects import Effects
from firmware_host.referee.house_seats import seat_the_house
from firmware_host.referee.state import TableState


def seat_between_games(state: TableState, wanted: SeatTheHouse) -> Effects:
    """Raises Refusal."""
    if not state.between_games:
        raise Refusal(f"A game is in play. To hand a seat to the house: leave {wanted.seat} shark")
    if wanted.strength and state.night.takes_phones and wanted.seat in state.night.phones.keys() - state.away:
        raise Refusal(_("A phone has this seat"))
    yield from seat_the_house(state.night, wanted.seat, wanted.strength)
    if state.lobby:
        state.lobby.joined -= state.night.house.keys()


def requested(state: TableState, request: StartGame) -> Offer:
    """From the console. Raises Refusal."""
    setup, house = state.setup, state.night.house
    if state.in_play:
        raise Refusal("A game is in play. Finish it or end it first.")
    if len(setup.names.keys() - state.unplugged) < FEWEST_SEATS:
        raise Refusal(f"A game needs {FEWEST_SEATS} seats. Plug another in.")
    if (game := setup.games.get(request.game)) is None:
        raise Refusal(unknown("game", request.game, setup.games))
    settings = dict(request.settings)
    wanted = settings.pop("cards", "tagged")
    if (cards := next((kind for kind in CARD_KINDS if kind == wanted), None)) is None:
        raise Refusal(unknown("kind of cards", str(wanted), CARD_KINDS))
    cards, needs = cards if game.cards.piles else "tagged", game.cards.needs.get(cards, {})
    try:
        offer = Offer(
            game, setup.rules(game, {**(game.followed if house else {}), **needs, **settings}), cards
        )
    except Malformed as error:
        raise Refusal(str(error)) from None
    for name, value in needs.items():
        if offer.value(name) != value:
            raise Refusal(f"With {cards} cards, {name} must be {value}. Leave {name} out.")
    if house and offer.against_the_house:
        raise Refusal(offer.against_the_house)
    return offer


def start(state: TableState, offer: Offer, seats: Iterable[int], now: float) -> Effects:
    if state.wifi_is_changing:
        raise Refusal(_("The Wi-Fi is changing. Please wait"))
    night, same_night = state.night, now - state.moved_at < NIGHTS_APART
    names = {str(seat): night.names[seat] for seat in sorted(seats)}
    meta = {"names": names}
    if night.house:
        meta["house"] = {str(seat): player.strength for seat, player in night.house.items()}
    wins, left_out = dict(state.standings) if same_night else {}, sorted(state.people.difference(seats))
    yield replace(night.preferences, night=wins, plays_next=tuple(left_out))
    yield Began(new_header(offer.game.engine, map(int, names), offer.rules, meta))
    if offer.cards in ("plain", "dealt"):
        yield CardsChosen(offer.cards)
    yield from (HouseSits(seat, player, state.new_luck()) for seat, player in night.house.items())
    state.stage = state.new_play()
