"""Sentences after which an assumption may no longer hold.

Words that are not understood can end a case or widen a claim in countless ways. So an assumption is kept only
while little that is unknown has been said, and nothing that points to another case.
"""

from collections.abc import Iterable
from contextlib import suppress

from proofs.reader.limits import Unread
from proofs.reader.prose import turns
from proofs.reader.prose.clauses import Clause, opening_mood
from proofs.reader.prose.cues import CONCLUDING, CONDITIONS, Mood
from proofs.reader.prose.descriptions import subjects_in
from proofs.reader.prose.small_talk import is_small_talk
from proofs.reader.resolve.forms import Key, Member
from proofs.reader.scope.desk import Desk
from proofs.reader.scope.entries import Basis, Fact, Grip, Worry
from proofs.reader.scope.renewing import denied_by, end_equal_indices, is_used_since, narrower_than
from proofs.reader.syntax.nodes import Node, Relation

_RECENT = 30
_JUST_SAID = 3  # sentences
_TALK_OUTLIVED = 4  # a sentence after the assumption counts twice; its own, and the one before, once


def note_retractions(desk: Desk, clauses: list[Clause]) -> Grip:
    """Set aside what the sentence takes back, and say how firmly the rest grips within it."""
    context, words = desk.context, desk.sentence.words
    names = desk.names_in(*(clause.maths.node for clause in clauses if clause.relation is None))
    beside = [c.maths.node for c in clauses if not c.maths.is_displayed or not c.is_main]
    inline = desk.names_in(*(name for node in beside for name in _about(node)))
    if turns.WITHDRAWS.search(words):
        _loosen(desk, [fact for name in inline for fact in context.facts_about(name)] or _latest(desk))
    elif turns.OTHERWISE.search(words.partition("§")[0]):
        end_equal_indices(desk)
        for fact in _latest(desk):
            context.loosen(fact, Grip.ENDED)
            desk.doubt(fact.names)
    elif turns.ALL_CASES.search(words):
        cases = [fact for fact in _latest(desk) if fact.is_an_assumption or fact.grip is Grip.LAPSED]
        _loosen(desk, cases, Grip.LAPSED if "general" in words else Grip.FADED)
    _end_the_other_case(desk, clauses)
    if turns.MOVES_ON.search(words):
        _move_on(desk)
    if opening_mood(desk.sentence) is not None:
        return Grip.FIRM
    if turns.REPLACES.search(words):
        _unsettle(desk, names, Grip.FADED)
    elif names and turns.MAY_REPLACE.search(words):
        _unsettle(desk, names, Grip.LAPSED)
    elif turns.MAY_REPLACE.search(words) and (spoken_of := context.names_called(words)):
        _unsettle(desk, spoken_of, Grip.FADED, only_values=True)
    if not is_small_talk(words) or words.startswith(("step ", "case ")):
        _outlive_talk(desk)
    _drop_narrower(desk, clauses)
    if turns.WIDENS.search(words):
        _widen(desk, clauses, inline)
    if not names and (turns.WHATEVER.search(words) or _is_for_all_things(clauses, words)):
        _loosen(
            desk,
            (
                f
                for f in _recent_facts(desk)
                if f.grip is Grip.LAPSED or f.basis is Basis.PREMISE or f.is_special
            ),
        )
        if turns.FOR_ALL_NUMBERS.search(words):
            return Grip.FADED
        return Grip.LAPSED if turns.WHATEVER.search(words) else Grip.FIRM
    return Grip.LAPSED if turns.ALL_CASES.search(words) and "general" in words else Grip.FIRM


def _end_the_other_case(desk: Desk, clauses: list[Clause]) -> None:
    """After a step for i = k, "for i ≠ k" and "now let i ≠ k" end that case."""
    for clause in clauses:
        if clause.relation and not clause.maths.is_displayed and clause.mood not in CONCLUDING:
            with suppress(Unread):
                condition = desk.resolver([clause.relation]).condition(clause.relation)
                end_equal_indices(desk, condition)
                facts = denied_by(desk, condition)
                _loosen(desk, (fact for fact in facts if is_used_since(desk, fact)), Grip.ENDED)


def _move_on(desk: Desk) -> None:
    """What was stated by Let or Assume has its own rules."""
    for entry in desk.context.said_since(desk.number - _JUST_SAID):
        is_given = entry.basis is not Basis.STATED if isinstance(entry, Fact) else not entry.is_formal
        if is_given and not entry.is_comment:
            desk.context.loosen(entry, Grip.FADED)
            desk.doubt(entry.names)


def _about(node: Node) -> tuple[Node, ...]:
    """Of `x ∈ S` only the x, and of anything else all."""
    return node.sides[:1] if isinstance(node, Relation) and node.signs[0].text == r"\in" else (node,)


def _drop_narrower(desk: Desk, clauses: list[Clause]) -> None:
    """A condition that an earlier bound implies would be idle beside it, so it is meant in its place."""
    steps = [clause for clause in clauses if clause.relation and clause.is_main]
    for clause in clauses:
        is_a_condition = clause.mood in CONDITIONS or (clause.mood is Mood.PLAIN and clause in steps[:-1])
        if clause.relation and is_a_condition:
            with suppress(Unread):
                facts = narrower_than(desk, desk.resolver([clause.relation]).condition(clause.relation))
                _loosen(desk, facts)
                _end_wholeness(desk, facts)


def _end_wholeness(desk: Desk, facts: list[Fact]) -> None:
    """A name that was whole only through its list of values is no longer so without them."""
    for fact in facts:
        declared = desk.context.meanings.declaration(Key(min(fact.names)))
        is_a_list = isinstance(fact.formula, Member) and fact.formula.domain.members
        if is_a_list and declared and declared.sentence == fact.sentence:
            desk.context.loosen(declared, Grip.ENDED)


def _loosen(desk: Desk, facts: Iterable[Fact], grip: Grip = Grip.FADED) -> None:
    for fact in list(facts):
        desk.context.loosen(fact, grip)


def _recent_facts(desk: Desk) -> list[Fact]:
    recent = desk.context.settings[-_RECENT:]
    return [entry for entry in recent if isinstance(entry, Fact) and not entry.is_comment]


def _outlive_talk(desk: Desk) -> None:
    """An assumption that is not firm ends at such words; a firm one at a contrast, or if it lies idle."""
    is_a_contrast = turns.CONTRASTS.search(desk.sentence.words) or turns.LABEL.fullmatch(desk.sentence.words)
    for fact in _recent_facts(desk):
        fact.talk_since += 2
        if (fact.frame.ranges or (fact.frame.indices and fact.is_displayed)) and fact.grip is Grip.FIRM:
            continue  # what is said of a whole family is a model, and no case
        is_idle = (
            fact.talk_since >= _TALK_OUTLIVED and not is_used_since(desk, fact) and not fact.is_a_setting
        ) and not (fact.sentence == desk.number - 1 and desk.sentence.words.startswith("then "))
        if (fact.is_an_assumption and (fact.grip is Grip.LAPSED or is_a_contrast or is_idle)) or (
            is_a_contrast and (fact.grip is Grip.LAPSED or fact.is_special)
        ):
            desk.context.loosen(fact, Grip.FADED)


def _widen(desk: Desk, clauses: list[Clause], written: frozenset[str]) -> None:
    """As in "at every temperature", where that is a name's noun, and "for any real number"."""
    words, context = desk.sentence.words, desk.context
    has_a_step = any(clause.relation and clause.is_main for clause in clauses)
    read = [c for c in clauses if c.mood is Mood.FOR_ALL and not c.after[:1].isalpha() and has_a_step]
    quantified = desk.names_in(*(name for clause in read for name in subjects_in(clause.maths.node)))
    spoken_of = context.names_called(" ".join(turns.WIDENED.findall(words)))
    names = frozenset(
        n for n in (written - quantified) | spoken_of if context.meanings.of(n) or context.facts_about(n)
    )
    if names:
        _unsettle(desk, names, Grip.FADED, only_values=True)
    elif turns.FOR_ALL_NUMBERS.search(words):
        _loosen(desk, (fact for fact in _recent_facts(desk) if not fact.frame.ranges))
    for declared in filter(None, (context.meanings.declaration(Key(name)) for name in names)):
        if declared.type.is_whole and turns.CONTINUOUS.search(words):
            context.loosen(declared, Grip.ENDED)
        elif declared.type.is_real and not declared.type.sizes and turns.ANY_ARRAYS.search(words):
            desk.doubt(frozenset([declared.key.base]), Worry.UNREAL)


def _is_for_all_things(clauses: list[Clause], words: str) -> bool:
    """As in "for any two inputs, ...", where the words name no letter."""
    is_displayed = bool(clauses) and clauses[0].maths.is_displayed
    return bool(turns.FOR_ALL_NUMBERS.search(words) or (is_displayed and turns.FOR_ALL_THINGS.search(words)))


def _unsettle(desk: Desk, names: frozenset[str], grip: Grip, *, only_values: bool = False) -> None:
    """Loosen what was assumed or defined of these names or, if there are none, what was lately stated.

    With `only_values`, what ties them to other names stays.
    """
    for entry in desk.context.settings[-_RECENT:]:
        about = entry.names if isinstance(entry, Fact) else {entry.head.key.base}
        is_meant = about & names if names else isinstance(entry, Fact) or entry.is_formal
        is_a_tie = len(entry.names) > 1 and not (isinstance(entry, Fact) and entry.basis is Basis.STATED)
        if is_meant and not entry.is_comment and entry.grip < grip and not (only_values and is_a_tie):
            desk.context.loosen(entry, grip)
            desk.doubt(frozenset(about))
    if grip is Grip.FADED and not only_values:
        is_known = [name for name in names if desk.context.meanings.of(name) or name in desk.context.last_use]
        if is_known or not names:
            desk.doubt(frozenset(is_known))


def _latest(desk: Desk) -> list[Fact]:
    """The facts of the latest sentence that stated any."""
    assumptions = desk.context.assumptions
    while assumptions and assumptions[-1].grip is Grip.ENDED:
        assumptions.pop()
    return [fact for fact in assumptions[-20:] if fact.sentence == assumptions[-1].sentence]


def forget(desk: Desk) -> None:
    """The `forget` comment drops the latest Assume sentence."""
    live = [fact for fact in desk.context.assumptions if fact.is_an_assumption and fact.grip < Grip.ENDED]
    _loosen(desk, (fact for fact in live if fact.sentence == live[-1].sentence), Grip.ENDED)
