"""Words that add no formula, but change what may be trusted: conventions, retractions and doubts."""

import re

from proofs.reader.prose import cues, phrases
from proofs.reader.prose.clauses import Clause, opening_mood
from proofs.reader.prose.cues import Mood
from proofs.reader.prose.descriptions import Description
from proofs.reader.prose.recasting import recast_marks
from proofs.reader.prose.small_talk import is_small_talk
from proofs.reader.resolve.forms import Key
from proofs.reader.resolve.letters import INDEX_LETTERS
from proofs.reader.scope.desk import Desk
from proofs.reader.scope.entries import Convention, Declaration, Fact, Grip, Topic, Type, Worry
from proofs.reader.scope.outline import UnreadContext
from proofs.reader.syntax import to_latex
from proofs.reader.syntax.nodes import Function, Group, Mark, Name, Node, Number, Script

_NORMS = {"1": "1", "2": "2", r"\infty": "inf", "F": "F"}
_NORM_WORDS = {
    "euclidean": "2",
    "frobenius": "F",
    "manhattan": "1",
    "max": "inf",
    "sup": "inf",
    "infinity": "inf",
}
_RECENT = 30
_EACH = re.compile(r"\b(all|each|every|any|over)\b")


def note_conventions(desk: Desk, clauses: list[Clause]) -> bool:
    """True if the sentence sets one."""
    words, nodes = (
        desk.sentence.words,
        [clause.maths.node for clause in clauses if not clause.maths.is_displayed],
    )
    written = " ".join(map(to_latex, nodes))
    found: dict[Topic, str | None] = {}
    is_about_logs = phrases.LOGARITHM.search(words) or r"\log" in "".join(
        t.text for n in nodes for t in n.tokens
    )
    if (is_about_logs or "bits" in words.split()) and (base := phrases.base_in(words)):
        named = [clause.maths.node for clause in clauses if re.search(r"base( is)?$", clause.before)]
        base = to_latex(named[0]) if base == "§" and named else base
        is_plain = (
            (base == "e" or base.isdecimal()) and not cues.DENIALS.search(words) and " or " not in words
        )
        found[Topic.LOGARITHM] = base if is_plain else None
    elif any(_is_a_log_with_a_base(node) for node in nodes) and re.search(
        r"\b(means?|denotes?|for|write)\b", words
    ):
        found[Topic.LOGARITHM] = None
    is_about_naturals = r"\mathbb{N}" in written or "natural numbers" in words
    has_zero = (
        re.search(r"\b(zero|0)\b", words)
        or re.search(r"(\{ ?0 ?,|^0 ?\\in)", written)
        or Number("0") in nodes
    )
    if is_about_naturals and has_zero and not cues.DENIALS.search(words) and "exclud" not in words:
        found[Topic.NATURALS] = "0"
    if any(map(_is_a_bare_norm, nodes)) or re.search(
        r"\b(all|every|any|arbitrary) norms?\b|\bnorms\b.* are\b", words
    ):
        found[Topic.NORM] = _norm_named(words, nodes)
    for mark in recast_marks(desk.sentence, clauses):
        desk.add(
            Declaration(place=desk.sentence.place, text="", names=frozenset(), key=Key(mark), type=Type())
        )
    for topic, value in found.items():
        desk.add(Convention(place=desk.sentence.place, text="", names=frozenset(), topic=topic, value=value))
    return bool(found)


def _is_a_log_with_a_base(node: Node) -> bool:
    return any(token.text == r"\log" for token in node.tokens) and any(
        token.text == "_" for token in node.tokens[:3]
    )


def _is_a_bare_norm(node: Node) -> bool:
    return any(part == Group("‖‖", Mark(r"\cdot")) for part in (node, *getattr(node, "sides", ())))


def _norm_named(words: str, nodes: list[Node]) -> str | None:
    orders = {order for word, order in _NORM_WORDS.items() if word in words.split()}
    orders |= {match[1] for match in re.finditer(r"\bl ?([12])\b|§ ([12]) norm", words) if match[1]}
    for part in (part for node in nodes for part in node.walk()):
        if isinstance(part, Script) and (script := part.below or part.above):
            orders.add(_NORMS.get(to_latex(script), ""))
    return (orders.pop() or None) if len(orders) == 1 else None


def note_retractions(desk: Desk, clauses: list[Clause]) -> Grip:
    """Set aside what the sentence takes back, and say how firmly the rest grips within it."""
    context, words = desk.context, desk.sentence.words
    names = desk.names_in(*(clause.maths.node for clause in clauses if clause.relation is None))
    is_stating = opening_mood(desk.sentence) is not None
    if cues.WITHDRAWS.search(words):
        inline = desk.names_in(*(clause.maths.node for clause in clauses if not clause.maths.is_displayed))
        for fact in [fact for name in inline for fact in context.facts_about(name)] or _latest(desk):
            context.loosen(fact, Grip.FADED)
    elif cues.OTHERWISE.search(words.partition("§")[0]):
        for fact in _latest(desk):
            context.loosen(fact, Grip.ENDED)
            desk.doubt(fact.names)
    elif cues.ALL_CASES.search(words):
        for fact in _latest(desk):
            if fact.is_an_assumption or fact.grip is Grip.LAPSED:
                context.loosen(fact, Grip.LAPSED if "general" in words else Grip.FADED)
    if cues.REPLACES.search(words) and not is_stating:
        _unsettle(desk, names, Grip.FADED)
    elif names and cues.MAY_REPLACE.search(words) and not is_stating:
        _unsettle(desk, names, Grip.LAPSED)
    is_general = any(p.search(words) for p in (cues.WHATEVER, cues.FOR_ALL_NUMBERS)) or _is_for_all_things(
        clauses, words
    )
    if not names and not is_stating and is_general:
        for fact in context.settings[-_RECENT:]:
            if isinstance(fact, Fact) and (fact.is_special or fact.grip is Grip.LAPSED):
                context.loosen(fact, Grip.FADED)
        return Grip.FADED if cues.FOR_ALL_NUMBERS.search(words) else Grip.LAPSED
    return Grip.LAPSED if cues.ALL_CASES.search(words) and "general" in words else Grip.FIRM


def _is_for_all_things(clauses: list[Clause], words: str) -> bool:
    """As in "for any two inputs, ...", where the words name no letter."""
    return bool(clauses) and clauses[0].maths.is_displayed and bool(cues.FOR_ALL_THINGS.search(words))


def _unsettle(desk: Desk, names: frozenset[str], grip: Grip) -> None:
    """Loosen what was assumed or defined of these names or, if there are none, what was lately stated."""
    for entry in desk.context.settings[-_RECENT:]:
        about = entry.names if isinstance(entry, Fact) else {entry.head.key.base}
        is_meant = about & names if names else isinstance(entry, Fact) or entry.is_formal
        if is_meant and not entry.is_comment and entry.grip < grip:
            desk.context.loosen(entry, grip)
            desk.doubt(frozenset(about))
    if grip is Grip.FADED:
        desk.doubt(names)


def _latest(desk: Desk) -> list[Fact]:
    """The facts of the latest sentence that stated any."""
    assumptions = desk.context.assumptions
    while assumptions and assumptions[-1].grip is Grip.ENDED:
        assumptions.pop()
    return [fact for fact in assumptions[-20:] if fact.sentence == assumptions[-1].sentence]


def forget(desk: Desk) -> None:
    """The `forget` comment drops the latest Assume sentence."""
    live = [fact for fact in desk.context.assumptions if fact.is_an_assumption and fact.grip < Grip.ENDED]
    for fact in (fact for fact in live if fact.sentence == live[-1].sentence):
        desk.context.loosen(fact, Grip.ENDED)


def note_singled_indices(desk: Desk, clauses: list[Clause]) -> None:
    """An index that prose speaks of by itself, as in "example i", may be one index and not all."""
    for clause in clauses:
        node = clause.maths.node
        is_one = clause.mood is not Mood.FOR_ALL and not _EACH.search(" ".join(clause.before.split()[-3:]))
        if isinstance(node, Name) and is_one and desk.resolver([node]).is_index(node.text):
            desk.context.single_out(node.text)


def note_doubts(
    desk: Desk, clauses: list[Clause], descriptions: list[Description], *, is_a_heading: bool
) -> None:
    """Doubt the names that the words which were not understood may be about."""
    sentence = desk.sentence
    words = sentence.words
    for description in descriptions:
        words = words.replace(description.words.replace("§", "").strip() or "\0", "", 1)
    mentioned = [clause.maths.node for clause in clauses if clause.relation is None]
    names = desk.names_in(*(node for node in mentioned if not isinstance(node, Function) or node.operand))
    is_stating = opening_mood(sentence) is not None
    says_nothing = is_stating and not descriptions and not any(clause.relation for clause in clauses)
    if phrases.UNREAL.search(words):
        desk.doubt(names or desk.names_in(*(clause.maths.node for clause in clauses)), Worry.UNREAL)
    if phrases.ABBREVIATED.search(sentence.words):
        for name in names - INDEX_LETTERS:
            desk.doubt(frozenset([name]), Worry.UNREAL)
    if phrases.DEPENDS.search(words):
        desk.doubt(names, Worry.DEPENDENT)
    restricts_all = says_nothing or phrases.RESTRICTING_ALL.search(words) or not cues.is_english(words)
    if restricts_all and not _are_its_subject(clauses):
        desk.doubt(frozenset())
    elif (names and (restricts_all or phrases.RESTRICTING.search(words))) or (
        any(not isinstance(node, Name | Script | Number) for node in mentioned) and _says_more(clauses)
    ):
        desk.doubt(names)
    if not is_small_talk(words) and not is_a_heading:
        desk.doubt(frozenset(), Worry.TALK)
        for fact in filter(desk.context.has_outlived_its_division, desk.context.assumptions[-_RECENT:]):
            desk.context.loosen(fact, Grip.FADED)
    if cues.DISOWNS.search(words):
        desk.doubt(frozenset())
    if cues.REPLACES.search(words) and (phrases.MATRICES.search(words) or phrases.UNREAL.search(words)):
        desk.doubt(names or frozenset(key.base for key in desk.context.seen), Worry.UNREAL)
    if says_nothing:
        reason = "it states nothing that was understood"
        desk.outline.unread_context.append(UnreadContext(sentence.place, sentence.text, reason))


def _are_its_subject(clauses: list[Clause]) -> bool:
    """In "the weights are positive, so § ...", the words are about names that are not written."""
    first = next((clause for clause in clauses if clause.relation is None), None)
    return first is not None and not phrases.RESTRICTING.search(first.before.rpartition(",")[0])


def _says_more(clauses: list[Clause]) -> bool:
    """Whether an expression has a verb or a preposition with it, as in "x + y is one" or "on [0, 1]"."""
    return any(
        clause.relation is None
        and re.match(r"(is|are|equals|has|must|vanishes|lies|stays|remains)\b", clause.after)
        for clause in clauses
    )
