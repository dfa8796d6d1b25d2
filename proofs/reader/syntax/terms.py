"""Sums and products, and the operators that reach over the factors after them."""

from proofs.reader.limits import Unread
from proofs.reader.syntax import calculus, words
from proofs.reader.syntax.atoms import atom
from proofs.reader.syntax.factors import Factors
from proofs.reader.syntax.integrals import read_integral
from proofs.reader.syntax.nodes import (
    Addition,
    Big,
    Derivative,
    Foreign,
    Function,
    Group,
    Mark,
    Name,
    Node,
    Product,
    Quotient,
    Script,
)
from proofs.reader.syntax.scripts import Scripts, scripted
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
        if isinstance(node, Group) and not node.brackets and isinstance(node.inner, Product):
            return node.inner
        return node

    def _product(self, ends: tuple[Kind | None, ...]) -> Node:
        start = self.position
        if self.kinds[start] is Kind.PLUS:
            self.reading.descend()
            sign, term = self.take().text, self._product(ends)
            self.reading.depth -= 1
            return Addition((sign,), (term,), tokens=self.since(start))
        factors = [self._factor()]
        signs: list[str] = []
        while (kind := self.kinds[self.position]) not in ends:
            if kind is Kind.EVALUATION:
                body = self._joined(factors, signs, start)
                self.take()
                factors, signs = [self.evaluated(body, start)], []
                self.reading.descend()  # each evaluation holds the one before it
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
        else:
            self.take()
            read = {Kind.FUNCTION: self._function, Kind.BIG: self._big}.get(
                self.symbols[start].kind, self._del
            )
            node = read(start, self.scripts())
        self.reading.depth -= 1
        return node

    def _has_operand(self) -> bool:
        return self.kind in OPERAND_STARTS or (
            self.kind is Kind.PLUS and self.position + 1 < len(self.symbols)
        )

    def _as_name(self, start: int, scripts: Scripts) -> Node:
        r"""An operator with nothing to work on, as in `\lambda_{\max}` and `x \sim \mathbb{P}`."""
        symbol = self.symbols[start]
        written, tokens = symbol.written or rf"\text{{{symbol.text}}}", self.reading.under([symbol])
        node = Name(written, tokens=tokens) if written.endswith("}") else Foreign(written, tokens=tokens)
        return self.postfixed(scripted(node, scripts, self.since(start)), start)

    def _function(self, start: int, scripts: Scripts) -> Node:
        name = self.symbols[start].text
        below, above, primes, outer = scripts
        if name == "indicator" and below is not None:
            return self.postfixed(Function(name, below, None, above, tokens=self.since(start)), start)
        if primes or outer or not self._has_operand() or self._is_term_itself(name):
            return self._as_name(start, scripts)
        if self.is_argument_at(self.position) or self._is_braced_operand():
            operand = atom(self.reading, self.take())
            return self.postfixed(Function(name, operand, below, above, tokens=self.since(start)), start)
        operand = self._operand_of_a_log() if name in ("log", "ln") else self._product(_ENDS_AN_OPERAND)
        if name == "sqrt" and isinstance(operand, Product):
            raise Unread(r"it is not clear how far the root reaches: write \sqrt{...}")
        return Function(name, operand, below, above, tokens=self.since(start))

    def _operand_of_a_log(self) -> Node:
        """The log of a density reaches over its exp, as it does over a power of e."""
        start, first = self.position, self._product(_ENDS_AN_OPERAND)
        is_dotted = self.kind is Kind.TIMES and self.symbols[self.position].text in (r"\cdot", r"\times")
        following = self.symbols[self.position + is_dotted : self.position + is_dotted + 1]
        if not (following and following[0].kind is Kind.FUNCTION and following[0].text == "exp"):
            return first
        factors, signs = (first.factors, first.signs) if isinstance(first, Product) else ((first,), ())
        is_a_variable = isinstance(first, Name) and len(first.text) == 1  # as in ∫ ln t exp(−t) dt
        if is_a_variable or isinstance(first, Addition) or (is_dotted and not isinstance(first, Quotient)):
            return first
        sign = self.take().text if is_dotted else ""
        return self._joined([*factors, self._factor()], [*signs, sign], start)

    def _is_term_itself(self, name: str) -> bool:
        r"""As in `\text{Var} + \text{Bias}^2` and `\max - \min`, and unlike `\exp -x`."""
        if self.kind is not Kind.PLUS:
            return False
        sign, following = self.symbols[self.position : self.position + 2]
        return (
            sign.text == "+"
            or name in words.QUANTITIES
            or following.kind is Kind.TEXT
            or following.text == "min"
        )

    def _is_braced_operand(self) -> bool:
        r"""The braces of `\log{x y}` do not show, but they say what the author means."""
        return self.kind is Kind.BRACES and self.kinds[self.position + 1] not in SCRIPTS

    def _big(self, start: int, scripts: Scripts) -> Node:
        name = self.symbols[start].text
        below, above, _, _ = scripts
        if name in ("max", "min") and below is None:
            return self._function(start, scripts)
        if name == "int" and (integral := read_integral(self, self._term)):
            return Big(name, integral.body, below, above, integral.differential, tokens=self.since(start))
        if self._has_operand():
            return Big(name, self._term(), below, above, tokens=self.since(start))
        if below is not None or above is not None:
            raise Unread(f"nothing follows {self.reading.shown(self.symbols[start:])}")
        return self._as_name(start, scripts)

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

    def _del(self, start: int, scripts: Scripts) -> Node:
        r"""`\nabla_w f` or `\partial_x f`."""
        is_nabla = self.symbols[start].kind is Kind.NABLA
        below, above, primes, _ = scripts
        if is_nabla and above in (Mark(r"\top"), Name("T")) and self.kind in OPERAND_STARTS and not primes:
            variables = calculus.variables_below(below)
            gradient = Derivative("nabla", self._term(), variables, 1, True, tokens=self.since(start))
            return Script(gradient, None, above, tokens=gradient.tokens)
        power = 1 if above is None else calculus.order_of(above)
        if primes or not power or self.kind not in OPERAND_STARTS or (below is None and not is_nabla):
            return self._as_name(start, scripts)
        variables = calculus.variables_below(below)
        variables = variables * power if len(variables) == 1 else variables
        order = max(power, len(variables))
        return Derivative(
            "nabla" if is_nabla else "partial", self._term(), variables, order, True, tokens=self.since(start)
        )


_OPERATORS = frozenset({Kind.FRACTION, Kind.FUNCTION, Kind.BIG, Kind.NABLA, Kind.PARTIAL})


def _is_whole_number(symbols: Symbols) -> bool:
    return len(symbols) == 1 and symbols[0].kind is Kind.NUMBER and symbols[0].text.isdigit()
