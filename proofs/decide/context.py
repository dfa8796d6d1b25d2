"""Where the automation stands: its facts, what it has worked out there, and the effort that it has left."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import wraps
from time import thread_time
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

from proofs.decide.recurrences import Floors
from proofs.decide.samples import Samples
from proofs.kernel.binding import bind, fresh
from proofs.kernel.build import FALSE, Between, Implies
from proofs.kernel.errors import NotEstablished
from proofs.kernel.normal_form import conjuncts, normalise
from proofs.kernel.oracle import Mode
from proofs.kernel.sorts import INT, OUTCOME, REAL
from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem, assume, discharge, generalise, oracle
from proofs.tactics.facts import Facts
from proofs.tactics.prover import attempt

_OUTER_STOP_SECONDS = 20
_BETWEEN_LOOKS = 16  # units of effort; reading the clock is slow
_ANY_REAL = fresh(REAL)
_NODES_PER_UNIT = 150
_MAX_REWRITES = 30
_COST = {"linear": 5, "real": 15, "nonlinear": 40}
_SOLVER_BUDGET = {"linear": 200_000, "real": 60_000, "nonlinear": 40_000}

# What a sum or product ranges over, as its two limits in normal form. It is empty for an expectation.
Domain = tuple[Term, ...]
Prove = Callable[[Term, "Context"], Theorem | None]


class OutOfEffort(Exception):
    pass


@dataclass
class Effort:
    """Work is counted, so that every machine gives the same verdict. The clock is only an outer stop."""

    left: int
    deadline: float = field(default_factory=lambda: thread_time() + _OUTER_STOP_SECONDS)
    nesting: int = 0  # of side conditions that are in polynomial arithmetic
    whole: Effort | None = None  # of all the lines of attack on one goal
    rewrites: int = 0  # that are under way, each on the result of the one before

    @contextmanager
    def rewriting(self) -> Iterator[bool]:
        """False once so many are under way that equations must be feeding each other."""
        self.rewrites += 1
        try:
            yield self.rewrites <= _MAX_REWRITES
        finally:
            self.rewrites -= 1

    @contextmanager
    def share(self) -> Iterator[None]:
        """Keep a part back, so that one strategy cannot starve those after it."""
        kept = self.left // 3
        self.left -= kept
        try:
            with suppress(OutOfEffort):
                yield
        finally:
            self.left += kept

    def spend(self, amount: int) -> None:
        if self.whole:
            self.whole.spend(amount)
        self.left -= amount
        is_time_to_look = self.left % _BETWEEN_LOOKS < amount
        if self.left < 0 or (is_time_to_look and thread_time() > self.deadline):
            raise OutOfEffort


class MatrixAlgebra(Protocol):
    """What simplifying asks of `decide.matrices`, which itself simplifies."""

    def takes(self, equation: Term) -> bool: ...

    def rewritten(self, term: Term, context: Context) -> Theorem | None: ...

    def law(self, determinant: Term, context: Context) -> Theorem | None: ...


class Context(Facts):
    """Contexts form a tree: a child has more facts, or a new variable with its range."""

    def __init__(
        self,
        theorems: Iterable[Theorem],
        effort: Effort,
        samples: Samples | None,
        side_prover: Prove,
        parent: Context | None = None,
    ) -> None:
        super().__init__(theorems)
        self.effort, self.samples, self.side_prover, self.parent = effort, samples, side_prover, parent
        self.known: ChainMap[Term, Theorem] = parent.known.new_child() if parent else ChainMap()
        for theorem in self.theorems:
            self.learn(theorem)
        self.theorems = (*parent.theorems, *self.theorems) if parent else self.theorems
        self.variable: Term | None = None
        self.assumptions: tuple[Term, ...] = ()
        self.memo: dict[Hashable, Any] = {}
        self.floors: Floors = parent.floors if parent else {}
        self.rewrites_backwards: bool = parent is not None and parent.rewrites_backwards
        self.witnessed: set[Term] = parent.witnessed if parent else set()  # facts that say "there is"
        self.matrices: MatrixAlgebra | None = parent.matrices if parent else None

    def add(self, *theorems: Theorem) -> Context:
        key = tuple((theorem.conclusion, theorem.hypotheses) for theorem in theorems)
        if key not in self.memo:
            self.memo[key] = self._child(theorems)
        child: Context = self.memo[key]
        return child

    def apart(self, effort: int) -> Context:
        """The same facts, with an allowance of their own."""
        child = self._child([])
        child.effort = Effort(effort, self.effort.deadline, whole=self.effort.whole)
        return child

    def backwards(self) -> Context:
        """The same facts, with each equation as a rewrite from right to left."""
        child = self._child([])
        child.rewrites_backwards = True
        return child

    def assuming(self, formula: Term) -> Context:
        return self.add(assume(formula))

    def within(self, domain: Domain) -> tuple[Context, Term]:
        """The context for an arbitrary index or outcome, and that variable."""
        key = ("within", domain)
        if key not in self.memo:
            variable = fresh(INT if domain else OUTCOME)
            child = self._child([assume(Between(domain[0], variable, domain[1]))] if domain else [])
            child.variable = variable
            self.memo[key] = child, variable
        found: tuple[Context, Term] = self.memo[key]
        return found

    def for_a_real(self, condition: Callable[[Term], Term]) -> tuple[Context, Term]:
        """The context for an arbitrary real number that meets the condition, and that variable."""
        key = ("for a real", condition(_ANY_REAL))
        if key not in self.memo:
            variable = fresh(REAL)
            child = self._child([assume(condition(variable))])
            child.variable = variable
            self.memo[key] = child, variable
        found: tuple[Context, Term] = self.memo[key]
        return found

    def _child(self, theorems: Sequence[Theorem]) -> Context:
        child = Context(theorems, self.effort, self.samples, self.side_prover, self)
        child.assumptions = tuple(theorem.conclusion for theorem in theorems if theorem.rule == "assume")
        return child

    def close(self, theorem: Theorem) -> Theorem:
        """What a theorem of this context says in its parent."""
        for assumption in reversed(self.assumptions):
            theorem = discharge(theorem, assumption)
        return theorem if self.variable is None else generalise(theorem, self.variable)

    def owner(self, term: Term) -> Context:
        """The context to work in: a term that does not mention an index is the same for all its values."""
        context = self
        while context.parent and context.variable is not None and context.variable not in term.free:
            context = context.parent
        return context

    def learn(self, theorem: Theorem) -> Theorem:
        for part in conjuncts(normalise(theorem.conclusion)):
            self.known.setdefault(part, theorem)
        return theorem

    def lookup(self, formula: Term) -> Theorem | None:
        wanted = conjuncts(normalise(formula))
        if all(part in self.known for part in wanted):
            return oracle([self.known[part] for part in wanted], formula)
        return None

    def holds(self, formula: Term) -> Theorem | None:
        """Prove a side condition, such as a sign or a range, with little effort."""
        return self.lookup(formula) or self.side_prover(formula, self)

    def ask(self, premises: Iterable[Theorem], goal: Term, mode: Mode = "linear") -> Theorem | None:
        distinct = {premise.conclusion: premise for premise in premises}
        self.effort.spend(_COST[mode] + len(distinct) // 8)
        return attempt([*distinct.values()], goal, mode, _SOLVER_BUDGET[mode])

    def plausible(self, formula: Term) -> bool:
        """Whether the formula survives the samples."""
        if self.samples is None:
            return formula is FALSE or normalise(formula) is not FALSE
        key = ("plausible", formula)
        if key not in self.memo:
            self.effort.spend(1)
            self.memo[key] = not self.samples.refute(self._as_seen_from_the_root(formula))
        return bool(self.memo[key])

    def _as_seen_from_the_root(self, formula: Term) -> Term:
        assumptions: list[Term] = []
        context: Context | None = self
        while context:
            assumptions[:0] = context.assumptions
            context = context.parent
        for position in range(len(assumptions), -1, -1):
            if position < len(assumptions):
                formula = Implies(assumptions[position], formula)
            outer = {variable for assumption in assumptions[:position] for variable in assumption.free}
            local = [variable for variable in formula.free - outer if variable.op == "fresh"]
            for variable in sorted(local, key=lambda variable: -variable.data[0]):
                formula = bind("forall", variable, formula)
        return formula


_Options = ParamSpec("_Options")
_Result = TypeVar("_Result")


def remembered(
    tactic: Callable[Concatenate[Term, Context, _Options], _Result],
) -> Callable[Concatenate[Term, Context, _Options], _Result | None]:
    """Run a tactic once for each term and context. It gives None if it leads back to itself or goes wrong."""

    @wraps(tactic)
    def run(
        term: Term, context: Context, /, *args: _Options.args, **kwargs: _Options.kwargs
    ) -> _Result | None:
        context, key = context.owner(term), (tactic, term, *args, *kwargs.items())
        if key not in context.memo:
            context.effort.spend(1 + term.size // _NODES_PER_UNIT)
            context.memo[key] = None
            try:
                context.memo[key] = tactic(term, context, *args, **kwargs)
            except NotEstablished:
                return None
            except OutOfEffort:
                del context.memo[key]
                raise
        result: _Result | None = context.memo[key]
        return result

    return run
