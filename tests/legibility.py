"""Reads a screen's pixels, to find out whether all that a player must read is there."""

from functools import cache, lru_cache

from msgspec.structs import replace
from PIL import ImageChops

from firmware_host.model.view import Marked, Picture, SmallPrint
from firmware_host.outputs.lettering import BOLD, HEADLINES, PLAIN, drawn, text, unbreakable
from firmware_host.outputs.oled import draw


def _things(piece):
    match piece:
        case Marked(inner):
            return _things(inner)
        case SmallPrint(lines):
            return _things(" ".join(lines))
    return [*map(str.strip, unbreakable(piece))] if isinstance(piece, str) else [piece]


def _rows(image):
    pixels = image.convert("L").tobytes()
    return [pixels[at : at + image.width] for at in range(0, len(pixels), image.width)]


@cache
def _shapes(thing):
    images = [drawn(thing)] if isinstance(thing, Picture) else [text(thing, size) for size in HEADLINES[::-1]]
    return [_rows(image.crop(image.getbbox())) for image in images]


def _is_on(glass, width, shape):
    rarest = max(range(len(shape)), key=lambda row: shape[row].count(b"\0\xff"))
    at = glass.find(shape[rarest], width * rarest)
    while at >= 0 and not all(glass.startswith(row, at + width * y) for y, row in enumerate(shape, -rarest)):
        at = glass.find(shape[rarest], at + 1)
    return at >= 0


@lru_cache(maxsize=1)
def _pixels(view, address):
    return draw(view, address).image


def _missing(pieces, image):
    glasses = [each.convert("L").tobytes() for each in (image, ImageChops.invert(image))]
    return [
        thing
        for piece in pieces
        for thing in _things(piece)
        if not any(_is_on(glass, image.width, shape) for shape in _shapes(thing) for glass in glasses)
    ]


def missing_from(view, address=""):
    """The words and pictures that are not on the glass, whole. A notice takes the place of the body."""
    columns = (piece for each in view.columns for piece in (each.picture, *each.notes))
    body = (
        [view.notice] if view.notice else [*view.headline, *sum(view.details, ()), *columns, view.paragraph]
    )
    beside = address.split() if view.in_words else [view.fact]
    pieces = (*(beside if view.code else body), view.prompt, *sum(view.buttons, ()))
    return _missing(pieces, _pixels(view, address))


def words_missing_from(pixels, *words):
    return _missing(words, pixels)


def left_out_of(view, address=""):
    """Which of the parts that give way for lack of room are not on the glass, whole."""
    image = _pixels(view, address)
    glass = image.convert("L").tobytes()

    def is_in_the_header(words, size):
        above_the_rule = text(words, size).crop((0, 0, text(words, size).width, 10))
        return not words or _is_on(glass, image.width, _rows(above_the_rule.crop(above_the_rule.getbbox())))

    renamed = tuple(replace(other, name=other.name.swapcase()) for other in view.others)
    shown = {
        "name": is_in_the_header(view.me.name, BOLD),
        "fact": is_in_the_header(view.fact, PLAIN),
        "picture": not (view.picture and _missing([view.picture], image)),
        "headline": not _missing(view.headline, image),
        "others": not view.others or draw(replace(view, others=renamed), address).image != image,
    }
    return {part for part in shown if not shown[part]}
