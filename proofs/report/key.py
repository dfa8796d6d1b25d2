"""The solution key: one page that needs no network, rendered from the results of checking."""

import base64
import io
from collections import Counter
from collections.abc import Mapping, Sequence
from importlib.metadata import version

import matplotlib
from matplotlib.figure import Figure

from proofs.catalogue import registry
from proofs.catalogue.course import Catalogue
from proofs.catalogue.results import ClaimResult, Result
from proofs.kernel.axioms import AXIOMS
from proofs.notation import to_latex
from proofs.report.catalogue_text import printed_values
from proofs.report.figures.drawing import Exhibits
from proofs.report.pages import templates
from proofs.report.sections import sections
from proofs.tactics.lines import proof_lines

_PIXELS_PER_INCH = 96
_LUNATE_EPSILON = "ϵ"


def key_page(
    results: Sequence[Result], exhibits: Mapping[str, Exhibits], catalogue: Catalogue | None = None
) -> str:
    catalogue = catalogue or registry.catalogue()
    questions = catalogue.questions
    claims = [result for result in results if isinstance(result, ClaimResult)]
    used = {name for result in claims for name in result.axioms}
    page = (
        templates()
        .get_template("key.html")
        .render(
            catalogue=catalogue,
            sections=sections(questions, results),
            exhibits={source: exhibits.get(source, Exhibits()) for source in questions},
            beyond=[result for result in results if questions.keys().isdisjoint(result.sources)],
            titles={result.id: result.title for result in results},
            counts=Counter(result.verdict for result in results),
            failed=[result for result in results if result.verdict == "failed"],
            axioms={name: to_latex(formula) for name, formula in AXIOMS.items() if name in used},
            image=_image,
            proof_lines=proof_lines,
            printed_values=printed_values,
            version=version("ml-proofs"),
        )
    )
    # Prose has ε where LaTeX's \epsilon gives ϵ. They are one letter, unless a statement uses the other too.
    has_both = any(r"\varepsilon" in to_latex(result.proof.statement) for result in claims if result.proof)
    return page if has_both else page.replace(_LUNATE_EPSILON, "ε")


def _image(figure: Figure) -> dict[str, str | int]:
    """The attributes of an `img` that holds the figure. The same figure always gives the same bytes."""
    drawn = io.BytesIO()
    with matplotlib.rc_context({"svg.hashsalt": "key"}):
        figure.savefig(drawn, format="svg", metadata={"Date": None, "Creator": None})
    width, height = (round(inches * _PIXELS_PER_INCH) for inches in figure.get_size_inches())
    source = f"data:image/svg+xml;base64,{base64.b64encode(drawn.getvalue()).decode()}"
    return {"src": source, "width": width, "height": height}
