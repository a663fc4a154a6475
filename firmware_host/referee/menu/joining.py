"""The pages that bring a phone to the table: first to its network, and then to a seat or the owner's page.

They only name a code. The output fills it in, so that no key or password passes through the referee."""

from functools import partial
from textwrap import wrap

from engine.phrases import _, laid_out, pgettext
from firmware_host.model.inputs import Connection
from firmware_host.model.menu import Keys, Page, Step
from firmware_host.model.view import AnyCode, Code
from firmware_host.referee.state import TableState

_LETTERS_TO_A_LINE = 16  # of the widest. A network's name may be one word of 32
_BACK, _GO_ON = pgettext("button", "back"), pgettext("button", "go on")
# Translators: Shows what a QR code holds, for somebody who must type it. Five letters at most.
_IN_WORDS = pgettext("button", "text")

_BESIDE_THE_CODE: dict[AnyCode, str] = {
    # Translators: Beside a QR code, on three lines of ten letters. A phone offers to leave this Wi-Fi.
    "wifi": _("Join the Wi-Fi and stay on it"),
    "join": _("Scan to take a seat"),
    "owner": _("For the owner only"),
}
_OVER_THE_WORDS: dict[AnyCode, str] = {
    "wifi": _("Wi-Fi and password"),
    "join": _("For a TV or a laptop"),
    "owner": _("For the owner only"),
}
_WITHOUT_A_NETWORK = {
    "soon": (_("No network yet"), _("Wait. The code will come here in a minute or two.")),
    "none": (_("No network"), _("Connect the table to a Wi-Fi, or plug in a cable.")),
}


def joining(
    state: TableState, code: Code, back: Step, joined: Connection | None = None, in_words: bool = False
) -> Page:
    """`joined` is the network that its reader has been told of. On any other, it starts again."""
    now = state.connection

    def turn_to(joined: Connection | None, in_words: bool = False) -> Step:
        return Step(partial(joining, state, code, back, joined, in_words), owners=code == "owner")

    def showing(shown: AnyCode, number: int, onward: Keys, before: Step) -> Page:
        if in_words:
            keys: Keys = {**onward, "LIAR": (_BACK, turn_to(joined))}
            return Page(
                id=f"words-{shown}", title=_OVER_THE_WORDS[shown], code=shown, in_words=True, keys=keys
            )
        title = _BESIDE_THE_CODE[shown]
        title = laid_out("{number}. {title}", number=number, title=title) if number else title
        # Beside the code there is room for two hints.
        keys = {
            **onward,
            "NEXT": (_IN_WORDS, turn_to(joined, True)),
            "LIAR": ("" if onward else _BACK, before),
        }
        return Page(id=f"code-{shown}", title=title, code=shown, keys=keys)

    if now.by in _WITHOUT_A_NETWORK:
        title, words = _WITHOUT_A_NETWORK[now.by]
        return Page(id="no-network", title=title, details=(words,), keys={"LIAR": (_BACK, back)})
    if now.by == "unknown":
        return showing(code, 0, {}, back)
    if joined == now:
        return showing(code, 2, {}, turn_to(None))
    onward: Keys = {"OK": (_GO_ON, turn_to(now))}
    if now.by == "own wifi":
        return showing("wifi", 1, onward, back)
    return Page(
        id="network",
        title=laid_out("1. {title}", title=_("Join this Wi-Fi")),
        details=wrap(now.name, _LETTERS_TO_A_LINE)
        or [_("That of the router which the table's cable goes to")],
        keys={**onward, "LIAR": (_BACK, back)},
    )
