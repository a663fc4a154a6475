from functools import cache
from io import BytesIO

import pytest
from babel.messages.catalog import Message
from babel.messages.extract import extract
from babel.messages.mofile import read_mo
from babel.messages.pofile import read_po

from engine.phrases import ngettext
from firmware_host.languages import language
from firmware_host.outputs.font import rows_of
from firmware_host.outputs.scripts import undrawable
from firmware_host.web.translation import PAGE_MESSAGES
from tools.languages import (
    TRANSLATED,
    brought_up_to_date,
    fault_of,
    faults,
    files_of,
    for_the_pages,
    in_the_source,
    po_file,
)
from tools.page_messages import NOTE, in_a_script

source = cache(in_the_source)


@cache
def kept(code):
    return read_po(BytesIO(po_file(code).read_bytes()))


def contents(catalogue):
    return {(each.context, each.id): each.string for each in catalogue if each.id}


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_catalogue_has_the_messages_of_the_source_and_is_compiled(code):
    assert contents(kept(code)).keys() == contents(source()).keys(), "run `make languages`"
    mo = po_file(code).with_suffix(".mo")
    compiled = files_of(code, brought_up_to_date(code, source()))[mo]
    now, before = (
        [(m.id, m.string) for m in read_mo(BytesIO(each)) if m.id] for each in (compiled, mo.read_bytes())
    )
    assert now == before, "run `make languages`"


def test_the_pages_list_of_messages_is_that_of_the_source():
    assert PAGE_MESSAGES.read_text("utf-8") == for_the_pages(source()), "run `make languages`"


def test_a_scripts_messages_are_found_however_they_are_wrapped_or_nested():
    script = b"""
        // Translators: a note
        // of two lines.
        const cards = ngettext(
          "{n} card",
          "{n} cards",
          Math.max(n, 1),
        );
        const turn = n < 2 && `it's ${_("{name} is {how}", { name, how: pgettext("a seat is", "free") })}`;
        pgettext(game, "not a message");
    """
    assert list(extract(in_a_script, BytesIO(script), comment_tags=[NOTE], strip_comment_tags=True)) == [
        (4, ("{n} card", "{n} cards"), ["a note", "of two lines."], None),
        (9, "{name} is {how}", [], None),
        (9, "free", [], "a seat is"),
    ]


@pytest.mark.parametrize("code", TRANSLATED)
def test_every_message_is_translated(code):
    assert faults(kept(code)) == []


@pytest.mark.parametrize(
    ("message", "fault"),
    [
        (Message("Hello {name}", ""), "not translated"),
        (Message(("{n} ace", "{n} aces"), ("{n} as", "")), "not translated"),
        (Message("Hello {name}", "Hola {name}", flags=["fuzzy"]), "fuzzy"),
        (Message("Hello {name}", "Hola {nombre}"), "no others: {name}"),
        (Message("Hello {name}", "Hola"), "no others: {name}"),
        (Message("Hello {name}", "Hola {name"), "a brace"),
    ],
)
def test_a_translators_slip_is_named(message, fault):
    assert fault in fault_of(message)


def letters_for_the_screens(code):
    on_a_page = ("firmware_host/web/", "firmware_host/simulation/")
    messages = (m for m in kept(code) if not all(file.startswith(on_a_page) for file, _ in m.locations))
    return set("".join("".join(each.string) for each in messages)) - set(" {}")


@pytest.mark.parametrize("code", TRANSLATED)
def test_no_glyph_is_missing(code, a_pis_fonts):
    assert undrawable("".join(letters_for_the_screens(code))) == ""


@pytest.mark.parametrize("code", ["es", "de"])
def test_spanish_and_german_need_no_font_but_our_own(code):
    assert {letter for letter in letters_for_the_screens(code) if not rows_of(letter)} == set()


@pytest.mark.parametrize(
    ("code", "said"), [("es", "una reina, 2 reinas"), ("de", "eine Dame, 2 Damen"), ("zh", "1张Q, 两张Q")]
)
def test_a_count_takes_the_plural_of_its_language(code, said):
    assert ", ".join(language(code).say(ngettext("{n} queen", "{n} queens", n)) for n in (1, 2)) == said
