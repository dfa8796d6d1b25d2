"""Proposing an antiderivative by the methods of a first course. Unlike sympy's, each ends soon."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

import sympy
from sympy import Add, Mul, atan, cos, exp, log, sin
from sympy.simplify.fu import TR8

_MAX_DEPTH = 4
_MAX_DEGREE = 12
_MAX_SYMBOLS = 4  # of a rational function that is taken apart
_MAX_CANDIDATES = 5


class Shape(NamedTuple):
    """polynomial · exp(exponent) · the product of base^power over `powers`."""

    polynomial: Any
    exponent: Any
    powers: dict[Any, Any]

    @property
    def rest(self) -> Any:
        return Mul(*(base**power for base, power in self.powers.items()))

    @property
    def whole(self) -> Any:
        return self.polynomial * exp(self.exponent) * self.rest


def degree(expression: Any, x: Any) -> int | None:
    return max(0, sympy.degree(expression, x)) if expression.is_polynomial(x) else None


def _summands(expression: Any, x: Any) -> list[Any]:
    if expression.is_polynomial(x):
        return [expression]
    if expression.is_Add:
        return [summand for part in expression.args for summand in _summands(part, x)]
    base, power = expression.as_base_exp()
    is_multiplied_out = base.is_Add and power.is_Integer and 0 < power <= _MAX_DEPTH
    factors = [base] * power if is_multiplied_out else expression.args if expression.is_Mul else ()
    return [Mul(*each) for each in product(*(_summands(f, x) for f in factors))] if factors else [expression]


def shapes(expression: Any, x: Any) -> list[Shape]:
    """Its terms, with those that differ only in their polynomials added up."""
    found: dict[Any, Any] = defaultdict(int)
    for summand in _summands(expression, x):
        polynomial, exponent, powers = sympy.S.One, sympy.S.Zero, defaultdict[Any, Any](int)
        for factor in Mul.make_args(sympy.expand_power_base(summand, deep=True)):
            base, power = factor.as_base_exp()
            if factor.is_polynomial(x):
                polynomial *= factor
            elif power.has(x):
                exponent += power * log(base)
            else:
                powers[base] += power
        fixed, moving = sympy.expand(exponent, power_exp=False, log=False).as_independent(x, as_Add=True)
        for part in Add.make_args(moving):
            power, logarithm = part.as_independent(x, as_Add=False)
            if logarithm.func == log:
                powers[logarithm.args[0]] += power
                moving -= part
        kept = tuple(sorted(((b, p) for b, p in powers.items() if p != 0), key=sympy.default_sort_key))
        found[moving, kept] += polynomial * exp(fixed)
    return [
        Shape(polynomial, moving, dict(kept))
        for (moving, kept), polynomial in found.items()
        if polynomial != 0
    ]


def coefficients(polynomial: Any, x: Any) -> list[Any]:
    """From the constant upwards. sympy's Poly would take exponentials and roots of the parameters apart."""
    found: list[Any] = []
    while polynomial != 0 and len(found) <= 2 * _MAX_DEGREE:
        found.append(polynomial.subs(x, 0))
        polynomial = polynomial.diff(x) / len(found)
    return found


def antiderivative(expression: Any, x: Any, depth: int = 0) -> Any:
    """None if none is found."""
    found = [of_shape(shape, x, depth) for shape in shapes(expression, x)] if depth <= _MAX_DEPTH else [None]
    return None if None in found else Add(*found)


def of_shape(shape: Shape, x: Any, depth: int) -> Any:
    for method in (_of_exponential, _of_power, _of_quotient, _of_wave, _by_parts, _by_substitution):
        if (found := method(shape, x, depth)) is not None:
            return found
    return None


def reduced(shape: Shape, x: Any) -> tuple[Any, Any]:
    """R and c with P exp(Q) = (R exp(Q))′ + c exp(Q), for a Q of degree 1 or 2."""
    left, rates, found = coefficients(shape.polynomial, x), coefficients(shape.exponent.diff(x), x), 0
    for n in range(len(left) - len(rates), -1, -1):
        weight = left.pop() / rates[-1]
        found += weight * x**n
        if len(rates) == 2:
            left[n] -= weight * rates[0]
        if n:
            left[n - 1] -= weight * n
    return found, sympy.factor_terms(sympy.expand_mul(left[0])) if left else 0


def _of_exponential(shape: Shape, x: Any, _: int) -> Any:
    if shape.powers:
        return None
    if shape.exponent == 0:
        return Add(*(c * x**n / n for n, c in enumerate(coefficients(shape.polynomial, x), 1)))
    if degree(shape.exponent, x) not in (1, 2):
        return None
    factor, rest = reduced(shape, x)
    return factor * exp(shape.exponent) if rest == 0 else None


def _of_power(shape: Shape, x: Any, _: int) -> Any:
    if shape.exponent != 0 or len(shape.powers) != 1:
        return None
    ((base, power),) = shape.powers.items()
    if degree(base, x) != 1:
        return None
    (level, slope), y = coefficients(base, x), sympy.Dummy()
    weights = enumerate(coefficients(shape.polynomial.subs(x, (y - level) / slope), y), 1)
    return Add(
        *(
            c * (log(base) if power + n == 0 else base ** (power + n) / (power + n)) / slope
            for n, c in weights
        )
    )


def _of_quotient(shape: Shape, x: Any, depth: int) -> Any:
    whole = shape.whole
    if not whole.is_rational_function(x) or not shape.powers:
        return None
    scale, whole = sympy.factor_terms(whole).as_independent(x, as_Add=False)
    top, bottom = sympy.fraction(sympy.together(whole))
    is_plain = not whole.atoms(sympy.Function) and all(p.exp.is_Integer for p in whole.atoms(sympy.Pow))
    if not is_plain or len(whole.free_symbols) > _MAX_SYMBOLS or sympy.degree(top * bottom, x) > _MAX_DEGREE:
        return None
    fractions = shapes(sympy.apart(whole, x), x)
    found = [_of_fraction(fraction, x, depth) for fraction in fractions]
    return None if None in found else scale * Add(*found)


def _of_fraction(shape: Shape, x: Any, depth: int) -> Any:
    if len(shape.powers) != 1:
        return _of_exponential(shape, x, depth)
    ((base, power),) = shape.powers.items()
    if degree(base, x) != 2 or degree(shape.polynomial, x) not in (0, 1):
        return _of_power(shape, x, depth)
    (c, b, a), (level, slope, *_) = coefficients(base, x), [*coefficients(shape.polynomial, x), 0]
    spread = sympy.factor(4 * a * c - b**2)
    if spread.is_negative:
        return None
    found = 2 * atan((2 * a * x + b) / sympy.sqrt(spread)) / sympy.sqrt(spread)
    for n in range(1, -power):
        found = ((2 * a * x + b) / base**n + 2 * a * (2 * n - 1) * found) / (n * spread)
    plain = log(base) if power == -1 else base ** (power + 1) / (power + 1)
    return slope / (2 * a) * plain + (level - slope * b / (2 * a)) * found


def _of_wave(shape: Shape, x: Any, depth: int) -> Any:
    """A polynomial times an exponential times sines and cosines, all of linear functions."""
    waves = shape.powers.items()
    if not waves or degree(shape.exponent, x) not in (0, 1):
        return None
    if not all(
        b.func in (sin, cos) and degree(b.args[0], x) == 1 and p.is_Integer and p > 0 for b, p in waves
    ):
        return None
    if sum(shape.powers.values()) > 1:
        flat = sympy.expand_mul(TR8(shape.rest))
        return antiderivative(shape.polynomial * exp(shape.exponent) * flat, x, depth + 1)
    rate, pace = shape.exponent.diff(x), shape.rest.args[0].diff(x)
    found, polynomial, wave = 0, shape.polynomial, shape.rest
    while polynomial != 0:
        wave = sympy.expand_mul((rate * wave - wave.diff(x)) / (rate**2 + pace**2))
        found, polynomial = found + polynomial * wave, -polynomial.diff(x)
    return found * exp(shape.exponent)


def _by_parts(shape: Shape, x: Any, depth: int) -> Any:
    for base, power in shape.powers.items():
        if base.func in (log, atan) and power.is_Integer and power > 0:
            others = shape._replace(powers={b: p for b, p in shape.powers.items() if b != base})
            v = antiderivative(others.whole, x, depth + 1)
            if v is None or v.has(log, atan):
                return None
            rest = antiderivative(v * (base**power).diff(x), x, depth + (power == 1))
            return None if rest is None else base**power * v - rest
    return None


def _by_substitution(shape: Shape, x: Any, depth: int) -> Any:
    for change in changes(shape, x) if depth < _MAX_DEPTH - 1 else ():
        if (
            found := antiderivative(change.integrand, change.variable, max(depth + 1, _MAX_DEPTH - 2))
        ) is not None:
            return found.subs(change.variable, change.forward)
    return None


class Change(NamedTuple):
    """variable = forward(x). `backward` is x in terms of the variable, if that is known."""

    variable: Any
    forward: Any
    backward: Any
    integrand: Any


def changes(shape: Shape, x: Any) -> Iterator[Change]:
    whole = sympy.expand_power_exp(shape.whole)
    inner = [part for part in sympy.postorder_traversal(whole) if part.has(x) and part != x]
    functions = [part for part in inner if part.func in (exp, log, sin, cos, atan)]
    roots = [part for part in inner if part.is_Pow and not part.exp.is_Integer]
    exponents = [part.args[0].as_independent(x, as_Add=False)[1] for part in functions]
    candidates = [*functions, *exponents, *shape.powers, *roots]
    for forward in [c for c in dict.fromkeys(candidates) if degree(c, x) != 1][:_MAX_CANDIDATES]:
        if (change := changed(whole, x, forward)) is not None:
            yield change


def changed(integrand: Any, x: Any, forward: Any) -> Change | None:
    y = sympy.Symbol(f"{x.name}'", **({"positive": True} if forward.is_positive else {"real": True}))
    backward = inverse(forward, x, y)
    found = sympy.powsimp(sympy.factor_terms(integrand / forward.diff(x)), combine="exp")
    found = sympy.expand_power_exp(found).subs(forward, y)
    if found.has(x) and backward is not None:
        found = sympy.expand_log(sympy.powdenest(sympy.expand_power_base(found.subs(x, backward))))
    if found.is_rational_function(y) and not found.has(x):
        found = sympy.together(found)
    return None if found.has(x) else Change(y, forward, backward, sympy.powsimp(found, combine="exp"))


def inverse(forward: Any, x: Any, value: Any) -> Any:
    """For a chain of sums, multiples, powers, exp and log. None for anything else."""
    while forward != x:
        if forward.is_Add or forward.is_Mul:
            fixed, moving = forward.as_independent(x, as_Add=forward.is_Add)
            if moving == forward:
                return None
            forward, value = moving, value - fixed if forward.is_Add else value / fixed
        elif forward.func in (exp, log):
            forward, value = forward.args[0], log(value) if forward.func == exp else exp(value)
        elif (
            forward.is_Pow
            and not forward.exp.has(x)
            and (forward.base.is_positive or not forward.exp.is_Integer)
        ):
            forward, value = forward.base, value ** (1 / forward.exp)
        else:
            return None
    return value
