"""Reading a sum in normal form as a product: its indices are the nodes of a path or of a cycle."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from proofs.decide.arithmetic.ratios import Field, Ratio, added
from proofs.decide.context import Context
from proofs.decide.matrices.letters import COLUMN, ROW, Alphabet, End, Letter, Word
from proofs.decide.shapes import polynomial
from proofs.kernel.binding import instantiate, substitute, symbol, unused_variable
from proofs.kernel.build import ONE, Add, Between, Body, Eq, Indicator, Sum
from proofs.kernel.normal_form import normalise
from proofs.kernel.sorts import INT, REAL, FunctionSort
from proofs.kernel.terms import Term, make

Polynomial = dict[Word, Ratio]

# A matrix M is read from the number pᵀMq.
_PROBES = tuple(symbol(name, FunctionSort((INT,), REAL)) for name in (" left", " right"))


@dataclass(frozen=True, order=True)
class Closed:
    """A word that is a number: from a row to a vector, or under a trace."""

    word: Word
    is_a_trace: bool = False


class Words:
    """The letters and the coefficients that one proof has met."""

    def __init__(self) -> None:
        self.alphabet, self.field = Alphabet(), Field()

    def closed(self, atom: Term, context: Context) -> Closed | None:
        if atom.op not in ("sum", "apply", "inverse"):
            return None
        found = _Diagram(atom, self.alphabet, context).closed()
        return found and self.standard(found)

    def spellings(self, closed: Closed) -> Iterator[Word]:
        for word in dict.fromkeys([closed.word, self.alphabet.transposed(closed.word)]):
            yield from (word[k:] + word[:k] for k in range(len(word) if closed.is_a_trace else 1))

    def standard(self, closed: Closed) -> Closed:
        return Closed(min(self.spellings(closed), default=""), closed.is_a_trace)

    def number(self, closed: Closed) -> Term:
        word, size = closed.word, self.alphabet.letters[closed.word[0]].rows
        if size is None:
            return self.alphabet.entry(word, None, None)
        return Sum(size, lambda k: self.alphabet.entry(word, k, k))

    def entries(self, matrix: Polynomial) -> Callable[[End, End], Term]:
        scales = {word: self.field.term(scale) for word, scale in matrix.items()}
        return lambda i, j: Add(*(scale * self.alphabet.entry(word, i, j) for word, scale in scales.items()))

    def polynomial(self, entry: Term, rows: End, columns: End, context: Context) -> Polynomial | None:
        """The matrix, vector or number that has this entry at ROW and COLUMN."""
        starts = []
        for probe, index, size in zip(_PROBES, (ROW, COLUMN), (rows, columns), strict=True):
            if size is not None:
                entry = Sum(size, _weighted(entry, index, probe))
                starts.append(self.alphabet.code(Letter(probe(COLUMN), None, size)))
        result: Polynomial = {}
        for monomial, scale in polynomial(entry).items():
            own = [a for a in monomial if (not a.free.isdisjoint(_PROBES) if starts else a.op == "sum")]
            read = [
                closed for atom in own if (closed := self.closed(atom, context)) and not closed.is_a_trace
            ]
            if len(read) < len(own) or (word := self._between(read, starts)) is None:
                return None
            added(result, word, self.field.product(scale, (a for a in monomial if a not in own), context))
        return result

    def _between(self, read: Sequence[Closed], starts: Sequence[str]) -> Word | None:
        if not starts:
            return "".join(closed.word for closed in read) if len(read) < 2 else None
        spellings = [word for closed in read for word in self.spellings(closed)]
        halves = [word[1:] for start in starts for word in spellings if word[0] == start]
        if len(halves) != len(starts):
            return None
        if len(starts) == 1:
            return halves[0]
        return halves[0][:-1] if len(read) == 1 else halves[0] + self.alphabet.transposed(halves[1])


def _weighted(entry: Term, index: Term, probe: Term) -> Body:
    return lambda k: probe(k) * substitute(entry, {index: k})


class _Diagram:
    """An index outside the sums, as in (Av)ᵢ, is a node with a unit vector on it."""

    def __init__(self, atom: Term, alphabet: Alphabet, context: Context) -> None:
        self.alphabet, self.context = alphabet, context
        self.sizes: dict[Term, Term] = {}
        self.weights: dict[Term, list[Term]] = defaultdict(list)  # each at ROW
        self.edges: list[tuple[Term, str, Term]] = []
        self._newest = body = atom
        while body.op == "sum" and body.args[1] is ONE and self.sizes.keys().isdisjoint(body.args[2].free):
            body = instantiate(body, self._node(body.args[2]))[0]
        self.indices = [*self.sizes]
        self.factors = body.args if body.op == "mul" else (body,)

    def _node(self, size: Term) -> Term:
        self._newest = unused_variable(INT, self._newest)
        self.sizes[self._newest] = size
        return self._newest

    def closed(self) -> Closed | None:
        if not all(map(self._place, self.factors)):
            return None
        degrees = {node: sum((a is node) + (b is node) for a, _, b in self.edges) for node in self.sizes}
        if max(degrees.values()) > 2:
            return None
        start = min(degrees, key=degrees.__getitem__)
        is_a_trace = degrees[start] == 2
        word, node = "" if is_a_trace else self.alphabet.transposed(self._vector(start)), start
        while edge := next((edge for edge in self.edges if node in (edge[0], edge[2])), None):
            self.edges.remove(edge)
            is_forwards = edge[0] is node
            word += self._diagonals(node) + (edge[1] if is_forwards else self.alphabet.transposed(edge[1]))
            node = edge[2] if is_forwards else edge[0]
        if self.edges:
            return None
        end = "" if is_a_trace else self._vector(node)
        return Closed(word if is_a_trace else word + self._diagonals(node) + end, is_a_trace)

    def _place(self, factor: Term) -> bool:
        own = [index for index in self.indices if index in factor.free]
        if len(own) == 1 and self.alphabet.is_known(
            Letter(self._at_row(factor, *own), self.sizes[own[0]], None)
        ):
            return self._weigh(factor, *own)
        if self._as_an_entry(factor):
            return True
        if len(own) == 2:
            entry = normalise(substitute(factor, {own[0]: ROW, own[1]: COLUMN}))
            self.edges.append(
                (own[0], self.alphabet.code(Letter(entry, self.sizes[own[0]], self.sizes[own[1]])), own[1])
            )
            return True
        return self._weigh(factor, *own) if len(own) == 1 else not own and self._as_a_component(factor)

    def _at_row(self, factor: Term, index: Term) -> Term:
        return normalise(substitute(factor, {index: ROW}))

    def _weigh(self, factor: Term, index: Term) -> bool:
        self.weights[index].append(self._at_row(factor, index))
        return True

    def _as_an_entry(self, factor: Term) -> bool:
        places = factor.args[-2:]
        if factor.op not in ("apply", "inverse") or [place.sort for place in places] != [INT, INT]:
            return False
        entry = make(factor.op, factor.data, *factor.args[:-2], ROW, COLUMN)
        others = [place for place in places if place not in self.sizes]
        if any(index in part.free for part in (entry, *others) for index in self.indices):
            return False
        if factor.op == "inverse":
            letter: Letter | None = Letter(entry, factor.args[1], factor.args[1])
        elif others:
            letter = self._known(entry)
        else:
            letter = Letter(entry, self.sizes[places[0]], self.sizes[places[1]])
        if letter is None:
            return False
        ends = [*zip(places, (letter.rows, letter.columns), strict=True)]
        if not all(size is not None and self._fits(place, size) for place, size in ends):
            return False
        first, second = (self._end(place, size) for place, size in ends if size is not None)
        self.edges.append((first, self.alphabet.code(letter), second))
        return True

    def _as_a_component(self, factor: Term) -> bool:
        if factor.op != "apply" or factor.args[-1].sort is not INT:
            return False
        letter = self._known(make(factor.op, factor.data, *factor.args[:-1], ROW))
        if letter is None or letter.rows is None or not self._fits(factor.args[-1], letter.rows):
            return False
        self.weights[self._end(factor.args[-1], letter.rows)].append(letter.entry)
        return True

    def _known(self, entry: Term) -> Letter | None:
        letters = map(self.alphabet.letters.__getitem__, sorted(self.alphabet.known))
        return next((letter for letter in letters if letter.entry is entry and not letter.is_diagonal), None)

    def _fits(self, place: Term, size: Term) -> bool:
        if place in self.sizes:
            return self.sizes[place] is size
        return self.context.holds(Between(1, place, size)) is not None

    def _end(self, place: Term, size: Term) -> Term:
        if place in self.sizes:
            return place
        self.weights[node := self._node(size)].append(normalise(Indicator(Eq(ROW, place))))
        return node

    def _vector(self, node: Term) -> str:
        """Of the factors at the end of a path, the likeliest to be its vector. The others are diagonals."""
        size, weights = self.sizes[node], self.weights[node]

        def likelihood(weight: Term) -> tuple[bool, ...]:
            return (
                not weight.free.isdisjoint(_PROBES),
                weight.op == "indicator" and weight.args[0].op == "eq",
                self.alphabet.is_known(Letter(weight, size, None)),
                not self.alphabet.is_known(Letter(weight, size, size, is_diagonal=True)),
                self._count(weight) > 1,
            )

        best = max(weights, key=likelihood, default=ONE)
        if weights:
            weights.remove(best)
        return self.alphabet.code(Letter(best, size, None))

    def _count(self, weight: Term) -> int:
        return sum(factor.args[:1] == weight.args[:1] for factor in self.factors)

    def _diagonals(self, node: Term) -> Word:
        size = self.sizes[node]
        letters = (Letter(weight, size, size, is_diagonal=True) for weight in self.weights[node])
        return "".join(sorted(map(self.alphabet.code, letters)))
