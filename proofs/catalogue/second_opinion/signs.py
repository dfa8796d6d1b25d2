"""The sign of a sympy expression, given the signs of some others."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache, reduce
from typing import Any, Self

import sympy
from sympy import Add, Mul, exp, log

Expr = Any
Signs = frozenset[int]  # those of -1, 0 and 1 that a value may have

NEGATIVE, ZERO, POSITIVE = (frozenset([sign]) for sign in (-1, 0, 1))
ANY = NEGATIVE | ZERO | POSITIVE

# Cases share most of their expressions, and many of their facts.
_remembered = lru_cache(maxsize=1 << 13)
_expand, _factor = _remembered(sympy.expand), _remembered(sympy.factor)


def times(left: Signs, right: Signs) -> Signs:
    return frozenset(a * b for a in left for b in right)


def _plus(left: Signs, right: Signs) -> Signs:
    return frozenset(s for a in left for b in right for s in (ANY if a * b < 0 else [a or b]))


@_remembered
def _monic(expr: Expr) -> tuple[Expr, Signs]:
    """One form for all the rational multiples of an expression, and the sign of this multiple."""
    _, plain = _expand(expr).as_content_primitive()
    return (-plain, NEGATIVE) if plain.could_extract_minus_sign() else (plain, POSITIVE)


@_remembered
def _of_number(number: Expr) -> Signs:
    """No sign at all if the number is undefined or not real."""
    value = number if number.is_Rational else number.evalf(40)
    if not value.is_extended_real:
        return frozenset()
    if number.is_Rational or abs(value) > 1e-25:
        return frozenset([int(sympy.sign(value))])
    return ZERO if _expand(number.as_numer_denom()[0]) == 0 or number.equals(0) else ANY


@_remembered
def _slope(expr: Expr) -> Expr | None:
    """That of a straight line in one symbol."""
    if len(expr.free_symbols) != 1:
        return None
    slope = expr.coeff(symbol := next(iter(expr.free_symbols)))
    return slope if slope.is_Rational and (expr - slope * symbol).is_number else None


def _are_alike(expr: Expr, other: Expr) -> bool:
    """Whether it is worth expanding one to compare them, which is slow where roots are nested."""
    return expr.free_symbols == other.free_symbols and _has_roots(expr) == _has_roots(other)


@_remembered
def _has_roots(expr: Expr) -> bool:
    return any(not (power.exp.is_Integer or power.is_number) for power in expr.atoms(sympy.Pow))


@dataclass(frozen=True)
class Known:
    """Signs that expressions are known to have."""

    facts: Mapping[Expr, Signs] = field(default_factory=dict)

    def __hash__(self) -> int:
        return hash(frozenset(self.facts.items()))

    def given(self, expr: Expr, signs: Signs) -> Self:
        core, sign = self.core(expr)
        plain, flip = _monic(core)
        signs = times(signs, times(sign, flip)) & self.facts.get(plain, ANY)
        return type(self)({**self.facts, plain: signs})

    def without(self, symbol: Expr) -> Self:
        return type(self)({expr: signs for expr, signs in self.facts.items() if not expr.has(symbol)})

    def signs(self, expr: Expr) -> Signs:
        if len(evident := self.evident(expr)) <= 1:
            return evident
        core, sign = self.core(expr)
        return evident & times(sign, self.evident(core))

    @_remembered
    def evident(self, expr: Expr) -> Signs:
        """The signs that follow from the facts and the form of the expression, without rewriting it."""
        if expr.is_number:
            return _of_number(expr)
        if expr.is_Symbol and expr.is_positive:
            return POSITIVE
        found = ANY
        if expr.is_Mul:
            return reduce(times, map(self.evident, expr.args))
        if expr.is_Pow:
            base = self.evident(expr.base) - (ZERO if expr.exp.is_negative else set())
            return base if expr.exp.is_odd else times(base, base) - NEGATIVE
        if isinstance(expr, exp):
            return POSITIVE
        if expr.is_Add:
            found = reduce(_plus, map(self.evident, expr.args))
        if len(found) > 1 and self.facts:
            found &= self._by_interval(expr)
        if len(found) > 1 and any(_are_alike(expr, fact) for fact in self.facts):
            plain, flip = _monic(expr)
            found &= times(flip, self.facts.get(plain, ANY))
        return found

    def interval(self, symbol: Expr) -> tuple[Expr, Expr]:
        """The numbers between which the facts keep a symbol."""
        lows, highs = [-sympy.oo], [sympy.oo]
        for expr, signs in self.facts.items():
            if (slope := _slope(expr)) and expr.has(symbol):
                root, side = -expr.xreplace({symbol: 0}) / slope, times(signs, _of_number(slope))
                lows += [root] * (-1 not in side)
                highs += [root] * (1 not in side)
        return max(lows), min(highs)

    def _by_interval(self, expr: Expr) -> Signs:
        """A straight line has the signs of its two ends."""
        if not _slope(expr):
            return ANY
        (symbol,) = expr.free_symbols
        ends = {s for end in self.interval(symbol) for s in _of_number(expr.xreplace({symbol: end}))}
        return frozenset(range(min(ends), max(ends) + 1)) if ends else ANY

    @_remembered
    def core(self, expr: Expr) -> tuple[Expr, Signs]:
        """A simpler expression that has the same sign, or (NEGATIVE) the opposite one."""
        top, bottom = self.tidy(expr).as_numer_denom()
        if (logs := self._as_logs(top)) is not None:
            top = logs
        elif _expand(top) == 0:
            return sympy.S.Zero, POSITIVE
        kept, sign = [], POSITIVE
        for whole, power in ((top, 1), (bottom, -1)):
            for factor in Mul.make_args(whole if self._is_strict(whole) else _factor(whole)):
                if self._is_strict(factor):
                    sign = times(sign, self.evident(factor))
                else:
                    kept.append(factor**power)
        return Mul(*kept), sign

    def _is_strict(self, expr: Expr) -> bool:
        return self.evident(expr) in (POSITIVE, NEGATIVE)

    def _as_logs(self, difference: Expr) -> Expr | None:
        """log a − log b for a − b, where both are positive and exponentials make that simpler."""
        if not difference.has(exp):
            return None
        constant, rest = difference.as_coeff_Mul()
        sums = (factor for term in rest.args for factor in Mul.make_args(term) if factor.is_Add)
        if not rest.is_Add or len(rest.args) != 2 or any(inner.has(exp) for inner in sums):
            return None
        terms = {self.evident(constant * term): constant * term for term in rest.args}
        if terms.keys() != {POSITIVE, NEGATIVE}:
            return None
        return self._log(terms[POSITIVE]) - self._log(-terms[NEGATIVE])

    def tidy(self, expr: Expr) -> Expr:
        """The same value, with roots and logs split over the factors that are known to be positive."""
        if not expr.args:
            return expr
        parts = [self.tidy(part) for part in expr.args]
        if isinstance(expr, log):
            return self._log(parts[0])
        if expr.is_Pow and not parts[1].is_integer:
            return Mul(*[base ** (power * parts[1]) for base, power in self._positive_factors(parts[0])])
        if isinstance(expr, exp) and parts[0].has(log):
            powers = Mul(*map(exp, Add.make_args(sympy.expand_mul(parts[0]))))
            return powers if powers.has(log) else self.tidy(powers)
        return expr if parts == [*expr.args] else expr.func(*parts)

    def _log(self, value: Expr) -> Expr:
        return Add(*[power * log(base) for base, power in self._positive_factors(value)])

    def _positive_factors(self, value: Expr) -> list[tuple[Expr, Expr]]:
        """Bases and exponents whose product is the value; the value itself if some base has no known sign."""
        found, sign = [], POSITIVE
        for part in Mul.make_args(value):
            for factor in Mul.make_args(part if part.is_number or part.has(exp) else _factor(part)):
                if not self._is_strict((pair := factor.as_base_exp())[0]):
                    return [(value, 1)]
                base, power = pair
                sign = times(sign, self.evident(factor))
                base = base if self.evident(base) == POSITIVE else -base
                primes = sympy.factorrat(base) if base.is_Rational else {base: 1}
                found += [(sympy.S(prime), count * power) for prime, count in primes.items()]
        return found if sign == POSITIVE else [(value, 1)]
