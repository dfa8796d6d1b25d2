"""Words that have maths in them, as "L-smooth" and "a subgradient of f at x" do, joined into one word each.

The word keeps the numbers of its operands: "§ is § smooth" becomes "§ is smooth#0". It is then a phrase like
any other.
"""

import re
from dataclasses import replace

from proofs.reader.prose.cues import DENIALS
from proofs.reader.prose.phrases import OTHER_VALUES
from proofs.reader.prose.sentences import Maths, Sentence, items_in
from proofs.reader.prose.wordings import BEST, COMPOUNDS, DEVIATION, DRAWN, GOES_ON, SPREAD
from proofs.reader.resolve.letters import NOISES, is_capital
from proofs.reader.resolve.usage import letter_under
from proofs.reader.syntax.nodes import (
    DOTS,
    Big,
    Call,
    Derivative,
    Group,
    Listing,
    Name,
    Node,
    Number,
    Product,
    Relation,
    Script,
)

_REALS = Name(r"\mathbb{R}")
_SIZES = re.compile(
    r"§(\d+)(?= (?:[^§\s]+ ){0,5}matri(?:x|ces)\b)|(?<=\bis )§(\d+)(?= and\b| with\b| ,| \.|$)"
)


_ITS_BEST = re.compile(rf"\b(is|be|denotes?) {BEST}{GOES_ON}(?!\S)")
_IN_A_SPACE = re.compile(r"\b(vectors?|matri(?:x|ces)|points?) (?:in|of) §(\d+)")
_ON_A_SPACE = re.compile(
    r"\b(functions?|convex|concave|differentiable|continuous) "
    r"(?:(?:defined )?(?:on|over) §(\d+)|from §(\d+) to §(\d+))"
)
_UNIFORM = re.compile(rf"\buniform(?:ly)?{DRAWN}(?:on|over|in) (?:the interval )?§(\d+)")
_HAS_THE_UNIFORM_LAW = re.compile(r"\b(?:has|have|follows?) (?:an?|the) uniform distribution")
_SOME_CONSTANT = re.compile(
    r"\bthere (?:is|are|exists?) (?:an? |some )?(?:(?:constant|number)s? )"
    r"(§\d+(?: (?:,|and) §\d+)?) such that"
)
_FOR_SOME_CONSTANT = re.compile(r"\b(assume|suppose) that(?: ,)? for some (?:constant )?(§\d+)(?: ,)?(?= ¶)")
_FOR_SOME_BOUND = re.compile(r"(?<=\d) (?:, )?for some (?:constant )?§(\d+)")
_FREE_OF = re.compile(
    r"^((?:let|define|write|set) §\d+) (?:, |\( )"
    r"which (?:does not depend on|is free of|is constant in) §\d+( \))?"
)
_VARIES = re.compile(
    r"\b(as a function of|free of|independent of|constant in|constant with respect to|"
    r"(depend|depends|depending|involve|involving|contain|containing)( on)?) $"
)
CONDITIONED = re.compile(
    r"\b(given|condition(al|ally|ed|ing)? on|knowing)( the( \S+){1,2})? §"
    r"|\bcondition(ally|ed|al on|ing on)\b|\b(iid|independent|distributed) given (the|an?|its|their)\b"
    r"|\b(once|if|when) (\S+ ){1,6}(is|are) (known|observed|revealed|fixed)"
    r"|\bwithin (each|every|an?|one) "
)
_INDEPENDENT = re.compile(r"(?<!conditionally )(?<!linearly )\b(independent|iid)\b")
_VERB_OF_A_NAME = re.compile(r"§\d+ (be|is|denotes?) ")
_WITHOUT_A_VERB = re.compile(
    r"(?:(?<= and )|(?<= , ))§\d+(?= (?:an?|the|any) (?!same|other|following|above)| "
    r"(?:symmetric|orthogonal|diagonal|invertible|convex|(?:non ?)?negative|"
    r"positive(?: (?:semi ?)?definite)?)"
    r"(?: ,| and|$))"
)
_ADJECTIVES = {
    "symmetry": "symmetric",
    "convexity": "convex",
    "concavity": "concave",
    "orthogonality": "orthogonal",
    "invertibility": "invertible",
    "idempotence": "idempotent",
}
_BY_A_PROPERTY = re.compile(rf"\b(?:by|using) (?:the )?({'|'.join(_ADJECTIVES)}) of §(\d+)(?= ,| we| ¶|$)")
_BY_INDEPENDENCE = re.compile(
    r"\b(?:by|using|from) (?:the )?independence (?:of|between) (§\d+ and §\d+)(?= ,| we| ¶)"
)
_HAS_A_MOMENT = re.compile(
    rf"§(\d+) (?:has|have) (?=(?:mean|expectation|expected value|{SPREAD}|{DEVIATION}) §)"
)
_OF_A_LAW = re.compile(
    "(means?|variances?|deviation|bernoulli|normal|poisson|exponential|binomial)#|standardnormal"
)
_UNDER_AN_ASSUMPTION = re.compile(
    r"^(?:under|by) assumptions? (?:\[other\]|\d\S*)(?: (?:,|and) (?:\[other\]|\d\S*))*"
)


def cites_an_assumption(sentence: Sentence) -> bool:
    return bool(_UNDER_AN_ASSUMPTION.match(sentence.words))


def function_in(sentence: Sentence) -> Node | None:
    """The one that it declares, as in f : A → B."""
    relations = (maths.node for maths in sentence.maths if isinstance(maths.node, Relation))
    return next((r.sides[0] for r in relations if [sign.text for sign in r.signs] == [":", r"\to"]), None)


def with_compounds(sentence: Sentence, function: Node | None, *, is_an_assumption: bool) -> Sentence:
    """ "Its minimiser" is that of `function`. In an assumption, "there is a constant c" only names c."""
    maths = sentence.maths
    if not maths:
        return sentence
    text = before = sentence.numbered
    operands: list[Node] = []

    def glued(node: Node) -> str:
        operands.append(node)
        return f"#{len(operands) - 1}"

    def joined(match: re.Match[str], result: str) -> str:
        pieces = {name: maths[int(number)] for name, number in match.groupdict().items()}
        if not all(_is_an_operand(pieces[name], result) for name in re.findall(r"#([ABC])", result)):
            return match[0]
        if result.startswith("and ") and any(is_a_statistic(piece.node) for piece in pieces.values()):
            return match[0]
        bounds = [name for name in re.findall(r"#([ABC])", result) if isinstance(pieces[name].node, Relation)]
        words = re.sub(r"#([ABC])", lambda name: glued(_named_in(pieces[name[1]].node)), match.expand(result))
        words += "".join(f" , where {name}" for name in bounds)
        return re.sub(r"\b([ABC])\b", lambda name: f"§{match[name[1]]}", words)

    def sized(match: re.Match[str]) -> str:
        node = maths[int(match[1] or match[2])].node
        return f"sized{glued(node)}" if isinstance(node, Product) and node.signs == (r"\times",) else match[0]

    def spaced(match: re.Match[str]) -> str:
        node = maths[int(match[2])].node
        if not isinstance(node, Script) or node.base != _REALS or node.below or not node.above:
            return match[0]
        is_of_matrices = r"\times" in getattr(node.above, "signs", ())
        return f"sized{glued(node.above)} matrix" if is_of_matrices else f"long{glued(node.above)} vector"

    def uniform(match: re.Match[str]) -> str:
        node = maths[int(match[1])].node
        ends: tuple[Node, ...] = (
            getattr(node.inner, "items", ()) if isinstance(node, Group) and node.brackets != "{}" else ()
        )
        return f"uniform{glued(ends[0])}{glued(ends[1])}" if len(ends) == 2 else match[0]

    def everywhere(match: re.Match[str]) -> str:
        space, *values = (maths[int(number)].node for number in match.groups()[1:] if number)
        is_whole = space == _REALS or (
            isinstance(space, Script) and replace(space, above=None) == Script(_REALS)
        )
        return f"{match[1]} takes{glued(space)}" if is_whole and values in ([], [_REALS]) else match[0]

    def named(match: re.Match[str]) -> str:
        return (
            f" , and assume that §{match[1]}" if _bounds_a_constant(maths[int(match[1])].node) else match[0]
        )

    def of_chance(match: re.Match[str]) -> str:
        """Small letters that "have a mean" may be data."""
        node = maths[int(match[1])].node
        letter = letter_under(node.items[0] if isinstance(node, Listing) else node) or ""
        return f"§{match[1]} with " if is_capital(letter) or letter in NOISES else match[0]

    def recalled(match: re.Match[str]) -> str:
        """The symmetry of an X may be that of its law."""
        letter = letter_under(maths[int(match[2])].node) or ""
        is_of_a_matrix = is_capital(letter) and letter not in "XYZ"
        is_plain = is_of_a_matrix or match[1] in ("convexity", "concavity")
        return f"since §{match[2]} is {_ADJECTIVES[match[1]]}" if is_plain else match[0]

    if not DENIALS.search(sentence.words):  # what follows a "since" is asserted
        text = _BY_INDEPENDENCE.sub(r"since \1 are independent", _BY_A_PROPERTY.sub(recalled, text))
    text = _HAS_A_MOMENT.sub(of_chance, _with_its_verbs(text))
    text = _FREE_OF.sub(r"\1", _FOR_SOME_BOUND.sub(named, text) if is_an_assumption else text)
    text = _ON_A_SPACE.sub(everywhere, _IN_A_SPACE.sub(spaced, _SIZES.sub(sized, text)))
    text = _HAS_THE_UNIFORM_LAW.sub("is uniform", text)
    has_other_values = bool(OTHER_VALUES.search(sentence.words))
    is_conditional = bool(CONDITIONED.search(sentence.words))
    text = text if has_other_values or is_conditional else _UNIFORM.sub(uniform, text)
    text = _SOME_CONSTANT.sub(r"we fix \1 , and assume that", text) if is_an_assumption else text
    text = _FOR_SOME_CONSTANT.sub(r"\1 \2 , and assume that", text)
    text = _UNDER_AN_ASSUMPTION.sub("so", text)
    text = _INDEPENDENT.sub("conditionally independent", text) if is_conditional else text
    for pattern, result in COMPOUNDS:
        is_a_law = _OF_A_LAW.search(result)
        if is_a_law and (is_conditional or (has_other_values and not result.startswith("and "))):
            continue
        text = pattern.sub(lambda match, result=result: joined(match, result), text)  # type: ignore[misc]
    if function is not None:
        text = _ITS_BEST.sub(lambda match: f"{match[1]} minimiser{glued(function)}", text)
    if text == before:
        return sentence
    return replace(sentence, items=_of_gradients(items_in(text, maths)), operands=operands)


def _with_its_verbs(text: str) -> str:
    """ "Let A be a matrix and u a vector" leaves out its second "be"."""

    def said_again(match: re.Match[str]) -> str:
        verbs = _VERB_OF_A_NAME.findall(text[: match.start()].rpartition("¶")[2])
        return f"{match[0]} {verbs[-1]}" if verbs else match[0]

    return _WITHOUT_A_VERB.sub(said_again, text)


def is_a_statistic(node: Node) -> bool:
    """As m = (1/n) ∑ xᵢ is. Such a "mean" or "covariance" is one of the data, and no moment."""
    is_an_equation = isinstance(node, Relation) and [sign.text for sign in node.signs] == ["="]
    return is_an_equation and any(isinstance(part, Big) and part.name == "sum" for part in node.walk())


def _bounds_a_constant(node: Node) -> bool:
    """As γ > 0 and L ≥ 0 do. "For some x > 0" may speak of an x that is in use."""
    if (
        not isinstance(node, Relation)
        or node.sides[1:] != (Number("0"),)
        or not isinstance(node.sides[0], Name)
    ):
        return False
    return node.signs[0].text in (">", r"\ge") and node.sides[0].text not in [*"ijkmnstuvwxyz"]


def _named_in(node: Node) -> Node:
    """The L of "L > 0", and the list in "a_1 ≥ ... ≥ a_n > 0"."""
    if isinstance(node, Relation) and DOTS in node.sides[:-1]:
        return Listing(node.sides[: node.sides.index(DOTS) + 2])
    return node.sides[len(node.sides) == 3] if isinstance(node, Relation) else node


def _is_an_operand(maths: Maths, result: str) -> bool:
    node = _named_in(maths.node)
    if maths.is_displayed or isinstance(node, Relation | Derivative):
        return False
    return not (isinstance(node, Call) and "minimiser" not in result) and (
        "s#" in result or not isinstance(node, Listing)
    )


def _of_gradients(items: list[str | Maths]) -> list[str | Maths]:
    """ "∇f is L-Lipschitz" says that f is L-smooth."""
    for position, item in enumerate(items[:-2]):
        node, word = getattr(item, "node", None), items[position + 2]
        is_a_gradient = isinstance(node, Derivative) and not node.variables and isinstance(node.body, Name)
        if (
            isinstance(item, Maths)
            and is_a_gradient
            and isinstance(word, str)
            and word.startswith("lipschitz#")
        ):
            items[position] = replace(item, node=getattr(node, "body", item.node))
            items[position + 2] = word.replace("lipschitz", "smooth")
    return items


def varying_in(sentence: Sentence) -> tuple[Node, ...]:
    """The θ of "as a function of θ" and of "terms that do not depend on θ"."""
    gaps = sentence.words.split("§")
    return tuple(
        maths.node
        for maths, before in zip(sentence.maths, gaps, strict=False)
        if _VARIES.search(before) and not maths.is_displayed and not isinstance(maths.node, Relation)
    )
