"""Induction up to a variable that is a limit, an exponent or an index in the goal."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice

from proofs.decide.context import Context, Prove
from proofs.decide.matrices.relations import is_of_matrices
from proofs.decide.shapes import comparison, mentions
from proofs.kernel.binding import fresh, substitute
from proofs.kernel.build import Between, Implies
from proofs.kernel.definedness import obligations
from proofs.kernel.sorts import INT
from proofs.kernel.terms import Term, as_term, make
from proofs.kernel.theorem import Theorem, generalise, oracle
from proofs.tactics import rules
from proofs.tactics.facts import subterms

_STARTS = (0, 1, 2)


def along_a_recurrence(goal: Term, context: Context, prove: Prove) -> Theorem | None:
    """Induction, where it is the likeliest way: a fact links neighbouring members, or a sum is explicit."""
    members = [part for part in subterms(goal) if part.op == "apply"]
    if not members:
        return by_induction(goal, context, prove) if mentions(goal, "sum", "prod") else None
    linked = {
        (part.args[0], position)
        for fact in context.universal
        for part in subterms(fact.conclusion)
        for position, index in enumerate(part.args if part.op == "apply" else ())
        if index.op == "add" and index.loose
    }
    steps = [index for part in members for p, index in enumerate(part.args) if (part.args[0], p) in linked]
    ends = [end for end in _counters(goal) if any(index.loose or end in index.free for index in steps)]
    return _by_induction_on(ends, goal, context, prove)


def mixes_components(context: Context) -> bool:
    """Whether a recurrence multiplies by a matrix."""
    laws = (fact.conclusion for fact in context.universal if is_of_matrices(fact.conclusion))
    members = (part for law in laws for part in subterms(law) if part.op == "apply")
    return any(member.args[1].op == "add" and member.args[1].loose for member in members)


def by_induction(goal: Term, context: Context, prove: Prove) -> Theorem | None:
    return _by_induction_on(_counters(goal), goal, context, prove)


def _by_induction_on(ends: Iterable[Term], goal: Term, context: Context, prove: Prove) -> Theorem | None:
    for end in ends if comparison(goal) or goal.op == "forall" else ():
        if _is_counter_of_an_induction(end, context):
            continue
        k = context.memo.setdefault(by_induction, {}).setdefault(end, fresh(INT))
        for claim in dict.fromkeys([substitute(goal, {end: k}), _in_counting_places(goal, end, k)]):
            starts = (start for start in map(as_term, _STARTS) if _looks_true(claim, k, start, end, context))
            # Samples tell which start is the right one.
            is_guided = context.samples is not None and context.samples.bear_on(claim)
            for start in islice(starts, 1 if is_guided else None):
                if found := _induct(claim, k, start, end, context, prove):
                    return rules.restate(found, goal)
    return None


def _is_counter_of_an_induction(variable: Term, context: Context | None) -> bool:
    while context and variable not in context.memo.get(by_induction, {}).values():
        context = context.parent
    return context is not None


def _looks_true(claim: Term, k: Term, start: Term, end: Term, context: Context) -> bool:
    """A claim that is undefined at the start, as log k is at 0, would be of no use there."""
    base = substitute(claim, {k: start})
    if not all(context.plausible(formula) for formula in (start <= end, *obligations(base, {}), base)):
        return False
    return context.assuming(Between(start, k, end)).plausible(claim) and bool(context.holds(start <= end))


def _induct(claim: Term, k: Term, start: Term, end: Term, context: Context, prove: Prove) -> Theorem | None:
    def at(value: Term) -> Term:
        return substitute(claim, {k: value})

    def bounded(value: Term) -> Term:
        return Implies(value <= end, at(value))

    before_the_end = context.assuming(Between(start, k, end - 1))
    reached = context.holds(start <= end)
    base = reached and prove(at(start), context)
    supposed = before_the_end.assuming(claim)
    step = base and prove(at(k + 1), supposed)
    if not (reached and base and step):
        return None
    step = before_the_end.close(supposed.close(step))
    step = oracle([step], Implies(start <= k, Implies(bounded(k), bounded(k + 1))))
    for_all = rules.induction(bounded, start, oracle([base], bounded(start)), generalise(step, k))
    return oracle([rules.at(for_all, end), reached], at(end))


def _counting_places(term: Term) -> range:
    """The positions of the arguments that count: an upper limit, an exponent, or indices."""
    places = {"sum": range(2, 3), "prod": range(2, 3), "pow": range(1, 2), "apply": range(1, len(term.args))}
    return places.get(term.op, range(0))


def _counters(goal: Term) -> Iterator[Term]:
    """Limits and exponents first. A plain index counts too: a recurrence may step through it."""
    places = [(part.op == "apply", part.args[p]) for part in subterms(goal) for p in _counting_places(part)]
    arguments = [argument for _, argument in sorted(places, key=lambda place: place[0])]
    found = (v for a in arguments for v in subterms(a) if v.op in ("symbol", "fresh") and v.sort is INT)
    yield from [*dict.fromkeys(found)][:3]


def _in_counting_places(goal: Term, end: Term, k: Term) -> Term:
    """Elsewhere, as in a step size of 1/√T, the variable is a constant of the problem."""

    @cache
    def visit(term: Term) -> Term:
        if end not in term.free or not term.args:
            return term
        places = _counting_places(term)
        args = [substitute(a, {end: k}) if p in places else visit(a) for p, a in enumerate(term.args)]
        return make(term.op, term.data, *args)

    return visit(goal)
