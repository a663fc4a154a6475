"""What onlookers see."""

from engine.liars_deck import CHAMBERS, HAND, Sight
from engine.phrases import _, with_commas
from engine.seats import counter_clockwise_after
from firmware_host.games.liars_deck.steps import must_show
from firmware_host.games.liars_deck.words import PLURAL, says
from firmware_host.games.words import LIAR, verdict_on_a_page
from firmware_host.model.game import Moment, Position
from firmware_host.model.onlooker_view import FACE_DOWN, Gauge, Middle, TableTop

# Translators: The round's table card, as a page's headline.
_TABLE_CARD = {"queen": _("Queens"), "king": _("Kings"), "ace": _("Aces")}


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
    if sight.claim and not (
        cards.get(sight.claim.seat) or (sight.rules.spoken and must_show(moment.position))
    ):
        cards[sight.claim.seat] = sight.verdict.cards if sight.verdict else (FACE_DOWN,) * sight.claim.count
    return TableTop(_middle(moment), gauges, cards, revolver=True)


def _middle(moment: Moment[Sight]) -> Middle:
    position, sight, names = moment.position, moment.position.sight, moment.position.names
    if sight.table_card is None:
        return Middle("")
    if accused := must_show(position):
        return Middle(LIAR, (sight.table_card,), (_showing(moment, accused),))
    said = says(names[sight.claim.seat], sight.claim.count, sight.table_card) if sight.claim else ""
    if sight.claim and sight.rules.spoken:
        # Translators: {cards} is a bare plural, such as "queens": the table does not know how many.
        said = _("{name} claimed {cards}", name=names[sight.claim.seat], cards=PLURAL[sight.table_card])
    if verdict := sight.verdict:
        pulling = _("{name} pulls the trigger", name=names[sight.to_pull[0]])
        return Middle(
            _("The Devil!") if verdict.devil else verdict_on_a_page(verdict.lie),
            verdict.cards,
            (*filter(None, [said]), pulling),
        )
    by_hand = position.pause and position.cards != "dealt"  # a past game is shown at the table's deal too
    doing = _("Shuffle and deal") if by_hand else said or _("Jokers count too")
    order = (_order(moment.position),) if position.pause or sight.rules.spoken else ()
    return Middle(_TABLE_CARD[sight.table_card], (sight.table_card,), (doing, *order))


def _showing(moment: Moment[Sight], accused: int) -> str:
    names, shown = moment.position.names, moment.progress.get(accused)  # none until the table has opened
    if shown and shown.doubted:
        loser = next(seat for seat, each in moment.progress.items() if each.awaited)
        return _("{name}, is this what was played?", name=names[loser])
    if shown and shown.complete and moment.position.sight.rules.spoken:
        return _("And the verdict is…")
    return _("{name} must show the cards", name=names[accused])


def _order(position: Position[Sight]) -> str:
    sight = position.sight
    *others, first = counter_clockwise_after(sight.turn, sight.living)
    order = with_commas([position.names[seat] for seat in (first, *others)])
    # Translators: {order} is the players' names.
    return _("Turns go to the right: {order}", order=order)
