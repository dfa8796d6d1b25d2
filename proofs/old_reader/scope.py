"""The state of reading one formula: its bound and free indices."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from proofs.kernel.binding import bind, fresh
from proofs.kernel.build import ONE, And, Between, Implies
from proofs.kernel.errors import KernelError
from proofs.kernel.sorts import INT, REAL, FunctionSort
from proofs.kernel.terms import Term
from proofs.notation.arrays import Array, ShapeError
from proofs.notation.statement import Declaration, Range
from proofs.old_reader.context import THE_OUTCOME, Context, Doubt, Key
from proofs.old_reader.guesses import COUNT, Guess, Guesser, Guesses, Reconsider
from proofs.old_reader.indices import Use, difference, is_empty, moves_with, span_of
from proofs.old_reader.limits import MAX_BINDERS, MAX_GUESSES, Unread
from proofs.old_reader.values import Misfit, Value

Result = TypeVar("Result")


def resolve(context: Context, build: Callable[[Scope], Result]) -> Result:
    """Build something from a formula, starting from the guess that all undeclared names are real."""
    pending: list[Guesses] = [{}]
    tried: list[Guesses] = []
    errors: list[Unread] = []
    while pending and len(tried) < MAX_GUESSES:
        if (guesses := pending.pop()) in tried:
            continue
        tried.append(guesses)
        scope = Scope(context, guesses)
        try:
            return build(scope)
        except (KernelError, ShapeError) as error:
            raise Unread(str(error)) from None
        except RecursionError:
            raise Unread("it is nested too deeply") from None
        except Unread as error:
            options = scope.options_after(error)
            if not options and not isinstance(error, Misfit | Reconsider):
                raise
            errors.append(error)
            pending += [{**guesses, **option} for option in reversed(options)]
    raise Unread(str(next((error for error in errors[::-1] if isinstance(error, Misfit)), errors[-1])))


class Scope(Guesser):
    def __init__(self, context: Context, guesses: Guesses) -> None:
        super().__init__(context, guesses)
        self.locals: dict[str, Value] = {}
        self.bound: set[str] = set()  # the locals that a sum, product or extremum binds
        self.free_indices: dict[str, Term] = {}
        self.quantified: set[str] = set()  # the names that a "for" has bound
        self.uses: list[Use] = []
        self.fallback_spans: dict[Term, Range] = {}  # for a free index that only a filter mentions
        self.latest_span: Range | None = None
        self._bound_here: set[str] = set()
        self._free_here: set[str] = set()
        self.unanchored: set[str] = set()  # `j` in a sum over `i < j`, until it is seen outside that sum
        self.perhaps_summed: set[str] = set()  # likewise `i` for `j > i`, where it is more likely free
        self.anchored: set[str] = set()
        self.under_pair: list[str] = []
        self.doubt: Doubt | None = None  # why the reading, though it is the rule, may not be what is meant
        self.bare_spans: dict[str, Range] = {}

    def mention(self, name: str) -> None:
        """Note a plain name that no enclosing operator binds."""
        if name not in self.bound:
            self._free_here.add(name)
            if name not in self.under_pair:
                self.anchored.add(name)

    @contextmanager
    def side(self) -> Iterator[None]:
        self._bound_here, self._free_here = set(), set()
        yield
        if both := sorted(self._bound_here & self._free_here):
            raise Unread(
                f"the index {both[0]} is used outside the sum that binds it: add brackets, or rename it"
            )

    @contextmanager
    def binding(self, names: Sequence[str]) -> Iterator[list[Term]]:
        outer = self.locals, self.bound
        if len(self.under_pair) + len(names) > MAX_BINDERS:
            raise Unread(f"sums and products are nested more than {MAX_BINDERS} deep")
        variables = [fresh(INT) for _ in names]
        self.locals, self.bound = (
            {**self.locals, **dict(zip(names, variables, strict=True))},
            {*self.bound, *names},
        )
        self._bound_here.update(names)
        yield variables
        self.locals, self.bound = outer

    def variables(self) -> frozenset[Term]:
        """The indices and parameters that are in scope."""
        known = (*self.locals.values(), *self.free_indices.values())
        return frozenset(variable for variable in known if isinstance(variable, Term))

    def parameter(self, name: str) -> Term:
        """A local variable that is real, unless it turns out to be used as an index or a vector."""
        key = Key(name, -1)
        guess = self.guesses.get(key)
        namesake = self.entity(Key(name))
        if guess and guess.kind == "array":
            lengths = namesake.shape if guess.shape == (None,) and namesake else guess.shape
            if len(lengths) != 1 or lengths[0] is None:
                raise Misfit(f"the argument {name} is neither a number nor a vector of known length")
            variable = fresh(FunctionSort((INT,), REAL))
            self.locals[name] = Array((self._known(lengths[0]),), variable)
        else:
            variable = self.locals[name] = fresh(INT if guess else REAL)
        self.adjustable[variable] = key
        return variable

    def require_unshadowed(self, names: Iterable[str]) -> None:
        """A name that is defined in terms of a declared `x` does not move with a local `x`."""
        entities = [self.context.entities[key] for key in self.context.with_needs(self.used)]
        needed = {key for e in entities if not isinstance(e.source, Declaration) for key in e.needs}
        if hidden := [name for name in names if Key(name) in needed]:
            raise Unread(
                f"a definition in it is made of the declared {hidden[0]}, not of this one: rename one"
            )

    def is_an_index(self, variable: Term) -> bool:
        return any(variable in use.place.free for use in self.uses)

    def free_index(self, name: str) -> Term:
        return self.free_indices.setdefault(name, fresh(INT))

    def free_spans(self, names: Sequence[str]) -> dict[str, Range | None]:
        variables = {name: self.free_indices.get(name, self.locals.get(name)) for name in names}
        return {
            name: span_of(index, self.uses, frozenset()) or self.fallback_spans.get(index)
            for name, index in variables.items()
            if isinstance(index, Term)
        }

    def guard(self, name: str, index: Term, unwrapped: frozenset[Term]) -> Term | None:
        """Where an index may range, given the `unwrapped` variables that are bound further out."""
        uses = [use for use in self.uses if use.span and moves_with(use, index)]
        span = span_of(index, uses, frozenset()) or self.fallback_spans.get(index)
        if span is None and not uses:
            return None
        in_scope = self.variables()
        hidden = [use for use in uses if any(v.op == "fresh" and v not in in_scope for v in use.place.free)]
        if span is None or hidden:
            raise Unread(f'the range of {name} is not clear: say it with "for {name} = 1, \\dots, n"')
        if is_empty(span):
            raise Unread(f"there is no {name} at which all its members are declared")
        others = [
            Between(use.span[0], use.place, use.span[1])
            for use in dict.fromkeys(uses)
            if use.span
            and span_of(index, [use], frozenset()) is None
            and all(v.op != "fresh" or v is index or v in unwrapped for v in use.place.free)
        ]
        return And(Between(span[0], index, span[1]), *others)

    def closed(self, formula: Term, *, unranged: bool) -> Term:
        """The formula for all outcomes and all values of its free indices.

        With `unranged`, an index that no family limits takes every whole value.
        """
        if loose := sorted(self.unanchored - self.anchored):
            raise Unread(
                f"it is not clear whether the sum also runs over {loose[0]}: write \\sum_{{i,j : ...}}"
            )
        if loose := sorted(self.perhaps_summed - self.anchored):
            self.doubt = Doubt(f"its sum may also run over {loose[0]}", r"write \sum_{i,j : ...}")
        if THE_OUTCOME in formula.free:
            formula = bind("forall", THE_OUTCOME, formula, name=r"\omega")
        unwrapped = self.variables()
        for name, index in reversed(self.free_indices.items()):
            guard = self.guard(name, index, unwrapped)
            if guard is None and not unranged:
                raise Reconsider(f"{name} has no range", [{Key(name): Guess("integer")}])
            formula = bind("forall", index, formula if guard is None else Implies(guard, formula), name=name)
            unwrapped -= {index}
        return formula

    def bare_span(self, name: str, index: Term, uses: Sequence[Use]) -> Range:
        """The range of a sum that does not give one."""
        if span := span_of(index, uses, self.variables()) or self.fallback_spans.get(index):
            shifts = [*map(difference, span, self.bare_spans.setdefault(name, span))]
            if any(shifts) and None not in shifts:
                self.doubt = Doubt(f"its sums over {name} were given different ranges", "write their limits")
            return span
        if not any(use.span is None and moves_with(use, index) for use in uses):
            raise Unread(f"give the range of {name}: it is no index of a family or a vector here")
        span = self.latest_span
        return (
            span
            if span and all(v.op != "fresh" for end in span for v in end.free)
            else (ONE, self.size(COUNT))
        )
