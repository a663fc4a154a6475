"""Where phones reach the table, as people type or paste it."""

import re
from ipaddress import IPv4Address
from urllib.parse import urlsplit

from engine.shapes import Malformed

_NAME = r"(?!-)[a-z0-9_-]{1,63}(?<!-)(\.(?!-)[a-z0-9_-]{1,63}(?<!-))*"
_LONGEST_NAME = 100  # so that its QR code fits an OLED
_EXAMPLE = "Give this computer's address on the players' network, such as 192.168.1.23, or its name"


def address_called(typed: str) -> str:
    """As HOST or HOST:PORT, the way a browser would send it.

    Raises Malformed, and never quotes the address, which may have been pasted with a key."""
    typed = typed.strip()
    try:
        url = urlsplit(typed if "://" in typed else f"http://{typed}")
        if url.netloc.startswith("[") or ("@" not in url.netloc and url.netloc.count(":") > 1):
            raise Malformed(f"the address is IPv6, and the pages are served on IPv4. {_EXAMPLE}.")
        host, port = (url.hostname or "").removesuffix(".").encode("idna").decode(), url.port
    except ValueError:
        raise Malformed(f"the address is not HOST or HOST:PORT. {_EXAMPLE}.") from None
    if url.scheme != "http":
        raise Malformed("the pages are served by plain http. Leave out what comes before the host's name.")
    is_whole = re.fullmatch(_NAME, host) and len(host) <= _LONGEST_NAME and typed.isprintable()
    if not is_whole or port == 0 or "@" in url.netloc:
        raise Malformed(f"the address is not HOST or HOST:PORT. {_EXAMPLE}.")
    # A browser takes a name that ends in a number for an IPv4 address.
    if re.fullmatch(r"\d+|0x[0-9a-f]*", host.rpartition(".")[2]):
        _check_the_figures(host)
    return f"{host}:{port}" if port else host


def _check_the_figures(host: str) -> None:
    try:
        figures = IPv4Address(host)
    except ValueError:
        raise Malformed(
            f"an address in figures is four numbers up to 255, with no leading zeros. {_EXAMPLE}."
        ) from None
    if figures.is_unspecified or figures.is_multicast or figures.is_reserved:
        raise Malformed(f"no computer has the address {host}. {_EXAMPLE}.")
