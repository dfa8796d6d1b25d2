"""The sets that a name can be a member of."""

from dataclasses import replace

from proofs.reader.resolve.forms import Domain, Form, Neg, Num, Span, number, with_offset
from proofs.reader.resolve.resolver import Resolver
from proofs.reader.resolve.usage import has_dots
from proofs.reader.syntax import to_latex
from proofs.reader.syntax.nodes import (
    DOTS,
    Addition,
    Group,
    Listing,
    Mark,
    Name,
    Node,
    Number,
    Product,
    Quotient,
    Script,
)

_REALS, _INTEGERS = Domain(), Domain(is_whole=True)
_NUMBERS = {
    **dict.fromkeys([r"\mathbb{R}", r"\mathbf{R}", r"\Re", r"\text{R}", "R"], _REALS),
    r"\mathbb{Z}": _INTEGERS,
    r"\mathbb{N}": Domain(is_whole=True, is_count=True),
}
# A lone + is left out, as authors disagree on whether ℝ₊ holds 0.
_SIGNS = {**dict.fromkeys([">0", "++"], "(]"), r"\ge0": "[]"}


def domain_of(node: Node, resolver: Resolver) -> Domain | None:
    """None if the set is not known."""
    match node:
        case Name(text) if text in _NUMBERS:
            return _NUMBERS[text]
        case Script(base, below, above, 0):
            return _with_scripts(domain_of(base, resolver), below, above, resolver)
        case Group("()" | "(]" | "[)" | "[]", Listing((low, high))) if DOTS not in (low, high):
            return Domain(low=_end(low, resolver), high=_end(high, resolver), brackets=node.brackets)
        case Group("{}" | "[]" | "⟦⟧", inner) if has_dots(inner):
            span = listed_span(inner, resolver)
            return Domain(True, span.low, span.high) if span else None
        case Group("[]", inner) if not isinstance(inner, Listing):
            return Domain(True, number(1), resolver.value(inner))
        case Group("{}", inner):
            return _listed(inner.items if isinstance(inner, Listing) else (inner,), resolver)
    return None


def is_vaguely_positive(node: Node) -> bool:
    """As ℝ₊ is. It is read as holding 0, which proves nothing false."""
    return any(isinstance(part, Script) and Mark("+") in (part.below, part.above) for part in node.walk())


def _with_scripts(
    domain: Domain | None, below: Node | None, above: Node | None, resolver: Resolver
) -> Domain | None:
    if domain is None or domain.sizes:
        return None
    if above == Mark("+"):
        below, above = above, None
    if below is not None:
        sign = to_latex(below).replace(" ", "")
        if domain.is_count:
            domain = replace(_INTEGERS, low=number(0 if sign in ("0", r"\ge0") else 1))
        elif sign in (*_SIGNS, "+") and not domain.has_bounds:
            domain = replace(domain, low=number(0), brackets=_SIGNS.get(sign, "[]"))
        else:
            return None
    if above is None:
        return domain
    sizes = split_at_crosses(above)
    if len(sizes) > 2 or any(_is_unclear(size) for size in sizes):
        return None
    return replace(domain, sizes=tuple(map(resolver.value, sizes)))


def _is_unclear(size: Node) -> bool:
    r"""As `n \times d + 1` and `n x d` are."""
    crosses = (isinstance(part, Product) and r"\times" in part.signs for part in size.walk())
    return isinstance(size, Mark) or Name("x") in size.walk() or any(crosses)


def split_at_crosses(node: Node) -> list[Node]:
    if not isinstance(node, Product):
        return [node]
    runs: list[list[Node]] = []
    for sign, factor in zip((r"\times", *node.signs), node.factors, strict=True):
        runs += [[]] if sign == r"\times" else []
        runs[-1].append(factor)
    return [run[0] if len(run) == 1 else Product(tuple(run), ("",) * (len(run) - 1)) for run in runs]


def _end(node: Node, resolver: Resolver) -> Form | None:
    return None if Mark(r"\infty") in node.walk() else resolver.value(node)


def _listed(items: tuple[Node, ...], resolver: Resolver) -> Domain | None:
    members: list[Form] = []
    for item in items:
        if isinstance(item, Addition) and item.signs == (r"\pm",):
            members += [Neg(resolver.value(item.terms[0])), resolver.value(item.terms[0])]
        elif isinstance(item, Addition | Name | Number | Script | Product | Quotient):
            members.append(resolver.value(item))
        else:
            return None
    pairs = [*map(with_offset, members)]
    is_whole = all(rest is None and offset.denominator == 1 for rest, offset in pairs)
    return Domain(is_whole, members=tuple(members))


def listed_span(node: Node, resolver: Resolver) -> Span | None:
    """The ends of `1, ..., n`, `1, 2, ..., n - 1, n`, `1, 2, ...` or `1, 2, 3`, if it counts up in ones."""
    runs: list[list[Form]] = [[]]
    for item in node.items if isinstance(node, Listing) else (node,):
        runs += [[]] if item == DOTS else []
        runs[-1] += [] if item == DOTS else [resolver.value(item)]
    if len(runs) > 2 or not runs[0]:
        return None
    for run in filter(None, runs):
        rest, offset = with_offset(run[0])
        if [*map(with_offset, run)] != [(rest, offset + k) for k in range(len(run))]:
            return None
    if not runs[-1]:
        return Span(runs[0][0])
    low, high = runs[0][0], runs[-1][-1]
    (start, first), (stop, last) = with_offset(low), with_offset(high)
    falls = last < first if start == stop else isinstance(high, Num)
    return None if falls else Span(low, high)
