"""Parsing a formula's signs by the grammar."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedInput

from proofs.old_reader.limits import MAX_DIGITS, MAX_FORMULA_SIGNS, MAX_NESTING, Unread
from proofs.old_reader.outline import CLOSERS, OPENERS, Sign, shown
from proofs.old_reader.tree import (
    NOTHING,
    ROUND,
    Node,
    factors_of,
    is_big_operator,
    scripts_of,
    term_of,
    with_scripts,
)

_UNNAMED = {"COLON", "COMMA", "OR", "AND", "GROUP", "ENDGROUP", "FRAC", "SQRT", "BEGIN", "END"}
_ENDS_AN_OPERAND = {"NAME", "NUMBER", "PRIME", "DOTS", *CLOSERS}
_NEGATIVE = Node("negative", "-")


def parse(signs: Sequence[Sign]) -> Node:
    signs = [sign for sign in signs if sign.kind not in ("GAP", "COLUMN", "ROW")]
    _check(signs)
    parser = _parser().parse_interactive()
    position = 0
    try:
        for position, sign in enumerate(_with_bars_paired([*map(_worded, signs)])):  # noqa: B007
            parser.feed_token(Token("_" * (sign.kind in _UNNAMED) + sign.kind, sign.text))
        position = len(signs)
        return _node(parser.feed_token(Token("$END", "")))
    except UnexpectedInput:
        where = f"at {shown(signs[position : position + 6])}" if signs[position:] else "at its end"
        raise Unread(f"the formula {shown(signs)[:80]} cannot be parsed {where}") from None


def _check(signs: Sequence[Sign]) -> None:
    if not signs:
        raise Unread("a side is missing")
    if len(signs) > MAX_FORMULA_SIGNS:
        raise Unread(f"a formula has more than {MAX_FORMULA_SIGNS:,} signs")
    for sign in signs:
        if sign.kind == "UNKNOWN":
            raise Unread(sign.text)
        if sign.kind == "NUMBER" and len(sign.text) > MAX_DIGITS:
            raise Unread(f"a number has more than {MAX_DIGITS} digits")
    for position, (first, second) in enumerate(pairwise(signs)):
        if first.kind != "NUMBER":
            continue
        ahead = shown(signs[position : position + 8])
        if second.kind == "NUMBER":
            raise Unread(f"two numbers stand side by side in {ahead}")
        if re.match(r"[\d.]+[eE][-+]?\d", ahead):
            raise Unread(f"{ahead} may be a power of ten: write \\cdot 10^{{...}}, or put in spaces")
        if re.match(r"\d+ ?\\frac ?(\{\d+\}|\d) ?(\{\d+\}|\d)", ahead):
            raise Unread(f"{ahead} may be a mixed number: write + or \\cdot")


def _worded(sign: Sign) -> Sign:
    if sign.kind != "TEXT":
        return sign
    word = sign.text.strip()
    if word in ("and", "or"):
        return sign._replace(kind=word.upper())
    if not re.fullmatch(r"\w[\w -]*", word):
        raise Unread(f'the words "{word}" stand inside a formula')
    return sign._replace(kind="NAME", text=rf"\text{{{word}}}")


def _with_bars_paired(signs: list[Sign]) -> Iterator[Sign]:
    """A bar closes when it follows an operand and its like is the innermost open bracket."""
    opened: list[Sign] = []
    previous, closed_before = "", False
    for position, sign in enumerate(signs):
        if sign.kind == "BAR":
            after_operand = previous in _ENDS_AN_OPERAND
            top = opened[-1] if opened else None
            closes = after_operand and top and (top.kind, top.text, top.note) == ("BAR", sign.text, sign.note)
            signed = signs[position + 1 :] and signs[position + 1].kind == "SIGN"
            if not closes and after_operand and closed_before and signed and previous != "CLOSE":
                raise Unread(f"the bars in {shown(signs)} pair in two ways: write \\left| and \\right|")
            closed_before |= bool(closes)
            kind = "CLOSE" if closes else "OPEN"
        else:
            kind = sign.kind
        if kind in OPENERS:
            opened.append(sign)
        elif kind in CLOSERS and opened:
            opener = opened.pop()
            if opener.kind == "BAR" and sign.text not in ("|", r"\|"):
                raise Unread(f"a bar in {shown(signs)[:80]} has no partner; conditioning is not read")
        if len(opened) > MAX_NESTING:
            raise Unread(f"brackets are nested more than {MAX_NESTING} deep")
        previous = kind
        yield sign._replace(kind=kind)
    if opened:
        raise Unread(f"a bracket in {shown(signs)[:80]} is not closed")


def _node(part: Any) -> Node:
    return Node(part.type.lower(), str(part)) if isinstance(part, Token) else part


def _joined(kind: str, text: str = "") -> Any:
    return lambda _, parts: Node(kind, text, tuple(map(_node, parts)))


def _is_operator(node: Node) -> bool:
    return scripts_of(node)[0].kind in ("operator", "fraction")


def _is_argument(before: Node, inner: Node) -> bool:
    """The braces of `\\log{x y}` do not show, but they say what the author means."""
    return scripts_of(before)[0].text in (r"\log", r"\exp") and inner.kind in ("term", "sum")


class _Builder(Transformer[Token, Node]):
    colon, either, both, chain = map(_joined, ["colon", "either", "both", "chain"])
    fraction, root, group = _joined("fraction", r"\frac"), _joined("root", r"\sqrt"), _joined("group")
    script = tuple

    def bracket(self, parts: Sequence[Any]) -> Node:
        opener, inner, closer = parts
        return Node("bracket", f"{opener} {closer}", (inner,))

    def scripted(self, parts: Sequence[Any]) -> Node:
        base = _node(parts[0])
        scripts = {"SUB": NOTHING, "SUP": NOTHING}
        if base.kind == "group":
            (base,) = base.parts
            if base.kind in ("term", "sum"):
                raise Unread(f"braces do not show: put {base} in brackets before its index or exponent")
            inner, sub, sup = scripts_of(base)
            own = {"SUB": sub, "SUP": sup}
            if all(own.get(mark.type, NOTHING) == NOTHING for mark, *_ in parts[1:]) and sup == NOTHING:
                base, scripts = inner, own
        for mark, *argument in parts[1:]:
            if mark.type == "PRIME" and base.kind == "name":
                base = base._replace(text=base.text + mark)
            elif mark.type == "PRIME":
                raise Unread(f"a prime or star is read only on a name, not on {base}")
            elif scripts[mark.type] != NOTHING:
                raise Unread(f"{base} has two {'subscripts' if mark.type == 'SUB' else 'superscripts'}")
            else:
                scripts[mark.type] = argument[0]
        return with_scripts(base, scripts["SUB"], scripts["SUP"])

    def term(self, parts: Sequence[Any]) -> Node:
        factors: list[Node] = []
        for factor in map(_node, parts):
            if factor.kind == "sign":
                factors += [_NEGATIVE] * _is_minus([factor.text])
            elif factor.kind == "group" and factors and _is_argument(factors[-1], factor.parts[0]):
                factors.append(Node("bracket", ROUND, factor.parts))
            elif factor.kind == "group" and factor.parts[0].kind != "sum":
                inner = factors_of(factor.parts[0])
                closed = len(inner) > 1 and any(map(_is_operator, inner)) and not is_big_operator(inner[-1])
                factors += [Node("bracket", ROUND, factor.parts)] if closed else inner
            else:
                factors.append(factor)
        return term_of(tuple(factors))

    def sum(self, parts: Sequence[Any]) -> Node:
        terms: list[Node] = []
        signs: list[str] = []
        for part in parts:
            if isinstance(part, Token):
                signs.append(str(part))
                continue
            if signs == [r"\pm"] and len(parts) == 2:
                return Node("plusminus", r"\pm", (part,))
            minus, signs = _is_minus(signs), []
            before = factors_of(terms[-1].parts[0]) if terms else ()
            if before and minus and is_big_operator(before[-1]):
                merged = term_of((*before, _NEGATIVE, *factors_of(part)))
                terms[-1] = terms[-1]._replace(parts=(merged,))
            elif part.kind == "group" and not minus:
                terms += part.parts[0].parts
            else:
                terms.append(Node("minus" if minus else "plus", "-" if minus else "+" * bool(terms), (part,)))
        return (
            terms[0].parts[0] if [term.kind for term in terms] == ["plus"] else Node("sum", "", tuple(terms))
        )

    list = _joined("list")


def _is_minus(signs: Sequence[str]) -> bool:
    if r"\pm" in signs:
        raise Unread(r"\pm stands for two formulas: write each out")
    return signs.count("-") % 2 == 1


@cache
def _parser() -> Lark:
    return Lark.open_from_package(__package__, "grammar.lark", parser="lalr", transformer=_Builder())
