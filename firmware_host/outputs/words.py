"""A view in plain words, for whoever cannot see its pixels."""

from firmware_host.model.view import Marked, Picture, Piece, SmallPrint, View


def in_words(view: View) -> str:
    last = (view.paragraph, view.notice, view.prompt)
    lines = (view.headline, *view.details, *view.tally, last, *view.buttons)
    return " | ".join(" ".join(filter(None, map(_words, line))) for line in lines)


def _words(piece: Piece) -> str:
    match piece:
        case Marked(inner):
            return f"[{_words(inner)}]"
        case SmallPrint(lines):
            return " ".join(map(str.strip, lines))
        case Picture(name):
            return f"<{name}>"
    return piece.strip()
