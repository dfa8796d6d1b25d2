"""Every small edit of a step, the likeliest first."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice
from typing import TypeVar

from proofs.check.edits import conditions, factors, letters, powers, terms
from proofs.check.edits.sites import Site, is_balanced, sites_in
from proofs.check.edits.splicing import Change
from proofs.check.edits.stock import Stock
from proofs.reader.source.tokens import Tokens
from proofs.reader.syntax.nodes import Node, Sign

_Item = TypeVar("_Item")

MOST_EDITS = 400
_REVERSED = {
    "<": ">",
    ">": "<",
    r"\le": r"\ge",
    r"\ge": r"\le",
    r"\succ": r"\prec",
    r"\prec": r"\succ",
    r"\preceq": r"\succeq",
    r"\succeq": r"\preceq",
}


class EditKind(Enum):
    SIGN = auto()
    FACTOR = auto()
    NUMBER = auto()
    POWER = auto()
    INDEX = auto()
    LIMIT = auto()
    TRANSPOSE = auto()
    NAME = auto()
    ORDER = auto()
    REVERSAL = auto()
    MISSING_NAME = auto()
    EXTRA_NAME = auto()
    MISSING_TERM = auto()
    EXTRA_TERM = auto()
    FUNCTION = auto()
    CONDITION = auto()
    OPTIMUM = auto()


@dataclass(frozen=True)
class Edit:
    """A step with one change. `sign` is spelled as a Sign's text is.

    `at` holds the tokens at fault in the step as it was. `within` holds the nodes that enclose them,
    from the side inwards, without the node that is changed as a whole.
    """

    kind: EditKind
    left: Tokens
    sign: str
    right: Tokens
    at: Tokens
    within: tuple[Node, ...]


_Rule = Callable[[Site, Stock], Iterable[Change | None]]

# In the order of likelihood. The number is how many edits of a side a rule may offer before the later
# rules have had their turn, so that a long step does not spend all its edits on the first few.
_RULES: tuple[tuple[EditKind, _Rule, int], ...] = (
    (EditKind.SIGN, terms.flipped_signs, 20),
    (EditKind.SIGN, terms.negations, 8),
    (EditKind.FACTOR, factors.dropped_coefficients, 6),
    (EditKind.FACTOR, factors.twos_and_halves, 20),
    (EditKind.CONDITION, conditions.moved_bars, 12),
    (EditKind.CONDITION, conditions.added_conditions, 2),
    (EditKind.NAME, conditions.other_densities, 4),
    (EditKind.OPTIMUM, powers.points_for_values, 2),
    (EditKind.POWER, powers.changed_powers, 12),
    (EditKind.POWER, powers.squares, 12),
    (EditKind.FACTOR, factors.upturned_fractions, 6),
    (EditKind.TRANSPOSE, powers.transposes, 8),
    (EditKind.POWER, powers.inverses, 8),
    (EditKind.LIMIT, letters.shifted_limits, 8),
    (EditKind.INDEX, letters.shifted_indices, 10),
    (EditKind.INDEX, letters.other_indices, 8),
    (EditKind.NUMBER, factors.other_numbers, 8),
    (EditKind.NUMBER, terms.dropped_ones, 3),
    (EditKind.NAME, letters.undecorated_names, 4),
    (EditKind.NAME, letters.other_names, 14),
    (EditKind.ORDER, factors.reorderings, 8),
    (EditKind.EXTRA_NAME, factors.dropped_names, 8),
    (EditKind.MISSING_NAME, factors.added_names, 16),
    (EditKind.MISSING_NAME, factors.added_reciprocals, 6),
    (EditKind.FACTOR, factors.other_multiples, 4),
    (EditKind.NUMBER, terms.shifts, 6),
    (EditKind.FUNCTION, powers.dropped_or_opposite_functions, 4),
    (EditKind.POWER, powers.roots, 5),
    (EditKind.POWER, powers.other_powers, 6),
    (EditKind.FUNCTION, powers.logarithms, 4),
    (EditKind.LIMIT, letters.other_limits, 2),
    (EditKind.MISSING_TERM, terms.added_terms, 4),
    (EditKind.EXTRA_TERM, terms.dropped_terms, 5),
)
# A slip is often copied from term to term. These are also made in all places that are written alike.
_REPEATED: tuple[tuple[EditKind, _Rule], ...] = (
    (EditKind.POWER, powers.changed_powers),
    (EditKind.POWER, powers.squares),
    (EditKind.SIGN, terms.flipped_signs),
)
_SHARE_OF_REPEATS = 4


def edits(left: Node, sign: Sign, right: Node, names: Sequence[Node] = ()) -> Iterator[Edit]:
    """Each rule is tried on the right side, then on the left. `names` may be put in besides its own."""
    return islice(_all_edits(left, sign, right, names), MOST_EDITS)


def _all_edits(left: Node, sign: Sign, right: Node, names: Sequence[Node]) -> Iterator[Edit]:
    if sign.text in _REVERSED:
        at = sign.tokens or right.tokens
        yield Edit(EditKind.REVERSAL, left.tokens, _REVERSED[sign.text], right.tokens, at, ())
    left_sites, right_sites = sites_in(left), sites_in(right)
    on_left, on_right = (
        _Side(left, left_sites, right_sites, names),
        _Side(right, right_sites, left_sites, names),
    )

    def made(kind: EditKind, side: _Side, change: Change, tokens: Tokens) -> Edit:
        sides = (left.tokens, tokens) if side is on_right else (tokens, right.tokens)
        within = tuple(outer.node for outer in change.site.ancestors())[::-1]
        return Edit(kind, sides[0], sign.text, sides[1], change.at or change.site.tokens, within)

    def made_by(kind: EditKind, rule: _Rule, side: _Side) -> Iterator[Edit]:
        return (made(kind, side, change, tokens) for change, tokens in side.changed_by(rule))

    unfinished = []
    for kind, rule, share in _RULES:
        for side in (on_right, on_left):
            offers = made_by(kind, rule, side)
            yield from islice(offers, share)
            unfinished.append(offers)
    for kind, rule in _REPEATED:
        for side in (on_right, on_left):
            for change, tokens in islice(side.changed_throughout(rule), _SHARE_OF_REPEATS):
                yield made(kind, side, change, tokens)
    yield from _in_turn(unfinished)


class _Side:
    """One side, and the ways in which it has been written so far."""

    def __init__(self, node: Node, sites: list[Site], others: list[Site], names: Sequence[Node]) -> None:
        self._tokens = node.tokens
        self._stock = Stock(sites, others, names)
        self._sites = sorted(sites, key=lambda site: self._stock.is_shared(site.node))
        self._seen = {_spelling(node.tokens)}

    def changed_by(self, rule: _Rule) -> Iterator[tuple[Change, Tokens]]:
        """Every place gets its likeliest change before any gets a second."""
        for change in _in_turn(iter(rule(site, self._stock)) for site in self._sites):
            if change is None:
                continue
            tokens = self._tokens[: change.start] + change.new + self._tokens[change.end :]
            if (spelling := _spelling(tokens)) not in self._seen and is_balanced(tokens):
                self._seen.add(spelling)
                yield change, tokens

    def changed_throughout(self, rule: _Rule) -> Iterator[tuple[Change, Tokens]]:
        for change in filter(None, _in_turn(iter(rule(site, self._stock)) for site in self._sites)):
            around = (change.site, *change.site.ancestors())
            whole = next((s for s in around if s.start <= change.start and change.end <= s.end), None)
            if whole is None:
                continue
            copies = {(s.start, s.end) for s in self._sites if (s.node, s.role) == (whole.node, whole.role)}
            if len(copies) < 2 or self._stock.is_shared(whole.node):
                continue
            new = self._tokens[whole.start : change.start] + change.new + self._tokens[change.end : whole.end]
            tokens = self._tokens
            for start, end in sorted(copies, reverse=True):
                tokens = tokens[:start] + new + tokens[end:]
            if (spelling := _spelling(tokens)) not in self._seen and is_balanced(tokens):
                self._seen.add(spelling)
                yield change, tokens


def _spelling(tokens: Tokens) -> str:
    return " ".join(token.text for token in tokens if token.text != " ")


def _in_turn(streams: Iterable[Iterator[_Item]]) -> Iterator[_Item]:
    """The first of each, then the second of each, and so on."""
    while True:
        remaining = []
        for stream in streams:
            for item in islice(stream, 1):
                remaining.append(stream)
                yield item
        if not remaining:
            return
        streams = remaining
