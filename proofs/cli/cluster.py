"""`proofs cluster`: compare uniform and k-means++ seeding on a table of numbers."""

from __future__ import annotations

import argparse
import re
import sys
from pathlib import Path

_DELIMITERS = {"comma": ",", "semicolon": ";", "tab": "\t", "pipe": "|", "space": " "}


def register(subparsers: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    """Add the subcommand."""
    parser = subparsers.add_parser(
        "cluster",
        help="compare the two K-means seedings on a table of numbers",
        description="Run K-means from uniform and from k-means++ seeds, and write figures, labels and a "
        "comparison.",
    )
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a CSV or TSV file with one point in each row")
    add("-o", "--output", type=Path, metavar="DIR", required=True, help="the folder to write to")
    add("-k", type=int, default=5, help="the number of clusters (default: 5)")
    add(
        "--columns",
        metavar="LIST",
        help="the columns to use, by name, number or range, such as height,3,5-8 "
        "(default: all but row numbers)",
    )
    add("--runs", type=int, default=15, metavar="N", help="runs for each seeding (default: 15)")
    add("--iterations", type=int, default=50, metavar="N", help="the most iterations of a run (default: 50)")
    add(
        "--image-shape",
        type=_image_shape,
        metavar="HxW",
        help="draw each centre as a column-major image of this height and width "
        "(default: 19x19 for 361 columns)",
    )
    add("--seed", type=int, default=0, metavar="N", help="the random seed (default: 0)")
    add("--json", action="store_true", help="print the comparison as JSON")
    reading = parser.add_argument_group("for a file that is ambiguous")
    reading.add_argument("--delimiter", choices=_DELIMITERS, help="what separates the cells")
    reading.add_argument("--decimal", choices=["point", "comma"], help="the decimal mark")
    reading.add_argument(
        "--header",
        action=argparse.BooleanOptionalAction,
        help="whether the first row, after any title, names the columns",
    )
    reading.add_argument("--skip", type=int, default=0, metavar="N", help="pass over the first N lines")
    parser.set_defaults(run=_run)


def _image_shape(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([1-9]\d*)[xX×]([1-9]\d*)", text)
    if match is None:
        raise argparse.ArgumentTypeError(f"expected a height and a width such as 19x19, not {text!r}")
    return int(match[1]), int(match[2])


def _run(arguments: argparse.Namespace) -> int:
    from proofs.empirical.clustering import compare_seedings
    from proofs.empirical.table import load_table
    from proofs.report import cluster_figures, cluster_output, cluster_table

    table = load_table(
        arguments.file,
        delimiter=_DELIMITERS.get(arguments.delimiter),
        decimal={"point": ".", "comma": ","}.get(arguments.decimal),
        header=arguments.header,
        skip=arguments.skip,
        columns=arguments.columns,
    )
    shape = cluster_figures.image_shape(len(table.columns), arguments.image_shape)
    cluster_output.check_folder(arguments.output, source=arguments.file)
    with cluster_output.progress(arguments.runs) as advance:
        experiment = compare_seedings(
            table.values,
            arguments.k,
            runs=arguments.runs,
            iterations=arguments.iterations,
            seed=arguments.seed,
            on_run=advance,
        )
    files = cluster_output.write_files(experiment, table, shape, arguments.output)
    if arguments.json:
        for line in cluster_table.surprises(table):
            print(line, file=sys.stderr)
        print(cluster_output.as_json(experiment))
    else:
        print(*cluster_table.summary(table), sep="\n", end="\n\n")
        cluster_output.print_comparison(experiment, files)
    return 0
