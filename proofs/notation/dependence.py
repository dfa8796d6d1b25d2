"""A symbol that an equation ties to a derivative's variable is not held fixed.

The kernel holds every other symbol fixed, so given y = x² it would prove ∂/∂x (x y) = y. Here y is replaced
by x² first. Where no equation solves for such a symbol, the statement is refused.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from proofs.kernel.binding import Lambda, Value, bind, substitute
from proofs.kernel.sorts import REAL, FunctionSort
from proofs.kernel.terms import BINDERS, Term, make
from proofs.notation.arrays import PARTIAL, partial
from proofs.notation.patterns import as_partial, opened, subterms, unfolded
from proofs.notation.statement import Statement
from proofs.notation.ties import Tie, owner, ties


class TiedSymbol(ValueError):
    """A derivative depends on how one symbol moves with another, and the hypotheses do not settle that."""


def with_ties_followed(statement: Statement, *, points: bool = True) -> Statement:
    """The statement, with each symbol that moves with the variable of a `partial` written out under it.

    With `points`, an equation that solves for the variable itself, or an unsolved one about families such
    as the normal equations, only says where the derivative is taken. Raises TiedSymbol.
    """
    formulas = (*statement.hypotheses, statement.conclusion)
    if not any(map(_has_partial, formulas)) or not (equations := ties(statement)):
        return statement
    *hypotheses, conclusion = map(_Follower(equations, points).followed, formulas)
    return replace(statement, hypotheses=tuple(hypotheses), conclusion=conclusion)


def _is_partial(term: Term) -> bool:
    return term.op == "derivative" and term.data[0] == PARTIAL


def _has_partial(term: Term) -> bool:
    return any(map(_is_partial, subterms(term)))


@dataclass(frozen=True)
class _Follower:
    equations: Sequence[Tie]
    points: bool
    solving: tuple[Term, ...] = ()  # the symbols whose solutions are being read, to stop at a cycle

    def followed(self, term: Term) -> Term:
        if not _has_partial(term):
            return term
        if _is_partial(term) and (found := _expression_and_variable(term)):
            expression, variable = found
            written_out = _Motion(variable, self).written_out(self.followed(expression))
            return term if written_out is expression else partial(written_out, variable)
        if term.op in BINDERS:
            index, args = opened(term)
            return bind(term.op, index, *map(self.followed, args), name=term.data[0])
        return make(term.op, term.data, *map(self.followed, term.args))

    def in_solution(self, symbol: Term, solution: Value) -> Value:
        """A solution may hold a derivative of its own."""
        inner = replace(self, solving=(*self.solving, symbol))
        if isinstance(solution, Lambda):
            return Lambda(solution.parameters, inner.followed(solution.body))
        return inner.followed(solution)


def _expression_and_variable(derivative: Term) -> tuple[Term, Term] | None:
    body, point = derivative.args
    is_in_an_absent_entry = point.op == "mul" and point.args[-1].op == "apply" and not body.loose
    found = (body, point.args[-1]) if is_in_an_absent_entry else as_partial(derivative)
    return found if found and owner(found[1]) is not None else None


class _Motion:
    """What moves when one variable does."""

    def __init__(self, variable: Term, follower: _Follower) -> None:
        self.variable, self.symbol = variable, owner(variable)
        self.follower, self.points = follower, follower.points
        # The equations that give each moving symbol in terms of the variable or of other moving ones.
        self.defining: dict[Term, list[Tie]] = {}
        self.others = list(follower.equations)
        while found := [
            (subject, tie) for tie in self.others if (subject := self._moved_by(tie)) is not None
        ]:
            for subject, tie in found:
                self.defining.setdefault(subject, []).append(tie)
                self.others.remove(tie)

    def _moved_by(self, tie: Tie) -> Term | None:
        if tie.solved is None or (subject := owner(tie.solved[0])) is self.symbol:
            return None
        return subject if self._moves(tie.solved[1].free) else None

    def _moves(self, symbols: frozenset[Term]) -> bool:
        return self.symbol in symbols or not symbols.isdisjoint(self.defining)

    def written_out(self, expression: Term) -> Term:
        solutions: dict[Term, Value] = {}
        for symbol in self.defining:
            if symbol in expression.free:
                self._solve(symbol, solutions, self.follower.solving)
        # Each solution comes after those that it uses.
        for symbol, solution in reversed(solutions.items()):
            expression = substitute(expression, {symbol: solution})
        for symbol, tie in self._constrained().items():
            if symbol in expression.free:
                raise self._refusal(symbol, tie)
        if self.variable.op == "apply":
            self._require_free_entries(expression)
        return expression

    def _solve(self, symbol: Term, solutions: dict[Term, Value], waiting: tuple[Term, ...]) -> None:
        tie, *more = self.defining[symbol]
        if more or symbol in waiting or (solution := tie.solution) is None:
            raise self._refusal(symbol, self.defining[symbol][-1])
        for used in self.defining:
            if used is not symbol and used in tie.symbols and used not in solutions:
                self._solve(used, solutions, (*waiting, symbol))
        solutions[symbol] = self.follower.in_solution(symbol, solution)

    def _constrained(self) -> dict[Term, Tie]:
        """The symbols that unsolved equations link to the variable, each with the nearest equation."""
        linked: dict[Term, Tie] = {}
        pending = [tie for tie in self.others if self._constrains(tie)]
        while found := [t for t in pending if self._moves(t.symbols) or not t.symbols.isdisjoint(linked)]:
            for tie in found:
                pending.remove(tie)
                for symbol in sorted(self._independent(tie), key=lambda symbol: symbol.data[0]):
                    linked.setdefault(symbol, tie)
        return linked

    def _independent(self, tie: Tie) -> set[Term]:
        """The symbols of an equation, once the moving ones are written out. Sizes and indices stay put."""
        symbols = set(tie.symbols)
        for _ in self.defining:
            symbols |= {s for moving in symbols for t in self.defining.get(moving, ()) for s in t.symbols}
        alone = {owner(unfolded(side)) for side in (tie.left, tie.right)}
        return {s for s in symbols - {self.symbol, *self.defining} if _is_real(s) or s in alone}

    def _constrains(self, tie: Tie) -> bool:
        if _has_derivative(tie):
            return False  # such as ∇L = 0, which is about one point
        if tie.solved is None:
            return not self.points or not any(isinstance(s.sort, FunctionSort) for s in tie.symbols)
        alone, value = tie.solved
        if owner(alone) is not self.symbol:
            return True
        if self.symbol in value.free and alone.op == "apply" and alone is not self.variable:
            return False  # it gives another entry of the family
        # x = y reads both ways.
        return not self.points or unfolded(value).op == "symbol"

    def _require_free_entries(self, expression: Term) -> None:
        """The other entries of the variable's family are held fixed too, which h₂ = a h₁ forbids."""
        entries = [entry for entry in self._entries(expression) if entry is not self.variable]
        for tie in self.others:
            if _has_derivative(tie):
                continue
            if tie.solved is not None and owner(tie.solved[0]) is self.symbol:
                is_tied = self._is_recurrence_over(*tie.solved, entries)
            else:
                used = self._entries(tie.left, tie.right)
                is_between_entries = len(used) > 1 or any(entry.loose for entry in used)
                is_tied = bool(entries) and is_between_entries and not self.points
            if is_tied:
                raise self._refusal(entries[0], tie)

    def _is_recurrence_over(self, alone: Term, value: Term, entries: Sequence[Term]) -> bool:
        """Whether the equation links entries along an index in which one of these is not the variable."""
        for earlier in self._entries(value):
            place = next((k for k, index in enumerate(earlier.args) if index is not alone.args[k]), None)
            if place and any(entry.args[place] is not self.variable.args[place] for entry in entries):
                return True
        return False

    def _entries(self, *terms: Term) -> list[Term]:
        return [part for part in subterms(*terms) if part.op == "apply" and part.args[0] is self.symbol]

    def _refusal(self, symbol: Term, tie: Tie) -> TiedSymbol:
        return TiedSymbol(
            f"{symbol!r} cannot be held fixed in the derivative in {self.variable!r}, since {tie.source!r} "
            "ties them and gives no one formula to put in its place. Write it out in the derivative or, to "
            "hold it fixed and differentiate at a point, use Derivative(lambda t: ..., point) on a Scope"
        )


def _is_real(symbol: Term) -> bool:
    return (symbol.sort.result if isinstance(symbol.sort, FunctionSort) else symbol.sort) is REAL


def _has_derivative(tie: Tie) -> bool:
    return any(part.op == "derivative" for part in subterms(tie.left, tie.right))
