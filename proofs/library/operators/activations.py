"""sigmoid, softplus and ReLU."""

from proofs.kernel.theorem import Theorem
from proofs.library.exponentials import exp_of_sum, exp_positive, exp_zero, log_against_exp
from proofs.library.operators.record import OF_A_NUMBER, Operator
from proofs.library.reals import inverse
from proofs.notation import And, Eq, Max, exp, log
from proofs.tactics import Proof, lemma


@lemma
def sigmoid_bounds(p: Proof) -> Theorem:
    x = p.real("x")
    return p.prove(And(sigmoid(x) > 0, sigmoid(x) < 1), exp_positive(-x), inverse(1 + exp(-x)))


@lemma
def sigmoid_of_negative(p: Proof) -> Theorem:
    x = p.real("x")
    inverses = [p.use(inverse(1 + exp(u)), exp_positive(u)) for u in (x, -x)]
    return p.prove(Eq(sigmoid(-x), 1 - sigmoid(x)), exp_of_sum(x, -x), exp_zero(), *inverses)


@lemma
def softplus_above_relu(p: Proof) -> Theorem:
    x = p.real("x")
    facts = log_against_exp(1 + exp(x), x), log_against_exp(1 + exp(x), 0), exp_positive(x), exp_zero()
    return p.prove(softplus(x) > relu(x), *facts)


@lemma
def relu_by_absolute_value(p: Proof) -> Theorem:
    x = p.real("x")
    return p.prove(Eq(relu(x), (x + abs(x)) / 2))


sigmoid: Operator = Operator(
    name="sigmoid",
    spellings=("sigmoid", "Sigmoid", "expit"),
    signature=OF_A_NUMBER,
    body=lambda x: 1 / (1 + exp(-x)),
    template=r"\operatorname{sigmoid}\left(#1\right)",
    lemmas=(sigmoid_bounds, sigmoid_of_negative),
)

softplus: Operator = Operator(
    name="softplus",
    spellings=("softplus", "Softplus", "SoftPlus"),
    signature=OF_A_NUMBER,
    body=lambda x: log(1 + exp(x)),
    template=r"\operatorname{softplus}\left(#1\right)",
    lemmas=(softplus_above_relu,),
)

relu: Operator = Operator(
    name="ReLU",
    spellings=("ReLU", "relu", "Relu", "RELU"),
    signature=OF_A_NUMBER,
    body=lambda x: Max(x, 0),
    template=r"\operatorname{ReLU}\left(#1\right)",
    lemmas=(relu_by_absolute_value,),
)
