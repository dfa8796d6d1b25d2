"""Giving a name a type, and what becomes of what was known of it."""

from dataclasses import replace

from proofs.reader.prose import cues
from proofs.reader.prose.clauses import Clause
from proofs.reader.prose.cues import STATING, Mood
from proofs.reader.resolve.forms import (
    Form,
    Key,
)
from proofs.reader.scope.desk import Desk
from proofs.reader.scope.entries import Basis, Declaration, Fact, Frame, Grip, Shape, Type
from proofs.reader.scope.facts import add_fact
from proofs.reader.scope.renewing import renew, retire_definitions
from proofs.reader.scope.subjects import (
    disagree,
    merged,
)

TAKES_UP = (Mood.LET, Mood.CHOSEN, Mood.DEFINE)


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
    takes_up = clause.leading in TAKES_UP and clause.mood is not Mood.WHERE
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


def is_stated_by(desk: Desk, clause: Clause) -> bool:
    """In a language that is not read, the words around a declaration may say anything."""
    return clause.mood in STATING or (not clause.is_denied and cues.is_english(desk.sentence.words))


def add_declared(
    desk: Desk, clause: Clause, formula: Form, frame: Frame, *, is_stated: bool = True
) -> Fact | None:
    is_stated &= clause.mood not in (*cues.CONCLUDING, Mood.RECALLED, Mood.DEMANDED) and is_stated_by(
        desk, clause
    )
    if clause.mood is Mood.GOAL:
        return None
    return add_fact(desk, clause, formula, frame, Basis.STATED if is_stated else Basis.PREMISE)
