"""Which entries of a quantified family a formula uses, so that "∃ w : ℤ → ℝ" can be "∃ w₁, …, wₙ ∈ ℝ"."""

from collections.abc import Iterator, Mapping

from proofs.kernel.terms import BINDERS, Term
from proofs.notation.patterns import bounded, opened
from proofs.notation.statement import Range

_OVER_A_RANGE = ("sum", "prod", "vector", "max_over", "min_over")


def used_ranges(family: Term, formula: Term) -> tuple[Range, ...] | None:
    """A range for each index, if every use of the family runs over just those."""
    uses = set(_uses(family, formula, {}))
    if len(uses) != 1:
        return None
    (ranges,) = uses
    known = tuple(span for span in ranges if span and span[0].free | span[1].free <= formula.free - {family})
    return known if len(known) == len(ranges) else None


def _uses(family: Term, term: Term, enclosing: Mapping[Term, Range]) -> Iterator[tuple[Range | None, ...]]:
    if family not in term.free:
        return
    parts = term.args
    if term.op == "apply" and term.args[0] is family:
        parts = term.args[1:]
        yield tuple(map(enclosing.get, parts))
    elif term.op in BINDERS:
        variable, parts = opened(term)
        if term.op in _OVER_A_RANGE:
            enclosing = {**enclosing, variable: (parts[1], parts[2])}
        elif term.op in ("forall", "exists"):
            limits = bounded(variable, parts[0], "implies" if term.op == "forall" else "and")
            enclosing = {**enclosing, variable: limits[:2]} if limits else enclosing
    for part in parts:
        yield from _uses(family, part, enclosing)
