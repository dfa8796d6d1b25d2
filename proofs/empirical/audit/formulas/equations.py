"""From `notes.tex:LABEL` to the terms that a function is to compute."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import groupby
from pathlib import Path

from proofs.kernel.binding import instantiate, symbol
from proofs.kernel.terms import Term
from proofs.notation import Statement
from proofs.notation.arrays import COMPONENT
from proofs.notation.patterns import bounded, subterms
from proofs.notation.statement import Range
from proofs.reader.elaborate.options import Options
from proofs.reader.elaborate.problems import Hypothesis, Problem, Sides
from proofs.reader.limits import DocumentError, Unread
from proofs.reader.prose.sentences import Maths
from proofs.reader.scope.outline import Claim, Outline
from proofs.reader.scope.walking import outline_of
from proofs.reader.source import SUFFIXES, as_written, read_document
from proofs.reader.syntax.nodes import Name, Node, Number

_UPDATES = r"\leftarrow", r"\gets"
_EQUATES = "=", ":=", "=:", r"\equiv", r"\doteq", *_UPDATES
_MAX_EQUATIONS, _MAX_SHOWN = 4, 12


@dataclass(frozen=True)
class Equation:
    """One side of an equation as a `value`, at the `components` of a vector or matrix.

    `subject` is the other side, if that was read. `ranges` has those of the components and of the indices
    that were quantified. `guessed` are the names that were taken for numbers, as nothing says what they are.
    """

    head: str
    text: str
    statement: Statement
    value: Term
    subject: Term | None
    components: tuple[Term, ...]
    ranges: dict[Term, Range | None]
    assumptions: tuple[Term, ...]
    guessed: tuple[str, ...]


def split_reference(reference: str) -> tuple[str, str]:
    """A label may hold colons, and so may a path."""
    for colon in re.finditer(":", reference):
        file, label = reference[: colon.start()], reference[colon.end() :]
        if Path(file).suffix.lower() in SUFFIXES and label:
            return file, label
    raise ValueError(f"expected a formula as notes.tex:LABEL or notes.md:LABEL, not {reference!r}")


def equations_at(reference: str) -> list[Equation]:
    """One for each chain of equations that has the label, or else stands on the line of that number."""
    file, label = split_reference(reference)
    try:
        document = read_document(Path(file))
    except DocumentError as error:
        raise ValueError(f"{file}: {error}") from None
    labels: dict[str, None] = {}

    def has_the_label(maths: Maths) -> bool:
        written = "".join(token.text for token in maths.formula.tokens)
        tags = re.findall(r"\\tag\*? ?\{([^{}]*)\}", written)
        own = [*maths.labels, *(tags if len(tags) == 1 else ())]
        labels.update(dict.fromkeys(own))
        return label in own

    def is_on_the_line(maths: Maths) -> bool:
        place, tokens = maths.formula.place, maths.formula.tokens
        last = tokens[-1].place.line if tokens else place.line
        return Path(place.file) == Path(file) and not place.cell and place.line <= int(label) <= last

    outline = outline_of(document, is_wanted=has_the_label)
    if label not in labels and label.isdecimal():
        outline = outline_of(document, is_wanted=is_on_the_line)
    if not outline.wanted:
        raise ValueError(_why_none(file, label, [*labels]))
    claims = [claim for claim in outline.wanted if claim.is_displayed] or outline.wanted
    chains = [list(links) for _, links in groupby(claims, key=lambda claim: id(claim.around[0]))]
    chains = [links for links in chains if all(link.sign.text in _EQUATES for link in links)]
    if len({links[0].sentence for links in chains}) > 1 and label in labels:
        lines = ", ".join(str(links[0].place.line) for links in chains)
        raise ValueError(
            f"{file} has the label {label} more than once, on lines {lines}; give one by its line"
        )
    if not 0 < len(chains) <= _MAX_EQUATIONS:
        raise ValueError(f"{reference} must be an equation or an update, or up to {_MAX_EQUATIONS} of them")
    try:
        return [_equation(links, outline) for links in _main(chains)]
    except Unread as error:
        raise ValueError(f"{reference} cannot be evaluated: {error}") from None


def _main(chains: list[list[Claim]]) -> list[list[Claim]]:
    """In reading order, without those that only explain a name of another, as after "where"."""
    in_order = sorted(chains, key=lambda links: (links[0].place.line, links[0].place.column))
    return [links for links in in_order if links[0].serial >= in_order[0][0].serial]


def _why_none(file: str, label: str, labels: list[str]) -> str:
    if label in labels:
        return f"{file}:{label} is no equation that could be read"
    if not labels:
        return (
            f"{file} has no formula at {label}, and no labels; give one a \\label, or give its line's number"
        )
    ending = [known for known in labels if re.split("[:-]", known, maxsplit=1)[-1] == label]
    if nearest := ending or get_close_matches(label, labels, 1):
        return f"{file} has no label {label}; did you mean {nearest[0]}?"
    return f"{file} has no label {label}; it has {', '.join(labels[:_MAX_SHOWN])}" + ", ..." * (
        len(labels) > _MAX_SHOWN
    )


def _equation(links: list[Claim], outline: Outline) -> Equation:
    """The last side of the chain, unless that is a lone number or name, as in "... = 0"."""
    claim = links[-1]
    is_lone = isinstance(claim.right, Name | Number) and not isinstance(claim.left, Name | Number)
    is_reversed = claim.sign.text == "=:" or (is_lone and (len(claim.around) > 2 or _is_longer(claim.left)))
    other, side = (claim.right, claim.left) if is_reversed else (claim.left, claim.right)
    alone = Sides(side, "=", side)
    try:
        problem = Problem(claim, outline, Options(), Sides(other, "=", side))
        reread = problem.reread(alone)
    except Unread:
        reread = None
    if reread is None:
        problem = Problem(claim, outline, Options(), alone)
    conclusion = problem.conclusion if reread is None else reread[1]

    ranges: dict[Term, Range | None] = {}
    relation, components, guards = _opened(conclusion, ranges)
    whole = _opened(problem.conclusion, dict(ranges))[0]
    if relation.op != "eq" or any(part.op == "expect" for part in subterms(relation)):
        raise Unread("it has an expectation" if relation.op == "eq" else "its side has no value of its own")
    assumptions = [*guards, *problem.guards, *(f for h in _assumed(problem) for f in h.formulas)]
    symbols = problem.translator.symbols
    statement = symbols.statement([*assumptions[len(guards) :], problem.conclusion], conclusion)
    origins = symbols.behind([conclusion])
    if meaningless := [origin.notation for origin in origins if origin.notation]:
        raise Unread(f"no value is known for {meaningless[0]}")
    return Equation(
        head=as_written((other if is_reversed else claim.around[0]).tokens),
        text=as_written(side.tokens),
        statement=statement,
        value=relation.args[1],
        subject=whole.args[0] if reread and whole.op == "eq" else None,
        components=components,
        ranges=ranges,
        assumptions=(*guards, *(h for h in statement.hypotheses if h is not problem.conclusion)),
        guessed=tuple(o.guess.name for o in origins if o.guess and o.guess.kind == "real number"),
    )


def _is_longer(side: Node) -> bool:
    return sum(isinstance(part, Name) for part in side.walk()) > 2


def _assumed(problem: Problem) -> Iterator[Hypothesis]:
    said = (*problem.claim.view.facts, *problem.everything_said())
    yield from (problem.hypothesis(fact) for fact in said if not fact.is_a_step)
    yield from problem.customs()


def _opened(formula: Term, ranges: dict[Term, Range | None]) -> tuple[Term, tuple[Term, ...], list[Term]]:
    """Without its quantifiers, whose variables become symbols; with those that are components, and guards."""
    components, guards = list[Term](), []
    while formula.op in ("forall", "implies"):
        if formula.op == "implies":
            guards.append(formula.args[0])
            formula = formula.args[1]
            continue
        name, sort = formula.data
        # Trailing spaces keep it apart from any symbol of the notes.
        variable = symbol(f"{name}{len(components) if name == COMPONENT else ''}    ", sort)
        (formula,) = instantiate(formula, variable)
        ranges[variable] = None
        if limited := bounded(variable, formula, "implies"):
            ranges[variable], formula = limited[:2], limited[2]
        components += [variable] * (name == COMPONENT)
    return formula, tuple(components), guards
