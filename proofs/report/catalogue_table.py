"""The catalogue on a terminal: progress, the table of results, and the list of entries."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress
from rich.style import Style

from proofs.catalogue.course import Entry
from proofs.catalogue.results import ClaimResult, Result
from proofs.notation.names import as_plain
from proofs.report.catalogue_json import kind_of

_COLOURS = {"proved": "green", "computed": "green", "failed": "bold red", "skipped": "dim"}


@contextmanager
def progress(total: int) -> Iterator[Callable[[object], None]]:
    """Show a bar on standard error if that is a terminal, and yield the call that advances it."""
    console = Console(stderr=True)
    columns = "Checking", BarColumn(), MofNCompleteColumn()
    # No refreshing thread, since the workers are forked while the bar is shown.
    with Progress(
        *columns, console=console, transient=True, auto_refresh=False, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("", total=total)
        yield lambda _: bar.update(task, advance=1, refresh=True)


def print_results(results: Sequence[Result]) -> None:
    heading, *lines = aligned(
        [("id", "source", "verdict", "sympy", "numeric", "refuted"), *map(_cells, results)]
    )
    console = Console()
    print(heading)
    for result, line in zip(results, lines, strict=True):
        if console.color_system and not console.no_color and not console.legacy_windows:
            painted = Style.parse(_COLOURS.get(result.verdict, "none")).render(result.verdict)
            line = line.replace(f"  {result.verdict}", f"  {painted}", 1)
        print(line, *(f"    {problem}" for problem in result.problems), sep="\n")
    print(f"\n{_summary(results)}")


def print_listing(entries: Sequence[Entry]) -> None:
    rows = [
        (entry.id, _sources(entry.sources), kind_of(entry), as_plain(entry.title).rstrip("."))
        for entry in entries
    ]
    print(*aligned([("id", "source", "kind", "title"), *rows]), sep="\n")


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def _sources(sources: Sequence[str]) -> str:
    """Several are shown by the first, to keep the column narrow."""
    return "-" if not sources else sources[0] + "+" * (len(sources) > 1)


def _cells(result: Result) -> tuple[str, ...]:
    cells = result.id, _sources(result.sources), result.verdict
    if not isinstance(result, ClaimResult):
        return (*cells, "", "", "")
    numeric = (
        "-" if result.numeric is None else str(result.numeric.trials) if result.numeric.passed else "fails"
    )
    variants = (*result.twins, *result.loose)
    refuted = f"{sum(variant.by is not None for variant in variants)}/{len(variants)}"
    return (*cells, result.sympy.verdict if result.sympy else "-", numeric, refuted)


def _summary(results: Sequence[Result]) -> str:
    counts = Counter[str](result.verdict for result in results)
    order = ("proved", "computed", "explained", "skipped", "failed")
    lines = [", ".join(f"{counts[verdict]} {verdict}" for verdict in order if counts[verdict]) + "."]
    claims = [result for result in results if isinstance(result, ClaimResult)]
    if any(claim.replayed for claim in claims):
        lines[0] += f" Proofs replayed: {sum(claim.replayed for claim in claims)}."
    if claims:
        lines.append("numeric: runs of the algorithm that agreed. refuted: wrong twins and loose versions.")
    lines.append("`proofs show ID` prints an entry in full.")
    return "\n".join(lines)
