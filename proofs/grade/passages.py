"""A document's tree, a sentence at a time, so that some can be left out or reworded before it is read."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from proofs.reader.source import as_written
from proofs.reader.source.tokens import Place
from proofs.reader.source.tree import Block, Division, Form, Formula, Inline, Kind, Paragraph, Text
from proofs.reader.syntax import parse_formula
from proofs.reader.syntax.nodes import Node, Relation

MATHS = "§"
_AFTER_A_STOP = re.compile(r"(?<=[.!?])(?<!\b\w\.\w\.)(?<!\b[Ee]q\.)(?=\s)")
_LABEL = re.compile(
    r"\W*(?:[A-Za-z]{4,}\s*)?(?:\d+\W*(?=[a-z]\b))?\W*(\d{1,2}|[ivx]{1,4}|[a-z])\b", re.IGNORECASE
)
_PART_HEADING = re.compile(
    r"\s*(?:(?:part|problem|question|exercise|solution(?: to)?)\s*)?(?:\d*\s*\(?[a-h]\)|\d*\.?[a-h][.:]?$)"
)
_POINTS = re.compile(r"[(\[]\s*\d+(?:\.\d+)?\s*(?:points?|pts?|marks?)\.?\s*[)\]]\.?", re.IGNORECASE)
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")


@dataclass(frozen=True)
class Passage:
    """One sentence of a paragraph."""

    content: tuple[Inline, ...]

    @cached_property
    def formulas(self) -> list[Formula]:
        return [inline for inline in self.content if isinstance(inline, Formula)]

    @cached_property
    def words(self) -> str:
        """In lower case, with MATHS for each formula."""
        parts = (MATHS if isinstance(i, Formula) else getattr(i, "words", "") for i in self.content)
        return " ".join(" ".join(parts).lower().split())

    @cached_property
    def nodes(self) -> list[Node]:
        formulas = (formula for formula in self.formulas if not formula.fault)
        return [node for formula in formulas for node in parse_formula(formula.tokens, formula.environment)]

    @cached_property
    def relations(self) -> list[Relation]:
        return [node for node in self.nodes if isinstance(node, Relation)]

    @property
    def text(self) -> str:
        parts = (
            f"${as_written(i.tokens)}$" if isinstance(i, Formula) else getattr(i, "words", "")
            for i in self.content
        )
        return " ".join("".join(parts).split())

    @property
    def is_open(self) -> bool:
        """Whether it leaves what it is about to what follows."""
        return not self.words.endswith((".", "?", "!")) or bool(re.search(r"following|below", self.words))

    def words_before(self) -> Iterator[tuple[str, Formula]]:
        """Each formula, with the words of the sentence up to it."""
        for position, inline in enumerate(self.content):
            if isinstance(inline, Formula):
                yield Passage(self.content[:position]).words, inline


def places_in(formula: Formula) -> set[Place]:
    return {formula.place, *(token.place for token in formula.tokens)}


def passages_in(content: Iterable[Inline]) -> list[Passage]:
    found: list[list[Inline]] = [[]]
    for inline in content:
        if not isinstance(inline, Text):
            found[-1].append(inline)
            continue
        solid = [last for last in found[-1] if not isinstance(last, Text) or last.words.strip()]
        follows_a_display = bool(solid) and getattr(solid[-1], "is_displayed", False)
        if follows_a_display and inline.words.lstrip()[:1].isupper():
            found.append([])
        place = inline.place
        for position, words in enumerate(_AFTER_A_STOP.split(inline.words)):
            found += [[]] if position else []
            blanks = words[: len(words) - len(words.lstrip())]
            found[-1].append(Text(words, place._replace(line=place.line + blanks.count("\n"))))
            place = place._replace(line=place.line + words.count("\n"))
    return [Passage(tuple(run)) for run in found if run]


def rewritten(paragraph: Paragraph, change: Callable[[Passage], Iterable[Inline]]) -> Paragraph:
    return Paragraph(
        tuple(inline for passage in passages_in(paragraph.content) for inline in change(passage))
    )


def with_content(
    blocks: Sequence[Block], change: Callable[[tuple[Inline, ...]], Iterable[Inline]]
) -> tuple[Block, ...]:
    """With a change to each paragraph and title."""
    return tuple(
        Paragraph(tuple(change(block.content)))
        if isinstance(block, Paragraph)
        else replace(block, title=tuple(change(block.title)), blocks=with_content(block.blocks, change))
        for block in blocks
    )


def without_points(content: Iterable[Inline]) -> Iterator[Inline]:
    """A "(3 points)" would keep the "Suppose" after it from being read."""
    return (
        replace(i, words=_POINTS.sub("", i.words), spans=())
        if isinstance(i, Text) and _POINTS.search(i.words)
        else i
        for i in content
    )


def all_passages(blocks: Iterable[Block]) -> Iterator[Passage]:
    for block in blocks:
        if isinstance(block, Paragraph):
            yield from passages_in(block.content)
        else:
            yield from passages_in(block.title)
            yield from all_passages(block.blocks)


def is_a_part(division: Division) -> bool:
    is_a_heading = division.setting.form in (Form.HEADING, Form.RUN_IN)
    return division.kind is Kind.PART or (
        is_a_heading and bool(_PART_HEADING.match(Passage(division.title).words))
    )


def number_of(division: Division) -> int | None:
    """2 for "(b)", "Part 2", "(ii)" and "Problem 1(b)"."""
    title = Passage(division.title).words or (
        division.setting.name if division.setting.form is Form.NUMBER else ""
    )
    if not (found := _LABEL.match(title)):
        return None
    label = found[1]
    if label in _ROMAN:
        return _ROMAN.index(label) + 1
    return int(label) if label.isdecimal() else ord(label[0]) - ord("a") + 1
