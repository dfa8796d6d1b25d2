"""The value of a name, with its indices and arguments."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from proofs.kernel.build import ONE, PI, exp
from proofs.kernel.sorts import INT, VECTOR
from proofs.kernel.terms import Term
from proofs.notation.arrays import Array, identity, pack
from proofs.notation.statement import Definition, Range
from proofs.old_reader.context import Entity, Key, Parameter
from proofs.old_reader.guesses import IDENTITY, Guess
from proofs.old_reader.indices import Use
from proofs.old_reader.limits import Unread
from proofs.old_reader.spelling import (
    TRANSPOSES,
    Match,
    Spelling,
    family_key,
    index_lists,
    is_word,
    match,
    spelling_of,
)
from proofs.old_reader.tree import (
    CURLY,
    NOTHING,
    ROUND,
    SQUARE,
    Node,
    is_bracket,
    items_of,
    names_in,
    scripts_of,
    walk,
)
from proofs.old_reader.values import Identity, Misfit, Value, alike, scalar, vector

if TYPE_CHECKING:
    from proofs.old_reader.expressions import Factors, Reader

EULER = exp(1)
_CONSTANTS = {"e": EULER, r"\mathrm{e}": EULER, r"\text{e}": EULER, r"\pi": PI}
_IDENTITIES = ("I", r"\mathbf{I}", r"\boldsymbol{I}", r"\mathrm{I}")
_NO_NAMES = {r"\infty": "infinity is not a number here", r"\top": "a transpose stands on nothing"}


def read_name(reader: Reader, node: Node, rest: Factors) -> Value:
    """Takes the name's arguments from `rest`, if it has any."""
    scope, spelling = reader.scope, spelling_of(node)
    name = spelling.base.text
    _require_no_bare_word(reader, node, rest)
    is_plain = spelling.sub == spelling.label == NOTHING
    if is_plain:
        scope.mention(name)
    found = None if is_plain and name in scope.locals else match(scope.context, spelling, scope.locals)
    local = scope.locals.get(name)
    if found and found.components and not found.indices and isinstance(local, Term):
        raise Misfit("the subscript picks no entry of {}", local)
    value: Value
    if isinstance(local, Array) and spelling.label == NOTHING and not (found and found.indices):
        value = component(reader, local, spelling.sub, spelling.exponent) if not is_plain else local
    elif found:
        return read_member(reader, found, spelling, rest)
    elif local is not None and is_plain:
        value = local
    elif spelling.above and _is_a_power(reader, spelling):
        base = read_name(reader, Node("scripted", "", (spelling.base, spelling.sub, NOTHING)), type(rest)([]))
        return reader.power(base, node.parts[2], euler=base is EULER)
    elif (built_in := _built_in(reader, spelling, rest)) is not None:
        return reader.power(built_in, spelling.exponent, euler=built_in is EULER)
    else:
        return read_member(reader, _guessed(reader, spelling), spelling, rest)
    return reader.power(value, spelling.exponent)


def _require_no_bare_word(reader: Reader, node: Node, rest: Factors) -> None:
    """`log x` without its backslash is no product, unless each of its letters is known."""
    for word in ("log", "ln", "exp", "max", "min", "sin", "cos", "tan"):
        if node.text == word[0]:
            letters = [scripts_of(rest.peek(k))[0].text for k in range(len(word) - 1)]
            entities = [reader.scope.entity(Key(c)) for c in word if c not in reader.scope.locals]
            if letters == list(word[1:]) and not all(e and not e.guess for e in entities):
                raise Unread(f"{word} has no backslash: write \\{word}")


def component(reader: Reader, array: Value, sub: Node, exponent: Node) -> Term:
    shape = array.shape if isinstance(array, Array) else ()
    indices = next((found for found in index_lists(sub) if len(found) == len(shape)), None)
    if indices is None or not isinstance(array, Array):
        raise Misfit("the subscript picks no entry of {}", array)
    return _entry(reader, array, indices, exponent)


def _entry(reader: Reader, array: Array, indices: Sequence[Node], exponent: Node) -> Term:
    if reader.is_transpose(exponent, declared_too=len(array.shape) == 2):
        raise Unread("it is not clear whether the transpose comes before the subscript: add brackets")
    return array[tuple(_index(reader, i, (ONE, size)) for i, size in zip(indices, array.shape, strict=True))]


def _index(reader: Reader, node: Node, span: Range | None) -> Term:
    term = scalar(reader.value(node), "an index")
    index = term if span is None and term.sort is INT else reader.scope.whole(term, "an index", "index")
    reader.scope.uses.append(Use(index, span))
    return index


def _argument(reader: Reader, node: Node, parameter: Parameter) -> Term:
    if parameter.sort is INT:
        return _index(reader, node, parameter.span)
    value = reader.value(node)
    if parameter.sort is not VECTOR:
        return scalar(value, "this function's argument")
    assert parameter.length is not None
    given, _ = alike("pass", value, Array((parameter.length,), lambda _: ONE))
    return pack(vector(given, "this function's argument"))


def read_member(reader: Reader, found: Match, spelling: Spelling, rest: Factors) -> Value:
    """An entity at its indices and arguments, with any component and exponent."""
    scope, (entity, indices, components) = reader.scope, found
    written, exponent = spelling.whole.base, spelling.exponent
    following = rest.peek()
    bracket, call_sub, call_sup = (
        following.parts if following.kind == "scripted" else (following, NOTHING, NOTHING)
    )
    is_called = is_bracket(bracket, ROUND, SQUARE)
    if entity.arity:
        if not is_called or len(items_of(bracket.parts[0])) != entity.arity:
            raise Unread(f"{written} takes {entity.arity} argument{'s' * (entity.arity > 1)} in brackets")
        # `w^T(t)` is the transpose of `w(t)`.
        is_row = entity.shape and call_sup == NOTHING and reader.is_transpose(exponent, declared_too=True)
        if exponent != NOTHING and not is_row:
            raise Unread(f"an exponent on the function {written} is not read: put it after the brackets")
        rest.take()
        indices, exponent = (*indices, *items_of(bracket.parts[0])), exponent if is_row else call_sup
    elif entity.guess and _may_be_called(spelling, bracket):
        raise undeclared_before_a_bracket(written, bracket)
    elif isinstance(entity.source, Definition) and not entity.shape and _is_one_argument(following, exponent):
        raise Unread(f"{written} was defined without arguments: use \\cdot for a product")
    elif is_called and entity.shape and not components and _is_one_index(reader, bracket):
        raise Unread(f"{written} takes no argument: write its entry with a subscript, or declare a family")
    scope.used.add(entity.key)
    at = [
        _argument(reader, node, parameter) for node, parameter in zip(indices, entity.parameters, strict=True)
    ]
    value: Value = (
        Array(entity.shape, lambda *k: entity.entry(*at, *k)) if entity.shape else entity.entry(*at)
    )
    if components:
        assert isinstance(value, Array)
        value = _entry(reader, value, components, exponent)
    if entity.arity and call_sub != NOTHING:
        value = component(reader, value, call_sub, exponent)
    return reader.power(value, exponent)


def _may_be_called(spelling: Spelling, bracket: Node) -> bool:
    """`x^2 (y + 1)` is a product, but `f^2(y)`, `A^{-1}(y)` and `\\text{softmax}\\{y\\}` may be calls."""
    if is_bracket(bracket, CURLY):
        return is_word(spelling.base)
    is_a_power = (
        spelling.exponent != NOTHING and str(spelling.exponent) != "- 1" and spelling.base.text not in "fgh"
    )
    return is_bracket(bracket, ROUND, SQUARE) and (
        not is_a_power and spelling.exponent.text not in TRANSPOSES
    )


def _is_one_argument(bracket: Node, exponent: Node) -> bool:
    return (
        exponent == NOTHING
        and is_bracket(bracket, ROUND)
        and bracket.parts[0].kind in ("name", "number", "list")
    )


def _is_one_index(reader: Reader, bracket: Node) -> bool:
    items = items_of(bracket.parts[0])
    return all(
        item.kind == "number" or (item.kind == "name" and _may_be_index(reader, item)) for item in items
    )


def _is_a_power(reader: Reader, spelling: Spelling) -> bool:
    """Whether `x^{(...)}` is a power of a known `x`. With only `(i)` in it, it may as well be a member."""
    scope, name = reader.scope, spelling.base.text
    bare = spelling._replace(label=NOTHING)
    found = match(scope.context, bare, scope.locals)
    is_number = name in scope.locals or (found and not found.entity.guess and not found.entity.shape)
    if is_number and spelling.label.parts[0].kind in ("name", "number"):
        raise Unread(
            f"{spelling.whole.base} is not declared as a member of a family; a power needs no brackets"
        )
    return bool(is_number) or (name in _CONSTANTS and spelling.sub == NOTHING and not found)


def _built_in(reader: Reader, spelling: Spelling, rest: Factors) -> Value | None:
    """Constants, the identity matrix, and free indices."""
    scope, name = reader.scope, spelling.base.text
    if name in _NO_NAMES:
        raise Unread(_NO_NAMES[name])
    if spelling.label != NOTHING:
        return None
    if name in _IDENTITIES and IDENTITY not in scope.guesses and not _is_call(rest.peek()):
        if spelling.sub == NOTHING:
            return Identity()
        if all(scope.entity(Key(size)) and size not in scope.locals for size in names_in(spelling.sub)):
            return identity(scope.whole(scalar(reader.value(spelling.sub), "a size"), "a size", "size"))
    if spelling.sub != NOTHING:
        return None
    if scope.guesses.get(Key(name)) == Guess("index"):
        return scope.free_index(name)
    if name in _CONSTANTS and spelling.exponent == NOTHING and _is_call(rest.peek()):
        raise undeclared_before_a_bracket(name, rest.peek())
    return _CONSTANTS.get(name)


def undeclared_before_a_bracket(name: str, bracket: Node) -> Unread:
    """No declaration would help a probability or an order of growth, so those are named."""
    if re.match(r"(\\\w+\{)?[Pp]", name) and any(part.kind in ("chain", "colon") for part in walk(bracket)):
        return Unread("probabilities are not read")
    if re.fullmatch(r"(\\\w+\{)*O\}*", name):
        return Unread(f"orders of growth are not read; if {name} is a function, use Let or Define")
    return Unread(f"{name} is not declared, and before a bracket it may be a function: use Let or Define")


def _is_call(node: Node) -> bool:
    return is_bracket(node, ROUND) and node.parts[0].kind not in ("sum", "term")


def _may_be_index(reader: Reader, node: Node) -> bool:
    scope = reader.scope
    known = scope.locals.get(node.text)
    if known is None and (entity := scope.entity(Key(node.text))) and not entity.guess:
        return not entity.shape and not entity.parameters and entity.entry().sort is INT
    return known is not None or bool(re.fullmatch(r"([a-zKMNT]|\\ell|\\tau)'*", node.text))


def _guessed(reader: Reader, spelling: Spelling) -> Match:
    scope, name = reader.scope, spelling.base.text
    written = spelling.whole.base
    _require_guessable(scope.entity(Key(name)), scope.entity(Key(name.rstrip("'"))), spelling)
    scripts = [part for script in spelling[1:3] for part in walk(script) if part.kind == "name"]
    names = [part for part in scripts if part is not spelling.label]
    is_member = names_in(*spelling[1:3]) & scope.locals.keys() or all(
        _may_be_index(reader, part) and not is_word(part) for part in names
    )
    below = index_lists(spelling.sub)[0]
    if not is_member or (len(below) > 2 and spelling.sub.kind == "term" and not scope.bound):
        return Match(scope.guess(Key(written)))
    key = family_key(spelling, len(below))
    others = [other.key for other in scope.context.entities.values() if not other.guess]
    if below and any(other.base == key.base and other.below for other in others):
        raise Unread(f"{written} does not have the indices that {name} was declared with")
    return Match(scope.entity(key) or scope.guess(key), (*below, *spelling.above))


def _require_guessable(entity: Entity | None, unprimed: Entity | None, spelling: Spelling) -> None:
    name, written = spelling.base.text, spelling.whole.base
    if name.startswith((r"\operatorname", r"\mathbb")):
        raise Unread(f"unknown notation {name}")
    is_labelled = spelling.label != NOTHING or any(map(is_word, walk(spelling.sub)))
    if entity and entity.shape and not entity.guess and not is_labelled:
        raise Unread(f"the subscript of {written} picks no entry of {name}")
    if name.endswith("'") and unprimed and (unprimed.shape or unprimed.arity) and not unprimed.guess:
        raise Unread(f"{name} is not declared, and a prime is not read as a transpose or a derivative")
