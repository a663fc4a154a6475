"""QR codes, for the OLEDs and the pages."""

from functools import lru_cache


@lru_cache(maxsize=16)  # the table's page asks for its codes every few seconds
def qr_rows(contents: str) -> tuple[str, ...]:
    """A dark module is "#". It has no margin, and the least error correction, so that it is small."""
    import segno  # slow to load, and most tables never show one

    return tuple("".join(".#"[dark] for dark in row) for row in segno.make_qr(contents, error="l").matrix)
