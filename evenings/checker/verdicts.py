"""No verdict is wrong if its cards were read. Those that are wrong for want of a read are counted apart."""

from collections import Counter
from collections.abc import Callable, Sequence, Set
from typing import NamedTuple

from evenings.checker import rules
from evenings.checker.ledger import Broken, Ledger, Told
from evenings.checker.naming import Naming
from evenings.checker.reads import LOOKS, Reads
from evenings.checker.resting import Resting
from evenings.checker.true_cards import Card, TrueCards

#: Why the table can have other cards than those that lie there.
SWAPPED = "a card never read while a stray one did"
MISCOUNTED = "OK was pressed on a count that was wrong"
MISNAMED = "a card was named wrongly"
STRAYED = "a stray card came to the pad as a spoken play was shown"

_DRUM_ROLL, _OVERDUE = 2.0, 15.0  # seconds

PUT_RIGHT, VOIDED, STOOD = "put right", "voided", "stood"


class Stood(NamedTuple):
    """A wrong verdict that the players did not put right."""

    at: float
    game: str
    wrong_since: str
    stood_since: str


class Verdicts:
    def __init__(
        self,
        ledger: Ledger,
        real: TrueCards,
        reads: Reads,
        resting: Resting,
        naming: Naming,
        clock: Callable[[], float],
    ) -> None:
        self._ledger, self._real, self._reads, self._clock = ledger, real, reads, clock
        self._resting, self._naming = resting, naming
        self.given: Counter[str] = Counter()  # by game
        self.wrong: Counter[tuple[str, str, str]] = Counter()  # by game, cause and end
        self.disputed = False  # the players have turned the cards over, and see that the verdict is wrong
        self._cause: str | None = None  # of the first wrong verdict on this challenge
        self._misread: dict[int, str | None] = {}  # by seat, for the cards that it last handed in
        self._plays: list[str | None] = []  # the same, for each play on the pile
        self._of_game = ""
        self.stood: list[Stood] = []
        self._oks: dict[int, str] = {}  # by seat, why its OK last went down
        self._ok_down_at: dict[int, float] = {}
        self._ok: str | None = None  # the same, if the table is taking that OK now

    def ok_pressed(self, seat: int, why: str) -> None:
        self._oks[seat], self._ok_down_at[seat] = why, self._clock()

    def handling(self, ok_of: int | None) -> None:
        """The table takes its next input: that seat's OK, or anything else."""
        self._ok = self._oks.get(ok_of) if ok_of else None

    def stored(self, entry: Told) -> None:
        move = entry.get("move", {})
        match entry["type"], move.get("do"):
            case ("began", _) | (_, "pull"):
                self._let_it_stand(self._ok)
            case "paused", _ if self.disputed and self._ledger.game == "why-you-lying":
                self._let_it_stand(self._ok)
            case ("ended", _) | (_, "misdeal" | "leave"):
                self._settle(VOIDED)
            case "taken-back", _:
                self._take_back()
            case ("house-dealt", _) | (_, "play" | "reveal") if (
                move.get("seat", entry.get("seat")) in self._ledger.dealt_to
            ):
                self._known_to_the_table(entry, move)
            case _, "play":
                self._plays.append(self._hand_in(entry, self._real.pile[-1][1], self._played_already()))
            case _, "challenge" if "accused" in move:
                self._plays.append(None)
            case _, "show" if self._ledger.plays_are_spoken and self._ledger.cards == "tagged":
                self._plays[-1] = self._show_a_spoken_play(entry)
            case _, "show":
                self._plays[-1] = self._hand_in(entry, self._real.pile[-1][1], self._real.set_aside)
            case _, "reveal":
                self._misread[move["seat"]] = self._hand_in(entry, self._real.hands[move["seat"]])
        for event in entry.get("events", ()):
            if event["event"] in ("verdict", "spot-on"):
                self._judge(event)

    def _take_back(self) -> None:
        """A reveal is shown again, but a spoken call is gone with its verdict."""
        if self._ledger.plays_are_spoken:
            self._settle(VOIDED)
        self.disputed = False
        del self._plays[-len(self._ledger.plays_taken_back) :]

    def give_up(self) -> None:
        """The players find that the table cannot be told the truth, and let its verdict stand."""
        self._let_it_stand("earlier strays had used up the true cards, so the table refused them")

    def _let_it_stand(self, why: str | None) -> None:
        if self._cause:
            why = why or self._why_the_house_went_on()
            if why is None:
                raise Broken("verdict", "the game goes on from a wrong verdict, and nobody has pressed OK")
            self.stood.append(Stood(self._clock(), self._of_game, self._cause, why))
        self._settle(STOOD)

    def _known_to_the_table(self, entry: Told, move: Told) -> None:
        """Dealt cards cannot be misread. Nor can the house's, since it has those that were read for it."""
        if move.get("do") == "play":
            self._plays.append(None)
        elif move:
            self._misread[move["seat"]] = None
        elif unread := {tag["uid"] for tag in entry["tags"]} - self._reads.perhaps[entry["seat"]] - {""}:
            raise Broken("verdict", f"the house is dealt {unread}, which nobody tapped for it")

    def _why_the_house_went_on(self) -> str | None:
        by_the_house = self._ledger.moves and self._ledger.moves[-1]["move"].get("seat") in self._ledger.house
        return "the house pulled before anybody had opened the menu" if by_the_house else None

    def _played_already(self) -> set[str]:
        """The table refuses these, even if it only thinks that they were."""
        laid: list[list[str]] = []
        for entry in self._ledger.since_the_deal():
            if entry["move"]["do"] == "show":
                laid.pop()
            if entry["move"]["do"] in ("play", "show"):
                laid.append([tag["uid"] for tag in entry["tags"]])
        return {uid for uids in laid for uid in uids} | self._real.set_aside

    def _show_a_spoken_play(self, entry: Told) -> str | None:
        seat, faces, true = entry["move"]["seat"], entry["move"]["cards"], self._real.pile[-1][1]
        pad, read = self._reads.sent_to[seat][0], {tag["uid"] for tag in entry["tags"] if tag["uid"]}
        if lay_there := (read & self._resting.surely[pad].keys()) - self._resting.asked_for:
            raise Broken("verdict", f"{lay_there} lay on the pad before the call, and counts unlifted")
        if not self._is_vouched_for(seat, faces):
            self._require_no_doubt(seat, faces, read)
        rested = set[str]().union(
            *self._resting.perhaps.values()
        )  # perhaps on a pad that has been lost since
        cause = self._hand_in(entry, true, excused=rested)
        return STRAYED if cause and read - {card.uid for card in true} else cause

    def _is_vouched_for(self, accused: int, faces: Sequence[str]) -> bool:
        """By OK from whoever loses by these cards, or from any seat if they settle it and it is overdue."""
        since, caller = self._reads.counted_at[accused], next(self._ledger.events("challenged"))["seat"]
        pressed = {seat for seat, at in self._ok_down_at.items() if at >= since}
        overdue = self._settles(faces) and self._clock() >= since + _OVERDUE
        return (accused if self._kind_of(faces) == "lie" else caller) in pressed or bool(pressed and overdue)

    def _require_no_doubt(self, seat: int, faces: Sequence[str], read: Set[str]) -> None:
        pad, box = self._reads.sent_to[seat][0], {card.uid for card in self._real.box}
        if not self._settles(faces):
            raise Broken("verdict", f"{faces} is taken to be all, and the caller has not said so")
        if not self._was_watched(pad, self._reads.counted_at[seat]):
            raise Broken("verdict", f"{faces} is judged with no whole drum roll")
        if read and (lay_there := self._resting.lay_there[pad] & box):
            raise Broken("verdict", f"{faces} is judged with no OK, though {lay_there} lay on the pad")
        if brief := [uid for uid in read if self._resting.was_brief(pad, uid)]:
            raise Broken("verdict", f"{faces} is judged with no OK, though {brief} only brushed the pad")

    def _kind_of(self, faces: Sequence[str]) -> str:
        return rules.of_a_play(faces, next(self._ledger.events("round"))["table_card"])

    def _settles(self, faces: Sequence[str]) -> bool:
        return len(faces) == 3 or self._kind_of(faces) != "truth"

    def _hand_in(
        self,
        entry: Told,
        true: Sequence[Card],
        refused: Set[str] = frozenset(),
        excused: Set[str] = frozenset(),
    ) -> str | None:
        """Why the table has other cards than the true ones, if it has, and has an excuse.

        Cards that are `excused` need not count.
        """
        seat, taken = entry["move"]["seat"], entry["move"]["cards"]
        is_true = sorted(taken) == sorted(card.face for card in true)
        if self._ledger.cards == "plain":
            return None if is_true else MISNAMED
        surely, perhaps = self._reads.surely[seat] - refused - excused, self._reads.perhaps[seat] - refused
        by_uid = {card.uid: card for card in self._real.box if card.uid in perhaps}
        named = [tag["card"] for tag in entry["tags"] if not tag["uid"]]
        counted = [by_uid.get(tag["uid"]) for tag in entry["tags"] if tag["uid"]]
        if sorted(taken) != sorted([*named, *(card.face if card else "never read" for card in counted)]):
            raise Broken("verdict", f"seat {seat} is taken to have {taken}, from the reads {sorted(perhaps)}")
        shown, by_menu = self._reads.prompts[seat][1], self._reads.named[seat]
        if len(taken) != shown or len(named) > by_menu or len(set(counted)) < len(counted):
            raise Broken("verdict", f"seat {seat} was shown {shown} cards, named {by_menu}, and has {entry}")
        if left_out := [card for card in true if card.uid in surely and card not in counted]:
            raise Broken("verdict", f"{left_out} of seat {seat} was read, and is left out of {taken}")
        strays = [card for card in counted if card and card not in true]
        if foreign := [card for card in strays if not self._could_be_of(seat, card)]:
            raise Broken("verdict", f"{foreign} is counted for seat {seat}, and cannot be its card")
        if is_true:
            return None
        return MISCOUNTED if len(taken) != len(true) else SWAPPED if strays else MISNAMED

    def _could_be_of(self, seat: int, card: Card) -> bool:
        owner = next((each for each, cards in self._real.colours.items() if card in cards), None)
        return owner is None if self._ledger.game == "liars-deck" else owner == seat

    def _judge(self, verdict: Told) -> None:
        game = self._ledger.game
        if game == "liars-deck":
            right, cause = self._of_a_play(verdict), self._plays[-1]
        elif game == "why-you-lying":
            right = self._of_the_hands(verdict)
            cause = next(filter(None, map(self._misread.get, self._ledger.living)), None)
        else:
            right, cause = self._of_the_dice(verdict), None
        self.given[game] += 1
        self.disputed = not right
        if right:
            self._settle(PUT_RIGHT)
        elif cause is None:
            raise Broken("verdict", f"every card was read, and {verdict} is wrong")
        else:
            self._cause, self._of_game = self._cause or cause, game

    def _of_a_play(self, verdict: Told) -> bool:
        moves = [entry["move"] for entry in self._ledger.moves[-1:] + self._ledger.since_the_deal()[::-1]]
        taken = next(move["cards"] for move in moves if move["do"] in ("play", "show"))
        challenger = next(move["seat"] for move in moves if move["do"] == "challenge")
        (accused, true), table_card = (
            self._real.pile[-1],
            next(self._ledger.events("round"))["table_card"],
        )
        by_the_reads = rules.of_a_play(taken, table_card)
        if self._ledger.cards == "plain":
            self._require_a_drum_roll_after_the_naming({accused})
        _require(verdict, accused=accused, challenger=challenger, cards=taken, lie=by_the_reads == "lie")
        return by_the_reads == rules.of_a_play([card.face for card in true], table_card)

    def _of_the_hands(self, verdict: Told) -> bool:
        self._require_a_drum_roll()
        moves = [entry["move"] for entry in self._ledger.since_the_deal() + self._ledger.moves[-1:]]
        bids = [move for move in moves if move["do"] == "bid"]
        bids = bids[-1:] if self._ledger.rules["bidding"] == "spoken" else bids
        taken = [face for move in moves if move["do"] == "reveal" for face in move["cards"]]
        challenger = next(move["seat"] for move in moves if move["do"] == "challenge")
        _require(verdict, challenger=challenger, **rules.of_the_hands(taken, bids, self._ledger.rules))
        true = [card.face for hand in self._real.hands.values() for card in hand]
        return bool(verdict["lie"] == rules.of_the_hands(true, bids, self._ledger.rules)["lie"])

    def _require_a_drum_roll(self) -> None:
        """Without it, a stray would pass for a card that never read."""
        reads, living = self._reads, set(self._ledger.living) - self._ledger.dealt_to
        if not living:
            return
        if self._ledger.cards == "plain":
            self._require_a_drum_roll_after_the_naming(living)
            return
        last_card = max(reads.counted_at[seat] for seat in living)
        if not all(self._was_watched(reads.sent_to[seat][0], last_card) for seat in living):
            raise Broken("verdict", f"it comes too soon after the last card, at {last_card:.3f} s")
        for seat in (seat for seat in living if seat in reads.read_on):
            (pad, since), its_own = reads.sent_to[seat], reads.read_on[seat]
            confirmed = reads.ok_at[seat] >= reads.counted_at[seat]
            if not (confirmed or (pad == its_own and self._was_watched(pad, since))):
                raise Broken("verdict", f"pad {its_own} was lost, and seat {seat} has not pressed OK")

    def _require_a_drum_roll_after_the_naming(self, seats: Set[int]) -> None:
        """It is the time to see a card that was named wrongly."""
        last_card = max(self._naming.named_at[seat] for seat in seats)
        if not self._was_watched(None, last_card):
            raise Broken("verdict", f"it comes too soon after the last card was named, at {last_card:.3f} s")

    def _was_watched(self, pad: int | None, since: float) -> bool:
        looks = self._reads.looks[pad] if pad and pad in self._reads.polled else [since] * LOOKS
        return self._clock() >= since + _DRUM_ROLL and sum(began >= since for began in looks) >= LOOKS

    def _of_the_dice(self, verdict: Told) -> bool:
        moves = [entry["move"] for entry in reversed(self._ledger.moves)]
        bid, roll = (next(move for move in moves if move["do"] == do) for do in ("bid", "roll"))
        count = rules.dice_showing(bid["face"], roll["dice"], self._ledger.rules["wild_ones"])
        if verdict["event"] == "spot-on":
            _require(verdict, seat=moves[0]["seat"], count=count, exact=count == bid["count"])
        else:
            lie = count < bid["count"]
            _require(verdict, accused=bid["seat"], challenger=moves[0]["seat"], count=count, lie=lie)
        return True

    def _settle(self, end: str) -> None:
        if self._cause:
            self.wrong[self._of_game, self._cause, end] += 1
        self._cause, self.disputed = None, False


def _require(verdict: Told, **fields: object) -> None:
    if any(verdict.get(field) != value for field, value in fields.items()):
        raise Broken("verdict", f"{verdict} should have {fields}")
