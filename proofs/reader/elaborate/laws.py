"""The densities of named laws, and means as the integrals or sums that a variable's law makes them."""

from collections.abc import Callable, Sequence

from proofs.kernel.binding import bind, fresh, substitute
from proofs.kernel.build import ONE, TRUE, UNBOUNDED, ZERO, And, Ite
from proofs.kernel.sorts import INT, REAL
from proofs.kernel.terms import Term
from proofs.library.operators import laws
from proofs.library.operators.laws import LAWS
from proofs.notation import arrays
from proofs.notation.arrays import Array
from proofs.notation.calculus import as_series, series_of
from proofs.notation.patterns import opened, replaced, subterms
from proofs.reader.elaborate import values
from proofs.reader.elaborate.symbols import THE_OUTCOME
from proofs.reader.elaborate.translator import Env, Translator
from proofs.reader.elaborate.values import Identity, Value, array_of, scalar, square
from proofs.reader.limits import Misfit, Unread
from proofs.reader.resolve.forms import (
    Distributed,
    Form,
    Infinity,
    Integral,
    Key,
    Neg,
    Opaque,
    Ref,
    letter_of,
    plain,
)
from proofs.reader.resolve.letters import core_of, is_capital
from proofs.reader.resolve.resolver import Ambiguity
from proofs.reader.scope.entries import Basis, Definition, Fact
from proofs.reader.syntax.nodes import Big, Name

_IS_A_VARIANCE = "the last argument of a normal density is its variance"
_Density = Callable[[Term], Term]


def named_density(t: Translator, name: str, operands: Sequence[Value]) -> Term:
    """Under an integral it is 0 off its support. Elsewhere its point is taken to lie in that."""
    if name == "normal":
        return _normal(t, *operands)
    if name not in LAWS:
        point, parameter = map(array_of, operands)
        if point is None or parameter is None or len(point.shape) != 1 or point.shape != parameter.shape:
            raise Misfit(f"a {name} density takes two vectors of one length")
        t.assume(
            f"the point of a {name} density is {'one-hot' if name == 'categorical' else 'in the simplex'}"
        )
        return (laws.categorical if name == "categorical" else laws.dirichlet)(point, parameter)
    x, *parameters = (scalar(operand, "an argument of a density") for operand in operands)
    return _at(t, x, *_of_a_named_law(t, name, parameters))


def _at(t: Translator, x: Term, density: _Density, low: Term, high: Term) -> Term:
    inside = And(*(a < b for a, b in ((low, x), (x, high)) if UNBOUNDED not in {a, b}))
    if inside is TRUE:
        return density(x)
    if any(variable.op == "fresh" and variable.sort is REAL for variable in x.free):
        return Ite(inside, density(x), ZERO)
    t.assume("a density is taken at a point of its support")
    t.doubt("a point may lie off the support of its density", is_slight=True)
    return density(x)


def _of_a_named_law(t: Translator, name: str, parameters: Sequence[Term]) -> tuple[_Density, Term, Term]:
    law, (*others, last) = LAWS[name], parameters
    if name in ("gamma", "exponential") and last is not ONE:
        t.assume(Ambiguity.RATE.value[0])
        t.met.update([Ambiguity.RATE] if name == "gamma" else [])
        last = 1 / last if Ambiguity.RATE in t.flipped else last
    return lambda x: law.density(x, *others, last), *law.support(*parameters)


def _normal(t: Translator, point: Value, mean: Value, spread: Value) -> Term:
    t.assume(_IS_A_VARIANCE)
    gap = values.combined(point, mean, Term.__sub__, "subtract")
    if not isinstance(gap, Array):
        numbers = (scalar(value, "an argument of a density") for value in (point, mean, spread))
        height: Term = LAWS["normal"].density(*numbers)
        return height
    if len(gap.shape) != 1:
        raise Misfit("a normal density is of a number or a vector")
    if isinstance(spread, Identity):
        spread = arrays.identity(gap.shape[0]) * spread.scale
    return values.within_limits(laws.multivariate_normal(gap, square(spread, "a covariance")))


def normal_by_its_precision(t: Translator, point: Value, mean: Value, precision: Array) -> Term:
    """N(x; μ, Λ⁻¹), without the inverse of an inverse."""
    t.assume(_IS_A_VARIANCE)
    gap = values.combined(point, mean, Term.__sub__, "subtract")
    if not isinstance(gap, Array) or len(gap.shape) != 1:
        raise Misfit("a normal density with a matrix is of a vector")
    return values.within_limits(laws.normal_with_precision(gap, square(precision, "a precision")))


def allowed_parameters(t: Translator, form: Distributed) -> list[Term]:
    """All that a law says besides its means. Only the reading that takes those from it needs this."""
    is_in_use = form.variable.key.base in t.laws
    if not is_in_use and form.law != "bernoulli":
        t.doubt(f"the values of {form.variable.key.base} need not have its law")
    if not form.law or not is_in_use:
        return []
    return [LAWS[form.law].allows(*(scalar(t.value(p, Env()), "a parameter") for p in form.parameters))]


def _law_of(t: Translator, fact: Fact) -> tuple[_Density, Term, Term]:
    form = fact.formula
    assert isinstance(form, Distributed)
    t.trace.leans |= {} if fact.basis is Basis.STATED else {fact: None}
    t.assume(f"the means of {form.variable.key.base} are taken under its law")
    parameters = [scalar(t.value(parameter, Env()), "a parameter") for parameter in form.parameters]
    if THE_OUTCOME in And(*(parameter >= 0 for parameter in parameters)).free:
        raise Unread("a law has a random parameter")
    if form.law:
        return _of_a_named_law(t, form.law, parameters)
    if parameters[0].op == "limit" and (series := as_series(parameters[0])):
        (x, body, low), high = series, UNBOUNDED
    elif parameters[0].op in ("integral", "sum"):
        x, (body, low, high) = opened(parameters[0])
    else:
        raise Unread("a density was not read")
    if x.sort is INT or any(part.op == "apply" and x in part.free for part in subterms(body)):
        t.doubt("its density need not have mass one")
    return lambda point: substitute(body, {x: point}), low, high


def mean_by_law(t: Translator, body: Term) -> Term | None:
    """None if nothing in it has a law. Raises Unread if it has other random names besides."""
    draws = [part for part in subterms(body) if part.op == "apply" and THE_OUTCOME in part.args]
    keys = [getattr(t.symbols.origins.get(draw.args[0]), "key", None) for draw in draws]
    facts = [t.laws[key.base] for key in keys if key and key.base in t.laws]
    if not facts:
        return None
    form = facts[0].formula
    assert isinstance(form, Distributed)
    if (
        len(draws) > 1
        or draws[0].loose
        or keys[0] != form.variable.key
        or len(draws[0].args) > 2 + len(form.variable.indices)
    ):
        raise Unread("a mean is of several variables")
    density, low, high = _law_of(t, facts[0])
    is_discrete = LAWS[form.law].is_discrete if form.law else not isinstance(form.parameters[0], Integral)
    x = fresh(INT if is_discrete else REAL)
    value = replaced(body, draws[0], x)
    if form.law == "bernoulli":
        chance = scalar(t.value(form.parameters[0], Env()), "a parameter")
        return (1 - chance) * substitute(value, {x: ZERO}) + chance * substitute(value, {x: ONE})
    if is_discrete and high is UNBOUNDED:
        return series_of(x, value * density(x), low, "k")
    if is_discrete and high.sort is not INT:
        raise Unread("a law has a count that is no whole number")
    return bind(
        "sum" if is_discrete else "integral", x, value * density(x), low, high, name="kx"[not is_discrete]
    )


def own_density(t: Translator, key: Key, point: Value) -> Term | None:
    """f_X(x) and F_X(x), for an X with a law."""
    owners = [base for base in t.laws if {core_of(label) for label in key.labels} == {core_of(base)}]
    if not owners or key.letter not in ("f", "p", "F") or not isinstance(point, Term):
        return None
    fact = t.laws[owners[0]]
    law = getattr(fact.formula, "law", "")
    if not law or (LAWS[law].is_discrete and key.letter == "F"):
        return None
    t.assume(
        f"{key.base} is the {'distribution function' if key.letter == 'F' else 'density'} of {owners[0]}"
    )
    density, low, high = _law_of(t, fact)
    if key.letter != "F":
        return _at(t, point, density, low, high)
    return bind("integral", x := fresh(REAL), _at(t, x, density, low, high), UNBOUNDED, point, name="z")


def of_its_density(t: Translator, call: Ref, definition: Definition, env: Env) -> Term | None:
    """h(Y) for a Y with a law, where h(X) is defined as an integral in the density f of X."""
    value, parameter = definition.value, letter_of(definition.head.arguments[0]) or ""
    area = value.operand if isinstance(value, Neg) else value
    fact, found = t.laws.get(letter_of(call.arguments[0]) or ""), _without_limits(area)
    law = LAWS.get(getattr(fact and fact.formula, "law", ""))
    if not fact or not law or law.is_discrete or not found or len(call.parts) > 1:
        return None
    variable, integrand = found
    heights = {ref for ref in integrand.refs if ref.arguments == (variable,)}
    if len(heights) != 1 or not is_capital(parameter) or parameter in value.names:
        return None
    if (height := heights.pop()).key.letter not in ("f", "p") or t.glossary.any_definition(height.key):
        return None
    t.assume(f"the {height.key.base} in {call.key.base} is the density of its argument, on its support")
    (density, low, high), x = _law_of(t, fact), fresh(REAL)
    body = scalar(t.value(integrand, env.binding({variable: x, height: density(x)})), "an integrand")
    total = bind("integral", x, body, low, high, name="x")
    return total if area is value else -total


def _without_limits(area: Form) -> tuple[Ref, Form] | None:
    """The variable and the integrand. Beside words about a support, such an integral is opaque."""
    match area:
        case Integral(variable, body, low=Infinity(-1), high=Infinity(1)):
            return variable, body
        case Opaque(Big("int", _, None, None, Name(letter)), part=Form() as body):
            return plain(letter), body
    return None
