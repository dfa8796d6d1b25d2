"""The mean of one move of a decision process, as sums over the action, the next state and the reward."""

from dataclasses import replace

from proofs.reader.resolve.forms import (
    Add,
    Apply,
    Compare,
    Density,
    Divide,
    Form,
    Moment,
    Opaque,
    Over,
    Ref,
    Span,
    Times,
    letter_of,
    number,
    plain,
    replaced,
    shifted,
    times,
)
from proofs.reader.resolve.letters import is_capital
from proofs.reader.resolve.usage import probability_in
from proofs.reader.syntax.nodes import Call, Given
from proofs.reader.syntax.printing import to_latex

_RETURN = "G"
_NOW = {"S": "s", "A": "a"}
_NEXT = {"S": "s'", "R": "r"}


def with_moves_written_out(step: Form) -> Form:
    """E[g | Sₜ = s], perhaps with Aₜ = a, by the step's own p(s′, r | s, a) and π(a | s)."""

    def written(form: Form) -> Form:
        match form:
            case Divide(
                Moment("E", (Times((happens, operand)),)), Moment("E", (Apply(_, (event,)) as same,))
            ):
                if happens == same and (found := _move(form, operand, event, step)):
                    return found
        return form.with_parts(written) if form.parts else form

    found = written(step)
    is_timeless = not any(ref.indices and ref.arguments for ref in step.refs)
    return _at_the_present(found) if is_timeless else found


def _at_the_present(form: Form) -> Form:
    """The mean return from a state is the same at any time, if no value function has a time."""
    if isinstance(form, Divide) and all(isinstance(part, Moment) for part in form.parts):
        members = {ref for ref in form.refs if ref.indices}
        letters, times_of = {ref.key.base for ref in members}, {ref.indices for ref in members}
        if letters in ({_RETURN, "S"}, {_RETURN, "S", "A"}) and times_of == {(shifted(plain("t"), 1),)}:
            return replaced(form, {ref: replace(ref, indices=(plain("t"),)) for ref in members})
    return form.with_parts(_at_the_present) if form.parts else form


def _with_the_return_averaged(body: Form, later: Ref, mean: Form) -> Form:
    """By the Markov property a term γGₜ₊₁ counts as its mean from the next state."""
    state = replace(later, key=replace(later.key, base="S"))
    is_there = Apply("indicator", (Compare("=", state, plain(_NEXT["S"])),))
    above, below = mean.parts
    assert isinstance(above, Moment) and isinstance(below, Moment)
    value = Divide(above.with_parts(lambda _: times(is_there, later)), below.with_parts(lambda _: is_there))
    terms = body.terms if isinstance(body, Add) else (body,)
    factors = [factor for term in terms for factor in getattr(term, "factors", [term])]
    return replaced(body, {later: value}) if factors.count(later) == body.refs.count(later) == 1 else body


def _move(mean: Form, operand: Form, event: Form, step: Form) -> Form | None:
    known = _known_in(event)
    states = [variable for variable in known if variable.key.base == "S"]
    if len(states) != 1 or any(variable.indices != states[0].indices for variable in known):
        return None
    (time,), member = states[0].indices, states[0].key
    values: dict[Form, Form] = {}
    for letters, index in ((_NOW, time), (_NEXT, shifted(time, 1))):
        values |= {Ref(replace(member, base=big), (index,)): plain(small) for big, small in letters.items()}
    body, later = replaced(operand, values), Ref(replace(member, base=_RETURN), (shifted(time, 1),))
    averaged = _with_the_return_averaged(body, later, mean)
    body = body if averaged is body else replaced(body, {later: number(1)})
    is_left = any(ref.indices and is_capital(ref.key.letter) for ref in body.refs) or time.names & body.names
    is_captured = operand.names & {"s'", "r", *(["a"] if len(known) == 1 else [])}
    if is_left or is_captured or any(isinstance(part, Moment | Opaque) for part in body.walk()):
        return None
    outcomes = _summed(averaged, {*_NEXT.values()}, ["s", "a"], step)
    return outcomes if outcomes is None or len(known) == 2 else _summed(outcomes, {"a"}, ["s"], step)


def _known_in(event: Form) -> list[Ref]:
    """The Sₜ and Aₜ of Sₜ = s and Aₜ = a. Nothing if the event says anything else."""
    conditions = event.parts if getattr(event, "word", "") == "and" else (event,)
    known = [
        part.left
        for part in conditions
        if isinstance(part, Compare) and part.sign == "=" and isinstance(part.left, Ref)
        if len(part.left.indices) == 1 and _NOW.get(part.left.key.base, "") == letter_of(part.right)
    ]
    return known if len(known) == len(conditions) else []


def _summed(body: Form, letters: set[str], given: list[str], step: Form) -> Form | None:
    """Under the one law in the step that is of some of the letters, among them all that the body has."""
    laws = {part: drawn for part in step.walk() if (drawn := _drawn_by(part, given)) and {*drawn} <= letters}
    sums = {p.variable.key.base: p for p in step.walk() if isinstance(p, Over) and p.name == "sum"}
    if len(laws) != 1:
        return None
    ((law, drawn),) = laws.items()
    if not body.names & letters <= {*drawn} <= sums.keys():
        return None
    body = times(law, body)
    for total in (sums[letter] for letter in reversed(drawn)):
        if total.condition or not (isinstance(total.over, Ref) or total.over == Span()):
            return None
        body = replace(total, body=body)
    return body


def _drawn_by(form: Form, given: list[str]) -> list[str]:
    """The letters before the bar of a p or a π that has those given after it."""
    node = getattr(form, "node", None) if isinstance(form, Opaque | Ref | Density) else None
    is_a_policy = isinstance(form, Ref) and form.key.letter == r"\pi" and isinstance(node, Call)
    inner = node.argument.inner if is_a_policy and isinstance(node, Call) else node and probability_in(node)
    if not isinstance(inner, Given) or inner.separator != "|":
        return []
    drawn, known = ([*map(to_latex, getattr(half, "items", [half]))] for half in (inner.left, inner.right))
    return drawn if known == given else []
