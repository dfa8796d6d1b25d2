import numpy as np


def gradient(X, y, w, lam):
    return 2 * X.T @ (X @ w - y) + lam * w


def solve(X, y, lam):
    return np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)
