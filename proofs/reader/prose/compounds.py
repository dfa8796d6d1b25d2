"""Words that have maths in them, as "L-smooth" and "a subgradient of f at x" do, joined into one word each.

The word keeps the numbers of its operands: "§ is § smooth" becomes "§ is smooth#0". It is then a phrase like
any other.
"""

import re
from dataclasses import replace

from proofs.reader.prose.phrases import OTHER_VALUES
from proofs.reader.prose.sentences import Maths, Sentence
from proofs.reader.syntax.nodes import (
    Big,
    Call,
    Derivative,
    Group,
    Listing,
    Mark,
    Name,
    Node,
    Number,
    Product,
    Relation,
    Script,
)

_REALS, _DOTS = Name(r"\mathbb{R}"), Mark(r"\dots")
_CONSTANT = r"with (?:(?:an? |the )?(?:\S+ ){0,2}(?:constant|parameter|modulus) )"
_LIPSCHITZ = r"lipschitz(?: continuous)?"
_BEST = r"(?:(?:an?|the|its) )?(?:(?:unique|global) )*(?:minimi[sz]er|minimum point|optimum)"
_GOES_ON = r"(?! (?:over|on|in|of|subject|among|under)\b)"
_ITS = r"(?:(?:its|the|an?|whose) )?"
_ENTRIES = r"(?:the |its |positive |diagonal |non ?zero )*(?:entries|elements|eigenvalues|singular values)"
_ON_IT = r"(?: on (?:its|the) diagonal)?"
_FINITE = r"(?:(?:an? |common |finite |the same )*)"
_HAVING = rf"(?:, )?(?:each )?(?:with|having|of) {_FINITE}"
_DRAWN = r" (?:distributed |(?:random )?variables? )?"
_SPREAD = r"(?:variance|covariance(?: matrix)?)"
_MEANING = r"(?: ,)?(?: \()? (?:meaning|that is|in the sense|so|equivalently)(?: that| ,)?"

# In a pattern, A to C stand for maths. In its replacement they put that back, and #A makes it an operand.
_ROWS = [
    (r"A , (with|where) B , ((?:is|has|are|be) [^§¶,.]*[^§¶,. ])", r"A \4 , \2 B"),
    (r"(?<=be a )(?:probability )?distribution(?= with positive entries)", "probability vector"),
    (r"(?:any|every|each) (?:two|pair) of (.*?) (?:are|is) independent", r"\1 are pairwise independent"),
    (r"(is|are) (?:assumed|taken|supposed|known) to be", r"\1"),
    (
        r"(?:, )?(?:whose|with|and its) (?:entries|elements) (?:are |in |equal to )?0 (?:or|and) 1",
        ", zeroone",
    ),
    (
        r"(?:, )?(?:with|whose) (?:entries are )?((?:non ?)?(?:positive|negative))(?: entries)(?! §)",
        r"and \1",
    ),
    (r"(is|be) (?:any|an?|some|an arbitrary|a fixed) (?:point|element|member) (?:of|in) A", r"\1 member#A"),
    (r"(?:starts? at|(?:is )?initiali[sz]ed (?:at|with|to|as)) ¶ A", "is defined as ¶ A"),
    (r"(?:so that )?(?:each|the) rows? of A (?:sums?|adds? up) to (?:one|1)", "where A is rowstochastic"),
    (r"A of the same (?:shape|size)(?! as)", "A"),
    (r"(?:, )?(?:whose|with) (?:entries|components) are (non ?negative|positive)", r"and \1"),
    (
        r"(?:(?:, )?(?:and|that|which|whose entries) (?:sums?|adds?)|(?:, )?summing|(?:, )?adding)"
        r"(?: up)? to (?:one|1)",
        "and sumstoone",
    ),
    (
        rf"(?:normal(?:ly)?|gaussian){_DRAWN}{_HAVING}(?:mean|expectation) A(?: ,)? and {_FINITE}variance B",
        "normal#A#B",
    ),
    (r"standard (?:normal|gaussian)(?= (?:random )?variables?\b| \.| ,| and\b|$)", "standardnormal"),
    (rf"poisson{_DRAWN}{_HAVING}(?:mean|rate|parameter) A", "poisson#A"),
    (rf"exponential(?:ly)?{_DRAWN}{_HAVING}rate(?: parameter)? A", "exponential#A"),
    (rf"exponential (?:random )?variable B {_HAVING}rate(?: parameter)? A", "exponential#A variable B"),
    (
        rf"binomial{_DRAWN}{_HAVING}(?:parameters )?A (?:trials )?and (?:success probability )?B",
        "binomial#A#B",
    ),
    (
        rf"bernoulli{_DRAWN}(?:(?:, )?equal to (?:one|1) )?{_HAVING}(?:the )?"
        r"(?:success |keep )?(?:probability|parameter|mean) A",
        "bernoulli#A",
    ),
    (
        r"one hot(?: encoded)?(?: (?:label|target|encoding)s?| (vectors?))?(?= §| \.| ,|$)",
        "zeroone sumstoone vector",
    ),
    (r"forms? (an? (?:first order )?markov chain)", r"is \1"),
    (r"probability (vectors?)", r"nonnegative sumstoone \1"),
    (
        rf"{_HAVING}(?:mean|expectation|expected value) A(?: ,)? and {_FINITE}{_SPREAD} B",
        "and mean#A and variance#B",
    ),
    (rf"{_HAVING}(?:mean|expectation|expected value) A", "and mean#A"),
    (rf"(?:{_HAVING}|(?<=mean )and |(?<=zero )and ){_SPREAD} A", "and variance#A"),
    (r"(?:, )?(?:each )?with finite (?:\S+ )?(?:mean|variances?|moments?)(?! §)", "and finitemoments"),
    (r"conditionally independent(?: of each other)? given (?:the (?:\S+ ){1,2})?A", "independentgiven#A"),
    (r"(vectors?) of (?:length|dimension|size) A", r"long#A \1"),
    (rf"{_MEANING} {_ITS}gradient is A {_LIPSCHITZ}(?: \))?(?= \.|$| ,)", " and smooth#A"),
    (rf"(?:, )?(?:and |with |and has |and that )?{_ITS}gradient is A {_LIPSCHITZ}", "and smooth#A"),
    (rf"(?:, )?(?:with|and has) (?:an? )?A {_LIPSCHITZ} gradients?", "and smooth#A"),
    (rf"(?:has|have) (?:an? )?A {_LIPSCHITZ} gradients?", "is smooth#A"),
    (r"A (?:lipschitz |strongly )?smooth", "smooth#A"),
    (rf"smooth {_CONSTANT}A", "smooth#A"),
    (r"A strongly convex", "stronglyconvex#A"),
    (rf"strongly convex {_CONSTANT}A", "stronglyconvex#A"),
    (rf"A {_LIPSCHITZ}(?! gradient| hessian)", "lipschitz#A"),
    (rf"{_LIPSCHITZ} {_CONSTANT}A", "lipschitz#A"),
    (rf"(?:, )?(?:with|and has|and having) {_BEST} (?:at )?A{_GOES_ON}", "and minimised#A"),
    (rf"(?:, )?(?:with|and has) {_BEST} A and (?:minimum|optimal) value B", "and minimised#A and bounded#B"),
    (r"(?:, )?(?:with|and has) (?:the )?(?:minimum|optimal|least) value A(?! at| over| on)", "and bounded#A"),
    (rf"(is|be|denotes?) {_BEST} of A{_GOES_ON}", r"\1 minimiser#A"),
    (rf"minimi[sz]es A{_GOES_ON}", "is minimiser#A"),
    (r"(?:, )?(?:and )?(?:is )?bounded (?:from )?below by A", "and boundedbelow#A"),
    (rf"diagonal(?: matrix)? (?:with|of|containing|holding) {_ENTRIES} A{_ON_IT}", "diagonals#A matrix"),
    (r"(?:, )?with positive (?:entries|components) A", ", and A are positive"),
    (r"subgradient A of B at C", "subgradient#B#C A"),
    (r"subgradient of A at B", "subgradient#A#B"),
    (r"eigenvector A of B (?:,\s)?(?:with|for|corresponding to) (?:the )?eigenvalue C", "eigenvector#B#C A"),
    (r"unit eigenvector (?:with|for) (?:the )?eigenvalue", "unit vector , with eigenvalue"),
    (r"eigenvector of A (?:,\s)?(?:with|for|corresponding to) (?:the )?eigenvalue B", "eigenvector#A#B"),
    (r"has orthonormal (column|row)s", r"is orthonormal\1s"),
    (r"(?:both |each )?have orthonormal (column|row)s", r"are orthonormal\1s"),
    (r"(?:, )?with orthonormal (column|row)s", r"and orthonormal\1s"),
    (
        r"(?:has|have|is of) (?:full (column|row) rank|linearly independent (column|row)s)",
        r"is independent\1\2s",
    ),
    (
        r"(?:, )?(?:with|of) (?:full (column|row) rank|linearly independent (column|row)s)",
        r"and independent\1\2s",
    ),
    (r"(?:the )?(?:§\d+ th )?(row|column)s? of A (?:are|is|be) B", r"A is \1s#B"),
    (
        r"(?:, )?(?:whose (?:§\d+ th )?(row|column)s? (?:are|is)|with (?:§\d+ th )?(row|column)s?) A",
        r"and \1\2s#A",
    ),
    (r"has (row|column)s A", r"is \1s#A"),
    (r"(is|be|denotes?) the (?:§\d+ th )?(row|column)s? of A", r"\1 \2of#A"),
    (
        r"(?:, )?(?:applied|acting|which acts|that acts) (?:element|entry|component|coordinate) ?wise",
        "and entrywise",
    ),
]
_COMPOUNDS = [
    (
        re.compile(
            r"(?<!\S)" * (not words.startswith("(?: ,)"))
            + re.sub(r"\b([ABC])\b", r"§(?P<\1>\\d+)", words)
            + r"(?!\S)"
        ),
        result,
    )
    for words, result in _ROWS
]
_SIZES = re.compile(
    r"§(\d+)(?= (?:[^§\s]+ ){0,5}matri(?:x|ces)\b)|(?<=\bis )§(\d+)(?= and\b| with\b| ,| \.|$)"
)


_ITS_BEST = re.compile(rf"\b(is|be|denotes?) {_BEST}{_GOES_ON}(?!\S)")
_IN_A_SPACE = re.compile(r"\b(vectors?|matri(?:x|ces)|points?) (?:in|of) §(\d+)")
_ON_A_SPACE = re.compile(
    r"\b(functions?|convex|concave|differentiable|continuous) "
    r"(?:(?:defined )?(?:on|over) §(\d+)|from §(\d+) to §(\d+))"
)
_UNIFORM = re.compile(rf"\buniform(?:ly)?{_DRAWN}(?:on|over|in) (?:the interval )?§(\d+)")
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
GIVEN_A_NAME = re.compile(r"\b(given|condition(al|ally|ed)? on)( the( \S+){1,2})? §")
_INDEPENDENT = re.compile(r"(?<!conditionally )(?<!linearly )\b(independent|iid)\b")
_OF_A_LAW = re.compile("(mean|variance|bernoulli|normal|poisson|exponential|binomial)#|standardnormal")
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
    maths, numbers = sentence.maths, iter(range(len(sentence.items)))
    text = before = " ".join(
        item if isinstance(item, str) else f"§{next(numbers)}" for item in sentence.items
    )
    if not maths:
        return sentence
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

    text = _FREE_OF.sub(r"\1", _FOR_SOME_BOUND.sub(named, text) if is_an_assumption else text)
    text = _ON_A_SPACE.sub(everywhere, _IN_A_SPACE.sub(spaced, _SIZES.sub(sized, text)))
    has_other_values = bool(OTHER_VALUES.search(sentence.words))
    text = text if has_other_values or GIVEN_A_NAME.search(sentence.words) else _UNIFORM.sub(uniform, text)
    text = _SOME_CONSTANT.sub(r"we fix \1 , and assume that", text) if is_an_assumption else text
    text = _FOR_SOME_CONSTANT.sub(r"\1 \2 , and assume that", text)
    text = _UNDER_AN_ASSUMPTION.sub("so", text)
    is_conditional = bool(GIVEN_A_NAME.search(sentence.words))
    text = _INDEPENDENT.sub("conditionally independent", text) if is_conditional else text
    for pattern, result in _COMPOUNDS:
        is_a_law = _OF_A_LAW.search(result)
        if is_a_law and (is_conditional or (has_other_values and not result.startswith("and "))):
            continue
        text = pattern.sub(lambda match, result=result: joined(match, result), text)  # type: ignore[misc]
    if function is not None:
        text = _ITS_BEST.sub(lambda match: f"{match[1]} minimiser{glued(function)}", text)
    if text == before:
        return sentence
    items: list[str | Maths] = [maths[int(word[1:])] if word[0] == "§" else word for word in text.split()]
    return replace(sentence, items=_of_gradients(items), operands=operands)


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
    if isinstance(node, Relation) and _DOTS in node.sides[:-1]:
        return Listing(node.sides[: node.sides.index(_DOTS) + 2])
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
