"""Words that only talk about a derivation. A sentence with any other word may say something of its names."""

import re

_FUNCTION_WORDS = """a an the this that these those it its we us our you i let is are be been being was
    has have do does can will now next then first second third last finally also again too and but so
    hence thus therefore consequently of in into on to from by with for as at out up over here there which
    what how why above below before after afterwards both each one two three well more further following
    such all any some where assume suppose define since because than or whose just very their itself they
    them own claim proof solution answer theorem lemma corollary proposition remark note example exercise
    problem question part section step line equation inequality identity formula expression result side
    left right"""
_VERBS = """get give yield obtain find see show prove follow hold remain become read say write rewrite
    expand multiply divide add subtract differentiate integrate simplify rearrange collect combine
    complete factor substitute plug insert apply use compute calculate evaluate derive estimate bound
    split sum square take move turn unroll unfold telescope group regroup distribute start begin continue
    conclude recall observe notice consider check verify abbreviate denote call work need want lead arrive
    reduce express finish count compare look reach got gave shown written taken found equal come go put
    make made"""
_NOUNS = """term product quotient fraction root power logarithm log exponential derivative gradient slope
    curvature rule chain algebra calculation computation derivation definition form way number real
    function vector matrix norm length distance mean average variance covariance expectation moment loss
    cost objective error residual weight bias score margin update likelihood value constant variable
    random index letter single linearity triangle cauchy schwarz jensen taylor binomial expansion cross
    inside outside upper lower simple simpler direct directly simply easy easily clearly similarly respect
    order model new total whole summand increment difference argument coefficient numerator denominator
    exponent bracket quantity sequence series target output input feature prediction outcome sample datum
    data point parameter component entry coordinate quadratic overall soft hard"""
_WORDS = frozenset(f"{_FUNCTION_WORDS} {_VERBS} {_NOUNS}".split())
_ENDING = re.compile(r"(ing|ed|es|s|d|'s)$")


def _is_known(word: str) -> bool:
    stem = _ENDING.sub("", word)
    forms = (word, word[:-1], stem, stem + "e", stem[:-1], stem[:-1] + "y")
    return word in _WORDS or (stem != word and any(form in _WORDS for form in forms))


def is_small_talk(words: str) -> bool:
    return all(_is_known(word) for word in words.split() if word[0].isalpha())


def nouns_in(words: str) -> set[str]:
    """The words that could be nouns, in the singular."""
    function_words = _FUNCTION_WORDS.split()
    found = (word for word in words.split() if word.isalpha() and word not in function_words)
    return {re.sub(r"(ies|y|s)$", "", word) for word in found} - {"real", "number", "positive", "value"}
