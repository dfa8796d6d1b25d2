"""`proofs check FILE...`."""

import argparse
import sys
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the options for files."""
    add = parser.add_argument_group("for files").add_argument
    add("--show", action="store_true", help="print how each step was read, and what its proof assumed")
    add("--inline", action="store_true", help="check inline maths everywhere, not only after Then or Hence")
    add("--macros", action="append", default=[], type=Path, metavar="FILE", help="a file of LaTeX macros")
    add("--html", type=Path, metavar="OUT", help="also write the steps and their verdicts as a page")


def run(arguments: argparse.Namespace, paths: list[Path]) -> int:
    from proofs.old_reader.checking import check_files, documents_in
    from proofs.report.catalogue_table import progress
    from proofs.report.derivation_page import derivation_page
    from proofs.report.findings import as_json, print_findings, printable
    from proofs.report.pages import check_destination

    if missing := [path for path in arguments.macros if not path.is_file()]:
        raise FileNotFoundError(f"there is no macro file {str(missing[0])!r}")
    if not (files := documents_in(paths)):
        raise ValueError(f"there is no .md, .qmd, .ipynb or .tex file in {str(paths[0])!r}")
    if arguments.html:
        check_destination(arguments.html, [*map(Path, files), *arguments.macros])
    options = {"inline": arguments.inline, "macros": arguments.macros, "show": arguments.show}
    with progress(len(files)) as advance:
        results = check_files(files, jobs=arguments.jobs, on_result=advance, **options)
    if arguments.html:
        arguments.html.write_text(derivation_page(results, show=arguments.show), encoding="utf-8")
    failed = [result for result in results if result.error]
    for result in failed:
        print(printable(f"proofs: error: {result.file}: {result.error}"), file=sys.stderr)
    if arguments.json:
        print(as_json(results))
    else:
        print_findings(results, show=arguments.show)
    verdicts = {step.verdict for result in results for step in result.steps}
    return 2 if failed else int(verdicts != {"proved"})
