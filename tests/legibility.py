"""Reads a screen's pixels, to find out whether all that a player must read is there."""

from PIL import ImageChops

from firmware_host.model.view import Marked, SmallPrint
from firmware_host.outputs.oled import draw
from rig.glass import shows


def _words(piece):
    match piece:
        case Marked(inner):
            return _words(inner)
        case SmallPrint(lines):
            return " ".join(lines).split()
    return piece.split() if isinstance(piece, str) else []


def missing_from(view):
    """The words that are not on the glass, whole. A notice takes the place of the body."""
    body = [view.notice] if view.notice else [*view.headline, *sum(view.details, ()), view.paragraph]
    pieces = (*body, view.prompt, *sum(view.buttons, ()))
    glass = draw(view).image
    pictures = glass, ImageChops.invert(glass)
    return [
        word for piece in pieces for word in _words(piece) if not any(shows(each, word) for each in pictures)
    ]
