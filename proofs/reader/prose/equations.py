"""Equations whose sign is said in words: "let r be y − Xw", "the gradient of f with respect to w is ..."."""

import re
from dataclasses import replace
from functools import partial

from proofs.reader.limits import Unread
from proofs.reader.prose.clauses import is_a_name
from proofs.reader.prose.sentences import ROW, Maths, Sentence, items_in
from proofs.reader.resolve.laws import is_a_law
from proofs.reader.resolve.letters import is_capital
from proofs.reader.resolve.usage import letter_under, letters_in
from proofs.reader.source import tokenize
from proofs.reader.source.tokens import Token, Tokens
from proofs.reader.syntax import parse_side
from proofs.reader.syntax.nodes import (
    Call,
    Foreign,
    Group,
    Listing,
    Mark,
    Name,
    Node,
    Product,
    Relation,
    Script,
    Sign,
    Unparsed,
)

_OPENING = r"(?:^|(?<=[,;:] )|(?<=\bthat )|(?<=\bwhere )|(?<=\bhere )|(?<=\bthen )|(?<=\bso )|(?<=\bsince ))"
_NOUN = r"(?:(?:the|our) (?:(?!(?:of|for|in|on|at|to|with|by|from|over|and)\b|\w+ing\b)[a-z]+ ){1,3})?"
# "The residual y − Xw" is that formula, and "the integer nearest 2x" is not.
_APPOSED = (
    r"(?:the (?:[a-z]+ ){0,2}(?:residual|vector|matrix|function|quantity|ratio|sum|difference|product|"
    r"expression|term|loss|error|gradient|norm|complement|variable|constant|scalar|probability|objective|mean|"
    r"average|distance|margin|score) )?"
)
_ENDS = r"(?=(?: ¶)?(?: ,)?(?:$| (?:where|for|which|so|then|we|since|and (?:let|define|write|§))))"
_A, _B = r"§(?P<left>\d+)", rf"(?P<row>(?:: )?¶ )?§(?P<right>\d+){_ENDS}"
_EQUALS = "equals|is equal to|can be (?:re)?written as|expands to"
_NAMES = "denotes|stands for|is short(?:hand)? for|is defined (?:as|to be)"
# Each with the words that stay before the equation. The left side of the first ones may be any expression.
_OF_EXPRESSIONS = (
    (rf"{_OPENING}(?P<noun>{_NOUN}){_A} (?:{_EQUALS}) {_B}", r"\g<noun>"),
    (rf"\b(?:can )?(?:rewrite|expand) {_A} as {_B}", "have"),
)
_OF_NAMES = (
    (
        rf"\b(let|suppose|assume) (?P<noun>{_NOUN}){_A} (?:be|denote|equals?|is equal to) {_APPOSED}{_B}",
        r"\1",
    ),
    (rf"\b(define) {_NOUN}{_A} (?:as|by|to be) {_APPOSED}{_B}", r"\1"),
    (rf"\b(write|writing) {_A} for {_APPOSED}{_B}", r"\1"),
    (rf"{_OPENING}(?P<noun>{_NOUN}){_A} (?:{_NAMES}) {_APPOSED}{_B}", r"\g<noun>is defined as"),
    (rf"{_OPENING}(?P<noun>{_NOUN}){_A} is given by {_B}", r"\g<noun>is given by"),
    (rf"\b(denote|abbreviate) §(?P<right>\d+) (?:by|as) §(?P<left>\d+)(?P<row>){_ENDS}", r"\1"),
)
_OF_SLOPES = (
    rf"{_OPENING}the (?:partial )?(?P<kind>derivative|gradient) of {_A} with respect to §(?P<variable>\d+) "
    rf"is(?: given by)? {_B}"
)
_LIMITING = ("on", "for", "if", "when", "whenever", "near", "in", "over")
_ORDERS = ("O", "o", r"\mathcal{O}", r"\Theta", r"\Omega", "N")


def with_equations(sentence: Sentence) -> Sentence:
    sentence = _with_maps_as_definitions(sentence)
    maths = sentence.maths
    if len(maths) < 2:
        return sentence

    def joined(match: re.Match[str], left: Node | None, words: str) -> str:
        first, right = maths[int(match["left"])], maths[int(match["right"])]
        if left is None or first.is_displayed or not _is_a_value(left) or not _is_a_formula(right):
            return match[0]
        sign = Sign("=", tokens=_unwritten("=", right.node.tokens[0]))
        space = _unwritten(" ", right.node.tokens[0])
        tokens = (*left.tokens, *space, *sign.tokens, *space, *right.node.tokens)
        maths.append(
            replace(right, node=Relation((left, right.node), (sign,), tokens=tokens), is_worded=True)
        )
        return f"{match.expand(words).strip()} {match['row'] or ''}§{len(maths) - 1}".strip()

    def of_a_name(match: re.Match[str], words: str) -> str:
        left, right = (maths[int(match[side])].node for side in ("left", "right"))
        is_a_name_or_a_call = is_a_name(left.head if isinstance(left, Call) else left)
        is_in_itself = is_a_name(left) and left in right.walk()  # "let x be the sign in sign(x)"
        is_a_call = not match["row"] and [token.text for token in right.tokens[-1:]] == [")"]
        may_be_a_law = is_a_call and is_capital(letter_under(left) or "")  # as in "let X be Geom(p)"
        return joined(
            match, left if is_a_name_or_a_call and not (is_in_itself or may_be_a_law) else None, words
        )

    def of_a_slope(match: re.Match[str]) -> str:
        body, variable = (maths[int(match[part])].node for part in ("left", "variable"))
        return joined(match, _slope(match["kind"], body, variable), "we have") if match["row"] else match[0]

    def of_an_expression(match: re.Match[str], words: str) -> str:
        return joined(match, maths[int(match["left"])].node, words)

    before = sentence.numbered
    text = re.sub(_OF_SLOPES, of_a_slope, before)
    for pattern, words in _OF_NAMES:
        text = re.sub(pattern, partial(of_a_name, words=words), text)
    for pattern, words in _OF_EXPRESSIONS:
        text = re.sub(pattern, partial(of_an_expression, words=words), text)
    return sentence if text == before else replace(sentence, items=items_in(text, maths))


def _with_maps_as_definitions(sentence: Sentence) -> Sentence:
    """Both f: x ↦ x² and f: ℝ → ℝ, x ↦ x² say that f(x) := x²."""
    items, function = [*sentence.items], None
    for place, item in enumerate(items):
        if not isinstance(item, Maths) or not isinstance(item.node, Relation):
            function = function if item in (",", ";", ":", "with", "by", ROW) else None
            continue
        signs, sides = [sign.text for sign in item.node.signs], item.node.sides
        if [*items[place + 1 : place + 2], None][0] in _LIMITING:
            continue
        if signs == [":", r"\mapsto"] and not any(map(_may_be_a_set, letters_in(sides[1]))):
            items[place] = _as_a_definition(item, *sides)
        elif signs == [r"\mapsto"] and function:
            items[place] = _as_a_definition(item, function, *sides)
        function = sides[0] if signs == [":", r"\to"] else None
    return sentence if items == sentence.items else replace(sentence, items=items)


def _may_be_a_set(letter: str) -> bool:
    """Many write ↦ between the sets too."""
    return is_capital(letter) or letter.startswith((r"\mathbb", r"\mathcal"))


def _as_a_definition(maths: Maths, function: Node, point: Node, value: Node) -> Maths:
    is_a_tuple = isinstance(point, Group) and point.brackets == "()"
    names = getattr(getattr(point, "inner", None), "items", ()) if is_a_tuple else (point,)
    are_read = all(map(_is_a_value, (function, point, value))) and letters_in(point) & letters_in(value)
    if not (are_read and names and all(map(is_a_name, (function, *names)))):
        return maths
    at = point.tokens[0]
    opening, closing = ((), ()) if is_a_tuple else (_unwritten("(", at), _unwritten(")", point.tokens[-1]))
    name = (Token(token.text, at.source, at.start, at.start, is_expanded=True) for token in function.tokens)
    call = parse_side((*name, *opening, *point.tokens, *closing))
    sign = Sign(":=", tokens=_unwritten(":=", value.tokens[0]))
    tokens = (*call.tokens, *sign.tokens, *value.tokens)
    return replace(maths, node=Relation((call, value), (sign,), tokens=tokens))


def _is_a_value(node: Node) -> bool:
    is_read = not any(isinstance(part, Unparsed | Foreign) for part in node.walk())
    return is_read and bool(node.tokens) and not isinstance(node, Relation | Listing | Mark)


def _is_a_formula(maths: Maths) -> bool:
    """Not so a law, a size, a set, a space or an order of growth, which say what kind of thing a name is."""
    node = maths.node
    if not _is_a_value(node) or is_a_name(node) or (isinstance(node, Group) and node.brackets != "||"):
        return False
    if isinstance(node, Call) and (is_a_law(node) or getattr(node.head, "text", "") in _ORDERS):
        return False
    is_a_space = isinstance(node, Script) and isinstance(node.base, Name) and not maths.is_displayed
    is_a_space &= any(is_capital(letter) or r"\mathbb" in letter for letter in letters_in(node))
    return not is_a_space and not (isinstance(node, Product) and r"\times" in node.signs)


def _slope(kind: str, body: Node, variable: Node) -> Node | None:
    if not (_is_a_value(body) and is_a_name(variable) and _is_a_value(variable)):
        return None
    opening, closing = (r"\nabla_{", "}") if kind == "gradient" else (r"\frac{\partial}{\partial ", "}")
    is_bare = is_a_name(body.head if isinstance(body, Call) else body)
    left, right = (" ", "") if is_bare else (" (", ")")
    start = body.tokens[0]
    operator = (*_unwritten(opening, start), *variable.tokens, *_unwritten(closing + left, start))
    try:
        return parse_side((*operator, *body.tokens, *_unwritten(right, body.tokens[-1])))
    except Unread:
        return None


def _unwritten(text: str, at: Token) -> Tokens:
    """Tokens that take no room in the source."""
    texts = [" "] if text == " " else [token.text for token in tokenize(f"{{{text}}}")[1:-1]]
    return tuple(Token(own, at.source, at.start, at.start, is_expanded=True) for own in texts)
