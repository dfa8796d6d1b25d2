"""Which conditions a step may be confirmed under. None may be the step itself in disguise."""

from collections.abc import Sequence

from proofs.decide.arithmetic.indices import by_ranges
from proofs.decide.automation import SHORT_EFFORT, prove
from proofs.decide.pruning import without
from proofs.decide.samples import Samples
from proofs.kernel.build import And
from proofs.kernel.normal_form import conjuncts, normalise
from proofs.kernel.sorts import INT
from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem, assume, discharge, modus_ponens
from proofs.tactics.prover import attempt

SIDE_EFFORT = SHORT_EFFORT // 5


def restates(conditions: Sequence[Term], goal: Term, facts: Sequence[Theorem]) -> bool:
    """Whether the conditions say a part of the goal outright, which the facts do not give."""
    assumed = [*map(assume, conditions)]
    parts = conjuncts(normalise(goal)) if conditions else ()
    if all(map(_is_of_whole_numbers, conditions)):  # that an index is in range says nothing of real numbers
        parts = tuple(filter(_is_of_whole_numbers, parts))
    return any(attempt(assumed, part) and not prove(part, facts, effort=SIDE_EFFORT) for part in parts)


def _is_of_whole_numbers(formula: Term) -> bool:
    return all(symbol.sort is INT for symbol in formula.free)


def repaid(theorem: Theorem, borrowed: Sequence[Term], facts: Sequence[Theorem], samples: Samples) -> Theorem:
    """The theorem without those borrowed conditions that it does not need, or that the facts give."""
    for condition in borrowed:
        if condition not in theorem.hypotheses:
            continue
        if lighter := without(theorem, [condition]):
            theorem = lighter
        elif shown := by_ranges(condition, facts) or prove(condition, facts, samples, effort=SIDE_EFFORT):
            theorem = modus_ponens(discharge(theorem, condition), shown)
    return theorem


def is_begged(
    goal: Term, borrowed: Sequence[Term], facts: Sequence[Theorem], unconcerned: Sequence[Theorem]
) -> bool:
    """Whether conditions that were borrowed to give other formulas a value do the step's own work.

    They do if the step follows from them without those formulas, which `unconcerned` leaves out of the
    facts, or if it can hold only where they do.
    """
    if prove(goal, [*unconcerned, *map(assume, borrowed)], effort=SIDE_EFFORT):
        return True
    return prove(And(*borrowed), [*facts, assume(goal)], effort=SIDE_EFFORT) is not None
