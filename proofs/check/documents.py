"""Checking a text or a file: each claim in turn, and then what the reader has to say besides."""

import gc
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from proofs.check.confirming import TOO_LARGE
from proofs.check.detours import detour
from proofs.check.judgements import Judgement, blank_result
from proofs.check.judging import Judge
from proofs.check.ledger import Outcome, Status
from proofs.decide import ContradictoryHypotheses
from proofs.kernel.errors import TooLarge
from proofs.notation.names import as_unicode
from proofs.reader.elaborate.symbols import in_words
from proofs.reader.limits import DocumentError
from proofs.reader.resolve.forms import Ref
from proofs.reader.results import ContextEntry, FileResult, Notice, NoticeKind, StepResult
from proofs.reader.scope.entries import Basis, Fact
from proofs.reader.scope.outline import Claim, Outline, Role
from proofs.reader.scope.walking import outline_of
from proofs.reader.source import document_text, parse_document
from proofs.reader.source.tokens import Place

Macros = Sequence[str | Path]

_CONTRADICTION = "the assumptions above it contradict each other"


def check_text(
    text: str, name: str = "text.md", *, inline: bool = False, macros: Macros = (), show: bool = False
) -> FileResult:
    """Give every step a verdict. The suffix of `name` says what kind of document the text is.

    `inline` checks all inline maths, `macros` are files of LaTeX definitions, and `show` narrows each
    proof's assumptions to those that it needs. Raises DocumentError, a ValueError, past a limit.
    """
    outline = outline_of(parse_document(text, name, macros=macros), checks_inline=inline)
    return check_outline(name, outline, show=show)


def check_file(
    path: str | os.PathLike[str], *, inline: bool = False, macros: Macros = (), show: bool = False
) -> FileResult:
    """As `check_text`, but a file that cannot be read gives a result with an `error`."""
    try:
        return check_text(document_text(Path(path)), str(path), inline=inline, macros=macros, show=show)
    except DocumentError as error:
        return FileResult(str(path), error=str(error))


def check_outline(name: str, outline: Outline, *, show: bool = False) -> FileResult:
    clashes: dict[str, Notice] = {}
    with _seldom_collecting():
        judgements = dict(judged(outline, show=show, clashes=clashes))
    in_order = sorted(judgements, key=lambda claim: claim.serial)
    steps = tuple(
        judgements[claim].result for claim in in_order if _is_shown(outline, claim, judgements[claim])
    )
    errors = [remark for remark in outline.remarks if remark.is_error]
    return FileResult(
        name,
        steps,
        (*_notices(outline), *clashes.values()),
        "; ".join(f"line {remark.place.line}: {remark.message}" for remark in errors),
        tuple(_context(outline, judgements)),
    )


@contextmanager
def _seldom_collecting() -> Iterator[None]:
    """Terms are many and long-lived, so looking for garbage at the usual rate takes a fifth of the time."""
    usual = gc.get_threshold()
    gc.set_threshold(100_000, 20, 50)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def judged(outline: Outline, *, show: bool, clashes: dict[str, Notice]) -> Iterator[tuple[Claim, Judgement]]:
    """A claim comes a second time if a later one changes its result. `clashes` gathers the contradictions."""
    judge = Judge(outline, show=show)
    last: tuple[Claim, Judgement] | None = None
    for claim in filter(_is_worth_trying, outline.claims):
        if (judgement := _judgement(judge, claim, clashes)) is None:
            continue
        if last and last[0] is claim.before and (marked := detour(last[1], claim, judgement, judge.ledger)):
            _enter(judge, last[0], marked)
            yield last[0], replace(marked, attempts=None)
            if judgement.outcome.status is Status.CONFIRMED:  # it leaned on that slip
                judgement = _judgement(judge, claim, clashes) or judgement
        _enter(judge, claim, judgement)
        last = claim, judgement
        yield claim, replace(judgement, attempts=None)


def _enter(judge: Judge, claim: Claim, judgement: Judgement) -> None:
    if claim.fact:
        judge.ledger.outcomes[claim.fact] = judgement.outcome
    if claim.is_displayed and judgement.outcome.status is Status.CONFIRMED:
        judge.ledger.explained.add(claim.sentence)


def _is_worth_trying(claim: Claim) -> bool:
    """An inline premise with a lone undefined name or a number for a side is no identity."""
    if claim.is_displayed or claim.role in (Role.STEP, Role.ROUNDING):
        return True
    if claim.fact is None or claim.role is Role.PREMISE:
        return False
    sides = claim.fact.formula.parts
    is_lone = [isinstance(side, Ref) and not claim.view.meanings.definitions(side.key) for side in sides]
    return not any(is_lone) and (all(side.names for side in sides) or not claim.fact.formula.names)


def _judgement(judge: Judge, claim: Claim, clashes: dict[str, Notice]) -> Judgement | None:
    try:
        return judge.judge(claim)
    except ContradictoryHypotheses as error:
        clashes.setdefault(str(error), _notice(claim.place, "contradiction", "", str(error)))
        reason = _CONTRADICTION
    except TooLarge:
        reason = TOO_LARGE
    except Exception as error:  # one step's trouble, even a fault of ours, must not lose the others
        reason = f"it could not be checked: {error!r}"
    return Judgement(
        replace(blank_result(claim), verdict="unknown", reason=reason), Outcome(Status.UNSETTLED)
    )


def _is_shown(outline: Outline, claim: Claim, judgement: Judgement) -> bool:
    """A premise is a step after all if it is displayed and confirmed, or if it is a slip."""
    result: StepResult = judgement.result
    if claim.role is Role.STEP or (claim.role is Role.ROUNDING and (claim.is_displayed or result.is_flagged)):
        return True
    is_checked = claim.is_displayed or outline.checks_inline
    return result.is_flagged or (is_checked and judgement.outcome.status is Status.CONFIRMED)


def _notice(place: Place, kind: NoticeKind, text: str = "", reason: str = "") -> Notice:
    return Notice(place.file, place.line, place.cell, kind, text, reason, place.column)


def _notices(outline: Outline) -> Iterator[Notice]:
    unread = {(entry.place.file, entry.text): entry for entry in outline.unread_context}
    yield from (_notice(entry.place, "unread context", entry.text, entry.reason) for entry in unread.values())
    yield from (_notice(place, "skipped") for place in outline.skipped)
    yield from (
        _notice(remark.place, "remark", "", remark.message)
        for remark in outline.remarks
        if not remark.is_error
    )


def _context(outline: Outline, judgements: dict[Claim, Judgement]) -> Iterator[ContextEntry]:
    by_fact = {claim.fact: (claim, judgement) for claim, judgement in judgements.items() if claim.fact}
    for entry, is_a_definition in outline.listed:
        claim, judgement = by_fact.get(entry, (None, None)) if isinstance(entry, Fact) else (None, None)
        if claim and judgement and _is_shown(outline, claim, judgement):
            continue
        is_a_premise = isinstance(entry, Fact) and entry.basis is Basis.PREMISE and not is_a_definition
        is_on_trust = is_a_premise and not (judgement and judgement.outcome.status is Status.CONFIRMED)
        reading = judgement.result.reading if judgement else None
        yield ContextEntry(
            *entry.place,
            "definition" if is_a_definition else "premise",
            entry.text,
            reading.text if reading else as_unicode(entry.text),
            entry.is_displayed,
            is_on_trust,
        )
    seen: set[object] = set()
    for claim, judgement in judgements.items():
        for guess in judgement.guesses:
            if (claim.problem, guess) not in seen:
                seen.add((claim.problem, guess))
                yield ContextEntry(*claim.place, "type", guess.name, as_unicode(in_words([guess])[0]))
