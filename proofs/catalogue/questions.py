"""The questions of the two course documents in their order, in our own words, and how the key opens each.

A question that asks for a computation or for words has no `answer` here: its entry opens with that.
"""

from proofs.catalogue.course import Documents, Question

_BOTH_BOUNDS = (
    "The VC dimension is the size of the largest set that is shattered: one on which the classifiers give "
    "every possible labelling. So we need one set of {0} points that is shattered, and a reason why no set "
    "of {1} points is."
)

_VC = {
    "hw-1.1": Question(
        r"What is the VC dimension of halfspaces in $\mathbb{R}^n$?",
        "$n + 1$.",
        _BOTH_BOUNDS.format("$n + 1$", "$n + 2$"),
        ["vc.halfspaces", "vc.halfspaces-lower", "vc.halfspaces-upper"],
    ),
    "hw-1.2": Question(
        r"What is the VC dimension of boxes in $\mathbb{R}^n$?",
        "$2n$.",
        _BOTH_BOUNDS.format("$2n$", "$2n + 1$"),
        ["vc.boxes", "vc.boxes-lower", "vc.boxes-upper"],
    ),
}

_ADABOOST = {
    "hw-2.1": Question(
        r"Why this choice of $\alpha_t$?",
        r"With $\alpha_t = \frac{1}{2} \log \frac{1 - \epsilon_t}{\epsilon_t}$, the examples that $h_t$ gets "
        "wrong carry exactly half of the next weights, so $h_t$ is of no use in the next round.",
        entries=["adaboost.half-error"],
    ),
    "hw-2.2": Question(
        "What are the weights after the last round?",
        r"$D_{T+1}(i) = e^{-y_i f(x_i)} / (m \prod_t Z_t)$, where $f = \sum_t \alpha_t h_t$.",
    ),
    "hw-2.3": Question(
        "How do the normalisers bound the training error?", r"The training error is at most $\prod_t Z_t$."
    ),
    "hw-2.4": Question(
        "How fast does their product fall?", r"Exponentially: $\prod_t Z_t \le \exp(-2 \sum_t \gamma_t^2)$."
    ),
    "hw-2.5": Question(
        r"How many rounds reach a given error $\epsilon^*$?",
        r"$T = O(\log(1/\epsilon^*) / \gamma^2)$, where $\gamma$ is the least of the $\gamma_t$.",
        entries=["adaboost.rounds"],
    ),
    "hw-2.6": Question("What do three rounds do on the nine points?"),
}

_MIXTURES = {
    "hw-3.1": Question(
        "What is the mean of a mixture?",
        r"$\mathbb{E}[x] = \sum_k \pi_k \mu_k$.",
        "The first proof holds for components of any kind. The two after it start from the normal density.",
        ["mixture.mean"],
    ),
    "hw-3.2": Question(
        "What is its covariance?",
        r"$\mathrm{Cov}[x] = \sum_k \pi_k (\Sigma_k + \mu_k \mu_k^\top) - \mathbb{E}[x] \mathbb{E}[x]^\top$.",
        "The first proof holds for components of any kind. The two after it start from the normal density.",
        ["mixture.covariance"],
    ),
}

_KMEANS = {
    "hw-4.1.1": Question(
        "What does it cost to move a centre off the mean?",
        r"Moving it from $\bar{x}$ to $s$ adds $n \|\bar{x} - s\|^2$ to the sum of the squared distances.",
    ),
    "hw-4.1.2": Question(
        "Why do the two objectives have the same minimisers?",
        "With each centre at the mean of its cluster, the pairwise objective φ is exactly twice the centroid "
        "objective ω. No other centres give a lower ω, so an assignment minimises one just when it minimises "
        "the other.",
        entries=["kmeans.pairwise-objective", "kmeans.same-minimisers"],
    ),
    "hw-4.1.3": Question(
        "Why does neither step raise the objective?",
        "Each step minimises ω over one of its two arguments. Step 1 picks the best assignment for the "
        "present centres, and Step 2 the best centres for the present assignment.",
        entries=["kmeans.assignment-step", "kmeans.centroid-step"],
    ),
    "hw-4.1.4": Question(
        "Why can more clusters never do worse?",
        "A best clustering with $K$ clusters is also a clustering with $K + 1$, one of them empty, at the "
        r"same cost. So $\Omega(K + 1) \le \Omega(K)$.",
        entries=["kmeans.more-clusters"],
    ),
    "hw-4.1.5": Question(
        "Why does the algorithm stop?",
        "As long as it runs the objective falls, so no assignment comes twice; and there are only $K^n$ "
        "assignments.",
    ),
    "hw-4.2.1": Question("How does the objective move in one run?"),
    "hw-4.2.2": Question("What do fifteen runs from uniform seeds give?"),
    "hw-4.2.3": Question("Does k-means++ do better?"),
}

_PRINCIPLES = {
    "exam-1.1": Question("What is Occam's razor?", entries=["learning.razor-in-words"]),
    "exam-1.2": Question(
        "How does backtracking line search work?", entries=["optimisation.line-search-in-words"]
    ),
    "exam-1.3": Question(
        "What are universal approximators, and do they always reach zero training error?",
        "Networks with one hidden layer and Gaussian kernel machines are examples. They do not: a sample may "
        "give one point two labels.",
    ),
    "exam-1.4": Question(
        "What does semi-supervised learning assume?", "Smoothness, clusters, and a manifold of low dimension."
    ),
}

_PERCEPTRON = {
    "exam-2.1": Question("Where do the three points lie?"),
    "exam-2.2": Question(
        "Will the perceptron converge on them?",
        "Yes. A line separates the two classes, and on such data it makes only finitely many updates.",
    ),
    "exam-2.3": Question("Which weights does it find?"),
    "exam-2.4": Question("What is its boundary?"),
    "exam-2.5": Question("How many updates can it need at most?"),
}

_ONE_ROUND = {
    "exam-3.1": Question(r"What are $\epsilon_1$ and $\alpha_1$ after one mistake in five?"),
    "exam-3.2": Question("What are the next weights?"),
}

_CEM = {
    "exam-4.1": Question("How does CEM work?"),
    "exam-4.2": Question(
        "Why does the complete log-likelihood never fall?",
        "The C-step maximises it over the partition, and the M-step over the parameters. Each could have "
        "kept what it had, so neither loses.",
        entries=["cem.ascent"],
    ),
    "exam-4.3": Question(
        "Where does CEM end?",
        "After finitely many iterations, at a partition and parameters of which each is best for the other. "
        "In that sense it is a local maximum; it need not be the highest.",
    ),
    "exam-4.4": Question(
        "Which parameters are left with identity covariances (H1) and equal weights (H2)?", "Only the means."
    ),
    "exam-4.5": Question(
        "What does the log-likelihood become?",
        "A constant, less half the sum of the squared distances from the examples to their classes' means.",
    ),
    "exam-4.6": Question(
        "Which means maximise it?", r"Each $\mu_k$ is the mean of the examples in class $k$."
    ),
    "exam-4.7": Question(
        "Which algorithm is CEM then?",
        "K-means. The C-step sends each example to a nearest centre, and the M-step moves each centre to the "
        "mean of its class.",
        entries=["cem.c-step-is-step-1", "cem.m-step-is-step-2"],
    ),
}

DOCUMENTS: Documents = {
    "CMU 10-701, Homework 4": {
        "1. VC dimension": _VC,
        "2. AdaBoost": _ADABOOST,
        "3. Gaussian mixtures": _MIXTURES,
        "4. K-means": _KMEANS,
    },
    "Machine Learning Fundamentals, final exam 2020–2021 (M.-R. Amini)": {
        "1. Principles": _PRINCIPLES,
        "2. The perceptron": _PERCEPTRON,
        "3. One round of AdaBoost": _ONE_ROUND,
        "4. Classification EM": _CEM,
    },
}
