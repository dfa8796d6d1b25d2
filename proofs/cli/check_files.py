"""`proofs check FILE...`."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal, assert_never, get_args

if TYPE_CHECKING:
    from proofs.reader.results import FileResult

FailOn = Literal["unproved", "suspect", "refuted"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the options for files."""
    add = parser.add_argument_group("for files").add_argument
    add("--show", action="store_true", help="list every step and the context, with how each was read")
    add(
        "--fail-on",
        choices=get_args(FailOn),
        help="what exits 1: anything unproved (the default), a suspect or refuted step, or a refuted step",
    )
    add("--inline", action="store_true", help="check inline maths everywhere, not only after Then or Hence")
    add("--macros", action="append", default=[], type=Path, metavar="FILE", help="a file of LaTeX macros")
    add("--html", type=Path, metavar="OUT", help="also write the steps and their verdicts as a page")


def run(arguments: argparse.Namespace, paths: list[Path]) -> int:
    from proofs.check.files import check_files
    from proofs.reader.source import documents_in
    from proofs.report.catalogue_table import progress
    from proofs.report.derivation_page import derivation_page
    from proofs.report.excerpts import printable
    from proofs.report.findings import as_json, print_findings
    from proofs.report.pages import check_destination

    if missing := [path for path in arguments.macros if not path.is_file()]:
        raise FileNotFoundError(f"there is no macro file {str(missing[0])!r}")
    if not (files := documents_in(paths)):
        raise ValueError(
            f"there is no .md, .markdown, .mdx, .qmd, .Rmd, .ipynb or .tex file in {str(paths[0])!r}"
        )
    if arguments.html:
        check_destination(arguments.html, [*map(Path, files), *arguments.macros])
    options = {"inline": arguments.inline, "macros": arguments.macros, "show": arguments.show}
    with progress(len(files)) as advance:
        results = check_files(files, jobs=arguments.jobs, on_result=advance, **options)
    if arguments.html:
        arguments.html.write_text(
            derivation_page(results, show=arguments.show, macros=arguments.macros), encoding="utf-8"
        )
    for result in results:
        if result.error:
            print(printable(f"proofs: error: {result.file}: {result.error}"), file=sys.stderr)
    if arguments.json:
        print(as_json(results))
    else:
        print_findings(results, show=arguments.show)
    return exit_code(results, arguments.fail_on or "unproved")


def exit_code(results: Sequence[FileResult], fail_on: FailOn) -> int:
    return 2 if any(result.error for result in results) else int(_fails(results, fail_on))


def _fails(results: Sequence[FileResult], fail_on: FailOn) -> bool:
    from proofs.report.finding_words import context_of

    steps = [step for result in results for step in result.steps]
    match fail_on:
        case "unproved":
            is_on_trust = any(entry.is_taken_on_trust and entry.is_displayed for entry in context_of(results))
            return is_on_trust or {step.verdict for step in steps} != {"proved"}
        case "suspect":
            return any(step.is_flagged for step in steps)
        case "refuted":
            return any(step.verdict == "refuted" for step in steps)
        case _:
            assert_never(fail_on)
