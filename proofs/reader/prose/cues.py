"""The words before a formula, and what they make of it."""

import re
from enum import Enum
from functools import lru_cache


class Mood(Enum):
    LET = "let"
    ASSUME = "assume"
    DEFINE = "define"
    CHOSEN = "chosen"  # fix, take, consider, given
    NAMED = "named"  # is defined as, denote by
    DESCRIBED = "described"  # the loss is
    WHERE = "where"
    SUCH_THAT = "such that"
    FOR = "for"
    FOR_ALL = "for all"
    IF = "if"
    RECALLED = "recalled"
    DEMANDED = "demanded"  # a constraint, a model, an equation to solve
    SET_TO_ZERO = "set to zero"
    CONCLUDED = "concluded"
    IMPLIED = "implied"
    EQUIVALENT = "equivalent"
    GOAL = "goal"
    MENTIONED = "mentioned"  # denied, asked, hedged, or true only of something unnamed
    PLAIN = "plain"


STATING = (Mood.LET, Mood.ASSUME, Mood.DEFINE)
CONDITIONS = (Mood.FOR, Mood.FOR_ALL, Mood.IF)
SUBORDINATE = (*CONDITIONS, Mood.WHERE, Mood.SUCH_THAT, Mood.RECALLED)
CONCLUDING = (Mood.CONCLUDED, Mood.IMPLIED, Mood.EQUIVALENT)


def any_of(phrases: str) -> re.Pattern[str]:
    """Whole words. Spaces around a bar are only for reading."""
    choices = " ".join(phrases.split()).replace(" | ", "|")
    return re.compile(rf"(?<!\S)(?:{choices})(?!\S)")


# The phrase that ends last decides. Among those, the earliest row does.
_CUES = {
    Mood.EQUIVALENT: "iff | if and only if",
    Mood.IMPLIED: "implies | implies that | or equivalently | equivalently | that is | is equivalent to",
    Mood.GOAL: """(show|prove|verify|check|establish|demonstrate|claim|showing|proving|derive)( that)? |
        (want|need|have|remains|suffices|wish|like|going) to (show|prove)( that)?""",
    Mood.NAMED: r"""(defined|denoted|abbreviated)( \S+){0,2} (as|by|with|to be|via|through) | defining |
        denot(e|es|ing) | (we|now|and|also|can|will|to|us|let's|first|then) define | redefine |
        by definition | introduc(e|ing) | put | putting(?! (it|this|these|them|everything|all|both|the)) |
        the function$ | (we|now) set | abbreviat(e|ing) | writing | write | letting | we let""",
    Mood.LET: "let",
    Mood.ASSUME: "assume | assuming | assumes | suppose | supposing | wlog | without loss of generality",
    Mood.DEFINE: "define",
    Mood.CHOSEN: r"""fix | take | consider | considering | (?<!\ba )(?<!the )given | choose | choosing |
        pick | set | select | ^(setting|set ?up) :""",
    Mood.FOR_ALL: """for (all|any|every|each|arbitrary|general) | for an? (arbitrary|general) |
        given any | whatever | uniformly (over|in|on|for)""",
    Mood.FOR: "for",
    Mood.IF: r"""if | when | whenever | provided | as long as | so long as | in case | case | at |
        (?<!density )(?<!distribution )(?<!law )(?<!measure )on |
        once | (?<!, )while | until | under | only |
        (necessary|sufficient) conditions?( \S+){0,8} (is|are)( that)?""",
    Mood.WHERE: "where | here | wherein | in which",
    Mood.SUCH_THAT: "such that | with | satisfying | having",
    Mood.RECALLED: """since | because | as | using | use | used | uses | recall | recalling | remember |
        reminder | by | from | substitut(e|ing) | plug(ging)? | insert(ing)? | setting | taking |
        applying | apply | fact | noting | know | due to | hint""",
    Mood.DEMANDED: """subject to | constraints? | conditions? | system | satisf(y|ies) | must |
        require[sd]? | requiring | impos(e|ing) | (?<!also )want |
        (?<!also )(?<!shall )(?<!you )need | should(?! you) |
        solve | model | boundary |
        hyperplane | solutions? (of|to) | ensures? | (?<!the )guarantees? | hypothesis |
        assumption | (?<!cyclic )(?<!tower )(?<!distributive )property |
        criterion | rule is | update | updates""",
    Mood.CONCLUDED: r"""(therefore|hence|thus)( [^\s,]+){0,4} satisf(y|ies) |
        then | hence | thus | therefore | so | so that | consequently | whence |
        we (get|have|obtain|find|see) | (gives?|yields?|giving|yielding)( us)? | (?<!what )follows( that)? |
        conclude | becomes? | leads? to | arrive at | (simplif(y|ies)|reduces?) to | note that |
        notice that | observ(e|ing) that | holds( that)? | we can write | rewrit(e|ten|ing)( \S+){0,4} as |
        leaves?( \S+){0,3} with | (left|ends? up) with | with (the )?(gradient|derivative|hessian) |
        written as | (this|which|that|it|§) means | look(ing)? at""",
    Mood.DESCRIBED: r"""is | are | be | (is|are) (\S+ )?given by | (\S+ed|written|known) as | as follows |
        form | (the|has|have) (\S+ )?(density|pdf|pmf)( function)?""",
}
_CUE = {mood: any_of(phrases) for mood, phrases in _CUES.items()}
# These hold only where they stand just before the formula, or before a noun that names it.
_NEEDS_TO_BE_NEAR = {Mood.FOR: 3, Mood.SUCH_THAT: 3, Mood.CHOSEN: 6, Mood.DEMANDED: 4, Mood.DESCRIBED: 1}
_NEEDS_TO_BE_NEXT = any_of(
    "at | on | as | by | from | while | under | only | case | once | put | write | here"
)
_FILLERS = any_of(
    r", | : | \( | that | now | also | simply | just | again | further | next | first | finally"
)

# What follows these is not asserted, whatever else the sentence says.
DENIALS = any_of(
    r"""not | never | no(?! \S+er than| more| less| other) | cannot | \S+n't |
    false(?! positive| negative| alarm| discover) | wrong(ly)? |
    incorrect(ly)? | (a|common|the|this) mistake | mistaken(ly)? | erroneous(ly)? | tempt(ed|ing) |
    fallacy | naively | fails? | impossible | absurd | contradict\S* | whether | either | neither |
    unless | except | exists? | there (is|are) (an?|some) | for some | for (large|small) | sufficiently |
    enough | eventually | with high probability | with probability(?! ¶|$) | almost(?! the) |
    approximately | roughly | might |
    (until now|so far|up to now|previously)( \S+){0,3} assum\S+ |
    had (we|i|it) | nothing | nobody | none | rare(ly)? | seldom | hardly | sometimes | occasionally |
    (most|least|exactly|only|just) one | one of(?! the) | claim(s|ed) | believ\S+ | thinks? |
    guess(es|ed)? | pretend\S* | insists? | alleg\S+ |
    (some|many|most|other) (\S+ )?(authors|\S*books|texts|papers|people|sources|courses|treatments) |
    (to|of|at|in) (first|second|leading|lowest) order | order terms | neglecting | significant | percent |
    (single|double|half|machine|finite) precision | floating point | detach\S* | stop gradient | would |
    could | hope | wish | ideally | said to be | we say | is called | are called | misconception | typo |
    errat\S+ | first attempt | hands? in | common error | blunder | bogus | flawed | counterexample |
    conjecture[ds]? | on average | in expectation | in distribution | asymptotically |
    (?<!add )(?<!adds )(?<!sum )(?<!sums )up to(?! any) | mod |
    modulo | \?"""
)
SELDOM_DENY = any_of(
    """either(?! §|$) | (needs?|requires?|with|takes?|is|are) no | floating point | no \\S+ can | guess |
    one of |
    would | could |
    there (is|are) (an?|some)(?! §| constant| number)"""
)
NEGATIONS = any_of(r"not | never | no | \S+n't | cannot | nothing")
OF_TRUTH = any_of(
    r"""true | holds? | have | follows? | conclude | say | case | means? | impl\S+ | correct | valid | right |
    write | get | always | general | necessarily | equal\S* | assum\S+ | know | claim | identity | formula |
    equation | inequality | following | this | allowed | legal | guarantee\S* | expect | prove[dn]?"""
)
UP_TO_A_CONSTANT = any_of(r"up to (an? )?(\S+ )?constants?")
OF_A_CONSTANT = any_of(
    r"up to (\S+ ){0,3}(constants?|factors?|terms?|normali[sz]\S+) | (not|\S+n't) (depend|involv|contain)\S*"
)
INTRODUCES = re.compile(
    r"\b(for|with|from|and|,) (an?|one|some fixed) (\S+ ){1,5}$|\b(with|and|for) (\S+ ){0,3}$"
)
RESUMES = any_of("so | hence | thus | therefore | but | we (get|have|obtain)")
UNNAMED = any_of("exists? | there (is|are) | for some | with (high )?probability")
ALTERNATIVE = re.compile(r"[¶, ]*or(?: else)?[¶ ]*")
TAKES_BACK = any_of(
    r"""((which|this|that|but this|and this) )?(is|are|would be|was) (\S+
    )?(not|false|wrong|incorrect|impossible|absurd) |
    (which |but this )?(does not|doesn't|need not|cannot|can't|may not|never|fails?)(?! depend| involve) |
    for some |
    for (large|small) | for (\S+ )?(sufficiently|almost|at least one|most) | with (high )?probability |
    plus | minus | (divided|multiplied) by | rounded | almost | unless | except | up to |
    eventually | approximately | on average |
    in (expectation|distribution|probability) | mod | modulo |
    has (no|a|one|two|the) (\S+ )?(solutions?|roots?) | a contradiction | contradicting | \?"""
)
SETS_TO_ZERO = any_of(
    r"""(set|sets|setting|equat(e|ing)|put(ting)?|mak(e|ing))( \S+){0,12} (to|equal|equals) (zero|0|§) |
    (must|should|to) (be|equal) (zero|0) | (?<!term )(?<!terms )vanish\S* | stationar\S+ |
    (first|1st) order (\S+ )?conditions? | optimality | kkt | slackness | critical points? |
    normal equations? | (fixed|saddle) points? |
    at (the|an?) (\S+ )?(optimum|minimum|maximum|minimi[sz]er|maximi[sz]er|equilibrium|solution|root) |
    (minimi[sz]er|maximi[sz]er|optimum|root|solution) (satisfies|solves) | solv(e|es|ing)"""
)
# No verb follows, so the display is the model itself.
POSES_A_MODEL = re.compile(
    r"^(consider|given|for|in|under|take) (an?|the) (\S+ ){0,5}(model|regression|system)( §)?"
    r"( (with|of|for|on|in)( (?!we |is |are |has |, )\S+){1,6})?( :)? *$"
)
OPENS_WITH_A_QUANTIFIER = re.compile(r"\b(that|assume|suppose)( ,)? for (all|any|every|each)( \S+)?$")
# A sentence with one of these, and no formula that it belongs to, may have a condition in words.
CONDITIONAL_WORDS = any_of(
    r"""if(?! (you|we) (want|like|prefer|wish|expand|multiply|rearrange|simplify|collect|factor)) |
    when | whenever | provided |
    where(?!( in( \S+){2,4})?( ,)? (we|i)('ve| have)?( also)? (used?|applied) (the|our)\b) |
    assum\S+ |
    suppos\S+ | cases? | long as | special |
    particular(?! ,| :|$) | for example | for instance | restrict\S* | subject | such that |
    (?<!can )only | limit | regime |
    region | interval | warm ?up | burn in | eventually"""
)
JOINERS = any_of(r", | : | ; | \( | \) | and | that | be | also | both | ¶")
GOES_ON = any_of("so | hence | then | thus | therefore | consequently | this | it follows | whence")
STARTS_A_CLAIM = re.compile(r"(then|hence|thus|therefore|claim)\b")
EXPLAINS_THE_LAST = re.compile(r"(\( )?(where|here|with|in which|wherein)\b")

# An assumption that starts so is meant for all that follows.
_OPENERS = any_of(
    r"""throughout | here | below | for (simplicity|convenience|now|concreteness) | moreover | again | and |
    in (what follows|addition|particular|this \S+|the following|the sequel) | additionally | but | wlog |
    for the (rest|remainder) of (the|this) \S+ | to (start|begin) | from now on | as usual | as before |
    henceforth | without loss of generality | will |
    shall | may | can | always | finally | now | next | first | also | further | furthermore | then | so |
    we | let us | let me | let's | , | :"""
)
PREAMBLE = re.compile(f"(?:{_OPENERS.pattern} )*")
MAY_FOLLOW_A_STATEMENT = any_of(
    r"""an? | the | is | are | denotes? | for | where | with | such | then | so | let | assume | suppose |
    define | we | which | holds | throughout | if | when | whenever | in | as | to | consider | show |
    prove | satisf\S+ | put | set | write | take | fix | positive | real | random | some | any | two |
    fixed | given | arbitrary | constants? | vectors? | matri\S+ | apply | use | run | compute | call"""
)
# What follows "that" is only asserted after one of these.
_ASSERTING = """assum suppos note noting notic recall remember know fact observ see saw follow so such given
    mean impl show prov conclud deduc infer is clear obvious have find found get obtain stat tell us now and
    also further first next then say hold requir ensur verif check establish propert result condition hypothes
    mind out way case here again moment simplicity generality throughout above before earlier addition"""
ASSERTS = re.compile(rf"(^|[,:;(§]|\b({'|'.join(_ASSERTING.split())})\S*) *$")
CONDITION_IN_WORDS = re.compile(r"(if|when|whenever|wherever|provided|for (those|the)) [a-z]")
PICKS_ONE = any_of("the one (of|with) | (least|minimum|minimal|smallest) norm | (one|a particular) solution")
ITERATES = any_of(
    "by induction | inductively | recursively | repeatedly | iterating | unrolling | telescoping"
)
IS_EXACT = any_of("exact(ly)? | (no|without) (any )?rounding")
GENERAL = any_of("any | arbitrary | general | unrestricted")
MAY_DIFFER = any_of(r"(may|can|could|might) (\S+ )?(be|take|have) | not | no longer(?! than)")
_ENGLISH = any_of(
    """the | of | and | is | are | be | we | to | in | for | let | that | with | if | then | so | it |
    this | by | as | where | assume | suppose | define | hence | thus | therefore | since | have | get |
    given | here | now | an | at"""
)


def is_english(words: str) -> bool:
    """Whether the cues here can be trusted to see what the words say."""
    found = [word for word in words.split() if word.isalpha()]
    is_short = len(found) < 8 and all(word.isascii() for word in found)
    return is_short or (bool(_ENGLISH.search(words)) and not re.search("[\\u4e00-\\u9fff]", words))


@lru_cache(maxsize=1 << 12)
def last_cue(words: str) -> Mood | None:
    """The mood that the words give a formula after them."""
    best: tuple[int, int, Mood] | None = None
    for mood, pattern in _CUE.items():
        for match in pattern.finditer(words):
            rest = _FILLERS.sub("", words[match.end() :]).split()
            is_cut_off = "," in words[match.end() :] and mood in (*SUBORDINATE, Mood.CHOSEN)
            reach = 0 if _NEEDS_TO_BE_NEXT.fullmatch(match[0]) else _NEEDS_TO_BE_NEAR.get(mood, len(rest))
            rank = (match.end(), -match.start())
            if len(rest) <= reach and not is_cut_off and (best is None or rank > best[:2]):
                best = (*rank, mood)
    return best and best[2]
