"""Which sizes and index ranges are the same, and what each of them is."""

from collections.abc import Hashable

from proofs.reader.resolve.forms import Span


class Extents:
    """A union-find over variables. A class has the range that was given to it first, if any."""

    def __init__(self) -> None:
        self._parent: dict[Hashable, Hashable] = {}
        self._spans: dict[Hashable, Span] = {}

    def root(self, variable: Hashable) -> Hashable:
        while (parent := self._parent.get(variable, variable)) != variable:
            self._parent[variable] = self._parent.get(parent, parent)
            variable = parent
        return variable

    def is_joined(self, variable: Hashable) -> bool:
        return variable in self._parent or variable in self._parent.values()

    def span(self, variable: Hashable) -> Span | None:
        return self._spans.get(self.root(variable))

    def give(self, variable: Hashable, span: Span) -> None:
        self._spans.setdefault(self.root(variable), span)

    def join(self, first: Hashable, second: Hashable) -> None:
        """Two that already have different ranges stay apart."""
        first, second = self.root(first), self.root(second)
        mine, theirs = self._spans.get(first), self._spans.get(second)
        if first != second and (mine is None or theirs is None or mine == theirs):
            self._parent[second] = first
            if theirs is not None:
                self._spans[first] = theirs
