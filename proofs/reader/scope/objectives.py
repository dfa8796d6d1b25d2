"""In "setting the gradient to zero gives ...", the gradient is that of the formula just above."""

import re
from contextlib import suppress
from dataclasses import replace

from proofs.reader.limits import Unread
from proofs.reader.prose.clauses import is_a_name
from proofs.reader.prose.cues import SETS_TO_ZERO, any_of
from proofs.reader.prose.sentences import ROW, Maths
from proofs.reader.prose.small_talk import is_small_talk
from proofs.reader.resolve.forms import Apply, Compare, Differential, Form, Optimum, Ref
from proofs.reader.resolve.functions import deviation_of
from proofs.reader.resolve.letters import core_of
from proofs.reader.scope.context import Objective
from proofs.reader.scope.desk import Desk
from proofs.reader.scope.entries import Entry, Grip
from proofs.reader.syntax.nodes import Node

_OF_A_SLOPE = any_of(r"derivatives? | gradients? | differentiat\S+ | (first|1st) order (\S+ )?conditions?")
# With these, another function may be meant.
_OF_ANOTHER = any_of(
    r"""constrain\S+ | subject to | multipliers? | lagrang\S+ | dual | second | first term | add(s|ed|ing)? |
    penal\S+ | regulari[sz]\S+ | prior | posterior | replac\S+ | substitut\S+ | bound | weighted | drop\S*"""
)
_IN = re.compile(r"with respect to (?:the \S+ )?§(\d+)(?: (?:, )?(?:and )?§(\d+)(?! is))?")
_OF = re.compile(r"(?:(?:derivative|gradient)s? of|differentiat\S+) (?:the \S+ )?§(\d+)")
_EXPLAINS = re.compile(r"$|(where|which|with|for|over|in which|and set\S*)\b")
_OF_ALL = any_of("gradients? | derivatives | partials | conditions")
_HAT = re.compile(r"\\hat\{(.*?\}*)\}(?=$|_)")
_DATA = frozenset("xXyYtzZ")
_REACH = 4  # sentences


def note_an_objective(desk: Desk, head: Form | None, value: Form, source: Entry) -> None:
    """Each displayed equation takes the place of the last objective, even if it is none itself."""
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
    variables: tuple[Ref, ...] = ()
    while isinstance(value, Optimum) and value.condition is None:
        variables, value = (*variables, value.variable), value.body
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
        variables = _variables_in_words(desk, objective) if _OF_A_SLOPE.search(words) else objective.meant
        has_a_result = any(maths.is_displayed for maths in desk.sentence.maths)
        is_announced = bool(SETS_TO_ZERO.search(words)) and not has_a_result
        desk.context.objective = replace(
            objective, meant=variables, is_differentiated=is_differentiated, is_announced=is_announced
        )
    elif not is_small_talk(words):
        desk.context.objective = None


def slopes_meant(desk: Desk, objective: Objective, solution: Compare) -> list[Differential]:
    """The derivatives of the objective that the sentence sets to 0."""
    is_in_force = objective.source.grip is Grip.FIRM and desk.number - objective.source.sentence <= _REACH
    is_said_here = bool(_OF_A_SLOPE.search(desk.sentence.words))
    if not (is_in_force and (is_said_here or objective.is_differentiated) and _is_about(desk, objective)):
        return []
    value, meanings = objective.value, desk.context.meanings
    variables = _variables_in_words(desk, objective) if is_said_here else objective.meant
    return [
        Differential(value, variable, "partial")
        for variable in variables or _solved_for(solution, objective)
        if variable.key.base in value.names
        and not variable.arguments
        and not meanings.definitions(variable.key)
    ]


def _variables_in_words(desk: Desk, objective: Objective) -> tuple[Ref, ...]:
    """Those after "with respect to"; or else its only one, or all those of a gradient."""
    words, own = desk.sentence.words, objective.variables
    if nodes := _maths_in(desk, _IN):
        with suppress(Unread):
            named = map(deviation_of, map(desk.resolver(nodes).value, nodes))
            return tuple(ref for ref in named if isinstance(ref, Ref))
        return ()
    is_data = {core_of(variable.key.letter) in _DATA for variable in own}
    are_all_meant = _OF_ALL.search(words) and "with respect to" not in words and len(is_data) == 1
    return own if len(own) == 1 or are_all_meant else ()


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
    return not _OF_ANOTHER.search(words) and not has_formulas and desk.names_in(*_maths_in(desk, _OF)) <= own


def _maths_in(desk: Desk, pattern: re.Pattern[str]) -> list[Node]:
    found = pattern.search(desk.sentence.numbered)
    return [desk.sentence.maths[int(place)].node for place in found.groups() if place] if found else []


def _parameters(name: Ref) -> tuple[Ref, ...]:
    """Those before a bar or a semicolon."""
    count = next((k + 1 for k, sign in enumerate(name.key.separators) if sign in "|;"), name.key.arity)
    return tuple(ref for ref in map(deviation_of, name.arguments[:count]) if isinstance(ref, Ref))


def _solved_for(solution: Compare, objective: Objective) -> tuple[Ref, ...]:
    """The w of ŵ = ... or of w* = ..."""
    unknown = deviation_of(solution.left)
    if not isinstance(unknown, Ref) or unknown.indices:
        return ()
    names = {_HAT.sub(r"\1", written) for written in (unknown.key.base, unknown.key.letter)}
    candidates = objective.variables or dict.fromkeys(objective.value.refs)
    return tuple(ref for ref in candidates if ref.key.base in names and not ref.indices)
