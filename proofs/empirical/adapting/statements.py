"""A script's top-level statements, each compiled alone, with the names that it reads and changes."""

import __future__

import ast
import dis
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from types import CodeType

from proofs.empirical.adapting.errors import Explained, describe
from proofs.empirical.adapting.sources import cells_of, is_notebook

_DOWNLOAD = re.compile(r"(https?|ftp)://|fetch_|download$|urlopen$|urlretrieve$")
_CHANGING_METHODS = "append", "extend", "insert", "update", "add", "fill"


@dataclass(frozen=True)
class Statement:
    node: ast.stmt
    code: CodeType

    def has(self, *types: type[ast.AST]) -> bool:
        return any(isinstance(part, types) for part in ast.walk(self.node))

    @cached_property
    def is_a_definition(self) -> bool:
        return isinstance(self.node, ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom)

    @cached_property
    def downloads(self) -> bool:
        """Whether it has an address, or calls what is named for fetching."""
        words = [*self.code.co_names, *(c for c in self.code.co_consts if isinstance(c, str))]
        return any(_DOWNLOAD.match(word) for word in words)

    @cached_property
    def reads(self) -> frozenset[str]:
        return frozenset(globals_read(self.code))

    @cached_property
    def binds(self) -> frozenset[str]:
        return frozenset(i.argval for i in dis.get_instructions(self.code) if i.opname == "STORE_NAME")

    @cached_property
    def inputs(self) -> frozenset[str]:
        """The names that it reads, without a loop's own counters."""
        counters = (
            n for loop in ast.walk(self.node) if isinstance(loop, ast.For) for n in ast.walk(loop.target)
        )
        return self.reads - {node.id for node in counters if isinstance(node, ast.Name)}

    @cached_property
    def assigns(self) -> frozenset[str]:
        """The names that it binds, and those whose entries it sets."""
        parts = ast.walk(self.node)
        entries = (p for p in parts if isinstance(p, ast.Subscript) and isinstance(p.ctx, ast.Store))
        return self.binds | {*map(_owner, entries)}

    @cached_property
    def changes(self) -> frozenset[str]:
        methods = (part for part in ast.walk(self.node) if isinstance(part, ast.Attribute))
        return self.assigns | {_owner(method) for method in methods if method.attr in _CHANGING_METHODS}


def _owner(node: ast.expr) -> str:
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def statements_of(path: Path, unparsed: list[str]) -> Iterator[Statement]:
    """Why a cell or a statement was left out is added to `unparsed`. Raises Explained for a whole script."""
    for cell in cells_of(path):
        try:
            nodes = cell.statements()
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            if not is_notebook(path):
                raise Explained(describe(error)) from None
            unparsed.append(describe(error))
        else:
            yield from compiled(_opened(nodes), cell.name, unparsed)


def compiled(nodes: Iterable[ast.stmt], file: str, unparsed: list[str]) -> Iterator[Statement]:
    """Annotations stay unevaluated, since they may name what could not be imported."""
    for node in nodes:
        try:
            code = compile(ast.Module([node], []), file, "exec", __future__.annotations.compiler_flag)
        except SyntaxError as error:
            unparsed.append(describe(error))
        else:
            yield Statement(node, code)


def _opened(nodes: Iterable[ast.stmt]) -> Iterator[ast.stmt]:
    """The main block may set what the functions refer to, and each name of an import may fail alone."""
    for node in nodes:
        match node:
            case ast.If(test=ast.Compare(left=ast.Name(id="__name__"))):
                yield from _opened(node.body)
            case ast.Import(names=names):
                yield from (ast.copy_location(ast.Import([name]), node) for name in names)
            case ast.ImportFrom(module=module, names=names, level=level):
                yield from (ast.copy_location(ast.ImportFrom(module, [name], level), node) for name in names)
            case _:
                yield node


def globals_read(code: CodeType) -> set[str]:
    loads = (i for inner in nested(code) for i in dis.get_instructions(inner))
    return {i.argval for i in loads if i.opname in ("LOAD_GLOBAL", "LOAD_NAME")}


def nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested(constant)
