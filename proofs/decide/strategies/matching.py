"""Instances of facts about all vectors or all reals, at the points that a goal speaks of."""

from collections.abc import Iterator, Sequence
from itertools import islice

from proofs.decide.arithmetic.algebra import quotient
from proofs.decide.arithmetic.premises import related
from proofs.decide.context import Context, Prove, remembered
from proofs.decide.shapes import atoms, closed, factors, mentions
from proofs.kernel.binding import Lambda, Value, fresh, instantiate, open_binder, substitute
from proofs.kernel.build import ONE, TRUE, ZERO
from proofs.kernel.normal_form import normalise
from proofs.kernel.sorts import INT, REAL, FunctionSort
from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem, modus_ponens
from proofs.tactics.facts import subterms
from proofs.tactics.rules import at, parts, unfolded

_VECTORS = FunctionSort((INT,), REAL)
_INDEX = fresh(INT)  # a vector is held as its entry at this index
_MAX_POINTS = 5
_MAX_TRIED = 40  # instances of one fact
_MAX_KEPT = 6


def with_instances(goal: Term, context: Context, prove: Prove) -> Theorem | None:
    found = _matches(goal, context)
    return prove(goal, context.add(*found)) if found else None


@remembered
def _matches(goal: Term, context: Context) -> list[Theorem]:
    laws = [fact for fact in context.universal if _quantifier(fact.conclusion) is not None]
    if not laws:
        return []
    # An instance brings in new points. Instances at those would have no end.
    ground = [f.conclusion for f in related([goal], context.ground) if not _is_instance(f, laws)]
    terms = [goal, *ground]
    present = {atom for term in terms for atom in _landmarks(term)}
    found = []
    for law in related([goal], [*laws, *context.ground]):
        if law not in laws:
            continue
        tried = {}
        for instance in islice(_instances(law, terms, ()), _MAX_TRIED):
            context.effort.spend(2)
            tried[normalise(instance.conclusion)] = instance
        useful = [f for f in tried if f is not TRUE and not present.isdisjoint(_landmarks(f))]
        useful.sort(key=lambda f: len(_landmarks(f) - present) - len(_landmarks(f) & _landmarks(goal)))
        found += [part for formula in useful[:_MAX_KEPT] for part in _unguarded(tried[formula], context)]
    stated = {fact.conclusion for fact in context.theorems}
    return [fact for fact in found if fact.conclusion not in stated]


def _is_instance(fact: Theorem, laws: Sequence[Theorem]) -> bool:
    return fact.rule != "assume" and any({*law.hypotheses} & {*fact.hypotheses} for law in laws)


def _landmarks(formula: Term) -> set[Term]:
    return {atom for atom in closed([normalise(formula)], "apply", "sum", "sqrt") if atom.free}


def _quantifier(formula: Term) -> Term | None:
    """The quantifier over vectors or reals that the formula opens with, after its conditions."""
    while (formula := unfolded(formula)).op == "implies":
        formula = formula.args[1]
    return formula if formula.op == "forall" and formula.data[1] in (REAL, _VECTORS) else None


def _instances(law: Theorem, terms: Sequence[Term], taken: tuple[Term, ...]) -> Iterator[Theorem]:
    quantifier = _quantifier(law.conclusion)
    if quantifier is None:
        yield law
        return
    is_real = quantifier.data[1] is REAL
    points = _reals(quantifier, terms) if is_real else _vectors(quantifier, terms)
    # The same point twice seldom says anything, so it comes last.
    for point in sorted(points[:_MAX_POINTS], key=lambda point: point in taken):
        if is_real or point not in taken or len(points) == 1:
            value: Value = point if is_real else Lambda((_INDEX,), point)
            yield from _instances(at(law, value), terms, (*taken, point))


def _entry(binder: Term) -> Term:
    return instantiate(binder, _INDEX)[0]


def _vectors(quantifier: Term, terms: Sequence[Term]) -> list[Term]:
    """Arguments of functions and plain vectors; for a fact such as xᵀAx ≥ 0, the factors of products."""
    found = [_entry(vector) for vector in closed(map(normalise, terms), "vector")]
    if not mentions(quantifier, "vector"):
        parts_of_sums = (part for total in closed(terms, "sum") for part in factors(_entry(total)))
        found += [part for part in parts_of_sums if _INDEX in part.free]
    found += [symbol(_INDEX) for symbol in closed(terms, "symbol") if symbol.sort == _VECTORS]
    return [*{normalise(entry): None for entry in found}]


def _reals(quantifier: Term, terms: Sequence[Term]) -> list[Term]:
    """Values that turn an argument in the fact into one in the goal. Failing that, the goal's reals."""
    variable, (body,) = open_binder(quantifier)
    members = closed(map(normalise, terms), "apply")
    found = []
    for pattern in (part for part in subterms(normalise(body)) if part.op == "apply"):
        for member in (member for member in members if member.args[0] is pattern.args[0]):
            for wanted, actual in zip(pattern.args[1:], member.args[1:], strict=True):
                if variable in wanted.free and not wanted.loose:
                    found += _solutions(variable, wanted, actual)
    found.sort(key=lambda value: value in (ZERO, ONE))
    plain = [symbol for symbol in closed(terms, "symbol") if symbol.sort is REAL]
    return [*dict.fromkeys(found or plain)]


def _solutions(variable: Term, pattern: Term, target: Term) -> list[Term]:
    """The value at which a pattern that is linear in the variable is the target, if there is one."""
    if pattern.op == "vector":
        if target.op != "vector":
            return []
        pattern, target = _entry(pattern), _entry(target)
    if pattern.sort not in (INT, REAL) or any(
        variable in a.free for a in atoms(pattern) if a is not variable
    ):
        return []
    start, end = (substitute(pattern, {variable: value}) for value in (ZERO, ONE))
    value = quotient(target - start, end - start)
    return [] if value is None or _INDEX in value.free else [value]


def _unguarded(fact: Theorem, context: Context) -> list[Theorem]:
    if fact.conclusion.op == "implies" and (met := context.holds(fact.conclusion.args[0])):
        return [inner for part in parts(modus_ponens(fact, met)) for inner in _unguarded(part, context)]
    return [fact]
