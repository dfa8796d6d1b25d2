"""The equations of a statement that may make one symbol depend on another."""

from collections.abc import Iterator
from dataclasses import dataclass

from proofs.kernel.binding import Lambda, Value
from proofs.kernel.build import And, Ite
from proofs.kernel.sorts import INT, FunctionSort, fits
from proofs.kernel.terms import Term
from proofs.notation.patterns import opened, unfolded
from proofs.notation.statement import Statement


@dataclass(frozen=True)
class Tie:
    """An equation, for all values of `indices` that meet the `guards`.

    It is `conditional` if it is one of several alternatives, so that nothing can be solved from it.
    """

    source: Term  # the hypothesis or premise, as it was written
    left: Term
    right: Term
    indices: tuple[Term, ...] = ()
    guards: tuple[Term, ...] = ()
    conditional: bool = False

    @property
    def symbols(self) -> frozenset[Term]:
        return (self.left.free | self.right.free) - set(self.indices)

    @property
    def solved(self) -> tuple[Term, Term] | None:
        """The symbol or entry that stands alone on one side, the left for choice, and the other side."""
        for alone, other in ((self.left, self.right), (self.right, self.left)):
            if owner(unfolded(alone)) in self.symbols:
                return unfolded(alone), other
        return None

    @property
    def solution(self) -> Value | None:
        """What can stand for the solved symbol everywhere."""
        if self.solved is None or self.conditional:
            return None
        alone, value = self.solved
        on_indices_alone = all(free.sort is INT for guard in self.guards for free in guard.free)
        if owner(alone) in value.free or not fits(value.sort, alone.sort) or not on_indices_alone:
            return None
        if alone.op != "apply":
            return None if self.indices or self.guards else value
        # X w = y is a condition on w, where y = X w defines y.
        is_on_the_left = alone is unfolded(self.left)
        arguments = alone.args[1:]
        if not is_on_the_left or len(arguments) != len(self.indices) or set(arguments) != set(self.indices):
            return None
        assert isinstance(alone.args[0].sort, FunctionSort)
        if tuple(argument.sort for argument in arguments) != alone.args[0].sort.parameters:
            return None
        return Lambda(arguments, Ite(And(*self.guards), value, alone) if self.guards else value)


def owner(term: Term) -> Term | None:
    """The symbol itself, or the family of an entry."""
    head = term.args[0] if term.op == "apply" else term
    return head if head.op == "symbol" else None


def ties(statement: Statement) -> list[Tie]:
    """The equations that are assumed: in a hypothesis, or in a premise of the conclusion."""
    assumed, conclusion = list(statement.hypotheses), unfolded(statement.conclusion)
    while conclusion.op == "implies":
        assumed.append(conclusion.args[0])
        conclusion = unfolded(conclusion.args[1])
    found = [tie for formula in assumed for tie in _asserted(formula, formula, (), ())]
    return [*found, *_possible(conclusion, conclusion, is_assumed=False)]


def _asserted(
    source: Term, formula: Term, indices: tuple[Term, ...], guards: tuple[Term, ...]
) -> Iterator[Tie]:
    formula = unfolded(formula)
    if formula.op == "eq":
        yield Tie(source, formula.args[0], formula.args[1], indices, guards)
    elif formula.op == "and":
        for part in formula.args:
            yield from _asserted(source, part, indices, guards)
    elif formula.op == "forall":
        index, (body,) = opened(formula)
        yield from _asserted(source, body, (*indices, index), guards)
    elif formula.op == "implies":
        yield from _asserted(source, formula.args[1], indices, (*guards, formula.args[0]))
    else:
        yield from _possible(source, formula, is_assumed=True)


def _possible(source: Term, formula: Term, *, is_assumed: bool) -> Iterator[Tie]:
    """The equations that are assumed in some case."""
    formula = unfolded(formula)
    parts: list[tuple[Term, bool]] = []
    if formula.op == "eq" and is_assumed:
        indices = tuple(free for free in formula.free if free.op == "fresh")
        yield Tie(source, formula.args[0], formula.args[1], indices, conditional=True)
    elif formula.op in ("and", "or", "not"):
        parts = [(part, is_assumed != (formula.op == "not")) for part in formula.args]
    elif formula.op == "implies":
        parts = [(formula.args[0], not is_assumed), (formula.args[1], is_assumed)]
    elif formula.op == "iff":
        parts = [(part, either) for part in formula.args for either in (True, False)]
    elif formula.op in ("forall", "exists"):
        parts = [(opened(formula)[1][0], is_assumed)]
    for part, assumed in parts:
        yield from _possible(source, part, is_assumed=assumed)
