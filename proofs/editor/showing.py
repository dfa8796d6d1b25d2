"""A snapshot in the protocol's terms: diagnostics, hovers and code actions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from lsprotocol import types
from pygls.workspace import PositionCodec

from proofs.editor.fixes import fixes_for
from proofs.editor.messages import PlacedStep, Snapshot
from proofs.reader.results import ContextEntry, Notice
from proofs.reader.source.tokens import Source
from proofs.report import finding_words as words
from proofs.report.excerpts import printable
from proofs.report.finding_words import Finding

_SOURCE = "proofs"


@dataclass(frozen=True)
class Sheet:
    """A text document, or one cell of a notebook, as it was when it was sent to be checked."""

    uri: str
    version: int | None
    source: Source
    is_latex: bool
    codec: PositionCodec

    def position(self, line: int, column: int) -> types.Position:
        line = min(max(line, 1), self.source.text.count("\n") + 1)
        before = self.source.line(line)[: max(column - 1, 0)]
        return types.Position(line - 1, self.codec.client_num_units(before))

    def range(self, start: int, end: int) -> types.Range:
        first, last = self.source.place(start), self.source.place(end)
        return types.Range(self.position(first.line, first.column), self.position(last.line, last.column))

    def holds(self, finding: Finding) -> bool:
        return (finding.file, finding.cell) == (self.source.file, self.source.cell)


def diagnostics(snapshot: Snapshot, sheet: Sheet, *, is_first: bool) -> list[types.Diagnostic]:
    """The `is_first` sheet of a document also tells why it could not be read."""
    found = [
        _diagnostic(finding, sheet)
        for _, finding in words.reported(snapshot.result, is_strict=False)
        if sheet.holds(finding)
    ]
    if is_first and (error := snapshot.result.error):
        line = (
            int(named[1]) if sheet.source.cell is None and (named := re.match(r"line (\d+):", error)) else 1
        )
        whole = types.Range(sheet.position(line, 1), sheet.position(line, len(sheet.source.text) + 1))
        severity = types.DiagnosticSeverity.Information
        found.append(types.Diagnostic(whole, printable(error), severity, "not read", source=_SOURCE))
    return found


def _diagnostic(finding: Finding, sheet: Sheet) -> types.Diagnostic:
    rule, (line, start, end) = words.rule(finding), words.columns(finding)
    headline, *details = words.message(finding)
    # Editors show the first line beside the formula, which needs no repeating.
    lines = [f"{rule}: {details[0]}", *details[1:]] if details else [headline]
    return types.Diagnostic(
        types.Range(sheet.position(line, start), sheet.position(line, end)),
        "\n".join(map(printable, lines)),
        types.DiagnosticSeverity.Warning if rule == "suspect" else types.DiagnosticSeverity.Error,
        rule,
        source=_SOURCE,
    )


def _steps_at(snapshot: Snapshot, sheet: Sheet, wanted: types.Range) -> list[tuple[PlacedStep, types.Range]]:
    found = []
    for step in snapshot.steps:
        if sheet.holds(step.result) and step.parts:
            whole = types.Range(sheet.position(*step.parts[0][0]), sheet.position(*step.parts[-1][1]))
            if whole.start <= wanted.end and wanted.start <= whole.end:
                found.append((step, whole))
    return found


def hover(snapshot: Snapshot, sheet: Sheet, at: types.Position, *, as_markdown: bool) -> types.Hover | None:
    """A side that two links of a chain share shows both."""
    steps = _steps_at(snapshot, sheet, types.Range(at, at))
    blocks = [[*_about_a_step(step)] for step, _ in steps]
    if not blocks:
        others: list[ContextEntry | Notice] = [*snapshot.result.context, *snapshot.result.notices]
        blocks = [_about(other) for other in others if sheet.holds(other) and other.line == at.line + 1]
    if not blocks:
        return None
    if as_markdown:
        content = types.MarkupContent(types.MarkupKind.Markdown, "\n\n".join(map(_as_markdown, blocks)))
    else:
        text = "\n\n".join("\n".join(map(printable, block)) for block in blocks)
        content = types.MarkupContent(types.MarkupKind.PlainText, text)
    return types.Hover(content, steps[0][1] if steps else None)


def _about_a_step(step: PlacedStep) -> Iterator[str]:
    result = step.result
    yield result.verdict + (", suspect" if result.suspect else "")
    yield from words.details(result, show=True)
    if result.offered_repair:
        yield f"repair: {result.offered_repair}"


def _about(finding: ContextEntry | Notice) -> list[str]:
    if isinstance(finding, ContextEntry) and finding.role == "type":
        return ["inferred type", finding.reading]
    return [
        words.label(finding),
        *filter(None, [words.headline(finding)]),
        *words.details(finding, show=True),
    ]


def _as_markdown(block: list[str]) -> str:
    """The author's text goes in a fence that it cannot close."""
    heading, body = block[0], "\n".join(map(printable, block[1:]))
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", body))])
    return f"**{heading}**" + (f"\n{fence}text\n{body}\n{fence}" if body else "")


def code_actions(snapshot: Snapshot, sheet: Sheet, wanted: types.Range) -> list[types.CodeAction]:
    """Those of the steps in the range, or for want of any, on its lines."""
    lines = types.Range(types.Position(wanted.start.line, 0), sheet.position(wanted.end.line + 1, 1 << 30))
    actions: dict[tuple[str, object], types.CodeAction] = {}
    for step, _ in _steps_at(snapshot, sheet, wanted) or _steps_at(snapshot, sheet, lines):
        for fix in fixes_for(step, sheet.source.text, is_latex=sheet.is_latex):
            edits = [types.TextEdit(sheet.range(edit.start, edit.end), edit.text) for edit in fix.edits]
            actions[fix.title, tuple(fix.edits)] = types.CodeAction(
                printable(fix.title),
                types.CodeActionKind.QuickFix,
                [_diagnostic(step.result, sheet)] if step.result.is_flagged else None,
                is_preferred=fix.is_a_repair,
                edit=types.WorkspaceEdit({sheet.uri: edits}),
            )
    return sorted(actions.values(), key=lambda action: not action.is_preferred)
