"""What each seat gets: a mat for its pad, and labels for its buttons. A name may be empty."""

from collections.abc import Mapping

from firmware_host.printing.deck import HIGH, TAG, WIDE
from firmware_host.printing.fonts import BOLD, is_western, lettered
from firmware_host.printing.outlines import draw_name
from firmware_host.printing.sheets import BLUE, CREAM, FAINT, GOLD, GREEN, GREY, RED, WHITE, Pen, Sheets

_MAT, _MATS_TO_A_SHEET = (93.0, 120.0), 4
_LABEL = 22.0, 13.0  # three fit along a panel's board
_BUTTONS = {"NEXT": BLUE, "OK": GREEN, "LIAR": RED}


def mats(names: Mapping[int, str], shared: bool, paper: str) -> bytes:
    """`shared` adds one for a reader that serves every seat."""
    wanted = [(f"Seat {seat}", lettered(name)) for seat, name in names.items()]
    wanted += [("Liar's Table", "Everybody's pad")] * shared
    sheets = Sheets("pad mats", paper)
    for first in range(0, len(wanted), _MATS_TO_A_SHEET):
        with sheets.sheet():
            here = wanted[first : first + _MATS_TO_A_SHEET]
            for place in sheets.grid(_MAT, 2, len(here)):
                _mat(sheets, *here[place])
    return sheets.pdf()


def labels(names: Mapping[int, str], paper: str) -> bytes:
    sheets, (wide, high) = Sheets("button labels", paper), _LABEL
    with sheets.sheet():
        sheets.text("Cut along the grey lines, and stick each label beside its button.", 10, 6, 3.5)
        for row, (seat, name) in enumerate(names.items()):
            with sheets.at(10, 14 + row * (high + 12)):
                sheets.box(0, 0, 3 * wide, high, Pen(FAINT))
                sheets.text(f"Seat {seat}", 2, 4, 2.8, BOLD, GREY)
                _name(sheets, lettered(name), 1.5 * wide, 10.5, 6, 3 * wide - 4)
                for place, (button, colour) in enumerate(_BUTTONS.items()):
                    left = (3 + place) * wide + 4
                    sheets.box(left, 0, wide, high, Pen(FAINT))
                    sheets.box(left + 1, 1, wide - 2, high - 2, Pen(fill=colour), radius=2)
                    sheets.text(button, left + wide / 2, 8.7, 6.2, BOLD, WHITE, centred=True)
                sheets.box(left := 6 * wide + 8, 0, 34, high, Pen(FAINT))
                sheets.text("NEXT + OK", left + 17, 6, 4, BOLD, centred=True)
                sheets.text("opens your menu", left + 17, 10.3, 3.2, centred=True)
    return sheets.pdf()


def _mat(sheets: Sheets, title: str, name: str) -> None:
    wide, high = _MAT
    sheets.box(2.5 - wide / 2, 2.5 - high / 2, wide - 5, high - 5, Pen(RED, 0.8), radius=4)
    sheets.box(-WIDE / 2, -HIGH / 2, WIDE, HIGH, Pen(GOLD, 0.6, CREAM), radius=3)
    for diameter, weight in ((TAG + 24, 0.3), (TAG + 12, 0.6)):
        sheets.circle(diameter, Pen(GOLD, weight))
    sheets.circle(TAG, Pen(RED, 0.9, WHITE))
    sheets.text("TAP", 0, 2.7, 7.5, BOLD, RED, centred=True)
    sheets.text("Hold each card here until it beeps", 0, 36, 3.4, centred=True)
    sheets.text(title, 0, -31.5, 6, BOLD, centred=True)
    _name(sheets, name, 0, -47.8, 8.5, wide - 12)
    sheets.text(
        "The circle goes over the middle of the reader's antenna.", 0, 52, 2.7, colour=GREY, centred=True
    )


def _name(sheets: Sheets, name: str, x: float, y: float, size: float, width: float) -> None:
    if not is_western(name):
        draw_name(sheets, name, x, y, size, width)
    elif name:
        sheets.text(name, x, y, size, BOLD, centred=True, within=width)
    else:  # a line to write it on
        sheets.line((x - 0.4 * width, y + 0.8), (x + 0.4 * width, y + 0.8), Pen(GREY, dashes=(0.3, 0.8)))
