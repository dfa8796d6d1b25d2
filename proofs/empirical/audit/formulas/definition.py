"""The audits of a function against a formula: one for each way to read the two together that fits."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import permutations, product
from typing import Any

import numpy as np
from hypothesis import strategies as st

from proofs.empirical.adapting.by_name import ByName, Parameter, parameters_of
from proofs.empirical.adapting.readings import Reading
from proofs.empirical.audit.formulas.equations import Equation
from proofs.empirical.audit.formulas.layout import layout_of
from proofs.empirical.audit.formulas.matching import Matching
from proofs.empirical.audit.kind import Breach, Caller, Family, Fault, Inputs, Kind, Verdicts
from proofs.empirical.audit.outputs import described, malformed, numbers, shaped
from proofs.empirical.audit.program import NoAnswer, NotAudited, Program
from proofs.empirical.audit.search import find
from proofs.empirical.generating import Stop

AGREES = "formula.agrees"

# Room for float32.
_RELATIVE, _ABSOLUTE = 1e-5, 1e-6
_INPUTS, _HARSH_INPUTS = 120, 60
# No two are equal, so that a trial call shows which axis is which.
_TRIAL_SIZES = 3, 2, 4, 5
_MOST_PARTS = 4
_MISFIT = re.compile(r"(Value|Type|Index|Attribute|Axis|LinAlg)Error")

# For each equation that is tested, its number and the part of the result that it is about, or None for all.
Picks = tuple[tuple[int, int | None], ...]


@dataclass(frozen=True)
class _Trial:
    """`picks` are the ways to take the result apart that have the right shapes, the likeliest first."""

    matching: Matching
    picks: list[Picks]
    raised: str = ""


def formula_audits(
    reference: str, equations: Sequence[Equation], program: Program
) -> list[tuple[Reading, Kind]]:
    """The likeliest first. Raises ValueError."""
    trials = {
        name: _likeliest(reference, matchings, name, program)
        for name, matchings in _functions(equations, program).items()
    }
    names = [name for name, trial in trials.items() if trial.picks] or [*trials]
    if len(names) > 1:
        reason = f"{', '.join(names)} all fit the formula; name one, as in file.py:{names[0]}"
        raise NotAudited(f"cannot audit {program.name}: {reason}")
    name, first = names[0], trials[names[0]]
    if not first.picks and (guessed := _doubtful_numbers(first)):
        trouble = first.raised or "its result has another shape than the formula"
        advice = f"the notes give no shape to {', '.join(guessed)}, taken for numbers"
        raise NotAudited(f"cannot audit {program.name}: {trouble}, and {advice}; declare any vector")

    matching, whole = (
        first.matching,
        tuple((n, n if len(equations) > 1 else None) for n in range(len(equations))),
    )
    rivals = [
        replace(matching, counts_from_one=from_one, is_in_turn=in_turn)
        for from_one in (False, True)[: 1 + matching.has_indices]
        for in_turn in (True, False)[: 1 + (len(equations) > 1)]
    ]
    return [
        (_reading(rival, name, picks), _kind(rival, picks))
        for rival in rivals
        if not rival.mismatch(name)
        for picks in first.picks or [whole]
    ]


def _likeliest(reference: str, matchings: Sequence[Matching], name: str, program: Program) -> _Trial:
    """The first under which the result has the formula's shape."""
    trials: list[_Trial] = []
    for matching in matchings:
        # Code that returns a wrong shape for vectors has a fault that columns could hide.
        if not matching.has_columns or all(trial.raised for trial in trials):
            trials.append(_try(reference, matching, name, program))
            if trials[-1].picks:
                return trials[-1]
    return trials[0]


def _doubtful_numbers(trial: _Trial) -> list[str]:
    """Where the notes make nothing a vector or a matrix, code for vectors fails through no fault."""
    equations = [layout.equation for layout in trial.matching.layouts]
    has_arrays = any(d.axes for equation in equations for d in equation.statement.declarations)
    has_families = any(slot.axes for slot in trial.matching.slots)
    is_doubtful = not has_arrays and (_MISFIT.search(trial.raised) if trial.raised else has_families)
    return list(dict.fromkeys(name for equation in equations for name in equation.guessed if is_doubtful))


def _functions(equations: Sequence[Equation], program: Program) -> dict[str, list[Matching]]:
    """Those whose parameters match, of which a whole file may have several."""
    try:
        functions = program.ask(parameters_of)
    except NoAnswer as error:
        raise NotAudited(f"cannot audit {program.name}: {error}") from None
    found = {name: list(_matchings(equations, parameters)) for name, parameters in functions.items()}
    fitting = {name: [m for m in matchings if not m.mismatch(name)] for name, matchings in found.items()}
    if any(fitting.values()):
        return {name: matchings for name, matchings in fitting.items() if matchings}
    if found:
        reasons = [m.mismatch(name) for name, matchings in found.items() for m in matchings]
        reason = min(reasons, key=lambda reason: len(reason.partition(";")[0]))
    else:
        reason = "it has no function"
    raise NotAudited(f"cannot audit {program.name}: {reason}")


def _matchings(equations: Sequence[Equation], parameters: Sequence[Parameter]) -> Iterator[Matching]:
    names = [parameter.name for parameter in parameters]
    whole, sliced = (
        tuple(layout_of(e, names, is_sliced=is_sliced) for e in equations) for is_sliced in (False, True)
    )
    choices = [whole] if [a.slots for a in whole] == [b.slots for b in sliced] else [whole, sliced]
    # A parameter such as x_i says that it is one member.
    marked = Matching(sliced, tuple(parameters)).arguments.items()
    if any(
        slot.fixed and name.lower() != slot.name.lower() and name.endswith(slot.marks[-1])
        for name, slot in marked
    ):
        choices = [sliced]
    for has_columns, layouts in product((False, True), choices):
        unknown = [slot for layout in layouts for slot in layout.slots if slot.points]
        is_at_one_point = all(
            len(layout.points_of(slot)) == 1 for layout in layouts for slot in layout.slots if slot.points
        )
        for gives_functions in (False, True)[not is_at_one_point : 1 + bool(unknown)]:
            yield Matching(layouts, tuple(parameters), gives_functions, has_columns=has_columns)


def _try(reference: str, matching: Matching, name: str, program: Program) -> _Trial:
    found: list[Inputs] = []

    def keep(inputs: Inputs) -> bool:
        found.append(inputs)
        if len(found) > 1:  # the first is mostly zeros
            raise Stop
        return False

    for sizes in _TRIAL_SIZES, ():
        if not found:
            find(_family(matching, 2, sizes=sizes), 0, keep)
    if not found:
        raise ValueError(f"no input was found that meets the assumptions of {reference} and gives it a value")
    program.reading = _reading(matching, name, ())
    try:
        (result,) = program.run(matching.call_with(found[-1]), [0])
    except Fault as fault:
        return _Trial(matching, [], "" if fault.late else fault.breach.message)
    expected = [value for value, _ in matching.expected(found[-1])]
    return _Trial(
        matching, [picks for picks in _picks(result, len(expected)) if _fits(result, picks, expected)][:6]
    )


def _picks(result: Any, count: int) -> Iterator[Picks]:
    """The function may return more than the formula, or only the last of several equations."""
    parts = range(len(result)) if isinstance(result, list) and len(result) <= _MOST_PARTS else range(0)
    is_one_array = isinstance(result, np.ndarray) or not parts
    if count == 1 or is_one_array:
        yield ((count - 1, None),)
    is_a_vector = count == 1 and not is_one_array and all(isinstance(part, float) for part in result)
    if not is_a_vector or len(parts) == 2:
        yield from (tuple(enumerate(order)) for order in permutations(parts, count))


def _fits(result: Any, picks: Picks, expected: Sequence[Any]) -> bool:
    try:
        return all(
            numbers(_part(result, part), "").squeeze().shape == expected[number].squeeze().shape
            for number, part in picks
        )
    except Fault:
        return False


def _part(result: Any, part: int | None) -> Any:
    if part is not None and not (isinstance(result, list) and part < len(result)):
        raise malformed("it did not return a value for each equation", described(result), "a tuple")
    return result if part is None else result[part]


def _reading(matching: Matching, name: str, picks: Picks) -> ByName:
    heads = [
        f"{matching.layouts[number].equation.head} is {'the result' if part is None else f'result[{part}]'}"
        for number, part in picks
        if part is not None or len(matching.layouts) > 1
    ]
    return ByName(
        name=name, parameters=matching.parameters, words="; ".join([matching.describe(name), *heads])
    )


def _family(matching: Matching, count: int, *, harsh: bool = False, sizes: Sequence[int] = ()) -> Family:
    return Family(st.composite(lambda draw: matching.draw(draw, harsh, sizes))(), count)


def _kind(matching: Matching, picks: Picks) -> Kind:
    equations = [matching.layouts[number].equation for number, _ in picks]
    return Kind(
        parameters={},
        claims={AGREES: f"The result is {' and '.join(equation.text for equation in equations)}."},
        examine=partial(_examine, matching, picks),
        benign=(_family(matching, _INPUTS),),
        harsh=(_family(matching, _HARSH_INPUTS, harsh=True),),
        admits=lambda _: False,
        read_inputs=partial(_given, matching),
    )


def _examine(matching: Matching, picks: Picks, inputs: Inputs, call: Caller, harsh: bool) -> Verdicts:
    expected = matching.expected(inputs)
    (result,) = call(matching.call_with(inputs))
    for number, part in picks:
        value, error = expected[number]
        name = "the result" if part is None else f"result[{part}]"
        returned = shaped(_part(result, part), name, *value.shape)
        room = error + _ABSOLUTE + _RELATIVE * (np.abs(value) + np.abs(value).max() / 10)
        if (np.abs(returned - value) > room).any() and (
            careful := matching.expected(inputs, regularised=True)
        ):
            room += 2 * np.abs(careful[number][0] - value)
        if (np.abs(returned - value) > room).any():
            place = np.unravel_index((np.abs(returned - value) - room).argmax(), value.shape)
            at = f", most at [{', '.join(map(str, place))}]" if math.prod(value.shape) > 1 else ""
            return {
                AGREES: Breach(
                    f"{name} differs from the formula{at}", {"returned": returned, "expected": value}
                )
            }
    return {AGREES: None}


def _given(matching: Matching, given: Inputs) -> Inputs:
    if set(given) != set(names := matching.input_names):
        raise ValueError(f"`on` needs {', '.join(names)}, but has {', '.join(given) or 'nothing'}")
    inputs = {name: np.array(value, dtype=float) for name, value in given.items()}
    try:
        if matching.expected(inputs):
            return inputs
    except IndexError:
        raise ValueError("`on` has a number where the formula needs an array") from None
    raise ValueError("the formula has no sure value at `on`")
