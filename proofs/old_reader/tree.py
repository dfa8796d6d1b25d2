"""A formula's shape, before its names have a meaning.

name, number, operator, dots    leaves
relation, times, slash, negative  leaves that stand inside a chain or a term
scripted                        (base, subscript, superscript), either of which may be NOTHING
bracket                         (inner,); its text is the two delimiters, with a space between
fraction, root, term, sum       a sum's parts are `plus` and `minus` nodes, each around a term
chain                           sides, with relations between them
list, both, either, colon       parts joined by commas, "and", "or", or a colon
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from proofs.old_reader.vocabulary import BIG_OPERATORS


class Node(NamedTuple):
    kind: str
    text: str = ""
    parts: tuple[Node, ...] = ()

    def __str__(self) -> str:
        """LaTeX, in one spelling."""
        parts = [*map(str, self.parts)]
        match self.kind:
            case "scripted":
                scripts = zip("_^", parts[1:], strict=True)
                return parts[0] + "".join(m + (s if len(s) == 1 else f"{{{s}}}") for m, s in scripts if s)
            case "bracket":
                opener, closer = self.text.split()
                return f"{opener}{' ' * opener[-1].isalpha()}{parts[0]}{closer}"
            case "fraction" | "root" | "group":
                return self.text + "".join(f"{{{part}}}" for part in parts)
        return _JOINTS.get(self.kind, " ").join([self.text, *parts] if self.text else parts)


NOTHING = Node("nothing")
ROUND, SQUARE, CURLY = "( )", "[ ]", r"\{ \}"
_JOINTS = {"list": ", ", "both": r" \land ", "either": r" \lor ", "colon": " : "}


def walk(node: Node) -> Iterator[Node]:
    yield node
    for part in node.parts:
        yield from walk(part)


def names_in(*nodes: Node) -> set[str]:
    return {part.text for node in nodes for part in walk(node) if part.kind == "name"}


def items_of(node: Node) -> tuple[Node, ...]:
    return node.parts if node.kind == "list" else (node,)


def factors_of(node: Node) -> tuple[Node, ...]:
    return node.parts if node.kind == "term" else (node,)


def term_of(factors: tuple[Node, ...]) -> Node:
    return factors[0] if len(factors) == 1 else Node("term", "", factors)


def scripts_of(node: Node) -> tuple[Node, ...]:
    """The base, subscript and superscript."""
    return node.parts if node.kind == "scripted" else (node, NOTHING, NOTHING)


def with_scripts(base: Node, sub: Node, sup: Node) -> Node:
    return base if sub == sup == NOTHING else Node("scripted", "", (base, sub, sup))


def is_bracket(node: Node, *kinds: str) -> bool:
    return node.kind == "bracket" and node.text in kinds


def is_big_operator(node: Node) -> bool:
    base, sub, _ = scripts_of(node)
    return base.kind == "operator" and base.text in BIG_OPERATORS and sub != NOTHING
