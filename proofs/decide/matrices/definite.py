"""The signs of quadratic forms and traces."""

from collections.abc import Iterator
from functools import partial

from proofs.decide.arithmetic.aggregates import Inside
from proofs.decide.arithmetic.premises import use
from proofs.decide.context import Context, remembered
from proofs.decide.matrices.letters import Word
from proofs.decide.matrices.relations import matrix_in, members
from proofs.decide.matrices.words import Closed, Words
from proofs.decide.rewrite.simplify import simplified
from proofs.decide.shapes import vanishes
from proofs.kernel.binding import fresh
from proofs.kernel.build import ONE, Definite, Det, Entries, Eq, Ne, QuadraticForm
from proofs.kernel.normal_form import normalise
from proofs.kernel.sorts import INT, REAL, FunctionSort
from proofs.kernel.terms import Term, as_term
from proofs.kernel.theorem import Theorem, generalise, oracle
from proofs.library import matrices
from proofs.library.matrices import Components
from proofs.notation.definiteness import definiteness, entry_at
from proofs.tactics.equality import identical, right_side
from proofs.tactics.rules import at, given, restate


def signed(term: Term, strictly: bool) -> Term:
    return term > 0 if strictly else term >= 0


def equal(left: Term, right: Term, context: Context) -> Theorem | None:
    """left = right, if their difference simplifies to 0."""
    if vanishes(left - right):
        return identical(left, right)
    for by_equations in (False, True):
        equation = simplified(left - right, context, by_equations)
        if equation and vanishes(right_side(equation)):
            return restate(equation, Eq(left, right))
    return None


def equal_matrices(size: Term, left: Entries, right: Entries, context: Context) -> Theorem | None:
    rows = Inside((ONE, size), context)
    columns = Inside(rows.domain, rows.context)
    first, second = (as_term(matrix(rows.variable, columns.variable)) for matrix in (left, right))
    shown = equal(first, second, columns.context)
    return shown and rows.context.close(columns.context.close(shown))


def definite(size: Term, matrix: Entries, strictly: bool, context: Context) -> Theorem | None:
    """That the matrix is positive definite, or semidefinite."""
    return _definite(Definite(size, matrix, strictly=strictly), context)


@remembered
def _definite(goal: Term, context: Context) -> Theorem | None:
    """The form at a new vector, where all that is known to be definite has a sign."""
    found, matrix = definiteness(goal), partial(entry_at, goal)
    assert found is not None
    if known := context.lookup(goal):
        return known
    if _is_being_shown(goal, context):
        return None
    vector = fresh(FunctionSort((INT,), REAL))
    supposed = (
        context.assuming(matrices.squared_length(found.size, vector) > 0) if found.is_strict else context
    )
    inner = supposed.add(*_forms_at(vector, found.size, goal, supposed)).add()
    inner.memo[_is_being_shown] = goal
    form = normalise(QuadraticForm(found.size, matrix, vector))
    shown = inner.holds(signed(form, found.is_strict)) or _once_simplified(form, found.is_strict, inner)
    if shown is None:
        return None
    return restate(generalise(supposed.close(shown) if found.is_strict else shown, vector), goal)


def _is_being_shown(goal: Term, context: Context | None) -> bool:
    while context and context.memo.get(_is_being_shown) is not goal:
        context = context.parent
    return context is not None


def _forms_at(vector: Term, size: Term, goal: Term, context: Context) -> Iterator[Theorem]:
    for fact in (member for family in context.universal for member in members(family, [goal], context)):
        found = definiteness(fact.conclusion)
        if found and vanishes(found.size - size):
            instance = at(fact, vector)
            yield from filter(None, [use(instance, context) if found.is_strict else instance])


def _once_simplified(term: Term, strictly: bool, context: Context) -> Theorem | None:
    equation = simplified(term, context, True)
    shown = equation and context.holds(signed(right_side(equation), strictly))
    return equation and shown and oracle([equation, shown], signed(term, strictly))


def form_at(
    size: Term, matrix: Entries, vector: Components, strictly: bool, context: Context
) -> Theorem | None:
    """The sign of vᵀAv, if A is definite."""
    law = definite(size, matrix, strictly, context)
    return law and (use(at(law, vector), context) if strictly else at(law, vector))


def sign_of_product(atom: Term, strictly: bool, words: Words, context: Context) -> Theorem | None:
    """That a product is positive, or not negative, because it reads the same from both ends."""
    closed = words.closed(atom, context)
    if closed is None:
        return None
    candidates = _traces if closed.is_a_trace else _forms
    for shown in filter(None, candidates(closed, strictly, words, context)):
        if same := equal(atom, shown.conclusion.args[1], context):
            return oracle([same, shown], signed(atom, strictly))
    return None


def _mirrors(left: Word, right: Word, words: Words) -> bool:
    """Whether one is the other's transpose, if each square matrix in them may be symmetric."""
    alphabet = words.alphabet
    pairs = zip(alphabet.transposed(left), right, strict=True)
    return all(a == b or (a == alphabet.transposed(b) and b in alphabet.known) for a, b in pairs)


def _forms(closed: Closed, strictly: bool, words: Words, context: Context) -> Iterator[Theorem | None]:
    word = closed.word
    half = len(word) // 2
    if _mirrors(word[:half], word[-half:], words):
        yield _around(word[half:-half], word[-half:], None, strictly, words, context)


def _around(
    centre: Word, right: Word, column: Term | None, strictly: bool, words: Words, context: Context
) -> Theorem | None:
    """The sign of vᵀAv, where A is the centre and v is a column of what stands to its right."""
    alphabet = words.alphabet
    size = alphabet.letters[(centre + right)[0]].rows
    assert size is not None

    def vector(index: Term) -> Term:
        return alphabet.entry(right, index, column)

    if not centre:
        if strictly:
            return _nonzero(right, words, context) if column is None else None
        inside = Inside((ONE, size), context)
        square = vector(inside.variable) ** 2
        shown = inside.context.holds(square >= 0)
        return shown and inside.nonnegative_total(square, shown)
    letter = alphabet.letters[centre]
    if letter.is_diagonal:
        return _weighted(size, partial(letter.at, column=None), vector, strictly, context)
    if letter.is_an_inverse and not _inverse_is_definite(letter.entry, strictly, context):
        return None
    matrix = matrices.inverse_of(*matrix_in(letter.entry)) if letter.is_an_inverse else letter.at
    return form_at(size, matrix, vector, strictly, context)


def _weighted(
    size: Term, weight: Components, vector: Components, strictly: bool, context: Context
) -> Theorem | None:
    inside = Inside((ONE, size), context)
    here = as_term(weight(inside.variable))
    if strictly:
        each, length = inside.everywhere(here > 0), context.holds(matrices.squared_length(size, vector) > 0)
        return (
            each and length and given(matrices.weighted_squares_positive(size, weight, vector), each, length)
        )
    term = here * as_term(vector(inside.variable)) ** 2
    shown = inside.context.holds(term >= 0)
    return shown and inside.nonnegative_total(term, shown)


def _nonzero(word: Word, words: Words, context: Context) -> Theorem | None:
    """‖Av‖² > 0, if A is invertible or has independent columns, and v is not 0."""
    alphabet, first = words.alphabet, words.alphabet.letters[word[0]]
    if first.rows is None or first.columns is None:
        return None
    matrix, vector = partial(alphabet.entry, word[0]), partial(alphabet.entry, word[1:], column=None)
    if first.rows is first.columns and (
        shown := use(matrices.image_nonzero(first.rows, matrix, vector), context)
    ):
        return shown
    gram = matrices.times(first.rows, matrices.transposed(matrix), matrix)
    return form_at(first.columns, gram, vector, True, context)


def _inverse_is_definite(inverse: Term, strictly: bool, context: Context) -> bool:
    size, matrix = matrix_in(inverse)
    if not (shown := definite(size, matrix, strictly, context)):
        return False
    if strictly:
        return bool(context.learn(given(matrices.inverse_definite(size, matrix), shown)))
    regular = context.holds(Ne(Det(size, matrix), 0))
    return bool(regular and context.learn(given(matrices.inverse_semidefinite(size, matrix), regular, shown)))


def _traces(closed: Closed, strictly: bool, words: Words, context: Context) -> Iterator[Theorem | None]:
    """tr(BᵀAB) column by column, or tr(AB) with both semidefinite."""
    alphabet, half = words.alphabet, len(closed.word) // 2
    for word in () if strictly else words.spellings(closed):
        size, rest = alphabet.letters[word[0]].rows, len(word) - half
        assert size is not None
        if _mirrors(word[:half], word[rest:], words):
            inside = Inside((ONE, size), context)
            shown = _around(word[half:rest], word[rest:], inside.variable, False, words, inside.context)
            yield shown and inside.nonnegative_total(shown.conclusion.args[1], shown)
        elif len(word) == 2 and alphabet.is_square(word):
            first, second = (partial(alphabet.entry, letter) for letter in word)
            facts = [definite(size, matrix, False, context) for matrix in (first, second)]
            if all(facts) and (symmetry := equal_matrices(size, first, matrices.transposed(first), context)):
                yield given(
                    matrices.trace_of_semidefinites(size, first, second), symmetry, *filter(None, facts)
                )
