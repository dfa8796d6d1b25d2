"""A statement: the one object that is proved, attacked by search, and tested on running code."""

from __future__ import annotations

from dataclasses import dataclass, field

from proofs.kernel.sorts import BOOL
from proofs.kernel.terms import Term, as_term
from proofs.notation.displayed import Displayed

Range = tuple[Term, Term]


@dataclass(frozen=True)
class Declaration:
    """Where a symbol's indices may range. What its values may be is said by hypotheses.

    `ranges` has an entry for each argument of a function symbol: (low, high), or None for no limit.
    The last `axes` of them are the components of a vector or matrix. `pattern` is LaTeX for a member,
    with #1, #2, ... for the other arguments (`D_{#1}(#2)`); without one they are subscripts.
    For a number, it is LaTeX to print in place of the name.
    `slope_of` has the function and the argument that it is the derivative of.
    """

    symbol: Term
    ranges: tuple[Range | None, ...] = ()
    axes: int = 0
    pattern: str = ""
    slope_of: tuple[Term, int] | None = None

    @property
    def name(self) -> str:
        return str(self.symbol.data[0])


@dataclass(frozen=True)
class Definition:
    """What the `named` terms with this name stand for. Only printers need it: each carries its value.

    `parameters` are variables, free in `value`. The other fields are as in a Declaration.
    Unless it `is_printed`, the name is only for a run to report by, and the value is printed.
    """

    name: str
    parameters: tuple[Term, ...]
    value: Term
    ranges: tuple[Range | None, ...] = ()
    axes: int = 0
    pattern: str = ""
    is_printed: bool = True


@dataclass(frozen=True)
class Notion:
    """Words or a symbol for `value`, at any values of the `parameters`. Only printers need it.

    The templates are LaTeX with #1, #2, ... for the parameters; `denial` is for the negation of a formula.
    `setting` declares the symbols of the value, and has the notions that its own definition may use.
    """

    template: str
    parameters: tuple[Term, ...]
    value: Term
    setting: Statement
    denial: str = ""


@dataclass(frozen=True, repr=False)
class Statement(Displayed):
    """For all values of the declared symbols that meet the hypotheses, the conclusion holds."""

    declarations: tuple[Declaration, ...]
    hypotheses: tuple[Term, ...]
    conclusion: Term
    definitions: tuple[Definition, ...] = ()
    notions: tuple[Notion, ...] = field(default=(), compare=False)

    def __post_init__(self) -> None:
        declared = {declaration.symbol for declaration in self.declarations}
        names = [declaration.name for declaration in self.declarations]
        if repeated := [name for name in names if names.count(name) > 1]:
            raise ValueError(f"two symbols are called {repeated[0]}")
        for formula in (*self.hypotheses, self.conclusion):
            if as_term(formula).sort is not BOOL:
                raise ValueError(f"{formula!r} is a number, where a formula is needed")
            if undeclared := sorted(map(repr, formula.free - declared)):
                raise ValueError(f"{formula!r} uses {', '.join(undeclared)}, which is not declared")

    @property
    def ranges(self) -> dict[Term | str, tuple[Range | None, ...]]:
        """The index ranges of each symbol, and of each definition by its name."""
        ranges: dict[Term | str, tuple[Range | None, ...]] = {d.name: d.ranges for d in self.definitions}
        return ranges | {declaration.symbol: declaration.ranges for declaration in self.declarations}
