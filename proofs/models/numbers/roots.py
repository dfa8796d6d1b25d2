"""A real root of a polynomial with rational coefficients, fixed by an interval in which the sign changes."""

from dataclasses import dataclass
from fractions import Fraction
from functools import reduce

from proofs.models.numbers.truth import Undecided


@dataclass(frozen=True)
class Root:
    """The root that bisection of the interval closes in on. Coefficients start with the constant."""

    coefficients: tuple[Fraction, ...]
    low: Fraction
    high: Fraction

    def __post_init__(self) -> None:
        if not self.coefficients[-1] or self._at(self.low) * self._at(self.high) >= 0:
            raise Undecided("the polynomial does not change sign in the interval")

    def __str__(self) -> str:
        terms = [
            f"{'' if c == 1 else '-' if c == -1 else c}u{f'^{k}' * (k > 1)}" if k else str(c)
            for k, c in enumerate(self.coefficients)
            if c
        ]
        return f"root({' + '.join(terms[::-1]).replace('+ -', '- ')}, {self.low} < u < {self.high})"

    def _at(self, point: Fraction) -> Fraction:
        return reduce(lambda value, coefficient: value * point + coefficient, self.coefficients[::-1])

    def bounds(self, bits: int) -> tuple[Fraction, Fraction]:
        low, high, is_rising = self.low, self.high, self._at(self.high) > 0
        for _ in range(bits):
            middle = (low + high) / 2
            low, high = (low, middle) if (self._at(middle) > 0) == is_rising else (middle, high)
        return low, high

    def power(self, exponent: int) -> list[Fraction]:
        """The coefficients of a polynomial of lower degree that has the same value as the power."""
        *lower, leading = self.coefficients
        remainder = [Fraction(k == 0) for k in range(len(lower))]
        for _ in range(exponent):
            top = remainder[-1] / leading
            remainder = [r - top * c for r, c in zip([Fraction(0), *remainder[:-1]], lower, strict=True)]
        return remainder
