"""The textbook's words and symbols for the formulas of K-means."""

from dataclasses import replace
from functools import cache

from proofs.catalogue.kmeans.partition import (
    Partition,
    Points,
    declare_points,
    is_below_omega,
    is_below_phi,
    is_least_omega,
)
from proofs.library.assignments import agree
from proofs.notation import INT, Arrays, Scope, Term
from proofs.notation.statement import Notion


def declare_clustering(p: Scope) -> Points:
    """The points, with these words in force."""
    p.notions += _notions()
    return replace(declare_points(p), in_words=True)


def add_words_for_any_count(p: Scope) -> None:
    """For a statement about two numbers of clusters."""
    s, points, f, mu = _symbols()
    K, clusters = points.K, Partition(points, f)
    s.notion(r"\omega_{#3}(#1, #2)", clusters.omega(mu), f, mu, K)
    s.notion(r"#1 \text{ is an assignment to } #2 \text{ clusters}", clusters.is_valid(), f, K)
    best = r"(#1, #2) \text{ is a best clustering with } #3 \text{ clusters}"
    s.notion(best, is_below_omega(clusters.omega(mu), points), f, mu, K)
    p.notions += s.notions


def _symbols() -> tuple[Scope, Points, Term, Arrays]:
    s = Scope()
    points = declare_points(s)
    return s, points, s.family("f", points.n, sort=INT, pattern="f(#1)"), points.centres(s, "mu")


@cache
def _notions() -> tuple[Notion, ...]:
    s, points, f, mu = _symbols()
    clusters = Partition(points, f)
    s.notion(r"\omega(#1, #2)", clusters.omega(mu), f, mu)
    s.notion(r"#1 \text{ is an assignment}", clusters.is_valid(), f)
    s.notion(r"#1 \text{ sends each point to a nearest centre in } #2", clusters.is_nearest(mu), f, mu)
    k = s.integer("k")
    s.notion(r"n_{#2}(#1)", clusters.size(k), f, k)
    s.notion(r"\varphi(#1)", clusters.phi(), f)
    s.notion(r"#2 \text{ are the centroids of } #1", clusters.has_centroids(mu), f, mu)
    s.notion(r"(#1, #2) \text{ minimises } \omega", is_below_omega(clusters.omega(mu), points), f, mu)
    s.notion(r"#1 \text{ minimises } \varphi", is_below_phi(clusters.phi(), points), f)
    g, least = s.family("g", points.n, sort=INT, pattern="g(#1)"), s.real("Omega")
    s.notion(r"#1 \text{ and } #2 \text{ are the same assignment}", agree(f, g, points.n), f, g)
    s.notion(r"#1 \text{ is the least value of } \omega", is_least_omega(least, points), least)
    return tuple(s.notions)
