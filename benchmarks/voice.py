"""How many of the barkeeper's bids and verdicts an outside ear understands.

    python -m benchmarks.voice EARS_PYTHON [VOICE]... [--lines N] [--seed N]

A line counts only if its transcript has the event's numbers, cards and outcome, in order, and no others.
What it should have is worked out from the event, and not from the line's words.
"""

import argparse
import random
import re
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from typing import Any

from benchmarks.house_players import _no_choice
from engine import liars_deck, liars_dice
from engine.game import Event, Round, Verdict
from engine.liars_deck import DealtAgain, Play
from engine.record import new_header
from engine.why_you_lying import game as animals
from engine.why_you_lying.game import Reveal
from firmware_host.cli.terminal import hosts_state
from firmware_host.config import ESPEAK
from firmware_host.daemon.extras import lines_of
from firmware_host.games import GAMES
from firmware_host.languages import language
from firmware_host.model.match import Match
from firmware_host.outputs.voice import sounds, speech
from firmware_host.outputs.voice.barkeeper import Speaking

NAMES = ("Ann", "Bob", "Cleo", "Dev", "Eva", "Finn")
TARGET = 0.95

_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_NUMBERS = {word: number for number, word in enumerate(_UNITS.split())}
_TENS = dict(
    zip(["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"], count(20, 10))
)
_THINGS = "queen king ace joker devil mascot rabbit chicken fish spider cricket wing leg truth lie"

#: No bid or verdict has these words, and nobody could hear the difference.
_HOMOPHONES = {"won": "one", "to": "two", "too": "two", "for": "four", "ate": "eight"}
_KNOWN: dict[str, int | str] = {**_NUMBERS, **_TENS, **{thing: thing for thing in _THINGS.split()}}

Facts = list[int | str]


def _words_in(text: str) -> Facts:
    """Figures and words for a number are alike, as are singular and plural."""
    words: Facts = []
    last = ""
    for word in re.findall(r"\d+|[a-z]+", text.lower().replace("lying", "lie")):
        stems = (word, word.removesuffix("s"), word.removesuffix("es"))
        if 0 < _NUMBERS.get(word, 0) < 10 and last in _TENS:
            words[-1] = int(words[-1]) + _NUMBERS[word]
        elif word == "hundred" and last in _NUMBERS:
            words[-1] = 100 * int(words[-1])
        else:
            words.append(
                int(word) if word.isdecimal() else next((_KNOWN[s] for s in stems if s in _KNOWN), word)
            )
        last = word
    return _with_hundreds_joined(words)


def _with_hundreds_joined(words: Facts) -> Facts:
    joined: Facts = []
    for word in words:
        back = 2 if joined[-1:] == ["and"] else 1
        if isinstance(word, int) and word < 100 and joined[-back:][:1] in ([100], [200]):
            joined[-back:] = [int(joined[-back]) + word]
        else:
            joined.append(word)
    return joined


def _as_it_sounds(transcript: str) -> str:
    return re.sub(r"\w+", lambda word: _HOMOPHONES.get(word[0].lower(), word[0]), transcript)


def facts_in(transcript: str) -> Facts:
    return [word for word in _words_in(transcript) if isinstance(word, int) or word in _KNOWN]


def facts_of(event: Event, table_card: str | None) -> Facts:
    def sums(bid: liars_dice.BidMade | animals.BidMade, count: int, total: int | None = None) -> Facts:
        if isinstance(bid, liars_dice.BidMade):
            return [count, bid.face]
        limbs: Facts = [total or 0, bid.kind.removesuffix("s")] if bid.kind else []
        return [count, bid.animal, *limbs]

    match event:
        case liars_deck.Played(count=count):
            return [count, str(table_card)]
        case liars_dice.BidMade():
            return sums(event, event.count)
        case animals.BidMade():
            return sums(event, event.count, event.total) + ["lie"] * event.why_you_lying
        case liars_dice.Verdict(bid=bid):
            found = sums(bid, bid.count) + sums(bid, event.count)
        case animals.Verdict(bid=made):
            found = sums(made, made.count, made.total) + sums(made, event.count, event.total)
        case liars_deck.Verdict(cards=cards):
            found = [fact for card, number in Counter(cards).items() for fact in (number, card)]
        case _:
            raise ValueError(f"{event} is not among the events that the benchmark says.")
    return [*found, "lie" if event.lie else "truth"]


def _events(name: str, rng: random.Random) -> Iterator[tuple[Event, Match]]:
    """Of game after game between three to six of the house's players."""
    game, mind = GAMES[name], GAMES[name].bots().by_strength["regular"]
    while True:
        seats = dict(enumerate(NAMES[: rng.randint(3, 6)], 1))
        meta = {"names": {str(seat): name for seat, name in seats.items()}}
        header = new_header(game.engine, seats, game.engine.rules(), meta)
        match, hands = Match.begin(game, header), {seat: list[Any]() for seat in seats}
        while not match.over:
            sight: Any = match.sight
            if sight.phase == "reveal":
                move: Any = next(Reveal(s, tuple(hands[s])) for s in sight.living if s not in sight.hands)
            elif (move := _no_choice(name, match.state, hands, rng)) is None:
                move = mind(match.seen_by(sight.turn).sight, hands[sight.turn], match.told, rng)
            for card in move.cards if isinstance(move, Play) else ():
                hands[move.seat].remove(card)
            match, events = match.after(move)
            yield from ((event, match) for event in events)
            if any(isinstance(event, Round | DealtAgain) for event in events):
                hands = _deal(match.sight, rng)


def _deal(sight: Any, rng: random.Random) -> dict[int, list[Any]]:
    if hasattr(sight, "decks"):
        return {seat: rng.sample(list(Counter(sight.decks[seat]).elements()), 5) for seat in sight.seats}
    cards = list(Counter(getattr(sight, "deck", {})).elements())
    rng.shuffle(cards)
    return {seat: cards[5 * at : 5 * at + 5] for at, seat in enumerate(sight.seats)}


def script(lines: int, seed: int) -> list[tuple[list[str], Facts]]:
    """As many from each game, half of them verdicts, picked from ten times as many."""
    rng, speaking, picked = random.Random(seed), Speaking(lines_of, language()), []
    claims = liars_deck.Played, liars_dice.BidMade, animals.BidMade
    parts = [(game, kinds) for game in GAMES for kinds in (claims, (Verdict,))]
    for at, (game, kinds) in enumerate(parts):
        wanted = len(range(at, lines, len(parts)))
        told = (each for each in _events(game, rng) if isinstance(each[0], kinds))
        for event, match in rng.sample(list(islice(told, 10 * wanted)), wanted):
            facts = facts_of(event, getattr(match.sight, "table_card", None))
            picked.append((speaking.of(event, game, match.position), facts))
    return picked


def measure(voice: str, ear: str, lines: list[tuple[list[str], Facts]]) -> str:
    hosts_state().mkdir(parents=True, exist_ok=True)
    speak, breath = speech.load(voice, "en", hosts_state()), bytes(sounds.RATE // 6 * 2)
    began = time.monotonic()
    spoken = [breath.join(map(speak, words)) for words, _ in lines]
    pace = (time.monotonic() - began) / sum(map(sounds.seconds, spoken))
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{number}.wav") for number in range(len(spoken))]
        for file, sound in zip(files, spoken, strict=True):
            file.write_bytes(sounds.as_wav(sound))
        heard = subprocess.check_output([ear, "-P", Path(__file__).with_name("ear.py"), *files], text=True)
    spelt = right = 0
    for (words, facts), transcript in zip(lines, heard.splitlines(), strict=True):
        spelt += facts_in(transcript) == facts
        right += (is_right := facts_in(_as_it_sounds(transcript)) == facts)
        if not is_right:
            print(f"{voice} said: {' '.join(words)}\n    heard: {transcript}", flush=True)
    verdict = "met" if right >= TARGET * len(lines) else "**missed**"
    return f"| {voice} | {right / len(lines):.1%} | {verdict} | {spelt / len(lines):.1%} | {pace:.3f} s |"


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("ear")
    parser.add_argument("voices", nargs="*", default=[speech.PIPERS_VOICES["en"], ESPEAK])
    parser.add_argument("--lines", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    rows = [measure(voice, asked.ear, script(asked.lines, asked.seed)) for voice in asked.voices]
    print("| voice | understood | 95% | without homophones | to make a second of speech |")
    print("|---|---|---|---|---|", *rows, sep="\n")
