"""The one place in which the sides of an equation differ. If it is equal on both, so are they."""

from dataclasses import replace

from proofs.reader.resolve.forms import (
    Add,
    Apply,
    Compare,
    Divide,
    Form,
    Neg,
    Norm,
    Order,
    Power,
    Times,
    Transpose,
    number,
    replaced,
)

_PLAIN = (Add, Apply, Divide, Neg, Norm, Power, Times, Transpose)


def narrowed(step: Compare, depth: int) -> Compare:
    """It goes at most `depth` levels down, and never under a binder."""
    left, right = step.parts
    for _ in range(depth if step.sign == "=" else 0):
        if (inner := _inside(left, right)) is None:
            break
        left, right = inner
    return Compare(step.sign, left, right)


def _inside(left: Form, right: Form) -> tuple[Form, Form] | None:
    if isinstance(left, Times) and isinstance(right, Times) and (found := _between_their_ends(left, right)):
        return found
    if not isinstance(left, _PLAIN) or _outline(left) != _outline(right):
        return None
    differing = [pair for pair in zip(left.parts, right.parts, strict=True) if pair[0] != pair[1]]
    is_a_condition = isinstance(left, Apply) and left.name == "indicator"
    return differing[0] if len(differing) == 1 and not is_a_condition else None


def _outline(form: Form) -> Form:
    return form.with_parts(lambda _: Form())


def _between_their_ends(left: Times, right: Times) -> tuple[Form, Form] | None:
    """Each keeps a factor at least."""
    first, second = list(left.factors), list(right.factors)
    for end in (0, -1) if not any((*left.dots, *right.dots)) else ():
        while min(len(first), len(second)) > 1 and first[end] == second[end]:
            first.pop(end)
            second.pop(end)
    if len(first) == len(left.factors):
        return None
    return _product(left, first), _product(right, second)


def _product(whole: Times, factors: list[Form]) -> Form:
    return (
        replace(whole, factors=tuple(factors), dots=whole.dots[: len(factors) - 1])
        if factors[1:]
        else factors[0]
    )


def without_a_shared_order(step: Compare) -> Compare:
    """a + O(h) = b + O(h) follows from a = b, and likewise for ≤."""
    orders = [[part for part in side.walk() if isinstance(part, Order)] for side in step.parts]
    if step.sign not in ("=", r"\le", r"\ge") or [*map(len, orders)] != [1, 1]:
        return step
    (first,), (second,) = orders
    are_terms = all(isinstance(s, Add) and o in s.terms for s, (o,) in zip(step.parts, orders, strict=True))
    if first.node != second.node or not are_terms:
        return step
    return step.with_parts(lambda side: replaced(side, {first: number(0), second: number(0)}))
