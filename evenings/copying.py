"""A deep copy that also copies closures, which `copy.deepcopy` would leave pointing at the original."""

import io
import pickle
from collections.abc import Callable
from types import CellType, FunctionType
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")


class _Code(NamedTuple):
    of: Any  # a function


def copy_of(original: T, instead: Callable[[object], object]) -> T:
    """`instead` gives what to put in the place of a thing, which may be that thing, or None to copy it."""
    kept: list[object] = []

    class Packer(pickle.Pickler):
        def persistent_id(self, thing: object) -> int | None:
            constant = isinstance(thing, _Code) or (isinstance(thing, FunctionType) and not thing.__closure__)
            if (other := thing if constant else instead(thing)) is None:
                return None
            kept.append(other)
            return len(kept) - 1

        def reducer_override(self, thing: object) -> Any:
            if isinstance(thing, FunctionType):
                return _closure, (_Code(thing), thing.__closure__)
            if isinstance(thing, CellType):
                return _empty_cell, (), [thing.cell_contents], None, None, _fill
            return NotImplemented

    class Unpacker(pickle.Unpickler):
        def persistent_load(self, number: int) -> object:
            return kept[number]

    Packer(packed := io.BytesIO()).dump(original)
    copy: T = Unpacker(io.BytesIO(packed.getvalue())).load()
    return copy


def _closure(code: _Code, cells: tuple[CellType, ...]) -> FunctionType:
    return FunctionType(code.of.__code__, code.of.__globals__, None, code.of.__defaults__, cells)


def _empty_cell() -> CellType:
    return CellType()


def _fill(cell: CellType, contents: list[object]) -> None:
    (cell.cell_contents,) = contents
