"""One step towards a standard form for each function: logs, roots and inverses of irreducible arguments,
exponentials of single terms, and no absolute value, maximum or indicator that the context settles."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from sympy import factorint

from proofs.decide.arithmetic.algebra import factor_list, factored, values_of
from proofs.decide.arithmetic.premises import use
from proofs.decide.conditions.signs import any_sign
from proofs.decide.context import Context
from proofs.decide.rewrite.indicators import interpolated
from proofs.decide.shapes import polynomial
from proofs.kernel.build import ONE, PI, ZERO, Eq, Mul, Ne, Not
from proofs.kernel.normal_form import normalise
from proofs.kernel.polynomial import MAX_DEGREE, as_sum
from proofs.kernel.sorts import INT
from proofs.kernel.terms import Term, as_term, node
from proofs.kernel.theorem import Theorem, axiom, oracle
from proofs.library import angles, exponentials, powers, reals, special
from proofs.tactics.equality import (
    chained,
    flipped,
    identical,
    replaced,
    right_side,
    substituted,
)
from proofs.tactics.rules import at, given, parts

_MAX_MULTIPLE = 16  # exp(k x) becomes a power of exp(x) up to this k
_MINUS_ONE = as_term(-1)
_MAX_PRIME = 1000
_MAX_FACTORIAL = 200

# Where each function is defined.
DOMAINS: dict[str, Callable[[Term], Term]] = {
    "log": lambda x: x > 0,
    "sqrt": lambda x: x >= 0,
    "inv": lambda x: Ne(x, 0),
}


def apply_law(atom: Term, context: Context) -> Theorem | None:
    """An equation whose left side has the atom's normal form."""
    law = _LAWS.get(atom.op)
    return law(atom, context) if law else None


def _exponential(atom: Term, context: Context) -> Theorem | None:
    (x,) = atom.args
    if x is ZERO:
        return exponentials.exp_zero()
    (monomial, scale), *others = polynomial(x).items()
    if others:
        return exponentials.exp_of_sum(as_sum({monomial: scale}), as_sum(dict(others)))
    if scale < 0:
        return exponentials.exp_of_negative(-x)
    if 1 < scale.numerator <= _MAX_MULTIPLE:
        part = as_sum({monomial: Fraction(scale.numerator // 2, scale.denominator)})
        return exponentials.exp_of_sum(part, x - part)
    if scale.denominator == 1 and scale > _MAX_MULTIPLE and [atom.op for atom in monomial] == ["log"]:
        power = use(powers.real_power(monomial[0].args[0], scale), context) if scale <= MAX_DEGREE else None
        return power and flipped(power)
    if scale == Fraction(1, 2):
        return exponentials.exp_of_half(2 * x)
    return use(exponentials.exp_of_log(x.args[0]), context) if x.op == "log" else None


def _logarithm(atom: Term, context: Context) -> Theorem | None:
    (x,) = atom.args
    if x is ONE or x.op == "exp":
        value = ZERO if x is ONE else x.args[0]
        return given(
            exponentials.log_unique(x, value), exponentials.exp_zero() if x is ONE else identical(x, x)
        )
    if x.op == "sqrt":
        return use(exponentials.log_of_root(x.args[0]), context)
    if found := _of_reciprocal(atom, context, exponentials.log_of_inverse):
        return found
    if (root := _square_of(x, context)) is not None:
        return use(exponentials.log_of_square(root), context)
    return _split(atom, context, exponentials.log_of_multiple)


def _root(atom: Term, context: Context) -> Theorem | None:
    (x,) = atom.args
    if x in (ZERO, ONE):
        return use(reals.root_unique(x, x), context)
    if found := _of_reciprocal(atom, context, reals.root_of_inverse):
        return found
    if (root := _square_of(x, context)) is not None:
        return reals.root_of_square(root)
    if found := _split(atom, context, reals.root_of_multiple):
        return found
    for equation, first, rest in _splittings(x, context, strict=False):
        if law := use(reals.root_of_product(first, rest), context):
            return chained(replaced(equation, lambda value: node("sqrt", value)), law)
    return None


def _inverse(atom: Term, context: Context) -> Theorem | None:
    (x,) = atom.args
    if x.op == "inv":
        return use(reals.inverse_of_inverse(x.args[0]), context)
    if x.op == "sqrt":
        return use(reals.inverse_of_root(x.args[0]), context)
    return _split(atom, context, reals.inverse_of_product)


def _absolute(atom: Term, context: Context) -> Theorem | None:
    (x,) = atom.args
    if found := any_sign(x, False, context):
        return oracle([found[1]], Eq(atom, found[0] * x))
    if x.op == "inv":
        return use(reals.absolute_inverse(x.args[0]), context)
    if (choice := values_of(x, context)) and len(
        sizes := {abs(right.args[1].data) for right in choice.conclusion.args}
    ) == 1:
        return oracle([choice], Eq(atom, sizes.pop()))
    for equation, first, rest in _splittings(x, context, strict=None):
        return chained(replaced(equation, abs), reals.absolute_product(first, rest))
    return None


def _power(atom: Term, context: Context) -> Theorem | None:
    x, y = atom.args
    if found := use(powers.real_power(x, y), context):
        return found
    if y.op == "number" and y.data == Fraction(1, 2):
        return use(powers.half_power(x), context)
    if x is ZERO:
        return use(powers.power_of_zero(y), context)
    if y.sort is not INT or y.op == "number":
        return None
    (monomial, scale), *others = polynomial(y).items()
    if others or 1 < scale <= _MAX_MULTIPLE:
        first = as_sum({monomial: scale if others else Fraction(1)})
        split = use(powers.power_of_sum(x, first, normalise(y - first)), context)
        # Where the base may be 0, x^(t − k) cannot be split, but whole factors x can still be taken out.
        return split or (use(powers.power_of_sum(x, ONE, normalise(y - 1)), context) if others else None)
    if x is not _MINUS_ONE and [weight < 0 for weight in polynomial(x).values()] == [True]:
        return use(powers.power_of_product(-1, -x, y), context)
    for equation, first, rest in _splittings(x, context, strict=None):
        if first.op != "number" or first.data > 0:
            law = use(powers.power_of_product(first, rest, y), context)
            return law and chained(replaced(equation, lambda base: base**y), law)
    return None


def _of_angle(atom: Term, _: Context) -> Theorem | None:
    (x,), which = atom.args, int(atom.op == "cos")
    if x is ZERO or x is normalise(PI / 2):
        return parts(angles.at_zero() if x is ZERO else angles.at_a_right_angle())[which]
    (monomial, scale), *others = polynomial(x).items()
    unit = Fraction(1, 2 if monomial == (PI,) else 1)
    if not others and scale < 0:
        return parts(at(axiom("sine-and-cosine"), -x))[1 + which]
    if not others and (not unit < scale <= _MAX_MULTIPLE or scale % unit or not monomial):
        return None
    first = as_sum({monomial: scale if others else unit})
    return at(axiom(("sine-of-sum", "cosine-of-sum")[which]), first, x - first)


def _gamma(atom: Term, context: Context) -> Theorem | None:
    """Whole steps bring the number in its argument to [0, 1), as far as the argument stays positive."""
    (x,) = atom.args
    offset = polynomial(x).get((), Fraction(0))
    if x.op == "number" and offset in (1, Fraction(1, 2)):
        return parts(axiom("gamma-values"))[offset != 1]
    if offset < 0:
        return use(special.gamma_from_above(x), context)
    if x.op != "number":
        return use(special.gamma_from_below(x), context) if offset >= 1 else None
    if not 1 < offset <= _MAX_FACTORIAL:
        return None
    equation, factor = identical(atom, atom), Fraction(1)
    while offset > 1:
        step = given(special.gamma_from_below(offset), oracle([], as_term(offset) > 1))
        equation = chained(equation, replaced(step, as_term(factor).__mul__))
        offset -= 1
        factor *= offset
    return equation


def _arctangent(atom: Term, _: Context) -> Theorem | None:
    (x,) = atom.args
    if x in (ZERO, ONE):
        return parts(special.arctangent_values())[x is ONE]
    return parts(at(axiom("arctangent-symmetry"), -x))[0] if next(iter(polynomial(x).values())) < 0 else None


def _by_cases(atom: Term, context: Context) -> Theorem | None:
    laws = [at(axiom("sign"), atom.args[0])] if atom.op == "sign" else []
    for condition, value in cases_of(atom):
        if shown := context.holds(condition):
            return oracle([shown, *laws], Eq(atom, value))
    return interpolated(atom, context) if atom.op == "indicator" else None


def cases_of(atom: Term) -> list[tuple[Term, Term]]:
    """Conditions that settle a piecewise atom, each with its value there."""
    match atom.op, atom.args:
        case "indicator", (condition,):
            return [(condition, ONE), (Not(condition), ZERO)]
        case "max", (x, y):
            return [(x >= y, x), (x <= y, y)]
        case "min", (x, y):
            return [(x <= y, x), (x >= y, y)]
        case "abs", (x,):
            return [(x >= 0, x), (x <= 0, -x)]
        case "sign", (x,):
            return [(x > 0, ONE), (x < 0, -ONE)]
    return []


def _of_reciprocal(atom: Term, context: Context, lemma: Callable[[Term], Theorem]) -> Theorem | None:
    (x,) = atom.args
    if x.op == "number" and x.data.numerator == 1:
        return use(lemma(as_term(x.data.denominator)), context)
    if x.op == "inv":
        return use(lemma(x.args[0]), context)
    # A divisor's standard form may be negative: 1/(1 − p) becomes −1/(p − 1).
    if (opposite := normalise(-x)).op == "inv":
        turned = use(reals.inverse_of_negative(opposite.args[0]), context)
        if turned and (law := use(lemma(-opposite.args[0]), context)):
            return chained(replaced(flipped(turned), lambda value: node(atom.op, value)), law)
    return None


def _square_of(x: Term, context: Context) -> Term | None:
    equation = factored(x, context)
    if equation is None or normalise(right_side(equation)) is not x:
        return None
    scale, rest = factor_list(equation)
    return rest[0] if scale == 1 and len(rest) == 2 and rest[0] is rest[1] else None


def _splittings(x: Term, context: Context, *, strict: bool | None) -> Iterator[tuple[Theorem, Term, Term]]:
    """Theorems x = first · rest. Unless `strict` is None, `first` is positive, or not negative."""
    equation = factored(x, context)
    if equation is None or x is ZERO:
        return
    scale, found = factor_list(equation)
    if not found:
        prime = min(factorint(abs(scale.numerator), limit=_MAX_PRIME), default=1)
        if prime not in (1, abs(scale)):
            yield equation, as_term(prime), as_term(scale / prime)
    elif (number := scale if strict is None else abs(scale)) != 1:
        yield equation, as_term(number), Mul(scale / number, *found)
    elif len(found) > 1:
        for position, factor in enumerate(found):
            others = [*found[:position], *found[position + 1 :]]
            if strict is None:
                yield equation, factor, Mul(scale, *others)
            elif signed := any_sign(factor, strict, context):
                yield equation, signed[0] * factor, Mul(signed[0] * scale, *others)
            elif factor in others and len(others) > 1:
                others.remove(factor)
                yield equation, factor**2, Mul(scale, *others)


def _split(atom: Term, context: Context, lemma: Callable[[Term, Term], Theorem]) -> Theorem | None:
    """Take one factor out of the argument. The lemma also says that the function is defined at the rest."""
    (x,), domain = atom.args, DOMAINS[atom.op]
    for equation, first, rest in _splittings(x, context, strict=None if atom.op == "inv" else True):
        if not (defined := context.holds(domain(x))):
            return None
        context.learn(substituted(equation, domain, defined))
        if law := use(lemma(first, rest), context):
            split, *_ = map(context.learn, parts(law))
            return chained(replaced(equation, lambda value: node(atom.op, value)), split)
    whole = factored(x, context)
    if whole and len(factor_list(whole)[1]) < 2 and normalise(right_side(whole)) is not x:
        return replaced(whole, lambda value: node(atom.op, value))
    return None


_LAWS: dict[str, Callable[[Term, Context], Theorem | None]] = {
    "exp": _exponential,
    "log": _logarithm,
    "sqrt": _root,
    "inv": _inverse,
    "abs": _absolute,
    "pow": _power,
    "gamma": _gamma,
    "arctan": _arctangent,
    **dict.fromkeys(["sin", "cos"], _of_angle),
    **dict.fromkeys(["indicator", "max", "min", "sign"], _by_cases),
}
