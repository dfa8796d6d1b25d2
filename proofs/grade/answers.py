"""A submission's text, made ready to be read after the problem's."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby

from proofs.grade.passages import (
    MATHS,
    Passage,
    all_passages,
    is_a_part,
    number_of,
    places_in,
    rewritten,
    with_content,
    without_points,
)
from proofs.grade.problems import Problem
from proofs.grade.spellings import Lettering, with_chains_joined, with_sides, without_rhetoric
from proofs.reader.source.tokens import Place
from proofs.reader.source.tree import Block, Comment, Division, Document, Form, Inline, Kind, Paragraph

_ANNOUNCES = re.compile(
    r"\b(?:show|prove|verify|derive|deduce|establish|demonstrate|(?:be|to) (?:shown|proved|proven)"
    r"|goal|aim|wts|rtp|(?:we|i) (?:claim|want|need))\b|^\W*(?:claim|problem|question|statement|task)\b"
)
_WORD = re.compile(r"[^\W\d_]+")
_NEUTRAL = frozenset(
    [
        "let",
        "we",
        "i",
        "have",
        "has",
        "given",
        "are",
        "is",
        "be",
        "and",
        "with",
        "where",
        "that",
        "recall",
        "note",
        "here",
        "the",
        "a",
        "an",
        "as",
        "in",
        "from",
        "problem",
        "statement",
        "setup",
        "assume",
        "suppose",
        "know",
        "throughout",
        "also",
    ]
)
_KEPT = (Kind.CASE, Kind.THEOREM, Kind.EXAMPLE, Kind.DEFINITION, Kind.ASSUMPTION, Kind.ITEM)


@dataclass(frozen=True)
class Wording:
    """The sentence around a formula. One that `announces` it says that it is yet to be shown."""

    passage: Passage
    before: str  # its words up to the formula
    part: int
    announces: bool


class Answer:
    """`parts` has what was written under each part's label, and under 0 what has none.

    Comments are gone, and so are declarations that only copy the problem's: they would make its names anew.
    """

    def __init__(self, document: Document, problem: Problem) -> None:
        self.document = replace(document, blocks=with_content(document.blocks, _without_comments))
        self.parts: defaultdict[int, list[Block]] = defaultdict(list)
        self.wordings: dict[Place, Wording] = {}
        self.own: list[Wording] = []  # each sentence that is no copy
        self.supplied: set[Place] = set()  # links that words stand for, which may have been misread
        self._problem = problem
        self._lettering = Lettering([*chain(*problem.passages.values())], all_passages(self.document.blocks))
        self._part = 0
        self._last = Passage(())
        blocks = with_content(self.document.blocks, lambda content: without_rhetoric(without_points(content)))
        self._walk(with_chains_joined(blocks), is_in_a_part=False)

    def _walk(self, blocks: Sequence[Block], *, is_in_a_part: bool) -> None:
        blocks = self._without_other_problems(blocks)
        numbers = self._numbers(blocks, is_in_a_part)
        for position, (block, last) in enumerate(zip(blocks, [None, *blocks], strict=False)):
            if isinstance(block, Paragraph) or (
                position not in numbers and (block.kind in _KEPT or _proves(block, last))
            ):
                self.parts[self._part].append(self._prepared(block))
                continue
            self._part = numbers.get(position, self._part)
            title = [Paragraph(block.title)] if Passage(block.title).formulas else []
            self._walk([*title, *block.blocks], is_in_a_part=is_in_a_part or position in numbers)

    def _without_other_problems(self, blocks: Sequence[Block]) -> Sequence[Block]:
        """Of a whole homework, only the problems that have a side of a goal."""
        problems = [block for block in blocks if isinstance(block, Division) and block.kind is Kind.PROBLEM]
        numbers = {*map(number_of, problems)}
        if len(numbers) < 2 or self._problem.kind is Kind.PROBLEM or any(map(is_a_part, problems)):
            return blocks
        sides = {side for pair in self._problem.sides.values() for side in pair if len([*side.walk()]) > 1}
        ours = {
            number_of(problem)
            for problem in problems
            if any(
                not sides.isdisjoint(node.walk())
                for passage in all_passages([problem])
                for node in passage.nodes
            )
        }
        others = {id(problem) for problem in problems if ours and number_of(problem) not in ours}
        return [block for block in blocks if id(block) not in others]

    def _numbers(self, blocks: Sequence[Block], is_in_a_part: bool) -> dict[int, int]:
        """By their positions, the blocks that answer a part of the problem, and which."""
        parts = [*self._problem.parts][1:]
        found: dict[int, int | None] = {}
        for kind, group in groupby(enumerate(blocks), lambda item: getattr(item[1], "kind", None)):
            run = {position: block for position, block in group if isinstance(block, Division)}
            # A numbered list may as well be one of steps.
            is_listed = (
                not is_in_a_part and len(run) == len(parts) and kind in (Kind.PART, Kind.ITEM, Kind.PROBLEM)
            )
            for count, (position, division) in enumerate(run.items()):
                if division.title and (is_a_part(division) or kind is self._problem.kind is Kind.PROBLEM):
                    found[position] = number_of(division)
                elif is_listed and division.setting.form is not Form.BULLET:
                    found[position] = parts[count]
        return {position: number for position, number in found.items() if number and number in parts}

    def _prepared(self, block: Block, *, is_a_theorem: bool = False) -> Block:
        if isinstance(block, Paragraph):
            return rewritten(block, lambda passage: self._passage(passage, is_a_theorem))
        is_a_theorem = block.kind is Kind.THEOREM or (is_a_theorem and block.kind is not Kind.PROOF)
        self._note(Passage(block.title), is_a_theorem)
        return replace(
            block, blocks=tuple(self._prepared(b, is_a_theorem=is_a_theorem) for b in block.blocks)
        )

    def _passage(self, passage: Passage, is_a_theorem: bool) -> Iterable[Inline]:
        passage = Passage(tuple(map(self._lettering.adjusted, passage.content)))
        if self._only_repeats(passage):
            self._last = passage
            return ()
        passage = self._respelled(passage)
        self._note(passage, is_a_theorem)
        return passage.content

    def _note(self, passage: Passage, is_a_theorem: bool) -> None:
        if not passage.words:
            return
        last = self._last
        is_led_in = last.is_open and not last.relations and passage.words.startswith(MATHS)
        self.own.append(Wording(passage, "", self._part, announces=False))
        for words, formula in passage.words_before():
            lead = (last.words if is_led_in else "") + words
            announces = is_a_theorem or bool(_ANNOUNCES.search(lead))
            self.wordings |= dict.fromkeys(
                places_in(formula), replace(self.own[-1], before=words, announces=announces)
            )
        self._last = passage

    def _only_repeats(self, passage: Passage) -> bool:
        """A display stays, as the next one may go on from it, and so do the words that lead into one."""
        if any(formula.is_displayed for formula in passage.formulas) or (
            passage.is_open and not passage.relations
        ):
            return False
        parts = self._problem.passages
        posed = [own for part in parts if part <= self._part or not self._part for own in parts[part]]
        if _spelling(passage) in map(_spelling, posed) and _WORD.search(passage.words):
            return True
        is_given = bool(passage.relations) and {node for own in posed for node in own.nodes}.issuperset(
            passage.nodes
        )
        vocabulary = _NEUTRAL.union(*(_WORD.findall(own.words) for own in posed))
        sets_a_goal = any(
            relation.sides == sides
            for relation in passage.relations
            for sides in self._problem.sides.values()
        )
        return is_given and not sets_a_goal and vocabulary.issuperset(_WORD.findall(passage.words))

    def _respelled(self, passage: Passage) -> Passage:
        """LHS and RHS are those of the goal, where only one can be meant."""
        goals = [sides for goal, sides in self._problem.sides.items() if self._part in (0, goal.part)]
        return with_sides(passage, goals[0], self.supplied) if len(goals) == 1 else passage


def _proves(division: Division, last: Block | None) -> bool:
    return division.kind is Kind.PROOF and isinstance(last, Division) and last.kind is Kind.THEOREM


def _without_comments(content: tuple[Inline, ...]) -> Iterator[Inline]:
    return (inline for inline in content if not isinstance(inline, Comment))


def _spelling(passage: Passage) -> tuple[object, ...]:
    return *_WORD.findall(passage.words), *passage.nodes
