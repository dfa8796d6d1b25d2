"""A solver for variables with a few values each. It knows nothing of syntax."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

Value = TypeVar("Value")


@dataclass(frozen=True, eq=False)
class Constraint(Generic[Value]):
    """The variables' values must be one of the `rows`."""

    rows: Sequence[tuple[Value, ...]]
    variables: tuple[Hashable, ...]


class Solver(Generic[Value]):
    """Constraints come in groups, the surest first. A group that does not fit is left out whole."""

    def __init__(self, values: Iterable[Value]) -> None:
        self._everything = frozenset(values)
        self._domains: dict[Hashable, frozenset[Value]] = {}
        self._watching: defaultdict[Hashable, list[Constraint[Value]]] = defaultdict(list)

    def domain(self, variable: Hashable) -> frozenset[Value]:
        return self._domains.get(variable, self._everything)

    def require(self, constraints: Sequence[Constraint[Value]]) -> bool:
        """Add them all and return True, or change nothing."""
        for constraint in constraints:
            for variable in constraint.variables:
                self._watching[variable].append(constraint)
        before: dict[Hashable, frozenset[Value]] = {}
        if self._propagate(list(constraints), before):
            return True
        self._domains |= before
        for constraint in constraints:
            for variable in constraint.variables:
                self._watching[variable].pop()
        return False

    def allows(self, constraints: Sequence[Constraint[Value]]) -> bool:
        """Whether those fit, without adding them. Each must be on a single variable."""
        before: dict[Hashable, frozenset[Value]] = {}
        fits = self._propagate(list(constraints), before)
        self._domains |= before
        return fits

    def choose(self, variable: Hashable, preferred: Iterable[Value]) -> Value | None:
        """Settle the variable on the first of these values that fits."""
        for value in preferred:
            domain = self.domain(variable)
            if value in domain and (len(domain) == 1 or self.require([Constraint([(value,)], (variable,))])):
                return value
        return None

    def _propagate(self, pending: list[Constraint[Value]], before: dict[Hashable, frozenset[Value]]) -> bool:
        while pending:
            constraint = pending.pop()
            domains = [self.domain(variable) for variable in constraint.variables]
            rows = [row for row in constraint.rows if all(map(frozenset.__contains__, domains, row))]
            if not rows:
                return False
            for variable, old, column in zip(
                constraint.variables, domains, zip(*rows, strict=True), strict=True
            ):
                new = self.domain(variable).intersection(column)
                if not new:
                    return False
                if new != old:
                    before.setdefault(variable, old)
                    self._domains[variable] = new
                    pending += self._watching[variable]
        return True
