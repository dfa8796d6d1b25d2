"""The reports of audits, for the terminal and as JSON."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

from rich import box
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress
from rich.table import Column, Table
from rich.text import Text

from proofs.empirical.audit.findings import AuditReport, printable
from proofs.empirical.audit.submissions import ClassReport, Submission

_COLOURS = {
    **dict.fromkeys(["held", "passed"], "green"),
    **dict.fromkeys(["broken", "failed"], "bold red"),
    **dict.fromkeys(["untested", "not audited", "not loaded"], "yellow"),
    "not reached": "dim",
}
_NO_REPORT: dict[str, Any] = {"passed": False, "reading": None, "untested": [], "claims": [], "findings": []}
_MOST_LEFT_OUT = 10


def _fields(report: AuditReport) -> dict[str, Any]:
    return {"passed": report.passed, **asdict(report), "untested": report.untested}


def as_json(report: AuditReport) -> str:
    return json.dumps(_fields(report), indent=2)


def error_as_json(kind: str, function: str, error: str) -> str:
    return json.dumps({**_NO_REPORT, "kind": kind, "function": function, "error": error}, indent=2)


def class_as_json(report: ClassReport) -> str:
    rows = [
        {"file": row.file, "passed": row.passed, "outcome": row.outcome, "error": row.error or None}
        | (_fields(row.report) if row.report else _NO_REPORT)
        for row in report.submissions
    ]
    whole = {"passed": report.passed, "kind": report.kind, "submissions": rows, "left_out": report.left_out}
    return json.dumps(whole, indent=2)


def _console() -> Console:
    return Console(markup=False, highlight=False, emoji=False)


def print_report(report: AuditReport) -> None:
    """Print a row for each claim, then the reading and the findings, then a line that sums up."""
    table = Table(
        Column("claim", no_wrap=True),
        Column("result", no_wrap=True),
        Column("inputs", justify="right"),
        "what it says",
        box=box.SIMPLE_HEAD,
    )
    for claim in report.claims:
        status = Text(claim.status, _COLOURS[claim.status])
        table.add_row(printable(claim.id), status, str(claim.inputs), printable(claim.title))
    console = _console()
    console.print(table)
    # A snippet must stay on its lines to be pasted.
    console.print(
        "\n\n".join(map(str, ("\n".join(_reading(report)), *report.findings, report))), soft_wrap=True
    )


def _reading(report: AuditReport) -> Iterator[str]:
    yield f"Read as {printable(report.reading)}."
    for reason in dict.fromkeys(claim.reason for claim in report.claims if claim.reason):
        yield f"Untested, as {reason}: {', '.join(c.id for c in report.claims if c.reason == reason)}."


def print_class(report: ClassReport) -> None:
    """Print each submission with its reading and its first finding, then a line for each, then the counts."""
    console, rows = _console(), report.submissions
    if len(rows) == 1 and rows[0].report and not report.left_out:
        print_report(rows[0].report)
        return
    for row in rows:
        console.print(Text.assemble(f"{printable(row.file)}: ", _outcome(row)), soft_wrap=True)
        console.print("".join(f"  {line}\n" for line in _details(row)), soft_wrap=True)
    width = max(len(row.outcome) for row in rows)
    for row in rows if len(rows) > 1 else ():
        padding = " " * (width - len(row.outcome))
        line = Text.assemble(_outcome(row), f"{padding}  {printable(row.file)}  {_summary(row)}".rstrip())
        console.print(line, soft_wrap=True)
    if report.left_out:
        more = len(report.left_out) - _MOST_LEFT_OUT
        names = ", ".join(map(printable, report.left_out[:_MOST_LEFT_OUT])) + f" and {more} more" * (more > 0)
        console.print(f"\nLeft out, as helpers or not Python: {names}", soft_wrap=True)
    counts = ", ".join(
        f"{count} {outcome}" for outcome, count in Counter(row.outcome for row in rows).items()
    )
    total = f"{len(rows)} submission{'s' * (len(rows) != 1)}"
    console.print("\n" * (len(rows) > 1) + f"{report.kind} audit of {total}: {counts}", soft_wrap=True)


def _outcome(row: Submission) -> Text:
    return Text(row.outcome, _COLOURS[row.outcome])


def _details(row: Submission) -> Iterator[str]:
    if row.report is None:
        yield printable(row.error)
        return
    yield from _reading(row.report)
    if row.report.cut_short:
        yield f"It is slow, so only {row.report.inputs} inputs were tried."
    for finding in row.report.findings[:1]:
        yield from finding.lines()


def _summary(row: Submission) -> str:
    if row.report is None:
        return printable(row.error)
    untested = len(row.report.untested)
    broken = ", ".join(finding.claim for finding in row.report.findings)
    return broken or f"{untested} claim{'s' * (untested != 1)} untested" * bool(untested)


@contextmanager
def progress() -> Iterator[Callable[[int, int], None]]:
    """Show a bar on standard error if that is a terminal, and yield the call that sets it."""
    console = Console(stderr=True)
    columns = "Auditing", BarColumn(), MofNCompleteColumn()
    # No refreshing thread, since the workers are forked while the bar is shown.
    with Progress(
        *columns, console=console, transient=True, auto_refresh=False, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("")
        yield lambda done, total: bar.update(task, completed=done, total=total, refresh=True)
