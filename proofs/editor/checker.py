"""The worker's side of the server: checking one version of a document after another.

An edit changes the surroundings of the steps near it, and those are checked again in order. So that the
author need not wait for them, the edited step gets a first look, with the others as they were.
"""

import time
from bisect import bisect_right
from collections import Counter, OrderedDict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import TypeVar

from proofs.check.cache import Cache
from proofs.check.chains import Chain, Judged, chains_in, judge_chain
from proofs.check.documents import is_shown, result_of, seldom_collecting
from proofs.check.judgements import Judgement
from proofs.check.judging import Judge
from proofs.check.pool import Tell
from proofs.check.recalling import Recaller
from proofs.check.records import Lemma
from proofs.decide import Decision
from proofs.editor.messages import Job, PlacedStep, Snapshot, Stretch
from proofs.reader.limits import DocumentError
from proofs.reader.results import FileResult
from proofs.reader.scope.entries import Entry
from proofs.reader.scope.outline import Claim, Outline
from proofs.reader.scope.walking import outline_of
from proofs.reader.source import parse_document
from proofs.reader.source.tokens import Place
from proofs.reader.source.tree import Block, Document, Formula, Paragraph

Value = TypeVar("Value")
# A claim is known from one version to the next by its text, and by how often that came before.
Label = tuple[str, int]

_MOST_RECORDS = 5000
_FEW_CHAINS = 12  # are all checked about as soon as one is
_MOST_EDITED = 4  # claims that a first look is for
_PAUSE = 2.0  # seconds between two snapshots of a long check


class _Memory:
    """The latest records, in front of the cache if there is one."""

    def __init__(self) -> None:
        self.cache: Cache | None = None
        self._records: OrderedDict[str, object] = OrderedDict()

    def get(self, key: str, kind: type[Value]) -> Value | None:
        if isinstance(known := self._records.get(key), kind):
            self._records.move_to_end(key)
            return known
        return self.cache.get(key, kind) if self.cache else None

    def put(self, key: str, value: object) -> None:
        self._records[key] = value
        if len(self._records) > _MOST_RECORDS:
            self._records.popitem(last=False)
        if self.cache:
            self.cache.put(key, value)


@dataclass(frozen=True)
class _Past:
    """What became of a claim. The first of a chain has the `lemmas` of all."""

    judgement: Judgement | None
    clash: str | None
    lemmas: tuple[Lemma, ...]


@dataclass
class _History:
    claims: dict[Label, _Past] = field(default_factory=dict)
    theorems: dict[str, Decision] = field(default_factory=dict)


class Checker:
    def __init__(self) -> None:
        self._memory = _Memory()
        self._histories: dict[str, _History] = {}

    def check(self, job: Job, tell: Tell, is_stale: Callable[[], bool]) -> Snapshot | None:
        """None if it was given up for a newer job."""
        self._histories = {uri: self._histories.get(uri) or _History() for uri in job.open_uris}
        self._memory.cache = job.cache
        with seldom_collecting():
            try:
                document = parse_document(job.text, job.name, macros=job.macros)
                if is_stale():
                    return None
                version = _Version(job.name, document, self._histories[job.uri])
            except DocumentError as error:
                return Snapshot(FileResult(job.name, error=str(error)))
            return version.check(self._memory, tell, is_stale)


class _Version:
    def __init__(self, name: str, document: Document, history: _History) -> None:
        self._name, self._history = name, history
        self._outline = outline = outline_of(document)
        self._chains = chains_in(outline)
        self._labels = dict(_labelled(claim for chain in self._chains for claim in chain))
        self._entries = {(type(entry), entry.text): entry for entry in _entries_in(outline)}
        places = _formula_places(document.blocks)
        self._formulas = sorted(_in_order(place) for place in places if place.file == name)

    def check(self, memory: _Memory, tell: Tell, is_stale: Callable[[], bool]) -> Snapshot | None:
        known, history = list(map(self._carried_over, self._chains)), self._history
        edited = {claim for claim, label in self._labels.items() if label not in history.claims}
        if len(self._chains) > _FEW_CHAINS and 0 < len(edited) <= _MOST_EDITED and not is_stale():
            self._take_a_first_look(known, edited)
            tell(self._snapshot(known, is_first_look=True))
        recaller = Recaller(self._outline, memory, show=False, theorems=history.theorems)
        judging, told_at = iter(recaller), time.monotonic()
        for position, chain in enumerate(self._chains):
            if is_stale():
                return None
            if time.monotonic() - told_at > _PAUSE:
                tell(self._snapshot(known))
                told_at = time.monotonic()
            known[position] = judged = next(judging)
            for claim in chain:
                lemmas = recaller.lemmas_of.get(claim, ())
                past = _Past(judged.judgements.get(claim), judged.clashes.get(claim), lemmas)
                history.claims[self._labels[claim]] = past
        history.claims = {label: history.claims[label] for label in self._labels.values()}
        in_use = {lemma.digest for past in history.claims.values() for lemma in past.lemmas}
        history.theorems = {name: theorem for name, theorem in history.theorems.items() if name in in_use}
        return self._snapshot(known)

    def _carried_over(self, chain: Chain) -> Judged:
        judged = Judged(chain)
        for claim in chain:
            past = self._history.claims.get(self._labels[claim])
            if past and past.judgement:
                judged.judgements[claim] = self._at(claim, past.judgement)
            if past and past.clash:
                judged.clashes[claim] = past.clash
        return judged

    def _at(self, claim: Claim, old: Judgement) -> Judgement:
        result, excerpt = old.result, old.result.excerpt
        if excerpt:
            across = claim.place.column - result.column if excerpt.line == result.line else 0
            line = excerpt.line + claim.place.line - result.line
            excerpt = replace(excerpt, line=line, start=excerpt.start + across, end=excerpt.end + across)
        same = (self._entries.get((type(entry), entry.text), claim.fact) for entry in old.outcome.rests_on)
        return replace(
            old,
            result=replace(result, **claim.place._asdict(), excerpt=excerpt),
            outcome=replace(old.outcome, rests_on=frozenset(filter(None, same))),
        )

    def _take_a_first_look(self, known: list[Judged], edited: set[Claim]) -> None:
        judge, history = Judge(self._outline, show=False), self._history
        for judged in known:
            for is_edited, run in groupby(judged.chain, edited.__contains__):
                if is_edited:
                    fresh = judge_chain(judge, list(run))
                    judged.judgements |= fresh.judgements
                    judged.clashes |= fresh.clashes
                    continue
                for claim in run:
                    if judgement := judged.judgements.get(claim):
                        judge.ledger.enter(claim, judgement.outcome)
                    judge.ledger.claims.append(claim)
            if edited.isdisjoint(judged.chain):
                for lemma in history.claims[self._labels[judged.chain[0]]].lemmas:
                    if lemma.digest in history.theorems:
                        judge.ledger.remember(history.theorems[lemma.digest])

    def _snapshot(self, known: list[Judged], *, is_first_look: bool = False) -> Snapshot:
        steps = (
            self._placed(claim, judgement)
            for judged in known
            for claim, judgement in judged.judgements.items()
            if claim.place.file == self._name and is_shown(self._outline, claim, judgement)
        )
        return Snapshot(result_of(self._name, self._outline, known), tuple(steps), is_first_look)

    def _placed(self, claim: Claim, judgement: Judgement) -> PlacedStep:
        before = bisect_right(self._formulas, _in_order(claim.place))
        formula = self._formulas[before - 1][1:] if before else None
        guesses = tuple((guess.name, guess.kind) for guess in judgement.guesses)
        return PlacedStep(judgement.result, tuple(_parts_of(claim)), formula, claim.is_displayed, guesses)


def _labelled(claims: Iterable[Claim]) -> Iterator[tuple[Claim, Label]]:
    seen: Counter[str] = Counter()
    for claim in claims:
        yield claim, (claim.text, seen[claim.text])
        seen[claim.text] += 1


def _entries_in(outline: Outline) -> Iterator[Entry]:
    yield from (entry for entry, _ in outline.listed)
    yield from (fact for claim in outline.claims for fact in (claim.fact, *claim.view.offers) if fact)


def _in_order(place: Place) -> tuple[int, int, int]:
    return place.cell or 0, place.line, place.column


def _formula_places(blocks: Iterable[Block]) -> Iterator[Place]:
    for block in blocks:
        inlines = block.content if isinstance(block, Paragraph) else block.title
        yield from (inline.place for inline in inlines if isinstance(inline, Formula))
        if not isinstance(block, Paragraph):
            yield from _formula_places(block.blocks)


def _parts_of(claim: Claim) -> Iterator[Stretch]:
    for part in (claim.left, claim.sign, claim.right):
        solid = [token for token in part.tokens if token.text != " "]
        if own := [
            t for t in solid if (t.source.file, t.source.cell) == (claim.place.file, claim.place.cell)
        ]:
            yield min(token.start for token in own), max(token.end for token in own)
