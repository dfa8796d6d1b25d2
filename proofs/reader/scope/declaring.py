"""Declarations: from `x ∈ S`, `f : A → B`, `x > 0` after Let, and from words."""

import re
from contextlib import suppress
from dataclasses import replace

from proofs.reader.limits import Unread
from proofs.reader.prose import cues, phrases, turns
from proofs.reader.prose.clauses import Clause
from proofs.reader.prose.compounds import CONDITIONED
from proofs.reader.prose.cues import STATING, Mood
from proofs.reader.prose.descriptions import Description
from proofs.reader.prose.phrases import Sort
from proofs.reader.resolve.forms import (
    Compare,
    Distributed,
    Domain,
    Form,
    Key,
    Member,
    Ref,
    Span,
    Transpose,
    Within,
    number,
    plain,
    replaced,
    shifted,
    times,
)
from proofs.reader.resolve.laws import law_in
from proofs.reader.resolve.letters import NOISES, PROBABILITY_LETTERS
from proofs.reader.resolve.marks import INDEPENDENT_DATA
from proofs.reader.resolve.sets import domain_of, is_vaguely_positive, split_at_crosses
from proofs.reader.scope.conventions import note_a_mark
from proofs.reader.scope.defining import definition_of
from proofs.reader.scope.described import (
    factorised,
    formulas_described,
    independent,
    lines_described,
    of_a_law,
    subgradients,
)
from proofs.reader.scope.desk import Desk
from proofs.reader.scope.entries import Basis, Declaration, Definition, Fact, Frame, Grip, Shape, Type, Worry
from proofs.reader.scope.facts import add_fact
from proofs.reader.scope.renewing import end_its_law, is_used_since, renew, retire_definitions
from proofs.reader.scope.subjects import (
    SHAPES,
    Subject,
    as_function,
    disagree,
    merged,
    subjects_of,
    type_described,
    type_of_members,
)
from proofs.reader.syntax import to_latex
from proofs.reader.syntax.nodes import (
    DOTS,
    Addition,
    Call,
    Foreign,
    Given,
    Group,
    Listing,
    Name,
    Node,
    Number,
    Product,
    Relation,
)

_TAKES_UP = (Mood.LET, Mood.CHOSEN, Mood.DEFINE)
_STATES = (*STATING, Mood.CHOSEN, Mood.WHERE, Mood.SUCH_THAT, Mood.NAMED)
_OF_SETTINGS = (Sort.FUNCTION, Sort.SQUARE, Sort.MATRIX, Sort.VECTOR, Sort.RANDOM)
_OF_GEOMETRY = re.compile("ortho|perpendicular|project|uncorrelated|space")
_HAS_COORDINATES = re.compile(r"multivariate|(?<!one )dimensional")
_EITHER_SIGN = Addition((r"\pm",), (Number("1"),))
_ORDER = ("<", r"\le", ">", r"\ge")


def declare(
    desk: Desk, clause: Clause, key: Key, new: Type, *, has_a_set: bool, is_stated: bool = True
) -> None:
    """After Let, a name that is given a set starts afresh. Elsewhere what is said adds to what was known."""
    context = desk.context
    old = context.meanings.declaration(key)
    if (
        old
        and old.is_comment
        and not desk.sentence.is_comment
        and old.serial > context.last_use.get(key.base, -1)
    ):
        return
    is_in_this_sentence = old is not None and old.sentence == desk.number
    takes_up = clause.leading in _TAKES_UP and clause.mood is not Mood.WHERE
    starts_afresh = has_a_set and takes_up and not is_in_this_sentence
    if old and old.is_stated and not is_stated and disagree(old.type, new):
        return
    if starts_afresh or (old and disagree(old.type, new)):
        was_defined = retire_definitions(desk, key)
        _replace_parts(desk, key, new)
        if (old and old.is_stated) or was_defined:
            renew(desk, key)
        elif key.base in context.last_use or key.below:
            renew(desk, key, Grip.LAPSED)
        if old and old.type.is_random and new.is_random is None:
            new = replace(new, is_random=True)
            desk.doubt(frozenset([key.base]))
    elif old:
        new, is_stated = merged(old.type, new), is_stated or old.is_stated
    if old:
        context.loosen(old, Grip.ENDED)
    if new.is_whole and not takes_up:
        _doubt_its_makings(desk, key)
    parts = [*new.sizes, *filter(None, new.ranges), *new.parameters]
    names = frozenset([key.base]).union(*(part.names for part in parts))
    fields = desk.about(clause.maths)
    desk.add(Declaration(**fields, names=names, key=key, type=new, is_stated=is_stated))
    context.see([key] if has_a_set else [])


def _doubt_its_makings(desk: Desk, key: Key) -> None:
    """After "Let t = b", to say that t is whole is to say so of b."""
    for definition in desk.context.meanings.definitions(key):
        if definition.sentence != desk.number:
            desk.doubt(definition.names - {key.base})


def _replace_parts(desk: Desk, key: Key, new: Type) -> None:
    """Once x is a vector or a family, an earlier x_1 or x_i is written like one of its parts."""
    if not key.below and new.shape in (None, Shape.NUMBER):
        return
    numbered = [Key(f"{key.base}_{{{digit}}}") for digit in range(0 if key.below else 1, 10)]
    for part in [*numbered, replace(key, below=key.below + 1)]:
        old = desk.context.meanings.declaration(part)
        if old and old.sentence != desk.number and (part.is_plain or old.type.shape is Shape.NUMBER):
            desk.context.loosen(old, Grip.ENDED)
            renew(desk, part)


def _is_stated(desk: Desk, clause: Clause) -> bool:
    """In a language that is not read, the words around a declaration may say anything."""
    return clause.mood in STATING or (not clause.is_denied and cues.is_english(desk.sentence.words))


def declare_from_relation(desk: Desk, clause: Clause, frame: Frame) -> bool:
    """True if the relation is no more than a declaration."""
    relation = clause.relation
    assert relation is not None
    signs = [sign.text for sign in relation.signs]
    if signs[0] == r"\in" and len(signs) == 1:
        return _membership(desk, clause, frame, *relation.sides)
    if signs[0] == r"\in" and len(signs) == 2 and signs[1].startswith(r"\subset"):
        desk.doubt(desk.names_in(relation.sides[0]), maths=clause.maths)
        return _membership(desk, clause, frame, relation.sides[0], relation.sides[2])
    if signs == ["=", r"\in"] and isinstance(relation.sides[0], Name):
        with suppress(Unread):
            space = domain_of(relation.sides[2], desk.resolver([relation]))
            if space and space.sizes and not space.has_bounds:
                _membership(desk, clause, frame, relation.sides[0], relation.sides[2])
    if signs == ["="] and relation.sides[1] == _EITHER_SIGN and not clause.maths.is_displayed:
        return _membership(desk, clause, frame, relation.sides[0], Group("{}", _EITHER_SIGN))
    if DOTS in relation.sides[1:-1] and _ordered(desk, clause, frame, relation):
        return True
    if signs[0].startswith(r"\subset") and len(signs) == 1 and clause.mood in STATING:
        with suppress(Unread):
            space = domain_of(relation.sides[1], desk.resolver([relation]))
            return space is not None and not space.has_bounds and isinstance(relation.sides[0], Name)
    if signs == [":", r"\to"]:
        return _function(desk, clause, frame, relation)
    subjects = subjects_of(relation.sides[0], desk.resolver([relation]), frame.ranges)
    if signs == [r"\perp"] and not clause.is_denied:
        _perpendicular(desk, clause, frame, relation)
    if signs == [r"\sim"]:
        _drawn_given(desk, clause, frame, relation)
    if signs[0] == r"\sim":
        _drawn(desk, clause, frame, relation, subjects)
        return len(signs) == 1
    if clause.mood is Mood.LET and {*signs} <= {*_ORDER}:
        for side in relation.sides[:1] if subjects and len(signs) == 1 else relation.sides:
            _bounded(desk, clause, subjects_of(side, desk.resolver([relation]), frame.ranges))
    return False


def _drawn(desk: Desk, clause: Clause, frame: Frame, relation: Relation, subjects: list[Subject]) -> None:
    """X ~ N(0, 1), whose law is a premise."""
    said = []
    with suppress(Unread):
        is_usual = not clause.is_denied and not phrases.OTHER_VALUES.search(desk.sentence.words)
        if is_usual and (law := law_in(relation.sides[1], desk.resolver([relation]))):
            said = of_a_law(subjects, *law)
    laws = {formula for formula, _ in said if isinstance(formula, Distributed)}
    for subject in subjects:
        key = subject.ref.key
        is_anew = clause.mood is Mood.LET and subject.is_whole_name
        if is_anew and not _is_defined_here(desk, key) and retire_definitions(desk, key):
            renew(desk, key)
        declare(
            desk, clause, key, Type(is_random=True, ranges=subject.spans), has_a_set=False, is_stated=False
        )
        is_repeated = any(fact.formula in laws for fact in desk.context.facts_about(key.base))
        if is_anew or not is_repeated:
            end_its_law(desk, subject.ref)
    notes = " ".join(to_latex(note) for note in relation.signs[0].note).replace(".", "")
    if re.search(r"\b(iid|ind|indep)\b", notes):
        note_a_mark(desk, INDEPENDENT_DATA)
    words = f"{notes} {desk.sentence.words}"
    said += independent(subjects, "iid") if "iid" in words else ()
    is_listed = len(subjects) > 1 and re.fullmatch(r"(be|are) independent( \.)?", clause.after)
    if is_listed or re.search(r"^(are|be) (drawn )?independent", clause.before):
        said += independent(subjects, "independent")
    for formula, subject in () if CONDITIONED.search(desk.sentence.words) else said:
        if fact := _add(desk, clause, formula, replace(frame, ranges=subject.ranges), is_stated=False):
            fact.is_a_setting = True
    desk.doubt(desk.names_in(relation), maths=clause.maths, is_faint=bool(laws))


def _is_defined_here(desk: Desk, key: Key) -> bool:
    return any(definition.sentence == desk.number for definition in desk.context.meanings.definitions(key))


def _drawn_given(desk: Desk, clause: Clause, frame: Frame, relation: Relation) -> None:
    """y | θ ~ Bin(n, θ), if the law has all that it is given."""
    left, resolver = relation.sides[0], desk.resolver([relation])
    if not isinstance(left, Given) or left.separator != "|" or clause.is_denied:
        return
    with suppress(Unread):
        subjects, law = subjects_of(left.left, resolver, frame.ranges), law_in(relation.sides[1], resolver)
        if len(subjects) == 1 and law and not phrases.OTHER_VALUES.search(desk.sentence.words):
            said = Distributed(subjects[0].ref, *law, is_conditional=True)
            if desk.names_in(left.right) <= said.names:
                _add(desk, clause, said, replace(frame, ranges=subjects[0].ranges), is_stated=False)


def _perpendicular(desk: Desk, clause: Clause, frame: Frame, relation: Relation) -> None:
    """x ⊥ y | z, of the variables of densities; X ⊥ Y, of random variables; u ⊥ v, of vectors."""
    (first, second), resolver = relation.sides, desk.resolver([relation])
    second, given = (second.left, (second.right,)) if isinstance(second, Given) else (second, ())
    subjects = [subject for side in (first, second) for subject in subjects_of(side, resolver, {})]
    for formula, _ in factorised(subjects, given, resolver) if len(subjects) == 2 else ():
        _add(desk, clause, formula, frame, is_stated=False)
    are_vectors = all(subject.ref.key.letter in "uvwabr" and not subject.ref.parts for subject in subjects)
    if are_vectors and len(subjects) == 2 and not given and not resolver.usage.conditioned:
        product = times(Transpose(subjects[0].ref), subjects[1].ref)
        _add(desk, clause, Compare("=", product, number(0)), frame, is_stated=False)
    are_random = all(subject.ref.key.letter in (*"XYZ", *NOISES) for subject in subjects)
    is_qualified = given or any(words.search(desk.sentence.words) for words in (_OF_GEOMETRY, CONDITIONED))
    if are_random and len(subjects) == 2 and not is_qualified:
        for formula, _ in independent(subjects, "independent"):
            _add(desk, clause, formula, frame, is_stated=False)


def _ordered(desk: Desk, clause: Clause, frame: Frame, relation: Relation) -> bool:
    """a_1 ≥ ... ≥ a_n > 0 orders a family, and bounds all of it. False if that is a claim."""
    stop = relation.sides.index(DOTS) + 2
    resolver, signs = desk.resolver([relation]), [sign.text for sign in relation.signs]
    subjects = subjects_of(Listing(relation.sides[:stop]), resolver, frame.ranges)
    is_one_way = {*signs} <= {"<", r"\le"} or {*signs} <= {">", r"\ge"}
    if len(subjects) != 1 or not is_one_way or len(signs) > stop or clause.maths.is_displayed:
        return False
    member, (letter, span) = subjects[0].ref, [*subjects[0].ranges.items()][-1]
    if clause.is_denied or span.high is None or not all(isinstance(s, Number) for s in relation.sides[stop:]):
        return False
    declare(desk, clause, member.key, Type(Shape.NUMBER, ranges=subjects[0].spans), has_a_set=False)
    following = replaced(member, {plain(letter): shifted(plain(letter), 1)})
    all_but_the_last = {**frame.ranges, letter: Span(span.low, shifted(span.high, -1))}
    _add(desk, clause, Compare(signs[0], member, following), replace(frame, ranges=all_but_the_last))
    for bound in relation.sides[stop:]:
        formula = Compare(signs[-1], member, resolver.value(bound))
        _add(desk, clause, formula, replace(frame, ranges=subjects[0].ranges))
    return True


def _bounded(desk: Desk, clause: Clause, subjects: list[Subject]) -> None:
    """`Let x > 0` declares a real number, unless x is known. Then it only adds the bound."""
    meanings = desk.context.meanings
    for subject in subjects:
        key = subject.ref.key
        is_a_part = key.below and meanings.declaration(replace(key, below=key.below - 1))
        old = meanings.declaration(key)
        if not subject.is_whole_name or (is_a_part and meanings.is_array(key.base)):
            continue
        if retire_definitions(desk, key):
            renew(desk, key)
        if old is None or old.type.shape is None:
            declare(desk, clause, key, Type(Shape.NUMBER, ranges=subject.spans), has_a_set=False)
            desk.context.see([key])
        for fact in desk.context.facts_about(key.base) if old else ():
            if fact.names == {key.base} and is_used_since(desk, fact) and not fact.is_comment:
                desk.context.loosen(fact, Grip.LAPSED)


def _membership(desk: Desk, clause: Clause, frame: Frame, left: Node, right: Node) -> bool:
    if isinstance(left, Group) and isinstance(left.inner, Listing):
        pairs = [*zip(left.inner.items, split_at_crosses(right), strict=False)]
        if len(pairs) == len(left.inner.items):
            declared = [_membership(desk, clause, frame, *pair) for pair in pairs]
            return all(declared)
    resolver = desk.resolver([left, right])
    subjects = subjects_of(left, resolver, frame.ranges)
    try:
        domain = domain_of(right, resolver)
    except Unread:
        domain = None
    if not subjects or clause.is_denied:
        return False
    if domain is None:
        _unknown_set(desk, clause, frame, subjects, right)
        return True
    for subject in subjects:
        if subject.is_whole_name and not _is_a_component(desk, subject, domain):
            new = replace(type_of_members(domain), ranges=subject.spans)
            if frame.guards or clause.mood in (*cues.CONCLUDING, Mood.GOAL, Mood.RECALLED):
                new = replace(new, is_whole=False, is_count=False)
            declare(desk, clause, subject.ref.key, new, has_a_set=True, is_stated=_is_stated(desk, clause))
            if not domain.has_bounds:
                continue
        elif clause.mood is Mood.LET and not domain.has_bounds:
            renew(desk, subject.ref.key, Grip.LAPSED)
        _add(desk, clause, Member(subject.ref, domain), replace(frame, ranges=subject.ranges))
    if is_vaguely_positive(right):
        desk.doubt(desk.names_in(left), maths=clause.maths)
    return True


def _is_a_component(desk: Desk, subject: Subject, domain: Domain) -> bool:
    key, meanings = subject.ref.key, desk.context.meanings
    return key.below > 0 and not key.above and not domain.sizes and meanings.is_array(key.base)


def _unknown_set(desk: Desk, clause: Clause, frame: Frame, subjects: list[Subject], where: Node) -> None:
    is_unreal = any(
        part in (Name(r"\mathbb{C}"), Name(r"\mathbb{H}"), Name(r"\mathbb{F}")) for part in where.walk()
    )
    is_unreal |= Name(r"\mathbb{Z}") in where.walk()
    for subject in subjects if clause.leading in _TAKES_UP else ():
        old = desk.context.meanings.declaration(subject.ref.key)
        if retire_definitions(desk, subject.ref.key) or (old and old.sentence != desk.number):
            renew(desk, subject.ref.key, Grip.LAPSED)
    if (said := _said_by_the_set(desk, subjects, where)) is not None:
        for subject, formula in said:
            _add(desk, clause, formula, replace(frame, ranges=subject.ranges))
        return
    names = frozenset(subject.ref.key.base for subject in subjects)
    desk.doubt(names, Worry.UNREAL if is_unreal else Worry.RESTRICTED, clause.maths)
    if clause.mood in STATING:
        desk.leave_unread(clause.maths, "its set is not known")


def _said_by_the_set(desk: Desk, subjects: list[Subject], where: Node) -> list[tuple[Subject, Form]] | None:
    """For a finite or a convex set with a name, and for a subdifferential."""
    if isinstance(where, Name) and any(
        desk.context.meanings.is_a_set(where.text, k) for k in ("finite", "convex")
    ):
        return [(subject, Within(subject.ref, plain(where.text))) for subject in subjects]
    match where:
        case Product((Foreign(r"\partial"), Call(function, point))):
            return subgradients(subjects, function, point.inner, desk.resolver([where]))
    return None


def _function(desk: Desk, clause: Clause, frame: Frame, relation: Relation) -> bool:
    resolver = desk.resolver([relation])
    subjects = subjects_of(relation.sides[0], resolver, frame.ranges)
    try:
        domains = [domain_of(part, resolver) for part in split_at_crosses(relation.sides[1])]
        values = domain_of(relation.sides[2], resolver)
    except Unread:
        return False
    parameters = tuple(domain for domain in domains if domain) if all(domains) else ()
    for subject in subjects:
        key = replace(subject.ref.key, arity=len(domains))
        new = type_of_members(values) if values else Type()
        new = replace(new, parameters=parameters, ranges=(*subject.spans, *[None] * len(domains)))
        declare(desk, clause, key, new, has_a_set=True, is_stated=_is_stated(desk, clause))
        if not values or not parameters or any(domain.has_bounds for domain in parameters):
            desk.doubt(frozenset([key.base]), maths=clause.maths)
        if values and values.has_bounds:
            arguments = tuple(plain(rf"\breve{{{letter}}}") for letter in "uvwxyz"[: len(domains)])
            call = Ref(key, subject.ref.indices, arguments)
            _add(desk, clause, Member(call, values), replace(frame, ranges=subject.ranges))
    return bool(subjects)


def _add(desk: Desk, clause: Clause, formula: Form, frame: Frame, *, is_stated: bool = True) -> Fact | None:
    is_stated &= clause.mood not in (*cues.CONCLUDING, Mood.RECALLED, Mood.DEMANDED) and _is_stated(
        desk, clause
    )
    if clause.mood is Mood.GOAL:
        return None
    return add_fact(desk, clause, formula, frame, Basis.STATED if is_stated else Basis.PREMISE)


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
        if fact := _add(desk, clause, formula, replace(frame, ranges=subject.ranges), is_stated=is_stated):
            fact.is_a_setting = not description.sorts.isdisjoint(_OF_SETTINGS)
    for formula, subject in formulas_described(description, subjects, resolver, presumed=True):
        if all(fact.formula != formula for fact in desk.context.facts_about(subject.ref.key.base)):
            _add(desk, clause, formula, replace(frame, ranges=subject.ranges), is_stated=False)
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
