"""Puts a bug into the running product by the name of what it changes, and takes it out again."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pkgutil import resolve_name
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import force_setattr

from firmware_host.model.entries import CardKind


class Bug(NamedTuple):
    what: str
    breaks: str  # the kind of promise
    where: str  # as "module:Class.method"
    change: Any  # a function that is called with the real one and then its arguments, or else a new value
    seed: int = 0  # where the search begins
    game: str | None = None  # if it can show in one game only, the search plays no other
    cards: CardKind = "tagged"

    @contextmanager
    def planted(self) -> Iterator[None]:
        module, _, path = self.where.partition(":")
        inside, _, name = path.rpartition(".")
        try:
            owner = resolve_name(f"{module}:{inside}")
            real = getattr(owner, name)
        except (ImportError, AttributeError) as error:
            raise LookupError(
                f"{self.where} has gone. Plant '{self.what}' anew, in evenings/bugs/catalogue.py."
            ) from error
        put: Callable[[Any, str, Any], None] = force_setattr if isinstance(owner, Struct) else setattr

        def wrapped(*arguments: Any, **keywords: Any) -> Any:
            return self.change(real, *arguments, **keywords)

        put(owner, name, wrapped if callable(self.change) else self.change)
        try:
            yield
        finally:
            put(owner, name, real)
