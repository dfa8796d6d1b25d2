"""What turning forms into terms works with, and what it notes on the way."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from proofs.kernel.binding import bind
from proofs.kernel.build import ONE
from proofs.kernel.sorts import INT, OUTCOME
from proofs.kernel.terms import Term
from proofs.notation import Implies
from proofs.reader.elaborate.symbols import Symbols
from proofs.reader.elaborate.values import Value, scalar
from proofs.reader.infer.glossary import Glossary
from proofs.reader.infer.inference import Typing
from proofs.reader.infer.likelihoods import Formula
from proofs.reader.infer.rules import AXES
from proofs.reader.limits import Unread
from proofs.reader.resolve.forms import Form, Key, Ref, Span, number
from proofs.reader.resolve.resolver import Ambiguity
from proofs.reader.scope.entries import Entry, Fact

Family = Callable[[Sequence[Term]], Value]


@dataclass(frozen=True)
class Env:
    """What the names that are bound here stand for. The `local` ones are bound by a sum or as parameters.

    `families` stand in for all the members of a name, while a derivative is taken in it.
    """

    values: Mapping[Ref, Value] = field(default_factory=dict)
    local: frozenset[str] = frozenset()
    families: Mapping[Key, Family] = field(default_factory=dict)
    unfolding: frozenset[Key] = frozenset()
    is_in_a_moment: bool = False

    def binding(self, values: Mapping[Ref, Value], *, is_local: bool = True) -> Env:
        local = self.local.union(ref.key.base for ref in values) if is_local else self.local
        return replace(self, values={**self.values, **values}, local=local)


@dataclass
class Trace:
    """What the reading of one formula rests on, besides the types of its symbols.

    leans        the definitions that it wrote out, where those are not firm
    readings     what was taken to be meant, in words that follow "if"
    doubts       why values that break it may not break what was meant, and whether that is unlikely
    is_captured  a definition was read under a sum or a parameter that binds one of its names
    unranged     an index without a range, so that the formula was only taken at the step's own indices
    """

    leans: dict[Entry, None] = field(default_factory=dict)
    readings: dict[str, None] = field(default_factory=dict)
    doubts: dict[str, bool] = field(default_factory=dict)
    unfolded: dict[Entry, None] = field(default_factory=dict)
    is_captured: bool = False
    unranged: str = ""


class Translator(ABC):
    """`law` is the subscript that the step's own expectations have."""

    def __init__(self, glossary: Glossary, typing: Typing, flipped: frozenset[Ambiguity]) -> None:
        self.glossary, self.typing, self.flipped = glossary, typing, flipped
        self.symbols = Symbols()
        self.trace = Trace()
        self.law = ""
        self.equations: list[tuple[Form, bool]] = []  # those in force, each with whether it is stated
        self.nearby: list[Form] = []
        self.is_told_of_dependence = False  # by words next to the step, which name no letter
        self.complemented: set[str] = set()
        self.differentiated: set[str] = set()  # the functions that have a gradient
        self.met: set[Ambiguity] = set()
        self.guards: dict[Term, Term] = {}  # what holds of each index that is bound somewhere
        self.varying: set[str] = set()  # the names that a density is taken at several values of
        self.is_of_values = False  # in a step of densities, a random name stands for a value of it
        self.is_about_zeros = False  # the step is a strict inequality
        self.marginals: dict[Term, Any] = {}  # each with the law and the variables that it is of
        self.laws: dict[str, Fact] = {}  # by variable, in the reading that takes means from them
        self.formulas: dict[Form, Formula] = {}  # in the reading that writes densities out
        self.movers: dict[Term, str] = {}  # the variables of the derivatives so far, with their names
        self.conditionals: dict[Term, Any] = {}  # each conditional mean, with what it is of and given

    @abstractmethod
    def value(self, form: Form, env: Env) -> Value: ...

    @abstractmethod
    def formula(self, form: Form, env: Env) -> Term: ...

    def whole(self, form: Form, env: Env, what: str) -> Term:
        term = scalar(self.value(form, env), what)
        if term.sort is not INT:
            raise Unread(f"{what} must be a whole number, which {term!r} is not known to be")
        return term

    def span(self, variable: Hashable, env: Env, name: str) -> tuple[Term, Term]:
        """The range of an extent. One that the text does not give is from 1 to a size of its own."""
        known = self.typing.extents.span(variable)
        if known and known.low and known.high:
            low, high = self.whole(known.low, env, "a limit"), self.whole(known.high, env, "a limit")
            if all(symbol.sort is not OUTCOME for symbol in low.free | high.free):  # a letter is used anew
                return low, high
        return ONE, self.unnamed_size(self.typing.extents.root(variable), name)

    def unnamed_size(self, identity: Hashable, name: str) -> Term:
        if (known := self.symbols.find(("size", identity))) is not None:
            return known
        origin = self.symbols.add(("size", identity), name, (), INT)
        origin.implied.append(origin.declaration.symbol >= 1)
        return origin.declaration.symbol

    def shape(self, variable: Hashable, name: str) -> tuple[Term, ...]:
        """The sizes of a name or a form that is an array."""
        axes = AXES.get(self.typing.kind(variable), ())
        if isinstance(variable, Ref) and variable not in self.typing.kinds:
            variable = variable.key
        words = ["dim"] if len(axes) == 1 else ["rows", "cols"]
        return tuple(
            self._size((variable, axis), rf"\mathrm{{{w}}}({name})")
            for axis, w in zip(axes, words, strict=False)
        )

    def _size(self, axis: Hashable, name: str) -> Term:
        known: Span | None = self.typing.extents.span(axis)
        if known and known.high and known.low == number(1):
            return self.whole(known.high, Env(), "a size")
        return self.unnamed_size(self.typing.extents.root(axis), name)

    def for_all_indices(self, formula: Term) -> Term | None:
        """The formula at all values of the indices that are bound around it, if their ranges are known."""
        while bound := [variable for variable in formula.free if variable.op == "fresh"]:
            newest = max(bound, key=lambda variable: variable.data[0])
            if newest not in self.guards:
                return None
            formula = bind("forall", newest, Implies(self.guards[newest], formula), name="j")
        return formula

    def assume(self, reading: str) -> None:
        self.trace.readings[reading] = None

    def doubt(self, reason: str, *, is_slight: bool = False) -> None:
        self.trace.doubts[reason] = is_slight
