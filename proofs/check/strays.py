"""A bracket that has no partner, read as if it were mended. That can confirm a step, and no more."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, pairwise, product

from proofs.check.confirming import Proof, try_to_confirm
from proofs.check.ledger import Ledger
from proofs.reader.elaborate.options import Options
from proofs.reader.elaborate.problems import Problem, Sides
from proofs.reader.limits import Unread
from proofs.reader.scope.outline import Claim, Outline
from proofs.reader.source.tokens import Tokens
from proofs.reader.syntax import parse_side
from proofs.reader.syntax.nodes import Node, Unparsed

_MAX_READINGS = 4
_PARTNERS = {"(": ")", "[": "]"}
_ENDS = (")", "]", "}", r"\}", r"\rVert", r"\|")
_UNSEEN = (" ", r"\left", r"\right")


def without_a_stray_bracket(claim: Claim, outline: Outline, options: Options, ledger: Ledger) -> Proof | None:
    if not any(isinstance(side, Unparsed) for side in (claim.left, claim.right)):
        return None
    for left, right in islice(product(_mended(claim.left), _mended(claim.right)), _MAX_READINGS):
        if left == right:  # as in x = (x, which was cut short
            continue
        with suppress(Unread):
            problem = Problem(claim, outline, options, Sides(left, claim.sign.text, right))
            problem.trace.readings["a bracket that has no partner is left out, or closed at the end"] = None
            if proof := try_to_confirm(problem, ledger).proof:
                return proof
    return None


def _mended(side: Node) -> list[Node]:
    if not isinstance(side, Unparsed):
        return [side]
    dropped = [side.tokens[:k] + side.tokens[k + 1 :] for k in _strays(side)]
    parsed = map(parse_side, (*dropped, *_closed(side)))
    return [node for node in dict.fromkeys(parsed) if not any(isinstance(p, Unparsed) for p in node.walk())]


def _closed(side: Node) -> list[Tokens]:
    """Only around one term. The bracket may have been meant to close before a sign or a power.

    One that opens the side would serve no purpose there, so the side was cut short.
    """
    unclosed: list[tuple[str, bool]] = []  # each with whether it holds one of those
    for before, token in pairwise((side.tokens[0], *side.tokens)):
        if token.text in (*_PARTNERS, "{"):
            unclosed.append((token.text, False))
        elif unclosed and token.text in (*_PARTNERS.values(), "}"):
            unclosed.pop()
        elif unclosed and (token.text in ("+", "-") or (token.text == "^" and before.text != ")")):
            unclosed[-1] = unclosed[-1][0], True
    first = next((token.text for token in side.tokens if token.text not in _UNSEEN), "")
    match unclosed:
        case [(opener, False)] if opener in _PARTNERS and first != opener:
            return [(*side.tokens, side.tokens[-1]._replace(text=_PARTNERS[opener]))]
    return []


def _strays(side: Node) -> Iterator[int]:
    """Only one by another bracket or at an end. Any other may be half of a pair that was meant."""
    solid = [(k, token.text) for k, token in enumerate(side.tokens) if token.text not in _UNSEEN]
    texts = ["(", *(text for _, text in solid), ")"]
    surplus = texts.count("(") - texts.count(")")
    for (position, text), before, after in reversed([*zip(solid, texts, texts[2:], strict=False)]):
        is_a_stray_opener = surplus == 1 and text == "(" and before in _PARTNERS
        if is_a_stray_opener or (surplus == -1 and text == ")" and after in _ENDS):
            yield position
