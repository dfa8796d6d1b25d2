"""Rewriting the products in a term by the rules that hold in a context."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations, permutations

from proofs.decide.arithmetic.aggregates import Inside
from proofs.decide.arithmetic.premises import use
from proofs.decide.arithmetic.ratios import UNIT, Ratio, added
from proofs.decide.context import Context
from proofs.decide.matrices import relations
from proofs.decide.matrices.completion import Cofactors, Completion, Multiple, Place, Rule, from_relations
from proofs.decide.matrices.letters import End, Letter, Word, is_a_vector, rank
from proofs.decide.matrices.relations import Relation
from proofs.decide.matrices.words import Closed, Polynomial, Words
from proofs.decide.shapes import polynomial
from proofs.kernel.build import ONE, Add, Eq, Mul, Ne
from proofs.kernel.errors import TooLarge
from proofs.kernel.normal_form import normalise
from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem, oracle
from proofs.library import reals
from proofs.library.matrices import unit
from proofs.tactics.equality import combination

_MAX_REWRITES = 400
_PAIRS_PER_UNIT = 2

Monomial = tuple[Closed, ...]


class System:
    """The rules of one context. A context with further relations has a copy of its own."""

    def __init__(self, words: Words, max_pairs: int) -> None:
        self.words, self.max_pairs = words, max_pairs
        self.completion = Completion()
        self.seen: set[Hashable] = set()

    def copy(self) -> "System":
        other = System(self.words, self.max_pairs)
        other.completion, other.seen = self.completion.copy(), set(self.seen)
        return other

    def add(self, relation: Relation, context: Context) -> None:
        alphabet = self.words.alphabet
        if relation.gap in self.seen:
            return
        terms = self.words.polynomial(relation.gap, *relation.shape, context) or {}
        self.seen.add(relation.gap)
        turned = {alphabet.transposed(word): scale for word, scale in terms.items()}
        self.completion.add(Rule(terms, relation=relation))
        self.completion.add(Rule(turned, relation=relation.transposed))
        alphabet.known.update(*terms, *turned)
        self.add_diagonals("".join(terms), context)

    def add_diagonals(self, word: Word, context: Context) -> None:
        """Diagonal matrices commute, which the normal form sees, and are inverted entry by entry."""
        alphabet = self.words.alphabet
        for code in dict.fromkeys(word):
            letter = alphabet.letters[code]
            if not letter.is_diagonal or letter in self.seen:
                continue
            for other in [
                seen for seen in self.seen if isinstance(seen, Letter) and seen.rows is letter.rows
            ]:
                pair = code + alphabet.code(other)
                self.completion.add(Rule({pair: UNIT, pair[::-1]: -UNIT}))
            self.seen.add(letter)
            alphabet.known.add(code)
            if relation := _reciprocal(letter, context):
                self.add(relation, context)

    def complete(self, context: Context) -> None:
        def is_nonzero(scale: Ratio) -> bool:
            return scale.is_a_number or bool(context.holds(Ne(self.words.field.factored(scale), 0)))

        while self.completion.has_work(self.max_pairs):
            context.effort.spend(not self.completion.pairs % _PAIRS_PER_UNIT)
            self.completion.step(is_nonzero)

    def reduced(self, matrix: Polynomial) -> Polynomial:
        return self.completion.reduced(matrix)[0]

    def rewritten(self, term: Term, context: Context) -> Theorem | None:
        """term = the same with its products in standard form, if one of them is not."""
        pending = monomials(term, self.words, context)
        uses: list[tuple[Place, Multiple]] = []
        while pending:
            monomial = max(pending, key=_rank)
            scale = pending.pop(monomial)
            for place, left, rule, right in self._matches(monomial):
                images = [(self._monomial(place, left + word + right), c) for word, c in rule.terms.items()]
                if [image for image, _ in images if _rank(image) >= _rank(monomial)] != [monomial]:
                    continue
                for image, coefficient in images:
                    if image != monomial:
                        added(pending, image, -scale * coefficient)
                uses.append((place, (scale, left, rule, right)))
                break
            if len(uses) > _MAX_REWRITES:
                raise TooLarge("a product of matrices takes too many rewrites")
        zeros = [self._zero(relation, cofactors, context) for relation, cofactors in from_relations(uses)]
        if not zeros:
            return None
        rest = normalise(term - Add(*(zero.conclusion.args[0] for zero in zeros)))
        return combination(Eq(term, rest), [(ONE, zero) for zero in zeros])

    def _matches(self, monomial: Monomial) -> Iterator[tuple[Place, Word, Rule, Word]]:
        """A rule such as N u vᵀ → ... reaches over two of the numbers in a monomial."""
        spans_two = any(is_a_vector(letter) for head in self.completion.rules for letter in head[1:-1])
        groups = [*combinations(range(len(monomial)), 1)]
        groups += permutations(range(len(monomial)), 2) if spans_two else ()
        for group in groups:
            chosen = [monomial[position] for position in group]
            if len(group) > 1 and any(closed.is_a_trace for closed in chosen):
                continue
            others = tuple(closed for position, closed in enumerate(monomial) if position not in group)
            spellings = [""]
            for closed in chosen:
                spellings = [start + word for start in spellings for word in self.words.spellings(closed)]
            for word in spellings:
                for match in self.completion.matches(word):
                    yield (others, chosen[0].is_a_trace), *match

    def _monomial(self, place: Place, word: Word) -> Monomial:
        """A word falls apart wherever a vector meets a row."""
        others, is_a_trace = place
        letters = self.words.alphabet.letters
        cuts = [position for position, code in enumerate(word) if letters[code].rows is None]
        if not cuts:
            own = [Closed(word, True)] if is_a_trace else []
        else:
            ends = [*cuts[1:], len(word) + cuts[0]]
            own = [Closed((word * 2)[start:end]) for start, end in zip(cuts, ends, strict=True)]
        return tuple(sorted([*others, *map(self.words.standard, own)]))

    def _zero(self, relation: Relation, cofactors: Cofactors, context: Context) -> Theorem:
        words = self.words
        context.effort.spend(len(cofactors))

        def weight(row: End, column: End) -> Term:
            terms = []
            for ((others, is_a_trace), left, right), scale in cofactors.items():
                pieces = (
                    [(right + left, column, row)]
                    if is_a_trace
                    else [(left, None, row), (right, column, None)]
                )
                entries = (words.alphabet.entry(*piece) for piece in pieces)
                terms.append(Mul(words.field.term(scale), *map(words.number, others), *entries))
            return Add(*terms)

        return relation.weighted(weight)


def monomials(term: Term, words: Words, context: Context) -> dict[Monomial, Ratio]:
    """The part of a term that has products in it, by those products."""
    found: dict[Monomial, Ratio] = {}
    for atoms, scale in polynomial(term).items():
        read = {atom: words.closed(atom, context) for atom in atoms}
        if monomial := tuple(sorted(closed for atom in atoms if (closed := read[atom]))):
            added(found, monomial, words.field.product(scale, (a for a in atoms if not read[a]), context))
    return found


def _rank(monomial: Monomial) -> tuple[int, int, Sequence[Word]]:
    words = sorted((closed.word for closed in monomial), key=rank, reverse=True)
    return *rank("".join(words))[:2], words


def _reciprocal(letter: Letter, context: Context) -> Relation | None:
    if letter.entry.op != "inv" or letter.rows is None:
        return None
    rows = Inside((ONE, letter.rows), context)
    columns, reciprocal = Inside(rows.domain, rows.context), letter.at(rows.variable, None)
    if (law := use(reals.inverse(reciprocal.args[0]), rows.context)) is None:
        return None
    delta = unit(rows.variable, columns.variable)
    entry = oracle([law], Eq(delta * reciprocal * reciprocal.args[0], delta))
    theorem = rows.context.close(columns.context.close(entry))
    found = relations.equation_in(theorem.conclusion)
    return found and Relation(theorem, *found)
