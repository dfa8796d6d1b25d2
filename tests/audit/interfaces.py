"""Right programs with other interfaces than the standard ones, each with words of its reading and a slip."""

from typing import NamedTuple


class Program(NamedTuple):
    kind: str
    source: str
    reading: str
    untested: int
    slip: tuple[str, str] | None = None


LLOYD = """
def lloyd_step(X, C):
    labels = ((X[:, None] - C) ** 2).sum(axis=2).argmin(axis=1)
    return np.array([X[labels == j].mean(0) if (labels == j).any() else C[j] for j in range(len(C))]), labels
""".replace("lloyd_step", "update")

STUMP = """
def best_stump(X, y, w):
    stumps = [(f, t, s) for f in range(X.shape[1]) for t in X[:, f] for s in (1, -1)]
    f, t, s = min(stumps, key=lambda c: w @ (np.where(X[:, c[0]] >= c[1], c[2], -c[2]) != y))
    h = np.where(X[:, f] >= t, s, -s)
    return {"feature": f, "threshold": t, "sign": s}, h, np.clip(w @ (h != y), 1e-10, 1)
"""

PROGRAMS = {
    "a class with a start": Program(
        "kmeans",
        LLOYD
        + """
class KMeans:
    def __init__(self, n_clusters, init, max_iter=300):
        self.init, self.max_iter = init, max_iter
    def fit(self, X):
        self.centers_ = self.init
        for _ in range(self.max_iter):
            self.centers_, self.labels_ = update(X, self.centers_)
        return self
""",
        "init=centers, max_iter=n_iter).fit(X); the centres are model.centers_",
        0,
        ("range(self.max_iter)", "range(self.max_iter + 1)"),
    ),
    "its own start, with labels first": Program(
        "kmeans",
        LLOYD
        + """
import matplotlib.pyplot as plt
def k_means(k, points, iterations=10):
    C = points[np.random.default_rng().choice(len(points), k, replace=False)]
    for _ in range(iterations):
        C, labels = update(points, C)
        figure, (left, right) = plt.subplots(1, 2)
        left.scatter(points[:, 0], points[:, 1])
    return labels, C
""",
        "the centres are result[1]; it is only given two features",
        3,
        (".mean(0)", ".max(0)"),
    ),
    "a loop at the top level": Program(
        "kmeans",
        LLOYD
        + """
data = np.loadtxt("absent.csv")
k = 3
n = len(data)
centroids = data[np.random.choice(n, k, replace=False)]
for _ in range(30):
    centroids, labels = update(data, centroids)
print(centroids)
""",
        "the loop at mine.py:11 (data=X, k); the centres are result.centroids",
        3,
    ),
    "seeding as a method that gives rows": Program(
        "seeding",
        """
class KMeans:
    def __init__(self, k):
        self.k = k
    def _init_plus_plus(self, X):
        np.random.seed(0)
        rows = [np.random.randint(len(X))]
        while len(rows) < self.k:
            weights = ((X[:, None] - X[rows]) ** 2).sum(axis=2).min(axis=1)
            rows.append(np.searchsorted(weights.cumsum(), np.random.rand() * weights.sum()))
        return rows
""",
        "the centres are the rows numbered in result",
        0,
    ),
    "labels 0 and 1, and the bias first": Program(
        "perceptron",
        """
class Perceptron:
    def __init__(self, eta=0.01, epochs=3):
        self.eta, self.epochs = eta, epochs
    def fit(self, X, y):
        self.w_ = np.zeros(1 + X.shape[1])
        for _ in range(self.epochs):
            for x, target in zip(X, y):
                step = self.eta * (target - (1 if x @ self.w_[1:] + self.w_[0] >= 0 else 0))
                self.w_[1:] += step * x
                self.w_[0] += step
""",
        "(b, w) is model.w_; the labels are 0 and 1",
        2,
        ("self.w_[0] += step", "break"),
    ),
    "no bias, and a count": Program(
        "perceptron",
        """
def pla(X, y, max_epochs=10):
    w, mistakes = np.zeros(X.shape[1]), 0
    for _ in range(max_epochs):
        for x, label in zip(X, y):
            if label * (w @ x) <= 0:
                w, mistakes = w + label * x, mistakes + 1
    return mistakes, w
""",
        "X gets a first column of ones, and (b, w) is result[1]; n_updates is result[0]",
        0,
        ("mistakes + 1", "mistakes + 2"),
    ),
    "a method for one epoch": Program(
        "perceptron",
        """
class Perceptron:
    def __init__(self, X, y):
        self.X, self.y, self.w, self.b = X, y, np.random.rand(X.shape[1]), 0
    def train(self):
        for x, label in zip(self.X, self.y):
            if label * (self.w @ x + self.b) <= 0:
                self.w, self.b = self.w + label * x, self.b + label
    def draw_frame(self, number):
        self.train()
""",
        "then n_iter times .train(); w is model.w and b is model.b",
        2,
    ),
    "stumps as dicts, and doubled alphas": Program(
        "adaboost",
        STUMP
        + """
def train_adaboost(X, y, T):
    w, stumps = np.full(len(y), 1 / len(y)), []
    for _ in range(T):
        stump, h, error = best_stump(X, y, w)
        stumps.append(stump | {"alpha": np.log((1 - error) / error)})
        w = w * np.exp(stumps[-1]["alpha"] * (h != y))
        w /= w.sum()
    return stumps
def predict(stumps, X):
    votes = (s["alpha"] * s["sign"] * np.where(X[:, s["feature"]] >= s["threshold"], 1, -1) for s in stumps)
    return np.sign(sum(votes))
""",
        "the alphas are half of result[:].alpha; each hypothesis is predict with only its own alpha",
        0,
        ("(h != y))\n        w /=", "(-h * y))\n        w /="),
    ),
    "EM in one dimension from its own start": Program(
        "mixture",
        """
def em(data, k, n_iter=50):
    mu, var, pi = np.random.choice(data, k), np.full(k, data.var()), np.full(k, 1 / k)
    for _ in range(n_iter):
        r = pi * np.exp(-((data[:, None] - mu) ** 2) / (2 * var)) / np.sqrt(var)
        r /= r.sum(axis=1, keepdims=True)
        pi, mu = r.mean(axis=0), data @ r / r.sum(axis=0)
        var = (r * (data[:, None] - mu) ** 2).sum(axis=0) / r.sum(axis=0)
    print(mu, var, pi)
""",
        "X is a flat array of numbers; the weights, means and covariances are its variable pi",
        1,
        ("r = pi * ", "r = "),
    ),
}
