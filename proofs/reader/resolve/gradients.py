"""A ∇ without a variable: of a function at a point, of an expression, or as a list of partial derivatives."""

from dataclasses import replace

from proofs.reader.resolve.forms import (
    Differential,
    Form,
    Grid,
    Inner,
    Norm,
    Opaque,
    Ref,
    Shaped,
    Transpose,
    letter_of,
)
from proofs.reader.resolve.letters import core_of, is_capital
from proofs.reader.resolve.marks import MOVING_INPUTS
from proofs.reader.resolve.opaque import opaque
from proofs.reader.resolve.products import factors_of, joined
from proofs.reader.resolve.resolver import Ambiguity, Resolver
from proofs.reader.resolve.usage import is_transposed, letter_under, letters_in
from proofs.reader.syntax.nodes import (
    Call,
    Derivative,
    Foreign,
    Function,
    Group,
    Listing,
    Matrix,
    Name,
    Node,
    Number,
    Quotient,
    Script,
)

_OTHER_POINTS = (*"cuvz", r"\mu")
_PARAMETERS = (r"\theta", "w", r"\beta")


def without_a_variable(node: Derivative, resolver: Resolver) -> Form:
    """∇f(x) is of `f` alone, whatever follows."""
    (_, first), *rest = factors_of(node.body, resolver)
    if not _names_a_function(first):
        return _of_an_expression(resolver.value(node.body), node, resolver)
    if rest:
        return resolver.value(joined([("", replace(node, body=first)), *rest]))
    if isinstance(first, Script) and is_transposed(first):
        return Transpose(resolver.value(replace(node, body=first.base)))
    value = resolver.value(first)
    if entries := _entry_by_entry(value, node, resolver):
        return entries
    if not isinstance(value, Ref) or (isinstance(first, Group) and any(a.parts for a in value.arguments)):
        return _of_an_expression(value, node, resolver)
    if value.key.arity == 1 and (not value.primes or isinstance(first, Derivative)):
        return replace(value, primes=value.primes + node.order, node=node)
    head = resolver.known.head_of(value.key.base) if value.key.is_plain else None
    if head and head.key.arity == 1:
        return replace(head, primes=node.order, node=node)
    return _unclear(node, resolver)


def in_a_coordinate(node: Derivative, resolver: Resolver) -> Derivative | None:
    """∇ᵢ f(x) and ∂ᵢ f(x) are ∂f(x)/∂xᵢ."""
    letters = [variable.text if isinstance(variable, Name) else "" for variable in node.variables]
    call = factors_of(node.body, resolver)[0][1]
    point = call.argument.inner if isinstance(call, Call) else None
    indices = {"i", "j"} | ({"k"} & resolver.usage.ranged)
    if not node.is_prefix or not isinstance(point, Name) or not {*letters} <= indices - {point.text}:
        return None
    variables = tuple(Script(point, index) for index in node.variables)
    return replace(node, style="partial", variables=variables)


def _unclear(node: Derivative, resolver: Resolver) -> Form:
    return opaque(node, "gradients without a variable", Shaped.ANYHOW, resolver)


def _names_a_function(first: Node) -> bool:
    """The ½ of ∇ ½‖x‖² and the x of ∇ xᵀAx do not, so the sign reaches over what follows them."""
    if letter := letter_under(first):
        return not (is_transposed(first) and core_of(letter) in (*_PARAMETERS, "x"))
    has_a_call = any(isinstance(part, Call | Function | Derivative | Foreign) for part in first.walk())
    has_a_variable = any(core_of(letter) in (*_PARAMETERS, "x") for letter in letters_in(first))
    is_a_coefficient = isinstance(first, Number | Quotient) and not has_a_variable
    return has_a_call or not (is_a_coefficient or is_transposed(first))


def _of_an_expression(value: Form, node: Derivative, resolver: Resolver) -> Form:
    """Its variable is that of the chain's first gradient, or else a parameter, or else x."""
    names = [*dict.fromkeys(ref for ref in value.refs if ref.key.is_plain and ref.key.base in value.names)]
    letter = _variable_of_the_chain(resolver)
    found = [ref for ref in names if ref.key.base == letter] if letter else _likely_variables(names, resolver)
    has_arrays = any(isinstance(part, Transpose | Norm | Inner) for part in value.walk())
    has_arrays |= any(is_capital(ref.key.letter) for ref in names)
    has_coordinates = not (has_arrays or letter) and any(ref.key.base in "byz" for ref in names)
    has_a_matrix = any(is_capital(name) for side in resolver.around for name in letters_in(side))
    is_read = node.order <= 1 + has_a_matrix  # otherwise ∇² may be the Laplacian
    is_read &= not any(isinstance(part, Opaque) for part in value.walk())
    if len(found) != 1 or has_coordinates or not is_read:
        return _unclear(node, resolver)
    for _ in range(node.order):
        value = Differential(value, found[0], "nabla", node)
    return value


def _likely_variables(names: list[Ref], resolver: Resolver) -> list[Ref]:
    if said := [ref for ref in names if ref.key.base in resolver.usage.differentiated_in]:
        return said
    parameters, points, others = (
        [ref for ref in names if core_of(ref.key.base) in usual]
        for usual in (_PARAMETERS, ["x"], _OTHER_POINTS)
    )
    first, second = (parameters, points) if parameters else (points, others)
    if not (first and second):
        return first
    if resolver.known.keys(MOVING_INPUTS):
        return []
    return first if resolver.is_usual(Ambiguity.GRADIENT) else second[:1]


def _variable_of_the_chain(resolver: Resolver) -> str | None:
    match resolver.around[:1]:
        case (
            Derivative("nabla", Call(_, Group(_, Name(letter))), ())
            | Derivative("nabla", _, (Name(letter),)),
        ):
            return letter
        case (Derivative("nabla", Name(name), ()),) if head := resolver.known.head_of(name):
            return letter_of(head.arguments[0]) if head.key.arity == 1 else None
    return None


def _entry_by_entry(function: Form, node: Derivative, resolver: Resolver) -> Form | None:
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
        side.base if is_transposed(side) and isinstance(side, Script) else side for side in resolver.around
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


def _shape(side: Node) -> tuple[int, int] | None:
    """A tuple is a column, whether or not it is transposed."""
    if isinstance(side, Script) and is_transposed(side):
        shape = _shape(side.base)
        return shape and (shape[::-1] if isinstance(side.base, Matrix) else shape)
    if isinstance(side, Group) and isinstance(side.inner, Listing) and side.brackets in ("()", "[]"):
        return len(side.inner.items), 1
    return (len(side.rows), len(side.rows[0])) if isinstance(side, Matrix) and side.rows else None
