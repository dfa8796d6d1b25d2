"""Rational functions of atoms, for the coefficients of a certificate. The kernel checks what they give."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from flint import fmpq, fmpq_mpoly_ctx

from proofs.decide.context import Context
from proofs.decide.shapes import closed, polynomial
from proofs.kernel.build import Add, Mul, Ne, inv
from proofs.kernel.errors import TooLarge
from proofs.kernel.normal_form import normalise
from proofs.kernel.terms import Term

_MAX_ATOMS = 48
_MAX_TERMS = 200
_RING: Any = fmpq_mpoly_ctx.get(("x", _MAX_ATOMS), "lex")
_UNIT = _RING.constant(1)


@dataclass(frozen=True, eq=False)
class Ratio:
    """In lowest terms."""

    top: Any
    bottom: Any

    def __bool__(self) -> bool:
        return not self.top.is_zero()

    def __neg__(self) -> Ratio:
        return Ratio(-self.top, self.bottom)

    def __add__(self, other: Ratio) -> Ratio:
        if self.bottom == other.bottom:
            return _lowest(self.top + other.top, self.bottom)
        return _lowest(self.top * other.bottom + other.top * self.bottom, self.bottom * other.bottom)

    def __sub__(self, other: Ratio) -> Ratio:
        return self + -other

    def __mul__(self, other: Ratio) -> Ratio:
        return _lowest(self.top * other.top, self.bottom * other.bottom)

    def __truediv__(self, other: Ratio) -> Ratio:
        return _lowest(self.top * other.bottom, self.bottom * other.top)

    @property
    def is_a_number(self) -> bool:
        return bool(self.top.is_constant() and self.bottom.is_constant())


def _lowest(top: Any, bottom: Any) -> Ratio:
    if bottom.is_one():
        return Ratio(top, bottom)
    if len(top) + len(bottom) > _MAX_TERMS:
        raise TooLarge("a coefficient has too many terms")
    common = top.gcd(bottom) * bottom.leading_coefficient()
    return Ratio(top / common, bottom / common)


def number(value: Fraction | int) -> Ratio:
    return Ratio(_RING.constant(fmpq(value.numerator, value.denominator)), _UNIT)


NOTHING, UNIT = number(0), number(1)


class Field:
    """1/x is a quotient where x is known not to be 0, and otherwise an atom like any other."""

    def __init__(self) -> None:
        self.atoms: list[Term] = []
        self._values: dict[Term, Ratio] = {}

    def expect_roots(self, terms: Iterable[Term], context: Context) -> None:
        """Where both √T and T occur, T is the square of the other."""
        for root in closed(terms, "sqrt"):
            if root.args[0].op == "symbol" and context.holds(root.args[0] >= 0):
                value = self._of_atom(root, context)
                self._values.setdefault(root.args[0], value * value)

    def of(self, term: Term, context: Context) -> Ratio:
        parts = (self.product(c, monomial, context) for monomial, c in polynomial(term).items())
        return sum(parts, NOTHING)

    def product(self, scale: Fraction, atoms: Iterable[Term], context: Context) -> Ratio:
        value = number(scale)
        for atom in atoms:
            value *= self._of_atom(atom, context)
        return value

    def _of_atom(self, atom: Term, context: Context) -> Ratio:
        if atom not in self._values:
            divides = atom.op == "inv" and context.holds(Ne(atom.args[0], 0))
            if divides and (divisor := self.of(atom.args[0], context)):
                self._values[atom] = UNIT / divisor
            elif len(self.atoms) == _MAX_ATOMS:
                raise TooLarge("the coefficients have too many atoms")
            else:
                self._values[atom] = Ratio(_RING.gen(len(self.atoms)), _UNIT)
                self.atoms.append(atom)
        return self._values[atom]

    def term(self, value: Ratio) -> Term:
        scale, factors = value.bottom.factor()
        divisors = [inv(self._term(factor)) ** int(power) for factor, power in factors]
        return normalise(Mul(self._term(value.top / scale), *divisors))

    def factored(self, value: Ratio) -> Term:
        """As a product, which shows its sign best."""
        scale, factors = value.top.factor()
        parts = [self._term(factor) for factor, power in factors for _ in range(power)]
        return Mul(*parts, self.term(Ratio(_UNIT * scale, value.bottom)))

    def _term(self, element: Any) -> Term:
        def monomial(powers: Iterable[int]) -> list[Term]:
            return [atom for atom, power in zip(self.atoms, powers, strict=False) for _ in range(power)]

        terms = (Mul(Fraction(int(c.p), int(c.q)), *monomial(powers)) for powers, c in element.terms())
        return normalise(Add(*terms))

    def value_at(self, value: Ratio, point: Mapping[Term, Fraction]) -> float:
        """Raises ZeroDivisionError at a pole."""
        given = [point[atom] for atom in self.atoms] + [Fraction(0)] * (_MAX_ATOMS - len(self.atoms))
        exact = [fmpq(x.numerator, x.denominator) for x in given]
        return float(value.top(*exact) / value.bottom(*exact))


def added(total: dict[Any, Ratio], key: Any, value: Ratio) -> None:
    """Add to one coefficient of a sparse vector."""
    if result := total[key] + value if key in total else value:
        total[key] = result
    else:
        total.pop(key, None)
