"""What each seat sees."""

from functools import partial

from msgspec.structs import replace

from engine.game import Events
from engine.phrases import listed
from engine.why_you_lying.animals import HAND, rank
from engine.why_you_lying.bids import Bid
from engine.why_you_lying.game import Paid, State, Tied, Verdict
from firmware_host.games.pictures import GONE
from firmware_host.games.screens import game_over, standings
from firmware_host.games.why_you_lying.composer import NOBODY, composed
from firmware_host.games.why_you_lying.pictures import ANIMAL, CROSS, SLOT, TICK
from firmware_host.games.why_you_lying.steps import LIFT, PAY, WHICH
from firmware_host.games.why_you_lying.story import animals, bid_in_words
from firmware_host.games.words import short, waiting_for
from firmware_host.model.cues import Tune
from firmware_host.model.form import Draft
from firmware_host.model.game import Beat, Moment, Position
from firmware_host.model.view import Line, Marked, Picture, Piece, SmallPrint, View

_DRAW_TIME = 3.0
_VERDICT_TIME = 2.5
_LAST_VERDICT_TIME = 7.0

# What NEXT does to each field of the composer, and what OK calls it.
_FIELDS = {
    "bidder": ("other", "who"),
    "count": ("+1", "count"),
    "animal": ("other", "animal"),
    "kind": ("swap", "limbs"),
    "total": ("+2", "total"),
    "tens": ("+10", "total"),
    "units": ("+2", "units"),
    "why": ("swap", "wilds"),
}


def view(moment: Moment[State], seat: int) -> View:
    position, state = moment.position, moment.position.sight
    progress = moment.progress[seat]
    if state.winner:
        return game_over(_frame(position, seat), position)
    if seat not in state.living:
        return replace(_frame(position, seat), headline=("You have left",), prompt="Join the next game")
    if position.pause and position.pause.step == LIFT:
        screen = _lift(position, seat, position.pause.seats)
    elif position.pause and position.pause.step == PAY:
        screen = replace(working(position, seat), buttons=(("OK", "paid, next round"),))
    elif state.phase == "take":
        screen = _take(position, seat, progress.draft)
    elif state.phase == "draw":
        screen = _draw(moment, seat)
    elif state.phase == "reveal":
        screen = _reveal(moment, seat)
    elif moment.callers:
        callers = listed([short(position.names[caller]) for caller in moment.callers])
        screen = replace(_standing_bid(position, seat), details=((f"LIAR! says {callers}",),))
        return (
            screen if state.bid and seat in (state.bid.seat, *moment.callers) else _may_call(screen, "me too")
        )
    elif position.pause and position.pause.step == WHICH and seat == state.turn:
        return _bidding(position, seat)
    elif progress.draft:
        screen = (_which if progress.ask.step == WHICH else _compose)(position, seat, progress.draft)
    elif state.spoken and position.pause:
        screen = _keyed_by_the_caller(moment, seat, position.pause.seats[0])
    else:
        screen = _bidding(position, seat)
    done = state.phase == "reveal" and not progress.awaited
    return replace(screen, green="off" if progress.ask.step == "wait" or done else "on")


def scene(before: Position[State], after: Position[State], events: Events) -> list[Beat]:
    if not any(isinstance(event, Verdict | Paid) for event in events):
        if after.sight.winner:
            return [Beat(events, "win")]
        if before.sight.phase == "draw" and after.sight.phase == "bid" and after.left == before.left:
            return [Beat(events, "move", pause=_DRAW_TIME, view=partial(_opener, after))]
        return [Beat(events, "liar" if any(isinstance(event, Tied) for event in events) else "move")]
    verdict = next((event for event in events if isinstance(event, Verdict)), None)
    tune: Tune = "move" if verdict is None else "lie" if verdict.lie else "truth"
    if after.sight.winner:
        return [Beat(events, tune, pause=_LAST_VERDICT_TIME, view=partial(working, after)), Beat(tune="win")]
    return [Beat(events, tune, pause=_VERDICT_TIME if verdict else 0, view=partial(working, after))]


def _frame(position: Position[State], seat: int) -> View:
    def marks(each: int) -> Line:
        return (GONE if each in position.left else str(len(position.sight.scores[each])),)

    return standings(position, seat, marks)


def _lift(position: Position[State], seat: int, late: tuple[int, ...]) -> View:
    screen = replace(_frame(position, seat), details=(("Give back any card paid",),))
    if seat in late:
        return replace(screen, headline=("Lift your cards",), buttons=(("OK", "my pad is clear"),))
    return replace(screen, headline=("Show again",), prompt=waiting_for([position.names[s] for s in late]))


def _colour(position: Position[State], seat: int) -> str:
    return f"You are {position.decks[seat].upper()}" if seat in position.decks else "No colour yet"


def _draw(moment: Moment[State], seat: int) -> View:
    position, state = moment.position, moment.position.sight
    screen, progress = _frame(position, seat), moment.progress[seat]
    if progress.trouble:
        return replace(
            screen, headline=("One card",), details=(("Lift them all, then",),), buttons=(("NEXT", "clear"),)
        )
    if progress.ask.step == "draw":
        return replace(
            screen,
            headline=("Tie! Again" if state.ties else "Draw a card",),
            details=(("Highest animal opens",),),
            prompt="Tap it on the pad",
        )
    drawing = [position.names[each] for each, other in moment.progress.items() if other.ask.step == "draw"]
    screen = replace(screen, prompt=waiting_for(drawing))
    if seat in state.drawn:
        card = state.drawn[seat]
        return replace(screen, headline=(ANIMAL[card], card), details=((_colour(position, seat),),))
    if seat in state.drawing:
        return replace(screen, headline=("Draw a card",), details=(("Tap it when asked",),))
    return replace(screen, headline=("A tie",), details=((_colour(position, seat),),))


def _opener(position: Position[State], seat: int) -> View:
    state = position.sight
    who = "You open" if seat == state.opener else f"{short(position.names[state.opener])} opens"
    return replace(
        _frame(position, seat),
        headline=(ANIMAL[state.drawn[state.opener]], who),
        details=((_colour(position, seat),),),
        prompt="Put the cards back",
    )


def _bid_line(bid: Bid, wild: bool, focus: str | None = None) -> Line:
    pieces: dict[str, str | Picture | SmallPrint] = {"count": str(bid.count), "animal": ANIMAL[bid.animal]}
    if bid.kind and bid.total is not None:
        tens, units = divmod(bid.total, 10)
        if focus == "tens" or (tens and focus == "units"):
            pieces |= {"tens": str(tens), "units": str(units)}
        else:
            pieces["units" if focus == "units" else "total"] = str(bid.total)
        pieces["kind"] = SmallPrint((bid.kind,))
    pieces["why"] = SmallPrint(("wild", "ON" if wild else "OFF"))
    return tuple(Marked(piece) if field == focus else piece for field, piece in pieces.items())


def _standing_bid(position: Position[State], seat: int) -> View:
    state = position.sight
    assert state.bid
    whose = "You" if state.bid.seat == seat else short(position.names[state.bid.seat])
    details = ((f"{whose}: {animals(state.bid.count, state.bid.animal)}",),)
    return replace(_frame(position, seat), headline=_bid_line(state.bid, state.wild), details=details)


def _may_call(screen: View, words: str) -> View:
    return replace(screen, buttons=(*screen.buttons, ("LIAR", words)))


def _bidding(position: Position[State], seat: int) -> View:
    state, names, pause = position.sight, position.names, position.pause
    screen = _standing_bid(position, seat) if state.bid else _frame(position, seat)
    if pause:
        awaited = pause.seats[0] if pause.step == WHICH else state.turn
        called = ((f"LIAR! says {short(names[pause.seats[0]])}",),)
        return replace(screen, details=called, prompt=waiting_for([names[awaited]]))
    if state.spoken:
        opens = "You open" if seat == state.opener else f"{short(names[state.opener])} opens"
        details = ((f"Draw {HAND}. {opens}",),)
        return _may_call(replace(screen, headline=("Bid aloud",), details=details), "to call a bid")
    if state.bid is None:
        waiting = waiting_for([names[state.turn]])
        return replace(
            screen, headline=(f"Draw {HAND} cards",), details=(("Shuffle your deck first",),), prompt=waiting
        )
    screen = replace(
        screen, prompt="No raise is left" if seat == state.turn else waiting_for([names[state.turn]])
    )
    if seat == state.bid.seat:
        return screen
    return _may_call(replace(screen, details=()), f"on {short(names[state.bid.seat])}'s bid")


def _keyed_by_the_caller(moment: Moment[State], seat: int, caller: int) -> View:
    """Everybody sees the bid as it is keyed in, so that its bidder can say if it is wrong."""
    position, draft = moment.position, moment.progress[caller].draft
    screen, name = _frame(position, seat), short(position.names[caller])
    if draft is None or draft.focus == "bidder":
        return replace(screen, headline=("LIAR!",), details=((f"says {name}",),))
    bid = composed(caller, draft.values)
    whose = "your" if bid.seat == seat else f"{short(position.names.get(bid.seat, 'nobody'))}'s"
    return replace(
        screen, headline=_bid_line(bid, not bid.why_you_lying), prompt=f"{name} keys in {whose} bid"
    )


def _compose(position: Position[State], seat: int, draft: Draft) -> View:
    state, pause = position.sight, position.pause
    bid = composed(seat, draft.values)
    buttons: tuple[tuple[str, str], ...] = (("NEXT", _FIELDS[draft.focus][0]),)
    if draft.following != draft.focus:
        buttons += (("OK", _FIELDS[draft.following][1]),)
    back = (("hold NEXT", "back"),) if position.quick and draft.focus in draft.chosen else ()
    screen = replace(
        _frame(position, seat), headline=_bid_line(bid, state.wild and not bid.why_you_lying, draft.focus)
    )
    if bid.seat == NOBODY:
        return replace(
            screen,
            headline=(Marked("Nobody"),),
            details=(("LIAR was a mistake",),),
            buttons=(buttons[0], ("hold OK", "go back")),
        )
    if state.spoken:
        bidder = short(position.names[bid.seat])
        if draft.focus == "bidder":
            return replace(
                screen, headline=(Marked(bidder),), details=(("Whose bid is a lie?",),), buttons=buttons
            )
        about = f"{bidder}'s bid?"
    elif pause:
        about = "LIAR! Key in your bid"
    else:
        about = f"Over {_in_short(state.bid)}" if state.bid else f"Draw {HAND}, and open"
    screen = replace(screen, buttons=(*buttons, ("hold OK", "done" if state.spoken else "bid")))
    if draft.focus == "why":
        return replace(screen, details=(('Said "Why you lying?"',),))
    if back:  # once NEXT has been used, in place of words that have been read by then
        return replace(screen, buttons=(*screen.buttons, *back))
    screen = replace(screen, details=((about,),))
    if state.spoken and position.quick:
        return _may_call(screen, "who?" if draft.focus == "count" else "back")
    return _may_call(screen, "call") if state.bid and not pause else screen


def _in_short(bid: Bid) -> str:
    return animals(bid.count, bid.animal) + (f", {bid.total}" if bid.kind else "")


def _which(position: Position[State], seat: int, draft: Draft) -> View:
    state, names = position.sight, position.names
    assert state.bid
    standing = draft.values["bid"] == "standing"
    return replace(
        _frame(position, seat),
        headline=(Marked(short(names[state.bid.seat if standing else state.turn]) + "'s"),),
        details=((_in_short(state.bid) if standing else "new bid, just said",),),
        prompt="Which bid is a lie?",
        buttons=(("NEXT", "other"), ("OK", "this")),
    )


def _reveal(moment: Moment[State], seat: int) -> View:
    position, state, mine = moment.position, moment.position.sight, moment.progress[seat]
    assert state.bid
    cards = [ANIMAL[card] for card in sorted(mine.faces, key=rank)]
    bid = bid_in_words(state.bid) if state.wild else f"{_in_short(state.bid)}, no wild"
    screen = replace(
        _frame(position, seat), headline=(*cards, *[SLOT] * (HAND - len(cards))), details=((bid,),)
    )
    if mine.trouble:
        too_many = mine.count > HAND
        screen = replace(
            screen, buttons=(("NEXT", f"and show just {HAND}" if too_many else "and show again"),)
        )
        if too_many:
            return replace(screen, headline=(f"{mine.count} cards!",), prompt="Lift them all, then")
        return replace(screen, details=(("A score card in there?",),), prompt="Lift them all, then")
    if mine.needs_ok:
        buttons = (("OK", "yes"), ("NEXT", "no, again"))
        return replace(screen, details=((f"Pad lost. Are these your {HAND}?",),), buttons=buttons)
    if state.spoken and seat == state.bid.seat and not cards:
        return replace(screen, prompt=f"Tap your {HAND} cards", buttons=(("NEXT+OK", "not my bid"),))
    if cards and mine.count >= HAND and not moment.drum_roll:
        screen = replace(screen, buttons=(("NEXT", "if one is wrong"),))
    if mine.count < HAND:
        return replace(screen, prompt=f"Tap {HAND - mine.count} more" if cards else f"LIAR! Tap your {HAND}")
    if moment.drum_roll:
        return replace(screen, prompt="And the verdict is...")
    if muddled := [each for each, other in moment.progress.items() if other.trouble]:
        return replace(screen, prompt=f"{short(position.names[muddled[0]])} shows again")
    late = [position.names[each] for each, other in moment.progress.items() if other.awaited]
    return replace(screen, prompt=waiting_for(late))


def working(position: Position[State], seat: int) -> View:
    """The verdict, its sums, and who pays what."""
    verdict, paid = position.sight.verdict, position.sight.paid
    assert verdict
    bid = verdict.bid
    count = animals(verdict.count, bid.animal)
    if verdict.wilds:
        count = f"{verdict.count - verdict.wilds}+{verdict.wilds} wild = {verdict.count}"
    sums = [_against(count, bid.count, verdict.count_holds)]
    if bid.kind:
        sums.append(_against(f"{verdict.total} {bid.kind}", bid.total or 0, verdict.total_holds))
    payer = "You" if seat == verdict.loser else short(position.names[verdict.loser])
    payee = "\u2192 " + ("you" if seat == verdict.winner else short(position.names[verdict.winner]))
    headline: tuple[Piece, ...] = ("LIE!" if verdict.lie else "TRUE", SmallPrint((payer, payee)))
    screen = _frame(position, seat)
    return replace(
        screen,
        headline=(*headline, ANIMAL[paid.card] if paid else SLOT),
        details=tuple(sums),
        red="blinking" if seat == verdict.loser else screen.red,
    )


def _against(found: str, bid: int, holds: bool) -> Line:
    return (f"{found} \u2265 {bid}", TICK) if holds else (Marked(f"{found} < {bid}"), CROSS)


def _take(position: Position[State], seat: int, draft: Draft | None) -> View:
    verdict, screen = position.sight.verdict, working(position, seat)
    assert verdict
    if draft is None:
        return replace(screen, prompt=f"{short(position.names[verdict.winner])} picks")
    card = draft.values["card"]
    buttons = (("NEXT", "other"), ("OK", "take it"))
    return replace(screen, headline=(*screen.headline[:-1], Marked(ANIMAL[card])), buttons=buttons)
