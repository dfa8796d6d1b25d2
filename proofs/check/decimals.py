"""Decimals that are rounded, which an exact reading would call false."""

from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from math import isclose

from proofs.decide import Decision
from proofs.decide.shapes import mentions
from proofs.kernel.terms import Term, make
from proofs.models import Instance, Undecided, Undefined, evaluate
from proofs.notation import log
from proofs.notation.patterns import subterms
from proofs.reader.elaborate.problems import Problem
from proofs.reader.resolve.forms import Apply, Compare, Form, Neg, Num
from proofs.reader.scope.entries import Topic
from proofs.reader.scope.outline import Role

_MAX_ROUNDED_PLACES = 12  # nobody rounds to more; such a decimal is meant as it stands
_OTHER_BASES = (2, 10)
_ROUGHLY = Fraction(1, 10)
_NEARLY = Fraction(1, 50)  # for a decimal with three digits or more


@dataclass(frozen=True)
class Rounding:
    """`claim` says that the decimal is the other side correctly rounded, and `holds` whether it does."""

    claim: Term
    holds: bool
    places: int


def is_of_numbers(problem: Problem) -> bool:
    return not problem.conclusion.free and problem.conclusion.op == "eq"


def _literal(form: Form) -> Num | None:
    inner = form.operand if isinstance(form, Neg) else form
    return inner if isinstance(inner, Num) else None


def rounding(problem: Problem) -> Rounding | None:
    """For an equation of numbers alone, of which one side is a decimal."""
    if not is_of_numbers(problem) or not isinstance(problem.form, Compare) or _is_said_to_be_exact(problem):
        return None
    is_approximate = problem.sides.sign == r"\approx"
    literals = [literal for side in problem.form.parts if (literal := _literal(side))]
    places = min((literal.places for literal in literals if literal.places or is_approximate), default=None)
    if places is None:
        return None
    left, right = problem.conclusion.args
    claim = abs(left - right) <= Fraction(1, 2 * 10**places)
    try:
        statement = problem.translator.symbols.statement([], claim)
        is_exact = evaluate(problem.conclusion, statement, Instance()) is True
        holds = evaluate(claim, statement, Instance()) is True
    except (Undefined, Undecided):
        return None
    return None if is_exact and not is_approximate else Rounding(claim, holds, places)


def may_be_rounded(problem: Problem, failure: Decision) -> bool:
    """Whether the sides differ by no more than the rounding of the step's decimals could explain."""
    decimals = [
        part
        for part in problem.form.walk()
        if isinstance(part, Num) and 0 < part.places <= _MAX_ROUNDED_PLACES
    ]
    is_approximate = problem.sides.sign == r"\approx"
    found = failure.failure
    if (
        is_of_numbers(problem)
        and (sides := sides_in_floats(failure))
        and _is_loosely_written(problem, *sides)
    ):
        return True
    if found is None or found.left is None or not (decimals or is_approximate):
        return is_approximate
    left, right = float(found.left), float(found.right)
    size, gap = max(abs(left), abs(right)), abs(left - right)
    places = [literal.places for side in problem.form.parts if (literal := _literal(side))]
    if is_approximate and is_of_numbers(problem) and places and size * 10 ** places[0] >= 100:
        return gap <= _NEARLY * size
    if is_approximate:
        has_two_digits = any(n.value * 10**n.places >= 10 for n in map(_literal, problem.form.parts) if n)
        return gap <= _ROUGHLY * size or (size < _ROUGHLY and not has_two_digits)
    if (
        is_of_numbers(problem)
        and all(decimal.places == 1 for decimal in decimals)
        and _is_plain(problem.conclusion)
    ):
        return gap < Fraction(1, 10) and any(map(_literal, problem.form.parts))
    error = sum(
        Fraction(1, 10**decimal.places) / decimal.value
        for decimal in decimals
        if decimal.places > 1 and decimal.value
    )
    is_inexact = not _is_plain(problem.conclusion)
    return 0 < gap <= max(error, _ROUGHLY * is_inexact / 2) * size


def sides_in_floats(failure: Decision) -> tuple[float, float] | None:
    with suppress(OverflowError):
        if (found := failure.failure) and found.left is not None:
            return float(found.left), float(found.right)
    return None


def _is_loosely_written(problem: Problem, left: float, right: float) -> bool:
    """A percentage, or a count that is rounded to a whole number, as in 50000/128 = 391 batches."""
    if r"\%" in problem.claim.text:
        return is_a_percentage(left, right)
    is_a_count = (last := _literal(problem.form.parts[1])) is not None and not last.places
    is_a_count &= abs(right) >= (10 if problem.claim.role is Role.STEP else 2)
    return is_a_count and 0 < abs(left - right) < 1 and not _is_said_to_be_exact(problem)


def is_a_percentage(left: float, right: float) -> bool:
    """Whether one side has lost its sign, as in 7.5 + 2 = 9.5%."""
    return any(isclose(a, 100 * b, rel_tol=_NEARLY) for a, b in ((left, right), (right, left)))


def may_be_in_another_base(problem: Problem) -> bool:
    """Whether an equation of numbers holds, to its decimals, with its logs in base 2 or 10."""
    names = {part.name for part in problem.form.walk() if isinstance(part, Apply)}
    has_a_base = Topic.LOGARITHM in problem.claim.view.conventions
    if not is_of_numbers(problem) or "log" not in names or has_a_base:
        return False
    places = [part.places for part in problem.form.walk() if isinstance(part, Num) and part.places]
    tolerance = Fraction(1, 10 ** min(places, default=_MAX_ROUNDED_PLACES))
    for base in _OTHER_BASES:
        left, right = (_in_base(side, base) for side in problem.conclusion.args)
        is_close = abs(left - right) <= tolerance
        with suppress(Undefined, Undecided):
            if evaluate(is_close, problem.translator.symbols.statement([], is_close), Instance()) is True:
                return True
    return False


def _in_base(term: Term, base: int) -> Term:
    if not mentions(term, "log"):
        return term
    rebuilt = make(term.op, term.data, *(_in_base(part, base) for part in term.args))
    return rebuilt / log(base) if term.op == "log" else rebuilt


def _is_plain(term: Term) -> bool:
    return not any(part.op in ("exp", "log", "sqrt", "pi") for part in subterms(term))


def _is_said_to_be_exact(problem: Problem) -> bool:
    return problem.claim.is_exact and problem.sides.sign == "="
