"""The primitives: every operation that a term can have. All else is defined from these in the library.

Code that must know them all matches on `Op` and ends in `assert_never`, so mypy lists what a new one needs.
"""

from enum import StrEnum, auto


class Op(StrEnum):
    """A member equals its name in lower case, so `term.op == "add"` holds for Op.ADD."""

    # Leaves. The data is a Fraction, or (name or number, sort).
    NUMBER = auto()
    SYMBOL = auto()
    FRESH = auto()
    BOUND = auto()

    APPLY = auto()  # (function variable, *arguments)
    NAMED = auto()  # (value, *arguments): means its value; the data is a name or a template to print

    PI = auto()
    ADD = auto()
    MUL = auto()
    INV = auto()
    POW = auto()
    EXP = auto()
    LOG = auto()
    SQRT = auto()
    SIN = auto()
    COS = auto()
    ARCTAN = auto()
    GAMMA = auto()
    ABS = auto()
    SIGN = auto()
    FLOOR = auto()
    MAX = auto()
    MIN = auto()
    INDICATOR = auto()
    ITE = auto()  # (condition, then, otherwise)

    EQ = auto()
    LE = auto()
    LT = auto()
    NOT = auto()
    AND = auto()
    OR = auto()
    IMPLIES = auto()
    IFF = auto()

    # Binders. The data is (name to print, sort), and the variable is a de Bruijn index in all arguments.
    SUM = auto()  # (body, low, high)
    PROD = auto()  # (body, low, high)
    VECTOR = auto()  # (body, low, high)
    MAX_OVER = auto()  # (body, low, high, filter)
    MIN_OVER = auto()  # (body, low, high, filter)
    ROW = auto()  # (entry,), over the columns of a matrix
    DET = auto()  # (row, size), over the rows
    INVERSE = auto()  # (row, size, i, j): entry i, j of the inverse, which is unspecified if there is none
    DERIVATIVE = auto()  # (body, point)
    SLOPE = auto()  # (body, point, value): the difference quotients at the point tend to the value
    INTEGRAL = auto()  # (body, low, high), with a formula in place of an end that is infinite
    INTEGRABLE = auto()  # (body, low, high): the gauge integral exists
    JOINT = auto()  # (an `integrable` term, low, high): its body is Lebesgue integrable in both variables
    LIMIT = auto()  # (body,), as the variable grows without bound
    TENDS = auto()  # (body, value): the limit exists, and is the value
    EXPECT = auto()  # (body,), over an outcome
    MOMENTS = auto()  # (body,), over an outcome: all its moments are finite
    FORALL = auto()  # (body,)
    EXISTS = auto()  # (body,)

    def __repr__(self) -> str:
        return repr(self.value)
