"""`proofs report`: the solution key to both course documents, as one page."""

from __future__ import annotations

import argparse
from collections import Counter
from pathlib import Path

from proofs.cli.check import DEFAULT_TRIALS


def register(subparsers: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    """Add the subcommand."""
    parser = subparsers.add_parser(
        "report",
        help="write the solution key as one HTML page",
        description="Check the whole catalogue, and write the answer to every question of both course "
        "documents to one page that needs no network. The exit code is 1 if a check failed.",
    )
    add = parser.add_argument
    add("-o", "--output", type=Path, metavar="FILE", default=Path("key.html"), help="default: key.html")
    add("--faces", type=Path, metavar="FILE", help="the homework's kmeans_data.csv, to cluster it as well")
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> int:
    from proofs.catalogue.answers.course_data import CLUSTERS, ITERATIONS, RUNS
    from proofs.catalogue.registry import select
    from proofs.check.atomic import check_writable, write_text
    from proofs.empirical.clustering import compare_seedings
    from proofs.empirical.runner import check_catalogue
    from proofs.empirical.table import read_table
    from proofs.report.catalogue_table import progress
    from proofs.report.figures import exhibits
    from proofs.report.key import key_page
    from proofs.report.pages import check_destination

    check_destination(arguments.output, [arguments.faces] if arguments.faces else [])
    check_writable(arguments.output)
    faces = None
    if arguments.faces:
        faces = compare_seedings(read_table(arguments.faces), CLUSTERS, runs=RUNS, iterations=ITERATIONS)
    entries = select()
    with progress(len(entries)) as advance:
        results = check_catalogue(entries, trials=DEFAULT_TRIALS, on_result=advance)
    write_text(arguments.output, key_page(results, exhibits(faces)))
    counts = Counter(result.verdict for result in results)
    print(f"Wrote {arguments.output}: {', '.join(f'{n} {verdict}' for verdict, n in counts.most_common())}")
    return int("failed" in counts)
