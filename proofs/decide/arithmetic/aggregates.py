"""Sums, products and expectations, treated alike: looking inside one, and reading many as one."""

from collections.abc import Iterator

from proofs.decide.context import Context, Domain
from proofs.decide.shapes import mentions
from proofs.kernel.binding import Lambda, bind, fresh, instantiate
from proofs.kernel.build import ZERO, Add, Indicator, Mul
from proofs.kernel.normal_form import normalise
from proofs.kernel.sorts import INT
from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem
from proofs.library import expectations, sums
from proofs.tactics.facts import subterms
from proofs.tactics.rules import given


def domain_of(aggregate: Term) -> Domain:
    return tuple(map(normalise, aggregate.args[1:3]))


def domains(term: Term) -> list[Domain]:
    """What the sums and expectations in a term range over, outer ones first."""
    aggregates = [part for part in reversed(subterms(term)) if part.op in ("sum", "expect")]
    return [*dict.fromkeys(domain_of(a) for a in aggregates if not any(limit.loose for limit in a.args[1:]))]


def arrangements(big: Term) -> Iterator[Term]:
    """A multiple sum with each of its indices outermost, since each shows other factors."""
    yield big
    indices: list[tuple[Term, ...]] = []
    while big.op == "sum" and not any(i[0] in limit.free for i in indices for limit in big.args[1:]):
        indices.append((fresh(INT), *big.args[1:]))
        big = instantiate(big, indices[-1][0])[0]
    for first in indices[1:]:
        arranged = big
        for variable, *limits in [*(index for index in reversed(indices) if index is not first), first]:
            arranged = bind("sum", variable, arranged, *limits)
        yield arranged


class Inside:
    """The context of an arbitrary member of a domain, and the ways back out of it."""

    def __init__(self, domain: Domain, context: Context) -> None:
        self.domain, self.outer = domain, context
        self.context, self.variable = context.within(domain)

    def body(self, aggregate: Term) -> Term:
        return instantiate(aggregate, self.variable)[0]

    def function(self, body: Term) -> Lambda:
        return Lambda((self.variable,), body)

    def total(self, body: Term) -> Term:
        return bind("sum" if self.domain else "expect", self.variable, body, *self.domain)

    def everywhere(self, formula: Term) -> Theorem | None:
        """A side condition for all members."""
        shown = self.context.holds(formula)
        return shown and self.context.close(shown)

    def integrable(self, body: Term) -> Theorem | None:
        return self.outer.holds(bind("moments", self.variable, body))

    def equal_totals(self, equation: Theorem, op: str = "sum") -> Theorem:
        """From f = g inside, that their sums, expectations or products are equal."""
        both = map(self.function, equation.conclusion.args)
        if not self.domain:
            return given(expectations.expectation_congruent(*both), self.context.close(equation))
        law = sums.product_congruent if op == "prod" else sums.sum_congruent
        return given(law(*both, *self.domain), self.context.close(equation))

    def nonnegative_total(self, body: Term, shown: Theorem) -> Theorem | None:
        everywhere = self.context.close(shown)
        if self.domain:
            return given(sums.sum_nonnegative(self.function(body), *self.domain), everywhere)
        finite = self.integrable(body)
        return finite and given(expectations.expectation_nonnegative(self.function(body)), finite, everywhere)

    def positive_total(self, body: Term, shown: Theorem) -> Theorem | None:
        inhabited = self.outer.holds(self.domain[0] <= self.domain[1]) if self.domain else None
        if inhabited is None:
            return None
        return given(
            sums.sum_positive(self.function(body), *self.domain), self.context.close(shown), inhabited
        )

    def readings(self, term: Term) -> Iterator[tuple[Term, Term]]:
        """Ways to write the term as the total of a body, plus a rest. Each has the term's normal form."""
        seen = set()
        for unfold, last in ((False, False), (False, True), (True, False)):
            body, rest = self._read(term, unfold, last)
            if body is not ZERO and body not in seen:
                seen.add(body)
                if normalise(self.total(body) + rest - term) is ZERO:
                    yield body, rest

    def _read(self, term: Term, unfold: bool, last: bool, scaled: bool = False) -> tuple[Term, Term]:
        """`unfold` looks into abbreviations that are factors. `last` takes the last of several candidates."""
        if not mentions(term, "sum", "expect"):
            return ZERO, term
        match term.op, term.args:
            case "named", (value, *_) if unfold or not scaled:
                return self._read(value, unfold, last, scaled)
            case "ite", (condition, then, otherwise):
                branches = Indicator(condition) * then + (1 - Indicator(condition)) * otherwise
                body, rest = self._read(branches, unfold, last, scaled)
                return (body, rest) if body is not ZERO else (ZERO, term)
            case "add", parts:
                read = [self._read(part, unfold, last, scaled) for part in parts]
                bodies, rests = ([x for x in column if x is not ZERO] for column in zip(*read, strict=True))
                return Add(*bodies), Add(*rests)
            case "mul", parts:
                scaled = scaled or sum(part.op != "number" for part in parts) > 1
                for position in range(len(parts))[:: -1 if last else 1]:
                    read = [self._read(parts[position], unfold, last, scaled)]
                    if read[0][0] is not ZERO:
                        before, after = parts[:position], parts[position + 1 :]
                        body, rest = (x if x is ZERO else Mul(*before, x, *after) for x in read[0])
                        return body, rest
            case "sum" | "expect", (_, *limits):
                matches = domain_of(term) == self.domain
                if matches and not (last and limits and _is_nested(term)):
                    return self.body(term), ZERO
                variable = fresh(term.data[1])
                body, rest = self._read(instantiate(term, variable)[0], unfold, last, scaled)
                if body is not ZERO:
                    body, rest = (
                        x if x is ZERO else bind(term.op, variable, x, *limits) for x in (body, rest)
                    )
                    return body, rest
        return ZERO, term


def _is_nested(total: Term) -> bool:
    inner = total.args[0]
    return inner.op == "sum" and inner.args[1:] == total.args[1:]
