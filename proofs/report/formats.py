"""The formats in which the findings on files are printed."""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from proofs.reader.results import FileResult
from proofs.report import annotations
from proofs.report.findings import FindingsPrinter, as_json
from proofs.report.sarif import as_sarif


class Printer(Protocol):
    def add(self, result: FileResult) -> None:
        """Print what need not wait for the other files."""

    def finish(self, results: Sequence[FileResult]) -> None: ...


@dataclass
class _AllAtOnce:
    as_text: Callable[[Sequence[FileResult]], str]

    def add(self, result: FileResult) -> None:
        pass

    def finish(self, results: Sequence[FileResult]) -> None:
        print(self.as_text(results))


def printer_for(name: str, *, show: bool, strict: Container[str]) -> Printer:
    """The `strict` files fail on any step that is not proved, so CI is told of those steps too."""
    match name:
        case "json":
            return _AllAtOnce(as_json)
        case "sarif":
            return _AllAtOnce(partial(as_sarif, strict=strict))
        case "github":
            return annotations.AnnotationPrinter(strict)
        case _:
            return FindingsPrinter(show=show)
