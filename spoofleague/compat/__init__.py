"""Keeps programs working that were written against an earlier release.

`moves.py` says where each old module and name has gone, and the other modules here hold what has
been retired. Importing this package teaches Python those moves. The project uses none of them.
"""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

from spoofleague.compat.moves import EMPTIED_PACKAGES, MODULES, NAMES


def _moved_name(old_module: str, name: str) -> Any:
    if name not in NAMES[old_module]:
        raise AttributeError(f"module {old_module!r} has no attribute {name!r}")
    return resolve_name(NAMES[old_module][name])


def _answer_to_old_names(module: ModuleType, old_module: str) -> None:
    """Python asks a module's `__getattr__` for any name that the module lacks."""
    if old_module in NAMES:
        vars(module)["__getattr__"] = partial(_moved_name, old_module)


class _MovedModule(SourceFileLoader):
    """Gives the new module itself, so that patching it by its old path works too."""

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[self.name] = import_module(MODULES[self.name])
        _answer_to_old_names(sys.modules[self.name], self.name)


class _ModuleThatLostNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _answer_to_old_names(module, self.name)


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in EMPTIED_PACKAGES:
            return ModuleSpec(name, None, is_package=True)
        if name in MODULES:
            return ModuleSpec(name, _MovedModule(name, ""))
        if name in NAMES and (spec := PathFinder.find_spec(name, path)) and spec.origin:
            spec.loader = _ModuleThatLostNames(name, spec.origin)
            return spec
        return None


sys.meta_path.insert(0, _Finder())
