"""The density of Y = g(X): a formula is it if, at y = g(x) and times |g′(x)|, it is the density of X."""

from dataclasses import replace

from proofs.reader.resolve.forms import (
    Add,
    Choice,
    Compare,
    Differential,
    Divide,
    Form,
    Key,
    Neg,
    Norm,
    Opaque,
    Power,
    Ref,
    Times,
    plain,
    replaced,
    times,
    with_offset,
)
from proofs.reader.resolve.letters import is_capital
from proofs.reader.resolve.marks import OFF_THE_LINE
from proofs.reader.scope.entries import Definition
from proofs.reader.scope.meanings import Meanings

_RISING = ("exp", "log", "ln", "sqrt", "sigmoid", "tanh", "arctan")


def transform_in(step: Form, meanings: Meanings) -> tuple[Definition, Ref] | None:
    """The definition of the Y of f_Y(y) = …, and its X, if that is one to one."""
    head = step.left if isinstance(step, Compare) and step.sign == "=" else None
    if (
        not isinstance(head, Ref)
        or head.key.letter not in ("f", "p")
        or head.primes
        or len(head.key.labels) != 1
    ):
        return None
    (owner,) = head.key.labels
    if meanings.of(OFF_THE_LINE):
        return None
    if head.parts != (plain(owner.lower()),) or not is_capital(owner):
        return None
    for definition in meanings.definitions(Key(owner))[:1]:
        sources = [ref for ref in definition.value.refs if is_capital(ref.key.letter)]
        if len(sources) == 1 and sources[0].key.is_plain and _is_one_to_one(definition.value, sources[0]):
            is_plain = not any(isinstance(part, Choice | Opaque) for part in step.walk())
            is_free = not {sources[0].key.base.lower(), head.key.base} & step.parts[1].names
            is_free &= sources[0].key.base.lower() not in definition.value.names
            return (definition, sources[0]) if is_plain and is_free else None
    return None


def _is_one_to_one(form: Form, source: Ref) -> bool:
    """It has the source once, under operations that can each be undone."""
    if form == source:
        return True
    (inner,) = (part for part in form.parts if source in part.refs)
    if isinstance(form, Power):
        rest, exponent = with_offset(form.exponent)
        can_be_undone = inner is form.exponent or (rest is None and exponent % 2 == 1)
    else:
        can_be_undone = isinstance(form, Add | Divide | Neg | Times) or getattr(form, "name", "") in _RISING
    return can_be_undone and _is_one_to_one(inner, source)


def pulled_back(step: Compare, definition: Definition, source: Ref) -> Compare:
    head, owner, point = step.left, source.key.base, plain(source.key.base.lower())
    assert isinstance(head, Ref)
    written = (
        ref.key for ref in step.right.refs if ref.key.labels == {owner} and ref.key.letter in ("f", "p")
    )
    usual = replace(head.key, base=f"{head.key.letter}_{{{owner}}}", labels=frozenset([owner]))
    image = replaced(definition.value, {source: point})
    stretch = Norm("bars", Differential(image, point))
    height = replaced(step.right, {head.arguments[0]: image})
    return Compare("=", times(height, stretch), Ref(next(written, usual), (), (point,)))
