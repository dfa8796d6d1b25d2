"""Whether an equation gives a name its meaning, and what follows if it does."""

import re
from contextlib import suppress
from dataclasses import replace
from enum import Enum

from proofs.reader.limits import Unread
from proofs.reader.prose import turns
from proofs.reader.prose.clauses import Clause, opening_mood
from proofs.reader.prose.cues import Mood
from proofs.reader.resolve.forms import (
    Add,
    Compare,
    Form,
    Grid,
    Line,
    Member,
    Opaque,
    Optimum,
    Ref,
    Times,
    Transpose,
    letter_of,
    number,
    replaced,
    with_offset,
)
from proofs.reader.resolve.functions import deviation_of
from proofs.reader.resolve.letters import core_of
from proofs.reader.resolve.runs import families_in, without_its_runs
from proofs.reader.scope.desk import Desk
from proofs.reader.scope.entries import Basis, Definition, Fact, Frame, Grip
from proofs.reader.scope.renewing import is_used_since, renew, retire_definitions
from proofs.reader.source.tree import Kind
from proofs.reader.syntax.nodes import Call

_NAMING = (Mood.LET, Mood.DEFINE, Mood.NAMED, Mood.CHOSEN, Mood.WHERE, Mood.SUCH_THAT)
_DESCRIBING = (Mood.DESCRIBED, Mood.DEMANDED)
_COEFFICIENTS = (r"\beta", r"\theta", r"\alpha", "w", "b")
_MAX_DEPTH = 200


class Giving(Enum):
    """What an equation with a lone name on its left does for that name."""

    DEFINES = "defines"
    SEEMS_TO_DEFINE = "seems to define"  # the name is new, but no words say so
    SETS = "sets"  # one member or value, or a recurrence: a fact, in the role of a definition
    UPDATES = "updates"
    MAY_DEFINE = "may define"  # a step, which later ones take for a definition if it is not confirmed
    NOTHING = "nothing"


def giving(desk: Desk, clause: Clause, sign: str, head: Form, value: Form, frame: Frame) -> Giving:
    if not isinstance(head, Ref) or head.primes or sign not in ("=", ":="):
        return Giving.NOTHING
    context, mood, kinds = desk.context, clause.mood, desk.context.kinds
    if head.key.base == r"\Gamma" and not all(map(letter_of, head.arguments)):
        return Giving.NOTHING  # a property of the gamma function
    is_named = sign == ":=" or mood in _NAMING or kinds[-1] is Kind.DEFINITION
    if _is_the_identity(head, value) and not is_named and mood not in _DESCRIBING:
        return Giving.NOTHING
    is_defined = any(definition.step is None for definition in context.meanings.definitions(head.key))
    is_described = mood in _DESCRIBING and not is_defined and not _is_constrained(desk, head)
    is_a_change = bool(turns.CHANGES.search(clause.before)) and mood is not Mood.CONCLUDED
    is_described |= is_defined and mood in _DESCRIBING and not clause.maths.is_displayed
    is_named |= (
        is_defined and is_a_change and (mood in _DESCRIBING or bool(turns.FROM_NOW_ON.search(clause.before)))
    )
    is_new = head.key not in context.seen and not is_defined
    if mood is Mood.GOAL or (Kind.THEOREM in kinds[-2:] and Kind.PROOF not in kinds and _is_asserted(clause)):
        return (
            Giving.NOTHING
            if not is_named
            else Giving.DEFINES
            if _is_general(desk, head, value, True)
            else Giving.SETS
        )
    if any(old.sentence == desk.number and not old.step for old in context.meanings.definitions(head.key)):
        return Giving.MAY_DEFINE if is_an_optimum(desk, head) else Giving.NOTHING
    if head in value.walk() and clause.before.endswith("given that"):
        return Giving.NOTHING
    if head in value.walk() and not head.arguments:
        is_a_step = isinstance(value, Add) and value.terms[0] == head and len(value.names) > 1
        is_declared = bool(context.meanings.declaration(head.key))
        return (
            Giving.UPDATES
            if is_named or (is_a_step and (mood in _DESCRIBING or not is_declared))
            else Giving.NOTHING
        )
    guards = [guard for guard in frame.guards if not _gives_an_array_its_set(guard, head)]
    if len(guards) < len(frame.guards) and is_new and not guards and _is_general(desk, head, value, is_named):
        return Giving.SEEMS_TO_DEFINE
    if frame.guards or _is_circular(desk, head, value) or not _is_general(desk, head, value, is_named):
        is_a_recurrence = any(all(with_offset(index)) for index in head.indices) and not is_defined
        is_given = is_new or is_described or (is_a_recurrence and not _is_constrained(desk, head))
        is_given &= head.key.base in value.names or not _was_worked_out(desk, head)
        return (
            Giving.SETS
            if is_named or (is_given and mood not in (Mood.ASSUME, Mood.RECALLED))
            else Giving.NOTHING
        )
    if (
        not value.names
        and not isinstance(value, Grid)
        and sign != ":="
        and mood not in (Mood.LET, Mood.DEFINE)
    ):
        return Giving.SETS if is_named or (is_new and mood is not Mood.ASSUME) else Giving.NOTHING
    if is_named or is_described or (is_new and mood is Mood.ASSUME):
        return Giving.DEFINES
    if is_new:
        return Giving.SEEMS_TO_DEFINE
    is_stated = any(definition.is_stated for definition in context.meanings.definitions(head.key))
    if is_an_optimum(desk, head):
        return Giving.MAY_DEFINE
    return (
        Giving.MAY_DEFINE
        if not is_stated or mood in _DESCRIBING or not clause.maths.is_displayed
        else Giving.NOTHING
    )


def _gives_an_array_its_set(guard: Form, head: Ref) -> bool:
    """A function of arrays is seldom given in pieces, so λ ∈ ℝᵐ beside its formula is all of its domain."""
    return isinstance(guard, Member) and guard.element in head.arguments and bool(guard.domain.sizes)


def as_a_head(desk: Desk, left: Form, value: Form) -> Form:
    """The left side as the name that it may define."""
    if isinstance(left, Opaque) and left.notation == "ellipses" and isinstance(call := left.node, Call):
        with suppress(Unread):
            head = without_its_runs(call, desk.resolver([call]))
            letters = {ref.key.letter for ref in value.refs}
            if head and head.key.letter not in letters and {own.text for own in families_in(call)} <= letters:
                return head
    return _without_a_variance(left)


def _without_a_variance(head: Form) -> Form:
    """ℓ(μ, σ²) has no name for its second argument, so it defines ℓ at μ and σ alone."""
    if not isinstance(head, Ref) or len(head.arguments) < 2:
        return head
    names = [*map(deviation_of, head.arguments)]
    if names == [*head.arguments] or not all(isinstance(name, Ref) and not name.arguments for name in names):
        return head
    return replace(head, key=replace(head.key, arity=0, separators=""), arguments=())


def is_an_optimum(desk: Desk, head: Ref) -> bool:
    """Whether it is a function whose value is defined as a minimum or a maximum."""
    definitions = desk.context.meanings.definitions(head.key)
    return bool(head.arguments) and any(isinstance(d.value, Optimum) and d.head == head for d in definitions)


def _is_the_identity(head: Ref, value: Form) -> bool:
    """As the I of I = A Aᵀ is, unlike that of an integral or of an information."""
    are_matrices = any(isinstance(part, Transpose) for part in value.walk()) and isinstance(value, Times)
    return core_of(head.key.letter) == "I" and not head.arguments and are_matrices


def _is_asserted(clause: Clause) -> bool:
    return clause.mood in (Mood.PLAIN, Mood.CONCLUDED, Mood.DESCRIBED)


def _is_constrained(desk: Desk, head: Ref) -> bool:
    """Whether an equation has the name, so that a later `name = ...` may be its solution."""
    facts = desk.context.facts_about(head.key.base)
    equations = [fact.formula for fact in facts if isinstance(fact.formula, Compare) and not fact.is_special]
    return any(e.sign == "=" and any(ref.key == head.key for ref in e.refs) for e in equations)


def _was_worked_out(desk: Desk, head: Ref) -> bool:
    """Whether a step has given a formula for the name, so that one for another member may follow from it."""
    lefts = (step.formula.parts[0] for step in desk.context.steps_about(head.key.base))
    return any(isinstance(left, Ref) and left.key == head.key for left in lefts)


def _is_general(desk: Desk, head: Ref, value: Form, is_named: bool) -> bool:
    """Whether it speaks of every member and every argument, as f(x*) = 0 and x_n = 1 do not."""
    meanings, usage = desk.context.meanings, desk.outline.usage
    letters = [letter_of(index) for index in head.indices]
    if letters and turns.OF_ONE_MEMBER.search(desk.sentence.words):
        return False
    if not all(letters) or len(set(letters)) < len(letters) or len(set(head.arguments)) < len(head.arguments):
        return False
    for letter in filter(None, letters):
        is_fixed = meanings.is_whole(letter) or (letter in usage.limits and letter not in usage.ranged)
        if is_fixed and letter not in value.names:
            return False
    if not head.arguments:
        return True
    parameters = [
        argument for argument in head.arguments if isinstance(argument, Ref) and not argument.arguments
    ]
    if len(parameters) < len(head.arguments):
        return False
    if is_named and value.names:
        return all(all(map(letter_of, parameter.indices)) for parameter in parameters)
    are_variables = all(
        (p.key.base == p.key.letter or _is_a_coordinate(desk, p, parameters))
        and _has_its_own_indices(p, value)
        and all(isinstance(own.value, Line) for own in meanings.definitions(p.key))
        for p in parameters
    )
    reached = _reach(desk, value)
    is_used = any(name.startswith(p.key.base) or p.key.base in name for p in parameters for name in reached)
    return are_variables and is_used


def _is_a_coordinate(desk: Desk, parameter: Ref, parameters: list[Ref]) -> bool:
    """The β₀ of f(β₀, β₁) is a variable. An x₁ that prose speaks of may be one point, as that of f(x₁) is."""
    letter = parameter.key.letter
    if core_of(letter) not in _COEFFICIENTS and parameter.node in desk.outline.usage.spoken:
        return False
    numbered = [p for p in parameters if re.fullmatch(rf"{re.escape(letter)}_\{{\d\}}", p.key.base)]
    return parameter in numbered and len(numbered) > 1


def _has_its_own_indices(parameter: Ref, value: Form) -> bool:
    """h(xᵢ) = σ(θᵀxᵢ) is a formula for h, since nothing else in it has the i."""
    letters = {*map(letter_of, parameter.indices)}
    rest = replaced(value, {parameter: number(0)})
    return None not in letters and (not letters or rest.names.isdisjoint({*letters, parameter.key.base}))


def _reach(desk: Desk, form: Form) -> set[str]:
    """Its names, and those of their definitions."""
    found, pending = set(form.names), [*form.names]
    while pending and len(found) < _MAX_DEPTH:
        for meaning in desk.context.meanings.of(pending.pop()):
            new = meaning.names - found if isinstance(meaning, Definition) else set()
            found |= new
            pending += new
    return found


def _is_circular(desk: Desk, head: Ref, value: Form) -> bool:
    pending, seen = [value], {head.key}
    while pending and len(seen) < _MAX_DEPTH:
        for ref in pending.pop().refs:
            if ref.key == head.key:
                return True
            if ref.key not in seen:
                seen.add(ref.key)
                pending += [definition.value for definition in desk.context.meanings.definitions(ref.key)]
    return False


def definition_of(
    desk: Desk, clause: Clause, head: Ref, value: Form, frame: Frame, *, is_stated: bool
) -> Definition:
    own = frozenset[str]().union(*(place.names for place in (*head.indices, *head.arguments)))
    names = value.names.union(*(span.names for span in frame.ranges.values())) - own | {head.key.base}
    fields = desk.about(clause.maths)
    fields["is_formal"] = clause.mood in (Mood.LET, Mood.DEFINE)
    return Definition(**fields, names=names, head=head, value=value, ranges=frame.ranges, is_stated=is_stated)


def define(desk: Desk, clause: Clause, definition: Definition) -> None:
    """Put it in force. What was said of the name under another meaning no longer counts."""
    context, key = desk.context, definition.head.key
    earlier = context.meanings.definitions(key)
    if earlier and (earlier[0].head, earlier[0].value) == (definition.head, definition.value):
        if earlier[0].grip is Grip.FIRM and earlier[0].step is None:
            return
    elif any(old.is_comment and old.serial > context.last_use.get(key.base, -1) for old in earlier):
        if not definition.is_comment:
            return
    elif earlier or (clause.mood in (Mood.LET, Mood.DEFINE) and context.meanings.declaration(key)):
        is_a_restatement = all(old.step for old in earlier) and bool(earlier)
        if (
            any(not is_used_since(desk, fact) for fact in context.facts_about(key.base))
            and definition.value.names
        ):
            desk.doubt(definition.value.names, maths=clause.maths)
        renew(desk, key, Grip.LAPSED if is_a_restatement else Grip.ENDED)
    retire_definitions(desk, key)
    declared = context.meanings.declaration(key)
    if declared and declared.sentence != desk.number and clause.mood in (Mood.LET, Mood.DEFINE):
        if not declared.is_comment and declared.is_stated:
            context.loosen(declared, Grip.ENDED)
    elif declared and declared.type.is_whole:
        desk.doubt(frozenset([key.base]), maths=clause.maths)
    desk.add(definition)
    if (
        clause.mood in (Mood.LET, Mood.ASSUME)
        and not definition.value.names
        and opening_mood(desk.sentence) is None
    ):
        definition.loosen(Grip.LAPSED)


def update(desk: Desk, clause: Clause, head: Form) -> None:
    """After w ← w − g, nothing that was known of w need hold."""
    for ref in head.refs[:1]:
        retire_definitions(desk, ref.key)
        facts: list[Fact] = [*desk.context.facts_about(ref.key.base), *desk.context.steps_about(ref.key.base)]
        for fact in facts:
            is_an_identity = fact.basis is Basis.STEP
            desk.context.loosen(fact, Grip.FIRM if is_an_identity else Grip.LAPSED)
        desk.doubt(frozenset([ref.key.base]), maths=clause.maths)
