"""The tree while it is being built, as every format's reader builds it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import reduce
from itertools import groupby
from operator import xor
from typing import NamedTuple

from proofs.reader.limits import MAX_DIVISION_DEPTH, MAX_FORMULAS, DocumentError
from proofs.reader.source.titles import kind_of_title
from proofs.reader.source.tokens import Place, Source, Token
from proofs.reader.source.tree import (
    Comment,
    Form,
    Formula,
    Inline,
    Kind,
    Look,
    Reference,
    Setting,
    Span,
    Text,
)

OTHER = "[other]"
EMPHASIS = "\x0e"  # where bold or italics start or stop; it tells a run-in title from a sentence


class Words(NamedTuple):
    """Prose, and the offset at which it starts. `shown` is what an OTHER or an EMPHASIS stands for."""

    text: str
    source: Source
    start: int
    shown: Span | None = None

    @property
    def place(self) -> Place:
        return self.source.place(self.start)


Piece = Words | Formula | Reference | Comment
Passage = list[Piece]  # a paragraph
Unchecked = list[Token] | Words  # LaTeX or Markdown that is put by, to be read only for showing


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
    setting: Setting = field(default_factory=Setting)


_RULE_LEVEL = 100  # a horizontal rule is below every heading


class Draft:
    def __init__(self, place: Place) -> None:
        self.root = Node(Kind.SECTION, place)
        self._open = [self.root]
        self.passage: Passage = []
        self.footnotes: list[Unchecked] = []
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
        self.start(Node(kind or Kind.SECTION, place, title, level=level, setting=Setting(Form.HEADING)))

    def rule(self, place: Place) -> None:
        self.start(Node(Kind.FRAME, place, level=_RULE_LEVEL, setting=Setting(Form.RULE)))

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
    spans = _spans([piece for piece in passage if isinstance(piece, Words)])
    for piece in (*passage, None):
        if isinstance(piece, Words):
            run.append(piece)
            continue
        words = "".join(part.text for part in run).replace(EMPHASIS, "")
        words = re.sub(r"\s+", lambda blank: "\n" if "\n" in blank[0] else " ", words)
        words = words if content else words.lstrip()
        words = words if piece else words.rstrip()
        shown = _joined([next(spans) for _ in run])
        if words:
            content.append(Text(words, _start_of(run, skips_blanks=not content), shown))
        if piece:
            content.append(piece)
        run = []
    return tuple(content)


def _spans(passage: list[Words]) -> Iterator[Span]:
    """One for each piece. A mark of emphasis that has no partner stays as it was written."""
    marks = {n: words.shown.look for n, words in enumerate(passage) if words.shown and words.text == EMPHASIS}
    for left_open in reduce(xor, marks.values(), Look.PLAIN):
        last = max(n for n in marks if left_open in marks[n])
        marks[last] ^= left_open
    look = Look.PLAIN
    for n, words in enumerate(passage):
        if marks.get(n):
            look ^= marks[n]
            yield Span("", look)
        elif words.shown:
            yield Span(words.shown.text, look if n in marks else words.shown.look)
        else:
            yield Span(words.text.replace(EMPHASIS, ""), look)


def _joined(spans: list[Span]) -> tuple[Span, ...]:
    runs = groupby((span for span in spans if span.text), key=lambda span: span.look)
    return tuple(Span("".join(span.text for span in run), look) for look, run in runs)


def _start_of(run: list[Words], *, skips_blanks: bool) -> Place:
    for words in run:
        if rest := words.text.lstrip(f"{EMPHASIS} \t\n" if skips_blanks else EMPHASIS):
            return words.source.place(words.start + len(words.text) - len(rest))
    return run[0].place


def comment_of(passage: Sequence[Piece], place: Place, *, is_in_formula: bool = False) -> Comment:
    content = tuple(inline for inline in inlines(passage) if isinstance(inline, Text | Formula))
    return Comment(content, place, is_in_formula)
