"""Bounds on exp and log beyond the basic ones: tangents, Taylor polynomials, and digits of constants."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil, floor, log

from proofs.decide.arithmetic.premises import everything, function_atoms, related, use
from proofs.decide.context import Context
from proofs.decide.shapes import comparison, divided, polynomial
from proofs.decide.strategies.direct import forms
from proofs.kernel.build import ONE, ZERO, Add, And, Between, Mul
from proofs.kernel.normal_form import normalise
from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem, oracle
from proofs.library import curvature, exponentials
from proofs.models.evaluation.evaluator import Evaluator
from proofs.models.numbers.floats import FloatArithmetic
from proofs.models.numbers.truth import NoValue
from proofs.tactics.rules import given, parts

_MAX_ATOMS = 5
_MAX_MONOMIALS = 10
_HALVINGS = 40  # exp(x) is bounded at x / 2^40, and then squared 40 times
_GRID = 1 << 128
_MAX_EXPONENT = 60


def analytic_hints(goal: Term, context: Context) -> Iterator[tuple[Theorem, ...]]:
    """Groups of bounds, each small enough for polynomial arithmetic."""
    all_forms = [form.goal for form in forms(goal, context)]
    facts = [fact.conclusion for fact in related([goal], everything([goal], context))]
    numeric = [a for a in function_atoms([*all_forms, *facts]) if a.op in ("exp", "log") and not a.free]
    digits = tuple(bounds for atom in numeric if (bounds := _digits(atom)))
    if digits:
        yield digits
    for version in dict.fromkeys([goal, all_forms[-1]]):
        exps, logs = (
            [atom.args[0] for atom in function_atoms([version]) if atom.op == op and atom.free][:_MAX_ATOMS]
            for op in ("exp", "log")
        )
        if exps or logs:
            yield (
                *(exponentials.exp_strictly_above_tangent(x) for x in exps),
                *(exponentials.exp_above_tangents(0, x) for x in exps),
                *([exponentials.exp_zero()] if exps else []),
                *(law for x in logs if (law := use(exponentials.log_from_below(x), context))),
            )
        for y in exps if len(exps) > 1 else ():
            yield tuple(exponentials.exp_above_tangents(x, y) for x in exps if x is not y)
        for y in logs if len(logs) > 1 else ():
            laws = (use(exponentials.log_below_tangents(x, y), context) for x in logs if x is not y)
            yield tuple(filter(None, laws))
        if 0 < len(exps) + len(logs) <= 2:
            ratios = filter(None, (use(curvature.log_between_ratios(x), context) for x in logs))
            yield (*ratios, *map(curvature.exp_taylor, exps), *digits)


def tangent_bounds(goal: Term, context: Context) -> Iterator[Theorem]:
    """log u ≤ u − 1 and the tangents of exp, at the points that the goal's other atoms suggest."""
    compared = comparison(goal)
    if compared is None or len(polynomial(compared.gap)) > _MAX_MONOMIALS:
        return
    atoms = [*dict.fromkeys(atom for monomial in polynomial(compared.gap) for atom in monomial)]
    exps, logs = ([atom for atom in atoms if atom.op == op][:_MAX_ATOMS] for op in ("exp", "log"))
    for x in [atom.args[0] for atom in exps]:
        for y in dict.fromkeys([ZERO, *(atom.args[0] for atom in exps), *logs]):
            if x is not y:
                yield from (exponentials.exp_above_tangents(*pair) for pair in ((x, y), (y, x)))

    groups: dict[Term, list[Term]] = {}
    for atom in logs:
        shares = [
            Mul(c, *rest)
            for m, c in polynomial(compared.gap).items()
            if (rest := divided(m, [atom])) is not None
        ]
        share, opposite = normalise(Add(*shares)), normalise(-Add(*shares))
        if opposite in groups:
            groups[opposite].append(1 / atom.args[0])
        else:
            groups.setdefault(share, []).append(atom.args[0])
    arguments = [atom.args[0] for atom in logs]
    constants = [1 / x for x in (*arguments, *exps) if not x.free]
    for x in dict.fromkeys([*(Mul(*group) for group in groups.values()), *arguments]):
        for y in dict.fromkeys([ONE, *arguments, *exps, *constants]) if x.free else ():
            for u in (x / y, y / x) if x is not y else ():
                if law := use(exponentials.log_bounds(u), context):
                    yield parts(law)[0]


def _digits(atom: Term) -> Theorem | None:
    """Rational bounds. They may have as premises those of the argument, which has digits of its own."""
    (argument,) = atom.args
    try:
        value = Fraction(float(Evaluator({}, FloatArithmetic(1e-12)).value(argument)))
    except (NoValue, OverflowError, ValueError):
        return None
    if atom.op == "exp" and abs(value) >= _MAX_EXPONENT:
        return None
    if atom.op == "exp" and argument.op == "number":
        return _exp_between(argument.data)
    if atom.op == "log" and not Fraction(1, 10**9) < value < 10**9:
        return None
    centre = log(value) if atom.op == "log" else value
    ends = [Fraction(round(centre * 10**8) + slack, 10**8) for slack in (-1, 1)]
    law = exponentials.log_against_exp if atom.op == "log" else exponentials.exp_monotone
    facts = [*map(_exp_between, ends), *(law(argument, end) for end in ends)]
    return oracle(
        facts,
        Between(ends[0], atom, ends[1]) if argument.op == "number" else And(*(f.conclusion for f in facts)),
    )


def _exp_between(value: Fraction) -> Theorem:
    def outwards(low: Fraction, high: Fraction) -> tuple[Fraction, Fraction]:
        return Fraction(floor(low * _GRID), _GRID), Fraction(ceil(high * _GRID), _GRID)

    x = value / 2**_HALVINGS
    low, high = outwards(1 + x, 1 / (1 - x))
    bounds = given(exponentials.exp_near_zero(x, low, high))
    for _ in range(_HALVINGS):
        wider = outwards(low**2, high**2)
        bounds = given(exponentials.exp_doubled(x, low, high, *wider), bounds)
        x, (low, high) = 2 * x, wider
    return bounds
