"""The wordings that `compounds` rewrites, each into the few words that the table of phrases knows."""

import re

_CONSTANT = r"with (?:(?:an? |the )?(?:\S+ ){0,2}(?:constant|parameter|modulus) )"
_LIPSCHITZ = r"lipschitz(?: continuous)?"
BEST = r"(?:(?:an?|the|its) )?(?:(?:unique|global) )*(?:minimi[sz]er|minimum point|optimum)"
GOES_ON = r"(?! (?:over|on|in|of|subject|among|under)\b)"
_ITS = r"(?:(?:its|the|an?|whose) )?"
_ENTRIES = r"(?:the |its |positive |diagonal |non ?zero )*(?:entries|elements|eigenvalues|singular values)"
_ON_IT = r"(?: on (?:its|the) diagonal)?"
_FINITE = r"(?:(?:an? |common |finite |the same )*)"
_HAVING = rf"(?:, )?(?:each )?(?:with|having|of) {_FINITE}"
DRAWN = r" (?:distributed |(?:random )?variables? )?"
SPREAD = r"(?:variance|covariance(?: matrix)?)"
_ENDS = r"(?=$| ,| and| ¶| we| then)"
_LAW = "((?:standard )?(?:normal|gaussian)|bernoulli|binomial|poisson|exponential)"
DEVIATION = r"(?:standard deviation|sd)"
_MEANING = r"(?: ,)?(?: \()? (?:meaning|that is|in the sense|so|equivalently)(?: that| ,)?"

# In a pattern, A to C stand for maths. In its replacement they put that back, and #A makes it an operand.
_ROWS = [
    (r"A , (with|where) B , ((?:is|has|are|be) [^§¶,.]*[^§¶,. ])", r"A \4 , \2 B"),
    (r"(?<=be a )(?:probability )?distribution(?= with positive entries)", "probability vector"),
    (r"(?:any|every|each) (?:two|pair) of (.*?) (?:are|is) independent", r"\1 are pairwise independent"),
    (r"(independent|uncorrelated) (?:of|from|with) (?:each other|one another)", r"\1"),
    (r"(vectors?) of (?:unit (?:norm|length)|norm (?:one|1))", r"unit \1"),
    (rf"A (?:be|is|are|lies?) on the unit sphere{_ENDS}", "A is unit norm"),
    (rf"A (?:be|is|are|lies?) in the unit ball{_ENDS}", "A is withinunitball"),
    (rf"(?:is|are|be|lies?) between A and B{_ENDS}", "is between#A#B"),
    (rf"A and B commute{_ENDS}", "A and B are commuting"),
    (
        r"A (is|be) an eigenvalue of B (?:, )?with (?:corresponding |associated )?eigenvector C",
        r"C \2 eigenvector#B#A",
    ),
    (r"an? (?:sequence|collection|set|family) of (independent|iid)", r"\1"),
    (r"A , (?:for )?B , ((?:be|are) (?:independent|iid)[^§¶,.]*?)(?=$| ,)", r"A \3 , for B"),
    (rf"(?:has|have|follows?) (?:an?|the) {_LAW} distribution(?! §)", r"is \1 distributed"),
    (rf"(?<=variable )(?:following|having|with) (?:an?|the) {_LAW} distribution(?! §)", r"\1 distributed"),
    (r"A s (?=are |be )(are|be)", r"A \2"),
    (
        # A random sample from a population may be drawn without replacement.
        r"(?:(?:an )?iid|a random(?!.*population)) (?:samples?|draws|observations) "
        r"(?:drawn )?from (?:an?|some) "
        r"(normal |gaussian |poisson |bernoulli )?(?:distribution|population) (with|having)(?!.*replacement)",
        r"iid \1\2",
    ),
    (r"(?:the )?cente?red (?:data|points|data points) A", "sumstozero A"),
    (r"(data|points) A (are|is) (?:mean )?cente?red(?= \.|$| ,)", r"\1 A \3 sumstozero"),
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
    (rf"A (?:sums?|adds? up) to (?:one|1){_ENDS}", "A is sumstoone"),
    (r"A of (mean zero|zero mean)", r"A with \2"),
    (r"A of the same (?:shape|size)(?! as)", "A"),
    (r"(?:, )?(?:whose|with) (?:entries|components) are (non ?negative|positive)", r"and \1"),
    (
        r"(?:(?:, )?(?:and|that|which|whose entries) (?:sums?|adds?)|(?:, )?summing|(?:, )?adding)"
        r"(?: up)? to (?:one|1)",
        "and sumstoone",
    ),
    (
        rf"(?:normal(?:ly)?|gaussian){DRAWN}{_HAVING}(?:mean|expectation) A(?: ,)? and {_FINITE}variance B",
        "normal#A#B",
    ),
    (
        r"standard (?:normal|gaussian)(?= (?:random )?variables?\b| distributed| \.| ,| and\b|$)",
        "standardnormal",
    ),
    (rf"poisson{DRAWN}{_HAVING}(?:mean|rate|parameter) A", "poisson#A"),
    (rf"exponential(?:ly)?{DRAWN}{_HAVING}rate(?: parameter)? A", "exponential#A"),
    (rf"exponential (?:random )?variable B {_HAVING}rate(?: parameter)? A", "exponential#A variable B"),
    (
        rf"binomial{DRAWN}{_HAVING}(?:parameters )?A (?:trials )?and (?:success probability )?B",
        "binomial#A#B",
    ),
    (
        rf"bernoulli{DRAWN}(?:(?:, )?equal to (?:one|1) )?{_HAVING}(?:the )?"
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
        rf"{_HAVING}(?:mean|expectation|expected value) A(?: ,)? and {_FINITE}{SPREAD} B",
        "and mean#A and variance#B",
    ),
    (
        rf"{_HAVING}(?:mean|expectation|expected value) A(?: ,)? and {DEVIATION} B",
        "and mean#A and deviation#B",
    ),
    (rf"{_HAVING}(?:means|expectations) A and B(?: ,)?(?: respectively)?", "and means#A#B"),
    (
        rf"(?:{_HAVING}|(?<=#\d )and )(?:positive definite )?(?:(?:co)?variances|covariance matrices) A and B"
        r"(?: ,)?(?: respectively)?",
        "and variances#A#B",
    ),
    (rf"{_HAVING}(?:mean|expectation|expected value) A", "and mean#A"),
    (rf"(?:{_HAVING}|(?<=mean )and |(?<=zero )and ){DEVIATION} A", "and deviation#A"),
    (rf"(?:{_HAVING}|(?<=mean )and |(?<=zero )and ){SPREAD} A", "and variance#A"),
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
    (rf"(?:, )?(?:with|and has|and having) {BEST} (?:at )?A{GOES_ON}", "and minimised#A"),
    (rf"(?:, )?(?:with|and has) {BEST} A and (?:minimum|optimal) value B", "and minimised#A and bounded#B"),
    (r"(?:, )?(?:with|and has) (?:the )?(?:minimum|optimal|least) value A(?! at| over| on)", "and bounded#A"),
    (rf"(is|be|denotes?) {BEST} of A{GOES_ON}", r"\1 minimiser#A"),
    (rf"minimi[sz]es A{GOES_ON}", "is minimiser#A"),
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
COMPOUNDS = [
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
