"""What resolving one formula knows, and which of two readings it takes where authors disagree."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import Enum
from functools import cached_property
from typing import Protocol

from proofs.reader.resolve.forms import Form, Key, Ref
from proofs.reader.resolve.letters import INDEX_LETTERS, SIZE_LETTERS
from proofs.reader.resolve.usage import Usage, bare_letters
from proofs.reader.syntax.nodes import Big, Node


class Ambiguity(Enum):
    """Each has a usual reading and another. The value says both."""

    LOGARITHM = ("a log reaches over the factors after it", "a log takes only the next factor")
    LOG_OF_A_QUOTIENT = ("a log stops at the slash", "a log reaches over the slash")
    POWER_OF_A_LOG = ("a power after a log's bracket is of the log", "a log is of the power after it")
    POWER_OF_A_MOMENT = ("a power after E's bracket is inside E", "a power after E's bracket is outside E")
    SLASH = ("a slash divides by the names after it", "a slash divides only by the next factor")
    BRACES = ("invisible braces group", "invisible braces do not group")
    PAIRS = ("a sum over i ≠ j runs over both", "a sum over i ≠ j runs over the first")
    ESCAPE = ("a sum reaches as far as its index is used", "a sum reaches over all the terms after it")
    REACH = ("an operator reaches over all the factors after it", "an operator stops at the next one")
    LAYOUT = ("a derivative has the shape of its variable", "a derivative is laid out transposed")
    DEPENDENCE = ("variables may depend on each other", "all variables are independent")
    RATE = ("the last parameter of a gamma or exponential law is a rate", "that parameter is a scale")
    GRADIENT = ("a ∇ without a variable is in the likeliest one", "that ∇ is in another")
    PROPORTION = ("∝ between logs leaves out a term", "that ∝ leaves out a factor")
    EITHER_SIGN = ("each ± is the same sign", "the two ± are opposite signs")
    BASE = ("log is natural", "log is to base 2")


class Known(Protocol):
    """What the text has said of its names at one place."""

    def keys(self, base: str) -> list[Key]:
        """The names with this base that are declared or defined."""

    def is_whole(self, letter: str) -> bool | None:
        """None if the letter is not declared."""

    def is_array(self, letter: str) -> bool: ...

    def has_array_members(self, key: Key) -> bool: ...

    def names_in_its_sizes(self, base: str) -> frozenset[str]: ...

    def informal_parameters(self, base: str) -> set[str] | None:
        """The letters in the brackets of a function that was only defined in passing."""

    def heads(self, base: str) -> list[Ref]:
        """The left sides of its definitions, the newest first."""

    def head_of(self, base: str) -> Ref | None:
        """The f(x, y) of a name that is defined only as that function."""

    def is_a_set(self, base: str, kind: str) -> bool:
        """Whether the name was called a finite set, or a convex one."""


class Resolver(ABC):
    """`flipped` asks for the other reading of some ambiguities, and `met` gathers those that came up."""

    def __init__(
        self, usage: Usage, known: Known, around: Iterable[Node], flipped: frozenset[Ambiguity] = frozenset()
    ) -> None:
        self.usage, self.known, self.flipped = usage, known, flipped
        self.around = tuple(around)
        self.parts_nearby = [part for side in self.around for part in side.walk()]
        differentials = (part.differential for part in self.parts_nearby if isinstance(part, Big))
        self.integrated = [*dict.fromkeys(filter(None, differentials))]
        self.open_integrals: list[Node] = []
        self.met: set[Ambiguity] = set()
        self.bound: list[str] = []

    @cached_property
    def bare_nearby(self) -> set[str]:
        return {letter for node in self.around for letter in bare_letters(node)}

    @abstractmethod
    def value(self, node: Node) -> Form: ...

    @abstractmethod
    def condition(self, node: Node) -> Form: ...

    def is_usual(self, ambiguity: Ambiguity) -> bool:
        self.met.add(ambiguity)
        return ambiguity not in self.flipped

    @contextmanager
    def binding(self, letters: Iterable[str]) -> Iterator[None]:
        depth = len(self.bound)
        self.bound += letters
        try:
            yield
        finally:
            del self.bound[depth:]

    @contextmanager
    def integrating(self, variables: Iterable[Node]) -> Iterator[None]:
        depth = len(self.open_integrals)
        self.open_integrals += variables
        try:
            yield
        finally:
            del self.open_integrals[depth:]

    def is_index(self, letter: str) -> bool:
        """Whether the letter, in a subscript, counts. Otherwise it is a label, as in σ_y."""
        if letter in self.bound:
            return True
        if (is_whole := self.known.is_whole(letter)) is not None:
            return is_whole
        if letter in INDEX_LETTERS or (letter in self.usage.limits and letter in SIZE_LETTERS):
            return True
        return letter in self.usage.ranged and letter not in self.bare_nearby
