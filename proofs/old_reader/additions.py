"""The context with one more assumption, declaration or definition."""

from dataclasses import replace

from proofs.kernel.binding import bind, fresh
from proofs.kernel.build import ONE, TRUE, Between, Implies
from proofs.kernel.sorts import INT, REAL, VECTOR
from proofs.kernel.terms import Term
from proofs.notation.arrays import Array
from proofs.old_reader.clauses import Clause
from proofs.old_reader.context import THE_OUTCOME, Context, Fact, Parameter
from proofs.old_reader.entities import declared, defined
from proofs.old_reader.expressions import Reader
from proofs.old_reader.heads import Head
from proofs.old_reader.limits import Unread
from proofs.old_reader.quantifiers import for_all, introduce
from proofs.old_reader.ranges import Quantifier
from proofs.old_reader.scope import Scope
from proofs.old_reader.sets import Domain, read_set, split_at_crosses
from proofs.old_reader.tree import Node
from proofs.old_reader.values import described


def with_assumption(
    link: tuple[Node, ...], quantifiers: list[Quantifier], number: int | None, scope: Scope
) -> Context:
    reader = Reader(scope)
    formula = for_all(reader, quantifiers, lambda: reader.link(*link, sides=True), unranged=True)
    if scope.doubt:
        raise Unread(scope.doubt.reason)
    return scope.context.extended(
        facts=[
            Fact(formula, frozenset(scope.used), number, frozenset({*scope.free_indices, *scope.quantified}))
        ]
    )


def with_declaration(
    clause: Clause, head: Head, before: Context, number: int | None, scope: Scope
) -> Context:
    reader, node = Reader(scope), clause.node
    variables = introduce(reader, clause.quantifiers)
    old = before.entities.get(head.key)
    parameters = []
    for position, name in enumerate(head.indices):
        span = variables[name].span if name in variables else None
        if span is None and old and len(old.parameters) == len(head.indices) and not old.guess:
            span, scope.used = old.parameters[position].span, scope.used | old.needs
        if span is None or any(term.op == "fresh" for end in span for term in end.free):
            raise Unread(f"the index {name} needs a range of its own, such as {name} = 1, \\dots, n")
        parameters.append(Parameter(INT, span))
    if any(variable.filter is not TRUE for variable in variables.values()):
        raise Unread("a family is declared over whole ranges, without a condition")
    domain, is_random = Domain(REAL), node.kind not in ("chain", "colon")
    if node.kind == "colon":
        arguments, domain = _signature(reader, node.parts[1])
        parameters += arguments
    elif not is_random and node.parts[1].text == r"\in":
        domain = read_set(reader, node.parts[2])
    if head.key in scope.used or any(term.op == "fresh" for size in domain.shape for term in size.free):
        raise Unread(f"the set of {head.key.base} depends on itself or on its index")
    entity = declared(
        head.key, domain.sort, scope.context.entities.values(), parameters, domain.shape, random=is_random
    )
    entity = replace(entity, needs=frozenset(scope.used))
    named = [*head.indices, *"uvwxyzabc"]
    at = [
        variables[name].term if name in variables else fresh(p.sort)
        for name, p in zip(named, parameters, strict=False)
    ]
    at[len(head.indices) :] = [fresh(p.sort) for p in parameters[len(head.indices) :]]
    member = Array(domain.shape, lambda *k: entity.entry(*at, *k)) if domain.shape else entity.entry(*at)
    fact = bind("moments", THE_OUTCOME, entity.entry(*at)) if is_random else domain.holds(member)
    if fact is TRUE:
        return scope.context.extended([entity])
    for name, variable, (_, span, _) in reversed([*zip(named, at, parameters, strict=False)]):
        fact = bind(
            "forall",
            variable,
            Implies(Between(span[0], variable, span[1]), fact) if span else fact,
            name=name,
        )
    if any(term.op == "fresh" for term in fact.free):
        raise Unread(f"the set of {head.key.base} depends on something that is not fixed")
    return scope.context.extended([entity], [Fact(fact, entity.needs | {head.key}, number)])


def _signature(reader: Reader, node: Node) -> tuple[list[Parameter], Domain]:
    if node.kind != "chain" or [relation.text for relation in node.parts[1::2]] != [r"\to"]:
        raise Unread(rf"{node} is not a function's type, such as \mathbb{{R}}^d \to \mathbb{{R}}")
    parameters = []
    for part in split_at_crosses(node.parts[0]):
        domain = read_set(reader, part)
        if domain.span:
            parameters.append(Parameter(INT, domain.span))
        elif domain.sort is not REAL or domain.test(ONE) is not TRUE or len(domain.shape) > 1:
            raise Unread(f"a function on {part} is not read: its arguments are real numbers or vectors")
        else:
            parameters.append(Parameter(VECTOR, None, domain.shape[0]) if domain.shape else Parameter(REAL))
    if len(parameters) > 6:
        raise Unread("a function takes at most six arguments")
    return parameters, read_set(reader, node.parts[2])


def with_definition(clause: Clause, head: Head, scope: Scope) -> Context:
    reader = Reader(scope)
    names = [*head.indices, *head.free_arguments]
    variables = introduce(reader, [q for q in clause.quantifiers if q.name in names])
    terms: list[Term] = []
    if any(
        v.filter is not TRUE or (v.span is None and v.guard not in (None, TRUE)) for v in variables.values()
    ):
        raise Unread("a definition holds over whole ranges of its own indices, without a condition")
    for name in names:
        if name in variables:
            terms.append(variables[name].term)
        elif name in head.indices:
            terms.append(index := fresh(INT))
            scope.locals[name] = index
        else:
            terms.append(scope.parameter(name))
    value = reader.side(clause.node.parts[2])
    if not isinstance(value, Term | Array):
        raise Unread(f"{described(value)} cannot be given a name")
    if head.key in scope.used or head.whole in scope.used:
        raise Unread(f"{head.key.base} is defined through itself; a recurrence is an assumption")
    scope.require_unshadowed(names)
    if scope.doubt or scope.unanchored:
        raise Unread(
            scope.doubt.reason if scope.doubt else "it is not clear which indices a sum in it runs over"
        )
    if scope.free_indices:
        raise Unread(f"the index {next(iter(scope.free_indices))} is free on the right side only")
    spans = scope.free_spans(names) | {name: v.span for name, v in variables.items() if v.span}
    if (
        head.is_inferred
        and not all(spans.get(name) for name in head.indices)
        and not any(use.span is None for use in scope.uses)
    ):
        return with_definition(
            clause,
            replace(head, key=head.whole, indices=(), is_inferred=False),
            Scope(scope.context, scope.guesses),
        )
    parameters = [
        Parameter(VECTOR, None, local.shape[0])
        if isinstance(local := scope.locals[name], Array)
        else Parameter(INT, spans.get(name))
        if term.sort is INT
        else Parameter(REAL)
        for name, term in zip(names, terms, strict=True)
    ]
    ends = [end for parameter in parameters for end in parameter.span or ()]
    if any(term.op == "fresh" for end in ends for term in end.free):
        raise Unread("the range of one index depends on another")
    others = scope.context.entities.values()
    entity = defined(head.key, value, others, [*zip(names, terms, strict=True)], parameters)
    return scope.context.extended(
        [replace(entity, needs=frozenset(scope.used), arguments=head.free_arguments)]
    )
