"""Text and pictures as one-bit images."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw

from firmware_host.model.view import Picture, picture
from firmware_host.outputs.font import ACCENTS, CAP_HEIGHT, GLYPHS, HEIGHT


class Size(NamedTuple):
    """The font's dots, spread out and joined with a square pen."""

    across: float
    down: float
    pen: tuple[int, int]
    gap: int  # between letters


PLAIN, BOLD = Size(1, 1, (1, 1), 1), Size(1, 1, (2, 1), 1)
#: Largest first. Their capitals are 18, 14, 14 and 9 pixels high.
HEADLINES = (Size(2, 2, (2, 2), 2), Size(1.5, 1.5, (2, 2), 2), Size(1.25, 1.5, (2, 2), 1), BOLD, PLAIN)

_SPACE = 2  # and the gaps on both its sides
_ELLIPSIS = ".."
_Dots = set[tuple[int, int]]


def _rows_of(letter: str) -> Sequence[str] | None:
    if letter in GLYPHS:
        return GLYPHS[letter].rows
    base, *marks = list(unicodedata.normalize("NFD", letter))
    if not (base.isalpha() and base in GLYPHS and len(marks) == 1 and marks[0] in ACCENTS):
        return None
    # The letter gives up rows that repeat, to make room above it.
    rows, accent = list(GLYPHS[base].rows), ACCENTS[marks[0]]
    width = max(len(rows[0]), len(accent[0]))
    body = [row for row in rows[2 * (base in "ij") : CAP_HEIGHT] if "#" in row]
    while len(body) > CAP_HEIGHT - len(accent) - 1:
        del body[next((at for at in range(1, len(body)) if body[at] == body[at - 1]), 1)]
    above = [*accent, *["."] * (CAP_HEIGHT - len(accent) - len(body))]
    return [row.center(width, ".") for row in (*above, *body, *rows[CAP_HEIGHT:])]


@cache
def _dots_of(letter: str) -> _Dots:
    """Roboto stands in for the letters that the font lacks, such as Greek and Cyrillic."""
    if rows := _rows_of(letter):
        return {(x, y) for y, row in enumerate(rows) for x, dot in enumerate(row) if dot == "#"}
    from font_roboto import font_files
    from PIL import ImageFont

    cell = Image.new("1", (3 * HEIGHT, HEIGHT))
    font = ImageFont.truetype(font_files["Roboto"], 12, layout_engine=ImageFont.Layout.BASIC)
    ImageDraw.Draw(cell).text((HEIGHT, CAP_HEIGHT), letter, fill=255, font=font, anchor="ls")
    return {(x, y) for x in range(cell.width) for y in range(HEIGHT) if cell.getpixel((x, y))}


def _strokes(dots: _Dots) -> Iterator[tuple[tuple[int, int], tuple[int, int]]]:
    for x, y in dots:
        yield from (((x, y), end) for end in ((x, y), (x + 1, y), (x, y + 1)) if end in dots)
        for side in (x - 1, x + 1):
            if (side, y + 1) in dots and (side, y) not in dots and (x, y + 1) not in dots:
                yield (x, y), (side, y + 1)


@lru_cache(maxsize=1024)
def _glyph(letter: str, size: Size) -> Image.Image:
    """Cut to its ink at the sides, from the top of a capital to the foot of a descender."""
    dots, (wide, high) = set() if letter.isspace() else _dots_of(letter), size.pen
    left, right = min((x for x, _ in dots), default=0), max((x for x, _ in dots), default=_SPACE - 1)

    def placed(dot: tuple[int, int]) -> tuple[int, int]:
        return int((dot[0] - left) * size.across + 0.5), int(dot[1] * size.down + 0.5)

    width, height = placed((right, HEIGHT - 1))
    thin, cell = (Image.new("1", (width + wide, height + high)) for _ in range(2))
    for stroke in _strokes(dots):
        ImageDraw.Draw(thin).line([*map(placed, stroke)], fill=255)
    for corner in ((x, y) for x in range(wide) for y in range(high)):
        cell.paste(255, corner, thin)
    return cell


@lru_cache(maxsize=256)
def text(words: str, size: Size = PLAIN) -> Image.Image:
    return row([_glyph(letter, size) for letter in unicodedata.normalize("NFC", words) or " "], size.gap)


def cut(words: str, width: int, size: Size = PLAIN, mark: str = _ELLIPSIS) -> str:
    """As much of the words as fits."""
    if text(words, size).width <= width:
        return words
    while len(words) > 1 and text(words + mark, size).width > width:
        words = words[:-1].rstrip()
    return words + mark


def wrap(words: str, width: int) -> list[str]:
    lines: list[str] = []
    for word in words.split():
        if lines and text(f"{lines[-1]} {word}").width <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return [cut(line, width) for line in lines]


@lru_cache(maxsize=128)
def drawn(drawing: Picture) -> Image.Image:
    width = max(map(len, drawing.rows))
    pixels = bytes(255 * (dot == "#") for line in drawing.rows for dot in line.ljust(width))
    return Image.frombytes("L", (width, len(drawing.rows)), pixels).convert("1")


def row(images: Sequence[Image.Image], gap: int) -> Image.Image:
    """Side by side, with their middles level."""
    height = max((image.height for image in images), default=1)
    joined = Image.new("1", (max(1, sum(image.width + gap for image in images) - gap), height))
    x = 0
    for image in images:
        joined.paste(image, (x, (height - image.height) // 2))
        x += image.width + gap
    return joined


def column(images: Sequence[Image.Image], gap: int, centred: bool = True) -> Image.Image:
    width = max((image.width for image in images), default=1)
    joined = Image.new("1", (width, max(1, sum(image.height + gap for image in images) - gap)))
    y = 0
    for image in images:
        joined.paste(image, ((width - image.width) // 2 if centred else 0, y))
        y += image.height + gap
    return joined


def trimmed(image: Image.Image) -> Image.Image:
    _, top, _, bottom = image.getbbox() or (0, 0, 0, 1)
    return image.crop((0, top, image.width, bottom))


def inverted(image: Image.Image, below: int = 0, margin: int = 2) -> Image.Image:
    """Dark on a lit label with rounded corners, which has one more row above it, and so many `below`."""
    label = Image.new("1", (image.width + 2 * margin, image.height + 1 + below))
    label.paste(image, (margin, 1))
    label = ImageChops.invert(label)
    for x in (0, label.width - 1):
        for y in (0, label.height - 1):
            label.putpixel((x, y), 0)
    return label


def bracketed(image: Image.Image) -> Image.Image:
    bracket = drawn(picture("bracket", " ".join(["####", *["##.."] * (image.height - 2), "####"])))
    return row([bracket, image, bracket.transpose(Image.Transpose.FLIP_LEFT_RIGHT)], gap=0)
