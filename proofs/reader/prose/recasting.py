"""Sentences that give notation a meaning of their own: "square brackets denote the integer part"."""

import re
from collections.abc import Iterator
from itertools import pairwise

from proofs.reader.prose.clauses import Clause
from proofs.reader.prose.cues import any_of
from proofs.reader.prose.phrases import OF_A_LAW
from proofs.reader.prose.sentences import Sentence
from proofs.reader.prose.small_talk import is_small_talk
from proofs.reader.resolve.letters import PROBABILITY_LETTERS, core_of, is_capital
from proofs.reader.resolve.marks import (
    ALL_MOVING,
    DIFFERENCES,
    DIVERGENCES,
    ENTRYWISE_ORDER,
    HADAMARD,
    INTERVENTIONS,
    KERNELS,
    MANY_CLASSES,
    MOVING_INPUTS,
    OFF_THE_LINE,
    PRECISIONS,
    RANGES,
    SCALES,
    STOCHASTIC,
    SUPPORTS,
    TWO_CLASSES,
    TWO_PROCESSES,
    UNNORMALISED,
    mark_of,
)
from proofs.reader.resolve.usage import letter_under, letters_in, probability_in
from proofs.reader.syntax.nodes import Group, Mark, Product, Script

_BY_NAME = {
    any_of("square brackets?"): "[]",
    any_of("(curly )?braces | curly brackets?"): "{}",
    any_of("angled? brackets?"): "⟨⟩",
    any_of("(vertical|single) lines | (?<!double )bars"): "||",
    any_of("daggers?"): "†",
    any_of("plus signs? | addition"): "+",
    any_of("juxtaposition | multiplication"): "·",
    any_of("slash | division"): "/",
    any_of("primes? | apostrophes?"): "'",
}
_MEANS = r"(?:\S+ ){0,2}(?:denotes?|means?|stands? for|indicates?|marks?|represents?|refers? to|signif\S+) "
_USUAL = any_of(
    r"""norm | length | absolute | modulus | magnitude | (inner|dot|scalar|matrix) product | determinant |
    derivative\S* | differentiation | transpos\S+ | cardinality | size | number of | sets? | indicator |
    iverson | root of the variance | ordinary | usual | standard | euclidean"""
)
_UNUSUAL = any_of(
    r"""xor | exclusive | concatenat\S+ | composi\S+ | compos\S+ | convolution | integer | floor |
    rounded | modulo | union | larger | smaller | max\S* | min(imum)? | twice | iterat\S+ | saturat\S+ |
    (element|entry|component) ?wise | hadamard | entry by entry | weighted | induced | kernel |
    mahalanobis | adjoint | conjugate | cholesky | triangular"""
)
_ENTRY_BY_ENTRY = any_of("(element|entry|component|coordinate) ?wise | hadamard | entry by entry")
_OF_ENTRIES = {r"\circ": HADAMARD, r"\succeq": ENTRYWISE_ORDER, r"\preceq": ENTRYWISE_ORDER}
_ALL_ROWS = re.compile(r"\b(all|every|each) vectors? (\S+ ){1,3}rows?\b|\bvectors (are|as) rows?\b")
_IS_NO_LAW = re.compile(
    r"\b(un ?normali[sz]ed|improper|not (normali[sz]ed|(sum|add|integrate)( up)? to)|(neither|nor) does)\b"
)
_HAS_ZEROS = re.compile(
    r"\b(vanish\S*|(?<!almost )(zero|no) (probability|mass)|support(?! vector| for)|probability zero)\b"
)
_OF_LAWS = {
    PRECISIONS: re.compile(
        r"\b(information|canonical) form\b|\bargument( \S+){0,6} precision\b|"
        r"\bparamete?ri[sz]\S+ (\S+ ){0,3}by (\S+ ){0,3}precision\b"
    ),
    DIVERGENCES: re.compile(r"\b(generali[sz]ed|extended) (\S+ ){0,2}(divergence|kl)\b|\bbregman\b"),
    TWO_PROCESSES: any_of(
        "off policy | behaviou?r(al)? policy | (learned|learnt|estimated|approximate|inaccurate) model"
    ),
    DIFFERENCES: re.compile(
        r"\b((finite|forward|backward|central) difference|increment|variational derivat)"
    ),
    ALL_MOVING: any_of(
        r"""(both|all)( \S+){0,12} (move|vary|change|trained|learned|variables) |
        § (also )?(varies|moves|depends? on)"""
    ),
    MOVING_INPUTS: any_of(
        r"""freez\S+ | frozen | adversarial | saliency | score matching | langevin |
        (taken in|with respect to) the (input|image|data)"""
    ),
    STOCHASTIC: any_of("it[oôō]('s)? | brownian | wiener | sdes? | stochastic (calculus|differential)"),
    INTERVENTIONS: re.compile(r"\b(intervention|double bar|causal(ly)? condition)"),
    TWO_CLASSES: any_of(
        r"""binary | bernoulli | logistic | spam | two class | (two|both) (\S+ )?(classes|categories|labels|
        hypotheses|outcomes|values)"""
    ),
    MANY_CLASSES: any_of(
        r"""multi ?class | third (class|label|value) |
        (three|four|five|six|ten|several|many|multiple|more than two|[3-9]|§) (\S+ )?(classes|labels) |
        (three|four|five|[3-9]|§) (\S+ )?(categories|values|components|clusters|states|outcomes)"""
    ),
    OFF_THE_LINE: any_of(
        r"""pmfs? | mass functions? | discrete | number of | counts? | random (vector|point)s? | plane |
        in space | coordinates | (bi|multi)variate | dimensional"""
    ),
    SCALES: re.compile(
        r"\b(scale|precision)\b(?! invarian| of the)|\bparamet(\S+ (\S+ ){0,3}|e?ri[sz]\S+ .*)mean\b"
    ),
    RANGES: re.compile(
        r"\bintegra(ls?|tion)\b[^§]* (run|runs|ranges?|taken|understood|are|is|extend)s? (over|from|on)\b"
    ),
    SUPPORTS: re.compile(r"\b(support(?! vector)|elsewhere|everywhere else|outside|(zero|0) otherwise)\b"),
}
_POINTS_BACK = re.compile(r"\b(this|that|an) un ?normali[sz]ed\b")
_NOT_USUAL = re.compile(r"\b(not|rather than|instead of) (an? |the )?\S+")


def recast_marks(sentence: Sentence, clauses: list[Clause]) -> set[str]:
    found = {*_named_in(_NOT_USUAL.sub("", sentence.words)), *_of_densities(sentence.words)}
    letters = {letter for clause in clauses for letter in letters_in(clause.maths.node)}
    if not any(map(is_capital, letters)):
        found.discard(OFF_THE_LINE)
    if not _may_be_of_its_densities(sentence, clauses):
        found.discard(UNNORMALISED)
    for position, clause in enumerate(clauses):
        meaning = " ".join(later.after for later in clauses[position:]).partition(";")[0]
        if _is_shown_recast(clause, _NOT_USUAL.sub("", meaning)):
            found.add(mark_of(clause.maths.node))
    if _has_crossed_masses(clauses):
        found.add(DIVERGENCES)
    signs = {token.text for clause in clauses for token in clause.maths.node.tokens}
    if _ENTRY_BY_ENTRY.search(sentence.words):
        found.update(mark for sign, mark in _OF_ENTRIES.items() if sign in signs)
    return found - {""}


def _may_be_of_its_densities(sentence: Sentence, clauses: list[Clause]) -> bool:
    """Words on "this unnormalised distribution", or in a sentence with a p̃, leave p a density."""
    letters = {letter for clause in clauses for letter in letters_in(clause.maths.node)}
    if any(letter.startswith(r"\tilde") and core_of(letter) in PROBABILITY_LETTERS for letter in letters):
        return False
    return any(map(_names_a_density, clauses)) if clauses else not _POINTS_BACK.search(sentence.words)


def _names_a_density(clause: Clause) -> bool:
    """Whether it is a p or a q, or starts with one, as p(x) ≥ 0 does."""
    first = clause.relation.sides[0] if clause.relation else clause.maths.node
    items = getattr(first, "items", [first])
    return any(probability_in(item) or letter_under(item) in PROBABILITY_LETTERS for item in items)


def _has_crossed_masses(clauses: list[Clause]) -> bool:
    """As in "P has the density q"."""
    pairs = ((getattr(a.maths.node, "text", ""), a.after, b.maths.node) for a, b in pairwise(clauses))
    return any(
        law in ("P", "Q") and OF_A_LAW.search(words) and letter_under(mass) not in (law, law.lower())
        for law, words, mass in pairs
        if re.match(r"(has|with|have)( \S+){1,4}$", words)
    )


def _named_in(words: str) -> Iterator[str]:
    if re.search(r"\bdegrees\b(?! of)", words):
        yield "°"
    if "convolution" in words:
        yield "*"
    if _ALL_ROWS.search(words):
        yield "^T"
    if "inner product" in words and re.search(r"\b(weighted|equip\S*|induced|another|different)\b", words):
        yield "⟨⟩"
    for pattern, mark in _BY_NAME.items():
        for rest in (words[match.end() + 1 :] for match in pattern.finditer(words)):
            meant = re.match(_MEANS + r"([^,;]*)", rest)
            said = meant or re.match(r"(?:\S+ ){0,3}(?:is|are) ([^,;]*)", rest)
            if said and (_UNUSUAL.search(said[1]) or (meant and not _USUAL.search(said[1]))):
                yield mark


def _is_shown_recast(clause: Clause, meaning: str) -> bool:
    """In "a + b denotes the total" the sum is only named, and keeps its meaning."""
    node, after = clause.maths.node, clause.after
    if isinstance(node, Group) and Mark(r"\cdot") in node.walk() and not is_small_talk(_USUAL.sub("", after)):
        return True
    is_written_for = after.startswith("for") and re.search(r"\b(write|use)$", clause.before)
    has_a_verb = re.match(r"\S+s ", after) and isinstance(node, Product) and any(node.signs)
    if not (re.match(_MEANS, after) or is_written_for or has_a_verb):
        return False
    is_bare = (
        isinstance(node, Mark)
        or mark_of(node) == "SD"
        or (isinstance(node, Group) and not isinstance(node.inner, Script))
    )
    return bool(_UNUSUAL.search(meaning)) or (is_bare and not _USUAL.search(meaning))


def _of_densities(words: str) -> Iterator[str]:
    yield from (mark for mark, pattern in _OF_LAWS.items() if pattern.search(words))
    if re.search(r"\b(proposals?|proposes?|metropolis|transition kernel|detailed balance)\b", words):
        yield KERNELS
    if _IS_NO_LAW.search(words) or (_HAS_ZEROS.search(words) and OF_A_LAW.search(words)):
        yield UNNORMALISED
