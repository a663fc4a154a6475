"""All Queens at the table: deal, play, call, show."""

import random
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from engine import all_queens
from engine.all_queens import DECK, HAND, Card, Play, Played, Show, Sight, Start
from engine.game import Challenge, Event, Events, Move, Round, Rules, Verdict
from engine.phrases import _, ngettext, pgettext
from firmware_host.games.screens import game_over, standings
from firmware_host.games.words import MUST_CALL, YOU_ARE_OUT, short, so_many_cards, tell_shared, waiting_for
from firmware_host.model import game
from firmware_host.model.asks import DEAL, GO_ON, Actions, Ask, Collect, Confirm, Refusal, Wait
from firmware_host.model.entries import STRENGTHS, Pause, Tag
from firmware_host.model.game import Calls, Moment, Pile, Position, Told
from firmware_host.model.onlooker_view import FACE_DOWN, Gauge, Middle, TableTop
from firmware_host.model.view import View

TITLE = _("All Queens")
RULES = _(
    "Half of the cards are queens, and half are jacks. On your turn, play one as a queen, or press LIAR "
    "on the card before yours. Whoever was wrong is out. The last one in wins."
)
PILES = {
    "queen": Pile(_("queen"), _("queens"), lambda n: ngettext("{n} queen", "{n} queens", n), DECK["queen"]),
    "jack": Pile(_("jack"), _("jacks"), lambda n: ngettext("{n} jack", "{n} jacks", n), DECK["jack"]),
}


def shortage(players: int, enrolled: Sequence[Tag], rules: Rules) -> str | None:
    missing = sum(DECK.values()) - len(enrolled)
    return ngettext("Enrol {n} more card", "Enrol {n} more cards", missing) if missing > 0 else None


def chance(sight: Sight, rng: random.Random) -> Move | None:
    return None if sight.round else Start(rng.choice(sight.seats))


def pause_after(events: Events) -> Pause | None:
    return Pause(DEAL) if isinstance(events[-1], Round) else None


def ask(position: Position[Sight], seat: int) -> Ask:
    sight = position.sight
    if seat not in sight.living:
        return Wait(reason=YOU_ARE_OUT)
    if position.pause:
        return Confirm(step=DEAL, then=(GO_ON,), anyone=True)
    if sight.called and seat == sight.claimant:
        return Collect(step="show", most=1, ends="at-once", move=lambda card: Show(seat, card), face_up=True)
    if sight.called or seat != sight.turn:
        return Wait(reason=_("It is not your turn"))
    if not sight.hands[seat]:
        return Wait(step="play", reason=MUST_CALL)
    return Collect(
        step="play", most=1, ends="on-ok", move=lambda cards: Play(seat, cards), used_hint=_("Played already")
    )


def challenge(position: Position[Sight], calls: Calls) -> Actions:
    if position.sight.called or not position.sight.claimant or calls.seats[-1] != position.sight.turn:
        raise Refusal(_("You have no card to call"))
    return (Challenge(position.sight.turn),)


def middle(position: Position[Sight]) -> Middle:
    """What everybody is told, on the screens and on the pages alike."""
    sight, names, deal = position.sight, position.names, _("Shuffle, deal {n} each", n=HAND)
    if sight.claimant:
        return Middle(_("A queen?"), (FACE_DOWN,), (_("So says {name}", name=short(names[sight.claimant])),))
    if position.pause and sight.verdict:
        # Translators: The card that was called. A headline, of about 10 letters.
        card, headline = ("jack", _("A jack!")) if sight.verdict.lie else ("queen", _("A queen!"))
        return Middle(headline, (card,), (_("{name} is out", name=short(names[sight.verdict.loser])), deal))
    return Middle(_("Queens"), ("queen",), (deal if position.pause else _("No card is down yet"),))


def view(moment: Moment[Sight], seat: int) -> View:
    position, sight, said = moment.position, moment.position.sight, middle(moment.position)
    screen = standings(position, seat, marks=lambda each: (str(sight.hands.get(each, "-")),))
    if sight.winner:
        return game_over(screen, position)
    screen = replace(screen, headline=(said.headline,), details=tuple((line,) for line in said.details))
    if seat not in sight.living:
        return replace(screen, prompt=YOU_ARE_OUT)
    if position.pause:
        return replace(screen, buttons=(("OK", _("the cards are dealt")),), green="on")
    if seat != (awaited := sight.claimant if sight.called else sight.turn):
        return replace(screen, prompt=waiting_for([position.names[awaited or seat]]))
    if sight.called:
        return replace(screen, prompt=_("LIAR! Show your card"), green="on")
    if count := moment.progress[seat].count:
        buttons = (("OK", pgettext("button", "play")), ("NEXT", pgettext("button", "clear")))
        return replace(screen, headline=(so_many_cards(count),), details=(), buttons=buttons, green="on")
    prompt = _("Tap a card") if sight.hands[seat] else _("You must call")
    call = ("LIAR", pgettext("button", "call"))
    return replace(screen, prompt=prompt, buttons=(call,) if sight.claimant else (), green="on")


def table_top(moment: Moment[Sight]) -> TableTop:
    hands = moment.position.sight.hands
    gauges = {seat: (Gauge("cards", count, HAND),) for seat, count in hands.items()}
    on_pads = {seat: (FACE_DOWN,) * progress.count for seat, progress in moment.progress.items()}
    return TableTop(middle(moment.position), gauges, on_pads)


def tell(event: Event, names: Mapping[int, str], family: bool) -> str | None:
    match event:
        case Round(number, opener):
            return _("Round {n}: {name} opens.", n=number, name=names[opener])
        case Played(seat):
            return _("{name} plays a card as a queen.", name=names[seat])
        case Verdict(lie=True):
            return _("It is a jack, and {name} is out.", name=names[event.loser])
        case Verdict():
            return _("It is a queen, and {name} is out.", name=names[event.loser])
    return tell_shared(event, names)


def bot(sight: Sight, hand: Sequence[Card], told: Told, rng: random.Random) -> Move:
    """It is quicker to call when it would otherwise have to lie."""
    if not hand or (sight.claimant and rng.random() < (0.15 if "queen" in hand else 0.6)):
        return Challenge(sight.turn)
    return Play(sight.turn, (rng.choice(hand),))


GAME = game.TableGame(
    engine=all_queens.GAME,
    title=TITLE,
    cards=game.Cards(
        PILES,
        ["All Queens"],
        {"All Queens": TITLE},
        shortage,
        held=lambda sight, seat: sight.hands.get(seat, 0),
    ),
    steps=game.Steps(chance, ask, challenge, pause_after, corrections=(Show,)),
    screens=game.Screens(view, table_top),
    story=game.Story(tell, RULES),
    bots=lambda: game.Bots(dict.fromkeys(STRENGTHS, bot)),  # all three strengths play alike
)
