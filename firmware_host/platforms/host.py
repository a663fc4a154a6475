"""What this computer is called on a network."""

import socket


def host_name() -> str:
    """It is never kept: a Pi is given its name during its first boot, perhaps after the table has started."""
    return socket.gethostname().lower().partition(".")[0]
