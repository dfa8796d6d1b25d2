"""Checking many files on all cores."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from proofs.check.documents import check_file
from proofs.check.pool import Failure, Tell, run_all
from proofs.reader.results import FileResult
from proofs.reader.source import documents_in


def check_files(
    paths: Iterable[str | os.PathLike[str]],
    *,
    inline: bool = False,
    macros: Sequence[str | Path] = (),
    show: bool = False,
    jobs: int | None = None,
    on_result: Callable[[FileResult], object] = lambda _: None,
) -> list[FileResult]:
    """Files, and the documents in folders, in order. `on_result` hears of each as it is finished."""
    files = documents_in(map(Path, paths))
    results: dict[Path, FileResult] = {}

    def record(path: Path, result: FileResult | Failure) -> None:
        if isinstance(result, Failure):
            result = FileResult(str(path), error=f"it could not be checked: {result.reason}")
        results[path] = result
        on_result(result)

    run_all(partial(_check, inline=inline, macros=macros, show=show), files, jobs=jobs, on_result=record)
    return [results[path] for path in files]


def _check(path: Path, _: Tell, *, inline: bool, macros: Sequence[str | Path], show: bool) -> FileResult:
    return check_file(path, inline=inline, macros=macros, show=show)
