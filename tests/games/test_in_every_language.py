"""Every screen that the gallery, whole games and stray presses reach, in each language."""

import random
import re
from collections import defaultdict
from contextlib import closing
from functools import cache

import pytest
from babel.messages.pofile import read_po
from msgspec.structs import replace

from firmware_host.games import GAMES
from firmware_host.languages import LANGUAGES, language
from firmware_host.model.cues import Display
from firmware_host.model.view import Marked, Standing, View
from firmware_host.outputs.oled import draw
from firmware_host.outputs.words import in_language, in_words
from firmware_host.simulation.board import SimulatedBoard, table_for
from firmware_host.simulation.players import enrol_every_card
from firmware_host.storage.folder import open_state
from tests import gallery
from tests.house import HouseTable
from tests.legibility import left_out_of, missing_from
from tests.made_up_language import MADE_UP, left_in_english
from tests.properties import cases, is_a_campaign
from tests.table import NAMES, Table, WiredTable
from tools.languages import TRANSLATED, po_file

# Of players, a deck and a Wi-Fi.
_OTHER_NAMES = ("Bea", "Cy", "Ren", "Deck", "Tipsy", "Barfly", "Shark", "Smiths")
VARIANTS = [
    ("liars-deck", 2, {"after_survival": "redeal-next-opens"}),
    ("liars-deck", 6, {"devil": True}),
    ("liars-deck", 2, {"plays": "spoken"}),
    ("liars-deck", 6, {"plays": "spoken", "devil": True}),
    ("why-you-lying", 2, {}),
    ("why-you-lying", 6, {}),
    ("why-you-lying", 2, {"bidding": "spoken"}),
    ("why-you-lying", 6, {"bidding": "spoken", "easy": True}),
    ("liars-deck", 3, {"cards": "plain", "devil": True}),
    ("liars-deck", 3, {"cards": "dealt"}),
    ("why-you-lying", 2, {"cards": "plain"}),
    ("why-you-lying", 3, {"cards": "dealt"}),
    ("liars-dice", 2, {}),
    ("liars-dice", 6, {"wild_ones": True, "spot_on": True}),
]


def shown_by(table):
    return [cue.view for _, cue in table.played if isinstance(cue, Display)]


def of_whole_games():
    for game, seats, variant in VARIANTS:
        table = Table(seats, seed=seats).start_by_console(game, **variant)
        table.play_out(random.Random(seats))
        table.wait(15)
        assert table.events("won")
        yield from shown_by(table)


def against_the_house():
    for game in GAMES:
        table = HouseTable(3, seed=3).seat_the_house({2: "tipsy", 3: "regular"})
        table.start(game, [1])
        table.play_out(random.Random(1))
        yield from shown_by(table)


def with_long_names():
    names = ["Wilhelmina Wolkenstein", "张麗華張麗華张麗華", "Maximiliana Mummelmann"]
    for game, _, variant in VARIANTS[:: cases(2, sample=8)]:
        table = Table(3, names=names).start_by_console(game, **variant)
        table.play_out(random.Random(0), until=lambda table=table: len(table.events("verdict")) > 1)
        yield from shown_by(table)


def of_stray_presses():
    """They find the refusals, and the corners of the menus."""
    for seed, game in enumerate([None, None, *GAMES, *GAMES]):
        table, rng = Table(3, phones="menu"), random.Random(seed)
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


def unlike(views):
    return list({likeness(view): view for view in views if view.brightness != "blank"}.values())


def every_screen():
    """Or, outside a campaign, a sample of those in the docs."""
    drawn = [view for name, view in gallery.views().items() if name != "bad-config"]  # that is for the owner
    if not is_a_campaign():
        return random.Random(0).sample(unlike(drawn), 30)
    return unlike((*of_stray_presses(), *of_whole_games(), *against_the_house(), *drawn))


left_out_in_english = cache(left_out_of)


def faults_of(view, code):
    said, contents = in_language(view, language(code)), gallery.contents_of(view)
    lost = left_out_of(said, contents)
    return [*missing_from(said, contents), *(lost and lost - left_out_in_english(view, contents))]


def test_no_screen_bypasses_the_catalogue_or_loses_anything_that_english_shows():
    """In one test, since it is the playing that takes the time."""
    views = every_screen()
    assert len(views) > cases(500, sample=20)
    assert {word: in_words(view) for view in views for word in bypassing_the_catalogue(view)} == {}
    faults = ((code, view, faults_of(view, code)) for code in TRANSLATED for view in views)
    assert {in_words(in_language(view, language(code))): lost for code, view, lost in faults if lost} == {}


@pytest.mark.usefixtures("a_pis_fonts")
def test_a_game_plays_on_emulated_screens_with_a_language_at_each_seat(stack, tmp_path):
    config = table_for(len(LANGUAGES))
    seats = tuple(replace(seat, language=code) for seat, code in zip(config.seat, LANGUAGES, strict=True))
    config, database = replace(config, seat=seats), stack.enter_context(open_state(tmp_path))
    enrol_every_card(database, len(seats))
    board = stack.enter_context(closing(SimulatedBoard(config)))
    table = WiredTable(config, board, database, random.Random(1), fast=True)
    stack.callback(table.daemon.close)
    table.daemon.open()
    table.start("liars-deck", list(config.seats))
    table.play_out(random.Random(1))
    assert table.referee.table().position.sight.winner
    assert table.daemon.board.bus.wait_until_current(60)
    for seat, code in config.languages.items():
        view = table.referee.seat(seat).view
        on_the_glass = board.screen(seat).tobytes()
        assert [
            c for c in LANGUAGES if draw(in_language(view, language(c))).image.tobytes() == on_the_glass
        ] == [code]


def test_long_names_cut_nothing_off_in_any_language():
    said = [in_language(view, language(code)) for view in unlike(with_long_names()) for code in TRANSLATED]
    assert {in_words(view): cut for view in said if (cut := missing_from(view))} == {}


@pytest.mark.parametrize("code", TRANSLATED)
def test_any_refusal_or_news_fits_as_a_notice(code):
    """For those that no game above happens to reach."""

    def is_cut(words):
        notice = words.format_map(defaultdict(lambda: "Cleo"))
        return missing_from(
            View(Standing(1, "Ann"), notice=notice, prompt="One row", buttons=(("OK", "two"),))
        )

    tellers = ("engine/", "firmware_host/referee/", "firmware_host/model/", "firmware_host/storage/")
    with po_file(code).open("rb") as file:
        told = [
            each for each in read_po(file) if any(place.startswith(tellers) for place, _ in each.locations)
        ]
    assert len(told) > 200
    assert [m.string for m in told if not m.pluralizable and is_cut(m.string) and not is_cut(m.id)] == []


def test_what_gives_way_to_longer_words_is_noticed():
    view = gallery.views()["deck-turn"]
    assert left_out_of(view) == set()
    assert left_out_of(replace(view, prompt="word " * 6)) >= {"others"}
    assert left_out_of(replace(view, headline=("Too wide for a card",))) >= {"picture"}
    assert left_out_of(replace(view, fact="A FACT THAT IS FAR TOO LONG FOR IT")) == {"name", "fact"}


def bypassing_the_catalogue(view):
    said = in_language(view, MADE_UP)
    marks = [each.marks for each in (said.me, *said.others)]
    words = f"{said.fact} {in_words(replace(said, details=(*said.details, *marks)))}"
    words = re.sub(
        r"<[^<>|]*>|\b[0-9A-F]{8,}\b|pn532|rdm6300|parallax", "", words
    )  # pictures, ids and readers
    return [
        word for word in left_in_english(words, "NEXT", "OK", "LIAR", *NAMES, *_OTHER_NAMES) if len(word) > 1
    ]


def test_words_that_bypass_the_catalogue_are_noticed():
    view = View(Standing(1, "Ann"), fact="Here", headline=(Marked("there"),), buttons=(("hold OK", "go"),))
    assert bypassing_the_catalogue(view) == ["Here", "there", "go"]
