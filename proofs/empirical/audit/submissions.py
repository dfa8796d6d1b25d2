"""Auditing a folder of scripts and notebooks, on all cores, with a row for each."""

import ast
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from proofs.check.pool import Failure, Tell, run_all
from proofs.empirical.adapting.sources import cells_of, is_source
from proofs.empirical.audit.auditing import DEFAULT_TIMEOUT, audit, check_timeout, definition_of
from proofs.empirical.audit.findings import AuditFailure, AuditReport
from proofs.empirical.audit.program import LoadError, NotAudited

Outcome = Literal["passed", "failed", "not audited", "not loaded"]

_NOT_HANDED_IN = "__pycache__", "__MACOSX", "__init__.py", "site-packages", "node_modules"
# An audit ends by itself long before this many times the limit for one call, and as many seconds.
_LAST_STOP = 200


@dataclass(frozen=True)
class Submission:
    """It has a `report`, or else the `error` that kept it from one."""

    file: str
    outcome: Outcome
    report: AuditReport | None = None
    error: str = ""

    @property
    def passed(self) -> bool:
        return self.outcome == "passed"


@dataclass(frozen=True)
class ClassReport:
    """`left_out` has the files that get no row: those that are not Python, and helpers of a submission."""

    kind: str
    submissions: tuple[Submission, ...]
    left_out: tuple[str, ...] = ()

    @property
    def passed(self) -> bool:
        return all(submission.passed for submission in self.submissions)


def files_in(paths: Sequence[Path]) -> list[Path]:
    """The given files, and all in the given folders, in order."""
    found = list(dict.fromkeys(file for path in paths for file in (_walk(path) if path.is_dir() else [path])))
    if not any(is_source(file) or file in paths for file in found):
        raise ValueError(f"there is no .py or .ipynb file in {', '.join(map(str, paths))}")
    return found


def _walk(folder: Path) -> Iterator[Path]:
    for entry in sorted(folder.iterdir()):
        if entry.name.startswith(".") or entry.name in _NOT_HANDED_IN:
            continue
        if not entry.is_dir():
            yield entry
        elif not entry.is_symlink() and not (entry / "pyvenv.cfg").exists():
            yield from _walk(entry)


def audit_all(
    kind: str,
    paths: Sequence[str | os.PathLike[str]],
    *,
    seed: int = 0,
    harsh: bool = False,
    timeout: float = DEFAULT_TIMEOUT,
    jobs: int | None = None,
    on_progress: Callable[[int, int], object] = lambda *_: None,
) -> ClassReport:
    """Audit scripts, notebooks and the folders of them. `on_progress` hears how many of how many are done."""
    check_timeout(timeout)
    definition_of(kind)  # a fault in it is no submission's, and forked processes find it loaded
    given = [Path(path) for path in paths]
    files = files_in(given)
    sources, done = [file for file in files if is_source(file) or file in given], list[Path]()

    def record(file: Path, _: object) -> None:
        done.append(file)
        on_progress(len(done), len(sources))

    on_progress(0, len(sources))
    work = partial(_audit, kind=kind, seed=seed, harsh=harsh, timeout=timeout)
    results = run_all(work, sources, jobs=jobs, seconds=_LAST_STOP * (timeout + 1), on_result=record)
    rows = {
        file: Submission(str(file), "not audited", error=result.reason)
        if isinstance(result, Failure)
        else result
        for file, result in zip(sources, results, strict=True)
    }
    for helper in _helpers(rows, given):
        del rows[helper]
    return ClassReport(kind, tuple(rows.values()), tuple(str(file) for file in files if file not in rows))


def _audit(file: Path, _: Tell, *, kind: str, seed: int, harsh: bool, timeout: float) -> Submission:
    if not is_source(file):
        reason = (
            "it is neither a Python file nor a notebook"
            if file.exists()
            else "there is no such file or folder"
        )
        return Submission(str(file), "not loaded", error=reason)
    try:
        return Submission(str(file), "passed", audit(kind, file, seed=seed, harsh=harsh, timeout=timeout))
    except AuditFailure as failure:
        return Submission(str(file), "failed", failure.report)
    except LoadError as error:
        outcome: Outcome = "not audited" if isinstance(error, NotAudited) else "not loaded"
        return Submission(str(file), outcome, error=str(error).partition(f"{file}: ")[2])


def _helpers(rows: dict[Path, Submission], given: Sequence[Path]) -> set[Path]:
    """Files without the algorithm that an audited one imports, or import it in a student's own folder."""
    bare = {file for file, row in rows.items() if row.outcome == "not audited" and file not in given}
    audited = {
        file for file, row in rows.items() if row.report and any(b.parent == file.parent for b in bare)
    }
    drivers = {file for file in bare if file.parent not in given and _imported_by(file) & audited}
    return bare & {other for file in audited | drivers for other in _imported_by(file)} | drivers


def _imported_by(file: Path) -> set[Path]:
    names = []
    with suppress(Exception):
        for cell in cells_of(file):
            with suppress(SyntaxError):
                for node in (node for statement in cell.statements() for node in ast.walk(statement)):
                    names += [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
                    names += [node.module] if isinstance(node, ast.ImportFrom) and node.module else []
    return {file.with_name(f"{name}.py") for name in {*names} - sys.stdlib_module_names} - {file}
