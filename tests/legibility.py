"""Reads a screen's pixels, to find out whether all that a player must read is there."""

from functools import cache

from PIL import ImageChops

from firmware_host.model.view import Marked, Picture, SmallPrint
from firmware_host.outputs.lettering import HEADLINES, drawn, text
from firmware_host.outputs.oled import draw


def _things(piece):
    match piece:
        case Marked(inner):
            return _things(inner)
        case SmallPrint(lines):
            return " ".join(lines).split()
    return piece.split() if isinstance(piece, str) else [piece]


def _rows(image):
    pixels = image.convert("L").tobytes()
    return [pixels[at : at + image.width] for at in range(0, len(pixels), image.width)]


@cache
def _shapes(thing):
    images = [drawn(thing)] if isinstance(thing, Picture) else [text(thing, size) for size in HEADLINES[::-1]]
    return [_rows(image.crop(image.getbbox())) for image in images]


def _is_on(glass, width, shape):
    at = glass.find(shape[0])
    while at >= 0 and not all(glass.startswith(row, at + width * down) for down, row in enumerate(shape)):
        at = glass.find(shape[0], at + 1)
    return at >= 0


def missing_from(view):
    """The words and pictures that are not on the glass, whole. A notice takes the place of the body."""
    body = [view.notice] if view.notice else [*view.headline, *sum(view.details, ()), view.paragraph]
    pieces = (*body, view.prompt, *sum(view.buttons, ()))
    image = draw(view).image
    glasses = [each.convert("L").tobytes() for each in (image, ImageChops.invert(image))]
    return [
        thing
        for piece in pieces
        for thing in _things(piece)
        if not any(_is_on(glass, image.width, shape) for shape in _shapes(thing) for glass in glasses)
    ]
