"""The ceiling. The floor is a primitive."""

from proofs.kernel.theorem import Theorem, axiom
from proofs.library.operators.record import OF_A_NUMBER, Operator
from proofs.notation import And, floor
from proofs.tactics import Proof, lemma
from proofs.tactics.rules import at


@lemma
def ceil_bounds(p: Proof) -> Theorem:
    x = p.real("x")
    return p.prove(And(x <= ceil(x), ceil(x) < x + 1), at(axiom("floor"), -x))


ceil: Operator = Operator(
    name="ceil",
    spellings=("ceil",),
    signature=OF_A_NUMBER,
    body=lambda x: -floor(-x),
    template=r"\left\lceil #1 \right\rceil",
    lemmas=(ceil_bounds,),
)
