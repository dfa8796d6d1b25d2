"""What the parts of the parser share while they read one formula."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from proofs.reader.limits import MAX_NESTING, Unread
from proofs.reader.source.tokens import Tokens
from proofs.reader.syntax.nodes import Node
from proofs.reader.syntax.symbols import Symbol, Symbols, span


@dataclass(slots=True)
class Reading:
    """The two functions are the grammar's outer rules, to which its inner rules come back."""

    tokens: Tokens
    read_expression: Callable[[Reading, Symbols, bool], Node]
    read_note: Callable[[Reading, Symbols], tuple[Node, ...]]
    depth: int = 0

    def expression(self, symbols: Symbols, are_arguments: bool = False) -> Node:
        """All that may stand in brackets."""
        self.descend()
        node = self.read_expression(self, symbols, are_arguments)
        self.depth -= 1
        return node

    def descend(self) -> None:
        self.depth += 1
        if self.depth > MAX_NESTING + 1:
            raise Unread("the formula is nested too deeply")

    def between(self, first: Symbol, last: Symbol) -> Tokens:
        start, end = span(first, last)
        return self.tokens[start:end]

    def under(self, symbols: Symbols) -> Tokens:
        return self.between(symbols[0], symbols[-1]) if symbols else ()

    def shown(self, symbols: Symbols) -> str:
        """The start of what the author wrote, for a message."""
        return "".join(token.text for token in self.under(symbols)[:40]).strip()
