"""The card with the QR codes that let a phone take a seat. Folded, it stands and faces both ways."""

from collections.abc import Callable
from functools import partial

from firmware_host.model.wifi import Network
from firmware_host.outputs.qr import qr_rows
from firmware_host.printing import prose
from firmware_host.printing.fonts import BOLD
from firmware_host.printing.sheets import GOLD, GREY, RED, Pen, Sheets

_WIDE, _FACE, _FLAP = 160.0, 88.0, 22.0
_CODE, _ONE_OF_TWO = 56.0, 38.0
_STEPS = """
1. Join the same Wi-Fi as the table.
2. Scan the code with your phone's camera.
3. Take a seat. You need no app.
"""
_STAY = "Scan each code with your phone's camera. If it says that the Wi-Fi has no internet, stay connected."
_FOLD = "Cut it out, fold it on the dashed lines, and tape the flaps edge to edge."
_NOTE = """Anybody on your Wi-Fi who sees the code can take a seat. Print it again if the table's address or
the key for players changes."""
_AT_HOME = "**Put this card out at home**, on the network where it was printed."
_AWAY = """**Put this card out where the table makes its own Wi-Fi**, as at a friend's house. Anybody who
sees it can take a seat. Print it again if that Wi-Fi's password or the key for players changes."""


def join_card(at_home: str | None, on_its_own: tuple[Network, str] | None, paper: str) -> bytes:
    """Each network has a card to itself, so that a player never sees a code that does not work."""
    sheets = Sheets("the QR code for phones", paper)
    if on_its_own:
        _card(sheets, partial(_two_steps, sheets, *on_its_own), f"{_AWAY} {_FOLD}")
    if at_home:
        note = f"{_AT_HOME} {_NOTE} {_FOLD}" if on_its_own else f"{_FOLD} {_NOTE}"
        _card(sheets, partial(_one_step, sheets, at_home), note)
    return sheets.pdf()


def _card(sheets: Sheets, face: Callable[[], None], note: str) -> None:
    with sheets.sheet():
        for _ in sheets.grid((_WIDE, 2 * (_FACE + _FLAP)), 1, 1):
            for y in (-_FACE, 0, _FACE):
                sheets.line((-_WIDE / 2, y), (_WIDE / 2, y), Pen(GREY, dashes=(2, 2)))
            for turned in (0, 180):
                with sheets.at(0, 0, turned), sheets.at(-_WIDE / 2, 0):
                    sheets.box(3, 3, _WIDE - 6, _FACE - 6, Pen(RED, 0.8), radius=4)
                    face()
        prose.draw(sheets, prose.blocks(note, _WIDE, 9), (sheets.width - _WIDE) / 2, 229)


def _one_step(sheets: Sheets, address: str) -> None:
    sheets.text("Liar's Table", 10, 22, 12.5, BOLD, RED)
    sheets.line((10, 27), (82, 27), Pen(GOLD, 0.6))
    sheets.text("Play on your phone", 10, 36, 6, BOLD)
    prose.draw(sheets, prose.blocks(_STEPS, 72, 11.5), 10, 41)
    sheets.text(address, _WIDE / 2, 80.5, 4.2, BOLD, centred=True, within=_WIDE - 16)
    _code(sheets, address, _WIDE - 12 - _CODE, 12, _CODE)


def _two_steps(sheets: Sheets, wifi: Network, address: str) -> None:
    """The codes are at its two ends, so that a camera takes one at a time."""
    host, _, key = address.partition("/join")
    steps = (
        ("1. Join the Wi-Fi", wifi.code, (wifi.name, f"Password: {wifi.password}"), 30),
        ("2. Take a seat", address, (host, f"/join{key}"), _WIDE - 30),
    )
    for heading, contents, in_words, middle in steps:
        sheets.text(heading, middle, 17, 5.5, BOLD, centred=True)
        _code(sheets, contents, middle - _ONE_OF_TWO / 2, 24, _ONE_OF_TWO)
        for row, words in enumerate(in_words):
            sheets.text(words, middle, 71 + 5.5 * row, 3.9, BOLD, centred=True, within=48)
    sheets.text("Liar's Table", _WIDE / 2, 32, 8, BOLD, RED, centred=True)
    sheets.line((58, 36), (_WIDE - 58, 36), Pen(GOLD, 0.6))
    prose.draw(sheets, prose.blocks(_STAY, 46, 10), 58, 39)


def _code(sheets: Sheets, contents: str, left: float, top: float, size: float) -> None:
    rows = qr_rows(contents)
    modules = sheets.canvas.beginPath()  # one path, so that no seam shows between them
    for y, row in enumerate(rows):
        for x in (x for x, module in enumerate(row) if module == "#"):
            modules.rect(x, y, 1, 1)
    with sheets.at(left, top, scale=size / len(rows)):
        sheets.use(Pen(fill="#000000"))
        sheets.canvas.drawPath(modules, stroke=False, fill=True)
