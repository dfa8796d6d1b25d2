"""A factor with its scripts, its arguments, and the signs that follow it."""

from dataclasses import replace

from proofs.reader.limits import MAX_NESTING, Unread
from proofs.reader.source.tokens import Tokens
from proofs.reader.syntax.atoms import atom, is_matrix
from proofs.reader.syntax.brackets import EVALUATED, nested
from proofs.reader.syntax.calculus import UPRIGHT_D
from proofs.reader.syntax.nodes import (
    Call,
    Evaluated,
    Foreign,
    Function,
    Group,
    Name,
    Node,
    Number,
    Quotient,
    Script,
)
from proofs.reader.syntax.reading import Reading
from proofs.reader.syntax.scripts import Scripts, read_scripts, scripted
from proofs.reader.syntax.symbols import SCRIPTS, Kind, Symbol, Symbols, after_scripts
from proofs.reader.syntax.vocabulary import ARGUMENT_BRACKETS

_NO_SCRIPTS = Scripts()
_POSTFIXES = SCRIPTS | {Kind.FACTORIAL, Kind.PERCENT, Kind.BRACKET, Kind.BRACES}


class Factors:
    """A place in a row of symbols that has no relation, comma or loose bar."""

    def __init__(self, reading: Reading, symbols: Symbols) -> None:
        self.reading, self.symbols, self.position = reading, symbols, 0
        self.kinds: list[Kind | None] = [symbol.kind for symbol in symbols]
        self.kinds.append(None)

    @property
    def kind(self) -> Kind | None:
        return self.kinds[self.position]

    def take(self) -> Symbol:
        if self.kind is None:
            raise Unread(f"a term is missing at the end of {self.reading.shown(self.symbols[-6:])}")
        self.position += 1
        return self.symbols[self.position - 1]

    def since(self, start: int) -> Tokens:
        return self.reading.between(self.symbols[start], self.symbols[self.position - 1])

    def scripts(self) -> Scripts:
        if self.kind not in SCRIPTS:
            return _NO_SCRIPTS
        start, self.position = self.position, after_scripts(self.symbols, self.position)
        return read_scripts(self.reading, self.symbols[start : self.position])

    def is_argument_at(self, position: int) -> bool:
        return self.kinds[position] is Kind.BRACKET and self.symbols[position].text in ARGUMENT_BRACKETS

    def plain_factor(self) -> Node:
        start = self.position
        symbol = self.take()
        if symbol.kind is Kind.NAME and symbol.text == UPRIGHT_D:
            return self.postfixed(Foreign(r"\mathrm{d}", tokens=self.since(start)), start)
        node = atom(self.reading, symbol)
        if symbol.kind is Kind.BRACKET and symbol.text == EVALUATED:
            node = self.evaluated(node, start)
        return self.postfixed(node, start)

    def evaluated(self, body: Node, start: int) -> Node:
        below, above, _, _ = self.scripts()
        return Evaluated(body, below, above, tokens=self.since(start))

    def postfixed(self, node: Node, start: int) -> Node:
        for _ in range(MAX_NESTING):
            kind = self.kind
            if kind not in _POSTFIXES:
                return node
            if kind in SCRIPTS:
                node = scripted(node, self.scripts(), self.since(start))
            elif kind is Kind.FACTORIAL:
                self.take()
                if self.kind is Kind.FACTORIAL:
                    raise Unread("!! may be a double factorial: write the product, or put in brackets")
                node = Function("factorial", node, tokens=self.since(start))
            elif kind is Kind.PERCENT:
                hundred = Number("100", tokens=self.reading.under([self.take()]))
                node = Quotient(node, hundred, tokens=self.since(start))
            elif kind is Kind.BRACES and not self.symbols[self.position].parts[0]:
                self.take()
            elif _is_name(node) and (argument := self._argument()):
                node = Call(node, argument, tokens=self.since(start))
            else:
                return node
        raise Unread("the formula is nested too deeply")

    def _argument(self) -> Group | None:
        symbol = self.symbols[self.position]
        if symbol.kind is Kind.BRACES:
            inner = nested(symbol.parts[0])
            symbol = inner[0] if len(inner) == 1 else symbol
        if symbol.kind is not Kind.BRACKET or symbol.text not in ARGUMENT_BRACKETS or is_matrix(symbol):
            return None
        group = atom(self.reading, symbol)
        self.take()
        return group if isinstance(group, Group) else None


def _is_name(node: Node) -> bool:
    while isinstance(node, Script):
        node = node.base
    return isinstance(node, Name)


def with_tokens(node: Node, tokens: Tokens) -> Node:
    return node if len(node.tokens) == len(tokens) else replace(node, tokens=tokens)
