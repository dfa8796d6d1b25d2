"""Which unknown functions get a formula, and so a gradient that is their own.

A table seldom meets a hypothesis such as convexity. And a table for the gradient need not fit the function
between its entries, which matters as soon as something is said of all arguments.
"""

from collections.abc import Callable, Iterator
from typing import Any

from proofs.kernel.sorts import BOOL, REAL, VECTOR, FunctionSort
from proofs.kernel.terms import Term
from proofs.models.evaluation.functions import Bell, Quadratic, Slope
from proofs.models.evaluation.structure import ANALYSIS, has_open_quantifier, lookups
from proofs.notation.patterns import subterms
from proofs.notation.statement import Statement


class Families:
    def __init__(self, statement: Statement) -> None:
        sources = {d.symbol: d.slope_of for d in statement.declarations if d.slope_of}
        self.slopes: dict[Term, tuple[Term, tuple[int, ...]]] = {}
        for symbol in sources:
            function, positions = symbol, tuple[int, ...]()
            while function in sources:
                function, positions = sources[function][0], (sources[function][1], *positions)
            self.slopes[symbol] = function, positions
        self.smooth = {function for function, _ in self.slopes.values()}
        laws = [
            law for law in subterms(*statement.hypotheses) if law.op == "forall" and has_open_quantifier(law)
        ]
        everywhere = frozenset[Term]().union(
            *(law.free for law in laws if law.data[1] is not VECTOR and lookups(law) is None)
        )
        formulas = subterms(statement.conclusion, *statement.hypotheses)
        everywhere = everywhere.union(*(part.free for part in formulas if part.op in ANALYSIS))
        anywhere = frozenset[Term]().union(*(law.free for law in laws))
        chosen = {
            self.slopes[s][0] if s in self.slopes else s
            for s in everywhere | anywhere & {*self.slopes, *self.smooth}
        }
        candidates = dict.fromkeys(
            [*(d.symbol for d in statement.declarations), *(f for f, _ in self.slopes.values())]
        )
        unbounded = (p.free for p in formulas if p.op == "integral" and BOOL in (end.sort for end in p.args))
        constrained = frozenset[Term]().union(*(h.free for h in statement.hypotheses), self.smooth)
        self.bells = frozenset[Term]().union(*unbounded) - constrained
        rooted = (law for law in laws if any(part.op == "abs" for part in subterms(law)))
        self.cones = frozenset[Term]().union(*(law.free for law in rooted)) - self.smooth
        self.functions = [symbol for symbol in candidates if symbol in chosen and _takes_reals(symbol)]

    def coefficients(self, unknown: Callable[[Term], Any]) -> dict[Term, tuple[Any, ...]]:
        """A function whose growth is bounded by a norm has a kink, unless it has a gradient."""
        return {
            f: (unknown(f), 0, 0, unknown(f)) if f in self.cones else (unknown(f), unknown(f), unknown(f))
            for f in self.functions
        }

    def values(
        self, coefficients: dict[Term, tuple[Any, ...]]
    ) -> Iterator[tuple[Term, Quadratic | Slope | Bell]]:
        for function, own in coefficients.items():
            yield function, Bell(Quadratic(*own)) if function in self.bells else Quadratic(*own)
        for symbol, (function, positions) in self.slopes.items():
            if function in coefficients:
                assert isinstance(function.sort, FunctionSort)
                yield (
                    symbol,
                    Slope(Quadratic(*coefficients[function]), len(function.sort.parameters), positions),
                )


def _takes_reals(symbol: Term) -> bool:
    sort = symbol.sort
    return (
        isinstance(sort, FunctionSort)
        and sort.result is REAL
        and not {REAL, VECTOR}.isdisjoint(sort.parameters)
    )
