"""Words with which a text turns away from what it assumed: to another case, or to all values."""

import re

from proofs.reader.prose.cues import any_of

OTHERWISE = any_of(
    "otherwise | else | conversely | (other|opposite|remaining|second) (case|sign|branch) | if not | "
    "off (the )?diagonal"
)
ALL_CASES = any_of(
    r"(both|either|all|any|each|every) cases? | contradict\S* | absurd | in general | generally"
)
WITHDRAWS = any_of(
    r"""no longer(?! than) | disregard | retract\S* | no such | needs? no |
    (drop|remov|relax|lift|forget|abandon|discard|without|ignor)\S*( \S+){0,3}
    (assumptions?|restrictions?|conditions?|constraints?|hypothesis|requirements?|assuming) |
    not necessarily | need not | (not|don't) (assume|require) |
    (assumption|condition|hypothesis)( \S+)? (fails|breaks|is (violated|false)) | extends? to |
    whole real line | any sign | either sign | unrestricted | unconstrained | regardless"""
)
CHANGES = any_of("now | instead | this time | new | another | different | next")
FROM_NOW_ON = any_of("from (now|here)( on)? | henceforth | instead | this time")
_OF_THE_TEXT = "notes?|section|proof|chapter|paper|post|lecture|terms|problem|question|exercise"
# After these, what was assumed or defined may be of other things than the same letters now stand for.
REPLACES = any_of(
    rf"""scratch that | never mind | (we|i) (won't|will not|don't|do not)(?= *$) | (don't|do not) need |
    (un)?swap\S* | exchang\S+ the \S+ names | renam\S+ | relabel\S* | reus\S+ | recycl\S+ | overwrit\S+ |
    overload\S* | reassign\S* | (same|its|their|new) (\S+ )?(names?|letters?|symbols?) |
    still (write|call|denote) | abus\S+ | in place | fresh | afresh | anew | start(ing)? over |
    unrelated | switch\S* | back (in|to) | restor\S+ | throw \S+ away | (could|can|may) be anything |
    (is|are) (now )?arbitrary | after which | elsewhere | away from the | nowhere else |
    (rest|remainder) of the (?!{_OF_THE_TEXT})\S+ |
    (double|halve|negate|flip|shrink|rescale|perturb|increment|reset|change|modify) (it|them|both|the sign)"""
)
MAY_REPLACE = any_of(
    r"""from (now|here) | henceforth | instead | this time | today | new | different | another |
    chang\S+ | modif\S+ | perturb\S* | noise | variant | version | generali[sz]\S+ | now (that|§|it|they)"""
)
DISOWNS = any_of(
    r"""nope | oops | wrong | incorrect | false(?! positive| negative| alarm| discover) | errat\S+ | typo |
    misprint |
    (been|was|now) (fixed|corrected)"""
)
WHATEVER = any_of(
    "whatever | whichever | no matter | arbitrary | regardless | (both|either|all) cases? | either way"
)
FOR_ALL_THINGS = re.compile(r"\bfor (all|any|every|each|arbitrary)( [a-z]+){1,3}( [,:])? §")
CONTRASTS = any_of(
    r"""other hand | remaining | alternative(ly)? | opposite | revers\S+ | contrast | converse\S* |
    similar | analogous | generic | general | instead | otherwise |
    (the |an|for )other (?!side|term|factor|word)\S+ | rest | outside | beyond |
    (second|next|last|third|later) (half|case|part|regime|setting|scenario|phase|stage) | allow\S* |
    enough of | now | complement\S* | violat\S+ | settles | but | however | whereas | unlike | not |
    no longer(?! than) | past"""
)
_ALL = "any|all|every|each|arbitrary|whatever|whichever|entire|whole|general|generic"
WIDENS = any_of(
    rf"""{_ALL} | no matter | regardless | irrespective | everywhere | anywhere | identically |
    however \S+ § | there is no | holds whenever | whenever § is | anything |
    (positive|negative|large|small) or (positive|negative|large|small) | (not|nothing) special |
    rang(es|ing) over"""
)
WIDENED = re.compile(rf"\b(?:{_ALL}|no matter|regardless of|irrespective of)((?: [a-z]+){{1,4}})")
FOR_ALL_NUMBERS = any_of(
    f"""({_ALL}) (two |pairs? of )?(real |positive |negative |square
    )?(reals?|numbers?|vectors?|matri(x|ces)|integers?)(?! §) |
    (on|over) all of §"""
)
ANY_ARRAYS = re.compile(rf"\b({_ALL}) (two |square |§ |sized\S+ )+(matri(x|ces)|vectors?)\b")
CONTINUOUS = any_of("continuous | real | fractional | non ?integer")
# A remark of this kind widens the step before it.
HOLDS_MORE_WIDELY = re.compile(
    rf"\b((can|may|could) be|holds?|valid|true|applies|works)\b.*\b({_ALL}|even|too)\b"
    r"|\bnot (needed|necessary|used)\b"
)


FOR_A_WHILE = any_of(
    """only | for (the|a) moment | temporarily | momentarily | just to | for illustration | agree |
    convention"""
)
# As "Noisy setting." and "Step 2: the tails." are.
LABEL = re.compile(r"(step|case|part|q|§) ?\d.*|(§ \) )?[a-z]+( [a-z]+)?|§ \) .*")
_SITUATIONS = r"m[ia][nx]imi[sz]er|optimum|solution|weights?|model|loss|objective|prior|population|experiment"
# After these, a formula that was just given may be of another situation than the one at hand.
MOVES_ON = any_of(
    rf"""afterwards | thereafter | (all|every) (the )?other (?!terms?|entries|variables?|parameters?)\S+ |
    (the|a|an) (new|second|different|other|updated|modified) ({_SITUATIONS}) | another ({_SITUATIONS}) |
    (his|her) (prior|posterior|model|belief) | (far|well) (away|beyond) | overwrit\S+ | renormali[sz]\S+ |
    truncated | censor\S* | among (those|the ones) | (for|after|under) (this |the )?selection | endogen\S+ |
    (have|has) (a )?correlation | (we|and) (now )?sort | now add(?! and| up) |
    (moves|shrinks|shifts|rescales) (it|them|§)"""
)
# What such a sentence says of a member is not said of the whole family.
OF_ONE_MEMBER = re.compile(
    r"^((for|at|on) the (correct|true|target|chosen|winning|best|last|first) (?!term|part|two|sum)\w+"
    r"|an? (\w+ ){1,2}(that|which) (is|lies))\b"
)
