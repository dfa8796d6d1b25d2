"""Vectors and matrices that are written out with dots."""

from collections.abc import Sequence

from proofs.reader.resolve.ellipses import Run, split_at_dots
from proofs.reader.resolve.forms import Apply, Form, Grid, Over, Ref, Span, Transpose, number
from proofs.reader.resolve.letters import is_capital
from proofs.reader.resolve.resolver import Resolver
from proofs.reader.resolve.usage import TRANSPOSES, letter_under
from proofs.reader.syntax.nodes import DOTS, Mark, Matrix, Missing, Name, Node, Number, Script

Row = Sequence[Node]


def table(node: Matrix, resolver: Resolver) -> Form | None:
    """None unless all that is written follows one pattern."""
    if len(node.rows) == 1:
        return _across(_run_of(node.rows[0], resolver), resolver)
    if all(len(row) == 1 for row in node.rows):
        run = _run_of([row[0] for row in node.rows], resolver)
        return _listed(run) if run and not _is_a_vector(run.term, resolver) else None
    return _diagonal(node.rows, resolver) or _by_rows(node.rows, resolver)


def _run(items: Sequence[Form | None]) -> Run | None:
    before, run, after = split_at_dots(items) if None in items else ([], None, [])
    return None if before or after else run


def _run_of(cells: Row, resolver: Resolver) -> Run | None:
    if any(isinstance(cell, Mark | Missing) and cell != DOTS for cell in cells):
        return None
    return _run([None if cell == DOTS else resolver.value(cell) for cell in cells])


def _listed(run: Run, term: Form | None = None) -> Over:
    return Over("list", run.index, Span(run.low, run.high), term or run.term)


def _across(run: Run | None, resolver: Resolver) -> Form | None:
    if run is None or isinstance(run.term, Transpose):
        return None
    return Transpose(_listed(run, Transpose(run.term) if _is_a_vector(run.term, resolver) else None))


def _is_a_vector(term: Form, resolver: Resolver) -> bool:
    """An x with its index above is mostly an example's features."""
    if not isinstance(term, Ref) or term.arguments:
        return False
    key, nearby = term.key, resolver.parts_nearby
    is_an_example = key.letter == "x" and key.above > 0 and not key.below
    is_transposed = any(
        isinstance(part, Script)
        and part.below
        and part.above in TRANSPOSES
        and letter_under(part) == key.letter
        for part in nearby
    )
    is_bold = key.is_bold and key.below < 2 and not resolver.known.is_array(key.base)
    return is_bold or is_an_example or is_transposed or resolver.known.has_array_members(key)


def may_be_a_block(cell: Node) -> bool:
    """As A₁ may. A₁₁ is an entry."""
    below = getattr(cell, "below", None)
    return is_capital(letter_under(cell) or "") and (
        isinstance(below, Name) or len(getattr(below, "text", "")) == 1
    )


def _is_blank(row: Row) -> bool:
    return all(cell == DOTS or isinstance(cell, Missing) for cell in row)


def _diagonal(rows: Sequence[Row], resolver: Resolver) -> Form | None:
    if any(len(row) != len(rows) for row in rows):
        return None
    others = [cell for i, row in enumerate(rows) for j, cell in enumerate(row) if i != j]
    if not _is_blank([cell for cell in others if cell != Number("0")]):
        return None
    cells = [row[i] for i, row in enumerate(rows)]
    run = None if any(map(may_be_a_block, cells)) else _run_of(cells, resolver)
    return Apply("diag", (_listed(run),)) if run else None


def _by_rows(rows: Sequence[Row], resolver: Resolver) -> Form | None:
    written = [row for row in rows if not _is_blank(row)]
    if any(DOTS in row for row in written):
        runs = [run for row in written if (run := _run_of(row, resolver))]
        if len(runs) < len(written) or len({(run.index, run.low, run.high) for run in runs}) != 1:
            return None
        terms = iter(run.term for run in runs)
        down = _run([None if _is_blank(row) else next(terms) for row in rows])
        return _listed(down, Transpose(_listed(runs[0], down.term))) if down else None
    if any(isinstance(cell, Mark | Missing) for row in written for cell in row):
        return None
    down = _run([None if _is_blank(row) else Grid(tuple(map(resolver.value, row)), len(row)) for row in rows])
    return _listed(down) if down and down.low == number(1) else None
