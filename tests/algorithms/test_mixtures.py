import numpy as np
import pytest
from scipy.special import logsumexp, softmax
from scipy.stats import multivariate_normal

from algorithms import cem, gaussian_mixture, kmeans
from algorithms._mixture import expectation
from tests.algorithms.clustering_data import KINDS, awkward, blobs, column, groups, published

MODELS = ["full", "tied", "diagonal", "spherical", "identity"]
degenerate = pytest.mark.filterwarnings("ignore:the covariance floor|X has only|.*no points")


def naive_joint(X, mixture):
    parts = zip(mixture.weights, mixture.means, mixture.covariances, strict=True)
    return np.array(
        [np.log(weight) + multivariate_normal(mean, cov).logpdf(X) for weight, mean, cov in parts]
    )


def assert_m_step(X, posteriors, model, mixture):
    weights, identity = posteriors.mean(axis=1), np.eye(X.shape[1])
    full = np.array([np.cov(X.T, aweights=row, bias=True) for row in posteriors])
    covariances = {
        "full": full,
        "tied": np.average(full, axis=0, weights=weights),
        "diagonal": full * identity,
        "spherical": np.array([matrix.diagonal().mean() * identity for matrix in full]),
        "identity": identity,
    }
    assert np.allclose(mixture.weights, weights, rtol=1e-9)
    assert np.allclose(mixture.means, [np.average(X, axis=0, weights=row) for row in posteriors], rtol=1e-9)
    assert np.allclose(mixture.covariances, covariances[model], rtol=1e-9)


def two_groups(d=2):
    return np.random.default_rng(0).normal(size=(200, d)) + np.repeat([0, 10], 100)[:, None]


HALVES = [list(range(100)), list(range(100, 200))]


def test_a_fit_worked_by_hand():
    X = column(-1, 1, 98, 102, 98, 102)
    for fit in gaussian_mixture(X, 2, init=column(0, 90)), cem(X, 2, init=column(0, 90)):
        assert fit.weights == pytest.approx([1 / 3, 2 / 3])
        assert fit.means[:, 0] == pytest.approx([0, 100])
        assert fit.covariances.ravel() == pytest.approx([1, 4])
        assert fit.log_likelihood == pytest.approx(6 * np.log(1 / 3) - 3 * np.log(2 * np.pi) - 3)
        assert (fit.mean[0], fit.covariance[0, 0]) == pytest.approx((X.mean(), X.var()))
        assert fit.converged


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize(("n", "d", "k"), [(40, 2, 2), (3000, 6, 4), (6000, 9, 5)])
def test_every_em_iteration_matches_its_definition(model, n, d, k):
    X = blobs(np.random.default_rng(n), n, d, spread=1)
    fit = gaussian_mixture(X, k, covariance=model, init="uniform", max_iter=4, tol=0, rng=0)
    assert (fit.n_iter, fit.converged) == (4, False)
    for before, after, log_likelihood in zip(fit.history, fit.history[1:], fit.log_likelihoods, strict=False):
        assert_m_step(X, softmax(naive_joint(X, before), axis=0), model, after)
        assert log_likelihood == pytest.approx(logsumexp(naive_joint(X, after), axis=0).sum())
    assert np.allclose(fit.posteriors(X), softmax(naive_joint(X, fit), axis=0).T)
    assert fit.log_density(X).sum() == pytest.approx(fit.log_likelihood)


@pytest.mark.parametrize("model", MODELS)
def test_every_cem_iteration_matches_its_definition(model):
    X = blobs(np.random.default_rng(0), 300, 3, spread=2)
    fit = cem(X, 3, covariance=model, init=X[:3])
    assert fit.converged and fit.n_iter > 1
    for t in range(1, fit.n_iter + 1):
        assert_m_step(X, np.eye(3)[fit.labels_at(t - 1)].T, model, fit.history[t])
        joint = naive_joint(X, fit.history[t])
        assert np.array_equal(fit.labels_at(t), joint.argmax(axis=0))
        assert fit.log_likelihoods[t - 1] == pytest.approx(joint.max(axis=0).sum())


@degenerate
@pytest.mark.parametrize("kind", KINDS)
def test_cem_with_identity_and_equal_weights_is_kmeans(kind):
    for seed in range(6):
        X = awkward(kind, np.random.default_rng(seed), 40, 1 + seed % 3)
        options = {"init": ["uniform", "k-means++"][seed % 2], "rng": seed}
        fit, run = cem(X, 6, covariance="identity", equal_weights=True, **options), kmeans(X, 6, **options)
        assert np.array_equal([state.means for state in fit.history], run.center_history)
        assert all(np.array_equal(fit.labels_at(t), run.labels_at(t)) for t in range(run.n_iter + 1))
        constant = -len(X) * (np.log(6) + X.shape[1] / 2 * np.log(2 * np.pi))
        assert fit.log_likelihoods == pytest.approx(constant - run.objectives / 2)


@degenerate
@pytest.mark.parametrize("fit", [gaussian_mixture, cem])
@pytest.mark.parametrize("kind", KINDS)
def test_the_likelihood_never_falls(fit, kind):
    for seed, model in enumerate(MODELS * 2):
        X = awkward(kind, np.random.default_rng(seed), 30, 1 + seed % 3)
        result = fit(X, 4, covariance=model, init="uniform", max_iter=15, tol=0, rng=seed)
        assert (np.diff(result.log_likelihoods) >= -1e-6 * (30 + abs(result.log_likelihood))).all()
        assert np.allclose(result.posteriors(X).sum(axis=1), 1)


@pytest.mark.parametrize("model", MODELS[:4])
@pytest.mark.parametrize(("scale", "offset"), [(1e-5, 0), (1e-120, 0), (1e120, 0), (1, 1e9)])
def test_scale_and_offset_change_nothing(model, scale, offset):
    X = two_groups()
    plain, moved = (gaussian_mixture(data, 2, covariance=model, rng=0) for data in (X, X * scale + offset))
    assert groups(moved.predict(X * scale + offset)) == HALVES
    assert np.allclose(moved.covariances / scale**2, plain.covariances, atol=1e-6)
    assert np.allclose(moved.covariance / scale**2, plain.covariance, atol=1e-4)


@pytest.mark.parametrize("fit", [gaussian_mixture, cem])
def test_distant_groups_keep_their_own_variances(fit):
    X = two_groups(1) + np.repeat([0, 1e10], 100)[:, None]
    result = fit(X, 2, init=column(-1e8, 1.02e10), max_iter=1)
    assert result.covariances.ravel() == pytest.approx([X[:100].var(), X[100:].var()], rel=1e-6)


@pytest.mark.parametrize("fit", [gaussian_mixture, cem])
@pytest.mark.parametrize("scale", [1e160, 1e-170])
def test_extreme_scales_are_refused(fit, scale):
    with pytest.raises(ValueError, match=r"column 0 of X spans .* rescale"):
        fit(column(1, 2, 8, 9) * scale, 2)


@pytest.mark.parametrize("fit", [gaussian_mixture, cem])
@pytest.mark.parametrize("factors", [(1e6, 2e6, 3e6), (1e-6, 2e-6, 3e-6), (1, 0, 0)])
def test_collinear_columns_fit_and_say_that_the_floor_is_active(fit, factors):
    X = two_groups(1) * factors
    with pytest.warns(RuntimeWarning, match="floor is active"):
        result = fit(X, 2, rng=0)
    assert result.floor_active
    assert groups(result.predict(X)) == HALVES
    assert np.linalg.eigvalsh(result.covariances).min() > 0


@degenerate
@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("X", [np.full((6, 2), 0.1), np.eye(3, 8), column(1, 2, 3)])
def test_as_many_components_as_distinct_points_or_more(model, X):
    for fit in gaussian_mixture(X, 3, covariance=model, rng=0), cem(X, 3, covariance=model, rng=0):
        assert np.isfinite(fit.log_likelihoods).all()
        assert np.allclose(fit.mean, X.mean(axis=0))


@pytest.mark.parametrize("fit", [gaussian_mixture, cem])
def test_a_component_that_gets_no_points_is_reported(fit):
    with pytest.warns(RuntimeWarning, match="1 of k = 3 components"):
        result = fit(two_groups(1), 3, init=column(0, 10, 5000))
    assert result.weights == pytest.approx([0.5, 0.5, 0])


@pytest.mark.parametrize("model", MODELS)
def test_far_queries(model):
    fit = gaussian_mixture(two_groups(1), 2, covariance=model, init=column(0, 10))
    far = column(1e20, -1e20, 1e300, -1e300)
    assert np.array_equal(fit.posteriors(far), fit.posteriors(column(1e5, -1e5, 1e5, -1e5)))
    assert fit.posteriors(far).sum(axis=1).tolist() == [1] * 4
    assert np.array_equal(fit.predict(far), fit.posteriors(far).argmax(axis=1))
    assert (fit.log_density(far) < -1e39).all()


def test_a_far_query_keeps_its_direction_beside_tiny_data():
    fit = gaussian_mixture(two_groups(1) * 1e-130, 2, covariance="tied", init=column(0, 1e-129))
    assert fit.posteriors(column(-1e308, 1e308)).tolist() == [[1, 0], [0, 1]]
    assert fit.posteriors([fit.mean]).sum() == pytest.approx(1)


@pytest.mark.parametrize("model", MODELS)
def test_samples_have_the_mixtures_moments(model):
    fit = gaussian_mixture(two_groups()[:150] @ [[1, 0.9], [0, -0.5]], 2, covariance=model, rng=0)
    sample = fit.sample(100_000, rng=0)
    assert np.allclose(sample.mean(axis=0), fit.mean, atol=0.05)
    assert np.allclose(np.cov(sample.T), fit.covariance, rtol=0.02)
    assert np.allclose(np.cov(sample[fit.predict(sample) == 0].T), fit.covariances[0], atol=0.05)


def test_a_run_resumes_from_given_parameters():
    X = blobs(np.random.default_rng(0), 100, 2, spread=1)
    whole = gaussian_mixture(X, 2, max_iter=5, tol=0, rng=0)
    state = whole.history[2]
    given = {"init": state.means, "init_weights": state.weights, "init_covariances": state.covariances}
    rest = gaussian_mixture(X, 2, max_iter=3, tol=0, **given)
    assert rest.log_likelihoods == pytest.approx(whole.log_likelihoods[2:], rel=1e-12)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"covariance": "round"}, "not 'round'"),
        ({"init": "best"}, "'k-means', .* not 'best'"),
        ({"init": [[0], [1e200]]}, "out of range"),
        ({"tol": -1}, "at least 0, not -1"),
        ({"floor": 0}, "floor must be"),
        ({"init_weights": [0.5, 0.6]}, "sum to 1"),
        ({"init_weights": [0.4, 0.6], "equal_weights": True}, "cannot be given with"),
        ({"init_covariances": [[1], [1]]}, r"\(2, 1, 1\), not \(2, 1\)"),
        ({"init_covariances": [[[1]], [[-1]]]}, r"init_covariances\[1\] is not"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(ValueError, match=message):
        gaussian_mixture(two_groups(1), 2, **options)


def test_old_faithful():
    table = published("old_faithful")
    X, fits = np.array(table["X"]), table["fits"]
    assert gaussian_mixture(X, 2, rng=0).log_likelihood == pytest.approx(fits["full_2d_loglik"], abs=1e-3)
    for model, expected in ("full", fits["waiting_unequal"]), ("tied", fits["waiting_equal"]):
        fit = gaussian_mixture(X[:, 1:], 2, covariance=model, init=column(50, 80), tol=1e-12)
        assert fit.log_likelihood == pytest.approx(expected["loglik"], abs=1e-3)
        assert np.allclose(fit.weights, expected["weights"], atol=1e-5)
        assert np.allclose(fit.means[:, 0], expected["means"], atol=1e-3)
        assert np.allclose(np.sqrt(fit.covariances.ravel()), expected["sd"], atol=1e-3)


@degenerate
@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("kind", KINDS)
def test_expanding_the_squares_changes_nothing(monkeypatch, model, kind):
    rng = np.random.default_rng(0)
    X, weights = awkward(kind, rng, 200, 3), rng.random(200)
    options = {"covariance": model, "init": "k-means++", "max_iter": 4, "tol": 0, "rng": 0}
    direct = gaussian_mixture(X, 3, sample_weight=weights, **options)
    monkeypatch.setattr(expectation, "_LEAST_EXPANDED_WORK", 0)
    expanded = gaussian_mixture(X, 3, sample_weight=weights, **options)
    assert expanded.log_likelihoods == pytest.approx(direct.log_likelihoods, rel=1e-7)
    assert np.allclose(expanded.posteriors(X), direct.posteriors(X), atol=1e-6)
