"""A user's own claim, from Python: a statement, a sympy relation, or a written proof."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from inspect import cleandoc
from typing import Any, ClassVar

from proofs.decide.automation import automatic_prover
from proofs.decide.certifying import certify
from proofs.decide.decision import PERHAPS_VACUOUS, Decision
from proofs.decide.obligations import facts_for_obligations
from proofs.decide.pipeline import decide
from proofs.decide.satisfiability import is_satisfiable
from proofs.decide.written import ClaimProof
from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem
from proofs.notation import Statement, from_sympy
from proofs.notation.dependence import with_ties_followed
from proofs.tactics import Lemma, Proof
from proofs.tactics.rules import Argument

Script = Callable[[ClaimProof], Theorem | Term]

_IDEA = "Idea:"


class Citable(Lemma):
    """What `theorem` and `claim` make. `print` shows its statement and its steps.

    Calling it with a value for each declared symbol, in order or by name, gives "all the hypotheses imply
    the conclusion" at those values, for `Proof.use`. A symbol that is left out stays as it is.
    """

    # The theorems that have been instantiated, so that a derivation can tell what it cites.
    by_theorem: ClassVar[dict[Theorem, "Citable"]] = {}

    script: Callable[[Any], Any]

    def __init__(self, script: Script) -> None:
        super().__init__(script, automatic_prover)  # type: ignore[arg-type]
        text = cleandoc(script.__doc__ or self.name.replace("_", " "))
        self.title, *rest = (" ".join(paragraph.split()) for paragraph in text.split("\n\n"))
        self.description = " ".join(part for part in rest if not part.startswith(_IDEA))
        self.idea = " ".join(part.removeprefix(_IDEA).strip() for part in rest if part.startswith(_IDEA))

    def new_proof(self) -> Proof:
        return ClaimProof()

    def __call__(self, /, *arguments: Argument, **named: Argument) -> Theorem:
        self.by_theorem[self._general] = self
        return super().__call__(*arguments, **named)

    @property
    def written(self) -> Statement:
        """The statement with the abbreviations that its proof introduces as well."""
        return self._result[0]

    @cached_property
    def definedness(self) -> tuple[Theorem, ...]:
        """What the proof has shown that bears on whether the statement is defined."""
        proof = self._result[2]
        assert isinstance(proof, ClaimProof)
        return facts_for_obligations(self.statement, proof.definedness, proof._standing_facts())

    def citations(self) -> list["Citable"]:
        """The claims and theorems that the derivation uses directly, in the order of its steps."""
        return list(dict.fromkeys(cited for step in self.cited_by_step for cited in step))

    @cached_property
    def cited_by_step(self) -> list[list["Citable"]]:
        """What each step is the first to use, and last what only unwritten steps do."""
        seen: set[Theorem] = set()
        return [
            [*self._reached(root, seen)] if root else [] for root in (*self._result[2].evidence, self.theorem)
        ]

    def _reached(self, root: Theorem, seen: set[Theorem]) -> Iterator["Citable"]:
        pending = [root]
        while pending:
            if (step := pending.pop()) in self.by_theorem and self.by_theorem[step] is not self:
                yield self.by_theorem[step]
            elif step not in seen:
                seen.add(step)
                pending += reversed(step.premises)


def theorem(script: Script) -> Citable:
    """Make a theorem of a function that takes a `Proof` and returns its last fact. `verify` checks it.

    The first paragraph of the docstring is its title. One that starts with "Idea:" is the idea of the
    proof, and the others describe the statement.
    """
    return Citable(script)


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
    decision = certify(
        claim.statement, claim.theorem, claim.definedness if isinstance(claim, Citable) else ()
    )
    satisfiable = is_satisfiable(decision.statement)
    return replace(decision, satisfiable=satisfiable, note="" if satisfiable else PERHAPS_VACUOUS)
