"""Values that meet the hypotheses, or a contradiction among them. Each step of a document asks again."""

from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from proofs.decide.consistency import contradiction
from proofs.decide.decision import ContradictoryHypotheses
from proofs.decide.examples import examples
from proofs.decide.hypotheses import given_by, listed
from proofs.decide.presuppositions import searchable
from proofs.decide.pruning import fewest
from proofs.decide.shapes import is_endless
from proofs.kernel.build import FALSE
from proofs.kernel.sorts import INT
from proofs.kernel.terms import Term
from proofs.models import Instance, check, complete, find_counterexample, find_instance
from proofs.models.evaluation.structure import has_analysis
from proofs.models.search.parts import split
from proofs.notation import Statement
from proofs.notation.patterns import subterms

_LONG = 12  # hypotheses, from which values that were found earlier are extended

# The latest long parts with their values. They only save work: all that is new is checked exactly.
_recent: deque[tuple[Statement, Instance]] = deque(maxlen=8)
# Hypotheses that were beyond the thorough search. More hypotheses get only the cheap one.
_unmet: deque[frozenset[Term]] = deque(maxlen=8)


def for_search(statement: Statement) -> Statement:
    hypotheses = tuple(map(searchable, statement.hypotheses))
    return statement if hypotheses == statement.hypotheses else replace(statement, hypotheses=hypotheses)


def is_satisfiable(statement: Statement) -> bool:
    """Whether values that meet the hypotheses can be found. Raises if it is proved that there are none."""
    unmet = [part for part in _parts(statement, ()) if not _is_met(part)]
    for part in unmet:
        if clash := _contradiction(tuple(given_by(part).formulas)):
            raise ContradictoryHypotheses(f"the hypotheses cannot all hold: {listed(clash, statement)}")
    return not unmet


def _is_met(part: Statement) -> bool:
    if any(map(has_analysis, part.hypotheses)):
        return _has_an_example(part, part.hypotheses) or find_counterexample(part).instance is not None
    return _witness(for_search(part)) is not None


def can_meet(statement: Statement, conditions: Sequence[Term]) -> bool:
    """Whether values can be found that meet the conditions together with the hypotheses.

    Hypotheses about all vectors or all reals are often beyond the search. The conditions must then be
    met with the other hypotheses, and not be found to contradict any.
    """
    conditions = [*conditions, *_past_size_one(conditions)]
    for part in _parts(statement, conditions):
        if {*part.hypotheses}.isdisjoint(conditions):
            continue
        if has_analysis(statement.conclusion) and _has_an_example(part, tuple(conditions)):
            continue
        if _witness(for_search(part)) is not None:
            continue
        if any(map(has_analysis, {*part.hypotheses} & {*conditions})):
            return False  # a law of the function may be just what makes its integral diverge
        finite = tuple(h for h in part.hypotheses if h in conditions or not is_endless(h))
        stated = tuple(h for h in part.hypotheses if h not in conditions)
        if finite == part.hypotheses or _witness(for_search(replace(part, hypotheses=stated))) is not None:
            return False
        if _witness(for_search(replace(part, hypotheses=finite))) is None:
            return False
        if _contradiction(tuple(given_by(part).formulas)):
            return False
    return True


@lru_cache(maxsize=1 << 8)
def _has_an_example(part: Statement, conditions: tuple[Term, ...]) -> bool:
    if not any(is_endless(condition) for condition in conditions if condition in part.hypotheses):
        return False
    demands = (_parts(example, ()) for example in examples(part, conditions))
    if not any(all(_witness(for_search(own)) is not None for own in parts) for parts in demands):
        return False
    return all(h in conditions or not has_analysis(h) for h in part.hypotheses) or not _contradiction(
        tuple(given_by(part).formulas)
    )


def _past_size_one(conditions: Sequence[Term]) -> list[Term]:
    """uuᵀ has an inverse only at size 1, which is not what a step about matrices means."""
    sizes = (part.args[1] for part in subterms(*conditions) if part.op == "det")
    return [size >= 2 for size in dict.fromkeys(sizes) if size.op == "symbol"]


def _parts(statement: Statement, also: Iterable[Term]) -> list[Statement]:
    return split(replace(statement, hypotheses=(*statement.hypotheses, *also), conclusion=FALSE))[1:]


@lru_cache(maxsize=1 << 11)
def _witness(part: Statement) -> Instance | None:
    if any(unmet <= {*part.hypotheses} for unmet in _unmet):
        return find_counterexample(part).instance
    is_long = len(part.hypotheses) >= _LONG
    found = (_from_recent(part) if is_long else None) or find_instance(part)
    if found is None and any(map(is_endless, part.hypotheses)):
        _unmet.append(frozenset(part.hypotheses))
    elif found is not None and is_long:
        _recent.append((part, found))
    return found


def _from_recent(part: Statement) -> Instance | None:
    """Keep the values of the likest recent part: first all of them, then those that nothing new mentions."""
    wanted = set(part.hypotheses)
    if not _recent:
        return None
    earlier, instance = max(reversed(_recent), key=lambda met: len(wanted.intersection(met[0].hypotheses)))
    declared = {declaration.name: declaration for declaration in earlier.declarations}
    defined = {definition.name: definition for definition in earlier.definitions}
    if any(declared.get(d.name, d) != d for d in part.declarations):
        return None
    if any(defined.get(d.name, d) != d for d in part.definitions):
        return None
    new = wanted.difference(earlier.hypotheses)
    if 2 * len(new) > len(wanted):
        return None
    mentioned = {symbol for hypothesis in new for symbol in hypothesis.free if symbol.sort is not INT}
    for freed in (set(), mentioned):
        kept = [d.name for d in part.declarations if d.name in instance.values and d.symbol not in freed]
        values = {name: instance[name] for name in kept}
        open_ones = tuple(h for h in part.hypotheses if h in new or not freed.isdisjoint(h.free))
        if found := _completed(replace(part, hypotheses=open_ones), Instance(values, instance.probabilities)):
            return found
    return None


def _completed(demands: Statement, fixed: Instance) -> Instance | None:
    values = dict(fixed.values)
    for part in split(demands)[1:]:
        own = {d.name: values[d.name] for d in part.declarations if d.name in values}
        with suppress(ValueError):
            found = complete(part, Instance(own, fixed.probabilities))
            candidate = Instance({**found.values, **own}, fixed.probabilities)
            if check(part, candidate).status == "fails":
                values.update(candidate.values)
                continue
        return None
    return Instance(values, fixed.probabilities)


@lru_cache(maxsize=64)
def _contradiction(given: tuple[Term, ...]) -> tuple[Term, ...]:
    theorem = contradiction(given)
    return fewest([h for h in given if h in theorem.hypotheses], contradiction) if theorem else ()
