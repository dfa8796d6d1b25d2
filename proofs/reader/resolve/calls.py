"""A name before a bracket: a function, a factor, a moment or a probability."""

from contextlib import suppress
from dataclasses import fields

from proofs.reader.limits import Unread
from proofs.reader.resolve.densities import probability
from proofs.reader.resolve.forms import Form, Order, Shaped
from proofs.reader.resolve.information import entropy
from proofs.reader.resolve.laws import named_density
from proofs.reader.resolve.letters import (
    FUNCTION_LETTERS,
    GROWTH_LETTERS,
    PROBABILITY_LETTERS,
    PROJECTIONS,
    core_of,
    is_word,
)
from proofs.reader.resolve.names import Spelling, spelling_of
from proofs.reader.resolve.opaque import opaque
from proofs.reader.resolve.resolver import Resolver
from proofs.reader.resolve.usage import (
    is_lone,
    letter_under,
    letters_in,
    mean_letter,
    owner_of_a_density,
    probability_in,
)
from proofs.reader.syntax.nodes import (
    Addition,
    Call,
    Function,
    Given,
    Listing,
    Logic,
    Name,
    Node,
    Number,
    Relation,
    Words,
)

_SEPARATORS = {"|": "|", ";": ";", ":": ":", "‖": "‖"}


def as_known_function(call: Call, resolver: Resolver) -> Function | None:
    """A plain E[...] is an expectation and a plain I(x > 0) an indicator, unless the text defines them."""
    spelling = spelling_of(call.head, resolver)
    if spelling is None or spelling.power or any(key.arity for key in resolver.known.keys(spelling.base)):
        return None
    below = getattr(call.head, "below", None)
    if spelling.letter in ("I", r"\mathbf{I}") and isinstance(call.argument.inner, Relation | Logic):
        return Function("indicator", call.argument, tokens=call.tokens)
    if is_a_mean(call.head, resolver):
        return Function("E", call.argument, below, tokens=call.tokens)
    if spelling.letter != "E" or resolver.known.keys("E") or spelling.primes:
        return None
    if call.argument.brackets == "[]" or "E" not in resolver.usage.bare:
        return Function("E", call.argument, below, tokens=call.tokens)
    return None


def is_a_mean(node: Node, resolver: Resolver) -> bool:
    """Whether an E is the operator, in a text that may leave out its brackets, as in E X²."""
    usage, letter = resolver.usage, mean_letter(node)
    if letter is None or letter in usage.valued or resolver.known.keys(letter):
        return False
    return letter in usage.averaging or usage.has_moments or usage.has_events


def is_application(call: Call, resolver: Resolver) -> bool:
    """Otherwise the name is a factor."""
    spelling, inner = spelling_of(call.head, resolver), call.argument.inner
    if spelling is None:
        return False
    if isinstance(inner, Listing | Given | Relation | Logic | Words):
        return True
    if spelling.letter in PROJECTIONS and any(resolver.known.is_a_set(s, "convex") for s in spelling.labels):
        return True
    if spelling.power is not None and not _has_a_power_of_its_value(spelling, inner, resolver):
        return False
    keys = [*resolver.known.keys(spelling.base), *resolver.known.keys(spelling.ref(call).key.base)]
    is_a_function = any(key.arity for key in keys)
    is_a_value = any(not key.arity and key.below <= len(spelling.below) for key in keys)
    is_called = spelling.letter in resolver.usage.called
    if is_a_function and not is_a_value:
        return True
    if isinstance(inner, Number) and inner.text in ("0", "1"):
        return True
    if is_a_value and not is_a_function and not is_called:
        return False
    if is_lone(inner):
        return True
    if spelling.letter in resolver.bare_nearby:
        return False
    if is_called or (spelling.letter in GROWTH_LETTERS and spelling.letter not in resolver.usage.bare):
        return True
    is_usual = is_word(spelling.letter) or core_of(spelling.letter) in FUNCTION_LETTERS
    if isinstance(inner, Addition):
        return is_usual and spelling.letter not in resolver.usage.bare
    return is_usual or spelling.letter not in resolver.usage.bare


def _has_a_power_of_its_value(spelling: Spelling, inner: Node, resolver: Resolver) -> bool:
    """σ²(x) may be the square of σ(x), but σ²(1 - ρ) is a product."""
    keys = resolver.known.keys(spelling.base)
    if keys:
        return any(key.arity for key in keys)
    return is_lone(inner) and not letters_in(spelling.power)


def arguments_of(inner: Node) -> tuple[list[Node], str]:
    """The arguments, and the signs between them."""
    match inner:
        case Listing(items):
            return list(items), "," * (len(items) - 1)
        case Given(left, separator, right):
            (first, before), (last, after) = arguments_of(left), arguments_of(right)
            return first + last, before + _SEPARATORS[separator] + after
    return [inner], ""


def _order(call: Call, letter: str, resolver: Resolver) -> Form:
    term = opaque(call, "rates of growth", Shaped.ANYHOW, resolver, is_its_own=True)
    if letter in ("O", "o", r"\mathcal{O}") and isinstance(call.head, Name):
        with suppress(Unread):
            parts = {part.name: getattr(term, part.name) for part in fields(term)}
            return Order(**parts, rate=resolver.value(call.argument.inner), is_small=letter == "o")
    return term


def special_call(call: Call, spelling: Spelling, resolver: Resolver) -> Form | None:
    """The p of p(x) and p(z) is not one function, nor is the H of H(X) or the O of O(n)."""
    if found := entropy(call, resolver) or named_density(call, resolver):
        return found
    if resolver.usage.has_density_functions and owner_of_a_density(call):
        return None
    if any(key.arity for key in resolver.known.keys(spelling.base)):
        own = (
            resolver.known.informal_parameters(spelling.base)
            if spelling.letter in PROBABILITY_LETTERS
            else None
        )
        items = getattr(call.argument.inner, "items", [call.argument.inner])
        is_a_value = all(map(is_lone, items)) and {*map(letter_under, items)} == own
        return None if own is None or is_a_value else probability(call, resolver)
    if spelling.letter in GROWTH_LETTERS:
        return _order(call, spelling.letter, resolver)
    arguments, _ = arguments_of(call.argument.inner)
    has_events = any(isinstance(argument, Relation | Logic | Words) for argument in arguments)
    if probability_in(call) or has_events:
        return probability(call, resolver)
    return None
