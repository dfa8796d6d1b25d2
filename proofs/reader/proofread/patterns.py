"""The one term that breaks the pattern of a run with dots, or of a matrix."""

from collections import defaultdict
from collections.abc import Iterator

from proofs.reader.proofread.scripts import Blunder, skeleton, subscripts, written
from proofs.reader.syntax.nodes import DOTS, Addition, Listing, Matrix, Name, Node, Number, Product, Script

_MAX_CELLS = 64
_Cells = dict[tuple[int, int], list[str]]  # the two indices at each row and column


def blunders(node: Node) -> Iterator[Blunder]:
    items = _items_of(node)
    if items.count(DOTS) == 1 and 2 <= (dots := items.index(DOTS)) < len(items) - 1:
        first, second, last = items[dots - 2], items[dots - 1], items[dots + 1]
        is_the_end = dots == len(items) - 2
        # A tuple or a plain sum may end in another thing, as r₁ + r₂ + … + Vₙ does.
        may_end_otherwise = isinstance(node, Listing) or (
            isinstance(node, Addition) and isinstance(first, Script)
        )
        yield from _repeated_member(first, second, last) if dots == 2 else ()
        yield from _unmatched_indices(first, second, last) if dots <= 3 else ()
        yield from _unlike_last(first, second, last) if is_the_end and not may_end_otherwise else ()
    elif isinstance(node, Matrix):
        yield from _misplaced_entry(node)


def _items_of(node: Node) -> tuple[Node, ...]:
    match node:
        case Addition(_, items) | Listing(items) | Product(items, _) | Matrix((items,)):
            return items
        case Matrix(rows) if all(len(row) == 1 for row in rows):
            return tuple(row[0] for row in rows)
    return ()


def _repeated_member(first: Node, second: Node, last: Node) -> Iterator[Blunder]:
    """As in x₂ + x₂ + … + xₙ."""
    if first == second != last and subscripts(first) and skeleton(first) == skeleton(last):
        yield Blunder(f"its dots follow the same term twice: {written(first)}", second)


def _unmatched_indices(*run: Node) -> Iterator[Blunder]:
    """As in b₁x₁ + b₁x₂ + … + bₙxₙ. A run through all pairs, as x₁x₁ + x₁x₂ + … is, has one letter."""
    families = {part.base for part in run[0].walk() if isinstance(part, Script) and part.below}
    odd = [term for term in run if len({*subscripts(term)}) > 1]
    if len(families) > 1 and len(odd) == 1 and len({*map(skeleton, run)}) == 1:
        yield Blunder(f"the indices of {written(odd[0])} differ, unlike those of the terms beside it", odd[0])


def _unlike_last(first: Node, second: Node, last: Node) -> Iterator[Blunder]:
    """As in a column x₁, x₂, …, zₙ and in b₁x₁ + b₂x₂ + … + bₙ. A last b₀ is an intercept."""
    usual, own = skeleton(first), skeleton(last)
    is_counted = ({*subscripts(first)}, {*subscripts(second)}) == ({Number("1")}, {Number("2")})
    is_counted &= not any(isinstance(place, Number) for place in subscripts(last))
    if not is_counted or usual != skeleton(second) or len({*subscripts(last)}) != 1:
        return
    differing = [(a, b) for a, b in zip(usual, own, strict=False) if a != b]
    are_letters = all(isinstance(part, tuple) and part[0] is Name for pair in differing for part in pair)
    if len(usual) == len(own) and len(differing) == 1 and are_letters:
        yield Blunder(f"its last term, {written(last)}, has another letter than those before the dots", last)
    elif isinstance(first, Product) and len(subscripts(first)) > 1 and own in map(skeleton, first.factors):
        yield Blunder(f"its last term, {written(last)}, lacks a factor that those before the dots have", last)


def _misplaced_entry(matrix: Matrix) -> Iterator[Blunder]:
    """All entries but one have the indices of their row and column, in either order."""
    entries = {(i, j): entry for i, row in enumerate(matrix.rows) for j, entry in enumerate(row)}
    cells = {place: own for place, entry in entries.items() if len(own := _indices_of(entry)) == 2}
    if not 4 <= len(cells) <= _MAX_CELLS or len({skeleton(entries[place]) for place in cells}) > 1:
        return
    layouts = (cells, {place: own[::-1] for place, own in cells.items()})
    if any(_headings(layout) for layout in layouts):
        return
    for layout in layouts:
        for (i, j), own in layout.items():
            headings = _headings({place: indices for place, indices in layout.items() if place != (i, j)})
            if (
                headings
                and i in headings[0]
                and j in headings[1]
                and {*own} != {headings[0][i], headings[1][j]}
            ):
                yield Blunder(f"the indices of {written(entries[i, j])} do not fit its place", entries[i, j])


def _indices_of(entry: Node) -> list[str]:
    found: list[str] = []
    for place in subscripts(entry):
        if isinstance(place, Number):
            found += place.text
        else:
            parts = place.children() if isinstance(place, Listing | Product) else [place]
            found += ["".join(written(part).split()) for part in parts]
    return found


def _headings(cells: _Cells) -> list[dict[int, str]] | None:
    """The index of each row and of each column, if each has one of its own."""
    found = []
    for axis in range(2):
        lines = defaultdict(set)
        for place, indices in cells.items():
            lines[place[axis]].add(indices[axis])
        heading = {line: min(own) for line, own in lines.items() if len(own) == 1}
        if len({*heading.values()}) < len(lines):
            return None
        found.append(heading)
    return found
