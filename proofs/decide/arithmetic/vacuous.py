"""What is said "for each entry" of no entry in particular, as det A ≠ 0 is by an equation with A⁻¹."""

from collections.abc import Iterator, Sequence

from proofs.decide.arithmetic.indices import by_ranges
from proofs.decide.arithmetic.premises import range_of
from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem, modus_ponens, specialise


def with_plain_forms(facts: Sequence[Theorem]) -> list[Theorem]:
    """The facts, and each without its idle indices, where their ranges are not empty."""
    return [*facts, *(plain for fact in facts for plain in _plain_form(fact, facts))]


def _is_idle(formula: Term) -> bool:
    """Whether nothing under the ranges around a formula mentions their indices."""
    body = formula
    while range_of(body):
        body = body.args[0].args[1]
    return body is not formula and not body.loose


def _plain_form(fact: Theorem, facts: Sequence[Theorem]) -> Iterator[Theorem]:
    if not _is_idle(fact.conclusion):
        return
    while limits := range_of(fact.conclusion):
        instance = specialise(fact, limits[0])
        if (in_range := by_ranges(instance.conclusion.args[0], facts)) is None:
            return
        fact = modus_ponens(instance, in_range)
    yield fact
