"""In "setting the gradient to zero gives ...", the gradient is that of the formula just above."""

import re
from collections.abc import Iterator
from dataclasses import replace

from proofs.reader.prose.clauses import is_a_name
from proofs.reader.prose.cues import SETS_TO_ZERO, any_of
from proofs.reader.prose.sentences import ROW, Maths
from proofs.reader.prose.small_talk import is_small_talk
from proofs.reader.resolve.forms import Apply, Compare, Differential, Form, Optimum, Ref, number
from proofs.reader.resolve.functions import deviation_of
from proofs.reader.resolve.letters import core_of
from proofs.reader.scope.context import Objective
from proofs.reader.scope.desk import Desk
from proofs.reader.scope.entries import Entry, Grip

_OF_A_SLOPE = any_of(r"derivatives? | gradients? | differentiat\S+ | (first|1st) order (\S+ )?conditions?")
# With these, another function may be meant.
_OF_ANOTHER = any_of(
    r"""constrain\S+ | subject to | multipliers? | lagrang\S+ | dual | second | first term | add(s|ed|ing)? |
    penal\S+ | regulari[sz]\S+ | prior | posterior | replac\S+ | substitut\S+ | bound | weighted | drop\S*"""
)
_IN = re.compile(r"with respect to (?:the \S+ )?§(\d+)(?: (?:, )?(?:and )?§(\d+)(?! is))?")
_OF = re.compile(r"(?:(?:derivative|gradient)s? of|differentiat\S+) (?:the \S+ )?§(\d+)")
_EXPLAINS = re.compile(r"$|(where|which|with|for|over|in which|and set\S*)\b")
_DATA = frozenset("xXyYtzZ")
_REACH = 4  # sentences


def note_an_objective(desk: Desk, head: Form | None, value: Form, source: Entry) -> None:
    """Any other displayed equation may be what the next sentence differentiates."""
    if not source.is_displayed:
        return
    name = head.parts[0] if isinstance(head, Apply) and head.name in ("log", "ln") else head
    last = desk.context.objective
    is_alone = last is None or last.source.sentence != desk.number or last.name == name
    desk.context.objective = None
    if (
        isinstance(name, Ref)
        and not (name.primes or name.indices)
        and is_alone
        and _may_be_an_objective(value)
    ):
        desk.context.objective = Objective(source, name, value, _parameters(name))


def note_an_expression(desk: Desk, maths: Maths, value: Form) -> None:
    """A display with no relation, which may have a min or a max before it."""
    if not maths.is_displayed:
        return
    variables = frozenset[str]()
    while isinstance(value, Optimum) and value.condition is None:
        variables, value = variables | {value.variable.key.base}, value.body
    is_alone = sum(other.is_displayed for other in desk.sentence.maths) == 1
    source = Entry(**desk.about(maths), names=value.names)
    is_one = is_alone and _may_be_an_objective(value)
    desk.context.objective = Objective(source, None, value, variables) if is_one else None


def let_the_objective_pass(desk: Desk) -> None:
    """It outlasts only a sentence that announces its derivative, or that says nothing."""
    objective, words = desk.context.objective, desk.sentence.words
    if objective is None:
        return
    if objective.source.sentence == desk.number:
        rest = desk.sentence.numbered.rpartition(ROW)[2].strip(" ,")
        if _OF_ANOTHER.search(rest) or not _EXPLAINS.match(rest):
            desk.context.objective = None
    elif (_OF_A_SLOPE.search(words) or SETS_TO_ZERO.search(words)) and _is_about(desk, objective):
        is_differentiated = objective.is_differentiated or bool(_OF_A_SLOPE.search(words))
        variables = _named(desk, _IN) or objective.variables
        has_a_result = any(maths.is_displayed for maths in desk.sentence.maths)
        is_announced = bool(SETS_TO_ZERO.search(words)) and not has_a_result
        desk.context.objective = replace(
            objective, variables=variables, is_differentiated=is_differentiated, is_announced=is_announced
        )
    elif not is_small_talk(words):
        desk.context.objective = None


def stationarity(desk: Desk, objective: Objective, solution: Compare) -> Iterator[Compare]:
    """For each variable, that the derivative of the objective is 0."""
    is_in_force = objective.source.grip is Grip.FIRM and desk.number - objective.source.sentence <= _REACH
    is_differentiated = objective.is_differentiated or _OF_A_SLOPE.search(desk.sentence.words)
    if not (is_in_force and is_differentiated and _is_about(desk, objective)):
        return
    value, names = objective.value, _named(desk, _IN) or objective.variables or _solved_for(solution)
    for variable in (ref for ref in dict.fromkeys(value.refs) if ref.key.base in names):
        is_free = variable.names <= value.names and not variable.arguments
        if is_free and not desk.context.meanings.definitions(variable.key):
            yield Compare("=", Differential(value, variable, "partial"), number(0))


def _may_be_an_objective(value: Form) -> bool:
    return bool(value.names) and not any(isinstance(part, Differential | Optimum) for part in value.walk())


def _is_about(desk: Desk, objective: Objective) -> bool:
    """The words up to its first result name no other function."""
    words = desk.sentence.words
    if objective.name and objective.name.key.letter in ("L", r"\mathcal{L}"):
        words = words.replace("lagrangian", "")
    own = objective.name.names if objective.name else frozenset[str]()
    inline = (maths.node for maths in desk.sentence.maths if not maths.is_displayed)
    has_formulas = any(not is_a_name(node) and len(desk.names_in(node) - own) > 1 for node in inline)
    return not _OF_ANOTHER.search(words) and not has_formulas and _named(desk, _OF) <= own


def _named(desk: Desk, pattern: re.Pattern[str]) -> frozenset[str]:
    found = pattern.search(desk.sentence.numbered)
    places = filter(None, found.groups()) if found else ()
    return desk.names_in(*(desk.sentence.maths[int(place)].node for place in places))


def _parameters(name: Ref) -> frozenset[str]:
    """Those before a bar or a semicolon, and without the data."""
    count = next((k + 1 for k, sign in enumerate(name.key.separators) if sign in "|;"), name.key.arity)
    own = [ref for ref in map(deviation_of, name.arguments[:count]) if isinstance(ref, Ref)]
    return frozenset(ref.key.base for ref in own if len(own) == 1 or core_of(ref.key.letter) not in _DATA)


def _solved_for(solution: Compare) -> frozenset[str]:
    unknown = deviation_of(solution.left)
    if not isinstance(unknown, Ref):
        return frozenset()
    return frozenset(
        re.sub(r"\\hat\{(.*?\}*)\}(?=$|_)", r"\1", own) for own in (unknown.key.base, unknown.key.letter)
    )
