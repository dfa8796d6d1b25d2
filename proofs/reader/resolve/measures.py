"""Integrals over a named set, in a measure, or over the outcomes."""

from proofs.reader.resolve import events
from proofs.reader.resolve.forms import Form, Infinity, Integral, Ref, times
from proofs.reader.resolve.resolver import Resolver
from proofs.reader.resolve.usage import letter_under, letters_in
from proofs.reader.syntax import to_latex
from proofs.reader.syntax.nodes import Big, Call, Name, Script

_CHANCES = tuple(map(Name, ("P", r"\mathbb{P}", r"\mathbf{P}", r"\text{P}")))
_MEASURES = tuple(map(Name, (r"\mu", r"\nu", r"\rho", r"\lambda", "F", "P", "Q")))
_SPACES = (None, Name(r"\Omega"))


def integral(node: Big, resolver: Resolver) -> Form | None:
    if node.differential is None or node.above:
        return None
    if node.differential in _CHANCES:
        return _over_outcomes(node, resolver)
    is_measured = isinstance(node.differential, Call) and node.differential.head in _MEASURES
    written = node.differential.argument.inner if isinstance(node.differential, Call) else node.differential
    is_named = node.below is None or (isinstance(node.below, Name | Script) and letter_under(node.below))
    if (
        not isinstance(written, Name)
        or not is_named
        or (written is not node.differential and not is_measured)
    ):
        return None
    if letters_in(node.below) & {*resolver.bound, written.text, *"ijkt"} or getattr(
        node.below, "below", None
    ):
        return None  # its set may move with an index or a variable
    variable = resolver.value(written)
    region = ", ".join(
        to_latex(part) for part in (node.below, getattr(node.differential, "head", None)) if part
    )
    if not isinstance(variable, Ref) or not region:
        return None
    return Integral(variable, resolver.value(node.body), node, Infinity(-1), Infinity(1), region=region)


def _over_outcomes(node: Big, resolver: Resolver) -> Form | None:
    """A mean, if its variables are written without their outcome."""
    if r"\omega" in letters_in(node):
        return None
    value = resolver.value(node.body)
    if node.below not in _SPACES and node.below is not None:
        value = times(events.indicator((node.below,), resolver), value)
    return events.mean(node, value, None, resolver, is_a_probability=True)
