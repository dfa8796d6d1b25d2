"""How an undefined name depends on a variable: in ∂L/∂w = (∂L/∂z) x, L depends on w through z."""

from collections.abc import Iterator

from proofs.reader.elaborate.translator import Translator
from proofs.reader.prose import circumstances
from proofs.reader.resolve.forms import Compare, Differential, Form, Ref
from proofs.reader.scope.entries import Definition


def gates_of(t: Translator, form: Differential) -> list[Ref]:
    """The other variables of the body's derivatives that come next after this one, if that is clear."""
    body, variable = form.body, form.variable
    if not isinstance(body, Ref) or body.arguments or t.glossary.any_definition(body.key) or not t.nearby:
        return []
    if t.glossary.has_words(circumstances.FORKS):
        return []
    slopes = [part for said in _forms_behind(t) for part in said.walk() if isinstance(part, Differential)]
    others = {slope.variable.key: slope.variable for slope in slopes if slope.body == body}
    later = [other for other in others.values() if _follows(t, other, variable, slopes)]
    gates = [other for other in later if variable.key.base in _made_of(t, other, slopes)] or later
    is_tangled = any(_follows(t, first, second, slopes) for first in (variable, *gates) for second in gates)
    return [] if is_tangled or _has_another_use(t, variable, later) else gates


def _has_another_use(t: Translator, variable: Ref, known: list[Ref]) -> bool:
    """Whether a formula nearby makes something else of it, as one with tied weights does."""
    own = {name for ref in known for name in t.glossary.names_behind(ref)} | {variable.key.base}
    return any(
        isinstance(form, Compare)
        and isinstance(form.left, Ref)
        and form.left.key.base not in own
        and variable.key.base in form.right.names
        and not any(isinstance(part, Differential) for part in form.walk())
        for form in t.nearby[1:]
    )


def _forms_behind(t: Translator) -> Iterator[Form]:
    """The step, and the definitions of its names, since δ often stands for ∂L/∂z."""
    yield (step := t.nearby[0])
    for name in sorted(t.glossary.names_behind(step)):
        meanings = t.glossary.view.meanings.of(name)
        yield from (
            m.value for m in meanings if isinstance(m, Definition) and m is t.glossary.definition(m.head.key)
        )


def _made_of(t: Translator, name: Ref, slopes: list[Differential]) -> set[str]:
    """The names in its definition, or else the variables of its derivatives."""
    if definition := t.glossary.definition(name.key):
        return set(definition.value.names)
    own = (slope for slope in slopes if isinstance(slope.body, Ref) and slope.body.key == name.key)
    return {slope.variable.key.base for slope in own}


def _follows(t: Translator, name: Ref, source: Ref, slopes: list[Differential]) -> bool:
    if name.key.base == source.key.base:
        return False
    found, pending = set[str](), [name]
    while pending:
        member = pending.pop()
        new = (_made_of(t, member, slopes) | t.glossary.names_behind(member)) - found
        found |= new
        pending += [slope.variable for slope in slopes if slope.variable.key.base in new]
    return source.key.base in found
