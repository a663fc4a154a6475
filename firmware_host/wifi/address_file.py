"""The words of liars-table-address.txt, for a table that has no screen."""

from collections.abc import Callable, Sequence

from firmware_host.model.view import Code
from firmware_host.model.wifi import OWN_HOST, WifiChoices, WifiStatus

#: Gives the address of a page, with its key, on a host.
Address = Callable[[Code, str], str]


def address_text(
    choices: WifiChoices,
    status: WifiStatus,
    hosts: Sequence[str],
    address: Address | None,
    notes: Sequence[str],
) -> str:
    """`hosts` are its name, and then its addresses on the network that it is on, if that is not its own."""
    where = {
        "own": "it was on its own Wi-Fi",
        "joined": f"it was on the Wi-Fi “{status.name}”",
        "cable": "it was on a network by cable",
        "no radio": "it found no Wi-Fi radio and no cable. Plug in a network cable, or a Wi-Fi stick",
    }.get(status.state, "it was on no network")

    def pages(*on: str) -> list[str]:
        if not address:
            return [
                "The table serves no pages to phones. Switch Phones on in its menu,",
                "or put phones = true, web = 8080 and lan = true in its config, table.toml.",
            ]
        return [
            "The owner's page:",
            *(f"    {address('owner', host)}" for host in on),
            "To take a seat:",
            *(f"    {address('join', host)}" for host in on),
        ]

    own = [
        "ON THE TABLE'S OWN WI-FI",
        "It is always on this one." if choices.stays_on_own else "It makes this when it finds no other.",
        f"    Name:      {choices.own.name}",
        f"    Password:  {choices.own.password}",
        "If your phone says that it has no internet, choose to stay connected.",
        *pages(OWN_HOST),
    ]
    known = [
        "ON YOUR NETWORK",
        *(f"It knows the Wi-Fi “{name}”." for name in status.known),
        *pages(*hosts),
        "If no phone can reach it there, type yes after “own wifi =” in liars-table.txt.",
    ]
    troubles = [f"PROBLEM: {each}" for each in (*notes, status.trouble) if each]
    paragraphs = [
        [
            "How to reach this Liar's Table",
            "Copy what you need, put the card back in the table, and switch it on.",
            "Keep this file to yourself: it has the owner's key.",
        ],
        [f"When the table last ran, {where}.", *troubles],
        *((known, own) if status.state in ("joined", "cable") else (own, known) if status.known else (own,)),
        [f"Country: {choices.country}"] if choices.country else [],
    ]
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines) + "\n"
