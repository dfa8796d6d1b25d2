"""Maths on a terminal whose encoding lacks its signs."""

import codecs
import io
import sys
import unicodedata
from itertools import groupby

_IN_PLAIN_SIGNS = "proofs-plain-signs"
_PLAIN = {
    "−": "-",
    "·": "*",
    "×": "x",
    "⋅": "*",
    "∗": "*",
    "∕": "/",
    "±": "+-",
    "…": "...",
    "′": "'",
    "¬": "not ",
    "≤": "<=",
    "≥": ">=",
    "≠": "!=",
    "≈": "~=",
    "∼": "~",
    "≡": "==",
    "⪰": ">=",
    "⪯": "<=",
    "≻": ">",
    "→": "->",
    "←": "<-",
    "↦": "|->",
    "⟹": "=>",
    "⇒": "=>",
    "⟺": "<=>",
    "⇔": "<=>",
    "⊢": "|-",
    "∑": "sum",
    "∏": "prod",
    "∫": "int",
    "√": "sqrt",
    "∂": "d",
    "∇": "grad ",
    "∞": "inf",
    "ɛ": "epsilon",
    "∈": "in",
    "∉": "not in",
    "∀": "for all ",
    "∃": "exists ",
    "∧": "and",
    "∨": "or",
    "⊤": "T",
    "∘": "o",
    "‖": "||",
    "∣": "|",
    "⟨": "<",
    "⟩": ">",
    "⌊": "floor(",
    "⌋": ")",
    "⌈": "ceil(",
    "⌉": ")",
    "∎": "QED",
    "–": "-",
    "—": "--",
    "‘": "'",
    "’": "'",
    "“": '"',
    "”": '"',
    "━": "=",
    "─": "-",
    "\ufffd": "?",
    "\u0304": "_bar",
    "\u0302": "_hat",
    "\u0303": "_tilde",
    "\u0307": "_dot",
    "\u20d7": "_vec",
}


def spell_out_missing_signs() -> None:
    """Where the encoding lacks a sign, write ∑ᵢ λ as sum_i lambda."""
    codecs.register_error(_IN_PLAIN_SIGNS, _replacement)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=_IN_PLAIN_SIGNS)


def as_shown(text: str) -> str:
    """What standard output will make of it."""
    encoding = sys.stdout.encoding or "utf-8"
    return text.encode(encoding, sys.stdout.errors or "replace").decode(encoding)


def _replacement(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    words = [
        _run(mark, "".join(run)) for mark, run in groupby(error.object[error.start : error.end], _script_of)
    ]
    return "".join(words), error.end


def _script_of(sign: str) -> str:
    return {"<sub>": "_", "<super>": "^"}.get(unicodedata.decomposition(sign).partition(" ")[0], "")


def _run(mark: str, signs: str) -> str:
    text = "".join(map(_plain, signs))
    return f"{mark}{{{text}}}" if mark and len(text) > 1 else mark + text


def _plain(sign: str) -> str:
    if sign.isascii() or sign in _PLAIN:
        return _PLAIN.get(sign, sign)
    if (usual := unicodedata.normalize("NFKC", sign)) != sign:
        return "".join(map(_plain, usual))
    name = unicodedata.name(sign, "")
    if name.startswith("GREEK"):
        letter = name.split()[-1].lower().replace("lamda", "lambda")
        return letter.title() if sign.isupper() else letter
    if unicodedata.category(sign) == "Sm":
        return f"<{name.lower()}>"
    return ascii(sign)[1:-1]  # a file's name may need it, and no spelling is better
