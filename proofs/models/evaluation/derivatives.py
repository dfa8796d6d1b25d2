"""A derivative as two terms without one: where it exists, and what it equals there."""

from collections.abc import Callable
from functools import cache, lru_cache

from proofs.kernel.binding import fresh
from proofs.kernel.build import And
from proofs.kernel.definedness import obligations
from proofs.kernel.derivative import expand_derivative
from proofs.kernel.terms import BINDERS, Term, make


@lru_cache(maxsize=1 << 10)
def smoothness_and_slope(derivative: Term) -> tuple[Term, Term]:
    """The slope is a term of the total logic: it may multiply an undefined factor by zero."""
    # The kernel takes no term from under a binder, so the binder's variables get names for a while.
    names: dict[int, Term] = {}

    def name(leaf: Term, depth: int) -> Term:
        if leaf.op != "bound" or leaf.data[0] < depth:
            return leaf
        return names.setdefault(leaf.data[0] - depth, fresh(leaf.sort))

    closed = map_leaves(derivative, name) if derivative.loose else derivative
    positions = {variable: position for position, variable in names.items()}

    def restore(leaf: Term, depth: int) -> Term:
        return make("bound", (positions[leaf] + depth, leaf.sort)) if leaf in positions else leaf

    smooth, slope = And(*obligations(closed, {})), expand_derivative(closed)
    return (map_leaves(smooth, restore), map_leaves(slope, restore)) if names else (smooth, slope)


def map_leaves(root: Term, change: Callable[[Term, int], Term]) -> Term:
    @cache
    def visit(term: Term, depth: int) -> Term:
        if not term.args:
            return change(term, depth)
        return make(term.op, term.data, *[visit(arg, depth + (term.op in BINDERS)) for arg in term.args])

    return visit(root, 0)
