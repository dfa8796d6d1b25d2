"""The law of total probability, where a step adds over cases that are all there are."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from proofs.reader.infer.glossary import Glossary
from proofs.reader.prose import circumstances
from proofs.reader.resolve.forms import (
    Add,
    Apply,
    Compare,
    Density,
    Distributed,
    Divide,
    Domain,
    Form,
    Joined,
    Member,
    Moment,
    Over,
    Ref,
    Span,
    Taking,
    both,
    number,
    with_offset,
)
from proofs.reader.resolve.letters import COUNTS_CLASSES, core_of
from proofs.reader.resolve.marks import MANY_CLASSES, TWO_CLASSES

_PARTITION = r"partition(?! function)|exhaustive|one hot|(1|one) of (k|§)|exactly one"
_NO_PARTITION = r"overlap|\bnot\b|n't|\bsome of|\bfirst\b|multi ?label|tags?\b"
_CLASSES = ("C", r"\omega")
_LABELS = (*"yYtcCzZ", *_CLASSES)
_PAIRS = ({0, 1}, {-1, 1}, {1, 2})


class _Case(NamedTuple):
    """y = 1 and C₁ are the case 1 of y and of C."""

    letter: str
    indices: tuple[Form, ...]
    value: Form


def totals_in(step: Form, nearby: Sequence[Form], glossary: Glossary) -> Iterator[tuple[str, Form]]:
    """Each in words, and as a formula."""
    for part in step.walk():
        if isinstance(part, Over) and part.name == "sum" and part.condition is None:
            yield from _over_a_family(part, step, glossary)
    if any(isinstance(part, Add) for part in step.walk()):
        yield from _over_two_cases(step, nearby, glossary)


def _over_a_family(total: Over, step: Form, glossary: Glossary) -> Iterator[tuple[str, Form]]:
    span = total.over
    if not isinstance(span, Span) or span not in (Span(), Span(number(1), span.high)):
        return
    is_usual = _normalises(total, step)
    for chance in _chances_in(total.body):
        own = [atom for atom in _atoms(chance) if total.variable in atom.refs]
        rest = [atom for atom in _atoms(chance) if atom not in own]
        member = _member(own[0]) if len(own) == 1 else None
        if (
            member
            and member.indices[-1:] == (total.variable,)
            and _is_a_partition(member, span, glossary, is_usual=is_usual)
        ):
            whole = _of(chance, rest)
            if total.variable not in whole.refs:
                formula = Compare("=", replace(total, body=_of(chance, [*rest, *own])), whole)
                yield f"exactly one of the cases {member.key.base} holds", formula


def _normalises(total: Over, step: Form) -> bool:
    """Whether it divides a likelihood times a prior, as in Bayes' rule."""
    fractions = (part for part in step.walk() if isinstance(part, Divide) and part.bottom == total)
    has_two_factors = len(_chances_in(total.body)) > 1
    return has_two_factors and any(
        len(_chances_in(own.top)) == len(_chances_in(total.body)) for own in fractions
    )


def _is_a_partition(member: Ref, span: Span, glossary: Glossary, *, is_usual: bool) -> bool:
    """The Cₖ are classes by custom. Most other families must be said to be one. Each is taken whole."""
    name = member.key.base
    if glossary.is_called(name, _NO_PARTITION) or (span.high and not isinstance(span.high, Ref)):
        return False
    ends = {own.high for own in glossary.type_of(member.key).ranges[-1:] if own and own.high}
    if span.high and ends - {span.high}:
        return False
    is_whole = not span.high or bool(ends) or span.high.names <= COUNTS_CLASSES | {"n", "N", "c"}
    is_usual &= glossary.has_words(circumstances.ALTERNATIVES) or not glossary.has_words(r"\w")
    return is_whole and (
        is_usual or core_of(member.key.letter) in _CLASSES or glossary.is_called(name, _PARTITION)
    )


def _over_two_cases(step: Form, nearby: Sequence[Form], glossary: Glossary) -> Iterator[tuple[str, Form]]:
    cases = _cases_in(step)
    for (first, case), (second, twin) in combinations(cases, 2):
        values = {own.value for _, own in cases if own[:2] == case[:2]}
        if twin[:2] == case[:2] and len(values) == 2 and _are_all_cases(case, values, nearby, glossary):
            if isinstance(first, Compare) and first.sign == "=":
                both_values = Domain(members=(case.value, twin.value))
                yield f"{case.letter} has only two cases", Member(first.left, both_values)
            for chance in (
                own for own in _chances_in(step) if (first in _atoms(own)) > (second in _atoms(own))
            ):
                both_ways = [
                    [own if atom == first else atom for atom in _atoms(chance)] for own in (first, second)
                ]
                rest = [atom for atom in _atoms(chance) if atom != first]
                total = Add(tuple(_of(chance, atoms) for atoms in both_ways))
                yield f"{case.letter} has only two cases", Compare("=", total, _of(chance, rest))


def _are_all_cases(case: _Case, values: set[Form], nearby: Sequence[Form], glossary: Glossary) -> bool:
    """A label has two values if it is said to, or if the text speaks of two and nothing shows a third."""
    view = glossary.view
    said = [fact.formula for fact in (*view.facts, *view.offers, *view.hearsay)]
    sets = [f.domain for f in said if isinstance(f, Member) and _has_letter(f.element, case.letter)]
    if sets:
        return all({*domain.members} == values for domain in sets)
    has_a_law = any(isinstance(f, Distributed) and _has_letter(f.variable, case.letter) for f in said)
    seen = {own.value for form in (*nearby, *said) for _, own in _cases_in(form) if own.letter == case.letter}
    has_a_third = any(not value.names for value in seen - values) or bool(view.meanings.of(MANY_CLASSES))
    is_usual = core_of(case.letter) in _LABELS and {with_offset(value)[1] for value in values} in _PAIRS
    is_usual &= bool(view.meanings.of(TWO_CLASSES))
    is_a_count = glossary.is_called(case.letter, r"number of|count|rating|die\b")
    return is_usual and not (has_a_law or has_a_third or is_a_count or any(value.names for value in values))


def _has_letter(form: Form, letter: str) -> bool:
    return isinstance(form, Ref) and form.key.letter == letter


def _cases_in(form: Form) -> list[tuple[Form, _Case]]:
    atoms = dict.fromkeys(atom for chance in _chances_in(form) for atom in _atoms(chance))
    return [(atom, case) for atom in atoms if (case := _case(atom))]


def _case(atom: Form) -> _Case | None:
    match atom:
        case Taking(variable, Form() as value) | Compare("=", Ref() as variable, value):
            return _Case(variable.key.letter, variable.indices, value) if not variable.key.labels else None
    member = _member(atom)
    if member is None or core_of(member.key.letter) not in _CLASSES:
        return None
    if numbered := re.search(r"_\{(\d)\}$", member.key.base):
        return _Case(member.key.letter, (), number(int(numbered[1])))
    return _Case(member.key.letter, (), member.indices[0]) if len(member.indices) == 1 else None


def _member(atom: Form) -> Ref | None:
    """The Aⱼ of an event with a name, or the zₖ of zₖ = 1."""
    match atom:
        case Taking(variable, value, None) if value in (None, number(1)):
            return variable
        case Compare(sign, Ref() as variable, value) if (sign, value) in ((">", number(0)), ("=", number(1))):
            return variable
    return None


def _chances_in(form: Form) -> list[Density | Moment]:
    parts = (part for part in form.walk() if isinstance(part, Density | Moment))
    return [part for part in dict.fromkeys(parts) if _atoms(part)]


def _atoms(chance: Density | Moment) -> tuple[Form, ...]:
    """What happens, and what is given."""
    match chance:
        case Density():
            return chance.takings
        case Moment("E", (Apply("indicator", (event,)),)):
            return _joined_in(event)
    return ()


def _joined_in(event: Form) -> tuple[Form, ...]:
    is_both = isinstance(event, Joined) and event.word == "and"
    return tuple(atom for part in event.parts for atom in _joined_in(part)) if is_both else (event,)


def _of(chance: Density | Moment, atoms: Sequence[Form]) -> Form:
    """The probability of all the atoms, under the same law."""
    if not atoms:
        return number(1)
    if isinstance(chance, Density):
        return replace(chance, targets=tuple(atom for atom in atoms if isinstance(atom, Taking)), given=())
    return replace(chance, operands=(Apply("indicator", (both(*atoms),)),))
