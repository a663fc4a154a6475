"""Lays a view out on 128x64 pixels: who and how they stand, the one thing that matters, what to do.

Small type is never made smaller to fit. Where there is no room, what a player needs least is left out.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace
from PIL import Image, ImageDraw

from firmware_host.model.view import Column, Line, Marked, Picture, Piece, SmallPrint, Standing, View
from firmware_host.outputs.lettering import (
    BOLD,
    HEADLINES,
    PLAIN,
    Size,
    bracketed,
    column,
    cut,
    drawn,
    inverted,
    is_tall,
    row,
    text,
    trimmed,
    wrap,
)
from firmware_host.outputs.qr import qr_rows
from hardware.oled import HEIGHT, WIDTH, Frame

_ROW, _HEADER = 12, 11
_GAP, _MARGINS = 3, 2
_OTHERS_TO_A_ROW = 3
_OTHERS_IN_THE_HEADER = 96  # pixels
_SHORTEST_NAME = 18  # pixels, below which the header leaves it out

#: Whether to show the header, the other players and the picture. The first way that fits is used.
_WAYS = ((1, 1, 1), (1, 0, 1), (1, 0, 0), (0, 0, 1), (0, 0, 0))
#: For a screen whose seat is only waiting, where there is time to see how the others stand.
_WAYS_AT_REST = ((1, 1, 1), (1, 1, 0), *_WAYS[1:])


def draw(view: View, contents: str = "") -> Frame:
    """`contents` are those of the view's QR code, if it has one, or its lines if it is in words."""
    screen = Image.new("1", (WIDTH, HEIGHT))
    if view.brightness == "blank":
        return Frame(screen)
    if view.code and not contents:
        view = replace(view, paragraph="The pages are not being served. Try again in a moment.")
    elif view.in_words:
        view = replace(view, details=tuple((line,) for line in _unabridged(contents)))
    elif view.code:
        return Frame(_code(screen, view, contents))
    footer = _footer(view)
    # The header has room for a fact or for the other players, who otherwise get rows of their own.
    others = _others(view.others) if view.fact else []
    for header, with_others, with_picture in _WAYS_AT_REST if view.green == "off" else _WAYS:
        below = [*(others if with_others else []), *footer]
        top, bottom = _HEADER * header, HEIGHT - _ROW * len(below)
        body = _body(view, view.picture if with_picture else None, bottom - top, last=False)
        if body:
            break
    image, headline = body or _body(view, None, bottom, last=True) or Frame(screen)
    if header:
        _header(screen, view)
    for number, line in enumerate(below):
        screen.paste(line, ((WIDTH - line.width) // 2, bottom + _ROW * number + (line.height < _ROW)))
    top += max(0, bottom - top - image.height + 1) // 2
    screen.paste(image, ((WIDTH - image.width) // 2, top))
    return Frame(screen, range(top + headline.start, top + headline.stop))


def _code(screen: Image.Image, view: View, contents: str) -> Image.Image:
    """Dark on a lit square, as a camera expects."""
    rows = qr_rows(contents)
    scale = (HEIGHT - 2 * _MARGINS) // len(rows)
    code = drawn(Picture("", rows)).resize((len(rows) * scale,) * 2, Image.Resampling.NEAREST)
    screen.paste(255, (0, 0, HEIGHT, HEIGHT))
    screen.paste(0, ((HEIGHT - code.width) // 2,) * 2, code)
    room = WIDTH - HEIGHT - _GAP
    words = _stacked([*map(text, wrap(view.fact, room)), *_footer(view, room)])
    screen.paste(words, (HEIGHT + _GAP + (room - words.width) // 2, (HEIGHT - words.height) // 2))
    return screen


def _unabridged(words: str) -> Iterator[str]:
    """A line that is too long goes on in the next, since every letter must be typed."""
    for line in words.splitlines():
        while line:
            yield (start := cut(line, WIDTH, mark=""))
            line = line[len(start) :]


def _header(screen: Image.Image, view: View) -> None:
    marks = [_line(view.me.marks)] if view.me.marks else []
    right = text(cut(view.fact, WIDTH))
    if view.others and not view.fact:
        right = row(_standings(view.others, _OTHERS_IN_THE_HEADER // len(view.others)), _GAP + 1)
    room = WIDTH - sum(mark.width + _GAP for mark in marks) - right.width - _GAP - 1
    name = [text(cut(view.me.name, room, BOLD, mark=""), BOLD)] if room >= _SHORTEST_NAME else []
    left = row([*name, *marks], _GAP)
    # The rule gives way to a script that reaches down to it.
    on_the_right = view.fact or "".join(other.name for other in view.others)
    first, last = (left.width + 2) * is_tall(view.me.name), WIDTH - (right.width + 2) * is_tall(on_the_right)
    ImageDraw.Draw(screen).point([(x, _HEADER - 1) for x in range(first, last, 2)], fill=255)
    for image, x in ((left, 0), (right, WIDTH - right.width)):
        screen.paste(255, (x, 0), image)


def _others(others: Sequence[Standing]) -> list[Image.Image]:
    """Each has the same room at a table of six as at a table of four."""
    pitch = WIDTH // _OTHERS_TO_A_ROW + 1
    cells = _standings(others, pitch)
    rows = (cells[at : at + _OTHERS_TO_A_ROW] for at in range(0, len(cells), _OTHERS_TO_A_ROW))
    return [row(each, gap=pitch + 1 - max(cell.width for cell in cells)) for each in rows]


def _standings(others: Sequence[Standing], pitch: int) -> list[Image.Image]:
    """With as much of each name as fits, or with the seats' numbers if that does not tell them apart."""
    room = pitch - max((_line(other.marks).width for other in others), default=0) - 2 * _GAP - 1
    labels = [cut(other.name, room, mark="") for other in others]
    if len(set(labels)) < len(labels):
        labels = [f"{other.seat}:" for other in others]
    return list(map(_standing, labels, others))


def _standing(label: str, standing: Standing) -> Image.Image:
    if len(label) == 1 and all(isinstance(mark, str) for mark in standing.marks):
        label += ":"  # or "B0" would read as a word
    return row([text(label), _line(standing.marks)], gap=_GAP if label[-1] != ":" and label[1:] else 1)


def _footer(view: View, width: int = WIDTH) -> list[Image.Image]:
    """The buttons are set tightly where that saves a row."""
    rows: list[list[tuple[str, str]]] = []
    for button in view.buttons:
        if rows and _buttons([*rows[-1], button], tight=True).width <= width:
            rows[-1].append(button)
        else:
            rows.append([button])
    return [*map(text, wrap(view.prompt, width)), *(line for each in rows for line in _set_out(each, width))]


def _set_out(buttons: Sequence[tuple[str, str]], width: int) -> list[Image.Image]:
    """A hint that is too long even alone goes under its button."""
    for tight in (False, True):
        if (line := _buttons(buttons, tight)).width <= width:
            return [line]
    ((button, does),) = buttons
    return [_label(button, tight=False), *map(text, wrap(does, width))]


def _label(button: str, tight: bool) -> Image.Image:
    label = inverted(trimmed(text(button)), below=1, margin=1 if tight else 2)
    return label.crop((0, 0, label.width, _ROW))


def _buttons(buttons: Sequence[tuple[str, str]], tight: bool) -> Image.Image:
    hints = []
    for button, does in buttons:
        words = text(does)
        lowered = words.crop((0, -1, words.width, _ROW - 1))
        hints.append(row([_label(button, tight), lowered], 2 if tight else _GAP))
    return row(hints, gap=_GAP if tight else 2 * _GAP)


def _body(view: View, picture: Picture | None, height: int, last: bool) -> Frame | None:
    """None if it does not fit. On the `last` try, a notice takes the headline's room, and words are cut."""
    beside = [drawn(picture)] if picture else []
    width = WIDTH - sum(each.width + _GAP for each in beside)
    if view.notice:
        notice = column(_rows(view.notice, width - 4, height // _ROW if last else HEIGHT), 1)
        lines = [inverted(notice, below=is_tall(view.notice))]
    else:
        lines = [image for line in view.details for image in _detail(line, width)]
        lines += [_columns(view.columns)] if view.columns else []
        most = (height - _ROW * bool(view.headline)) // _ROW - len(lines) if last else HEIGHT
        lines += [*_rows(view.paragraph, width, most), *_tally(view.tally)]
    details = [trimmed(_stacked(lines))] if lines else []
    room = height - _MARGINS * (not last) - sum(each.height + 2 for each in details)
    headlines = map(trimmed, _headlines(view.headline, width, small=last or not beside))
    headline = next(([each] for each in headlines if each.width <= width and each.height <= room), [])
    if last and view.headline and not (headline or view.notice):
        headline = [trimmed(_cut_to_fit(view.headline, width))]
    words = column([*headline, *details], gap=min(4, 2 + (room - sum(e.height for e in headline)) // 2))
    tall = headline[0].height if headline else 0
    fits = max(each.height for each in (words, *beside)) <= height and words.width <= width
    if not (last or (fits and bool(headline) == bool(view.headline))):
        return None
    if not beside:
        return Frame(words, range(tall))
    # The picture keeps its place, so that it is not sent again whenever the words change.
    frame = Image.new("1", (width, words.height))
    frame.paste(words, ((width - words.width) // 2, 0))
    body = row([*beside, frame], _GAP)
    top = (body.height - words.height) // 2
    return Frame(body, range(top, top + tall))


def _headlines(line: Line, width: int, small: bool) -> Iterator[Image.Image]:
    """Each way to set it, the best first. Without `small`, only the large sizes are offered."""
    if line:
        yield from (_line(line, size) for size in (HEADLINES if small else HEADLINES[:-2]))
    if line and small:
        yield _stacked(_detail(line, width))


def _detail(line: Line, width: int) -> list[Image.Image]:
    match line:
        case (str(words),):
            return [text(each) for each in wrap(words, width)]
    return [_cut_to_fit(line, WIDTH)]


def _stacked(lines: Sequence[Image.Image]) -> Image.Image:
    """A row apart, whether a line is marked or not."""
    spaced = []
    for line in lines:
        cell = Image.new("1", (line.width, max(_ROW, line.height)))
        cell.paste(line, (0, (cell.height - line.height + 1) // 2))
        spaced.append(cell)
    return column(spaced, gap=0)


def _rows(words: str, width: int, most: int) -> list[Image.Image]:
    lines = wrap(words, width)
    if len(lines) > most > 0:
        lines = [*lines[: most - 1], cut(" ".join(lines[most - 1 :]), width)]
    return [text(line) for line in lines]


def _columns(columns: Sequence[Column]) -> Image.Image:
    pitch = WIDTH // len(columns)
    cells = [
        column([drawn(each.picture), *(text(cut(note, pitch)) for note in each.notes)], gap=1)
        for each in columns
    ]
    image = Image.new("1", (pitch * len(cells), max(cell.height for cell in cells)))
    for at, cell in enumerate(cells):
        image.paste(cell, (pitch * at + (pitch - cell.width) // 2, 0))
    return image


def _tally(places: tuple[tuple[str, str], ...]) -> list[Image.Image]:
    """In one column, or down two."""
    rows = len(places) if len(places) <= _OTHERS_TO_A_ROW else (len(places) + 1) // 2
    width = 80 if rows == len(places) else WIDTH // 2 - 5
    cells = []
    for name, figure in places:
        number = text(figure, BOLD)
        cell = Image.new("1", (width, number.height))
        cell.paste(text(cut(name, width - number.width - _GAP)), (0, 0))
        cell.paste(number, (width - number.width, 0))
        cells.append(cell)
    cells += [Image.new("1", (width, 1))] * (-len(cells) % max(rows, 1))
    return [row(cells[line::rows], gap=10) for line in range(rows)]


def _cut_to_fit(line: Line, width: int) -> Image.Image:
    """If the line is too wide, its first words give way: that is where a long name stands."""
    excess = (whole := _line(line)).width - width
    for index, piece in enumerate(line if excess > 0 else ()):
        match piece:
            case SmallPrint(lines):
                room = _piece(piece, PLAIN).width - excess
                shorter: Piece = SmallPrint(tuple(cut(words, room) for words in lines))
            case Marked(str(words)):
                shorter = Marked(cut(words, text(words).width - excess))
            case str() if not any(isinstance(other, SmallPrint) for other in line):
                shorter = cut(piece, text(piece).width - excess)
            case _:
                continue
        return _line((*line[:index], shorter, *line[index + 1 :]))
    return whole


def _line(line: Line, size: Size = PLAIN) -> Image.Image:
    """Pieces of text that follow each other are one word, such as the tens and units of a number."""
    words = groupby(line, key=lambda piece: isinstance(getattr(piece, "piece", piece), str))
    level = size != PLAIN and (len(line) == 1 or any(isinstance(each, Picture | SmallPrint) for each in line))
    runs = [row([_piece(p, size, level) for p in run], 1 if is_text else _GAP) for is_text, run in words]
    return row(runs, 2 if size == PLAIN else _GAP)


def _piece(piece: Piece, size: Size, level: bool = False) -> Image.Image:
    """With `level`, words are cut to their ink, so that their middles are level with the pictures'."""
    match piece:
        case Picture(rows=rows) if size == PLAIN and len(rows) < _HEADER:
            return column([drawn(piece), Image.new("1", (1, 2))], gap=0)  # it stands on the line
        case Picture():
            return drawn(piece)
        case SmallPrint(lines):
            return trimmed(column([*map(text, lines)], gap=any(map(is_tall, lines)), centred=False))
        case Marked(Picture() as inner):
            return bracketed(drawn(inner))  # its negative would be hard to know
        case Marked(str(figure)) if figure.isdigit() and size == PLAIN:
            return column([inverted(trimmed(text(figure)), below=1), Image.new("1", (1, 2))], gap=0)
        case Marked(inner):
            to_the_foot = isinstance(inner, SmallPrint) or (isinstance(inner, str) and is_tall(inner))
            return inverted(_piece(inner, size, level), below=level or to_the_foot)
    return trimmed(text(piece, size)) if level else text(piece, size)
