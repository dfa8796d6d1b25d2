"""The findings on a user's files, for a terminal and as JSON."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import groupby
from typing import Any

from rich.console import Console
from rich.text import Text

from proofs.reader.results import ContextEntry, Excerpt, FileResult, StepResult
from proofs.report import finding_words as words
from proofs.report.excerpts import Marked, carets, marked, printable
from proofs.report.finding_words import Finding
from proofs.report.terminal import as_shown

_COLOURS = {
    "proved": "green",
    "conditional": "cyan",
    "refuted": "bold red",
    "contradiction": "bold red",
    "definition": "dim",
    "type": "dim",
}
_LONGEST = 400
_MOST_PLACES = 20
_INDENT = " " * 4


def as_json(results: Sequence[FileResult]) -> str:
    report = {
        "results": [_step_as_json(step) for result in results for step in result.steps],
        "notices": [asdict(notice) for result in results for notice in result.notices],
        "context": [asdict(entry) for entry in words.context_of(results)],
        "errors": [{"file": result.file, "error": result.error} for result in results if result.error],
        "counts": words.total_counts(results),
    }
    return json.dumps(report, indent=2)


def _step_as_json(step: StepResult) -> dict[str, Any]:
    fields: dict[str, Any] = asdict(step) | {
        "reading": step.reading and step.reading.text,
        "conditions": [condition.text for condition in step.conditions],
        "assumptions": [assumption.text for assumption in step.assumptions],
        "excerpt": None,
    }
    if example := fields.pop("counterexample"):
        fields |= {"counterexample": example.pop("values"), **example}
    return {key: value for key, value in fields.items() if value not in (None, "", [], ())}


def print_findings(results: Sequence[FileResult], *, show: bool) -> None:
    """Slips and suspects come first and the counts last. Each finding starts with `file:line:`."""
    printer = FindingsPrinter(show=show)
    for result in results:
        printer.add(result)
    printer.finish(results)


class FindingsPrinter:
    """Prints the slips of each file as soon as it has them, and all else at the end."""

    def __init__(self, *, show: bool) -> None:
        self._show, self._count = show, 0
        self._console = Console(soft_wrap=True, highlight=False)

    def add(self, result: FileResult) -> None:
        slips = filter(words.is_slip, words.in_order(result))
        for slip in sorted(slips, key=lambda slip: words.label(slip) not in ("refuted", "contradiction")):
            self._print([*_lines(slip, self._show)])

    def finish(self, results: Sequence[FileResult]) -> None:
        for paragraph in filter(None, _all_but_slips(results, self._show)):
            self._print(paragraph)
        self._console.print(Text("\n" * (self._count > 1) + words.summary(results)))

    def _print(self, paragraph: list[Text]) -> None:
        self._console.print(Text("\n").join([Text()] * bool(self._count) + paragraph))
        self._count += 1


def _all_but_slips(results: Sequence[FileResult], show: bool) -> Iterator[list[Text]]:
    others: list[Finding] = []
    context: list[Finding] = []
    by_cause: defaultdict[str, list[StepResult]] = defaultdict(list)
    for finding in (finding for result in results for finding in words.in_order(result, show=show)):
        if words.is_slip(finding):
            continue
        if isinstance(finding, ContextEntry):
            context.append(finding)
        elif isinstance(finding, StepResult) and not show and (causes := _causes(finding)):
            for cause in causes:
                by_cause[cause].append(finding)
        else:
            others.append(finding)

    yield [line for finding in others for line in _lines(finding, show)]
    yield [line for finding in context for line in _lines(finding, show)]
    yield [*_grouped(by_cause)]


def _causes(step: StepResult) -> list[str]:
    """What it is listed under, if all there is to say is that it could not be read or given a meaning."""
    if step.verdict == "unread" and (step.reason or not step.notation):
        return [step.reason or "it could not be read"]
    if step.verdict in ("unread", "unknown") and not (step.counterexample or step.advice):
        return [words.without_meaning(notation) for notation in dict.fromkeys(step.notation)]
    return []


def _grouped(by_cause: dict[str, list[StepResult]]) -> Iterator[Text]:
    """The commonest cause first. A step that is alone with its cause is shown as any other."""
    alone = {}
    for cause, steps in sorted(by_cause.items(), key=lambda group: -len(group[1])):
        if len(steps) == 1:
            alone[id(steps[0])] = steps[0]
            continue
        verdicts = " or ".join(sorted({step.verdict for step in steps}))
        yield Text.assemble((f"{len(steps)} {verdicts} steps", "yellow"), f": {_short(cause)}")
        for file, same in groupby(steps, key=lambda step: step.file):
            yield Text(_INDENT + printable(f"{file}:{_places(list(same))}"))
    for step in alone.values():
        yield from _lines(step, show=False)


def _places(steps: list[StepResult]) -> str:
    lines = [*dict.fromkeys(str(s.line) if s.cell is None else f"{s.line} (cell {s.cell})" for s in steps)]
    shown = ", ".join(lines[:_MOST_PLACES])
    hidden = len(lines) - _MOST_PLACES
    return f"{shown} and {hidden} more, which --show lists" if hidden > 0 else shown


def _lines(finding: Finding, show: bool) -> Iterator[Text]:
    label = words.label(finding)
    place = f"{finding.file}:{finding.line}: " + ("" if finding.cell is None else f"cell {finding.cell}: ")
    text = f"  {_short(words.headline(finding))}".rstrip()
    yield Text.assemble(printable(place), (label, _COLOURS.get(label, "yellow")), text)
    if isinstance(finding, StepResult) and finding.is_flagged and finding.excerpt:
        yield from _pointed_at(finding.file, finding.excerpt)
    for detail in words.details(finding, show):
        yield Text(_INDENT + _short(detail))
    if isinstance(finding, StepResult) and finding.offered_repair:
        # It is there to be pasted, so it is never cut short.
        yield Text.assemble(_INDENT, ("repair:", "bold green"), f" {printable(finding.offered_repair)}")


def _pointed_at(file: str, excerpt: Excerpt) -> Iterator[Text]:
    line, number = Marked(*map(as_shown, marked(excerpt))), str(excerpt.line)
    place = printable(f"{file}:{excerpt.line}:{excerpt.start}")
    yield Text.assemble((f"{_INDENT}{number} | ", "dim"), line.before, (line.fault, "bold"), line.after)
    yield Text.assemble((f"{_INDENT}{' ' * len(number)} | ", "dim"), (carets(line), "bold red"), f" {place}")


def _short(text: str) -> str:
    return printable(text if len(text) <= _LONGEST else text[:_LONGEST] + " …")
