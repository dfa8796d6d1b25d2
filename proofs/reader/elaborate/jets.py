"""The derivative of a term with unknown functions in it, by the chain rule.

The kernel differentiates no unknown function. So each is replaced by its tangent, which has the same
first derivative, and the tangent's slope is another unknown function.
"""

from collections.abc import Collection
from dataclasses import replace

from proofs.kernel.binding import bind, fresh, instantiate
from proofs.kernel.build import ONE, Add, And, Derivative, Eq, Indicator
from proofs.kernel.sorts import INT, REAL, VECTOR, BaseSort, FunctionSort
from proofs.kernel.terms import BINDERS, Term, make
from proofs.notation.arrays import COMPONENT, partial
from proofs.notation.patterns import opened, subterms
from proofs.notation.templates import templated
from proofs.reader.elaborate.symbols import Guess, Symbols
from proofs.reader.resolve.forms import Key


def head_of(term: Term) -> Term:
    return term.args[0] if term.op == "apply" else term


def _signature(function: Term) -> list[BaseSort]:
    return list(function.sort.parameters) if isinstance(function.sort, FunctionSort) else []


def slope(symbols: Symbols, function: Term, position: int) -> Term:
    """The derivative in one argument. In a vector it has one more index, for the component."""
    if (known := symbols.find(("slope", function, position))) is not None:
        return known
    sorts, source = _signature(function), symbols.origins[function]
    is_a_gradient, name = sorts[position] is VECTOR, source.declaration.name.strip()
    is_the_only_one = sum(sort in (REAL, VECTOR) for sort in sorts) == 1
    written = (
        (rf"\nabla {name}" if is_a_gradient else f"{name}'")
        if is_the_only_one
        else rf"\partial_{position + 1} {name}"
    )
    parameters = [*sorts, *[INT] * is_a_gradient]
    pattern = source.declaration.pattern.replace(name, written, 1)
    origin = symbols.add(
        ("slope", function, position), written, parameters, REAL, (), int(is_a_gradient), pattern
    )
    origin.key, origin.notation = source.key, source.notation
    origin.declaration = replace(origin.declaration, slope_of=(function, position))
    origin.is_differentiable = source.is_differentiable
    if not source.is_differentiable:
        called = source.guess.name if source.guess and source.key is None else name
        origin.guess = Guess(called, "differentiable function")
    return origin.declaration.symbol


def _drift(symbols: Symbols, moving: Term, variable: Term, name: str) -> Term:
    """How a symbol changes with the variable, where the text does not say."""
    places = len(variable.args[1:])
    identity = ("drift", moving, name, places)
    if (known := symbols.find(identity)) is not None:
        return known
    source = symbols.origins[moving]
    written = rf"\frac{{\partial {source.declaration.name.strip()}}}{{\partial {name}}}"
    origin = symbols.add(identity, written, [*_signature(moving), *[INT] * places], REAL)
    origin.mentions, origin.notation = frozenset([name]), source.notation or "derivatives of undefined names"
    origin.guess = Guess(source.declaration.name.strip(), f"differentiable function of {name}")
    return origin.declaration.symbol


def _slope_of_gamma(symbols: Symbols) -> Term:
    if (known := symbols.find("slope of gamma")) is not None:
        return known
    origin = symbols.add("slope of gamma", r"\Gamma'", [REAL], REAL)
    origin.key, origin.notation = Key(r"\Gamma"), "derivatives of Γ"
    origin.guess = Guess(r"\Gamma", "differentiable function")
    return origin.declaration.symbol


def differentiated(symbols: Symbols, term: Term, variable: Term, moving: Collection[Term], name: str) -> Term:
    """`variable` is a symbol or an entry of one. The symbols in `moving` depend on it in some unknown way."""
    head = head_of(variable)
    feeds_a_function = any(
        (part.op == "apply" and any(head in argument.free for argument in part.args[1:]))
        or (part.op == "gamma" and head in part.free)
        for part in subterms(term)
    )
    if not feeds_a_function and term.free.isdisjoint(moving):
        return partial(term, variable)
    rate = _Tangent(symbols, variable, moving, name).rate(term)
    return templated(r"\frac{\partial}{\partial #2} \left( #1 \right)", rate, term, variable)


class _Tangent:
    def __init__(self, symbols: Symbols, variable: Term, moving: Collection[Term], name: str) -> None:
        self.symbols, self.variable, self.moving, self.name = symbols, variable, moving, name
        self.head = head_of(variable)
        self.changing = {self.head, *moving}

    def rate(self, term: Term) -> Term:
        if term.op in ("symbol", "fresh", "apply") and not term.free.isdisjoint(self.changing):
            return self._rate_of_a_value(term)
        return Derivative(lambda step: self._after(term, step, {}), 0)

    def _after(self, term: Term, step: Term, done: dict[Term, Term]) -> Term:
        """The term once the variable has moved by `step`, to first order."""
        if term.free.isdisjoint(self.changing):
            return term
        if term not in done:
            if term.op in ("symbol", "fresh", "apply"):
                done[term] = term + step * self._rate_of_a_value(term)
            elif term.op == "gamma":
                done[term] = term + step * self.rate(term.args[0]) * _slope_of_gamma(self.symbols)(
                    term.args[0]
                )
            elif term.op == "named":
                done[term] = self._after(term.args[0], step, done)
            elif term.op in BINDERS:
                index, args = opened(term)
                done[term] = bind(
                    term.op, index, *[self._after(arg, step, done) for arg in args], name=term.data[0]
                )
            else:
                done[term] = make(term.op, term.data, *[self._after(arg, step, done) for arg in term.args])
        return done[term]

    def _rate_of_a_value(self, term: Term) -> Term:
        function, arguments, place = head_of(term), term.args[1:], self.variable.args[1:]
        if function is self.head:
            return ONE if arguments == place else Indicator(And(*map(Eq, arguments, place)))
        parts = []
        if function in self.moving:
            drift = _drift(self.symbols, function, self.variable, self.name)
            parts.append(drift(*arguments, *place) if arguments or place else drift)
        for position, argument in enumerate(arguments):
            if argument.free.isdisjoint(self.changing):
                continue
            outer = slope(self.symbols, function, position)
            if argument.sort is VECTOR:
                component = fresh(INT)
                entry, low, high = instantiate(argument, component)
                parts.append(
                    bind(
                        "sum",
                        component,
                        outer(*arguments, component) * self.rate(entry),
                        low,
                        high,
                        name=COMPONENT,
                    )
                )
            else:
                parts.append(outer(*arguments) * self.rate(argument))
        return Add(*parts)
