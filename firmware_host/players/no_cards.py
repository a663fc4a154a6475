"""Simulated players for any game that needs no cards: the house's regulars, at the buttons."""

import random

from engine.game import Challenge
from firmware_host.players.hands import Hands
from firmware_host.players.house import MINDS
from firmware_host.referee.asks import Confirm


def play_out(table: Hands, rng: random.Random) -> None:
    while not table.asked_to("over"):
        assert table.referee.play
        match, answers = table.referee.play.match, table.referee.play.answers
        seat = next(seat for seat, answer in answers.items() if answer.is_awaited)
        if isinstance(answers[seat].ask, Confirm):
            table.press(seat, "ok")
        else:
            if match.game.peek:
                table.press(seat, "ok", seconds=1.5)
            move = MINDS[match.header.game]["regular"](table.sight(seat), (), match.told, rng)
            if isinstance(move, Challenge):
                table.press(seat, "liar")
            else:
                table.key_in(seat, match.game.keys_for(move))
        table.watch(1)
