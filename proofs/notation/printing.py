"""Terms and statements as Unicode text and as LaTeX."""

from contextlib import suppress
from typing import Protocol, cast

from proofs.kernel.binding import fresh
from proofs.kernel.build import ONE, And, Implies
from proofs.kernel.sorts import INT
from proofs.kernel.terms import Term, as_term
from proofs.kernel.theorem import Theorem
from proofs.notation.arrays import Array, Row
from proofs.notation.expressions import NotAnArray
from proofs.notation.formulas import Printer
from proofs.notation.layout import Piece, fenced, for_each, raised
from proofs.notation.matrix_printing import show_array
from proofs.notation.names import as_unicode
from proofs.notation.patterns import closed
from proofs.notation.sentences import RANDOM, sentences
from proofs.notation.statement import Statement
from proofs.notation.vocabulary import Vocabulary


class Stated(Protocol):
    """A `theorem`, a `claim` or a decision."""

    @property
    def statement(self) -> Statement: ...


Printable = Term | Array | Row | Statement | Theorem | Stated


def to_text(term: Printable, statement: Statement | None = None) -> str:
    """One line for a term, and a sentence a line for a statement, or for that of a theorem or a claim.

    The `statement` that a term belongs to says how its families are written, and which are vectors.
    """
    if isinstance(term := _content(term), Statement):
        return "\n".join(f"{word} {as_unicode(maths)}." for word, maths in sentences(term, stacked=False))
    return as_unicode(_printed(term, statement, stacked=False).latex)


def to_latex(term: Printable, statement: Statement | None = None) -> str:
    """As `to_text`. A term comes without dollar signs, and a statement as prose with inline maths."""
    if isinstance(term := _content(term), Statement):
        prose = "\n".join(f"{word} ${maths}$." for word, maths in sentences(term))
        # In a derivation, a random variable has finite moments by convention.
        return prose.replace(f"{RANDOM}$", "$ be random variables")
    return _printed(term, statement, stacked=True).latex


def _content(shown: Printable) -> Term | Array | Row | Statement:
    if isinstance(shown, Theorem):
        return Implies(And(*shown.hypotheses), shown.conclusion) if shown.hypotheses else shown.conclusion
    return cast("Term | Array | Row | Statement", getattr(shown, "statement", shown))


def _printed(term: Term | Array | Row, statement: Statement | None, *, stacked: bool) -> Piece:
    if isinstance(term, Row):
        return raised(_printed(term.vector, statement, stacked=stacked), r"\top")
    axes = tuple((fresh(INT), size) for size in term.shape) if isinstance(term, Array) else ()
    entry = term[tuple(index for index, _ in axes)] if isinstance(term, Array) else closed(as_term(term))
    printer = Printer(Vocabulary(statement, [entry]), stacked=stacked)
    # A statement's own names and patterns are known to the printer of entries.
    if isinstance(term, Array) and statement is None:
        with suppress(NotAnArray):
            return show_array(printer, term.tree)
    try:
        return printer.show(entry, axes)
    except NotAnArray:
        ranges = [f"{printer.show(index)} = {printer.span(ONE, size)}" for index, size in axes]
        return Piece(fenced("(", for_each(printer.show(entry), ranges), ")"))
