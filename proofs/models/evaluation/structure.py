"""What can be read off the form of a term, such as the range that a quantifier's guard gives."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from proofs.kernel.sorts import BOOL, INT, OUTCOME
from proofs.kernel.terms import BINDERS, Term
from proofs.notation.definiteness import definiteness
from proofs.notation.patterns import subterms as subterms

ANALYSIS = frozenset(["integral", "integrable", "joint", "limit", "tends", "slope"])


@dataclass(frozen=True)
class Limit:
    """`value` + `offset` limits a quantified variable. `value` is under `depth` binders, and uses none."""

    value: Term
    offset: int
    depth: int


@lru_cache(maxsize=1 << 12)
def guarded_range(quantifier: Term) -> tuple[tuple[Limit, ...], tuple[Limit, ...]]:
    """The lower and the upper limits outside which an integer quantifier's body does not matter."""
    lows, highs = [], []
    for guard, depth in _guards(quantifier.op, quantifier.args[0], 1):
        if guard.op not in ("le", "lt") or any(side.sort is not INT for side in guard.args):
            continue
        (left, right), gap, inner = guard.args, int(guard.op == "lt"), (1 << depth) - 1
        if (shift := _shift_of(right, depth - 1)) is not None and not left.loose & inner:
            lows.append(Limit(left, gap - shift, depth))
        if (shift := _shift_of(left, depth - 1)) is not None and not right.loose & inner:
            highs.append(Limit(right, -gap - shift, depth))
    return tuple(lows), tuple(highs)


def _guards(op: str, body: Term, depth: int) -> Iterator[tuple[Term, int]]:
    if body.op == op:
        yield from _guards(op, body.args[0], depth + 1)
    elif op == "exists":
        yield from ((part, depth) for part in _conjuncts(body))
    elif body.op == "implies":
        yield from ((part, depth) for part in _conjuncts(body.args[0]))
        yield from _guards(op, body.args[1], depth)


def _conjuncts(formula: Term) -> Iterable[Term]:
    return [part for arg in formula.args for part in _conjuncts(arg)] if formula.op == "and" else [formula]


def _shift_of(term: Term, index: int) -> int | None:
    """The number c, if the term is the variable with this de Bruijn index plus c."""
    if term.op == "bound":
        return 0 if term.data[0] == index else None
    if term.op == "add" and len(term.args) == 2:
        for variable, constant in (term.args, term.args[::-1]):
            shift, amount = _shift_of(variable, index), _whole_constant(constant)
            if shift is not None and amount is not None:
                return shift + amount
    return None


def _whole_constant(term: Term) -> int | None:
    if term.op == "mul" and len(term.args) == 2 and all(arg.op == "number" for arg in term.args):
        return int(term.args[0].data * term.args[1].data)
    return int(term.data) if term.op == "number" else None


@lru_cache(maxsize=1 << 10)
def lookups(quantifier: Term) -> tuple[tuple[Term, int], ...] | None:
    """The function symbols and argument positions where the variable stands, if it stands nowhere else."""
    found: dict[tuple[Term, int], None] = {}

    def only_looks_up(term: Term, depth: int) -> bool:
        if not term.loose >> depth & 1:
            return True
        parts = list(term.args)
        if term.op == "apply" and parts[0].op == "symbol":
            places = [k for k, arg in enumerate(parts) if arg.op == "bound" and arg.data[0] == depth]
            found.update({(parts[0], k - 1): None for k in places})
            parts = [arg for k, arg in enumerate(parts) if k not in places]
        return term.op != "bound" and all(only_looks_up(arg, depth + (term.op in BINDERS)) for arg in parts)

    return tuple(found) if only_looks_up(quantifier.args[0], 0) else None


@lru_cache(maxsize=1 << 14)
def has_analysis(term: Term) -> bool:
    """Whether there is an integral or a limit in it, or a formula about one."""
    return any(part.op in ANALYSIS for part in subterms(term))


def only_asks_for_moments(formula: Term) -> bool:
    while formula.op == "forall":
        formula = formula.args[0]
    return formula.op == "moments"


@lru_cache(maxsize=1 << 12)
def has_open_quantifier(formula: Term) -> bool:
    """Whether some quantifier in it has infinitely many cases."""
    return any(
        term.op in ("forall", "exists")
        and term.data[1] not in (BOOL, OUTCOME)
        and not (term.data[1] is INT and all(guarded_range(term)))
        and not definiteness(term)
        for term in subterms(formula)
    )
