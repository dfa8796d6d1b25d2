"""Using A = Aᵀ alone. Among all the equations, Av = λv would rewrite uᵀAv before it could meet vᵀAu."""

from collections.abc import Sequence

from proofs.decide.arithmetic.premises import is_limit
from proofs.decide.context import Context
from proofs.decide.rewrite.simplify import differ_only_in_order, simplified_fact
from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem


def symmetrised(facts: Sequence[Theorem], context: Context) -> list[Theorem]:
    """The equations among the facts, with each symmetric matrix as the mean of itself and its transpose."""
    symmetries = [fact for fact in context.universal if _is_symmetry(fact.conclusion)]
    if not symmetries:
        return []
    limits = [fact for fact in context.ground if is_limit(fact.conclusion)]
    alone = Context([*limits, *symmetries], context.effort, None, context.side_prover)
    return [simplified_fact(fact, alone, True) for fact in facts if fact.conclusion.op == "eq"]


def _is_symmetry(formula: Term) -> bool:
    while formula.op in ("forall", "implies"):
        formula = formula.args[-1]
    return formula.op == "eq" and differ_only_in_order(*formula.args)
