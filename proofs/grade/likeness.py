"""Whether two formulas say the same in other arrangements.

All true formulas about the same thing are equal, so no proof can tell an answer from a step on the way to it.
These comparisons are weaker than equality on purpose. They decide no step's truth.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields, replace
from enum import IntEnum
from fractions import Fraction
from math import prod
from typing import NamedTuple

from proofs.reader.resolve.forms import (
    Add,
    Analytic,
    Apply,
    Differential,
    Divide,
    Form,
    Inner,
    Key,
    Moment,
    Neg,
    Norm,
    Num,
    Over,
    Power,
    Ref,
    Span,
    Times,
    Transpose,
    letter_of,
    number,
    plain,
    replaced,
)
from proofs.reader.resolve.letters import INDEX_LETTERS
from proofs.reader.scope.entries import Definition

_MAX_TERMS = 200  # past that, a product of sums is left as it is
_MAX_DEPTH = 12  # of definitions inside each other
_ANY_INDEX = plain("·")


class Freedom(IntEnum):
    """What may differ. Each allows all that the ones before do."""

    TERMS = 0  # the order of a sum
    FACTORS = 1  # the order of a product, transposes, and the letters of indices
    BRACKETS = 2  # brackets and sums are multiplied out, but like terms are not collected
    ALGEBRA = 3  # they are collected, and whole powers are multiplied out


class Term(NamedTuple):
    """Each factor is spelled out, and has its power."""

    factors: tuple[tuple[str, Fraction], ...]
    coefficient: Fraction


Terms = tuple[Term, ...]
_ONE = Fraction(1)


def written_out(form: Form, definitions: Callable[[Key], Definition | None], depth: int = 0) -> Form:
    """With the definitions put in, and f′(x) as a derivative of f(x)."""
    if isinstance(form, Ref) and depth < _MAX_DEPTH:
        if form.primes and len(form.arguments) == 1 and isinstance(variable := form.arguments[0], Ref):
            return written_out(
                Differential(replace(form, primes=form.primes - 1), variable), definitions, depth
            )
        if not form.primes and (definition := definitions(form.key)):
            values = dict(zip(definition.head.parts, form.parts, strict=False))
            return written_out(replaced(definition.value, values), definitions, depth + 1)
    return form.with_parts(lambda part: written_out(part, definitions, depth))


def terms_of(form: Form, freedom: Freedom) -> Terms:
    found = [term for term in _terms(form, freedom) if term.coefficient]
    return _collected(found) if freedom is Freedom.ALGEBRA else tuple(sorted(found))


def difference(left: Terms, right: Terms) -> Terms:
    return tuple(sorted((*left, *_scaled(right, -_ONE))))


def are_proportional(first: Terms, second: Terms, *, by_names: bool = False) -> bool:
    """Whether one is the other times a number, or `by_names` times any single term."""
    if len(first) != len(second) or not first:
        return False
    inverse = _raised(first[0], -_ONE)
    ratios = (_product(inverse, term, Freedom.FACTORS) for term in second)
    return any(
        tuple(
            sorted(
                _product(term, ratio, Freedom.FACTORS)
                if ratio.factors
                else _scaled([term], ratio.coefficient)[0]
                for term in first
            )
        )
        == second
        for ratio in ratios
        if by_names or not ratio.factors
    )


def _terms(form: Form, freedom: Freedom) -> Sequence[Term]:
    match form:
        case Num(value):
            return [Term((), value)]
        case Neg(operand):
            return _scaled(_multiplied([terms_of(operand, freedom)], freedom), -_ONE)
        case Add(terms):
            return [term for part in terms for term in terms_of(part, freedom)]
        case Times(factors):
            return _multiplied([terms_of(factor, freedom) for factor in factors], freedom)
        case Divide(top, bottom):
            below = _raised(_as_one(terms_of(bottom, freedom)), -_ONE)
            return _multiplied([terms_of(top, freedom), (below,)], freedom)
        case Power(base, Num() | Neg(Num()) as exponent) if freedom >= Freedom.FACTORS:
            return _power(
                base, sum(term.coefficient for term in terms_of(exponent, freedom)) + Fraction(0), freedom
            )
        case Power(base, Num(value)) if value == 2:
            return _multiplied([terms_of(base, freedom)] * 2, freedom)
        case Transpose(operand) if freedom >= Freedom.FACTORS:
            return terms_of(operand, freedom)
        case Inner(left, right) if freedom >= Freedom.BRACKETS:
            return _multiplied([terms_of(left, freedom), terms_of(right, freedom)], freedom)
        case Ref() if freedom >= Freedom.BRACKETS and form.key.base in ("I", r"\mathbf{I}", "I_{d}", "I_{n}"):
            return [Term((), _ONE)]
        case Over(name="sum", variable=variable, body=body) if freedom >= Freedom.BRACKETS:
            whole = _spelled(replace(form, body=number(1)), freedom)
            return [
                _summed(term, whole) for term in terms_of(replaced(body, {variable: _ANY_INDEX}), freedom)
            ]
        case Moment(name="Var", operands=(operand,)) if freedom >= Freedom.BRACKETS:
            spread = Power(Add((operand, Neg(replace(form, name="E")))), number(2))
            return _terms(replace(form, name="E", operands=(spread,)), freedom)
    return [Term(((_spelled(form, freedom), _ONE),), _ONE)]


def _summed(term: Term, over: str) -> Term:
    """The factors without an index come out of the sum."""
    inside = [factor for factor in term.factors if _ANY_INDEX.key.base in factor[0]]
    outside = [factor for factor in term.factors if factor not in inside]
    return Term(tuple(sorted([*outside, (_flat(over, inside), _ONE)])), term.coefficient)


def _flat(*parts: object) -> str:
    """Without the escapes that would double at each level."""
    return repr(parts).replace("\\", "").replace("'", "")


def _power(base: Form, exponent: Fraction, freedom: Freedom) -> Sequence[Term]:
    if isinstance(base, Norm) and base.order in ("", "2") and exponent == 2 and freedom >= Freedom.BRACKETS:
        base = base.operand
    inner = terms_of(base, freedom)
    if freedom is Freedom.ALGEBRA and exponent in (2, 3, 4):
        return _multiplied([inner] * int(exponent), freedom)
    return [_raised(_as_one(inner), exponent)]


def _spelled(form: Form, freedom: Freedom) -> str:
    """Anything but a sum or a product, by its kind and its parts."""
    if freedom >= Freedom.FACTORS:
        form = _in_one_spelling(form)

    def spelled(value: object) -> str:
        if isinstance(value, Form):
            return _flat(terms_of(value, freedom))
        if isinstance(value, Key):
            return value.base
        return f"({' '.join(map(spelled, value))})" if isinstance(value, tuple) else repr(value)

    if (letter := letter_of(form)) and not getattr(form, "primes", 0):
        return letter
    parts = (getattr(form, part.name) for part in fields(form) if part.compare)
    return f"{type(form).__name__}[{' '.join(map(spelled, parts))}]"


def _in_one_spelling(form: Form) -> Form:
    match form:
        case Over(variable=variable, over=over, body=body):
            is_whole = (
                isinstance(over, Span)
                and over.low in (None, number(1))
                and (not over.high or letter_of(over.high))
            )
            body = replaced(body, {variable: _ANY_INDEX})
            return replace(form, variable=_ANY_INDEX, over=Span() if is_whole else over, body=body)
        case Analytic(variable=variable, body=body):
            return replace(form, variable=_ANY_INDEX, body=replaced(body, {variable: _ANY_INDEX}))
        case Ref(indices=indices):
            letters: Mapping[Form, Form] = {plain(letter): _ANY_INDEX for letter in INDEX_LETTERS}
            return replace(form, indices=tuple(replaced(index, letters) for index in indices))
        case Apply(name="ln"):
            return replace(form, name="log")
        case Norm(order="2"):
            return replace(form, order="")
        case Differential() | Moment():
            return (
                replace(form, is_transposed=False)
                if isinstance(form, Differential)
                else replace(form, law="", under=frozenset())
            )
    return form


def _multiplied(factors: Sequence[Terms], freedom: Freedom) -> list[Term]:
    if freedom < Freedom.BRACKETS or prod(map(len, factors)) > _MAX_TERMS:
        factors = [(_as_one(factor),) for factor in factors]
    found = [Term((), _ONE)]
    for factor in factors:
        found = [_product(term, other, freedom) for term in found for other in factor]
    return found


def _as_one(terms: Terms) -> Term:
    if len(terms) == 1:
        return terms[0]
    return Term(((_flat("sum", terms), _ONE),), _ONE) if terms else Term((), Fraction(0))


def _product(first: Term, second: Term, freedom: Freedom) -> Term:
    coefficient = first.coefficient * second.coefficient
    if freedom is Freedom.TERMS:
        return Term((*first.factors, *second.factors), coefficient)
    powers: dict[str, Fraction] = {}
    for factor, power in (*first.factors, *second.factors):
        powers[factor] = powers.get(factor, Fraction(0)) + power
    return Term(tuple(sorted((factor, power) for factor, power in powers.items() if power)), coefficient)


def _raised(term: Term, power: Fraction) -> Term:
    if power.denominator != 1 or abs(power) > 64 or not term.coefficient:
        return Term(((_flat("power", term), power),), _ONE)
    return Term(tuple((factor, own * power) for factor, own in term.factors), term.coefficient ** int(power))


def _scaled(terms: Sequence[Term], by: Fraction) -> list[Term]:
    return [Term(term.factors, term.coefficient * by) for term in terms]


def _collected(terms: Sequence[Term]) -> Terms:
    sums: dict[tuple[tuple[str, Fraction], ...], Fraction] = {}
    for term in terms:
        sums[term.factors] = sums.get(term.factors, Fraction(0)) + term.coefficient
    return tuple(sorted(Term(factors, total) for factors, total in sums.items() if total))
