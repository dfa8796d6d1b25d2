"""What a formula says once its names, indices and binders are known, and before it has types."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from enum import Enum
from fractions import Fraction
from functools import cached_property
from typing import Any, Self

from proofs.reader.syntax.nodes import Node


@dataclass(frozen=True)
class Key:
    r"""One name. `n`, `n_k`, `n^{(k)}` and `n(k)` have the same `base`, and are four names.

    The base is a `letter` with the `labels` that are no indices, as in `w^{*}` and `\sigma_{y}`.
    `separators` are the signs between its arguments.
    """

    base: str
    above: int = 0
    below: int = 0
    arity: int = 0
    separators: str = ""
    letter: str = field(default="", compare=False)
    labels: frozenset[str] = field(default=frozenset(), compare=False)

    @property
    def is_plain(self) -> bool:
        return not (self.above or self.below or self.arity)

    @property
    def is_bold(self) -> bool:
        return r"\mathbf" in self.letter or r"\vec" in self.letter

    def written(self, indices: list[str], arguments: list[str]) -> str:
        has_scripts = ("^" in self.base and self.above) or ("_" in self.base and self.below)
        text = f"{{{self.base}}}" if has_scripts else self.base
        if self.above:
            text += f"^{{({', '.join(indices[: self.above])})}}"
        if self.below:
            text += f"_{{{','.join(indices[self.above :])}}}"
        if arguments:
            signs = ["", *(f"{sign} " for sign in self.separators.ljust(len(arguments) - 1, ","))]
            text += f"({''.join(sign + part for sign, part in zip(signs, arguments, strict=False))})"
        return text


@dataclass(frozen=True)
class Form:
    @cached_property
    def parts(self) -> tuple[Form, ...]:
        values = [getattr(self, name) for name in self.__dataclass_fields__]
        items = [item for value in values for item in (value if isinstance(value, tuple) else (value,))]
        return tuple(item for item in items if isinstance(item, Form))

    def walk(self) -> Iterator[Form]:
        return iter((self, *self._below))

    @cached_property
    def _below(self) -> tuple[Form, ...]:
        found, pending = [], [*self.parts[::-1]]
        while pending:
            found.append(form := pending.pop())
            pending += form.parts[::-1]
        return tuple(found)

    @cached_property
    def _free_indices(self) -> frozenset[str]:
        return _find_free_indices(self)

    def with_parts(self, change: Callable[[Form], Form]) -> Self:
        def changed(value: Any) -> Any:
            if isinstance(value, tuple):
                return tuple(map(changed, value))
            return change(value) if isinstance(value, Form) else value

        return replace(self, **{part.name: changed(getattr(self, part.name)) for part in fields(self)})

    @cached_property
    def names(self) -> frozenset[str]:
        """The bases of the names that are free in it."""
        return frozenset[str]().union(*(part.names for part in self.parts))

    @cached_property
    def refs(self) -> tuple[Ref, ...]:
        return tuple(form for form in self.walk() if isinstance(form, Ref))


@dataclass(frozen=True)
class Num(Form):
    value: Fraction
    places: int = field(default=0, compare=False)  # after the decimal point


@dataclass(frozen=True)
class Ref(Form):
    """A name with its indices, those above first. With `primes` it is a function's derivative or gradient."""

    key: Key
    indices: tuple[Form, ...] = ()
    arguments: tuple[Form, ...] = ()
    primes: int = 0
    node: Node | None = field(default=None, compare=False, repr=False)

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset([self.key.base]).union(*(part.names for part in self.parts))


@dataclass(frozen=True)
class Neg(Form):
    operand: Form


@dataclass(frozen=True)
class Add(Form):
    terms: tuple[Form, ...]


@dataclass(frozen=True)
class Times(Form):
    """`dots` says between which factors a dot stands, which two vectors need."""

    factors: tuple[Form, ...]
    dots: tuple[bool, ...]


@dataclass(frozen=True)
class Divide(Form):
    top: Form
    bottom: Form


@dataclass(frozen=True)
class Entrywise(Form):
    left: Form
    right: Form


@dataclass(frozen=True)
class Power(Form):
    base: Form
    exponent: Form
    node: Node | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Transpose(Form):
    """Where `T` is also a number, that is the `exponent`, and a number is raised to it."""

    operand: Form
    exponent: Form | None = None


@dataclass(frozen=True)
class Entry(Form):
    operand: Form
    indices: tuple[Form, ...]


@dataclass(frozen=True)
class Apply(Form):
    """A function that has one meaning everywhere, such as exp, or a defined operator."""

    name: str
    operands: tuple[Form, ...]
    node: Node | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Norm(Form):
    """`order` is "1", "2", "inf", "F", "" if none is written, or "bars" for single ones."""

    order: str
    operand: Form
    node: Node | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Inner(Form):
    left: Form
    right: Form


@dataclass(frozen=True)
class Choice(Form):
    """Values by cases. If there is one value more than there are conditions, it is for all else."""

    values: tuple[Form, ...]
    conditions: tuple[Form, ...]


@dataclass(frozen=True)
class Span(Form):
    """The whole numbers from `low` to `high`. An end that is None was not written."""

    low: Form | None = None
    high: Form | None = None


@dataclass(frozen=True)
class Over(Form):
    """A sum, prod, max, min, argmax, argmin, list or all, over a Span or over the members of a finite set.

    A sum that `is_weighted` stands for an integral over the values of a density's variable.
    """

    name: str
    variable: Ref
    over: Span | Ref
    body: Form
    condition: Form | None = None
    is_weighted: bool = False

    @cached_property
    def names(self) -> frozenset[str]:
        inside = self.body.names | (self.condition.names if self.condition else frozenset())
        return inside - {self.variable.key.base} | self.over.names


@dataclass(frozen=True)
class Optimum(Form):
    """min, max, argmin or argmax over the values of `variable` that meet the `condition`, if there is one.

    One that `is_joint` shares its heading with the optimum that is its body.
    """

    name: str
    variable: Ref
    body: Form
    condition: Form | None = None
    node: Node | None = field(default=None, compare=False, repr=False)
    is_joint: bool = False

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset[str]().union(*(part.names for part in self.parts)) - {self.variable.key.base}


@dataclass(frozen=True)
class Infinity(Form):
    """Only as the end of a range, or the point of a limit."""

    sign: int


@dataclass(frozen=True)
class Analytic(Form):
    """What binds a real variable in its body."""

    variable: Ref
    body: Form
    node: Node = field(compare=False, repr=False)

    @cached_property
    def names(self) -> frozenset[str]:
        own = {self.variable.key.base} if self.variable.key.is_plain else set()
        return (self.body.names - own).union(*(part.names for part in self.parts[2:]))


@dataclass(frozen=True)
class Integral(Analytic):
    """If the range `is_unsaid`, it is taken to be the line. A `region` names another set or measure."""

    low: Form
    high: Form
    is_unsaid: bool = False
    region: str = ""


@dataclass(frozen=True)
class Limit(Analytic):
    """`side` is 1 from above, −1 from below and 0 if none is written. A series is one of sums to ENDLESS."""

    point: Form
    side: int = 0


@dataclass(frozen=True)
class Bracket(Analytic):
    """The value at `high`, less that at `low` if there is one."""

    low: Form | None
    high: Form


@dataclass(frozen=True)
class Grid(Form):
    """A matrix that is written out, row after row."""

    cells: tuple[Form, ...]
    width: int

    @property
    def rows(self) -> list[tuple[Form, ...]]:
        return [self.cells[start : start + self.width] for start in range(0, len(self.cells), self.width)]


@dataclass(frozen=True)
class Line(Form):
    """A row (axis 0) or a column of a matrix, as a vector. `family` is the name that such lines go by."""

    matrix: Form
    axis: int
    index: Form
    family: Key | None = None


@dataclass(frozen=True)
class Differential(Form):
    """`style` is "d", "partial" or "nabla". A Jacobian has a row for each output, unless transposed."""

    body: Form
    variable: Ref
    style: str = field(default="d", compare=False)
    node: Node | None = field(default=None, compare=False, repr=False)
    is_transposed: bool = False


@dataclass(frozen=True)
class Moment(Form):
    """E, Var or Cov. `law` is the LaTeX of its subscript, and `under` has the names in that."""

    name: str
    operands: tuple[Form, ...]
    law: str = ""
    under: frozenset[str] = frozenset()
    node: Node | None = field(default=None, compare=False, repr=False)
    given: tuple[Ref, ...] = ()
    is_a_probability: bool = False


@dataclass(frozen=True)
class Taking(Form):
    """A variable in a density, at `value` or else at its own name. With `last`, a run of its members."""

    variable: Ref
    value: Form | None = None
    last: Ref | None = None


@dataclass(frozen=True)
class Density(Form):
    """p(targets | given; parameters). `law` is the p, with its labels and indices."""

    law: Ref
    targets: tuple[Taking, ...]
    given: tuple[Taking, ...] = ()
    parameters: tuple[Form, ...] = ()
    node: Node | None = field(default=None, compare=False, repr=False)

    @property
    def takings(self) -> tuple[Taking, ...]:
        return *self.targets, *self.given


@dataclass(frozen=True)
class Unnamed(Form):
    """The "const" or the factor of a ∝: a number that is free of the names `free_of`."""

    free_of: frozenset[str]
    serial: int
    is_a_factor: bool = False


@dataclass(frozen=True)
class Independent(Form):
    """Random names. Those with indices are independent of each other's members too."""

    members: tuple[Ref, ...]
    is_pairwise: bool = False
    is_identical: bool = False
    is_weak: bool = False  # only uncorrelated
    is_a_chain: bool = False  # each member depends on the one before it alone

    @cached_property
    def names(self) -> frozenset[str]:
        """With the small letters for the values of a family."""
        own = frozenset[str]().union(*(member.names for member in self.members))
        return own | {m.key.base.lower() for m in self.members if m.indices and len(m.key.base) == 1}


@dataclass(frozen=True)
class Distributed(Form):
    """A random name with a named law. Without one, the only parameter is its total mass, written out."""

    variable: Ref
    law: str
    parameters: tuple[Form, ...]
    is_conditional: bool = False


class Shaped(Enum):
    """What is known of the shape of a term that has no meaning here."""

    NUMBER = "a number"
    VECTOR = "a vector"
    MATRIX = "a matrix"
    LIKE_ITS_PART = "like its part"
    ANYHOW = "anyhow"


@dataclass(frozen=True)
class Opaque(Form):
    """Notation without a meaning. One that `is_foreign` may depend on anything.

    `serial` tells apart those that are each their own, as two O(n) are.
    """

    node: Node
    notation: str
    shape: Shaped
    mentions: frozenset[str]
    part: Form | None = field(default=None, compare=False)
    is_foreign: bool = False
    serial: int = 0

    @cached_property
    def names(self) -> frozenset[str]:
        return self.mentions


@dataclass(frozen=True)
class Order(Opaque):
    """O(rate), or o(rate) if it `is_small`. It has a meaning only as the last term of an expansion."""

    rate: Form = field(default=Num(Fraction(1)), compare=False)
    is_small: bool = False


@dataclass(frozen=True)
class Domain(Form):
    """A set of numbers, or of arrays of them if it has `sizes`. `is_count` is for ℕ, which may hold 0."""

    is_whole: bool = False
    low: Form | None = None
    high: Form | None = None
    brackets: str = "[]"
    members: tuple[Form, ...] = ()
    sizes: tuple[Form, ...] = ()
    is_count: bool = False

    @property
    def has_bounds(self) -> bool:
        return bool(self.low or self.high or self.members)


@dataclass(frozen=True)
class Compare(Form):
    sign: str
    left: Form
    right: Form


@dataclass(frozen=True)
class Member(Form):
    element: Form
    domain: Domain


@dataclass(frozen=True)
class Within(Form):
    """Membership of a set that only has a name."""

    element: Form
    set: Ref


@dataclass(frozen=True)
class Every(Form):
    """What a phrase says for all values of `variables`. It is passed over unless `needs` has a gradient."""

    variables: tuple[Ref, ...]
    body: Form
    needs: str = ""

    @cached_property
    def names(self) -> frozenset[str]:
        return self.body.names - {variable.key.base for variable in self.variables}


@dataclass(frozen=True)
class Joined(Form):
    """Conditions under "and", "or", "not", "iff" or "implies"."""

    word: str
    conditions: tuple[Form, ...]


def number(value: int | Fraction) -> Num:
    return Num(Fraction(value))


def plain(letter: str) -> Ref:
    return Ref(Key(letter, letter=letter))


ENDLESS = plain(r"\infty")


def times(*factors: Form) -> Form:
    return factors[0] if len(factors) == 1 else Times(factors, (False,) * (len(factors) - 1))


def both(*conditions: Form) -> Form:
    return conditions[0] if len(conditions) == 1 else Joined("and", conditions)


def letter_of(form: Form | None) -> str | None:
    """The base of a name that has no index or argument."""
    return form.key.base if isinstance(form, Ref) and form.key.is_plain else None


def with_offset(form: Form) -> tuple[Form | None, Fraction]:
    """`n` and -1 for `n - 1`; None and 3 for `3`."""
    match form:
        case Num(value):
            return None, value
        case Neg(Num(value)):
            return None, -value
        case Add(terms):
            pairs = [*map(with_offset, terms)]
            rest = tuple(part for part, _ in pairs if part is not None)
            total = sum((offset for _, offset in pairs), Fraction(0))
            return (rest[0] if len(rest) == 1 else Add(rest) if rest else None), total
    return form, Fraction(0)


def shifted(form: Form, by: Fraction | int) -> Form:
    rest, offset = with_offset(form)
    constant = number(offset + by) if offset + by >= 0 else Neg(number(-offset - by))
    return constant if rest is None else Add((rest, constant)) if offset + by else rest


def replaced(form: Form, values: Mapping[Form, Form]) -> Form:
    """The form with some of its parts put for others. A binder's own variable is left alone."""
    if form in values:
        return values[form]
    if isinstance(form, Over | Optimum | Analytic) and form.variable in values:
        return form
    return form.with_parts(lambda part: replaced(part, values))


def free_indices(form: Form) -> frozenset[str]:
    """The letters that stand in its indices and that no binder binds."""
    return form._free_indices


def _find_free_indices(form: Form) -> frozenset[str]:
    found = frozenset[str]().union(*map(free_indices, form.parts))
    match form:
        case Ref(indices=indices) | Entry(indices=indices):
            return found.union(filter(None, (letter_of(ref) for index in indices for ref in index.refs)))
        case Line(index=index):
            return found.union(filter(None, map(letter_of, index.refs)))
        case Over(variable=variable):
            return found - {variable.key.base} | free_indices(form.over)
        case Analytic():
            return found & form.names
        case Opaque():
            return found & form.mentions
    return found


def is_a_symmetry(form: Form) -> bool:
    return isinstance(form, Compare) and form == Compare("=", form.left, Transpose(form.left))


def is_a_recurrence(form: Form) -> bool:
    """Whether it has two neighbouring members of one family."""
    members = {ref for ref in form.refs if len(ref.indices) == 1 and ref.indices[0].names}
    return any(replace(ref, indices=(shifted(ref.indices[0], 1),)) in members for ref in members)
