"""A statement as the Let, Define, Assume and Then sentences of a derivation."""

from contextlib import ExitStack
from itertools import groupby

from proofs.kernel.binding import fresh, substitute
from proofs.kernel.build import ONE, FiniteMoments
from proofs.kernel.sorts import BOOL, INT, OUTCOME, REAL, FunctionSort
from proofs.kernel.terms import Term
from proofs.notation.expressions import NotAnArray, member
from proofs.notation.formulas import Printer
from proofs.notation.layout import Level, Piece, for_each
from proofs.notation.names import spelled
from proofs.notation.notions import Slice
from proofs.notation.statement import Declaration, Definition, Notion, Statement
from proofs.notation.templates import worded
from proofs.notation.vocabulary import Vocabulary, parameter_sorts

Sentence = tuple[str, str]  # its first word, and LaTeX
RANDOM = r" \text{ be random, with finite moments}"


def sentences(statement: Statement, *, stacked: bool = True) -> list[Sentence]:
    """Only the abbreviations and notions that the statement uses are defined. Words are explained last."""
    printer = Printer(Vocabulary(statement, (*statement.hypotheses, statement.conclusion)), stacked=stacked)
    hypotheses = list(statement.hypotheses)
    declared = [_declared(printer, declaration, hypotheses) for declaration in statement.declarations]
    # Single names that range over the same set are declared together.
    groups = groupby(declared, lambda pair: (pair[1], pair[0] if "," in pair[0] or "for" in pair[1] else ""))
    lets = [", ".join(name for name, _ in group) + kind for (kind, _), group in groups]
    assumed = [line for hypothesis in hypotheses for line in _conjuncts(printer, hypothesis)]
    concluded = _conjuncts(printer, statement.conclusion)
    definitions, meanings = definitions_used(printer), notions_used(printer)
    return [
        *(("Let", let) for let in lets),
        *(("Define", latex) for notion, latex in meanings.items() if notion.value.sort is not BOOL),
        *(("Define", definition) for definition in definitions.values()),
        *(("Assume", hypothesis) for hypothesis in assumed),
        *(("Then", conclusion) for conclusion in concluded),
        *(("Here", latex) for notion, latex in reversed(meanings.items()) if notion.value.sort is BOOL),
    ]


def _conjuncts(printer: Printer, formula: Term) -> list[str]:
    return [
        printer.show(part).latex for part in (printer.parts(formula) if formula.op == "and" else [formula])
    ]


def definitions_used(printer: Printer) -> dict[str, str]:
    """By name, the definition of each abbreviation printed so far, and of those that they use in turn."""
    vocabulary, written = printer.vocabulary, dict[str, str]()
    while missing := [name for name in vocabulary.abbreviations if name not in written]:
        written[missing[0]] = _defined(printer, vocabulary.definitions[missing[0]])
    return {name: written[name] for name in vocabulary.definitions if name in written}


def notions_used(printer: Printer) -> dict[Notion, str]:
    """What each notion printed so far means, after those that it uses in turn."""
    written, wanted = dict[Notion, str](), dict(printer.vocabulary.notions_used)
    while missing := [notion for notion in wanted if notion not in written]:
        notion = missing[0]
        own = Printer(Vocabulary(notion.setting, [notion.value]), stacked=printer.stacked)
        names = [
            own.whole(Slice(symbol, ())) if isinstance(symbol.sort, FunctionSort) else own.show(symbol)
            for symbol in notion.parameters
        ]
        words, value = worded(notion.template, names), own.show(notion.value)
        is_a_formula = notion.value.sort is BOOL
        written[notion] = (
            rf"\text{{“}}{words}\text{{” means }} {value}" if is_a_formula else f"{words} = {value}"
        )
        wanted |= own.vocabulary.notions_used
    return {notion: written[notion] for notion in printer.vocabulary.notions if notion in written}


def _declared(printer: Printer, declaration: Declaration, hypotheses: list[Term]) -> tuple[str, str]:
    """The name, and what is said of it. A hypothesis that this says as well is taken off the list."""
    symbol, sorts = declaration.symbol, parameter_sorts(declaration)
    name = printer.vocabulary.name(symbol)
    if not isinstance(symbol.sort, FunctionSort):
        if symbol.sort is INT and (symbol >= 1) in hypotheses:
            hypotheses.remove(symbol >= 1)
            return name, r" \in \mathbb{N}"
        return name, rf" \in {printer.space(symbol.sort)}"
    if sorts == (OUTCOME,):
        finite = [h for h in hypotheses if h.op == "moments" and h.args == FiniteMoments(symbol).args]
        if finite and symbol.sort.result is not INT:
            hypotheses.remove(finite[0])
            return name, RANDOM
    ranges = [*declaration.ranges, *[None] * len(sorts)][: len(sorts)]
    whole = len(sorts) - _whole_axes(declaration)
    values = printer.space(symbol.sort.result, tuple(span[1] for span in ranges[whole:] if span))
    if symbol.sort == FunctionSort((INT,), BOOL) and not declaration.pattern:
        span = ranges[0]
        return name, rf" \subseteq \{{{printer.span(*span)}\}}" if span else r" \subseteq \mathbb{Z}"
    if whole == 1 and sorts[0] is INT and (span := ranges[0]):
        first, last = (member(name, declaration.pattern, [printer.show(end)], sorts) for end in span)
        return rf"{first}, \dots, {last}", rf" \in {values}"
    with ExitStack() as stack:
        indices: list[Piece | None] = []
        spans = []
        for sort, span in zip(sorts[:whole], ranges, strict=False):
            wish = printer.vocabulary.usual_index(span[1]) if span else ""
            index = (
                stack.enter_context(printer.vocabulary.binding(fresh(sort), wish)) if sort is INT else None
            )
            indices.append(Piece(index) if index else None)
            if index:
                spans.append(f"{index} = {printer.span(*span)}" if span else rf"{index} \in \mathbb{{Z}}")
        domain = r" \times ".join(
            _domain(printer, symbol, k) for k, sort in enumerate(sorts) if sort is not INT
        )
        kind = rf" : {domain} \to {values}" if domain else rf" \in {values}"
        return member(name, declaration.pattern, indices, sorts).latex, for_each(Piece(kind), spans).latex


def _domain(printer: Printer, function: Term, place: int) -> str:
    """Where one argument lies. Vectors that always have one length are shown with it."""
    assert isinstance(function.sort, FunctionSort)
    uses = (term for term in printer.vocabulary.parts if term.op == "apply" and term.args[0] is function)
    limits = {
        v.args[1:] if v.op == "vector" and not v.args[2].loose else ()
        for v in (t.args[place + 1] for t in uses)
    }
    if len(limits) == 1 and (span := limits.pop()) and span[0] is ONE:
        return printer.space(REAL, span[1:])
    return printer.space(function.sort.parameters[place])


def _whole_axes(entry: Declaration | Definition) -> int:
    spans = entry.ranges[len(entry.ranges) - entry.axes :]
    return entry.axes if all(span and span[0] is ONE for span in spans) else 0


def _defined(printer: Printer, definition: Definition) -> str:
    try:
        return _equation(printer, definition, _whole_axes(definition))
    except NotAnArray:
        return _equation(printer, definition, 0)


def _equation(printer: Printer, definition: Definition, axes: int) -> str:
    variables = {parameter: fresh(parameter.sort) for parameter in definition.parameters}
    spans = [*definition.ranges, *[None] * len(variables)]
    places = list(zip(variables.items(), spans, strict=False))
    whole = len(places) - axes
    with ExitStack() as stack:
        arguments, ranges = [], []
        for (parameter, variable), span in places[:whole]:
            wish = parameter.data[0] if parameter.op == "symbol" else ""
            arguments.append(Piece(stack.enter_context(printer.vocabulary.binding(variable, wish))))
            if span:
                ranges.append(
                    f"{arguments[-1]} = {printer.span(*(substitute(end, variables) for end in span))}"
                )
        components = tuple((variable, span[1]) for (_, variable), span in places[whole:] if span)
        value = printer.show(substitute(definition.value, variables), components)
    left = member(spelled(definition.name), definition.pattern, arguments, parameter_sorts(definition))
    sign = r"\iff" if definition.value.sort is BOOL else "="
    if definition.value.sort is BOOL and r"\text" in definition.pattern:
        left, sign = Piece(rf"\text{{“}}{left}\text{{”}}"), r"\text{ to mean }"
    return for_each(Piece(f"{left} {sign} {value.at(Level.QUANTIFIED)}", Level.RELATION), ranges).latex
