"""Which seats the house has."""

from msgspec.structs import replace

from firmware_host.model.cues import HouseSeat, Sound, Tell
from firmware_host.model.entries import HousePlayer, Seated, Strength
from firmware_host.model.game_night import GameNight
from firmware_host.referee.effects import Effects

# They are names, so they are not translated. With a number, each still fits into a sentence on a screen.
_NAMES = {"tipsy": "Tipsy", "regular": "Barfly", "shark": "Shark"}


def newcomer(night: GameNight, seat: int, strength: Strength) -> HousePlayer:
    return HousePlayer(strength, night.free_name(seat, _NAMES[strength]))


def seat_the_house(night: GameNight, seat: int, strength: Strength | None) -> Effects:
    """A phone that had the seat loses it, or it would see the house's dice."""
    if strength and seat in night.phones:
        yield Seated(seat)
    others = {each: player for each, player in night.preferences.house.items() if each != seat}
    yield replace(
        night.preferences, house=others | ({seat: newcomer(night, seat, strength)} if strength else {})
    )
    yield Tell(HouseSeat(seat, strength or "off"))
    yield Sound("move")
