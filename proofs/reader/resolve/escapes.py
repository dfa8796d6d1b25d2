"""Sums whose index is used in the terms after them, as in ∑ᵢ aᵢ − bᵢ."""

from dataclasses import replace

from proofs.reader.resolve.forms import Add, Form, Neg, Over, Times, free_indices
from proofs.reader.resolve.resolver import Ambiguity, Resolver


def with_sums_extended(form: Form, resolver: Resolver) -> Form:
    """Each such sum takes those terms in, unless its index is in use beside the sums anyway."""
    binders = {part.variable.key.base for part in form.walk() if isinstance(part, Over)}
    if not (escaping := binders & free_indices(form)):
        return form
    still_free = free_indices(_extended(form, frozenset(escaping), to_the_end=False))
    if not (letters := frozenset(escaping - still_free)):
        return form
    return _extended(form, letters, to_the_end=not resolver.is_usual(Ambiguity.ESCAPE))


def _extended(form: Form, letters: frozenset[str], *, to_the_end: bool) -> Form:
    inside = letters - {form.variable.key.base} if isinstance(form, Over) else letters
    if isinstance(form, Add):
        terms = list(form.terms)
        for start in range(len(terms)):
            uses = [k for k in range(start + 1, len(terms)) if _open(terms[start]) & letters & terms[k].names]
            if uses:
                stop = len(terms) if to_the_end else uses[-1] + 1
                terms[start:stop] = [_taking_in(terms[start], terms[start + 1 : stop])]
                form = terms[0] if len(terms) == 1 else Add(tuple(terms))
                return _extended(form, letters, to_the_end=to_the_end)
    return form.with_parts(lambda part: _extended(part, inside, to_the_end=to_the_end))


def _last_part(term: Form) -> Form | None:
    match term:
        case Neg(operand):
            return operand
        case Times(factors):
            return factors[-1]
        case Over("sum", _, _, body):
            return body
    return None


def _open(term: Form | None) -> frozenset[str]:
    """The indices of the sums that are still open where the term ends."""
    if term is None:
        return frozenset()
    own = [term.variable.key.base] if isinstance(term, Over) and term.name == "sum" else []
    return _open(_last_part(term)).union(own)


def _taking_in(term: Form, later: list[Form]) -> Form:
    last = _last_part(term)
    assert last is not None
    if _open(last) & frozenset[str]().union(*(part.names for part in later)):
        return term.with_parts(lambda part: _taking_in(part, later) if part is last else part)
    assert isinstance(term, Over)
    return replace(term, body=Add((term.body, *later)))
