"""What each seat sees."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from engine.game import Challenged, Events
from engine.liars_deck import CHAMBERS, DEVIL_NEEDS, HAND, Card, Shot, Sight, Verdict, decks_for
from firmware_host.games import revolver_scene
from firmware_host.games.liars_deck.pictures import BACK, CARDS, REVOLVER, chambers, cylinder
from firmware_host.games.liars_deck.steps import is_true, must_show
from firmware_host.games.screens import game_over, standings
from firmware_host.games.words import one, short, waiting_for
from firmware_host.model.asks import Collect, Witness
from firmware_host.model.game import Beat, Moment, Position, Progress, at_once
from firmware_host.model.onlooker_view import FACE_DOWN, Middle
from firmware_host.model.view import Line, Marked, View
from firmware_host.model.words import so_many

_A_CARD_TURNS = 0.9  # seconds


def view(moment: Moment[Sight], seat: int) -> View:
    position, sight = moment.position, moment.position.sight
    if sight.winner:
        over = game_over(_frame(position, seat), position)
        tidy = _may_hold_the_devil(sight) and seat == sight.winner
        return replace(over, details=(("Take the Devil out",),)) if tidy else over
    if accused := must_show(position):
        return (_show if seat == accused else _watch)(moment, seat, accused)
    if position.pause:
        return _deal(position, seat)
    if sight.verdict:
        return _pull(position, seat) if seat == sight.to_pull[0] else _verdict(position, seat)
    if sight.rules.spoken:
        return _aloud(position, seat)
    on_turn = moment.progress[sight.turn]
    return _my_turn(position, seat, on_turn) if seat == sight.turn else _their_turn(position, seat, on_turn)


def scene(before: Position[Sight], after: Position[Sight], events: Events) -> Sequence[Beat]:
    match events:
        case (Challenged() as call, Verdict() as verdict):
            told = revolver_scene.verdict((verdict,), verdict.lie, partial(_verdict, after))
            return [*_turning_over(before, call, verdict), *told]
        case (Verdict(lie=lie),):
            return revolver_scene.verdict(events, lie, partial(_verdict, after))
        case (Shot() as shot, *_):
            return revolver_scene.pull(
                after, events, shot.dead, partial(_aiming, before), partial(_outcome, after, shot)
            )
        case (Challenged(),):
            return [Beat(events, "liar")]
    return at_once(before, after, events)


def last_verdict(position: Position[Sight], seat: int) -> View:
    verdict, names = position.sight.verdict, position.names
    assert verdict
    said = f"{short(names[verdict.accused])}: {_claimed(position.sight, len(verdict.cards))}"
    return replace(_verdict(position, seat), details=((said,),), prompt="")


def _standings(position: Position[Sight], seat: int) -> View:
    sight = position.sight

    def marks(each: int) -> Line:
        if each not in sight.living:
            return (revolver_scene.grave(position, each),)
        if sight.rules.spoken or each == seat:  # a player can see their own hand
            return (f"{sight.pulls[each]}/{CHAMBERS}",)
        return Marked(str(sight.hands[each])), chambers(sight.pulls[each])

    return replace(standings(position, seat, marks), fact=f"{sight.table_card}s".upper())


def _frame(position: Position[Sight], seat: int) -> View:
    """For a moment at which nobody looks at how the others stand."""
    return replace(_standings(position, seat), others=())


def _table_card(position: Position[Sight], seat: int) -> View:
    return replace(_standings(position, seat), picture=CARDS[str(position.sight.table_card)])


def _who(position: Position[Sight], seat: int, whom: int) -> str:
    return "you" if whom == seat else short(position.names[whom])


def _deal(position: Position[Sight], seat: int) -> View:
    screen, sight = replace(_table_card(position, seat), others=()), position.sight
    how = f"Mix 2 decks, deal {HAND}" if decks_for(len(sight.seats)) > 1 else f"Shuffle, deal {HAND}"
    again = position.pause and position.pause.seats
    if _may_hold_the_devil(sight) and not again:
        # It starts from the whole deck, since the table cannot know whether the last swap was made.
        swap = f"Devil in, {one(sight.swapped)} out" if sight.swapped else "Leave the Devil out"
        screen = replace(
            screen, picture=None, details=(("All cards back in, then",), (Marked(swap),), (how,))
        )
    else:
        screen = replace(screen, headline=("Deal again" if again else screen.fact,), details=((how,),))
    if seat not in sight.living:
        return replace(screen, prompt=f"You are {revolver_scene.fate(position, seat)}")
    return replace(screen, buttons=(("OK", "cards are dealt"),), green="on")


def _may_hold_the_devil(sight: Sight) -> bool:
    return sight.rules.devil and len(sight.seats) >= DEVIL_NEEDS


def _aloud(position: Position[Sight], seat: int) -> View:
    screen, turn = _table_card(position, seat), position.sight.turn
    first = "You begin" if turn == seat else f"{short(position.names[turn])} begins"
    screen = replace(screen, fact=first, headline=(screen.fact,))
    if seat not in position.sight.living:
        return replace(screen, prompt=f"You are {revolver_scene.fate(position, seat)}")
    return replace(screen, buttons=(("LIAR", "to call a play"),))


def _show(moment: Moment[Sight], seat: int, accused: int) -> View:
    position, progress = moment.position, moment.progress[seat]
    screen, caller = _frame(position, seat), short(position.names[position.sight.turn])
    cards = tuple(CARDS[card] for card in progress.faces[:HAND])
    if not (progress.awaited or cards):
        return replace(screen, headline=("LIAR!",), details=((f"{caller} calls you",),))
    screen = replace(screen, green="on")
    if progress.trouble:
        misdeal = [] if position.sight.verdict else [("NEXT+OK", "or Misdeal")]
        buttons = (("NEXT", "show again"), *misdeal)
        return replace(screen, headline=("Cannot be",), details=(("Lift them all off",),), buttons=buttons)
    if cards and position.sight.rules.spoken:
        return replace(screen, headline=cards, prompt="Any more? Show them", buttons=(("NEXT", "clear"),))
    if cards:
        return replace(screen, headline=cards, buttons=(("OK", "that is all"), ("NEXT", "clear")))
    return replace(
        screen,
        headline=("Show them",),
        details=(("Face up, on your pad",),),
        buttons=(("NEXT+OK", "if no beep"),),
    )


def _watch(moment: Moment[Sight], seat: int, accused: int) -> View:
    position, mine = moment.position, moment.progress[seat]
    screen, name = _frame(position, seat), short(position.names[accused])
    cards = tuple(CARDS[card] for card in moment.progress[accused].faces[:HAND])
    if isinstance(mine.ask, Witness) and mine.awaited:
        return replace(screen, headline=cards, buttons=(("OK", "if that was all"),), green="on")
    if isinstance(mine.ask, Witness) and mine.ask.on_hold and not cards:
        other = [("NEXT", "somebody else")] if mine.ask.on_next else []
        return replace(screen, headline=(f"{name} lies?",), buttons=(*other, ("hold OK", "take back")))
    return replace(screen, headline=cards or ("LIAR!",), prompt=f"{name} must show")


def _claimed(sight: Sight, count: int) -> str:
    return so_many(count, str(sight.table_card))


def _my_turn(position: Position[Sight], seat: int, progress: Progress) -> View:
    sight, screen = position.sight, replace(_table_card(position, seat), green="on")
    if progress.trouble:
        return replace(
            screen,
            headline=(so_many(progress.count, "card"),),
            details=(("Too many! Lift all",),),
            buttons=(("NEXT", "and tap again"),),
        )
    if progress.count:
        return replace(
            screen,
            headline=(str(progress.count), *[BACK] * progress.count),
            details=((f'Say "{_claimed(sight, progress.count)}"',),),
            buttons=(("OK", "play"), ("NEXT", "clear")),
        )
    if isinstance(progress.ask, Collect):
        cards = "your last card" if progress.ask.most == 1 else f"1 to {progress.ask.most} cards"
        screen = replace(screen, headline=("Your turn",), details=((f"Tap {cards}",),))
    else:
        screen = replace(screen, headline=("Call LIAR",), details=(("Only you have cards",),))
    if sight.claim is None:
        return replace(screen, prompt="Face down, on the pad")
    return replace(screen, buttons=(("LIAR", f"not {_claimed(sight, sight.claim.count)}!"),))


def _their_turn(position: Position[Sight], seat: int, on_turn: Progress) -> View:
    sight, names = position.sight, position.names
    screen = replace(_table_card(position, seat), prompt=waiting_for([names[sight.turn]]))
    if on_turn.count:
        return replace(screen, headline=(str(on_turn.count), *[BACK] * min(on_turn.count, HAND)))
    return replace(screen, headline=(_claimed(sight, sight.claim.count) if sight.claim else screen.fact,))


def _true_first(sight: Sight, cards: Sequence[Card]) -> list[Card]:
    return sorted(cards, key=lambda card: not is_true(sight, card))


def _turning_over(before: Position[Sight], call: Challenged, verdict: Verdict) -> list[Beat]:
    """Every card takes the same time and makes the same sound."""
    cards = _true_first(before.sight, verdict.cards)
    said = f"{before.names[call.accused]} says {_claimed(before.sight, len(cards))}"

    def screen(turned: int, seat: int) -> View:
        line = (*(CARDS[card] for card in cards[:turned]), *[CARDS[FACE_DOWN]] * (len(cards) - turned))
        calls = "You call" if seat == call.seat else f"{short(before.names[call.seat])} calls"
        return replace(
            _frame(before, seat), headline=line, prompt=f"{calls} {_who(before, seat, call.accused)}"
        )

    return [
        Beat(
            () if turned else (call,),
            "card" if turned else "liar",
            pause=_A_CARD_TURNS,
            view=partial(screen, turned),
            middle=Middle("LIAR!", (*cards[:turned], *[FACE_DOWN] * (len(cards) - turned)), (said,)),
        )
        for turned in range(len(cards) + 1)
    ]


def _losing(position: Position[Sight], seat: int) -> View:
    screen = _frame(position, seat)
    return replace(screen, red="blinking") if seat in position.sight.to_pull else screen


def _verdict(position: Position[Sight], seat: int) -> View:
    verdict, loser = position.sight.verdict, position.sight.to_pull[0]
    assert verdict
    word = "DEVIL!" if "devil" in verdict.cards else "LIE!" if verdict.lie else "TRUE"
    return replace(
        _losing(position, seat),
        headline=(word, *(CARDS[card] for card in _true_first(position.sight, verdict.cards))),
        prompt="You must pull" if seat == loser else f"{short(position.names[loser])} must pull",
    )


def _pull(position: Position[Sight], seat: int) -> View:
    pulls = position.sight.pulls[seat]
    left = CHAMBERS - pulls
    return replace(
        _losing(position, seat),
        picture=cylinder(pulls),
        headline=(f"1 in {left}" if left > 1 else "For sure" if position.family else "Fatal",),
        buttons=(("OK", "pull the trigger"),),
        green="on",
    )


def _aiming(before: Position[Sight], seat: int) -> View:
    loser = before.sight.to_pull[0]
    return replace(
        _losing(before, seat),
        picture=cylinder(before.sight.pulls[loser]),
        headline=(REVOLVER,),
        prompt="You pull the trigger..." if seat == loser else f"{short(before.names[loser])} pulls...",
    )


def _outcome(position: Position[Sight], shot: Shot, seat: int) -> View:
    if shot.dead:
        return revolver_scene.death(_frame(position, seat), position, shot.seat)
    prompt = f"{revolver_scene.survives(position, seat, shot.seat)} ({shot.pulls}/{CHAMBERS})"
    return replace(_frame(position, seat), picture=cylinder(shot.pulls), headline=("click",), prompt=prompt)
