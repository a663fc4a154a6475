"""Takes secrets out of a text that others wrote, such as the kernel's log. The table itself logs none."""

import re
from collections.abc import Iterable

HIDDEN = "[hidden]"

_BYTE, _GROUP = "[0-9a-fA-F]{2}", "[0-9a-fA-F]{1,4}"
_SHAPES = (
    r"(?<=://)\S+(?=@)",  # a login in an address
    r"(?<=/join#)\w+|(?<=/owner#)\w+|(?<=#key=)\w+",  # a key in an address
    r"(?<![\w-])[\w-]{12}\.[\w-]{32}(?![\w-])",  # a phone's token
    rf"\b{_GROUP}::(?:{_GROUP}:){{3}}{_GROUP}\b|\b(?:{_GROUP}:){{7}}{_GROUP}\b",  # IPv6, which can hold a MAC
    rf"\b{_BYTE}([-: ])(?:{_BYTE}\1){{2,}}{_BYTE}\b",  # a MAC address, or a card's id
    r"\b[0-9A-F]{8,}\b",  # a card's id. The kernel's addresses are in lower case
    r"[0-9a-f]{12,}\b",  # a digest, a serial number, or the MAC address in a name such as wlx...
)
_BY_THEIR_SHAPE = re.compile("|".join(_SHAPES))
_LABELS = r"\w*ssid|psk|password|passphrase|serial ?(?:number)?|hold no id"
_AFTER_A_LABEL = re.compile(rf"(\b(?:{_LABELS})(?: *[=:] *| +(?=[\"']))).+", re.IGNORECASE)


def without_secrets(text: str, known: Iterable[str]) -> str:
    """A known secret is hidden only as a whole word, since it may be as short as one letter."""
    if longest_first := sorted(set(filter(None, known)), key=len, reverse=True):
        each = "|".join(map(re.escape, longest_first))
        text = re.sub(rf"(?<![^\W_])(?:{each})(?![^\W_])", HIDDEN, text, flags=re.IGNORECASE)
    return _BY_THEIR_SHAPE.sub(HIDDEN, _AFTER_A_LABEL.sub(rf"\1{HIDDEN}", text))
