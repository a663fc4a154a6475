"""Picking a name from the regulars, or spelling a new one."""

from functools import partial
from string import ascii_lowercase

from firmware_host.referee.entries import Habits
from firmware_host.referee.house import House
from firmware_host.referee.menu.pages import Keys, Page, Step, pick, refuse

LONGEST = 10
_BLANK = "_"


def which_name(house: House, seat: int, back: Step) -> Page:
    def options() -> list[tuple[str, Step]]:
        mine = house.habits.names.get(seat)
        entries = [("Spell a new name", Step(partial(spell, house, seat, back)))]
        entries += [(name, _taking(house, seat, name)) for name in house.habits.regulars if name != mine]
        if mine:
            entries.append(("No name", _unless_taken(house, seat, house.seating(seat, None))))
            entries.append((f"Forget {mine}", _unless_taken(house, seat, house.forgetting(seat))))
        return entries

    return pick("Who are you?", options, back)


def spell(house: House, seat: int, back: Step, spelt: str = "", turns: int = 0) -> Page:
    wheel = ascii_lowercase.upper() if not spelt else _BLANK + ascii_lowercase
    letter, again = wheel[turns % len(wheel)], partial(spell, house, seat, back)
    name = spelt + letter.strip(_BLANK)
    ends = letter == _BLANK or len(name) == LONGEST
    keys: Keys = {
        "NEXT": ("letter", Step(partial(again, spelt, turns + 1))),
        "OK": ("done", _taking(house, seat, name)) if ends else ("add it", Step(partial(again, name))),
        "LIAR": ("rub out", Step(partial(again, spelt[:-1]))) if spelt else ("back", back),
    }
    return Page(title="Your name", headline=spelt, marked=letter, details=("Hold NEXT to run on",), keys=keys)


def _taking(house: House, seat: int, name: str) -> Step:
    return _unless_taken(house, seat, house.seating(seat, name))


def _unless_taken(house: House, seat: int, habits: Habits) -> Step:
    """A seat that loses its name gets the config's again, which somebody may have spelt since."""
    names, seen = house.with_habits(habits).names, dict[str, int]()
    for each, name in names.items():
        first = seen.setdefault(name.casefold(), each)
        if first != each and (names[each], names[first]) != (house.names[each], house.names[first]):
            return refuse(f"{name} is seat {first if each == seat else each}'s name")
    return Step("close", habits, "move")
