"""Recognising a notion's formula in a term, so that the term prints in the textbook's words.

Nothing is wrapped or renamed: a term prints as a notion only if it is the notion's formula at some arguments.
"""

from dataclasses import dataclass

from proofs.kernel.binding import fresh, instantiate
from proofs.kernel.sorts import FunctionSort, fits
from proofs.kernel.terms import BINDERS, Term
from proofs.notation.patterns import unfolded
from proofs.notation.statement import Notion
from proofs.notation.templates import is_templated


@dataclass(frozen=True)
class Slice:
    """A family, or with its first `indices` fixed a part of one. A defined family goes by its name."""

    family: Term | str
    indices: tuple[Term, ...]


@dataclass(frozen=True)
class Match:
    """`abbreviations` are the `named` terms whose names the arguments rely on."""

    arguments: tuple[Term | Slice, ...]
    abbreviations: tuple[Term, ...]


def match(notion: Notion, term: Term) -> Match | None:
    if term.op != unfolded(notion.value).op:
        return None
    matcher = _Matcher(notion.parameters)
    if not matcher.agree(notion.value, term) or len(matcher.found) < len(notion.parameters):
        return None
    return Match(tuple(matcher.found[p] for p in notion.parameters), tuple(matcher.abbreviations))


class _Matcher:
    def __init__(self, parameters: tuple[Term, ...]) -> None:
        self.parameters = set(parameters)
        self.found: dict[Term, Term | Slice] = {}
        self.abbreviations: list[Term] = []
        self._inner: set[Term] = set()  # the variables of the binders that have been opened

    def agree(self, pattern: Term, term: Term) -> bool:
        pattern = unfolded(pattern)
        if pattern in self.parameters:
            return fits(term.sort, pattern.sort) and self._take(pattern, term, term)
        if pattern.op == "apply" and pattern.args[0] in self.parameters:
            return self._agree_on_a_member(pattern, term)
        term = unfolded(term)
        if pattern.op != term.op or len(pattern.args) != len(term.args):
            return False
        if pattern.op not in BINDERS:
            return pattern.data == term.data and all(map(self.agree, pattern.args, term.args))
        if pattern.data[1] != term.data[1]:
            return False
        self._inner.add(variable := fresh(term.data[1]))
        return all(map(self.agree, instantiate(pattern, variable), instantiate(term, variable)))

    def _agree_on_a_member(self, pattern: Term, term: Term) -> bool:
        parameter, *places = pattern.args
        assert isinstance(parameter.sort, FunctionSort)
        if term.op not in ("apply", "named") or is_templated(term) or len(term.args) <= len(places):
            return False
        fixed, own = term.args[1 : -len(places)], term.args[-len(places) :]
        if term.op == "named":
            self.abbreviations.append(term)
            is_taken = self._take(parameter, Slice(term.data, fixed), *fixed)
        else:
            is_taken = self._take(parameter, Slice(term.args[0], fixed), term.args[0], *fixed)
        return is_taken and fits(term.sort, parameter.sort.result) and all(map(self.agree, places, own))

    def _take(self, parameter: Term, argument: Term | Slice, *parts: Term) -> bool:
        is_outside = all(self._inner.isdisjoint(part.free) for part in parts)
        return is_outside and self.found.setdefault(parameter, argument) == argument
