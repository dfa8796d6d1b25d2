"""How terms, arrays, statements and theorems show themselves at the prompt and in Jupyter."""

from collections.abc import Iterable

from markupsafe import Markup

from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem
from proofs.notation.arrays import Array, Row
from proofs.notation.mathml import mathml
from proofs.notation.printing import to_latex, to_text
from proofs.notation.sentences import Sentence, sentences
from proofs.notation.statement import Statement


def _displayed(lines: Iterable[Sentence]) -> str:
    """Lines that each start with a few words, as LaTeX for `_repr_latex_`."""
    rows = r" \\ ".join(rf"\text{{{words}}} & \displaystyle {maths}" for words, maths in lines)
    return rf"$$\begin{{array}}{{ll}} {rows} \end{{array}}$$"


def as_html(heading: str, rows: Iterable[Sentence] = (), remarks: Iterable[str] = ()) -> str:
    """For `_repr_html_`: plain text, around rows that each hold some words and a formula."""
    row = Markup('<tr><td style="color: grey">{}</td><td style="text-align: left">{}</td></tr>')
    table = Markup().join(row.format(words, mathml(latex)) for words, latex in rows)
    below = Markup().join(Markup("<div>{}</div>").format(remark) for remark in remarks)
    # These classes keep MathJax off a dollar sign in the text.
    frame = Markup('<div class="tex2jax_ignore mathjax_ignore"><b>{}</b><table>{}</table>{}</div>')
    return str(frame.format(heading, table, below))


def _inline(term: Term | Array | Row) -> str:
    return rf"$\displaystyle {to_latex(term)}$"


def _theorem(theorem: Theorem) -> str:
    assumed = [("Assume", to_latex(hypothesis)) for hypothesis in theorem.hypotheses]
    return _displayed([*assumed, ("", rf"\vdash {to_latex(theorem.conclusion)}")])


def install() -> None:
    """The kernel knows nothing of printing, so its classes get these methods from here."""
    Term.printer = to_text
    for kind, method, function in (
        (Array, "__repr__", to_text),
        (Row, "__repr__", to_text),
        (Statement, "__repr__", to_text),
        (Term, "_repr_latex_", _inline),
        (Array, "_repr_latex_", _inline),
        (Row, "_repr_latex_", _inline),
        (Theorem, "_repr_latex_", _theorem),
        (Statement, "_repr_latex_", lambda statement: _displayed(sentences(statement))),
    ):
        setattr(kind, method, function)
