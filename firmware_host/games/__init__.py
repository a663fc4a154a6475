"""How each game is played at the table."""

from collections.abc import Mapping

from firmware_host.games import liars_deck, liars_dice, why_you_lying
from firmware_host.referee.game import AnyTableGame

_ALL: tuple[AnyTableGame, ...] = (liars_deck.GAME, why_you_lying.GAME, liars_dice.GAME)

GAMES: Mapping[str, AnyTableGame] = {game.engine.name: game for game in _ALL}
