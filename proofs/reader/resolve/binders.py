"""Sums, products and extrema: what they bind, and over what."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

from proofs.reader.limits import MAX_BINDERS, Unread
from proofs.reader.resolve import calculus, measures
from proofs.reader.resolve.counters import counts, is_a_unit_interval
from proofs.reader.resolve.densities import is_a_variable, values_of
from proofs.reader.resolve.forms import (
    Divide,
    Form,
    Over,
    Ref,
    Shaped,
    Span,
    both,
    free_indices,
    plain,
    shifted,
    times,
)
from proofs.reader.resolve.information import integral
from proofs.reader.resolve.letters import COUNTS_CLASSES, INDEX_LETTERS, core_of
from proofs.reader.resolve.listed_sums import listed_sum
from proofs.reader.resolve.opaque import opaque
from proofs.reader.resolve.optima import optimum
from proofs.reader.resolve.products import factors_of, joined
from proofs.reader.resolve.resolver import Ambiguity, Resolver
from proofs.reader.resolve.sets import domain_of, listed_span
from proofs.reader.resolve.usage import has_dots, letters_in
from proofs.reader.syntax import to_latex
from proofs.reader.syntax.nodes import (
    Big,
    Given,
    Group,
    Listing,
    Logic,
    Mark,
    Name,
    Node,
    Number,
    Product,
    Relation,
    Script,
    Sign,
)

_NOTATION = {
    "int": "integrals",
    **dict.fromkeys(["lim", "limsup", "liminf"], "limits"),
    **dict.fromkeys(["argmax", "argmin"], "argmin and argmax"),
    **dict.fromkeys(["sup", "inf", "max", "min"], "extrema over a set"),
    **dict.fromkeys(["union", "intersection"], "sets"),
    **dict.fromkeys(["sum", "prod"], "series and other sums"),
}
_ANALYTIC = {"int": calculus.integral, "lim": calculus.limit, "sum": calculus.series}
_ATTAINED = {"sup": "max", "inf": "min"}
_RISING = (r"\le", "<")


@dataclass
class _Heading:
    """What is written under and over the sign: the variables, each with its range, and the conditions."""

    ranges: dict[str, Span | Ref] = field(default_factory=dict)
    conditions: list[Node] = field(default_factory=list)


def big(node: Big, resolver: Resolver) -> Form:
    if node.name in ("sum", "prod"):
        node = _over_a_member(_with_its_index(node, resolver), resolver)
    with suppress(Unread):
        if found := listed_sum(node, resolver):
            return found
    if node.name in _ATTAINED and _is_over_few(node, resolver):
        node = replace(node, name=_ATTAINED[node.name])
    heading = _heading(node, resolver) if node.name in ("sum", "prod", "max", "min") else None
    if heading is None and (found := integral(node, resolver)):
        return found
    with suppress(Unread):
        if node.name in _ANALYTIC and (found := _ANALYTIC[node.name](node, resolver)):
            return found
        if node.name == "int" and (found := measures.integral(node, resolver)):
            return found
    if heading is None or not heading.ranges or not _is_finite(node, heading, resolver):
        return _best_index(node, resolver) or optimum(node, resolver) or _meaningless(node, resolver)
    if node.name in ("max", "min") and _may_be_an_interval(node, heading, resolver):
        return (is_a_unit_interval(node.below) and optimum(node, resolver)) or _meaningless(node, resolver)
    if len(resolver.bound) + len(heading.ranges) > MAX_BINDERS:
        raise Unread(f"its sums are nested more than {MAX_BINDERS} deep")
    if node.name != "sum" and (shorter := _with_a_short_reach(node, heading, resolver)):
        return shorter
    with resolver.binding(heading.ranges):
        body = resolver.value(node.body)
        conditions = [*map(resolver.condition, heading.conditions)]
    for letter, over in reversed(heading.ranges.items()):
        if (over == Span() and not _counts(letter, body, resolver)) or (
            isinstance(over, Ref) and _has_all_values(over, letter) and is_a_variable(Name(letter), resolver)
        ):
            over = values_of(letter)
        body = Over(node.name, plain(letter), over, body, both(*conditions) if conditions else None)
        conditions = []
    return body


def _with_its_index(node: Big, resolver: Resolver) -> Big:
    """∑₁ⁿ is over the one index that is free in its body, or adds n terms alike if that has none."""
    if not isinstance(node.below, Number) or node.above is None:
        return node
    body, ends = resolver.value(node.body), letters_in(node.above)
    counters = body.names & INDEX_LETTERS - ends
    letters = free_indices(body) - ends or (counters if counters <= {*"ij"} or not ends else set())
    if not letters and not counters and ends and not {plain("x"), plain("y")} & {*body.refs}:
        letters = {*[letter for letter in "ijk" if letter not in (*resolver.bound, *ends)][:1]}
    if len(letters) != 1 or not letters.isdisjoint(resolver.bound):
        return node
    return replace(node, below=Relation((Name(min(letters)), node.below), (Sign("="),)))


def _is_over_few(node: Big, resolver: Resolver) -> bool:
    heading = _heading(node, resolver) if node.below else None
    if heading is None or not heading.ranges or _may_be_an_interval(node, heading, resolver):
        return False
    have_ends = all(isinstance(over, Span) and over.low and over.high for over in heading.ranges.values())
    return have_ends and _is_finite(node, heading, resolver)


def _over_a_member(node: Big, resolver: Resolver) -> Big:
    """From z⁽ⁱ⁾ = 1 to k is over all values of z⁽ⁱ⁾, if densities have that variable."""
    match node.below, node.above:
        case Relation((Script() as member, Number("1")), (Sign("="),)), Name(end) if end in COUNTS_CLASSES:
            return replace(node, below=member, above=None) if is_a_variable(member, resolver) else node
    return node


def _best_index(node: Big, resolver: Resolver) -> Form | None:
    """An argmin or argmax over an index, or over whole numbers that are listed."""
    with suppress(Unread):
        heading = _heading(node, resolver) if node.name.startswith("arg") and node.below else None
        if heading is None or len(heading.ranges) != 1 or heading.conditions:
            return None
        ((letter, over),) = heading.ranges.items()
        is_listed = isinstance(node.below, Relation) and node.below.signs[0].text == r"\in"
        is_counted = letter in [*"ijk"] or _is_finite(node, heading, resolver)
        is_counted &= not _may_be_an_interval(node, heading, resolver)
        if isinstance(over, Span) and (is_listed or is_counted):
            with resolver.binding([letter]):
                return Over(node.name, plain(letter), over, resolver.value(node.body))
    return None


def _has_all_values(named: Ref, letter: str) -> bool:
    """As 𝒳 has those of x."""
    return named.key.is_plain and named.key.base == rf"\mathcal{{{core_of(letter).upper()}}}"


def _meaningless(node: Big, resolver: Resolver) -> Form:
    notation = _NOTATION[node.name]
    if node.name in ("sup", "inf", "max", "min"):
        return opaque(node, notation, Shaped.NUMBER, resolver)
    variable = node.below.sides[0] if isinstance(node.below, Relation) else node.below
    like = variable if node.name in ("argmax", "argmin") else node.body
    return opaque(node, notation, Shaped.LIKE_ITS_PART, resolver, like=like)


def _counts(letter: str, body: Form, resolver: Resolver) -> bool:
    """Whether the variable is an index. Otherwise it runs over a set of values that is not named."""
    return letter in INDEX_LETTERS or letter in free_indices(body) or bool(resolver.known.is_whole(letter))


def _is_finite(node: Big, heading: _Heading, resolver: Resolver) -> bool:
    """A maximum is taken over an index only if that is plain to see."""
    if node.name in ("sum", "prod"):
        return True
    below = {
        letter for part in node.body.walk() if isinstance(part, Script) for letter in letters_in(part.below)
    }
    return all(
        (letter in below and resolver.is_index(letter))
        or (letter in INDEX_LETTERS and isinstance(over, Span) and over.low and over.high)
        for letter, over in heading.ranges.items()
    )


def _may_be_an_interval(node: Big, heading: _Heading, resolver: Resolver) -> bool:
    """As `0 ≤ t ≤ T` may, where nothing shows that t counts."""
    if not isinstance(node.below, Relation) or len(node.below.sides) < 3:
        return False
    return not any(counts(letter, node.below, [node.body], resolver) for letter in heading.ranges)


def _with_a_short_reach(node: Big, heading: _Heading, resolver: Resolver) -> Form | None:
    """∏ x_i ∏ y_j is nested by the rule, but its author may mean two products."""
    factors = factors_of(node.body, resolver)
    for position, (sign, factor) in enumerate(factors[1:], 1):
        rest = joined([("", factor), *factors[position + 1 :]])
        rebinds = isinstance(factor, Big) and letters_in(factor.below) & heading.ranges.keys()
        stands_apart = isinstance(factor, Big) or (sign and node.name != "prod") or sign == "/"
        if rebinds or (stands_apart and not letters_in(rest) & heading.ranges.keys()):
            if resolver.is_usual(Ambiguity.REACH):
                return None
            first = resolver.value(replace(node, body=joined(factors[:position])))
            return Divide(first, resolver.value(rest)) if sign == "/" else times(first, resolver.value(rest))
    return None


def _heading(node: Big, resolver: Resolver) -> _Heading | None:
    if any(Mark(r"\infty") in part.walk() for part in (node.below, node.above) if part):
        return None
    heading = _Heading()
    if node.below is None:
        letters = free_indices(resolver.value(node.body)) - {*resolver.bound}
        if node.name in ("sum", "prod") and len(letters) == 1:
            heading.ranges[min(letters)] = Span()
    elif not _read(node.below, node, heading, resolver):
        return None
    if node.above is not None:
        high = resolver.value(node.above.sides[1] if isinstance(node.above, Relation) else node.above)
        for letter, over in heading.ranges.items():
            if not isinstance(over, Span) or over.high is not None:
                return None
            heading.ranges[letter] = Span(over.low, high)
    return heading


def _variables(node: Node, resolver: Resolver) -> list[str]:
    match node:
        case Name(letter):
            return [letter]
        case Script(Name(), None, None):
            return [to_latex(node)]
        case Listing(items) | Product(items):
            found = [_variables(item, resolver) for item in items]
            return [letter for letters in found for letter in letters] if all(found) else []
    return []


def _read(part: Node, whole: Big, heading: _Heading, resolver: Resolver) -> bool:
    """Add one part of the heading. False if it is not understood."""
    if letters := _variables(part, resolver):
        heading.ranges |= dict.fromkeys((_as_in(whole.body, letter) for letter in letters), Span())
        return True
    match part:
        case Given(left, ":" | "|" | ";", right):
            heading.conditions.append(right)
            return _read(left, whole, heading, resolver)
        case Group("{}", Given() as inner):
            return _read(inner, whole, heading, resolver)
        case Listing(items) | Logic("and", items):
            return all(_read(item, whole, heading, resolver) for item in items)
        case Relation():
            return _read_relation(part, whole, heading, resolver)
    return False


def _as_in(body: Node, letter: str) -> str:
    """A small script is often left in the plain font, though its variable is bold."""
    letters, bold = letters_in(body), rf"\mathbf{{{letter}}}"
    return bold if letter not in letters and bold in letters else letter


def _read_relation(part: Relation, whole: Big, heading: _Heading, resolver: Resolver) -> bool:
    signs, (first, *_, last) = [sign.text for sign in part.signs], part.sides
    letters = _variables(first, resolver)
    is_new = bool(letters) and not heading.ranges.keys() & {*letters}
    if signs == ["="] and is_new and (whole.above or not heading.ranges or letters[0] in INDEX_LETTERS):
        span = listed_span(last, resolver) if has_dots(last) else Span(resolver.value(last))
        heading.ranges |= dict.fromkeys(letters, span or Span())
        return span is not None
    if signs == [r"\in"] and is_new:
        over = _set(last, resolver)
        heading.ranges |= dict.fromkeys(letters, over or Span())
        return over is not None
    middle = [_variables(side, resolver) for side in part.sides[1:-1]]
    if middle and all(middle) and all(sign in _RISING for sign in signs):
        low, high = resolver.value(first), resolver.value(last)
        span = Span(shifted(low, int(signs[0] == "<")), shifted(high, -int(signs[-1] == "<")))
        heading.ranges |= dict.fromkeys([letter for group in middle for letter in group], span)
        heading.conditions += [Relation(part.sides[1:-1], part.signs[1:-1])] if len(middle) > 1 else []
        return True
    heading.conditions.append(part)
    if not heading.ranges:
        heading.ranges |= dict.fromkeys(_restricted_by(part, whole, resolver), Span())
    return bool(heading.ranges)


def _restricted_by(condition: Relation, whole: Big, resolver: Resolver) -> list[str]:
    """The variables of a sum that has only a condition under it, such as j ≠ i or y_i > 0."""
    written = [part.text for part in condition.walk() if isinstance(part, Name)]
    letters = [letter for letter in dict.fromkeys(written) if resolver.is_index(letter)]
    letters = [letter for letter in letters if letter not in resolver.bound]
    if len(letters) != 2 or not all(isinstance(side, Name) for side in condition.sides):
        return letters[:1]
    is_fixed = (
        resolver.known.is_whole(letters[1]) or letters[1] in resolver.usage.limits - resolver.usage.ranged
    )
    if is_fixed or letters[1] not in letters_in(whole.body):
        return letters[:1]
    return letters if resolver.is_usual(Ambiguity.PAIRS) else letters[:1]


def _set(node: Node, resolver: Resolver) -> Span | Ref | None:
    domain = domain_of(node, resolver)
    if domain is not None:
        if domain.is_whole and domain.low and domain.high and not domain.sizes:
            return Span(domain.low, domain.high)
        return listed_span(getattr(node, "inner", node), resolver) if domain.members else None
    value = resolver.value(node)
    return value if isinstance(value, Ref) else None
