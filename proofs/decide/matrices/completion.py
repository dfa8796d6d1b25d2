"""Buchberger's completion on words. Each rule remembers how it came from the relations."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count

from proofs.decide.arithmetic.ratios import UNIT, Ratio, added
from proofs.decide.matrices.letters import Word, rank
from proofs.decide.matrices.relations import Relation
from proofs.decide.matrices.words import Closed, Polynomial
from proofs.kernel.errors import TooLarge

_MAX_LENGTH = 12  # of a word in which two rules overlap
_MAX_TERMS = 24  # of a rule
_MAX_CERTIFICATE = 600  # terms

_serial = count().__next__


@dataclass(frozen=True, eq=False)
class Rule:
    """`terms` add up to 0, since they are the sum of the `sources`, or else by `relation`."""

    terms: Polynomial
    sources: tuple[Multiple, ...] = ()
    relation: Relation | None = None
    serial: int = field(default_factory=_serial)


Multiple = tuple[Ratio, Word, Rule, Word]  # scale · left · rule · right


class Completion:
    """`rules` are by their largest word, whose coefficient is 1."""

    def __init__(self) -> None:
        self.rules: dict[Word, Rule] = {}
        self.pairs = 0
        self._pending: list[tuple[int, int, tuple[Multiple, ...]]] = []

    def copy(self) -> Completion:
        other = Completion()
        other.rules, other._pending = dict(self.rules), list(self._pending)
        return other

    def add(self, rule: Rule) -> None:
        heappush(self._pending, (0, _serial(), ((UNIT, "", rule, ""),)))

    def has_work(self, max_pairs: int) -> bool:
        return bool(self._pending) and (self.pairs < max_pairs or not self._pending[0][0])

    def step(self, is_nonzero: Callable[[Ratio], bool]) -> None:
        length, _, multiples = heappop(self._pending)
        if length and not all(rule in self.rules.values() for _, _, rule, _ in multiples):
            return
        self.pairs += bool(length)
        terms, sources = self.reduced(_total(multiples))
        head = max(terms, key=rank, default="")
        if not head or len(terms) > _MAX_TERMS or not is_nonzero(lead := terms[head]):
            return
        sources = [(scale / lead, left, rule, right) for scale, left, rule, right in (*multiples, *sources)]
        new = Rule({word: scale / lead for word, scale in terms.items()}, tuple(sources))
        for other in [other for other in self.rules if head in other]:
            self.add(self.rules.pop(other))
        self.rules[head] = new
        for other in self.rules:
            for first, second in dict.fromkeys([(head, other), (other, head)]):
                self._overlap(first, second)

    def _overlap(self, first: Word, second: Word) -> None:
        for shared in range(1, min(len(first), len(second))):
            length = len(first) + len(second) - shared
            if length <= _MAX_LENGTH and first.endswith(second[:shared]):
                pair = (
                    (UNIT, "", self.rules[first], second[shared:]),
                    (-UNIT, first[:-shared], self.rules[second], ""),
                )
                heappush(self._pending, (length, _serial(), pair))

    def matches(self, word: Word) -> Iterator[tuple[Word, Rule, Word]]:
        for head, rule in self.rules.items():
            if (place := word.find(head)) >= 0:
                yield word[:place], rule, word[place + len(head) :]

    def reduced(self, terms: Polynomial) -> tuple[Polynomial, list[Multiple]]:
        """What is left, and the multiples of rules that were added to leave it."""
        pending, done, used = dict(terms), Polynomial(), list[Multiple]()
        while pending:
            word = max(pending, key=rank)
            if (match := next(self.matches(word), None)) is None:
                done[word] = pending.pop(word)
                continue
            used.append((-pending[word], *match))
            _total(used[-1:], pending)
            if len(used) > _MAX_CERTIFICATE:
                raise TooLarge("a product of matrices takes too many rewrites")
        return done, used


def _total(multiples: Iterable[Multiple], start: Polynomial | None = None) -> Polynomial:
    total = {} if start is None else start
    for scale, left, rule, right in multiples:
        for word, coefficient in rule.terms.items():
            added(total, left + word + right, scale * coefficient)
    return total


Place = tuple[tuple[Closed, ...], bool]  # the other factors, and whether the word is under a trace
Cofactors = dict[tuple[Place, Word, Word], Ratio]  # by the words on either side of a rule


def from_relations(uses: Iterable[tuple[Place, Multiple]]) -> Iterator[tuple[Relation, Cofactors]]:
    """The same sum, as multiples of the relations that the rules came from."""
    pending: defaultdict[Rule, Cofactors] = defaultdict(dict)
    for place, (scale, left, rule, right) in uses:
        added(pending[rule], (place, left, right), scale)
    while pending:
        rule = max(pending, key=lambda rule: rule.serial)
        cofactors = pending.pop(rule)
        if len(cofactors) > _MAX_CERTIFICATE:
            raise TooLarge("the certificate of a matrix identity is too long")
        if rule.relation is not None and cofactors:
            yield rule.relation, cofactors
        for scale, left, source, right in rule.sources:
            for (place, before, after), outer in cofactors.items():
                added(pending[source], (place, before + left, right + after), outer * scale)
