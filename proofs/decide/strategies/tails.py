"""Bounds on the chance of a large value, and on the exponential moments of a bounded variable."""

from collections.abc import Iterator

from proofs.decide.arithmetic.aggregates import Inside
from proofs.decide.arithmetic.algebra import quotient
from proofs.decide.arithmetic.premises import instances
from proofs.decide.shapes import closed, comparison, polynomial
from proofs.decide.strategies.jensen import below_a_line
from proofs.kernel.build import ONE, ZERO, Between
from proofs.kernel.normal_form import normalise
from proofs.kernel.polynomial import as_sum
from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem, oracle
from proofs.library import concentration
from proofs.tactics.rules import given, unfolded


def _split(term: Term, outcome: Term) -> tuple[Term, Term]:
    """The part that is random, and the rest."""
    random = {m: c for m, c in polynomial(term).items() if any(outcome in atom.free for atom in m)}
    return as_sum(random), normalise(term - as_sum(random))


def _bodies(goal: Term, op: str, inside: Inside) -> list[Term]:
    bodies = (inside.body(mean) for mean in closed([normalise(goal)], "expect"))
    return [body for body in bodies if body.op == op]


def tail_bounds(goal: Term, inside: Inside) -> Iterator[Theorem | None]:
    """Markov's, Chebyshev's and Cantelli's, for each event and its complement."""
    for event in _bodies(goal, "indicator", inside):
        if (compared := comparison(event.args[0])) and compared.is_order:
            random, rest = _split(compared.gap, inside.variable)
            yield from _of_a_tail(event, random, -rest, inside)
            yield from _of_a_tail(1 - event, -random, rest, inside)


def _of_a_tail(event: Term, value: Term, level: Term, inside: Inside) -> Iterator[Theorem | None]:
    """`event` is 1 only where the value reaches the level."""
    outer, mean = inside.outer, inside.total(value)
    if signed := inside.context.holds(value >= 0):
        shown = oracle([signed], level * event <= value)
        yield below_a_line(level, event, ZERO, ONE, value, shown, inside)
        yield _by_a_square(event, value, level, inside)
    elif not inside.context.holds(value <= 0):
        yield _by_a_square(event, value, level, inside)
        centred, margin = value - mean, level - mean
        variance = inside.total(centred**2)
        if (is_beyond := outer.holds(margin > 0)) and (spread := outer.holds(variance >= 0)):
            shift = variance / margin
            if bound := _by_a_square(event, centred + shift, margin + shift, inside):
                yield given(
                    concentration.cantelli(inside.total(event), variance, margin), is_beyond, spread, bound
                )


def _by_a_square(event: Term, value: Term, level: Term, inside: Inside) -> Theorem | None:
    if not (signed := inside.outer.holds(level >= 0)):
        return None
    shown = given(concentration.tail_below_square(event, value, level), signed)
    return below_a_line(level**2, event, ZERO, ONE, value**2, shown, inside)


def exponential_bounds(goal: Term, inside: Inside) -> Iterator[Theorem | None]:
    """Hoeffding's lemma, and the chord that its proof starts from."""
    for body in _bodies(goal, "exp", inside):
        for value, low, high, bounded in _ranges(body, inside):
            scale = quotient(_split(body.args[0], inside.variable)[0], value)
            if scale is None or inside.variable in scale.free:
                continue
            finite = [*filter(None, map(inside.integrable, (body, value)))]
            rest = normalise(body.args[0] - scale * value)
            for law in (concentration.hoeffding, concentration.mean_below_chord) if len(finite) == 2 else ():
                yield given(law(inside.function(value), low, high, scale, rest), bounded, *finite)


def _ranges(body: Term, inside: Inside) -> Iterator[tuple[Term, Term, Term, Theorem]]:
    """Random parts of the facts, each with fixed ends that it stays between at every outcome."""
    lower: dict[Term, tuple[Term, Theorem]] = {}
    for fact in instances([body], inside.context):
        if (compared := comparison(fact.conclusion)) and compared.is_order:
            size = unfolded(compared.small)
            gaps = (
                [compared.large - s * size.args[0] for s in (1, -1)] if size.op == "abs" else [compared.gap]
            )
            for random, rest in (_split(gap, inside.variable) for gap in gaps):
                lower.setdefault(random, (-rest, fact))
    while lower:
        value, (low, fact) = lower.popitem()
        if opposite := lower.pop(normalise(-value), None):
            both = oracle([fact, opposite[1]], Between(low, value, -opposite[0]))
            yield value, low, -opposite[0], inside.context.close(both)
