"""What checking a document gives. All of it is plain text and numbers, so it can be pickled."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal, get_args

from proofs.unicode import as_unicode

StepVerdict = Literal["proved", "conditional", "refuted", "unknown", "unread"]
NoticeKind = Literal["unread context", "skipped", "contradiction", "remark"]


@dataclass(frozen=True)
class Written:
    """A formula as Unicode text and as LaTeX."""

    text: str
    latex: str


@dataclass(frozen=True)
class Counterexample:
    """`values` maps names, in the author's LaTeX, to values. `at` gives the free indices or the component."""

    values: dict[str, str]
    at: str = ""
    left: str = ""
    right: str = ""

    def __str__(self) -> str:
        values = ", ".join(f"{as_unicode(name)} = {value}" for name, value in self.values.items())
        where = ", ".join(
            filter(None, [values and f"with {values}", self.at and f"at {as_unicode(self.at)}"])
        )
        sides = f"left = {self.left}, right = {self.right}" if self.left else "it is false"
        return f"{where}:  {sides}" if where else sides


@dataclass(frozen=True)
class Suspect:
    """Why a step looks like a slip. `repair` is the step with one small edit, after which it is confirmed."""

    reason: str
    repair: str = ""


@dataclass(frozen=True)
class Excerpt:
    """The line of the source where a slip is, and the columns from `start` up to `end` that are at fault."""

    line: int
    text: str
    start: int
    end: int


@dataclass(frozen=True)
class StepResult:
    """`line` and `column` are those of the relation sign, within its `cell` for a notebook.

    text            the step's LaTeX
    reading         how it was read
    reason          why it is unread or unknown, or what else to know about its verdict
    conditions      what a conditional step needs in order to be defined
    guesses         the inferred types and readings that it rests on
    counterexample  values that break a refuted step, or an unknown one that may not be refuted
    advice          what would settle it, or what would make a false step hold
    assumptions     those that its proof used
    trials          how many instances it survived
    rests_on        the lines of the premises and unsettled steps that its proof used
    suspect         why a step that is not refuted looks like a slip
    repair          a refuted step with one small edit, after which it is confirmed
    excerpt         where a refuted or suspect step is at fault
    notation        what it holds that has no meaning here, such as "integrals"
    """

    file: str
    line: int
    cell: int | None
    text: str
    verdict: StepVerdict
    reading: Written | None = None
    reason: str = ""
    conditions: tuple[Written, ...] = ()
    guesses: tuple[str, ...] = ()
    counterexample: Counterexample | None = None
    advice: str = ""
    assumptions: tuple[Written, ...] = ()
    trials: int = 0
    column: int = 1
    rests_on: tuple[int, ...] = ()
    suspect: Suspect | None = None
    repair: str = ""
    excerpt: Excerpt | None = None
    notation: tuple[str, ...] = ()

    @property
    def is_flagged(self) -> bool:
        """Whether it is refuted or suspect."""
        return self.verdict == "refuted" or self.suspect is not None

    @property
    def offered_repair(self) -> str:
        """Its own repair, or that of its suspect."""
        return self.repair or (self.suspect.repair if self.suspect else "")

    @property
    def resting_on(self) -> str:
        """`rests_on` in words."""
        noun = "line" if len(self.rests_on) == 1 else "lines"
        return f"resting on {noun} {', '.join(map(str, self.rests_on))}" if self.rests_on else ""

    def _repr_html_(self) -> str:
        from proofs.notation.notebook import as_html

        heading = f"line {self.line}: {self.verdict}" + (", suspect" if self.suspect else "")
        rows = [("", self.reading.latex)] if self.reading else []
        remarks = [
            self.text if self.offered_repair or not rows else "",
            *self.guesses,
            self.suspect and self.suspect.reason,
            self.counterexample,
            self.offered_repair and f"repair: {self.offered_repair}",
            *(f"provided that {condition.text}" for condition in self.conditions),
            self.resting_on,
            self.reason,
        ]
        return as_html(heading, rows, map(str, filter(None, remarks)))


@dataclass(frozen=True)
class Notice:
    """A finding that is not a step."""

    file: str
    line: int
    cell: int | None
    kind: NoticeKind
    text: str = ""
    reason: str = ""
    column: int = 1


@dataclass(frozen=True)
class ContextEntry:
    """A definition, a premise or an inferred type, with how it was read.

    A premise `is_taken_on_trust` if it is neither stated by Let, Assume, Suppose or Define, nor proved.
    """

    file: str
    line: int
    cell: int | None
    column: int
    role: Literal["definition", "premise", "type"]
    text: str
    reading: str = ""
    is_displayed: bool = False
    is_taken_on_trust: bool = False


@dataclass(frozen=True)
class FileResult:
    """`error` says why the file, or a chapter that it brings in, could not be read."""

    file: str
    steps: tuple[StepResult, ...] = ()
    notices: tuple[Notice, ...] = ()
    error: str = ""
    context: tuple[ContextEntry, ...] = ()

    @property
    def counts(self) -> dict[str, int]:
        """How many steps have each verdict, and how many displays and sentences were left out."""
        found: Counter[str] = Counter(
            [*(step.verdict for step in self.steps), *(notice.kind for notice in self.notices)]
        )
        return {kind: found[kind] for kind in (*get_args(StepVerdict), "skipped", "unread context")}

    @property
    def suspects(self) -> tuple[StepResult, ...]:
        """The steps that look like slips. `counts` has them under their verdicts."""
        return tuple(step for step in self.steps if step.suspect)

    @property
    def premises_on_trust(self) -> tuple[ContextEntry, ...]:
        """The premises that are neither stated nor proved."""
        return tuple(entry for entry in self.context if entry.is_taken_on_trust)

    @property
    def proved(self) -> bool:
        """Whether all was read, there is a step, every step is proved, and no display is taken on trust."""
        if self.error or any(premise.is_displayed for premise in self.premises_on_trust):
            return False
        return bool(self.steps) and all(step.verdict == "proved" for step in self.steps)

    def _repr_html_(self) -> str:
        from proofs.notation.notebook import as_html

        counts = self.counts | {"suspect": len(self.suspects), "taken on trust": len(self.premises_on_trust)}
        found = ", ".join(f"{count} {kind}" for kind, count in counts.items() if count)
        trusted = [
            f"line {p.line}: taken on trust: {p.text}" for p in self.premises_on_trust if p.is_displayed
        ]
        title = "; ".join(filter(None, [self.error, found])) or "no steps"
        steps = sorted(self.steps, key=lambda step: not step.is_flagged)
        return as_html(f"{self.file}: {title}", (), trusted) + "".join(step._repr_html_() for step in steps)
