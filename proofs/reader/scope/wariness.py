"""Words that add no formula, and put names in doubt."""

import re
from dataclasses import replace
from itertools import takewhile

from proofs.reader.prose import cues, phrases, turns
from proofs.reader.prose.clauses import Clause, is_a_name, opening_mood
from proofs.reader.prose.cues import Mood
from proofs.reader.prose.descriptions import Description
from proofs.reader.prose.small_talk import is_small_talk
from proofs.reader.resolve.forms import plain
from proofs.reader.resolve.letters import INDEX_LETTERS, core_of
from proofs.reader.resolve.usage import COMPLEMENTS, probability_in
from proofs.reader.scope.desk import Desk
from proofs.reader.scope.entries import Declaration, Doubt, Grip, Shape, Type, Worry
from proofs.reader.scope.outline import UnreadContext
from proofs.reader.scope.renewing import end_all_laws
from proofs.reader.syntax.nodes import Function, Name, Number, Script

_PICKS = re.compile(r"\b(pick|fix|choose|take|select|consider)\b")
_DRAWS = re.compile(r"\b(draws?|drawing|sample|sampling|prior (on|over|for))$")
_IS_DRAWN = re.compile(r"(is|be) (now )?(drawn|sampled)\b")
# The names after it are arguments, and none of them depends on another.
_OF_AN_OBJECTIVE = re.compile(
    r"\b(likelihood|loss|cost|objective)( function)?( , which)? (is|as) a function of"
)
_IS_FREE_OF = re.compile(
    r"(\bnot|n't) depend (up)?on(?!.*\b(but|while|whereas|only|alone|unlike|does|do|\w+ly)\b)"
)
_OF_NOTATION = re.compile(r"\bmatrix (forms?|notation)\b")
_UNDER_ANOTHER_LAW = re.compile(
    r"\b(expectations?|averages?|means) (\S+ ){0,3}(under|over|with respect to) the "
    r"(posterior|truncated|tilted|(draws|samples) (that )?(we keep|are kept))"
)
_IS_ANOTHER_THING = re.compile(
    rf"\b({phrases.NO_IDENTITY})( matrix)? @|"
    rf"@ (is|be|denotes?) (the|an?) (\S+ ){{0,3}}({phrases.NO_IDENTITY})\b"
)
_EACH = re.compile(r"\b(all|each|every|any|over)\b")


def note_singled_indices(desk: Desk, clauses: list[Clause]) -> None:
    """An index that prose speaks of by itself, as in "example i", may be one index and not all."""
    for clause in clauses:
        node = clause.maths.node
        is_one = clause.mood is not Mood.FOR_ALL and not _EACH.search(" ".join(clause.before.split()[-3:]))
        is_one |= bool(_PICKS.search(clause.before))
        if isinstance(node, Name) and is_one and desk.resolver([node]).is_index(node.text):
            desk.context.single_out(node.text, desk.number)


def note_nouns(desk: Desk, descriptions: list[Description]) -> None:
    for description in descriptions:
        if all(isinstance(subject, Name) for subject in description.subjects):
            desk.context.call(desk.names_in(*description.subjects), description.words)


def _note_a_constant_taken(desk: Desk, clause: Clause) -> None:
    """Prose that speaks of π or e by itself, or names a Γ(x), has most likely given it another meaning."""
    is_a_constant = clause.maths.node in (Name(r"\pi"), Name("e")) and clause.maths.formula.tokens
    if is_a_constant and not phrases.OF_A_CONSTANT.search(desk.sentence.words):
        desk.doubt(desk.names_in(clause.maths.node), Worry.NAMED, clause.maths)
    if getattr(clause.maths.node, "head", None) == Name(r"\Gamma") and clause.mood is Mood.NAMED:
        desk.doubt(frozenset([r"\Gamma"]), Worry.NAMED, clause.maths)


def _note_another_i(desk: Desk, clause: Clause, clauses: list[Clause]) -> None:
    """An I that is given a noun such as "mask" or "information" is no identity from then on."""
    node, later = clause.maths.node, clauses[clauses.index(clause) :][:2]
    words = f"{clause.before} @ {' § '.join(own.after for own in later)}"
    if isinstance(node, Name) and core_of(node.text) == "I" and _IS_ANOTHER_THING.search(words):
        key = plain(node.text).key
        if desk.context.meanings.declaration(key) is None:
            fields = desk.about(clause.maths)
            desk.add(
                Declaration(**fields, names=frozenset([key.base]), key=key, type=Type(), is_stated=False)
            )


def _note_a_draw(desk: Desk, clause: Clause) -> None:
    """After "we draw θ from a prior", θ is no longer the constant that it was said to be."""
    is_drawn = _DRAWS.search(clause.before) or _IS_DRAWN.match(clause.after)
    for name in desk.names_in(clause.maths.node) if is_drawn and isinstance(clause.maths.node, Name) else ():
        old = desk.context.meanings.declaration(plain(name).key)
        if old and old.type.is_random is False and old.sentence != desk.number:
            desk.context.loosen(old, Grip.ENDED)
            new = replace(old.type, is_random=True)
            desk.add(
                Declaration(
                    **desk.about(clause.maths), names=old.names, key=old.key, type=new, is_stated=False
                )
            )


def _note_a_tie(desk: Desk, clause: Clause, clauses: list[Clause]) -> None:
    """As in "μ is the mean of x and y"."""
    later = clauses[clauses.index(clause) + 1 :]
    if (
        clause.relation is None
        and later
        and is_a_name(clause.maths.node)
        and phrases.IS_MADE_OF.match(clause.after)
    ):
        parts = [later[0], *takewhile(lambda other: other.before in (",", "and", ", and"), later[1:])]
        names, on = desk.names_in(clause.maths.node), desk.names_in(*(part.maths.node for part in parts))
        if getattr(clause.maths.node, "above", None) not in COMPLEMENTS:
            desk.add(Doubt(place=clause.maths.place, text="", names=names, worry=Worry.TIED, on=on))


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
    _note_a_naming(desk, clauses)
    for clause in clauses:
        _note_a_constant_taken(desk, clause)
        _note_a_draw(desk, clause)
        _note_another_i(desk, clause, clauses)
        _note_a_tie(desk, clause, clauses)
    if phrases.UNREAL.search(words) or phrases.COMPLEX.search(sentence.words):
        desk.doubt(names or desk.names_in(*(clause.maths.node for clause in clauses)), Worry.UNREAL)
    if phrases.ABBREVIATED.search(sentence.words):
        for name in names - INDEX_LETTERS:
            desk.doubt(frozenset([name]), Worry.UNREAL)
    if phrases.DEPENDS.search(_IS_FREE_OF.sub("", _OF_AN_OBJECTIVE.sub("", words))):
        varying = [node for node in mentioned if not any(map(probability_in, node.walk()))]
        if varying or not mentioned:  # that a probability changes says nothing of the names in it
            desk.doubt(names & desk.names_in(*varying), Worry.DEPENDENT)
    restricts_all = says_nothing or phrases.RESTRICTING_ALL.search(words) or not cues.is_english(words)
    is_faint = not says_nothing and not phrases.ASSERTED_RESTRICTION.search(words)
    has_expressions = any(not is_a_name(node) and not isinstance(node, Script | Number) for node in mentioned)
    if restricts_all and not _are_its_subject(clauses):
        desk.doubt(frozenset(), is_faint=is_faint)
    elif has_expressions and _says_more(clauses):
        is_of_a_name = not _says_more([clause for clause in clauses if not is_a_name(clause.maths.node)])
        desk.doubt(names, is_faint=is_faint and is_of_a_name)
    elif names and (restricts_all or phrases.RESTRICTING.search(words)):
        desk.doubt(names, is_faint=is_faint)
    if not is_small_talk(words) and not is_a_heading:
        desk.doubt(frozenset(), Worry.TALK)
    if _UNDER_ANOTHER_LAW.search(sentence.words):
        end_all_laws(desk)
    if turns.DISOWNS.search(words):
        desk.doubt(frozenset())
    has_matrices = phrases.MATRICES.search(_OF_NOTATION.sub("", words))
    if turns.REPLACES.search(words) and (has_matrices or phrases.UNREAL.search(words)):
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


def _note_a_naming(desk: Desk, clauses: list[Clause]) -> None:
    """As in "we abbreviate wx - t by r" and "two matrices, which we call a and b"."""
    words, nodes = desk.sentence.words, [c.maths.node for c in clauses if c.relation is None]
    if not phrases.NAMING.search(words) or not (names := desk.names_in(*filter(is_a_name, nodes))):
        return
    if parts := desk.names_in(*(node for node in nodes if not is_a_name(node))) - names:
        desk.add(Doubt(place=desk.sentence.place, text="", names=names, worry=Worry.TIED, on=parts))
    if phrases.MATRICES.search(words.partition("which")[0]) and "which" in words:
        for name in sorted(names):
            hint = Type(Shape.MATRIX)
            key = plain(name).key
            if desk.context.meanings.declaration(key) is None:
                fields = desk.about(clauses[0].maths)
                desk.add(Declaration(**fields, names=frozenset([name]), key=key, type=hint, is_stated=False))
