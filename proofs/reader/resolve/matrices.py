"""The notation of linear algebra: matrices written out, rows and columns, and what is taken of a matrix."""

from contextlib import suppress

from proofs.reader.limits import Unread
from proofs.reader.resolve.ellipses import with_ellipsis
from proofs.reader.resolve.forms import Apply, Form, Grid, Line, Shaped, Transpose
from proofs.reader.resolve.letters import is_capital
from proofs.reader.resolve.names import Spelling, indices_in
from proofs.reader.resolve.opaque import opaque
from proofs.reader.resolve.resolver import Resolver
from proofs.reader.resolve.tables import table
from proofs.reader.resolve.usage import letter_under, letters_in
from proofs.reader.syntax.nodes import (
    DOTS,
    Addition,
    Call,
    Group,
    Listing,
    Mark,
    Matrix,
    Missing,
    Name,
    Node,
    Number,
    Product,
    Script,
)

_MAX_CELLS = 36
_COUNTS = frozenset("dijkmnrKMN")
_BLANKS = (Mark(":"), Mark(r"\cdot"), Mark("*"), Mark(r"\bullet"))
_EXTREMES = {
    r"\lambda_{\text{max}}": "largest eigenvalue",
    r"\lambda_{\text{min}}": "least eigenvalue",
    r"\sigma_{\text{max}}": "spectral norm",
}


def grid(node: Matrix, resolver: Resolver) -> Form:
    cells = [cell for row in node.rows for cell in row]
    if _is_a_binomial(node, resolver):
        return Apply("binom", tuple(map(resolver.value, cells)), node)
    has_gaps = any(isinstance(cell, Mark | Missing) or DOTS in cell.walk() for cell in cells)
    if DOTS in cells:
        with suppress(Unread):
            if found := table(node, resolver):
                return found
    if has_gaps or len({len(row) for row in node.rows}) != 1 or len(cells) > _MAX_CELLS:
        shape = Shaped.VECTOR if all(len(row) == 1 for row in node.rows) else Shaped.ANYHOW
        return opaque(node, "matrices with dots", shape, resolver)
    return Grid(tuple(map(resolver.value, cells)), len(node.rows[0]))


def _is_a_binomial(node: Matrix, resolver: Resolver) -> bool:
    """Two counts above each other in an `array`, which is how scanned notes write n choose k."""
    is_plain = all(isinstance(part, Addition | Group | Matrix | Name | Number) for part in node.walk())
    letters = letters_in(node)
    are_counts = (
        bool(letters) and letters <= _COUNTS and all(resolver.known.is_whole(c) is not False for c in letters)
    )
    is_an_array = any("array" in token.text for token in node.tokens)
    return [*map(len, node.rows)] == [1, 1] and is_plain and are_counts and is_an_array


def listed(items: tuple[Node, ...], resolver: Resolver) -> Form | None:
    """The vector (a, b, c) or (a_1, ..., a_n)."""
    if DOTS not in items:
        return Grid(tuple(map(resolver.value, items)), 1) if len(items) <= _MAX_CELLS else None
    parts = with_ellipsis("list", [None if item == DOTS else resolver.value(item) for item in items])
    return parts[0] if parts and len(parts) == 1 else None


def line(node: Script, resolver: Resolver) -> Form | None:
    """X_{i,:} is a row, and X_{:,j} a column."""
    places: tuple[Node, ...] = getattr(
        node.below, "items" if isinstance(node.below, Listing) else "factors", ()
    )
    if (
        not isinstance(node.below, Listing | Product)
        or [place in _BLANKS for place in places].count(True) != 1
    ):
        return None
    if len(places) != 2 or not is_capital(letter_under(node) or ""):
        return None
    axis = int(places[0] in _BLANKS)
    if len(indices := indices_in(places[axis], "", resolver)) != 1:
        return None
    vector = Line(resolver.value(node.base), axis, indices[0])
    return vector if axis else Transpose(vector)


def pseudo_inverse(node: Script, resolver: Resolver) -> Form | None:
    """A⁺ and A†, unless the text gives that name a meaning."""
    letter = letter_under(node)
    if node.above not in (Mark(r"\dagger"), Mark("+")) or node.primes:
        return None
    if letter is None:
        return Apply("pinv", (resolver.value(node.base),), node) if node.above != Mark("+") else None
    if (
        not is_capital(letter)
        or node.below
        or resolver.known.keys(f"{letter}^{{{getattr(node.above, 'text', '')}}}")
    ):
        return None
    return Apply("pinv", (resolver.value(node.base),), node) if resolver.known.is_array(letter) else None


def extreme_value(call: Call, spelling: Spelling, resolver: Resolver) -> Form | None:
    name = _EXTREMES.get(spelling.base)
    return Apply(name, (resolver.value(call.argument.inner),), call) if name else None
