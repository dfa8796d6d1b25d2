"""Shattering, the growth function and the VC dimension of a point set, with checked evidence."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, Literal, Protocol

from algorithms._geometry import boxes, halfspaces
from algorithms._geometry.boxes import Box, ExtremePoints
from algorithms._geometry.halfspaces import Halfspace
from algorithms._geometry.limits import refuse_many_dimensions
from algorithms._geometry.radon import RadonPartition
from algorithms._geometry.rational import Point, as_points
from algorithms._inputs.columns import Names, column_names

FamilyName = Literal["halfspaces", "boxes"]
Labelling = tuple[int, ...]
Classifier = Halfspace | Box
Certificate = RadonPartition | ExtremePoints


class _Family(Protocol):
    """What the module of a family of classifiers provides."""

    def obstacle(self, points: Sequence[Point]) -> tuple[Sequence[int], Certificate] | None: ...
    def realiser(self, points: Sequence[Point]) -> Callable[[Sequence[int]], Classifier]: ...
    def count(self, points: Sequence[Point]) -> int: ...
    def largest_shattered(self, points: Sequence[Point]) -> list[int]: ...


_FAMILIES: dict[str, _Family] = {"halfspaces": halfspaces, "boxes": boxes}


@dataclass(frozen=True, eq=False, repr=False)
class Shattering:
    """Whether a family gives the points every labelling by 0 and 1. It is truthy when it does.

    Attributes:
        points: the points, as fractions.
        classifiers: if they are shattered, a classifier for each labelling; otherwise empty.
        labelling: otherwise, a labelling that no classifier gives.
        certificate: the reason why none does.
    """

    points: tuple[Point, ...]
    family: FamilyName
    classifiers: Mapping[Labelling, Classifier]
    labelling: Labelling | None = None
    certificate: Certificate | None = None

    @property
    def shattered(self) -> bool:
        """Whether every labelling is achieved."""
        return self.certificate is None

    def __bool__(self) -> bool:
        return self.shattered

    def __repr__(self) -> str:
        reason = "" if self.shattered else f", certificate={self.certificate}"
        return f"Shattering({len(self.points)} points, {self.family}, shattered={self.shattered}{reason})"


@dataclass(frozen=True, eq=False)
class VCSearchResult:
    """A largest shattered subset: its size, its rows, and its classifiers."""

    dimension: int
    indices: tuple[int, ...]
    shattering: Shattering


def shatters(points: Any, family: FamilyName) -> Shattering:
    """Decide exactly whether "halfspaces" or "boxes" shatter the rows of `points`."""
    return _shattering(_rows(points, family), family, column_names(points))


def _shattering(rows: tuple[Point, ...], family: FamilyName, names: Names) -> Shattering:
    rules = _family(family)
    obstacle = rules.obstacle(rows)
    if obstacle is None:
        return Shattering(rows, family, _Classifiers(rows, rules.realiser(rows), names))
    subset, certificate = obstacle
    if not certificate.holds_for(rows):
        raise AssertionError(f"{certificate} fails its own check")
    members = set(subset)
    return Shattering(rows, family, {}, tuple(int(i in members) for i in range(len(rows))), certificate)


def count_dichotomies(points: Any, family: FamilyName) -> int:
    """Count exactly the labellings that the family gives the rows of `points`, in any position."""
    return _family(family).count(_rows(points, family))


def vc_search(points: Any, family: FamilyName) -> VCSearchResult:
    """Find a largest subset of the rows of `points` that the family shatters.

    Its size is the VC dimension of the family on these points, and so a lower bound for the whole
    space. The grid {-1, 0, 1}^n is rich enough to reach the true value.
    """
    rows = _rows(points, family)
    indices = tuple(_family(family).largest_shattered(rows))
    shattering = _shattering(tuple(rows[i] for i in indices), family, column_names(points))
    return VCSearchResult(len(indices), indices, shattering)


def _rows(points: Any, family: FamilyName) -> tuple[Point, ...]:
    if _family(family) is halfspaces:
        refuse_many_dimensions(points)
    return as_points(points)


def _family(name: str) -> _Family:
    if not isinstance(name, str) or name not in _FAMILIES:
        raise ValueError(f"family must be {' or '.join(map(repr, _FAMILIES))}, not {name!r}")
    return _FAMILIES[name]


@dataclass(frozen=True, eq=False, repr=False)
class _Classifiers(Mapping[Labelling, Classifier]):
    """The 2^m classifiers of a shattered set, each built and checked when it is looked up."""

    points: tuple[Point, ...]
    realise: Callable[[Sequence[int]], Classifier]
    names: Names = None

    def __getitem__(self, labelling: Sequence[int]) -> Classifier:
        if len(labelling) != len(self.points) or not set(labelling) <= {0, 1}:
            raise KeyError(f"a labelling is {len(self.points)} values, each 0 or 1, not {labelling!r}")
        classifier = self.realise(labelling)
        if classifier.predict(self.points) != tuple(labelling):
            raise AssertionError(f"{classifier} does not give the labelling {labelling}")
        return replace(classifier, feature_names=self.names)

    def __iter__(self) -> Iterator[Labelling]:
        return product((0, 1), repeat=len(self.points))

    def __len__(self) -> int:
        return 1 << len(self.points)

    def __repr__(self) -> str:
        return f"<a classifier for each of 2^{len(self.points)} labellings>"
