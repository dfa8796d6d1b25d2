"""Quantifiers as users write them: over a sort, over listed numbers, or over an interval."""

from fractions import Fraction
from typing import Any

import sympy

from proofs.kernel.build import And, Body, Implies, Or, binder, parameter_name
from proofs.kernel.sorts import BOOL, INT, REAL, BaseSort, FunctionSort
from proofs.kernel.terms import Term, as_term

SET = FunctionSort((INT,), BOOL)
SEQUENCE = FunctionSort((INT,), REAL)


def ForAll(sort: Any, body: Body) -> Term:
    """That `body(x)` holds for every x of a domain.

    The domain is `REAL`, `INT`, `SET` or `SEQUENCE`, a set, list or range of numbers, or a
    `sympy.Interval` with rational ends. For the indices from 1 to n, use `Each`.
    """
    return _quantified("forall", sort, body)


def Exists(sort: Any, body: Body) -> Term:
    """That `body(x)` holds for some x of a domain, as in `ForAll`. For an index, use `Some`."""
    return _quantified("exists", sort, body)


def _quantified(op: str, domain: Any, body: Body) -> Term:
    if isinstance(domain, BaseSort | FunctionSort):
        return binder(op, domain, body)
    if isinstance(domain, set | frozenset | list | tuple | range):
        members = [*map(as_term, domain)]
        in_order = sorted(members, key=repr) if isinstance(domain, set | frozenset) else members
        return (And if op == "forall" else Or)(*map(body, in_order))
    if isinstance(domain, sympy.Interval):
        join = Implies if op == "forall" else And
        return binder(op, REAL, lambda x: join(_inside(domain, x), body(x)), name=parameter_name(body))
    name, ranged = ("ForAll", "Each") if op == "forall" else ("Exists", "Some")
    raise ValueError(
        f"{name} cannot range over {domain!r}: write {name}(REAL, ...) for a number, {ranged}(n, ...) for an "
        f"index up to n, {name}(SET, lambda S: ...) for a set of indices, in which S(i) says that i is in S, "
        f"or {ranged}(n, lambda i: {'Implies' if op == 'forall' else 'And'}(S(i), ...)) for the members of S"
    )


def _inside(interval: Any, x: Term) -> Term:
    limits = []
    if interval.start is not -sympy.oo:
        limits.append(_end(interval.start) < x if interval.left_open else _end(interval.start) <= x)
    if interval.end is not sympy.oo:
        limits.append(x < _end(interval.end) if interval.right_open else x <= _end(interval.end))
    return And(*limits)


def _end(number: Any) -> Term:
    if not number.is_Rational:
        raise ValueError(f"an interval's end must be rational, unlike {number}: use REAL, with a condition")
    return as_term(Fraction(number.p, number.q))
