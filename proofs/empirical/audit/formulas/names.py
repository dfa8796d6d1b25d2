"""The names that a program may give to a symbol of the notes."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

_STYLES = re.compile(r"\\(math[a-z]+|boldsymbol|bm|vec|text[a-z]*|operatorname)\b")
_ACCENTS = re.compile(r"\\(?:wide|over)?(hat|bar|line|tilde)\b\s*(.*)")
_RATE = "lr", "learning_rate", "step_size", "stepsize", "step", "rate"
_GRADIENT = "grad", "gradient", "g", "grad_fn", "grads"
_CUSTOMARY = {
    "lambda": ("lam", "lamb", "lambd", "lmbda", "lmbd", "lmb", "lamda", "lbd", "l2", "reg"),
    "eta": _RATE,
    "alpha": _RATE,
    "gamma": _RATE,
    "epsilon": ("eps",),
    "mu": ("mean", "means"),
    "Sigma": ("cov", "covariance"),
    "sigma": ("std", "sd"),
    "w": ("weights",),
    "b": ("bias",),
    "y_hat": ("y_pred", "pred"),
    "y": ("y_true",),
    "x_bar": ("mean",),
    "g": _GRADIENT,
}
_OFFSETS = {-1: ("prev", "old", "tm1"), 1: ("next", "new", "tp1")}


def plain(latex: str) -> str:
    r"""`\hat{\mathbf{y}}` is y_hat, `w^{*}` is w_star and `\nabla f` is grad_f."""
    text = _STYLES.sub("", latex).replace(r"\nabla", " grad ").replace(r"\var", "\\").replace(r"\ell", "l")
    text = _ACCENTS.sub(lambda m: f"{m[2]} {m[1].replace('line', 'bar')}", text)
    return "_".join(re.findall(r"[^\W_]+", re.sub(r"\*|\\ast", " star ", text).replace("'", " prime ")))


def comparable(name: str) -> str:
    """Underscores do not count, and a Greek letter is its name."""
    return "".join(map(_spelled, name)).replace("_", "")


def _spelled(letter: str) -> str:
    words = unicodedata.name(letter, "").replace("LAMDA", "LAMBDA").split()
    if words[:1] != ["GREEK"]:
        return letter
    return words[-1].capitalize() if "CAPITAL" in words else words[-1].lower()


def spellings(name: str, marks: Sequence[str], offset: int) -> Iterator[list[str]]:
    """Groups of names, the closest first. `marks` are the indices that pick it from its family."""
    if offset:
        yield [f"{name}_{word}" for word in _OFFSETS.get(offset, ())] + [f"prev_{name}"] * (offset == -1)
    elif marks:
        yield ["_".join([name, *marks])]
    yield [name]
    first, _, last = name.rpartition("_")
    others = [f"{last}_{first}", f"{name}s", *_CUSTOMARY.get(name, ())]
    if first == "grad" or last == "prime":
        others += [*_GRADIENT, f"nabla_{last}", f"d{last if first == 'grad' else first}"]
    yield others
