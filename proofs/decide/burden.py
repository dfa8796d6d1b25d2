"""How much more than usual each move of the prover costs in a statement."""

from functools import lru_cache

from proofs.kernel.terms import Term
from proofs.notation import Statement

_LIGHT = 60  # parts
_SHALLOW = 3  # sums inside each other; the normal form tries each order of them


def burden(statement: Statement) -> int:
    formulas = (statement.conclusion, *statement.hypotheses)
    size = statement.conclusion.size + sum(sorted(h.size for h in statement.hypotheses)[-2:]) // 2
    return weight(size, max(map(nested_sums, formulas)))


def weight(size: int, depth: int) -> int:
    """For a formula with that many parts, and sums that deep."""
    return max(1, size // _LIGHT) * max(1, 1 + depth - _SHALLOW) ** 2


@lru_cache(maxsize=1 << 14)
def nested_sums(term: Term) -> int:
    return (term.op == "sum") + max(map(nested_sums, term.args), default=0)
