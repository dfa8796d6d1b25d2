"""The design matrix: beside a matrix X, the vectors xᵢ are its rows, unless the text says what they are."""

from proofs.reader.infer.glossary import Glossary
from proofs.reader.resolve.forms import Form, Line, Ref, plain
from proofs.reader.scope.entries import Definition
from proofs.reader.source.tokens import Place


def rows_by_custom(step: Form, glossary: Glossary, place: Place) -> Definition | None:
    meanings = glossary.view.meanings
    behind = (
        m.value
        for name in glossary.names_behind(step)
        for m in meanings.of(name)
        if isinstance(m, Definition)
    )
    refs = [ref for form in (step, *behind) for ref in form.refs if not ref.arguments]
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
