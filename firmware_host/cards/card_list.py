"""Card lists: CSV with the columns uid, deck and card, as people and spreadsheets save it."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from msgspec import Struct, field
from msgspec.structs import replace

from engine.shapes import Malformed, quoted, unknown
from firmware_host import Fault
from firmware_host.cards import suspect_ids
from firmware_host.cards.written_ids import facility_form, read_typed_uid, read_uid
from firmware_host.games import GAMES
from firmware_host.model.entries import Tag
from firmware_host.model.id_forms import as_enrolled, with_its_sum
from firmware_host.model.words import folded
from firmware_host.text import printable, read_text
from hardware.readers import ID_DIGITS, is_phone

COLUMNS = ("uid", "deck", "card")
LONGEST_DECK_NAME = 200
_MOST_LINES = 100_000

# By the names under which they are stored, and then by every name that a list may give them.
_CARDS = [game.tag("", "", card).full_name for game in GAMES.values() for card in game.cards.piles]
_NAMES = {
    re.sub(r"[_-]", " ", prefix + name): game.tag("", "", card).full_name
    for game in GAMES.values()
    for name, card in ({card: card for card in game.cards.piles} | {**game.cards.other_names}).items()
    for prefix in (f"{game.name}/", *[""] * game.cards.bare_names)  # so no new game takes over a name
}
# A spreadsheet would run these as formulas, or rewrite them as numbers or dates; a small whole number
# it leaves as it is. An apostrophe keeps them text, and is taken off again on import.
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_FIGURES = rf"[$€£(]?(\d[\d .,:/%)$€£-]*|\d[\d.]*e[+-]?\d+)|{_MONTH}[ -]\d+|\d+[ -]{_MONTH}|true|false"
_NOT_TEXT = re.compile(rf"'*([=+\-@]|(?!(0|[1-9]\d{{0,8}})$)({_FIGURES})$)", re.IGNORECASE)
_LIKE_AN_ID = re.compile(r"(?=.*\d)[\dA-Fa-fxX:.,+' -]{7,}|(?=(\D*\d){4})\w{8,}")


class CardList(Struct):
    new: dict[str, Tag] = field(default_factory=dict)
    known: int = 0  # rows that were enrolled already
    warnings: list[str] = field(default_factory=list)


def write_card_list(tags: Iterable[Tag]) -> str:
    text = io.StringIO()
    rows = (
        (tag.uid, "'" + tag.deck if _NOT_TEXT.match(tag.deck) else tag.deck, tag.full_name) for tag in tags
    )
    csv.writer(text, lineterminator="\n").writerows((COLUMNS, *rows))
    return text.getvalue()


def card_list_text(name: str, most_mib: int, data: bytes | None = None) -> str:
    return read_text(name, "card list", most_mib, data, save_as="CSV")


def read_card_list(name: str, text: str, enrolled: Mapping[str, Tag], typed: bool = False) -> CardList:
    """Raises Fault at the first row that is wrong, so that a list is taken whole or not at all.

    If the ids are `typed`, they are as a keyboard reader types them.
    """
    if text.rstrip().count("\n") >= _MOST_LINES:
        raise Fault(
            f"{name}: a card list has {_MOST_LINES:,} lines at most, and this has more. "
            "If it is the right file, remove its empty rows."
        )
    tags: dict[int, Tag] = {}
    found, first_line, shortened = CardList(), dict[str, int](), set[str]()
    line = 1
    try:
        for line, cells in _rows(name, text.rstrip()):
            tags[line] = _tag(cells, typed)
            if not found.warnings and (in_ten_digits := facility_form(cells["uid"])):
                found.warnings.append(
                    f"{name}:{line}: the id {cells['uid']} is a facility code and number, as printed on "
                    "125 kHz cards. Such ids are enrolled for a reader that types that form. If yours types "
                    f"{in_ten_digits} for this card, forget the deck and list those numbers instead."
                )
        lengths = Counter((folded(tag.deck), len(tag.uid)) for tag in (*enrolled.values(), *tags.values()))
        for line, tag in tags.items():
            longer = [(lengths[folded(tag.deck), size], size) for size in ID_DIGITS if size > len(tag.uid)]
            how_many, usual_length = max(longer, default=(0, 0))
            if _may_have_lost_zeros(tag.uid) and how_many and not typed:
                whole = tag.uid if len(tag.uid) in ID_DIGITS else tag.uid.zfill(usual_length)
                found.warnings.append(
                    f"{name}:{line}: the id {tag.uid} is shorter than others of its deck, and spreadsheets "
                    f"drop leading zeros. It is enrolled as {whole}: check it against the card."
                )
                tag = replace(tag, uid=whole)
                shortened.add(whole)
            _check_id(tag.uid)
            if typed:  # it may be there already, with more zeros or fewer
                tag = replace(tag, uid=as_enrolled(as_enrolled(tag.uid, enrolled), found.new))
            earlier = enrolled.get(tag.uid) or found.new.get(tag.uid)
            where = f"on line {first_line[tag.uid]}" if tag.uid in found.new else "already enrolled"
            if earlier is None:
                found.new[tag.uid], first_line[tag.uid] = tag, line
            elif (earlier.full_name, folded(earlier.deck)) != (tag.full_name, folded(tag.deck)):
                raise Malformed(
                    f"the id {tag.uid} is {where} as the {earlier.card} of {quoted(earlier.deck)}. "
                    "Each id is one card: correct or remove this row."
                )
            elif tag.uid in found.new:
                found.warnings.append(f"{name}:{line}: the same card is {where}, and is enrolled once.")
            else:
                found.known += 1
    except Malformed as error:
        raise Fault(f"{name}:{line}: {error} Nothing was enrolled.") from None
    unexplained = {first_line[uid]: tag for uid, tag in found.new.items() if not (typed or uid in shortened)}
    found.warnings += (f"{name}:{line}: {words}" for line, words in suspect_ids.warnings(unexplained))
    return found


def read_deck_name(text: str) -> str:
    """Raises Malformed."""
    name = text.strip()
    if not 0 < len(name) <= LONGEST_DECK_NAME or printable(name) != name:
        raise Malformed(f"the deck's name must be one line of up to {LONGEST_DECK_NAME} characters.")
    return name


def _check_id(uid: str) -> None:
    if len(uid) not in ID_DIGITS:
        raise Malformed(
            f"the id {quoted(uid)} has {len(uid)} digits, and an id has 8, 10, 14 or 20. {_why_so_long(uid)}."
        )
    if is_phone(uid):
        raise Malformed(f"the id {uid} is a phone's, which changes at every tap. Read the card's own tag.")


def _may_have_lost_zeros(uid: str) -> bool:
    """A spreadsheet drops them all. A long id has one at most, since no maker's byte is 00."""
    return uid.isdigit() and uid[0] != "0" and (len(uid) < 10 or len(uid) + 1 in ID_DIGITS)


def _why_so_long(uid: str) -> str:
    causes = []
    if len(uid) == 12 or (
        len(uid) - 2 in ID_DIGITS and bytes.fromhex(uid) == with_its_sum(bytes.fromhex(uid[:-2]))
    ):
        causes.append(f"an id with its checksum, in which case the id is {uid[:-2]}")
    if uid.isdigit():
        causes.append("a decimal number. If a keyboard reader types it, use `cards import --typed`")
    if _may_have_lost_zeros(uid):
        return f"A spreadsheet may have dropped its leading zeros. It may also be {'; or '.join(causes)}"
    return f"It may be {'; or '.join(causes)}" if causes else "Check it against the card"


def _tag(cells: Mapping[str, str], typed: bool) -> Tag:
    for column in COLUMNS:
        if not cells.get(column):
            raise Malformed(f"the row has no {column}. Every row needs a uid, a deck and a card.")
    deck = read_deck_name(cells["deck"])
    word = re.sub(r"[\s_-]+", " ", cells["card"].lower())
    card = _NAMES.get(word) or _NAMES.get(word.removesuffix("s")) or _NAMES.get(word.removesuffix("es"))
    if card is None:
        raise Malformed(unknown("card", cells["card"], _CARDS))
    uid = (read_typed_uid if typed else read_uid)(cells["uid"])
    return Tag.named(uid, deck.removeprefix("'") if _NOT_TEXT.match(deck) else deck, card)


def _is_a_title(cells: list[str]) -> bool:
    """Or an empty row. A cell that stands alone is a title, unless it may be an id."""
    first, *rest = [cell for cell in cells if cell] or [""]
    return not rest and not _LIKE_AN_ID.fullmatch(first)


def _holds_a_row(cell: str, delimiter: str) -> bool:
    rows = (line.split(delimiter) for line in cell.split("\n")[1:])
    return any(len(row) > 2 and any(_LIKE_AN_ID.fullmatch(part.strip(' "')) for part in row) for row in rows)


def _rows(name: str, text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """The rows below the header, by line. The header is the first row to name all three columns."""
    for delimiter in ",;\t|":
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        header, read = list[str](), 0
        try:
            for row in reader:
                cells = [cell.strip().strip("\ufeff\u200b") for cell in row]
                titles = [cell.lower() for cell in cells]
                if header and any(_holds_a_row(cell, delimiter) for cell in cells):
                    raise Fault(
                        f"{name}:{read + 1}: a quote opens here and takes in the rows below. "
                        "Close it or remove it. Nothing was enrolled."
                    )
                read = reader.line_num
                if set(COLUMNS) <= set(titles):
                    header = titles
                    if any(header.count(column) > 1 for column in COLUMNS):
                        raise Fault(
                            f"{name}:{reader.line_num}: a column is there twice. Rename or remove one."
                        )
                elif header and not _is_a_title(cells):
                    if any(cells[len(header) :]):
                        uid = delimiter.join(cells[header.index("uid") :][:2])
                        such = f", such as the facility code and number {uid}" if facility_form(uid) else ""
                        raise Fault(
                            f"{name}:{reader.line_num}: the row has more cells than the header. "
                            f"Quote a value that holds {quoted(delimiter)}{such}, or name the extra column."
                        )
                    yield reader.line_num, dict(zip(header, cells, strict=False))
        except csv.Error as error:
            if header:
                raise Fault(
                    f"{name}:{reader.line_num}: this is not CSV ({error}). Look for a stray quote."
                ) from None
        if header:
            return
    is_markup = text.lstrip().startswith("<")  # some programs' .xls files are HTML or XML
    advice = "Save the sheet as CSV" if is_markup else "Put the line uid,deck,card above the cards"
    raise Fault(f"{name}: no row names the columns uid, deck and card. {advice}.")
