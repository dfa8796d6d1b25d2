"""`proofs check`: the catalogue's theorems, or the steps of a user's own files."""

from __future__ import annotations

import argparse
import os
import re
from collections.abc import Callable
from pathlib import Path

from proofs.cli import check_files
from proofs.cli.options import add_catalogue

DEFAULT_TRIALS = 50
_DOCUMENT = re.compile(r"[/\\]|\.(md|markdown|mdx|qmd|rmd|tex|ipynb|txt|pdf)$", re.IGNORECASE)


def register(subparsers: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    """Add the subcommand."""
    parser = subparsers.add_parser(
        "check",
        help="check the catalogue, or the derivations in your own files",
        description="Check the catalogue's theorems, or every step in Markdown, LaTeX and notebook files. "
        "The exit code is 0 if all hold, 1 if not (see --fail-on), "
        "and 2 for a wrong call or a file that cannot be read.",
    )
    add = parser.add_argument
    add(
        "names",
        nargs="*",
        metavar="NAME",
        help="an id, a topic, a source id such as hw-4.1, a file, a folder, or - for standard input "
        "(default: the whole catalogue)",
    )
    formats = parser.add_mutually_exclusive_group().add_argument
    formats(
        "--format",
        choices=("text", "json", "sarif", "github"),
        help="how to print the results; the last two are for files (default: text)",
    )
    formats("--json", action="store_const", const="json", dest="format", help="the same as --format json")
    add("-j", "--jobs", type=_at_least(1), metavar="N", help="how many processes to use (default: the cores)")
    catalogue = parser.add_argument_group("for the catalogue")
    add_catalogue(catalogue)
    catalogue.add_argument(
        "--trials",
        type=_at_least(0),
        default=DEFAULT_TRIALS,
        metavar="N",
        help="runs of the algorithms for each theorem; 0 is the symbolic check alone (default: %(default)s)",
    )
    catalogue.add_argument("--replay", action="store_true", help="apply every rule of every proof again")
    check_files.add_arguments(parser)
    parser.set_defaults(run=_run)


def _at_least(minimum: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not text.isdecimal() or int(text) < minimum:
            raise argparse.ArgumentTypeError(f"expected a whole number of at least {minimum}, not {text!r}")
        return int(text)

    return parse


def _run(arguments: argparse.Namespace) -> int:
    present = [name for name in arguments.names if name == "-" or os.path.exists(name)]
    paths = [name for name in arguments.names if name in present or _DOCUMENT.search(name)]
    if arguments.catalogue is None and (code := next((name for name in paths if name.endswith(".py")), None)):
        raise ValueError(f"{code} is Python, which only `proofs check --catalogue {code}` runs")
    if not paths or arguments.catalogue is not None:
        if arguments.html:
            raise ValueError("--html is for your own files; `proofs report` writes the catalogue's page")
        if arguments.format in ("sarif", "github"):
            raise ValueError(f"--format {arguments.format} is for your own files, and no file was named")
        for option in ("show", "inline", "macros", "fail-on", "hook", "stdin-filename"):
            if getattr(arguments, option.replace("-", "_")):
                raise ValueError(f"--{option} is for your own files, and no file was named")
        return _check_catalogue(arguments)
    if others := [name for name in arguments.names if name not in paths]:
        raise ValueError(
            f"{others[0]!r} is no file or folder, unlike {paths[0]!r}; check files and ids separately"
        )
    if not present:
        raise FileNotFoundError(f"there is no file or folder {', '.join(map(repr, paths))}")
    return check_files.run(arguments, [Path(name) for name in paths])


def _check_catalogue(arguments: argparse.Namespace) -> int:
    from proofs.catalogue.loading import load
    from proofs.empirical.runner import check_catalogue
    from proofs.report.catalogue_json import as_json
    from proofs.report.catalogue_table import print_results, progress

    catalogue = load(arguments.catalogue)
    entries = catalogue.select(arguments.names)
    with progress(len(entries)) as advance:
        results = check_catalogue(
            entries,
            trials=arguments.trials,
            replay=arguments.replay,
            jobs=arguments.jobs,
            on_result=advance,
            location=catalogue.location,
        )
    if arguments.format == "json":
        print(as_json(results))
    else:
        print_results(results)
    return int(any(result.verdict == "failed" for result in results))
