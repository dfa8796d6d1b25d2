"""Expectations under a density, divergences and entropies, as sums over a variable's values."""

from contextlib import suppress
from dataclasses import replace

from proofs.reader.limits import Unread
from proofs.reader.resolve.densities import densities_near, is_a_variable, over_values, variables_in
from proofs.reader.resolve.forms import (
    Apply,
    Density,
    Divide,
    Form,
    Infinity,
    Integral,
    Neg,
    Over,
    Ref,
    Span,
    Taking,
    plain,
    times,
)
from proofs.reader.resolve.laws import is_a_law, law_in
from proofs.reader.resolve.letters import is_capital
from proofs.reader.resolve.marks import DIVERGENCES
from proofs.reader.resolve.resolver import Resolver
from proofs.reader.resolve.usage import letter_under, probability_in
from proofs.reader.syntax.nodes import (
    Addition,
    Big,
    Call,
    Function,
    Given,
    Group,
    Name,
    Node,
    Number,
    Product,
    Quotient,
    Relation,
    Script,
)

_ENTROPIES = ("H", r"\mathbf{H}", r"\text{H}", r"\mathbb{H}", r"\mathcal{H}")
_INFORMATIONS = ("I", r"\text{I}", r"\text{MI}")


def integral(node: Big, resolver: Resolver) -> Form | None:
    """Over all values of a density's variable. A sum over one member of a family is read here too."""
    is_an_integral = node.name == "int"
    variable = node.differential or node.below
    is_whole = not node.above and (not is_an_integral or not node.below or letter_under(node.below))
    is_a_member = not is_an_integral and isinstance(variable, Script) and variable in node.body.walk()
    if node.name in ("int", "sum") and is_whole and (is_a_variable(variable, resolver) or is_a_member):
        with suppress(Unread):
            variables = variables_in(variable, resolver)
            with resolver.binding(ref.key.base for ref in variables if "'" in ref.key.base):
                body = resolver.value(node.body)
            return over_values(variables, body, resolver, is_an_integral=is_an_integral)
    return None


def expectation(law: Node, body: Node, resolver: Resolver) -> Form | None:
    """Under q(z | x), z ~ q or q, if the chain has densities or sums that it could be compared with."""
    variable = None
    if isinstance(law, Relation) and [sign.text for sign in law.signs] == [r"\sim"]:
        variable, law = law.sides
        if isinstance(variable, Name) and variable not in body.walk():  # its author left out the bold
            variable = next((p for p in body.walk() if p == Name(rf"\mathbf{{{variable.text}}}")), variable)
    parts = (part for side in resolver.around for part in _outside_laws(side))
    is_called = letter_under(law) in resolver.usage.called
    has_only_means = all(getattr(part, "name", "") not in ("Var", "Cov") for part in resolver.parts_nearby)
    if (is_called and has_only_means) or any(
        probability_in(part) or getattr(part, "name", "") in ("KL", "int") for part in parts
    ):
        with suppress(Unread):
            return _mean(_density(law, variable, resolver), resolver.value(body), resolver)
    return None


def _outside_laws(node: Node) -> list[Node]:
    inside = [node.operand] if isinstance(node, Function) else node.children()
    return [node, *(part for child in inside for part in _outside_laws(child))]


def _mean(density: Density, value: Form, resolver: Resolver) -> Form:
    if any(taking.value or taking.last for taking in density.targets):
        raise Unread("a mean is over a run of variables")
    variables = [taking.variable for taking in density.targets]
    return over_values(variables, times(density, value), resolver, is_an_integral=False)


def _density(law: Node, variable: Node | None, resolver: Resolver) -> Density:
    """A bare q is the first q(...) of the chain that is of the variable."""
    if probability_in(law) is None:
        calls = (call for call, _ in densities_near(resolver) if getattr(call, "head", None) == law)
        candidates = [*calls, *([Call(law, Group("()", variable))] if variable else [])]
    else:
        candidates = [law]
    wanted = variables_in(variable, resolver)
    for found in map(resolver.value, filter(probability_in, candidates)):
        if isinstance(found, Density) and wanted in ([], [taking.variable for taking in found.targets]):
            return found
    raise Unread("its law is no density")


def _log(value: Form) -> Form:
    return Apply("log", (value,))


def divergence(inner: Node, resolver: Resolver) -> Form | None:
    if not isinstance(inner, Given) or inner.separator != "‖" or resolver.known.keys(DIVERGENCES):
        return None
    with suppress(Unread):
        if all(
            isinstance(law, Call) and (is_a_law(law) or law.head == Name("N"))
            for law in (inner.left, inner.right)
        ):
            return _of_two_laws(inner, resolver)
        if _is_a_list(inner.left, resolver) and _is_a_list(inner.right, resolver):
            first, second = (resolver.value(Script(law, Name("i"))) for law in (inner.left, inner.right))
            return Over("sum", plain("i"), Span(), times(first, _log(Divide(first, second))))
        variable = _variable_of(inner, resolver)
        first, second = (_mass(law, variable, resolver) for law in (inner.left, inner.right))
        return _mean_under(first, _log(Divide(first, second)), variable, resolver)
    return None


def _mass(law: Node, variable: Node, resolver: Resolver) -> Form:
    """The value at the variable of p, of P, of another function of it, or of a mixture of those."""
    if probability_in(law) is not None or letter_under(law) in ("p", "q"):
        return _density(law, variable, resolver)
    mixed = _called(law, Group("()", variable), resolver)
    if mixed is None:
        raise Unread("its law is no density")
    return resolver.value(mixed)


def _called(law: Node, point: Group, resolver: Resolver) -> Node | None:
    """None unless each term has one law, as its last factor."""
    match law:
        case Name("P" | "Q" as letter):
            return Call(Name(letter.lower()), point)
        case Name() | Script() if letter_under(law) in {"p", "q"} | resolver.usage.called & {*"mur"}:
            return Call(law, point)
        case Group("()" | "", inner) if own := _called(inner, point, resolver):
            return replace(law, inner=own)
        case Quotient(top, Number()) if own := _called(top, point, resolver):
            return replace(law, top=own)
        case Product((top, Number() as bottom), ("/",)) if own := _called(top, point, resolver):
            return replace(law, factors=(own, bottom))
        case Product((*weights, last)) if own := _called(last, point, resolver):
            return replace(law, factors=(*weights, own)) if "/" not in law.signs else None
        case Addition(_, terms):
            called = tuple(filter(None, (_called(term, point, resolver) for term in terms)))
            return replace(law, terms=called) if len(called) == len(terms) else None
    return None


def _mean_under(mass: Form, value: Form, variable: Node, resolver: Resolver) -> Form:
    if isinstance(mass, Density):
        return _mean(mass, value, resolver)
    return over_values(variables_in(variable, resolver), times(mass, value), resolver, is_an_integral=False)


def _of_two_laws(inner: Given, resolver: Resolver) -> Form | None:
    """Only of normal laws on the line, whose variances are written as squares."""
    laws, point = [law_in(law, resolver) for law in (inner.left, inner.right)], plain(r"\breve{x}")
    letters = {part.text for part in inner.walk() if isinstance(part, Name)} - {r"\mathcal{N}", "N"}
    if any(is_capital(letter) or r"\mathbf" in letter for letter in letters):
        return None
    densities = [
        Apply("normal density", (point, *law[1]), inner) for law in laws if law and law[0] == "normal"
    ]
    if len(densities) < 2:
        return None
    return Integral(point, times(densities[0], _log(Divide(*densities))), inner, Infinity(-1), Infinity(1))


def _is_a_list(law: Node, resolver: Resolver) -> bool:
    """As p is, if the text writes p_i and never p(x)."""
    usage = resolver.usage
    if not isinstance(law, Name) or law.text in usage.called:
        return False
    return not usage.subscripts.get(law.text, set()).isdisjoint("ijk")


def _variable_of(laws: Node, resolver: Resolver) -> Node:
    inners = [*filter(None, map(probability_in, laws.walk())), *(i for _, i in densities_near(resolver))]
    first = inners[0] if inners else Name("x")
    while isinstance(first, Given):
        first = first.left
    return first


def entropy(call: Call, resolver: Resolver) -> Form | None:
    """H(X), H(X, Y), H(X | Y), I(X; Y), I(X; Y | Z), H(p) and H(p, q), in a text on such things."""
    inner, letter = call.argument.inner, getattr(call.head, "text", "")
    if letter == "D":
        return divergence(inner, resolver)
    if not resolver.usage.has_information:
        return None
    with suppress(Unread):
        if letter in _INFORMATIONS and isinstance(inner, Given) and inner.separator == ";":
            second, given = _halves(inner.right)
            known = _takings(given, resolver)
            first, other = _takings(inner.left, resolver), _takings(second, resolver)
            joint, left, right = (Density(plain("p"), t, known) for t in (first + other, first, other))
            return _surprise(Divide(times(left, right), joint), (*first, *other, *known), resolver)
        if letter in _ENTROPIES:
            return _entropy(inner, resolver)
    return None


def _entropy(inner: Node, resolver: Resolver) -> Form:
    laws = getattr(inner, "items", [inner])
    if len(laws) <= 2 and all(_is_a_list(law, resolver) for law in laws):
        first, last = (resolver.value(Script(law, Name("i"))) for law in (laws[0], laws[-1]))
        return Neg(Over("sum", plain("i"), Span(), times(first, _log(last))))
    if len(laws) <= 2 and all(letter_under(getattr(law, "head", law)) in ("p", "q") for law in laws):
        variable = _variable_of(inner, resolver)
        density, other = (_density(law, variable, resolver) for law in (laws[0], laws[-1]))
        return Neg(_mean(density, _log(other), resolver))
    if isinstance(inner, Addition):
        mass = _mass(inner, variable := _variable_of(inner, resolver), resolver)
        return Neg(_mean_under(mass, _log(mass), variable, resolver))
    targets, given = (_takings(half, resolver) for half in _halves(inner))
    return _surprise(Density(plain("p"), targets, given), (*targets, *given), resolver)


def _surprise(probability: Form, takings: tuple[Taking, ...], resolver: Resolver) -> Form:
    """H and I of capitals are those of discrete variables, unless the text integrates."""
    if len({*takings}) < len(takings):
        raise Unread("a variable stands twice")
    ordered = tuple(sorted(takings, key=lambda taking: taking.variable.key.base))
    total = _mean(Density(plain("p"), ordered), _log(probability), resolver)
    return Neg(total if resolver.usage.integrated else _unweighted(total))


def _unweighted(form: Form) -> Form:
    return replace(form, body=_unweighted(form.body), is_weighted=False) if isinstance(form, Over) else form


def _halves(node: Node) -> tuple[Node, Node | None]:
    return (node.left, node.right) if isinstance(node, Given) and node.separator == "|" else (node, None)


def _takings(node: Node | None, resolver: Resolver) -> tuple[Taking, ...]:
    """The variable X has the values x."""
    variables: list[Ref] = variables_in(node, resolver)
    letters = [variable.key.base for variable in variables]
    if not all(len(letter) == 1 and is_capital(letter) for letter in letters) or any(
        variable.indices for variable in variables
    ):
        raise Unread("an entropy is of something that is no variable")
    return tuple(Taking(plain(letter.lower())) for letter in letters)
