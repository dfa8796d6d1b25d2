"""A problem's text, sorted into its stem and its parts, with the sentences that set its goals."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from proofs.grade.passages import Passage, all_passages, is_a_part, number_of, places_in, rewritten
from proofs.reader.resolve.letters import INDEX_LETTERS
from proofs.reader.source.tokens import Place
from proofs.reader.source.tree import Block, Division, Form, Formula, Inline, Kind, Paragraph, Text
from proofs.reader.syntax.nodes import Derivative

_DEMAND = re.compile(
    r"\b(?:show|prove|verify|deduce|conclude|establish|demonstrate|derive|check that|confirm that)\b",
    re.IGNORECASE,
)
_HINT = re.compile(r"\W*(?:hint|note|remark|you (?:may|can|might|need not|do not|don't)|do not|don't)\b")
_ABOUT_THE_WORK = re.compile(
    r"\b(?:show|justify) (?:all |each |every )?(?:of )?(?:your|the)? ?(?:work|step|reasoning|calc)"
)
_STARTS_A_PREMISE = re.compile(r"\W*(?:let|assume|suppose|define|here|where|recall|consider)\b")
_STATIONARY = re.compile(r"minimi[sz]|maximi[sz]|stationary|critical point|optim(?:al|um)|to zero|vanish")
_FOR_A = re.compile(r"\s*(?:For|Given)(?! all| any| each| every)(?:\s+[a-z-]+){0,4}\s*")
_KEPT = (Kind.ITEM, Kind.DEFINITION, Kind.ASSUMPTION)


@dataclass
class Demand:
    """A sentence that sets goals, and the places of the maths that may state them."""

    passage: Passage
    part: int
    places: set[Place] = field(default_factory=set)
    is_reworded: bool = False  # so it may have been misread


class Posing:
    """`parts` has the stem under 0. A solution in the file is left out, and so is a hint that sets a goal.

    `kind` is that of the divisions that are its parts, besides any that are lettered.
    """

    def __init__(self, blocks: Sequence[Block]) -> None:
        self.parts: dict[int, list[Block]] = {0: []}
        self.labels: dict[int, str] = {0: ""}
        self.demands: list[Demand] = []
        self.passages: defaultdict[int, list[Passage]] = defaultdict(list)
        self.kind = _kind_of_parts(blocks)
        self._part = 0
        self._open: Demand | None = None  # as "Prove the following:" is
        self._is_a_hint = False
        self._walk(blocks)

    def _walk(self, blocks: Iterable[Block]) -> None:
        for block in blocks:
            if isinstance(block, Paragraph):
                paragraph = rewritten(block, self._reworded)
                self.parts[self._part].append(paragraph)
            elif block.kind in _KEPT and not (self._open or _demands(block) or self._is_a_part(block)):
                self.parts[self._part].append(block)
                self.passages[self._part] += all_passages([block])
            elif block.kind is not Kind.PROOF:
                self._enter(block)

    def _is_a_part(self, division: Division) -> bool:
        return is_a_part(division) if self.kind is Kind.PART else division.kind is self.kind

    def _enter(self, division: Division) -> None:
        if self._is_a_part(division):
            self._part = max(number_of(division) or 0, self._part + 1)
            self.parts[self._part] = []
            self.labels[self._part] = _label(division, self._part)
            if self._open and self._open.part:
                self._open = None
        elif division.kind is Kind.THEOREM and not _demands(division):
            self._open = Demand(Passage(()), self._part)
        self._is_a_hint = division.kind in (Kind.ASIDE, Kind.EXAMPLE)
        title = Passage(division.title)
        self._walk([*([Paragraph(title.content)] if title.formulas else []), *division.blocks])
        self._is_a_hint = False

    def _reworded(self, passage: Passage) -> Iterable[Inline]:
        """The reader knows a goal by "show that"."""
        self.passages[self._part].append(passage)
        demands = bool(_DEMAND.search(passage.words))
        if self._is_a_hint or _HINT.match(passage.words) or _ABOUT_THE_WORK.search(passage.words):
            return () if demands else passage.content
        if demands and passage.is_open and (not _demanded(passage) or passage.words.endswith(":")):
            self._open = Demand(passage, self._part)
            return passage.content
        if demands and (stationary := self._at_a_stationary_point(passage)):
            return stationary
        if demands:
            self._open = None
            self.demands.append(Demand(passage, self._part, _demanded(passage)))
            return [_with_show(inline) for inline in passage.content]
        if self._open and passage.relations and not _STARTS_A_PREMISE.match(passage.words):
            self.demands.append(Demand(passage, self._part, set().union(*map(places_in, passage.formulas))))
            return [Text("Show that ", passage.content[0].place), *passage.content]
        return _with_its_setting_first(passage)

    def _at_a_stationary_point(self, passage: Passage) -> list[Inline]:
        """ "Show that the minimiser satisfies E" grants that the latest derivative vanishes."""
        earlier = (own for part in self.passages.values() for own in part if own is not passage)
        slopes = [
            side for own in earlier for r in own.relations for side in r.sides if isinstance(side, Derivative)
        ]
        if not (slopes and len(passage.relations) == 1 and _STATIONARY.search(passage.words)):
            return []
        goal = next(formula for formula in passage.formulas if Passage((formula,)).relations)
        texts = [*(token.text for token in slopes[-1].tokens), "=", "0"]
        zero = tuple(goal.tokens[0]._replace(text=text, is_expanded=True, call=None) for text in texts)
        self.demands.append(Demand(passage, self._part, places_in(goal), is_reworded=True))
        return [*sentence("Assume", Formula(zero, False, goal.place)), *sentence("Show that", goal)]


def _demanded(passage: Passage) -> set[Place]:
    """The places of the relations that follow its verb."""
    formulas = (formula for words, formula in passage.words_before() if _DEMAND.search(words))
    return {place for formula in formulas if Passage((formula,)).relations for place in places_in(formula)}


def sentence(words: str, formula: Formula) -> list[Inline]:
    return [Text(f" {words} ", formula.place), formula, Text(". ", formula.place)]


def _with_its_setting_first(passage: Passage) -> Sequence[Inline]:
    """ "For a label y ∈ {0, 1}, the loss is ..." declares y and defines the loss, under no condition."""
    match passage.content:
        case (Text(opening), Formula() as setting, Text(words) as text, *rest) if (
            _FOR_A.fullmatch(opening) and words.startswith(",") and Passage(tuple(rest)).relations
        ):
            relations = Passage((setting,)).relations
            if relations and all(
                r.signs[0].text != "=" and getattr(r.sides[0], "text", "") not in INDEX_LETTERS
                for r in relations
            ):
                return [*sentence("Let", setting), replace(text, words=words[1:]), *rest]
    return passage.content


def _with_show(inline: Inline) -> Inline:
    if not isinstance(inline, Text):
        return inline
    return replace(inline, words=re.sub(r"\b([Dd]educe|[Cc]onclude|[Cc]onfirm)\b", "show", inline.words))


def _demands(division: Division) -> bool:
    return any(_DEMAND.search(passage.words) for passage in all_passages([division]))


def _divisions(blocks: Iterable[Block]) -> list[Division]:
    return [
        found
        for block in blocks
        if isinstance(block, Division) and block.kind is not Kind.PROOF
        for found in (block, *_divisions(block.blocks))
    ]


def _kind_of_parts(blocks: Sequence[Block]) -> Kind:
    divisions = _divisions(blocks)
    if not any(map(is_a_part, divisions)):
        for kind in (Kind.PROBLEM, Kind.ITEM):
            if sum(division.kind is kind and _demands(division) for division in divisions) > 1:
                return kind
    return Kind.PART


def _label(division: Division, number: int) -> str:
    title = "".join(inline.words for inline in division.title if isinstance(inline, Text)).strip(" .:")
    is_lettered = division.kind is Kind.PART and division.setting.form is Form.NUMBER and number <= 26
    return title or (f"({chr(ord('a') + number - 1)})" if is_lettered else f"({number})")
