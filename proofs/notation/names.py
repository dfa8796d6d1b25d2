"""Names are LaTeX. This module spells them out."""

import re
import unicodedata
from functools import lru_cache

from proofs.unicode import as_unicode, character_of

__all__ = ["as_plain", "as_unicode", "spelled"]


def as_plain(prose: str) -> str:
    """Text with inline `$LaTeX$`, as Unicode. A dollar sign without a partner stays."""
    return re.sub(r"\$([^$]+)\$", lambda maths: as_unicode(maths[1]), prose)


@lru_cache(maxsize=1 << 10)
def spelled(name: str) -> str:
    """A name as LaTeX: `alpha_0` is \\alpha_0, and a word is upright so that it is no product."""
    name = name.strip()
    if not (plain := re.fullmatch(r"([A-Za-z][A-Za-z0-9]*)(?:_(\w+|\{[\w,]+\}))?('*|\^.+)", name)):
        return name
    base, subscript, rest = plain.groups()
    if len(base) > 1:
        is_greek = "GREEK" in unicodedata.name(character_of(rf"\{base}") or " ") or base.endswith("epsilon")
        base = rf"\{base}" if is_greek else rf"\mathrm{{{base}}}"
    return base + (f"_{{{spelled(subscript.strip('{}'))}}}" if subscript else "") + rest
