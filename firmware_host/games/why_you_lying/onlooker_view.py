"""What onlookers see."""

from collections.abc import Mapping, Sequence

from engine.phrases import _, pgettext
from engine.why_you_lying.animals import HAND, Animal, rank
from engine.why_you_lying.game import WINNING_SCORE, State, Verdict
from firmware_host.games.why_you_lying.steps import is_judged
from firmware_host.games.why_you_lying.story import count_in_words
from firmware_host.games.why_you_lying.words import ONE, bid_in_words, counted, liar_says
from firmware_host.games.words import NO_BID_YET, verdict_on_a_page
from firmware_host.model.game import Moment, Position
from firmware_host.model.onlooker_view import Gauge, Middle, Sum, TableTop


def table_top(moment: Moment[State]) -> TableTop:
    position, state = moment.position, moment.position.sight
    gauges = {seat: (Gauge("points", len(state.scores[seat]), WINNING_SCORE),) for seat in state.seats}
    if not state.opener:  # also in a game that was won because the others left during the draw
        # Translators: Everybody draws a card, to see who bids first.
        middle = Middle(_("The draw"), details=(_("The highest animal opens"),))
        return TableTop(middle, gauges, {seat: (card,) for seat, card in state.drawn.items()})
    if state.verdict and is_judged(position):
        return TableTop(_verdict(position, state.verdict), gauges, _sorted(state.judged_hands))
    faces = {seat: progress.faces[: HAND + 1] for seat, progress in moment.progress.items()}
    return TableTop(_bidding(moment), gauges, _sorted({**faces, **state.hands}))


def _sorted(hands: Mapping[int, Sequence[Animal]]) -> dict[int, tuple[str, ...]]:
    return {seat: tuple(sorted(hand, key=rank)) for seat, hand in hands.items()}


def _bidding(moment: Moment[State]) -> Middle:
    position, state, names = moment.position, moment.position.sight, moment.position.names
    callers = moment.callers or (position.pause.seats[:1] if position.pause else ())
    callers = (state.challenger,) if state.phase == "reveal" else callers
    called = (liar_says([names[seat] for seat in callers]),) if callers else ()
    if state.bid is None:
        opens = _("{name} opens", name=names[state.opener])
        return Middle(_("Bid aloud") if state.spoken else NO_BID_YET, (), called or (opens,))
    name = names[state.bid.seat]
    whose = (
        _("{name}'s bid. Mascots are wild", name=name)
        if state.wild
        else _("{name}'s bid. Mascots are not wild", name=name)
    )
    waiting = (_("And the verdict is…"),) if moment.drum_roll else called
    return Middle(bid_in_words(state.bid), (state.bid.animal,), (whose, *waiting))


def _verdict(position: Position[State], verdict: Verdict) -> Middle:
    bid, names, paid = verdict.bid, position.names, position.sight.paid
    sums = [Sum(count_in_words(verdict), bid.count, verdict.count_holds)]
    if bid.kind:
        sums.append(Sum(counted(verdict.total, bid.kind), bid.total or 0, verdict.total_holds))
    card = ONE[paid.card] if paid else pgettext("direct object", "a card")
    pays = _(
        "{loser} pays {winner} {card}", loser=names[verdict.loser], winner=names[verdict.winner], card=card
    )
    return Middle(verdict_on_a_page(verdict.lie), (), (pays,), tuple(sums))
