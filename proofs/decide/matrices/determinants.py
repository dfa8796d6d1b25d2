"""A standard form for determinants: of single matrices, or of I plus what cannot be taken out."""

from collections.abc import Iterator
from functools import partial

from proofs.decide.arithmetic.premises import use
from proofs.decide.arithmetic.ratios import UNIT
from proofs.decide.context import Context
from proofs.decide.matrices.definite import definite, equal_matrices
from proofs.decide.matrices.letters import COLUMN, ROW, Word, rank
from proofs.decide.matrices.reducing import System
from proofs.decide.matrices.relations import matrix_in
from proofs.decide.matrices.words import Polynomial
from proofs.decide.shapes import atoms, polynomial
from proofs.kernel.binding import substitute
from proofs.kernel.build import ONE, ZERO, Det, Entries, Eq, Indicator, Ne
from proofs.kernel.normal_form import normalise
from proofs.kernel.terms import Term, as_term
from proofs.kernel.theorem import Theorem, axiom, oracle
from proofs.library import matrices
from proofs.tactics.equality import chained, right_side, with_leaves
from proofs.tactics.rules import at, given, parts, restate


def determinant_law(atom: Term, system: System, context: Context) -> Theorem | None:
    """An equation with the determinant on its left."""
    size, matrix = matrix_in(atom)
    if law := _by_blocks(size, matrix, system, context):
        return restate(law, Eq(atom, right_side(law)))
    terms = system.words.polynomial(as_term(matrix(ROW, COLUMN)), size, size, context)
    for law in _Laws(size, system, context).of(system.reduced(terms)) if terms else ():
        if law is None or normalise(right_side(law)) is atom:
            continue
        other = matrix_in(law.conclusion.args[0])[1]
        if same := equal_matrices(size, matrix, other, context):
            return chained(given(at(axiom("det-of-equals"), size, matrix, other), same), law)
    return None


class _Laws:
    """Each is about a matrix that equals the given one."""

    def __init__(self, size: Term, system: System, context: Context) -> None:
        self.size, self.system, self.context = size, system, context
        self.words, self.alphabet = system.words, system.words.alphabet

    def of(self, terms: Polynomial) -> Iterator[Theorem | None]:
        if len(terms) == 1:
            ((word, scale),) = terms.items()
            if scale - UNIT:
                yield matrices.det_of_multiple(self.size, self._entries(word), self.words.field.term(scale))
            yield from self._of_word(word)
        elif terms:
            yield from self._of_sum(terms)
        turned = self.system.reduced({self.alphabet.transposed(word): scale for word, scale in terms.items()})
        if sorted(map(rank, turned)) < sorted(map(rank, terms)):
            yield at(axiom("det-of-transpose"), self.size, self.words.entries(turned))
        yield oracle([], Eq(*[Det(self.size, self.words.entries(terms))] * 2))

    def _entries(self, word: Word) -> Entries:
        return partial(self.alphabet.entry, word)

    def _product(self, left: Polynomial, right: Polynomial) -> Theorem:
        return at(axiom("det-of-product"), self.size, self.words.entries(left), self.words.entries(right))

    def _of_word(self, word: Word) -> Iterator[Theorem | None]:
        letters = [self.alphabet.letters[code] for code in word]
        for cut in (cut for cut in range(1, len(word)) if letters[cut].rows is self.size):
            yield self._product({word[:cut]: UNIT}, {word[cut:]: UNIT})
        if not word:
            yield matrices.det_of_identity(self.size)
        elif len(word) == 1 and letters[0].is_diagonal:
            yield at(axiom("det-of-diagonal"), self.size, partial(letters[0].at, column=None))
        elif len(word) == 1 and letters[0].is_an_inverse and letters[0].entry.args[2] is ROW:
            law = use(matrices.det_of_inverse(*matrix_in(letters[0].entry)), self.context)
            yield law and parts(law)[0]

    def _of_sum(self, terms: Polynomial) -> Iterator[Theorem | None]:
        if all(self.alphabet.letters[code].is_diagonal for word in terms for code in word):
            entry = normalise(as_term(self.words.entries(terms)(ROW, ROW)))
            yield at(axiom("det-of-diagonal"), self.size, lambda i: substitute(entry, {ROW: i}))
        for side in (0, -1):
            ends = {word[side:][:1] for word in terms}
            if len(ends) == 1 and self.alphabet.is_square(common := ends.pop()):
                rest = {word[1:] if side == 0 else word[:-1]: scale for word, scale in terms.items()}
                yield self._product(*[{common: UNIT}, rest][:: side or 1])
        yield from self._of_similar(terms)
        if len(terms) == 2:
            small, large = sorted(terms, key=rank)
            yield from self._of_update(small, large, terms) if small else self._of_shift(large, terms)

    def _inverse(self, code: str) -> Word | None:
        heads = self.system.completion.rules.items()
        undone = (
            head for head, rule in heads if rule.terms.keys() == {head, ""} and not rule.terms[""] + UNIT
        )
        return next((head[1] for head in undone if len(head) == 2 and head[0] == code), None)

    def _of_similar(self, terms: Polynomial) -> Iterator[Theorem]:
        """P A P⁻¹ - λI is P times something."""
        longest = max(terms, key=rank)
        if (
            len(longest) > 2
            and self.alphabet.is_square(longest[0])
            and self._inverse(longest[0]) == longest[-1]
        ):
            rest = self.system.reduced({longest[-1] + word: scale for word, scale in terms.items()})
            yield self._product({longest[0]: UNIT}, rest)

    def _of_update(self, small: Word, large: Word, terms: Polynomial) -> Iterator[Theorem]:
        """A + B = A (I + A⁻¹ B), where A⁻¹ is in use."""
        for kept, other in ((small, large), (large, small)):
            if len(kept) == 1 and self.alphabet.is_square(kept) and (inverse := self._inverse(kept)):
                yield self._product({kept: UNIT}, {"": terms[kept], inverse + other: terms[other]})

    def _of_shift(self, word: Word, terms: Polynomial) -> Iterator[Theorem]:
        """det(I + AB) = det(I + BA), until the word is the least of its rotations."""
        field, shift = self.words.field, terms[""]
        scale = field.term(terms[word] / shift)
        if shift - UNIT:
            if self.context.holds(Ne(field.factored(shift), 0)):
                unshifted = self.words.entries({"": UNIT, word: terms[word] / shift})
                yield matrices.det_of_multiple(self.size, unshifted, field.term(shift))
            return
        inner = [self.alphabet.letters[code].rows for code in word]
        cut = inner.index(None) if None in inner else min(range(len(word)), key=partial(self._turned, word))
        left, right = word[:cut], word[cut:]
        if (size := inner[cut]) is None:
            column, row = (
                (lambda i: scale * self.alphabet.entry(left, i, None)),
                partial(self.alphabet.entry, right, None),
            )
            yield at(axiom("det-rank-one"), self.size, column, row)
        elif cut:
            scaled = self.words.entries({left: terms[word]})
            yield at(axiom("det-sylvester"), self.size, size, scaled, self._entries(right))

    def _turned(self, word: Word, cut: int) -> Word:
        turned = word[cut:] + word[:cut]
        spellings = (self.system.reduced({each: UNIT}) for each in (turned, self.alphabet.transposed(turned)))
        return min(max(spelling, key=rank, default="") for spelling in spellings)


def _by_blocks(size: Term, matrix: Entries, system: System, context: Context) -> Theorem | None:
    """By a Schur complement. The normal form has indicators for the first rows and the first columns."""
    entry = normalise(as_term(matrix(ROW, COLUMN)))
    tests = [atom.args[0] for atom in atoms(entry) if atom.op == "indicator" and atom.args[0].op == "le"]
    limits = [
        normalise(index - test.args[0])
        for test in tests
        for index in (ROW, COLUMN)
        if (index,) in polynomial(test.args[0])
    ]
    if not limits or len({*limits}) > 1 or not limits[0].free.isdisjoint((ROW, COLUMN)):
        return None
    first = limits[0]

    def block(is_low: bool, is_right: bool) -> Entries:
        values = {
            normalise(Indicator(index <= first)): ZERO if is_past else ONE
            for index, is_past in ((ROW, is_low), (COLUMN, is_right))
        }
        part = with_leaves(entry, values)
        return lambda i, j: substitute(
            part, {ROW: i + first * int(is_low), COLUMN: j + first * int(is_right)}
        )

    sizes = first, normalise(size - first)
    blocks = [block(is_low, is_right) for is_low in (False, True) for is_right in (False, True)]
    pivots = {"det-by-first-block": Det(sizes[0], blocks[0]), "det-by-last-block": Det(sizes[1], blocks[3])}
    names = sorted(pivots, key=lambda name: normalise(pivots[name]) not in system.seen)
    return next(filter(None, (use(at(axiom(name), *sizes, *blocks), context) for name in names)), None)


def positive_determinant(atom: Term, context: Context) -> Theorem | None:
    size, matrix = matrix_in(atom)
    shown = definite(size, matrix, True, context)
    return shown and given(at(axiom("det-positive"), size, matrix), shown)
