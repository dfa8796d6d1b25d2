"""What words say of a name. Each row goes from words to a sort of thing, and to formulas about it."""

import re
from dataclasses import dataclass
from enum import Enum

from proofs.reader.prose.cues import any_of
from proofs.reader.syntax.nodes import Node


class Sort(Enum):
    """Where several are said of one name, the last of them here is its shape."""

    REAL = "real"
    WHOLE = "whole"
    COUNT = "count"
    VECTOR = "vector"
    ROW = "row"
    MATRIX = "matrix"
    SQUARE = "square"
    FUNCTION = "function"
    RANDOM = "random"
    DIFFERENTIABLE = "differentiable"
    ENTRYWISE = "entrywise"
    FINITE_SET = "finite"
    CONVEX_SET = "convex"
    CONSTANT = "constant"
    FOREIGN = "foreign"  # something that cannot be read as real numbers


def _not_after(words: str) -> str:
    return "".join(f"(?<!{word} )" for word in words.split())


# What is "very complex" is only complicated.
_NOT_GRADED = _not_after("more less most very too quite rather ly")


@dataclass(frozen=True)
class Phrase:
    """In `formulas`, @ is the name. They hold for all values of the names with a breve.

    Those of a phrase that `is_mutual` are about @ and #, two names that it is said of. Otherwise # and &
    are the `operands` of its word. If the formulas say all that the words do, the phrase `is_exact`.
    One that `is_in_turn` has an operand for each name. Those that it has `presumed` are premises.
    Of a capital letter it means `of_a_matrix`, if it has that.
    """

    words: str
    sort: Sort | None = None
    formulas: tuple[str, ...] = ()
    is_exact: bool = True
    is_mutual: bool = False
    is_in_turn: bool = False
    presumed: tuple[str, ...] = ()
    of_a_matrix: "Phrase | None" = None
    operands: tuple[Node, ...] = ()
    law: str = ""  # the name of one, whose parameters are the operands, or else 0 and 1


def _law(formula: str) -> str:
    return re.sub(r"\b([uvt])\b", r"\\breve{\1}", formula)


_ONE, _TWO = r"#\d+", r"#\d+#\d+"  # operands, as `compounds` writes them
_SYMMETRIC = r"@ = @^\top"
_ORTHOGONAL = Phrase("orthogonal", Sort.SQUARE, (r"@^\top @ = I",))
UNCORRELATED = r"\mathbb{E}[@ #] = \mathbb{E}[@] \mathbb{E}[#]"
_DISJOINT = r"\mathbb{1}[@ > 0] \mathbb{1}[# > 0] = 0"
_MEAN, _VARIANCE = r"\mathbb{E}[@] = ", r"\operatorname{Var}(@) = "
# What is known of X ~ law(#, &).
MOMENTS_OF_LAWS = {
    "bernoulli": (r"@ \in \{0, 1\}", _MEAN + "#"),
    "binomial": (r"0 \le @ \le #", _MEAN + "(#) (&)", _VARIANCE + "(#) (&) (1 - (&))"),
    "poisson": (r"@ \ge 0", _MEAN + "#", _VARIANCE + "#"),
    "uniform": (r"# \le @ \le &", _MEAN + r"\frac{# + &}{2}", _VARIANCE + r"\frac{(& - (#))^2}{12}"),
    "exponential": (r"@ \ge 0", _MEAN + r"\frac{1}{#}", _VARIANCE + r"\frac{1}{(#)^2}"),
    "normal": (_MEAN + "#", _VARIANCE + "&"),
}
_BELOW_THE_CHORD = _law(r"t \cdot @(u) + (1 - t) \cdot @(v) - @(t \cdot u + (1 - t) \cdot v)")
_ABOVE_THE_TANGENT = _law(r"@(v) - @(u) - \langle \nabla @(u), v - u \rangle")
_SPREAD = _law(r"\|v - u\|_2^2")
_CONVEX = (rf"{_BELOW_THE_CHORD} \ge 0", rf"{_ABOVE_THE_TANGENT} \ge 0")
_CONCAVE = (rf"{_BELOW_THE_CHORD} \le 0", rf"{_ABOVE_THE_TANGENT} \le 0")
_STRONGLY_CONVEX = (
    "# > 0",
    rf"{_BELOW_THE_CHORD} \ge \frac{{#}}{{2}} {_law('(t) (1 - t)')} {_SPREAD}",
    rf"{_ABOVE_THE_TANGENT} \ge \frac{{#}}{{2}} {_SPREAD}",
)
_SMOOTH = (
    "# > 0",
    rf"|{_ABOVE_THE_TANGENT}| \le \frac{{#}}{{2}} {_SPREAD}",
    _law(r"\|\nabla @(v) - \nabla @(u)\|_2^2 \le (#)^2 \|v - u\|_2^2"),
)
_LIPSCHITZ = (r"# \ge 0", _law(r"|@(v) - @(u)| \le (#) \|v - u\|_2"), _law(r"\|\nabla @(u)\|_2 \le #"))

_OF_A_SET = r"(non ?empty|closed|compact) (, |and )*"
CONVEX_SET = Phrase(
    rf"({_OF_A_SET})*convex (and \S+ )?(sub)?sets? | ({_OF_A_SET})+convex", Sort.CONVEX_SET, (), False
)

MARKOV_CHAIN = Phrase("(first order )?markov (chain|process)", Sort.RANDOM, (), False)
SUMS_TO_ONE = Phrase("sumstoone", None, ("@ = 1",))  # with the sum of the entries or members for @
SUMS_TO_ZERO = Phrase("sumstozero", None, (), False, presumed=("@ = 0",))
ROWS_SUM_TO_ONE = Phrase("row ?stochastic", None, ("@ = 1",))
# Longer phrases stand before those that they hold.
PHRASES = (
    Phrase("positive semi ?definite | psd | non ?negative definite", Sort.SQUARE, (r"@ \succeq 0",)),
    Phrase("spd", Sort.SQUARE, (_SYMMETRIC, r"@ \succ 0")),
    Phrase("(strictly )?positive definite", Sort.SQUARE, (r"@ \succ 0",)),
    Phrase("negative semi ?definite", Sort.SQUARE, (r"@ \preceq 0",)),
    Phrase("negative definite", Sort.SQUARE, (r"@ \prec 0",)),
    Phrase("invertible | non ?singular", Sort.SQUARE, (r"\det(@) \ne 0",)),
    Phrase(f"diagonals{_ONE}", Sort.SQUARE, (r"@ = \operatorname{diag}(#)",), False),
    Phrase("diagonal", Sort.SQUARE, (r"@ = \operatorname{diag}(\operatorname{diag}(@))",)),
    Phrase("(skew|anti) ?symmetric", Sort.SQUARE, (r"@ = -@^\top",)),
    Phrase("symmetric", Sort.SQUARE, (_SYMMETRIC,)),
    Phrase("idempotent", Sort.SQUARE, ("@ @ = @",)),
    Phrase("orthogonal project(or|ion)s?( matri(x|ces))?", Sort.SQUARE, ("@ @ = @", _SYMMETRIC), False),
    Phrase("projection matri(x|ces)", Sort.SQUARE, ("@ @ = @",), False, presumed=(_SYMMETRIC,)),
    Phrase("(covariance|precision|gram) matri(x|ces)", Sort.SQUARE, (), False, presumed=(_SYMMETRIC,)),
    Phrase("orthonormalcolumns", Sort.MATRIX, (r"@^\top @ = I",)),
    Phrase("orthonormalrows", Sort.MATRIX, (r"@ @^\top = I",)),
    Phrase("independentcolumns", Sort.MATRIX, (r"@^\top @ \succ 0",)),
    Phrase("independentrows", Sort.MATRIX, (r"@ @^\top \succ 0",)),
    Phrase(f"sized{_ONE} | (row|column)s{_ONE}", Sort.MATRIX),
    Phrase(f"(row|column)of{_ONE}"),
    Phrase(f"long{_ONE}", Sort.VECTOR),
    Phrase(f"eigenvector{_TWO}", Sort.VECTOR, (r"(#) @ = (&) @", r"\|@\|_2^2 > 0")),
    Phrase("(rotation|permutation) matri(x|ces)", Sort.SQUARE, _ORTHOGONAL.formulas, False),
    Phrase("commuting", Sort.SQUARE, ("@ # = # @",), is_mutual=True),
    Phrase("identity matrix", Sort.SQUARE, ("@ = I",)),
    Phrase("square matri(x|ces)", Sort.SQUARE),
    Phrase("finite (non ?empty )?sets? | non ?empty finite sets?", Sort.FINITE_SET),
    CONVEX_SET,
    Phrase(f"smooth{_ONE}", Sort.DIFFERENTIABLE, _SMOOTH),
    Phrase(f"stronglyconvex{_ONE}", Sort.FUNCTION, _STRONGLY_CONVEX),
    Phrase(f"lipschitz{_ONE}", Sort.FUNCTION, _LIPSCHITZ),
    Phrase(f"minimised{_ONE}", Sort.FUNCTION, (_law(r"@(#) \le @(v)"), r"\nabla @(#) = 0")),
    Phrase(f"bounded{_ONE}", Sort.FUNCTION, (_law(r"# = \min_{v} @(v)"),)),
    Phrase(f"boundedbelow{_ONE}", Sort.FUNCTION, (_law(r"# \le @(v)"),)),
    Phrase(f"minimiser{_ONE}", None, (_law(r"#(@) \le #(v)"), r"\nabla #(@) = 0")),
    Phrase(f"subgradient{_TWO}", None, (_law(r"#(v) \ge #(&) + \langle @, v - (&) \rangle"),)),
    Phrase("((twice|continuously) )*differentiable", Sort.DIFFERENTIABLE),
    Phrase("entrywise", Sort.ENTRYWISE),
    Phrase(f"takes{_ONE}", Sort.FUNCTION),
    Phrase(f"member{_ONE}", None, (r"@ \in #",)),
    SUMS_TO_ONE,
    SUMS_TO_ZERO,
    ROWS_SUM_TO_ONE,
    Phrase(f"between{_TWO}", None, (r"# \le @ \le &",), False),
    Phrase("withinunitball", Sort.VECTOR, (r"\|@\|_2 \le 1",), False),
    Phrase("zeroone", None, (r"@ \odot @ = @",)),
    Phrase("unit (eigen)?vectors? | unit(?= ·) | unit (norm|length)", Sort.VECTOR, (r"\|@\|^2 = 1",)),
    Phrase(
        "orthonormal(?: basis| set| family)?",
        Sort.VECTOR,
        (r"@^\top # = 0",),
        False,
        is_mutual=True,
        of_a_matrix=_ORTHOGONAL,
    ),
    Phrase(
        "orthogonal | perpendicular", None, (r"@^\top # = 0",), False, is_mutual=True, of_a_matrix=_ORTHOGONAL
    ),
    Phrase(f"independentgiven{_ONE}", Sort.RANDOM, (), False),
    Phrase("conditionally independent", Sort.RANDOM, (), False),
    MARKOV_CHAIN,
    Phrase(
        "(pairwise |mutually )?independent(?: and identically distributed)? | iid",
        Sort.RANDOM,
        (UNCORRELATED,),
        False,
        is_mutual=True,
    ),
    Phrase("disjoint | mutually exclusive", Sort.RANDOM, (_DISJOINT,), is_mutual=True),
    Phrase(f"mean{_ONE}", Sort.RANDOM, (r"\mathbb{E}[@] = #",)),
    Phrase(f"variance{_ONE}", Sort.RANDOM, (r"\operatorname{Var}(@) = #",)),
    Phrase(f"deviation{_ONE}", Sort.RANDOM, (r"\operatorname{Var}(@) = (#)^2", r"# \ge 0")),
    Phrase(f"means{_TWO}", Sort.RANDOM, (r"\mathbb{E}[@] = #",), is_in_turn=True),
    Phrase(f"variances{_TWO}", Sort.RANDOM, (r"\operatorname{Var}(@) = #",), is_in_turn=True),
    Phrase("rademacher(?! (random )?(vector|matri))", Sort.RANDOM, (r"@ \in \{-1, 1\}", _MEAN + "0")),
    *(Phrase(f"{law}{_ONE}", Sort.RANDOM, law=law) for law in ("bernoulli", "poisson", "exponential")),
    *(Phrase(f"{law}{_TWO}", Sort.RANDOM, law=law) for law in ("normal", "uniform", "binomial")),
    Phrase("standardnormal", Sort.RANDOM, law="normal"),
    Phrase("finitemoments", Sort.RANDOM),
    Phrase("events?", Sort.RANDOM),
    Phrase("uncorrelated", Sort.RANDOM, (UNCORRELATED,), is_mutual=True),
    Phrase(
        "zero mean | mean (zero|0) | cente?red(?= random| gaussian| noise)",
        Sort.RANDOM,
        (r"\mathbb{E}[@] = 0",),
    ),
    Phrase("unit variance", Sort.RANDOM, (r"\operatorname{Var}(@) = 1",)),
    Phrase("non ?random | deterministic | constants?", Sort.CONSTANT),
    Phrase(r"fixed(?= (real )?(number|scalar)s?\b)", Sort.CONSTANT),
    Phrase("random variables? | random", Sort.RANDOM),
    Phrase("probability (vectors?|distributions?)", None, (), False),
    Phrase("probabilit(y|ies)", Sort.REAL, (r"0 \le @ \le 1",)),
    Phrase("non ?negative", None, (r"@ \ge 0",)),
    Phrase("non ?positive", None, (r"@ \le 0",)),
    Phrase("non ?zero", None, (r"@ \ne 0",)),
    Phrase("(strictly )?positive", None, ("@ > 0",)),
    Phrase("(strictly )?negative", None, ("@ < 0",)),
    Phrase("(strictly|strongly) convex", Sort.FUNCTION, _CONVEX, False),
    Phrase("(strictly|strongly) concave", Sort.FUNCTION, _CONCAVE, False),
    Phrase("convex", Sort.FUNCTION, _CONVEX),
    Phrase("concave", Sort.FUNCTION, _CONCAVE),
    Phrase(f"{_NOT_GRADED}complex | imaginary | quaternions? | operators?", Sort.FOREIGN),
    Phrase("hermitian | unitary | boolean", Sort.FOREIGN),
    Phrase("natural numbers?", Sort.COUNT),
    Phrase("integers? | whole numbers?", Sort.WHOLE),
    Phrase("row vectors?", Sort.ROW),
    Phrase("(column )?vectors?", Sort.VECTOR),
    Phrase("matri(x|ces)", Sort.MATRIX),
    Phrase("functions?", Sort.FUNCTION),
    Phrase("real valued", None),
    Phrase("real numbers? | reals? | scalars? | numbers?", Sort.REAL),
)
PATTERNS = [(phrase, any_of(phrase.words)) for phrase in PHRASES]

# Words that say nothing of a name's values.
EMPTY_WORDS = any_of(
    """a | an | the | any | all | every | each | some | two | three | both | arbitrary | general |
    given | fixed | assumed | taken | known | second | other | another | further | only | merely |
    and | , | also | now | again | still | just | simply | our | values? |
    quantit(y|ies) | variables? | points? | parameters? | coefficients? | terms? | dimensional | by |
    steps? | offsets? | shifts? | inputs? | bias | samples? | draws | observations"""
)
# Nouns that leave the adjectives before them their plain meaning, as "class" in "positive class" does not.
PLAIN_NOUNS = any_of(
    "weights? | step ?sizes? | (learning )?rates? | thresholds? | factors? | margin | tolerance"
)
# Beside these alone, "independent" and "zero mean" are said of random variables.
NOUNS_OF_CHANCE = any_of(
    """gaussians? | normal(ly)? | standard | bernoulli | poisson | exponential | uniform | distributed |
    discrete | continuous | statistically | noises? | errors? | trials | white"""
)
# After these, adjectives of matrices and of functions keep their meaning, whatever other nouns stand there.
MATRIX_NOUNS = any_of(r"matri(x|ces) | covariances? | precision | hessian | sized\S+")
FUNCTION_NOUNS = any_of("functions? | objective | loss")

# A sentence with one of these may restrict a name, even where no phrase above is found in it.
RESTRICTING = any_of(
    r"""(non ?)?(positive|negative)\S* | non ?zero | (semi)?definite | psd | symmetr(ic|y) | ortho\S+ |
    perpendicular | parallel | (in)?dependen(t|ce) | iid | (un)?correlated | normali[sz]\S+ |
    standardi[sz]\S+ | cent(e?red|ering) | whiten\S* | unit | (sums?|adds?|summing|adding)( up)? to |
    binary | one hot | sorted | ordered | increasing | decreasing | monoton\S+ | distinct | identical\S* |
    equal | coincide | same | commut(e|es|ing) | bounded | at (least|most) |
    (greater|less|larger|smaller|more|bigger) than | exceeds? | between | small | large | tiny | zero |
    unbiased | diagonal | triangular | invertible | singular | idempotent | even | odd | integers? |
    prime | probabilities | distributions? | simplex | gaussian | bernoulli | uniform(ly)? | convex |
    concave | linear(?! (function|map|combination)) |
    homogeneous | continuous | partition | markov chain | optimal | stationary | feasible | separable |
    (mis)?classified |
    eigen\S+ | complex | mod | modulo | convention | notation | einstein |
    (element|entry|component) ?wise | degrees | rounded | rounding | decimals? | approximat\S+ |
    neglect\S* | ignor\S+ | drop(ping)? | omit\S* | constants? | bits | < | > | = | ≤ | ≥ | ±"""
)
# These restrict something even in a sentence that names nothing, as "The data are centred" does.
RESTRICTING_ALL = any_of(
    r"""(non ?)?(positive|negative)\S* | non ?zero | (semi)?definite | psd | symmetr(ic|y) | ortho\S+ |
    perpendicular | parallel | independen(t|ce) | iid | (un)?correlated | normali[sz]ed |
    standardi[sz]ed | cent(e?red|ering) | whiten\S* |
    unit (norm|length|vectors?|variance|sphere|ball|circle) | (sums?|adds?|summing|adding)( up)? to |
    binary | one hot | sorted | ordered | (in|de)creasing | distinct | identical\S* | commut(e|es|ing) |
    zero mean | mean zero | unbiased | diagonal | idempotent | probabilities | simplex | mod | modulo |
    convention | einstein | (element|entry|component) ?wise | degrees | rounded | rounding | partition |
    decimal places | approximat\S+ | neglect\S* | ignor\S+ | dropping | omit\S* | in bits | ± |
    (is|are|be) (\S+ )?(equal|zero|the same|integers?|constant|small)"""
)
# A restriction that is asserted, and not only named as in "an entrywise product".
ASSERTED_RESTRICTION = re.compile(
    rf"\b(assum|suppos|wlog|without loss|restrict|convention|einstein|only|throughout|must|oblig|pick)"
    rf"|\b(is|are|be|been|being|has|have|we) (\S+ )?{RESTRICTING_ALL.pattern}"
    r"|\b(is|are|be) (\S+ )?(equal|zero|the same|integers?|constant|small)\b"
)
# A law with one of these beside it may have other values than its name says.
OTHER_VALUES = any_of(
    r"""discrete(ly)? (uniform\S*|§) | integers?(?! §) | whole | die | dice | truncated | shifted | signs? |
    (en)?coded | minus one |
    spins? | symmetric | rademacher | restricted | (is|are|equals?|takes?( the)?( values?)?) § (with|or|and) |
    (all|every|each) expectations? (is|are) conditional"""
)
# These may make an equation true that is false at almost all values.
_TYING_STEMS = """
    asymmetr symmetr ortho perpendic parallel dependen independen correlat uncorrelat normal standardi
    center centre centri whiten identical equa coincid commut unbias diagonal triangul idempot eigen optim
    minim maxim stationar converg linear homogen constant approx neglect ignor drop omit convention
    probabilit distribut gaussian bernoulli balanc proportion project period partition stochastic rotat
    vanish solution solve satisf integer equilibri sum label indicat count round limit large small tiny root
    special case simpl"""
TYING = any_of(
    rf"""({"|".join(_TYING_STEMS.split())})\S* | iid | unit | binary | same | even | odd | mod | modulo |
    one | by exactly | (is|are) (twice|half) |
    adds? | signs? | fixed points? | (?<!not )(?<!non )zero | = | ±"""
)
BOUNDING = any_of(
    """exceeds? | (greater|less|larger|smaller|more|bigger) than | at (least|most) | above | below | enough |
    sufficiently | negative | between | large | small"""
)
ASSUMES = re.compile(r"\b(assum|suppos|let\b|throughout|since|because|if\b|when\b|where\b)")
OF_A_LAW = any_of(r"distributions? | densit(y|ies) | mass | p[dm]fs? | probabilit(y|ies) | likelihood")
UNREAL = any_of(
    r"""complex (numbers?|plane|valued|scalars?|vectors?|variables?) | imaginary | quaternions? | modulo |
    mod | xor | boolean(?! random) | is convolution | (finite|binary|galois) field |
    field (with|of) \S+ elements | semiring"""
)
COMPLEX = any_of(
    r"""quaternions? | unsigned | wraps? around(?! (your|the|an?|our|it)\b) | imaginary (parts?|unit) |
    (not|n't)( necessarily| be)? real | non ?real | complex (?!model|funct|express|integral)\S+ §"""
)
OF_A_CONSTANT = any_of(
    r"constants? | numbers? | circle | euler\S* | base | natural | irrational | factors? | powers?"
)
NAMING = any_of(r"abbreviat\S+ | shorthand | short for | denot(e|es|ed|ing) | call(ed)? | named? | write")
IS_MADE_OF = re.compile(
    r"(, )?((is|be|denotes?|for) )?(the|their|its|an?) (\S+ ){1,3}(of|between|over|from)( \S+){0,3}$"
)
# The names in such a sentence stand for more than is written.
ABBREVIATED = any_of(r"(suppress|omit|drop|hid)\S* (the|its|their) ((sub|super)scripts?|index|indices)")
SAME_LAW = any_of(
    r"identically distributed | same (distribution|law) | cop(y|ies) of | (simulat|dra|sampl)\S+( \S+)? from"
)
NO_IDENTITY = "tensor|information|inertia|image|photo(graph)?|picture|mask|intensity|indicators?"  # of an I
VECTORS = any_of("vectors? | dot products? | inner products?")
MATRICES = any_of("matri(x|ces) | operators")
# "The density function of X" names a function, and does not say that anything varies with X.
_NOT_NAMED = _not_after("density mass distribution survival generating characteristic likelihood indicator")
DEPENDS = any_of(
    rf"""{_NOT_NAMED}functions? of | depends? (up)?on | dependent on | implicitly | (re)?computed from |
    recompute[sd]? |
    (var(y|ies)|(chang|mov|evolv|ris|increas|decreas|scal)es?|(fall|grow|drop|shrink|decay)s?) (\S+ly
    )?(with|over|as) |
    (var(y|ies)|(chang|mov|evolv)es?) (in|across|between|from \S+ to) |
    proportional to | determined by | tied | coupled |
    shares? (one|a|the)(?! (\S+ )?(co)?variance) |
    (mov|chang|vari)es (when|whenever|if) | total derivative | flows? through |
    (over|as) time | § \S+s (\S+ly )?as (\S+ )?§ \S+s | no longer (a )?constant |
    not (held |kept )?(fixed|constant) | always (twice|half|double|\S+ times|equal to) |
    the corresponding (?!\S*(label|target|output|response|weight))\S+ |
    (its|their) (deviation|residual|square|reciprocal|inverse|double|logarithm|exponential|negative) |
    (reciprocal|exponential) of (the|§)"""
)

_BASE = re.compile(r"\bbase (?:is )?(\d+|two|ten|e|§)")
BASES = {"two": "2", "ten": "10"}
_NAMED_BASES = {
    "e": r"natural(?! param| exponential| gradient| number| statistic| language| choice| way)|\bnats\b",
    "2": r"\b(binary(?! classif| cross| label| variable| outcome)|bits)\b",
    "10": r"\b(common|decimal) (\S+ ){0,3}log",
}
LOGARITHM = any_of("logs? | logarithms?")


def base_in(words: str) -> str | None:
    """The base that a sentence about logarithms names, with § if that is maths."""
    if match := _BASE.search(words):
        return BASES.get(match[1], match[1])
    return next((base for base, pattern in _NAMED_BASES.items() if re.search(pattern, words)), None)
