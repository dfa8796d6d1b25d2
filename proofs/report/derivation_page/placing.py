"""Where in a document each finding stands. A finding has only its file, cell, line and column."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from proofs.reader.results import StepResult
from proofs.reader.source.tokens import Place, Token
from proofs.reader.source.tree import Block, Comment, Formula, Inline, Paragraph
from proofs.reader.source.vocabulary import commands
from proofs.report.derivation_page.typesetting import FAULT
from proofs.report.finding_words import Finding, is_slip, label

Passage = tuple[Inline, ...]  # a paragraph or a title

_RELATIONS = {*"=<>≤≥≠≈", *commands("le leq leqslant ge geq geqslant lt gt ne neq approx propto equiv")}


class Mark(NamedTuple):
    """A finding, and its id on the page."""

    finding: Finding
    id: str

    @property
    def place(self) -> Place:
        return Place(self.finding.file, self.finding.line, self.finding.cell, self.finding.column)

    @property
    def is_step(self) -> bool:
        return isinstance(self.finding, StepResult)

    @property
    def is_slip(self) -> bool:
        return is_slip(self.finding)

    @property
    def status(self) -> str:
        """Its one word in the margin."""
        is_suspect = (
            isinstance(self.finding, StepResult) and self.finding.verdict != "refuted" and self.is_slip
        )
        return "suspect" if is_suspect else label(self.finding)


def passages_in(blocks: Iterable[Block]) -> Iterator[Passage]:
    for block in blocks:
        if isinstance(block, Paragraph):
            yield block.content
        else:
            yield block.title
            yield from passages_in(block.blocks)


def formulas_in(passage: Iterable[Inline]) -> Iterator[Formula]:
    for inline in passage:
        if isinstance(inline, Formula):
            yield inline
        elif isinstance(inline, Comment):
            yield from formulas_in(inline.content)


class Placing:
    """Each mark goes to its token, or else to its formula, or else to the passage that it falls in.

    The tree's parts are told apart by identity: a macro or a file that is used twice gives equal ones.
    """

    def __init__(self, blocks: Sequence[Block], marks: Sequence[Mark]) -> None:
        passages = [passage for passage in passages_in(blocks) if passage]
        self._at: defaultdict[int, list[Mark]] = defaultdict(list)
        self._faults: defaultdict[tuple[str, int | None, int], list[range]] = defaultdict(list)
        self.elsewhere: list[Mark] = []

        self._places = {mark.place for mark in marks}
        anchors = _anchors(passages, self._places)
        starts = sorted((_order(inline.place), n) for n, passage in enumerate(passages) for inline in passage)
        for mark in marks:
            if found := anchors.get(mark.place):
                # The signs out of one macro share its place, and its steps come in their order.
                anchor = found.pop(0) if mark.is_step and len(found) > 1 else found[0]
                self._at[id(anchor)].append(mark)
                self._note_fault(mark.finding)
                continue
            index = bisect_right(starts, (_order(mark.place), len(passages))) - 1
            if index >= 0 and starts[index][0][:2] == _order(mark.place)[:2]:
                self._at[id(passages[starts[index][1]])].append(mark)
            else:
                self.elsewhere.append(mark)

        placed = (self.at(*_parts_of(passage)) for passage in passages)
        self.in_order = [*self.elsewhere, *chain.from_iterable(placed)]

    def _note_fault(self, finding: Finding) -> None:
        if isinstance(finding, StepResult) and finding.is_flagged and (excerpt := finding.excerpt):
            self._faults[finding.file, finding.cell, excerpt.line].append(range(excerpt.start, excerpt.end))

    def at(self, *parts: Token | Formula | Passage) -> list[Mark]:
        return [mark for part in parts for mark in self._at.get(id(part), ())]

    def class_of(self, token: Token) -> str:
        """The status of the step whose sign it is, or whether it is where a slip is."""
        if steps := [mark for mark in self.at(token) if mark.is_step]:
            return steps[0].status
        if not self._faults or token.place in self._places:  # the rest of a macro that gave a sign
            return ""
        file, line, cell, column = token.place
        return FAULT if any(column in columns for columns in self._faults.get((file, cell, line), ())) else ""


def _parts_of(passage: Passage) -> Iterator[Token | Formula | Passage]:
    for formula in formulas_in(passage):
        yield formula
        yield from formula.tokens
    yield passage


def _order(place: Place) -> tuple[str, int, int, int]:
    return place.file, place.cell or 0, place.line, place.column


def _anchors(passages: list[Passage], places: set[Place]) -> dict[Place, list[Token | Formula]]:
    """For each place, the signs that stand there, or else the first thing that does."""
    signs: defaultdict[Place, list[Token | Formula]] = defaultdict(list)
    others: dict[Place, list[Token | Formula]] = {}
    for formula in (formula for passage in passages for formula in formulas_in(passage)):
        others.setdefault(formula.place, [formula])
        for token in formula.tokens:
            if (place := token.place) in places:
                others.setdefault(place, [token])
                if token.text in _RELATIONS:
                    signs[place].append(token)
    return others | signs
