"""After the model y = Xβ + ε, the y of a loss is data: it stays as it is when β moves."""

from proofs.reader.infer.glossary import Glossary
from proofs.reader.resolve.forms import (
    Add,
    Density,
    Differential,
    Form,
    Moment,
    Norm,
    Optimum,
    Power,
    Ref,
    Times,
)
from proofs.reader.resolve.letters import NOISES, core_of
from proofs.reader.scope.entries import Definition

_ERRORS = (*NOISES[:3], "e", "E", "u")
_RESPONSES = ("y", "Y", "t")


def observed_in(step: Form, glossary: Glossary) -> frozenset[str]:
    """The responses of the models behind a step that fits them. One with their noise is about the model."""
    definitions = glossary.definitions_behind(step)
    noises = {model: noise for model in definitions if (noise := _noise_of(model))}
    others = (step, *(definition.value for definition in definitions if definition not in noises))
    parts = [part for form in others for part in form.walk()]
    is_fitted = any(isinstance(p, Density | Differential | Optimum) or getattr(p, "primes", 0) for p in parts)
    if not is_fitted or any(isinstance(part, Moment) for part in parts):
        return frozenset()
    slopes = [part for part in parts if isinstance(part, Differential)]
    return frozenset(
        model.head.key.base
        for model, noise in noises.items()
        if not any(noise.key.base in form.names for form in others)
        if not any(_is_of_the_model(slope, model, glossary) for slope in slopes)
        if _is_compared(model, parts, glossary)
    )


def _noise_of(model: Definition) -> Ref | None:
    if not isinstance(model.value, Add) or model.head.arguments:
        return None
    last, is_a_response = model.value.terms[-1], core_of(model.head.key.letter) in _RESPONSES
    is_a_noise = isinstance(last, Ref) and not last.arguments and core_of(last.key.letter) in _ERRORS
    return last if isinstance(last, Ref) and is_a_noise and is_a_response else None


def _is_compared(model: Definition, parts: list[Form], glossary: Glossary) -> bool:
    """A fit sets y beside what the model makes of its parameters, as y − Xβ, yᵀXβ and p(y | β) do."""
    response, parameters = model.head.key.base, model.value.names
    for part in parts:
        pieces = [piece for piece in part.parts if isinstance(part, Times) or _is_linear(piece)]
        rest = [piece for piece in pieces if response not in piece.names]
        is_beside = any(glossary.names_behind(piece) & parameters for piece in rest)
        if isinstance(part, Add | Times) and response in part.names and is_beside and rest != pieces:
            return True
    return any(isinstance(part, Density) for part in parts)


def _is_linear(term: Form) -> bool:
    return not isinstance(term, Power | Norm)


def _is_of_the_model(slope: Differential, model: Definition, glossary: Glossary) -> bool:
    """As ∂y/∂β is, and any derivative in an input."""
    response, variable = model.head.key.base, slope.variable.key
    if variable.base not in model.value.names or response not in glossary.names_behind(slope.body):
        return False
    others = (ref for ref in slope.body.refs if ref.key.base != response)
    has_it_besides = any(variable.base in glossary.names_behind(ref) for ref in others)
    return core_of(variable.letter).lower() == "x" or not has_it_besides
