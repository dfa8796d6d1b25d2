"""A matrix that is written as a stack of rows, or a line of columns, with dots between them."""

from contextlib import suppress

from proofs.reader.limits import Unread
from proofs.reader.prose.clauses import Clause
from proofs.reader.resolve.ellipses import Run, split_at_dots
from proofs.reader.resolve.forms import Form, Line, Ref, Span, Transpose, number
from proofs.reader.resolve.letters import is_capital
from proofs.reader.resolve.usage import TRANSPOSES, letters_in
from proofs.reader.scope.defining import definition_of
from proofs.reader.scope.desk import Desk
from proofs.reader.scope.entries import Declaration, Definition, Frame, Shape, Type
from proofs.reader.scope.renewing import retire_definitions
from proofs.reader.syntax.nodes import DOTS, Group, Listing, Matrix, Node, Product, Script


def define_its_lines(desk: Desk, clause: Clause, head: Form, written: Node) -> Definition | None:
    """X = [x₁ᵀ; …; xₙᵀ] says what "the rows of X are x₁, …, xₙ" does."""
    if not isinstance(head, Ref) or head.parts or not is_capital(head.key.letter):
        return None
    is_transposed = isinstance(written, Script) and written.above in TRANSPOSES and not written.below
    cells, is_across = _cells(written.base if isinstance(written, Script) and is_transposed else written)
    if (run := _run_of(desk, cells)) is None:
        return None
    member = run.term.operand if isinstance(run.term, Transpose) and not is_across else run.term
    if not isinstance(member, Ref) or member.parts != (run.index,) or member.key.base == head.key.base:
        return None
    are_lines = _is_a_vector(desk, member) if is_across else member is not run.term
    is_said_otherwise = ("column" if is_across == is_transposed else "row") in desk.sentence.words
    if not are_lines or (is_said_otherwise and is_across) or desk.context.meanings.definitions(member.key):
        return None
    retire_definitions(desk, head.key)
    if desk.context.meanings.declaration(head.key) is None:
        desk.add(
            Declaration(**desk.about(clause.maths), names=head.names, key=head.key, type=Type(Shape.MATRIX))
        )
    frame = Frame({run.index.key.base: Span(run.low, run.high)})
    line = Line(head, int(is_across != is_transposed), run.index, member.key)
    desk.add(definition := definition_of(desk, clause, member, line, frame, is_stated=False))
    desk.context.see([head.key, member.key])
    return definition


def _cells(written: Node) -> tuple[list[Node], bool]:
    """Without the dashes and bars that are drawn around them, and whether they stand side by side."""
    if isinstance(written, Group) and isinstance(written.inner, Listing) and written.brackets in ("()", "[]"):
        return list(written.inner.items), True
    if isinstance(written, Group) and isinstance(written.inner, Product) and not any(written.inner.signs):
        return list(written.inner.factors) if written.brackets in ("()", "[]") else [], True
    drawn = written.rows if isinstance(written, Matrix) else ()
    rows = [own for row in drawn if (own := [c for c in row if c == DOTS or letters_in(c)])]
    is_a_line = len(rows) == 1 or all(len(row) == 1 for row in rows)
    return [cell for row in rows for cell in row if is_a_line], len(rows) == 1


def _run_of(desk: Desk, cells: list[Node]) -> Run | None:
    resolver = desk.resolver(cells)
    with suppress(Unread):
        if DOTS in cells:
            before, run, after = split_at_dots([None if c == DOTS else resolver.value(c) for c in cells])
            return run if run and not before and not after and run.low == number(1) else None
    return None


def _is_a_vector(desk: Desk, member: Ref) -> bool:
    declared = desk.context.meanings.declaration(member.key)
    return member.key.is_bold or (declared is not None and declared.type.shape is Shape.VECTOR)
