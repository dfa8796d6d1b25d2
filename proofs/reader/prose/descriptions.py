"""What the words of a sentence say of the names in it: "a unit vector u", "A is symmetric"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from proofs.reader.prose import cues, phrases
from proofs.reader.prose.clauses import Clause, is_a_name
from proofs.reader.prose.cues import Mood, any_of
from proofs.reader.prose.decompositions import factors_described
from proofs.reader.prose.named_sets import words_for_its_set
from proofs.reader.prose.phrases import Phrase, Sort
from proofs.reader.prose.relations import relation_in
from proofs.reader.prose.sentences import ROW, Maths, Sentence
from proofs.reader.resolve.letters import is_capital
from proofs.reader.resolve.usage import letter_under
from proofs.reader.source.tree import Formula
from proofs.reader.syntax.nodes import Call, Group, Listing, Name, Node, Relation, Script

_VERB = re.compile(
    r"(?:, which |which )?"
    r"(?:is|are|be|to be|being|(?:has|have|with)(?= (?:unit|zero|mean))|denotes?|represents?) "
)
_SAYS_MORE = re.compile(
    r"(?:, (?:which|a|an|the) |\( )?(?:\S+ly )?"
    r"(?:has|have|lies?|must|can|may|will|takes?|sums?|adds?|satisf|ranges?|stays?|remains?|comes?|belongs?|"
    r"never|always|only|cannot|does|do|follows?|equals?|counts?|measures?|stands?|solves?|m..imi[sz]es?|\S+s\b)"
)
_ENDS_A_PHRASE = any_of(
    r"""of | in | for | with | that | which | on | at | to | from | than | if | when | where | so | then |
    we | since | such | whose | as | over | into | is | are | be | let | it | but | because | between |
    given | assume | suppose | after | before | during | within | define | fix | take | consider |
    denote | use | using | hence | thus | therefore | : | ; | \( | \) | ¶"""
)
_LINKS = ("of", "in", "on", "at", "to", "from", "than", "over", "between", "given")
_IS_A_COUNT = re.compile(r"\b(after|for|over|in|within|of|with|first|last|all)$")  # as in "after M mistakes"
_IS_AN_OBJECT = re.compile(
    r"\b(of|in|on|at|to|from|than|over|between|by|after|before|against|about|onto|into|plus|minus|times)"
    r"( the| an?)?( \S+)?$"
)
# After these a name may still be described, as in "with A symmetric", but is the subject of no verb.
_TAKES_THE_VERB_AWAY = re.compile(
    r"\b(for|with|without|under|through|along|across|around|via)( (the|an?) \w+)?$"
)
_NEW_CLAUSE = re.compile(r"[,;:]|\b(?:that|and|where|if|since|because|assume|suppose|let)\b")
_OPENS_A_CLAUSE = re.compile(
    r"(^|[,;:(¶]|\b(that|and|where|here|with|if|when|since|because|as|assume|suppose|let|then|so)) ?"
    r"((the|an?|our|each)( (?!\w+ing\b|for\b)\w+){0,3})?$"
)
# What follows a name without a verb, as in "Σ, symmetric and definite" and "X with orthonormal columns".
_ATTACHED = re.compile(
    r"(?:, |and )?(?=symmetric|positive (?:semi ?)?definite|invertible|"
    r"(?:orthogonal|diagonal|convex|differentiable)(?= and| ,| $)|"
    r"\S+#|orthonormal[cr]|independent[cr]|entrywise|"
    r"finitemoments|zeroone|sumstoone|(?:non ?negative|positive)(?= and sumstoone))"
)
_IS_QUALIFIED = re.compile(
    r"\b(local(ly)?|near|left|generali[sz]ed|relative(ly)?|separately|(with respect to|in|for|under) "
    r"(each|its \S+ argument|(the|an?|some) ($|(?!euclidean)\S+ norm)))"
)
_PRONOUN = re.compile(r"\b(?:they|it|both|these|this|all of them)(?: both| all)? (?:is|are) ")
_IS_UNSURE = any_of(
    "not | never | no | or | usually | often | typically | possibly | sometimes | nearly | almost"
)


@dataclass(frozen=True)
class Description:
    """`is_complete` if its `phrases` are all that it says. `sizes` are those of "an n × d matrix"."""

    clause: Clause
    subjects: tuple[Node, ...]
    phrases: tuple[Phrase, ...]
    is_complete: bool
    is_predicate: bool
    words: str
    sizes: tuple[Node, ...] = ()
    unread: str | None = None  # what is left of the words, where some were read

    @property
    def sorts(self) -> set[Sort]:
        said = {phrase.sort for phrase in self.phrases if phrase.sort}
        return said | {Sort.FUNCTION} if said & {Sort.DIFFERENTIABLE, Sort.ENTRYWISE} else said


def subjects_in(node: Node) -> tuple[Node, ...]:
    """The names that a piece of maths is, or that it starts with as `x ∈ S` and `f(x) = ...` do."""
    if isinstance(node, Relation):
        is_between = len(node.sides) == 3 and not is_a_name(node.sides[0])
        return subjects_in(node.sides[is_between])
    if isinstance(node, Script) and isinstance(node.base, Group) and isinstance(node.below, Relation):
        return subjects_in(node.base.inner) if node.base.brackets in ("()", "{}") else ()  # a sequence
    if isinstance(node, Call):
        return (node,) if is_a_name(node.head) else ()
    return (node,) if is_a_name(node) else ()


def descriptions_in(
    sentence: Sentence, clauses: list[Clause], last: tuple[Node, ...], recast: set[str]
) -> list[Description]:
    """`last` are the names that "they" or "it" may stand for. The `recast` sets have no customary meaning."""
    found: list[Description] = []
    for start, stop in _runs_of_names(clauses):
        subjects = tuple(name for clause in clauses[start:stop] for name in subjects_in(clause.maths.node))
        found += _before(clauses, start, subjects)
        subjects = _with_those_before(clauses, start, stop, subjects)
        found += _after(clauses, stop - 1, subjects)
        found += _related(clauses, stop - 1, subjects)
    for clause in (clause for clause in clauses if subjects_in(clause.maths.node)):
        if (words := words_for_its_set(clause)) and words not in recast:
            described = _described(clause, subjects_in(clause.maths.node), words, is_predicate=False)
            found.append(replace(described, is_complete=False))
    for clause, factor, phrase in factors_described(sentence.words, clauses):
        found.append(Description(clause, (factor,), (phrase,), False, False, phrase.words))
    if last and (pronoun := _PRONOUN.search(sentence.words + " ")) and not found:
        words, rest = _first_phrase(sentence.words[pronoun.end() :])
        if not rest and sentence.words.startswith(("they", "both")) and not clauses:
            maths_free = Clause(
                _no_maths(sentence), Mood.PLAIN, Mood.PLAIN, "", "", operands=(*sentence.operands,)
            )
            found.append(_described(maths_free, last, words, is_predicate=True))
    return found


def _with_those_before(
    clauses: list[Clause], start: int, stop: int, subjects: tuple[Node, ...]
) -> tuple[Node, ...]:
    """In "the prior § and the noise § are positive", a verb in the plural is also about the name before."""
    is_plural = re.match(r"are (both )?", clauses[stop - 1].after + " ")
    is_one = len(subjects) == 1 and (
        isinstance(subjects[0], Name) or "both" in clauses[stop - 1].after.split()[:2]
    )
    words = clauses[start].before.split()
    if not (start and is_plural and is_one and words[:1] == ["and"] and len(words) <= 6):
        return subjects
    earlier = clauses[start - 1]
    if (
        any(map(_ENDS_A_PHRASE.fullmatch, words))
        or earlier.maths.is_displayed
        or _IS_AN_OBJECT.search(earlier.before)
    ):
        return subjects
    return (*subjects_in(earlier.maths.node), *subjects)


def _is_an_object(clauses: list[Clause], position: int) -> bool:
    """As y is in "the sum of x and y is", but not in "let f be a function of x and y be positive"."""
    first = position
    while first and clauses[first].before in ("and", ",", ", and") and clauses[first - 1].relation is None:
        first -= 1
    words = clauses[first].before
    if (
        first == position
        and re.match(r"(is|are) ", clauses[position].after)
        and _TAKES_THE_VERB_AWAY.search(words)
    ):
        return True
    if first == position or not _IS_AN_OBJECT.search(words):
        return bool(_IS_AN_OBJECT.search(words))
    has_its_verb = re.search(r"\b(is|are|be|denotes?)\b", _NEW_CLAUSE.split(words)[-1])
    is_a_phrase_of_its_own = clauses[position].before == "," and first == position - 1
    return not has_its_verb and not is_a_phrase_of_its_own


def _no_maths(sentence: Sentence) -> Maths:
    return Maths(Listing(()), Formula((), False, sentence.place))


def _runs_of_names(clauses: list[Clause]) -> Iterator[tuple[int, int]]:
    """Names that only commas and "and" part are described together."""
    start = 0
    while start < len(clauses):
        stop = start + 1
        if subjects_in(clauses[start].maths.node) and not _stands_alone(clauses[start]):
            while stop < len(clauses) and _is_listed(clauses[stop - 1], clauses[stop]):
                stop += 1
            yield start, stop
        start = stop


def _stands_alone(clause: Clause) -> bool:
    return clause.maths.is_displayed and clause.relation is not None


def _is_listed(last: Clause, clause: Clause) -> bool:
    are_names = all(other.relation is None and subjects_in(other.maths.node) for other in (last, clause))
    are_drawn = all(other.relation and other.relation.signs[0].text == r"\sim" for other in (last, clause))
    are_names |= are_drawn and bool(re.match(r"(be|are) independent$", clause.after.partition(" ,")[0]))
    is_a_new_clause = clause.before != "and" and bool(re.match(r"(is|has) ", clause.after))
    is_singular = bool(re.match(r"(is|has|be an?|be the) ", clause.after + " "))
    return are_names and clause.before in (",", "and", ", and") and not (is_a_new_clause or is_singular)


def _first_phrase(words: str) -> tuple[str, str]:
    """The words up to the first that ends a noun phrase, and the rest if that says more of the noun."""
    words = re.sub(r"\bwith (unit|zero|mean)\b", r"\1", words)
    end = _ENDS_A_PHRASE.search(words)
    phrase, rest = (words[: end.start()], words[end.start() :]) if end else (words, "")
    phrase, comma, _ = (
        phrase.partition(" , ")
        if not phrases.RESTRICTING.search(phrase.partition(" , ")[2])
        else (phrase, "", "")
    )
    goes_on = re.match(
        r"(of|in|on|at|to|from|than|whose|which|over|between|given|if|when|with|that|for) \S", rest
    )
    is_a_cue = rest.strip() in ("such that", "for all", "for each", "for every")
    return phrase.strip(), rest if (goes_on and not is_a_cue and not comma) or rest.strip() in _LINKS else ""


def _before(clauses: list[Clause], start: int, subjects: tuple[Node, ...]) -> Iterator[Description]:
    clause = clauses[start]
    words = _ENDS_A_PHRASE.split(clause.before)[-1] or ""
    words = re.split(r"(?<!\S)(?:an?|the|and|,|any|all|every|each|some)(?!\S)", words)[-1].strip()
    has_sizes = start > 0 and clause.before.strip() == words and clauses[start - 1].relation is None
    if (
        cues.last_cue(words) is None or re.search(r"(finite|convex).* set$", words)
    ) and phrases.EMPTY_WORDS.sub("", words).strip():
        sizes = _sizes(clauses[start - 1].maths.node, words) if has_sizes else ()
        yield _described(clause, subjects, words, is_predicate=False, sizes=sizes)


def _after(clauses: list[Clause], position: int, subjects: tuple[Node, ...]) -> Iterator[Description]:
    clause = clauses[position]
    words = clause.after.replace(ROW, ":") + " "
    verb = _VERB.match(words)
    is_an_object = _is_an_object(clauses, position)
    if verb is None and (attached := _ATTACHED.match(words)) and not is_an_object:
        verb = attached
    if verb and words[verb.end() :].strip(" :") == "" and position + 1 < len(clauses) and ROW in clause.after:
        return
    if verb is None or is_an_object:
        if (
            verb
            or (_SAYS_MORE.match(words) and not _IS_A_COUNT.search(clause.before))
            or phrases.RESTRICTING.match(words)
        ):
            yield Description(clause, subjects, (), False, True, words)
        return
    words, sizes = words[verb.end() :], tuple[Node, ...]()
    following = clauses[position + 1] if position + 1 < len(clauses) else None
    is_cut_short = (
        following is not None and not following.maths.is_displayed and not _ENDS_A_PHRASE.search(words)
    )
    if following and is_cut_short and words.strip() in ("a", "an", "the"):
        sizes = _sizes(following.maths.node, following.after)
        words, is_cut_short = (following.after, False) if sizes else (words, True)
    phrase, rest = _first_phrase(words)
    is_cut_short = is_cut_short and not phrase.endswith(("and", ",")) and not words.startswith(f"{phrase} , ")
    yield _described(
        clause, subjects, phrase, is_predicate=True, sizes=sizes, goes_on=rest or "§" * is_cut_short
    )


def _related(clauses: list[Clause], position: int, subjects: tuple[Node, ...]) -> Iterator[Description]:
    """Words before the relation must be understood, or it may be one of another noun that they bring in."""
    clause, following = clauses[position], next(iter(clauses[position + 1 :]), None)
    found = relation_in(clause.after, following)
    if not found or not following or following.is_denied or _is_an_object(clauses, position):
        return
    if not _OPENS_A_CLAUSE.search(clause.before):
        return
    head, phrase = found
    head = re.sub(r"(^| )(, )?(and )?(which )?(is|are|be|denotes?)$|,$|and$", "", head).strip() + " "
    words = head[verb.end() :] if (verb := _VERB.match(head)) else head
    described = _described(clause, subjects, words.strip(), is_predicate=True)
    rest = phrases.EMPTY_WORDS.sub("", phrases.NOUNS_OF_CHANCE.sub("", described.unread or words))
    if rest.replace("·", "").strip() or (phrase.words.startswith("the") and words.strip()):
        return
    if phrase.sort is Sort.VECTOR and any(is_capital(letter_under(subject) or "") for subject in subjects):
        return
    if not clause.is_denied and (
        clause.relation is None or clause.relation.signs[0].text in (r"\sim", r"\in")
    ):
        yield replace(described, phrases=(*described.phrases, phrase), is_complete=False, words=clause.after)


def _sizes(node: Node, words: str) -> tuple[Node, ...]:
    return (node,) if re.match(r"(dimensional (\S+ )?)?vector", words) and is_a_name(node) else ()


def _described(
    clause: Clause,
    subjects: tuple[Node, ...],
    words: str,
    *,
    is_predicate: bool,
    sizes: tuple[Node, ...] = (),
    goes_on: str = "",
) -> Description:
    found, rest = [], words
    for phrase, pattern in phrases.PATTERNS:
        if match := pattern.search(rest):
            operands = tuple(clause.operands[int(number)] for number in re.findall(r"#(\d+)", match[0]))
            is_a_matrix = all(is_capital(letter_under(subject) or "") for subject in subjects)
            meant = phrase.of_a_matrix if phrase.of_a_matrix and is_a_matrix else phrase
            is_a_subset = clause.relation is not None and clause.relation.signs[0].text.startswith(r"\subset")
            meant = phrases.CONVEX_SET if is_a_subset and phrase.words == "convex" else meant
            is_worded = operands or meant.is_mutual
            found.append(replace(meant, words=match[0], operands=operands) if is_worded else meant)
            sizes = (
                getattr(operands[0], "factors", operands) if match[0].startswith(("sized", "long")) else sizes
            )
            rest = pattern.sub("·", rest)
    if _IS_QUALIFIED.search(f"{words} {clause.after.partition(ROW)[0]} ") and any(map(_is_a_law, found)):
        found, rest = [phrase for phrase in found if not _is_a_law(phrase)], f"{rest} qualified"
    unknown = phrases.EMPTY_WORDS.sub("", rest).replace("·", "").strip()
    if _IS_UNSURE.search(words) or clause.is_denied or goes_on == "§":
        found = []
    elif phrases.PLAIN_NOUNS.sub("", unknown).strip() or goes_on.startswith(
        ("of", "to", "if", "when", "on", "at")
    ):
        # In "negative log-likelihood" and "number of points", only a noun at the end keeps its meaning.
        is_a_noun = rest.rstrip().endswith("·")
        kept = (
            [] if goes_on.startswith(("if", "when", "on", "at")) else _beside_other_nouns(found, words, rest)
        )
        kinds = (p for p in found if _is_a_kind(p, words) and (is_a_noun or p.sort is Sort.RANDOM))
        found = kept + [Phrase(p.words, p.sort) for p in kinds]
    is_complete = bool(found or not words) and not unknown and not goes_on and all(p.is_exact for p in found)
    is_empty = not unknown and not goes_on and "·" not in rest and not _IS_UNSURE.search(words)
    is_read = rest.count("·") == len(found) and all(
        p.is_exact or not p.is_mutual or p.sort is phrases.Sort.RANDOM for p in found
    )
    unread = f"{rest} {goes_on}" if is_read else None
    return Description(
        clause,
        subjects,
        tuple(found),
        is_complete or is_empty,
        is_predicate,
        f"{words} {goes_on}",
        sizes,
        unread,
    )


def _is_a_law(phrase: Phrase) -> bool:
    return bool(phrase.formulas) and (bool(phrase.operands) or phrase.sort is Sort.FUNCTION)


def _beside_other_nouns(found: list[Phrase], words: str, rest: str) -> list[Phrase]:
    """Those of "a symmetric noise covariance". An unknown word first, as in "block diagonal", spoils them."""
    marks = phrases.EMPTY_WORDS.sub("", rest).split()
    adjectives = marks[: len(marks) - (marks[-1:] == ["·"] and len(found) > 1)]
    is_spoilt = any(word != "·" and later == "·" for word, later in pairwise(adjectives))
    kept = [
        phrase
        for phrase in found
        if phrase.operands or (phrase.words.startswith(("ortho", "indep")) and phrase.sort is Sort.MATRIX)
    ]
    sorts = [Sort.SQUARE, Sort.MATRIX] * bool(phrases.MATRIX_NOUNS.search(words))
    sorts += [Sort.FUNCTION, Sort.DIFFERENTIABLE] * bool(phrases.FUNCTION_NOUNS.search(words))
    if {*marks} - {"·"} and not phrases.NOUNS_OF_CHANCE.sub("", " ".join(marks)).replace("·", "").strip():
        sorts, is_spoilt = [Sort.RANDOM], False
    return kept + [
        phrase for phrase in found if phrase.sort in sorts and phrase not in kept and not is_spoilt
    ]


def _is_a_kind(phrase: Phrase, words: str) -> bool:
    if phrase.sort is Sort.RANDOM:
        return "random" in words
    if phrase.sort is Sort.REAL:
        return words.endswith(("scalar", "real number"))
    return phrase.sort is not None and phrase.sort is not Sort.CONSTANT and not phrase.is_mutual
