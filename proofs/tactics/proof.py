"""Structured proofs that read like the page: facts with reasons, chains, and blocks."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import cast

from proofs.kernel.binding import symbol
from proofs.kernel.build import TRUE, Between, Each, Implies
from proofs.kernel.sorts import INT, Sort
from proofs.kernel.terms import Operand, Term, as_term
from proofs.kernel.theorem import Theorem, assume, discharge, generalise, modus_ponens
from proofs.notation.arrays import Array, Eq
from proofs.notation.scope import Scope
from proofs.tactics import rules
from proofs.tactics.facts import is_universal
from proofs.tactics.prover import Prover, attempt, plain_prover
from proofs.tactics.steps import Kind, Step
from proofs.tactics.witnesses import Obtained, Witnesses

# A fact to use: a theorem, or a hypothesis or open assumption as it was written.
Fact = Theorem | Term

_RISING, _FALLING = frozenset("<≤"), frozenset(">≥")


class ProofError(ValueError):
    """A step of a written proof could not be proved. If it is false, the message has a counterexample."""


@dataclass
class _Block:
    assumptions: list[Term] = field(default_factory=list)
    witnesses: list[tuple[Theorem, Term]] = field(default_factory=list)
    variables: tuple[Term, ...] = ()
    shown: list[Theorem] = field(default_factory=list)
    last: Theorem | None = None


class Proof(Scope):
    """A `Scope` with steps. The function of a `theorem` or a `claim` is given one.

    A step may use the hypotheses, the open assumptions, and the facts listed after its reason. The reason
    itself is only text. With `only=True` the step uses no "for all" hypothesis or assumption that is not
    listed, which is faster. A block shows its last fact: afterwards `last` is that fact, with what the
    block supposed as premises.
    """

    def __init__(self, prover: Prover = plain_prover) -> None:
        super().__init__()
        self.prover = prover
        self.steps: list[Step] = []
        self.evidence: list[Theorem | None] = []  # for each step
        self._blocks = [_Block()]

    @property
    def last(self) -> Theorem:
        """The fact that the last step, chain or block has shown."""
        if (theorem := self._blocks[-1].last) is None:
            raise ProofError("nothing has been shown here yet")
        return theorem

    def fact(self, fact: Fact) -> Theorem:
        """A hypothesis or open assumption as a theorem."""
        if isinstance(fact, Term):
            if fact not in self._assumptions():
                raise ProofError(f"{fact!r} is neither a hypothesis nor an open assumption")
            return assume(fact)
        if isinstance(fact, Calc):
            raise ProofError("a chain is not yet a fact: end it with .qed()")
        if type(fact) is not Theorem:
            advice = ": call it with a value for each of its symbols" if callable(fact) else ""
            raise ProofError(f"expected a fact or a hypothesis, but got {fact!r}{advice}")
        return fact

    def at(self, fact: Fact, *arguments: rules.Argument) -> Theorem:
        """An instance of a "for all" fact: `p.at(positive, t + 1)`. Its range conditions stay as premises."""
        return rules.at(self.fact(fact), *arguments)

    def prove(self, formula: Term, *facts: Fact, only: bool = False) -> Theorem:
        """A routine fact, which is checked like any other but left out of the written proof."""
        standing = [assume(a) for a in self._assumptions() if not (only and is_universal(a))]
        theorem = self._derived(as_term(formula), [*map(self.fact, facts), *standing])
        self._blocks[-1].shown.append(theorem)
        return theorem

    def have(self, formula: Term, reason: str, *facts: Fact, only: bool = False) -> Theorem:
        """A line of the proof: the formula follows from the hypotheses and these facts."""
        return self._record("have", self.prove(formula, *facts, only=only), reason)

    def use(self, implication: Fact, *facts: Fact, only: bool = False) -> Theorem:
        """The conclusion of a theorem or fact, by proving its premises: `p.use(other(n, x))`."""
        theorem = rules.exposed(self.fact(implication))
        while theorem.conclusion.op == "implies":
            theorem = modus_ponens(theorem, self.prove(theorem.conclusion.args[0], *facts, only=only))
        self._blocks[-1].shown.append(theorem)
        return theorem

    def apply(self, implication: Fact, reason: str, *facts: Fact, only: bool = False) -> Theorem:
        """As `use`, and written down."""
        return self._record("have", self.use(implication, *facts, only=only), reason)

    def calc(self, start: Operand | Array) -> Calc:
        """Start a chain of relations: `p.calc(a).eq(b, "why").le(c, "why").qed()` shows a ≤ c."""
        return Calc(self, start, start)

    def exhibit(
        self,
        existential: Term,
        witnesses: Sequence[rules.Argument] | rules.Argument,
        reason: str,
        *facts: Fact,
    ) -> Theorem:
        """Prove that something exists by naming it, or a list with one for each leading "there is".

        A set or a family is named by a function of the index.
        """

        def with_witnesses(formula: Term, remaining: Sequence[rules.Argument]) -> Theorem:
            if not remaining:
                return self.prove(formula, *facts)
            if rules.unfolded(formula).op != "exists":
                raise ProofError(f"a witness is left over: {formula!r} does not say that something exists")
            evidence = with_witnesses(rules.body_at(formula, remaining[0]), remaining[1:])
            return rules.exhibit(formula, remaining[0], evidence)

        is_a_list = isinstance(witnesses, Sequence) and not isinstance(witnesses, Obtained)
        listed = cast(Sequence[rules.Argument], witnesses if is_a_list else [witnesses])
        return self._record("have", with_witnesses(existential, listed), reason)

    def obtain(self, existential: Fact, names: str, reason: str = "") -> tuple[list[Term], Theorem]:
        """Name the things that exist, until the block ends: `(a, b), fact = p.obtain(existential, "a b")`.

        It returns a list with a term for each name, and what holds of them.
        """
        theorem = source = self.fact(existential)
        variables = Witnesses()
        for name in names.split():
            theorem = rules.exposed(theorem)
            if theorem.conclusion.op != "exists":
                raise ProofError(f"{theorem.conclusion!r} does not say that something exists")
            variables.append(self._variable(name, theorem.conclusion.data[1]))
            self._blocks[-1].witnesses.append((theorem, variables[-1]))
            theorem = assume(rules.body_at(theorem.conclusion, variables[-1]))
        self._blocks[-1].assumptions.append(theorem.conclusion)
        self._write(Step("obtain", theorem.conclusion, reason, self._depth, tuple(variables)), source)
        return Obtained((variables, theorem))

    @contextmanager
    def assume(self, formula: Term, reason: str = "") -> Iterator[Theorem]:
        """`with p.assume(formula) as fact:` shows that the formula implies the block's last fact."""
        with self._block(Step("assume", formula, reason, self._depth)) as block:
            yield assume(formula)
        self._record("conclude", discharge(self._close(block), formula))

    @contextmanager
    def fix(self, name: str, sort: Sort = INT) -> Iterator[Term]:
        """`with p.fix("x", REAL) as x:` shows the block's last fact for all x."""
        variable = self._variable(name, sort)
        with self._block(Step("fix", TRUE, "", self._depth, (variable,))) as block:
            yield variable
        self._record("conclude", generalise(self._close(block), variable, name))

    @contextmanager
    def each(self, name: str, high: Operand, low: Operand = 1) -> Iterator[Term]:
        """`with p.each("i", n) as i:` shows the block's last fact for each index from `low` to `high`."""
        index = self._variable(name, INT)
        inside = Between(low, index, high)
        with self._block(Step("fix", inside, "", self._depth, (index,))) as block:
            yield index
        self._record("conclude", generalise(discharge(self._close(block), inside), index, name))

    @contextmanager
    def induction(
        self,
        name: str,
        claim: Callable[[Term], Term],
        start: Operand,
        *base: Fact,
        stop: Operand | None = None,
    ) -> Iterator[Term]:
        """`with p.induction("k", claim, 0) as k:` shows `claim(k)` for all k from `start`, up to `stop`.

        The base case is proved from `base`. In the block `claim(k)` is assumed, and is `last` at first;
        `claim(k + 1)` must follow from the block's last fact.
        """
        k, first = self._variable(name, INT), as_term(start)

        def bounded(index: Term) -> Term:
            return claim(index) if stop is None else Implies(index <= stop, claim(index))

        base_case = self.prove(bounded(first), *base)
        in_range = None if stop is None else attempt([*map(assume, self._limits())], first <= stop)
        reason = f"the base case, {k!r} = {first!r}"
        shown = modus_ponens(base_case, in_range) if in_range else base_case
        self._write(Step("have", shown.conclusion, reason, self._depth, is_a_base_case=True), shown)
        inside = first <= k if stop is None else Between(first, k, as_term(stop) - 1)
        with self._block(Step("fix", inside, "", self._depth, (k,))) as block:
            block.assumptions.append(claim(k))
            block.last = assume(claim(k))
            self._write(Step("assume", claim(k), "the induction hypothesis", self._depth))
            yield k
            block.last = self.prove(claim(k + 1), self.last)
        step = rules.under([inside, claim(k)], self._close(block))
        step = rules.restate(step, Implies(first <= k, Implies(bounded(k), bounded(k + 1))))
        result = rules.induction(bounded, first, base_case, generalise(step, k))
        if stop is not None:
            result = rules.restate(result, Each(stop, claim, first))
        self._record("conclude", result, "by induction")

    @contextmanager
    def routine(self) -> Iterator[None]:
        """`with p.routine():` checks its steps like any others, and leaves them out of the written proof."""
        written = len(self.steps)
        yield
        del self.steps[written:], self.evidence[written:]

    def finish(self, theorem: Theorem) -> Theorem:
        """The theorem, resting on the hypotheses alone."""
        self._blocks[0].last = theorem
        return self._close(self._blocks[0])

    @property
    def _depth(self) -> int:
        return len(self._blocks) - 1

    def _assumptions(self) -> list[Term]:
        return [*self.hypotheses, *(a for block in self._blocks for a in block.assumptions)]

    def _limits(self) -> list[Term]:
        return [formula for formula in self._assumptions() if not is_universal(formula)]

    def _derived(self, formula: Term, facts: Sequence[Theorem]) -> Theorem:
        if (theorem := self.prover(formula, facts)) is None:
            raise ProofError(f"could not prove {formula!r}")
        return theorem

    def _variable(self, name: str, sort: Sort) -> Term:
        variable = symbol(name, sort)
        in_use = [d.symbol for d in self.declarations] + [v for b in self._blocks for _, v in b.witnesses]
        if variable in in_use or any(variable in formula.free for formula in self._assumptions()):
            raise ProofError(f"the name {name} is already in use")
        return variable

    def _record(
        self, kind: Kind, theorem: Theorem, reason: str = "", *, is_descending: bool = False
    ) -> Theorem:
        if not isinstance(reason, str):
            raise ProofError(f"a step needs its reason as text before its facts, but got {reason!r}")
        self._write(Step(kind, theorem.conclusion, reason, self._depth, (), is_descending), theorem)
        self._blocks[-1].last = theorem
        self._blocks[-1].shown.append(theorem)
        return theorem

    def _write(self, step: Step, evidence: Theorem | None = None) -> None:
        self.steps.append(step)
        self.evidence.append(evidence)

    @contextmanager
    def _block(self, opening: Step) -> Iterator[_Block]:
        self._write(opening)
        self._blocks.append(_Block([opening.formula], variables=opening.variables))
        try:
            yield self._blocks[-1]
        finally:
            self._blocks.pop()

    def _close(self, block: _Block) -> Theorem:
        if (theorem := block.last) is None:
            raise ProofError("a block must show something")
        for existential, witness in reversed(block.witnesses):
            if witness in theorem.conclusion.free:
                raise ProofError(
                    f"{theorem.conclusion!r} mentions {witness!r}, which exists only in its block"
                )
            theorem = rules.eliminate(existential, witness, theorem)
        return theorem


@dataclass(frozen=True)
class Calc:
    """A chain of relations, from `Proof.calc`. Each link takes a reason, facts and `only`, as `have` does."""

    proof: Proof
    start: Operand | Array
    end: Operand | Array
    links: tuple[Theorem, ...] = ()
    signs: frozenset[str] = frozenset()

    def eq(self, value: Operand | Array, reason: str, *facts: Fact, only: bool = False) -> Calc:
        """= value. Vectors and matrices can be chained too."""
        return self._link("=", value, reason, facts, only)

    def le(self, value: Operand, reason: str, *facts: Fact, only: bool = False) -> Calc:
        """≤ value."""
        return self._link("≤", value, reason, facts, only)

    def lt(self, value: Operand, reason: str, *facts: Fact, only: bool = False) -> Calc:
        """< value."""
        return self._link("<", value, reason, facts, only)

    def ge(self, value: Operand, reason: str, *facts: Fact, only: bool = False) -> Calc:
        """≥ value. A chain goes up or down, and not both."""
        return self._link("≥", value, reason, facts, only)

    def gt(self, value: Operand, reason: str, *facts: Fact, only: bool = False) -> Calc:
        """> value."""
        return self._link(">", value, reason, facts, only)

    def qed(self) -> Theorem:
        """The relation between the two ends."""
        sign = next((sign for sign in "<>≤≥" if sign in self.signs), "=")
        goal = _relation(sign, self.start, self.end)
        theorem = plain_prover(goal, self.links)
        if theorem is None:
            raise ProofError(f"the chain does not give {goal!r}")
        self.proof._blocks[-1].last = theorem
        self.proof._blocks[-1].shown.append(theorem)
        return theorem

    def _link(
        self, sign: str, value: Operand | Array, reason: str, facts: Sequence[Fact], only: bool
    ) -> Calc:
        signs = self.signs | {sign}
        if signs & _RISING and signs & _FALLING:
            raise ProofError("a chain with both ≤ and ≥ says nothing of its ends: split it into two chains")
        link = self.proof.prove(_relation(sign, self.end, value), *facts, only=only)
        self.proof._record("continue" if self.links else "have", link, reason, is_descending=sign in _FALLING)
        return Calc(self.proof, self.start, value, (*self.links, link), signs)


def _relation(sign: str, left: Operand | Array, right: Operand | Array) -> Term:
    if sign == "=":
        return Eq(left, right)
    if isinstance(left, Array) or isinstance(right, Array):
        raise ProofError("arrays have no order")
    low, high = (right, left) if sign in _FALLING else (left, right)
    return as_term(low) < high if sign in "<>" else as_term(low) <= high
