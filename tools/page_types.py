"""Writes the scripts' types from the Structs that the pages are sent: python -m tools.page_types"""

import json
from pathlib import Path
from typing import Any

from msgspec import inspect as kinds

from firmware_host.daemon.checkup import CheckupView
from firmware_host.history.stats import AllStats
from firmware_host.history.steps import CostliestMove
from firmware_host.simulation.panels_on_show import Parts
from firmware_host.web.invitations import Invitation
from firmware_host.web.onlookers import GameList, LiveView, PastGame, Rulebook
from firmware_host.web.owner_voice import Installed
from firmware_host.web.owner_wifi import WifiOrdered
from firmware_host.web.owners_view import OwnersView, RestoreOutlook
from firmware_host.web.seat_view import SeatView
from firmware_host.web.seats import GivenSeat, SeatList

#: Every Struct that these reach gets a type of its own name.
SENT: tuple[type, ...] = (
    *(SeatView, SeatList, GivenSeat, Invitation),
    *(LiveView, Rulebook, GameList, PastGame, CostliestMove, AllStats, Parts),
    *(OwnersView, RestoreOutlook, WifiOrdered, CheckupView, Installed),
)

FILE = Path(__file__).parents[1] / "firmware_host" / "web" / "static" / "sent.d.ts"
_HEADING = "// What the pages are sent. `python -m tools.page_types` writes this file from the Structs.\n"

_PLAIN: dict[type, str] = {
    kinds.AnyType: "unknown",
    kinds.NoneType: "null",
    kinds.BoolType: "boolean",
    kinds.IntType: "number",
    kinds.FloatType: "number",
    kinds.StrType: "string",
    kinds.BytesType: "string",  # in base64
    kinds.DateTimeType: "string",
    kinds.DateType: "string",
}


def declarations(roots: tuple[type, ...] = SENT) -> str:
    types = _Types()
    for root in kinds.multi_type_info(roots):
        types.of(root)
    return "\n".join([_HEADING, *(f"export type {name} = {body};\n" for name, body in types.named())])


class _Types:
    def __init__(self) -> None:
        self._classes: dict[str, type] = {}
        self._bodies: dict[str, str] = {}

    def named(self) -> list[tuple[str, str]]:
        return sorted(self._bodies.items())

    def of(self, kind: kinds.Type) -> str:
        match kind:
            case kinds.StructType() | kinds.NamedTupleType() | kinds.TypedDictType():
                return self._declare(kind)
            case kinds.Metadata():
                return self.of(kind.type)
            case kinds.UnionType():
                return " | ".join(dict.fromkeys(map(self.of, kind.types)))
            case kinds.LiteralType():
                return " | ".join(map(json.dumps, kind.values))
            case kinds.EnumType():
                return " | ".join(json.dumps(each.value) for each in kind.cls)
            case kinds.TupleType():
                return f"[{', '.join(map(self.of, kind.item_types))}]"
            case kinds.CollectionType():
                item = self.of(kind.item_type)
                return f"({item})[]" if " | " in item else f"{item}[]"
            case kinds.DictType():
                return f"Record<string, {self.of(kind.value_type)}>"  # JSON has no other keys
            case kinds.CustomType() if issubclass(kind.cls, str):
                return "string"
            case kinds.CustomType() if kind.cls is object:
                return "unknown"
            case _ if type(kind) in _PLAIN:
                return _PLAIN[type(kind)]
        raise TypeError(f"{kind} has no type in the scripts. Send it as something that JSON has.")

    def _declare(self, kind: kinds.StructType | kinds.NamedTupleType | kinds.TypedDictType) -> str:
        name, is_new = kind.cls.__name__, kind.cls.__name__ not in self._classes
        if (first := self._classes.setdefault(name, kind.cls)) is not kind.cls:
            raise TypeError(f"{first.__module__} and {kind.cls.__module__} both have a {name}. Rename one.")
        if is_new:
            self._bodies[name] = self._body(kind)
        return name

    def _body(self, kind: Any) -> str:
        fields = [(_key(kind, field), self.of(field.type)) for field in kind.fields]
        if getattr(kind, "tag_field", None):
            fields.insert(0, (_quoted(kind.tag_field), json.dumps(kind.tag)))
        if isinstance(kind, kinds.NamedTupleType) or getattr(kind, "array_like", False):
            return f"[{', '.join(f'{key}: {value}' for key, value in fields)}]"
        return "".join(["{\n", *(f"  {key}: {value};\n" for key, value in fields), "}"])


def _key(owner: Any, field: kinds.Field) -> str:
    """A default is sent like any other value, unless it is UNSET or its Struct omits defaults."""
    omits = isinstance(owner, kinds.StructType) and owner.cls.__struct_config__.omit_defaults
    has_no_default = field.default is field.default_factory  # each is NODEFAULT
    return _quoted(field.encode_name) + "?" * (not field.required and (omits or has_no_default))


def _quoted(name: str) -> str:
    return name if name.isidentifier() else json.dumps(name)


if __name__ == "__main__":
    FILE.write_text(declarations(), "utf-8", newline="\n")
