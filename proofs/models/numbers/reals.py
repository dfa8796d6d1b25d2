"""Exact real numbers: rationals, and sums of products of powers of roots, exponentials, logarithms and π.

Two numbers are found equal only when their difference cancels, and unequal only when an interval
separates them. The functions here expect arguments inside their domains.
"""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from functools import cached_property, lru_cache
from hashlib import sha512
from math import floor, isqrt, prod
from typing import Any, Literal, TypeAlias

from flint import arb

from proofs.models.numbers import intervals
from proofs.models.numbers.intervals import Interval
from proofs.models.numbers.roots import Root
from proofs.models.numbers.truth import Undecided

MAX_BITS = 14_000  # Python refuses to print an integer of over 4300 digits
_PRECISIONS = (64, 512)
_MAX_PRODUCT_TERMS = 48
_MAX_TERMS = 3000
_MAX_ROOT_POWER = 100
_MAX_RECURRENCES = 300
_MAX_TEXT = 20_000
_SMALL_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31)

Rational: TypeAlias = int | Fraction
Number: TypeAlias = "int | Fraction | Irrational"
# A base stands for its argument and is multiplied out where it can be; a group never is.
_Kind = Literal["pi", "exp", "log", "sin", "arctan", "gamma", "measured", "base", "group", "root"]


class _Atom(str):
    """A factor that is not taken apart. Its text identifies it."""

    kind: _Kind
    argument: Any  # a Number, for a root its Root, and for a measured number its Interval


# Atoms in order, with their powers. Only a positive atom has a power that is not whole.
_Monomial = tuple[tuple[_Atom, Rational], ...]


class Irrational:
    """A number that is not known to be rational. `==` compares forms: use `sign` to compare values."""

    def __init__(self, terms: dict[_Monomial, Rational]) -> None:
        self.terms = terms

    def __add__(self, other: Number) -> Number:
        return _collect([*self.terms.items(), *_terms(other)])

    def __mul__(self, other: Number) -> Number:
        if not isinstance(other, Irrational):
            return _collect((monomial, c * other) for monomial, c in self.terms.items())
        smaller, larger = sorted((self, other), key=lambda number: len(number.terms))
        if len(smaller.terms) > 1 and len(smaller.terms) * len(larger.terms) > _MAX_PRODUCT_TERMS:
            return smaller * _single(_atom("group", larger), 1)
        pairs = [(a + b, c * d) for a, c in self.terms.items() for b, d in other.terms.items()]
        return _collect((m, c * d) for factors, c in pairs for m, d in _terms(_multiplied(factors)))

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Number:
        return self * -1

    def __sub__(self, other: Number) -> Number:
        return self + -other

    def __rsub__(self, other: Number) -> Number:
        return -self + other

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Irrational) and self.terms == other.terms

    def __hash__(self) -> int:
        return hash(self._text)

    def __float__(self) -> float:
        return intervals.as_float(enclosure(self, 2 * _PRECISIONS[0]))

    def __repr__(self) -> str:
        return self._text

    @cached_property
    def _text(self) -> str:
        return " + ".join(_written(m, self.terms[m]) for m in sorted(self.terms)).replace("+ -", "- ")


def bits(value: Rational) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def plain(value: Rational) -> Rational:
    """A whole Fraction as an int, which is far quicker. A number past the size limit is refused."""
    if bits(value) > MAX_BITS:
        raise Undecided(f"a number has more than {MAX_BITS} bits")
    return value.numerator if value.denominator == 1 else value


def total(values: Iterable[Number]) -> Number:
    rational: Rational = 0
    terms: list[tuple[_Monomial, Rational]] = []
    for value in values:
        if isinstance(value, Irrational):
            terms += value.terms.items()
        else:
            rational += value
            rational = rational if type(rational) is int else plain(rational)
    return _collect([*terms, ((), rational)]) if terms else rational


def sign(value: Number) -> int:
    if not isinstance(value, Irrational):
        return (value.numerator > 0) - (value.numerator < 0)
    for precision in _PRECISIONS:
        with suppress(Undecided):
            if side := intervals.sign(enclosure(value, precision)):
                return side
            if precision == _PRECISIONS[0] and _cancels(value):
                return 0
    raise Undecided("a number is too close to zero to call")


def power(base: Number, exponent: Rational) -> Number:
    """The base is positive, or else the exponent is whole and the base is not zero."""
    whole = exponent.denominator == 1
    if not isinstance(base, Irrational):
        if whole and (bits(base) - 1) * abs(exponent.numerator) < MAX_BITS // 2:
            return plain(Fraction(base) ** int(exponent))
        unit = -1 if base < 0 and exponent % 2 else 1
        return unit * _multiplied(
            (_atom("base", p), k * exponent) for p, k in _factors(-base if base < 0 else base)
        )
    (monomial, coefficient), *others = base.terms.items()
    if others or not (whole or _has_positive_factors(base)):
        return _multiplied([(_atom("base", base), exponent)])
    return power(coefficient, exponent) * _multiplied((atom, k * exponent) for atom, k in monomial)


def exp(value: Number) -> Number:
    result: Number = 1
    for monomial, coefficient in _terms(value):
        if len(monomial) == 1 and monomial[0][0].kind == "log" and monomial[0][1] == 1:
            result *= power(monomial[0][0].argument, coefficient)
        else:
            result *= _single(_atom("exp", _collect([(monomial, 1)])), coefficient)
    return result


def log(value: Number) -> Number:
    if not isinstance(value, Irrational):
        return _collect((((_atom("log", p), 1),), k) for p, k in _factors(value))
    if not _has_positive_factors(value):
        return _single(_atom("log", value), 1)
    ((monomial, coefficient),) = value.terms.items()
    return sum((k * _log_of(atom) for atom, k in monomial), log(coefficient))


def sine(value: Number) -> Number:
    quarter_turns = 2 * value * power(PI, -1)
    if type(quarter_turns) is int:
        return (0, 1, 0, -1)[quarter_turns % 4]
    return _single(_atom("sin", value), 1)


def arctan(value: Number) -> Number:
    if value in (0, 1, -1):
        return PI * value * Fraction(1, 4)
    return _single(_atom("arctan", value), 1)


def gamma(value: Number) -> Number:
    """A rational is brought into (0, 1] by Γ(x + 1) = x Γ(x)."""
    if isinstance(value, Irrational) or value > _MAX_RECURRENCES:
        return _single(_atom("gamma", value), 1)
    steps = -floor(-value) - 1
    least = plain(value - steps)
    known: dict[Rational, Number] = {1: 1, Fraction(1, 2): power(PI, Fraction(1, 2))}
    rising = plain(prod((least + k for k in range(steps)), start=Fraction(1)))
    return total([(known.get(least) or _single(_atom("gamma", least), 1)) * rising])


def measured(interval: Interval, identity: str) -> Number:
    """A number of which only bounds are known. Two are the same only if their identities are."""
    atom = _Atom(f"measured {sha512(identity.encode()).hexdigest()}")
    atom.kind, atom.argument = "measured", interval
    return _single(atom, 1)


def algebraic(root: Root) -> Number:
    return _multiplied([(_atom("root", root), 1)])


def enclosure(value: Number, precision: int) -> Interval:
    result = intervals.rational(0, precision)
    for monomial, coefficient in _terms(value):
        term = intervals.rational(coefficient, precision)
        for atom, exponent in monomial:
            term = intervals.multiply(term, _enclose_power(atom, exponent, precision), precision)
        result = intervals.add(result, term, precision)
    return result


@lru_cache(maxsize=1 << 12)
def _enclose_power(atom: _Atom, exponent: Rational, precision: int) -> Interval:
    if atom.kind == "exp":
        return intervals.exp(enclosure(atom.argument * exponent, precision), precision)
    if exponent != 1:
        return intervals.power(_enclose_power(atom, 1, precision), exponent, precision)
    if atom.kind == "pi":
        return intervals.pi(precision)
    if atom.kind == "root":
        low, high = (intervals.rational(end, precision) for end in atom.argument.bounds(precision))
        return low[0], high[1]
    if atom.kind == "measured":
        bounds: Interval = atom.argument
        return bounds
    inner = enclosure(atom.argument, precision)
    if atom.kind in ("arctan", "gamma"):
        return intervals.by_balls(arb.atan if atom.kind == "arctan" else arb.gamma, inner, precision)
    if atom.kind == "sin":
        return intervals.sine(inner, precision)
    return intervals.log(inner, precision) if atom.kind == "log" else inner


def _cancels(value: Number) -> bool:
    """Whether nothing is left once the denominators, which are not zero, are cleared."""
    for _ in range(4):
        divisors = [(k, a) for m, _ in _terms(value) for a, k in m if k < 0 and a.kind in ("base", "root")]
        if not divisors:
            break
        exponent, atom = min(divisors)
        value *= _single(atom, -floor(exponent))
    return value == 0


def _multiplied(factors: Iterable[tuple[_Atom, Rational]]) -> Number:
    """The product of powers of atoms, with small whole powers of bases multiplied out."""
    powers: dict[_Atom, Rational] = {}
    for atom, exponent in factors:
        powers[atom] = powers[atom] + exponent if atom in powers else exponent
    outside: list[Number] = []
    for atom, exponent in powers.items():
        if atom.kind == "root" and len(atom.argument.coefficients) - 1 <= exponent <= _MAX_ROOT_POWER:
            outside.append(
                _collect((((atom, k),) if k else (), c) for k, c in enumerate(atom.argument.power(exponent)))
            )
            powers[atom] = 0
        if atom.kind != "base" or not (whole := floor(exponent)):
            continue
        if isinstance(atom.argument, Irrational):
            if 0 < whole <= 4:
                outside += [atom.argument] * whole
                powers[atom] -= whole
        elif bits(atom.argument) * abs(whole) < MAX_BITS // 4:
            outside.append(Fraction(atom.argument) ** whole)
            powers[atom] -= whole
    monomial = tuple(sorted((atom, plain(exponent)) for atom, exponent in powers.items() if exponent))
    return prod(outside, start=_collect([(monomial, 1)]))


def _has_positive_factors(value: Irrational) -> bool:
    (monomial, coefficient), *others = value.terms.items()
    positive = (a.kind in ("pi", "exp") or k.denominator != 1 for a, k in monomial)
    return not others and coefficient > 0 and all(positive)


def _log_of(atom: _Atom) -> Number:
    if atom.kind == "pi":
        return _single(_atom("log", PI), 1)
    argument: Number = atom.argument
    return argument if atom.kind == "exp" else log(argument)


def _factors(value: Rational) -> list[tuple[int, int]]:
    """Whole numbers above 1, and the powers of them whose product is a positive rational."""
    found = []
    for rest, direction in ((value.numerator, 1), (value.denominator, -1)):
        for prime in _SMALL_PRIMES:
            count = 0
            while rest % prime == 0:
                rest, count = rest // prime, count + 1
            if count:
                found.append((prime, direction * count))
        if rest > 1:
            root = isqrt(rest)
            found.append((root, 2 * direction) if root * root == rest else (rest, direction))
    return found


def _terms(value: Number) -> Iterable[tuple[_Monomial, Rational]]:
    return value.terms.items() if isinstance(value, Irrational) else [((), value)] if value else []


def _collect(terms: Iterable[tuple[_Monomial, Rational]]) -> Number:
    totals: dict[_Monomial, Rational] = {}
    for monomial, coefficient in terms:
        totals[monomial] = plain(totals[monomial] + coefficient) if monomial in totals else coefficient
    kept = {monomial: plain(weight) for monomial, weight in totals.items() if weight}
    if len(kept) > _MAX_TERMS:
        raise Undecided("a number has too many terms")
    return Irrational(kept) if any(kept) else kept.get((), 0)


def _single(atom: _Atom, exponent: Rational) -> Irrational:
    return Irrational({((atom, exponent),): 1})


def _atom(kind: _Kind, argument: Number | Root) -> _Atom:
    form = {"pi": "π", "base": "({})", "group": "[{}]", "root": "{}"}.get(kind, kind + "({})")
    atom = _Atom("e" if (kind, argument) == ("exp", 1) else form.format(argument))
    if len(atom) > _MAX_TEXT:
        raise Undecided("a number is too long to write down")
    atom.kind, atom.argument = kind, argument
    return atom


def _written(monomial: _Monomial, coefficient: Rational) -> str:
    factors = [
        a if k == 1 else f"sqrt{a}" if 2 * k == 1 and a.kind == "base" else f"{a}^({k})" for a, k in monomial
    ]
    if abs(coefficient) != 1 or not factors:
        factors.insert(0, str(abs(coefficient)))
    return "-" * (coefficient < 0) + "*".join(factors)


PI = _single(_atom("pi", 0), 1)
