"""Decides what is said and played, from the cues and an onlooker's snapshot. It knows no secret."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from engine.game import Challenged, Event, Left, Misdealt, Round, Verdict, Won
from engine.phrases import _
from firmware_host.languages import Language
from firmware_host.model.cues import Cue, Sound, Tell, TimeUp, Tune, Undone
from firmware_host.model.game import Names, Position
from firmware_host.outputs.output import Output
from firmware_host.outputs.voice.counts import with_counts_in_words
from firmware_host.outputs.voice.names import sayable
from firmware_host.outputs.voice.orders import Forget, Hush, Order, PlayEffect, SoundEffect, Speak
from firmware_host.referee import Referee

#: What a game says of an event: some lines, each in one or more wordings.
Lines = Callable[[Event, Position[Any]], Iterable[Sequence[str]]]

_EFFECTS: Mapping[Tune, SoundEffect] = {
    "cock": "cylinder",
    "click": "click",
    "out": "click",  # family mode has no bang
    "bang": "bang",
    "drum-roll": "drum-roll",
}
#: The events that make earlier lines stale.
_INTERRUPTS: Mapping[object, Order] = {
    **dict.fromkeys(("bid", "played", "challenged", "spot-on"), Forget()),
    **dict.fromkeys(("undone", "misdealt", "left", "ended"), Hush()),
}


class Speaking:
    """Puts events into words. A line's wordings take turns, so speaking needs no random numbers."""

    def __init__(self, lines_of: Callable[[str], Lines | None], language: Language) -> None:
        self._lines_of, self._language = lines_of, with_counts_in_words(language)
        self._times = Counter[type[Event]]()

    def of(self, event: Event, game: str, position: Position[Any]) -> list[str]:
        names = {seat: sayable(name, seat, self._language.code) for seat, name in position.names.items()}
        own = self._lines_of(game)
        lines = list(own(event, replace(position, names=names)) if own else ())
        if not lines or isinstance(event, Verdict):  # a game gives the sums, and the outcome follows
            lines += _shared(event, names)
        turn = self._times[type(event)]
        self._times[type(event)] += bool(lines)
        return [self._language.say(wordings[turn % len(wordings)]) for wordings in lines]


class Barkeeper(Output):
    def __init__(self, referee: Referee, speaking: Speaking, send: Callable[[list[Order]], object]) -> None:
        self._referee, self._speaking, self._send, self._is_mute = referee, speaking, send, False

    def play(self, cues: Sequence[Cue]) -> None:
        if cues and (orders := list(self._orders(cues))):
            self._send(orders)

    def _orders(self, cues: Sequence[Cue]) -> Iterator[Order]:
        table = self._referee.table()
        was_mute, self._is_mute = self._is_mute, table.preferences.mute
        if self._is_mute:
            yield from () if was_mute else (Hush(),)
            return
        for cue in cues:
            if isinstance(cue, Sound) and cue.tune in _EFFECTS:
                yield PlayEffect(_EFFECTS[cue.tune])
            elif isinstance(cue, Tell):
                if order := _INTERRUPTS.get(cue.event.__struct_config__.tag):
                    yield order
                if table.game and table.position:
                    yield from map(Speak, self._speaking.of(cue.event, table.game.name, table.position))


def _shared(event: Event, names: Names) -> Iterator[Sequence[str]]:
    # Translators: The barkeeper says these aloud. Where a line has several wordings, they take turns.
    match event:
        case Round(opener=seat):
            yield (
                _("A new round. {name} begins.", name=names[seat]),
                _("{name} goes first.", name=names[seat]),
            )
        case Challenged(seat, accused):
            who = {"name": names[seat], "accused": names[accused]}
            yield (
                _("{name} calls {accused} a liar!", **who),
                _("{name} does not believe {accused}!", **who),
                _("{name} says that {accused} is bluffing!", **who),
            )
        case Verdict(accused, lie=True):
            name = names[accused]
            yield _("{name} was lying!", name=name), _("{name} told a lie!", name=name)
        case Verdict(accused):
            name = names[accused]
            yield _("{name} told the truth!", name=name), _("{name} was telling the truth!", name=name)
        case Misdealt():
            yield (_("A misdeal. That round does not count."),)
        case Undone():
            yield (_("That is taken back."),)
        case TimeUp(seat) if seat in names:
            yield _("We are waiting, {name}.", name=names[seat]), _("Time is up, {name}.", name=names[seat])
        case Left(seat):
            yield (_("{name} leaves the table.", name=names[seat]),)
        case Won(seat):
            yield (
                _("{name} wins the game!", name=names[seat]),
                _("The game goes to {name}. Well played!", name=names[seat]),
            )
