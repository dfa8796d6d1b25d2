"""Words that make a formula less than a claim: a condition, a definition, or an equation to solve."""

import re
from functools import partial

_words = partial(re.compile, flags=re.IGNORECASE)

_CONDITION = _words(
    r"\b(if|iff|when|whenever|where|wherever|provided|providing|unless|otherwise|assume|assuming|suppose"
    r"|supposing|such that|subject to|[as][so] long as|in (the|this|that|which) case|given that|only for"
    r"|for (some|positive|negative|non\W*\w+|large|small|sufficiently|suitable|odd|even)"
    r"|(is|are) defined|defined (as|by)|define|we (need|want|require|seek))\b|\bs\.t\."
)
_EQUATION = _words(
    r"\b(set|sets|equat(e|es|ing)|put|putting)\b.{0,80}\b(zero|0|equal)\b"
    r"|(?<!this )(?<!the )(?<!our )\bsetting\b|\bsolv(e|es|ing)\b"
    r"|\bmust (be|equal) (zero|0)\b|\bvanish(es)? (at|when|if|for)\b"
    r"|\b((min|max)imi[sz]er|optimum|solution)\b.{0,40}\b(satisf|obey)\w+"
    r"|\b(first\W+order|optimality|stationarity) conditions?\b"
    r"|\bat (the|a|an) (optimum|minimum|maximum|minimi[sz]er|maximi[sz]er|(stationary|critical|fixed) point)"
)
_TO_SOLVE = "may introduce an equation to solve"
_DENIAL = _words(r"\b(or|either|not|cannot|never|false|fails?|impossible|would|whether|implies)\b")
_BARE_CONDITION = _words(r"^\W*(for|set|at|only)\b|[!?]")
_CONDITION_BEFORE_MATHS = _words(r"\b(for|with|at|given|on)\b")
_PROPERTY = (
    r"positive|negative|non\W*(zero|negative|positive)|zero|equal|distinct|sorted|whole|integers?|even|odd|unit"
    r"|cent(e|er)?re?d|normali[sz]ed|ortho(gonal|normal)|symmetric|convex|concave|independent|uncorrelated"
)
_ONLY_A_PROPERTY = _words(rf"\W*(\w )?((is|are) )?({_PROPERTY})\W*")
_CONTEXT = _words(
    r"\b(assume|suppose|let(?! us)|(re)?define|consider the case|restrict)\b[^$]{0,300}\$"
    rf"|\b(assume|suppose)\b.{{0,300}}\b({_PROPERTY})\b"
    r"|\b(assume|suppose)( that| the following.{0,40})?\W*$|^assumption\b"
)
_CHOICE = _words(
    r"\W*((now|next|first|then|so|we|can|may) \W*)*"
    r"(take|fix|consider|set|put|choose|pick|write|assuming|wlog|w\.l\.o\.g|case"
    r"|without loss of generality)\b"
    r"(\W+\w+){0,3}?[^\w$]*\$"
)
_CASE = _words(r"\b(cases?|if|when|for|assum\w+)\b")
_CONSEQUENCE = _words(
    r"\W*(so|hence|thus|therefore|then|this|that|it follows|and|i\.e\."
    r"|(rearrang|divid|simplify)ing)(?!\w)"
)
_REASON = _words(r"\W*(by|since|because|as|using|use|from|see|via|cf)\b|\s*[(\[]")

# Words that make the formula right after them a condition, or else a reason.
CONDITION_WORDS = ("if", "for", "when", "whenever", "where", "provided", "unless", "all", "every", "each")
REASON_WORDS = ("since", "because", "by", "using", "as", "from")


def equation_in(prose: str) -> str:
    match = _EQUATION.search(prose)
    return f'"{match[0]}" {_TO_SOLVE}' if match else ""


def concerns_an_equation(doubt: str) -> bool:
    return doubt.endswith(_TO_SOLVE)


def condition_in(prose: str) -> str:
    """Why the formulas in this sentence may not be claimed for all values; empty if nothing says so."""
    match = _CONDITION.search(prose)
    return carries(match[0]) if match else equation_in(prose)


def condition_in_note(note: str, *, before_maths: bool) -> str:
    """The same for a note beside a step, where fewer words are needed to state a condition."""
    stated = _BARE_CONDITION.search(note) or (before_maths and _CONDITION_BEFORE_MATHS.search(note))
    stated = stated or ((before_maths or re.match(r"\W*[b-z] ", note)) and _ONLY_A_PROPERTY.fullmatch(note))
    return carries(note.strip()) if stated else condition_in(note)


def condition_over(latex: str) -> str:
    """The same over a relation or in a tag: a formula, words, or the `d` of "in distribution"."""
    note = re.sub(r"\\(text|math)\w*|[{}]", "", latex).strip()
    is_formula = re.search(r"[<>=]|\\[lgn]eq?\b", note) and not is_reason(note)
    return (
        carries(note)
        if is_formula or note in ("d", "D", "law")
        else condition_in_note(note, before_maths="$" in note)
    )


def carries(condition: str) -> str:
    return f'it carries a condition in words ("{condition}")'


def denial_in(prose: str) -> str:
    match = _DENIAL.search(prose)
    return f'its sentence may not assert it ("{match[0]}")' if match else ""


def is_reason(note: str) -> bool:
    return bool(_REASON.match(note))


def announces_context(prose: str) -> bool:
    """As "Now assume $x > 0$" and "Assume that x is positive" do. A `$` stands for each formula."""
    return bool(_CONTEXT.search(prose))


def describes_a_name(prose: str) -> bool:
    """As "assume $x$ is positive" and "let $x$ be whole" do, but not "let $n$ grow"."""
    return bool(
        re.search(
            r"\b(assume|suppose|let)\b[^$]{0,40}\$.{0,40}\b(is|are|be|has|have)\b", prose, re.IGNORECASE
        )
    )


def makes_a_choice(prose: str) -> bool:
    """As "Take $x > 0$" and "Case 1: $x > 0$" do, with their first formula."""
    return bool(_CHOICE.match(prose))


def names_a_case(title: str) -> bool:
    return bool(_CASE.search(title))


def draws_a_consequence(prose: str) -> bool:
    return bool(_CONSEQUENCE.match(prose))
