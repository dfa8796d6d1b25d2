"""The findings on a user's files, for a terminal and as JSON."""

import json
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from rich.console import Console
from rich.text import Text

from proofs.notation.names import as_unicode
from proofs.old_reader.results import FileResult, Notice, StepResult

_COLOURS = {"proved": "green", "conditional": "cyan", "refuted": "bold red", "contradiction": "bold red"}
_LONGEST = 400


def printable(text: str) -> str:
    """Text from a file, without the characters that would steer a terminal."""
    return "".join("\ufffd" if unicodedata.category(c) in ("Cc", "Cf", "Cs", "Zl", "Zp") else c for c in text)


def total_counts(results: Sequence[FileResult]) -> dict[str, int]:
    total = Counter(FileResult("").counts)
    for result in results:
        total.update(result.counts)
    return dict(total)


def as_json(results: Sequence[FileResult]) -> str:
    report = {
        "results": [_step_as_json(step) for result in results for step in result.steps],
        "notices": [asdict(notice) for result in results for notice in result.notices],
        "errors": [{"file": result.file, "error": result.error} for result in results if result.error],
        "counts": total_counts(results),
    }
    return json.dumps(report, indent=2)


def _step_as_json(step: StepResult) -> dict[str, Any]:
    fields: dict[str, Any] = asdict(step) | {
        "reading": step.reading and step.reading.text,
        "conditions": [condition.text for condition in step.conditions],
        "assumptions": [assumption.text for assumption in step.assumptions],
    }
    if example := fields.pop("counterexample"):
        fields |= {"counterexample": example.pop("values"), **example}
    return {key: value for key, value in fields.items() if value not in (None, "", [], ())}


def in_order(result: FileResult) -> list[StepResult | Notice]:
    findings: list[StepResult | Notice] = [*result.notices, *result.steps]
    files = {name: k for k, name in enumerate(dict.fromkeys([result.file, *(f.file for f in findings)]))}
    return sorted(findings, key=lambda f: (files[f.file], f.cell or 0, f.line))


def print_findings(results: Sequence[FileResult], *, show: bool) -> None:
    """Each finding starts with `file:line:`, and the counts come last."""
    console = Console(soft_wrap=True, highlight=False)
    for result in results:
        for finding in in_order(result):
            label = finding.verdict if isinstance(finding, StepResult) else finding.kind
            place = f"{finding.file}:{finding.line}: " + f"cell {finding.cell}: " * (finding.cell is not None)
            text = _short(finding.text or finding.reason)
            console.print(
                Text.assemble(printable(place), (label, _COLOURS.get(label, "yellow")), f"  {text}".rstrip())
            )
            for detail in (
                details(finding, show)
                if isinstance(finding, StepResult)
                else [finding.reason] * bool(finding.text)
            ):
                console.print(Text(f"    {_short(detail)}"))
    console.print(Text(summary(results)))


def _short(text: str) -> str:
    return printable(text if len(text) <= _LONGEST else text[:_LONGEST] + " …")


def details(step: StepResult, show: bool) -> Iterator[str]:
    if show and step.reading:
        yield f"read as {step.reading.text}"
    if step.counterexample:
        yield str(step.counterexample)
    if step.conditions:
        yield f"provided that {'; '.join(condition.text for condition in step.conditions)}"
    if step.guesses:
        lead = "if" if step.verdict == "conditional" else "guessing that"
        yield f"{lead} {as_unicode('; '.join(step.guesses))}"
    if step.reason:
        yield step.reason
    if step.verdict == "unknown" and not step.counterexample and (step.trials or not step.reason):
        yield f"no proof was found; it survived {step.trials} trials"
    if step.advice:
        yield f"to settle it, {step.advice}"
    if show and step.verdict in ("proved", "conditional"):
        yield f"using {'; '.join(assumption.text for assumption in step.assumptions) or 'no assumption'}"


def summary(results: Sequence[FileResult]) -> str:
    counts = total_counts(results)
    steps = sum(len(result.steps) for result in results)
    extras = {"skipped": counts.pop("skipped"), "unread context": counts.pop("unread context")}
    extras["not opened"] = sum(bool(result.error) for result in results)
    files = f" in {len(results)} files" * (len(results) != 1)
    verdicts = ", ".join(f"{count} {verdict}" for verdict, count in counts.items())
    return f"{steps} step{'s' * (steps != 1)}{files}: {verdicts}" + "".join(
        f"; {n} {kind}" for kind, n in extras.items() if n
    )
