"""Marking a class on all cores."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import count
from pathlib import Path

from proofs.check.pool import Failure, Tell, run_all
from proofs.grade.handins import Handin, handins_in
from proofs.grade.marking import mark, unmarked
from proofs.grade.marks import ClassMarks, Mark
from proofs.grade.problems import Problem, read_problem

SECONDS = 120.0


def grade(
    problem: str | os.PathLike[str],
    submissions: Iterable[str | os.PathLike[str]],
    *,
    macros: Sequence[str | Path] = (),
    folders_are_students: bool = False,
    jobs: int | None = None,
    timeout: float = SECONDS,
    on_progress: Callable[[int, int], object] = lambda done, total: None,
) -> ClassMarks:
    """Mark files, and the documents and folders in a class's folder, each within `timeout` seconds.

    Raises ValueError if the problem cannot be read or there is no submission, and OSError for a missing path.
    """
    paths = [*map(Path, submissions)]
    handins = handins_in(
        paths, [Path(problem), *map(Path, macros)], folders_are_students=folders_are_students
    )
    if not handins:
        raise ValueError(f"there is no submission in {', '.join(map(str, paths))}")
    on_progress(0, len(handins))
    posed, done = read_problem(Path(problem), macros), count(1)
    results = run_all(
        partial(_mark, posed),
        handins,
        jobs=jobs,
        seconds=timeout,
        on_result=lambda *_: on_progress(next(done), len(handins)),
    )
    marks = tuple(
        unmarked(posed, handin, result.reason) if isinstance(result, Failure) else result
        for handin, result in zip(handins, results, strict=True)
    )
    return ClassMarks(posed.file, posed.goals, marks, posed.notes)


def _mark(problem: Problem, handin: Handin, _: Tell) -> Mark:
    return mark(problem, handin)
