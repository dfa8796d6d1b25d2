"""Each piece of maths in a sentence, with the mood that the words around it give it."""

import re
from dataclasses import dataclass, replace

from proofs.reader.prose import cues, turns
from proofs.reader.prose.cues import CONCLUDING, CONDITIONS, STATING, SUBORDINATE, Mood, last_cue
from proofs.reader.prose.sentences import ROW, Maths, Sentence
from proofs.reader.syntax.nodes import (
    DOTS,
    Call,
    Group,
    Listing,
    Mark,
    Missing,
    Name,
    Node,
    Number,
    Relation,
    Script,
)

_WITH_ITS_PARAMETERS = re.compile(
    r"[, ]*with( \S+){0,2} (\S*parameters|constants|coefficients|definitions)[ :]*"
)
_IS_WORKED_OUT = re.compile(
    r"\b(computed|calculated|obtained|found|derived|evaluated|simplified) (by )?using\b"
)
# The "not" of "the probability that it does not rain is" belongs to the event.
_OF_AN_EVENT = re.compile(
    r"(?<=the probability )(that|of) ((?!, |; |: |is not |are not )\S+ )+(?=is( given by)?[ :¶]*$)"
)
_LET_US = re.compile(r"\blet(?: us| me|'s)\b")
_SHORT = 4  # parts of a side
_BOUNDS = ("<", r"\le", ">", r"\ge", r"\ne", r"\in", r"\notin", r"\succ", r"\succeq")
_IS_EXTREME = re.compile(r"[¶ ]*is (the |as )?(largest|smallest|large|small|greatest|least|m(ax|in)i\w+)\b")
_STRONGER_THAN_A_VERB = (*STATING, Mood.GOAL, Mood.SET_TO_ZERO, Mood.DEMANDED, Mood.NAMED, *SUBORDINATE)


@dataclass(frozen=True, eq=False)
class Clause:
    """`before` and `after` are the words up to the maths on either side.

    `leading` is the mood of the main clause that it stands in or follows.
    """

    maths: Maths
    mood: Mood
    leading: Mood
    before: str
    after: str
    is_denied: bool = False
    operands: tuple[Node, ...] = ()

    @property
    def relation(self) -> Relation | None:
        return self.maths.node if isinstance(self.maths.node, Relation) else None

    @property
    def continues(self) -> bool:
        return self.relation is not None and isinstance(self.relation.sides[0], Missing)

    @property
    def is_main(self) -> bool:
        return self.mood not in SUBORDINATE

    @property
    def is_in_a_system(self) -> bool:
        """Equations behind one brace hold together. None follows from the one above."""
        written = [token.text for token in self.maths.formula.tokens if token.text != " "]
        return written[:1] == [r"\begin{cases}"] or written[:2] == [r"\left", r"\{"]


def opening_mood(sentence: Sentence) -> Mood | None:
    """Whether the sentence starts with Let, Assume, Suppose or Define."""
    words = sentence.words + " "
    preamble = cues.PREAMBLE.match(words)
    first = words[preamble.end() if preamble else 0 :].partition(" ")[0]
    mood = last_cue(first)
    return mood if mood in STATING else None


def clauses_of(sentence: Sentence, carried: Mood | None = None) -> list[Clause]:
    """`carried` is the mood of a sentence that goes on into this one, as into the items of a list."""
    gaps: list[list[str]] = [[]]
    for item in sentence.items:
        if isinstance(item, str):
            gaps[-1].append(item)
        else:
            gaps.append([])
    texts = [_LET_US.sub("we", " ".join(gap)) for gap in gaps]
    leading = carried or Mood.PLAIN
    clauses: list[Clause] = []
    for position, maths in enumerate(sentence.maths):
        clause = Clause(
            maths, leading, leading, texts[position], texts[position + 1], operands=(*sentence.operands,)
        )
        if not position and carried is None and _assumes_what_follows(sentence, texts[0]):
            clause = replace(clause, leading=(leading := Mood.ASSUME))
        mood = _mood(clause, clauses, sentence.maths[position + 1 :], " § ".join(texts[: position + 1]))
        leading = leading if mood in SUBORDINATE else mood
        clauses.append(replace(clause, mood=mood, leading=leading))
    return _with_denials(clauses)


def _assumes_what_follows(sentence: Sentence, words: str) -> bool:
    """In "suppose that for all i and j ...", the first maths is only that of a quantifier."""
    return opening_mood(sentence) is Mood.ASSUME and bool(cues.OPENS_WITH_A_QUANTIFIER.search(words))


def _mood(clause: Clause, earlier: list[Clause], later: list[Maths], so_far: str) -> Mood:
    last = earlier[-1] if earlier else None
    if clause.continues:
        return next((other.mood for other in reversed(earlier) if other.is_main), Mood.PLAIN)
    in_the_same_row = (
        last is not None and last.maths.formula is clause.maths.formula and ROW not in clause.before
    )
    words = _own_words(clause, last)
    cue = last_cue(words)
    may_be_an_aside = in_the_same_row and clause.relation and cue in (None, Mood.DESCRIBED)
    if may_be_an_aside and last and last.relation and (aside := _as_an_aside(clause, last)):
        return aside
    stands_alone = clause.maths.is_displayed and not in_the_same_row
    if stands_alone and last and last.maths.is_displayed and _WITH_ITS_PARAMETERS.fullmatch(words):
        cue = Mood.WHERE
    elif cue is None:
        cue = _inherited(clause, earlier, later, words, stands_alone)
    elif cue is Mood.DESCRIBED and last and "," not in words and last.mood in _STRONGER_THAN_A_VERB:
        cue = last.mood if last.relation is None and (last.is_main or not stands_alone) else cue
    elif cue in SUBORDINATE and stands_alone and not _is_subordinate_display(cue, words, earlier):
        is_defined_by_it = clause.leading is Mood.DEFINE and words.rstrip(" :") in ("by", "as")
        cue = Mood.DESCRIBED if cue is Mood.RECALLED and not is_defined_by_it else clause.leading
    if stands_alone and words.endswith("for which") and _IS_EXTREME.match(clause.after):
        return Mood.PLAIN  # the display is a quantity in two forms
    if (
        stands_alone
        and words.endswith((" for", " for which"))
        and _is_the_only_relation(clause, earlier, later)
    ):
        return Mood.SUCH_THAT
    if stands_alone and cue in (Mood.PLAIN, Mood.SUCH_THAT) and cues.POSES_A_MODEL.search(so_far):
        return Mood.DEMANDED
    if cue is Mood.IMPLIED and clause.leading is Mood.ASSUME and re.search(r"\bthat is[ ,:]*$", words):
        return Mood.ASSUME
    if cue is Mood.CONCLUDED and words.endswith("so that") and clause.leading in (Mood.CHOSEN, Mood.DEMANDED):
        return Mood.DEMANDED
    is_an_object = clause.relation and re.match(r"[¶ ]*(is|are|has|satisfies) ", clause.after + " ")
    if cue is Mood.GOAL and is_an_object and last_cue(words.rpartition(" ")[2]) is None and " the " in words:
        return Mood.NAMED  # as in "show that the loss L = ... is convex"
    has_had_its_equation = any(other.mood is Mood.SET_TO_ZERO and other.relation for other in earlier)
    is_open = cue in (Mood.PLAIN, Mood.DESCRIBED, Mood.CONCLUDED, Mood.CHOSEN, Mood.DEMANDED)
    if is_open and not has_had_its_equation and clause.relation and cues.SETS_TO_ZERO.search(so_far):
        return Mood.SET_TO_ZERO
    return cue


def _is_the_only_relation(clause: Clause, earlier: list[Clause], later: list[Maths]) -> bool:
    """Then it is a condition of nothing, and is worth checking if it is more than a value for a name."""
    others = (maths.node for maths in (*(other.maths for other in earlier), *later))
    is_alone = not any(isinstance(n, Relation) and not isinstance(n.sides[0], Missing) for n in others)
    return is_alone and clause.relation is not None and not is_a_name(clause.relation.sides[0])


def _own_words(clause: Clause, last: Clause | None) -> str:
    """The words before it, without the note that ends the row above."""
    rows = [row.strip() for row in clause.before.split(ROW)]
    if last and last.maths.is_displayed and len(rows) > 1 and len(rows[0].split()) > 2:
        rows = rows[1:]
    return " ".join(filter(None, rows))


def _inherited(
    clause: Clause, earlier: list[Clause], later: list[Maths], words: str, stands_alone: bool
) -> Mood:
    """Without a cue of its own, a formula is like the one before it, or starts the main clause."""
    if not earlier:
        return clause.leading
    last = earlier[-1]
    if (
        last.mood in (Mood.NAMED, Mood.CHOSEN, Mood.DESCRIBED)
        and stands_alone
        and not last.maths.is_displayed
    ):
        return Mood.PLAIN if "," in words else last.mood
    if (
        (last.mood is Mood.LET or (last.mood is Mood.ASSUME and _is_worked_out(clause)))
        and stands_alone
        and words == ","
        and not last.maths.is_displayed
        and _is_an_identity(clause)
    ):
        return Mood.PLAIN
    if last.mood in STATING and last.maths.is_displayed and stands_alone and len(words.split()) > 3:
        return Mood.PLAIN
    if last.is_main:
        is_solved = last.mood is Mood.SET_TO_ZERO and last.relation and not words.endswith(("and", ","))
        is_beside_it = clause.is_in_a_system and last.maths.formula is clause.maths.formula
        return Mood.CONCLUDED if is_solved and not is_beside_it else last.mood
    if stands_alone and not (last.maths.is_displayed and last.mood is Mood.WHERE):
        return last.mood if last.relation is None and _names_it(last, words) else clause.leading
    has_had_a_main = any(other.is_main and other.relation for other in earlier)
    if has_had_a_main or ("," not in words and ":" not in words and words):
        return clause.leading if ")" in words else last.mood
    awaits_a_main = any(isinstance(maths.node, Relation) for maths in later)
    is_listed = not cues.JOINERS.sub("", words).strip()
    return last.mood if is_listed and (awaits_a_main or not clause.relation) else clause.leading


def _is_an_identity(clause: Clause) -> bool:
    """Whether it starts with more than a name or a call, and so declares and defines nothing."""
    first = clause.relation.sides[0] if clause.relation else None
    return first is not None and not is_a_name(first) and not isinstance(first, Call)


def _is_worked_out(clause: Clause) -> bool:
    """Nobody assumes a chain of long expressions."""
    sides = clause.relation.sides if clause.relation else ()
    return len(sides) > 2 and all(len([*side.walk()]) > _SHORT for side in sides)


def _names_it(last: Clause, words: str) -> bool:
    return last.mood is Mood.WHERE and "," not in words


def _is_subordinate_display(cue: Mood, words: str, earlier: list[Clause]) -> bool:
    """After "for the second term" or "is computed as", a display is the main clause."""
    if cue is Mood.RECALLED:
        is_a_result = words.endswith(":") and _IS_WORKED_OUT.search(words)
        return not (is_a_result or words.rstrip(" :").endswith(("as", "by", "from")))
    if cue in (*CONDITIONS, Mood.SUCH_THAT):
        return last_cue(" ".join(words.rstrip(" :").split()[-2:])) is cue and not words.endswith(":")
    return bool(earlier) or not words.endswith("here")


def _as_an_aside(clause: Clause, last: Clause) -> Mood | None:
    """A range or a bound that stands beside a relation is its condition."""
    relation = clause.relation
    assert relation is not None
    if is_a_range(relation):
        return Mood.FOR
    is_a_bound = all(sign.text in _BOUNDS for sign in relation.signs)
    if "(" in clause.before and ")" not in clause.before.rpartition("(")[2]:
        return Mood.IF if is_a_bound else Mood.RECALLED
    if not last.is_main:
        return last.mood
    has_a_name = any(map(is_a_name, relation.sides[:-1]))
    is_simple = all(is_a_name(side) or len([*side.walk()]) <= 5 for side in relation.sides)
    is_listed = last.mood in (*STATING, Mood.DEMANDED) or "and" in clause.before
    return Mood.IF if is_a_bound and has_a_name and is_simple and not is_listed else None


def is_a_name(node: Node) -> bool:
    if isinstance(node, Listing):
        return all(is_a_name(item) or isinstance(item, Mark) for item in node.items)
    while isinstance(node, Script) and not isinstance(node.above, Number) and node.above != Mark(r"\top"):
        node = node.base
    return isinstance(node, Name)


def is_a_range(relation: Relation) -> bool:
    """As `i = 1, ..., n` and `i = 1, 2` are."""
    first, last = relation.sides[0], relation.sides[-1]
    is_plain = all(isinstance(item, Name) for item in getattr(first, "items", [first]))
    listed = last.inner if isinstance(last, Group) and relation.signs[0].text == r"\in" else last
    is_listed = isinstance(listed, Listing) and (listed is last or DOTS in listed.items)
    return len(relation.signs) == 1 and relation.signs[0].text in ("=", r"\in") and is_plain and is_listed


def _with_denials(clauses: list[Clause]) -> list[Clause]:
    """A denial reaches on to the next conclusion, and back over the formula just before it."""
    marked, is_denied = [], False
    for position, clause in enumerate(clauses):
        words = clause.before
        if clause.mood in (*CONCLUDING, Mood.CHOSEN, Mood.NAMED) and (
            position == 0 or not _goes_with(clauses[position - 1])
        ):
            resumed = [*cues.RESUMES.finditer(words)]
            is_denied, words = (False, words[resumed[-1].end() :]) if resumed else (is_denied, words)
        if reason := re.search(r"(?<!not )(?<!only )\b(since|because) ", words + " "):
            is_denied, words = False, words[reason.end() :]  # a reason is asserted, whatever it is one for
        if isinstance(clause.maths.node, Name) and clause.maths.node.text in "ijkt":
            words = words.removesuffix("for some")  # "for some k" only picks an index
        if clause.mood is Mood.WHERE and position and clauses[position - 1].maths.is_displayed:
            is_denied = False
        is_denied = is_denied or _denies(clause, words) or _is_only_reported(clause, words)
        is_one_of_two = any(cues.ALTERNATIVE.fullmatch(text) for text in (clause.before, clause.after))
        is_taken_back = cues.TAKES_BACK.match(clause.after.lstrip(f"{ROW} ,("))
        marked.append(replace(clause, is_denied=is_denied or is_one_of_two or bool(is_taken_back)))
    return marked


def _denies(clause: Clause, words: str) -> bool:
    """A "not" in a clause of its own, as in "the norm does not see rotations:", is no denial of a display."""
    words = _OF_AN_EVENT.sub("", words) if clause.maths.is_displayed else words
    earlier, mark, _ = max(
        (words.rpartition(mark) for mark in (" , ", " : ")), key=lambda parts: len(parts[0])
    )
    is_apart = clause.maths.is_displayed and mark and not cues.OF_TRUTH.search(earlier)
    return bool(
        cues.DENIALS.search(cues.NEGATIONS.sub("", earlier) + words[len(earlier) :] if is_apart else words)
    )


def _goes_with(clause: Clause) -> bool:
    """What follows from a supposed or unnamed thing is no more asserted than it is."""
    return bool(cues.UNNAMED.search(clause.before))


def _is_only_reported(clause: Clause, words: str) -> bool:
    """As after "we drop the assumption that" and "it is rumoured that"."""
    if clause.maths.is_displayed or not words.endswith(" that"):
        return False
    return bool(turns.WITHDRAWS.search(words)) or not cues.ASSERTS.search(words.removesuffix(" that"))
