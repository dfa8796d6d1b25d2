"""The simple inequalities, such as λ > 0, without which a statement's integrals and series have no value."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import cycle

from proofs.decide.shapes import closed, polynomial
from proofs.kernel.binding import fresh, instantiate
from proofs.kernel.build import And, Mul
from proofs.kernel.normal_form import normalise
from proofs.kernel.polynomial import as_sum, order
from proofs.kernel.sorts import INT, REAL
from proofs.kernel.terms import BINDERS, Term
from proofs.models.evaluation.evaluator import Evaluator
from proofs.models.evaluation.structure import has_analysis
from proofs.models.numbers.reals import Rational
from proofs.models.numbers.truth import FALSE, TRUE, Diverges, NoValue
from proofs.notation.calculus import Limit
from proofs.notation.patterns import subterms
from proofs.notation.templates import is_templated

_STARTS: tuple[tuple[Rational, ...], ...] = (
    (3, 4, 5),
    (Fraction(1, 2), Fraction(1, 3), Fraction(1, 4)),
    (5, Fraction(1, 2)),
    (Fraction(1, 2), 5),
    (-2, -3),
)
_OTHERS: tuple[Rational, ...] = (-3, -1, Fraction(-1, 2), 0, Fraction(1, 2), 1, 2, 7)
_MAX_SYMBOLS = 6
_WORK = 20_000
Point = Mapping[Term, Rational]


def candidates(
    term: Term, moving: frozenset[Term] = frozenset(), found: dict[Term, None] | None = None
) -> list[Term]:
    """Signs of rates and of Γ's arguments, and bounds on powers and ratios, in the term's own symbols."""
    found = {} if found is None else found
    if term.op in ("integral", "limit", "sum") and (moving or has_analysis(term)):
        variable = fresh(term.data[1])
        body, *ends = instantiate(term, variable)
        found |= dict.fromkeys(_of_a_body(normalise(body), variable, moving | {variable}))
        found |= {
            end > 0: None for end in ends if end.sort is REAL and end.free and moving.isdisjoint(end.free)
        }
        candidates(body, moving | {variable}, found)
    elif term.op not in BINDERS or term.op == "derivative":
        for part in instantiate(term, term.args[1])[:1] if term.op == "derivative" else term.args:
            if moving or has_analysis(part):
                candidates(part, moving, found)
    return [formula for formula in found if formula.free]


def _of_a_body(body: Term, x: Term, moving: frozenset[Term]) -> Iterator[Term]:
    yield from (atom.args[0] > 0 for atom in closed([body], "gamma") if moving.isdisjoint(atom.free))
    for monomial in polynomial(body):
        own = [atom for atom in monomial if x in atom.free]
        rates: dict[tuple[Term, ...], dict[tuple[Term, ...], Fraction]] = {}
        exponent = normalise(sum((atom.args[0] for atom in own if atom.op == "exp"), x - x))
        for part, weight in polynomial(exponent).items():
            growth = tuple(atom for atom in part if not moving.isdisjoint(atom.free))
            rates.setdefault(growth, {})[tuple(atom for atom in part if atom not in growth)] = weight
        for rate in (as_sum(rate) for growth, rate in rates.items() if growth):
            yield from (normalise(-rate) > 0, rate > 0)
        for base, power in (atom.args for atom in own if atom.op == "pow"):
            if moving.isdisjoint(base.free):
                yield abs(base) < 1
            elif moving.isdisjoint(power.free):
                total = normalise(power + 1 + (own.count(x) if base is x else 0))
                yield from (total > 0, normalise(-total) > 0)
        for divisor in (atom.args[0] for atom in own if atom.op == "inv" and atom.args[0].op == "pow"):
            base, power = divisor.args
            if moving.isdisjoint(base.free) != moving.isdisjoint(power.free):
                yield from (abs(base) > 1,) if x in power.free else (power > 1, power < 1)


def _value(formula: Term, point: Point) -> object:
    evaluator = Evaluator({})
    evaluator.values, evaluator.work_limit = dict(point), _WORK
    return evaluator.value(formula)


def _has_a_value(formula: Term, point: Point) -> bool:
    with suppress(NoValue):
        _value(formula, point)
        return True
    return False


def _points(symbols: Sequence[Term]) -> Iterator[Point]:
    for start in _STARTS:
        yield {
            s: 2 + k if s.sort is INT else value for k, (s, value) in enumerate(zip(symbols, cycle(start)))
        }


def _explicit_parts(formula: Term) -> list[Term]:
    parts = closed([formula], "integral", "limit", "derivative")
    return [part for part in parts if has_analysis(part) and all(s.sort in (INT, REAL) for s in part.free)]


@lru_cache(maxsize=1 << 9)
def is_needed(condition: Term, formula: Term) -> bool:
    """Whether its integrals and limits have values at one point, but at none nearby that breaks it."""
    explicit = [part for part in _explicit_parts(formula) if not part.free.isdisjoint(condition.free)]
    whole = Mul(*explicit, *(part for part in closed([formula], "inv") if part.free <= condition.free))
    symbols = sorted(whole.free, key=order)
    if not explicit or len(symbols) > _MAX_SYMBOLS or not condition.free <= whole.free:
        return False
    start = next((point for point in _points(symbols) if _has_a_value(whole, point)), None)
    if start is None or not _has_a_value(condition, start) or _value(condition, start) is not TRUE:
        return False
    moves = ((s, value) for s in symbols if s in condition.free for value in _OTHERS)
    points = [{**start, s: value} for s, value in moves if s.sort is REAL or type(value) is int]
    # Two ends may be able to pass a pole only together.
    points.append({s: -value if s.sort is REAL else value for s, value in start.items()})
    breaking = [p for p in points if _has_a_value(condition, p) and _value(condition, p) is FALSE]
    return bool(breaking) and not any(_has_a_value(whole, point) for point in breaking)


def diverges(formula: Term, conditions: Sequence[Term]) -> bool:
    """Whether one of its integrals or series is infinite at each point tried that meets the conditions."""
    for part in _explicit_parts(formula):
        known = And(
            *(c for c in conditions if all(s.sort in (INT, REAL) for s in c.free) and not has_analysis(c))
        )
        symbols = sorted(part.free | known.free, key=order)
        points = [p for p in _points(symbols) if _has_a_value(known, p) and _value(known, p) is TRUE]
        if points and all(_is_infinite(part, point) for point in points):
            return True
    return False


def _is_infinite(term: Term, point: Point) -> bool:
    """A defined density may be meant to be 0 off some range, unless it dies away by itself."""
    try:
        _value(term, point)
    except Diverges:
        is_defined = any(part.op == "named" and not is_templated(part) for part in subterms(term))
        return (
            term.op != "integral" or not is_defined or all(_dies_away(term, side, point) for side in (1, -1))
        )
    except NoValue:
        return False
    return False


def _dies_away(integral: Term, side: int, point: Point) -> bool:
    height = Limit(lambda x: instantiate(integral, x)[0], side=side)
    return _has_a_value(height, point) and _value(height, point) == 0
