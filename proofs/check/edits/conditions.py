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
