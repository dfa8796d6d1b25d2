"""Definitions that a text leaves to custom: the rows of the design matrix, and the logistic function."""

from proofs.reader.infer.glossary import Glossary
from proofs.reader.resolve.forms import Apply, Form, Line, Ref, plain
from proofs.reader.scope.entries import Definition
from proofs.reader.source.tokens import Place

LOGISTIC = r"\b(sigmoid|logistic)(?! regression| loss)"


def _refs_behind(step: Form, glossary: Glossary) -> list[Ref]:
    meanings = (m for name in sorted(glossary.names_behind(step)) for m in glossary.view.meanings.of(name))
    forms = (step, *(meaning.value for meaning in meanings if isinstance(meaning, Definition)))
    return [ref for form in forms for ref in form.refs]


def logistic_by_custom(step: Form, glossary: Glossary, place: Place) -> Definition | None:
    """For a σ of which nothing is said, or any function that is called the sigmoid."""
    keys = (ref.key for ref in _refs_behind(step, glossary) if ref.key.arity == 1 and not ref.indices)
    for key in dict.fromkeys(keys):
        is_usual = key.base == r"\sigma" and glossary.worry(key.base) is None
        is_called_so = key.base in (r"\sigma", "g", "s") and glossary.is_called(key.base, LOGISTIC)
        if (is_usual or is_called_so) and not glossary.any_definition(key):
            point = plain(r"\breve{u}")
            head, value = Ref(key, (), (point,)), Apply("sigmoid", (point,))
            return Definition(place=place, text="", names=frozenset([key.base]), head=head, value=value)
    return None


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
