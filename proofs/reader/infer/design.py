"""Definitions that a text leaves to custom: the rows of the design matrix, activations and X̄."""

from proofs.reader.infer.glossary import Glossary
from proofs.reader.resolve.forms import Apply, Divide, Form, Key, Line, Moment, Over, Ref, number, plain
from proofs.reader.resolve.letters import core_of
from proofs.reader.resolve.usage import Usage
from proofs.reader.scope.entries import Definition
from proofs.reader.source.tokens import Place
from proofs.reader.syntax.nodes import Name

CALLED = {
    "sigmoid": r"\b(sigmoid|logistic)(?! regression| loss)",
    "ReLU": r"(?<!leaky )(?<!parametric )\brelu\b(?! with (an? )?(leak|slope|negative))",
}
_A_MEAN = "(?<!weighted )(?<!population )(mean|average)"
_NO_MEAN_OF_ALL = r"\b(m(ax|in)imum|median|trimmed|the rest|the others|(hold|held|leave|left) out)\b"
_LETTERS = (r"\sigma", r"\phi", "f", "g", "s")


def _refs_behind(step: Form, glossary: Glossary) -> list[Ref]:
    return [part for part in glossary.parts_behind(step) if isinstance(part, Ref)]


def activation_by_custom(step: Form, glossary: Glossary, place: Place) -> Definition | None:
    """For a σ of which nothing is said, or a function that is called the sigmoid or the ReLU."""
    keys = (ref.key for ref in _refs_behind(step, glossary) if ref.key.arity == 1 and not ref.key.below)
    for key in (key for key in dict.fromkeys(keys) if not glossary.any_definition(key)):
        names = [name for name in CALLED if key.base in _LETTERS and _is_called(key.base, name, glossary)]
        if key.base == r"\sigma" and not key.above and _is_left_unexplained(key.base, glossary):
            names = ["sigmoid"]
        if len(names) == 1:
            point = plain(r"\breve{u}")
            head, value = Ref(key, (plain("l"),) * key.above, (point,)), Apply(names[0], (point,))
            return Definition(place=place, text="", names=frozenset([key.base]), head=head, value=value)
    return None


def _is_left_unexplained(base: str, glossary: Glossary) -> bool:
    is_spoken_of = any(
        doubt.is_foreign and base in doubt.beside | doubt.names for doubt in glossary.view.doubts
    )
    return glossary.worry(base) is None and not is_spoken_of


def _is_called(base: str, name: str, glossary: Glossary) -> bool:
    """An f is so often an objective that the words must be said of it."""
    return glossary.is_called(base, f"§ (is|be) (the|an?) {CALLED[name]}" if base == "f" else CALLED[name])


def name_of(activation: Definition) -> str:
    assert isinstance(activation.value, Apply)
    return activation.value.name


def rows_by_custom(step: Form, glossary: Glossary, place: Place) -> Definition | None:
    """Beside a matrix X, the vectors xᵢ are its rows, unless the text says what they are."""
    refs = [ref for ref in _refs_behind(step, glossary) if not ref.arguments]
    matrices = {ref.key for ref in refs if ref.key.is_plain and ref.key.base in ("X", r"\mathbf{X}")}
    rows = {ref.key for ref in refs if len(ref.indices) == 1 and ref.key.base in ("x", r"\mathbf{x}")}
    if len(matrices) != 1 or len(rows) != 1 or any(map(glossary.any_definition, (*matrices, *rows))):
        return None
    (matrix,), (row,) = matrices, rows
    if glossary.is_called(matrix.base, "column|random") or glossary.type_of(matrix).is_random:
        return None
    index = plain("i")
    return Definition(
        place=place,
        text="",
        names=frozenset([row.base, matrix.base]),
        head=Ref(row, (index,)),
        value=Line(Ref(matrix), 0, index, row),
    )


def mean_by_custom(step: Form, glossary: Glossary, place: Place) -> Definition | None:
    """Under E or Var, an X̄ without a formula is the mean of the X₁, …, Xₙ that the text has."""
    moments = (part for part in glossary.parts_behind(step) if isinstance(part, Moment))
    for barred in (ref for moment in moments for ref in moment.refs if not ref.arguments):
        family = Key(core_of(barred.key.base), below=1)
        spans = glossary.type_of(family).ranges
        is_usual = barred.key.base in (rf"\bar{{{family.base}}}", rf"\overline{{{family.base}}}")
        if not is_usual or glossary.any_definition(barred.key) or len(spans) != 1 or spans[0] is None:
            continue
        span, index = spans[0], plain("i")
        if span.low == number(1) and span.high and barred.indices in ((), (span.high,)):
            value = Divide(Over("sum", index, span, Ref(family, (index,))), span.high)
            return Definition(
                place=place, text="", names=value.names | barred.names, head=barred, value=value
            )
    return None


def may_be_a_mean(mean: Definition, glossary: Glossary, usage: Usage) -> bool:
    """Words beside a formula that only has X̄ in it do not say what X̄ is."""
    name = mean.head.key.base
    is_a_mean = glossary.may_be(name, _A_MEAN) and not glossary.is_called(name, _NO_MEAN_OF_ALL)
    return is_a_mean or Name(name) not in usage.spoken
