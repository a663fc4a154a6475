"""Lays a view out on 128x64 pixels: who and how they stand, the one thing that matters, what to do."""

from itertools import groupby

from PIL import Image, ImageDraw

from firmware_host.model.view import Line, Marked, Picture, Piece, SmallPrint, Standing, View
from firmware_host.outputs.lettering import (
    SMALL,
    bracketed,
    cap_height,
    column,
    cut,
    drawn,
    inverted,
    row,
    text,
    wrap,
)
from hardware.oled import HEIGHT, WIDTH, Frame

_ROW = 10
_HEADER = 12
_HEADLINE_SIZES = (26, 22, 19, 16, 14, 12)
_GAP = 3
_WIDEST_FACT = 100


def draw(view: View) -> Frame:
    screen = Image.new("1", (WIDTH, HEIGHT))
    if view.brightness == "blank":
        return Frame(screen)
    # The header has room for a fact or for the other players, who otherwise get a row of their own.
    others_below = bool(view.fact and view.others)
    _header(screen, view, with_others=not others_below)
    bottom = HEIGHT
    for line in reversed(_footer(view)):
        bottom -= _ROW
        screen.paste(line, ((WIDTH - line.width) // 2, bottom))
    if others_below:
        bottom -= _ROW
        _others(screen, view.others, 0, bottom)
    body, headline = _body(view, bottom - _HEADER)
    top = _HEADER + (bottom - _HEADER - body.height + 1) // 2
    screen.paste(body, ((WIDTH - body.width) // 2, top))
    return Frame(screen, range(top + headline.start, top + headline.stop))


def _header(screen: Image.Image, view: View, with_others: bool) -> None:
    fact = text(cut(view.fact, _WIDEST_FACT))
    marks = [_line(view.me.marks, gap=_GAP)] if view.me.marks else []
    others = sum(_line(other.marks).width + 11 for other in view.others) if with_others else 0
    room = WIDTH - sum(mark.width + _GAP for mark in marks) - (others or fact.width) - 4
    me = row([text(cut(view.me.name, min(room, 64), bold=True), bold=True), *marks], _GAP)
    screen.paste(me, (0, -1))
    if others:
        _others(screen, view.others, me.width + 4, -1)
    else:
        screen.paste(fact, (WIDTH - fact.width, -1))
    ImageDraw.Draw(screen).point([(x, _ROW - 1) for x in range(0, WIDTH, 2)], fill=255)


def _others(screen: Image.Image, others: tuple[Standing, ...], left: int, top: int) -> None:
    pitch = (WIDTH - left + _GAP) / len(others)
    room = int(pitch) - max(_line(other.marks).width for other in others) - _GAP - 2
    # Two letters would fit in a crowded row, but then nothing would part one player from the next.
    labels = [cut(other.name, room if room > 12 else 0, mark="") for other in others]
    if len(set(labels)) < len(labels):
        labels = [f"{other.seat}:" for other in others]
    for number, (label, other) in enumerate(zip(labels, others, strict=True)):
        cell = row([text(label), _line(other.marks)], gap=2)
        x = left + int(number * pitch + (pitch - _GAP - cell.width) / 2)
        screen.paste(cell, (min(max(x, left), WIDTH - cell.width), top))


def _footer(view: View) -> list[Image.Image]:
    rows: list[list[Image.Image]] = []
    for button, does in view.buttons:
        label = inverted(text(button), height=cap_height(SMALL) + 2)
        hint = row([label, text(cut(does, WIDTH - label.width - 3))], gap=3)
        if rows and row([*rows[-1], hint], gap=5).width <= WIDTH:
            rows[-1].append(hint)
        else:
            rows.append([hint])
    prompt = [text(cut(view.prompt, WIDTH))] if view.prompt else []
    return prompt + [row(hints, gap=5) for hints in rows]


def _body(view: View, height: int) -> Frame:
    beside = [drawn(view.picture)] if view.picture else []
    width = WIDTH - sum(picture.width + _GAP for picture in beside)
    details = [_fitted(line, width, SMALL) for line in view.details]
    lines = _at_most((height - 12 * bool(view.headline)) // _ROW - len(details), view.paragraph, width)
    details += [*lines, *_tally(view.tally)]
    if view.notice:
        if text(view.notice).width + 4 > width:
            return Frame(_long_notice(view.notice, height))
        details = [inverted(text(view.notice))]
    room = height - _ROW * len(details)
    fitting = (size for size in _HEADLINE_SIZES if _fits(_line(view.headline, size), width, room))
    headline = [_trimmed(_fitted(view.headline, width, next(fitting, _HEADLINE_SIZES[-1])))]
    gap = 2 if room - headline[0].height >= 3 else min(1, room - headline[0].height)
    words = column([*(headline if view.headline else []), *([column(details, 0)] if details else [])], gap)
    tall = headline[0].height if view.headline else 0
    if not beside:
        return Frame(words, range(tall))
    # The picture keeps its place, so that it is not sent again whenever the words change.
    frame = Image.new("1", (width, words.height))
    frame.paste(words, ((width - words.width) // 2, 0))
    body = row([*beside, frame], _GAP)
    top = (body.height - words.height) // 2
    return Frame(body, range(top, top + tall))


def _long_notice(notice: str, height: int) -> Image.Image:
    return inverted(column(_at_most(height // _ROW, notice, WIDTH - 4), gap=0))


def _at_most(most: int, words: str, width: int) -> list[Image.Image]:
    lines = wrap(words, width)
    lines = [*lines[: most - 1], " ".join(lines[most - 1 :])] if len(lines) > most else lines
    return [text(cut(line, width)) for line in lines]


def _tally(places: tuple[tuple[str, str], ...]) -> list[Image.Image]:
    """In one column, or down two."""
    rows = len(places) if len(places) <= 4 else (len(places) + 1) // 2
    width = 80 if rows == len(places) else WIDTH // 2 - 5
    cells = []
    for name, figure in places:
        cell, number = Image.new("1", (width, _ROW)), text(figure, bold=True)
        cell.paste(text(cut(name, width - number.width - _GAP)), (0, 0))
        cell.paste(number, (width - number.width, 0))
        cells.append(cell)
    cells += [Image.new("1", (width, _ROW))] * (-len(cells) % max(rows, 1))
    return [row(cells[line::rows], gap=10) for line in range(rows)]


def _fits(image: Image.Image, width: int, height: int) -> bool:
    return image.width <= width and _trimmed(image).height <= height


def _trimmed(image: Image.Image) -> Image.Image:
    _, top, _, bottom = image.getbbox() or (0, 0, 0, 1)
    return image.crop((0, top, image.width, bottom))


def _fitted(line: Line, width: int, size: int) -> Image.Image:
    """If the line is too wide, its first words give way: that is where a long name stands."""
    whole = _line(line, size)
    excess = whole.width - width
    for index, piece in enumerate(line if excess > 0 else ()):
        if isinstance(piece, SmallPrint):
            room = _piece(piece, size).width - excess
            shorter: Piece = SmallPrint(tuple(cut(words, room) for words in piece.lines))
        elif isinstance(piece, str) and not any(isinstance(other, SmallPrint) for other in line):
            shorter = cut(piece, text(piece, size).width - excess, size)
        else:
            continue
        return _line((*line[:index], shorter, *line[index + 1 :]), size)
    return whole


def _line(line: Line, size: int = SMALL, gap: int = 2) -> Image.Image:
    """Pieces of text that follow each other are one word, such as the tens and units of a number."""
    words = groupby(line, key=lambda piece: isinstance(getattr(piece, "piece", piece), str))
    runs = [row([_piece(piece, size) for piece in run], 1 if is_text else gap) for is_text, run in words]
    return row(runs, gap if size == SMALL else _GAP + (size > 14))


def _piece(piece: Piece, size: int) -> Image.Image:
    match piece:
        case Picture():
            return drawn(piece)
        case SmallPrint(lines):
            return column([text(words) for words in lines], gap=0, centred=False)
        case Marked(Picture() as inner):
            return bracketed(drawn(inner))  # its negative would be hard to know
        case Marked(inner):
            return inverted(_piece(inner, size))
    return text(piece, size)
