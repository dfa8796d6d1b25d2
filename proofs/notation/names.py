"""Names are LaTeX. This module spells them out."""

import re
import unicodedata
from functools import lru_cache

from proofs.unicode import as_unicode, character_of

__all__ = ["as_unicode", "spelled"]


@lru_cache(maxsize=1 << 10)
def spelled(name: str) -> str:
    """A name as LaTeX: `alpha_0` is \\alpha_0, and a word is upright so that it is no product."""
    name = name.strip()
    if not (plain := re.fullmatch(r"([A-Za-z][A-Za-z0-9]*)(?:_(\w+))?('*|\^.+)", name)):
        return name
    base, subscript, rest = plain.groups()
    if len(base) > 1:
        is_greek = "GREEK" in unicodedata.name(character_of(rf"\{base}") or " ") or base.endswith("epsilon")
        base = rf"\{base}" if is_greek else rf"\mathrm{{{base}}}"
    return base + (f"_{{{spelled(subscript)}}}" if subscript else "") + rest
