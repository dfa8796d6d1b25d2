"""An author copies a long line and changes a part of it. Only that part needs a proof."""

from collections.abc import Callable, Iterator, Sequence

from proofs.decide.arithmetic.aggregates import Inside, domain_of
from proofs.decide.calculus.areas import Range
from proofs.decide.context import Context, Prove
from proofs.decide.shapes import comparison, summands
from proofs.kernel.build import ONE, Add, Eq, Mul, exp
from proofs.kernel.normal_form import normalise
from proofs.kernel.sorts import REAL
from proofs.kernel.terms import Term, make
from proofs.kernel.theorem import Theorem
from proofs.tactics.equality import chained, combination, identical, replaced
from proofs.tactics.rules import restate, unfolded

_FUNCTIONS = ("exp", "log", "sqrt", "inv", "abs", "pow", "apply", "gamma", "sin", "cos")

_EULER = exp(1)

Pair = tuple[Term, Term]


def by_differences(goal: Term, context: Context, prove: Prove) -> Theorem | None:
    """`prove` gets the innermost parts that differ, and never the goal itself."""
    compared = comparison(goal)
    if compared is None or compared.relation != "=":
        return None
    for left, right, is_known in _comparisons(compared.large, compared.small, context):
        descent = _descent(left, right, context, prove)
        if found := descent and descent():
            return restate(chained(is_known, found), goal)
    return None


def _comparisons(left: Term, right: Term, context: Context) -> Iterator[tuple[Term, Term, Theorem]]:
    """The two sides, and the right one beside each value that the left is known to have."""
    yield left, right, identical(left, left)
    for fact in context.ground:
        if fact.conclusion.op == "eq" and normalise(fact.conclusion.args[0]) is normalise(left):
            yield fact.conclusion.args[1], right, fact


def _same(left: Term, right: Term, context: Context, prove: Prove) -> Theorem | None:
    if normalise(left) is normalise(right):
        return identical(left, right)
    descent = _descent(left, right, context, prove)
    found = descent() if descent else prove(Eq(left, right), context)
    return found and restate(found, Eq(left, right))


def _descent(left: Term, right: Term, context: Context, prove: Prove) -> Callable[[], Theorem | None] | None:
    """The proof from smaller equations, if there are some that survive the samples."""
    left, right = unfolded(left), unfolded(right)
    goal = Eq(left, right)

    def from_pairs(
        pairs: Sequence[Pair], inner: Context, back: Callable[[list[Theorem]], Theorem]
    ) -> Callable[[], Theorem | None] | None:
        def proof() -> Theorem | None:
            shown = []
            for pair in pairs:
                if not (found := _same(*pair, inner, prove)):
                    return None
                shown.append(found)
            return restate(back(shown), goal)

        return proof if all(inner.plausible(Eq(*pair)) for pair in pairs) else None

    if "add" in (left.op, right.op):
        for pairs in _pairings(summands(left), summands(right), Add):
            if found := from_pairs(pairs, context, lambda own: combination(goal, [(ONE, e) for e in own])):
                return found
    elif "mul" in (left.op, right.op):
        shared = Mul(*_without_shared(_factors(left), _factors(right))[0])
        for pairs in _pairings(_factors(left), _factors(right), Mul):
            if found := from_pairs(pairs, context, lambda own: _product(shared, own)):
                return found
    elif left.op == right.op and left.op in _FUNCTIONS and (position := _changed(left, right)) is not None:

        def with_argument(value: Term) -> Term:
            return make(left.op, None, *left.args[:position], value, *left.args[position + 1 :])

        pair = left.args[position], right.args[position]
        return from_pairs([pair], context, lambda own: replaced(own[0], with_argument))
    elif left.op == right.op and left.op in ("sum", "prod", "expect") and domain_of(left) == domain_of(right):
        each = Inside(domain_of(left), context)
        pair = each.body(left), each.body(right)
        return from_pairs([pair], each.context, lambda own: each.equal_totals(own[0], left.op))
    elif left.op == right.op == "integral" and left.args[1:] == right.args[1:]:
        span = Range(left.args[1], left.args[2], context)
        pair = span.body(left), span.body(right)
        return from_pairs([pair], span.context, lambda own: span.agreement(own[0])[0])
    return None


def _factors(term: Term) -> list[Term]:
    """As they are written: a whole power is one."""
    plain = unfolded(term)
    return [factor for part in plain.args for factor in _factors(part)] if plain.op == "mul" else [term]


def _changed(left: Term, right: Term) -> int | None:
    """The place of the one argument that differs, if any real number may stand there."""
    pairs = enumerate(zip(left.args, right.args, strict=False))
    changed = [position for position, (a, b) in pairs if normalise(a) is not normalise(b)]
    if len(changed) != 1 or len(left.args) != len(right.args):
        return None
    return changed[0] if all(side.args[changed[0]].sort is REAL for side in (left, right)) else None


def _without_shared(lefts: list[Term], rights: list[Term]) -> tuple[list[Term], list[Term], list[Term]]:
    """The parts that both have, and what is left of each."""
    shared, own, others = [], [], list(rights)
    for part in lefts:
        twin = next((other for other in others if normalise(other) is normalise(part)), None)
        if twin is None:
            own.append(part)
        else:
            others.remove(twin)
            shared.append(part)
    return shared, own, others


def _pairings(lefts: list[Term], rights: list[Term], join: Callable[..., Term]) -> Iterator[list[Pair]]:
    """What is not shared: part for part, by the bases of powers, exponentials apart, and as a whole."""
    shared, lefts, rights = _without_shared(lefts, rights)

    def grouped(kinds: Sequence[Term | None]) -> list[Pair]:
        def of(parts: list[Term], kind: Term | None) -> Term:
            return join(*(part for part in parts if (_base(part) if _base(part) in kinds else None) is kind))

        return [(of(lefts, kind), of(rights, kind)) for kind in (*kinds, None)]

    if len(lefts) == len(rights) > 1 and all(map(_are_alike, lefts, rights)):
        yield [*zip(lefts, rights, strict=True)]
    bases = [base for base in dict.fromkeys(map(_base, lefts)) if base in map(_base, rights)]
    for kinds in dict.fromkeys([tuple(bases), (_EULER,)]) if join is Mul else ():
        pairs = [pair for pair in grouped(kinds) if pair != (ONE, ONE)]
        if len(pairs) > 1:
            yield pairs
    if shared:
        yield [(join(*lefts), join(*rights))]


def _base(factor: Term) -> Term:
    plain = unfolded(factor)
    if plain.op in ("pow", "sqrt", "inv"):
        return _base(plain.args[0])
    return _EULER if plain.op == "exp" else normalise(plain)


def _are_alike(left: Term, right: Term) -> bool:
    return unfolded(left).op == unfolded(right).op and left.free == right.free


def _product(shared: Term, equations: Sequence[Theorem]) -> Theorem:
    total = identical(shared, shared)
    for equation in equations:
        after = total.conclusion.args[1]
        old = equation.conclusion.args[0]
        total = chained(replaced(total, old.__mul__), replaced(equation, after.__mul__))
    return total
