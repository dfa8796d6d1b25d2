"""The values that one unknown may take, as its simplest constraints say, and those that are worth trying."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from math import ceil, floor, inf

import numpy as np

from proofs.models.numbers.reals import Rational, plain
from proofs.models.unrolled.graph import Node
from proofs.models.unrolled.running import Floats, as_float


def numbers(text: str) -> list[Rational]:
    return [plain(Fraction(word)) for word in text.split()]


_PLAIN = numbers("1 0 -1 2 1/2 -2 3 -1/2 1/4 3/2 -3 4 3/4 5 1/10 -1/4 10 -3/2 9/10 7/3 -5 13/10 -7/10 -10")
_SHARES = numbers("1/2 1/4 3/4 1/10 9/10 1/3 2/3 1/5 3/5 1/100 99/100")
_MAGNITUDES = numbers("6 8 20 50 100 1e3 1e4 1e6 1e9 1e15 0.05 0.01 1e-3 1e-4 1e-6 1e-9 1e-12")
_SMALL = numbers("0.1 0.01 1e-3 1e-6 1e-9")


@dataclass(frozen=True)
class Domain:
    is_whole: bool = False
    low: Rational | None = None
    high: Rational | None = None
    excluded: tuple[Rational, ...] = ()
    choices: tuple[Rational, ...] | None = None

    @property
    def is_continuous(self) -> bool:
        return not self.is_whole and self.choices is None

    @property
    def is_bounded(self) -> bool:
        return self.low is not None or self.high is not None

    def __contains__(self, value: Rational) -> bool:
        return (
            (self.low is None or self.low <= value)
            and (self.high is None or value <= self.high)
            and value not in self.excluded
            and (self.choices is None or value in self.choices)
            and (value.denominator == 1 or not self.is_whole)
        )

    def __and__(self, other: Domain) -> Domain:
        lows, highs = (
            [x for x in ends if x is not None] for ends in ((self.low, other.low), (self.high, other.high))
        )
        choices = self.choices if other.choices is None else tuple(x for x in other.choices if x in self)
        excluded = self.excluded + other.excluded
        return Domain(self.is_whole, max(lows, default=None), min(highs, default=None), excluded, choices)

    @cached_property
    def ends(self) -> tuple[float, float]:
        return -inf if self.low is None else as_float(self.low), inf if self.high is None else as_float(
            self.high
        )

    def snap(self, values: Floats) -> Floats:
        """The nearest allowed values, or NaN for those that land on an excluded one."""
        values = np.minimum(np.maximum(values, self.ends[0]), self.ends[1])
        if self.choices:
            choices = np.array([*map(as_float, self.choices)])
            values = choices[np.abs(values[..., None] - choices).argmin(axis=-1)]
        elif self.is_whole:
            values = np.rint(values)
            values = values + (values < self.ends[0]) - (values > self.ends[1])
        for value in self.excluded:
            values = np.where(values == as_float(value), np.nan, values)
        return values


@lru_cache(maxsize=1 << 10)
def pool(domain: Domain, landmarks: tuple[Rational, ...] | None = None) -> Floats:
    """Values to try, plain ones first. With the statement's own numbers as landmarks, extreme ones too."""
    low, high = domain.low, domain.high
    values = [*(domain.choices or ()), *_PLAIN[:7], *[end for end in (low, high) if end is not None]]
    if low is not None and high is not None:
        values += [low + share * (high - low) for share in _SHARES]
    steps = [step for step in _PLAIN if step > 0]
    values += _PLAIN[7:]
    if landmarks is not None:
        steps += _MAGNITUDES
        near = [x + side * gap for x in (1, *landmarks) for gap in (0, 1, *_SMALL) for side in (1, -1)]
        far = [y for x in landmarks if x for y in (2 * x, x * x + 1, 1 / Fraction(x), 1 / Fraction(2 * x))]
        values += [side * x for x in (*_MAGNITUDES, *landmarks, *far) for side in (1, -1)] + near
    for end, side in ((low, 1), (high, -1)):
        values += [] if end is None else [end + side * step for step in steps]
    if domain.is_whole:
        values += [] if landmarks is None else [(low or 0) + step for step in range(-12, 48)]
        values = [rounded(value) for value in values for rounded in (floor, ceil)]
    return np.array([as_float(value) for value in dict.fromkeys(values) if value in domain])


def restriction(formula: Node) -> tuple[int, Domain] | None:
    """The unknown and its domain, if the formula is a bound, an excluded value or a finite set."""
    is_negated = formula.op == "not"
    atom = formula.args[0] if is_negated else formula
    if is_negated and atom.op == "and" and all(part.op == "not" for part in atom.args):
        options = [restriction(part.args[0]) for part in atom.args]
        choices = [option[1].choices for option in options if option and option[1].choices]
        if options[0] and len(choices) == len(options) and atom.support.bit_count() == 1:
            return options[0][0], Domain(choices=sum(choices, ()))
    if atom.op not in ("le", "eq"):
        return None
    (side,) = atom.args
    (constant, weights), terms = (side.data, side.args) if side.op == "add" else ((0, (1,)), (side,))
    if len(terms) != 1 or terms[0].op != "unknown":
        return None
    value = plain(-Fraction(constant) / weights[0])
    domain = Domain(excluded=(value,) if is_negated else ())
    if atom.op == "eq":
        return terms[0].data, domain if is_negated else Domain(choices=(value,))
    is_upper = (weights[0] > 0) != is_negated
    return terms[0].data, replace(domain, high=value) if is_upper else replace(domain, low=value)
