"""Where the cards really are. They move when the table has stored a move, whatever it has read."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from evenings.checker import rules
from evenings.checker.ledger import Broken, Ledger, Told

HAND = 5


class Card(NamedTuple):
    uid: str
    deck: str
    face: str


class TrueCards:
    def __init__(
        self,
        ledger: Ledger,
        liars_deck: Sequence[Card],
        devil: Card,
        colours: Mapping[int, Sequence[Card]],
        rng: random.Random,
    ) -> None:
        self._ledger, self._deck, self._devil, self.colours, self._rng = (
            ledger,
            liars_deck,
            devil,
            colours,
            rng,
        )
        self.box = [*liars_deck, devil, *(card for deck in colours.values() for card in deck)]
        self.hands: dict[int, list[Card]] = {}
        self.chosen: list[Card] = []  # by the seat on turn in Liar's Deck, which is about to play them
        self.pile: list[tuple[int, list[Card]]] = []
        self.set_aside: set[str] = set()  # the ids of the house's cards

    @property
    def is_played_aloud(self) -> bool:
        return self._ledger.plays_are_spoken

    def deck_of(self, seat: int) -> list[Card]:
        """In Why You Lying!, without the score cards that it has paid."""
        cards = list(self.colours[seat])
        for paid in (paid for paid in self._ledger.events("paid") if paid["loser"] == seat):
            cards.remove(next(card for card in cards if card.face == paid["card"]))
        return cards

    def cards_of(self, header: Told) -> list[Card]:
        """Those of Liar's Deck that such a game may use."""
        devil = [self._devil] if header["rules"].get("devil") else []
        return [*self._deck[: 20 if len(header["seats"]) <= 4 else 40], *devil]

    def follow(self, entry: Told) -> None:
        move, kinds = entry.get("move", {}), {event["event"] for event in entry.get("events", ())}
        if entry["type"] == "dealt":
            self.hands |= {int(s): _taken(faces, self._pack(int(s))) for s, faces in entry["hands"].items()}
        elif self._ledger.game == "why-you-lying":
            # Nobody here bids by their hand, so real hands are drawn when they are first needed.
            if move.get("do") == "challenge":
                self._draw_hands()
        elif self._ledger.game == "liars-deck":
            if kinds & {"round", "dealt-again"}:
                self._deal()
            elif entry["type"] == "house-dealt":
                # Nobody turns its cards over, so those that were read are the ones that it has.
                self.hands[entry["seat"]] = [Card(t["uid"], t["deck"], t["card"]) for t in entry["tags"]]
                self.set_aside |= {tag["uid"] for tag in entry["tags"]}
            elif move.get("do") == "play":
                if move["seat"] in self._ledger.dealt_to:
                    self.chosen = _taken(move["cards"], self.hands[move["seat"]])
                self._play(move["seat"])
            elif "accused" in move:
                self._own_up(move["accused"])
            elif entry["type"] == "taken-back":
                for seat, cards in (self.pile.pop() for _ in self._ledger.plays_taken_back):
                    self.hands[seat] += cards
            self.chosen = []

    def _pack(self, seat: int) -> list[Card]:
        is_shared = self._ledger.game == "liars-deck"
        return self.cards_of(self._ledger.header) if is_shared else self.deck_of(seat)

    def _draw_hands(self) -> None:
        """Half of the time they are the best of many draws at coming close to the bid."""
        ledger, rng = self._ledger, self._rng
        bids = [entry["move"] for entry in ledger.since_the_deal() if entry["move"]["do"] == "bid"]
        decks = {seat: self.deck_of(seat) for seat in ledger.living if seat not in ledger.dealt_to}
        dealt = {seat: self.hands[seat] for seat in ledger.living if seat not in decks}

        def distance(hands: Mapping[int, list[Card]]) -> float:
            found = rules.of_the_hands(
                [card.face for hand in hands.values() for card in hand], bids, ledger.rules
            )
            over, total_over = (found.get(part, 0) - bids[-1].get(part, 0) for part in ("count", "total"))
            return float(abs(over + 0.4) + abs(total_over + 1) / 8)

        draws = range(rng.choice((1, 40)))
        self.hands = min(
            (dealt | {s: rng.sample(deck, HAND) for s, deck in decks.items()} for _ in draws), key=distance
        )

    def _deal(self) -> None:
        ledger = self._ledger
        cards = [card for card in self.cards_of(ledger.header) if card != self._devil]
        if ledger.rules["devil"] and len(ledger.living) >= 3:
            table_card = next(ledger.events("round"))["table_card"]
            cards[[card.face for card in cards].index(table_card)] = self._devil
        self._rng.shuffle(cards)
        self.hands = {seat: cards[HAND * at :][:HAND] for at, seat in enumerate(ledger.living)}
        self.pile, self.set_aside = [], set()

    def _own_up(self, seat: int) -> None:
        """The table hears nothing of a spoken play before it is called, so that is when it is made up."""
        if not self.hands[seat]:
            self._deal()
        table_card, hand, rng = next(self._ledger.events("round"))["table_card"], self.hands[seat], self._rng
        true = [card for card in hand if card.face in (table_card, "joker")]
        among = true if true and rng.random() < 0.5 else hand
        cards = rng.sample(among, min(rng.choice((1, 1, 2, 2, 3)), len(among)))
        self.chosen = [card for card in cards if card.face == "devil"] or cards
        self._play(seat)

    def _play(self, seat: int) -> None:
        """If a slip has made the play before any card was chosen, the player owns up to one."""
        cards = self.chosen or self.hands[seat][:1]
        self.hands[seat] = list((Counter(self.hands[seat]) - Counter(cards)).elements())
        self.pile.append((seat, cards))


def _taken(faces: Sequence[str], cards: Sequence[Card]) -> list[Card]:
    if Counter(faces) - Counter(card.face for card in cards):
        raise Broken("verdict", f"{faces} are put down by a seat that has only {cards}")
    left = list(cards)
    return [left.pop([card.face for card in left].index(face)) for face in faces]
