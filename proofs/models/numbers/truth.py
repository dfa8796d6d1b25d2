"""What evaluating a formula can come to."""

from enum import IntEnum


class Truth(IntEnum):
    """Ordered so that `and` is the least of its parts. Only the two ends are certain.

    Two numbers that cannot be told apart are LIKELY equal, and one is UNLIKELY to be less than the other.
    UNKNOWN is left by a quantifier whose cases cannot be exhausted.
    """

    FALSE = 0
    UNLIKELY = 1
    UNKNOWN = 2
    LIKELY = 3
    TRUE = 4


FALSE, UNLIKELY, UNKNOWN, LIKELY, TRUE = Truth
OPPOSITE = (TRUE, LIKELY, UNKNOWN, UNLIKELY, FALSE)


class NoValue(ArithmeticError):
    """A term could not be given a value."""


class Undefined(NoValue):
    """The term has no value here, as with 1/0 or an index outside its range."""


class Diverges(Undefined):
    """An integral, a series or a limit is infinite."""


class Undecided(NoValue):
    """The value is out of reach: too close to call, too large, or too much work."""
