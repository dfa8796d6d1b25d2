"""Two objectives rank two points alike if one is a positive multiple of the other, up to a constant.

Either may first have its log or its square taken, as a likelihood and a norm do.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product

from proofs.decide.context import Context, Prove
from proofs.decide.shapes import mentions
from proofs.kernel.build import ONE, And, Eq, Mul, log
from proofs.kernel.normal_form import normalise
from proofs.kernel.terms import Term, as_term
from proofs.kernel.theorem import Theorem, oracle
from proofs.library import exponentials, reals
from proofs.tactics.rules import unfolded

_MAX_PROOFS = 3
_Version = tuple[Term, Term, list[Theorem]]  # small and large, and why they are in the order of the first


def by_ranking(goal: Term, context: Context, prove: Prove) -> Theorem | None:
    """a ≤ b ⟺ c ≤ d."""
    orders = [unfolded(part) for part in goal.args]
    if goal.op != "iff" or any(order.op != "le" for order in orders):
        return None
    moving, tries = orders[0].args[0].free ^ orders[0].args[1].free, 0
    if not moving:
        return None
    for mine, theirs in product(*([*_versions(order, context)] for order in orders)):
        gap, other = mine[1] - mine[0], theirs[1] - theirs[0]
        for factor in _ratios(mine[1], theirs[1], moving):
            claim = Eq(other, factor * gap)
            if not context.plausible(claim) or not (positive := context.holds(factor > 0)):
                continue
            if shown := prove(claim, context):
                return oracle([shown, positive, reals.scaled_sign(-gap, factor), *mine[2], *theirs[2]], goal)
            if (tries := tries + 1) == _MAX_PROOFS:
                return None
    return None


def _versions(order: Term, context: Context) -> Iterator[_Version]:
    small, large = order.args
    yield small, large, []
    for sign in (1, -1):
        low, high = (small, large) if sign == 1 else (normalise(-large), normalise(-small))
        if context.plausible(both := And(low > 0, high > 0)) and (positive := context.holds(both)):
            logs = (log(low), log(high)) if sign == 1 else (-log(high), -log(low))
            yield *logs, [positive, exponentials.log_monotone(low, high)]
    if mentions(small, "sqrt", "abs") and (signed := context.holds(And(small >= 0, large >= 0))):
        laws = [reals.square_monotone(small, large), reals.square_monotone(large, small)]
        yield small**2, large**2, [signed, *laws]


def _ratios(mine: Term, theirs: Term, moving: frozenset[Term]) -> list[Term]:
    pairs = product(_weights(mine, moving), _weights(theirs, moving))
    found = (normalise(sign * top / bottom) for bottom, top in pairs for sign in (1, -1))
    return sorted(dict.fromkeys([ONE, *found]), key=lambda ratio: ratio.size)


def _weights(term: Term, moving: frozenset[Term], *, is_logged: bool = False) -> list[Term]:
    """The constant factors that the parts which move have, once logs are multiplied out."""
    term = unfolded(term)
    parts = [part for part in term.args if part.free & moving]

    def within(*, is_logged: bool) -> list[Term]:
        return [weight for part in parts for weight in _weights(part, moving, is_logged=is_logged)]

    match term.op, is_logged:
        case ("add" | "sum" | "expect", False) | ("exp", True):
            found = within(is_logged=False)
        case ("log", False) | ("mul" | "prod" | "inv", True):
            found = within(is_logged=True)
        case "sqrt", True:
            found = [as_term(Fraction(1, 2)) * weight for weight in within(is_logged=True)]
        case "mul", False:
            fixed = Mul(*(part for part in term.args if part not in parts and not part.loose))
            found = [fixed * weight for weight in (within(is_logged=False) if len(parts) == 1 else [ONE])]
        case _:
            found = []
    return [*dict.fromkeys(map(normalise, [*found, ONE]))] if parts else []
