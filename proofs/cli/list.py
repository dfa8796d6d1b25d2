"""`proofs list`: what the catalogue holds."""

from __future__ import annotations

import argparse

from proofs.cli.options import add_catalogue


def register(subparsers: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    """Add the subcommand."""
    parser = subparsers.add_parser(
        "list",
        help="list the catalogue's theorems and answers",
        description="List the entries of the catalogue, without checking them.",
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help="a topic or a source id (default: all)")
    parser.add_argument("--json", action="store_true", help="print the list as one JSON object")
    add_catalogue(parser)
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> int:
    from proofs.catalogue.loading import load
    from proofs.report.catalogue_json import listing_as_json
    from proofs.report.catalogue_table import print_listing

    entries = load(arguments.catalogue).select(arguments.names)
    if arguments.json:
        print(listing_as_json(entries))
    else:
        print_listing(entries)
    return 0
