"""A card's id, from the ways in which tools, spreadsheets and the cards themselves write one."""

import re
import unicodedata

from engine.shapes import Malformed, quoted
from hardware.readers import typed_uid

_NUMBER = re.compile(r"\d+([.,]\d+)?e[+-]\d+|\d+[.,]\d+(e\d+)?|\d{1,3}([.,]\d{3})+", re.IGNORECASE)
# A spreadsheet keeps 15 digits, and these forms show them all: 12762840.0, 12,762,840, 1.2762840E+07.
_WITH_NO_FRACTION = re.compile(r"(\d{4,15})[.,]0+")
_IN_THOUSANDS = re.compile(r"\d{1,3}([.,'\u2019\s])\d{3}(\1\d{3}){1,3}([.,]00?)?")
_WITH_AN_EXPONENT = re.compile(r"(\d)[.,](\d{3,14})[eE]\+(\d\d?)")
# A 125 kHz card has its last three bytes printed as 103,12632, often after the last four as one number.
_FACILITY_AND_NUMBER = re.compile(
    r"(?P<whole>\d{10}\s+)?(?P<facility>\d{1,5}(?=\s*[,./;])|\d{1,3}(?=[\s:-]+\d{5}))"
    r"\s*[\s,./;:-]\s*(?P<number>\d{1,5})"
)


def read_uid(text: str) -> str:
    """An id as upper-case hex. Raises Malformed."""
    text = _unquoted(text)
    if in_ten_digits := facility_form(text):
        raise Malformed(
            f"the id {quoted(text)} looks like the facility code and number that are printed on a 125 kHz "
            "card, unless a spreadsheet made a number of it. Readers give the id in other forms, such as "
            f"{in_ten_digits} from a keyboard reader. List the ids as your reader gives them, in a column "
            "that is formatted as text, or enrol the cards by tapping them."
        )
    if _NUMBER.fullmatch(text):
        raise Malformed(
            f"the id {quoted(text)} is a number that a spreadsheet made of it, and its digits may be lost. "
            "Format the column as text, and enter the ids again."
        )
    parts = [part.removeprefix("0X") for part in re.split(r"[\s:-]+", text.upper())]
    if len(parts) >= 4 and all(len(part) in (1, 2) for part in parts):
        parts = [part.zfill(2) for part in parts]
    uid = "".join(parts)
    if not re.fullmatch("[0-9A-F]+", uid):
        raise Malformed(f"the id {quoted(text)} is not hex. An id looks like 04A1B2C3D4E5F6.")
    return uid


def read_typed_uid(text: str) -> str:
    """The id of a card for which a keyboard reader types this, even if a spreadsheet has had it since."""
    text = _unquoted(text)
    found = _FACILITY_AND_NUMBER.fullmatch(text)
    # If the number has fewer than five digits, it may have lost zeros at either end.
    if found and not found["whole"] and len(found["number"]) == 5:
        return typed_uid(found["facility"] + found["number"])
    if found := _WITH_NO_FRACTION.fullmatch(text):
        text = found[1]
    elif found := _IN_THOUSANDS.fullmatch(text):
        text = text.removesuffix(found[3] or "").replace(found[1], "")
    elif (found := _WITH_AN_EXPONENT.fullmatch(text)) and len(found[2]) == int(found[3]):
        text = found[1] + found[2]
    elif found := re.fullmatch(r"[;%#]?(\w+)[?#]?", text):  # some readers type such marks round the number
        text = found[1]
    uid = read_uid(text)
    # Most readers type ten digits, and spreadsheets drop the zeros in front.
    return typed_uid(uid.zfill(10) if uid.isdigit() and uid[0] != "0" else uid)


def facility_form(text: str) -> str | None:
    """If the text is in that printed form, the ten digits that most keyboard readers type for the card."""
    found = _FACILITY_AND_NUMBER.fullmatch(_unquoted(text))
    if not found or max(int(found["facility"]), int(found["number"])) > 0xFFFF:
        return None
    return (found["whole"] or "").strip() or f"{int(found['facility']) << 16 | int(found['number']):010}"


def _unquoted(text: str) -> str:
    """Without what keeps it text in a spreadsheet. Under a Chinese input method, digits are typed wide."""
    return re.sub(r'^="(.*)"$', r"\1", unicodedata.normalize("NFKC", text).removeprefix("'"))
