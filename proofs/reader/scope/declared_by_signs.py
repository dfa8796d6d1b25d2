"""Declarations in signs: `x ∈ S`, `f : A → B`, `X ~ law`, and `x > 0` after Let."""

import re
from contextlib import suppress
from dataclasses import replace

from proofs.reader.limits import Unread
from proofs.reader.prose import cues, phrases
from proofs.reader.prose.clauses import Clause
from proofs.reader.prose.compounds import CONDITIONED
from proofs.reader.prose.cues import STATING, Mood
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
from proofs.reader.resolve.letters import NOISES
from proofs.reader.resolve.marks import INDEPENDENT_DATA
from proofs.reader.resolve.sets import domain_of, is_vaguely_positive, split_at_crosses
from proofs.reader.scope.conventions import note_a_mark
from proofs.reader.scope.declaring import TAKES_UP, add_declared, declare, is_stated_by
from proofs.reader.scope.described import (
    factorised,
    independent,
    of_a_law,
    subgradients,
)
from proofs.reader.scope.desk import Desk
from proofs.reader.scope.entries import Frame, Grip, Shape, Type, Worry
from proofs.reader.scope.renewing import end_its_law, is_used_since, renew, retire_definitions
from proofs.reader.scope.subjects import (
    Subject,
    subjects_of,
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

_OF_GEOMETRY = re.compile("ortho|perpendicular|project|uncorrelated|space")
_EITHER_SIGN = Addition((r"\pm",), (Number("1"),))
_ORDER = ("<", r"\le", ">", r"\ge")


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
        if fact := add_declared(
            desk, clause, formula, replace(frame, ranges=subject.ranges), is_stated=False
        ):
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
                add_declared(desk, clause, said, replace(frame, ranges=subjects[0].ranges), is_stated=False)


def _perpendicular(desk: Desk, clause: Clause, frame: Frame, relation: Relation) -> None:
    """x ⊥ y | z, of the variables of densities; X ⊥ Y, of random variables; u ⊥ v, of vectors."""
    (first, second), resolver = relation.sides, desk.resolver([relation])
    second, given = (second.left, (second.right,)) if isinstance(second, Given) else (second, ())
    subjects = [subject for side in (first, second) for subject in subjects_of(side, resolver, {})]
    for formula, _ in factorised(subjects, given, resolver) if len(subjects) == 2 else ():
        add_declared(desk, clause, formula, frame, is_stated=False)
    are_vectors = all(subject.ref.key.letter in "uvwabr" and not subject.ref.parts for subject in subjects)
    if are_vectors and len(subjects) == 2 and not given and not resolver.usage.conditioned:
        product = times(Transpose(subjects[0].ref), subjects[1].ref)
        add_declared(desk, clause, Compare("=", product, number(0)), frame, is_stated=False)
    are_random = all(subject.ref.key.letter in (*"XYZ", *NOISES) for subject in subjects)
    is_qualified = given or any(words.search(desk.sentence.words) for words in (_OF_GEOMETRY, CONDITIONED))
    if are_random and len(subjects) == 2 and not is_qualified:
        for formula, _ in independent(subjects, "independent"):
            add_declared(desk, clause, formula, frame, is_stated=False)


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
    add_declared(desk, clause, Compare(signs[0], member, following), replace(frame, ranges=all_but_the_last))
    for bound in relation.sides[stop:]:
        formula = Compare(signs[-1], member, resolver.value(bound))
        add_declared(desk, clause, formula, replace(frame, ranges=subjects[0].ranges))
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
            declare(desk, clause, subject.ref.key, new, has_a_set=True, is_stated=is_stated_by(desk, clause))
            if not domain.has_bounds:
                continue
        elif clause.mood is Mood.LET and not domain.has_bounds:
            renew(desk, subject.ref.key, Grip.LAPSED)
        add_declared(desk, clause, Member(subject.ref, domain), replace(frame, ranges=subject.ranges))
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
    for subject in subjects if clause.leading in TAKES_UP else ():
        old = desk.context.meanings.declaration(subject.ref.key)
        if retire_definitions(desk, subject.ref.key) or (old and old.sentence != desk.number):
            renew(desk, subject.ref.key, Grip.LAPSED)
    if (said := _said_by_the_set(desk, subjects, where)) is not None:
        for subject, formula in said:
            add_declared(desk, clause, formula, replace(frame, ranges=subject.ranges))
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
        declare(desk, clause, key, new, has_a_set=True, is_stated=is_stated_by(desk, clause))
        if not values or not parameters or any(domain.has_bounds for domain in parameters):
            desk.doubt(frozenset([key.base]), maths=clause.maths)
        if values and values.has_bounds:
            arguments = tuple(plain(rf"\breve{{{letter}}}") for letter in "uvwxyz"[: len(domains)])
            call = Ref(key, subject.ref.indices, arguments)
            add_declared(desk, clause, Member(call, values), replace(frame, ranges=subject.ranges))
    return bool(subjects)
