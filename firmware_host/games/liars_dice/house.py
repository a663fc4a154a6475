"""The house at a real table, which rolls for it as for anybody."""

from firmware_host.games.liars_dice.bots import BOTS
from firmware_host.model.game import House

HOUSE = House(lambda turn, ask: (BOTS[turn.strength](turn.position.sight, (), turn.told, turn.rng),))
