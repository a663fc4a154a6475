"""What the virtual table's page is sent: the emulated parts as they are, and the hands of people alone."""

from collections.abc import Mapping
from typing import Any

from firmware_host.model.asks import Collect
from firmware_host.model.onlooker_view import OnlookerView
from firmware_host.model.snapshot import SeatSnapshot
from firmware_host.outputs.words import in_words
from firmware_host.simulation.board import SimulatedBoard
from firmware_host.simulation.virtual.seats import Seats

_ADVICE = {
    "lobby": "Pick a game and your company, or work the lobby by its buttons.",
    "over": "The game is over. Press OK for another.",
    "watch": "",
    "menu": "NEXT moves down, OK picks, and LIAR goes back.",
    "agree": "Press OK to agree, or LIAR to refuse.",
}


def frame(
    seats: Seats, board: SimulatedBoard, seen: OnlookerView, pulses: Mapping[str, int]
) -> dict[str, Any]:
    table = seats.referee.table()
    return {
        "table": seen,
        "seats": [_seat(seats, board, seats.referee.seat(seat)) for seat in seats.company],
        "servo": {"pulse": board.pwm.last_pulse_us or pulses["rest"], **pulses},
        "offers": [
            {"title": each.game.title, "variant": each.game.describe(each.rules)}
            for each in table.setup.offers
        ],
        "offer": table.setup.offers.index(table.lobby.offer) if table.lobby else 0,
        "names": list(table.names.values()),
        "uses_pads": not table.game or bool(table.game.cards.piles),
        "cannot_start": seats.cannot_start,
        "seating": seats.is_seating,
    }


def _seat(seats: Seats, board: SimulatedBoard, me: SeatSnapshot) -> dict[str, Any]:
    seat, step, dealer, game = me.seat, seats.step(me.seat), seats.dealer, me.in_game
    parts = {
        "seat": seat,
        "name": seats.referee.table().names[seat],
        "sitter": seats.company[seat],
        "pixels": board.screen(seat).tobytes(),
        "contrast": board.screens[seat].contrast,
        "words": in_words(me.view),
        "green": board.is_lit(seat, "green"),
        "red": board.is_lit(seat, "red"),
        "said": dealer.said(seat, game) if game else "",
    }
    if seat not in seats.people:
        return parts
    game = None if step in _ADVICE else game
    ask = game.progress.ask if game and step != "wait" else None
    ends = ask.ends if isinstance(ask, Collect) else None
    advice = dealer.advice(seat, game) if game else _ADVICE.get(step, "")
    if game and game.progress.trouble:
        advice = "Those cards cannot be right. Press NEXT to take them back, and put them down again."
    elif game and game.counted and ends == "on-ok":
        advice = "Press OK when those are all your cards. NEXT takes them back."
    return parts | {
        "step": step,
        "awaited": dealer.awaits(seat, game) if game else step == "agree",
        "busy": seats.is_busy(seat),
        "hand": [{"card": tag.card, "down": counted} for tag, counted in seats.hand(seat)],
        "open_hand": isinstance(ask, Collect)
        and ask.face_up
        and ends != "on-ok",  # nothing in it stays secret
        "whole_hand": ends == "together",
        "advice": advice,
        "complaint": seats.complaint(seat),
        "form": dealer.bid_form(seat, game) if game else None,
    }
