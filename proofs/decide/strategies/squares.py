"""Two moves of matrix algebra: multiplying an equation through, and completing a square."""

from collections.abc import Iterator

from proofs.decide.arithmetic.aggregates import Inside
from proofs.decide.arithmetic.ratios import UNIT, Ratio, added, number
from proofs.decide.context import Context, Prove
from proofs.decide.matrices.algebra import Algebra
from proofs.decide.matrices.definite import form_at
from proofs.decide.matrices.letters import Word
from proofs.decide.matrices.reducing import monomials
from proofs.decide.matrices.relations import inverted, matrix_in
from proofs.decide.matrices.words import Polynomial, Words
from proofs.decide.rewrite.simplify import simplified
from proofs.decide.shapes import Comparison, comparison, mentions
from proofs.kernel.binding import substitute
from proofs.kernel.build import ONE, Between, Det, Eq, Ne
from proofs.kernel.normal_form import normalise
from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem, axiom, oracle
from proofs.library import matrices
from proofs.tactics.equality import right_side
from proofs.tactics.facts import subterms
from proofs.tactics.rules import at, given

_MAX_SQUARES = 3  # one after another
_MAX_CANDIDATES = 8


def by_multiplying_through(goal: Term, context: Context, prove: Prove) -> Theorem | None:
    """M⁻¹u = v, since u = Mv. The goal is about one entry, and is shown for the whole column."""
    compared = comparison(goal)
    if context.matrices is None or compared is None or compared.relation != "=":
        return None
    gap = normalise(compared.gap)
    for entry in [part for part in subterms(gap) if part.op == "inverse" and not part.args[0].loose >> 1][
        ::-1
    ]:
        indices = [
            (side, index) for side, index in enumerate(entry.args[2:]) if index.op in ("fresh", "symbol")
        ]
        for side, index in indices[:1]:
            if found := _multiplied(gap, entry, side, index, context, prove):
                return oracle([found], goal)
    return None


def _multiplied(
    gap: Term, entry: Term, side: int, index: Term, context: Context, prove: Prove
) -> Theorem | None:
    size, matrix = matrix_in(inverted(entry)[-1])
    in_range, regular = context.holds(Between(1, index, size)), context.holds(Ne(Det(size, matrix), 0))
    if not in_range or not regular or index in entry.args[0].free:
        return None
    factor = matrices.transposed(matrix) if side else matrix

    def column(k: Term) -> Term:
        return substitute(gap, {index: k})

    inside = Inside((ONE, size), context)
    shown = prove(Eq(matrices.image(size, factor, column)(inside.variable), 0), inside.context)
    if shown is None:
        return None
    facts = regular, at(axiom("det-of-transpose"), size, matrix), inside.context.close(shown)
    return given(at(given(matrices.only_zero_vanishes(size, factor, column), *facts), index), in_range)


def by_completing_squares(goal: Term, context: Context, prove: Prove) -> Theorem | None:
    compared = comparison(goal)
    if compared is None or not compared.is_order or not mentions(goal, "sum"):
        return None
    words = (
        context.matrices.words
        if isinstance(context.matrices, Algebra)
        else context.memo.setdefault(Words, Words())
    )
    return _completed(compared, words, _MAX_SQUARES, context, prove)


def _completed(
    goal: Comparison, words: Words, squares: int, context: Context, prove: Prove
) -> Theorem | None:
    gap = normalise(goal.gap)
    candidates = _Quadratic.squares_in(gap, words, context)
    for _, shown in zip(range(_MAX_CANDIDATES), filter(None, candidates), strict=False):
        rest = normalise(gap - shown.conclusion.args[1])
        equation = simplified(rest, context, False)
        smaller = Comparison(right_side(equation) if equation else rest, goal.relation)
        if not context.plausible(smaller.formula):
            continue
        found = prove(smaller.formula, context)
        if not found and squares > 1:
            found = _completed(smaller, words, squares - 1, context, prove)
        if found:
            return oracle([found, shown, *filter(None, [equation])], goal.formula)
    return None


class _Quadratic:
    """The gap as zᵀHz + 2zᵀb + the rest, for one vector z."""

    def __init__(self, z: str, words: Words, context: Context) -> None:
        self.z, self.words, self.context = z, words, context
        self.h: Polynomial = {}
        self.b: Polynomial = {}
        size = words.alphabet.letters[z].rows
        assert size is not None
        self.size = size

    @classmethod
    def squares_in(cls, gap: Term, words: Words, context: Context) -> Iterator[Theorem | None]:
        terms = monomials(gap, words, context)
        plain = {m[0]: scale for m, scale in terms.items() if len(m) == 1 and not m[0].is_a_trace}
        vectors = [*dict.fromkeys(word[-1] for closed in plain for word in words.spellings(closed))]
        quadratics = [cls(z, words, context) for z in vectors]
        for quadratic in quadratics:
            for closed, scale in plain.items():
                for word in (closed.word, words.alphabet.transposed(closed.word)):
                    quadratic._take(word, scale / number(2))
        for quadratic in sorted((q for q in quadratics if q.h), key=lambda q: len(q.b)):
            yield from quadratic._squares(vectors)

    def _take(self, word: Word, scale: Ratio) -> None:
        if word[0] == self.words.alphabet.transposed(self.z):
            part, inner = (self.h, word[1:-1]) if word[-1] == self.z else (self.b, word[1:])
            added(part, inner, scale)

    def _squares(self, vectors: list[str]) -> Iterator[Theorem | None]:
        z = self.z
        if not self.b and len(self.h) > 1:
            yield self._projected()
        if (inverse := self._inverse()) is not None:
            word, scale = inverse
            yield self._form({z: UNIT} | {word + term: scale * c for term, c in self.b.items()})
        elif not self.b:
            yield self._form({z: UNIT})
        for other in vectors if inverse is None else ():
            if other != z and self.words.alphabet.letters[other].rows is self.size:
                yield self._form({z: UNIT, other: -UNIT})

    def _inverse(self) -> tuple[Word, Ratio] | None:
        """H⁻¹, if it is a number times one word."""
        context, words = self.context, self.words
        candidates = [""]
        if isinstance(context.matrices, Algebra):
            system = context.matrices.system(ONE, context)
            candidates += [
                c for c in sorted(words.alphabet.known) if words.alphabet.letters[c].columns is self.size
            ]
        for word in candidates:
            product = {word + term: scale for term, scale in self.h.items()}
            product = system.reduced(product) if word else product
            if product.keys() == {""} and context.holds(Ne(words.field.factored(product[""]), 0)):
                return word, UNIT / product[""]
        return None

    def _vector(self, terms: Polynomial) -> matrices.Components:
        entries = self.words.entries(terms)
        return lambda index: entries(index, None)

    def _form(self, vector: Polynomial) -> Theorem | None:
        if self.h.keys() != {""}:
            return form_at(self.size, self.words.entries(self.h), self._vector(vector), False, self.context)
        square = self.words.field.factored(self.h[""]) * matrices.squared_length(
            self.size, self._vector(vector)
        )
        return self.context.holds(square >= 0)

    def _projected(self) -> Theorem | None:
        """zᵀHz is ‖Hz‖² if H is a projection."""
        image = self._vector({word + self.z: scale for word, scale in self.h.items()})
        return (
            self.context.holds(matrices.squared_length(self.size, image) >= 0)
            if self.context.matrices
            else None
        )
