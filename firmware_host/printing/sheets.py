"""A PDF's sheets, drawn on in millimetres from the top left of the area that both papers can print."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from typing import NamedTuple

from reportlab.lib.colors import HexColor
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import inch, mm
from reportlab.pdfgen.canvas import Canvas

from firmware_host.printing import fonts

PAPERS = {"a4": A4, "letter": LETTER}
#: Centred, this leaves 8 mm at the sides of A4, which is the narrower, and 10 mm at the ends of Letter.
SHORT_SIDE, LONG_SIDE = 194.0, 258.0
INK, GREY, FAINT, WHITE = "#1d1a1c", "#666666", "#bbbbbb", "#ffffff"
RED, GREEN, BLUE, GOLD, CREAM = "#a5232f", "#2f7d54", "#24467a", "#d8a53a", "#faf3e3"

_FOOT = 11
_MARK = 2.8


class Pen(NamedTuple):
    """With no colour for the stroke or the fill, that is not drawn."""

    stroke: str | None = None
    weight: float = 0.2
    fill: str | None = None
    dashes: Sequence[float] = ()


_CUT_MARK, _RULE, _TICK = Pen(INK), Pen(INK, 0.3), Pen(INK, 0.12)


class Sheets:
    def __init__(self, title: str, paper: str, landscape: bool = False) -> None:
        self._title, turn = title, -1 if landscape else 1
        self._paper = PAPERS[paper][::turn]
        self.width, self._whole_height = (SHORT_SIDE, LONG_SIDE)[::turn]
        self.height = self._whole_height - _FOOT
        self._file, (across, down) = BytesIO(), self._paper
        self.canvas = Canvas(self._file, (across, down))
        self.canvas.setTitle(f"Liar's Table: {title}")
        self.canvas.setAuthor("Liar's Table")
        self.canvas.setViewerPreference("PrintScaling", "None")  # most viewers would shrink it to fit

    def pdf(self) -> bytes:
        self.canvas.save()
        return self._file.getvalue()

    @contextmanager
    def sheet(self) -> Iterator[None]:
        across, down = self._paper
        self.canvas.translate((across - self.width * mm) / 2, (down + self._whole_height * mm) / 2)
        self.canvas.scale(mm, -mm)
        yield
        with self.at(0, self.height):
            self.text(
                f"Liar's Table: {self._title}, sheet {self.canvas.getPageNumber()}", 0, 5.5, 3, fonts.BOLD
            )
            self.text("Print at 100% (actual size), then check this ruler.", 0, 9.5, 2.8, colour=GREY)
        with self.at(self.width - 112, self.height + 6.3):
            self._scale_bar()
        self.canvas.showPage()

    @contextmanager
    def at(self, x: float, y: float, turned: float = 0, scale: float = 1) -> Iterator[None]:
        self.canvas.saveState()
        self.canvas.translate(x, y)
        self.canvas.rotate(turned)
        self.canvas.scale(scale, scale)
        yield
        self.canvas.restoreState()

    def use(self, pen: Pen) -> None:
        self.canvas.setStrokeColor(HexColor(pen.stroke or INK))
        self.canvas.setFillColor(HexColor(pen.fill or INK))
        self.canvas.setLineWidth(pen.weight)
        self.canvas.setDash(list(pen.dashes))

    def text(
        self,
        words: str,
        x: float,
        y: float,
        size: float,
        font: str = fonts.REGULAR,
        colour: str = INK,
        centred: bool = False,
        within: float = LONG_SIDE,
    ) -> None:
        words, size = fonts.fitted(words, font, size, within)
        with self.at(x, y):
            self.canvas.scale(1, -1)
            self.canvas.setFont(font, size)
            self.canvas.setFillColor(HexColor(colour))
            (self.canvas.drawCentredString if centred else self.canvas.drawString)(0, 0, words)

    def line(self, start: tuple[float, float], end: tuple[float, float], pen: Pen) -> None:
        self.use(pen)
        self.canvas.line(*start, *end)

    def box(self, x: float, y: float, width: float, height: float, pen: Pen, radius: float = 0) -> None:
        self.use(pen)
        if radius:
            self.canvas.roundRect(x, y, width, height, radius, stroke=bool(pen.stroke), fill=bool(pen.fill))
        else:
            self.canvas.rect(x, y, width, height, stroke=bool(pen.stroke), fill=bool(pen.fill))

    def circle(self, diameter: float, pen: Pen) -> None:
        """Around the present origin."""
        self.use(pen)
        self.canvas.circle(0, 0, diameter / 2, stroke=bool(pen.stroke), fill=bool(pen.fill))

    def grid(self, size: tuple[float, float], columns: int, count: int) -> Iterator[int]:
        """Moves the origin to the middle of each piece in turn. They touch, so that one cut serves two."""
        (wide, high), rows = size, -(-count // columns)
        left, top = (self.width - columns * wide) / 2, _MARK + 0.2
        for column in range(min(columns, count) + 1):
            x, bottom = left + column * wide, top + high * (rows - (column > count - (rows - 1) * columns))
            self.line((x, top - _MARK), (x, top - 0.8), _CUT_MARK)
            self.line((x, bottom + 0.8), (x, bottom + _MARK), _CUT_MARK)
        for row in range(rows + 1):
            y, right = top + row * high, left + wide * min(columns, count - max(row - 1, 0) * columns)
            self.line((left - _MARK, y), (left - 0.8, y), _CUT_MARK)
            self.line((right + 0.8, y), (right + _MARK, y), _CUT_MARK)
        for place in range(count):
            row, column = divmod(place, columns)
            with self.at(left + (column + 0.5) * wide, top + (row + 0.5) * high):
                self.box(-wide / 2, -high / 2, wide, high, Pen(FAINT, 0.1))
                yield place

    def _scale_bar(self) -> None:
        """Millimetres above, and inches below."""
        self.line((0, -0.3), (100, -0.3), _RULE)
        for at in range(101):
            self.line((at, -0.3), (at, -2.3 if at % 10 == 0 else -1.8 if at % 5 == 0 else -1.2), _TICK)
        for at in range(0, 101, 10):
            self.text(str(at), at, -2.7, 2.1, centred=True)
        one = inch / mm
        self.line((0, 0.5), (4 * one, 0.5), _RULE)
        for eighth in range(33):
            long = 2.3 if eighth % 8 == 0 else 1.8 if eighth % 4 == 0 else 1.3
            self.line((eighth * one / 8, 0.5), (eighth * one / 8, long), _TICK)
        for whole in range(5):
            self.text(str(whole), whole * one, 4.4, 2.1, centred=True)
        self.text("mm", 104, -1, 2.4)
        self.text("inches", 104, 2.8, 2.4)
