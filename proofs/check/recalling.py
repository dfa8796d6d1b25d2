"""Judging only the chains whose surroundings have changed since they were last judged.

A chain's key covers its claims and all that they lead to. The rest of what a judge can see, it has to ask
for: formulas nearby, earlier theorems, explained sentences. The key leads to those questions, and with their
answers to the result.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace

from proofs.check.cache import Store
from proofs.check.chains import Chain, Judged, chains_in, judge_chain
from proofs.check.fingerprints import (
    HORIZON,
    Axis,
    Describer,
    Description,
    Position,
    Surroundings,
    Undescribable,
    digest,
)
from proofs.check.judging import Judge
from proofs.check.ledger import Ledger, Shelf, sides_in, symbols_in
from proofs.check.records import (
    LINE_IN_WORDS,
    Lemma,
    Questions,
    Record,
    line_mover,
    links_of,
    restored,
)
from proofs.decide import Decision
from proofs.notation import Statement
from proofs.notation.patterns import subterms
from proofs.reader.scope.outline import Claim, Evidence, Outline

# No judge reads these, but for the evidence, which it asks for.
_NOT_FOR_ALL_CLAIMS = (
    "claims",
    "listed",
    "unread_context",
    "skipped",
    "remarks",
    "is_wanted",
    "wanted",
    "_evidence",
)
_NOT_TO_BE_KEPT = (Undescribable, RecursionError, KeyError)


class _WatchedSet(set[int]):
    was_read = False

    def __iter__(self) -> Iterator[int]:
        self.was_read = True
        return super().__iter__()

    def __contains__(self, item: object) -> bool:
        self.was_read = True
        return super().__contains__(item)


@dataclass
class _WatchedLedger(Ledger):
    explained: _WatchedSet = field(default_factory=_WatchedSet)
    asked: list[Statement] = field(default_factory=list)
    remembered: list[Decision] = field(default_factory=list)

    def theorems_for(self, statement: Statement) -> list[Decision]:
        self.asked.append(statement)
        return super().theorems_for(statement)

    def remember(self, decision: Decision) -> None:
        self.remembered.append(decision)
        super().remember(decision)


@dataclass
class _WatchedOutline(Outline):
    asked: list[tuple[Claim, tuple[str, ...]]] = field(default_factory=list)

    def evidence_near(self, claim: Claim, names: Iterable[str]) -> list[Evidence]:
        self.asked.append((claim, tuple(names)))
        return super().evidence_near(claim, self.asked[-1][1])


def _enter(ledger: Ledger, judged: Judged, layouts: dict[tuple[int, bool], int]) -> None:
    for claim, judgement in judged.judgements.items():
        ledger.enter(claim, judgement.outcome)
    ledger.claims.extend(judged.chain)
    ledger.layouts.update(layouts)


class Recaller:
    """`theorems` has those that this process has made, by their digests, and gains the new ones."""

    def __init__(
        self, outline: Outline, store: Store, *, show: bool, theorems: dict[str, Decision] | None = None
    ) -> None:
        self._outline, self._store = outline, store
        self._theorems = {} if theorems is None else theorems
        self._describer = Describer()
        self._ledger, self._lemmas = Ledger(), Shelf[str, str]()
        # The judge stays behind while chains are recalled, and catches up only if it is needed.
        self._judges_ledger = _WatchedLedger()
        self._watched = _WatchedOutline(
            **{part.name: getattr(outline, part.name) for part in fields(Outline)}
        )
        self._judge = Judge(self._watched, show=show, ledger=self._judges_ledger)
        self._backlog: list[tuple[Judged, dict[tuple[int, bool], int], tuple[Lemma, ...]]] = []
        self._is_in_step = True
        self._common = self._common_to_all(show)
        self.lemmas_of: dict[Claim, tuple[Lemma, ...]] = {}  # by the first claim of each chain

    def __iter__(self) -> Iterator[Judged]:
        return map(self._judged, chains_in(self._outline))

    def _common_to_all(self, show: bool) -> str:
        found, names = Description(), [part.name for part in fields(Outline)]
        shared = [getattr(self._outline, name) for name in names if name not in _NOT_FOR_ALL_CLAIMS]
        try:
            self._describer.describe([show, shared], found)
        except Undescribable:
            self._is_in_step = False
        self._is_in_step &= not (found.mentions or found.positions)
        return digest(found.words)

    def _judged(self, chain: Chain) -> Judged:
        if self._is_in_step:
            with suppress(*_NOT_TO_BE_KEPT):
                if judged := self._recalled(chain):
                    return judged
        self._catch_up()
        judged, lemmas = self._judged_anew(chain)
        layouts = {
            k: line for k, line in self._judges_ledger.layouts.items() if k not in self._ledger.layouts
        }
        if self._is_in_step and not judged.met_trouble:
            with suppress(*_NOT_TO_BE_KEPT):
                self._keep(judged, layouts, lemmas)
        self._advance(judged, layouts, lemmas)
        return judged

    def _surroundings(self, chain: Chain) -> tuple[str, Surroundings]:
        surroundings = Surroundings(chain, self._ledger, self._describer)
        return f"chain {self._common} {surroundings.digest()}", surroundings

    def _recalled(self, chain: Chain) -> Judged | None:
        key, surroundings = self._surroundings(chain)
        if (questions := self._store.get(key, Questions)) is None:
            return None
        record = self._store.get(f"{key} {self._answers(questions, chain, surroundings)}", Record)
        if record is None:
            return None
        move = line_mover(record.lines, surroundings.along(Axis.LINE))
        judged = restored(record, chain, surroundings.entries, move)
        layouts = {(problem, is_matrix): move(line) for problem, is_matrix, line in record.layouts}
        self._backlog.append((judged, layouts, record.lemmas))
        self._advance(judged, layouts, record.lemmas)
        return judged

    def _keep(self, judged: Judged, layouts: dict[tuple[int, bool], int], lemmas: tuple[Lemma, ...]) -> None:
        chain = judged.chain
        key, surroundings = self._surroundings(chain)
        questions = self._questions(chain)
        answers = self._answers(questions, chain, surroundings)
        # The author's own "line 3" would be taken for one of ours, and moved.
        if any(LINE_IN_WORDS.search(claim.text) for claim in chain):
            return
        record = Record(
            tuple(surroundings.along(Axis.LINE)),
            links_of(judged, surroundings.entries),
            tuple((chain.index(claim), reason) for claim, reason in judged.clashes.items()),
            tuple((*key, line) for key, line in layouts.items()),
            lemmas,
        )
        self._store.put(f"{key} {answers}", record)
        self._store.put(key, questions)

    def _questions(self, chain: Chain) -> Questions:
        """Those of the chain that was just judged."""
        links = {claim.serial: number for number, claim in enumerate(chain)}
        asked, term = self._judges_ledger.asked, self._describer.term
        return Questions(
            tuple(dict.fromkeys((links[claim.serial], names) for claim, names in self._watched.asked)),
            tuple(
                dict.fromkeys(term(part) for statement in asked for part in subterms(statement.conclusion))
            ),
            tuple(sorted({term(symbol) for statement in asked for symbol in symbols_in(statement)})),
            self._judges_ledger.explained.was_read,
        )

    def _answers(self, questions: Questions, chain: Chain, surroundings: Surroundings) -> str:
        for link, names in questions.evidence:
            surroundings.include(self._outline.evidence_near(chain[link], names))
        if questions.explained:
            own = {claim.sentence - back for claim in chain for back in range(-HORIZON, HORIZON)}
            near = self._ledger.explained & {*own, *surroundings.along(Axis.SENTENCE)}
            surroundings.include([Position(Axis.SENTENCE, sentence) for sentence in sorted(near)])
        by_part = [self._lemmas.about([part]) for part in questions.parts]
        latest = self._lemmas.latest({*questions.symbols}) if questions.parts else []
        return digest((questions, surroundings.digest(), by_part, latest))

    def _advance(
        self, judged: Judged, layouts: dict[tuple[int, bool], int], lemmas: tuple[Lemma, ...]
    ) -> None:
        _enter(self._ledger, judged, layouts)
        self.lemmas_of[judged.chain[0]] = lemmas
        for lemma in lemmas:
            self._lemmas.add(lemma.digest, lemma.sides, lemma.symbols)

    def _catch_up(self) -> None:
        """A theorem cannot be stored, so the chains whose theorems this process lacks are judged again."""
        for judged, layouts, lemmas in self._backlog:
            if all(lemma.digest in self._theorems for lemma in lemmas):
                _enter(self._judges_ledger, judged, layouts)
                for lemma in lemmas:
                    self._judges_ledger.remember(replace(self._theorems[lemma.digest]))
            else:
                again, made = self._judged_anew(judged.chain)
                self._is_in_step &= made == lemmas and _outcomes(again) == _outcomes(judged)
        self._backlog.clear()

    def _judged_anew(self, chain: Chain) -> tuple[Judged, tuple[Lemma, ...]]:
        ledger = self._judges_ledger
        ledger.asked, ledger.remembered, ledger.explained.was_read, self._watched.asked = [], [], False, []
        judged = judge_chain(self._judge, chain)
        try:
            return judged, tuple(map(self._as_a_lemma, ledger.remembered))
        except RecursionError:
            self._is_in_step = False
            return judged, ()

    def _as_a_lemma(self, decision: Decision) -> Lemma:
        assert decision.theorem is not None
        term, theorem, conclusion = self._describer.term, decision.theorem, decision.statement.conclusion
        says = term(conclusion), term(theorem.conclusion), sorted(map(term, theorem.hypotheses))
        name = digest((says, [*map(term, decision.conditions)]))
        self._theorems[name] = decision
        return Lemma(name, tuple(map(term, sides_in(decision))), tuple(sorted(map(term, conclusion.free))))


def _outcomes(judged: Judged) -> list[object]:
    """But for the entries that a judge makes for itself, which are new each time."""
    return [(j.outcome.status, j.outcome.conditions, j.result.rests_on) for j in judged.judgements.values()]
