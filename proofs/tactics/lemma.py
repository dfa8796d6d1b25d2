"""Named results: proved once, on first use, and then instantiated."""

from collections.abc import Callable
from functools import cached_property

from proofs.kernel.build import And
from proofs.kernel.theorem import Theorem, assume, discharge, generalise, modus_ponens, oracle
from proofs.notation.names import as_plain
from proofs.notation.notebook import as_html
from proofs.notation.printing import to_text
from proofs.notation.sentences import sentences
from proofs.notation.statement import Statement
from proofs.tactics.lines import proof_lines
from proofs.tactics.proof import Proof, ProofError
from proofs.tactics.prover import Prover, plain_prover
from proofs.tactics.rules import Argument, at
from proofs.tactics.steps import Step


class Lemma:
    """Wraps a function that declares symbols and hypotheses on a Proof, and returns a theorem.

    Calling it with a value for each declared symbol, in order or by name, gives the theorem
    'all the hypotheses → the conclusion' at those values. A symbol left out stays as it is.
    """

    def __init__(self, script: Callable[[Proof], Theorem], prover: Prover = plain_prover) -> None:
        self.script = script
        self.prover = prover
        self.name = script.__name__
        self.__doc__ = script.__doc__

    def new_proof(self) -> Proof:
        return Proof(self.prover)

    @cached_property
    def _result(self) -> tuple[Statement, Theorem, Proof]:
        return self._run(self.new_proof())

    def _run(self, proof: Proof) -> tuple[Statement, Theorem, Proof]:
        theorem = proof.finish(self.script(proof))
        if stray := [h for h in theorem.hypotheses if h not in proof.hypotheses]:
            raise ProofError(f"{self.name} rests on {stray[0]!r}, which is not among its hypotheses")
        return proof.statement(theorem.conclusion), theorem, proof

    @property
    def statement(self) -> Statement:
        """What is proved."""
        return self._result[0]

    @property
    def theorem(self) -> Theorem:
        """The kernel's theorem. The proof is run when this is first asked for."""
        return self._result[1]

    @property
    def steps(self) -> tuple[Step, ...]:
        """The written steps."""
        return tuple(self._result[2].steps)

    @cached_property
    def _general(self) -> Theorem:
        statement, theorem, _ = self._result
        if statement.hypotheses:
            everything = And(*statement.hypotheses)
            for hypothesis in statement.hypotheses:
                theorem = modus_ponens(
                    discharge(theorem, hypothesis), oracle([assume(everything)], hypothesis)
                )
            theorem = discharge(theorem, everything)
        for declaration in reversed(statement.declarations):
            theorem = generalise(theorem, declaration.symbol, declaration.name)
        return theorem

    def __repr__(self) -> str:
        return f"<theorem {self.name}>"

    def __str__(self) -> str:
        """The statement and its proof."""
        lines = proof_lines(self._result[0], self.steps, stacked=False)
        proof = [f"  {line.as_text(as_plain(line.reason))}" for line in lines]
        return "\n".join([to_text(self._result[0]), *["Proof"] * bool(proof), *proof])

    def _repr_html_(self) -> str:
        return as_html(self.name, sentences(self.statement))

    def __call__(self, /, *arguments: Argument, **named: Argument) -> Theorem:
        symbols = self._result[0].declarations
        if len(arguments) > len(symbols):
            raise ProofError(f"{self.name} has only the symbols {', '.join(d.name for d in symbols)}")
        rest = symbols[len(arguments) :]
        if unknown := sorted(named.keys() - {declaration.name for declaration in rest}):
            raise ProofError(f"{self.name} has no symbol {unknown[0]} left to set")
        return at(self._general, *arguments, *[named.get(d.name, d.symbol) for d in rest])


def lemma(script: Callable[[Proof], Theorem]) -> Lemma:
    """A lemma whose steps the plain prover can check."""
    return Lemma(script)
