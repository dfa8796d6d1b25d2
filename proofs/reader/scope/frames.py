"""Which "for all", "for" and "if" belong to which relation of a sentence, and what they say."""

import re
from dataclasses import replace

from proofs.reader.limits import Unread
from proofs.reader.prose.clauses import Clause, is_a_name, is_a_range
from proofs.reader.prose.compounds import is_a_statistic
from proofs.reader.prose.cues import CONDITIONS, DENIALS, STATING, Mood
from proofs.reader.prose.descriptions import Description
from proofs.reader.prose.phrases import RESTRICTING, Sort
from proofs.reader.resolve.counters import counts
from proofs.reader.resolve.forms import Compare, Form, Member, Ref, Span, letter_of, plain, shifted
from proofs.reader.resolve.letters import are_two_indices
from proofs.reader.resolve.resolver import Resolver
from proofs.reader.resolve.sets import domain_of, listed_span
from proofs.reader.scope.described import formulas_described
from proofs.reader.scope.desk import Desk
from proofs.reader.scope.entries import Declaration, Frame, Shape, Type, Worry
from proofs.reader.scope.subjects import (
    Subject,
    disagree,
    merged,
    subjects_of,
    type_described,
    type_of_members,
)
from proofs.reader.syntax import to_latex
from proofs.reader.syntax.nodes import Node, Relation

_RISING = (r"\le", "<")
# Wherever f is taken, it has a value.
_IS_A_DOMAIN = re.compile(r"\\(text|mathbf|operatorname)\{dom\} ?\(?[a-zA-Z]\)?$")
_WITH_A_NOUN = re.compile(r"\bwith( \S+){1,3}$")
_FOR_ONLY_ONE = re.compile(
    r"\bfor (an? |just |only )?(one|particular|single|certain|specific|given)( \S+){0,2}$"
)
_EVERY = re.compile(
    r"(?:^|(?<!over)(?<!of)(?<! to)(?<! in)(?<! by)(?<!than) )"
    r"(?:any|every|(?<!are )(?<!is )arbitrary)(?: \S+){0,3}$"
)


def is_a_condition(clause: Clause, last: Clause | None, descriptions: list[Description]) -> bool:
    """A bare name after "for" is only a condition if it is described: not so in "solve for x"."""
    if clause.mood in (Mood.SUCH_THAT, Mood.WHERE) and clause.relation and is_a_range(clause.relation):
        return True
    sides = clause.relation.sides if clause.relation else ()
    is_an_aside = clause.mood is Mood.WHERE and clause.before.endswith("( where")
    if is_an_aside and are_two_indices(*(getattr(side, "text", None) for side in sides)):
        return True
    if clause.mood is Mood.SUCH_THAT:
        is_of_a_noun = last is not None and last.relation is None and last.before.endswith(" on")
        return (
            last is not None
            and last.mood in CONDITIONS
            and not _names_a_quantity(clause)
            and clause.leading is not Mood.LET
            and not is_of_a_noun
        )
    if (
        clause.relation
        and _EVERY.search(clause.before)
        and not clause.maths.is_displayed
        and clause.leading not in STATING
    ):
        return clause.relation.signs[0].text != "=" and clause.mood is not Mood.CHOSEN
    if clause.relation or clause.mood is Mood.FOR_ALL:
        return clause.mood in CONDITIONS
    if last is not None and last.mood is Mood.ASSUME and last.relation and _is_for_only_one(clause):
        return True
    if _EVERY.search(clause.before):
        return clause.mood is not Mood.CHOSEN
    return clause.mood in CONDITIONS and any(d.clause is clause and d.phrases for d in descriptions)


def _names_a_quantity(clause: Clause) -> bool:
    """As "with sample mean m = ..." does, unlike "with m = 0" and "such that m = n"."""
    is_named = clause.relation is not None and is_a_name(clause.relation.sides[0])
    return is_named and is_a_statistic(clause.maths.node) and bool(_WITH_A_NOUN.search(clause.before))


def conditions_by_clause(clauses: list[Clause], conditions: list[Clause]) -> dict[Clause, list[Clause]]:
    """Conditions that open a sentence are for what follows. Others are for what stands just before."""
    found: dict[Clause, list[Clause]] = {}
    leading: list[Clause] = []
    waiting: list[Clause] = []  # since the last condition that followed something
    is_served = False
    for position, clause in enumerate(clauses):
        if clause not in conditions:
            waiting, is_served = [clause] if is_served else [*waiting, clause], False
            found[clause] = [] if _names_a_quantity(clause) else list(leading)
        elif not any(other.relation for other in waiting) or _opens_a_clause(
            clause, clauses[position + 1 :], conditions
        ):
            if any(other.relation for other in waiting):
                leading = [other for other in leading if other.mood is Mood.FOR_ALL]
            for other in waiting if not any(other.relation for other in waiting) else ():
                found[other].append(clause)
            leading, waiting = [*leading, clause], [other for other in waiting if not other.relation]
        else:
            is_served = True
            for other in _served_by(clause, waiting, conditions):
                found[other].append(clause)
    return found


def _opens_a_clause(clause: Clause, later: list[Clause], conditions: list[Clause]) -> bool:
    """As the second "if" does in "if A then B, and if C then D"."""
    has_a_main = any(other.relation and other.is_main and other not in conditions for other in later)
    is_joined = bool(
        re.search(r"(;|\band|\bbut|\bwhile|\bwhereas|\bso|\bhence|\bthen|\bthus)\b", clause.before)
    )
    is_a_second_range = clause.before.startswith("and") and clause.relation and is_a_range(clause.relation)
    return has_a_main and is_joined and not clause.maths.is_displayed and not is_a_second_range


def _served_by(condition: Clause, waiting: list[Clause], conditions: list[Clause]) -> list[Clause]:
    """Within a display, a condition is for its own row, unless it is the only one and ends the display."""
    if not condition.maths.is_displayed:
        return waiting
    formula = condition.maths.formula
    same_display = [other for other in waiting if other.maths.formula is formula]
    rows = {other.maths.row for other in conditions if other.maths.formula is formula}
    is_general = condition.mood is not Mood.IF and len(rows) == 1
    return (
        same_display
        if is_general
        else [c for c in same_display if c.maths.row == condition.maths.row] or waiting
    )


def frame_of(conditions: list[Clause], descriptions: list[Description], desk: Desk) -> Frame:
    frame = Frame()
    for clause in conditions:
        resolver = desk.resolver([clause.maths.node], frame.variables)
        try:
            frame = _with_clause(frame, clause, resolver, desk)
            for description in descriptions:
                if description.clause is clause:
                    frame = _with_description(frame, description, resolver, desk)
        except Unread:
            frame = replace(
                frame, is_unclear=True, narrowed=frame.narrowed | desk.names_in(clause.maths.node)
            )
    return frame


def _is_for_only_one(clause: Clause) -> bool:
    return bool(_FOR_ONLY_ONE.search(clause.before))


def _is_general(clause: Clause) -> bool:
    return clause.mood is Mood.FOR_ALL or bool(_EVERY.search(clause.before))


def _with_clause(frame: Frame, clause: Clause, resolver: Resolver, desk: Desk) -> Frame:
    relation = clause.relation
    if relation is None:
        subjects = subjects_of(clause.maths.node, resolver, {})
        if not subjects or _is_for_only_one(clause):
            return replace(frame, is_unclear=True)
        return (
            _with_variables(frame, subjects, clause, Type(), resolver, desk) if _is_general(clause) else frame
        )
    if ranged := _as_ranges(relation, clause, resolver, desk):
        ranges, guards = ranged
        return replace(frame, ranges={**frame.ranges, **ranges}, guards=frame.guards + guards)
    is_between = len(relation.sides) == 3
    subjects = subjects_of(relation.sides[is_between], resolver, {})
    is_a_member = relation.signs[0].text == r"\in"
    domain = domain_of(relation.sides[1], resolver) if is_a_member else None
    if subjects and domain:
        frame = _with_variables(frame, subjects, clause, type_of_members(domain), resolver, desk)
        bounds = [
            Member(subject.ref, domain) for subject in subjects if domain.has_bounds or clause.mood is Mood.IF
        ]
        return replace(frame, guards=(*frame.guards, *bounds))
    if subjects and is_a_member and _is_general(clause) and _IS_A_DOMAIN.match(to_latex(relation.sides[1])):
        return _with_variables(frame, subjects, clause, Type(), resolver, desk)
    if subjects and (clause.mood is Mood.FOR or _is_general(clause)) and relation.signs[0].text != "=":
        frame = _with_variables(frame, subjects, clause, Type(), resolver, desk)
    is_unclear = frame.is_unclear or clause.is_denied
    guards = () if clause.is_denied else (resolver.condition(relation),)
    return replace(frame, guards=frame.guards + guards, is_unclear=is_unclear)


def _as_ranges(
    relation: Relation, clause: Clause, resolver: Resolver, desk: Desk
) -> tuple[dict[str, Span], tuple[Form, ...]] | None:
    """Those of `i = 1, ..., n`, `i ∈ [n]` and `1 ≤ i < j ≤ n`, with what else it demands."""
    first, *middle, last = relation.sides
    signs = [sign.text for sign in relation.signs]
    if middle:
        groups = [_letters(side, resolver) for side in middle]
        letters = [letter for group in groups for letter in group]
        if not all(groups) or not all(map(resolver.is_index, letters)) or not {*signs} <= {*_RISING}:
            return None
        if not any(_counts(letter, relation, resolver, desk) for letter in letters):
            return None
        low, high = resolver.value(first), resolver.value(last)
        span = Span(shifted(low, int(signs[0] == "<")), shifted(high, -int(signs[-1] == "<")))
        order = zip(signs[1:-1], groups, groups[1:], strict=False)
        guards = tuple(Compare(sign, plain(a[0]), plain(b[0])) for sign, a, b in order)
        return (dict.fromkeys(letters, span), guards) if clause.mood is not Mood.IF else None
    letters = _letters(first, resolver)
    if letters and is_a_range(relation):
        span_or_none = listed_span(getattr(last, "inner", last), resolver)
        if span_or_none is None:
            raise Unread("its range does not count up in ones")
        return dict.fromkeys(letters, span_or_none), ()
    domain = domain_of(last, resolver) if letters and signs == [r"\in"] else None
    if domain and domain.is_whole and domain.low and domain.high and not domain.sizes:
        return dict.fromkeys(letters, Span(domain.low, domain.high)), ()
    is_listed = domain and domain.members and all(resolver.is_index(letter) for letter in letters)
    listed = (
        listed_span(getattr(last, "inner", last), resolver)
        if is_listed and clause.mood is not Mood.IF
        else None
    )
    return (dict.fromkeys(letters, listed), ()) if listed else None


def _counts(letter: str, condition: Node, resolver: Resolver, desk: Desk) -> bool:
    formulas = [maths.node for maths in desk.sentence.maths if maths.node is not condition]
    return counts(letter, condition, formulas, resolver)


def _letters(node: Node, resolver: Resolver) -> list[str]:
    letters = [letter_of(subject.ref) for subject in subjects_of(node, resolver, {})]
    return [letter for letter in letters if letter] if all(letters) else []


def _with_variables(
    frame: Frame, subjects: list[Subject], clause: Clause, new: Type, resolver: Resolver, desk: Desk
) -> Frame:
    for subject in subjects:
        key, letter = subject.ref.key, letter_of(subject.ref)
        if letter is None:
            frame = replace(
                frame, indices=frame.indices.union(*(index.names for index in subject.ref.indices))
            )
        elif not new.shape and resolver.is_index(letter) and not desk.context.meanings.declaration(key):
            if _counts(letter, clause.maths.node, resolver, desk):
                frame = replace(frame, indices=frame.indices | {letter})
            else:
                frame = _with_variable(frame, subject.ref, clause, replace(new, is_real=True), desk)
        elif clause.mood is not Mood.IF or not desk.context.meanings.declaration(key):
            frame = _with_variable(frame, subject.ref, clause, new, desk)
    return frame


def _with_variable(frame: Frame, ref: Ref, clause: Clause, new: Type, desk: Desk) -> Frame:
    """With a set, the name is new altogether. Without one it keeps its type."""
    key = ref.key
    earlier = next((variable for variable in frame.variables if variable.key == key), None)
    old = earlier or desk.context.meanings.declaration(key)
    if old and (earlier or not new.shape):
        new = merged(old.type, new)
    elif old and old.type.shape is new.shape:
        new = replace(new, sizes=new.sizes or old.type.sizes, is_random=old.type.is_random)
    is_stated = old.is_stated if old and new.shape is old.type.shape else new.shape is not None
    names = frozenset([key.base]).union(*(size.names for size in new.sizes))
    variable = Declaration(**desk.about(clause.maths), names=names, key=key, type=new, is_stated=is_stated)
    has_a_set = clause.relation is not None and clause.relation.signs[0].text == r"\in"
    is_general = _is_general(clause)
    return replace(
        frame,
        variables=(*(other for other in frame.variables if other.key != key), variable),
        renewed=frame.renewed | {key.base} if has_a_set and is_general else frame.renewed,
        narrowed=frame.narrowed if is_general else frame.narrowed | {key.base},
    )


def _with_description(frame: Frame, description: Description, resolver: Resolver, desk: Desk) -> Frame:
    subjects = [subject for node in description.subjects for subject in subjects_of(node, resolver, {})]
    new, clause = type_described(description, resolver), description.clause
    if clause.mood is not Mood.IF and not description.is_predicate and Sort.FUNCTION not in description.sorts:
        frame = _with_variables(frame, subjects, clause, new, resolver, desk)
        if new.shape is Shape.NUMBER and _is_general(clause):
            frame = replace(frame, renewed=frame.renewed | {subject.ref.key.base for subject in subjects})
    guards = [formula for formula, _ in formulas_described(description, subjects, resolver)]
    restricts = (
        RESTRICTING.search(description.words) or DENIALS.search(description.words) or clause.mood is Mood.IF
    )
    is_unclear = frame.is_unclear or (not description.is_complete and bool(restricts))
    frame = replace(frame, is_vague=frame.is_vague or not description.is_complete)
    is_a_type = description.is_predicate and bool(description.sorts)
    for subject in subjects if is_a_type else ():
        if (old := desk.context.meanings.declaration(subject.ref.key)) and disagree(old.type, new):
            desk.doubt(frozenset([subject.ref.key.base]), Worry.UNREAL, clause.maths)
    return replace(frame, guards=(*frame.guards, *guards), is_unclear=is_unclear or is_a_type)
