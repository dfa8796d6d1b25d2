"""Where a term uses each symbol and each defined name, and over what its indices run."""

from collections import defaultdict
from collections.abc import Collection

from proofs.kernel.binding import substitute
from proofs.kernel.build import ONE
from proofs.kernel.sorts import INT
from proofs.kernel.terms import BINDERS, Term
from proofs.notation.patterns import opened
from proofs.notation.statement import Range

# A symbol, or the name of a definition.
Named = Term | str

_RANGED = "sum", "prod", "vector", "max_over", "min_over"


class Uses:
    """`arguments` has those of each use, with the term that they are the arguments of. `numbers` are the
    symbols that stand outside of indices and limits.

    Only the definitions in `given` are kept by name. What lies only behind them is not `needed`.
    """

    def __init__(self, ranges: dict[Term, Range | None], given: Collection[str] = ()) -> None:
        self.arguments: dict[Named, dict[tuple[Term, ...], Term]] = defaultdict(dict)
        self.limits = {variable: span for variable, span in ranges.items() if span}
        self.sizes = {size for span in self.limits.values() for end in span for size in end.free}
        self.numbers: set[Term] = set()
        self.needed: set[Named] = set()
        self._given, self._seen = given, set[tuple[Term, bool]]()

    def add(self, term: Term, *, is_needed: bool = True) -> None:
        if (term, is_needed) in self._seen:
            return
        self._seen.add((term, is_needed))
        if term.op == "symbol":
            self.numbers |= {term} if is_needed else set()
            self._note(term, term, is_needed)
        elif term.op == "apply" and term.args[0].op == "symbol":
            self._note(term.args[0], term, is_needed)
        elif term.op == "named":
            if term.data in self._given:
                self._note(term.data, term, is_needed)
            self.add(term.args[0], is_needed=is_needed and term.data not in self._given)
        elif term.op in BINDERS:
            self._add_binder(term, is_needed)
        else:
            for part in term.args:
                self.add(part, is_needed=is_needed)

    def _note(self, name: Named, use: Term, is_needed: bool) -> None:
        arguments = use.args[1:]
        self.arguments[name][arguments] = use
        self.needed |= {name} if is_needed else set()
        for argument in arguments:
            if not is_a_plain_index(argument):
                self.add(argument, is_needed=is_needed)

    def _add_binder(self, binder: Term, is_needed: bool, size: Term | None = None) -> None:
        variable, parts = opened(binder)
        if binder.op in _RANGED:
            self.limits[variable], parts = (parts[1], parts[2]), (parts[0], *parts[3:])
        elif binder.op in ("det", "inverse"):
            self.limits[variable] = ONE, parts[1]
            self._add_binder(parts[0], is_needed, parts[1])
            parts = ()
        elif size is not None:
            self.limits[variable] = ONE, size
        self.sizes |= {s for end in self.limits.get(variable, ()) for s in end.free if s.op == "symbol"}
        for part in parts:
            self.add(part, is_needed=is_needed)

    def span_of(self, index: Term) -> Range | None:
        """The least and the greatest value of an index, in terms of sizes."""
        if not is_a_plain_index(index):
            return None
        low = high = index
        for variable in reversed(self.limits):
            least, greatest = self.limits[variable]
            low, high = substitute(low, {variable: least}), substitute(high, {variable: greatest})
        return (low, high) if low.free | high.free <= self.sizes else None


def is_a_plain_index(term: Term) -> bool:
    """Such as t + 1, unlike the c(i) of μ(c(i))."""
    return term.sort is INT and all(free.sort is INT for free in term.free)
