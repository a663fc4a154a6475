"""Reads words off an emulated screen, by looking for their pixels, and scans its QR codes."""

from collections.abc import Iterable

import zxingcpp
from PIL import Image, ImageChops, ImageOps

from firmware_host.outputs.lettering import HEADLINES, text


def shows(picture: Image.Image, words: str, marked: bool = False) -> bool:
    """Words that are `marked` are dark on light, as a notice or a menu's choice is."""
    glass = _rows(ImageChops.invert(picture) if marked else picture)
    lettered = (text(words, size) for size in HEADLINES)
    return any(_has(glass, _rows(each.crop(each.getbbox()))) for each in lettered)


def scanned(picture: Image.Image) -> str:
    """Nothing, if it shows no code."""
    glass = ImageOps.expand(picture.convert("L"), 8)
    code = zxingcpp.read_barcode(glass.resize((4 * glass.width, 4 * glass.height), Image.Resampling.NEAREST))
    return code.text if code else ""


def side_by_side(pictures: Iterable[Image.Image]) -> Image.Image:
    each = [picture.convert("L").resize((384, 192), Image.Resampling.NEAREST) for picture in pictures]
    sheet = Image.new("L", (392 * len(each), 192), 90)
    for number, picture in enumerate(each):
        sheet.paste(picture, (392 * number, 0))
    return sheet


def _rows(image: Image.Image) -> list[bytes]:
    pixels = image.convert("L").tobytes()
    return [pixels[start : start + image.width] for start in range(0, len(pixels), image.width)]


def _has(glass: list[bytes], wanted: list[bytes]) -> bool:
    return any(
        all(glass[top + down].startswith(row, left) for down, row in enumerate(wanted))
        for top in range(len(glass) - len(wanted) + 1)
        if wanted[0] in glass[top]
        for left in range(len(glass[0]) - len(wanted[0]) + 1)
    )
