"""One sentence after another, into the context and the outline."""

import re
from contextlib import suppress
from dataclasses import replace

from proofs.reader.limits import Unread
from proofs.reader.prose import cues, turns
from proofs.reader.prose.clauses import Clause, clauses_of, opening_mood
from proofs.reader.prose.compounds import cites_an_assumption, function_in, with_compounds
from proofs.reader.prose.cues import CONCLUDING, STATING, Mood
from proofs.reader.prose.descriptions import Description, descriptions_in, subjects_in
from proofs.reader.prose.equations import with_equations
from proofs.reader.prose.named_sets import recast_sets
from proofs.reader.prose.sentences import Sentence
from proofs.reader.prose.small_talk import is_small_talk
from proofs.reader.resolve.forms import free_indices
from proofs.reader.scope import conventions, retractions, reusing, wariness
from proofs.reader.scope.appeals import appeal_to_independence
from proofs.reader.scope.claims import Link, Setting
from proofs.reader.scope.context import Context
from proofs.reader.scope.declared_by_signs import declare_from_relation
from proofs.reader.scope.declared_in_words import declare_from_words, doubt_the_rest
from proofs.reader.scope.desk import Desk
from proofs.reader.scope.distributions import (
    gives_a_law,
    note_a_density,
    note_named_laws,
    note_the_last_density,
    note_the_law_of_a_value,
    with_tildes,
)
from proofs.reader.scope.entries import Basis, Doubt, Fact, Frame, Grip, Worry
from proofs.reader.scope.facts import fact_of
from proofs.reader.scope.frames import conditions_by_clause, frame_of, is_a_condition
from proofs.reader.scope.objectives import let_the_objective_pass, note_an_expression
from proofs.reader.scope.outline import Claim, Outline, Role
from proofs.reader.scope.properties import note_properties
from proofs.reader.scope.qualifiers import (
    as_meant,
    has_a_condition_in_words,
    only_related,
    with_introductions,
    with_restrictions,
)
from proofs.reader.scope.renewing import contraries_of
from proofs.reader.scope.roles import Chain, record_link
from proofs.reader.scope.solving import let_slopes_pass
from proofs.reader.source.tree import Formula, Kind
from proofs.reader.syntax.nodes import Missing, Name, Node, Words

_DIRECTIVES = ("skip", "claim", "given")
_IN_LAW = (*map(Name, ("d", "D", r"\mathcal{D}", r"\mathcal{L}", r"\text{d}")), Words("law"))  # above an =
_OPENS_A_CASE = re.compile(r"(^|, )(if|when) (?!we |you )")
_AFTERTHOUGHT_SENTENCES = 2


class Recorder:
    """`deferred` has the theorems and goals whose proofs are still being read."""

    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.context = Context()
        self.problem = 0
        self.deferred: list[Claim] = []
        self.directive = ""
        self._number = 0
        self._chain: Chain | None = None  # the latest in a display
        self._subjects: tuple[Node, ...] = ()
        self._function: Node | None = None  # the latest to be declared
        self._recast_sets: set[str] = set()
        self._recent: list[tuple[int, Claim]] = []
        self._passing: list[Fact] = []  # the conditions of the last sentence, which may reach into this one
        self._announced: Mood | None = None  # as by "We set this to zero."
        self._is_carried = self._follows_talk = False
        self._setting = Setting()
        self._directed: tuple[Formula | None, str] = None, ""

    def record(self, sentence: Sentence, carried: Mood | None = None, *, heads: Kind | None = None) -> None:
        """`heads` is the kind of division whose title the sentence is."""
        self._number += 1
        self._function = function_in(sentence) or self._function
        is_an_assumption = self.context.kinds[-1] is Kind.ASSUMPTION or opening_mood(sentence) is Mood.ASSUME
        leans_on_one, sentence = (
            cites_an_assumption(sentence),
            with_compounds(with_equations(sentence), self._function, is_an_assumption=is_an_assumption),
        )
        desk = Desk(self.context, self.outline, sentence, self._number, self.problem)
        if leans_on_one:  # it may be one that has ended
            desk.doubt(frozenset())
        if sentence.is_comment and opening_mood(sentence) is None:
            if sentence.words == "forget":
                retractions.forget(desk)
            self.directive = sentence.words if sentence.words in _DIRECTIVES else self.directive
            return
        clauses = self._without_the_skipped(clauses_of(sentence, carried or self._announced))
        is_announcing = not any(c.relation for c in clauses) and cues.SETS_TO_ZERO.search(sentence.words)
        self._is_carried = carried is not None
        self._announced = Mood.SET_TO_ZERO if is_announcing else None
        self._recast_sets |= recast_sets(sentence)
        descriptions = descriptions_in(sentence, clauses, self._subjects, self._recast_sets)
        if not cues.GOES_ON.match(sentence.words) and not sentence.is_comment and sentence.words.strip("§ "):
            self._let_conditions_pass()
        is_a_convention = conventions.note_conventions(desk, clauses)
        reusing.note_reuse(desk, clauses, is_a_heading=heads is Kind.SECTION)
        general = retractions.note_retractions(desk, clauses)
        wariness.note_nouns(desk, descriptions)
        wariness.note_singled_indices(desk, clauses)
        if not is_a_convention:
            wariness.note_doubts(
                desk, clauses, descriptions, is_a_heading=heads in (Kind.SECTION, Kind.PROBLEM)
            )
        self._setting = Setting(
            states=heads in (Kind.CASE, Kind.ITEM) or self.context.kinds[-1] is Kind.ASSUMPTION,
            checks_inline=self.outline.checks_inline or bool(cues.STARTS_A_CLAIM.match(sentence.words)),
            is_conditioned=has_a_condition_in_words(clauses, sentence),
            general=general,
        )
        note_the_last_density(desk, clauses)
        self._record_clauses(desk, clauses, [] if is_a_convention else descriptions)
        note_a_density(desk, clauses)
        let_slopes_pass(desk)
        let_the_objective_pass(desk)
        self._subjects = tuple(name for c in clauses for name in subjects_in(c.maths.node)) or self._subjects
        self._finish(desk)

    def _without_the_skipped(self, clauses: list[Clause]) -> list[Clause]:
        display = next((clause.maths.formula for clause in clauses if clause.maths.is_displayed), None)
        if display and self.directive:
            self._directed, self.directive = (display, self.directive), ""
            self.outline.skipped += [display.place] if self._directed[1] == "skip" else []
        return [clause for clause in clauses if (clause.maths.formula, "skip") != self._directed]

    def _let_conditions_pass(self) -> None:
        for fact in self._passing:
            self.context.loosen(fact, Grip.FADED)
            for meaning in [m for name in fact.names for m in self.context.meanings.of(name)]:
                if getattr(meaning, "step", None) is fact:
                    self.context.loosen(meaning, Grip.FADED)
        self._passing = []

    def _record_clauses(self, desk: Desk, clauses: list[Clause], descriptions: list[Description]) -> None:
        clauses = [
            as_meant(desk, clause, after)
            for clause, after in zip(clauses, [*clauses[1:], None], strict=False)
        ]
        clauses = with_tildes(with_introductions(desk, clauses))
        named_laws = note_named_laws(desk, clauses)
        clauses = [clause for clause in clauses if clause not in named_laws]
        descriptions = [_with_clause(description, clauses) for description in descriptions]
        conditions = [
            c
            for c, last in zip(clauses, [None, *clauses], strict=False)
            if is_a_condition(c, last, descriptions)
        ]
        laws = [clause for clause in conditions if gives_a_law(clause, descriptions)]
        conditions = [clause for clause in conditions if [clause] != laws]  # one law serves as a premise
        served = conditions_by_clause(clauses, conditions)
        frames = {clause: frame_of(own, descriptions, desk) for clause, own in served.items()}
        declared = {
            c for c in frames if c.relation and not c.continues and declare_from_relation(desk, c, frames[c])
        }
        for description in descriptions:
            if description.clause not in conditions:
                declare_from_words(desk, description, frames.get(description.clause, Frame()))
            else:
                doubt_the_rest(desk, description)
        self._passing += [said for said in desk.said if isinstance(said, Fact) and len(laws) == 1]
        self._passing += [*appeal_to_independence(desk, clauses), *note_properties(desk, clauses)]
        relations = [clause for clause in frames if clause.relation and clause not in declared]
        for clause in (clause for clause in frames if clause not in relations and clause not in declared):
            with suppress(Unread, RecursionError):
                desk.witness(value := desk.resolver([clause.maths.node]).value(clause.maths.node))
                note_an_expression(desk, clause.maths, value)
        chains = self._chains(clauses, relations)
        # What explains a relation is known before it, wherever in the sentence it stands.
        related, supposed = only_related(clauses), list[Claim]()
        for clause in sorted(relations, key=lambda c: chains[c][2] or _is_explained(c, relations)):
            chain, left, _ = chains[clause]
            own = frame_of(served[clause], descriptions, desk) if served[clause] else Frame()
            known = len(self._setting.made)
            self._record_relation(desk, clause, own, chain, left, relations)
            note_the_law_of_a_value(desk, clause)
            supposed += self._setting.made[known:] if clause in related else []
        if any(claim.role is not Role.STEP for claim in supposed) or len(related) == 1:
            self._passing += [fact for claim in supposed for fact in (claim.fact, claim.summary) if fact]
        self._keep_conditions(desk, conditions, descriptions, has_served=bool(relations or declared))

    def _chains(
        self, clauses: list[Clause], relations: list[Clause]
    ) -> dict[Clause, tuple[Chain, Node, bool]]:
        """For each relation its chain, its first side, and whether that chain is a main clause."""
        found: dict[Clause, tuple[Chain, Node, bool]] = {}
        is_main = True
        has_a_main = is_in_a_note = False  # in this row, as "a = b because c = d implies e = f" has
        for clause, last in zip(clauses, [None, *clauses], strict=False):
            if clause not in relations or clause.relation is None:
                continue
            first, *rest = clause.relation.sides
            follows_a_term = last is not None and last.relation is None and last.is_main
            if last and last.maths.is_displayed and last.before.rpartition("¶")[2].strip():
                follows_a_term = False  # it stands in a note
            if clause.continues and follows_a_term and last and not clause.before.strip("¶ "):
                first = last.maths.node
            if not isinstance(first, Missing):
                chain, own_is_main = Chain([first]), clause.is_main
            elif self._chain and not (follows_a_term and last and not last.maths.is_displayed):
                chain, first, own_is_main = self._chain, self._chain.sides[-1], is_main
            else:
                chain, own_is_main = Chain([first]), True
            chain.sides += rest
            found[clause] = chain, first, own_is_main
            if "¶" in clause.before or not clause.maths.is_displayed:
                has_a_main = is_in_a_note = False
            is_in_a_note |= has_a_main and not clause.is_main
            has_a_main |= clause.is_main
            if clause.maths.is_displayed and (clause.is_main or "¶" in clause.before) and not is_in_a_note:
                self._chain, is_main = chain, own_is_main
        return found

    def _record_relation(
        self, desk: Desk, clause: Clause, frame: Frame, chain: Chain, left: Node, relations: list[Clause]
    ) -> None:
        relation, setting = clause.relation, self._setting
        assert relation is not None
        later = [
            other
            for other in relations[relations.index(clause) + 1 :]
            if other.is_main and not other.continues
        ]
        directive = self._directed[1] if self._directed[0] is clause.maths.formula else ""
        setting.is_claimed, setting.is_given = directive == "claim", directive == "given"
        is_followed = bool(later) and later[0].mood in (Mood.IMPLIED, Mood.EQUIVALENT)
        setting.is_an_antecedent = (
            is_followed and clause.mood not in (*CONCLUDING, Mood.GOAL) and len(chain.sides) == 2
        )
        kinds = self.context.kinds
        is_a_theorem = Kind.THEOREM in kinds and Kind.PROOF not in kinds[kinds.index(Kind.THEOREM) :]
        setting.is_deferred = is_a_theorem or clause.mood is Mood.GOAL
        earlier = setting.made[-1] if setting.made else None
        if clause.mood is Mood.EQUIVALENT and earlier and earlier.fact and not earlier.before:
            setting.equivalent = earlier.fact.formula
        frame = with_restrictions(desk, clause, frame, relations)
        for sign, right in zip(relation.signs, relation.sides[1:], strict=True):
            known = len(setting.made)
            if any(note in _IN_LAW for note in sign.note):
                sign = replace(sign, text=r"\sim")
            record_link(desk, Link(clause, frame, left, sign, right), chain, setting)
            for claim in setting.made[known:]:
                is_deferred = setting.is_deferred and claim.role is Role.STEP
                (self.deferred if is_deferred else self.outline.claims).append(claim)
            left = right

    def _keep_conditions(
        self, desk: Desk, conditions: list[Clause], descriptions: list[Description], *, has_served: bool
    ) -> None:
        """A condition may reach past its sentence, and the types that it gives usually do."""
        frame = frame_of(conditions, descriptions, desk)
        for variable in frame.variables:
            for fact in (
                self.context.facts_about(variable.key.base) if variable.key.base in frame.renewed else ()
            ):
                if fact.sentence != desk.number and not self._is_stating(desk):
                    self.context.loosen(fact, Grip.LAPSED)
            if variable.type.shape and not self.context.meanings.declaration(variable.key):
                desk.add(replace(variable, is_stated=False))
        if self._is_stating(desk) and has_served:
            return
        if frame.is_unclear:
            desk.doubt(desk.names_in(*(clause.maths.node for clause in conditions)))
        for guard in frame.guards:
            if not guard.names <= free_indices(guard) | frame.ranges.keys() | frame.indices:
                fact = fact_of(desk, conditions[0], guard, Frame(frame.ranges), Basis.STATED)
                is_one_of_two = any(contrary in frame.guards for contrary in contraries_of(guard))
                fact.grip = Grip.FADED if is_one_of_two else Grip.LAPSED
                desk.add(fact)
                desk.witness(guard, frame)
                self._passing += [fact] if has_served or not is_small_talk(desk.sentence.words) else []

    def _is_stating(self, desk: Desk) -> bool:
        return opening_mood(desk.sentence) in STATING and not self._setting.made

    def _finish(self, desk: Desk) -> None:
        """What is said just after a step may be a condition of it."""
        made = self._setting.made
        if self._setting.is_conditioned or turns.OTHERWISE.search(desk.sentence.words):
            self._passing += [
                fact for claim in made for fact in (claim.fact, claim.summary) if fact and fact.is_a_step
            ]
        if self._setting.is_conditioned and _OPENS_A_CASE.search(desk.sentence.words):
            self._passing += [
                c.fact for c in made if c.fact and not c.is_displayed and c.role is Role.RECALLED
            ]
        is_for_a_while = opening_mood(desk.sentence) is None or turns.FOR_A_WHILE.search(desk.sentence.words)
        is_talk = any(isinstance(said, Doubt) and said.worry is Worry.TALK for said in desk.said)
        for fact in (said for said in desk.said if isinstance(said, Fact)):
            fact.talk_since = is_talk + self._follows_talk
        self._follows_talk = is_talk
        if is_for_a_while and not desk.sentence.is_comment and not self._setting.states:
            # "Most books assume ..." and "For this line only, let ..." may not be meant for what follows.
            for said in desk.said:
                if isinstance(said, Fact) and said.is_an_assumption and not self._is_carried:
                    said.loosen(Grip.LAPSED)
        self._recent = [
            (n, claim) for n, claim in self._recent if self._number - n <= _AFTERTHOUGHT_SENTENCES
        ]
        has_steps = any(claim.role is Role.STEP and claim.is_displayed for claim in made)
        if opening_mood(desk.sentence) is not None or has_steps:
            self._recent = []
        remarks = [said for said in desk.said if isinstance(said, Doubt) or said.basis is not Basis.STEP]
        for _, claim in self._recent:
            claim.afterthoughts += remarks
        for position, claim in enumerate(made):
            later = [other.fact for other in made[position + 1 :] if other.fact and other.before is None]
            claim.afterthoughts += [fact for fact in later if fact.solved or fact.is_special]
            claim.afterthoughts += [
                said for said in remarks if said.serial > claim.serial and said is not claim.fact
            ]
        self._recent += [(self._number, claim) for claim in made if claim.role is Role.STEP][-20:]


def _is_explained(clause: Clause, relations: list[Clause]) -> bool:
    """As the first relation is in "we write it as L = A + B, where A = ..."."""
    later = relations[relations.index(clause) + 1 :]
    return clause.mood is Mood.RECALLED and any(other.mood is Mood.WHERE for other in later[:1])


def _with_clause(description: Description, clauses: list[Clause]) -> Description:
    same = (clause for clause in clauses if clause.maths is description.clause.maths)
    return replace(description, clause=next(same, description.clause))
