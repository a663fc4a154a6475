"""The game as it is told: in words, to onlookers, and afterwards."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from engine.game import Event, Round
from engine.liars_dice import DICE, FATAL_DRINK, BidMade, Poisoned, Rules, Sight, SpotOnJudged, Verdict
from firmware_host.games.words import tell_shared
from firmware_host.model.entries import Moved
from firmware_host.model.game import Claim, Moment, Names, Setting, unvoided
from firmware_host.model.onlooker_view import Gauge, Middle, Sum, TableTop

_NAMES = dict(enumerate(("one", "two", "three", "four", "five", "six"), 1))

SETTINGS = {
    "wild_ones": Setting(
        "Ones",
        {
            False: ("Plain ones", "A one counts only as a one."),
            True: ("Wild ones", "A one counts as any face that is bid."),
        },
    ),
    "spot_on": Setting(
        "Spot on",
        {
            False: ("No spot on", "On your turn, bid higher or call LIAR."),
            True: ("With spot on", "Call a bid exact, and all the others drink."),
        },
    ),
}


def describe(rules: Rules) -> str:
    extras = ["wild ones"] * rules.wild_ones + ["spot on"] * rules.spot_on
    return ", ".join(extras).capitalize() or "No cards needed"


def faces(dice: Iterable[int]) -> tuple[str, ...]:
    return tuple(f"die-{face}" for face in sorted(dice))


def so_many_of(count: int, face: int) -> str:
    return f"{count} {_NAMES[face]}{'' if count == 1 else 'es' if face == 6 else 's'}"


def bid_in_words(bid: BidMade) -> str:
    return so_many_of(bid.count, bid.face)


def judgement(showdown: Verdict | SpotOnJudged) -> tuple[str, str]:
    found = f"{so_many_of(showdown.count, showdown.bid.face)}, bid {showdown.bid.count}"
    if isinstance(showdown, Verdict):
        return "LIE!" if showdown.lie else "TRUE", found
    return "SPOT ON" if showdown.exact else "MISSED", found


def tell(event: Event, names: Names, family: bool) -> str | None:
    match event:
        case Round(number, opener):
            return f"Round {number}: the dice are rolled. {names[opener]} opens."
        case BidMade(seat):
            return f"{names[seat]} bids {bid_in_words(event)}."
        case Verdict(lie=lie, count=count, bid=bid):
            return f"The cups hold {so_many_of(count, bid.face)}: {'a lie' if lie else 'the truth'}."
        case SpotOnJudged(seat, exact, count, bid):
            held = so_many_of(count, bid.face)
            return f"{names[seat]} says spot on. The cups hold {held}: {'right' if exact else 'wrong'}."
        case Poisoned(seat, dead):
            fate = "is out" if family else "is dead"
            return f"{names[seat]} drinks, and {fate if dead else 'has one bottle left'}."
    return tell_shared(event, names)


def table_top(moment: Moment[Sight]) -> TableTop:
    sight, names = moment.position.sight, moment.position.names
    gauges = {seat: (Gauge("drinks", drunk, FATAL_DRINK),) for seat, drunk in sight.drinks.items()}
    wild = ("Ones are wild",) * sight.rules.wild_ones
    if showdown := sight.showdown:
        bid, drinking = showdown.bid, (f"{names[sight.to_drink[0]]} drinks",)
        if isinstance(showdown, Verdict):
            found = Sum(so_many_of(showdown.count, bid.face), bid.count, not showdown.lie)
            middle = Middle("A lie!" if showdown.lie else "The truth", (), (*wild, *drinking), (found,))
        else:
            word, sums = judgement(showdown)
            middle = Middle(f"{word.capitalize()}!", (), (sums, *wild, *drinking))
        return TableTop(middle, gauges, {cup.seat: faces(cup.dice) for cup in showdown.cups}, revolver=True)
    middle = Middle("No bid yet", (), (f"{DICE * len(sight.living)} dice are in play", *wild))
    if sight.bid:
        middle = Middle(
            bid_in_words(sight.bid), faces([sight.bid.face]), (f"{names[sight.bid.seat]}'s bid", *wild)
        )
    return TableTop(middle, gauges, revolver=True)


def open_cards(moved: Sequence[Moved], step: int, sight: Sight) -> Mapping[int, Sequence[str]]:
    rolls = [entry.move["dice"] for entry in moved[: step + 1] if entry.move["do"] == "roll"]
    return dict(zip(sorted(sight.living), map(faces, rolls[-1]), strict=True)) if sight.phase == "bid" else {}


def claims(moved: Sequence[Moved]) -> list[Claim]:
    found, bids = list[Claim](), list[Mapping[str, Any]]()
    for event in (event for entry in unvoided(moved) for event in entry.events):
        match event["event"]:
            case "round":
                bids = []
            case "bid":
                bids.append(event)
            case "verdict" | "spot-on":
                dice, rules = [die for cup in event["cups"] for die in cup["dice"]], Rules(event["wild"])
                for bid in bids:
                    count = sum(rules.counts(die, bid["face"]) for die in dice)
                    words = f"bid {so_many_of(bid['count'], bid['face'])} when the cups held {count}"
                    challenger = event.get("challenger") if bid is bids[-1] else None
                    found.append(
                        Claim(bid["seat"], count < bid["count"], bid["count"] - count, words, challenger)
                    )
    return found
