"""Digests of what a chain's results depend on. They stay the same when the chain only moves.

Every field of everything that a claim leads to is taken in, so a new field needs no change here. Only
what says *where* something stands is set apart, and reduced to what a judge can tell from it.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, is_dataclass
from enum import Enum
from fractions import Fraction
from hashlib import blake2b
from itertools import pairwise
from math import inf
from typing import Any, NamedTuple

from proofs.check.ledger import Ledger
from proofs.kernel.terms import Term
from proofs.reader.resolve.forms import Form
from proofs.reader.scope.entries import Entry, Fact
from proofs.reader.scope.outline import Claim, Evidence
from proofs.reader.source.tokens import Place, Token, Tokens
from proofs.reader.syntax.nodes import Node

# No rule tells apart two distances of at least this many sentences.
HORIZON = 24
_ATOMS = (str, int, bool, float, Fraction, type(None))


class Axis(Enum):
    LINE = "line"  # only ever quoted in a result
    SERIAL = "serial"  # only their order counts
    SENTENCE = "sentence"  # their distances count, up to the horizon
    MARK = "mark"  # only which of them are equal counts


class Position(NamedTuple):
    axis: Axis
    value: float


_AXES = {"serial": Axis.SERIAL, "faded_at": Axis.SERIAL, "sentence": Axis.SENTENCE}


class Undescribable(Exception):
    """It holds something that no digest can vouch for."""


@dataclass
class Description:
    """Without the entries and claims that it `mentions`, which have descriptions of their own."""

    words: list[str] = field(default_factory=list)
    mentions: list[Entry | Claim] = field(default_factory=list)
    positions: list[Position] = field(default_factory=list)

    def add(self, other: "Description") -> None:
        self.words += other.words
        self.mentions += other.mentions
        self.positions += other.positions


def digest(value: object) -> str:
    """Of plain data, by its repr."""
    return blake2b(ascii(value).encode(), digest_size=16).hexdigest()


class Describer:
    """Describes each part of one outline only once."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[object, Description]] = {}  # holding each keeps its id its own
        self._terms: dict[Term, str] = {}
        self._lines: dict[object, str] = {}

    def term(self, term: Term) -> str:
        if term not in self._terms:
            self._terms[term] = digest((term.op.value, term.data, *map(self.term, term.args)))
        return self._terms[term]

    def whole(self, value: Any) -> Description:
        """A dataclass by its fields. A claim is without its view."""
        if id(value) not in self._known:
            found = Description()
            self._fields(value, found)
            found.words = [digest(found.words)]
            self._known[id(value)] = value, found
        return self._known[id(value)][1]

    def describe(self, value: Any, into: Description) -> None:
        words = into.words
        if type(value) in _ATOMS or isinstance(value, Enum):
            words.append(repr(value))
        elif isinstance(value, Entry | Claim):
            words.append("mention")
            into.mentions.append(value)
        elif isinstance(value, Position):
            words.append("position")
            into.positions.append(value)
        elif isinstance(value, Place):
            self.describe(Position(Axis.LINE, value.line), into)
        elif isinstance(value, Token):
            calls = [(call.written, call.meaning) for call in value.calls]
            words.append(repr((value.text, value.is_expanded, value.depth, calls)))
        elif isinstance(value, Form | Evidence | Node):
            into.add(self.whole(value))
        elif isinstance(value, tuple | list):
            words.append(f"{len(value)} items")
            for item in value:
                self.describe(item, into)
        elif isinstance(value, set | frozenset):
            self.describe(sorted(value, key=_order_in_a_set), into)
        elif isinstance(value, Mapping):
            self.describe(list(value.items()), into)
        elif is_dataclass(value):
            self._fields(value, into)
        else:
            raise Undescribable(type(value))

    def _fields(self, value: Any, into: Description) -> None:
        into.words.append(type(value).__qualname__)
        if isinstance(value, Node):
            into.words.append(repr(value))
            return self.describe(value.tokens, into)
        for part in fields(value):
            item = getattr(value, part.name)
            if isinstance(value, Form) and part.name == "serial" and item:
                item = Position(Axis.MARK, item)
            elif isinstance(value, Entry | Claim | Evidence) and part.name in _AXES and item != inf:
                item = Position(_AXES[part.name], item)
            elif isinstance(value, Claim) and part.name == "view":
                continue
            self.describe(item, into)
        return None

    def layout(self, tokens: Tokens, into: Description) -> None:
        """The lines that the tokens stand in, and where. An excerpt quotes those."""
        places = [token.place for token in tokens]
        into.words.append(repr([(p.column, t.end - t.start) for p, t in zip(places, tokens, strict=True)]))
        for line, token in {(t.source, p.line): t for p, t in zip(places, tokens, strict=True)}.items():
            if line not in self._lines:
                self._lines[line] = digest(token.source.line(line[1]))
            into.words.append(self._lines[line])
            into.positions.append(Position(Axis.LINE, line[1]))


def _order_in_a_set(item: object) -> tuple[int, str]:
    return (item.serial, "") if isinstance(item, Entry) else (0, repr(item))


class Surroundings:
    """A chain with all that it leads to, and with what the ledger says of that."""

    def __init__(self, chain: Sequence[Claim], ledger: Ledger, describer: Describer) -> None:
        self._ledger, self._describer = ledger, describer
        self._numbers: dict[Entry | Claim, int] = {}
        self._seen = Description(positions=[Position(Axis.SENTENCE, 0)])
        for claim in chain:
            layouts = [
                (key, Position(Axis.LINE, line))
                for key, line in ledger.layouts.items()
                if key[0] == claim.problem
            ]
            for part in (claim.left, claim.sign, claim.right):
                describer.layout(part.tokens, self._seen)
            self.include([claim, claim.place.column, claim.view, ledger.last_about(claim.left), layouts])

    def include(self, value: object) -> None:
        seen = self._seen
        self._describer.describe(value, seen)
        while seen.mentions:
            waiting, seen.mentions = seen.mentions, []
            for mention in waiting:
                if mention not in self._numbers:
                    self._numbers[mention] = len(self._numbers)
                    seen.add(self._describer.whole(mention))
                    if isinstance(mention, Fact):
                        self._describer.describe(self._ledger.outcomes.get(mention), seen)
            seen.words.append(repr([self._numbers[mention] for mention in waiting]))

    @property
    def entries(self) -> list[Entry]:
        return [mention for mention in self._numbers if isinstance(mention, Entry)]

    def along(self, axis: Axis) -> list[int]:
        return [int(position.value) for position in self._seen.positions if position.axis is axis]

    def digest(self) -> str:
        serials, sentences = self.along(Axis.SERIAL), self.along(Axis.SENTENCE)
        ranks = {serial: rank for rank, serial in enumerate(sorted({*serials}))}
        closed_up = {min(sentences): 0}
        for earlier, later in pairwise(sorted({*sentences})):
            closed_up[later] = closed_up[earlier] + min(later - earlier, HORIZON)
        marks: defaultdict[int, int] = defaultdict(lambda: len(marks))
        places = [*map(ranks.get, serials)], [*map(closed_up.get, sentences)]
        return digest((self._seen.words, places, [marks[mark] for mark in self.along(Axis.MARK)]))
