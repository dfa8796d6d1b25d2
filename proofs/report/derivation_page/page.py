"""The page, from the results and the documents that they are about."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import pairwise
from pathlib import Path

from proofs.reader.limits import DocumentError
from proofs.reader.results import FileResult, Notice, StepResult
from proofs.reader.source import document_text, parse_document
from proofs.reader.source.tree import Document
from proofs.report import finding_words
from proofs.report.derivation_page.layout import Layout
from proofs.report.derivation_page.placing import Mark
from proofs.report.excerpts import Marked, marked, printable
from proofs.report.pages import templates

# The worst first, each with what it means.
_STATUSES = {
    "refuted": "false: there is a counterexample",
    "suspect": "probably a slip",
    "unknown": "neither proved nor refuted",
    "unread": "its notation was not understood",
    "conditional": "proved, given the guesses, conditions and premises in its details",
    "proved": "true under what the text states",
}
# Control characters, halves of pairs, and what would turn the text that follows around.
UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


@dataclass(frozen=True)
class _File:
    result: FileResult
    id: str
    layout: Layout
    trouble: str  # why its text is not shown


def derivation_page(
    results: Sequence[FileResult],
    *,
    show: bool,
    macros: Sequence[str | Path] = (),
    texts: Mapping[str, str] | None = None,
) -> str:
    """Each document in full with its findings in place, below a summary that leads to the slips.

    A document is read again with the files `macros`: from `texts` if its name is there, or else from disk.
    With `show`, the definitions, premises and types are marked too, and a proof lists its assumptions.
    """
    files = [
        _file(result, f"file-{number}", (texts or {}).get(result.file), macros, show)
        for number, result in enumerate(results, 1)
    ]
    slips = [mark for file in files for mark in file.layout.marks if mark.is_slip]
    page = templates().get_template("derivation.html")
    written = page.render(
        files=files,
        names={result.file for result in results},
        slips=slips,
        next_slips={slip.id: following.id for slip, following in pairwise(slips)},
        why=_why,
        changed=changed_part,
        headline=_headline(slips, sum(len(result.steps) for result in results)),
        summary=finding_words.summary(results),
        show=show,
        statuses=_STATUSES,
        tally=tally_of,
        total=tally_of([mark for file in files for mark in file.layout.marks if mark.is_step]),
        words=finding_words,
        marked=marked,
        printable=printable,
    )
    return UNPRINTABLE.sub("\ufffd", written)


def _file(result: FileResult, name: str, text: str | None, macros: Sequence[str | Path], show: bool) -> _File:
    findings = finding_words.in_order(result, show=show)
    marks = [Mark(finding, f"{name}-finding-{number}") for number, finding in enumerate(findings, 1)]
    try:
        text = document_text(Path(result.file)) if text is None else text
        layout = Layout(parse_document(text, result.file, macros=macros, whole=True), marks, name)
        return _File(result, name, layout, "")
    except DocumentError as error:
        trouble = str(error)
    except Exception as error:  # one file's trouble, even a fault of ours, must not lose the findings
        trouble = repr(error)
    return _File(result, name, Layout(Document(()), marks, name), trouble)


def _headline(slips: Sequence[Mark], steps: int) -> str:
    """A suspect is not called a slip."""
    if not slips and not steps:
        return "No step was checked"
    counts = Counter("suspect" if slip.status == "suspect" else "slip" for slip in slips)
    found = " and ".join(finding_words.counted(count, noun) for noun, count in sorted(counts.items()))
    return f"{found or 'No slip found'} in {finding_words.counted(steps, 'step')}"


def changed_part(step: str, repair: str) -> Marked:
    """The repair in three parts, of which the middle one differs from the step."""
    old, new = (re.findall(r"\\[A-Za-z]+|.", printable(text)) for text in (step, repair))
    edits = [edit for edit in SequenceMatcher(None, old, new).get_opcodes() if edit[0] != "equal"]
    start, end = (edits[0][3], edits[-1][4]) if edits else (0, 0)
    return Marked("".join(new[:start]), "".join(new[start:end]), "".join(new[end:]))


def _why(slip: StepResult | Notice) -> str:
    if isinstance(slip, Notice):
        return slip.reason
    return slip.suspect.reason if slip.suspect else str(slip.counterexample or slip.reason)


def tally_of(marks: Sequence[Mark]) -> dict[str, int]:
    """How many have each status, the worst first. Each step counts once, so a suspect is not also unknown."""
    counts = Counter(mark.status for mark in marks)
    return {status: counts[status] for status in (*_STATUSES, *counts) if counts[status]}
