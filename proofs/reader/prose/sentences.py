"""Paragraphs to sentences: runs of words and of the pieces of formulas."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count, dropwhile

from proofs.reader.prose.chinese import with_english_cues
from proofs.reader.source import as_written
from proofs.reader.source.tokens import Place, Token, Tokens
from proofs.reader.source.tree import Comment, Formula, Inline, Reference, Text
from proofs.reader.syntax import goes_on, parse_formula
from proofs.reader.syntax.nodes import (
    Break,
    Foreign,
    Label,
    Missing,
    Name,
    Node,
    Relation,
    Sign,
    Unparsed,
    Words,
)

ROW = "¶"  # the word that stands between the rows of a display, and around it

_ABBREVIATIONS = {
    r"i\. ?i\. ?d\b\.?": "iid",
    r"w\. ?l\. ?o\. ?g\b\.?": "wlog",
    r"w\. ?r\. ?t\b\.?": "with respect to",
    r"w\. ?h\. ?p\b\.?": "with high probability",
    r"w\. ?p\.": "with probability",
    r"s\. ?t\b\.?": "such that",
    r"i\. ?e\b\.?": "that is",
    r"e\. ?g\b\.?": "for example",
    r"a\.e\b\.?": "almost everywhere",
    r"a\.s\.": "almost surely",
    r"p\.s\.d\b\.?": "psd",
    r"r\.v\b\.?": "random variable",
    r"(eqs?|eqn|cf|figs?|resp|vs|sec|thm|def|ex|al|approx)\.": r"\1",
}
_ABBREVIATION = [(re.compile(rf"\b{short}", re.IGNORECASE), long) for short, long in _ABBREVIATIONS.items()]
_WORD = re.compile(r"\[other\]|\d+(?:\.\d+)*|[^\W\d_]+(?:['’][a-z]+)?|[.,;:!?()<>=≤≥±。]")
_STOPS = (".", "!", "?", "。")
_SIGNS = ("=", "<", ">", r"\le", r"\leq", r"\ge", r"\geq")
_LONE_WORDS = ("a", "A", "I", "s")


@dataclass(frozen=True, eq=False)
class Maths:
    """One piece of a formula. `row` tells apart the rows of its display."""

    node: Node
    formula: Formula
    row: int = 0
    labels: tuple[str, ...] = ()
    is_worded: bool = False  # an equation that was put together from words

    @cached_property
    def written(self) -> str:
        return as_written(self.node.tokens)

    @property
    def is_displayed(self) -> bool:
        return self.formula.is_displayed

    @property
    def place(self) -> Place:
        return self.node.tokens[0].place if self.node.tokens else self.formula.place


@dataclass
class Sentence:
    """`items` are words in lower case, punctuation, and maths. `cites` has the labels that it refers to."""

    place: Place
    items: list[str | Maths] = field(default_factory=list)
    cites: list[str] = field(default_factory=list)
    is_comment: bool = False
    is_open: bool = True  # no full stop has ended it
    starts_paragraph: bool = False
    operands: list[Node] = field(default_factory=list)  # of its compound words, such as smooth#0

    @property
    def maths(self) -> list[Maths]:
        return [item for item in self.items if isinstance(item, Maths)]

    @property
    def words(self) -> str:
        """With § for each piece of maths."""
        return " ".join(item if isinstance(item, str) else "§" for item in self.items if item != ROW)

    @property
    def numbered(self) -> str:
        """With §0, §1, ... for its maths, so that words can be rewritten around them."""
        numbers = count()
        return " ".join(item if isinstance(item, str) else f"§{next(numbers)}" for item in self.items)

    @property
    def text(self) -> str:
        parts = [i if isinstance(i, str) else f"${i.written}$" for i in self.items if i != ROW]
        text = re.sub(r" ([,;:)])", r"\1", re.sub(r"#\d+", "", " ".join(parts)))
        return text[:1].upper() + text[1:]


def items_in(numbered: str, maths: list[Maths]) -> list[str | Maths]:
    """The way back from `Sentence.numbered`."""
    return [maths[int(word[1:])] if word[0] == "§" else word for word in numbered.split()]


def sentences_in(paragraphs: Iterable[tuple[Inline, ...]], *, is_comment: bool = False) -> list[Sentence]:
    """A comment within a sentence comes before it."""
    splitter = _Splitter(is_comment)
    for inline in _with_displays_joined(paragraphs):
        splitter.add(inline)
    splitter.end()
    return splitter.done


def _with_displays_joined(paragraphs: Iterable[tuple[Inline, ...]]) -> Iterator[Inline | None]:
    """The content, with None between paragraphs. A display that starts with + joins the one before."""
    found: list[Inline | None] = []
    for paragraph in paragraphs:
        for inline in paragraph:
            if isinstance(inline, Text) and not inline.words.strip():
                continue
            last = len(found) - 1 - (bool(found) and found[-1] is None)
            before = found[last] if last >= 0 else None
            if (
                isinstance(inline, Formula)
                and isinstance(before, Formula)
                and (whole := _joined(before, inline))
            ):
                found[last:] = [whole]
            else:
                found.append(inline)
        found.append(None)
    return iter(found)


def _joined(first: Formula, second: Formula) -> Formula | None:
    """Some authors end a display with a sign, and may start the next with it again."""
    if not (first.is_displayed and second.is_displayed) or first.fault or second.fault:
        return None
    above, below = (tuple(dropwhile(_is_a_space, tokens)) for tokens in (first.tokens[::-1], second.tokens))
    is_open = (
        bool(below)
        and len(above) > 1
        and above[0].text in (*_SIGNS, "+", "-")
        and above[1].text not in ("^", "_")
    )
    if is_open and below[0].text == above[0].text:
        return replace(first, tokens=above[:0:-1] + second.tokens)
    is_its_rest = goes_on(second.tokens) or (is_open and not (first.environment or second.environment))
    return (
        replace(first, tokens=first.tokens + second.tokens)
        if is_its_rest and not has_a_relation(second)
        else None
    )


def _is_a_space(token: Token) -> bool:
    return token.text == " "


def has_a_relation(formula: Formula) -> bool:
    return any(isinstance(piece, Relation) for piece in parse_formula(formula.tokens, formula.environment))


class _Splitter:
    def __init__(self, is_comment: bool) -> None:
        self.is_comment = is_comment
        self.done: list[Sentence] = []
        self.current: Sentence | None = None
        self.after_break = True

    def add(self, inline: Inline | None) -> None:
        match inline:
            case None:
                self.after_break = True
            case Comment(content):
                said = sentences_in([content], is_comment=True)
                if said and (self._follows_a_display() or (self.after_break and self._ends_in_maths())):
                    self.end()
                self.done += said
            case Text(words, place):
                self._add_words(words, place, is_prose=True)
            case Reference(label, place):
                self._open(place).cites.append(label)
                self._open(place).items.append("[other]")
            case Formula():
                self._add_formula(inline)

    def end(self) -> None:
        if self.current and any(item != ROW for item in self.current.items):
            self.done.append(self.current)
        self.current = None

    def _open(self, place: Place) -> Sentence:
        if self.current is None:
            self.current = Sentence(place, is_comment=self.is_comment, starts_paragraph=self.after_break)
        self.after_break = False
        return self.current

    def _follows_a_display(self) -> bool:
        return bool(self.current and self.current.items[-1:] == [ROW])

    def _ends_in_maths(self) -> bool:
        return bool(self.current and self.current.items and isinstance(self.current.items[-1], Maths))

    def _add_words(self, text: str, place: Place, *, is_prose: bool) -> None:
        for short, long in _ABBREVIATION:
            text = short.sub(long, text)
        text = with_english_cues(text)
        for position, line in enumerate(text.split("\n") if self.is_comment else [text]):
            if position and line.lstrip()[:1].isupper():
                self.end()
            for word in _WORD.findall(line):
                self._add_word(word, place, is_prose)
            if self.current:
                self.current.cites += re.findall(r"\((\d+(?:\.\d+)*|\*+)\)", line)

    def _add_word(self, word: str, place: Place, is_prose: bool) -> None:
        if is_prose and self._follows_a_display():
            if word[0].isupper() or not (word.isascii() or word in _STOPS):
                self.end()
        elif self.after_break:
            self.end()
        if word in _STOPS:
            if self.current:
                self.current.is_open = False
                self.current.items += ["?"] if word == "?" else []
            self.end()
        elif len(word) == 1 and word.isascii() and word.isalpha() and word not in _LONE_WORDS:
            self._open(place).items.append(Maths(Name(word), Formula((), False, place)))
        else:
            self._open(place).items.append(word.lower().replace("’", "'"))

    def _add_formula(self, formula: Formula) -> None:
        pieces = _pieces(formula)
        if formula.is_displayed:
            last_words = [item for item in self.current.items if item != ROW][-1:] if self.current else []
            is_listed = last_words == [","] or (bool(pieces) and isinstance(pieces[0], Words))
            if (self._follows_a_display() and not is_listed) or (self.after_break and self._ends_in_maths()):
                self.end()
            self._open(formula.place).items.append(ROW)
        elif self.after_break:
            self.end()
        labels, row = _labels_by_row(pieces), 0
        for piece in pieces:
            if isinstance(piece, Words):
                self._add_words(piece.text, formula.place, is_prose=False)
            elif isinstance(piece, Break):
                row += piece.kind == "row"
                self._open(formula.place).items += [ROW] if piece.kind == "row" else []
            elif not isinstance(piece, Label):
                self._open(formula.place).items.append(Maths(piece, formula, row, labels[row]))
        if formula.is_displayed and self.current:
            self.current.items.append(ROW)


def _pieces(formula: Formula) -> tuple[Node, ...]:
    if not formula.fault:
        pieces = parse_formula(formula.tokens, formula.environment)
        return tuple(map(_with_its_relation, pieces)) if formula.is_displayed else pieces
    return (_unread(formula.fault, formula.tokens),)


def _unread(reason: str, tokens: Tokens) -> Relation:
    sides = (Unparsed(reason, tokens=tokens), Missing())
    return Relation(sides, (Sign("=", tokens=tokens[:1]),), tokens=tokens)


def _with_its_relation(piece: Node) -> Node:
    """A piece that hides a relation is a step that was not read, so that none is dropped in silence."""
    if isinstance(piece, Unparsed) and any(token.text in _SIGNS for token in piece.tokens):
        return _unread(piece.reason, piece.tokens)
    if isinstance(piece, Foreign) and any(isinstance(part, Relation) for part in piece.arguments):
        return _unread(f"a relation stands inside {piece.command}, which is not defined", piece.tokens)
    return piece


def _labels_by_row(pieces: tuple[Node, ...]) -> list[tuple[str, ...]]:
    """A display's only label is that of all its rows."""
    rows: list[tuple[str, ...]] = [()]
    for piece in pieces:
        if piece == Break("row"):
            rows.append(())
        elif isinstance(piece, Label):
            rows[-1] += (piece.text,)
    labelled = [labels for labels in rows if labels]
    return labelled * len(rows) if len(labelled) == 1 else rows
