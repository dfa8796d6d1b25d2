"""`proofs report`: the solution key to a catalogue's questions, as one page."""

from __future__ import annotations

import argparse
from collections import Counter
from pathlib import Path

from proofs.cli.check import DEFAULT_TRIALS
from proofs.cli.options import add_catalogue


def register(subparsers: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    """Add the subcommand."""
    parser = subparsers.add_parser(
        "report",
        help="write the solution key as one HTML page",
        description="Check the whole catalogue, and write the answer to each of its questions "
        "to one page that needs no network. The exit code is 1 if a check failed.",
    )
    add = parser.add_argument
    add("-o", "--output", type=Path, metavar="FILE", default=Path("key.html"), help="default: key.html")
    either = parser.add_mutually_exclusive_group()
    either.add_argument(
        "--faces", type=Path, metavar="FILE", help="the homework's kmeans_data.csv, to cluster it as well"
    )
    add_catalogue(either)
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> int:
    from proofs.catalogue.answers.course_data import CLUSTERS, ITERATIONS, RUNS
    from proofs.catalogue.loading import load
    from proofs.check.atomic import check_writable, write_text
    from proofs.empirical.clustering import compare_seedings
    from proofs.empirical.runner import check_catalogue
    from proofs.empirical.table import read_table
    from proofs.report.catalogue_table import progress
    from proofs.report.figures import exhibits
    from proofs.report.figures.supplied import supplied_exhibits
    from proofs.report.key import key_page
    from proofs.report.pages import check_destination

    check_destination(arguments.output, [arguments.faces] if arguments.faces else [])
    check_writable(arguments.output)
    faces = None
    if arguments.faces:
        faces = compare_seedings(read_table(arguments.faces), CLUSTERS, runs=RUNS, iterations=ITERATIONS)
    catalogue = load(arguments.catalogue)
    supplied, entries = supplied_exhibits(catalogue), catalogue.select()
    with progress(len(entries)) as advance:
        results = check_catalogue(
            entries, trials=DEFAULT_TRIALS, on_result=advance, location=catalogue.location
        )
    shown = supplied if catalogue.location else exhibits(faces)
    write_text(arguments.output, key_page(results, shown, catalogue))
    counts = Counter(result.verdict for result in results)
    print(f"Wrote {arguments.output}: {', '.join(f'{n} {verdict}' for verdict, n in counts.most_common())}")
    for result in results:
        for problem in result.problems:
            print(f"  {result.id}: {problem}")
    return int("failed" in counts)
