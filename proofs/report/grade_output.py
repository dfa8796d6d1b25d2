"""A class's marks as feedback, for the terminal, as JSON, for a gradebook and for Gradescope."""

import csv
import io
import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress
from rich.text import Text

from proofs.grade.marks import ClassMarks, Fault, GoalMark, Mark
from proofs.reader.source.tokens import Place
from proofs.report.excerpts import printable
from proofs.report.finding_words import counted

_COLOURS = {"correct": "green", "incomplete": "cyan", "review": "yellow", "wrong": "bold red"}
_MOST_FAULTS = 5  # that one student is told of
_LONGEST_QUOTE = 400
_STARTS_A_FORMULA = (*"=+-@", *"＝＋－＠")


def where(place: Place | None, mark: Mark) -> str:
    """With the file's name only if the submission has several."""
    if place is None:
        return ""
    file = "" if place.file == mark.file else f"{Path(place.file).name}, "
    return printable(file + (f"cell {place.cell}, " if place.cell else "") + f"line {place.line}")


def feedback(mark: Mark, faults: Sequence[Fault] | None = None) -> str:
    """Text to hand back. It names no other student, and no folder of the marker's."""
    faults = mark.faults if faults is None else faults
    if not faults:
        return "Every step is confirmed, and the steps lead to what was to be shown."
    lines = [line for fault in faults[:_MOST_FAULTS] for line in _lines(fault, mark)]
    if len(faults) > _MOST_FAULTS:
        lines.append(f"And {len(faults) - _MOST_FAULTS} more.")
    return "\n".join(map(printable, lines))


def _lines(fault: Fault, mark: Mark) -> Iterator[str]:
    place = where(fault.place, mark)
    yield f"{place}: {fault.message}" if place else fault.message
    for line in filter(None, (fault.text, *fault.details)):
        yield f"  {line[:_LONGEST_QUOTE]}" + "…" * (len(line) > _LONGEST_QUOTE)


def summary(marks: ClassMarks) -> str:
    counts = ", ".join(f"{count} {outcome}" for outcome, count in marks.counts.items() if count)
    return f"{counted(len(marks.submissions), 'submission')}: {counts}"


def print_class(marks: ClassMarks) -> None:
    console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
    for goal in marks.goals:
        console.print(printable(f"Goal{f' {goal.label}' if goal.label else ''}: {goal.text}"))
    for note in marks.notes:
        console.print(Text(printable(f"Note: {note}"), "yellow"))
    for mark in marks.submissions:
        if mark.faults:
            console.print(Text.assemble("\n", (printable(mark.file), "bold"), ": ", _outcome(mark)))
            console.print("\n".join(f"  {line}" for line in feedback(mark).split("\n")))
    console.print()
    width = max(len(mark.file) for mark in marks.submissions)
    for mark in marks.submissions:
        first = [where(mark.place, mark), *(fault.kind for fault in mark.faults[:1])]
        goals = f"{round(mark.share * len(mark.goals))}/{len(mark.goals)}  " if len(mark.goals) > 1 else ""
        row = f"  {printable(mark.file):<{width}}  {goals}{': '.join(filter(None, first))}".rstrip()
        console.print(Text.assemble(_outcome(mark), " " * (10 - len(mark.outcome)), row))
    console.print(f"\n{summary(marks)}")


def _outcome(mark: Mark) -> Text:
    return Text(mark.outcome, _COLOURS[mark.outcome])


def as_json(marks: ClassMarks, points: float) -> str:
    whole = {
        "problem": marks.problem,
        "goals": [{"label": goal.label, "text": goal.text} for goal in marks.goals],
        "notes": marks.notes,
        "counts": marks.counts,
        "submissions": [_submission(mark, points) for mark in marks.submissions],
        "mistakes": [
            {"kind": one.fault.kind, "text": one.fault.text, "files": [mark.file for mark in one.marks]}
            for one in marks.mistakes
        ],
    }
    return json.dumps(whole, indent=2)


def error_as_json(problem: str, error: str) -> str:
    return json.dumps({"problem": problem, "error": error, "submissions": []}, indent=2)


def _submission(mark: Mark, points: float) -> dict[str, Any]:
    return {
        "file": mark.file,
        "student": mark.student,
        "outcome": mark.outcome,
        **_place(mark.place),
        "score": _score(mark, points),
        "feedback": feedback(mark),
        "rest_follows": mark.faults[0].rest_follows if mark.faults else None,
        "error": mark.error or None,
        "goals": [
            {"label": goal.label, "text": goal.text, "outcome": goal.outcome, **_place(goal.place)}
            for goal in mark.goals
        ],
        "faults": [
            {"kind": fault.kind, "outcome": fault.outcome, "file": fault.place and fault.place.file}
            | _place(fault.place)
            | {"text": fault.text, "message": fault.message, "details": fault.details}
            for fault in mark.faults
        ],
    }


def _place(place: Place | None) -> dict[str, int | None]:
    return {"line": place.line if place else None, "cell": place.cell if place else None}


def _score(mark: Mark, points: float) -> float | None:
    """None while a goal waits for a marker."""
    return None if any(goal.outcome == "review" for goal in mark.goals) else round(mark.share * points, 2)


def as_csv(marks: ClassMarks, points: float) -> str:
    """It starts with the mark by which a spreadsheet knows UTF-8."""
    written = io.StringIO()
    writer = csv.writer(written, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    goals = [f"goal {number}" for number in range(1, len(marks.goals) + 1) if len(marks.goals) > 1]
    writer.writerow(["student", "file", "outcome", "score", *goals, "first fault", "feedback"])
    for mark in marks.submissions:
        outcomes = [goal.outcome for goal in mark.goals if goals]
        row = [printable(mark.student), printable(mark.file), mark.outcome, _score(mark, points), *outcomes]
        writer.writerow(map(_as_text, [*row, where(mark.place, mark), feedback(mark)]))
    return "\ufeff" + written.getvalue()


def _as_text(cell: object) -> object:
    """A spreadsheet would run what starts like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(_STARTS_A_FORMULA) else cell


def for_gradescope(mark: Mark, points: float) -> str:
    """One test for each goal. Its texts are declared as plain, since they quote the student."""
    is_waiting = any(goal.outcome == "review" for goal in mark.goals)
    results = {
        "score": round(mark.share * points, 2),
        "output": f"Outcome: {mark.outcome}."
        + " The score is provisional until a marker has read it." * is_waiting,
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "tests": [
            _test(mark, goal, number, points / len(mark.goals)) for number, goal in enumerate(mark.goals, 1)
        ],
    }
    return json.dumps(results, indent=2)


def _test(mark: Mark, goal: GoalMark, number: int, points: float) -> dict[str, Any]:
    is_correct = goal.outcome == "correct"
    return {
        "name": printable(f"{goal.label} {goal.text}".strip()),
        "number": str(number),
        "score": round(points * is_correct, 2),
        "max_score": round(points, 2),
        "status": "passed" if is_correct else "failed",
        "output": f"{goal.outcome}\n{feedback(mark, goal.faults)}",
        "tags": [goal.outcome],
    }


@contextmanager
def progress() -> Iterator[Callable[[int, int], None]]:
    """Show a bar on standard error if that is a terminal, and yield the call that sets it."""
    console = Console(stderr=True)
    columns = "Marking", BarColumn(), MofNCompleteColumn()
    # No refreshing thread, since the workers are forked while the bar is shown.
    with Progress(
        *columns, console=console, transient=True, auto_refresh=False, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("")
        yield lambda done, total: bar.update(task, completed=done, total=total, refresh=True)
