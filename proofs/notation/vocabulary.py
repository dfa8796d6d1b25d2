"""What each symbol, abbreviation and bound variable is called in one printed formula."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, count

from proofs.kernel.binding import substitute
from proofs.kernel.build import ONE
from proofs.kernel.sorts import BOOL, INT, OUTCOME, REAL, VECTOR, FunctionSort, Sort, fits
from proofs.kernel.terms import Term
from proofs.notation.names import spelled
from proofs.notation.patterns import subterms, upper_limit
from proofs.notation.statement import Declaration, Definition, Notion, Range, Statement
from proofs.notation.templates import is_templated

_LETTERS: dict[Sort, str] = {
    INT: "i j k l r s",
    REAL: "t u v z",
    OUTCOME: "omega",
    VECTOR: "v u",
    BOOL: "P Q",
}


class Vocabulary:
    def __init__(self, statement: Statement | None, terms: Sequence[Term]) -> None:
        self.statement = statement
        self.declarations = {d.symbol: d for d in statement.declarations} if statement else {}
        self.definitions = {d.name: d for d in statement.definitions} if statement else {}
        # The shapes that undeclared functions have had as arrays, so that each has only one.
        self.shapes: dict[Term | str, tuple[Term, ...]] = {}
        self.abbreviations: dict[str, None] = {}  # the definitions that have been printed by name
        self.notions = statement.notions if statement else ()
        self.notions_used: dict[Notion, None] = {}
        self._bound: dict[Term, str] = {}
        self._unbound: dict[Term, str] = {}
        self.parts = parts = subterms(*terms, *self.declarations)
        names = [t.data if t.op == "named" else t.data[0] for t in parts if t.op in ("symbol", "named")]
        self._meanings = Counter((t.data, t.args[1:]) for t in parts if t.op == "named")
        self.taken = {spelled(name) for name in (*names, *self.definitions)}
        self.scalars = {spelled(t.data[0]) for t in parts if t.op == "symbol" and t.sort in (INT, REAL)}

    def name(self, variable: Term) -> str:
        if variable in self._bound:
            return self._bound[variable]
        if variable.op == "symbol":
            declaration = None if isinstance(variable.sort, FunctionSort) else self.declarations.get(variable)
            return (declaration and declaration.pattern) or spelled(variable.data[0])
        if variable not in self._unbound:
            self._unbound[variable] = self._unused("", variable.sort)
            self.taken.add(self._unbound[variable])
        return self._unbound[variable]

    @contextmanager
    def binding(self, variable: Term, wish: str) -> Iterator[str]:
        """Call the variable what its author did, unless something else in sight has that name."""
        self._bound[variable] = self._unused(wish, variable.sort)
        try:
            yield self._bound[variable]
        finally:
            del self._bound[variable]

    def usual_index(self, high: Term) -> str:
        """What the statement calls an index that runs up to this limit."""
        statement = self.statement
        for term in subterms(*statement.hypotheses, statement.conclusion) if statement else ():
            limit = upper_limit(term)
            if limit is not None and not limit.loose and limit.free == high.free and term.data[0].isalpha():
                return str(term.data[0])
        return ""

    def _unused(self, wish: str, sort: Sort) -> str:
        letters = _LETTERS.get(sort, "f g h").split()
        wishes = [wish.strip()] if re.match(r"[^\W_]|\\", wish) else []
        primed = (letter + "'" * primes for primes in count(1) for letter in letters)
        in_use = {"e", *self.taken, *self._bound.values()}
        return next(name for name in map(spelled, chain(wishes, letters, primed)) if name not in in_use)

    def entry(self, member: Term) -> Declaration | Definition | None:
        """What the statement says about the family of an `apply` or `named` term."""
        return (
            self.definitions.get(member.data)
            if member.op == "named"
            else self.declarations.get(member.args[0])
        )

    def stands_for(self, named: Term) -> bool:
        """Whether the name says what the term means. A lemma's abbreviation at other values does not."""
        value, *arguments = named.args
        if self.statement is None:
            hidden = value.free.difference(*(argument.free for argument in arguments))
            is_alone = self._meanings[named.data, named.args[1:]] <= 1
            return is_alone and all(variable.op == "symbol" for variable in hidden)
        definition = self.definitions.get(named.data)
        if definition is None or not definition.is_printed or len(definition.parameters) != len(arguments):
            return False
        values = dict(zip(definition.parameters, arguments, strict=True))
        if not all(fits(argument.sort, parameter.sort) for parameter, argument in values.items()):
            return False
        if substitute(definition.value, values) is not value:
            return False
        self.abbreviations[named.data] = None
        return True

    def has_shape(self, member: Term, shape: tuple[Term, ...]) -> bool:
        """Whether the member's last arguments are the components of an array of exactly this shape."""
        entry = self.entry(member)
        if entry is None:
            return self.shapes.setdefault(member.data or member.args[0], shape) == shape
        if not entry.axes and parameter_sorts(entry) == (INT, OUTCOME):  # a random vector
            return len(shape) == 1 and entry.ranges[:1] == ((ONE, shape[0]),)
        return entry.axes == len(shape) and entry.ranges[-entry.axes :] == tuple((ONE, n) for n in shape)

    def declared_ranges(self, index: Term, *terms: Term) -> set[Range | None]:
        """The ranges of the places where the index stands as an argument. A shifted index has none."""
        found: set[Range | None] = set()
        pending, seen = list(terms), set()
        while pending:
            if (term := pending.pop()) in seen or index not in term.free:
                continue
            seen.add(term)
            if is_templated(term):
                pending += term.args[1:]
            elif term.op in ("apply", "named"):
                entry = self.entry(term)
                ranges = chain(entry.ranges if entry else (), [None] * len(term.args))
                places = zip(term.args[1:], ranges, strict=False)
                found |= {
                    span if argument is index else None for argument, span in places if index in argument.free
                }
            else:
                pending += term.args
        return found


def parameter_sorts(entry: Declaration | Definition) -> tuple[Sort, ...]:
    if isinstance(entry, Definition):
        return tuple(parameter.sort for parameter in entry.parameters)
    return entry.symbol.sort.parameters if isinstance(entry.symbol.sort, FunctionSort) else ()
