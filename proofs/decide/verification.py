"""A user's own claim, from Python: a statement, a sympy relation, or a written proof."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from proofs.decide.automation import automatic_prover
from proofs.decide.certifying import certify
from proofs.decide.decision import PERHAPS_VACUOUS, Decision
from proofs.decide.pipeline import decide
from proofs.decide.satisfiability import is_satisfiable
from proofs.kernel.terms import Term, as_term
from proofs.kernel.theorem import Theorem, modus_ponens
from proofs.notation import Statement, from_sympy
from proofs.notation.dependence import with_ties_followed
from proofs.tactics import Lemma, Proof, ProofError
from proofs.tactics.proof import Fact
from proofs.tactics.prover import plain_prover
from proofs.tactics.rules import under

Script = Callable[[Proof], Theorem | Term]


class _UsersProof(Proof):
    """Outside a block a step is decided like any statement, so a false one fails with a counterexample."""

    def __init__(self) -> None:
        super().__init__(automatic_prover)

    def prove(self, formula: Term, *facts: Fact, only: bool = False) -> Theorem:
        cited = [*map(self.fact, facts)]
        declared = {declaration.symbol for declaration in self.declarations}
        formulas = [as_term(formula), *(fact.conclusion for fact in cited)]
        if self._assumptions() != self.hypotheses or any(part.free - declared for part in formulas):
            return super().prove(formula, *facts, only=only)
        if theorem := plain_prover(formula, [*cited, *map(self.fact, self.hypotheses)]):
            return theorem
        statement = self.statement(formula)
        decision = decide(replace(statement, hypotheses=(*statement.hypotheses, *formulas[1:])))
        if decision.theorem is None:
            raise ProofError(f"a step of the proof is {decision!r}")
        theorem = under(formulas[1:], decision.theorem)
        for fact in cited:
            theorem = modus_ponens(theorem, fact)
        for condition in [h for h in theorem.hypotheses if h not in self.hypotheses]:
            theorem = modus_ponens(under([condition], theorem), super().prove(condition, *facts))
        return theorem


class _UsersLemma(Lemma):
    def __init__(self, script: Script) -> None:
        def proved(proof: Proof) -> Theorem:
            result = script(proof)
            if not isinstance(result, Theorem | Term):
                raise ProofError(f"{script.__name__} must return a theorem or a formula, not {result!r}")
            return result if isinstance(result, Theorem) else proof.prove(result)

        super().__init__(proved)
        self.name, self.__doc__ = script.__name__, script.__doc__

    def new_proof(self) -> Proof:
        return _UsersProof()


def theorem(script: Script) -> Lemma:
    """Make a theorem of a function that takes a Proof and returns its last fact.

    `verify` checks it. Another proof cites it by calling it with a value for each of its symbols.
    """
    return _UsersLemma(script)


def verify(claim: Statement | Lemma | Any, assumptions: Any = ()) -> Decision:
    """Decide a Statement, or a sympy relation under `assumptions`, or check the proof of a `theorem`.

    Raises ContradictoryHypotheses, and ProofError if a step of a written proof fails.
    """
    if isinstance(claim, Term):
        raise ValueError("a formula needs its symbols and hypotheses: pass scope.statement(formula)")
    if not isinstance(claim, Statement | Lemma):
        return decide(from_sympy(claim, assumptions))
    if assumptions != ():
        raise ValueError("a statement or theorem carries its own hypotheses: add them with `given`")
    if isinstance(claim, Statement):
        return decide(with_ties_followed(claim))
    decision = certify(claim.statement, claim.theorem)
    satisfiable = is_satisfiable(decision.statement)
    return replace(decision, satisfiable=satisfiable, note="" if satisfiable else PERHAPS_VACUOUS)
