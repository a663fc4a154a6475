"""What each seat sees."""

from functools import partial

from msgspec.structs import replace

from engine.game import Challenged, Events
from engine.liars_deck import CHAMBERS, HAND, Shot, Sight, Verdict, decks_for
from firmware_host.games.liars_deck.pictures import (
    BACK,
    CARDS,
    REVOLVER,
    SKULL,
    SMALL_SKULL,
    cards_and_pulls,
    cylinder,
)
from firmware_host.games.liars_deck.steps import must_show
from firmware_host.games.screens import GONE, game_over, standings
from firmware_host.games.words import short, so_many, waiting_for
from firmware_host.referee.asks import Collect
from firmware_host.referee.cues import Tune
from firmware_host.referee.game import Beat, Moment, Position, Progress
from firmware_host.referee.view import Line, View

_VERDICT_TIME = 2.5
_SUSPENSE = 2.0
_CLICK_TIME = 1.5
_BANG_TIME = 3.0


def view(moment: Moment[Sight], seat: int) -> View:
    position, sight = moment.position, moment.position.sight
    if sight.winner:
        return game_over(_frame(position, seat), position)
    if accused := must_show(position):
        return _show(position, seat, accused, moment.progress[accused])
    if position.pause:
        return _deal(position, seat)
    if sight.verdict:
        return _pull(position, seat) if seat == sight.to_pull[0] else _verdict(position, seat)
    on_turn = moment.progress[sight.turn]
    return _my_turn(position, seat, on_turn) if seat == sight.turn else _their_turn(position, seat, on_turn)


def scene(before: Position[Sight], after: Position[Sight], events: Events) -> list[Beat]:
    if any(isinstance(event, Verdict) for event in events):
        lie = after.sight.verdict and after.sight.verdict.lie
        return [Beat(events, "lie" if lie else "truth", pause=_VERDICT_TIME, view=partial(_verdict, after))]
    match events:
        case (Shot(dead=dead) as shot, *_):
            # The first two beats are made from what was known before the pull.
            aiming = partial(_aiming, before)
            outcome = partial(_outcome, after, shot)
            bang = dead and not before.family
            tune: Tune = "bang" if bang else "out" if dead else "click"
            return [
                Beat(tune="cock", hammer="cock", pause=_SUSPENSE, view=aiming),
                Beat(hammer="bang" if bang else "click", view=aiming),
                Beat(
                    events,
                    tune,
                    pause=_BANG_TIME if dead else _CLICK_TIME,
                    view=outcome,
                ),
                Beat(tune="win" if after.sight.winner else None),
            ]
        case (Challenged(),):
            return [Beat(events, "liar")]
    return [Beat(events, "win" if after.sight.winner else "move" if events else None)]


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
            return (GONE if position.family or each in position.left else SMALL_SKULL,)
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
    screen = replace(screen, headline=("Deal again" if again else screen.fact,), details=((how,),))
    if seat not in position.sight.living:
        return replace(screen, prompt=f"You are {_fate(position, seat)}")
    return replace(screen, buttons=(("OK", "the cards are dealt"),), green="on")


def _fate(position: Position[Sight], seat: int) -> str:
    return "out" if position.family or seat in position.left else "dead"


def _show(position: Position[Sight], seat: int, accused: int, progress: Progress) -> View:
    screen, name = _frame(position, seat), short(position.names[accused])
    cards = tuple(CARDS[card] for card in progress.faces[:HAND])
    if seat != accused:
        details = () if cards else ((f"{name} must show the cards",),)
        return replace(screen, headline=cards or ("LIAR!",), details=details, prompt=waiting_for([name]))
    screen = replace(screen, green="on")
    if progress.trouble:
        lift = (("Lift them all, then",),)
        return replace(screen, headline=("Cannot be",), details=lift, buttons=(("NEXT", "and show again"),))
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
    return replace(
        _losing(position, seat),
        headline=("LIE!" if verdict.lie else "TRUE", *(CARDS[card] for card in verdict.cards)),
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
    mine, name = seat == shot.seat, short(position.names[shot.seat])
    if shot.dead:
        prompt = f"{'You are' if mine else f'{name} is'} {_fate(position, shot.seat)}"
        picture, headline = (cylinder(shot.pulls), "OUT!") if position.family else (SKULL, "BANG!")
        return replace(_frame(position, seat), picture=picture, headline=(headline,), prompt=prompt)
    screen = replace(_frame(position, seat), picture=cylinder(shot.pulls), headline=("click",))
    lives = "stay in" if position.family else "live"
    who = f"You {lives}" if mine else f"{name} {'stays in' if position.family else 'lives'}"
    return replace(screen, prompt=f"{who} ({shot.pulls}/{CHAMBERS})")
