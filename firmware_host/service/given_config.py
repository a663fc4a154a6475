"""The table.toml that somebody has saved on the card's boot partition, with Notepad or TextEdit perhaps."""

from pathlib import Path

import msgspec

from engine.shapes import Malformed
from firmware_host import Fault, service
from firmware_host.config import BadConfig, load_config, read_config
from firmware_host.config.portable import PortableConfig
from firmware_host.config.reading import parse
from firmware_host.service import boot_partition
from firmware_host.text import read_typed_text

# What TextEdit makes of what is typed. Single quotes come last, since a name may have an apostrophe.
_AS_TYPED = (
    str.maketrans("\u201c\u201d\u201e\u00ab\u00bb\u00a0\u202f", '"""""  '),
    str.maketrans("\u2018\u2019\u201a", "'''"),
)


def note_of_the_last() -> Path:
    """The one that was last installed. By its name, it is as private as the config."""
    return service.CONFIG.with_name(f"{service.CONFIG.name}.given")


def due_config() -> PortableConfig | None:
    """Each version is due once, so it undoes no later edit, unless that edit is bad. Raises Fault."""
    if not (given := _given()):
        return None
    try:
        load_config(str(service.CONFIG))
        return None if note_of_the_last().read_bytes() == msgspec.json.encode(given) else given
    except (BadConfig, OSError):
        return given


def _given() -> PortableConfig | None:
    files = boot_partition.config_files(boot_partition.folder())
    texts = {file: _straightened(read_typed_text(file, "config")) for file in files}
    if len({text.strip() for text in texts.values()}) > 1:
        raise Fault(f"{' and '.join(file.name for file in files)} are different configs. Delete one of them.")
    for file, text in texts.items():
        read_config(text, file.name)
        return PortableConfig.of(file, text)
    return None


def _straightened(text: str) -> str:
    """No further than it takes to make it TOML."""
    for marks in _AS_TYPED:
        try:
            parse(text)
        except Malformed:
            text = text.translate(marks)
    return text
