"""Each step of a document as a statement, without deciding any."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from proofs.notation import Statement
from proofs.reader.elaborate.options import Options
from proofs.reader.elaborate.problems import Problem
from proofs.reader.elaborate.symbols import in_words
from proofs.reader.limits import Unread
from proofs.reader.scope.entries import Worry
from proofs.reader.scope.outline import Claim, Outline, Role, UnreadContext
from proofs.reader.scope.walking import outline_of
from proofs.reader.source import document_text, parse_document
from proofs.reader.source.tokens import Place
from proofs.reader.source.tree import Remark


class Line(NamedTuple):
    file: str
    line: int
    cell: int | None = None


@dataclass(frozen=True)
class Step:
    """One relation between its neighbours: its `statement` under what is stated, or else why it is `unread`.

    `guesses` are the inferred types and readings behind it. With a `doubt`, values that break the
    statement may not break what was meant, and `advice` says what would settle that.
    """

    place: Line
    text: str
    statement: Statement | None = None
    unread: str = ""
    guesses: tuple[str, ...] = ()
    doubt: str = ""
    advice: str = ""
    is_reversed: bool = False  # the statement has its sides the other way round, as for `\\ge`
    column: int = 1

    @property
    def line(self) -> int:
        return self.place.line


@dataclass
class Reading:
    steps: list[Step] = field(default_factory=list)
    unread_context: list[UnreadContext] = field(default_factory=list)
    skipped: list[Place] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)


HOW_TO_SETTLE = (
    "state its names, with their sets and bounds, in a Let comment; or mark it with a `given` comment"
)


def read_file(
    path: str | PathLike[str], *, inline: bool = False, macros: Sequence[str | Path] = ()
) -> Reading:
    """Raises DocumentError."""
    return read_text(document_text(Path(path)), str(path), inline=inline, macros=macros)


def read_text(
    text: str, name: str = "text.md", *, inline: bool = False, macros: Sequence[str | Path] = ()
) -> Reading:
    outline = outline_of(parse_document(text, name, macros=macros), checks_inline=inline)
    claims = sorted(
        (claim for claim in outline.claims if claim.role is Role.STEP), key=lambda claim: claim.serial
    )
    steps = [_step(claim, outline) for claim in claims]
    return Reading(steps, outline.unread_context, outline.skipped, outline.remarks)


def _step(claim: Claim, outline: Outline) -> Step:
    file, line, cell, column = claim.place
    step = Step(
        Line(file, line, cell), claim.text, is_reversed=claim.sign.text in (r"\ge", ">"), column=column
    )
    try:
        problem = Problem(claim, outline, Options())
        statement = problem.statement()
    except Unread as error:
        return replace(step, unread=str(error))
    origins = problem.translator.symbols.behind([problem.conclusion])
    guesses = (*in_words(origin.guess for origin in origins if origin.guess), *problem.trace.readings)
    doubts = [
        *(caution.value for caution in claim.cautions),
        *(["the types of its names are inferred"] if guesses else []),
        *problem.trace.doubts,
        *(f"it was taken that {ambiguity.value[0]}" for ambiguity in problem.ambiguities),
        *(
            f"the words on line {doubt.place.line} were not understood"
            for doubt in problem.doubts()
            if doubt.worry > Worry.TALK
        ),
        *(
            f"line {fact.place.line} may be a premise of it"
            for fact in problem.everything_said()
            if not fact.is_a_step
        ),
    ]
    doubt = doubts[0] if doubts else ""
    return replace(step, statement=statement, guesses=guesses, doubt=doubt, advice=doubt and HOW_TO_SETTLE)
