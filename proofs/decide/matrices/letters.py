"""Products of matrices as strings, with one character for each matrix, vector or transpose."""

from dataclasses import dataclass

from proofs.kernel.binding import substitute, symbol
from proofs.kernel.build import ONE, Eq, Indicator, Sum
from proofs.kernel.normal_form import normalise
from proofs.kernel.sorts import INT
from proofs.kernel.terms import Term

ROW, COLUMN = symbol(" row", INT), symbol(" column", INT)

Word = str
End = Term | None  # a size or an index; None on the side where a vector has neither

# Later letters are rewritten to earlier ones.
_VECTORS, _DIAGONALS, _MATRICES, _INVERSES = 0x100, 0x2000, 0x4000, 0x8000


@dataclass(frozen=True)
class Letter:
    """`entry` is at ROW and COLUMN. That of a diagonal matrix is its diagonal, at ROW."""

    entry: Term
    rows: End
    columns: End
    is_diagonal: bool = False

    @property
    def transposed(self) -> "Letter":
        if self.is_diagonal:
            return self
        return Letter(normalise(substitute(self.entry, {ROW: COLUMN, COLUMN: ROW})), self.columns, self.rows)

    @property
    def is_an_inverse(self) -> bool:
        places = {ROW, COLUMN}
        is_whole = self.entry.op == "inverse" and {*self.entry.args[2:]} == places
        return is_whole and places.isdisjoint(self.entry.args[0].free)

    def at(self, row: End, column: End) -> Term:
        given = {name: index for name, index in ((ROW, row), (COLUMN, column)) if index is not None}
        return substitute(self.entry, given)


def is_a_vector(letter: str) -> bool:
    return ord(letter) < _DIAGONALS


def rank(word: Word) -> tuple[int, int, Word]:
    """Vectors count for little, so that a rule removes a matrix where it can."""
    return len(word) - sum(map(is_a_vector, word)), len(word), word


class Alphabet:
    """`known` has the letters that some relation mentions."""

    def __init__(self) -> None:
        self.letters: dict[str, Letter] = {}
        self.known: set[str] = set()
        self._codes: dict[Letter, str] = {}
        self._transposes: dict[int, int] = {}

    def code(self, letter: Letter) -> str:
        if letter not in self._codes:
            kind = _DIAGONALS if letter.is_diagonal else _INVERSES if letter.is_an_inverse else _MATRICES
            first = _VECTORS if None in (letter.rows, letter.columns) else kind
            pair = [*dict.fromkeys([letter, letter.transposed])]
            for each in pair:
                self._codes[each] = code = chr(first + len(self.letters))
                self.letters[code] = each
            codes = [ord(self._codes[each]) for each in pair]
            self._transposes.update(zip(codes, codes[::-1], strict=True))
        return self._codes[letter]

    def is_known(self, letter: Letter) -> bool:
        return self._codes.get(letter) in self.known

    def transposed(self, word: Word) -> Word:
        return word[::-1].translate(self._transposes)

    def is_square(self, word: Word) -> bool:
        """Whether all its letters are square matrices."""
        return all(self.letters[code].rows is self.letters[code].columns for code in word)

    def entry(self, word: Word, row: End, column: End) -> Term:
        if not word:
            return ONE if row is None else Indicator(Eq(row, column))
        first, rest = self.letters[word[0]], word[1:]
        if first.is_diagonal:
            return first.at(row, None) * self.entry(rest, row, column)
        if not rest:
            return first.at(row, column)
        if first.columns is None:
            return first.at(row, None) * self.entry(rest, None, column)
        return Sum(first.columns, lambda k: first.at(row, k) * self.entry(rest, k, column))
