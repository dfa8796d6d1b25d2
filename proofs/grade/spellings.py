"""Students' ways of writing, put into those that the reader knows."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from proofs.grade.passages import Passage, all_passages, with_content
from proofs.reader.source.tokens import Place, Token
from proofs.reader.source.tree import Block, Formula, Inline, Text
from proofs.reader.syntax.nodes import Call, Derivative, Missing, Name, Node, Relation

Sides = tuple[Node, Node]

_IN_MATHS = re.compile(r"\\(?:text|mathrm|textrm|textbf|operatorname)\{ ?([LR])\.?H\.?S\.? ?\}|([LR])HS")
_IN_WORDS = r"\b(?P<side>[lr])(?:hs|(?:eft|ight)(?:[- ]hand)? side)\b"
_BEFORE = re.compile(rf"{_IN_WORDS}[\s:]*$", re.IGNORECASE)
_AFTER = re.compile(rf"\s*(?:the\s+)?{_IN_WORDS}", re.IGNORECASE)
_LEADS_IN = re.compile(rf"{_IN_WORDS}(?:[\s,:]+[a-z]+){{0,4}}[\s,:]*$", re.IGNORECASE)
_RHETORICAL = re.compile(
    r"\b(?:[Ii]f|[Ww]hen) (?:we|you|I)(?= (?:now |then )?(?:expand|differentiat|complet|multipl|add|"
    r"subtract|divid|rearrang|simplif|collect|combin|factor|sum|stack|appl|comput|group|"
    r"take the (?:deriv|grad|expect|log)))"
)
_BOLD = (r"\mathbf", r"\boldsymbol", r"\bm", r"\vec")
_BOLD_NAME = re.compile(r"\\(?:mathbf|vec)\{(\\?[A-Za-z]+)\}")


def with_sides(passage: Passage, sides: Sides, supplied: set[Place]) -> Passage:
    """With the goal's sides written out.

    After "the left side is", a link from that side is put in front, and its place is added to `supplied`.
    """
    content: list[Inline] = []
    for last, inline, following in zip(
        (None, *passage.content), passage.content, (*passage.content[1:], None), strict=False
    ):
        if isinstance(inline, Formula) and (
            solid := [token for token in inline.tokens if token.text not in " &"]
        ):
            before, after = (text.words if isinstance(text, Text) else "" for text in (last, following))
            tokens = [*_written_out(inline.tokens, sides)]
            if solid[0].text == "=" and (found := _BEFORE.search(before)):
                tokens[:0] = _at(solid[0], _texts(sides, found["side"]))
            elif (found := _LEADS_IN.search(before)) and _may_continue(
                replace(inline, tokens=tuple(tokens)), sides
            ):
                tokens[:0] = _at(solid[0], [*_texts(sides, found["side"]), "="])
                supplied.add(solid[0].place)
            if solid[-1].text == "=" and (found := _AFTER.match(after)):
                tokens += _at(solid[-1], _texts(sides, found["side"]))
            inline = replace(inline, tokens=tuple(tokens))
        content.append(inline)
    return Passage(tuple(content))


def _may_continue(formula: Formula, sides: Sides) -> bool:
    first = next(iter(Passage((formula,)).nodes), None)
    if isinstance(first, Relation):
        return (
            first.sides[0] not in sides and first.signs[0].text == "=" and len([*first.sides[0].walk()]) > 1
        )
    return first is not None and first not in sides and len([*first.walk()]) > 1


def _written_out(tokens: Sequence[Token], sides: Sides) -> Iterator[Token]:
    text = "".join(token.text for token in tokens)
    starts = {found.start(): found for found in _IN_MATHS.finditer(text)}
    offset = end = 0
    for token in tokens:
        if found := starts.get(offset):
            texts, end = _texts(sides, found[1] or found[2]), found.end()
            yield from _at(token, ["(", *texts, ")"] if text[:offset].rstrip().endswith("-") else texts)
        elif offset >= end:
            yield token
        offset += len(token.text)


def _texts(sides: Sides, letter: str) -> list[str]:
    return [token.text for token in sides[letter.lower() == "r"].tokens if token.text != "&"]


def _at(token: Token, texts: Iterable[str]) -> list[Token]:
    return [token._replace(text=text, is_expanded=True, call=None) for text in texts]


def with_chains_joined(blocks: Sequence[Block]) -> tuple[Block, ...]:
    """Only a display is continued by a later "= ...", so a chain of inline pieces becomes displays."""
    formulas = [formula for passage in all_passages(blocks) for formula in passage.formulas]
    joined = {
        id(formula)
        for pair in pairwise(formulas)
        if _goes_on(pair[1]) and Passage(pair[:1]).relations
        for formula in pair
    }
    return with_content(
        blocks,
        lambda content: (
            replace(i, is_displayed=True) if isinstance(i, Formula) and id(i) in joined else i
            for i in content
        ),
    )


def _goes_on(formula: Formula) -> bool:
    return any(
        isinstance(node, Relation) and isinstance(node.sides[0], Missing)
        for node in Passage((formula,)).nodes[:1]
    )


def without_rhetoric(content: Iterable[Inline]) -> Iterator[Inline]:
    """ "If we expand the square" sets no condition."""
    return (replace(i, words=_RHETORICAL.sub("We", i.words)) if isinstance(i, Text) else i for i in content)


class Lettering:
    """A letter that the problem has only with bold, or only without, is the same letter in the other.

    And ∇F is ∇F(θ), if the problem defines F(θ).
    """

    def __init__(self, posed: Sequence[Passage], own: Iterable[Passage]) -> None:
        (plain, bold), (_, own_bold) = _letters(posed), _letters(own)
        calls = (relation.sides[0] for passage in posed for relation in passage.relations)
        self._arguments = {call.head: call.argument for call in calls if isinstance(call, Call)}
        self._to_plain = plain - bold
        self._to_bold = bold - plain - own_bold

    def adjusted(self, inline: Inline) -> Inline:
        if not isinstance(inline, Formula):
            return inline
        changes: dict[int, list[Token]] = {}
        followers = {
            id(token): after.text for token, after in zip(inline.tokens, inline.tokens[1:], strict=False)
        }
        for name in _names([Passage((inline,))]):
            if (found := _BOLD_NAME.search(name.text)) and found[1] in self._to_plain:
                changes |= {id(token): [] for token in name.tokens if token.text in _BOLD}
            elif (
                name.text in self._to_bold
                and len(name.tokens) == 1
                and followers.get(id(name.tokens[0])) != "_"
            ):
                changes[id(name.tokens[0])] = _at(name.tokens[0], ["{", r"\mathbf", "{", name.text, "}", "}"])
        for part in (part for node in Passage((inline,)).nodes for part in node.walk()):
            if isinstance(part, Derivative) and not part.variables and part.body in self._arguments:
                last, argument = part.body.tokens[-1], self._arguments[part.body]
                changes[id(last)] = [last, *_at(last, (token.text for token in argument.tokens))]
        return replace(
            inline, tokens=tuple(new for token in inline.tokens for new in changes.get(id(token), [token]))
        )


def _names(passages: Iterable[Passage]) -> list[Name]:
    return [
        part
        for passage in passages
        for node in passage.nodes
        for part in node.walk()
        if isinstance(part, Name)
    ]


def _letters(passages: Iterable[Passage]) -> tuple[set[str], set[str]]:
    texts = {name.text for name in _names(passages)}
    return texts, {found[1] for text in texts if (found := _BOLD_NAME.search(text))}
