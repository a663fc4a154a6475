"""Text and pictures as one-bit images."""

import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache

from font_roboto import font_files
from PIL import Image, ImageChops, ImageDraw, ImageFont

from firmware_host.model.view import Picture, picture

SMALL = 9
_ELLIPSIS = ".."

# The few glyphs that the font's hinting spoils at the small size. Each stands on the baseline.
_RETOUCHED = {
    "a": ".##. ...# .### #..# .###",
    "r": "#.# ##. #.. #.. #..",
    "W": "#...# #...# #...# #.#.# #.#.# #.#.# .#.#.",
    "X": "#...# #...# .#.#. ..#.. .#.#. #...# #...#",
    "1": ".#. ##. .#. .#. .#. .#. ###",
    "6": ".##. #... #... ###. #..# #..# .##.",
    "\u2265": "##... ..##. ....# ..##. ##... ..... #####",
    "\u00d7": "#...# .#.#. ..#.. .#.#. #...# .....",
    "\u25bc": "##### .###. ..#.. .....",
}


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    file = font_files["Roboto" if size == SMALL else "RobotoBold"]
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)


@cache
def cap_height(size: int) -> int:
    return -int(_font(size).getbbox("H", mode="1", anchor="ls")[1])


@lru_cache(maxsize=1024)
def _glyph(letter: str, size: int, bold: bool) -> Image.Image:
    """Cut to its ink at the sides, from just above a capital to the foot of a descender."""
    baseline = cap_height(size) + (1 if size == SMALL else size // 8)
    # Pillow's one-bit rendering suits the small size, but lifts some large letters off the baseline.
    cell = Image.new("1" if size == SMALL else "L", (3 * size, baseline + round(size * 0.2)))
    if size == SMALL and letter in _RETOUCHED:
        ink = drawn(picture(letter, _RETOUCHED[letter]))
        cell.paste(ink, (size, baseline - ink.height))
    else:
        ImageDraw.Draw(cell).text((size, baseline), letter, fill=255, font=_font(size), anchor="ls")
    cell = cell.convert("1", dither=Image.Dither.NONE)
    if bold:  # struck twice: the bold face clots at the small size
        cell = ImageChops.logical_or(cell, ImageChops.offset(cell, 1, 0))
    left, _, right, _ = cell.getbbox() or (0, 0, max(2, size // 7), 0)
    return cell.crop((left, 0, right, cell.height))


@lru_cache(maxsize=256)
def text(words: str, size: int = SMALL, bold: bool = False) -> Image.Image:
    """Each letter sits on whole pixels with a gap after it. At the font's own spacing they run together."""
    letters = unicodedata.normalize("NFC", words) or " "
    return row([_glyph(letter, size, bold) for letter in letters], gap=1 if size < 18 else 2)


def cut(words: str, width: int, size: int = SMALL, bold: bool = False, mark: str = _ELLIPSIS) -> str:
    """As much of the words as fits."""
    if text(words, size, bold).width <= width:
        return words
    while len(words) > 1 and text(words + mark, size, bold).width > width:
        words = words[:-1].rstrip()
    return words + mark


def wrap(words: str, width: int) -> list[str]:
    lines: list[str] = []
    for word in words.split():
        if lines and text(f"{lines[-1]} {word}").width <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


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


def inverted(image: Image.Image, height: int | None = None) -> Image.Image:
    """Dark on a lit label with rounded corners."""
    label = Image.new("1", (image.width + 4, height or image.height))
    label.paste(image, (2, 0))
    label = ImageChops.invert(label)
    for x in (0, label.width - 1):
        for y in (0, label.height - 1):
            label.putpixel((x, y), 0)
    return label


def bracketed(image: Image.Image) -> Image.Image:
    bracket = drawn(picture("bracket", " ".join(["####", *["##.."] * (image.height - 2), "####"])))
    return row([bracket, image, bracket.transpose(Image.Transpose.FLIP_LEFT_RIGHT)], gap=0)
