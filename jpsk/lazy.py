"""Names that a package offers without importing their modules until one is used."""

import sys
from collections.abc import Callable
from importlib import import_module
from types import ModuleType
from typing import Any


def lazy_names(package: str, modules: dict[str, tuple[str, ...]]) -> Callable[[str], Any]:
    """A module-level `__getattr__` for `package`, from the names that each submodule gives.

    A module's name is relative, so one more leading dot leads out of the package.
    """
    homes = {name: module for module, names in modules.items() for name in names}

    def look_up(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        value = getattr(import_module(f".{homes[name]}", package), name)
        setattr(sys.modules[package], name, value)
        return value

    return look_up


def moved_modules(package: str, modules: dict[str, tuple[str, ...]]) -> None:
    """Let pickle find the classes of `package.folder.name` under `package.name` too."""
    for home, names in modules.items():
        former = ModuleType(f"{package}.{home.rpartition('.')[2]}")
        vars(former)["__getattr__"] = lazy_names(package, {home: names})
        sys.modules[former.__name__] = former
