"""The n of (2π)ⁿ or of Iₙ, beside arrays whose size has no name."""

import re

from proofs.kernel.terms import Term
from proofs.notation import Eq
from proofs.notation.patterns import subterms
from proofs.reader.elaborate.translator import Translator
from proofs.reader.infer.constraints import sizes_of_identities
from proofs.reader.resolve.forms import Apply, Form, Key, Power, Times

_UNNAMED_SIZES = (r"\mathrm{dim}", r"\mathrm{rows}", r"\mathrm{cols}")
_COUNT_FEATURES = ("p", "d")
_OF_A_DESIGN = re.compile(r"\\mathrm\{cols\}\((\\mathbf\{)?X\}?\)")


def usual_dimension(t: Translator, step: Form, conclusion: Term) -> tuple[str, Term] | None:
    """In words, and as an equation. There must be just one such letter, and one size that it can be."""
    origins = t.symbols.behind([conclusion])
    counts = {key for key in _dimensions_in(step) if not t.glossary.is_stated(key)}
    named = [origin.declaration for origin in origins if origin.key in counts]
    if len(named) != 1:
        return None
    lengths = [o.declaration.symbol for o in origins if o.declaration.name.startswith(_UNNAMED_SIZES)]
    exponents = {part.args[1] for part in subterms(conclusion) if part.op == "pow"}
    lengths = [length for length in lengths if length in exponents] or lengths
    if len(lengths) == 2 and named[0].name.strip() in _COUNT_FEATURES:
        lengths = [length for length in lengths if _OF_A_DESIGN.fullmatch(length.data[0])]
    return (
        (f"{named[0].name} is the dimension", Eq(named[0].symbol, lengths[0])) if len(lengths) == 1 else None
    )


def _dimensions_in(step: Form) -> list[Key]:
    powers = (part for part in step.walk() if isinstance(part, Power) and part.base.names == {r"\pi"})
    exponents = [power.exponent for power in powers]
    for product in (part for part in step.walk() if isinstance(part, Times)):  # as in (D/2) log 2π
        *others, last = product.factors
        exponents += others if isinstance(last, Apply) and last.names == {r"\pi"} else []
    return [*(ref.key for exponent in exponents for ref in exponent.refs), *sizes_of_identities(step)]
