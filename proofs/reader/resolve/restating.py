"""A step with what earlier equations have worked out put in for its parts."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from proofs.reader.resolve.forms import (
    Analytic,
    Apply,
    Compare,
    Density,
    Differential,
    Form,
    Moment,
    Opaque,
    Optimum,
    Over,
    Ref,
    free_indices,
)

# An equation that holds at one point says nothing of what stands under these.
_MOVING = (Analytic, Density, Differential, Moment, Opaque, Optimum)


def with_body_restated(form: Form, equation: Compare) -> Form:
    """A derivative of the equation's left side, as one of its right side."""
    left, right = equation.parts
    if isinstance(form, Differential) and _is_the_same(form.body, left):
        return replace(form, body=right) if form.variable.key.base in right.names else form
    order = form.primes - left.primes if isinstance(form, Ref) and isinstance(left, Ref) else 0
    if (
        isinstance(form, Ref)
        and order > 0
        and _unprimed(form) == _unprimed(left)
        and len(form.arguments) == 1
    ):
        (variable,) = form.arguments
        if isinstance(variable, Ref) and variable.key.is_plain and variable.key.base in right.names:
            style = getattr(form.node, "style", "d")
            for _ in range(order):
                right = Differential(right, variable, style, form.node)
            return right
    return form.with_parts(lambda part: with_body_restated(part, equation)) if form.parts else form


def _unprimed(form: Form) -> Form:
    return replace(form, primes=0) if isinstance(form, Ref) else form


def _is_the_same(body: Form, left: Form) -> bool:
    """The L of dL/dw is L(w), also under a log."""
    if isinstance(body, Apply) and isinstance(left, Apply) and {body.name, left.name} <= {"log", "ln"}:
        return _is_the_same(body.parts[0], left.parts[0])
    if isinstance(body, Ref) and isinstance(left, Ref) and not (body.arguments and left.arguments):
        return (body.key.base, body.indices, body.primes) == (left.key.base, left.indices, left.primes)
    return body == left


def with_values_put_in(step: Compare, equations: Sequence[Compare]) -> tuple[Compare, list[Compare]]:
    """The step with what the equations say of the parts that only one side has, and those that were used."""
    used: list[Compare] = []

    def put_in(form: Form, values: Mapping[Form, Compare]) -> Form:
        if equation := values.get(form):
            used.append(equation)
            return equation.right
        if isinstance(form, _MOVING) or (isinstance(form, Ref) and form.primes):
            return form
        if isinstance(form, Over):
            letter = form.variable.key.base
            values = {old: e for old, e in values.items() if _means_the_same_under(letter, e)}
        return form.with_parts(lambda part: put_in(part, values)) if form.parts else form

    def for_one_side(side: Form, other: Form) -> Form:
        shared = {*other.walk()}
        latest_first = {e.left: e for e in reversed(equations) if e.left not in shared}
        return put_in(side, {old: e for old, e in latest_first.items() if old.names or old == side})

    sides = for_one_side(step.left, step.right), for_one_side(step.right, step.left)
    return Compare(step.sign, *sides), [*dict.fromkeys(used)]


def _means_the_same_under(letter: str, equation: Compare) -> bool:
    """A sum may bind the index of an equation that is for each member, and no other of its names."""
    return letter not in equation.names or letter in free_indices(equation.left)
