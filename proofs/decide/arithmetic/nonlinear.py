"""Polynomial arithmetic over the reals. It is complete but slows quickly, so it gets few facts at a time."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from proofs.decide.arithmetic.premises import bounding, defining, function_atoms, monotonicity
from proofs.decide.context import Context
from proofs.decide.shapes import mentions
from proofs.kernel.normal_form import normalise
from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem
from proofs.tactics.equality import is_structure, leaves

_MAX_UNKNOWNS = 13
_MAX_DEGREE = 12


def _is_understood(term: Term) -> bool:
    return is_structure(term) or term.op in ("abs", "max", "min", "indicator")


@lru_cache(maxsize=1 << 14)
def unknowns(formula: Term) -> frozenset[Term]:
    return frozenset(leaves(normalise(formula), through=_is_understood))


@lru_cache(maxsize=1 << 14)
def _degree(term: Term) -> int:
    if term.op == "indicator":
        return max(1, _degree(term.args[0]))
    inner = [_degree(arg) for arg in term.args] if _is_understood(term) else [1]
    return sum(inner) if term.op == "mul" else max(inner, default=0)


def by_real_arithmetic(
    goal: Term, facts: Sequence[Theorem], context: Context, hints: Sequence[Theorem] = (), reach: int = 3
) -> Theorem | None:
    """Try ever wider selections of the facts, up to `reach` of them. The hints are in each."""
    usable = [f for f in facts if not mentions(f.conclusion, "forall", "exists", "moments")]
    tried: set[Term] = set()
    for _, selection in zip(range(reach), _selections(goal, usable, context, hints), strict=False):
        formulas = {goal, *(fact.conclusion for fact in selection)}
        if len(frozenset().union(*map(unknowns, formulas))) > _MAX_UNKNOWNS:
            return None
        degree = max(_degree(normalise(formula)) for formula in formulas)
        if degree > _MAX_DEGREE:
            return None
        if degree > 1 and formulas != tried and (found := context.ask(selection, goal, "real")):
            return found
        tried = formulas
    return None


def _selections(
    goal: Term, facts: Sequence[Theorem], context: Context, hints: Sequence[Theorem]
) -> Iterator[list[Theorem]]:
    chosen = list(hints)

    def in_play() -> frozenset[Term]:
        return unknowns(goal).union(*(unknowns(fact.conclusion) for fact in chosen))

    def functions() -> list[Term]:
        playing = in_play()
        return [a for a in function_atoms([goal, *(f.conclusion for f in chosen)]) if a in playing]

    def take(more: Sequence[Theorem]) -> bool:
        before, have = len(chosen), {fact.conclusion for fact in chosen}
        chosen.extend({f.conclusion: f for f in more if f.conclusion not in have}.values())
        return len(chosen) > before

    def completed() -> list[Theorem]:
        while take([law for atom in functions() for law in defining(atom, context) or ()]):
            pass
        playing = in_play()
        laws = [law for atom in functions() for law in bounding(atom, context) or () if atom.op != "inv"]
        take([fact for fact in (*facts, *laws) if unknowns(fact.conclusion) <= playing])
        return list(chosen)

    def neighbours() -> list[Theorem]:
        playing = in_play()
        return [f for f in facts if unknowns(f.conclusion) & playing and f.conclusion.op != "implies"]

    yield completed()
    take(neighbours())
    yield completed()
    transcendental = [atom for atom in functions() if atom.op in ("exp", "log")]
    laws = [law for atom in transcendental for law in bounding(atom, context) or ()]
    take([*laws, *monotonicity(transcendental, context, "exp", "log")])
    take(neighbours())
    yield completed()
