"""Card readers on serial ports."""


def is_phone(uid: str) -> bool:
    """ISO 14443 keeps 4-byte ids that begin with 08 for those made up at random."""
    return len(uid) == 8 and uid.startswith("08")
