"""That a term has a slope: by the kernel's rule, or for unknown functions by the laws of slopes."""

from contextlib import suppress
from functools import reduce

from proofs.decide.calculus.checking import shown
from proofs.decide.context import Context
from proofs.decide.shapes import factors
from proofs.kernel.binding import Lambda, bind, fresh, instantiate, substitute
from proofs.kernel.build import Mul
from proofs.kernel.normal_form import normalise
from proofs.kernel.primitives import Op
from proofs.kernel.sorts import REAL, VECTOR
from proofs.kernel.terms import BINDERS, Term, feeds, make
from proofs.kernel.theorem import Theorem, axiom, differentiate, modus_ponens
from proofs.library.sums import summand
from proofs.tactics.rules import at, given, parts, unfolded


def slope_of(theorem: Theorem) -> Term:
    return theorem.conclusion.args[2]


def is_explicit(term: Term, x: Term) -> bool:
    """Whether the kernel can differentiate it."""
    return not feeds(bind("limit", x, term).args[0], (Op.APPLY, Op.GAMMA))


def slope(term: Term, x: Term, point: Term, context: Context) -> Theorem | None:
    """HasSlope(x ↦ term, point, its derivative there), up to the normal form of the term."""
    if is_explicit(term, x):
        function = bind("limit", x, term)
        law = differentiate(make("derivative", function.data, *function.args, point))
        is_smooth = shown(law.conclusion.args[0], context)
        return is_smooth and modus_ponens(law, is_smooth)
    term = unfolded(term)
    operands = term.args if term.op == "add" else factors(term)
    if len(operands) > 1:
        plain = [operand for operand in operands if term.op != "add" and is_explicit(operand, x)]
        operands = [*([Mul(*plain)] if plain else []), *(o for o in operands if o not in plain)]
        found = [each for operand in operands if (each := slope(operand, x, point, context))]
        if len(found) < len(operands):
            return None
        return reduce(lambda left, right: _sum_and_product(left, right)[term.op != "add"], found)
    if operands[0] is not term:
        return slope(operands[0], x, point, context)
    return _by_the_chain_rule(term, x, point, context)


def _sum_and_product(first: Theorem, second: Theorem) -> list[Theorem]:
    functions = (summand(each.conclusion) for each in (first, second))
    law = at(axiom("slope-laws"), *functions, first.conclusion.args[1], slope_of(first), slope_of(second))
    return parts(given(law, first, second))


def _by_the_chain_rule(term: Term, x: Term, point: Term, context: Context) -> Theorem | None:
    places = [position for position, arg in enumerate(term.args) if x in arg.free]
    if term.op == "apply" and (line := known_along_lines(x, context).get(normalise(term))):
        return at(line, point)
    if term.op in BINDERS or len(places) != 1 or term.args[places[0]].sort is not REAL:
        return None
    inner, y = term.args[places[0]], fresh(REAL)
    outer = make(term.op, term.data, *term.args[: places[0]], y, *term.args[places[0] + 1 :])
    there = substitute(inner, {x: point})
    if term.op == "gamma":
        return None
    outside = (
        _known_slope(outer, y, there, context) if term.op == "apply" else slope(outer, y, there, context)
    )
    if not outside or not (inside := slope(inner, x, point, context)):
        return None
    law = at(
        axiom("chain-rule"),
        Lambda((x,), inner),
        Lambda((y,), outer),
        point,
        slope_of(inside),
        slope_of(outside),
    )
    return given(law, inside, outside)


def antiderivatives_known(context: Context) -> dict[Term, tuple[Term, int]]:
    """Each function that a fact calls the slope of another, with that one and the argument's position."""
    found = {}
    for body in map(_under_quantifiers, context.universal):
        if body.op == "slope" and body.args[0].op == body.args[2].op == "apply":
            function, *arguments = body.args[0].args
            found[body.args[2].args[0]] = function, next(k for k, a in enumerate(arguments) if a.loose & 1)
    return found


def known_along_lines(x: Term, context: Context) -> dict[Term, Theorem]:
    """Each function of a vector that moves with x, with the fact that gives its slope at every point."""
    found = {}
    for fact in context.universal:
        body = fact.conclusion.args[0]
        if body.op == "slope" and any(argument.sort is VECTOR for argument in body.args[0].args):
            found[normalise(instantiate(at(fact, x).conclusion, x)[0])] = fact
    return found


def _under_quantifiers(fact: Theorem) -> Term:
    body = fact.conclusion
    while body.op == "forall":
        body = body.args[0]
    return body


def _known_slope(value: Term, y: Term, point: Term, context: Context) -> Theorem | None:
    """From a fact about all the function's arguments, in their order."""
    wanted = bind("limit", y, value).args[0]
    arguments = [point if argument is y else argument for argument in value.args[1:]]
    for fact in context.universal:
        body = _under_quantifiers(fact)
        if body.op == "slope" and body.args[0].args[:1] == value.args[:1]:
            with suppress(ValueError):
                if (instance := at(fact, *arguments)).conclusion.args[:2] == (wanted, point):
                    return instance
    return None
