"""A loop at the top level of a script, or of its `main`, as a function of the data."""

import ast
import inspect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from numbers import Real
from pathlib import Path
from typing import Any

from proofs.empirical.adapting.candidates import Candidate, routine_of
from proofs.empirical.adapting.roles import Names, Role, roles_of
from proofs.empirical.adapting.scripts import Script
from proofs.empirical.adapting.statements import Statement, compiled

LOOP = "the loop at "
_MAX_LOOPS, _MAX_GUESSES = 3, 3
_GIVEN = (Role.X, Role.Y, Role.K, Role.ITERATIONS), (Role.X, Role.Y, Role.ITERATIONS)


@dataclass(frozen=True)
class _Loop:
    """Runs its statements with the given names set, and returns all that they assign."""

    statements: Sequence[Statement]
    namespace: dict[str, Any]
    __signature__: inspect.Signature

    def __call__(self, **given: Any) -> dict[str, Any]:
        self.namespace.update(given)
        for statement in self.statements:
            exec(statement.code, self.namespace)
        changed = {name: None for statement in self.statements for name in sorted(statement.changes)}
        return {name: self.namespace[name] for name in changed if name in self.namespace}


def loops_in(script: Script, tables: Sequence[Names], usual: Sequence[Role]) -> Iterator[Candidate]:
    """Each is added to the script's definitions."""

    def role_of(name: str) -> Role | None:
        return next(iter(roles_of(name, *tables) or ()), None)

    def is_given(loop: Statement, roles: set[Role], data: str, name: str) -> bool:
        return name == data or (role_of(name) in roles and name not in loop.changes)

    for body, position in list(_loops(script))[:_MAX_LOOPS]:
        earlier: list[list[str]] = []
        place = f"{Path(body[position].code.co_filename).name}:{body[position].node.lineno}"
        # The points or the labels may go by a name that says nothing.
        unknown = _read_by(script, body[position]) - body[position].changes
        unknown = {name for name in unknown & _assigned(script, body) if role_of(name) is None}
        arrays = sorted(name for name in unknown if not isinstance(script.namespace.get(name), Real | str))
        for data, roles in product(["", *arrays[:_MAX_GUESSES]], _GIVEN):
            statements, names = _behind(
                script, body, position, partial(is_given, body[position], {*roles} & {*usual}, data)
            )
            if names not in earlier and (data or Role.X in map(role_of, names)):
                earlier.append(names)
                parameters = [inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY) for name in names]
                loop = _Loop(statements, script.namespace, inspect.Signature(parameters))
                name = LOOP + place + " " * len(earlier)
                script.definitions[name] = loop
                yield Candidate(name, (routine_of("", loop),))


def _loops(script: Script) -> Iterator[tuple[list[Statement], int]]:
    """Those that feed on their own results, unlike one that draws or prints."""
    bodies = [script.statements]
    for statement in script.statements:
        if isinstance(node := statement.node, ast.FunctionDef) and not statement.has(ast.arg):
            lines = [line for line in node.body if not isinstance(line, ast.Return | ast.Global)]
            bodies.append(list(compiled(lines, statement.code.co_filename, [])))
    for body in bodies:
        for position, statement in enumerate(body):
            before = {name for earlier in body[:position] for name in earlier.binds}
            targets = (n.id for n in ast.walk(statement.node) if isinstance(n, ast.Name) and n.id in before)
            is_fed = statement.assigns & statement.reads & {*targets}
            if isinstance(statement.node, ast.For | ast.While) and is_fed:
                yield body, position


def _behind(
    script: Script, body: list[Statement], position: int, is_given: Callable[[str], bool]
) -> tuple[list[Statement], list[str]]:
    """The loop with the statements that prepare it, and the given names at which those end."""
    kept, needed = [body[position]], _read_by(script, body[position])
    given = {name for name in needed if is_given(name)}
    for statement in reversed(body[:position]):
        if statement.changes & (needed - given) and not statement.downloads:
            kept.append(statement)
            is_final = isinstance(statement.node, ast.Assign)
            needed = (needed - statement.binds if is_final else needed) | _read_by(script, statement)
            given |= {name for name in needed if is_given(name)}
    return kept[::-1], sorted(given & _assigned(script, body[:position]))


def _read_by(script: Script, statement: Statement) -> set[str]:
    """The variables that it reads, itself or through the script's functions."""
    definitions = {s.node.name: s for s in script.statements if isinstance(s.node, ast.FunctionDef)}
    names = [*statement.inputs]
    for name in names:
        names += definitions[name].reads - {*names} if name in definitions else ()
    return {*names} - {name for s in script.statements if s.is_a_definition for name in s.binds}


def _assigned(script: Script, body: list[Statement]) -> set[str]:
    return {name for statement in (*script.statements, *body) for name in statement.binds}
