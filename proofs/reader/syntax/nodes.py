"""The tree of a formula. It says how the formula is written, and nothing that depends on types.

Nodes are equal when they are written alike, whatever their place, spacing or spelling.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from functools import cached_property

from proofs.reader.source.tokens import Tokens


@dataclass(frozen=True)
class Node:
    """`tokens` is the stretch of the formula's own tokens that it was read from."""

    tokens: Tokens = field(default=(), compare=False, repr=False, kw_only=True)

    def children(self) -> Iterator[Node]:
        return iter(self._children)

    def walk(self) -> Iterator[Node]:
        """This node and all below it, each before its children."""
        return iter((self, *self._below))

    @cached_property
    def _children(self) -> tuple[Node, ...]:
        return tuple(node for part in fields(self)[1:] for node in _nodes_in(getattr(self, part.name)))

    @cached_property
    def _below(self) -> tuple[Node, ...]:
        found, pending = [], [*self._children[::-1]]
        while pending:
            found.append(node := pending.pop())
            pending += node._children[::-1]
        return tuple(found)


def _nodes_in(value: object) -> Iterator[Node]:
    if isinstance(value, Node):
        yield value
    elif isinstance(value, tuple):
        for item in value:
            yield from _nodes_in(item)


@dataclass(frozen=True)
class Number(Node):
    """Digits, perhaps with a decimal point."""

    text: str


@dataclass(frozen=True)
class Name(Node):
    r"""A letter or an upright word in one spelling, accents outermost: `\hat{\mathbf{\mu}}`, `\text{err}`.

    All bold is `\mathbf`, and all upright words are `\text`. `\mathbb{R}` and `\mathbf{1}` are names too.
    """

    text: str


@dataclass(frozen=True)
class Mark(Node):
    r"""A sign that stands alone: `\top`, `*`, `\dagger`, `\perp`, `+`, `-`, `\cdot`, `\infty`, `\dots`."""

    text: str


DOTS = Mark(r"\dots")


@dataclass(frozen=True)
class Words(Node):
    """Prose inside a formula."""

    text: str


@dataclass(frozen=True)
class Script(Node):
    """A base with its scripts. `x_{ij}` has a Product below, and `x^{(i)}` a Group above."""

    base: Node
    below: Node | None = None
    above: Node | None = None
    primes: int = 0


@dataclass(frozen=True)
class Addition(Node):
    r"""Each term has a sign: `+` (also for a first term without one), `-`, `\pm` or `\mp`. So `-a` is one."""

    signs: tuple[str, ...]
    terms: tuple[Node, ...]


@dataclass(frozen=True)
class Product(Node):
    r"""Factors in a row, with the sign between each two: "" or `\cdot`, `\times`, `/`, `\odot`..."""

    factors: tuple[Node, ...]
    signs: tuple[str, ...]


@dataclass(frozen=True)
class Quotient(Node):
    top: Node
    bottom: Node


@dataclass(frozen=True)
class Group(Node):
    r"""`brackets` is "()", "[]", "(]", "[)", "{}" (visible), "||", "‖‖", "⟨⟩", "⌊⌋", "⌈⌉", "⟦⟧" or "".

    The last is for a sum or product under invisible braces or `\underbrace`, beside other terms.
    """

    brackets: str
    inner: Node


@dataclass(frozen=True)
class Listing(Node):
    r"""Items between commas, or the rows of a `\substack`."""

    items: tuple[Node, ...]


@dataclass(frozen=True)
class Given(Node):
    """Two parts with "|", "‖", ";" or ":" between them. It binds more loosely than a comma."""

    left: Node
    separator: str
    right: Node


@dataclass(frozen=True)
class Call(Node):
    """A name, perhaps with scripts, just before a Group in (), [] or visible {}. It may be a product."""

    head: Node
    argument: Group


@dataclass(frozen=True)
class Function(Node):
    r"""A function that the grammar knows, by one name whatever its spelling.

    Besides the library's operators: log, ln, exp, sqrt (its degree `above`), max, min, sign, tr, det, diag,
    rank, sin and its kin, E, Var, Cov, P, KL, indicator, binom (of a Listing), factorial and not.
    The operand is the Group that follows, or else all the rest of the product up to the next Function,
    Big or written sign. Scripts after that Group make a Script of the whole Function.
    """

    name: str
    operand: Node
    below: Node | None = None
    above: Node | None = None


@dataclass(frozen=True)
class Big(Node):
    """sum, prod, max, min, sup, inf, argmax, argmin, lim, limsup, liminf, int, union or intersection.

    Its body reaches to the next + or - outside brackets. An integral's reaches to its `differential`,
    which is the x of dx.
    """

    name: str
    body: Node
    below: Node | None = None
    above: Node | None = None
    differential: Node | None = None


@dataclass(frozen=True)
class Derivative(Node):
    r"""`style` is "d", "partial" or "nabla". `variables` repeats one for a higher order.

    `\nabla f(x)` has no variables, and `\nabla^2` has the `order` 2. An operator that stands before its
    body `is_prefix`, and reaches to the next + or -.
    """

    style: str
    body: Node
    variables: tuple[Node, ...]
    order: int = 1
    is_prefix: bool = False


@dataclass(frozen=True)
class Evaluated(Node):
    r"""`\left. f \right|_a^b`, or `f \big|_{x = 0}`."""

    body: Node
    below: Node | None = None
    above: Node | None = None


@dataclass(frozen=True)
class Accented(Node):
    r"""An accent over more than a name, as in `\overline{x y}`. `\bar{x_i}` is `\bar{x}_i`."""

    accent: str
    inner: Node


@dataclass(frozen=True)
class Cases(Node):
    """Values with their conditions, without "if". That of "otherwise" is None."""

    values: tuple[Node, ...]
    conditions: tuple[Node | None, ...]


@dataclass(frozen=True)
class Matrix(Node):
    """A matrix written out. A `vmatrix` is det of one."""

    rows: tuple[tuple[Node, ...], ...]


@dataclass(frozen=True)
class Sign(Node):
    r"""A relation in one spelling: `=`, `\ne`, `<`, `\le`, `>`, `\ge`, `\approx`, `\propto`, `\in`, `\sim`...

    `\triangleq`, `\coloneqq` and = under "def" are `:=`. `note` is anything else above or below it.
    """

    text: str
    note: tuple[Node, ...] = field(default=(), compare=False)


@dataclass(frozen=True)
class Relation(Node):
    """A chain of sides, with a sign between each two. In `x, y > 0` the first side is a Listing."""

    sides: tuple[Node, ...]
    signs: tuple[Sign, ...]


@dataclass(frozen=True)
class Logic(Node):
    """Conditions inside brackets or cases, joined by "and" or "or"."""

    word: str
    parts: tuple[Node, ...]


@dataclass(frozen=True)
class Missing(Node):
    """The side that is left out where a row or a formula starts or ends with a relation."""


@dataclass(frozen=True)
class Foreign(Node):
    """A command that is not known, with the braced arguments that follow it. It stands as a factor."""

    command: str
    arguments: tuple[Node, ...] = ()


@dataclass(frozen=True)
class Unparsed(Node):
    """A side or a piece that has no single reading."""

    reason: str


@dataclass(frozen=True)
class Break(Node):
    """Between the pieces of a formula: "row" for a new line, "gap" for a wide space or a new column."""

    kind: str


@dataclass(frozen=True)
class Label(Node):
    r"""What `\label`, `\tag` or a "(3)" beside a row calls it."""

    text: str
