import numpy as np


def kmeans(X, centers, n_iter):
    for _ in range(n_iter):
        labels = np.linalg.norm(X[:, None] - centers, axis=2).argmin(axis=1)
        centers = np.array([X[labels == j].mean(axis=0) for j in range(len(centers))])
    return centers, labels
