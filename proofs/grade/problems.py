"""A problem: what it grants, and the goals that it sets."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from proofs.check.chains import judge_chain
from proofs.check.judgements import Judgement
from proofs.check.judging import Judge
from proofs.check.ledger import Outcome, Status
from proofs.grade.marks import Goal
from proofs.grade.passages import Passage, all_passages, places_in, with_content, without_points
from proofs.grade.posing import Posing, sentence
from proofs.reader.limits import DocumentError
from proofs.reader.resolve.forms import Key
from proofs.reader.results import Written
from proofs.reader.scope.entries import Definition, Shape
from proofs.reader.scope.outline import Claim, Outline, Role
from proofs.reader.scope.walking import outline_of
from proofs.reader.source import as_expanded, parse_document, read_document
from proofs.reader.source.projects import LATEX_SUFFIXES
from proofs.reader.source.tokens import Place
from proofs.reader.source.tree import Block, Division, Document, Formula, Kind, Paragraph, Text
from proofs.reader.syntax.nodes import Foreign, Mark, Node, Relation, Unparsed, Words

TACIT = "the goal's conditions.md"  # stands for a file, in the places of what the problem leaves unsaid
_RANGES = re.compile(r"(?:\\quad\s*)?\\text\{ ?for .*")
_CONDITION = re.compile(
    r"\b(?:if|when|whenever|provided|for|with|satisf\w+|such that)\b(?!.*\b(?:then|where)\b)"
)


@dataclass(frozen=True)
class Problem:
    """`parts` has the stem under 0, and `kind` is that of the divisions that are its parts.

    passages    the sentences of each part, as they are written
    sides       those of each goal that is a formula
    granted     the places of what is stated for each of them, and of what was added to `parts` as tacit
    conditions  what its goals need in order to be defined, which a student may take for granted too
    reused      the names that mean different things in different parts
    is_read     whether its goals are confirmed, so that words which were not understood add nothing
    """

    file: str
    macros: tuple[str | Path, ...]
    parts: Mapping[int, Sequence[Block]]
    kind: Kind
    passages: Mapping[int, Sequence[Passage]]
    files: frozenset[str]
    goals: tuple[Goal, ...]
    sides: Mapping[Goal, tuple[Node, Node]]
    granted: Mapping[Goal, frozenset[Place]]
    conditions: frozenset[str]

    reused: frozenset[str]
    is_read: bool
    notes: tuple[str, ...]


def read_problem(path: Path, macros: Sequence[str | Path] = ()) -> Problem:
    """Raises ValueError if it cannot be read, sets no goal or sets a false one."""
    try:
        document = read_document(path, macros=macros)
    except DocumentError as error:
        raise ValueError(f"cannot read the problem {path}: {error}") from None
    if errors := [remark for remark in document.remarks if remark.is_error]:
        raise ValueError(f"{path}:{errors[0].place.line}: {errors[0].message}")
    posing = Posing(with_content(document.blocks, without_points))
    outline = outline_of(with_answers(posing.parts, {}), checks_inline=True)
    goals = _goals(posing, outline)
    claims = {goal: claim for goal, claim in goals.items() if claim}
    if not claims:
        raise ValueError(f'{path} sets no goal: it needs a formula after "show that" or "prove"')
    notes = [f"left to a marker: {goal.text}" for goal in goals if goal not in claims]
    notes += [f"line {entry.place.line} was not read: {entry.reason}" for entry in outline.unread_context]
    confirmed = dict(_confirmed(posing, outline, claims, notes))
    tacit = {goal: _tacit_in(claim, posing, confirmed.get(goal)) for goal, claim in claims.items()}
    for goal, formulas in tacit.items():
        posing.parts[goal.part] += [Paragraph(tuple(sentence("Assume", formula))) for formula in formulas]
    places = (inline.place for passage in all_passages(document.blocks) for inline in passage.content)
    return Problem(
        file=str(path),
        macros=(*macros, *([path] if path.suffix.lower() in LATEX_SUFFIXES else [])),
        parts=posing.parts,
        kind=posing.kind,
        passages=dict(posing.passages),
        files=frozenset([str(path), TACIT, *(place.file for place in places)]),
        goals=tuple(goals),
        sides={goal: (claim.left, claim.right) for goal, claim in claims.items()},
        granted={
            goal: frozenset(fact.place for fact in claim.view.facts).union(*map(places_in, tacit[goal]))
            for goal, claim in claims.items()
        },
        conditions=frozenset(gist(c) for found in confirmed.values() for c in found.result.conditions),
        reused=_reused(outline),
        is_read=len(confirmed) == len(claims),
        notes=tuple(notes),
    )


def _confirmed(
    posing: Posing, outline: Outline, claims: Mapping[Goal, Claim], notes: list[str]
) -> Iterator[tuple[Goal, Judgement]]:
    """Each goal is tried by itself. One that is not confirmed adds to the `notes`."""
    judge = Judge(outline, show=False)
    grant(judge, [claim for claim in outline.claims if claim not in claims.values()])
    for goal, claim in claims.items():
        found, place = judge_chain(judge, [claim]).judgements.get(claim), claim.place
        is_reworded = any(demand.is_reworded and place in demand.places for demand in posing.demands)
        if found and found.result.verdict == "refuted" and not is_reworded:
            raise ValueError(
                f"{place.file}:{place.line}: the goal {goal.text} is false {found.result.counterexample}"
            )
        if found and found.outcome.status is Status.CONFIRMED:
            yield goal, found
        else:
            reason = f": {found.result.reason}" if found and found.result.reason else ""
            notes.append(f"the goal on line {place.line} is not confirmed by itself{reason}")


def _tacit_in(goal: Claim, posing: Posing, judgement: Judgement | None) -> list[Formula]:
    """What an answer may assume besides: the goal's own "if", and what it needs in order to be defined."""
    demand = next(demand for demand in posing.demands if goal.place in demand.places)
    formulas = [
        formula
        for words, formula in demand.passage.words_before()
        if goal.frame.guards and _CONDITION.search(words) and goal.place not in places_in(formula)
    ]
    for condition in judgement.result.conditions if judgement else ():
        latex = _RANGES.sub("", condition.latex)
        written = parse_document("\n" * (goal.place.line - 1) + f"${latex}$", TACIT, within=Path(TACIT))
        formulas += [formula for passage in all_passages(written.blocks) for formula in passage.formulas]
    return [*filter(_is_a_bound, formulas)]


def _is_a_bound(formula: Formula) -> bool:
    """Whether it is one relation that is read in full, and no range of an index."""
    match Passage((formula,)).nodes:
        case [Relation() as relation]:
            is_odd = any(
                isinstance(part, Unparsed | Foreign | Words | Mark) and part != Mark(r"\top")
                for part in relation.walk()
            )
            return not is_odd and getattr(relation.sides[0], "text", "") not in ("i", "j", "k")
    return False


def with_answers(parts: Mapping[int, Sequence[Block]], answers: Mapping[int, Sequence[Block]]) -> Document:
    """Each answer follows its part. The one under 0 follows the stem, or all parts if it is the only one."""
    nowhere = Place("", 1)
    stop = Paragraph((Text(".", nowhere),))
    divisions = [
        Division(Kind.PART, (), (*blocks, stop, *answers.get(number, ())), nowhere)
        for number, blocks in parts.items()
        if number
    ]
    first = answers.get(0, ())
    return Document((*parts[0], stop, *((*first, *divisions) if any(answers) else (*divisions, *first))))


def grant(judge: Judge, claims: Sequence[Claim]) -> None:
    """What the problem says is not checked: a proof may use it, and a counterexample must meet it."""
    for claim in claims:
        if claim.role is Role.STEP:
            judge.ledger.enter(claim, Outcome(Status.DIFFERS))


def gist(condition: Written) -> str:
    """A condition without the ranges of the indices around the term that needs it."""
    return condition.text.partition(" for ")[0]


def latex_of(claim: Claim) -> str:
    return " ".join(as_expanded(node.tokens) for node in (claim.left, claim.sign, claim.right))


def _goals(posing: Posing, outline: Outline) -> dict[Goal, Claim | None]:
    steps = sorted((claim for claim in outline.claims if claim.role is Role.STEP), key=lambda c: c.serial)
    goals: dict[Goal, Claim | None] = {}
    for demand in posing.demands:
        label = posing.labels[demand.part]
        claims = [claim for claim in steps if claim.place in demand.places]
        goals |= {Goal(label, c.text, latex_of(c), demand.part, c.place): c for c in claims}
        if not claims:
            goals[Goal(label, demand.passage.text, part=demand.part)] = None
    return goals


def _reused(outline: Outline) -> frozenset[str]:
    meanings = {
        entry
        for claim in outline.claims
        for base in claim.view.meanings.by_base
        for entry in claim.view.meanings.of(base)
    }
    said: set[tuple[Key, bool, object]] = {
        (m.head.key, True, m.value)
        if isinstance(m, Definition)
        else (m.key, False, (m.type.shape, m.type.sizes))
        for m in meanings
        if isinstance(m, Definition) or m.type.sizes or m.type.shape is Shape.NUMBER
    }
    counts = Counter((key, is_defined) for key, is_defined, _ in said)
    return frozenset(key.base for (key, _), count in counts.items() if count > 1)
