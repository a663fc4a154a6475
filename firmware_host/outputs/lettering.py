"""Text and pictures as one-bit images."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw

from firmware_host.model.view import Picture, picture
from firmware_host.outputs.font import CAP_HEIGHT, HEIGHT, rows_of
from firmware_host.outputs.scripts import is_joined, is_wide, runs

_EM = 12  # pixels


class Size(NamedTuple):
    """The font's dots, spread out and joined with a square pen."""

    across: float
    down: float
    pen: tuple[int, int]
    gap: int  # between letters
    em: float = _EM  # for the scripts that are drawn from a font at their full size


PLAIN, BOLD = Size(1, 1, (1, 1), 1), Size(1, 1, (2, 1), 1)
#: Largest first. Their capitals are 18, 14, 14 and 9 pixels high.
HEADLINES = (
    Size(2, 2, (2, 2), 2, 20),
    Size(1.5, 1.5, (2, 2), 2, 16),
    Size(1.25, 1.5, (2, 2), 1, 14),
    BOLD,
    PLAIN,
)

_ABOVE_THE_LINE = 0.88  # of a Chinese character
_SPACE = 2  # pixels, without the gaps on both its sides
_ELLIPSIS = ".."
_STOPS = "\u3001\u3002\uff0c\uff1a\uff1b\uff01\uff1f"
_OPENING, _CLOSING = "(“\uff08\u300a\u300c", f"{_STOPS}.,:;!?)”…\uff09\u300b\u300d"
_HAN = f"\u3001-\u30ff\u3400-\u9fff{_STOPS}\uff08\uff09"  # with kana. Korean has spaces
#: A line may end at a space, or beside a Chinese character, but punctuation stays with its word.
_BREAK = f"(?= )|(?<![ {_OPENING}])(?![{_CLOSING}])(?:(?<=[{_HAN}])|(?=[{_HAN}]))"
_Dots = set[tuple[int, int]]


@lru_cache(maxsize=256)
def _dots_of(letter: str) -> _Dots:
    """A font stands in for the letters that our own type lacks, such as Greek and Cyrillic."""
    if rows := rows_of(letter):
        return {(x, y) for y, row in enumerate(rows) for x, dot in enumerate(row) if dot == "#"}
    from firmware_host.outputs.outlines import dots_of, squeezed

    dots = {(x, y + CAP_HEIGHT) for x, y in dots_of(letter, _EM)}
    above = {(x, y) for x, y in dots if y < CAP_HEIGHT}
    below = squeezed(dots - above, HEIGHT - CAP_HEIGHT)
    lift = max([0, *(y + 1 - HEIGHT for _, y in below)])
    room = 1 + max((y for _, y in above), default=0)
    return squeezed(above, room) | {(x, y - lift) for x, y in below}


def _strokes(dots: _Dots) -> Iterator[tuple[tuple[int, int], tuple[int, int]]]:
    for x, y in dots:
        yield from (((x, y), end) for end in ((x, y), (x + 1, y), (x, y + 1)) if end in dots)
        for side in (x - 1, x + 1):
            if (side, y + 1) in dots and (side, y) not in dots and (x, y + 1) not in dots:
                yield (x, y), (side, y + 1)


@lru_cache(maxsize=1024)
def _run(run: str, size: Size) -> Image.Image:
    """Cut to its ink at the sides, from the top of a capital to the foot of a descender."""
    return _from_outlines(run, size) if is_tall(run) else _with_the_pen(run, size)


def is_tall(words: str) -> bool:
    """Whether it has a script that fills a row from top to foot, and is too fine for the pen."""
    return not words.isascii() and any(is_wide(run[0]) or is_joined(run) for run in runs(words))


def _from_outlines(run: str, size: Size) -> Image.Image:
    from firmware_host.outputs.outlines import dots_of, squeezed

    capital = _with_the_pen("H", size)
    height, line, em = capital.height, trimmed(capital).height, size.em
    if is_wide(run[0]):  # these hang from the top of the row. At 12 pixels they would be one too high
        em -= 0.25 * (em == _EM)
        line = round(em * _ABOVE_THE_LINE)
    dots = squeezed(dots_of(run, em), height) or {(0, 0)}
    across, down = ([dot[axis] for dot in dots] for axis in (0, 1))
    line = max(min(line, height - 1 - max(down)), -min(down))
    # A Chinese stop or comma has a space built in.
    after = 2 * _SPACE * (run in _STOPS)
    cell = Image.new("1", (max(across) - min(across) + 1 + after, height))
    ImageDraw.Draw(cell).point([(x - min(across), y + line) for x, y in dots], fill=255)
    return cell


def _with_the_pen(letter: str, size: Size) -> Image.Image:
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
    return row([_run(run, size) for run in runs(words or " ")], size.gap)


def cut(words: str, width: int, size: Size = PLAIN, mark: str = _ELLIPSIS) -> str:
    """As much of the words as fits."""
    if text(words, size).width <= width:
        return words
    while len(words) > 1 and text(words + mark, size).width > width:
        words = words[:-1].rstrip()
    return words + mark


def unbreakable(words: str) -> list[str]:
    """The pieces between which a line may end, each with any space before it."""
    words = " ".join(words.split())
    return [piece for piece in re.split("(?= )" if words.isascii() else _BREAK, words) if piece]


def wrap(words: str, width: int) -> list[str]:
    lines: list[str] = []
    for piece in unbreakable(words):
        if lines and text(lines[-1] + piece).width <= width:
            lines[-1] += piece
        else:
            lines.append(piece.lstrip())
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
