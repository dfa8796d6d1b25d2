"""What is defined for one random variable is defined for all: M_X(t) = E[exp(tX)] also gives M_Z."""

from collections.abc import Iterator
from dataclasses import replace

from proofs.reader.prose.clauses import Clause
from proofs.reader.resolve.forms import Form, Key, Moment, Ref, plain, replaced
from proofs.reader.resolve.letters import is_capital
from proofs.reader.scope.defining import definition_of
from proofs.reader.scope.desk import Desk
from proofs.reader.scope.entries import Definition, Frame


def define_namesakes(desk: Desk, clause: Clause, formula: Form) -> None:
    for call in dict.fromkeys(ref for ref in formula.refs if _owner(ref.key) and not ref.indices):
        if desk.context.meanings.of(call.key.base):
            continue
        for model in _models(desk, call.key):
            old, new = plain(_owner(model.head.key)), plain(_owner(call.key))
            if new.key.base not in model.value.names:
                head, value = replace(model.head, key=call.key), replaced(model.value, {old: new})
                definition = definition_of(desk, clause, head, _unwritten(value), Frame(), is_stated=False)
                definition.place, definition.text = model.place, model.text
                desk.add(definition)
                break


def _owner(key: Key) -> str:
    """The X of a function M_X."""
    label = min(key.labels, default="")
    return label if key.arity and is_capital(label) and key.base == f"{key.letter}_{{{label}}}" else ""


def _models(desk: Desk, key: Key) -> Iterator[Definition]:
    """Definitions that have no other name than their owner, inside a mean, and their arguments."""
    meanings = desk.context.meanings
    for base in [base for base in meanings.by_base if base.startswith(f"{key.letter}_")]:
        for model in (m for m in meanings.settled(base) if isinstance(m, Definition)):
            head, parts = model.head, [*model.value.walk()]
            others = model.value.names - {"e"}.union(*(argument.names for argument in head.arguments))
            means = [part for part in parts if isinstance(part, Moment)]
            is_plain = all(isinstance(part, Ref) for part in head.arguments) and not any(m.law for m in means)
            if means and is_plain and head.key.arity == key.arity and others == {_owner(head.key)}:
                yield model


def _unwritten(form: Form) -> Form:
    """A mean that could not be read would stand for what was written, which has the old name."""
    form = form.with_parts(_unwritten)
    return replace(form, node=None) if isinstance(form, Moment) else form
