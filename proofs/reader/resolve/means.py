"""E[g(X)] as the sum or integral of g(x) times a density, where the step itself has such a sum."""

from collections.abc import Callable
from dataclasses import replace

from proofs.reader.resolve.densities import are_all_values
from proofs.reader.resolve.forms import (
    Add,
    Density,
    Form,
    Infinity,
    Integral,
    Moment,
    Neg,
    Over,
    Power,
    Ref,
    Span,
    number,
    plain,
    times,
)
from proofs.reader.resolve.letters import core_of, is_capital

_Binder = Over | Integral


def with_means_written_out(step: Form) -> Form:
    for part in step.walk():
        binders = _nested(part)
        values: dict[Form, Form] = {_variable_of(b.variable): b.variable for b in binders}
        factors = getattr(binders[-1].body, "factors", ()) if binders else ()
        if len(densities := [factor for factor in factors if _is_a_density(factor, values)]) == 1:
            return _written_out(step, binders, densities[0], values)
    return step


def _variable_of(value: Ref) -> Ref:
    return plain(value.key.base.upper())


def _nested(form: Form) -> list[_Binder]:
    """The sums over all values of a small letter, one inside the other."""
    if isinstance(form, Over):
        is_whole = form.over == Span() or (isinstance(form.over, Ref) and are_all_values(form.over))
        is_whole &= form.name == "sum" and form.condition is None
    elif isinstance(form, Integral):
        is_whole = (form.low, form.high) == (Infinity(-1), Infinity(1)) and not form.region
    else:
        return []
    return [form, *_nested(form.body)] if is_whole and form.variable.key.base in [*"uvwxyz"] else []


def _is_a_density(factor: Form, values: dict[Form, Form]) -> bool:
    if isinstance(factor, Density):
        places = {taking.value or taking.variable for taking in factor.targets}
        own = all(taking.value in (None, values.get(taking.variable)) for taking in factor.targets)
        return places == {*values.values()} and own and not factor.given and factor.law.key.letter != "q"
    if not isinstance(factor, Ref) or factor.key.letter not in ("f", "p") or factor.primes or factor.indices:
        return False
    labels = {plain(core_of(label.replace(r"\text", r"\mathrm"))) for label in factor.key.labels}
    return {*factor.arguments} == {*values.values()} and labels in (set(), {*values})


def _written_out(form: Form, binders: list[_Binder], density: Form, values: dict[Form, Form]) -> Form:
    def at_the_values(part: Form) -> Form:
        return part if isinstance(part, Density) else values.get(part) or part.with_parts(at_the_values)

    def mean(operand: Form) -> Form:
        body = times(at_the_values(operand), density)
        for binder in reversed(binders):
            body = replace(binder, body=body)
        return body

    form = form.with_parts(lambda part: _written_out(part, binders, density, values))
    if not isinstance(form, Moment) or form.given or form.law:
        return form
    capitals = {plain(name) for name in form.names if is_capital(name)}
    is_captured = any(binder.variable.key.base in form.names for binder in binders)
    if not capitals or not capitals <= values.keys() or is_captured:
        return form
    if form.name == "E":
        return mean(form.operands[0])
    first, last = (Add((operand, Neg(mean(operand)))) for operand in (form.operands[0], form.operands[-1]))
    return mean(times(first, last))


def with_biases_written_out(form: Form, is_defined: Callable[[str], object]) -> Form:
    """Bias(θ̂)² is (E[θ̂] − θ)². Without the square, authors differ on its sign."""
    match form:
        case Power(Ref(key, (), (Ref() as estimate,)), exponent) if exponent == number(2):
            is_a_bias = key.base.lower() == r"\text{bias}" and not is_defined(key.base)
            if (
                is_a_bias
                and estimate.key.base == rf"\hat{{{core_of(estimate.key.base)}}}"
                and not estimate.indices
            ):
                letter = core_of(estimate.key.base)
                target = replace(estimate, key=replace(estimate.key, base=letter, letter=letter))
                return replace(form, base=Add((Moment("E", (estimate,)), Neg(target))))
    return form.with_parts(lambda part: with_biases_written_out(part, is_defined)) if form.parts else form
