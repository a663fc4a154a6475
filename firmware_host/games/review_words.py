"""What the games' reviews say in the same words."""

from engine.phrases import _

# Translators: The shark is the strongest house player. This is shown after a game, beside a mistake.
WOULD_CALL = _("The shark would have called LIAR.")


def would_bid(bid: str) -> str:
    return _("The shark would have bid {bid}.", bid=bid)
