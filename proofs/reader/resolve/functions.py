"""The functions that the grammar knows, and derivatives."""

from contextlib import suppress
from dataclasses import replace

from proofs.library.operators import OPERATORS
from proofs.reader.limits import Unread
from proofs.reader.resolve import events
from proofs.reader.resolve.calls import arguments_of
from proofs.reader.resolve.densities import probability, variables_in
from proofs.reader.resolve.ellipses import with_ellipsis
from proofs.reader.resolve.forms import (
    Add,
    Apply,
    Bracket,
    Differential,
    Divide,
    Form,
    Inner,
    Moment,
    Neg,
    Norm,
    Opaque,
    Power,
    Ref,
    Shaped,
    Transpose,
    number,
    plain,
    replaced,
    times,
)
from proofs.reader.resolve.gradients import in_a_coordinate, without_a_variable
from proofs.reader.resolve.information import divergence, expectation
from proofs.reader.resolve.letters import core_of, is_capital
from proofs.reader.resolve.marks import DIFFERENCES
from proofs.reader.resolve.matrices import listed
from proofs.reader.resolve.opaque import names_written_in, opaque
from proofs.reader.resolve.products import factors_of, joined
from proofs.reader.resolve.resolver import Ambiguity, Resolver
from proofs.reader.resolve.tables import may_be_a_block
from proofs.reader.resolve.usage import TRANSPOSES, is_an_event, letter_under, probability_in
from proofs.reader.source import as_written
from proofs.reader.syntax import to_latex
from proofs.reader.syntax.nodes import (
    DOTS,
    Addition,
    Big,
    Call,
    Derivative,
    Function,
    Given,
    Group,
    Listing,
    Name,
    Node,
    Number,
    Relation,
    Script,
)

CONDITIONAL = "conditional expectations"
_STAND_IN = plain(r"\square")
MOMENTS = ("E", "Var", "Cov")
# These have no meaning yet, but are known to be functions from numbers to a number.
UNEXPLAINED = dict.fromkeys(["cot", "sec", "csc", "arcsin", "arccos"], "trigonometry")
_EXPLAINED = (
    "exp",
    "sqrt",
    "sign",
    "tr",
    "log",
    "ln",
    "max",
    "min",
    "det",
    "diag",
    "sin",
    "cos",
    "tan",
    "arctan",
)
_MEANINGLESS = {
    "KL": ("divergences", Shaped.NUMBER),
    "rank": ("ranks", Shaped.NUMBER),
}
_DEVIATIONS = (r"\sigma", r"\tau")
_BRACKETS = ("()", "[]", "{}", "")


def operand_of(function: Function) -> Node:
    operand = function.operand
    return operand.inner if isinstance(operand, Group) and operand.brackets in _BRACKETS else operand


def function(node: Function, resolver: Resolver) -> Form:
    inner = operand_of(node)
    if node.name == "indicator":
        return Apply("indicator", (resolver.condition(inner),))
    if node.name in MOMENTS:
        return _moment(node, resolver)
    if node.name == "SD" and not node.above:
        return Apply("sqrt", (_moment(replace(node, name="Var"), resolver),))
    if node.name == "P":
        return probability(node, resolver)
    if node.name == "KL" and isinstance(inner, Listing) and len(inner.items) == 2:
        inner = Given(inner.items[0], "‖", inner.items[1])
    if node.name == "KL" and (found := divergence(inner, resolver)):
        return found
    if node.name not in (*_EXPLAINED, *UNEXPLAINED, *OPERATORS):
        notation, shape = _MEANINGLESS.get(node.name, (node.name, Shaped.ANYHOW))
        return opaque(node, notation, shape, resolver)
    if node.name == "factorial" and isinstance(node.operand, Function) and node.operand.name == "factorial":
        return opaque(node, "double factorials", Shaped.NUMBER, resolver)
    if node.name == "sqrt" and node.above:
        return Power(resolver.value(inner), Divide(number(1), resolver.value(node.above)), node)
    if node.name == "tan" and node.above == Addition(("-",), (Number("1"),)):
        return function(replace(node, name="arctan", above=None), resolver)
    if node.above and not isinstance(node.above, Number):
        return opaque(node, "inverse functions", Shaped.NUMBER, resolver)
    if node.above:
        return Power(function(replace(node, above=None), resolver), resolver.value(node.above))
    if _has_a_log_in_its_braces(node) and not resolver.is_usual(Ambiguity.BRACES):
        assert isinstance(inner, Addition)
        first_log = replace(node, operand=Group("()", inner.terms[0]))
        return resolver.value(replace(inner, terms=(first_log, *inner.terms[1:])))
    if node.name != "sqrt" and not isinstance(node.operand, Group):
        first, *rest = factors_of(inner, resolver)
        if rest and not resolver.is_usual(Ambiguity.LOGARITHM):
            return times(function(replace(node, operand=first[1]), resolver), resolver.value(joined(rest)))
    return _applied(node, arguments_of(inner)[0], resolver)


def _has_a_log_in_its_braces(node: Function) -> bool:
    r"""`\log{p - \log q}` shows as log p − log q."""
    inner = operand_of(node)
    is_bare = not getattr(node.operand, "brackets", "") and node.name in ("log", "ln")
    terms = inner.terms if is_bare and isinstance(inner, Addition) and inner.signs[0] == "+" else ()
    return any(getattr(part, "name", "") == node.name for term in terms[1:] for part in term.walk())


def _applied(node: Function, arguments: list[Node], resolver: Resolver) -> Form:
    if node.name == "diag" and len(arguments) > 1:
        vector = None if any(map(may_be_a_block, arguments)) else listed(tuple(arguments), resolver)
        return Apply("diag", (vector,), node) if vector else opaque(node, "ellipses", Shaped.MATRIX, resolver)
    if DOTS in arguments:
        items = [None if argument == DOTS else resolver.value(argument) for argument in arguments]
        parts = with_ellipsis(node.name, items) if node.name in ("max", "min") else None
        return (
            Apply(node.name, tuple(parts), node)
            if parts
            else opaque(node, "ellipses", Shaped.NUMBER, resolver)
        )
    if node.name in ("max", "min") and (len(arguments) == 1 or isinstance(operand_of(node), Given)):
        return opaque(node, "extrema over a set", Shaped.NUMBER, resolver)
    if len(arguments) > 1 and node.name not in ("max", "min", "binom"):
        raise Unread(f"{node.name} takes one argument")
    value = Apply(node.name, tuple(map(resolver.value, arguments)), node)
    if node.below is None:
        return value
    if node.name in ("log", "ln") and node.below != Name("e"):
        return Divide(replace(value, name="ln"), Apply("ln", (resolver.value(node.below),)))
    return (
        replace(value, name="ln") if node.name == "log" else opaque(node, node.name, Shaped.ANYHOW, resolver)
    )


def _moment(node: Function, resolver: Resolver) -> Form:
    inner, given = operand_of(node), tuple[Ref, ...]()
    if (
        node.name == "E"
        and node.below
        and not node.above
        and (found := expectation(node.below, inner, resolver))
    ):
        return found
    if isinstance(inner, Given):
        if node.name == "E" and _are_events(inner.right, resolver) and not node.above:
            with suppress(Unread):
                return _given_an_event(node, inner, resolver)
        if node.name == "Var" and _are_events(inner.right, resolver) and _is_a_number(inner.left, resolver):
            with suppress(Unread):
                return _variance_given_an_event(node, inner, resolver)
        if not (given := _conditions(inner, resolver)):
            shape = Shaped.LIKE_ITS_PART if node.name == "E" else Shaped.ANYHOW
            return opaque(node, CONDITIONAL, shape, resolver, like=inner.left)
        inner = inner.left
    arguments, _ = arguments_of(inner)
    is_of_one = node.name == "Cov" and len(arguments) == 1
    if (len(arguments) != 1 + (node.name == "Cov") and not is_of_one) or (
        node.above and not isinstance(node.above, Number)
    ):
        return opaque(node, "other moments", Shaped.ANYHOW, resolver)
    law = to_latex(node.below) if node.below else ""
    under = names_written_in(node.below, resolver) if node.below else frozenset()
    operands = tuple(map(resolver.value, arguments))
    moment = Moment("Var" if is_of_one else node.name, operands, law, under, replace(node, above=None), given)
    return Power(moment, resolver.value(node.above)) if node.above else moment


def _are_events(given: Node, resolver: Resolver) -> bool:
    """An A is one if the chain has its probability."""
    near = [probability_in(part) for part in resolver.parts_nearby]
    is_named = resolver.usage.has_events and letter_under(given) in [*"ABCDE"] and given in near
    items = getattr(given, "items", [given])
    return is_named or all(is_an_event(item) or isinstance(item, Relation) for item in items)


def _conditions(inner: Given, resolver: Resolver) -> tuple[Ref, ...]:
    """The variables after the bar. A to E are more likely events, where the text has any."""
    with suppress(Unread):
        variables = variables_in(inner.right, resolver)
        are_events = resolver.usage.has_events and any(ref.key.letter in [*"ABCDE"] for ref in variables)
        if inner.separator == "|" and not are_events:
            return tuple(variables)
    return ()


def _given_an_event(node: Function, inner: Given, resolver: Resolver) -> Form:
    happens = events.indicator((inner.right,), resolver)
    top, bottom = (
        events.mean(node, value, node.below, resolver, is_a_probability=True)
        for value in (times(happens, resolver.value(inner.left)), happens)
    )
    return Divide(top, bottom)


def _is_a_number(node: Node, resolver: Resolver) -> bool:
    return letter_under(node) in [*"XYZ"] and not resolver.known.is_array(letter_under(node) or "")


def _variance_given_an_event(node: Function, inner: Given, resolver: Resolver) -> Form:
    if node.above:
        raise Unread("a variance has a power")
    square = replace(inner, left=Script(Group("()", inner.left), None, Number("2")))
    second, first = (_given_an_event(node, own, resolver) for own in (square, inner))
    return Add((second, Neg(Power(first, number(2)))))


def derivative(node: Derivative, resolver: Resolver) -> Form:
    if resolver.known.keys(DIFFERENCES) and r"\delta" in as_written(node.tokens).partition("}")[0]:
        return opaque(node, "differences", Shaped.ANYHOW, resolver)
    if not node.variables:
        return without_a_variable(node, resolver)
    if partial := in_a_coordinate(node, resolver):
        return resolver.value(partial)
    if node.is_prefix and (shorter := _with_a_short_reach(node, resolver)):
        return shorter
    written = [*map(resolver.value, node.variables)]
    if any(isinstance(form, Transpose) for form in written):
        return _in_a_row(node, written, resolver)
    variables = [form for form in map(deviation_of, written) if isinstance(form, Ref)]
    if len(variables) < len(written) or any(variable.arguments for variable in variables):
        return _in_an_expression(node, written, resolver)
    value = resolver.value(node.body)
    for variable, whole in reversed(
        [*zip(variables, written, strict=True)] * (node.order if len(written) == 1 else 1)
    ):
        value = Differential(value, variable, node.style, node, Ambiguity.LAYOUT in resolver.flipped)
        value = value if whole is variable else Divide(value, times(number(2), variable))
    is_in_a_matrix = (
        node.style != "nabla" and is_capital(variables[0].key.letter) and not variables[0].indices
    )
    return Transpose(value) if is_in_a_matrix and not resolver.is_usual(Ambiguity.LAYOUT) else value


def _in_an_expression(node: Derivative, written: list[Form], resolver: Resolver) -> Form:
    """∂g(u)/∂u at u = wᵀx is ∂g(wᵀx)/∂(wᵀx), if none of the expression's names stands elsewhere in g."""
    inner = written[0]
    if len(written) == node.order == 1 and node.style != "nabla":
        with suppress(Unread):
            body = replaced(resolver.value(node.body), {inner: _STAND_IN})
            if _is_a_function_of_one_number(body, inner, resolver):
                return Bracket(_STAND_IN, Differential(body, _STAND_IN, node.style, node), node, None, inner)
    return opaque(node, "derivatives in an expression", Shaped.ANYHOW, resolver)


def _is_a_function_of_one_number(body: Form, inner: Form, resolver: Resolver) -> bool:
    others = [ref for ref in body.refs if _STAND_IN not in ref.refs]
    return (
        _STAND_IN in body.refs
        and body.names.isdisjoint(inner.names)
        and not any(resolver.known.keys(ref.key.base) or ref.arguments for ref in others)
        and not any(is_capital(ref.key.letter) for ref in inner.refs)
        and not any(isinstance(part, Norm | Transpose | Inner | Opaque) for part in body.walk())
    )


def _in_a_row(node: Derivative, written: list[Form], resolver: Resolver) -> Form:
    """∂f/∂wᵀ is a row, and ∂²f/∂a∂bᵀ has a row for each entry of a and a column for each entry of b."""
    rows = [form.operand for form in written if isinstance(form, Transpose)]
    columns = [form for form in written if not isinstance(form, Transpose)]
    variables = [form for form in (*columns, *rows) if isinstance(form, Ref) and not form.arguments]
    if (
        len(rows) > 1
        or not len(variables) == len(written) == node.order
        or is_capital(variables[-1].key.letter)
    ):
        return opaque(node, "derivatives in an expression", Shaped.ANYHOW, resolver)
    value = resolver.value(node.body)
    for variable in variables:
        value = Differential(value, variable, "nabla" if columns else node.style, node)
    return value


def deviation_of(form: Form) -> Form:
    """The σ of a variance σ², which texts use as a variable of its own. Any other form is left as it is."""
    match form:
        case Power(Ref() as base, exponent) if (
            exponent == number(2) and core_of(base.key.letter) in _DEVIATIONS
        ):
            return base
    return form


def _with_a_short_reach(node: Derivative, resolver: Resolver) -> Form | None:
    r"""By the rule, `d/dx (x^2) \cdot x` differentiates the product; its author may mean less."""
    factors = factors_of(node.body, resolver)
    first = factors[0][1]
    transposed = first.base if isinstance(first, Script) and first.above in TRANSPOSES else None
    if node.style == "nabla" and isinstance(transposed, Call):
        gradient = Transpose(resolver.value(replace(node, body=transposed)))
        return times(gradient, *(resolver.value(factor) for _, factor in factors[1:]))
    if len(factors) == 1 or isinstance(first, Derivative | Big):
        return None
    later = [k for k, (_, factor) in enumerate(factors) if isinstance(factor, Derivative)]
    is_closed = isinstance(first, Call | Function) or (isinstance(first, Group) and first.brackets == "[]")
    cut = later[0] if later else 1 if is_closed or factors[1][0] == r"\cdot" else 0
    if not cut or resolver.is_usual(Ambiguity.REACH):
        return None
    short = Group("()", replace(node, body=Group("()", joined(factors[:cut]))))
    return resolver.value(joined([("", short), *factors[cut:]]))
