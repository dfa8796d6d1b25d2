"""∇f(x, y) as the list of its partial derivatives, where its chain spells such a list out."""

from proofs.reader.resolve.forms import Differential, Form, Grid, Ref, letter_of
from proofs.reader.resolve.products import TRANSPOSES
from proofs.reader.resolve.resolver import Resolver
from proofs.reader.syntax.nodes import Derivative, Group, Listing, Matrix, Node, Script


def entry_by_entry(function: Form, node: Derivative, resolver: Resolver) -> Form | None:
    call = _at_its_variables(function, resolver)
    if call is None or node.order > 2:
        return None
    count, variables = len(call.arguments), [own for own in call.arguments if isinstance(own, Ref)]
    slopes = [Differential(call, variable, "partial", node) for variable in variables]
    shapes = {_shape(side) for side in resolver.around}
    if node.order == 2:
        cells = (Differential(slope, variable, "partial", node) for slope in slopes for variable in variables)
        return Grid(tuple(cells), count) if (count, count) in shapes else None
    is_a_column = (count, 1) in shapes
    return Grid(tuple(slopes), 1 if is_a_column else count) if is_a_column or (1, count) in shapes else None


def is_a_listed_gradient(node: Group, resolver: Resolver) -> bool:
    """A tuple that is a whole side, in a chain that starts with a gradient."""
    sides = [
        side.base if _is_transposed(side) and isinstance(side, Script) else side for side in resolver.around
    ]
    starts_with_one = bool(sides) and isinstance(sides[0], Derivative) and sides[0].style == "nabla"
    return starts_with_one and node in sides and _shape(node) is not None


def _at_its_variables(function: Form, resolver: Resolver) -> Ref | None:
    """A bare f is at the variables of its definition."""
    if not isinstance(function, Ref) or function.primes:
        return None
    if not function.arguments:
        head = resolver.known.head_of(function.key.base)
        return head and _at_its_variables(head, resolver)
    letters = {*map(letter_of, function.arguments)} - {None}
    is_a_list = len(letters) > 1 and {*function.key.separators} <= {","}
    return function if is_a_list and len(letters) == len(function.arguments) else None


def _is_transposed(side: Node) -> bool:
    return isinstance(side, Script) and side.above in TRANSPOSES and not side.below


def _shape(side: Node) -> tuple[int, int] | None:
    """A tuple is a column, whether or not it is transposed."""
    if isinstance(side, Script) and _is_transposed(side):
        shape = _shape(side.base)
        return shape and (shape[::-1] if isinstance(side.base, Matrix) else shape)
    if isinstance(side, Group) and isinstance(side.inner, Listing) and side.brackets in ("()", "[]"):
        return len(side.inner.items), 1
    return (len(side.rows), len(side.rows[0])) if isinstance(side, Matrix) and side.rows else None
