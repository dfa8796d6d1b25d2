"""The prover for steps that come without a proof: a search, ever deeper, over a few general strategies.

It is not trusted. Whatever it returns is a theorem of the kernel.
"""

from collections.abc import Sequence
from contextlib import suppress

from proofs.decide.arithmetic.indices import by_ranges
from proofs.decide.arithmetic.vacuous import with_plain_forms
from proofs.decide.burden import nested_sums, weight
from proofs.decide.calculus.checking import with_its_own_effort
from proofs.decide.calculus.strategy import by_calculus, calls_for_calculus
from proofs.decide.calculus.telescoping import by_telescoping
from proofs.decide.conditions.nonzero import distance
from proofs.decide.conditions.signs import side_condition
from proofs.decide.context import Context, Effort, OutOfEffort, Prove, remembered
from proofs.decide.differences import by_differences
from proofs.decide.matrices.algebra import (
    FEW_PAIRS,
    MANY_PAIRS,
    calls_for_matrices,
    is_unfinished,
    with_matrices,
)
from proofs.decide.recurrences import floors_of
from proofs.decide.samples import Samples
from proofs.decide.strategies.aligning import by_aligning_ranges
from proofs.decide.strategies.averages import with_averaged_bounds
from proofs.decide.strategies.certificates import by_a_certificate, calls_for_a_certificate
from proofs.decide.strategies.contracting import by_contraction
from proofs.decide.strategies.derivatives import by_derivatives
from proofs.decide.strategies.direct import directly, forms, with_equations_reversed
from proofs.decide.strategies.earlier import closest, restatements
from proofs.decide.strategies.estimates import (
    through_a_bound,
    with_all_hints,
    with_analytic_hints,
    with_one_hint,
)
from proofs.decide.strategies.gibbs import by_gibbs
from proofs.decide.strategies.induction import along_a_recurrence, by_induction, mixes_components
from proofs.decide.strategies.matching import with_instances
from proofs.decide.strategies.ranking import by_ranking
from proofs.decide.strategies.rearranging import by_rearranging
from proofs.decide.strategies.squares import by_completing_squares, by_multiplying_through
from proofs.decide.strategies.termwise import termwise
from proofs.decide.strategies.transforms import (
    by_cases,
    by_comparing_parts,
    by_function_of_both_sides,
    by_sign_of_difference,
    with_a_witness,
    with_extrema,
)
from proofs.decide.strategies.witnesses import by_a_witness
from proofs.kernel.errors import NotEstablished, TooLarge
from proofs.kernel.normal_form import normalise
from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem, oracle
from proofs.models.evaluation.structure import has_analysis
from proofs.tactics.prover import decompose, plain_prover
from proofs.tactics.rules import restate

SHORT_EFFORT, FULL_EFFORT = 2500, 12_000
_MAX_DEPTH = 5
_LARGE, _LONG_LINE = 200, 50  # nodes
_LOCAL_EFFORT = 600
_AROUND_INTEGRALS = 700  # only algebra is left for those that have no value

_ALL_SHARES, _MOST_EFFORT = 3, 16_000  # for all the lines of attack on one goal
_CERTIFICATE_SHARE = 3  # it simplifies many bounds, but searches little

# Each strategy with the depth that it uses up, and whether it suits a goal as written only.
_STRATEGIES = (
    (by_gibbs, 1, True),
    (by_multiplying_through, 1, True),
    (with_instances, 1, True),
    (by_aligning_ranges, 1, True),
    (by_telescoping, 1, True),
    (termwise, 1, False),
    (with_equations_reversed, 1, True),
    (along_a_recurrence, 1, True),
    (by_cases, 1, False),
    (with_all_hints, 1, True),
    (with_averaged_bounds, 1, True),
    (by_comparing_parts, 1, False),
    (by_completing_squares, 1, False),
    (through_a_bound, 1, False),
    (by_function_of_both_sides, 1, False),
    (with_analytic_hints, 1, True),
    (by_derivatives, 1, True),
    (by_induction, 2, True),
    (by_sign_of_difference, 2, True),
    (with_one_hint, 3, True),
)


def prove(
    goal: Term,
    facts: Sequence[Theorem],
    samples: Samples | None = None,
    lemmas: Sequence[Theorem] = (),
    effort: int = FULL_EFFORT,
) -> Theorem | None:
    """`samples` meet the facts. `lemmas` follow from them, and are used only if a short search fails."""

    if found := by_ranges(goal, facts):
        return found
    root = Context(with_plain_forms(facts), _allowance(effort), samples, side_condition)
    root.floors = floors_of(goal)

    def locally_first(part: Term, context: Context) -> Theorem | None:
        found = by_a_witness(part, context, _briefly) or _locally(part, context)
        with suppress(OutOfEffort, TooLarge, NotEstablished):
            found = found or by_ranking(part, context, in_full)
        return found or in_full(part, context)

    def in_full(part: Term, context: Context) -> Theorem | None:
        return _with_calculus(part, context, lemmas, effort)

    def whole(part: Term, context: Context) -> Theorem | None:
        return decompose(part, context, locally_first)

    # A matrix mixes the components, so an induction must suppose the claim for all of them.
    with suppress(OutOfEffort, TooLarge, NotEstablished):
        if (
            goal.op == "forall"
            and mixes_components(root)
            and (found := along_a_recurrence(goal, root.apart(effort), whole))
        ):
            return found
    return whole(goal, root)


def _allowance(effort: int) -> Effort:
    return Effort(effort, whole=Effort(min(_ALL_SHARES * effort, _MOST_EFFORT)))


def _with_calculus(goal: Term, context: Context, lemmas: Sequence[Theorem], effort: int) -> Theorem | None:
    def deepening(part: Term, inner: Context) -> Theorem | None:
        return _deepening(part, inner, lemmas, effort)

    def anew(part: Term, inner: Context) -> Theorem | None:
        own = inner.apart(min(effort, _AROUND_INTEGRALS) if has_analysis(part) else effort)
        own.effort.whole = context.effort.whole
        return decompose(part, own, deepening)

    if not calls_for_calculus(goal, context):
        return deepening(goal, context)
    with suppress(OutOfEffort, TooLarge):
        found = by_calculus(goal, with_its_own_effort(context), anew)
        return found and restate(found, goal)
    return None


def _deepening(goal: Term, context: Context, lemmas: Sequence[Theorem], effort: int) -> Theorem | None:
    if distances := [*filter(None, map(distance, context.theorems))]:
        context = context.add(*distances)
    # Each line of attack has its own effort, so that a lemma never costs a proof that needs none.
    helped, restated = context.add(*closest(goal, lemmas)).apart(effort // 2), context.apart(effort // 2)
    has_help = len(helped.theorems) > len(context.theorems)
    is_large = normalise(goal).size > _LARGE
    if calls_for_a_certificate(goal, context) and (found := _by_certificates(goal, context, lemmas, effort)):
        return found
    if calls_for_matrices(goal, context) and (found := _by_matrices(goal, context, lemmas, effort)):
        return found
    for depth in range(_MAX_DEPTH + 1):
        # Going term by term takes no depth here: multiplied out, a sum hides what is plain in its terms.
        with suppress(NotEstablished, TooLarge), context.effort.share():
            if (depth or is_large) and (found := termwise(goal, context, _to_depth(depth))):
                return restate(found, goal)
        with suppress(OutOfEffort):
            if found := _search(goal, context, depth):
                return found
        with suppress(OutOfEffort):
            if has_help and depth and (found := _search(goal, helped, depth - 1)):
                return found
        with suppress(OutOfEffort):
            for other, links in restatements(goal, lemmas) if depth > 1 else ():
                if found := _search(other, restated, depth - 1):
                    return oracle([found, *links], goal)
    return None


def _locally(goal: Term, context: Context) -> Theorem | None:
    """These cost little however long the line is, so their effort is not cut for a heavy one."""
    own = context.apart(_LOCAL_EFFORT)
    own.effort.whole = None
    with suppress(OutOfEffort, TooLarge, NotEstablished):
        if found := by_rearranging(goal, own) or by_contraction(goal, own, _to_depth(1)):
            return found
        if context.samples and (goal.size > _LONG_LINE or has_analysis(goal)):
            return by_differences(goal, own, _by_itself)
    return None


def _briefly(goal: Term, context: Context) -> Theorem | None:
    own = context.apart(_LOCAL_EFFORT)
    own.effort.whole = None
    return decompose(goal, own, lambda part, inner: _deepening(part, inner, (), 0))


def _by_itself(part: Term, context: Context) -> Theorem | None:
    """A part of a long line gets the effort that it would as a line of its own."""
    effort = SHORT_EFFORT // (2 * weight(part.size, nested_sums(part)))
    own = context.apart(effort)
    own.effort = _allowance(effort)
    return by_rearranging(part, context) or _with_calculus(part, own, (), effort)


def _by_certificates(goal: Term, context: Context, lemmas: Sequence[Theorem], effort: int) -> Theorem | None:
    """For the goal itself, for the squares of its sides, or for each step of an induction."""

    def certified(part: Term, inner: Context) -> Theorem | None:
        return by_a_certificate(part, inner, _to_depth(1))

    helped = context.add(*closest(goal, lemmas))
    for strategy in (_as_it_is, by_function_of_both_sides, along_a_recurrence):
        with suppress(OutOfEffort, TooLarge, NotEstablished):
            if found := strategy(goal, helped.apart(_CERTIFICATE_SHARE * effort), certified):
                return restate(found, goal)
    return None


def _as_it_is(goal: Term, context: Context, prove: Prove) -> Theorem | None:
    return prove(goal, context)


def _by_matrices(goal: Term, context: Context, lemmas: Sequence[Theorem], effort: int) -> Theorem | None:
    """Few rules settle most steps, and a longer completion is only for those that are left."""
    few, many = (with_matrices(goal, context, effort, pairs) for pairs in (FEW_PAIRS, MANY_PAIRS))
    helped = few.add(*closest(goal, lemmas))
    for inner, depth in ((few, 0), (few, 1), (many, 0), (helped, 1), (few, 2), (few, 3)):
        with suppress(OutOfEffort, TooLarge):
            if (inner is not many or is_unfinished(few)) and (found := _search(goal, inner, depth)):
                return found
    return None


@remembered
def _search(goal: Term, context: Context, depth: int) -> Theorem | None:
    if not context.plausible(goal):
        return None
    if found := context.lookup(goal) or directly(goal, context):
        return context.learn(found)
    if not depth:
        return None
    if opened := with_a_witness(goal, context) or with_extrema(goal, context):
        inner, close = opened
        found = _search(goal, inner, depth)
        return found and close(found)
    for strategy, cost, as_written in _STRATEGIES:
        for form in forms(goal, context) if cost <= depth and not found else ():
            with suppress(NotEstablished, TooLarge), context.effort.share():
                shown = strategy(form.goal, context, _to_depth(depth - cost))
                found = shown and form.back(shown)
            if found or as_written:
                break
    return found and context.learn(restate(found, goal))


def _to_depth(depth: int) -> Prove:
    return lambda goal, context: _search(goal, context, depth)


def automatic_prover(goal: Term, facts: Sequence[Theorem]) -> Theorem | None:
    """For the steps of a written proof, most of which follow from the facts that they cite."""
    return plain_prover(goal, facts) or prove(goal, facts)
