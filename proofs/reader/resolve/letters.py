"""What letters usually stand for. These are only defaults: what the text says of a letter comes first."""

import re

NOISES = (r"\epsilon", r"\varepsilon", r"\xi", r"\eta")
INDEX_LETTERS = frozenset([*"ijklmnstKLMNT", r"\ell", r"\tau", "i'", "j'", "k'", "t'"])
# These stand for indices only beside numbers or other indices, or where something ranges over them.
SIZE_LETTERS = frozenset("dDpqrCJHB")
FUNCTION_LETTERS = frozenset(
    [*"fghFGJ", r"\sigma", r"\phi", r"\varphi", r"\psi", r"\Phi", r"\ell", "L", r"\mathcal{L}", r"\Gamma"]
)
COVARIANCES = (r"\Sigma", r"\Lambda")  # or their inverses
MEAN_LETTERS = ("E", r"\mathbf{E}")
COUNTS_CLASSES = frozenset("KCMJk")
PROBABILITY_LETTERS = frozenset([*"pPq", r"\text{P}", r"\text{p}", r"\mathbf{P}", r"\text{Pr}"])
GROWTH_LETTERS = frozenset(["O", "o", r"\mathcal{O}", r"\tilde{O}", r"\tilde{\mathcal{O}}", r"\Omega"])
PROJECTIONS = (r"\Pi", "P", r"\mathcal{P}", r"\pi", r"\text{proj}", r"\text{Proj}")
ONES = (r"\mathbf{1}", r"\mathbb{1}", r"\vec{1}")
CONSTANT_WORDS = re.compile(r"\\text\{ ?(const|constant|cst|cte|cnst)s?\.? ?\}", re.IGNORECASE)
_LABEL_WORDS = frozenset(["in", "min", "init", "ml", "ls", "mle", "mse"])


def core_of(letter: str) -> str:
    """A name without its fonts and accents."""
    while wrapped := re.fullmatch(r"\\(?!text)[a-z]+\{(.*)\}", letter):
        letter = wrapped[1]
    return letter


def is_word(letter: str) -> bool:
    return r"\text{" in letter and len(core_of(letter)) > len(r"\text{x}")


def is_capital(letter: str) -> bool:
    core = core_of(letter).removeprefix("\\")
    return core[:1].isupper() and r"\mathcal" not in letter


def is_set_letter(letter: str) -> bool:
    return letter.startswith((r"\mathcal", r"\mathscr", r"\mathbb"))


def spells_a_label(letters: str) -> bool:
    return letters.lower() in _LABEL_WORDS or (len(letters) > 1 and letters.isupper() and letters != "NN")


def are_two_indices(*letters: str | None) -> bool:
    """As the sides of i = k and of i < j are, which open a case."""
    return len({*letters} & {*"ijkl"}) == len(letters) == 2
