"""What `proved` rests on besides the kernel: that the theorems are the statement and all its obligations."""

from collections.abc import Collection, Sequence

from proofs.decide.arithmetic.indices import by_ranges
from proofs.decide.arithmetic.premises import is_limit
from proofs.decide.automation import prove
from proofs.decide.decision import Decision
from proofs.decide.hypotheses import given_by
from proofs.kernel import theorem as kernel
from proofs.kernel.definedness import obligations
from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem, assume
from proofs.notation import Statement
from proofs.tactics import ProofError


def confirmed(
    statement: Statement, theorem: Theorem, definedness: Sequence[Theorem], conditions: Sequence[Term]
) -> Decision:
    """The decision that these theorems warrant. Raises ProofError if they warrant none."""
    given = given_by(statement)
    _require_proof(statement, [theorem, *definedness], {*given.formulas, *conditions})
    return Decision(
        statement,
        "conditional" if conditions else "proved",
        theorem,
        tuple(conditions),
        definedness=tuple(definedness),
        indirectly_used=given.behind([theorem, *definedness]),
    )


def certify(
    statement: Statement, theorem: Theorem, facts: Sequence[Theorem] = (), *, replay: bool = True
) -> Decision:
    """Accept a written proof, or raise ProofError. `facts` may help to show that all terms are defined."""
    given = given_by(statement)
    if unshown := [*given.perhaps_at_a_kink.values()]:
        raise ProofError(f"a derivative in a hypothesis may be undefined: could not prove {unshown[0]!r}")
    known = [*map(assume, statement.hypotheses), *facts]
    ready = {fact.conclusion: fact for fact in facts}
    limits = [fact for fact in known if is_limit(fact.conclusion)]
    defined: dict[Term, Theorem] = {}
    formulas = (*statement.hypotheses, statement.conclusion)
    for obligation in dict.fromkeys(
        o for formula in formulas for o in obligations(formula, statement.ranges)
    ):
        shown = ready.get(obligation) or by_ranges(obligation, limits) or prove(obligation, known)
        shown = shown or prove(obligation, [*known, *defined.values()])
        if shown is None:
            raise ProofError(f"the statement may be undefined: could not prove {obligation!r}")
        defined[obligation] = shown
    _require_proof(statement, [theorem, *defined.values()], statement.hypotheses)
    if replay:
        kernel.replay(theorem, *defined.values())
    own = [defined[obligation] for obligation in obligations(statement.conclusion, statement.ranges)]
    return confirmed(statement, theorem, own, ())


def _require_proof(statement: Statement, theorems: Sequence[Theorem], allowed: Collection[Term]) -> None:
    if any(type(theorem) is not Theorem for theorem in theorems):
        raise ProofError("only a theorem of the kernel is a proof")
    if theorems[0].conclusion is not statement.conclusion:
        raise ProofError(f"the proof shows {theorems[0].conclusion!r}, not {statement.conclusion!r}")
    if strays := [h for theorem in theorems for h in theorem.hypotheses if h not in allowed]:
        raise ProofError(f"the proof rests on {strays[0]!r}, which is not among the hypotheses")
    shown = [theorem.conclusion for theorem in theorems[1:]]
    if missing := [o for o in obligations(statement.conclusion, statement.ranges) if o not in shown]:
        raise ProofError(f"the statement may be undefined: could not prove {missing[0]!r}")
