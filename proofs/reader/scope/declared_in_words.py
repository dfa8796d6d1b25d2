"""Declarations in words, such as "a unit vector u"."""

import re
from dataclasses import replace

from proofs.reader.limits import Unread
from proofs.reader.prose import cues, phrases, turns
from proofs.reader.prose.cues import STATING, Mood
from proofs.reader.prose.descriptions import Description
from proofs.reader.prose.phrases import Sort
from proofs.reader.resolve.forms import (
    Key,
)
from proofs.reader.resolve.letters import PROBABILITY_LETTERS
from proofs.reader.scope.declaring import add_declared, declare
from proofs.reader.scope.defining import definition_of
from proofs.reader.scope.described import (
    formulas_described,
    lines_described,
)
from proofs.reader.scope.desk import Desk
from proofs.reader.scope.entries import Definition, Frame, Grip, Shape, Type, Worry
from proofs.reader.scope.renewing import end_its_law, is_used_since, renew, retire_definitions
from proofs.reader.scope.subjects import (
    SHAPES,
    Subject,
    as_function,
    subjects_of,
    type_described,
)

_STATES = (*STATING, Mood.CHOSEN, Mood.WHERE, Mood.SUCH_THAT, Mood.NAMED)
_OF_SETTINGS = (Sort.FUNCTION, Sort.SQUARE, Sort.MATRIX, Sort.VECTOR, Sort.RANDOM)
_HAS_COORDINATES = re.compile(r"multivariate|(?<!one )dimensional")


def declare_from_words(desk: Desk, description: Description, frame: Frame) -> None:
    clause = description.clause
    resolver = desk.resolver(description.subjects)
    subjects = [s for node in description.subjects for s in subjects_of(node, resolver, frame.ranges)]
    is_new = all(s.ref.key not in desk.context.seen and not frame.names & s.ref.names for s in subjects)
    is_introduced = description.is_predicate and clause.mood is Mood.LET and clause.relation is None
    is_general = bool(cues.GENERAL.search(description.words)) and clause.relation is None
    for subject in subjects if is_introduced or (is_general and description.is_predicate) else ():
        _introduce(desk, subject, description, is_general)
    doubt_the_rest(desk, description)
    if clause.mood is Mood.GOAL or Sort.FOREIGN in description.sorts:
        return
    try:
        new = type_described(description, resolver)
    except Unread:
        new = Type()
    is_declared = clause.mood in _STATES or _is_a_declaration(desk, description)
    is_stated = is_declared or not description.is_predicate
    for subject in subjects:
        key = as_function(subject.ref.key) if Sort.FUNCTION in description.sorts else subject.ref.key
        says_little = key.arity and not (Sort.FUNCTION in description.sorts or new.is_random)
        if key.arity and key.letter in PROBABILITY_LETTERS and phrases.OF_A_LAW.search(description.words):
            continue
        is_an_entry = new.shape is Shape.MATRIX and key.below > 1
        if description.sorts and subject.is_whole_name and not says_little and not is_an_entry:
            of_a_function = Type(
                Shape.NUMBER if new.parameters and Sort.ENTRYWISE not in description.sorts else None,
                is_random=new.is_random,
                parameters=new.parameters,
                is_differentiable=new.is_differentiable,
            )
            own = of_a_function if key.arity else replace(new, ranges=subject.spans)
            if description.sorts.isdisjoint(SHAPES) and _stays_an_array(desk, key, description):
                own = replace(own, shape=None)
            has_a_set = is_introduced and own.shape is not None
            declare(desk, clause, key, own, has_a_set=has_a_set, is_stated=is_declared)
    for subject in subjects if any(phrase.law for phrase in description.phrases) else ():
        end_its_law(desk, subject.ref)
    if not description.is_predicate and is_new and (frame.is_unclear or frame.is_vague):
        # A name that is brought in under a condition has no meaning without it.
        frame, is_stated = replace(frame, is_unclear=False, is_vague=False), False
    for formula, subject in formulas_described(description, subjects, resolver):
        if fact := add_declared(
            desk, clause, formula, replace(frame, ranges=subject.ranges), is_stated=is_stated
        ):
            fact.is_a_setting = not description.sorts.isdisjoint(_OF_SETTINGS)
    for formula, subject in formulas_described(description, subjects, resolver, presumed=True):
        if all(fact.formula != formula for fact in desk.context.facts_about(subject.ref.key.base)):
            add_declared(desk, clause, formula, replace(frame, ranges=subject.ranges), is_stated=False)
    for line, value in lines_described(description, subjects, resolver):
        own_frame = replace(frame, ranges=line.ranges)
        desk.add(definition_of(desk, clause, line.ref, value, own_frame, is_stated=is_stated))
        desk.context.see([line.ref.key])


def _stays_an_array(desk: Desk, key: Key, description: Description) -> bool:
    """A "random variable" or a "constant" is a number only if nothing shows it to be more."""
    old = desk.context.meanings.declaration(key)
    if key.is_bold or _HAS_COORDINATES.search(description.words):
        return True
    if old is None or old.type.shape not in (Shape.VECTOR, Shape.MATRIX):
        return False
    return old.sentence == desk.number or description.clause.mood is not Mood.LET


def _is_a_declaration(desk: Desk, description: Description) -> bool:
    """A plain sentence that describes a name before any step has used it. Later it may be a finding."""
    names, context = desk.names_in(*description.subjects), desk.context
    is_defined = any(
        isinstance(meaning, Definition) for name in names for meaning in context.meanings.of(name)
    )
    is_plain = description.clause.mood in (Mood.PLAIN, Mood.DESCRIBED) and cues.is_english(
        desk.sentence.words
    )
    return is_plain and not is_defined and names.isdisjoint(context.last_use)


def _introduce(desk: Desk, subject: Subject, description: Description, is_general: bool) -> None:
    """After "Let x be ...", x may be another thing than before, if it has been put to use."""
    context = desk.context
    for key in {subject.ref.key, as_function(subject.ref.key)}:
        if subject.is_whole_name and retire_definitions(desk, key):
            renew(desk, key, Grip.FADED)
    base = subject.ref.key.base
    is_anew = is_general or (not description.is_complete and turns.CHANGES.match(desk.sentence.words))
    for fact in [*context.facts_about(base), *context.steps_about(base)]:
        is_settled = fact.is_comment and not is_used_since(desk, fact)
        if fact.sentence != desk.number and not is_settled and (is_anew or is_used_since(desk, fact)):
            context.loosen(fact, Grip.FADED if is_anew else Grip.LAPSED)


def doubt_the_rest(desk: Desk, description: Description) -> None:
    """Doubt the names of which it says more than was understood."""
    resolver = desk.resolver(description.subjects)
    subjects = [subject for node in description.subjects for subject in subjects_of(node, resolver, {})]
    names = frozenset(subject.ref.key.base for subject in subjects) or desk.names_in(*description.subjects)
    maths, words = description.clause.maths, description.words
    if Sort.FOREIGN in description.sorts:
        desk.doubt(names, Worry.UNREAL, maths)
    elif phrases.DEPENDS.search(words) or (
        Sort.FUNCTION in description.sorts and description.clause.relation is None
    ):
        desk.doubt(names, Worry.DEPENDENT if phrases.DEPENDS.search(words) else Worry.NAMED, maths)
    has_no_formula = any(subject.ref.arguments for subject in subjects) or not subjects
    is_mutual = any(phrase.is_mutual for phrase in description.phrases) and len(subjects) < 2
    if not description.is_complete or ((has_no_formula or is_mutual) and description.phrases):
        is_restricting = bool(phrases.RESTRICTING.search(words) or cues.DENIALS.search(words))
        unread = words if description.unread is None or has_no_formula else description.unread
        is_alone = is_mutual and not any(subject.ref.indices for subject in subjects)
        is_faint = not (phrases.RESTRICTING.search(unread) or cues.DENIALS.search(unread) or is_alone)
        if words.startswith("the ") and any(phrase.formulas for phrase in description.phrases):
            is_restricting = True
            is_faint &= unread.split()[-1:] == ["·"]  # more words may single it out
        desk.doubt(names, Worry.RESTRICTED if is_restricting else Worry.NAMED, maths, is_faint=is_faint)
    if cues.MAY_DIFFER.search(words):
        for fact in (fact for name in names for fact in desk.context.facts_about(name)):
            desk.context.loosen(fact, Grip.LAPSED if fact.sentence != desk.number else Grip.FIRM)
