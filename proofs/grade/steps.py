"""The relations of a submission, in the forms in which they are compared with a goal."""

from dataclasses import dataclass, field, replace

from proofs.grade.likeness import Freedom, Terms, difference, terms_of, written_out
from proofs.reader.resolve.forms import Add, Compare, Form, Key, Neg, Ref
from proofs.reader.scope.entries import Definition
from proofs.reader.scope.meanings import Meanings
from proofs.reader.scope.outline import Claim
from proofs.reader.syntax.nodes import Given, Node

_REVERSED = {r"\ge": r"\le", ">": "<"}


@dataclass(frozen=True, eq=False)
class Side:
    """`written` is as the student has it, unless that is only a defined name."""

    form: Form
    written: Form
    in_full: Form  # with every definition put in
    bars: int = 0  # P(A | B) is read as its definition, but is written otherwise
    _terms: dict[Freedom, Terms] = field(default_factory=dict)

    def terms(self, freedom: Freedom) -> Terms:
        if freedom not in self._terms:
            self._terms[freedom] = terms_of(self.in_full, freedom)
        return self._terms[freedom]


@dataclass(frozen=True, eq=False)
class Step:
    """`sign` is never ≥ or >: the sides are then swapped. `chain` is the same for the links of one chain."""

    left: Side
    sign: str
    right: Side
    serial: int
    chain: int
    claim: Claim | None = None

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.left, self.right

    @property
    def says_nothing(self) -> bool:
        """As 0 = 0 does."""
        left, right = ((terms_of(side.form, Freedom.TERMS), side.bars) for side in self.sides)
        return left == right

    def gap(self, freedom: Freedom) -> Terms:
        if freedom is Freedom.ALGEBRA:
            return terms_of(Add((self.left.in_full, Neg(self.right.in_full))), freedom)
        return difference(self.left.terms(freedom), self.right.terms(freedom))


def step_of(
    formula: Form,
    meanings: Meanings,
    serial: int,
    claim: Claim | None = None,
) -> Step | None:
    if not isinstance(formula, Compare):
        return None

    def definition(key: Key) -> Definition | None:
        return next((found for found in meanings.definitions(key) if found.step is None), None)

    def side(form: Form, node: Node | None) -> Side:
        form = _with_arguments(form, meanings)
        written, seen = form, set[Key]()
        while isinstance(written, Ref) and written.key not in seen:
            seen.add(written.key)
            own = definition(written.key)
            written = own.value if own and own.head == written else written
        bars = sum(isinstance(part, Given) for part in node.walk()) if node else 0
        return Side(form, written_out(written, lambda _: None), written_out(form, definition), bars)

    left, right = (
        side(formula.left, claim.left if claim else None),
        side(formula.right, claim.right if claim else None),
    )
    if formula.sign in _REVERSED:
        left, right = right, left
    first = claim
    while first and first.before:
        first = first.before
    sign = _REVERSED.get(formula.sign, formula.sign.replace(":=", "="))
    return Step(left, sign, right, serial, first.serial if first else serial, claim)


def _with_arguments(form: Form, meanings: Meanings) -> Form:
    """J for J(w), and ∇J for ∇J(w); or the other way round, if J is defined without arguments."""
    form = form.with_parts(lambda part: _with_arguments(part, meanings))
    if not isinstance(form, Ref) or meanings.definitions(form.key) or meanings.declaration(form.key):
        return form
    for head in (found.head for found in meanings.settled(form.key.base) if isinstance(found, Definition)):
        is_alike = (head.key.above, head.key.below) == (form.key.above, form.key.below)
        if is_alike and not (head.arguments and form.arguments) and not (form.primes and form.arguments):
            return replace(form, key=head.key, arguments=head.arguments)
    return form
