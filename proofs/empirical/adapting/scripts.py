"""Loading a script or notebook without its demonstrations: only definitions, and what they refer to."""

import ast
import re
import sys
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from importlib.machinery import FileFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

from proofs.empirical.adapting import stand_ins
from proofs.empirical.adapting.errors import Attempt, describe
from proofs.empirical.adapting.roles import snake_case
from proofs.empirical.adapting.sources import cells_of
from proofs.empirical.adapting.statements import Statement, statements_of

_IMPORT_SECONDS, _ASSIGNMENT_SECONDS = 10.0, 0.5
_DEFINITIONS = ast.FunctionDef, ast.ClassDef
_IMPORTS = ast.Import, ast.ImportFrom
_PACKAGE = "submission"


@dataclass
class Script:
    """`definitions` are the functions and classes to choose from. `lost` says why a name has no value, and
    `unparsed` why a cell was left out. `words` are those of its name and its code, in snake case."""

    namespace: dict[str, Any]
    definitions: dict[str, Any] = field(default_factory=dict)
    words: str = ""
    has_a_scratch_folder: bool = False
    lost: dict[str, str] = field(default_factory=dict)
    unparsed: list[str] = field(default_factory=list)
    statements: list[Statement] = field(default_factory=list)
    _assignments: list[Statement] = field(default_factory=list)

    def variables(self) -> set[str]:
        """The names that are assigned at the top level, or were to be."""
        return {name for statement in self._assignments for name in statement.binds} | self.lost.keys()

    def behind(self, names: Collection[str], is_given: Callable[[str], bool]) -> frozenset[str]:
        """The top-level names with those that they are made from, as far back as the given ones."""
        found = set(names)
        for statement in reversed(self._assignments):
            if not all(map(is_given, statement.binds & found)):
                found |= statement.reads
        return frozenset(found)

    def rebind(self, values: Mapping[str, Any], wanted: Collection[str]) -> None:
        """Set top-level names, and make again the `wanted` ones that follow, such as `n = len(X)`."""
        self.namespace |= values
        changed = set(values)
        for statement in self._assignments:
            follows = statement.reads & changed and not statement.reads & self.definitions.keys()
            if follows and statement.binds.isdisjoint(values) and not statement.binds.isdisjoint(wanted):
                changed |= statement.binds
                with suppress(Exception):
                    exec(statement.code, self.namespace)

    def cause_of(self, error: BaseException) -> str:
        return self.lost.get(error.name or "", "") if isinstance(error, NameError) else ""

    def explain(self, error: BaseException) -> str:
        return describe(error) + (f", after {cause}" if (cause := self.cause_of(error)) else "")


def load_script(path: Path, attempt: Attempt) -> Script:
    words = re.findall(r"[^\W_]+", " ".join([path.stem, *(cell.text for cell in cells_of(path))]))
    folder = path.absolute().parent
    stand_ins.install()
    _add_neighbours(folder, attempt)
    package, module = ModuleType(_PACKAGE), ModuleType(f"{_PACKAGE}.main")
    package.__path__, module.__package__, module.__file__ = [str(folder)], _PACKAGE, str(path.absolute())
    sys.modules |= {package.__name__: package, module.__name__: module}
    sys.argv = [str(path)]
    script = Script(vars(module), words=snake_case("_".join(words)))
    script.namespace["display"] = stand_ins.Inert()
    _run(path, script, attempt, is_imported=False)
    script.definitions = {
        name: value
        for name, value in script.namespace.items()
        if callable(value) and getattr(value, "__module__", None) == module.__name__
        if isinstance(value, type) or hasattr(value, "__name__")
    }
    return script


def _add_neighbours(folder: Path, attempt: Attempt) -> None:
    """They come last, so that one student's `random.py` hides no library from the others."""

    class Loader(SourceFileLoader):
        def exec_module(self, module: ModuleType) -> None:
            _run(Path(self.path), Script(vars(module)), attempt, is_imported=True)

    sys.path.append(str(folder))
    sys.path_importer_cache[str(folder)] = FileFinder(str(folder), (Loader, [".py"]))
    root = folder
    while (root / "__init__.py").is_file() and root.name.isidentifier():
        root = root.parent
    sys.path.append(str(root))


def _run(path: Path, script: Script, attempt: Attempt, *, is_imported: bool) -> None:
    statements = script.statements = list(statements_of(path, script.unparsed))
    defined = {s.node.name for s in statements if isinstance(s.node, _DEFINITIONS)}
    needed = _needed(statements, defined)
    for statement in statements:
        node, seconds = statement.node, _IMPORT_SECONDS
        if not _defines(statement, defined):
            is_plain = is_imported or not statement.has(ast.Call)
            if statement.binds & defined or not (statement.binds & needed or (statement.binds and is_plain)):
                continue
            if statement.has(ast.For, ast.While, ast.With) or statement.downloads:
                place = f"{Path(statement.code.co_filename).name}:{node.lineno}"
                script.lost |= dict.fromkeys(statement.binds, f"the top-level code at {place} was left out")
                continue
            script._assignments.append(statement)
            seconds = _ASSIGNMENT_SECONDS
        try:
            attempt(partial(exec, statement.code, script.namespace), seconds)
        except Exception as error:
            script.lost |= dict.fromkeys(statement.binds, script.cause_of(error) or describe(error))


def _defines(statement: Statement, defined: set[str]) -> bool:
    """Imports and definitions, also under `try` or `if`, and a method that is added to a class afterwards."""
    match statement.node:
        case ast.Assign(value=ast.Lambda()):
            return True
        case ast.Assign(targets=[ast.Attribute(value=ast.Name(id=owner))]):
            return owner in defined
        case ast.For() | ast.While() | ast.With():
            return False
    return statement.has(*_DEFINITIONS, *_IMPORTS)


def _needed(statements: list[Statement], defined: set[str]) -> set[str]:
    """The names behind the definitions. A function without parameters is a demonstration."""
    needed: set[str] = set()
    for statement in statements:
        if _defines(statement, defined) and (statement.has(ast.arg) or statement.has(ast.ClassDef)):
            needed |= statement.reads
    for statement in reversed(statements):
        if statement.binds & (needed - defined):
            needed |= statement.reads
    return needed


def script_around(name: str, function: Callable[..., Any]) -> Script:
    """For a function that was loaded in the usual way."""
    return Script(getattr(function, "__globals__", {}), {name: function})
