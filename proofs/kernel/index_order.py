"""Orders for the indices of a multiple sum that do not depend on how it was written.

Indices are told apart by their ranges, then by the factors that they stand in, and so on outwards.
Every order is sound: a poor one can only lose a proof.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, groupby, islice, permutations, product
from math import factorial, prod

from proofs.kernel.binding import substitute, symbol
from proofs.kernel.polynomial import order
from proofs.kernel.sorts import INT
from proofs.kernel.terms import Term

Index = tuple[Term, Term, Term]  # variable, low, high

_FEW, _MAX_ORDERS = 2, 24
_MARK = symbol("this index", INT)


def likely_orders(indices: Sequence[Index], factors: Sequence[Term]) -> list[list[Index]]:
    colours = {variable: 0 for variable, _, _ in indices}
    return [*islice(_orders(indices, factors, colours), _MAX_ORDERS)]


def _orders(
    indices: Sequence[Index], factors: Sequence[Term], colours: Mapping[Term, int]
) -> Iterator[list[Index]]:
    ranked = sorted(indices, key=lambda index: (order(index[1]), order(index[2]), colours[index[0]]))
    alike = [[*group] for _, group in groupby(ranked, key=lambda index: (*index[1:], colours[index[0]]))]
    if prod(factorial(len(group)) for group in alike) <= _FEW:
        yield from ([*chain.from_iterable(groups)] for groups in product(*map(permutations, alike)))
        return
    ranks = {index[0]: rank for rank, group in enumerate(alike) for index in group}
    refined = {variable: _colour(variable, factors, ranks) for variable in ranks}
    if len({*refined.values()}) > len(alike):
        yield from _orders(indices, factors, refined)
        return
    for variable, _, _ in next(group for group in alike if len(group) > 1):
        yield from _orders(indices, factors, {**ranks, variable: -1 - len(alike)})


def _colour(variable: Term, factors: Sequence[Term], ranks: Mapping[Term, int]) -> int:
    seen = [
        (_role(factor, variable), *sorted((_role(factor, v), ranks[v]) for v in ranks if v in factor.free))
        for factor in factors
        if variable in factor.free
    ]
    return hash((ranks[variable], *sorted(seen)))


@lru_cache(maxsize=1 << 14)
def _role(factor: Term, variable: Term) -> int:
    return substitute(factor, {variable: _MARK}).shape
