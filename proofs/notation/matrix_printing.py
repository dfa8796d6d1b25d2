"""Printing an array from the tree that records how it was built."""

from typing import assert_never

from proofs.kernel.terms import Term
from proofs.notation import layout, matrices, templates
from proofs.notation.expressions import NotAnArray, member
from proofs.notation.formulas import Printer
from proofs.notation.layout import Level, Piece, multiplied, raised
from proofs.notation.names import spelled


def show_array(printer: Printer, tree: matrices.Expression | Term) -> Piece:
    """Raises NotAnArray if some part is known only by its entries."""

    def show(part: matrices.Expression | Term) -> Piece:
        return show_array(printer, part)

    match tree:
        case Term():
            return printer.show(tree)
        case matrices.Symbol():
            sorts = [index.sort for index in tree.indices]
            return member(spelled(tree.name), tree.pattern, [*map(show, tree.indices)], sorts)
        case matrices.Identity():
            if "I" in printer.vocabulary.taken:
                raise NotAnArray
            return Piece("I")
        case matrices.Zero():
            return Piece("0")
        case matrices.Plus():
            return layout.added(show(tree.left), [Piece(show(tree.right).at(Level.OPEN))])
        case matrices.Minus():
            return layout.added(show(tree.left), [layout.negated(show(tree.right))])
        case matrices.Scaled():
            if tree.factor.op == "number" and tree.factor.data == -1:
                return layout.negated(show(tree.operand))
            return multiplied([show(tree.factor), show(tree.operand)])
        case matrices.Times():
            return multiplied([show(tree.left), show(tree.right)])
        case matrices.Transposed():
            return raised(show(tree.operand), r"\top")
        case matrices.Outer():
            return multiplied([show(tree.left), raised(show(tree.right), r"\top")])
        case matrices.Entrywise() if tree.template:
            return templates.filled(tree.template, [show(tree.operand)])
        case matrices.Applied():
            return templates.filled(tree.template, [*map(show, tree.operands)])
        case matrices.Summed():
            with printer.vocabulary.binding(tree.index, tree.name) as name:
                limits = f"_{{{name}={show(tree.low)}}}^{{{show(tree.high)}}}"
                return Piece(rf"\sum{limits} {show(tree.body).at(Level.OPEN)}", Level.OPEN)
        case matrices.Entries() | matrices.Entrywise() | matrices.Expected():
            raise NotAnArray  # the printer of entries knows gradients and silent outcomes
        case _:
            assert_never(tree)
