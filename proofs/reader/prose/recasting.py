"""Sentences that give a piece of notation a meaning of their own: "square brackets denote the integer part"."""

import re

from proofs.reader.prose.clauses import Clause
from proofs.reader.prose.cues import any_of
from proofs.reader.prose.sentences import Sentence
from proofs.reader.prose.small_talk import is_small_talk
from proofs.reader.resolve.marks import mark_of
from proofs.reader.syntax.nodes import Group, Mark, Node, Product, Script

_BY_NAME = {
    any_of("square brackets?"): "[]",
    any_of("(curly )?braces | curly brackets?"): "{}",
    any_of("angled? brackets?"): "⟨⟩",
    any_of("(vertical|single) (bars|lines)"): "||",
    any_of("plus signs? | addition"): "+",
    any_of("juxtaposition | multiplication"): "·",
    any_of("slash | division"): "/",
    any_of("primes? | apostrophes?"): "'",
}
_MEANS = r"(?:\S+ ){0,2}(?:denotes?|means?|stands? for|indicates?|marks?|represents?|refers? to|signif\S+) "
_USUAL = any_of(
    """norm | length | absolute | modulus | magnitude | (inner|dot|scalar|matrix) product | determinant | derivative\\S* |
    differentiation | transpos\\S+ | cardinality | size | number of | sets? | indicator | iverson | ordinary | usual |
    standard | euclidean"""
)
_UNUSUAL = any_of(
    """xor | exclusive | concatenat\\S+ | composi\\S+ | compos\\S+ | convolution | integer | floor | rounded | modulo | union |
    larger | smaller | max\\S* | min(imum)? | twice | iterat\\S+ | saturat\\S+ | (element|entry|component) ?wise | hadamard | entry by entry |
    weighted | induced | kernel | mahalanobis"""
)
_ALL_ROWS = re.compile(r"\b(all|every|each) vectors? (\S+ ){1,3}rows?\b|\bvectors (are|as) rows?\b")
_NOT_USUAL = re.compile(r"\b(not|rather than|instead of) (an? |the )?\S+")


def recast_marks(sentence: Sentence, clauses: list[Clause]) -> set[str]:
    words = _NOT_USUAL.sub("", sentence.words)
    found = {"^T"} if _ALL_ROWS.search(words) else set()
    if "inner product" in words and re.search(r"\b(weighted|equip\S*|induced|another|different)\b", words):
        found.add("⟨⟩")
    for pattern, mark in _BY_NAME.items():
        for match in pattern.finditer(words):
            meaning = re.match(_MEANS + r"([^,;]*)", words[match.end() + 1 :])
            if meaning and (_UNUSUAL.search(meaning[1]) or not _USUAL.search(meaning[1])):
                found.add(mark)
            elif (
                said := re.match(r"(\S+ )?(is|are) ([^,;]*)", words[match.end() + 1 :])
            ) and _UNUSUAL.search(said[3]):
                found.add(mark)
    for clause in clauses:
        node, after = clause.maths.node, clause.after
        is_explained = re.match(_MEANS, after) or (
            after.startswith("for") and re.search(r"\b(write|use)$", clause.before)
        )
        meaning = " ".join(later.after for later in clauses[clauses.index(clause) :]).partition(";")[0]
        is_a_pattern = isinstance(node, Group) and Mark(r"\cdot") in node.walk()
        if is_a_pattern and not is_small_talk(_USUAL.sub("", after)):
            found.add(mark_of(node))
        is_explained = is_explained or (
            re.match(r"\S+s ", after) and isinstance(node, Product) and any(node.signs)
        )
        if is_explained and _is_recast(node, _NOT_USUAL.sub("", meaning)):
            found.add(mark_of(node))
    return found - {""}


def _is_recast(node: Node, meaning: str) -> bool:
    """In "a + b denotes the total" the sum is only named, and keeps its meaning."""
    is_bare = isinstance(node, Mark) or (isinstance(node, Group) and not isinstance(node.inner, Script))
    return bool(_UNUSUAL.search(meaning)) or (is_bare and not _USUAL.search(meaning))
