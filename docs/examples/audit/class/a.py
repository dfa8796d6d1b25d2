import numpy as np


class KMeans:
    def __init__(self, n_clusters, max_iter=100):
        self.n_clusters, self.max_iter = n_clusters, max_iter

    def fit(self, X):
        self.centroids = X[np.random.choice(len(X), self.n_clusters, replace=False)]
        for _ in range(self.max_iter):
            labels = np.linalg.norm(X[:, None] - self.centroids, axis=2).argmin(axis=1)
            for j in set(labels):
                self.centroids[j] = X[labels == j].mean(axis=0)
        return self
