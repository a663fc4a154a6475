"""The phases of a game in play, and every way from one to another."""

import math
from collections.abc import Set
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.game import Round
from firmware_host.model.cues import DRUM_ROLL, HAMMER_TRAVEL, Cue, Sound, Strike, Tell, Tune
from firmware_host.model.game import Beat, Calls
from firmware_host.model.inputs import LOOKS, Look
from firmware_host.model.match import Match

_LISTENING = 0.5  # seconds, for the pads that only talk: even `fast` leaves them time to be heard


class Answering(Struct, frozen=True):
    """The seats answer what they are asked."""


class Called(Struct, frozen=True):
    """LIAR has been pressed, and others may still join in."""

    calls: Calls
    closes_at: float
    awaiting_rivals: bool  # who has the challenge is open, and nothing else is taken until it is settled


class DrumRoll(Struct, frozen=True):
    """The wait between the last card of a reveal and its verdict, in which a card too many may be found."""

    began: float
    ends: float
    looked_at: tuple[int, ...] = ()

    @classmethod
    def begin(cls, now: float, fast: bool, talkers: bool) -> "DrumRoll":
        return cls(now, now + (DRUM_ROLL if not fast else _LISTENING if talkers else 0))

    def is_done(self, polled: Set[int], now: float) -> bool:
        return now >= self.ends and all(self.looked_at.count(pad) >= LOOKS for pad in polled)


class Scene(Struct, frozen=True):
    """Moves that are made are told beat by beat. An outcome leaves the referee only when its beat comes."""

    told: Match  # the game as far as it has been told
    beats: tuple[tuple[Beat, Match], ...] = ()  # those to come, each with the game that it tells of
    beat: Beat = Beat()
    ends: float = -math.inf  # that beat
    tune: Tune | None = None  # the latest

    def next_beat(self, now: float, servo: bool, hurried: bool) -> tuple["Scene", list[Cue]]:
        beat, match = self.beats[0]
        cues: list[Cue] = [Strike(beat.hammer)] if beat.hammer and servo else []
        ends = now + max(0 if hurried else beat.pause, HAMMER_TRAVEL if cues else 0)
        cues += [Sound(beat.tune)] if beat.tune else []
        # A round is told with the prompts, once the table has reached it.
        cues += (Tell(event, match.tell(event)) for event in beat.events if not isinstance(event, Round))
        to_come = self.beats[1:]
        all_told = beat.events and not any(later.events for later, about in to_come if about is match)
        return Scene(match if all_told else self.told, to_come, beat, ends, beat.tune or self.tune), cues


class Moves(Struct, frozen=True):
    before: Match
    beats: tuple[tuple[Beat, Match], ...]


class Hurry(Struct, frozen=True):
    """The daemon is about to stop."""

    now: float


Phase = Answering | Called | DrumRoll | Scene
#: A phase stands for its own beginning, and a scene for its next beat. "noted" is an entry that is no move.
Cause = Phase | Moves | Look | Hurry | Literal["noted", "cards-changed", "time-up", "not-stored"]


def after(phase: Phase, cause: Cause) -> Phase:
    """A cause that is not listed for a phase leaves it as it is."""
    match phase, cause:
        case Answering() | Called(), (Called() | DrumRoll()) as begun:
            return begun
        case Called(), "noted":
            return Answering()
        case Called() as called, Hurry(now):
            return replace(called, closes_at=now)
        case DrumRoll() as roll, Look(pad, began=began) if began >= roll.began:
            return replace(roll, looked_at=(*roll.looked_at, pad))
        case DrumRoll(), "cards-changed":
            return Answering()
        case Answering() | Called() | DrumRoll(), Moves(before, beats):
            return Scene(before, beats)
        case Scene() as scene, Moves(beats=beats):
            return replace(scene, beats=(*scene.beats, *beats))
        case Scene(), Scene() as next_beat:
            return next_beat
        case Scene() as scene, Hurry(now):
            return replace(scene, ends=min(scene.ends, now + HAMMER_TRAVEL))
        case _, "time-up" | "not-stored":
            return Answering()
    return phase
