"""From one submission to its mark."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from math import inf

from proofs.check.documents import result_of, seldom_collecting
from proofs.grade.answers import Answer
from proofs.grade.handins import Handin, read_handin
from proofs.grade.liberties import Liberties
from proofs.grade.marks import OUTCOMES, Fault, Goal, GoalMark, Mark
from proofs.grade.passages import places_in
from proofs.grade.problems import Problem, latex_of
from proofs.grade.reaching import Arrival, Progress
from proofs.grade.slips import faults_of_steps, follows_from
from proofs.grade.steps import Step
from proofs.grade.working import Working, is_confirmed
from proofs.reader.limits import DocumentError
from proofs.reader.results import FileResult
from proofs.reader.scope.outline import Claim
from proofs.reader.source.tokens import Place

_LAST = (True, "", 0, 0, 0)  # the position of what has no place
_REVERSIBLE = re.compile(r"equivalent|reversible|if and only if|\biff\b|suffices")
_EQUIVALENCES = (
    r"\iff",
    r"\Leftrightarrow",
    r"\Longleftrightarrow",
    r"\Leftarrow",
    r"\Longleftarrow",
    r"\impliedby",
    "⇔",
    "⟺",
)


def mark(problem: Problem, handin: Handin) -> Mark:
    try:
        file, document = read_handin(handin, problem)
        with seldom_collecting():
            return _marked(Working(problem, Answer(document, problem)), file, handin.student)
    except DocumentError as error:
        return unmarked(problem, handin, str(error))


def unmarked(problem: Problem, handin: Handin, reason: str) -> Mark:
    faults = (Fault("unread", f"It could not be marked: {reason}."),)
    goals = tuple(GoalMark(goal.label, goal.text, faults) for goal in problem.goals)
    return Mark(str(handin.path), handin.student, faults, goals, reason)


def _marked(working: Working, file: str, student: str) -> Mark:
    liberties = Liberties(working)
    steps = [step for claim in working.judgements if (step := working.step(claim))]
    steps = sorted([*steps, *liberties.rewritings], key=lambda step: step.serial)
    confirmed = [
        s
        for s in steps
        if s in liberties.rewritings or (s.claim and is_confirmed(working.judgements[s.claim]))
    ]
    arrivals = _arrivals(working, confirmed)
    excused = {
        step.claim
        for step in steps
        for goal, arrival in arrivals.items()
        if step.claim and arrival.progress is Progress.REACHED and working.targets[goal].states(step)
    }
    of_steps = dict(faults_of_steps(working, excused))
    slips = {fault.place for fault in of_steps.values() if fault.outcome == "wrong"}
    faults = [
        *_with_the_rest(working, of_steps),
        *(fault for fault in liberties.all_faults() if fault.place not in slips),
        *_left_out(working),
    ]

    goals = []
    for goal in working.problem.goals:
        arrival = arrivals.get(goal, Arrival(Progress.NONE))
        claim = arrival.step.claim if arrival.step else None
        own = _bearing_on(working, goal, arrivals, faults)
        # After a false or doubtful step, that the goal is not reached goes without saying.
        own += (
            [] if own and arrival.progress is not Progress.BACKWARDS else _shortfall(working, goal, arrival)
        )
        own += _borrowed(working, goal, arrival)
        place = claim.place if claim and arrival.progress is Progress.REACHED else None
        goals.append(GoalMark(goal.label, goal.text, _in_order(own), place))
    in_all = _in_order([*faults, *(fault for goal in goals for fault in goal.faults)])
    return Mark(file, student, in_all, tuple(goals), "", _results(working, file), working.answer.document)


def _bearing_on(
    working: Working, goal: Goal, arrivals: dict[Goal, Arrival], faults: list[Fault]
) -> list[Fault]:
    """The faults in a goal's part, in those that it draws on, and in no part."""
    route = [step.claim for step in arrivals[goal].route if step.claim] if goal in arrivals else []
    used = [
        entry
        for claim in route
        if claim in working.judgements
        for entry in working.judgements[claim].outcome.rests_on
    ]
    places = [*(claim.place for claim in route), *(entry.place for entry in used)]
    parts = {0, goal.part, *(working.wording(place).part for place in places)}
    ends = {
        other: max((_position(step.claim.place) for step in found.route if step.claim), default=_LAST)
        for other, found in arrivals.items()
    }

    def is_of_a_later_goal(fault: Fault) -> bool:
        return ends.get(goal, _LAST) < _position(fault.place) <= max(ends.values()) and fault.part == 0

    return [f for f in faults if (f.part in parts or not goal.part) and not is_of_a_later_goal(f)]


def _position(place: Place | None) -> tuple[bool, str, int, int, int]:
    return (False, place.file, place.cell or 0, place.line, place.column) if place else _LAST


def _arrivals(working: Working, steps: Sequence[Step]) -> dict[Goal, Arrival]:
    """Without labels, a step that serves another goal counts only if it stands with this one's argument."""
    targets = working.targets
    first = {goal: target.arrival(steps) for goal, target in targets.items()}
    ends = {goal: found.step.serial for goal, found in first.items() if found.step}
    arrivals: dict[Goal, Arrival] = {}
    for goal, target in targets.items():
        own = ends.get(goal, 0)
        start = max((serial for serial in ends.values() if serial < own), default=0)
        end = own if any(serial > own for serial in ends.values()) else inf
        used = {step for other in first if other != goal for step in (first[other].step, *first[other].route)}
        elsewhere = [
            step
            for step in steps
            if not _is_for(working, goal, step, start < step.serial <= end or step not in used)
        ]
        arrivals[goal] = target.arrival(steps, elsewhere, is_reversible=_is_reversible(working, goal))
    return arrivals


def _is_for(working: Working, goal: Goal, step: Step, is_near: bool) -> bool:
    part = working.wording(step.claim.place).part if step.claim else 0
    return part == goal.part if part and goal.part else is_near


def _is_reversible(working: Working, goal: Goal) -> bool:
    passages = [own.passage for own in working.answer.own if own.part in (0, goal.part)]
    signs = {token.text for passage in passages for formula in passage.formulas for token in formula.tokens}
    return not signs.isdisjoint(_EQUIVALENCES) or any(
        _REVERSIBLE.search(passage.words) for passage in passages
    )


def _shortfall(working: Working, goal: Goal, arrival: Arrival) -> list[Fault]:
    claim = arrival.step.claim if arrival.step else None
    if goal not in working.targets:
        return [
            Fault("unread", "This goal is left to a marker.", None, goal.text, goal.latex, part=goal.part)
        ]
    if arrival.progress is Progress.REACHED:
        return []
    if claim is None:
        has_steps = any(own.passage.relations for own in working.answer.own)
        message = (
            "No step reaches this goal."
            if has_steps
            else "No formula was found, so this goal is not reached."
        )
        return [Fault("not reached", message, None, goal.text, goal.latex, part=goal.part)]
    fault = Fault(
        "restated",
        "This only restates the goal: no other step leads to it.",
        claim.place,
        claim.text,
        latex_of(claim),
        likeness=goal.text,
        part=goal.part,
    )
    if arrival.progress is Progress.BACKWARDS:
        message = (
            "This starts from what is to be shown. That something true follows from it does not prove it."
        )
        return [replace(fault, kind="circular", message=message)]
    return [fault]


def _borrowed(working: Working, goal: Goal, arrival: Arrival) -> list[Fault]:
    """The first step towards a goal that rests on what only a later part grants."""
    later = {
        place
        for part, passages in working.problem.passages.items()
        for passage in passages
        for formula in passage.formulas
        for place in places_in(formula)
        if part > goal.part > 0
    }
    for claim in (step.claim for step in arrival.route if step.claim and step.claim in working.judgements):
        for entry in working.judgements[claim].outcome.rests_on:
            if entry.place in later:
                message = "This step rests on an assumption that only a later part grants."
                return [Fault("condition", message, claim.place, claim.text, latex_of(claim), part=goal.part)]
    return []


def _with_the_rest(working: Working, faults: dict[Claim, Fault]) -> Iterator[Fault]:
    """A step that only carries an earlier slip on is not held against the student again."""
    slips: list[Claim] = []
    carried: set[Claim] = set()
    for claim, fault in faults.items():
        earlier = [slip for slip in slips[-2:] if faults[slip].part == fault.part]
        if fault.kind != "condition" and any(follows_from(working, slip, claim) for slip in earlier):
            carried.add(claim)
        slips += [claim] if fault.outcome == "wrong" else []
    for claim, fault in faults.items():
        is_a_misfit_again = (
            fault.kind == "shapes" and claim.before in faults and faults[claim.before].kind == "shapes"
        )
        if claim in carried or is_a_misfit_again:
            continue
        later = [
            c
            for c in working.judgements
            if c.serial > claim.serial and working.wording(c.place).part == fault.part
        ]
        if fault.outcome == "wrong" and later:
            follows = all(other in carried or other not in faults for other in later)
            note = "The rest follows from it." if follows else "Not all of the rest follows from it."
            fault = replace(fault, details=(*fault.details, note), rest_follows=follows)
        yield fault


def _left_out(working: Working) -> Iterator[Fault]:
    for remark in working.answer.document.remarks:
        if remark.is_error:
            yield Fault("unread", f"{remark.message}.", remark.place)
    for entry in working.outline.unread_context:
        if working.is_own(entry.place):
            part = working.wording(entry.place).part
            yield Fault(
                "unread", f"This could not be used: {entry.reason}.", entry.place, entry.text, part=part
            )


def _in_order(faults: Iterable[Fault]) -> tuple[Fault, ...]:
    return tuple(sorted(dict.fromkeys(faults), key=lambda f: (OUTCOMES.index(f.outcome), _position(f.place))))


def _results(working: Working, file: str) -> FileResult:
    chains = [
        replace(chain, judgements={c: working.judgements[c] for c in chain.judgements})
        for chain in working.chains
    ]
    whole = result_of(file, working.outline, chains)
    return FileResult(
        file,
        whole.steps,
        tuple(notice for notice in whole.notices if notice.file not in working.problem.files),
    )
