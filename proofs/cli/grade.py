"""`proofs grade`: mark a class's derivations against a problem."""

from __future__ import annotations

import argparse
import math
from pathlib import Path

_SUFFIXES = {"csv": (".csv",), "html": (".html", ".htm"), "gradescope": (".json",)}


def register(subparsers: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    """Add the subcommand."""
    parser = subparsers.add_parser(
        "grade",
        help="mark a class's derivations against a problem",
        description="Give each submission one outcome: correct, incomplete, review or wrong, with feedback. "
        "The exit code is 0 if all are correct, 1 if not, "
        "and 2 for a wrong call or a problem that cannot be used.",
    )
    add = parser.add_argument
    add(
        "problem",
        type=Path,
        metavar="PROBLEM",
        help='a .tex, .md or .ipynb file that says "show that" or "prove"',
    )
    add(
        "submissions",
        type=Path,
        nargs="+",
        metavar="FILE_OR_FOLDER",
        help="a submission, or a folder with a file or a folder for each student",
    )
    add("--json", action="store_true", help="print the marks as JSON")
    add("--csv", type=Path, metavar="FILE", help="write a row for each student, for a gradebook")
    add("--html", type=Path, metavar="FILE", help="write a page for the class, with equal mistakes together")
    add("--gradescope", type=Path, metavar="FILE", help="write Gradescope's results.json for one student")
    add(
        "--points",
        type=_positive,
        default=1.0,
        metavar="N",
        help="the full score, shared among the goals (default: 1)",
    )
    add("--students", action="store_true", help="each folder that is named is one student's, not a class's")
    add(
        "--macros",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="LaTeX definitions for all; may be repeated",
    )
    add(
        "--timeout",
        type=_positive,
        default=120.0,
        metavar="S",
        help="seconds for one submission (default: 120)",
    )
    add("-j", "--jobs", type=_jobs, metavar="N", help="mark this many at a time (default: one for each core)")
    parser.set_defaults(run=_run)


def _positive(text: str) -> float:
    try:
        if 0 < float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number above 0")


def _jobs(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of at least 1")
    return int(text)


def _run(arguments: argparse.Namespace) -> int:
    from proofs.check.atomic import write_text
    from proofs.grade import grade
    from proofs.report import grade_output

    try:
        _check_destinations(arguments)
        with grade_output.progress() as on_progress:
            marks = grade(
                arguments.problem,
                arguments.submissions,
                macros=arguments.macros,
                folders_are_students=arguments.students or bool(arguments.gradescope),
                jobs=arguments.jobs,
                timeout=arguments.timeout,
                on_progress=on_progress,
            )
    except (ValueError, OSError) as error:
        if arguments.json:
            print(grade_output.error_as_json(str(arguments.problem), str(error)))
        raise
    if arguments.csv:
        write_text(arguments.csv, grade_output.as_csv(marks, arguments.points))
    if arguments.gradescope:
        write_text(arguments.gradescope, grade_output.for_gradescope(marks.submissions[0], arguments.points))
    if arguments.html:
        from proofs.report.class_page import class_page

        write_text(arguments.html, class_page(marks))
    if arguments.json:
        print(grade_output.as_json(marks, arguments.points))
    else:
        grade_output.print_class(marks)
    return int(any(mark.outcome != "correct" for mark in marks.submissions))


def _check_destinations(arguments: argparse.Namespace) -> None:
    """Before any work. A file of another kind may well be a submission that was named by mistake."""
    from proofs.check.atomic import check_writable

    if arguments.gradescope and len(arguments.submissions) > 1:
        raise ValueError("--gradescope is for one student: name one file, or that student's folder")
    for option, suffixes in _SUFFIXES.items():
        if path := getattr(arguments, option):
            if path.is_dir():
                raise IsADirectoryError(f"{path} is a folder; --{option} needs the name of a file")
            if path.is_file() and path.suffix.lower() not in suffixes:
                raise FileExistsError(
                    f"--{option} would overwrite {path}; choose a name that ends in {suffixes[0]}"
                )
            check_writable(path)
