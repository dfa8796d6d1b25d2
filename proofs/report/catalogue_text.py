"""One entry of the catalogue in full, as text."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from shutil import get_terminal_size
from textwrap import fill, indent

from proofs.catalogue.answers import Table, Working
from proofs.catalogue.course import Catalogue, source_names
from proofs.catalogue.results import AnswerResult, ClaimResult, Rejection, Result, WrittenProof
from proofs.notation import FunctionSort, Statement
from proofs.notation.names import as_plain, as_unicode, spelled
from proofs.notation.printing import to_text
from proofs.report.catalogue_table import aligned
from proofs.report.sections import sections
from proofs.tactics.lines import proof_lines

_WIDEST = 110
_TIE = "\N{NO-BREAK SPACE}"


def with_questions(catalogue: Catalogue, names: Sequence[str], results: Sequence[Result]) -> str:
    """A question that was asked for by name opens with its answer, and has its entries in the key's order."""
    wanted = {name.lower() for name in names}
    asked = {
        s: question for s, question in catalogue.questions.items() if wanted.intersection(source_names(s))
    }
    parts = []
    for source, section in sections(asked, results).items():
        question = section.question
        opening = [f"{source}: {question.asks}", question.answer and f"Answer. {question.answer}"]
        opening.append(question.idea and f"Idea. {question.idea}")
        parts += ["\n\n".join(map(_prose, filter(None, opening)))] * bool(question.asks)
        parts += map(in_full, (*section.shown, *section.folded))
    parts += (in_full(result) for result in results if asked.keys().isdisjoint(result.sources))
    return "\n\n\n".join(parts)


def printed_values(values: Mapping[str, str], statement: Statement) -> dict[str, str]:
    """A number that prints under another name than its own has that name here too."""
    numbers = (d for d in statement.declarations if d.pattern and not isinstance(d.symbol.sort, FunctionSort))
    names = {declaration.name: declaration.pattern for declaration in numbers}
    return {names.get(name, name): value for name, value in values.items()}


def in_full(result: Result) -> str:
    sources = f" ({', '.join(result.sources)})" if result.sources else ""
    parts = [f"{result.id}{sources}: {result.verdict}\n{_prose(result.title)}"]
    if isinstance(result, AnswerResult):
        parts += _answer(result.working) if result.working else []
    else:
        parts += _claim(result)
    return "\n\n".join(filter(None, [*parts, _section("Problems", result.problems)]))


def _prose(text: str, margin: int = 0) -> str:
    width = min(get_terminal_size((_WIDEST, 0)).columns, _WIDEST) - margin
    lines = fill(as_plain(text), max(width, 1), break_long_words=False, break_on_hyphens=False)
    return lines.replace(_TIE, " ")


def _section(heading: str, lines: Iterable[str]) -> str:
    body = "\n".join(lines)
    return body and f"{heading}\n{indent(body, '  ')}"


def _answer(working: Working) -> Iterator[str]:
    yield from map(_prose, working.paragraphs)
    yield from map(_table, working.tables)
    yield _section("Confirmed in exact arithmetic", (c.name for c in working.confirmations if c.held))


def _table(table: Table) -> str:
    return _section(
        _prose(table.caption), aligned([[*map(as_plain, r)] for r in (table.header, *table.rows)])
    )


def _claim(result: ClaimResult) -> Iterator[str]:
    if result.proof:
        yield from _introduction(result.proof)
        yield _section("Statement", [to_text(result.proof.statement)])
        yield _section("Proof", _steps(result.proof))
        for lemma in result.lemmas:
            lines = [*_introduction(lemma, 2), to_text(lemma.statement), _section("Proof", _steps(lemma))]
            yield _section(_prose(f"{lemma.id}: {lemma.title}"), filter(None, lines))
    if result.certified:
        yield _prose(f"Axioms: {', '.join(result.axioms) or 'none beyond arithmetic'}.")
    if result.cites:
        yield _prose(f"Uses: {', '.join(result.cites)}.")
    if result.sympy:
        yield _prose(f"Second opinion: sympy {result.sympy.verdict}, {result.sympy.detail}.")
    if result.example and result.proof:
        yield _section(
            "The hypotheses can be met", [_prose(_values(result.example, result.proof.statement), 2)]
        )
    if result.note:
        yield _prose(f"Note: {result.note}.")
    departures = [_prose(text, 2) for text in result.departures]
    departures += [_rejection(version, "the looser version is ") for version in result.loose]
    yield _section("Departures from the source", departures)
    yield _section("Wrong twins", map(_rejection, result.twins))


def _introduction(proof: WrittenProof, margin: int = 0) -> list[str]:
    return [_prose(text, margin) for text in (proof.idea and f"Idea. {proof.idea}", proof.description)]


def _values(values: dict[str, str], statement: Statement) -> str:
    named = printed_values(values, statement).items()
    return ", ".join(f"{as_unicode(spelled(name))} = {value}".replace(" ", _TIE) for name, value in named)


def _rejection(rejection: Rejection, subject: str = "") -> str:
    where = f" with {_values(rejection.values, rejection.statement)}" if rejection.values else ""
    finding = f"{subject}{'refuted' if rejection.by else 'not refuted'}{where}: {rejection.detail}"
    return _section(_prose(rejection.description, 2), [_prose(finding, 4)])


def _steps(proof: WrittenProof) -> Iterator[str]:
    for line in proof_lines(proof.statement, proof.steps, stacked=False):
        cited = f" ({', '.join(line.cites)})" * bool(line.cites)
        yield line.as_text((as_plain(line.reason) + cited).strip())
