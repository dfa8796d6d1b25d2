"""The symbols of one step's statements, each with what it was taken to be."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from proofs.kernel.binding import fresh, symbol
from proofs.kernel.sorts import OUTCOME, BaseSort, FunctionSort
from proofs.kernel.terms import Term
from proofs.notation.patterns import subterms
from proofs.notation.statement import Declaration, Definition, Range, Statement
from proofs.reader.resolve.forms import Key

THE_OUTCOME = fresh(OUTCOME)


@dataclass(frozen=True)
class Guess:
    """That `name` is a `kind`, such as a real number."""

    name: str
    kind: str


def in_words(guesses: Iterable[Guess]) -> list[str]:
    """Such as "A and B are real numbers"."""
    by_kind: dict[str, dict[str, None]] = {}
    for guess in guesses:
        by_kind.setdefault(guess.kind, {})[guess.name] = None
    return [_phrase([*names], kind) for kind, names in by_kind.items()]


def _phrase(names: Sequence[str], kind: str) -> str:
    *others, last = names
    if not others:
        return f"{last} is a {kind}"
    link = next((word for word in (" of ", " in ", " above ") if word in kind), "\0")
    noun, found, rest = kind.partition(link)
    plural = f"{noun}s".replace("matrixs", "matrices") + found + rest.replace("its range", "their ranges")
    return f"{', '.join(others)} and {last} are {plural}"


@dataclass
class Origin:
    """`implied` has the hypotheses that come with a symbol's type. An opaque term has a `notation`.

    A `proviso` says in words what those hypotheses take for granted. A type that `is_forced` was not stated.
    """

    declaration: Declaration
    key: Key | None = None
    guess: Guess | None = None
    implied: list[Term] = field(default_factory=list)
    notation: str = ""
    mentions: frozenset[str] = frozenset()
    proviso: str = ""
    is_forced: bool = False
    is_differentiable: bool = False
    is_fixed: bool = False  # it moves with no variable
    free_of: frozenset[str] = frozenset()  # for an unnamed constant, the variables that it does not move with


class Symbols:
    def __init__(self) -> None:
        self.origins: dict[Term, Origin] = {}
        self._by_identity: dict[Hashable, Term] = {}
        self._definitions: dict[str, Definition] = {}
        self._names: dict[Hashable, str] = {}
        self._taken: set[str] = set()

    def _name(self, identity: Hashable, wanted: str) -> str:
        """Names that are written alike differ in trailing spaces, which do not print."""
        if identity not in self._names:
            while wanted in self._taken:
                wanted += " "
            self._names[identity] = wanted
            self._taken.add(wanted)
        return self._names[identity]

    def find(self, identity: Hashable) -> Term | None:
        return self._by_identity.get(identity)

    def add(
        self,
        identity: Hashable,
        name: str,
        parameters: Sequence[BaseSort],
        result: BaseSort,
        ranges: Sequence[Range | None] = (),
        axes: int = 0,
        pattern: str = "",
    ) -> Origin:
        sort = FunctionSort(tuple(parameters), result) if parameters else result
        new = self._by_identity[identity] = symbol(self._name(identity, name), sort)
        padded = (*ranges, *[None] * (len(parameters) - len(ranges)))
        self.origins[new] = Origin(Declaration(new, padded, axes, pattern))
        return self.origins[new]

    def abbreviation(self, identity: Hashable, record: Callable[[], Definition]) -> str:
        """The name under which a definition's terms print."""
        if identity not in self._names:
            definition = record()
            name = self._name(identity, definition.name)
            self._definitions[name] = replace(definition, name=name)
        return self._names[identity]

    def behind(self, formulas: Iterable[Term]) -> list[Origin]:
        """Those of the formulas' symbols, and of the symbols in their types, oldest first."""
        pending = list(formulas)
        found: set[Term] = set()
        while pending:
            formula = pending.pop()
            names = {part.data for part in subterms(formula) if part.op == "named"} & self._definitions.keys()
            spans = [span for name in names for span in self._definitions[name].ranges if span]
            for new in formula.free.union(*(end.free for span in spans for end in span)) - found:
                found.add(new)
                if origin := self.origins.get(new):
                    pending += [
                        *(origin.declaration.slope_of or ())[:1],
                        *origin.implied,
                        *(end for span in origin.declaration.ranges if span for end in span),
                    ]
        return [origin for term, origin in self.origins.items() if term in found]

    def statement(self, hypotheses: Sequence[Term], conclusion: Term) -> Statement:
        origins = self.behind([*hypotheses, conclusion])
        implied = [hypothesis for origin in origins for hypothesis in origin.implied]
        used = {part.data for part in subterms(*implied, *hypotheses, conclusion) if part.op == "named"}
        return Statement(
            tuple(origin.declaration for origin in origins),
            tuple(dict.fromkeys([*implied, *hypotheses])),
            conclusion,
            tuple(definition for name, definition in self._definitions.items() if name in used),
        )
