"""Which kinds of value each operation takes and gives, and which of their sizes it makes equal."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum

from proofs.reader.infer.solver import Constraint
from proofs.reader.scope.entries import Shape


class Kind(Enum):
    """The last two are for the middle of a product such as A uᵀ v, where uᵀ waits for its vector."""

    NUMBER = "S"
    VECTOR = "V"
    ROW = "R"
    MATRIX = "M"
    MATRIX_THEN_ROW = "P"
    ROW_THEN_ROW = "Q"

    __hash__ = object.__hash__  # an Enum's own is slow, and the solver does little else


OF_SHAPE = {
    Shape.NUMBER: Kind.NUMBER,
    Shape.VECTOR: Kind.VECTOR,
    Shape.ROW: Kind.ROW,
    Shape.MATRIX: Kind.MATRIX,
}
ROWS, COLUMNS = 0, 1
AXES = {Kind.NUMBER: (), Kind.VECTOR: (ROWS,), Kind.ROW: (COLUMNS,), Kind.MATRIX: (ROWS, COLUMNS)}
Axis = tuple[Hashable, int]


@dataclass(frozen=True, eq=False)
class Rule:
    """Each row of kinds comes with the pairs of axes that are equal in it, as (operand, axis) twice."""

    sizes: Mapping[tuple[Kind, ...], tuple[tuple[int, int, int, int], ...]]

    def on(self, *variables: Hashable) -> "Use":
        return Use(tuple(self.sizes), variables, self)


@dataclass(frozen=True, eq=False)
class Use(Constraint[Kind]):
    rule: Rule

    def equal_axes(self, kinds: tuple[Kind, ...]) -> Iterator[tuple[Axis, Axis]]:
        for first, first_axis, second, second_axis in self.rule.sizes.get(kinds, ()):
            yield (self.variables[first], first_axis), (self.variables[second], second_axis)


def _rule(*rows: str) -> Rule:
    """In "Mik Mij Mjk", the result and the operands each have a kind, and equal letters are equal sizes."""
    sizes = {}
    for row in rows:
        parts = row.split()
        kinds = tuple(Kind(part[0]) for part in parts)
        places = [
            (letter, position, axis)
            for position, (part, kind) in enumerate(zip(parts, kinds, strict=True))
            for letter, axis in zip(part[1:], AXES.get(kind, (0, 1, 2)), strict=False)
        ]
        pairs = [(*a[1:], *b[1:]) for k, a in enumerate(places) for b in places[:k] if a[0] == b[0]]
        sizes[kinds] = tuple(pairs)
    return Rule(sizes)


_SCALED = ["S S S", "Vi S Vi", "Vi Vi S", "Ri S Ri", "Ri Ri S", "Mij S Mij", "Mij Mij S"]
_MULTIPLIED = ["S Ri Vi", "Mij Vi Rj", "Vi Mij Vj", "Rj Ri Mij", "Mik Mij Mjk"]
_WAITING = [
    *["Pikj Mij Rk", "Pikj Pikj S", "Pilj Pikj Mkl", "Mij Pikj Vk"],
    *["Qakj Rj Rk", "Qakj Qakj S", "Qalj Qakj Mkl", "Rj Qakj Vk"],
]

VALUE = _rule("S", "V", "R", "M")
NUMBER = _rule("S")
ARRAY = _rule("V", "R", "M")
VECTOR = _rule("V", "R")
SQUARE = _rule("Mii")
SAME = _rule("S S", "Vi Vi", "Ri Ri", "Mij Mij")
ENTRYWISE = _rule("S S", "Vi Vi", "Ri Ri")
TRANSPOSED = _rule("S S", "Ri Vi", "Vi Ri", "Mij Mji")
PRODUCT = _rule(*_SCALED, *_MULTIPLIED, *_WAITING)
DOT_PRODUCT = _rule(*_SCALED, *_MULTIPLIED, "S Vi Vi", "S Ri Ri")
POWER = _rule("S S", "Mii Mii")
COVARIANCE = _rule("S S S", "Mij Vi Vj")
_GRADIENTS = [
    *["S S S", "Vi Vi S", "Ri Ri S", "Mij Mij S"],
    *["Vi S Vi", "Ri S Vi", "Ri S Ri", "Vi S Ri", "Mij S Mij"],
]
DERIVATIVE = _rule(*_GRADIENTS, *(f"Mij {body}i {variable}j" for body in "VR" for variable in "VR"))
TRANSPOSED_DERIVATIVE = _rule(
    *_GRADIENTS, *(f"Mji {body}i {variable}j" for body in "VR" for variable in "VR")
)
DIAGONAL = _rule("Mii Vi", "Mii Ri", "Vi Mii")
LINES = (_rule("Vj Mij"), _rule("Vi Mij"))
SIDE_BY_SIDE = _rule("S S", "S R", "R S", "R R", "Vi Vi", "Vi Mij", "Mij Vi", "Mij Mik")
LIST_OF = _rule("V S", "Mij Rj")
COLUMN_OF = _rule("V S", "V V", "Mij Rj", "Mij Mkj")
ROW_OF = _rule("R S", "R R", "Mij Vi", "Mij Mik")
STACKED = _rule("S S", "S V", "V S", "V V", "Rj Rj", "Rj Mij", "Mij Rj", "Mij Mkj")
SLOPE = _rule("S S", "Vi Vi", "Ri Vi", "Ri Ri", "Mij Mij")
CURVATURE = _rule("S S", "Mii Vi", "Mii Ri")
ONLY = {kind: _rule(kind.value) for kind in AXES}
