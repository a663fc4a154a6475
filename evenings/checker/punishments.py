"""Whoever lost a verdict is punished once, nobody else is, and the hammer falls at most once for a pull."""

from evenings.checker.ledger import Broken, Ledger, Told

_FATAL_DRINK = 2


class Punishments:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._owing: list[int] = []
        self._may_be_spared: list[int] = []  # by the Devil, if they hold no cards
        self._falls: tuple[str, ...] = ()  # the ways in which it may, next

    def stored(self, entry: Told) -> None:
        if entry["type"] == "began" or any(
            each["move"]["do"] == "reveal" for each in self._ledger.taken_back
        ):
            self._owing = []
        for event in entry.get("events", ()):
            match event["event"]:
                case "verdict" | "spot-on":
                    self._sentence(event)
                case "shot" | "poisoned":
                    self._punish(event["seat"], event)
                    self._fire(event)
                case "paid":
                    self._punish(event["loser"], event)
                case "left":
                    self._owing = []
                case "round" | "played" | "bid" | "won" if set(self._owing) - set(self._may_be_spared):
                    raise Broken("punishment", f"the game goes on, and {self._owing} went unpunished")
                case "round":
                    self._owing = []

    def hammer(self, position: str) -> None:
        if position == "cock":
            return
        if position not in self._falls:
            raise Broken("punishment", f"the hammer falls with a {position}, for no such pull")
        self._falls = ()

    def restarted(self) -> None:
        self._falls = ()

    def _sentence(self, verdict: Told) -> None:
        living, self._may_be_spared = self._ledger.living, []
        if verdict["event"] == "spot-on":
            self._owing = [seat for seat in living if (seat != verdict["seat"]) == verdict["exact"]]
        elif verdict.get("cards") == ["devil"]:
            self._owing = [seat for seat in living if seat != verdict["accused"]]
            self._may_be_spared = [seat for seat in living if seat != verdict["challenger"]]
        else:
            self._owing = [verdict["accused" if verdict["lie"] else "challenger"]]

    def _punish(self, seat: int, event: Told) -> None:
        if seat not in self._owing:
            raise Broken("punishment", f"{event}, though only {self._owing} had yet to be punished")
        self._owing.remove(seat)

    def _fire(self, event: Told) -> None:
        ledger, seat = self._ledger, event["seat"]
        start, so_far = ledger.moves[0]["move"], sum(e["seat"] == seat for e in ledger.events(event["event"]))
        fatal = start["bullets"][ledger.seats.index(seat)] if "bullets" in start else _FATAL_DRINK
        if event["dead"] != (so_far == fatal):
            raise Broken("punishment", f"{event} is number {so_far}, and number {fatal} is fatal")
        self._falls = ("bang", "click") if event["dead"] else ("click",)  # family mode has no bang
