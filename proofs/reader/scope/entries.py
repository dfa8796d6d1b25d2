"""What the text has said: declarations, definitions, facts, doubts and conventions."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, IntEnum
from itertools import count
from math import inf

from proofs.reader.resolve.forms import Domain, Form, Key, Ref, Span
from proofs.reader.source.tokens import Place

next_serial = count().__next__


class Grip(IntEnum):
    """How surely something that was said still holds."""

    FIRM = 0
    LAPSED = 1  # a step that needs it is conditional
    FADED = 2  # no proof may use it, but a counterexample must meet it
    ENDED = 3


class Shape(Enum):
    NUMBER = "number"
    VECTOR = "vector"
    ROW = "row vector"
    MATRIX = "matrix"


@dataclass(frozen=True)
class Type:
    """What is None or empty was not said. `ranges` are for the indices and then the arguments."""

    shape: Shape | None = None
    sizes: tuple[Form, ...] = ()
    is_square: bool = False
    is_real: bool = False
    is_whole: bool = False
    is_count: bool = False
    is_random: bool | None = None
    ranges: tuple[Span | None, ...] = ()
    parameters: tuple[Domain, ...] = ()
    is_differentiable: bool = False
    kind_of_set: str = ""  # "finite" or "convex"


@dataclass(eq=False, kw_only=True)
class Entry:
    """`names` are the bases of the names that it is about. Later entries have higher serials."""

    place: Place
    text: str
    names: frozenset[str]
    is_comment: bool = False
    is_displayed: bool = False
    is_for_good: bool = False  # as after "throughout"
    sentence: int = 0
    grip: Grip = Grip.FIRM
    serial: int = field(default_factory=next_serial)
    faded_at: float = inf  # the serial from which no proof may use it

    def loosen(self, grip: Grip) -> None:
        if grip >= Grip.FADED > self.grip:
            self.faded_at = next_serial()
        self.grip = max(self.grip, grip)


@dataclass(eq=False, kw_only=True)
class Declaration(Entry):
    """One that is not `is_stated` is only a hint for inference."""

    key: Key
    type: Type
    is_stated: bool = True


@dataclass(frozen=True)
class Frame:
    """The "for all", "for" and "if" of one relation.

    `variables` are the names that it makes anew, and `renewed` those whose old bounds do not count.
    `indices` are the index letters that it says "for all" of. It `is_unclear` if some of it was not read.
    """

    ranges: Mapping[str, Span] = field(default_factory=dict)
    variables: tuple[Declaration, ...] = ()
    renewed: frozenset[str] = frozenset()
    narrowed: frozenset[str] = frozenset()
    indices: frozenset[str] = frozenset()
    guards: tuple[Form, ...] = ()
    is_unclear: bool = False
    is_vague: bool = False  # a noun in it, as in "for every training point", was not understood

    @property
    def forms(self) -> tuple[Form, ...]:
        return (*self.guards, *self.ranges.values())

    @property
    def names(self) -> frozenset[str]:
        return frozenset(variable.key.base for variable in self.variables).union(
            *(f.names for f in self.forms)
        )

    @property
    def letters(self) -> frozenset[str]:
        """Its names, with the indices that it speaks of."""
        return self.names | self.indices | {*self.ranges}


@dataclass(eq=False, kw_only=True)
class Definition(Entry):
    """`head` has a letter for each index, and a name for each argument.

    One with a `step` holds only if that step was neither confirmed nor found to be a slip.
    """

    head: Ref
    value: Form
    ranges: Mapping[str, Span] = field(default_factory=dict)
    is_stated: bool = True
    is_formal: bool = False  # by Let or Define
    step: Fact | None = None


class Basis(Enum):
    STATED = "stated"
    PREMISE = "premise"
    STEP = "step"


@dataclass(eq=False, kw_only=True)
class Fact(Entry):
    """A relation that later steps may use.

    singled     the free indices that the text may have singled out
    solved      the same as a definition, if it gives a name in terms of others
    is_special  it gives a name a number, as an example does
    under       the assumptions that a step was made under
    links       for the two ends of a chain, the steps between them

    It `is_an_assumption` if Assume or Suppose states it, and not a declaration.
    """

    formula: Form
    basis: Basis
    frame: Frame = field(default_factory=Frame)
    labels: tuple[str, ...] = ()
    singled: frozenset[str] = frozenset()
    solved: Definition | None = None
    is_special: bool = False
    under: tuple[Fact, ...] = ()
    links: tuple[Fact, ...] = ()
    taken_from: Fact | None = None  # the step whose value it sets to zero
    is_an_assumption: bool = False
    evaluates: bool = (
        False  # it gives an optimum a closed form, which serves as its definition once confirmed
    )
    is_a_setting: bool = False  # such as "f is convex", which talk does not outlive
    talk_since: int = 0  # a count of the sentences around and after it that were not understood

    @property
    def is_a_step(self) -> bool:
        return self.basis is Basis.STEP


class Worry(IntEnum):
    """What words that were not understood may have done to a name."""

    TALK = 0  # prose that was not understood, with no sign in it of a restriction
    NAMED = 1  # a noun, such as "the rate", may imply a bound
    RESTRICTED = 2
    TIED = 3  # it may vary with the names that the doubt is `on`
    DEPENDENT = 4  # it may vary with any other name, or at random
    UNREAL = 5  # it may not be made of real numbers at all


@dataclass(eq=False, kw_only=True)
class Doubt(Entry):
    """Without names, it is about all of them. Its words are in another language if it `is_foreign`."""

    worry: Worry
    is_foreign: bool = False
    is_faint: bool = False  # a word that could restrict stands in its sentence, but nothing asserts it
    on: frozenset[str] = frozenset()  # the names that the words tie its own to
    beside: frozenset[str] = frozenset()  # for one without names, those in its sentence


class Topic(Enum):
    LOGARITHM = "the base of log"
    NATURALS = "the least member of ℕ"
    NORM = "the norm"
    LAYOUT = "the layout of derivatives"


@dataclass(eq=False, kw_only=True)
class Convention(Entry):
    """`value` is a base, a least number or the order of a norm. None is one that was not understood."""

    topic: Topic
    value: str | None
