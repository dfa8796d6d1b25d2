"""Determinants without division, so that one routine serves exact numbers, floats and graphs."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import Any

from proofs.models.numbers.truth import Undecided

MAX_SIZE = 10  # the work doubles with each row


class Minors:
    """Of a square matrix, whose rows and columns count from 1."""

    def __init__(
        self,
        size: int,
        entry: Callable[[int, int], Any],
        total: Callable[[Sequence[Any]], Any],
        product: Callable[[Sequence[Any]], Any],
    ) -> None:
        if size > MAX_SIZE:
            raise Undecided(f"determinants are worked out up to size {MAX_SIZE}")
        self.lines = tuple(range(1, size + 1))
        self.entry, self.total, self.product = cache(entry), total, product
        self.of = cache(self._of)

    def _of(self, rows: tuple[int, ...], columns: tuple[int, ...]) -> Any:
        if not rows:
            return 1
        return self.total(
            [
                self.product([(-1) ** k, self.entry(rows[0], c), self.of(rows[1:], _without(columns, c))])
                for k, c in enumerate(columns)
            ]
        )

    @property
    def determinant(self) -> Any:
        return self.of(self.lines, self.lines)

    def adjugate(self, row: int, column: int) -> Any:
        minor = self.of(_without(self.lines, column), _without(self.lines, row))
        return self.product([(-1) ** (row + column), minor])

    def deciding(self, *, strictly: bool) -> Iterator[Any]:
        """A symmetric matrix is definite if these are positive, or semidefinite if none is negative."""
        for count in self.lines:
            for lines in [self.lines[:count]] if strictly else combinations(self.lines, count):
                yield self.of(lines, lines)


def _without(lines: tuple[int, ...], line: int) -> tuple[int, ...]:
    return tuple(other for other in lines if other != line)
