"""Edits of what a probability is conditioned on."""

from collections.abc import Iterator

from proofs.check.edits.sites import Site
from proofs.check.edits.splicing import Change, spelled
from proofs.check.edits.stock import Stock
from proofs.reader.resolve.usage import probability_in
from proofs.reader.syntax import nodes


def moved_bars(site: Site, stock: Stock) -> Iterator[Change]:
    """The bar at each other place among the variables, or nowhere."""
    if not any(probability_in(outer.node) is site.node for outer in site.ancestors()):
        return
    is_given = isinstance(site.node, nodes.Given) and site.node.separator == "|"
    halves = site.parts() if is_given else [site]
    items = [
        item for half in halves for item in (half.parts() if isinstance(half.node, nodes.Listing) else [half])
    ]
    if len(items) < 2 or any(isinstance(item.node, nodes.Given) for item in items):
        return
    for bar in range(len(items), 0, -1):
        pieces = [
            piece for k, item in enumerate(items) for piece in (r" \mid " if k == bar else ", ", item.tokens)
        ]
        yield Change(site, site.start, site.end, spelled(*pieces[1:]))


def added_conditions(site: Site, stock: Stock) -> Iterator[Change]:
    """A variable that the other side is given throughout."""
    if stock.other_side is None or not any(probability_in(o.node) is site.node for o in site.ancestors()):
        return
    inners = filter(None, map(probability_in, stock.other_side.node.walk()))
    given = [getattr(i.right, "items", [i.right]) if isinstance(i, nodes.Given) else [] for i in inners]
    joiner = ", " if isinstance(site.node, nodes.Given) else r" \mid "
    for item in given[0] if given else ():
        if (
            isinstance(item, nodes.Name)
            and all(item in own for own in given)
            and item not in site.node.walk()
        ):
            yield Change(site, site.end, site.end, spelled(joiner, item.tokens))


def other_densities(site: Site, stock: Stock) -> Iterator[Change]:
    """Another of the step's densities of the same variable, as q(z | x) is for p(z)."""
    if (own := probability_in(site.node)) is None:
        return
    for other, tokens in stock.fitting(stock.densities, site):
        inner = probability_in(other)
        if getattr(inner, "left", inner) == getattr(own, "left", own):
            yield Change(site, site.start, site.end, tokens)
