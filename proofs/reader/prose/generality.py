"""Words with which a text takes up a letter in another sense than the one that it gave it before."""

import re

from proofs.reader.prose.cues import any_of

_NO_ADJECTIVE = "of|in|on|at|to|from|than|by|with|for|is|are|be|that|which|the|we|when|if|where|as|since"
_QUALITIES = rf"(?P<noun>( (?!(?:{_NO_ADJECTIVE})\b)[a-z']+){{0,6}})$"
_KINDS = (
    "convex|concave|smooth|differentiable|continuous|lipschitz|linear|odd|even|bounded|symmetric|invertible|"
    "orthogonal|definite|integrable|monotone|increasing|decreasing"
)
_ANY = "any|arbitrary|whichever|whatever"
_MEANS = "is|be|denotes?|stands? for|represents?"

# These are matched against the words just before the name.
ANY_ONE = re.compile(
    rf"\b({_ANY}|(?<!in )general|generic|no matter which|favou?rite|unspecified){_QUALITIES}"
)
# After these, "a rate η" is the rate that was given.
_NOT_IN_USE = "".join(
    rf"(?<!\b{word} )" for word in ("is", "as", "get", "gives", "the", "with", "using", "draw")
)
_NO_VERB_LAST = r"(?!.* (\S+[^isu]s|and)$)"  # as in "a small step lowers f"
SOME_ONE = re.compile(rf"\b(({_NOT_IN_USE}an?|every|each|some){_NO_VERB_LAST}|{_NOT_IN_USE}two){_QUALITIES}")
FOR_A_KIND = re.compile(rf"\b(for|concerns?|considers?) (\S+ ){{0,5}}({_KINDS})( \S+)?$")
OF_ANOTHER = re.compile(r"\b(its|their|his|her)( [a-z]+){0,3}$")
DRAWS_AGAIN = re.compile(r"\b(second|next|another|now)\b.*\b(draw|sample)$")
CHRISTENS = re.compile(r"\bdenot(?:e|ing) (?P<noun>(\S+ ){1,5})by$")

# These, against the words just after it.
IS_LEFT_OPEN = re.compile(
    rf"(now )?(({_MEANS}) (now )?({_ANY})\b|"
    r"need not be|(is|be) (\S+ ){0,7}(unspecified|arbitrary)|is (tuned|learned|learnt)|"
    r"of such an? |in this \S+ class)"
)
HAS_ALTERNATIVES = re.compile(
    r"(can|may|could|might) (\S+ )?be (any|(?!positive|negative|zero|large|small)\S+ (,|or) )"
)
IS_OF_A_KIND = re.compile(rf"is (\S+ ){{0,2}}({_KINDS})\b")
IS_CHRISTENED = re.compile(
    rf"(?:now )?(?:(?:{_MEANS}) (?:now )?the|denotes? an?|(?:counts|collects|for) the)"
    rf"(?P<noun>( (?!(?:{_NO_ADJECTIVE})\b)[a-z']+){{1,4}})"
)

# These, against the whole sentence.
KNOWS_LESS = any_of(
    r"""more generally | (ask|assume|require|need|know|suppose|keep)s? only |
    only (ask|assume|require|know)s? | all (that )?we (know|assume|ask|need to know) | know nothing |
    no (\S+ )?assumptions? | (not|\S+n't) (care|matter) (which|what) |
    unrelated"""
)
# Beside these, a name that stands by itself is likely to be of something else than before.
TURNS_AWAY = any_of(
    r"""(?<!even )though | unlike | (by|in) contrast | would rather | today | these days | nowadays |
    turning | relax | (we|now) drop(?! the| terms?| constants?| all) | nothing like | so much for | beware |
    keep (writing|calling) | also (written|denoted) | (again|also|still) (call|denote|write) | whichever |
    call it | given such an?"""
)
LEAVES_THE_EXAMPLE = any_of(
    r"""(moving|move) on to | (turning|(we|now) turn) to | (extends?|generali[sz]es?)( \S+){0,5} to |
    (whole|full) range of | as a class | (the|a) (more )?general (case|setting)"""
)
REFERS_BACK = any_of(
    r"""(this|these|our|that same|the same)(?! section| chapter| week| time| lecture| course| larger| ,|$) |
    above | as (in|before) | (consider|take|use|with) again | recall | defined | previous(ly)? | earlier"""
)
NAMES_ONE_THING = any_of(
    r"""normal(ly)? | gaussian | bernoulli | binomial | poisson | uniform(ly)? | exponential | gamma | beta |
    geometric | dirichlet | sigmoid | logistic | softmax | softplus | relu"""
)
FROM_HERE_ON = any_of("in this (section|chapter|lecture|part) | from (now|here) on | in what follows | today")
UNRESTRICTED = any_of("unrestricted")
WIDENS_A_SECTION = any_of("general | arbitrary | beyond | (for|to|with) (other|any)")
FOR_GOOD = any_of("throughout | always | henceforth | from now on | in what follows | notation")
OF_A_PART = any_of(r"entr(y|ies) | components? | coordinates? | elements? | rows? | columns? | features?")
