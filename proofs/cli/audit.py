"""`proofs audit`: test anyone's implementation against the definition and the proved statements."""

from __future__ import annotations

import argparse
import os
import sys
from pathlib import Path

_SIGNATURES = {
    "kmeans": "f(X, centers, n_iter) -> centers",
    "seeding": "f(X, k, rng) -> centers",
    "adaboost": "f(X, y, rounds) -> [(alpha, h), ...]",
    "perceptron": "f(X, y) -> (w, b, n_updates)",
    "mixture": "f(X, weights, means, covariances, n_iter) -> (weights, means, covariances)",
}


def register(subparsers: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    """Add the subcommand."""
    parser = subparsers.add_parser(
        "audit",
        help="test an implementation, or a folder of them, against an algorithm or a formula",
        description="Test code on generated data, and show the smallest input that breaks a claim.\n"
        "The code runs with your rights. Exits 0 if all passed, 1 if not, 2 if it cannot be loaded.",
        epilog="kinds, with their standard interfaces (the other usual ones are read too):\n"
        + "\n".join(f"  {kind:<12}{form}" for kind, form in _SIGNATURES.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("kind", type=_kind, metavar="KIND", help="an algorithm (see below), or a formula as notes.tex:LABEL")
    add(
        "code",
        nargs="+",
        metavar="CODE",
        help="file.py:function or module:function; or scripts, notebooks and folders of them",
    )
    add("--seed", type=int, default=0, metavar="N", help="chooses the inputs (default: 0)")
    add("--harsh", action="store_true", help="add extreme offsets and scales")
    add("--timeout", type=float, default=3.0, metavar="S", help="processor seconds for one call (default: 3)")
    add(
        "-j", "--jobs", type=_jobs, metavar="N", help="audit this many at a time (default: one for each core)"
    )
    add("--json", action="store_true", help="print the report as JSON")
    parser.set_defaults(run=_run)


def _kind(text: str) -> str:
    if text not in _SIGNATURES and ":" not in text:
        raise argparse.ArgumentTypeError(
            f"{text!r} is neither one of {', '.join(_SIGNATURES)} nor notes.tex:LABEL"
        )
    return text


def _jobs(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of at least 1")
    return int(text)


def _run(arguments: argparse.Namespace) -> int:
    from platformdirs import user_cache_path

    from proofs.empirical.adapting.sources import is_source
    from proofs.report import audit_output

    # While it shrinks, Hypothesis may fill a cache, which by default lies in the current folder.
    cache = os.environ.get("PROOFS_CACHE_DIR") or user_cache_path("ml-proofs", appauthor=False)
    os.environ.setdefault("HYPOTHESIS_STORAGE_DIRECTORY", str(Path(cache, "hypothesis")))
    functions = [c for c in arguments.code if ":" in c and not Path(c).exists() and not is_source(Path(c))]
    try:
        if functions and len(arguments.code) > 1:
            raise ValueError(f"a function such as {functions[0]} is audited alone, without other files")
        return _audit_function(arguments) if functions else _audit_files(arguments)
    except (ValueError, OSError) as error:
        if arguments.json and not isinstance(error, BrokenPipeError):
            print(audit_output.error_as_json(arguments.kind, arguments.code[0], str(error)))
        raise


def _audit_function(arguments: argparse.Namespace) -> int:
    from proofs.empirical.audit.auditing import audit
    from proofs.empirical.audit.findings import AuditFailure
    from proofs.report import audit_output

    options = {name: getattr(arguments, name) for name in ("seed", "harsh", "timeout")}
    try:
        report = audit(arguments.kind, arguments.code[0], **options)
    except AuditFailure as failure:
        report = failure.report
    if arguments.json:
        print(audit_output.as_json(report))
    else:
        audit_output.print_report(report)
    return 0 if report.passed else 1


def _audit_files(arguments: argparse.Namespace) -> int:
    from proofs.empirical.audit.findings import printable
    from proofs.empirical.audit.submissions import audit_all
    from proofs.report import audit_output

    options = {name: getattr(arguments, name) for name in ("seed", "harsh", "timeout", "jobs")}
    with audit_output.progress() as on_progress:
        report = audit_all(arguments.kind, arguments.code, on_progress=on_progress, **options)
    # In a folder, a file that cannot be loaded is a submission like any other.
    named = {str(Path(path)) for path in arguments.code}
    unloaded = [row for row in report.submissions if row.outcome == "not loaded" and row.file in named]
    for row in unloaded:
        print(printable(f"proofs: error: cannot load {row.file}: {row.error}"), file=sys.stderr)
    if arguments.json:
        print(audit_output.class_as_json(report))
    elif len(unloaded) < len(report.submissions):
        audit_output.print_class(report)
    return 2 if unloaded else int(not report.passed)
