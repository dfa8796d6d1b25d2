"""Sums and products, and the operators that reach over the factors after them."""

from proofs.reader.limits import Unread
from proofs.reader.syntax import calculus
from proofs.reader.syntax.atoms import atom
from proofs.reader.syntax.brackets import nested
from proofs.reader.syntax.factors import Factors
from proofs.reader.syntax.nodes import (
    Addition,
    Big,
    Derivative,
    Foreign,
    Function,
    Group,
    Listing,
    Name,
    Node,
    Number,
    Product,
    Quotient,
)
from proofs.reader.syntax.symbols import OPERAND_STARTS, SCRIPTS, Kind, Symbols

_SIGNS = (Kind.TIMES, Kind.LOGIC)
_ENDS_A_TERM = (None, Kind.PLUS)
_ENDS_AN_OPERAND = (*_ENDS_A_TERM, *_SIGNS, Kind.FUNCTION, Kind.BIG, Kind.NABLA, Kind.EVALUATION, Kind.PROSE)


class Terms(Factors):
    def whole(self) -> Node:
        signs, terms = [], []
        is_signed = self.kind is Kind.PLUS
        while self.kind is not None:
            signs.append(self.take().text if self.kind is Kind.PLUS else "+")
            terms.append(self._term())
        if len(terms) > 1 or is_signed:
            return Addition(tuple(signs), tuple(terms), tokens=self.since(0))
        return terms[0].inner if isinstance(terms[0], Group) and not terms[0].brackets else terms[0]

    def _term(self) -> Node:
        """All up to the next + or -. Braces around the whole of a product change nothing."""
        node = self._product(_ENDS_A_TERM)
        is_braced = isinstance(node, Group) and not node.brackets
        return (
            node.inner if isinstance(node, Group) and is_braced and isinstance(node.inner, Product) else node
        )

    def _product(self, ends: tuple[Kind | None, ...]) -> Node:
        start = self.position
        if self.kind is Kind.PLUS:
            self.reading.descend()
            sign, term = self.take().text, self._product(ends)
            self.reading.depth -= 1
            return Addition((sign,), (term,), tokens=self.since(start))
        factors, signs = [self._factor()], []
        while (kind := self.kinds[self.position]) not in ends:
            if kind is Kind.EVALUATION:
                body = self._joined(factors, signs, start)
                self.take()
                factors, signs = [self.evaluated(body, start)], []
                self.reading.descend()
            elif kind in _SIGNS:
                signs.append(self.take().text)
                factors.append(
                    self._product((*_ENDS_A_TERM, *_SIGNS)) if self.kind is Kind.PLUS else self._factor()
                )
            else:
                self._check_neighbours()
                signs.append("")
                factors.append(self._factor())
        return self._joined(factors, signs, start)

    def _joined(self, factors: list[Node], signs: list[str], start: int) -> Node:
        return Product(tuple(factors), tuple(signs), tokens=self.since(start)) if signs else factors[0]

    def _check_neighbours(self) -> None:
        if self.kinds[self.position - 1] is not Kind.NUMBER:
            return
        pair = self.symbols[self.position - 1 : self.position + 1]
        if pair[1].kind is Kind.NUMBER:
            raise Unread(
                rf"two numbers stand side by side in {self.reading.shown(pair)}: write \cdot or a comma"
            )
        if pair[1].kind is Kind.FRACTION and all(map(_is_whole_number, (pair[:1], *pair[1].parts))):
            raise Unread(rf"{self.reading.shown(pair)} may be a mixed number: write + or \cdot")

    def _factor(self) -> Node:
        kind = self.kinds[self.position]
        if kind not in _OPERATORS:
            return self.plain_factor()
        self.reading.descend()
        start = self.position
        if kind is Kind.FRACTION:
            node = self._fraction(start)
        elif kind is Kind.FUNCTION:
            node = self._function(start)
        elif kind is Kind.BIG:
            node = self._big(start)
        else:
            node = self._subscripted_derivative(start)
        self.reading.depth -= 1
        return node

    def _has_operand(self) -> bool:
        return self.kind in OPERAND_STARTS or (
            self.kind is Kind.PLUS and self.position + 1 < len(self.symbols)
        )

    def _as_name(self, start: int) -> Node:
        r"""An operator with nothing to work on, as in `\lambda_{\max}` and `x \sim \mathbb{P}`."""
        symbol = self.symbols[start]
        self.position = start + 1
        written = symbol.written or rf"\text{{{symbol.text}}}"
        is_name = written.endswith("}")
        node = (
            Name(written, tokens=self.since(start)) if is_name else Foreign(written, tokens=self.since(start))
        )
        return self.postfixed(node, start)

    def _function(self, start: int) -> Node:
        name = self.take().text
        below, above, primes, outer = self.scripts()
        if name == "indicator" and below is not None:
            return self.postfixed(Function(name, below, None, above, tokens=self.since(start)), start)
        is_sum_of_names = self.kind is Kind.PLUS and name not in ("exp", "log", "ln")
        if primes or outer or not self._has_operand() or is_sum_of_names:
            return self._as_name(start)
        if self.is_argument_at(self.position) or self._is_braced_operand():
            operand = atom(self.reading, self.take())
            return self.postfixed(Function(name, operand, below, above, tokens=self.since(start)), start)
        operand = self._product(_ENDS_AN_OPERAND)
        if name == "sqrt" and isinstance(operand, Product):
            raise Unread(r"it is not clear how far the root reaches: write \sqrt{...}")
        return Function(name, operand, below, above, tokens=self.since(start))

    def _is_braced_operand(self) -> bool:
        r"""The braces of `\log{x y}` do not show, but they say what the author means."""
        return self.kind is Kind.BRACES and self.kinds[self.position + 1] not in SCRIPTS

    def _big(self, start: int) -> Node:
        name = self.take().text
        below, above, _, _ = self.scripts()
        if name in ("max", "min") and below is None:
            self.position = start
            return self._function(start)
        if name == "int" and (integral := self._integral()):
            return Big(name, integral[0], below, above, integral[1], tokens=self.since(start))
        if not self._has_operand():
            if below is not None or above is not None:
                raise Unread(f"nothing follows {self.reading.shown(self.symbols[start:])}")
            return self._as_name(start)
        return Big(name, self._term(), below, above, tokens=self.since(start))

    def _integral(self) -> tuple[Node, Node] | None:
        """The body and the differential, which may stand before it, after it, or on top of its fraction."""
        start = self.position
        found = calculus.closing_differentials(self.symbols, start)
        if found is None:
            return self._integral_within()
        self.position = found.end
        if found.start > start:
            body = self.symbols[start : found.start]
            node = self.reading.expression(
                body[:-1] if len(body) > 1 and body[-1].kind is Kind.TIMES else body
            )
        else:
            node = self._term() if self.kind in OPERAND_STARTS else Number("1")
        return node, self._variables(found.variables)

    def _integral_within(self) -> tuple[Node, Node] | None:
        if self.kind not in (Kind.FRACTION, Kind.BRACES):
            return None
        symbol = self.symbols[self.position]
        top = nested(symbol.parts[0])
        found = calculus.closing_differentials(top, 0)
        if (
            found is None
            or found.end < len(top)
            or (symbol.parts[1:] and calculus.leibniz(self.reading, *symbol.parts))
        ):
            return None
        body = self.reading.expression(top[: found.start]) if found.start else Number("1")
        self.take()
        if symbol.kind is Kind.FRACTION:
            body = Quotient(
                body, self.reading.expression(symbol.parts[1]), tokens=self.reading.under([symbol])
            )
        if self.kind in OPERAND_STARTS:
            start = self.position - 1
            body = Product((body, self._term()), ("",), tokens=self.since(start))
        return body, self._variables(found.variables)

    def _variables(self, written: list[Symbols]) -> Node:
        variables = tuple(map(self.reading.expression, written))
        return (
            Listing(variables, tokens=self.reading.between(written[0][0], written[-1][-1]))
            if written[1:]
            else variables[0]
        )

    def _fraction(self, start: int) -> Node:
        found = calculus.leibniz(self.reading, *self.symbols[start].parts)
        if found is None:
            return self.plain_factor()
        self.take()
        style, written, variables = found
        if written:
            body = self.reading.expression(written)
            return self.postfixed(
                Derivative(style, body, variables, len(variables), tokens=self.since(start)), start
            )
        if self.kind is Kind.TIMES and self.symbols[self.position].text == r"\cdot":
            self.take()
        return Derivative(style, self._term(), variables, len(variables), True, tokens=self.since(start))

    def _subscripted_derivative(self, start: int) -> Node:
        is_nabla = self.take().kind is Kind.NABLA
        below, above, primes, _ = self.scripts()
        power = 1 if above is None else calculus.order_of(above)
        if primes or not power or self.kind not in OPERAND_STARTS or (below is None and not is_nabla):
            return self._as_name(start)
        variables = calculus.variables_below(below)
        variables = variables * power if len(variables) == 1 else variables
        order = max(power, len(variables))
        return Derivative(
            "nabla" if is_nabla else "partial", self._term(), variables, order, True, tokens=self.since(start)
        )


_OPERATORS = frozenset({Kind.FRACTION, Kind.FUNCTION, Kind.BIG, Kind.NABLA, Kind.PARTIAL})


def _is_whole_number(symbols: Symbols) -> bool:
    return len(symbols) == 1 and symbols[0].kind is Kind.NUMBER and symbols[0].text.isdigit()
