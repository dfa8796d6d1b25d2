"""Checking a text or a file: each claim in turn, and then what the reader has to say besides."""

import gc
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from proofs.check.chains import Judged, judged
from proofs.check.judgements import Judgement
from proofs.check.ledger import Status
from proofs.reader.elaborate.symbols import in_words
from proofs.reader.limits import DocumentError
from proofs.reader.results import ContextEntry, FileResult, Notice, NoticeKind, StepResult
from proofs.reader.scope.entries import Basis, Fact
from proofs.reader.scope.outline import Claim, Outline, Role
from proofs.reader.scope.walking import outline_of
from proofs.reader.source import document_text, parse_document
from proofs.reader.source.tokens import Place
from proofs.unicode import as_unicode

Macros = Sequence[str | Path]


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
    with seldom_collecting():
        return result_of(name, outline, list(judged(outline, show=show)))


def result_of(name: str, outline: Outline, chains: Sequence[Judged]) -> FileResult:
    judgements = {claim: judgement for chain in chains for claim, judgement in chain.judgements.items()}
    clashes: dict[str, Notice] = {}
    for chain in chains:
        for claim, reason in chain.clashes.items():
            clashes.setdefault(reason, _notice(claim.place, "contradiction", "", reason))
    in_order = sorted(judgements, key=lambda claim: claim.serial)
    steps = tuple(
        judgements[claim].result for claim in in_order if is_shown(outline, claim, judgements[claim])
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
def seldom_collecting() -> Iterator[None]:
    """Terms are many and long-lived, so looking for garbage at the usual rate takes a fifth of the time."""
    usual = gc.get_threshold()
    gc.set_threshold(100_000, 20, 50)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def is_shown(outline: Outline, claim: Claim, judgement: Judgement) -> bool:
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
        if claim and judgement and is_shown(outline, claim, judgement):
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
