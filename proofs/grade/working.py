"""A submission read after its problem, with a judgement of each of the student's claims."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from proofs.check.chains import judge_chain
from proofs.check.judgements import Judgement, guesses_in
from proofs.check.judging import Judge
from proofs.check.ledger import Status
from proofs.grade.answers import Answer, Wording
from proofs.grade.granting import may_vary, restore
from proofs.grade.marks import Goal
from proofs.grade.passages import Passage
from proofs.grade.problems import Problem, grant, with_answers
from proofs.grade.reaching import Target
from proofs.grade.steps import Step, step_of
from proofs.reader.elaborate import problems as elaborated
from proofs.reader.elaborate.symbols import Guess
from proofs.reader.limits import DocumentError, Unread
from proofs.reader.resolve.forms import Compare, Form, Num, Power, Ref, free_indices, replaced
from proofs.reader.scope.entries import Basis, Definition, Entry, Fact, Shape, Topic
from proofs.reader.scope.outline import Claim
from proofs.reader.scope.walking import outline_of
from proofs.reader.source.tokens import Place

MAX_RELATIONS = 300
# When a bound is attained is no step towards it, and what is denied is none either.
_IN_PASSING = re.compile(
    r"(?:\bequality(?: \w+){0,3} (?:iff?|when|at)\b(?: and only if)?|\b(?:not true|false) that)[ :]*$"
)


class Working:
    """`judgements` are in the order of the text. Raises DocumentError if there is too much to mark."""

    def __init__(self, problem: Problem, answer: Answer) -> None:
        self.problem, self.answer = problem, answer
        if (count := sum(len(r.signs) for own in answer.own for r in own.passage.relations)) > MAX_RELATIONS:
            raise DocumentError(f"it has {count:,} relations, past the limit of {MAX_RELATIONS}")
        self.outline = outline_of(
            with_answers(problem.parts, answer.parts),
            checks_inline=True,
            is_wanted=lambda maths: self.is_own(maths.place),
        )
        self.judge = Judge(self.outline, show=False)
        posed = [claim for claim in self.outline.claims if not self.is_own(claim.place)]
        self.goals = {
            goal: c for goal in problem.goals for c in posed if (c.place, c.text) == (goal.place, goal.text)
        }
        grant(self.judge, [claim for claim in posed if claim not in self.goals.values()])
        self._conventions = {
            t: c for claim in posed for t, c in claim.view.conventions.items() if not self.is_own(c.place)
        }
        self.targets = dict(self._targets())
        own = [claim for claim in self.outline.claims if self.is_own(claim.place) and self.is_asserted(claim)]
        for claim in (*own, *self.outline.wanted):
            self._hold_the_problem_fixed(claim)
        self.chains = [judge_chain(self.judge, chain) for chain in _chains(own)]
        self._forget_misread_links()
        found = {claim: judgement for chain in self.chains for claim, judgement in chain.judgements.items()}
        self.judgements = dict(sorted(found.items(), key=lambda item: item[0].serial))

    def _hold_the_problem_fixed(self, claim: Claim) -> None:
        part = self.wording(claim.place).part
        goals = [goal for goal in self.goals if goal.part == part] or self.goals
        restore(claim, [(self.goals[goal], self._granted(goal)) for goal in goals])
        doubts = (d for d in claim.view.doubts if not (self.is_own(d.place) and may_vary(d, self.names)))
        # Only the layout of derivatives is the student's to choose.
        said = {
            topic: own
            for topic, own in claim.view.conventions.items()
            if topic is Topic.LAYOUT or not self.is_own(own.place)
        }
        claim.view = replace(claim.view, doubts=tuple(doubts), conventions={**self._conventions, **said})

    def _granted(self, goal: Goal) -> list[Fact]:
        stated = (entry for entry in self.posed if isinstance(entry, Fact) and entry.basis is Basis.STATED)
        return [fact for fact in stated if fact.place in self.problem.granted[goal]]

    def _forget_misread_links(self) -> None:
        used = {
            entry
            for chain in self.chains
            for found in chain.judgements.values()
            for entry in found.outcome.rests_on
        }
        for chain in self.chains:
            for claim, found in [*chain.judgements.items()]:
                is_supplied = claim.place in self.answer.supplied and claim.before is None
                if is_supplied and not is_confirmed(found) and claim.fact not in used:
                    del chain.judgements[claim]

    def is_own(self, place: Place) -> bool:
        return place.file not in self.problem.files

    def wording(self, place: Place) -> Wording:
        return self.answer.wordings.get(place, Wording(Passage(()), "", 0, announces=False))

    def is_asserted(self, claim: Claim) -> bool:
        """Saying which goal is to be shown is no claim."""
        wording = self.wording(claim.place)
        if _IN_PASSING.search(wording.before):
            return False
        step = self.step(claim) if wording.announces and len(claim.around) == 2 else None
        return not (step and any(target.states(step) for target in self.targets.values()))

    def step(self, claim: Claim) -> Step | None:
        return self.step_from(claim.fact, claim) if claim.fact else None

    def step_from(self, fact: Fact, claim: Claim) -> Step | None:
        formula = (
            fact.formula if fact in self.squares else replaced(fact.formula, dict(self.squares.values()))
        )
        return step_of(formula, claim.view.meanings, claim.serial, claim)

    @cached_property
    def squares(self) -> dict[Fact, tuple[Form, Form]]:
        """The facts that serve as definitions, as "let σ² = Var(X)" does, each with its sides."""
        found: dict[Fact, tuple[Form, Form]] = {}
        for fact in (entry for entry in self.entries if isinstance(entry, Fact)):
            match fact.formula:
                case Compare("=", Power(Ref() as name, Num()) as square, value):
                    is_defined = any(
                        isinstance(e, Definition) and e.head.key == name.key for e in self.entries
                    )
                    if not is_defined and name.names.isdisjoint(self.names | value.names):
                        found[fact] = square, value
        return found

    def given(self, goal: Claim) -> list[Step]:
        """What the problem grants for that goal."""
        others = {claim.fact for claim in self.goals.values()}
        facts = [
            f
            for f in (*goal.view.facts, *goal.view.offers, *goal.view.hearsay)
            if not self.is_own(f.place) and f not in others
        ]
        formulas = [*(fact.formula for fact in facts), *goal.frame.guards]
        found = (step_of(formula, goal.view.meanings, -1) for formula in formulas)
        return [step for step in found if step]

    def _targets(self) -> Iterator[tuple[Goal, Target]]:
        for goal, claim in self.goals.items():
            if step := self.step(claim):
                yield goal, Target(step, self.given(claim))

    @cached_property
    def _all_entries(self) -> list[Entry]:
        found: set[Entry] = {entry for entry, _ in self.outline.listed}
        for claim in (*self.outline.claims, *self.outline.wanted):
            meanings = claim.view.meanings
            found.update(meaning for base in meanings.by_base for meaning in meanings.of(base))
            found.update(fact for fact in (*claim.view.facts, *claim.view.offers) if not fact.is_a_step)
            found.update(
                fact for fact in claim.view.hearsay if not (fact.is_a_step or self.is_own(fact.place))
            )
        return sorted(found, key=lambda entry: entry.serial)

    @cached_property
    def entries(self) -> list[Entry]:
        """All that the student declares, defines or assumes."""
        return [entry for entry in self._all_entries if self.is_own(entry.place)]

    @cached_property
    def posed(self) -> list[Entry]:
        """All that the problem does."""
        return [entry for entry in self._all_entries if not self.is_own(entry.place)]

    @cached_property
    def names(self) -> frozenset[str]:
        """Those of the problem."""
        views = [claim.view for claim in self.goals.values()]
        formulas = (claim.fact.formula for claim in self.goals.values() if claim.fact)
        entries = [
            *(entry for entry in self.posed if isinstance(entry, Definition)),
            *(fact for view in views for fact in view.facts),
            *(
                meaning
                for view in views
                for base in view.meanings.by_base
                for meaning in view.meanings.of(base)
            ),
        ]
        return frozenset[str]().union(
            *(entry.names for entry in entries if not self.is_own(entry.place)),
            *(form.names - free_indices(form) for form in formulas),
        )

    @cached_property
    def guesses(self) -> set[Guess | str]:
        """The types and the readings under which the goals are read, and so what the problem means."""
        found: set[Guess | str] = set()
        for claim in self.goals.values():
            reals = (
                own for own in claim.frame.variables if own.type.is_real and own.type.shape is Shape.NUMBER
            )
            found.update(Guess(own.key.base, "real number") for own in reals)
            with suppress(Unread):
                read = elaborated.Problem(claim, self.outline, self.judge.options)
                found.update(
                    guesses_in(read),
                    read.trace.readings,
                    (doubt for doubt, is_mild in read.trace.doubts.items() if is_mild),
                )
        return found

    def claim_of(self, entry: Entry) -> Claim | None:
        """An assumption or a definition as a claim, with only what stands before it to go on."""
        places = {entry.place}
        found = (
            claim
            for claim in self.outline.wanted
            if claim.place in places or any(token.place in places for token in claim.left.tokens[:1])
        )
        return next(found, None)

    def tried(self, claim: Claim) -> Judgement | None:
        """A judgement on which no later step depends."""
        claim = replace(claim)
        return judge_chain(self.judge, [claim]).judgements.get(claim)


def _chains(claims: list[Claim]) -> list[list[Claim]]:
    chains: list[list[Claim]] = []
    for claim in claims:
        if chains and claim.before in chains[-1]:
            chains[-1].append(claim)
        else:
            chains.append([claim])
    return chains


def is_confirmed(judgement: Judgement | None) -> bool:
    return judgement is not None and judgement.outcome.status is Status.CONFIRMED
