"""Every screen that the gallery, whole games and stray presses reach, in each language."""

import random
import re
from functools import cache

import pytest
from msgspec.structs import replace

from firmware_host.games import GAMES
from firmware_host.languages import language
from firmware_host.model.cues import Show
from firmware_host.model.view import Marked, Standing, View
from firmware_host.outputs.words import in_language, in_words
from tests import gallery
from tests.legibility import left_out_of, missing_from
from tests.made_up_language import MADE_UP, left_in_english
from tests.table import NAMES, Table
from tools.languages import TRANSLATED

ADDRESS = "http://192.168.1.20:8080/join#abcdefgh"
_OTHER_NAMES = ("Bea", "Cy", "Ren", "Deck", "Tipsy", "Barfly", "Shark")  # of players, and of a deck
VARIANTS = [
    ("liars-deck", 2, {"after_survival": "redeal-next-opens"}),
    ("liars-deck", 6, {"devil": True}),
    ("liars-deck", 2, {"plays": "spoken"}),
    ("liars-deck", 6, {"plays": "spoken", "devil": True}),
    ("why-you-lying", 2, {}),
    ("why-you-lying", 6, {}),
    ("why-you-lying", 2, {"bidding": "spoken"}),
    ("why-you-lying", 6, {"bidding": "spoken", "easy": True}),
    ("liars-dice", 2, {}),
    ("liars-dice", 6, {"wild_ones": True, "spot_on": True}),
]


def shown_by(table):
    return [cue.view for _, cue in table.played if isinstance(cue, Show)]


def of_whole_games():
    for game, seats, variant in VARIANTS:
        table = Table(seats, seed=seats, quick=seats == 6).start_by_console(game, **variant)
        table.play_out(random.Random(seats))
        table.wait(15)
        assert table.events("won")
        yield from shown_by(table)


def of_stray_presses():
    """They find the refusals, and the corners of the menus."""
    for seed, game in enumerate([None, None, *GAMES, *GAMES]):
        table, rng = Table(3, quick=seed % 2 == 1, phones="menu"), random.Random(seed)
        if game:
            table.start_by_console(game)
        for _ in range(250):
            seat, button = rng.randint(1, 3), rng.choice(["next", "next", "ok", "ok", "liar", "card", "menu"])
            if button == "card":
                table.tap(seat, rng.choice(table.box))
            elif button == "menu":
                table.menu(seat)
                for _ in range(rng.randrange(12)):
                    table.press(seat, "next")
                table.ok(seat)
            else:
                table.press(seat, button)
            table.watch()
        yield from shown_by(table)


def likeness(view):
    """Screens that differ only in their figures, their dice and who is named are tried once."""
    words = re.sub(r"\d", "0", re.sub("<[^>]*>", "<>", in_words(view)))
    return re.sub("|".join(NAMES), "", words), view.fact, len(view.others), bool(view.picture), view.green


@cache
def every_screen():
    drawn = [view for name, view in gallery.views().items() if name != "bad-config"]  # that is for the owner
    views = (*of_stray_presses(), *of_whole_games(), *drawn)
    return list({likeness(view): view for view in views if view.brightness != "blank"}.values())


def faults_of(view, code):
    said = in_language(view, language(code))
    lost = left_out_of(said, ADDRESS)
    return [*missing_from(said, ADDRESS), *(lost and lost - left_out_of(view, ADDRESS))]


@pytest.mark.parametrize("code", TRANSLATED)
@pytest.mark.slow
def test_nothing_is_cut_off_or_left_out_that_english_shows(code):
    faults = {in_words(in_language(view, language(code))): faults_of(view, code) for view in every_screen()}
    assert len(faults) > 500
    assert {words: fault for words, fault in faults.items() if fault} == {}


def test_what_gives_way_to_longer_words_is_noticed():
    view = gallery.views()["deck-turn"]
    assert left_out_of(view) == set()
    assert left_out_of(replace(view, prompt="word " * 8)) == {"others", "picture"}
    assert left_out_of(replace(view, fact="A FACT THAT IS FAR TOO LONG FOR IT")) == {"name", "fact"}


def bypassing_the_catalogue(view):
    said = in_language(view, MADE_UP)
    marks = [each.marks for each in (said.me, *said.others)]
    words = f"{said.fact} {in_words(replace(said, details=(*said.details, *marks)))}"
    words = re.sub(r"<[^<>|]*>|\b[0-9A-F]{8,}\b|pn532|rdm6300|parallax", "", words)  # pictures, ids and readers
    return [word for word in left_in_english(words, "NEXT", "OK", "LIAR", *NAMES, *_OTHER_NAMES) if len(word) > 1]


def test_no_words_bypass_the_catalogue():
    found = {word: in_words(view) for view in every_screen() for word in bypassing_the_catalogue(view)}
    assert found == {}


def test_words_that_bypass_the_catalogue_are_noticed():
    view = View(Standing(1, "Ann"), fact="Here", headline=(Marked("there"),), buttons=(("hold OK", "go"),))
    assert bypassing_the_catalogue(view) == ["Here", "there", "go"]
