"""The values of integrals and limits, and the truth of the formulas that say that they exist."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from proofs.kernel.sorts import BOOL
from proofs.kernel.terms import BINDERS, Term, make
from proofs.models.analysis import measuring
from proofs.models.analysis.balls import between
from proofs.models.analysis.curves import VARIABLE, constant
from proofs.models.evaluation.derivatives import map_leaves, smoothness_and_slope
from proofs.models.evaluation.freezing import Freezer
from proofs.models.evaluation.quantifiers import Env
from proofs.models.numbers.reals import Number
from proofs.models.numbers.truth import TRUE, Truth, Undecided

Value = Callable[[Term, Env, bool], Any]  # of a term, exactly; the flag asks for the total logic

_RADIUS = Fraction(1, 1 << 16)


def integral(term: Term, env: Env, value: Value, total: bool) -> Number:
    curve = Freezer(value, total).curve(term.args[0], (VARIABLE, *env))
    return measuring.integral(curve, *_ends(term, env, value, total))


def _ends(term: Term, env: Env, value: Value, total: bool) -> list[measuring.End]:
    return [None if end.sort is BOOL else value(end, (None, *env), total) for end in term.args[1:]]


def limit(term: Term, env: Env, value: Value, total: bool) -> Number:
    body, freezer = term.args[0], Freezer(value, total)
    if body.op == "sum" and _is_floor(body.args[2], 1) and not any(part.loose & 2 for part in body.args[:2]):
        first = value(body.args[1], (None, None, *env), total)
        return measuring.series(freezer.curve(body.args[0], (VARIABLE, None, *env)), first)
    curve = freezer.curve(body, (VARIABLE, *env))
    # A limit over all reals is also one over the whole numbers.
    return measuring.limit(curve.over_wholes() if _is_a_sequence(body, 0) else curve)


def _is_floor(term: Term, depth: int) -> bool:
    return term.op == "floor" and term.args[0].op == "bound" and term.args[0].data[0] == depth


def _is_a_sequence(term: Term, depth: int) -> bool:
    if not term.loose >> depth & 1 or _is_floor(term, depth):
        return True
    return term.op != "bound" and all(_is_a_sequence(arg, depth + (term.op in BINDERS)) for arg in term.args)


def slope(formula: Term, env: Env, value: Value) -> Truth:
    """Only for the condition of Leibniz's rule: near the point, one integrable function bounds the slopes."""
    body, point, claimed = formula.args
    is_leibniz = claimed is _shifted(make("derivative", formula.data, body, point), 0)
    if not is_leibniz or body.op != "integral" or any(end.loose & 2 for end in body.args[1:]):
        raise Undecided("this slope is not known")
    centre = value(point, (None, *env), False)
    near = (constant(between(centre - _RADIUS, centre + _RADIUS)), *env)
    here = make("bound", (1, formula.data[1]))
    _, slopes = smoothness_and_slope(make("derivative", formula.data, _shifted(body, 1), here))
    for part, total in ((body, False), (slopes, True)):
        curve = Freezer(value, total).curve(part.args[0], (VARIABLE, *near))
        if not measuring.is_dominated(curve, *_ends(part, near, value, total)):
            raise Undecided("no bound on the slopes of the integrand was found")
    return TRUE


def _shifted(term: Term, first: int) -> Term:
    """With room for a new variable at the de Bruijn index `first`."""

    def moved(leaf: Term, depth: int) -> Term:
        is_outside = leaf.op == "bound" and leaf.data[0] >= first + depth
        return make("bound", (leaf.data[0] + 1, leaf.sort)) if is_outside else leaf

    return map_leaves(term, moved)
