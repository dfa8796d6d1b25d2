"""Declaring symbols, definitions and hypotheses from Python, on the way to a Statement."""

from collections.abc import Callable
from inspect import signature
from typing import Any, overload

from proofs.kernel.binding import fresh, substitute, symbol
from proofs.kernel.build import FiniteMoments
from proofs.kernel.sorts import BOOL, INT, OUTCOME, REAL, BaseSort, FunctionSort
from proofs.kernel.terms import Operand, Term, as_term, make
from proofs.notation import matrices
from proofs.notation.arrays import Array, Arrays
from proofs.notation.dependence import with_ties_followed
from proofs.notation.statement import Declaration, Definition, Range, Statement

# An index runs from 1 to a size, from low to high, or (None) over all the integers.
Extent = Operand | tuple[Operand, Operand] | None


def _range(extent: Extent) -> Range | None:
    if extent is None:
        return None
    low, high = extent if isinstance(extent, tuple) else (1, extent)
    return as_term(low), as_term(high)


def _single(family: Arrays, definition: matrices.Expression | None = None) -> Array:
    """The one member of a family without indices."""
    expression = matrices.Symbol(family.name, (), family.shape, family.entry, family.pattern, definition)
    return Array(family.shape, family.entry, expression)


class Scope:
    """Names are LaTeX, or a Greek letter's name. Methods with a plural name take several, split at spaces."""

    def __init__(self) -> None:
        self.declarations: list[Declaration] = []
        self.definitions: list[Definition] = []
        self.hypotheses: list[Term] = []

    def statement(self, conclusion: Term) -> Statement:
        """The statement that `conclusion` follows from everything given so far.

        Under a `partial`, a symbol that is given as a term in the variable is replaced by that term.
        """
        declarations, definitions = tuple(self.declarations), tuple(self.definitions)
        return with_ties_followed(Statement(declarations, tuple(self.hypotheses), conclusion, definitions))

    def given(self, hypothesis: Term) -> Term:
        """Add a hypothesis, and return it."""
        if as_term(hypothesis).sort is not BOOL:
            raise ValueError(f"a hypothesis must be a formula, but {hypothesis!r} is a number")
        self.hypotheses.append(hypothesis)
        return hypothesis

    def real(self, name: str) -> Term:
        return self._declare(Declaration(symbol(name, REAL)))

    def reals(self, names: str) -> list[Term]:
        return [self.real(name) for name in names.split()]

    def integer(self, name: str) -> Term:
        return self._declare(Declaration(symbol(name, INT)))

    def integers(self, names: str) -> list[Term]:
        return [self.integer(name) for name in names.split()]

    def size(self, name: str, minimum: int = 1) -> Term:
        size = self.integer(name)
        self.given(size >= minimum)
        return size

    def sizes(self, names: str) -> list[Term]:
        return [self.size(name) for name in names.split()]

    def family(self, name: str, *extents: Extent, sort: BaseSort = REAL, pattern: str = "") -> Term:
        """Indexed scalars: `D = family("D", T, m)` gives `D[t, i]`."""
        function = symbol(name, FunctionSort((INT,) * len(extents), sort))
        return self._declare(Declaration(function, tuple(map(_range, extents)), pattern=pattern))

    def function(self, name: str, *parameters: BaseSort, sort: BaseSort = REAL, pattern: str = "") -> Term:
        """An unknown total function. A VECTOR argument is passed as `pack(v)`."""
        function = symbol(name, FunctionSort(parameters, sort))
        return self._declare(Declaration(function, (None,) * len(parameters), pattern=pattern))

    def random_variable(self, name: str) -> Term:
        """A real function of the outcome, with every moment finite."""
        variable = self.function(name, OUTCOME)
        self.given(FiniteMoments(variable))
        return variable

    def arrays(self, name: str, *extents: Extent, shape: tuple[Operand, ...], pattern: str = "") -> Arrays:
        """A family of vectors or matrices with any number of indices."""
        ranges = tuple(map(_range, (*extents, *shape)))
        function = symbol(name, FunctionSort((INT,) * len(ranges), REAL))
        self._declare(Declaration(function, ranges, len(shape), pattern))
        return Arrays(tuple(map(as_term, shape)), function, name, pattern)

    def vectors(self, name: str, count: Extent, dim: Operand, pattern: str = "") -> Arrays:
        return self.arrays(name, count, shape=(dim,), pattern=pattern)

    def vector(self, name: str, dim: Operand) -> Array:
        return _single(self.arrays(name, shape=(dim,)))

    def matrix(self, name: str, rows: Operand, columns: Operand) -> Array:
        return _single(self.arrays(name, shape=(rows, columns)))

    @overload
    def define(self, name: str, value: Operand) -> Term: ...
    @overload
    def define(self, name: str, value: Array) -> Array: ...
    def define(self, name: str, value: Any) -> Any:
        """An abbreviation: it means `value` and prints as `name`."""
        return self._define(name, lambda: value, (), (), "")()

    @overload
    def define_family(
        self, name: str, value: Callable[..., Term], *extents: Extent, pattern: str = ""
    ) -> Callable[..., Term]: ...
    @overload
    def define_family(
        self, name: str, value: Callable[..., Array], *extents: Extent, pattern: str = ""
    ) -> Callable[..., Array]: ...
    def define_family(self, name: str, value: Any, *extents: Extent, pattern: str = "") -> Any:
        """An abbreviation with indices: `Z = define_family("Z", lambda t: ..., T)` gives `Z(t)`."""
        return self._define(name, value, (INT,) * len(extents), tuple(map(_range, extents)), pattern)

    def define_function(self, name: str, value: Callable[..., Term]) -> Callable[..., Term]:
        """An abbreviation with real arguments."""
        arity = len(signature(value).parameters)
        return self._define(name, value, (REAL,) * arity, (None,) * arity, "")

    def _define(
        self,
        name: str,
        value: Callable[..., Any],
        sorts: tuple[BaseSort, ...],
        ranges: tuple[Range | None, ...],
        pattern: str,
    ) -> Callable[..., Any]:
        self._require_new(name)
        indices = tuple(map(fresh, sorts))
        member = value(*indices)
        shape = member.shape if isinstance(member, Array) else ()
        components = tuple(fresh(INT) for _ in shape)
        parameters, body = (*indices, *components), as_term(member[components] if shape else member)
        # Printers show the parameters under the names that the author gave them.
        names = [*signature(value).parameters][: len(sorts)] + [f"#{axis}" for axis in range(len(shape))]
        shown = tuple(symbol(f"{label} ", p.sort) for label, p in zip(names, parameters, strict=True))
        self.definitions.append(
            Definition(
                name,
                shown,
                substitute(body, dict(zip(parameters, shown, strict=True))),
                (*ranges, *map(_range, shape)),
                len(shape),
                pattern,
            )
        )

        def entry(*arguments: Operand) -> Term:
            terms = tuple(map(as_term, arguments))
            if len(terms) != len(parameters):
                raise ValueError(f"{name} takes {len(sorts)} arguments, not {len(terms) - len(shape)}")
            return make("named", name, substitute(body, dict(zip(parameters, terms, strict=True))), *terms)

        if not shape:
            return entry
        family = Arrays(shape, entry, name, pattern)
        return (lambda *indices: family[indices]) if sorts else lambda: _single(family, member.tree)

    def _declare(self, declaration: Declaration) -> Term:
        self._require_new(declaration.name)
        self.declarations.append(declaration)
        return declaration.symbol

    def _require_new(self, name: str) -> None:
        if name in [d.name for d in self.declarations] + [d.name for d in self.definitions]:
            raise ValueError(f"the name {name} is already in use")
