"""Checking many files on all cores."""

import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from pathlib import Path

from proofs.check.documents import check_file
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
    check = partial(check_file, inline=inline, macros=macros, show=show)
    workers = min(jobs or os.cpu_count() or 1, len(files))
    results: dict[Path, FileResult] = {}

    def record(path: Path, outcome: Callable[[], FileResult]) -> None:
        try:
            results[path] = outcome()
        except Exception as error:  # one file's trouble, even a fault of ours, must not lose the others
            results[path] = FileResult(str(path), error=f"it could not be checked: {error!r}")
        on_result(results[path])

    if workers <= 1:
        for path in files:
            record(path, partial(check, path))
    else:
        with ProcessPoolExecutor(workers) as pool:
            futures = {pool.submit(check, path): path for path in files}
            try:
                for future in as_completed(futures):
                    # A process that dies, as when memory runs out, fails every file that was waiting.
                    path, lost = futures[future], isinstance(future.exception(), BrokenProcessPool)
                    record(path, partial(_in_its_own_process, check, path) if lost else future.result)
            finally:
                pool.shutdown(cancel_futures=True)
    return [results[path] for path in files]


def _in_its_own_process(check: Callable[[Path], FileResult], path: Path) -> FileResult:
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(check, path).result()
