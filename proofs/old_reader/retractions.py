"""What a sentence or a display that was not read may take back, so that no step may rest on it."""

import re
from itertools import dropwhile, pairwise, takewhile

from proofs.notation.statement import Declaration
from proofs.old_reader.context import Context, Key
from proofs.old_reader.outline import has, outline, solid, split
from proofs.old_reader.pieces import Formula
from proofs.old_reader.prose import words_of
from proofs.old_reader.rows import Chain
from proofs.old_reader.sentences import Sentence

_INTRODUCING = ("Let", "let", "Define", "define", "Redefine", "redefine")


def changes_the_case(sentence: Sentence) -> bool:
    prose = words_of(sentence.parts).lower()
    return bool(
        re.search(r"\b(assume|suppose)\b", prose) and re.search(r"\b(instead|otherwise|conversely)\b", prose)
    )


def names_introduced(sentence: Sentence, context: Context) -> list[Key]:
    """The names to which a "let" or a "define" may give a new meaning, or which are made random.

    "Let $w$ be the weights" only describes a name, and "Let us ..." introduces none.
    """
    parts = list(
        takewhile(
            lambda p: p not in ("for", "us"), dropwhile(lambda p: p not in _INTRODUCING, sentence.parts)
        )
    )
    describes = re.search(r"\b(be the|denotes? the)\b", words_of(parts))
    names: set[tuple[str, bool]] = set()
    first = next((part for part in parts if isinstance(part, Formula)), None)
    for word, formula in pairwise(parts):
        if not isinstance(formula, Formula):
            continue
        is_subject = word in (*_INTRODUCING, "and", ",") or (formula is first and formula.has_relation)
        is_equation = any(part.text in ("=", ":=") for part in outline(formula.signs))
        if (is_subject or formula.displayed) and (is_equation or not describes):
            names |= _subjects(formula)
    are_random = re.search(r"\$ (is a|are) random\b", words_of(sentence.parts))
    drawn = [
        f for f in sentence.formulas if are_random or any(part.text == r"\sim" for part in outline(f.signs))
    ]
    random = set().union(*map(_subjects, drawn))
    return [
        key
        for key, entity in context.entities.items()
        if (name := (key.stem, key.below > 0 or "_" in key.base)) in names
        or (name in random and not entity.is_random)
    ]


def _subjects(formula: Formula) -> set[tuple[str, bool]]:
    """The names before a formula's first relation, each with whether it has a subscript."""
    items = split(next(split(solid(outline(formula.signs)), "RELATION")), "COMMA")
    return {(item[0].text, has(item[1:2], "SUB")) for item in items if item}


def names_redefined(chain: Chain, context: Context) -> list[Key]:
    """The defined name to which a display such as `L := y^2` gives a new meaning."""
    if not chain.sides[0] or [relation.text for relation in chain.relations[:1]] != [":="]:
        return []
    defined = (key for key, entity in context.entities.items() if not isinstance(entity.source, Declaration))
    return [key for key in defined if key.base == chain.sides[0][0].text]
