from itertools import combinations
from string import ascii_uppercase, digits

import pytest
from PIL import Image, ImageChops

from firmware_host.games import GAMES
from firmware_host.games.why_you_lying.pictures import ANIMAL
from firmware_host.model.view import Standing, View
from firmware_host.outputs.lettering import HEADLINES, drawn, text, trimmed
from firmware_host.storage import repair
from tests import gallery
from tests.every_game import variants_of
from tests.legibility import missing_from
from tests.table import Table, liars_deck


def test_every_screen_is_as_its_picture_in_the_docs(a_pis_fonts):
    kept = {file.stem: Image.open(file).convert("1").tobytes() for file in gallery.FOLDER.glob("*.png")}
    now = {name: gallery.framed(pixels).tobytes() for name, pixels in gallery.screens().items()}
    changed = sorted(name for name in kept | now if kept.get(name) != now.get(name))
    assert not changed, "run `make screens`, and look at these before you commit them"


def test_any_two_animals_differ_in_a_quarter_of_their_pixels():
    for one, other in combinations(map(drawn, ANIMAL.values()), 2):
        assert one.size == (20, 20)
        assert ImageChops.logical_xor(one, other).histogram()[255] >= 100


@pytest.mark.parametrize("size", HEADLINES)
def test_every_capital_and_figure_is_at_least_nine_pixels_high(size):
    assert min(trimmed(text(letter, size)).height for letter in ascii_uppercase + digits + "ÉÖÅЯΩ") >= 9


def test_a_space_is_much_wider_than_the_gap_between_letters():
    assert text("1 ace").width - text("1ace").width >= 3


def test_no_screen_loses_a_word_or_a_picture():
    lost = {name: missing_from(view, gallery.contents_of(view)) for name, view in gallery.views().items()}
    assert {name: words for name, words in lost.items() if words} == {}


def test_a_word_that_is_cut_off_is_noticed():
    assert missing_from(View(Standing(1, "Ann"), headline=("Fine",), details=(("W" * 20,),))) == ["W" * 20]


@pytest.mark.parametrize("news", [repair.WENT_BACK, repair.PARTLY_LOST, repair.STARTED_EMPTY])
def test_bad_news_is_told_whole(news):
    table = Table()
    table.persistence.settings.save_news(news)
    table.power_cut(play_on=False)
    assert (table.views[1].paragraph, missing_from(table.views[1])) == (news, [])


def test_every_option_and_every_mix_of_them_is_told_whole():
    table = Table()
    table.ok(2)
    for game, variant in [(each, mix) for each in GAMES.values() for mix in variants_of(each)]:
        offer = table.setup.offer(game).having(cards="tagged", **variant)
        while table.referee.table().lobby.offer != offer:
            table.do(table.player(2).get_ready_for(offer, [2]))
    shown = {cue.view for _, cue in table.played if hasattr(cue, "view")}
    meanings = {
        m for game in GAMES.values() for each in game.settings.values() for _, m in each.values.values()
    }
    assert meanings <= {line[0] for view in shown for line in view.details}
    assert [view for view in shown if missing_from(view)] == []


def test_the_longest_names_push_nothing_off_a_screen():
    table = liars_deck(6, names=[f"{letter}wilhelmina Wolkenstein" for letter in "MWBCDE"])
    del table.played[:]
    table.console("press 3 ok", "press 3 liar")
    table.play(1, "queen", "queen", "queen")
    table.liar(6)
    table.ok(6)
    assert [cue.view for _, cue in table.played if hasattr(cue, "view") and missing_from(cue.view)] == []
