"""What is known at a point of a proof, and the instances of its universal facts that a goal calls for."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from functools import lru_cache, partial
from itertools import islice
from typing import Self

from proofs.kernel.binding import Lambda, Value, open_binder
from proofs.kernel.normal_form import normalise
from proofs.kernel.sorts import INT, OUTCOME, FunctionSort, fits
from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem, assume, modus_ponens, specialise
from proofs.notation import patterns
from proofs.tactics.rules import parts, under, unfolded

_MAX_CANDIDATES = 6
_MAX_INSTANCES = 40  # of one fact

_Place = tuple[Term, int]  # a function variable and the position of one of its arguments

# Rewriting needs inner parts first, and asks about the same terms again and again.
subterms = lru_cache(maxsize=1 << 14)(partial(patterns.subterms, inner_first=True))


def is_universal(formula: Term) -> bool:
    formula = unfolded(formula)
    if formula.op == "implies":
        return is_universal(formula.args[1])
    return formula.op == "forall" or (formula.op == "and" and any(map(is_universal, formula.args)))


class Facts:
    def __init__(self, theorems: Iterable[Theorem] = ()) -> None:
        self.theorems = tuple(part for theorem in theorems for part in parts(theorem))

    def add(self, *theorems: Theorem) -> Self:
        larger = copy(self)
        larger.theorems += tuple(part for theorem in theorems for part in parts(theorem))
        return larger

    @property
    def ground(self) -> list[Theorem]:
        return [theorem for theorem in self.theorems if not is_universal(theorem.conclusion)]

    @property
    def universal(self) -> list[Theorem]:
        return [theorem for theorem in self.theorems if is_universal(theorem.conclusion)]

    def instances(self, terms: Iterable[Term]) -> list[Theorem]:
        """Instances at the arguments that function variables have in `terms`."""
        if not self.universal:
            return []
        occurrences = _Occurrences(terms)
        found = (islice(_instances(fact, (), occurrences), _MAX_INSTANCES) for fact in self.universal)
        return list({instance.conclusion: instance for group in found for instance in group}.values())


class _Occurrences:
    def __init__(self, terms: Iterable[Term]) -> None:
        self.arguments: dict[_Place, dict[Term, None]] = defaultdict(dict)
        self.variables: dict[Term, None] = {}
        for term in dict.fromkeys(part for root in terms for part in subterms(normalise(root))):
            if term.op in ("fresh", "symbol") and term.sort in (INT, OUTCOME):
                self.variables[term] = None
            for position, argument in enumerate(term.args if term.op == "apply" else ()):
                if position and not argument.loose:
                    self.arguments[term.args[0], position][argument] = None

    def candidates(self, universal: Term) -> Sequence[Value]:
        sort, triggers = universal.data[1], _triggers(universal)
        matches = [(term, shift) for place, shift in triggers for term in self.arguments.get(place, ())]
        if isinstance(sort, FunctionSort):
            return [_entries(term) for term in dict.fromkeys(t for t, _ in matches) if term.op == "vector"]
        values = [term if shift is None else normalise(term - shift) for term, shift in matches]
        found = dict.fromkeys(values if triggers else self.variables)
        return [value for value in found if fits(value.sort, sort)][:_MAX_CANDIDATES]


@lru_cache(maxsize=1 << 10)
def _entries(vector: Term) -> Lambda:
    index, (entry, *_) = open_binder(vector)
    return Lambda((index,), entry)


@lru_cache(maxsize=1 << 12)
def _triggers(universal: Term) -> tuple[tuple[_Place, Term | None], ...]:
    """The places where the variable stands, each with what is added to it there."""
    variable, (body,) = open_binder(universal)
    found: dict[tuple[_Place, Term | None], None] = {}
    for term in subterms(normalise(body)):
        for position, argument in enumerate(term.args if term.op == "apply" else ()):
            if not position or argument.loose or variable not in argument.free:
                continue
            if argument is variable or (argument.op == "vector" and argument.args[0].args[:1] == (variable,)):
                found[(term.args[0], position), None] = None
            elif argument.op == "add" and variable in argument.args:
                shift = normalise(argument - variable)
                if variable not in shift.free:
                    found[(term.args[0], position), shift] = None
    return tuple(found)


# Each side condition asks for much the same instances.
_specialised, _under = lru_cache(maxsize=1 << 13)(specialise), lru_cache(maxsize=1 << 13)(under)


@lru_cache(maxsize=1 << 13)
def _consequent(implication: Theorem) -> Theorem:
    return modus_ponens(implication, assume(implication.conclusion.args[0]))


def _instances(fact: Theorem, guards: tuple[Term, ...], occurrences: _Occurrences) -> Iterator[Theorem]:
    formula = fact.conclusion
    if not is_universal(formula):
        yield _under(guards, fact)
    elif formula.op == "implies":
        yield from _instances(_consequent(fact), (*guards, formula.args[0]), occurrences)
    elif formula.op == "forall":
        for value in occurrences.candidates(formula):
            yield from _instances(_specialised(fact, value), guards, occurrences)
    else:
        for part in parts(fact):
            yield from _instances(part, guards, occurrences)
