"""The calls that a candidate's parameters allow, the likeliest first."""

import re
from collections.abc import Iterator, Sequence
from inspect import Parameter
from itertools import islice, product
from numbers import Real
from typing import Any

import numpy as np

from proofs.empirical.adapting.calls import Argument, Call, Own, Step
from proofs.empirical.adapting.candidates import Candidate
from proofs.empirical.adapting.roles import Names, Role, roles_of
from proofs.empirical.adapting.scripts import Script
from proofs.empirical.adapting.statements import nested

_MAX_CALLS, _MAX_COMBINATIONS = 8, 2000
_NUMBERS = {Role.RATE: 1.0, Role.TOLERANCE: 1e-9, Role.RESTARTS: 1, Role.ZERO: 0.0}
_COUNTS = Role.K, Role.ITERATIONS, Role.ROWS, Role.COLUMNS
_STARTS = Role.CENTERS, Role.WEIGHTS, Role.COVARIANCES, Role.VARIANCES, Role.ZEROS, Role.ZEROS_WITH_BIAS
_DATA = (Role.X,), (Role.Y,)
_LEFT_OUT = None


def euclidean(a: Any, b: Any) -> Any:
    return np.linalg.norm(np.subtract(a, b), axis=-1)


def calls_of(
    candidate: Candidate, script: Script, tables: Sequence[Names], usual: Sequence[Role]
) -> Iterator[Call]:
    """A parameter whose name says nothing gets one of the `usual` roles that no other has."""
    routines = (*candidate.routines, *candidate.repeated)
    parameters = [(number, p) for number, routine in enumerate(routines) for p in routine.parameters]
    named = [roles_of(p.name, *tables) for _, p in parameters]
    taken = {roles[0] for roles in named if roles}
    free = [role for role in usual if role not in taken]
    options = [
        _unnamed(p, free) if roles is None else _options(p, roles, usual, candidate, script)
        for (_, p), roles in zip(parameters, named, strict=True)
    ]
    wanted = script.behind(candidate.globals_read, lambda name: roles_of(name, *tables) in _DATA)

    def calls() -> Iterator[Call]:
        for chosen in islice(product(*options), _MAX_COMBINATIONS):
            guessed = [
                a.role for a, roles in zip(chosen, named, strict=True) if a and a.role and roles is None
            ]
            if len(set(guessed)) < len(guessed):
                continue
            given = [(number, a) for (number, _), a in zip(parameters, chosen, strict=True) if a]
            steps = tuple(
                Step(routine.method, tuple(a for own, a in given if own == number))
                for number, routine in enumerate(routines)
            )
            ambient = _ambient(wanted, script, tables, usual, {a.role for _, a in given})
            once = len(candidate.routines)
            call = Call(candidate.name, steps[:once], steps[once:], ambient, wanted)
            if Role.X in call.roles:
                yield call

    return islice(calls(), _MAX_CALLS)


def _argument(parameter: Parameter, role: Role | None, constant: Any = None) -> Argument:
    return Argument(parameter.name, role, constant, parameter.kind is parameter.POSITIONAL_ONLY)


def _unnamed(parameter: Parameter, free: Sequence[Role]) -> list[Argument | None]:
    if parameter.default is parameter.empty:
        return [*(_argument(parameter, role) for role in free), _argument(parameter, None)]
    may_be_k = Role.K in free and type(parameter.default) is int and 2 <= parameter.default <= 8
    return [_argument(parameter, Role.K), _LEFT_OUT] if may_be_k else [_LEFT_OUT]


def _options(
    parameter: Parameter, roles: Sequence[Role], usual: Sequence[Role], candidate: Candidate, script: Script
) -> list[Argument | None]:
    default, options = parameter.default, list[Argument | None]()
    is_required = default is parameter.empty
    is_a_number = isinstance(default, Real) and not isinstance(default, bool)
    for role in roles:
        constants: list[Any] = []
        if role is Role.DISPLAY:
            constants = [False] if is_required or default is True else []
        elif role is Role.TOLERANCE and is_a_number and default >= 1:
            continue  # a number of digits, or of steps
        elif role in _NUMBERS:
            constants = [_NUMBERS[role]] if is_required or is_a_number else []
        elif role is Role.DISTANCE:
            own = [Own(name) for name in script.namespace if re.search("euclid|^dist", name.lower())]
            own = [found for found in own if callable(script.namespace[found.name])]
            constants = [*own[:1], euclidean, "euclidean"] if is_required else []
        elif role is Role.METHOD:
            constants = _methods(candidate, is_required, wants_plus_plus=Role.GENERATOR in usual)
        elif is_required or _may_replace(role, parameter, is_a_number, usual):
            options.append(_argument(parameter, role))
        options += [_argument(parameter, None, constant) for constant in constants]
    is_doubtful = any(option and option.role in (*_STARTS, Role.X) for option in options)
    return [*options, _LEFT_OUT] if not is_required and (is_doubtful or not options) else options


def _may_replace(role: Role, parameter: Parameter, is_a_number: bool, usual: Sequence[Role]) -> bool:
    if role in _COUNTS:
        return is_a_number or parameter.default is None
    if role in (Role.X, Role.Y):
        return role in usual and not is_a_number and not re.search("test|val", parameter.name)
    return role not in _STARTS or not (is_a_number or isinstance(parameter.default, bool))


def _methods(candidate: Candidate, is_required: bool, wants_plus_plus: bool) -> list[str]:
    """The words that the code itself compares with."""
    codes = (code for function in candidate.functions for code in nested(function.__code__))
    words = [word for code in codes for word in code.co_consts if isinstance(word, str) and " " not in word]
    wanted = r"\+\+|plus|pp$" if wants_plus_plus else r"\+\+|rand|forgy"
    return [word for word in words if re.search(wanted, word.lower())][:1] * (is_required or wants_plus_plus)


def _ambient(
    wanted: frozenset[str],
    script: Script,
    tables: Sequence[Names],
    usual: Sequence[Role],
    given: set[Role | None],
) -> tuple[Argument, ...]:
    """A notebook's functions often take the data, k or the number of iterations from the top level."""
    found = []
    for name in sorted(wanted & script.variables()):
        role = next(iter(roles_of(name, *tables) or ()), None)
        value = script.namespace.get(name)
        is_a_setting = role in (Role.K, Role.ITERATIONS) and type(value) is int and value > 1
        is_data = role in (Role.X, Role.Y) and not isinstance(value, Real | str)
        if is_data or (is_a_setting and role in usual and (role is Role.K or role not in given)):
            found.append(Argument(name, role))
    return tuple(found)
