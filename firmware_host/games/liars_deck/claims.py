"""The plays of a finished game, and which of them were bluffs."""

from collections.abc import Mapping, Sequence
from typing import Any

from engine.phrases import _, with_commas
from firmware_host.games.liars_deck.words import NAME, claimed
from firmware_host.model.entries import Moved
from firmware_host.model.game import Claim, unvoided


def claims(moved: Sequence[Moved], rules: Mapping[str, Any]) -> list[Claim]:
    settled: list[Claim | None] = []
    since_a_verdict: list[Claim | None] = []
    table_card = ""
    for entry in unvoided(moved):
        for event in entry.events:
            match event:
                case {"event": "round"}:
                    table_card = event["table_card"]
                case {"event": "played", "seat": seat}:
                    since_a_verdict.append(_claim(seat, entry.move["cards"], table_card))
                case {"event": "challenged"} if "accused" in entry.move:
                    since_a_verdict.append(None)  # a spoken play, of which only a verdict tells
                case {"event": "verdict", "accused": accused, "challenger": challenger, "lie": lie}:
                    settled += since_a_verdict
                    since_a_verdict = []
                    # It is about the last play, and so is a second verdict on cards that were shown again.
                    unread = settled[-1] is None or settled[-1].needed_a_call
                    settled[-1] = Claim(accused, lie, challenger=challenger, needed_a_call=unread)
                case {"event": "misdealt" | "left"}:
                    since_a_verdict = []
    return list(filter(None, settled + since_a_verdict))


def _claim(seat: int, cards: Sequence[str], table_card: str) -> Claim | None:
    false = [card for card in cards if card not in (table_card, "joker", "devil", "unknown")]
    if not false:
        return None if "unknown" in cards else Claim(seat, bluff=False)
    played = with_commas([NAME.get(card, "?") for card in cards])
    # Translators: It follows a player's name: "Ann passed off king, ace as 2 queens".
    words = _("passed off {cards} as {claim}", cards=played, claim=claimed(len(cards), table_card))
    return Claim(seat, bluff=True, boldness=len(false), words=words, needed_a_call="unknown" in cards)
