"""Turns parsed JSON or TOML into typed values, and says in plain words why it will not fit."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

T = TypeVar("T")

#: For the bare ValueError with which the JSON and TOML parsers refuse one.
TOO_MANY_DIGITS = "a number has thousands of digits, which no value needs. Shorten it."


class Malformed(Exception):
    """Typed or saved input does not have the shape that it must have."""


def read_as(kind: type[T], data: object, *, noun: str = "field", within: str = "") -> T:
    """`noun` is what the format calls its keys, and `within` names the place that `data` came from."""
    try:
        return msgspec.convert(data, kind)
    except (msgspec.ValidationError, UnicodeError) as error:
        # msgspec decides; its wording is for programmers, so the fault is looked up again to be told.
        faults = _faults(inspect.type_info(kind), data, within, noun)
        raise Malformed(next(faults, str(error))) from None


def quoted(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    if isinstance(value, int) and abs(value) >= 10**40:  # Python refuses to write out the longest
        return "a number of over 40 digits"
    import json

    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= 44 else text[:40] + "..."


def unknown(noun: str, word: object, known: Iterable[str], within: str = "") -> str:
    """The complaint about a misspelt word, with the nearest known one."""
    known = list(known)
    fact = f"unknown {noun} {quoted(word)}" + (f" in {within}" if within else "")
    if not known:
        return f"{fact}. Leave it out."
    import difflib

    nearest = difflib.get_close_matches(word[:40].lower(), known, n=1) if isinstance(word, str) else []
    guess = f' Did you mean "{nearest[0]}"?' if nearest else ""
    return f"{fact}.{guess} The choices are: {', '.join(known)}."


def _faults(shape: inspect.Type, value: Any, place: str, noun: str) -> Iterator[str]:
    match shape:
        case inspect.UnionType() if value is not None:
            yield from _faults(shape.types[0], value, place, noun)
        case inspect.StructType() if isinstance(value, dict):
            yield from _struct_faults(shape, value, place, noun)
        case inspect.DictType() if isinstance(value, dict):
            for key, item in value.items():
                yield from _faults(shape.key_type, key, place, noun)
                yield from _faults(shape.value_type, item, f"{place}.{key}", noun)
        case inspect.VarTupleType() if isinstance(value, list):
            for number, item in enumerate(value, 1):
                yield from _faults(shape.item_type, item, f"{place} #{number}", noun)
        case inspect.LiteralType() if value not in shape.values:
            yield unknown("value", value, map(str, shape.values), place)
        case _ if wanted := _wanted(shape, value):
            yield f"{place or 'this'} must be {wanted}, not {quoted(value)}."


def _struct_faults(shape: inspect.StructType, value: dict[str, Any], place: str, noun: str) -> Iterator[str]:
    fields = {field.encode_name: field for field in shape.fields}
    for key in value:
        if key not in fields and key != shape.tag_field:
            yield unknown(noun, key, fields, place)
    for key, field in fields.items():
        if key in value:
            yield from _faults(field.type, value[key], f"{place}.{key}" if place else key, noun)
        elif field.required:
            yield f'the {noun} "{key}" is missing{f" from {place}" if place else ""}. Add it.'


def _wanted(shape: inspect.Type, value: object) -> str | None:
    """What a value should have been, or None if it will do."""
    match shape:
        case inspect.BoolType() if not isinstance(value, bool):
            return "true or false, without quotes"
        case inspect.StrType() if not isinstance(value, str):
            return "text in quotes"
        case inspect.IntType(ge=least, le=most) | inspect.FloatType(ge=least, le=most):
            whole = isinstance(shape, inspect.IntType)
            number = "a whole number" if whole else "a number"
            if isinstance(value, bool) or not isinstance(value, int if whole else int | float):
                return number
            if least is not None and most is not None and not least <= value <= most:
                return f"{number} from {least:g} to {most:g}"
        case inspect.StructType() | inspect.DictType():
            return "a table of names and values"
        case inspect.VarTupleType():
            return "a list"
    return None
