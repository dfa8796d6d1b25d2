"""Which runs of letters are functions, names or English, with or without a command around them."""

import re
from functools import cache

from proofs.library.operators import OPERATORS
from proofs.reader.syntax.symbols import Kind
from proofs.reader.syntax.vocabulary import LETTERS

_TRIGONOMETRIC = "sin cos tan cot sec csc sinh cosh tanh coth sech arcsin arccos arctan"
_FUNCTIONS = {
    **dict.fromkeys(f"log ln lg exp sqrt arg {_TRIGONOMETRIC}".split(), ""),
    "sign": "sgn Sign",
    "tr": "Tr trace Trace",
    "det": "Det",
    "diag": "Diag",
    "rank": "Rank rk",
    "Var": "var VAR",
    "Cov": "cov COV",
    "SD": "sd",
    "P": "Pr Prob",
    "E": "",
    "KL": "",
}
_BIG = {
    **dict.fromkeys(["sum", "prod", "max", "min", "sup", "inf", "lim", "limsup", "liminf"], ""),
    "argmax": "Argmax argMax",
    "argmin": "Argmin argMin",
}
# Letters that are functions in these fonts.
LETTER_FUNCTIONS = {r"\mathbb{E}": "E", r"\mathbb{V}": "Var", r"\mathbb{P}": "P", r"\mathsf{E}": "E"}
QUANTITIES = frozenset(["Var", "Cov", "P", "KL", "rank"])  # functions whose names also stand for a value
INDICATORS = frozenset([r"\mathbf{1}", r"\mathbb{1}", r"\mathbb{I}", "1"])

_NAMES = (
    "mse rmse mae rss tss ess sse sst ssr msr elbo nll mle aic bic auc roc snr tpr fpr tnr fnr jsd cost loss "
    "bias err new old opt out val net acc avg std obj reg const true pred test train risk gain odds "
    "data mean step lik pdf cdf pmf dim len iid erf emp gen ols idf relu span prox proj softmax logit sigmoid"
)
_CAPITALS = "MAP BCE LSE ERM IQR VIF GAN VAE MLP FFN RNN LSTM PCA SVM SGD MMD EPE"
NAMES = frozenset([*_NAMES.split(), *_NAMES.upper().split(), *_NAMES.title().split(), *_CAPITALS.split()])

# Words that join formulas into a sentence, and so start no name.
_LINKING = (
    "and or but so then hence thus therefore where when whenever while for forall if iff unless otherwise "
    "else since because by as with from using use given let assuming assume suppose such subject s.t. st "
    "i.e. e.g. is are be in on at to of that which we the implies gives yields all any some each every "
    "minimize minimise maximize maximise note recall here now also w.p. w.r.t. a.s."
)
LINKING = frozenset(_LINKING.split())
# After these the sentence goes on with a formula of the same standing. Any other words start a remark.
CONNECTIVES = frozenset(["and", "or", "so", "then", "hence", "thus", "therefore", "implies", "iff"])
QUANTIFIERS = frozenset(["for all", "there exists", "there exists no"])
ARITHMETIC = frozenset(["times", "plus", "minus", "over", "divided", "multiplied", "mod", "modulo", "choose"])
_ABBREVIATION = re.compile(r"s\. ?t\b\.?|i\.e\.|e\.g\.|w\.r\.t\.?|i\.i\.d\.?|w\.p\.|a\.s\.")


@cache
def operators() -> dict[str, tuple[Kind, str]]:
    """Each word that spells a function or a big operator."""
    table = {
        word: (kind, name)
        for kind, names in ((Kind.FUNCTION, _FUNCTIONS), (Kind.BIG, _BIG))
        for name, others in names.items()
        for word in (name, *others.split())
    }
    for name, operator in OPERATORS.items():
        for spelling in operator.spellings:
            word = re.sub(r"^\\(?:operatorname|mathrm|text)\{(.*)\}$|^\\", r"\1", spelling)
            # A letter such as \sigma is whatever the text makes it.
            if len(word) > 1 and word.isalnum() and "\\" + word not in LETTERS:
                table[word] = (Kind.FUNCTION, name)
    return table


def abbreviation(text: str) -> str:
    """The "s.t." or the like that the text starts with."""
    found = _ABBREVIATION.match(text)
    return found[0] if found else ""


def plain(text: str) -> str:
    """Prose with single spaces, and with "s.t." written out."""
    return re.sub(r"\bs\. ?t\b\.?", "such that", " ".join(text.split()))


def is_linking(text: str) -> bool:
    words = text.lower().split()
    return bool(words) and words[0].rstrip(",:") in LINKING


def gives_reason(text: str) -> bool:
    return (
        re.match(r"\W*(by|us(e|ing)|since|as|because|where|for|with|from|assuming)\b", text.lower())
        is not None
    )


def is_name(text: str) -> bool:
    return re.fullmatch(r"[\w#][\w #'./-]*", text.strip()) is not None


def is_english(run: str) -> bool:
    """Whether a run of letters is far likelier to be a word than a product."""
    if run in NAMES:
        return True
    lower = run.lower()
    if len(run) < 4 or len(set(lower)) < 3 or list(lower) == sorted(lower) or max(lower) <= "f":
        return False
    if len(run) < 7 and not (run[1:].islower() and set(lower).isdisjoint("xzqj")):
        return False
    vowels = sum(letter in "aeiouy" for letter in lower)
    return 5 * vowels >= len(run) and not re.search(r"[^aeiouy]{5}|(d[xyztuv]){2}$", lower)


def function_within(run: str, before_bracket: bool, is_last: bool) -> tuple[int, int] | None:
    """Where a function typed without its backslash stands in a run, as in `log`, `nlogn` or `2tr(`."""
    if run in operators() and len(run) > 1:
        return (0, len(run)) if len(run) > 2 or before_bracket or (run == "ln" and not is_last) else None
    if run in NAMES:
        return None
    if found := re.fullmatch(r"[A-Za-z]{0,2}(log)[A-Za-z]?|[A-Za-z]?(ln)[xpPL]|(sin|cos)[xyt]", run):
        return found.span(found.lastindex or 0)
    if before_bracket and (found := re.fullmatch(r"[A-Za-z]{1,2}?(exp|ln|sin|cos|tanh|Var|Cov|max)", run)):
        return found.span(1)
    return None
