"""A row of factors: where its calls, slashes and logs end."""

from dataclasses import replace
from itertools import takewhile
from typing import TypeGuard

from proofs.reader.limits import Unread
from proofs.reader.resolve.calls import as_known_function, is_a_mean, is_application
from proofs.reader.resolve.ellipses import with_ellipsis
from proofs.reader.resolve.forms import Divide, Entrywise, Form, Shaped, Times, Transpose
from proofs.reader.resolve.infinitesimals import as_a_differential
from proofs.reader.resolve.letters import FUNCTION_LETTERS, core_of, is_word
from proofs.reader.resolve.marks import HADAMARD
from proofs.reader.resolve.names import spelling_of
from proofs.reader.resolve.opaque import opaque
from proofs.reader.resolve.resolver import Ambiguity, Resolver
from proofs.reader.resolve.usage import TRANSPOSES, letter_under
from proofs.reader.syntax import to_latex
from proofs.reader.syntax.nodes import (
    DOTS,
    Addition,
    Call,
    Derivative,
    Foreign,
    Function,
    Group,
    Listing,
    Name,
    Node,
    Number,
    Product,
    Script,
)

Factor = tuple[str, Node]  # with the sign before it

_MULTIPLICATIONS = ("", r"\cdot", r"\times", "*", r"\ast")
_ENTRYWISE = (r"\odot", r"\circ")
_TAKES_ONE_FACTOR_OR_ALL = ("log", "ln")


def joined(factors: list[Factor]) -> Node:
    if len(factors) == 1:
        return factors[0][1]
    return Product(tuple(node for _, node in factors), tuple(sign for sign, _ in factors[1:]))


def factors_of(node: Node, resolver: Resolver) -> list[Factor]:
    """The factors, with each name that is no function parted from the bracket after it."""
    if isinstance(node, Product):
        found: list[Factor] = []
        for sign, factor in zip(("", *node.signs), node.factors, strict=True):
            (_, first), *rest = (
                factors_of(factor, resolver) if not isinstance(factor, Product) else [("", factor)]
            )
            if sign == r"\circ" and (composed := _as_composed(found[-1][1], first, resolver)):
                sign, first = found.pop()[0], composed
            if not sign and found and (small := as_a_differential(found[-1][1], first, resolver)):
                sign, first = found.pop()[0], small
            if not sign and found and (change := _as_a_change(found[-1][1], first, resolver)):
                sign, first = found.pop()[0], change
            if (
                not sign
                and found
                and (call := _as_a_call(found[-1][1], first) or _as_calls(found[-1][1], first, resolver))
            ):
                sign, first = found.pop()[0], call
            found += [(sign, first), *rest]
        return _with_means(found, resolver)
    call = node.base if isinstance(node, Script) else node
    if not isinstance(call, Call):
        return [("", node)]
    bracket = replace(node, base=call.argument) if isinstance(node, Script) else call.argument
    if small := as_a_differential(call.head, bracket, resolver):
        return [("", small)]
    if not as_known_function(call, resolver) and (
        not is_application(call, resolver) or _is_a_weight(call, node, resolver)
    ):
        return [("", call.head), ("", bracket)]
    return [("", node)]


def _is_a_weight(call: Call, node: Node, resolver: Resolver) -> bool:
    """As α_j is in α_j (x_i)ᵀ x_j, α_j (qᵀx)² and α_j (Aᵀ)_ij, where the bracket is there for its scripts."""
    letter = letter_under(call.head) or ""
    is_transposed = isinstance(node, Script) and node.above in TRANSPOSES
    inner = call.argument.inner
    is_an_entry = isinstance(node, Script) and node.below and getattr(inner, "above", None) in TRANSPOSES
    is_a_function = any(key.arity for key in resolver.known.keys(letter))
    is_lone = letter_under(call.argument.inner) is not None
    is_squared = (
        isinstance(node, Script) and node.above == Number("2") and isinstance(call.argument.inner, Product)
    )
    is_usual = is_word(letter) or core_of(letter) in FUNCTION_LETTERS or letter in resolver.usage.called
    if (is_an_entry or (is_squared and not is_usual)) and isinstance(call.head, Script) and call.head.below:
        return not is_a_function
    return is_transposed and is_lone and letter in resolver.bare_nearby and not is_a_function


def _with_means(factors: list[Factor], resolver: Resolver) -> list[Factor]:
    """An E without brackets reaches as far as 𝔼 does: to the next sign, function or mean."""

    def is_reached(factor: Factor) -> bool:
        node = factor[1].base if isinstance(factor[1], Script) else factor[1]
        is_a_call = isinstance(node, Call) and is_a_mean(node.head, resolver)
        return not (factor[0] or is_a_call or isinstance(node, Function))

    found: list[Factor] = []
    for sign, node in reversed(factors):
        if found and not found[0][0] and is_a_mean(node, resolver):
            operand = [found[0], *takewhile(is_reached, found[1:])]
            tokens = node.tokens + tuple(token for _, part in operand for token in part.tokens)
            node = Function("E", joined(operand), getattr(node, "below", None), tokens=tokens)
            found = found[len(operand) :]
        found = [(sign, node), *found]
    return found


def _as_a_call(first: Node, second: Node) -> Node | None:
    """An unknown command may be a function of the bracket after it, and is one of several arguments."""
    bracket = second.base if isinstance(second, Script) else second
    command = first.base if isinstance(first, Script) else first
    is_primed = isinstance(first, Script) and first.primes and isinstance(command, Group)
    if is_primed and isinstance(second, Group) and isinstance(second.inner, Number):  # a slope at that point
        return Foreign(to_latex(first), (second,), tokens=first.tokens + second.tokens)
    if not (isinstance(command, Foreign) and isinstance(bracket, Group) and bracket.brackets in ("()", "[]")):
        return None
    tokens = first.tokens + second.tokens
    is_plain = (command, bracket) == (first, second) and not command.arguments
    if is_plain and bracket.brackets == "()" and isinstance(bracket.inner, Listing):
        return Call(Name(command.command), bracket, tokens=tokens)
    return None if command.arguments else Foreign(to_latex(first), (second,), tokens=tokens)


def _as_calls(first: Node, second: Node, resolver: Resolver) -> Node | None:
    """(f + 2g)(x) is f(x) + 2g(x)."""
    if not (
        isinstance(first, Group) and isinstance(second, Group) and first.brackets == second.brackets == "()"
    ):
        return None

    def called(term: Node) -> Node | None:
        if isinstance(term, Product) and (last := called(term.factors[-1])):
            return replace(term, factors=(*term.factors[:-1], last))
        if isinstance(term, Addition):
            terms = [*filter(None, map(called, term.terms))]
            return replace(term, terms=tuple(terms)) if len(terms) == len(term.terms) else None
        is_a_function = isinstance(term, Name) and term.text in resolver.usage.called & {*"fgh"}
        return Call(term, second, tokens=term.tokens) if is_a_function else None

    has_one_function_a_term = not isinstance(first.inner, Product) or not called(first.inner.factors[0])
    inner = called(first.inner) if has_one_function_a_term else None
    return inner and replace(first, inner=inner)


def _as_composed(outer: Node, inner: Node, resolver: Resolver) -> Call | None:
    """g ∘ f(x) is g(f(x)), and g ∘ X is g(X)."""
    functions = [Name(letter) for letter in resolver.usage.called & {*"fgh"}]
    is_a_value = inner in [*map(Name, "XYZ")] or (isinstance(inner, Call) and inner.head in functions)
    if outer not in functions or not is_a_value or resolver.known.keys(HADAMARD):
        return None
    return Call(outer, Group("()", inner), tokens=outer.tokens + inner.tokens)


def _as_a_change(first: Node, second: Node, resolver: Resolver) -> Node | None:
    """Δw is one name, unless Δ is declared."""
    if first != Name(r"\Delta") or resolver.known.keys(r"\Delta"):
        return None
    if isinstance(second, Script):
        base = _as_a_change(first, second.base, resolver)
        return base and replace(second, base=base)
    return Name(rf"\Delta {second.text}") if isinstance(second, Name) else None


def product(node: Node, factors: list[Factor], resolver: Resolver) -> Form:
    if any(factor == DOTS for _, factor in factors):
        return _with_dots(node, factors, resolver)
    factors = _regrouped(factors, resolver)
    if any(sign not in (*_MULTIPLICATIONS, *_ENTRYWISE, "/", r"\div") for sign, _ in factors):
        return opaque(node, "other products", Shaped.ANYHOW, resolver)
    if any(sign == r"\circ" for sign, _ in factors) and not resolver.known.keys(HADAMARD):
        return opaque(node, "compositions", Shaped.ANYHOW, resolver)
    runs: list[list[Factor]] = [[]]
    for sign, factor in factors:
        if sign in _ENTRYWISE:
            runs.append([])
        runs[-1].append(("" if sign in _ENTRYWISE else sign, factor))
    result, *others = (_run(run, resolver) for run in runs)
    for other in others:
        result = Entrywise(result, other)
    return result


def _with_dots(node: Node, factors: list[Factor], resolver: Resolver) -> Form:
    if all(sign in _MULTIPLICATIONS for sign, _ in factors):
        items = [None if factor == DOTS else resolver.value(factor) for _, factor in factors]
        if parts := with_ellipsis("prod", items):
            return parts[0] if len(parts) == 1 else Times(tuple(parts), (False,) * (len(parts) - 1))
    return opaque(node, "ellipses", Shaped.ANYHOW, resolver)


def _run(factors: list[Factor], resolver: Resolver) -> Form:
    """Factors and divisors, from left to right."""
    values: list[Form] = []
    dots: list[bool] = []
    for position, (sign, node) in enumerate(factors):
        is_followed = position + 1 < len(factors) and not factors[position + 1][0]
        value = _primed_factor(node, resolver) if is_followed else resolver.value(node)
        if sign in ("/", r"\div"):
            top = values[0] if len(values) == 1 else Times(tuple(values), tuple(dots))
            values, dots = [Divide(top, value)], []
        else:
            dots += [sign == r"\cdot"] if values else []
            values.append(value)
    return values[0] if len(values) == 1 else Times(tuple(values), tuple(dots))


def _primed_factor(node: Node, resolver: Resolver) -> Form:
    """The prime of u'v is a transpose if u is an array and no u' is declared."""
    if isinstance(node, Script) and node.primes == 1 and (spelling := spelling_of(node, resolver)):
        known = resolver.known
        if known.is_array(spelling.base) and not known.keys(spelling.base + "'"):
            return Transpose(resolver.value(replace(node, primes=0)))
    return resolver.value(node)


def _regrouped(factors: list[Factor], resolver: Resolver) -> list[Factor]:
    """The factors after settling how far each slash and each log reaches."""
    result: list[Factor] = []
    pending = factors[::-1]
    while pending:
        sign, node = pending.pop()
        if isinstance(node, Derivative) and pending and _is_its_own_point(node, pending[-1]):
            pending.pop()
        is_divided = pending and pending[-1][0] == "/" and not isinstance(pending[-1][1], Function)
        if is_divided and _is_a_bare_log(node) and not resolver.is_usual(Ambiguity.LOG_OF_A_QUOTIENT):
            node = replace(node, operand=Group("()", joined([("", node.operand), pending.pop()])))
        if sign == "/" and pending and not pending[-1][0]:
            is_a_name = letter_under(pending[-1][1]) is not None
            if resolver.is_usual(Ambiguity.SLASH) == is_a_name:
                divisor = [("", node)]
                while pending and not pending[-1][0]:
                    divisor.append(pending.pop())
                node = Group("()", joined(divisor))
        result.append((sign, node))
    return result


def _is_a_bare_log(node: Node) -> TypeGuard[Function]:
    is_a_log = isinstance(node, Function) and node.name in _TAKES_ONE_FACTOR_OR_ALL
    return is_a_log and not isinstance(getattr(node, "operand", None), Group)


def _is_its_own_point(derivative: Derivative, following: Factor) -> bool:
    """After df/dx, a bracket may hold a factor or the point. The variable itself is the point."""
    sign, bracket = following
    if sign or derivative.is_prefix or not (isinstance(bracket, Group) and bracket.brackets == "()"):
        return False
    items = bracket.inner.items if isinstance(bracket.inner, Listing) else (bracket.inner,)
    wholes = [getattr(variable, "base", variable) for variable in derivative.variables]  # η, of η_j
    if any(variable in items for variable in (*derivative.variables, *wholes)):
        return True
    if isinstance(bracket.inner, Addition | Product):
        return False
    raise Unread(r"a bracket after a derivative may be a factor or its point: use \cdot for a factor")
