"""What the virtual table's page is sent: the emulated parts as they are, and the hands of its people."""

from collections.abc import Mapping
from typing import Any

from engine.phrases import _
from firmware_host.languages import Language
from firmware_host.model.asks import Collect
from firmware_host.model.onlooker_view import OnlookerView
from firmware_host.model.snapshot import SeatSnapshot
from firmware_host.outputs.words import in_language, in_words
from firmware_host.simulation.board import SimulatedBoard
from firmware_host.simulation.virtual.seats import Seats

_ADVICE = {
    "lobby": _("Pick a game and your company, or work the lobby by its buttons."),
    "over": _("The game is over. Press OK for another."),
    "watch": "",
    "menu": _("NEXT moves down, OK picks, and LIAR goes back."),
    "agree": _("Press OK to agree, or LIAR to refuse."),
}
_WITH_CARDS = ("play", "show", "draw", "reveal")


def frame(
    seats: Seats, board: SimulatedBoard, seen: OnlookerView, pulses: Mapping[str, int], spoken: Language
) -> dict[str, Any]:
    """`spoken` is the language of the emulated screens."""
    table = seats.referee.table()
    return {
        "table": seen,
        "seats": [_seat(seats, board, seats.referee.seat(seat), seen, spoken) for seat in seats.company],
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


def on_a_phone(seats: Seats, seat: int) -> dict[str, Any]:
    """What the seat's own page lacks at a table with no real cards."""
    if seat not in seats.company or not (game := (me := seats.referee.seat(seat)).in_game):
        return {}
    held, has_a_draft = _held(seats, me), game.progress.draft is not None
    # The phone has the table's own forms whole, and the table's own words for every step that it knows of.
    is_unheard = held["step"] not in (me.step, *_ADVICE)
    return {
        "virtual": {
            "hand": held["hand"] if game.game.cards.piles else [],
            "whole_hand": held["whole_hand"] and not all(card["down"] for card in held["hand"]),
            "advice": held["advice"] if is_unheard or (not has_a_draft and me.step in _WITH_CARDS) else "",
            "say": held["form"] if is_unheard or (held["form"] and not held["form"].fields) else None,
            **{name: held[name] for name in ("complaint", "may_take_back")},
            "said": {each: seats.dealer.said(each, game) for each in game.position.sight.seats},
        }
    }


def _seat(
    seats: Seats, board: SimulatedBoard, me: SeatSnapshot, seen: OnlookerView, spoken: Language
) -> dict[str, Any]:
    seat, game = me.seat, me.in_game
    parts = {
        "seat": seat,
        "name": seats.referee.table().names[seat],
        "sitter": seats.company[seat],
        "pixels": board.screen(seat).tobytes(),
        "contrast": board.screens[seat].contrast,
        "words": in_words(in_language(me.view, spoken) if spoken.catalogue else me.view),
        "green": board.is_lit(seat, "green"),
        "red": board.is_lit(seat, "red"),
        "said": seats.dealer.said(seat, game) if game else "",
    }
    if seats.company[seat] != "person":
        return parts
    held, on_the_table = _held(seats, me), next((each.cards for each in seen.seats if each.seat == seat), ())
    is_on_show = bool(on_the_table) and on_the_table == tuple(card["card"] for card in held["hand"])
    return parts | held | {"open_hand": held["open_hand"] or is_on_show}


def _held(seats: Seats, me: SeatSnapshot) -> dict[str, Any]:
    seat, step, dealer = me.seat, seats.step(me.seat), seats.dealer
    game = None if step in _ADVICE else me.in_game
    ask = game.progress.ask if game and step != "wait" else None
    ends = ask.ends if isinstance(ask, Collect) else None
    advice = dealer.advice(seat, game) if game else _ADVICE.get(step, "")
    if game and game.progress.trouble:
        advice = _("Those cards cannot be right. Press NEXT to take them back, and put them down again.")
    elif game and game.counted and ends == "on-ok":
        advice = _("Press OK when those are all your cards. NEXT takes them back.")
    return {
        "step": step,
        "awaited": dealer.awaits(seat, game) if game else step == "agree",
        "busy": seats.is_busy(seat),
        "hand": [{"card": tag.card, "down": counted} for tag, counted in seats.hand(seat)],
        "open_hand": isinstance(ask, Collect) and ask.face_up and ends != "on-ok",  # none of it stays secret
        "whole_hand": ends == "together",
        "advice": advice,
        "complaint": seats.complaint(seat),
        "form": dealer.bid_form(seat, game) if game else None,
        "may_take_back": seats.may_take_back(seat),
    }
