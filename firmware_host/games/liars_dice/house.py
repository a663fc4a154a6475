"""The house at a real table, which rolls for it as for anybody."""

from firmware_host.games.liars_dice.house_players import MINDS
from firmware_host.model.game import House

HOUSE = House(lambda turn, ask: (MINDS[turn.strength](turn.position.sight, (), turn.told, turn.rng),))
