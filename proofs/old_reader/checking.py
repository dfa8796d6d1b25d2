"""Checking a text, a file, or many files on all cores."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from pathlib import Path

from proofs.old_reader.documents import SUFFIXES
from proofs.old_reader.limits import DocumentError
from proofs.old_reader.reading import read_file, read_text
from proofs.old_reader.results import FileResult
from proofs.old_reader.verdicts import judge

Macros = Sequence[str | Path]


def check_text(
    text: str, name: str = "text.md", *, inline: bool = False, macros: Macros = (), show: bool = False
) -> FileResult:
    """Give every step a verdict. The suffix of `name` says what kind of document the text is.

    `inline` checks all inline maths, `macros` are files of LaTeX definitions, and `show` narrows each
    proof's assumptions to those that it needs. Raises DocumentError, a ValueError, past a limit.
    """
    return judge(name, read_text(text, name, inline=inline, macros=macros), show=show)


def check_file(
    path: str | os.PathLike[str], *, inline: bool = False, macros: Macros = (), show: bool = False
) -> FileResult:
    """As `check_text`, but a file that cannot be read gives a result with an `error`."""
    try:
        return judge(str(path), read_file(path, inline=inline, macros=macros), show=show)
    except DocumentError as error:
        return FileResult(str(path), error=str(error))


def check_files(
    paths: Iterable[str | os.PathLike[str]],
    *,
    inline: bool = False,
    macros: Macros = (),
    show: bool = False,
    jobs: int | None = None,
    on_result: Callable[[FileResult], object] = lambda _: None,
) -> list[FileResult]:
    """Files, and the documents in folders, in order. `on_result` hears of each as it is finished."""
    files = documents_in(paths)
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


def documents_in(paths: Iterable[str | os.PathLike[str]]) -> list[Path]:
    """The paths, with each folder replaced by the documents below it that are not hidden."""
    return list(dict.fromkeys(file for path in map(Path, paths) for file in _documents(path)))


def _documents(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
    for folder, subfolders, names in os.walk(path):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        found = [Path(folder, name) for name in sorted(names) if not name.startswith(".")]
        yield from (file for file in found if file.suffix.lower() in SUFFIXES)
