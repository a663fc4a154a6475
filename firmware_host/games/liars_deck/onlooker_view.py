"""What onlookers see."""

from collections.abc import Mapping, Sequence

from engine.liars_deck import CHAMBERS, HAND, Sight
from firmware_host.games.liars_deck.steps import must_show
from firmware_host.model.entries import Moved
from firmware_host.model.game import Moment
from firmware_host.model.onlooker_view import FACE_DOWN, Gauge, Middle, TableTop
from firmware_host.model.words import so_many


def table_top(moment: Moment[Sight]) -> TableTop:
    sight = moment.position.sight
    gauges = {
        seat: (
            Gauge("cards", sight.hands[seat] if seat in sight.living else 0, HAND),
            Gauge("pulls", sight.pulls[seat], CHAMBERS),
        )[sight.rules.spoken :]  # the table does not follow the hands of those who play aloud
        for seat in sight.seats
    }
    cards = {seat: p.faces or (FACE_DOWN,) * min(p.count, HAND) for seat, p in moment.progress.items()}
    if sight.claim and not cards.get(sight.claim.seat):
        cards[sight.claim.seat] = sight.verdict.cards if sight.verdict else (FACE_DOWN,) * sight.claim.count
    return TableTop(_middle(moment), gauges, cards, revolver=True)


def _middle(moment: Moment[Sight]) -> Middle:
    position, sight, names = moment.position, moment.position.sight, moment.position.names
    if sight.table_card is None:
        return Middle("")
    if accused := must_show(position):
        return Middle("LIAR!", (sight.table_card,), (f"{names[accused]} must show the cards",))
    said = (
        f"{names[sight.claim.seat]} says {so_many(sight.claim.count, sight.table_card)}"
        if sight.claim
        else ""
    )
    if verdict := sight.verdict:
        pulling = f"{names[sight.to_pull[0]]} pulls the trigger"
        return Middle(
            "The Devil!" if "devil" in verdict.cards else "A lie!" if verdict.lie else "The truth",
            verdict.cards,
            (*filter(None, [said]), pulling),
        )
    doing = "Shuffle and deal" if position.pause else said or "Jokers count too"
    return Middle(f"{sight.table_card.title()}s", (sight.table_card,), (doing,))


def open_cards(moved: Sequence[Moved], step: int, sight: Sight) -> Mapping[int, Sequence[str]]:
    """The table never sees a hand, so these are the cards played since the deal."""
    played: dict[int, list[list[str]]] = {}
    for entry in moved[: step + 1]:
        if any(event["event"] in ("round", "dealt-again") for event in entry.events):
            played = {}
        elif entry.move["do"] == "show":  # these are the true cards of the last play
            seat = entry.move["seat"]
            earlier = {} if sight.rules.spoken else played
            played = {**earlier, seat: [*earlier.get(seat, [])[:-1], entry.move["cards"]]}
        elif entry.move["do"] == "play":
            played.setdefault(entry.move["seat"], []).append(entry.move["cards"])
    return {seat: [card for play in plays for card in play] for seat, plays in played.items()}
