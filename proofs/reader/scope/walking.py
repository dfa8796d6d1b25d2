"""Through the divisions of a document, in order."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count, groupby, pairwise

from proofs.reader.prose import cues, turns
from proofs.reader.prose.clauses import is_a_name, opening_mood
from proofs.reader.prose.cues import Mood, last_cue
from proofs.reader.prose.sentences import ROW, Maths, Sentence, has_a_relation, sentences_in
from proofs.reader.resolve.usage import usage_in
from proofs.reader.scope.entries import Basis, Grip
from proofs.reader.scope.outline import Claim, Outline
from proofs.reader.scope.recording import Recorder
from proofs.reader.source.tree import Block, Division, Document, Formula, Inline, Kind, Paragraph, Text
from proofs.reader.syntax.nodes import Name, Relation

_CARRIED = (*cues.STATING, Mood.WHERE, Mood.DEMANDED, Mood.GOAL, Mood.IF)
_ENDS_A_PROOF = (Kind.SECTION, Kind.PROBLEM, Kind.PART, Kind.FRAME)
_ROUNDS = ("steps", "rounds", "iterations", "epochs", "trials", "time", "times", "periods", "updates")


class _Part:
    """A division with its text as sentences."""

    def __init__(self, kind: Kind, title: list[Sentence], blocks: Sequence[Block], is_marked: bool) -> None:
        self.kind, self.title, self.is_marked = kind, title, is_marked
        self.content: list[Sentence | _Part] = []
        for is_text, run in groupby(blocks, key=lambda block: isinstance(block, Paragraph)):
            found = list(run)
            if is_text:
                paragraphs = (block.content for block in found if isinstance(block, Paragraph))
                self.content += _explained_first(
                    sentences_in(paragraphs if kind is Kind.ITEM else map(_set_apart, paragraphs))
                )
            for block in found:
                if isinstance(block, Division):
                    self.content.append(
                        _Part(block.kind, sentences_in([block.title]), block.blocks, block.is_marked)
                    )

    def sentences(self) -> Iterator[Sentence]:
        yield from self.title
        for item in self.content:
            yield from item.sentences() if isinstance(item, _Part) else [item]


def _set_apart(paragraph: tuple[Inline, ...]) -> tuple[Inline, ...]:
    """Inline maths with a paragraph or lines of its own is a display in all but its dollars."""
    said = [piece for piece in paragraph if not isinstance(piece, Text) or piece.words.strip(" .,;\n")]

    def as_meant(formula: Formula) -> Formula:
        first = next((token for token in formula.tokens if token.text.strip()), None)
        has_its_lines = (
            formula.place.column == 1 and first is not None and first.place.line > formula.place.line
        )
        is_apart = not formula.is_displayed and (len(said) == 1 or has_its_lines)
        return replace(formula, is_displayed=True) if is_apart and has_a_relation(formula) else formula

    return tuple(as_meant(piece) if isinstance(piece, Formula) else piece for piece in paragraph)


def _counts_rounds(sentence: Sentence) -> bool:
    """After "T steps", a T above a number is a power."""
    return any(
        isinstance(item, Maths) and item.node == Name("T") and word in _ROUNDS
        for item, word in pairwise(sentence.items)
    )


def _respected(sentence: Sentence) -> Iterator[str]:
    for position, item in enumerate(sentence.items):
        before = sentence.items[max(position - 5, 0) : position]
        if (
            isinstance(item, Maths)
            and isinstance(item.node, Name)
            and ("respect" in before or "wrt" in before)
        ):
            yield item.node.text


def outline_of(
    document: Document, *, checks_inline: bool = False, is_wanted: Callable[[Maths], bool] = lambda _: False
) -> Outline:
    whole = _Part(Kind.SECTION, [], document.blocks, is_marked=True)
    usage = usage_in(maths.node for sentence in whole.sentences() for maths in sentence.maths)
    usage.limits.update("T" for sentence in whole.sentences() if _counts_rounds(sentence))
    usage.differentiated_in.update(
        letter for sentence in whole.sentences() for letter in _respected(sentence)
    )
    outline = Outline(usage, checks_inline, remarks=list(document.remarks), is_wanted=is_wanted)
    walk = _Walk(Recorder(outline))
    walk.through(whole, None)
    walk.decide_goals(0)
    return outline


def _explained_first(sentences: list[Sentence]) -> list[Sentence]:
    """A sentence such as "Here y = 2x." comes before the display that it explains."""
    ordered: list[Sentence] = []
    for sentence in sentences:
        last = ordered[-1] if ordered else None
        is_after_a_display = last is not None and any(maths.is_displayed for maths in last.maths)
        is_inline = not any(maths.is_displayed for maths in sentence.maths) or sentence.words.startswith(
            "where"
        )
        is_about_it = cues.EXPLAINS_THE_LAST.match(sentence.words) or (
            turns.HOLDS_MORE_WIDELY.search(sentence.words) and _has_only_bounds(sentence)
        )
        is_a_fresh_start = sentence.starts_paragraph and sentence.words.startswith("with")
        if is_after_a_display and is_inline and is_about_it and not (_is_open(sentence) or is_a_fresh_start):
            ordered.insert(-1, sentence)
        else:
            ordered.append(sentence)
    return ordered


def _has_only_bounds(sentence: Sentence) -> bool:
    relations = [maths.node for maths in sentence.maths if isinstance(maths.node, Relation)]
    return all(is_a_name(relation.sides[0]) and relation.signs[0].text != "=" for relation in relations)


def _is_open(sentence: Sentence) -> bool:
    return sentence.is_open and not sentence.maths


def _carried_mood(sentence: Sentence) -> Mood | None:
    """The mood that a sentence such as "Assume that" hands to the list after it."""
    is_complete = not sentence.is_open or sentence.items[-1:] == [ROW]
    if is_complete and "following" not in sentence.words:
        return None
    mood = opening_mood(sentence) or last_cue(sentence.words.rpartition("§")[2].strip(" :"))
    return mood if mood in _CARRIED else None


class _Walk:
    def __init__(self, recorder: Recorder) -> None:
        self.recorder, self.context = recorder, recorder.context
        self._problems = count(1)
        self._theorems: set[Claim] = set()  # those without a marked proof are decided before the next

    def through(self, part: _Part, carried: Mood | None) -> None:
        for sentence in part.title:
            self.recorder.record(sentence, heads=part.kind)
        content, position = part.content, 0
        for_the_list: Mood | None = None
        while position < len(content):
            item, following = content[position], content[position + 1 : position + 2]
            position += 1
            if isinstance(item, Sentence):
                self.recorder.record(item, carried)
                for_the_list = for_the_list if item.is_comment else _carried_mood(item)
                carried = carried if item.is_comment else None
            elif item.kind is Kind.ITEM and for_the_list:
                self._list_item(item, for_the_list)
            else:
                next_part = following[0] if following and isinstance(following[0], _Part) else None
                has_a_proof = (
                    item.kind is Kind.THEOREM and next_part is not None and next_part.kind is Kind.PROOF
                )
                self._division(item, next_part, has_a_proof)
                position += has_a_proof
                for_the_list = None

    def _list_item(self, item: _Part, mood: Mood) -> None:
        """An item that only finishes a sentence has no scope of its own. After "if", it is hearsay."""
        if mood is Mood.IF:
            self.context.open(Kind.EXAMPLE)
            self.through(item, Mood.DEMANDED)
            self.context.close(is_certain=False)
        else:
            self.through(item, mood)

    def _division(self, part: _Part, following: _Part | None, has_a_proof: bool) -> None:
        recorder = self.recorder
        if part.kind is Kind.THEOREM and Kind.PROOF not in self.context.kinds:
            waiting = [position for position, goal in enumerate(recorder.deferred) if goal in self._theorems]
            self.decide_goals(min(waiting, default=len(recorder.deferred)))
        goals, problem = len(recorder.deferred), recorder.problem
        recorder.problem = next(self._problems) if part.kind is Kind.PROBLEM else problem
        recorder.directive = "" if part.kind is Kind.SECTION else recorder.directive
        self.context.open(part.kind)
        self.through(part, None)
        if part.kind is Kind.THEOREM:
            self._theorems.update(recorder.deferred[goals:])
        if has_a_proof and following:
            self._division(following, None, has_a_proof=False)
        has_its_proof = any(isinstance(item, _Part) and item.kind is Kind.PROOF for item in part.content)
        if has_a_proof or has_its_proof or part.kind in (*_ENDS_A_PROOF, Kind.PROOF):
            self.decide_goals(goals)
        is_next_case = following is not None and following.kind is Kind.CASE
        self.context.close(is_certain=part.is_marked or is_next_case)
        recorder.problem = problem

    def decide_goals(self, first: int) -> None:
        """The proofs of these goals have been read. Each may use its steps, and later ones may use it."""
        claims, deferred = self.recorder.outline.claims, self.recorder.deferred
        for goal in deferred[first:]:
            since = [claim for claim in claims[-200:] if claim.serial > goal.serial]
            goal.proof = [claim.fact for claim in since if claim.fact and _stands_for(goal, claim)]
            goal.proof += [claim.summary for claim in since if claim.summary and _stands_for(goal, claim)]
        for goal in deferred[first:]:
            claims.append(goal)
            if goal.fact:
                self.context.add(goal.fact)
        del deferred[first:]


def _stands_for(goal: Claim, step: Claim) -> bool:
    """Whether a step of the proof was made under nothing more than the goal is."""
    assert step.fact is not None
    if (
        step.fact.basis is not Basis.STEP
        or step.fact.grip > Grip.LAPSED
        or not {*step.fact.under} <= {*goal.view.facts}
    ):
        return False
    mine, theirs = goal.view.meanings, step.view.meanings
    shared = mine.by_base.keys() & theirs.by_base.keys()
    return all(mine.settled(base) == theirs.settled(base) for base in shared)
