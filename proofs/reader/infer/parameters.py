"""Letters that count elsewhere in the text but are real in this step, as the t of 0 ≤ t ≤ 1 is."""

from collections.abc import Sequence
from fractions import Fraction

from proofs.reader.infer.glossary import Glossary
from proofs.reader.limits import Unread
from proofs.reader.resolve.counters import ALWAYS_WHOLE, OFTEN_REAL
from proofs.reader.resolve.forms import Compare, Form, Key, Ref, free_indices, with_offset
from proofs.reader.scope.renewing import range_in

_UNIT_INTERVALS = ((0, 1), (-1, 1))


def in_a_unit_interval(
    keys: set[Key], step: Sequence[Form], conditions: list[Form], glossary: Glossary
) -> set[Key]:
    """These are real, and so no index of the step."""
    found = {
        key
        for key in keys
        if key.is_plain and not glossary.type_of(key).is_whole
        if range_in(Ref(key), conditions) in _UNIT_INTERVALS
    }
    if indices := [key.base for key in found for form in step if key.base in free_indices(form)]:
        raise Unread(f"{min(indices)} is an index, but also a real number of at most 1")
    return found


def perhaps_real(keys: set[Key], conditions: list[Form], glossary: Glossary) -> set[Key]:
    """Of the names that only other formulas count with, those that are brought in as reals are."""

    def is_real(key: Key) -> bool:
        if glossary.type_of(key).is_real:
            return not glossary.is_stated(key)
        if key.base in OFTEN_REAL:
            return range_in(Ref(key), conditions)[0] == 0
        return any(_says_positive(part, key) for condition in conditions for part in condition.walk())

    return {
        key
        for key in keys
        if key.is_plain and key.base not in ALWAYS_WHOLE and not glossary.type_of(key).is_whole
        if is_real(key)
    }


def _says_positive(form: Form, key: Key) -> bool:
    if not isinstance(form, Compare) or form.sign not in ("<", ">"):
        return False
    small, large = (form.left, form.right) if form.sign == "<" else (form.right, form.left)
    return large == Ref(key) and with_offset(small) == (None, Fraction(0))
