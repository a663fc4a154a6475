"""The buzzer's tunes, as (hertz, seconds). 0 Hz is a rest."""

from collections.abc import Mapping

from firmware_host.referee.cues import Tune
from firmware_host.referee.drum_roll import SECONDS

TUNES: Mapping[Tune, tuple[tuple[int, float], ...]] = {
    "tick": ((1047, 0.02),),
    "card": ((2093, 0.04),),
    "pile": ((2093, 0.04), (0, 0.04), (2093, 0.04), (0, 0.04), (2637, 0.12)),
    "move": ((1319, 0.05), (1760, 0.07)),
    "refusal": ((196, 0.18),),
    "liar": ((1568, 0.08), (1175, 0.08), (1568, 0.14)),
    "lie": ((988, 0.12), (831, 0.12), (659, 0.3)),
    "truth": ((659, 0.12), (831, 0.12), (988, 0.3)),
    "drum-roll": ((147, 0.03), (0, 0.02)) * round(SECONDS / 0.05),
    "cock": ((900, 0.015), (0, 0.07), (1200, 0.015)),
    "click": ((3000, 0.012),),
    "bang": tuple((hertz, 0.035) for hertz in (1800, 310, 1100, 220, 700, 160, 420, 120, 250, 90, 140, 70)),
    "out": ((784, 0.18), (740, 0.18), (698, 0.18), (659, 0.45)),
    "chirp": ((2349, 0.03), (3136, 0.04), (0, 0.09), (2349, 0.03), (3136, 0.04)),
    "win": ((523, 0.12), (659, 0.12), (784, 0.12), (1047, 0.24), (784, 0.12), (1047, 0.45)),
}
