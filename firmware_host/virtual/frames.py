"""What the virtual table's page is sent: the emulated parts as they are, and the hands of people alone."""

from collections.abc import Mapping
from typing import Any

from firmware_host.referee.overview import Overview
from firmware_host.show.words import in_words
from firmware_host.simulated_board import SimulatedBoard
from firmware_host.virtual.bar import Bar

_ADVICE = {
    "lobby": "Pick a game and your company, or work the lobby by its buttons.",
    "over": "The game is over. Press OK for another.",
    "menu": "NEXT moves down, OK picks, and LIAR goes back.",
    "agree": "Press OK to agree, or LIAR to refuse.",
}


def frame(bar: Bar, board: SimulatedBoard, seen: Overview, pulses: Mapping[str, int]) -> dict[str, Any]:
    offers = bar.referee.evening.lobby.offers
    return {
        "table": seen,
        "seats": [_seat(bar, board, seat) for seat in bar.company],
        "servo": {"pulse": board.pwm.last_pulse_us or pulses["rest"], **pulses},
        "offers": [
            {"title": offer.game.title, "variant": offer.game.describe(offer.rules)} for offer in offers
        ],
        "offer": offers.index(bar.referee.evening.lobby.offer),
        "names": list(bar.referee.evening.house.names.values()),
        "cannot_start": bar.cannot_start,
        "seating": bar.is_seating,
    }


def _seat(bar: Bar, board: SimulatedBoard, seat: int) -> dict[str, Any]:
    view, step, dealer = bar.referee.display.teller.views[seat], bar.step(seat), bar.dealer
    parts = {
        "seat": seat,
        "name": bar.referee.evening.house.names[seat],
        "sitter": bar.company[seat],
        "pixels": board.screen(seat).tobytes(),
        "contrast": board.screens[seat].contrast,
        "words": in_words(view),
        "green": board.is_lit(seat, "green"),
        "red": board.is_lit(seat, "red"),
        "said": dealer.said(seat) if dealer else "",
    }
    if seat not in bar.people:
        return parts
    advice = _ADVICE.get(step) or (dealer.advice(seat, step) if dealer else "")
    answer = bar.referee.play.answers.get(seat) if bar.referee.play else None
    if answer and answer.trouble and step == answer.ask.step:
        advice = "Those cards cannot be right. Press NEXT to take them back, and put them down again."
    elif answer and answer.tags and step in ("play", "show"):
        advice = "Press OK when those are all your cards. NEXT takes them back."
    return parts | {
        "step": step,
        "busy": bar.is_busy(seat),
        "hand": [{"card": tag.card, "down": counted} for tag, counted in bar.hand(seat)],
        "advice": advice,
        "complaint": bar.complaint(seat),
        "form": dealer.bid_form(seat, step) if dealer else None,
    }
