"""Which names are random. A name under E is, unless the text or its use outside E says otherwise."""

from collections.abc import Iterator, Sequence

from proofs.reader.infer.glossary import Glossary
from proofs.reader.resolve.forms import (
    Analytic,
    Compare,
    Density,
    Distributed,
    Form,
    Key,
    Moment,
    Opaque,
    Over,
    Ref,
)
from proofs.reader.resolve.letters import NOISES, core_of, is_capital

_RANDOM_LETTERS = ("X", "Y", "Z")
_RATES, _FUNCTIONS = ("s", "t", r"\lambda"), ("f", "g", "h")
_OF_CHANCE = r"prior|posterior|random(?! variable §)|bayes|draw|sampl|estimat|learn|train|\bfit|stopping|data"
_COEFFICIENTS = frozenset(map(Key, "abcd"))  # if one of them is a constant, so is the b of aX + b


def random_keys(
    own: Sequence[Form], others: Sequence[Form], glossary: Glossary, arrays: set[Key]
) -> set[Key]:
    """`own` is the step with its chain, and `others` are the formulas that it may use."""
    inside: list[list[Key]] = []
    outside = {key for form in own for key in _outside(form, glossary, inside, set())}
    own_moments = len(inside)
    elsewhere = {key for form in others for key in _outside(form, glossary, inside, set())}
    outside.update(
        key for form in filter(_gives_parameters, others) for key in _outside(form, glossary, [], set())
    )
    random = {key for keys in inside for key in keys if glossary.type_of(key).is_random}
    with_a_law = {form.variable.key for form in others if isinstance(form, Distributed)}
    alone = {keys[0] for keys in inside if len({*keys}) == 1}
    for position, keys in enumerate(inside):
        knows_what_is_random = any(
            glossary.type_of(key).is_random and glossary.is_stated(key) for key in keys
        )
        open_keys = [key for key in keys if glossary.type_of(key).is_random is None]
        if knows_what_is_random or _has_declared_chance(glossary):
            open_keys = [key for key in open_keys if not glossary.is_stated(key)]
        if any(key in with_a_law and is_capital(key.letter) for key in keys):
            open_keys = [key for key in open_keys if is_capital(key.letter) or key.letter in NOISES]
        if any(key.letter in _RANDOM_LETTERS for key in keys) and not outside.isdisjoint(_COEFFICIENTS):
            open_keys = [k for k in open_keys if k not in _COEFFICIENTS or glossary.worry(k.base) is not None]
        if any(core_of(key.letter) in NOISES[:2] for key in keys):
            open_keys = [key for key in open_keys if not _is_a_coefficient(key, glossary)]
        variables = {key.letter for key in keys if key.letter in _RANDOM_LETTERS and key not in arrays}
        open_keys = [
            key for key in open_keys if key in alone or not _is_sure_beside(key, variables, glossary)
        ]
        fixed = outside if position < own_moments else outside | elsewhere
        is_free = [key for key in open_keys if key not in fixed or key in alone]
        random.update(
            is_free, (key for key in open_keys if key.letter in _RANDOM_LETTERS and key not in arrays)
        )
        if not random & {*keys} and position < own_moments:
            random.update(open_keys)
    return random


def _is_sure_beside(key: Key, variables: set[str], glossary: Glossary) -> bool:
    """As the x of X ≤ x, the t of exp(tX) and the f of f(X) are."""
    letters = _FUNCTIONS if key.arity else {*_RATES, *(letter.lower() for letter in variables)}
    is_usual = bool(variables) and key.base in letters and not key.below + key.above
    return is_usual and not glossary.is_called(key.base, _OF_CHANCE)


def _is_a_coefficient(key: Key, glossary: Glossary) -> bool:
    """As the β of Xβ + ε is, unless it has a prior."""
    is_usual = key.letter in (r"\beta", r"\mathbf{\beta}", r"\theta") and not key.arity
    return is_usual and not glossary.is_called(key.base, _OF_CHANCE)


def _gives_parameters(form: Form) -> bool:
    """As E[X] = m and X ~ N(m, v) do."""
    is_a_moment = isinstance(form, Compare) and isinstance(form.left, Moment) and not form.left.given
    return isinstance(form, Distributed) or (is_a_moment and isinstance(form, Compare) and form.sign == "=")


def _has_declared_chance(glossary: Glossary) -> bool:
    keys = (key for base in glossary.view.meanings.by_base for key in glossary.view.meanings.keys(base))
    return any(glossary.type_of(key).is_random and glossary.is_stated(key) for key in keys)


def _outside(form: Form, glossary: Glossary, inside: list[list[Key]], unfolded: set[Key]) -> Iterator[Key]:
    """The names that stand outside every moment. Those in each moment go to `inside`."""
    if isinstance(form, Moment):
        within = [key for operand in form.operands for key in _outside(operand, glossary, inside, set())]
        inside.append(within)
        inside += [[variable.key] for variable in form.given]
    elif isinstance(form, Distributed):
        inside.append([form.variable.key])
        yield from (key for part in form.parameters for key in _outside(part, glossary, inside, unfolded))
    elif isinstance(form, Ref):
        definition = glossary.definition(form.key)
        if definition is None:
            yield form.key
        elif form.key not in unfolded:
            own = {ref.key for part in definition.head.parts for ref in part.refs}
            before = len(inside)
            yield from (
                key
                for key in _outside(definition.value, glossary, inside, unfolded | {form.key})
                if key not in own
            )
            given = [key for argument in form.arguments for key in _outside(argument, glossary, [], unfolded)]
            inside[before:] = [
                [k for key in keys for k in (given if key in own else [key])] for keys in inside[before:]
            ]
            if len(inside) > before:
                return
        for argument in form.arguments:
            yield from _outside(argument, glossary, inside, unfolded)
    elif isinstance(form, Over | Analytic):
        keys = _outside(form.body, glossary, inside, unfolded)
        yield from (key for key in keys if key != form.variable.key)
        for end in form.parts[2:] if isinstance(form, Analytic) else ():
            yield from _outside(end, glossary, inside, unfolded)
    elif not isinstance(form, Opaque | Density):
        for part in form.parts:
            yield from _outside(part, glossary, inside, unfolded)
