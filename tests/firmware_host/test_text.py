"""Users' files as text."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from firmware_host import Fault
from firmware_host.text import read_text

LINE = st.text(st.characters(exclude_categories=("Cc", "Cs", "Cf")), max_size=12)


def read(data):
    return read_text("cards.csv", "card list", 2, data)


@given(LINE, st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
@example("Даша1", "utf-8")  # noqa: RUF001
def test_unicode_is_never_read_as_anything_else(deck, encoding):
    text = f"uid,deck,card\n04A1B2C3D4E501,{deck},queen\n"
    assert read(text.replace("\n", "\r\n").encode(encoding)) == text


@pytest.mark.parametrize("deck", ["grün", "grün2", "Ñandú 5 €"])
def test_what_excel_saves_in_western_europe_is_read(deck):
    assert read(f"uid;deck;card\r\n9EB36E66;{deck};fish".encode("cp1252")).endswith(f";{deck};fish")


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_with_no_mark_is_refused_by_name(encoding):
    with pytest.raises(Fault, match=r"UTF-16 with no byte order mark.*Save the card list as UTF-8"):
        read("uid,deck,card".encode(encoding))
