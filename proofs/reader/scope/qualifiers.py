"""What else in its sentence may qualify a relation, besides the conditions that are read."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from proofs.reader.limits import Unread
from proofs.reader.prose import cues
from proofs.reader.prose.clauses import Clause, is_a_name
from proofs.reader.prose.cues import STATING, Mood
from proofs.reader.prose.descriptions import subjects_in
from proofs.reader.prose.sentences import Sentence
from proofs.reader.resolve.forms import Compare, free_indices, with_offset
from proofs.reader.resolve.usage import letters_in
from proofs.reader.scope.desk import Desk
from proofs.reader.scope.entries import Frame
from proofs.reader.scope.subjects import subjects_of
from proofs.reader.syntax.nodes import DOTS, Derivative, Relation, Unparsed

_POINTS_BACK = cues.any_of(
    "this | that | these | which | it | above | equation | assumption | so | hence | thus"
)
_FOR = re.compile(r"\bfor( which)? ¶$")
_LINK = re.compile(
    r"(, )?(?P<subject>.*[a-z].* )??(iff|if and only if|implies( that)?|is equivalent to)( :)?"
)


def as_meant(desk: Desk, clause: Clause, following: Clause | None) -> Clause:
    """After "if", an equation for a new name defines it. Before "implies", a bound is a condition."""
    relation = clause.relation
    if relation is None or clause.continues or len(relation.signs) > 2:
        return clause
    is_an_equation = relation.signs[0].text in ("=", ":=")
    is_of_a_noun = clause.mood is Mood.SUCH_THAT and re.search(r"\bwith [a-z ]+$", clause.before)
    if (clause.mood in (Mood.IF, Mood.FOR) or is_of_a_noun) and is_an_equation:
        with suppress(Unread, RecursionError):
            is_typed = relation.signs[-1].text == r"\in"  # as in "for a matrix B = … ∈ ℝᵐˣⁿ"
            first = Relation(relation.sides[:2], relation.signs[:1]) if is_typed else relation
            formula = desk.resolver([relation]).condition(first)
            if isinstance(formula, Compare) and formula.right.names and formula.left in formula.refs[:1]:
                head = formula.refs[0]
                is_spelled_out = is_typed and DOTS in relation.sides[1].walk()
                if (
                    head.arguments
                    or is_spelled_out
                    or (head.key not in desk.context.seen and not desk.resolver([]).is_index(head.key.base))
                ):
                    return replace(clause, mood=Mood.SUCH_THAT if head.arguments else Mood.WHERE)
    is_implying = following is not None and following.mood is Mood.IMPLIED and "implies" in following.before
    is_in_one_row = following is not None and "¶" not in following.before
    if (
        is_implying
        and is_in_one_row
        and not is_an_equation
        and clause.mood in (Mood.PLAIN, *STATING, Mood.CONCLUDED)
    ):
        return replace(clause, mood=Mood.IF) if subjects_in(relation) else clause
    return clause


def only_related(clauses: list[Clause]) -> list[Clause]:
    """The relations of "A iff B" and "A implies B", which asserts neither, unless it is part of a working."""
    found: list[Clause] = []
    for last, clause in zip([None, *clauses], clauses, strict=False):
        if clause.mood is Mood.SUCH_THAT and _FOR.search(clause.before):
            found.append(clause)
        link = _LINK.fullmatch(clause.before.removesuffix(" ¶"))
        if link is None or clause.relation is None:
            continue
        is_both_ways = clause.mood is Mood.EQUIVALENT
        if link["subject"]:  # as in "equality holds iff"
            found += [clause] if is_both_ways or _is_a_rule(clause, clauses) else []
        elif last and last.relation is None and _is_a_rule(clause, clauses):
            found.append(clause)
        elif last and (last in found or _is_supposed(last, is_both_ways)):
            found += [last, clause]
    return found


def _is_a_rule(clause: Clause, clauses: list[Clause]) -> bool:
    """As "independence implies ..." is, and "this implies ..." is not."""
    is_alone = not any(other.relation for other in clauses[: clauses.index(clause)])
    return is_alone and not clause.maths.is_displayed and not _POINTS_BACK.search(clauses[0].before)


def _is_supposed(clause: Clause, is_both_ways: bool) -> bool:
    relation = clause.relation
    if relation is None or clause.continues or len(relation.sides) > 2:
        return False
    if any(isinstance(part, Derivative) for part in relation.walk()):
        return False
    is_a_remark = is_both_ways and clause.mood is Mood.CONCLUDED and not clause.maths.is_displayed
    return is_a_remark or clause.mood in (Mood.PLAIN, Mood.DESCRIBED)


def with_restrictions(desk: Desk, clause: Clause, frame: Frame, relations: list[Clause]) -> Frame:
    """In "Assume x_i = 0 where y_i > 0", the second relation may say which i are meant."""
    restricts = False
    for first, second in pairwise(relations if clause.leading in STATING else ()):
        is_its_like = second.before in ("and", ",", ", and") and second.mood in (Mood.WHERE, Mood.SUCH_THAT)
        restricts = (restricts or not is_its_like) and _may_restrict(desk, first, second)
        if restricts and clause in (first, second):
            return replace(frame, is_unclear=True)
    return frame


def _may_restrict(desk: Desk, first: Clause, second: Clause) -> bool:
    assert isinstance(first.relation, Relation) and isinstance(second.relation, Relation)
    try:
        main, other = (desk.resolver([r]).condition(r) for r in (first.relation, second.relation))
    except (Unread, RecursionError):
        return False
    indices = {letter for letter in free_indices(main) if desk.context.meanings.is_whole(letter) is None}
    if other.refs and other.names & indices and not free_indices(other):
        return all(ref.key.is_plain for ref in other.refs) and other.refs[0].key.base in indices
    is_attached = second.mood in (Mood.WHERE, Mood.SUCH_THAT) and bool(indices & free_indices(other))
    is_declared = first.mood is Mood.LET and first.relation.signs[0].text != "="
    is_new = (
        isinstance(other, Compare)
        and other.sign == "="
        and any(r.key not in desk.context.seen for r in other.refs[:1])
    )
    return is_attached and not is_declared and not is_new


def has_a_condition_in_words(clauses: list[Clause], sentence: Sentence) -> bool:
    """Whether an "if" or its like belongs to no formula, as in "if the data are centred"."""
    gaps = [(clause.before, clause.mood in cues.SUBORDINATE or clause.mood in STATING) for clause in clauses]
    gaps += [(clauses[-1].after, False)] if clauses else []
    if any(isinstance(clause.maths.node, Unparsed) for clause in clauses):
        return True
    if any(
        c.mood in cues.CONDITIONS and c.relation is None and not subjects_in(c.maths.node) for c in clauses
    ):
        return True
    return any(len(cues.CONDITIONAL_WORDS.findall(words)) > is_used for words, is_used in gaps)


def with_introductions(desk: Desk, clauses: list[Clause]) -> list[Clause]:
    """Beside a definition, "for a step η > 0" is no condition of it: it brings in η for what follows."""
    relations = [c for c in clauses if c.maths.is_displayed and c.relation and c.is_main]
    if not relations or not all(_is_a_new_meaning(desk, clause) for clause in relations):
        return clauses
    parameters = {
        letter
        for c in relations
        if c.relation
        for letter in letters_in(getattr(c.relation.sides[0], "argument", None))
    }

    def introduces(clause: Clause) -> bool:
        names = desk.names_in(*subjects_in(clause.maths.node))
        is_new = bool(names) and not any(
            desk.context.meanings.of(n) or n in desk.context.last_use for n in names
        )
        is_a_case = clause.relation is not None and (
            names <= parameters or clause.relation.signs[0].text == "="
        )
        is_worded = cues.INTRODUCES.search(clause.before + " ") and not clause.maths.is_displayed
        return bool(
            is_worded and is_new and not is_a_case and clause.mood in (Mood.FOR, Mood.SUCH_THAT, Mood.PLAIN)
        )

    return [replace(clause, mood=Mood.CHOSEN) if introduces(clause) else clause for clause in clauses]


def _is_a_new_meaning(desk: Desk, clause: Clause) -> bool:
    assert clause.relation is not None
    left = clause.relation.sides[0]
    subjects = subjects_of(left, desk.resolver([left]), {}) if is_a_name(getattr(left, "head", left)) else []
    if (
        len(subjects) != 1
        or clause.relation.signs[0].text not in ("=", ":=")
        or clause.mood in cues.CONCLUDING
    ):
        return False
    head = subjects[0].ref
    return head.key not in desk.context.seen or any(all(with_offset(index)) for index in head.indices)
