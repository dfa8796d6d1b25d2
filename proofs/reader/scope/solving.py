"""In "setting this to zero gives ŵ = ...", the equation that is solved is seldom written out."""

import re
from dataclasses import replace

from proofs.reader.prose.cues import CONCLUDING, SETS_TO_ZERO, Mood, any_of
from proofs.reader.prose.small_talk import is_small_talk
from proofs.reader.resolve.forms import Compare, Form, Ref, number
from proofs.reader.resolve.letters import core_of
from proofs.reader.resolve.usage import letter_under
from proofs.reader.scope.claims import Link
from proofs.reader.scope.context import Slope
from proofs.reader.scope.desk import Desk
from proofs.reader.scope.entries import Basis, Definition, Entry, Fact, Frame, Grip
from proofs.reader.scope.facts import fact_of
from proofs.reader.scope.objectives import slopes_meant
from proofs.reader.syntax import to_latex
from proofs.reader.syntax.nodes import Call, Derivative, Name, Node

# With these, the result need not be where the derivative is 0.
_OTHERWISE = any_of(
    r"""rather | instead | but | however | outside | boundary | admissible | feasible | clip\S* | project\S* |
    threshold\S* | truncat\S+ | absorb\S* | rescal\S+ | redefin\S+ | steps?"""
)
_SOLVES = any_of("solv(e|es|ing) | rearrang(e|es|ing) | invert(s|ing)?")
_NUMBERS = {"e", r"\pi"}
_REACH = 4  # sentences
_MEANS = (r"\bar", r"\overline")


def note_a_slope(desk: Desk, first: Node, fact: Fact, summary: Fact | None) -> None:
    """A link of a chain that starts with a derivative gives its value, or sets it to zero."""
    link = fact.formula
    if not isinstance(link, Compare) or link.sign != "=" or not (letter := _variable_of(first)):
        return
    slopes = desk.context.slopes
    if link.right.names:
        slopes[letter] = Slope(fact, summary or fact, link.right, _written_variable(first) or letter)
    elif link.right == number(0) and letter in slopes:
        slopes[letter] = replace(slopes[letter], is_zero=True)


def let_slopes_pass(desk: Desk) -> None:
    """A sentence about something else may have changed the function, or turned to another."""
    words, slopes = desk.sentence.words, desk.context.slopes
    has_one = any(slope.source.sentence == desk.number for slope in slopes.values())
    goes_on = (SETS_TO_ZERO.search(words) or is_small_talk(words)) and not _OTHERWISE.search(words)
    if not has_one and not goes_on:
        slopes.clear()
    for letter in [own for own, slope in slopes.items() if desk.number - slope.source.sentence > _REACH]:
        del slopes[letter]


def _variable_of(side: Node) -> str:
    """The letter in which a side is a first derivative."""
    match side:
        case Derivative(variables=(variable,), order=1):
            return core_of(letter_under(variable) or "")
        case Derivative(variables=(), body=Call(argument=argument)):
            return core_of(letter_under(argument.inner) or "")
        case Call(head, argument) if getattr(head, "primes", 0) == 1:
            return core_of(letter_under(argument.inner) or "")
    return ""


def _written_variable(side: Node) -> str:
    return to_latex(side.variables[0]) if isinstance(side, Derivative) and side.variables else ""


def is_a_solution(desk: Desk, link: Link, formula: Compare) -> bool:
    """Whether it solves an equation. If that is a derivative set to 0, the premise is put in force."""
    if formula.sign != "=" or link.clause.is_denied or not link.clause.is_main or link.frame.guards:
        return False
    is_a_number = isinstance(formula.left, Ref) and not formula.right.names  # it may be an end of a range
    slope = None if _OTHERWISE.search(desk.sentence.words) else _solved_by(desk, link, formula)
    if is_a_number and isinstance(formula.left, Ref):
        return _solves_a_system(desk, link, formula.left)
    if slope is None:
        return _is_where_the_objective_is_flat(desk, link, formula) or _solves_the_last_equation(
            desk, link, formula
        )
    equation = Compare("=", _with_the_names_of(formula, slope.value), number(0))
    _suppose(desk, link, equation, slope.variable, slope.source, slope.whole)
    return True


def _suppose(
    desk: Desk, link: Link, equation: Form, variable: str, source: Entry, whole: Fact | None
) -> None:
    """It ends the premise that another function is stationary in that variable."""
    context = desk.context
    known = (fact for name in equation.names for fact in context.facts_about(name))
    if any(fact.formula == equation and fact.grip is Grip.FIRM for fact in known):
        return
    if variable in context.flat and context.flat[variable][0] is not source:
        _end_its_consequences(desk, context.flat[variable][1], equation, source)
    frame = source.frame if isinstance(source, Fact) else Frame()
    premise = fact_of(desk, link.clause, equation, frame, Basis.PREMISE)
    premise.place, premise.text, premise.labels = source.place, source.text, ()
    premise.taken_from = whole
    desk.add(premise)
    context.flat[variable] = source, premise


def _end_its_consequences(desk: Desk, premise: Fact, equation: Form, source: Entry) -> None:
    """With the premise go the solutions that its sentence drew from it."""
    context = desk.context
    context.loosen(premise, Grip.FADED)
    for name in equation.names:
        definitions = (m for m in context.meanings.of(name) if isinstance(m, Definition))
        for entry in [*context.facts_about(name), *context.steps_about(name), *definitions]:
            if entry.sentence == premise.sentence and premise.serial < entry.serial < source.serial:
                context.loosen(entry, Grip.FADED)


def _is_where_the_objective_is_flat(desk: Desk, link: Link, formula: Compare) -> bool:
    objective = desk.context.objective
    if objective is None or _has_a_derivative(link):
        return False
    if link.clause.mood is not Mood.SET_TO_ZERO and not (
        objective.is_announced and link.clause.mood in CONCLUDING
    ):
        return False
    if _OTHERWISE.search(desk.sentence.words) or not link.clause.maths.is_displayed:
        return False
    source, slopes = objective.source, slopes_meant(desk, objective, formula)
    for slope in slopes:
        equation = _with_the_names_of(formula, Compare("=", slope, number(0)))
        whole = source if isinstance(source, Fact) else None
        _suppose(
            desk,
            link,
            equation,
            to_latex(slope.variable.node or Name(slope.variable.key.base)),
            source,
            whole,
        )
    return bool(slopes)


def _has_a_derivative(link: Link) -> bool:
    parts = (part for side in (link.left, link.right) for part in side.walk())
    return any(isinstance(part, Derivative) for part in parts) or bool(_variable_of(link.left))


def _solves_the_last_equation(desk: Desk, link: Link, formula: Compare) -> bool:
    """As after "solving for z". That equation must have the name, and all those of the solution."""
    unknown, words = formula.left, desk.sentence.words
    if not isinstance(unknown, Ref) or not link.clause.maths.is_displayed or not _SOLVES.search(words):
        return False
    name, context = unknown.key.base, desk.context
    if name not in context.last_use and (equation := _for_its_twin(desk, formula, unknown)):
        premise = fact_of(desk, link.clause, equation.formula, equation.frame, Basis.PREMISE)
        premise.formula = _with_the_names_of(formula, equation.formula)
        premise.names, premise.labels = equation.names - {unknown.key.letter} | {name}, ()
        premise.place, premise.text, premise.taken_from = equation.place, equation.text, equation
        desk.add(premise)
        return True
    said = (*context.facts_about(name), *context.steps_about(name), *context.definitions_with(name))
    recent = [entry for entry in said if desk.number - entry.sentence <= 1 and entry.grip is Grip.FIRM]
    is_alone = name not in formula.right.names and not _OTHERWISE.search(words)
    return is_alone and any(
        _is_an_equation(entry) and formula.names ^ entry.names <= _NUMBERS for entry in recent
    )


def _for_its_twin(desk: Desk, solution: Compare, unknown: Ref) -> Fact | None:
    """The equation just above, if it has a w where the solution has w* or ŵ."""
    context, letter = desk.context, re.sub(r"^\\hat\{(.*)\}$", r"\1", unknown.key.letter)
    if letter in solution.names or context.facts_about(unknown.key.base):
        return None
    said = sorted((*context.facts_about(letter), *context.steps_about(letter)), key=lambda f: -f.serial)
    for fact in (fact for fact in said[:1] if desk.number - fact.sentence <= 1 and fact.grip is Grip.FIRM):
        has_its_names = (solution.right.names | {letter}) ^ fact.names <= _NUMBERS
        if _is_an_equation(fact) and has_its_names and not _OTHERWISE.search(desk.sentence.words):
            return fact
    return None


def _solves_a_system(desk: Desk, link: Link, unknown: Ref) -> bool:
    """Whether the display just above has as many equations as names, this one among them."""
    context, words = desk.context, desk.sentence.words
    if not _SOLVES.search(words) or _OTHERWISE.search(words):
        return False
    said = (*context.facts_about(unknown.key.base), *context.steps_about(unknown.key.base))
    system = [f for f in said if desk.number - f.sentence == 1 and f.is_displayed and _is_an_equation(f)]
    names = frozenset[str]().union(*(fact.names for fact in system))
    return link.clause.maths.is_displayed and 1 < len(names) == len(system)


def _is_an_equation(entry: Entry) -> bool:
    return not isinstance(entry, Fact) or getattr(entry.formula, "sign", "") == "="


def _solved_by(desk: Desk, link: Link, formula: Compare) -> Slope | None:
    if _has_a_derivative(link):
        return None
    for ref in formula.left.refs or formula.right.refs:
        slope = desk.context.slopes.get(core_of(ref.key.letter))
        is_in_force = slope and slope.source.grip is Grip.FIRM
        if slope and is_in_force and (slope.is_zero or link.clause.mood is Mood.SET_TO_ZERO):
            return slope
    return None


def _with_the_names_of(solution: Form, value: Form) -> Form:
    """With ŵ for w, wherever the solution has only the former."""
    new = [ref for ref in solution.refs if ref.key.base not in value.names]

    def renamed(form: Form) -> Form:
        form = form.with_parts(renamed)
        if not isinstance(form, Ref) or form.key.base in solution.names:
            return form
        twins = {ref.key for ref in new if _are_twins(ref, form)}
        return replace(form, key=twins.pop()) if len(twins) == 1 else form

    return renamed(value)


def _are_twins(marked: Ref, plain: Ref) -> bool:
    is_alike = replace(marked.key, base=plain.key.base) == plain.key
    has_its_letter = core_of(marked.key.letter) == core_of(plain.key.letter)
    is_alike &= _number_of(marked) == _number_of(plain)
    return is_alike and has_its_letter and not marked.key.base.startswith(_MEANS)


def _number_of(name: Ref) -> list[str]:
    """The 0 of β₀."""
    return re.findall(r"_\{(\d)\}", name.key.base)
