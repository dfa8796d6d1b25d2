"""Differentials outside integrals and quotients: dX is a term of its own, and d(XY) has its rules."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from proofs.reader.resolve.forms import (
    Add,
    Apply,
    Divide,
    Entrywise,
    Form,
    Inner,
    Neg,
    Norm,
    Num,
    Power,
    Ref,
    Shaped,
    Times,
    Transpose,
    number,
    times,
)
from proofs.reader.resolve.letters import core_of, is_capital
from proofs.reader.resolve.marks import ALL_MOVING, STOCHASTIC
from proofs.reader.resolve.opaque import opaque
from proofs.reader.resolve.resolver import Resolver
from proofs.reader.resolve.usage import is_lone, is_transposed, letter_under
from proofs.reader.syntax.nodes import (
    Addition,
    Call,
    Foreign,
    Group,
    Name,
    Node,
    Number,
    Product,
    Script,
)

SIGNS = (r"\mathrm{d}", r"\partial", r"\delta")
_NOTATION = "differentials"
_VARIABLES = (*"fgrstuvwxyz", r"\theta", r"\phi", r"\beta", r"\mu")
_CONSTANTS = (*"abcABC", r"\alpha", r"\lambda", r"\pi")
_COUNTS = "CKLMNT"
_INVERSE = Neg(number(1))


def as_a_differential(sign: Node, operand: Node, resolver: Resolver) -> Foreign | None:
    """None if the sign is a factor."""
    command = _command_of(sign)
    if command is None or (isinstance(sign, Name) and not _is_no_number(sign, resolver)):
        return None
    return Foreign(command, (operand,), tokens=sign.tokens + operand.tokens)


def _command_of(node: Node) -> str | None:
    match node:
        case Foreign(command, ()) | Name(r"\delta" as command) if command in SIGNS:
            return command
        case Name("d"):
            return SIGNS[0]
    return None


def _operands(command: str | None, resolver: Resolver) -> Iterator[tuple[Node | None, Node]]:
    """What stands before and after each such sign of the chain that has something to act on."""
    for node in resolver.parts_nearby:
        if isinstance(node, Call) and _command_of(node.head) == command and _is_an_expression(node.argument):
            yield None, node.argument
        elif isinstance(node, Product):
            row = zip((None, *node.factors), node.factors, node.signs, node.factors[1:], strict=False)
            yield from ((a, b) for a, own, dot, b in row if _command_of(own) == command and not dot)


def _is_an_expression(argument: Group) -> bool:
    return not is_lone(argument.inner) or is_transposed(argument.inner)


def _is_no_number(sign: Name, resolver: Resolver) -> bool:
    """A number, as in d log 2, also stands alone somewhere, or before no variable."""
    command, known = _command_of(sign), resolver.known
    pairs = [*_operands(command, resolver)]
    uses = sum(_command_of(part) == command for part in resolver.parts_nearby)
    if uses != len(pairs) or uses < 2 or not any(_is_a_variable(after) for _, after in pairs):
        return False
    if any(isinstance(term, Number) for _, after in pairs for term in _terms_in(after)):
        return False  # nobody takes d(x + 2)
    follows_an_array = any(before and _is_an_array(before) for before, _ in pairs)
    if known.is_whole(sign.text) or sign.text in resolver.usage.limits or sign in resolver.usage.spoken:
        return follows_an_array  # a size would be written first
    is_an_error_term = sign.text != "d" and (sign.text in resolver.usage.subscripts or not follows_an_array)
    return not (known.keys(sign.text) or is_an_error_term)


def _terms_in(bracket: Node) -> tuple[Node, ...]:
    return bracket.inner.terms if isinstance(bracket, Group) and isinstance(bracket.inner, Addition) else ()


def _is_a_variable(node: Node) -> bool:
    return core_of(letter_under(node) or "") in _VARIABLES or _is_an_array(node)


def _is_an_array(node: Node) -> bool:
    letter = letter_under(node) or ""
    return is_transposed(node) or r"\mathbf" in letter or (is_capital(letter) and letter not in _COUNTS)


def differential(node: Foreign, resolver: Resolver) -> Form:
    (operand,) = node.arguments
    value = resolver.value(operand)
    # dx² may be (dx)², and Itô's rules have a further term.
    is_unclear = isinstance(value, Power) and letter_under(operand) and value.exponent != _INVERSE
    moving = {letter_under(after) for _, after in _operands(node.command, resolver)}
    is_ordinary = not (resolver.known.keys(STOCHASTIC) or resolver.usage.has_time_steps)
    if not is_unclear and (is_ordinary or isinstance(value, Ref)):
        with suppress(_NoRule):
            return _Rules(resolver, node.command, moving).of(value) or number(0)
    return opaque(node, _NOTATION, Shaped.LIKE_ITS_PART, resolver, like=operand)


class _NoRule(Exception):
    pass


@dataclass
class _Rules:
    """`moving` has the letters that follow a d in the chain."""

    resolver: Resolver
    command: str
    moving: set[str | None]

    def of(self, form: Form) -> Form | None:
        """None if it is constant."""
        match form:
            case Num():
                return None
            case Ref():
                return self._of_a_name(form)
            case Neg() | Apply("tr") | Transpose(_, None):
                return self._in_one_factor(form, 0)
            case Add(terms):
                return _total([*map(self.of, terms)])
            case Times() | Inner() | Entrywise():
                return _total([self._in_one_factor(form, place) for place in range(len(form.parts))])
            case Divide(top, bottom):
                above, below = self.of(top), self.of(bottom)
                square = Power(bottom, number(2))
                return _total(
                    [above and Divide(above, bottom), below and Neg(Divide(times(top, below), square))]
                )
            case Power(base, exponent) if exponent == _INVERSE:
                return (change := self.of(base)) and Neg(times(form, change, form))
            case Power(base, Num(power)) if power in (2, 3):
                return self.of(times(*[base] * int(power)))
            case Apply("det", (matrix,)):
                return (change := self._of_a_log_determinant(matrix)) and times(form, change)
            case Apply("log" | "ln", (Apply("det", (matrix,)),)):
                return self._of_a_log_determinant(matrix)
            case Apply("log" | "ln", (Norm("bars", Ref() as matrix),)) if is_capital(matrix.key.letter):
                return self._of_a_log_determinant(matrix)
        raise _NoRule

    def _of_a_name(self, ref: Ref) -> Form | None:
        """A is constant in d(AX), but not in d(AB)."""
        letter, known = ref.key.letter, self.resolver.known
        if letter in self.moving and ref.node is not None and not ref.arguments:
            name = _without_its_power(ref.node)
            node = Foreign(self.command, (name,))
            return opaque(node, _NOTATION, Shaped.LIKE_ITS_PART, self.resolver, like=name)
        are_apart = all(core_of(own or "") not in _CONSTANTS for own in self.moving)
        are_apart &= not known.keys(ALL_MOVING)
        if core_of(letter) in _CONSTANTS and are_apart and not (ref.arguments or known.heads(ref.key.base)):
            return None
        raise _NoRule

    def _in_one_factor(self, form: Form, place: int) -> Form | None:
        if (change := self.of(form.parts[place])) is None:
            return None
        parts = iter((*form.parts[:place], change, *form.parts[place + 1 :]))
        return form.with_parts(lambda _: next(parts))

    def _of_a_log_determinant(self, matrix: Form) -> Form | None:
        return (change := self.of(matrix)) and Apply("tr", (times(Power(matrix, _INVERSE), change),))


def _without_its_power(node: Node) -> Node:
    """A name's node has the transpose or the exponent that was written on it."""
    if not isinstance(node, Script) or node.above is None:
        return node
    if letter_under(node.above) in (None, "T") and not hasattr(node.above, "brackets"):
        return replace(node, above=None) if node.below else node.base
    raise _NoRule


def _total(terms: list[Form | None]) -> Form | None:
    present = tuple(term for term in terms if term is not None)
    return Add(present) if len(present) > 1 else present[0] if present else None
