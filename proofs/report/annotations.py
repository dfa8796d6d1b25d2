"""Findings as the workflow commands that GitHub Actions shows beside the source."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from pathlib import Path

from proofs.reader.results import FileResult
from proofs.report import finding_words as words
from proofs.report.excerpts import printable
from proofs.report.finding_words import Finding, Rule

_LEVELS: dict[Rule, str] = {
    "refuted": "error",
    "contradiction": "error",
    "suspect": "warning",
    "unproved": "notice",
}
_IN_A_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_A_PROPERTY = _IN_A_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


@dataclass
class AnnotationPrinter:
    strict: Container[str]

    def add(self, result: FileResult) -> None:
        if result.error:
            _print("error", {"file": from_here(result.file).as_posix(), "title": "proofs"}, [result.error])
        for rule, finding in words.reported(result, is_strict=result.file in self.strict):
            _print(_LEVELS[rule], _place(finding) | {"title": f"proofs: {rule}"}, lines_for_ci(finding))

    def finish(self, results: Sequence[FileResult]) -> None:
        print(words.summary(results))


def from_here(file: str) -> Path:
    """Relative if it can be, since a service knows a file by its path in the repository."""
    path = Path(file)
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def lines_for_ci(finding: Finding) -> list[str]:
    """A line of a cell is no line of the notebook's file, so the message gives it."""
    first, *rest = words.message(finding)
    return [first if finding.cell is None else f"cell {finding.cell}, line {finding.line}: {first}", *rest]


def _place(finding: Finding) -> dict[str, object]:
    line, start, end = words.columns(finding)
    within = {"line": line, "endLine": line, "col": start, "endColumn": end} if finding.cell is None else {}
    return {"file": from_here(finding.file).as_posix(), **within}


def _print(level: str, properties: dict[str, object], lines: Sequence[str]) -> None:
    listed = ",".join(f"{key}={printable(str(v).translate(_IN_A_PROPERTY))}" for key, v in properties.items())
    message = "\n".join(map(printable, lines)).translate(_IN_A_MESSAGE)
    print(f"::{level} {listed}::{message}", flush=True)
