"""Values that are known only by what holds of them: a minimiser, a square root, a largest eigenvalue.

Each is a new symbol, with that as its hypotheses. Under a derivative it moves in some unknown way.
"""

from collections.abc import Callable, Hashable, Sequence

from proofs.kernel.binding import bind
from proofs.kernel.build import ONE, Implies
from proofs.kernel.sorts import INT, REAL, BaseSort
from proofs.kernel.terms import Term
from proofs.reader.elaborate.translator import Translator
from proofs.reader.elaborate.unknowns import shaped
from proofs.reader.elaborate.values import Value
from proofs.reader.infer.rules import Kind


class CannotChoose(Exception):
    """It would depend on a bound vector or on chance, or what would hold of it is not known."""


def chosen(
    t: Translator,
    name: str,
    source: Term,
    shape: tuple[Term, ...],
    says: Callable[[Value], Sequence[Term]],
    *,
    proviso: str = "",
    sort: BaseSort = REAL,
    identity: Hashable = None,
) -> Value:
    """One value for each `source`, which is a term that holds all that it depends on."""
    outer = sorted((variable for variable in source.free if variable.op == "fresh"), key=lambda v: v.data[0])
    if any(variable.sort not in (INT, REAL) for variable in outer):
        raise CannotChoose
    closed = source
    for variable in outer:
        closed = bind("forall", variable, closed)
    known = t.symbols.find(key := (identity, closed))

    def value(symbol: Term) -> Value:
        return shaped(Kind.VECTOR, shape, lambda *at: symbol(*outer, *at) if outer or at else symbol)

    if known is not None:
        return value(known)
    sorts = [*(REAL if variable.sort is REAL else INT for variable in outer), *[INT] * len(shape)]
    ranges = [*[None] * len(outer), *((ONE, size) for size in shape)]
    origin = t.symbols.add(key, f"{{{name}}}", sorts, sort, ranges, len(shape))
    origin.proviso = proviso
    for formula in says(value(origin.declaration.symbol)):
        for variable in reversed(outer):
            guard = t.guards.get(variable)
            is_ranged = guard is not None and all(v.op != "fresh" or v in outer for v in guard.free)
            formula = bind("forall", variable, Implies(guard, formula) if is_ranged else formula, name="u")
        origin.implied.append(formula)
    return value(origin.declaration.symbol)
