"""One version of an open document, checked in the light of the versions before it.

An edit changes the surroundings of the steps near it, and those are checked again in order. So that the
author need not wait for them, the edited step gets a first look, with the others as they were.
"""

import time
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby

from proofs.check.cache import Store
from proofs.check.chains import Chain, Judged, chains_in, judge_chain
from proofs.check.documents import is_shown, result_of
from proofs.check.judgements import Judgement
from proofs.check.judging import Judge
from proofs.check.pool import Tell
from proofs.check.recalling import Recaller
from proofs.check.records import Lemma
from proofs.decide import Decision
from proofs.editor.grafting import formulas_in, grafts
from proofs.editor.messages import PlacedStep, Snapshot, Stretch
from proofs.reader.scope.entries import Entry
from proofs.reader.scope.outline import Claim, Outline
from proofs.reader.scope.walking import outline_of
from proofs.reader.source.tokens import Place
from proofs.reader.source.tree import Document

# A claim is known from one version to the next by its text, and by how often that came before.
Label = tuple[str, int]

_FEW_CHAINS = 12  # are all checked about as soon as one is
_MOST_EDITED = 4  # claims that a first look is for
_PAUSE = 2.0  # seconds between two snapshots of a long check


@dataclass(frozen=True)
class _Past:
    """What became of a claim. The first of a chain has the `lemmas` of all."""

    judgement: Judgement | None
    clash: str | None
    lemmas: tuple[Lemma, ...]


@dataclass
class History:
    claims: dict[Label, _Past] = field(default_factory=dict)
    theorems: dict[str, Decision] = field(default_factory=dict)
    last: "Version | None" = None  # that was checked to its end


class Version:
    def __init__(self, name: str, document: Document, history: History) -> None:
        self._name, self._document, self._history = name, document, history
        self._known: list[Judged] = []
        self._outline = outline = outline_of(document)
        self._chains = chains_in(outline)
        self._labels = dict(_labelled(claim for chain in self._chains for claim in chain))
        self._entries = {(type(entry), entry.text): entry for entry in _entries_in(outline)}
        places = (formula.place for formula in formulas_in(document.blocks))
        self._formulas = sorted(_in_order(place) for place in places if place.file == name)

    def with_edit(self, document: Document) -> Snapshot | None:
        """A first look at a later version, if that differs from this one within a single formula."""
        found = (
            grafts(self._document, document, list(self._labels)) if len(self._chains) > _FEW_CHAINS else {}
        )
        edited = {new for old, new in found.items() if new.text != old.text}
        if not 0 < len(edited) <= _MOST_EDITED:
            return None
        known = []
        for judged in self._known:
            kept = {
                found.get(claim, claim): self._at(found[claim], judgement) if claim in found else judgement
                for claim, judgement in judged.judgements.items()
                if found.get(claim) not in edited
            }
            clashes = {claim: reason for claim, reason in judged.clashes.items() if claim not in found}
            known.append(Judged([found.get(claim, claim) for claim in judged.chain], kept, clashes))
        return self._first_look(known, edited)

    def check(
        self, store: Store, tell: Tell, is_stale: Callable[[], bool], *, is_answered: bool
    ) -> Snapshot | None:
        known, history = list(map(self._carried_over, self._chains)), self._history
        edited = {claim for claim, label in self._labels.items() if label not in history.claims}
        is_one_edit = len(self._chains) > _FEW_CHAINS and 0 < len(edited) <= _MOST_EDITED
        if is_one_edit and not is_answered and not is_stale():
            tell(self._first_look(known, edited))
        # Until the edited steps are reached, a snapshot would take back the answer.
        hush = (
            max((k for k, chain in enumerate(self._chains) if edited & {*chain}), default=-1)
            if is_answered
            else -1
        )
        recaller = Recaller(self._outline, store, show=False, theorems=history.theorems)
        judging, told_at = iter(recaller), time.monotonic()
        for position, chain in enumerate(self._chains):
            if is_stale():
                return None
            if position > hush and time.monotonic() - told_at > _PAUSE:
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
        history.last, self._known = self, known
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

    def _first_look(self, known: list[Judged], edited: set[Claim]) -> Snapshot:
        """Adds the edited claims to what is `known`."""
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
            past = history.claims.get(self._labels.get(judged.chain[0], ("", 0)))
            for lemma in past.lemmas if past and edited.isdisjoint(judged.chain) else ():
                if lemma.digest in history.theorems:
                    judge.ledger.remember(history.theorems[lemma.digest])
        return self._snapshot(known, is_first_look=True)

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


def _parts_of(claim: Claim) -> Iterator[Stretch]:
    for part in (claim.left, claim.sign, claim.right):
        solid = [token for token in part.tokens if token.text != " "]
        if own := [
            t for t in solid if (t.source.file, t.source.cell) == (claim.place.file, claim.place.cell)
        ]:
            first, last = (
                own[0].source.place(min(t.start for t in own)),
                own[0].source.place(max(t.end for t in own)),
            )
            yield (first.line, first.column), (last.line, last.column)
