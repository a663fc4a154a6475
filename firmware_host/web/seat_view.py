"""What a phone is sent. It is built from that seat's own snapshot and the onlookers' view, and no more."""

from collections.abc import Iterable, Mapping
from functools import reduce
from typing import Any

from msgspec.structs import replace

from engine.phrases import _, laid_out
from firmware_host.games import on_a_phone
from firmware_host.games.phone import field_by_field
from firmware_host.model.game import Setting
from firmware_host.model.menu import Page
from firmware_host.model.onlooker_view import OnlookerView
from firmware_host.model.setup import Offer
from firmware_host.model.snapshot import LobbySnapshot, PhoneSnapshot, TableSnapshot
from firmware_host.model.view import Marked, Picture, Piece, SmallPrint, Standing, View
from firmware_host.referee import Referee

Json = dict[str, Any]

_COMMANDS = {
    "NEXT": "press next",
    "OK": "press ok",
    "LIAR": "press liar",
    "hold OK": "hold ok",
    "NEXT+OK": "menu",
}
_ON_THE_PAGE_ITSELF = ("name", "options", "back", "join-by-phone")  # entries of the menu
_NAME_THEM_AGAIN = {"key": "", "words": _("Change my cards"), "command": "press next"}
_NOBODY = Standing(0, "")


def seat_view(referee: Referee, seat: int, seen_by_all: OnlookerView) -> Json:
    table, me, phone = referee.table(), referee.seat(seat), referee.phone(seat)
    view, game, covered = phone.view, me.in_game, phone.page or me.has_startup_notice
    form = secret = None
    if game:
        extras, progress = on_a_phone(game.game.name), game.progress
        secret = extras.secret(game.position)
        if progress.draft and table.is_settled and not covered:
            form = extras.forms.get(progress.ask.step, field_by_field)(game.position, seat, progress.draft)
    if to_lay := phone.to_lay:  # the page has the cards themselves, in place of the panel's way to them
        headline = view.headline if to_lay.command == "play" else ()
        calls = tuple(each for each in view.buttons if each[0] == "LIAR" and phone.may_call)
        view = replace(view, headline=headline, details=(), prompt="", buttons=calls)
    # The page has its own LIAR, and its own way to peek.
    own = () if covered else ("LIAR", "hold OK") if secret else ("LIAR",)
    may_call = phone.may_call or (not (form or covered) and table.in_play and "LIAR" in dict(view.buttons))
    buttons = [] if form else _buttons(each for each in view.buttons if each[0] not in own)
    if game and game.position.cards == "plain" and game.progress.count and not covered:
        buttons = [_NAME_THEM_AGAIN if each["key"] == "NEXT" else each for each in buttons]
    return {
        "seat": seat,
        "name": table.names[seat],
        "step": me.step,
        "seen": phone.seen,
        "awaited": view.green != "off" and table.phase != "lobby",
        "alone": {place.seat for place in seen_by_all.seats} - table.house.keys() == {seat},
        "notice": me.has_startup_notice,
        "lost": view.red == "blinking",
        "mute": table.preferences.mute,
        "counted": game.progress.count if game else 0,
        "table": seen_by_all,
        "screen": _screen(view),
        "buttons": buttons,
        "may_call": may_call,
        "a_call_means": "" if form else dict(view.buttons).get("LIAR", ""),
        "form": form,
        "lay": to_lay,
        "menu": menu_view(phone),
        "lobby": _lobby(table, table.lobby, seat) if table.lobby and not covered else None,
        "secret": secret and {"name": secret.name, "art": secret.art, "hint": secret.hint},
        **({secret.name: secret.values} if secret else {}),
        **({"hand": game.hand} if game and game.hand is not None else {}),
    }


def menu_view(phone: PhoneSnapshot, for_the_owner: bool = False) -> Json | None:
    if (page := phone.page) is None:
        return None
    offered = (each for each in page.options if for_the_owner or not each.step.owners)
    return {
        "id": page.id,
        "title": page.title,
        "screen": _screen(phone.view) if page.view else _page(page, phone.view.notice),
        "options": [
            {"id": each.id, "words": each.label}
            for each in offered
            if page.id != "menu" or each.id not in _ON_THE_PAGE_ITSELF
        ],
        "buttons": _buttons(each for each in phone.view.buttons if each[0] == "LIAR" or not page.options),
        "progress": page.progress,
    }


def settings_view(offer: Offer, settings: Mapping[str, Setting]) -> list[Json]:
    return [
        {
            "name": name,
            "title": setting.title,
            "values": [
                {"value": value, "words": words, "meaning": meaning, "chosen": value == offer.value(name)}
                for value, (words, meaning) in setting.values.items()
            ],
        }
        for name, setting in settings.items()
    ]


def _lobby(table: TableSnapshot, lobby: LobbySnapshot, seat: int) -> Json:
    offer = lobby.offer
    return {
        "joined": seat in lobby.joined,
        "games": [{"name": name, "title": game.title} for name, game in table.setup.games.items()],
        "settings": sorted(settings_view(offer, offer.settings), key=lambda each: each["name"] != "cards"),
        "shortage": lobby.shortage,
        "cards": offer.cards,
        "has_a_reader": bool(table.pads.keys() - table.pads_down),
    }


def _screen(view: View) -> Json:
    return {
        "fact": view.fact,
        "picture": view.picture and _piece(view.picture),
        "headline": list(map(_piece, view.headline)),
        "details": [
            list(map(_piece, line)) for line in (*view.details, *[(view.paragraph,)] * bool(view.paragraph))
        ],
        "tally": view.tally,
        "notice": view.notice,
        "prompt": view.prompt,
    }


def _page(page: Page, notice: str) -> Json:
    headline = tuple(
        filter(None, [laid_out("{headline}{marked}", headline=page.headline, marked=page.marked)])
    )
    details = tuple((line,) for line in page.details)
    return _screen(View(_NOBODY, picture=page.picture, headline=headline, details=details, notice=notice))


def _piece(piece: Piece) -> Json:
    match piece:
        case Marked(inner):
            return {**_piece(inner), "marked": True}
        case SmallPrint(lines):
            return {
                "words": reduce(
                    lambda above, line: laid_out("{above} {line}", above=above, line=line), lines
                ),
                "small": True,
            }
        case Picture(name, rows, art):
            return {"words": name, "art": art or str(name), "rows": rows}
    return {"words": piece}


def _buttons(buttons: Iterable[tuple[str, str]]) -> list[Json]:
    return [
        {"key": key, "words": words, "command": _COMMANDS[key]} for key, words in buttons if key in _COMMANDS
    ]
