"""`proofs show`: an entry of the catalogue in full."""

from __future__ import annotations

import argparse

from proofs.cli.options import add_catalogue


def register(subparsers: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    """Add the subcommand."""
    parser = subparsers.add_parser(
        "show",
        help="print a theorem with its proof, or a worked answer",
        description="Check an entry of the catalogue, and print its statement, its steps with their reasons, "
        "the axioms that it uses and how it departs from its source.",
    )
    parser.add_argument(
        "names", nargs="+", metavar="ID", help="an id, a source id such as hw-2.1, or a topic"
    )
    add_catalogue(parser)
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> int:
    from proofs.catalogue.checking import check_entries
    from proofs.catalogue.loading import load
    from proofs.report.catalogue_text import with_questions

    catalogue = load(arguments.catalogue)
    results = list(check_entries(catalogue.select(arguments.names)))
    print(with_questions(catalogue, arguments.names, results))
    return int(any(result.verdict == "failed" for result in results))
