"""Loading what an audit is pointed at: a whole file, a function of a file or module, or a pickled one."""

import importlib
import importlib.util
import pickle
import sys
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from functools import reduce
from pathlib import Path
from types import ModuleType
from typing import Any

from proofs.empirical.adapting.errors import Attempt, Explained
from proofs.empirical.adapting.scripts import Script, load_script, script_around
from proofs.empirical.adapting.sources import is_notebook, is_source


def load(target: tuple[str, str] | bytes, attempt: Attempt) -> Script:
    """A pair has a file or module, and a name in it or none."""
    if isinstance(target, bytes):
        function = pickle.loads(target)
        return script_around(getattr(function, "__name__", type(function).__name__), function)
    source, name = target
    path, sys.argv = Path(source), [source]
    if not name:
        return replace(load_script(path, attempt), has_a_scratch_folder=True)
    if is_notebook(path):
        return _only(name, load_script(path, attempt))
    if not is_source(path) and path.name == source:
        return script_around(name, _function(vars(importlib.import_module(source)), name))
    try:
        module = _import_file(path)
    except (Exception, SystemExit):
        with suppress(Exception):  # it may only be a demonstration that failed
            return _only(name, load_script(path, attempt))
        raise
    return script_around(name, _function(vars(module), name))


def _only(name: str, script: Script) -> Script:
    causes = [script.lost[name]] if name in script.lost else script.unparsed
    if name.partition(".")[0] not in script.namespace and causes:
        raise Explained(f"it has no {name}, after {causes[0]}")
    script.definitions = {name: _function(script.namespace, name)}
    return script


def _import_file(path: Path) -> ModuleType:
    if not path.is_file():
        raise Explained(f"there is no file {path}")
    root, names = path.resolve().parent, [path.stem]
    sys.path.insert(0, str(root))
    while (root / "__init__.py").is_file() and root.name.isidentifier():
        root, names = root.parent, [root.name, *names]
    sys.path.insert(1, str(root))
    spec = importlib.util.spec_from_file_location(".".join(names), path.resolve())
    if spec is None or spec.loader is None:
        raise Explained(f"{path} is not a Python file")
    module = importlib.util.module_from_spec(spec)
    sys.modules.setdefault(spec.name, module)
    spec.loader.exec_module(module)
    return module


def _function(namespace: dict[str, Any], name: str) -> Any:
    first, *attributes = name.split(".")
    try:
        owner = namespace[first] if first in namespace else namespace["__getattr__"](first)
        function = reduce(getattr, attributes, owner)
    except (KeyError, AttributeError):
        nearest = get_close_matches(name, [key for key, value in namespace.items() if callable(value)], 1)
        raise Explained(f"it has no {name}" + "".join(f"; did you mean {key}?" for key in nearest)) from None
    if not callable(function):
        raise Explained(f"{name} is of type {type(function).__name__}, not a function")
    return function
