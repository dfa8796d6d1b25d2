"""A letter that had a formula, a value or a law, and is taken up in another sense.

After "take f(x) = x²", the f of "for a convex f" is any convex function. To keep the formula would confirm
steps that hold only for the example.
"""

import re

from proofs.reader.prose import generality
from proofs.reader.prose.clauses import Clause, is_a_name
from proofs.reader.prose.cues import Mood
from proofs.reader.prose.small_talk import nouns_in
from proofs.reader.resolve.forms import Distributed, Grid, Key, Ref, Transpose
from proofs.reader.resolve.letters import core_of
from proofs.reader.resolve.usage import probability_in
from proofs.reader.scope.desk import Desk
from proofs.reader.scope.entries import Definition, Fact, Grip
from proofs.reader.scope.renewing import renew
from proofs.reader.scope.subjects import subjects_of
from proofs.reader.scope.views import partner
from proofs.reader.source.tree import Kind
from proofs.reader.syntax.nodes import Node

Pin = Definition | Fact  # what fixes a name: its formula, its value or its law

_RECENT = 60
_ANY_FUNCTION = frozenset([*"fghpquFGH", r"\phi", r"\varphi", r"\psi"])
_OF_ANY_KIND = nouns_in("function vector matrix matrices variable random scalar constant term quantity")


def note_reuse(desk: Desk, clauses: list[Clause], *, is_a_heading: bool) -> None:
    words = desk.sentence.words
    desk.context.nouns_by_sentence[desk.number] = set() if is_a_heading else nouns_in(words)
    if desk.sentence.is_comment:
        return
    if is_a_heading:
        desk.context.last_heading = desk.number
        _lapse_examples(desk)
    leaves = generality.WIDENS_A_SECTION if is_a_heading else generality.LEAVES_THE_EXAMPLE
    if leaves.search(words) and not generality.REFERS_BACK.search(words):
        closed = filter(_is_closed, _recent_pins(desk))
        _release(desk, [pin for pin in closed if is_a_heading or _is_an_example(pin) or _is_a_value(pin)])
    for clause in clauses:
        node = _mentioned(clause)
        for subject in subjects_of(node, desk.resolver([node]), {}) if node else ():
            if subject.ref.indices:
                _note_a_sequence(desk, clause, subject.ref)
            else:
                pins = _pins(desk, subject.ref.key.base)
                _release(desk, [pin for pin in pins if _is_another(desk, clause, pin)])


def _mentioned(clause: Clause) -> Node | None:
    """A name that stands by itself, or is only given a set."""
    node = clause.maths.node
    if clause.relation and [sign.text for sign in clause.relation.signs] == [r"\in"]:
        node = clause.relation.sides[0]
    is_a_size = clause.after.startswith(("dimensional", "fold"))
    return (
        node if is_a_name(getattr(node, "head", node)) and not (is_a_size or probability_in(node)) else None
    )


def _key_of(entry: Pin) -> Key | None:
    """None for a fact that fixes no name."""
    if isinstance(entry, Definition):
        return None if entry.head.indices else entry.head.key
    if entry.is_special or isinstance(entry.formula, Distributed):
        name = entry.formula.parts[0]
        return name.key if isinstance(name, Ref) and not name.parts else None
    return None


def _pins(desk: Desk, name: str) -> list[Pin]:
    """Those of earlier sentences. What a comment says is never undone by prose."""
    said = [*desk.context.meanings.of(name), *desk.context.facts_about(name)]
    return [
        entry
        for entry in said
        if isinstance(entry, Definition | Fact) and (key := _key_of(entry)) and key.base == name
        if entry.sentence != desk.number and not entry.is_comment
    ]


def _recent_pins(desk: Desk) -> list[Pin]:
    names = {name for entry in desk.context.settings[-_RECENT:] for name in entry.names}
    return [pin for name in sorted(names) for pin in _pins(desk, name) if not pin.is_for_good]


def _is_closed(pin: Pin) -> bool:
    """Whether it is made of no other name."""
    return isinstance(pin, Fact) or pin.names <= {pin.head.key.base, "e", r"\pi", "I"}


def _is_an_example(pin: Pin) -> bool:
    """Unlike a σ(z) or a relu(z), whose letter says which function it is."""
    if isinstance(pin, Fact) or not _is_closed(pin):
        return False
    if pin.head.arguments:
        return core_of(pin.head.key.base) in _ANY_FUNCTION
    return _is_written_out(pin) or "I" in pin.names


def _is_written_out(pin: Pin) -> bool:
    value = pin.value if isinstance(pin, Definition) else None
    return isinstance(value.operand if isinstance(value, Transpose) else value, Grid)


def _is_a_value(pin: Pin) -> bool:
    return isinstance(pin, Fact) and pin.is_special


def _lapse_examples(desk: Desk) -> None:
    for pin in _recent_pins(desk):
        if isinstance(pin, Definition) and _is_an_example(pin) and not pin.is_formal:
            pin.loosen(Grip.LAPSED)


def _is_another(desk: Desk, clause: Clause, pin: Pin) -> bool:
    words, before, after = desk.sentence.words, clause.before, clause.after
    # A name for an expression, as r is for y − Xw, keeps its meaning in "a residual r".
    is_an_instance = _is_closed(pin) or (isinstance(pin, Definition) and bool(pin.head.arguments))
    if _is_plainly_another(words, clause, is_an_instance):
        return True
    if generality.REFERS_BACK.search(words) or generality.NAMES_ONE_THING.search(before.rpartition(",")[2]):
        return False
    if isinstance(pin, Fact) and isinstance(pin.formula, Distributed) and pin.formula.law in words.split():
        return False
    if generality.ANY_ONE.search(before) or _is_christened_anew(desk, clause, pin):
        return True
    some_one, is_a_theorem = generality.SOME_ONE.search(before), desk.context.kinds[-1] is Kind.THEOREM
    if not is_an_instance:
        return some_one is not None and (is_a_theorem or _is_a_new_noun(desk, some_one, pin))
    is_supposed = clause.mood is Mood.IF and generality.IS_OF_A_KIND.match(after)
    is_of_another = generality.OF_ANOTHER.search(before) or generality.HAS_ALTERNATIVES.match(after)
    is_redrawn = isinstance(pin, Fact) and generality.DRAWS_AGAIN.search(before)
    return bool(some_one or is_supposed or is_of_another or is_redrawn or generality.KNOWS_LESS.search(words))


def _is_plainly_another(words: str, clause: Clause, is_an_instance: bool) -> bool:
    """Whatever else in its sentence points back, as "these" does in "these bounds hold for a smooth f"."""
    is_unrestricted = clause.after.startswith("is ") and generality.UNRESTRICTED.search(words)
    if is_unrestricted or generality.IS_LEFT_OPEN.match(clause.after):
        return True
    if generality.REFERS_BACK.search(" ".join(clause.before.split()[-3:])):
        return False
    is_of_a_kind = is_an_instance and generality.FOR_A_KIND.search(clause.before)
    if is_of_a_kind and not generality.REFERS_BACK.search(clause.after):
        return True
    return bool(generality.TURNS_AWAY.search(words))


def _is_christened_anew(desk: Desk, clause: Clause, pin: Pin) -> bool:
    """As in "write H for the Hessian", after "the hat matrix H = ..."."""
    if found := generality.CHRISTENS.search(clause.before):
        return not nouns_in(found["noun"]) & _nouns_for(desk, pin)
    found = generality.IS_CHRISTENED.match(clause.after)
    is_its_subject = clause.before.endswith("write") or not clause.after.startswith("for")
    if not found or not is_its_subject or clause.before.endswith(" of"):
        return False
    is_announced = _is_closed(pin) and bool(generality.FROM_HERE_ON.search(clause.before))
    return is_announced or _is_a_new_noun(desk, found, pin)


def _is_a_new_noun(desk: Desk, found: re.Match[str], pin: Pin) -> bool:
    """Within its section, a name is often described in other words than at first."""
    new, old = nouns_in(found["noun"]) - _OF_ANY_KIND, _nouns_for(desk, pin)
    return desk.context.last_heading > pin.sentence and bool(new) and new.isdisjoint(old)


def _nouns_for(desk: Desk, pin: Pin) -> set[str]:
    said, around = desk.context.nouns_by_sentence, range(pin.sentence - 1, min(pin.sentence + 2, desk.number))
    return {noun for sentence in around for noun in said.get(sentence, ())}


def _note_a_sequence(desk: Desk, clause: Clause, member: Ref) -> None:
    """After x = (x₁, x₂), "denote by xₖ the k-th iterate" speaks of no entry."""
    is_introduced = clause.mood in (Mood.LET, Mood.NAMED, Mood.DEFINE) or clause.before.endswith("denote by")
    if is_introduced and not generality.OF_A_PART.search(desk.sentence.words):
        pins = [*_pins(desk, member.key.base), *_pins(desk, partner(member.key.base))]
        _release(desk, [*filter(_is_written_out, pins)])


def _release(desk: Desk, pins: list[Pin]) -> None:
    """The words may not have meant so much, so a step that fails without one is in doubt."""
    for pin in pins:
        key = _key_of(pin)
        assert key is not None
        if not _is_a_value(pin):
            renew(desk, key)
        desk.context.loosen(pin, Grip.ENDED)
        desk.doubt(frozenset([key.base]))
