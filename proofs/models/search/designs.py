"""Random variables that are uncorrelated, or all equally correlated: too rare for a draw to find."""

from collections.abc import Iterator
from fractions import Fraction
from math import prod

import numpy as np

from proofs.kernel.sorts import OUTCOME, FunctionSort
from proofs.models.instance import Instance, load
from proofs.models.unrolled.graph import Graph
from proofs.models.unrolled.grounding import Grounder
from proofs.notation.statement import Statement

_MAX_VARIABLES = 14
# A mean, the scale of each variable's own part, and that of a part that all share. The variances are squares.
_DESIGNS = ((0, 1, 0), (1, 1, 0), (0, 2, 0), (0, 3, 4), (0, 1, 1))


def designs(statement: Statement, sizes: Instance) -> Iterator[Instance]:
    """The sizes, with values for the random variables from the rows of a Hadamard matrix."""
    grounder = Grounder(Graph(1000), statement.ranges, load(statement, sizes).values, 1)
    shapes = {}
    for declaration in statement.declarations:
        sort = declaration.symbol.sort
        if isinstance(sort, FunctionSort) and OUTCOME in sort.parameters:
            spans = grounder.spans(declaration.symbol, sort.parameters)
            if sort.parameters[-1] is not OUTCOME or None in spans:
                return
            shapes[declaration.name] = [len(span or ()) for span in spans[:-1]]
    count = sum(map(prod, shapes.values()))
    for mean, own, shared in _DESIGNS if 0 < count <= _MAX_VARIABLES else ():
        signs = np.ones((1, 1), dtype=int)
        while len(signs) < 1 + count + bool(shared):
            signs = np.kron([[1, 1], [-1, 1]], signs)
        # The first row is constant, so the others have mean 0.
        rows, values = mean + own * signs[1:] + shared * signs[-1], dict(sizes.values)
        for name, shape in shapes.items():
            values[name], rows = rows[: prod(shape)].reshape(*shape, len(signs)).tolist(), rows[prod(shape) :]
        yield Instance(values, (Fraction(1, len(signs)),) * len(signs))
