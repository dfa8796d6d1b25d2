"""What checking an entry of the catalogue finds. Results are plain data, and can be pickled."""

from dataclasses import dataclass, field
from typing import Literal

from proofs.catalogue.answers import Working
from proofs.notation import Statement
from proofs.notation.mathml import prose
from proofs.notation.notebook import as_html
from proofs.notation.sentences import sentences
from proofs.tactics import Step


@dataclass(frozen=True)
class WrittenProof:
    """A statement, with the abbreviations that its steps use. A lemma's `id` is such as "Lemma A"."""

    id: str
    title: str
    description: str
    statement: Statement
    steps: tuple[Step, ...] = ()
    idea: str = ""


@dataclass(frozen=True)
class Rejection:
    """A false variant of a claim. `by` is None if it could not be refuted, and `detail` then says why.

    For a counterexample, `values` are in the author's notation and `detail` gives both sides.
    """

    description: str
    statement: Statement
    by: Literal["counterexample", "disproof"] | None
    values: dict[str, str] = field(default_factory=dict)
    detail: str = ""


@dataclass(frozen=True)
class SecondOpinion:
    """What sympy makes of a statement at small sizes. `detail` says at which, and how or why not."""

    verdict: Literal["agrees", "disagrees", "inconclusive"]
    detail: str


@dataclass(frozen=True)
class Numeric:
    """How a statement fared on running code. `trials` counts the runs that met its hypotheses."""

    passed: bool
    trials: int
    detail: str = ""


@dataclass(frozen=True)
class ClaimResult:
    """`proved` needs a certified proof and no `problems`; a check that was not run is None or empty.

    `lemmas` are the helper lemmas that the proof uses, in the order of their first use. `cites` are the
    ids of the claims that it uses. `proof` is None only if the claim cannot even be stated.
    """

    id: str
    sources: tuple[str, ...]
    title: str
    proof: WrittenProof | None = None
    certified: bool = False
    replayed: bool = False
    axioms: tuple[str, ...] = ()
    lemmas: tuple[WrittenProof, ...] = ()
    cites: tuple[str, ...] = ()
    example: dict[str, str] | None = None
    twins: tuple[Rejection, ...] = ()
    loose: tuple[Rejection, ...] = ()
    departures: tuple[str, ...] = ()
    sympy: SecondOpinion | None = None
    numeric: Numeric | None = None
    problems: tuple[str, ...] = ()
    note: str = ""

    @property
    def verdict(self) -> Literal["proved", "failed"]:
        return "proved" if self.certified and not self.problems else "failed"

    def _repr_html_(self) -> str:
        rows = sentences(self.proof.statement) if self.proof else []
        return as_html(f"{self.verdict}: {self.title}", rows, self.problems)


@dataclass(frozen=True)
class AnswerResult:
    """`working` is None if the answer was skipped, or could not be worked out."""

    id: str
    sources: tuple[str, ...]
    title: str
    verdict: Literal["computed", "explained", "skipped", "failed"]
    working: Working | None = None
    problems: tuple[str, ...] = ()

    def _repr_html_(self) -> str:
        paragraphs = map(prose, self.working.paragraphs if self.working else ())
        return as_html(f"{self.verdict}: {self.title}", remarks=[*paragraphs, *self.problems])


Result = ClaimResult | AnswerResult
