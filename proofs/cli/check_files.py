"""`proofs check FILE...`."""

from __future__ import annotations

import argparse
import sys
from collections import deque
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, assert_never, get_args

from proofs.check.settings import FailOn, settings_for

if TYPE_CHECKING:
    from proofs.check.files import Request
    from proofs.reader.results import FileResult

_STANDARD_INPUT = Path("-")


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
    add("--no-cache", action="store_true", help="neither read nor write the cache of results")
    add("--stdin-filename", type=Path, metavar="FILE", help="the file that standard input stands for")
    add(
        "--hook",
        action="store_true",
        help="for commit hooks and CI: fail on suspects by default, and apply `exclude` to named files too",
    )


def run(arguments: argparse.Namespace, paths: list[Path]) -> int:
    from proofs.check.files import check_requests
    from proofs.report.excerpts import printable
    from proofs.report.formats import printer_for
    from proofs.report.progress import file_progress

    levels = _requests(arguments, paths)
    requests = list(levels)
    if arguments.html:
        _check_page(arguments.html, requests)
    strict = {str(request.path) for request, level in levels.items() if level == "unproved"}
    printer = printer_for(arguments.format or "text", show=arguments.show, strict=strict)
    waiting = deque(requests)
    ready: dict[Request, FileResult] = {}

    def print_ready() -> None:
        """In the order of the files, so that two runs print the same."""
        while waiting and (result := ready.pop(waiting[0], None)):
            waiting.popleft()
            if result.error and arguments.format != "github":
                print(printable(f"proofs: error: {result.file}: {result.error}"), file=sys.stderr)
            printer.add(result)

    with file_progress(len(requests)) as bar:

        def on_result(request: Request, result: FileResult) -> None:
            ready[request] = result
            with bar.finishing(request):
                if not arguments.html:  # a pipe that closes must not cost the page
                    print_ready()

        # z3's objects can swallow a Ctrl-C, so even one file goes to a worker.
        results = check_requests(
            requests,
            jobs=arguments.jobs,
            isolated=arguments.jobs != 1,
            on_result=on_result,
            on_progress=bar.hear,
        )
    if arguments.html:
        _write_page(arguments, requests, results)
    print_ready()
    printer.finish(results)
    by_level: dict[FailOn, list[FileResult]] = {}
    for level, result in zip(levels.values(), results, strict=True):
        by_level.setdefault(level, []).append(result)
    return max((exit_code(same, level) for level, same in by_level.items()), default=0)


def _requests(arguments: argparse.Namespace, paths: list[Path]) -> dict[Request, FailOn]:
    """Each file and folder that is named is checked under the settings of its own project."""
    from proofs.check.cache import user_cache
    from proofs.check.files import Request
    from proofs.reader.source import documents_in

    if missing := [path for path in arguments.macros if not path.is_file()]:
        raise FileNotFoundError(f"there is no macro file {str(missing[0])!r}")
    if arguments.stdin_filename and _STANDARD_INPUT not in paths:
        raise ValueError("--stdin-filename names standard input; add - to read it")
    found: dict[Path, tuple[Request, FailOn]] = {}
    for named in dict.fromkeys(paths):
        path, text = _piped(arguments.stdin_filename) if named == _STANDARD_INPUT else (named, None)
        settings = settings_for(path)
        level = arguments.fail_on or settings.fail_on or ("suspect" if arguments.hook else "unproved")
        macros = (*settings.macros, *arguments.macros)
        for file in documents_in([path]):
            if not ((arguments.hook or path.is_dir()) and settings.excludes(file)):
                cache = None if arguments.no_cache else user_cache(file)
                request = Request(file, arguments.inline, macros, arguments.show, cache, text)
                found.setdefault(file.resolve(), (request, level))
    if not found and not arguments.hook:
        kinds = ".md, .markdown, .mdx, .qmd, .Rmd, .ipynb or .tex"
        but = ", but for those that [tool.proofs] excludes" if documents_in(paths) else ""
        raise ValueError(f"there is no {kinds} file in {str(paths[0])!r}{but}")
    return dict(found.values())


def _piped(name: Path | None) -> tuple[Path, str]:
    from proofs.reader.limits import MAX_NOTEBOOK_BYTES, MAX_TEXT_BYTES
    from proofs.reader.source.projects import is_main

    limit = MAX_NOTEBOOK_BYTES if name and name.suffix.lower() == ".ipynb" else MAX_TEXT_BYTES
    data = sys.stdin.buffer.read(limit + 1)
    if len(data) > limit:
        raise ValueError(f"standard input is past the limit of {limit:,} bytes")
    if data.count(0) > len(data) / 4:
        raise ValueError("standard input is not UTF-8 text (it may be UTF-16)")
    text = data.decode("utf-8-sig", errors="replace")
    if name is None and text.lstrip().startswith("{") and '"nbformat"' in text:
        raise ValueError("standard input is a notebook: add --stdin-filename NAME.ipynb")
    return name or Path("stdin.tex" if is_main(text) else "stdin.md"), text


def _check_page(page: Path, requests: Sequence[Request]) -> None:
    from proofs.check.atomic import check_writable
    from proofs.report.pages import check_destination

    check_destination(page, [Path(path) for request in requests for path in (request.path, *request.macros)])
    check_writable(page)


def _write_page(
    arguments: argparse.Namespace, requests: Sequence[Request], results: list[FileResult]
) -> None:
    from proofs.check.atomic import write_text
    from proofs.report.derivation_page import derivation_page

    macros = list(dict.fromkeys(path for request in requests for path in request.macros))
    texts = {str(request.path): request.text for request in requests if request.text is not None}
    write_text(arguments.html, derivation_page(results, show=arguments.show, macros=macros, texts=texts))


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
