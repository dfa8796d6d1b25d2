"""What is known about a statement once it has been attacked and a proof has been tried."""

from dataclasses import dataclass
from typing import Literal

from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem
from proofs.models import Failure, Instance
from proofs.notation import Statement, to_text
from proofs.notation.names import as_unicode, spelled
from proofs.notation.notebook import as_html
from proofs.notation.sentences import sentences

Verdict = Literal["proved", "conditional", "refuted", "unknown"]
PERHAPS_VACUOUS = "no values that meet the hypotheses were found, nor a contradiction"


class ContradictoryHypotheses(ValueError):
    """The hypotheses cannot all hold, so anything would follow from them."""


@dataclass(frozen=True)
class Decision:
    """A verdict with its evidence. Only `proved` is true as a condition.

    proved       `theorem` is the statement, and its terms are defined wherever the hypotheses hold
    conditional  the same under `conditions`, which say that its terms are defined and can be met
    refuted      `counterexample` meets the hypotheses, and `failure` is what goes wrong there
    unknown      none of these; it survived `trials` instances

    `satisfiable` says whether values that meet the hypotheses were found. `definedness` has a theorem
    for each obligation of the conclusion. `indirectly_used` has the hypotheses that those rest on, and
    the ones that presuppose a formula which a proof assumed.
    """

    statement: Statement
    verdict: Verdict
    theorem: Theorem | None = None
    conditions: tuple[Term, ...] = ()
    counterexample: Instance | None = None
    failure: Failure | None = None
    trials: int = 0
    satisfiable: bool = False
    note: str = ""
    definedness: tuple[Theorem, ...] = ()
    indirectly_used: tuple[Term, ...] = ()
    is_nowhere_defined: bool = False

    @property
    def used(self) -> tuple[Term, ...]:
        """The hypotheses that the theorem or the proof of an obligation rests on. Not all may be needed."""
        rests_on = {*self.theorem.hypotheses, *self.indirectly_used} if self.theorem else ()
        return tuple(hypothesis for hypothesis in self.statement.hypotheses if hypothesis in rests_on)

    def __bool__(self) -> bool:
        return self.verdict == "proved"

    def __repr__(self) -> str:
        return "\n  ".join([self.verdict, *to_text(self.statement).splitlines(), *self.remarks()])

    def _repr_html_(self) -> str:
        return as_html(self.verdict, sentences(self.statement), self.remarks())

    def remarks(self) -> list[str]:
        lines = []
        if self.conditions:
            lines.append(f"provided that {'; '.join(to_text(c, self.statement) for c in self.conditions)}")
        if self.counterexample:
            values = ", ".join(
                f"{as_unicode(spelled(name))} = {value}"
                for name, value in self.counterexample.written(self.statement).items()
            )
            lines.append(f"with {values}:  {self.failure}" if values else str(self.failure))
        elif self.verdict == "unknown":
            lines.append(f"it survived {self.trials} trials")
        return [*lines, self.note] if self.note else lines
