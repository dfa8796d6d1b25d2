"""What a submission takes for granted that the problem does not grant."""

import re
from collections.abc import Iterator
from dataclasses import replace

from proofs.grade.likeness import Freedom, are_proportional
from proofs.grade.marks import Fault, Kind
from proofs.grade.problems import gist, latex_of
from proofs.grade.steps import Step, step_of
from proofs.grade.working import Working, is_confirmed
from proofs.reader.resolve.forms import Compare, Differential, Form, Key
from proofs.reader.resolve.letters import INDEX_LETTERS
from proofs.reader.scope.entries import Basis, Declaration, Definition, Entry, Fact
from proofs.reader.scope.meanings import key_of
from proofs.reader.scope.outline import Claim
from proofs.reader.syntax.nodes import Number, Sign

_ASSUMES = re.compile(r"\b(?:assum(?:e|ing)|suppos(?:e|ing)|wlog|w\.l\.o\.g|without loss of generality)\b")
_SIZES = frozenset("dDpKMN")
_NOT_GRANTED = "This assumes what the problem does not grant."
_SETS_TO_ZERO = "This is then set to zero, which the problem does not grant."
_ASSUMES_THE_GOAL = "This assumes what is to be shown."


class Liberties:
    """`faults` has them by their entries. `rewritings` are definitions that turn out to be true steps."""

    def __init__(self, working: Working) -> None:
        self._working = working
        self._posed, self._names = working.posed, working.names
        self.rewritings: list[Step] = []
        self.faults: dict[Entry, Fault] = {}
        for entry in working.entries:
            if fault := self._fault_of(entry):
                self.faults[entry] = fault

    def all_faults(self) -> Iterator[Fault]:
        by_place = {fault.place and fault.place[:3]: fault for fault in reversed(self.faults.values())}
        yield from by_place.values()
        for claim in self._working.judgements:
            if not all(self._is_granted(guard, claim) for guard in claim.frame.guards):
                message = "This holds under a condition that the problem does not grant."
                yield self._fault("assumption", message, claim)
        understood = {self._working.wording(entry.place).passage for entry in self._working.entries}
        for wording in self._working.answer.own:
            if _ASSUMES.search(wording.passage.words) and wording.passage not in understood:
                passage = wording.passage
                yield Fault(
                    "assumption", _NOT_GRANTED, passage.content[0].place, passage.text, part=wording.part
                )

    def _fault_of(self, entry: Entry) -> Fault | None:
        match entry:
            case Declaration() if entry.is_stated and self._changes_a_type(entry):
                return self._fault(
                    "redefinition", f"This gives {entry.key.base} another type than the problem does.", entry
                )
            case Definition() if entry.is_formal and self._states_a_goal(
                Compare("=", entry.head, entry.value), entry
            ):
                return self._fault("circular", _ASSUMES_THE_GOAL, entry)
            case Definition() if (
                entry.step is None and self._is_posed(entry.head.key) and not self._follows(entry)
            ):
                return self._fault(
                    "redefinition", f"This gives the problem's {entry.head.key.base} another meaning.", entry
                )
            case Fact() if self._is_assumed(entry):
                return self._fault_of_assuming(entry)
            case Entry() if type(entry) is Entry and self._updates_a_name(entry):
                return self._fault("redefinition", "This gives a name of the problem another value.", entry)
        return None

    def _updates_a_name(self, update: Entry) -> bool:
        """Only steps after it can be affected. A = Aᵀ may be read as an update too."""
        claim = self._working.claim_of(update)
        if not claim or claim.sign.text == "=" or getattr(claim.left, "text", "") not in self._names:
            return False
        return any(later.serial > update.serial for later in self._working.judgements)

    def _is_assumed(self, fact: Fact) -> bool:
        """A premise in passing counts only if a step rests on it."""
        is_a_definition = (fact, True) in self._working.outline.listed
        if fact.basis is Basis.STATED or fact.is_displayed or fact.is_an_assumption or is_a_definition:
            return True
        return any(fact in found.outcome.rests_on for found in self._working.judgements.values())

    def _fault_of_assuming(self, fact: Fact) -> Fault | None:
        working, claim = self._working, self._working.claim_of(fact)
        judgement = next((found for own, found in working.judgements.items() if own.fact is fact), None)
        if judgement is None and any(own.place == fact.place for own in working.judgements):
            # Words such as "this vanishes" make a premise of an earlier step's derivative.
            is_used = any(fact in found.outcome.rests_on for found in working.judgements.values())
            is_granted = any(
                map(_is_stationary, (s for goal in working.goals.values() for s in working.given(goal)))
            )
            return self._fault("assumption", _SETS_TO_ZERO, fact) if is_used and not is_granted else None
        if judgement is None and self._states_a_goal(fact.formula, fact):
            is_announced = working.wording(fact.place).announces
            return None if is_announced else self._fault("circular", _ASSUMES_THE_GOAL, fact)
        if is_confirmed(judgement) or (judgement and judgement.result.is_flagged):
            return None
        earlier = (posed for posed in self._posed if isinstance(posed, Fact) and posed.serial < fact.serial)
        if any(posed.formula == fact.formula for posed in earlier) or (
            claim and self._names_a_square(fact, claim)
        ):
            return None
        if (claim and self._is_granted(fact.formula, claim)) or (
            not claim and self._are_its_own(fact.formula.names)
        ):
            return None
        return None if self._follows(fact) else self._fault("assumption", _NOT_GRANTED, fact)

    def _states_a_goal(self, formula: Form, entry: Entry) -> bool:
        claim = self._working.claim_of(entry)
        step = step_of(formula, claim.view.meanings, entry.serial) if claim else None
        return step is not None and any(target.states(step) for target in self._working.targets.values())

    def _are_its_own(self, names: frozenset[str]) -> bool:
        """A bound on a student's own name, or the range of an index, takes nothing from the problem."""
        own = names - self._names
        return bool(own) and (own == names or (own <= INDEX_LETTERS and names <= INDEX_LETTERS | _SIZES))

    def _is_granted(self, formula: Form, claim: Claim) -> bool:
        step = step_of(formula, claim.view.meanings, claim.serial)
        names = (
            frozenset[str]().union(*(side.in_full.names for side in step.sides)) if step else formula.names
        )
        if self._are_its_own(names):
            return True
        part = self._working.wording(claim.place).part
        goals = (posed for goal, posed in self._working.goals.items() if goal.part <= part or not part)
        return step is not None and any(
            _says_as_much(given, step) for goal in goals for given in self._working.given(goal)
        )

    def _names_a_square(self, fact: Fact, claim: Claim) -> bool:
        """That assumes nothing if the value is never negative."""
        bound = replace(claim, left=Number("0"), sign=Sign(r"\le"), around=())
        return fact in self._working.squares and is_confirmed(self._working.tried(bound))

    def _follows(self, entry: Entry) -> bool:
        """Whether it is confirmed from what stands before it."""
        working, claim = self._working, self._working.claim_of(entry)
        if isinstance(entry, Definition):
            same = (entry.head, entry.value)
            if any(
                isinstance(posed, Definition) and (posed.head, posed.value) == same for posed in self._posed
            ):
                return True
        judgement = working.tried(claim) if claim else None
        if not claim or not judgement or not is_confirmed(judgement):
            return False
        if {*map(gist, judgement.result.conditions)} - working.problem.conditions:
            return False
        if isinstance(entry, Definition):
            formula = Compare("=", entry.head, entry.value)
            step = step_of(formula, claim.view.meanings, claim.serial, claim)
            self.rewritings += [step] if step else []
        return True

    def _is_posed(self, key: Key) -> bool:
        """J₁ is free for the student to define if the problem defines J, but w₁ is a part of its w."""
        keys = [
            key_of(entry)
            for entry in self._posed
            if isinstance(entry, Definition) and entry.head.key.base == key.base
        ]
        if keys:
            return any((own.above, own.below) == (key.above, key.below) for own in keys)
        return key.base in self._names

    def _changes_a_type(self, declaration: Declaration) -> bool:
        mine = declaration.type
        posed = [
            e.type
            for e in self._posed
            if isinstance(e, Declaration) and e.key == declaration.key and e.is_stated
        ]
        return bool(posed) and not any(
            mine.shape in (None, theirs.shape)
            and mine.sizes in ((), theirs.sizes)
            and mine.is_whole <= theirs.is_whole
            and mine.is_square <= (theirs.is_square or len({*theirs.sizes}) == 1)
            and mine.is_random in (None, theirs.is_random)
            for theirs in posed
        )

    def _fault(self, kind: Kind, message: str, said: Entry | Claim) -> Fault:
        claim = said if isinstance(said, Claim) else self._working.claim_of(said)
        wording = self._working.wording(said.place)
        text = said.text if claim else wording.passage.text or said.text
        # A new meaning outlasts its part.
        fault = Fault(kind, message, said.place, text, part=0 if kind == "redefinition" else wording.part)
        step = step_of(said.formula, claim.view.meanings, 0) if claim and isinstance(said, Fact) else None
        likeness = repr((step.sign, step.gap(Freedom.ALGEBRA))) if step else ""
        return replace(fault, latex=latex_of(claim) if claim else "", likeness=likeness)


def _is_stationary(given: Step) -> bool:
    return isinstance(given.left.in_full, Differential) and given.sign == "=" and not given.right.form.names


def _says_as_much(given: Step, step: Step) -> bool:
    if given.sign == step.sign == "=":
        return are_proportional(given.gap(Freedom.BRACKETS), step.gap(Freedom.BRACKETS))
    return given.sign == step.sign and given.gap(Freedom.BRACKETS) == step.gap(Freedom.BRACKETS)
