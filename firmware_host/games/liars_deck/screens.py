"""What each seat sees."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from engine.game import Challenged, Events
from engine.liars_deck import CHAMBERS, DEVIL_NEEDS, HAND, Shot, Sight, Verdict, decks_for
from firmware_host.games import revolver_scene
from firmware_host.games.liars_deck.pictures import BACK, CARDS, REVOLVER, cards_and_pulls, cylinder
from firmware_host.games.liars_deck.steps import must_show
from firmware_host.games.screens import game_over, standings
from firmware_host.games.words import one, short, waiting_for
from firmware_host.model.asks import Collect
from firmware_host.model.game import Beat, Moment, Position, Progress, at_once
from firmware_host.model.view import Line, Marked, View
from firmware_host.model.words import so_many


def view(moment: Moment[Sight], seat: int) -> View:
    position, sight = moment.position, moment.position.sight
    if sight.winner:
        over = game_over(_frame(position, seat), position)
        tidy = _may_hold_the_devil(sight) and seat == sight.winner
        return replace(over, details=(("All back in, Devil out",),)) if tidy else over
    if accused := must_show(position):
        return _show(position, seat, accused, moment.progress[accused])
    if position.pause:
        return _deal(position, seat)
    if sight.verdict:
        return _pull(position, seat) if seat == sight.to_pull[0] else _verdict(position, seat)
    on_turn = moment.progress[sight.turn]
    return _my_turn(position, seat, on_turn) if seat == sight.turn else _their_turn(position, seat, on_turn)


def scene(before: Position[Sight], after: Position[Sight], events: Events) -> Sequence[Beat]:
    match events:
        case (*_, Verdict(lie=lie)):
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
    return replace(
        _verdict(position, seat),
        details=((f"{short(names[verdict.accused])} said {_claimed(position.sight, len(verdict.cards))}",),),
        prompt="",
    )


def _frame(position: Position[Sight], seat: int) -> View:
    sight = position.sight

    def marks(each: int) -> Line:
        if each not in sight.living:
            return (revolver_scene.grave(position, each),)
        narrow = each != seat and len(sight.seats) > 4
        return (cards_and_pulls(sight.hands[each], sight.pulls[each], narrow),)

    return replace(standings(position, seat, marks), fact=f"{sight.table_card}s".upper())


def _table_card(position: Position[Sight], seat: int) -> View:
    return replace(_frame(position, seat), picture=CARDS[str(position.sight.table_card)])


def _deal(position: Position[Sight], seat: int) -> View:
    screen = _table_card(position, seat)
    both_decks = decks_for(len(position.sight.seats)) > 1
    how = f"Mix 2 decks, deal {HAND}" if both_decks else f"Shuffle, deal {HAND} each"
    again = position.pause and position.pause.seats
    if _may_hold_the_devil(position.sight) and not again:
        # It starts from the whole deck, since the table cannot know whether the last swap was made.
        swap = (
            f"Devil in, {one(position.sight.swapped)} out"
            if position.sight.swapped
            else "Leave the Devil out"
        )
        screen = replace(screen, details=(("All cards back in, then",), (Marked(swap),), (how,)))
    else:
        screen = replace(screen, headline=("Deal again" if again else screen.fact,), details=((how,),))
    if seat not in position.sight.living:
        return replace(screen, prompt=f"You are {revolver_scene.fate(position, seat)}")
    return replace(screen, buttons=(("OK", "the cards are dealt"),), green="on")


def _may_hold_the_devil(sight: Sight) -> bool:
    return sight.rules.devil and len(sight.seats) >= DEVIL_NEEDS


def _show(position: Position[Sight], seat: int, accused: int, progress: Progress) -> View:
    screen, name = _frame(position, seat), short(position.names[accused])
    cards = tuple(CARDS[card] for card in progress.faces[:HAND])
    if seat != accused:
        details = () if cards else ((f"{name} must show the cards",),)
        return replace(screen, headline=cards or ("LIAR!",), details=details, prompt=waiting_for([name]))
    screen = replace(screen, green="on")
    if progress.trouble:
        misdeal = [] if position.sight.verdict else [("NEXT+OK", "if it is: Misdeal")]
        buttons = (("NEXT", "show again"), *misdeal)
        return replace(screen, headline=("Cannot be",), details=(("Lift them all off",),), buttons=buttons)
    if cards:
        return replace(screen, headline=cards, buttons=(("OK", "that is all"), ("NEXT", "clear")))
    return replace(
        screen,
        headline=("Show them",),
        details=(("Turn your play over, tap each",),),
        buttons=(("NEXT+OK", "if one will not read"),),
    )


def _claimed(sight: Sight, count: int) -> str:
    return so_many(count, str(sight.table_card))


def _my_turn(position: Position[Sight], seat: int, progress: Progress) -> View:
    sight, screen = position.sight, replace(_table_card(position, seat), green="on")
    if progress.trouble:
        return replace(
            screen,
            headline=(so_many(progress.count, "card"),),
            details=(("Too many! Lift them,",),),
            buttons=(("NEXT", "and tap again"),),
        )
    if progress.count:
        return replace(
            screen,
            headline=(str(progress.count), *[BACK] * progress.count),
            details=((f'Say "{_claimed(sight, progress.count)}"',),),
            buttons=(("OK", "play"), ("NEXT", "lift and clear")),
        )
    if isinstance(progress.ask, Collect):
        cards = "your last card" if progress.ask.most == 1 else f"1 to {progress.ask.most} cards"
        screen = replace(screen, headline=("Your turn",), details=((f"Tap {cards}",),))
    else:
        screen = replace(screen, headline=("Call LIAR",), details=(("Only you have cards",),))
    if sight.claim is None:
        return replace(screen, prompt="Face down, on the pad")
    doubt = f"{short(position.names[sight.claim.seat])}: {_claimed(sight, sight.claim.count)}?"
    return replace(screen, buttons=(("LIAR", doubt),))


def _their_turn(position: Position[Sight], seat: int, on_turn: Progress) -> View:
    sight, names = position.sight, position.names
    screen = replace(_table_card(position, seat), prompt=waiting_for([names[sight.turn]]))
    if on_turn.count:
        backs = [BACK] * min(on_turn.count, HAND)
        return replace(
            screen, headline=(str(on_turn.count), *backs), details=((f"from {short(names[sight.turn])}",),)
        )
    if sight.claim:
        who = "you say" if sight.claim.seat == seat else f"says {short(names[sight.claim.seat])}"
        return replace(screen, headline=(_claimed(sight, sight.claim.count),), details=((who,),))
    return replace(screen, headline=(screen.fact,), details=(("Jokers count too",),))


def _losing(position: Position[Sight], seat: int) -> View:
    screen = _frame(position, seat)
    return replace(screen, red="blinking") if seat in position.sight.to_pull else screen


def _verdict(position: Position[Sight], seat: int) -> View:
    verdict, loser = position.sight.verdict, position.sight.to_pull[0]
    assert verdict
    word = "DEVIL!" if "devil" in verdict.cards else "LIE!" if verdict.lie else "TRUE"
    return replace(
        _losing(position, seat),
        headline=(word, *(CARDS[card] for card in verdict.cards)),
        prompt="You must pull the trigger" if seat == loser else f"{short(position.names[loser])} must pull",
    )


def _pull(position: Position[Sight], seat: int) -> View:
    pulls = position.sight.pulls[seat]
    left = CHAMBERS - pulls
    return replace(
        _losing(position, seat),
        picture=cylinder(pulls),
        headline=(f"1 in {left}" if left > 1 else "For sure" if position.family else "Fatal",),
        details=((f"{so_many(left, 'chamber')} ({pulls}/{CHAMBERS})",),),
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
