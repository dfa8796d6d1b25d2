"""A side with one bracket too many, read without it. That can confirm a step, and no more."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product

from proofs.check.confirming import Proof, try_to_confirm
from proofs.check.ledger import Ledger
from proofs.reader.elaborate.options import Options
from proofs.reader.elaborate.problems import Problem, Sides
from proofs.reader.limits import Unread
from proofs.reader.scope.outline import Claim, Outline
from proofs.reader.syntax import parse_side
from proofs.reader.syntax.nodes import Node, Unparsed

_MAX_READINGS = 3


def without_a_stray_bracket(claim: Claim, outline: Outline, options: Options, ledger: Ledger) -> Proof | None:
    if not any(isinstance(side, Unparsed) for side in (claim.left, claim.right)):
        return None
    for left, right in islice(product(_mended(claim.left), _mended(claim.right)), _MAX_READINGS):
        if left == right:  # as in x = (x, which was cut short
            continue
        with suppress(Unread):
            problem = Problem(claim, outline, options, Sides(left, claim.sign.text, right))
            problem.trace.readings["a bracket that has no partner is left out"] = None
            if proof := try_to_confirm(problem, ledger).proof:
                return proof
    return None


def _mended(side: Node) -> list[Node]:
    if not isinstance(side, Unparsed):
        return [side]
    parsed = map(parse_side, (side.tokens[:k] + side.tokens[k + 1 :] for k in _strays(side)))
    return [node for node in dict.fromkeys(parsed) if not any(isinstance(p, Unparsed) for p in node.walk())]


def _strays(side: Node) -> Iterator[int]:
    """Only one by another bracket or at an end. Any other may be half of a pair that was meant."""
    solid = [(k, token.text) for k, token in enumerate(side.tokens) if token.text != " "]
    texts = ["(", *(text for _, text in solid), ")"]
    surplus = texts.count(")") - texts.count("(")
    ends = (")", "]", "}", r"\}", r"\rVert", r"\|")
    for (position, text), before, after in reversed([*zip(solid, texts, texts[2:], strict=False)]):
        if (surplus == 1 and text == ")" and after in ends) or (surplus == -1 and text == before == "("):
            yield position
