"""Edits of powers, roots, transposes and functions."""

from collections.abc import Iterator

from proofs.check.edits.factors import renumbered, value_of
from proofs.check.edits.sites import Role, Site
from proofs.check.edits.splicing import (
    ONE,
    Change,
    Level,
    Piece,
    bracketed,
    held,
    is_round,
    level_of,
    reduced,
    replaced,
    spelled,
    without_script,
)
from proofs.check.edits.stock import Stock, is_value, may_be_matrix
from proofs.check.edits.terms import by_one, without_term
from proofs.reader.source.tokens import Tokens
from proofs.reader.syntax import nodes

# E[X]^2 is the square of E[X] to every reader, which cannot be said of log(x)^2.
_SQUARED_AS_WRITTEN = ("E", "Var", "Cov", "P", "tr", "det")
_OPPOSITES = {"max": "min", "min": "max", "argmax": "argmin", "argmin": "argmax", "sup": "inf", "inf": "sup"}


def _raised(site: Site, exponent: Piece) -> Change:
    match site.node:
        case nodes.Script(above=above, primes=primes):
            is_free = above is None and not primes
        case nodes.Function(name=name, operand=operand):
            is_free = name in _SQUARED_AS_WRITTEN and isinstance(operand, nodes.Group)
        case node:
            is_free = level_of(node) is Level.ATOM
    script = spelled(exponent)
    script = script if len(script) == 1 else spelled("{", script, "}")
    return replaced(site, Level.FACTOR, site.tokens if is_free else bracketed(site.tokens), "^", script)


def _takes_power(site: Site) -> bool:
    """A factor that has none yet, or a whole side."""
    if not is_value(site) or site.node in (ONE, nodes.Number("0")):
        return False
    if isinstance(site.node, nodes.Number) and site.role is Role.EXPONENT:
        return False
    if isinstance(site.node, nodes.Addition | nodes.Product):
        return site.role in (Role.SIDE, Role.TOP, Role.BOTTOM)
    return all(child.role is not Role.EXPONENT for child in site.children)


def changed_powers(site: Site, stock: Stock) -> Iterator[Change | None]:
    if site.role is not Role.EXPONENT or not is_value(site):
        return
    yield without_script(site)
    if (value := value_of(site.node)) is not None:
        yield from (renumbered(site, new) for new in (value + 1, value - 1) if new > 0)
        yield from (replaced(site, Level.SUM, other) for other in ("2", "3", "-1"))
    elif isinstance(site.node, nodes.Addition) and isinstance(site.node.terms[-1], nodes.Number):
        last = site.child(site.node.terms[-1])
        if last and (value := value_of(last.node)) is not None:
            yield without_term(last) if value == 1 else renumbered(last, value - 1)
            yield renumbered(last, value + 1)
    else:
        yield from by_one(site)


def squares(site: Site, stock: Stock) -> Iterator[Change]:
    if _takes_power(site):
        yield _raised(site, "2")


def inverses(site: Site, stock: Stock) -> Iterator[Change]:
    if _takes_power(site) and may_be_matrix(site.node) and not isinstance(site.node, nodes.Quotient):
        yield _raised(site, "-1")


def other_powers(site: Site, stock: Stock) -> Iterator[Change]:
    """A reciprocal, a cube, or a power by a letter that is one elsewhere in the step."""
    if not _takes_power(site) or site.role is Role.EXPONENT or isinstance(site.node, nodes.Quotient):
        return
    if not may_be_matrix(site.node) and site.role not in (Role.TOP, Role.BOTTOM):
        yield replaced(site, Level.FACTOR, r"\frac{1}{", _without_round_brackets(site), "}")
    if level_of(site.node) >= Level.FACTOR:
        yield from (_raised(site, tokens) for _, tokens in stock.fitting(stock.exponents, site))
        yield _raised(site, "3")


def _without_round_brackets(site: Site) -> Tokens:
    return site.children[0].tokens if is_round(site) and site.children else site.tokens


def roots(site: Site, stock: Stock) -> Iterator[Change]:
    if isinstance(site.node, nodes.Function) and site.node.name == "sqrt":
        if operand := site.child(site.node.operand):
            yield reduced(site, operand)
    elif is_value(site) and site.node not in (ONE, nodes.Number("0")) and site.role is not Role.EXPONENT:
        is_done_by_its_brackets = site.parent and is_round(site.parent) and is_value(site.parent)
        if not is_done_by_its_brackets:
            yield replaced(site, Level.FACTOR, r"\sqrt{", _without_round_brackets(site), "}")


def transposes(site: Site, stock: Stock) -> Iterator[Change | None]:
    if site.role is Role.TRANSPOSE:
        yield without_script(site)
    elif isinstance(site.node, nodes.Script) and site.node.primes == 1 and site.text_at(site.end - 1) == "'":
        yield Change(site, site.end - 1, site.end)
    elif is_value(site) and (stock.transposes or may_be_matrix(site.node)):
        has_one = any(child.role is Role.TRANSPOSE for child in site.children)
        if isinstance(site.node, nodes.Name | nodes.Script | nodes.Group | nodes.Call) and not has_one:
            yield _raised(site, stock.transposes[0].tokens if stock.transposes else r"\top")


def dropped_or_opposite_functions(site: Site, stock: Stock) -> Iterator[Change]:
    node = site.node
    if (
        isinstance(node, nodes.Function)
        and node.name in ("log", "ln")
        and (operand := site.child(node.operand))
    ):
        yield reduced(site, operand)
    if isinstance(node, nodes.Function | nodes.Big) and node.name in _OPPOSITES:
        yield from _opposite(site, node.name.removeprefix("arg"))


def points_for_values(site: Site, stock: Stock) -> Iterator[Change]:
    if isinstance(site.node, nodes.Big) and site.node.name in ("min", "max"):
        yield Change(site, site.start, site.start, spelled(r"\arg"), at=site.tokens[:1])


def _opposite(site: Site, word: str) -> Iterator[Change]:
    r"""The word is the end of a command, as in `\argmax`, or three letters, as in `\operatorname{max}`."""
    for start in range(site.start, site.end):
        for end in (start + 1, start + len(word)):
            written = "".join(token.text for token in site.side[start:end])
            if written in (word, "\\" + word, r"\arg" + word):
                new = spelled(written.replace(word, _OPPOSITES[word]))
                yield Change(site, start, end, new, at=site.side[start:end])
                return


def logarithms(site: Site, stock: Stock) -> Iterator[Change]:
    node = site.node
    if isinstance(node, nodes.Function) and node.name in ("log", "ln"):
        return
    if is_value(site) and not isinstance(node, nodes.Number) and site.role is not Role.EXPONENT:
        if isinstance(node, nodes.Addition) and site.role is not Role.SIDE:
            return
        is_bare = isinstance(node, nodes.Name | nodes.Call | nodes.Quotient | nodes.Group) or (
            isinstance(node, nodes.Script) and isinstance(node.base, nodes.Name)
        )
        operand = held(site, Level.FACTOR) if is_bare else bracketed(site.tokens)
        yield replaced(site, Level.OPEN if is_bare else Level.FACTOR, r"\log ", operand)
