"""Whether the steps of a submission lead to a goal."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from proofs.grade.likeness import Freedom, Terms, are_proportional, difference, terms_of
from proofs.grade.steps import Side, Step
from proofs.reader.resolve.forms import (
    Add,
    Differential,
    Divide,
    Form,
    Moment,
    Neg,
    Num,
    Power,
    Ref,
    Times,
    Transpose,
)

_STRENGTHS = ("=", r"\le", "<")


class Progress(Enum):
    REACHED = auto()
    RESTATED = auto()
    BACKWARDS = auto()  # the goal is taken for a start, and worked on
    NONE = auto()


@dataclass(frozen=True)
class Arrival:
    """`step` is the last of the `route` that reaches the goal, or else the first that states it."""

    progress: Progress
    step: Step | None = None
    route: tuple[Step, ...] = ()


class Target:
    """A goal. Steps are compared with it as freely as leaves its own two sides apart."""

    def __init__(self, goal: Step, given: Sequence[Step]) -> None:
        self.goal, self._given = goal, given
        apart = (f for f in (Freedom.BRACKETS, Freedom.FACTORS) if goal.left.terms(f) != goal.right.terms(f))
        self.freedom = next(apart, Freedom.TERMS)
        self._strict = min(self.freedom, Freedom.FACTORS)
        self._sides = {self.loosely(side) for side in goal.sides}
        forms = [form for side in goal.sides for form in (side.form, side.written, side.in_full)]
        parts = [part for form in forms for part in form.walk()]
        self._parts = {self._piece(part) for part in parts if _is_compound(part)}
        self._names = frozenset[str]().union(*(form.names for form in forms))
        self._outlines = {_outline(part) for part in parts if _has_structure(part)}
        self._moments = {part.name for part in parts if isinstance(part, Moment)}
        self._derivatives = [part for part in parts if isinstance(part, Differential)]

    def loosely(self, side: Side) -> Terms:
        return side.terms(self.freedom)

    def as_written(self, side: Side) -> Hashable:
        numbers = sum(isinstance(part, Num) and part.value not in (0, 1) for part in side.written.walk())
        return terms_of(side.written, self._strict), side.bars, numbers  # 2 · 4 is not yet 8

    def states(self, step: Step) -> bool:
        """Whether the step is the goal in any arrangement."""
        return self._meets(self.loosely(step.left), step.sign, self.loosely(step.right))

    def copies(self, step: Step) -> bool:
        """Whether it is the goal as the problem has it."""
        mine, theirs = ({*map(self.as_written, own.sides)} for own in (step, self.goal))
        return mine == theirs and self.states(step)

    def arrival(
        self, steps: Sequence[Step], elsewhere: Sequence[Step] = (), *, is_reversible: bool = False
    ) -> Arrival:
        """Steps that serve a goal `elsewhere` count only as links of a chain.

        An argument `is_reversible` if its lines are said to be equivalent.
        """
        work = [step for step in steps if not self.is_idle(step)]
        statements = [step for step in work if self.states(step)]
        route = self._route([step for step in work if step not in statements], self.loosely)
        route = route or self._route([step for step in work if not self.copies(step)], self.as_written)
        if route:
            return Arrival(Progress.REACHED, max(route, key=lambda step: step.serial), route)
        own = [step for step in work if step not in elsewhere and not self.copies(step)]
        steps = [step for step in steps if step not in elsewhere]
        own += filter(self._transposes_a_part, steps)
        start = self._backward_start(steps, statements, own)
        for statement in statements:
            if start and not is_reversible:
                grounds = [step for step in own if self._is_a_lemma(step) and not self._rewrites(step)]
                grounds = [] if self._ends_in_nothing(steps, start) else grounds
            else:
                grounds = [step for step in own if self._leads(step, statement, is_reversible)]
            if grounds:
                return Arrival(Progress.REACHED, statement, (*grounds, statement))
        goes_on = (step for step in (*own, *self._nothings(steps)) if start and step.serial > start.serial)
        if start and (start in own or any(map(self._rewrites, goes_on))):
            return Arrival(Progress.BACKWARDS, start)
        return Arrival(Progress.RESTATED, statements[0]) if statements else Arrival(Progress.NONE)

    def is_idle(self, step: Step) -> bool:
        """Whether its sides are written alike. Coming to a definition in another order is work."""
        if any(side.form != side.written and isinstance(side.form, Ref) for side in step.sides):
            return terms_of(step.left.written, Freedom.TERMS) == terms_of(step.right.written, Freedom.TERMS)
        return self.as_written(step.left) == self.as_written(step.right)

    def is_about_a_side(self, step: Step) -> bool:
        return any(self.loosely(side) in self._sides and side.in_full.names for side in step.sides)

    def _meets(self, left: Terms, sign: str, right: Terms) -> bool:
        wanted = self.goal.sign
        if sign != wanted and (sign, wanted) not in (("<", r"\le"), ("=", r"\le")):
            return False
        return are_proportional(difference(left, right), self.goal.gap(self.freedom))

    def _route(self, steps: Sequence[Step], key: Callable[[Side], Hashable]) -> tuple[Step, ...]:
        """Links from one expression to another that together state the goal. What is given is no link."""
        onward: defaultdict[Hashable, list[tuple[Step, Side]]] = defaultdict(list)
        starts: dict[Hashable, Side] = {}
        for step in (step for step in (*self._given, *steps) if step.sign in _STRENGTHS):
            for source, end in [step.sides, step.sides[::-1]][: 1 + (step.sign == "=")]:
                onward[key(source)].append((step, end))
                starts.setdefault(key(source), source)
        for start in starts.values():
            pending: list[tuple[Side, str, tuple[Step, ...]]] = [(start, "=", ())]
            seen = {(key(start), "=")}
            for side, sign, route in pending:
                if len(route) > 1 and self._meets(self.loosely(start), sign, self.loosely(side)):
                    return route
                for step, end in onward[key(side)]:
                    joined = max(sign, step.sign, key=_STRENGTHS.index)
                    if (key(end), joined) not in seen:
                        seen.add((key(end), joined))
                        pending.append((end, joined, route if step in self._given else (*route, step)))
        return ()

    def _backward_start(
        self, steps: Sequence[Step], statements: Sequence[Step], own: Sequence[Step]
    ) -> Step | None:
        """The line that asserts the goal with nothing before it, or the first of lines that end in 0 = 0."""
        for statement in statements[:1]:
            earlier = [
                step for step in own if step.serial < statement.serial or step.chain == statement.chain
            ]
            is_bare = not any(self._leads(step, statement, False) for step in earlier)
            if is_bare and (self.copies(statement) or self._ends_in_nothing(steps, statement)):
                return statement
        links = [step.chain for step in steps]
        rows = (step for step in own if links.count(step.chain) == 1)
        return next((row for row in rows if self._ends_in_nothing(steps, row)), None)

    def _nothings(self, steps: Sequence[Step]) -> list[Step]:
        """Lines such as 0 = 0."""
        links = [step.chain for step in steps]
        return [step for step in steps if step.says_nothing and links.count(step.chain) == 1]

    def _ends_in_nothing(self, steps: Sequence[Step], start: Step) -> bool:
        return any(step.serial > start.serial for step in self._nothings(steps))

    def _leads(self, step: Step, statement: Step, is_reversible: bool) -> bool:
        if step is statement or (self._only_recalls(step, statement) and not self._transposes_a_part(step)):
            return False
        if step.chain == statement.chain or self._is_a_lemma(step):
            return True
        if self.states(step) and {*map(self.as_written, step.sides)} == {
            *map(self.as_written, statement.sides)
        }:
            return False
        is_of_its_kind = step.sign == "=" or self.goal.sign != "="
        return is_of_its_kind and self._rewrites(step) and (step.serial < statement.serial or is_reversible)

    def _only_recalls(self, step: Step, statement: Step | None = None) -> bool:
        """Whether it says only what the problem or a definition does. A link may put a definition in."""
        if statement and step.chain == statement.chain:
            return False
        left, right = (side.terms(self._strict) for side in step.sides)
        return (left == right and step.left.bars == step.right.bars) or any(
            {left, right} == {side.terms(self._strict) for side in given.sides} for given in self._given
        )

    def _rewrites(self, step: Step) -> bool:
        """Whether it is about a whole side of the goal, or comes to the goal by algebra."""
        if (
            self.is_about_a_side(step)
            or self.states(step)
            or (self.is_idle(step) and not step.left.form.names)
        ):
            return True
        mine, theirs = step.gap(Freedom.ALGEBRA), self.goal.gap(Freedom.ALGEBRA)
        if are_proportional(mine, theirs, by_names=True):
            return True
        shared = {term.factors for term in mine} & {term.factors for term in theirs}
        return step.sign != "=" and self.goal.sign != "=" and len(shared) > 1

    def _transposes_a_part(self, step: Step) -> bool:
        """As xᵀAy = yᵀAx does, whose sides count as alike elsewhere."""
        form = step.left.form
        is_a_product = len(form.names) > 1 and any(isinstance(part, Transpose) for part in form.walk())
        is_a_part = (
            self._piece(form) in self._parts and not self.is_about_a_side(step) and not self._derivatives
        )
        return is_a_product and is_a_part and self.is_idle(step) and not step.says_nothing

    def _is_a_lemma(self, step: Step) -> bool:
        """Whether it works on a part of the goal."""
        if self._transposes_a_part(step):
            return True
        if self._only_recalls(step) or self.states(step) or (self.goal.sign == "=" and step.sign != "="):
            return False
        if not self._derivatives and self._names.isdisjoint(
            step.left.in_full.names | step.right.in_full.names
        ):
            # A general rule, in letters of its own.
            return any(
                _has_structure(side.form) and _outline(side.form) in self._outlines for side in step.sides
            )
        if any(self._is_a_moment_of_a_part(side.in_full) for side in step.sides):
            return True
        if not self._derivatives:
            pieces = (
                piece
                for side in step.sides
                for form in (side.written, side.in_full)
                for piece in _pieces(form)
            )
            wholes = (side.in_full for side in step.sides if len(side.in_full.names) > 1)
            return any(
                self._piece(piece) in self._parts for piece in (*filter(_has_structure, pieces), *wholes)
            )
        bodies = {self._piece(derivative.body) for derivative in self._derivatives}
        functions = {d.body.key.base for d in self._derivatives if isinstance(d.body, Ref)}
        is_a_derivative = any(
            isinstance(part, Differential) for side in step.sides for part in side.in_full.walk()
        )
        return (is_a_derivative and all(side.in_full.names for side in step.sides)) or any(
            self._piece(side.in_full) in bodies or functions & side.form.names for side in step.sides
        )

    def _is_a_moment_of_a_part(self, form: Form) -> bool:
        """As Var(S) is, for a goal about Var(S / n)."""
        if not isinstance(form, Moment) or form.name not in self._moments:
            return False
        return any(
            _has_structure(operand) and self._piece(operand) in self._parts for operand in form.operands
        )

    def _piece(self, form: Form) -> object:
        terms = terms_of(form, self._strict)
        return terms[0].factors if len(terms) == 1 else terms


def _is_compound(form: Form) -> bool:
    return bool(form.names) and len([*form.walk()]) > 1 and not (isinstance(form, Ref) and not form.arguments)


def _has_structure(form: Form) -> bool:
    """A product of powers of names, such as a², turns up in too many formulas to tie two of them."""
    is_plain = (
        isinstance(part, Ref | Num | Power | Times | Neg | Transpose) and not getattr(part, "arguments", ())
        for part in form.walk()
    )
    return _is_compound(form) and not all(is_plain)


def _outline(form: Form) -> tuple[object, ...]:
    """Its outermost operations."""
    return type(form), getattr(form, "name", ""), *map(type, form.parts[:1])


def _pieces(form: Form) -> Iterator[Form]:
    """The form, its terms and their factors."""
    yield form
    if isinstance(form, Add | Neg | Times | Divide):
        for part in form.parts:
            yield from _pieces(part)
