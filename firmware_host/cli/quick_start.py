"""Loads two libraries without the parts that a table never uses, which are a seventh of its start."""

import sys
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from types import ModuleType

_OF_GPIOZERO = ("pins", "exc", "input_devices", "output_devices")
#: What those import and a table never calls. Each module's functions still work, by loading it then.
_ON_DEMAND = {
    "importlib_metadata": ("importlib.metadata", "entry_points"),
    "colorzero": ("colorzero", "Color"),
    "statistics": ("statistics", "mean", "median"),
}


def load_libraries() -> None:
    """Afterwards `from gpiozero import` has the classes of those modules alone."""
    spec = None if "gpiozero" in sys.modules else find_spec("gpiozero")
    if spec is None:
        return
    stand_ins = {name: _stand_in(*each) for name, each in _ON_DEMAND.items()}
    stand_ins["typing_extensions"] = ModuleType("empty")  # so that msgspec uses the standard library's
    stand_ins = {name: module for name, module in stand_ins.items() if name not in sys.modules}
    package = module_from_spec(spec)  # its __init__, which loads every board and device, is not run
    sys.modules.update(stand_ins, gpiozero=package)
    import_module("msgspec")
    for module in [import_module(f"gpiozero.{name}") for name in _OF_GPIOZERO]:
        vars(package).update((name, thing) for name, thing in vars(module).items() if name[0].isupper())
    for name in stand_ins:
        del sys.modules[name]


def _stand_in(source: str, *names: str) -> ModuleType:
    def later(name: str) -> Callable[..., object]:
        return lambda *given, **named: getattr(import_module(source), name)(*given, **named)

    stand_in = ModuleType(source)
    vars(stand_in).update({name: later(name) for name in names})
    return stand_in
