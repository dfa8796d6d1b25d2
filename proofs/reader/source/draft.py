"""The tree while it is being built, as every format's reader builds it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from proofs.reader.limits import MAX_DIVISION_DEPTH, MAX_FORMULAS, DocumentError
from proofs.reader.source.titles import kind_of_title
from proofs.reader.source.tokens import Place, Source
from proofs.reader.source.tree import Comment, Formula, Inline, Kind, Reference, Text

OTHER = "[other]"
EMPHASIS = "\x0e"  # where bold or italics start or stop; it tells a run-in title from a sentence


class Words(NamedTuple):
    """Prose, and the offset at which it starts."""

    text: str
    source: Source
    start: int

    @property
    def place(self) -> Place:
        return self.source.place(self.start)


Piece = Words | Formula | Reference | Comment
Passage = list[Piece]  # a paragraph


@dataclass(eq=False)
class Node:
    kind: Kind
    place: Place
    title: Passage = field(default_factory=list)
    children: list[Node | Passage] = field(default_factory=list)
    is_marked: bool = True
    level: int | None = None  # of a heading
    is_numbered: bool = False  # an item of an ordered list
    name: str = ""  # of a run-in's series


_RULE_LEVEL = 100  # a horizontal rule is below every heading


class Draft:
    def __init__(self, place: Place) -> None:
        self.root = Node(Kind.SECTION, place)
        self._open = [self.root]
        self.passage: Passage = []
        self._formulas = 0

    def add(self, piece: Piece) -> None:
        if isinstance(piece, Formula | Comment):
            self.count_formula()
        self.passage.append(piece)

    def count_formula(self) -> None:
        self._formulas += 1
        if self._formulas > MAX_FORMULAS:
            raise DocumentError(f"it has more than {MAX_FORMULAS:,} formulas and comments")

    def take_passage(self) -> Passage:
        passage, self.passage = self.passage, []
        return passage

    def end_paragraph(self) -> None:
        if has_content(passage := self.take_passage()):
            self._open[-1].children.append(passage)

    @property
    def innermost(self) -> Node:
        return self._open[-1]

    def open(self, node: Node) -> Node:
        """Past the limit on depth, a division's content goes to the one around it."""
        self.end_paragraph()
        if len(self._open) <= MAX_DIVISION_DEPTH:
            self._open[-1].children.append(node)
            self._open.append(node)
        return node

    def close(self, node: Node | None) -> None:
        """End the division with all that is open inside it."""
        self.end_paragraph()
        if node in self._open[1:]:
            del self._open[self._open.index(node) :]

    def heading(self, level: int, title: Passage, place: Place) -> None:
        kind = kind_of_title(outline(title))
        # "Part 2" divides a book, unless it divides a problem.
        is_in_problem = any(node.kind is Kind.PROBLEM for node in self._open)
        if kind is Kind.ASIDE or (
            kind is Kind.PART and not is_in_problem and not outline(title).endswith(")")
        ):
            kind = None
        self.start(Node(kind or Kind.SECTION, place, title, level=level))

    def rule(self, place: Place) -> None:
        self.start(Node(Kind.FRAME, place, level=_RULE_LEVEL))

    def start(self, node: Node) -> None:
        """Open a division that lasts until the next one of its level."""
        self.end_paragraph()
        assert node.level is not None
        while (level := self._open[-1].level) is not None and level >= node.level:
            self._open.pop()
        self.open(node)


def has_content(passage: Iterable[Piece]) -> bool:
    return any(not isinstance(piece, Words) or piece.text.replace(EMPHASIS, "").strip() for piece in passage)


def outline(passage: Iterable[Piece]) -> str:
    """The words, with U+FFFC in the place of each formula."""
    parts = (p.text if isinstance(p, Words) else "\ufffc" if isinstance(p, Formula) else "" for p in passage)
    return " ".join("".join(parts).replace(EMPHASIS, "").split())


def inlines(passage: Sequence[Piece]) -> tuple[Inline, ...]:
    """Neighbouring words become one text, in which any run of blanks is a space or a line break."""
    content: list[Inline] = []
    run: list[Words] = []
    for piece in (*passage, None):
        if isinstance(piece, Words):
            run.append(piece)
            continue
        words = "".join(part.text for part in run).replace(EMPHASIS, "")
        words = re.sub(r"\s+", lambda blank: "\n" if "\n" in blank[0] else " ", words)
        words = words if content else words.lstrip()
        words = words if piece else words.rstrip()
        if words:
            content.append(Text(words, _start_of(run, skips_blanks=not content)))
        if piece:
            content.append(piece)
        run = []
    return tuple(content)


def _start_of(run: list[Words], *, skips_blanks: bool) -> Place:
    for words in run:
        if rest := words.text.lstrip(f"{EMPHASIS} \t\n" if skips_blanks else EMPHASIS):
            return words.source.place(words.start + len(words.text) - len(rest))
    return run[0].place


def comment_of(passage: Sequence[Piece], place: Place, *, is_in_formula: bool = False) -> Comment:
    content = tuple(inline for inline in inlines(passage) if isinstance(inline, Text | Formula))
    return Comment(content, place, is_in_formula)
