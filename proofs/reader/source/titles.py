"""What a title, or the name of an environment, says that its division is."""

import re

from proofs.reader.source.tree import Kind

# Each is a pattern for the first words of a title.
WORDS = {
    Kind.PROBLEM: "problem|exercise|question|task|aufgabe|exercice|ejercicio|problème|problema",
    Kind.PART: "part|subproblem|subquestion",
    Kind.CASE: "(?:sub-?)?case|base (?:case|step)|basis step|induct(?:ive|ion) (?:step|case)",
    Kind.THEOREM: "theorem|lemma|corollary|proposition|claim|fact|conjecture|satz|théorème|lemme|teorema"
    "|定理|引理|推论|命题",
    Kind.PROOF: "proof(?: sketch| idea)?|sketch of proof|solution|answer|beweis|lösung|preuve|démonstration"
    "|证明|解答",
    Kind.DEFINITION: "definition|définition|notation|定义",
    Kind.ASSUMPTION: "assumptions?|axiom",
    Kind.EXAMPLE: "(?:counter-?)?example|beispiel|exemple",
    Kind.ASIDE: "remark|note|aside|hint|algorithm|bemerkung|remarque",
}
_PATTERNS = {kind: re.compile(rf"\W*(?:{words})(?![^\W\d])", re.IGNORECASE) for kind, words in WORDS.items()}
_NUMBERED = re.compile(r"\W*(?:\d+(?:\.\d+)*[.):]? +)?")
# What may follow the word in a heading: "Problem 2" is a problem, and "Problem formulation" is not.
_TITLE_GOES_ON = re.compile(r"\s*(?:$|[^\w\s]|\d|[A-Za-z]\b|[A-Z]\d|[IVX]+\b)")
_PROOF_GOES_ON = re.compile(r" (?:of|to|for|by)\b")
_PART_LABEL = re.compile(r"\s*(?:\((?:[a-z]|[ivx]{1,4})\)|[a-h]\))")
_SHORT_QUESTION = re.compile(r"\s*Q ?(?:\d|$)")

_NAMES = {
    Kind.PROBLEM: "prob exer exo exc ex hwproblem homeworkproblem",
    Kind.THEOREM: "thm theo lem lemm cor coro corr prop propn clm observation",
    Kind.PROOF: "pf prf sol soln solutions ans solutionorbox solutionorlines solutionordottedlines proofof",
    Kind.DEFINITION: "def defn defi dfn",
    Kind.ASSUMPTION: "assum assump asm ass hypothesis",
    Kind.EXAMPLE: "exm exmp eg examples exampleblock",
    Kind.ASIDE: "rem rmk remarks quote quotation abstract algorithmic algo tip warning caution important "
    "attention danger error seealso info margin sidebar epigraph admonition",
}
_BY_NAME = {name: kind for kind, names in _NAMES.items() for name in names.split()}


def kind_of_title(title: str) -> Kind | None:
    """The title has U+FFFC in the place of each formula."""
    if _PART_LABEL.match(title):
        return Kind.PART
    if _SHORT_QUESTION.match(title):
        return Kind.PROBLEM
    if "\ufffc" in title and re.search(r"\bcase\b", title, re.IGNORECASE):
        return Kind.CASE
    numbered = _NUMBERED.match(title)
    title = title[numbered.end() :] if numbered else title
    for kind, pattern in _PATTERNS.items():
        if word := pattern.match(title):
            rest = title[word.end() :]
            if _TITLE_GOES_ON.match(rest) or (kind is Kind.PROOF and _PROOF_GOES_ON.match(rest)):
                return kind
    return None


def kind_of_environment(name: str) -> Kind | None:
    """For the name of a LaTeX environment, a MyST directive, an admonition or a class."""
    name = name.lower().rstrip("*").removeprefix("prf:").removeprefix("callout-").removeprefix("my")
    if "frame" in name and "framed" not in name:
        return Kind.FRAME
    for kind, pattern in _PATTERNS.items():
        if pattern.fullmatch(name):
            return kind
    return _BY_NAME.get(name)
